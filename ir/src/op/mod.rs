//! The canonical operations. Each says exactly what it computes, whichever engine it came from: where engines
//! differ, the difference is a field of the operation or another operation.
//!
//! Unless its description says otherwise, an operation gives NULL if an argument is NULL.

mod aggregate;
mod collection;
mod json;
mod logic;
mod number;
mod text;
mod time;

pub use aggregate::*;
pub use collection::*;
pub use json::*;
pub use logic::*;
pub use number::*;
pub use text::*;
pub use time::*;

macro_rules! operations {
    ($($family:ident($op:ty),)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub enum Op {
            $($family($op),)*
            /// A function that one engine has and the IR gives no meaning to, such as `spark.xpath`. Only a
            /// target that lists the same one can write it.
            Own(&'static str),
        }

        $(impl From<$op> for Op {
            fn from(op: $op) -> Op {
                Op::$family(op)
            }
        })*

        impl std::fmt::Debug for Op {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match self {
                    $(Op::$family(op) => op.fmt(f),)*
                    Op::Own(name) => f.write_str(name),
                }
            }
        }
    };
}

operations! {
    Logic(LogicOp),
    Number(NumberOp),
    Text(TextOp),
    Time(TimeOp),
    Collection(CollectionOp),
    Json(JsonOp),
    Aggregate(AggregateOp),
}

impl Op {
    /// Whether two evaluations on the same arguments may differ.
    pub fn is_volatile(self) -> bool {
        match self {
            Op::Number(op) => op.is_volatile(),
            Op::Text(op) => op.is_volatile(),
            _ => false,
        }
    }
}

/// What an operation does with input outside its domain: a zero divisor, an overflow, text that does not parse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnError {
    /// It gives NULL, except that integer overflow wraps round. Also the value where nothing can go wrong.
    Lenient,
    /// It gives NULL, for integer overflow too.
    Null,
    /// It fails the statement, so any result is allowed and failing is best.
    Raise,
}
