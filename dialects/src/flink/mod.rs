//! Apache Flink 1.20 and 2.x.

pub mod aggregate;
pub mod capabilities;
pub mod coercion;
pub mod collection;
pub mod generators;
pub mod grammar;
pub mod json;
pub mod keywords;
pub mod literals;
pub mod logic;
pub mod number;
pub mod other;
pub mod settings;
pub mod text;
pub mod time;
pub mod time_literals;
pub mod types;

use std::sync::LazyLock;

use crate::Version;
use crate::function::{Functions, Tables};
use crate::spelling::Spellings;

pub use capabilities::CAPABILITIES;
pub use keywords::is_reserved;
pub use text::is_spelled;

/// The first version with what 2.3 has and 1.20 lacks. Earlier 2.x releases are written for as 1.20 is.
pub const FLINK_2: Version = Version(2, 3);

pub struct Flink;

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
