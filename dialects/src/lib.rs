//! Facts about each engine and version: syntax, settings, coercions, functions and capabilities.

mod capabilities;
pub mod common;
pub mod decimal;
mod dialect;
pub mod flink;
pub mod function;
pub mod hive;
pub mod recipe;
mod semantics;
mod settings;
pub mod spark;
pub mod spelling;
pub mod trino;

pub use capabilities::Capabilities;
pub use dialect::{Dialect, Engine, UnknownDialect, Version};
pub use semantics::*;
pub use settings::{Legacies, Legacy, Settings, TimeParser};

/// Why only the engines that list an operation can compute it, if one of their rows says.
pub fn reason_for(op: ir::Op) -> Option<&'static str> {
    let engines: [&dyn Semantics; 4] = [&flink::Flink, &hive::Hive, &spark::Spark, &trino::Trino];
    engines.iter().flat_map(|engine| engine.functions().writing(op)).find_map(|entry| entry.row.reason)
}
