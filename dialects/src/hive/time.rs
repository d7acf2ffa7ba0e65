//! Dates, timestamps and intervals on Hive.

// SCAFFOLD: Spark's rows stand in until this engine's own are written.
pub const FUNCTIONS: crate::function::Tables = crate::spark::time::FUNCTIONS;
pub const SPELLINGS: crate::spelling::SpellingTables = &[];

/// A written cast of the call's argument, from or to a date, a timestamp or an interval.
pub fn cast<'a>(call: crate::function::Call<'a>, to: ir::Type<'a>, or_null: bool) -> ir::Result<ir::ExprRef<'a>> {
    call.cast(to, if or_null { ir::CastError::Null } else { call.semantics.cast_error(call.settings()) })
}

/// Like [`cast`], for a conversion that the engine makes unasked.
pub fn coerce<'a>(call: &crate::function::Call<'a>, value: ir::ExprRef<'a>, to: ir::Type<'a>) -> ir::ExprRef<'a> {
    call.arena.coerce(value, to, call.semantics.cast_error(call.settings()))
}
