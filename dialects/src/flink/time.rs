//! Dates, timestamps and intervals on Flink.

use ir::Op::{Own, Time};
use ir::op::TimeOp::*;
use ir::op::TimeUnit;

use crate::spelling::*;

// SCAFFOLD: Spark's rows stand in until this engine's own are written.
pub const FUNCTIONS: crate::function::Tables = crate::spark::time::FUNCTIONS;
pub const SPELLINGS: crate::spelling::SpellingTables = &[RECIPES];

const RECIPES: &[Spelling] = &[
    recipe(Time(CurrentDate), "CURRENT_DATE"),
    recipe(Time(CurrentTimestamp), "LOCALTIMESTAMP"),
    refusal(Time(CurrentZone), "Flink has no function for the session's time zone, and the script does not set one"),
    recipe(Time(DaysBetween), "TIMESTAMPDIFF(DAY, $1, $0)"),
    recipe(Time(LastDay), "FLOOR($0 TO MONTH) + INTERVAL '1' MONTH - INTERVAL '1' DAY"),
    recipe(Time(ToEpoch(TimeUnit::Day)), "TIMESTAMPDIFF(DAY, DATE '1970-01-01', $0)"),
    recipe(Time(FromEpoch(TimeUnit::Day)), "TIMESTAMPADD(DAY, $0, DATE '1970-01-01')"),
    refusal(Own("spark.computed_unit"), "each unit or day of the week has another form, so it must be a plain string"),
    refusal(
        Own("spark.computed_pattern"),
        "Flink reads date patterns otherwise, so the pattern must be a plain string",
    ),
];

/// A written cast of the call's argument, from or to a date, a timestamp or an interval.
pub fn cast<'a>(call: crate::function::Call<'a>, to: ir::Type<'a>, or_null: bool) -> ir::Result<ir::ExprRef<'a>> {
    call.cast(to, if or_null { ir::CastError::Null } else { call.semantics.cast_error(call.settings()) })
}

/// Like [`cast`], for a conversion that the engine makes unasked.
pub fn coerce<'a>(call: &crate::function::Call<'a>, value: ir::ExprRef<'a>, to: ir::Type<'a>) -> ir::ExprRef<'a> {
    call.arena.coerce(value, to, call.semantics.cast_error(call.settings()))
}
