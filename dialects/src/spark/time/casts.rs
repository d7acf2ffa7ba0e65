//! Spark's casts from and to times.

use ir::op::TimeOp;
use ir::{CastError, ExprRef, Result, Type};

use super::super::{SPARK_3_0, SPARK_4_0};
use crate::Legacy;
use crate::common::time::placed;
use crate::function::Call;

pub const OWN_CAST: &str = "spark.calendar_interval_text";

/// Spark 2 trims nothing, knows no words such as `today`, and takes only an offset for a zone.
pub const OLD_DATE_TEXT: &str = r"^(\d{4}(?:-\d\d?){0,2})(?:[ T]|\z)";
pub const OLD_TIMESTAMP_TEXT: &str = r"^((?:\d{4}[-\d]*[ T]?|T|(?=\d\d?:))[\d:.]*(?:Z|[+-]\d\d?:\d\d?)?)\z";

/// A written cast of the call's argument, from or to a date, a timestamp or an interval.
pub fn cast<'a>(call: Call<'a>, to: Type<'a>, or_null: bool) -> Result<ExprRef<'a>> {
    let from = call.ty(0);
    let is_barred =
        |a: Type<'_>, b: Type<'_>| a.is_datetime() && b == Type::Boolean || a == Type::Date && b.is_numeric();
    if call.settings().ansi && (is_barred(from, to) || from == Type::Boolean && to.is_datetime()) {
        return Err(call.invalid(format!("in ANSI mode Spark cannot cast {from} to {to}")));
    }
    let on_error = match call.semantics.cast_error(call.settings()) {
        CastError::Lenient if call.ty(0).is_timestamp() && to.is_integer() && call.since(SPARK_4_0) => CastError::Null,
        _ if or_null => CastError::Null,
        usual => usual,
    };
    match converted(&call, call.args[0], to) {
        Some(value) => Ok(placed(call, value, to)),
        None => call.cast(to, on_error),
    }
}

/// Like [`cast`], for a conversion that the engine makes unasked.
pub fn coerce<'a>(call: &Call<'a>, value: ExprRef<'a>, to: Type<'a>) -> ExprRef<'a> {
    converted(call, value, to)
        .unwrap_or_else(|| call.arena.coerce(value, to, call.semantics.cast_error(call.settings())))
}

/// `None` where this version converts as the IR's cast does.
fn converted<'a>(call: &Call<'a>, value: ExprRef<'a>, to: Type<'a>) -> Option<ExprRef<'a>> {
    let text = match (value.ty, to) {
        (Type::Interval(..), Type::String) if call.dialect.keeps(Legacy::CalendarIntervals) => {
            return Some(call.arena.call(ir::Op::Own(OWN_CAST), &[value], to));
        }
        _ if call.since(SPARK_3_0) || value.iso_text().is_some() => return None,
        (Type::String, Type::Date) => OLD_DATE_TEXT,
        (Type::String, Type::Timestamp(_)) => OLD_TIMESTAMP_TEXT,
        _ => return None,
    };
    Some(call.arena.call(TimeOp::ReadPart(text), &[value], to))
}
