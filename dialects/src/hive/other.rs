//! The functions about the engine's own session, storage and libraries on Hive.

pub const FUNCTIONS: crate::function::Tables = &[];
pub const SPELLINGS: crate::spelling::SpellingTables = &[];
