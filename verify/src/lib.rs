//! Runs SQL and its translation on real engines, and compares the results.

pub mod engines;
mod error;
mod sql;
pub mod table;
pub mod types;
pub mod value;

pub use error::Error;
