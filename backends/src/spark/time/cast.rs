//! Casts from and to dates, timestamps and intervals.

use dialects::spark::time::{OLD_DATE_TEXT, OLD_TIMESTAMP_TEXT};
use dialects::spark::{SPARK_3_0, SPARK_3_2, SPARK_3_4, SPARK_4_0};
use ir::op::IsoText;
use ir::{CastError, ExprKind, ExprRef, Result, Type};

use super::{Spark, has_calendar_intervals};
use crate::decompose::time::read::{is_iso, lower_text};
use crate::decompose::time::{self as shared, interval};
use crate::lower::Lowering;
use crate::sql::Sql;

/// A cast from or to a date, a timestamp or an interval.
pub fn cast<'a>(cx: &mut Lowering<'a>, cast: ExprRef<'a>) -> Result<Sql<'a>> {
    let (ExprKind::Cast { implicit, on_error }, value) = (cast.kind, cast.args[0]) else { return cx.expr(cast) };
    let (from, to, is_ansi) = (value.ty, cast.ty, cx.dialect.settings.ansi);
    let is_text = matches!(from, Type::String | Type::Unknown);
    if from.is_interval() || to.is_interval() {
        let is_own = !has_calendar_intervals(cx) && (cx.since(SPARK_3_4) || !(from.is_numeric() || to.is_numeric()));
        match to {
            _ if is_own || to == Type::CalendarInterval || from == Type::CalendarInterval => {}
            Type::Interval(..) => return interval::value::<Spark>(cx, cast),
            _ => return interval::cast_from::<Spark>(cx, cast),
        }
    }
    if from.is_timestamp() && to.is_timestamp() && (from == to || !cx.since(SPARK_3_4)) {
        return cx.expr(value);
    }
    let is_old_text = is_text && to.is_datetime() && !cx.since(SPARK_3_0) && !is_iso(cx, value, IsoText::Either);
    // ANSI mode has no casts between times and booleans, nor from dates to numbers.
    let is_barred =
        is_ansi && (from == Type::Boolean || to == Type::Boolean || (from == Type::Date && to.is_numeric()));
    let may_wrap =
        from.is_timestamp() && to.integer_bits().is_some_and(|bits| bits < 64) && on_error == CastError::Lenient;
    let lacks_try = on_error != CastError::Raise && is_ansi && !cx.since(SPARK_3_2);
    if is_old_text && to != Type::Date && cast.time_constant().is_none() {
        return Err(cx.refuse(cast, "Spark 2 reads no names of zones in text").unless(ir::Assumption::IsoDateStrings));
    }
    if (is_old_text || is_barred || (may_wrap && (is_ansi || cx.since(SPARK_4_0))))
        && let Some(simpler) = shared::cast::simpler(cx, cast)?
    {
        return cx.expr(simpler);
    }
    if lacks_try && is_text {
        return Err(cx.refuse(cast, "in ANSI mode it fails on bad text, and `try_cast` came with Spark 3.2"));
    }
    let sql = cx.expr(value)?;
    let may_fail = ir::cast_may_fail(from, to)
        && cast.time_constant().is_none()
        && !(is_text && is_iso(cx, value, IsoText::Either));
    let is_total =
        (from.is_timestamp() && matches!(to, Type::BigInt | Type::Double)) || (from.is_integer() && to.is_timestamp());
    match on_error {
        _ if implicit && to.has_unknown() => Ok(sql),
        CastError::Null if cx.since(SPARK_3_2) && from != Type::Date && (may_fail || !implicit) => cx.try_cast(sql, to),
        CastError::Lenient if is_ansi && may_fail && !is_total && !from.is_interval() => cx.try_cast(sql, to),
        _ => cx.plain_cast(sql, to),
    }
}

/// Spark's own cast.
pub fn from_iso<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if let Some(time) = call.time_constant() {
        return cx.expr(cx.arena.moment(time, call.ty));
    }
    let sql = if call.is(ir::op::TimeOp::ReadIso) { cx.expr(call.args[0]) } else { lower_text(cx, call.args[0]) }?;
    cx.plain_cast(sql, call.ty)
}

/// Whether this is the text that the target's own cast reads.
pub fn is_own_part(cx: &Lowering<'_>, regex: &str) -> bool {
    !cx.since(SPARK_3_0) && [OLD_DATE_TEXT, OLD_TIMESTAMP_TEXT].contains(&regex)
}
