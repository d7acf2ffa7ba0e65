//! Facts about each engine and version: syntax, settings, coercions, functions and capabilities.

mod capabilities;
pub mod decimal;
mod dialect;
pub mod flink;
pub mod function;
pub mod recipe;
mod semantics;
mod settings;
pub mod spark;
pub mod spelling;

pub use capabilities::Capabilities;
pub use dialect::{Dialect, Engine, UnknownDialect, Version};
pub use semantics::{GeneratorCall, IntervalText, Semantics, Syntax};
pub use settings::{Settings, TimeParser};
