//! Dates, timestamps and intervals.
//!
//! Trino's `TIMESTAMP` is a wall-clock time of any precision. Its intervals, `date_diff` and its formatters stop at the
//! millisecond, and the formatters round.

mod interval;
mod text;
mod zones;

use dialects::common::time::clock;
use dialects::trino::TRINO;
use ir::op::{LogicOp, TimeField, TimeOp, TimeUnit};
use ir::{ExprRef, Literal, Result, Type};

use super::Trino;
use crate::decompose::time::epoch::uncut;
use crate::decompose::time::{self as shared, held, is_after_1970, resolution};
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: TimeOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    use TimeOp::*;
    let call = shared::simplified(cx, op, call);
    let args = call.args;
    match op {
        CurrentTimestamp => Ok(cx.keyword(if clock(call.ty).zoned { "CURRENT_TIMESTAMP" } else { "LOCALTIMESTAMP" })),
        Convert
            if call.ty == Type::TIMESTAMP
                && args[0].uncoerced().ty == Type::Unknown
                && !args[0].is(ReadIso)
                && args[0].ty != Type::Unknown =>
        {
            Err(cx.needs_type(args[0], "a number counts seconds, and anything else is read as text"))
        }
        Convert if call.ty.is_timestamp() && !clock(call.ty).zoned && clock(args[0].ty).zoned => {
            let instant = cx.expr(args[0])?;
            zones::wall(cx, instant)
        }
        Extract(field) => extract(cx, field, call),
        Truncate(unit) if unit > TimeUnit::Microsecond => {
            sql!(cx, "date_trunc($0, $1)", unit_name(cx, unit)?, cx.expr(args[0])?)
        }
        RoundFraction(digits)
            if cx.since(TRINO) && resolution(cx, args[0]) < TimeUnit::Second && !clock(call.ty).zoned =>
        {
            sql!(cx, "CAST($0 AS TIMESTAMP($1))", cx.expr(args[0])?, cx.integer(digits.into()))
        }
        LastDay => sql!(cx, "last_day_of_month($0)", point(cx, args[0])?),
        DaysBetween => date_diff(cx, TimeUnit::Day, args[1], args[0]),
        UnitsBetween(unit)
            if !unit.counts_months() && unit > TimeUnit::Microsecond && interval::is_coarse(cx, args) =>
        {
            date_diff(cx, unit, args[0], args[1])
        }
        AddableUnits(unit) if interval::is_coarse(cx, args) => date_diff(cx, unit, args[0], args[1]),
        MakeDate if !call.is_constant() => {
            sql!(cx, "TRY_CAST(CONCAT($0, '-', $1, '-', $2) AS DATE)"; &as_text(cx, args)?)
        }
        ToEpoch(unit @ (TimeUnit::Second | TimeUnit::Millisecond)) => {
            let seconds = sql!(cx, "to_unixtime($0)", cut(cx, args[0], unit)?)?;
            let count = if unit == TimeUnit::Second { seconds } else { sql!(cx, "$0 * 1000", seconds)? };
            cx.plain_cast(count, Type::BigInt)
        }
        UnixSeconds if resolution(cx, args[0]) == TimeUnit::Millisecond && !is_after_1970(cx, args[0]) => {
            sql!(cx, "CAST(truncate(to_unixtime($0)) AS BIGINT)", cx.expr(args[0])?)
        }
        FromEpoch(unit) if unit < TimeUnit::Second || (unit == TimeUnit::Second && args[0].ty.is_integer()) => {
            let count = cx.expr_as_held(args[0].unwidened())?;
            let instant = from_epoch(cx, count, unit, call)?;
            if clock(call.ty).zoned || !cx.since(TRINO) { Ok(instant) } else { cx.plain_cast(instant, call.ty) }
        }
        Format | FormatEpoch => text::format(cx, call),
        Parse | ParseEpoch => shared::parse::lower::<Trino>(cx, call),
        Read(form) => text::read(cx, form, call),
        ReadPart(regex) => text::read_part(cx, regex, call),
        ReadIso => text::from_iso(cx, call),
        AtZone | WithZone | ConvertZone => zones::lower(cx, op, call),
        _ => shared::interval::lower::<Trino>(cx, op, call)?.map_or_else(|| cx.by_table(op, call), Ok),
    }
}

/// A constant date, timestamp or interval.
pub fn literal<'a>(cx: &mut Lowering<'a>, _: Literal<'a>, expr: ExprRef<'a>) -> Result<Sql<'a>> {
    match expr.time_constant() {
        Some(time) if time.microsecond() != 0 && !cx.since(TRINO) => Err(cx.refuse(expr, NO_MICROSECONDS)),
        Some(time) => shared::literal(cx, time, expr.ty),
        None => shared::interval::value::<Trino>(cx, expr),
    }
}

