//! Dates, timestamps and intervals.
//!
//! Flink's `TIMESTAMP` is a wall-clock time of any precision. Most of Flink's functions over it drop the microseconds
//! or are wrong before 1970; `DATE_FORMAT`, the cast to text and `FLOOR` to a day or less are not.
//!
//! `TO_DATE` is never written: its result is a boxed integer, and `=` between two of them compares references.

mod calendar;
mod cast;
mod epoch;
mod format;
mod interval;
mod length;
mod parse;
mod regex;

use ir::op::{TimeOp, TimeUnit};
use ir::{Assumption, ExprKind, ExprRef, Literal, Op, Result, Type, time_text};
use jiff::civil::{Date, DateTime, Time};

use super::by_table;
use super::text::string;
use crate::lower::Lowering;
use crate::sql::Sql;

pub use cast::cast;
pub use epoch::zone_name;
pub use interval::{compare, is_aggregate as is_interval_aggregate, value as interval_value};

pub fn literal<'a>(cx: &mut Lowering<'a>, value: Literal<'a>, expr: ExprRef<'a>) -> Result<Sql<'a>> {
    match value {
        Literal::Date(date) => date_literal(cx, date),
        Literal::Timestamp(time) => timestamp_literal(cx, time),
        _ => interval::value(cx, expr),
    }
}

pub fn lower<'a>(cx: &mut Lowering<'a>, op: TimeOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    use TimeOp::*;
    let sql = match op {
        Convert => cast::convert(cx, call),
        Extract(field) => return calendar::extract(cx, field, call.args[0]),
        Truncate(unit) => calendar::truncate(cx, unit, call),
        NextDay(day) => calendar::next_day(cx, day, call.args[0]),
        MonthsBetween => calendar::months_between(cx, call),
        UnitsBetween(unit) => calendar::units_between(cx, unit, call),
        MakeDate => calendar::make_date(cx, call.args),
        MakeTimestamp => calendar::make_timestamp(cx, call),
        AddDays => interval::add_units(cx, call.args[0], call.args[1], TimeUnit::Day, 1),
        SubtractDays => interval::add_units(cx, call.args[0], call.args[1], TimeUnit::Day, -1),
        AddMonths => interval::add_units(cx, call.args[0], call.args[1], TimeUnit::Month, 1),
        AddUnits(unit) => interval::add_units(cx, call.args[1], call.args[0], unit, 1),
        AddInterval => interval::add(cx, call, 1),
        SubtractInterval => interval::add(cx, call, -1),
        Difference | MakeInterval | IntervalSum | IntervalDifference | IntervalNegate | IntervalAbs
        | IntervalMultiply | IntervalDivide => interval::value(cx, call),
        IntervalQuotient => interval::quotient(cx, call),
        IntervalPart(unit) => interval::part(cx, unit, call),
        ToEpoch(unit) if unit < TimeUnit::Day => epoch::count(cx, call.args[0], unit),
        FromEpoch(unit) if unit < TimeUnit::Day => epoch::timestamp(cx, call.args[0], unit),
        UnixSeconds => epoch::seconds_towards_zero(cx, call.args[0]),
        FromUtc | ToUtc => epoch::shift_zone(cx, call),
        ConvertZone => epoch::convert_zone(cx, call),
        Format => format::timestamp(cx, call),
        FormatEpoch => format::epoch(cx, call),
        Parse | ParseEpoch => parse::lower(cx, call),
        CurrentZone => match &cx.dialect.settings.time_zone {
            Some(zone) if time_text::fixed_offset(zone).is_none() || zone == "UTC" => Ok(string(cx, zone)),
            _ => by_table(cx, op, call),
        },
        _ => by_table(cx, op, call),
    }?;
    Ok(sql.typed(call.ty))
}

fn date_literal<'a>(cx: &Lowering<'a>, date: Date) -> Result<Sql<'a>> {
    sql!(cx, "DATE $0", string(cx, &date.to_string()))
}

