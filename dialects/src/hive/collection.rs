//! Arrays, maps and structs on Hive.

// SCAFFOLD: Spark's rows stand in until this engine's own are written.
pub const FUNCTIONS: crate::function::Tables = crate::spark::collection::FUNCTIONS;
pub const SPELLINGS: crate::spelling::SpellingTables = &[];
