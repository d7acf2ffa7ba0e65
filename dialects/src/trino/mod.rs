//! Trino 434 and later, and Presto 0.284 as an early version of it.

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

use std::sync::LazyLock;

use crate::Version;
use crate::function::{Functions, Tables};
use crate::spelling::Spellings;

pub use capabilities::CAPABILITIES;
pub use keywords::is_reserved;

/// The first version with what Trino has and Presto lacks.
pub const TRINO: Version = Version(434, 0);

pub struct Trino;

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
