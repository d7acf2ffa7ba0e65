//! The functions about the engine's own session, storage and libraries on Flink.

pub const FUNCTIONS: crate::function::Tables = &[];
pub const SPELLINGS: crate::spelling::SpellingTables = &[];
