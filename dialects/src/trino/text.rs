//! Strings and bytes on Trino.

// SCAFFOLD: Spark's rows stand in until this engine's own are written.
pub const FUNCTIONS: crate::function::Tables = crate::spark::text::FUNCTIONS;
pub const SPELLINGS: crate::spelling::SpellingTables = &[];
