//! The words that Hive reserves.

// SCAFFOLD: Spark's rules stand in until this engine's own are written.
pub use crate::spark::is_reserved;
