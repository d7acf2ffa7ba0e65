//! Dates, timestamps and intervals on Trino.

// SCAFFOLD: Spark's rows stand in until this engine's own are written.
pub const FUNCTIONS: crate::function::Tables = crate::spark::time::FUNCTIONS;
pub const SPELLINGS: crate::spelling::SpellingTables = &[];