fn timestamp_literal<'a>(cx: &Lowering<'a>, time: DateTime) -> Result<Sql<'a>> {
    sql!(cx, "TIMESTAMP $0", string(cx, &format!("{} {}", time.date(), time.time())))
}

/// The value of a constant date or timestamp that is the same in every time zone.
fn constant(value: ExprRef<'_>) -> Option<DateTime> {
    let time = match value.kind {
        _ if !value.is_constant() || !value.ty.is_datetime() => return None,
        ExprKind::Literal(Literal::Date(date)) => date.into(),
        ExprKind::Literal(Literal::Timestamp(time)) => time,
        ExprKind::Call { op: Op::Time(TimeOp::Convert), .. } => constant(value.args[0])?,
        ExprKind::Cast { .. } => match (value.args[0].string(), value.ty) {
            (None, _) => constant(value.args[0])?,
            (Some(text), Type::Date) => time_text::date(text)?.into(),
            (Some(text), ty) => {
                time_text::timestamp(text).filter(|(_, zone)| zone.is_none() || ty != Type::TIMESTAMP)?.0
            }
        },
        _ => return None,
    };
    Some(if value.ty == Type::Date { time.start_of_day() } else { time })
}

/// The largest of day, second, millisecond and microsecond of which the value is known to be a whole number.
fn resolution(cx: &Lowering<'_>, value: ExprRef<'_>) -> TimeUnit {
    use TimeUnit::*;
    let known = match (constant(value), value.kind, value.args) {
        _ if value.ty == Type::Date => Day,
        (Some(time), ..) if time.time() == Time::midnight() => Day,
        (Some(time), ..) if time.subsec_nanosecond() == 0 => Second,
        (Some(time), ..) if time.microsecond() == 0 => Millisecond,
        (Some(_), ..) => return Microsecond,
        (_, ExprKind::Cast { .. }, [from]) if from.ty.is_datetime() => resolution(cx, from),
        (_, ExprKind::Cast { .. }, [from]) if from.ty.is_integer() || from.is(TimeOp::FormatEpoch) => Second,
        (_, ExprKind::Call { op: Op::Time(op), .. }, args) => match op {
            TimeOp::Convert => resolution(cx, args[0]),
            TimeOp::CurrentTimestamp => Millisecond,
            TimeOp::Truncate(unit) if unit >= Day => Day,
            TimeOp::Truncate(unit) => unit.min(Second),
            TimeOp::FromEpoch(unit) if args[0].ty.is_integer() => unit,
            TimeOp::FromUtc | TimeOp::ToUtc => resolution(cx, args[0]).min(Second),
            TimeOp::Parse if !format::pattern(value).has_any("S") => Second,
            _ => Microsecond,
        },
        _ => Microsecond,
    };
    if cx.assumes(Assumption::MillisecondTimestamps) { known.max(Millisecond) } else { known }
}

/// The date of a date or a timestamp.
fn date_of<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
    if let Some(time) = constant(value) {
        return date_literal(cx, time.date());
    }
    let value = Some(value.uncoerced()).filter(|written| written.ty.is_datetime()).unwrap_or(value);
    if let Some(seconds) = cast::seconds_of_loose_text(cx, value)? {
        return sql!(cx, "CAST(FROM_UNIXTIME($0) AS DATE)", seconds);
    }
    let sql = cx.expr(value)?;
    if value.ty == Type::Date {
        Ok(sql)
    } else if resolution(cx, value) == TimeUnit::Day || is_after_1970(cx, value) {
        sql!(cx, "CAST($0 AS DATE)", sql)
    } else {
        sql!(cx, "CAST(FLOOR($0 TO DAY) AS DATE)", sql)
    }
}

fn is_after_1970(cx: &Lowering<'_>, value: ExprRef<'_>) -> bool {
    cx.assumes(Assumption::After1970)
        || value.is(TimeOp::CurrentTimestamp)
        || constant(value).is_some_and(|time| time.year() >= 1970)
}
