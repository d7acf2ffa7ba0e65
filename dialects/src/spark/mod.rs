//! Apache Spark 2.4, 3.x and 4.x.

pub mod aggregate;
pub mod capabilities;
pub mod coercion;
pub mod collection;
pub mod generators;
pub mod grammar;
pub mod json;
pub mod literals;
pub mod logic;
pub mod names;
pub mod number;
pub mod other;
pub mod settings;
pub mod text;
pub mod time;
pub mod time_literals;

use std::sync::LazyLock;

use crate::Version;
use crate::function::{Functions, Tables};
use crate::spelling::Spellings;

pub use capabilities::CAPABILITIES;
pub use generators::generator_name;
pub use names::is_reserved;
pub use text::CHARSETS;

pub const SPARK_3_0: Version = Version(3, 0);
pub const SPARK_3_1: Version = Version(3, 1);
pub const SPARK_3_2: Version = Version(3, 2);
pub const SPARK_3_3: Version = Version(3, 3);
pub const SPARK_3_4: Version = Version(3, 4);
pub const SPARK_3_5: Version = Version(3, 5);
pub const SPARK_4_0: Version = Version(4, 0);
pub const SPARK_4_1: Version = Version(4, 1);

/// The string that Spark reads as this pattern.
pub fn pattern_text(pattern: &ir::pattern::Pattern<'_>) -> String {
    match pattern {
        ir::pattern::Pattern::Date(pattern) => pattern.to_string(),
        ir::pattern::Pattern::JsonPath(path) => json::path_text(path),
        ir::pattern::Pattern::Text(pattern) => pattern.to_string(),
    }
}

pub struct Spark;

/// Where overloads of one name have no `when`, the earlier table's is tried first.
static ROWS: &[Tables] = &[
    logic::FUNCTIONS,
    number::FUNCTIONS,
    text::FUNCTIONS,
    time::FUNCTIONS,
    collection::FUNCTIONS,
    json::FUNCTIONS,
    aggregate::FUNCTIONS,
    other::FUNCTIONS,
];

static FUNCTIONS: LazyLock<Functions> = LazyLock::new(|| Functions::new(ROWS));

pub static SPELLINGS: LazyLock<Spellings> = LazyLock::new(|| {
    Spellings::new(&[
        logic::SPELLINGS,
        number::SPELLINGS,
        text::SPELLINGS,
        time::SPELLINGS,
        collection::SPELLINGS,
        json::SPELLINGS,
        aggregate::SPELLINGS,
        other::SPELLINGS,
    ])
});
