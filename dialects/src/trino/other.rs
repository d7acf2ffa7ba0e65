//! The functions about the engine's own session, storage and libraries on Trino.

pub const FUNCTIONS: crate::function::Tables = &[];
pub const SPELLINGS: crate::spelling::SpellingTables = &[];
