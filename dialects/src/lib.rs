//! Facts about each engine and version: syntax, settings, coercions, functions and capabilities.

pub mod capabilities;
pub mod common;
pub mod decimal;
mod dialect;
pub mod flink;
pub mod function;
pub mod hive;
mod own;
pub mod recipe;
mod semantics;
mod settings;
pub mod spark;
pub mod spelling;
pub mod trino;

pub use capabilities::Capabilities;
pub use dialect::{Dialect, Engine, UnknownDialect, Version};
pub use own::reason_for;
pub use semantics::*;
pub use settings::{Legacies, Legacy, Settings, TimeParser};