/// A cast from or to a date, a timestamp or an interval.
pub fn cast<'a>(cx: &mut Lowering<'a>, cast: ExprRef<'a>) -> Result<Sql<'a>> {
    let value = cast.args[0];
    if value.ty.is_timestamp() && cast.ty == Type::Double {
        return sql!(cx, "to_unixtime($0)", cx.expr(value)?);
    }
    if let Some(simpler) = shared::cast::simpler(cx, cast)? {
        return cx.expr(simpler);
    }
    match (value.ty, cast.ty) {
        (_, to) if to.is_interval() => shared::interval::value::<Trino>(cx, cast),
        (from, _) if from.is_interval() => shared::interval::cast_from::<Trino>(cx, cast),
        (from, Type::String) if from.is_timestamp() => text::to_text(cx, value),
        (Type::String | Type::Unknown, _) => text::to_timestamp(cx, cast),
        (from, to) if from.is_timestamp() == to.is_timestamp() && to != Type::String => cx.expr(value),
        (_, to) => {
            let sql = cx.expr(value)?;
            cx.plain_cast(sql, to)
        }
    }
}

/// A comparison of dates, timestamps or intervals, or `None` if Trino's own operator is exact.
pub fn compare<'a>(cx: &mut Lowering<'a>, op: LogicOp, call: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    match call.args.iter().all(|arg| interval::is_held_exactly(cx, arg)) {
        true => Ok(None),
        false => shared::interval::compare::<Trino>(cx, op, call),
    }
}

const NO_MICROSECONDS: &str = "Presto's timestamps stop at the millisecond";

fn unit_name<'a>(cx: &mut Lowering<'a>, unit: TimeUnit) -> Result<Sql<'a>> {
    cx.string(cx.arena.str(&unit.keyword().to_ascii_lowercase()))
}

/// A date or timestamp for a function that takes either alike.
fn point<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
    cx.expr(
        Some(value.uncoerced())
            .filter(|written| written.ty.is_datetime() && (written.ty == Type::Date || value.ty == Type::Date))
            .unwrap_or(value),
    )
}

/// A date or timestamp without what it has of less than a unit.
fn cut<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>, unit: TimeUnit) -> Result<Sql<'a>> {
    let value = if unit > TimeUnit::Millisecond { uncut(value) } else { value };
    let sql = point(cx, value)?;
    if resolution(cx, value) >= unit { Ok(sql) } else { sql!(cx, "date_trunc($0, $1)", unit_name(cx, unit)?, sql) }
}

fn extract<'a>(cx: &mut Lowering<'a>, field: TimeField, call: ExprRef<'a>) -> Result<Sql<'a>> {
    use TimeField::*;
    let name = match field {
        Year => "year",
        WeekYear => "year_of_week",
        Quarter => "quarter",
        Month => "month",
        Week => "week",
        Day => "day",
        DayOfYear => "day_of_year",
        IsoDayOfWeek => "day_of_week",
        Hour => "hour",
        Minute => "minute",
        Second => "second",
        Millisecond => "millisecond",
        DayOfWeek | Weekday | ExactSecond | Microsecond => return cx.by_table(TimeOp::Extract(field), call),
    };
    let value = if field.is_of_clock() {
        cx.expr(cx.arena.timestamp_of(uncut(call.args[0])))
    } else {
        point(cx, call.args[0])
    }?;
    Ok(cx.function(name, &[value]).typed(Type::BigInt))
}

/// It drops the digits beyond the millisecond by itself.
fn date_diff<'a>(cx: &mut Lowering<'a>, unit: TimeUnit, start: ExprRef<'a>, end: ExprRef<'a>) -> Result<Sql<'a>> {
    let [start, end] =
        [start, end].map(|time| if unit < TimeUnit::Day { cx.arena.timestamp_of(uncut(time)) } else { uncut(time) });
    Ok(sql!(cx, "date_diff($0, $1, $2)", unit_name(cx, unit)?, cx.expr(start)?, cx.expr(end)?)?.typed(Type::BigInt))
}

/// The instant, in the session's zone.
fn from_epoch<'a>(cx: &Lowering<'a>, count: Sql<'a>, unit: TimeUnit, call: ExprRef<'a>) -> Result<Sql<'a>> {
    match unit {
        TimeUnit::Second => sql!(cx, "from_unixtime($0)", count),
        TimeUnit::Millisecond => sql!(cx, "from_unixtime($0 / 1E3)", count),
        _ if cx.since(TRINO) => sql!(cx, "from_unixtime_nanos($0 * DECIMAL '1000')", count),
        _ => Err(cx.refuse(call, NO_MICROSECONDS)),
    }
}

fn as_text<'a>(cx: &mut Lowering<'a>, numbers: &[ExprRef<'a>]) -> Result<Vec<Sql<'a>>> {
    held(cx, numbers)?.iter().map(|number| cx.plain_cast(*number, Type::String)).collect()
}
