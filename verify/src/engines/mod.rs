//! Real engines on this machine: fetching, starting and stopping them, and giving them tables.

pub(crate) mod fetch;
mod java;
mod load;
mod local;
mod process;
pub(crate) mod release;
pub(crate) mod runner;

pub use local::LocalEngine;
pub(crate) use local::zone_named;
pub use process::{MAX_ROWS, stop_engines_and_exit};
pub use release::{Origin, Release};
