//! Rows for the functions that the IR gives no meaning to.

use crate::{Semantics, Version, flink, hive, spark, trino};

/// The versions that have a group of [`own_rows`]: from the first, and before the second.
pub type Versions = (Version, Version);

pub const ALWAYS: Versions = (Version(0, 0), Version(u16::MAX, 0));

/// A row for a function that the IR gives no meaning to, so that only its own engine can write it:
/// `own!("trino", "name", params, returns, "why no other engine has it")`. With `aggregate` first, an aggregate.
#[macro_export]
macro_rules! own {
    (aggregate $engine:literal, $names:literal, $params:expr, $returns:expr, $reason:expr) => {{
        let op = ir::Op::Aggregate(ir::op::AggregateOp::Own(concat!($engine, ".", $names)));
        $crate::function::function($names, op, $params, $returns).because($reason)
    }};
    ($engine:literal, $names:literal, $params:expr, $returns:expr, $reason:expr) => {
        $crate::function::function($names, ir::Op::Own(concat!($engine, ".", $names)), $params, $returns)
            .because($reason)
    };
}

/// A table of such rows with one reason. A line is `fn` or `aggregate`, `[names]`, `(required; optional)` parameters with
/// `..` if the last repeats, and the result's type.
#[macro_export]
macro_rules! own_rows {
    ($engine:literal, $versions:expr, $reason:expr; $($kind:tt [$($name:literal)+] $params:tt -> $ty:expr;)*) => {
        &[$($($crate::own_rows!(@row $crate::own_rows!(@op $kind concat!($engine, ".", $name)), $name, $params, $ty)
            .because($reason)
            .since($versions.0)
            .before($versions.1),)+)*]
    };
    (@op fn $name:expr) => { ir::Op::Own($name) };
    (@op aggregate $name:expr) => { ir::Op::Aggregate(ir::op::AggregateOp::Own($name)) };
    (@row $op:expr, $name:expr, ($($required:ident),* $(; $($optional:ident),+)? ..), $ty:expr) => {
        $crate::own_rows!(@row $op, $name, ($($required),* $(; $($optional),+)?), $ty).repeats()
    };
    (@row $op:expr, $name:expr, ($($required:ident),* $(; $($optional:ident),+)?), $ty:expr) => {
        $crate::function::function($name, $op, &[$($required,)* $($($optional),+)?], $crate::function::Returns::Is($ty))
            .requires(<[$crate::function::Param]>::len(&[$($required),*]))
    };
}

/// Why only the engines that list an operation can compute it, if one of their rows says.
pub fn reason_for(op: ir::Op) -> Option<&'static str> {
    let engines: [&dyn Semantics; 4] = [&flink::Flink, &hive::Hive, &spark::Spark, &trino::Trino];
    engines.iter().flat_map(|engine| engine.functions().writing(op)).find_map(|entry| entry.row.reason)
}

/// Reasons that hold for functions of several engines.
pub mod reasons {
    pub const SESSION: &str = "it describes the engine's own installation or session, and the target's is another";
    pub const TASKS: &str = "it depends on how the engine splits its input into files and tasks";
    pub const JAVA: &str = "it calls a Java method, whose code is outside the script";
    pub const SKETCH: &str = "it works on a sketch, whose bytes and estimates are the engine's own";
    pub const BITMAP: &str = "it works on a bitmap in the engine's own format";
    pub const GEOMETRY: &str = "it works on the engine's own geometry type";
    pub const CIPHER: &str = "the target has no AES function with the same modes and the same handling of bad keys";
    pub const INTERNAL: &str = "the engine lists it for its own planner, and it has no meaning in a query";
    pub const XPATH: &str = "the target has no XPath function that takes every document";
}
