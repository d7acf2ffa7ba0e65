//! Dates, timestamps and intervals. Most are written by the rows that read them.
//!
//! Spark's `TIMESTAMP` is an instant. Before 3.2 its only intervals are calendar intervals, and before 3.4 it has no
//! timestamp without a zone.

mod cast;
mod interval;
mod text;

use dialects::Legacy;
use dialects::spark::{SPARK_3_0, SPARK_3_1, SPARK_3_3, SPARK_3_4};
use ir::op::{LogicOp, Passage, TimeField, TimeOp, TimeUnit};
use ir::{ExprRef, Literal, Result, Type, time_text};

use super::Spark;
use crate::decompose::time::epoch::uncut;
use crate::decompose::time::{self as shared, calendar, has_steady_zone, is_after_1970, like, plain, zones};
use crate::lower::Lowering;
use crate::sql::Sql;

pub use cast::cast;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: TimeOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    use TimeOp::*;
    let call = shared::simplified(cx, op, call);
    let (arena, args) = (cx.arena, call.args);
    let simpler = match op {
        Format | FormatEpoch => return text::format(cx, op, call),
        Parse | ParseEpoch => return text::parse(cx, op, call),
        Read(form) => return shared::read::lower::<Spark>(cx, form, call),
        ReadIso => return cast::from_iso(cx, call),
        ReadPart(regex) if cast::is_own_part(cx, regex) => return cast::from_iso(cx, call),
        ConvertZone if cx.since(SPARK_3_4) => return convert_zone(cx, call),
        ConvertZone | ConvertZoneLate if !cx.since(SPARK_3_4) => {
            return zones::by_way_of_utc(cx, call, !cx.since(SPARK_3_0));
        }
        FromUtc if !cx.since(SPARK_3_0) => {
            return sql!(cx, "from_utc_timestamp($0, $1)", cx.expr(args[0])?, zones::for_java(cx, args[1])?);
        }
        CurrentTimestamp if call.ty == Type::TimestampNtz && !cx.since(SPARK_3_4) => {
            like(cx, call, op, &[], Type::TIMESTAMP)
        }
        Convert if !is_conversion(call) => args[0],
        UnixSeconds if args[0].is(Truncate(TimeUnit::Millisecond)) && is_after_1970(cx, args[0]) => {
            like(cx, call, op, &[uncut(args[0])], call.ty)
        }
        // Spark converts no date for these functions.
        ToEpoch(_) if !call.span.is_none() && args[0].ty.is_timestamp() && args[0].uncoerced().ty == Type::Date => {
            let date = cx.expr(args[0].uncoerced())?;
            let midnight = cx.plain_cast(date, args[0].ty)?;
            let midnight = cx.opaque(midnight, args[0].ty);
            like(cx, call, op, &[midnight], call.ty)
        }
        ToEpoch(TimeUnit::Second) if !cx.since(SPARK_3_1) || is_whole(cx, args[0]) && call.span.is_none() => {
            let time = cx.expr(args[0])?;
            return if is_whole(cx, args[0]) {
                sql!(cx, "unix_timestamp($0)", time)
            } else {
                cx.plain_cast(time, Type::BigInt)
            };
        }
        FromEpoch(TimeUnit::Second) if !cx.since(SPARK_3_1) && args[0].ty != Type::Unknown => {
            let seconds = cx.expr(args[0])?;
            return cx.plain_cast(seconds, Type::TIMESTAMP);
        }
        Extract(TimeField::Microsecond | TimeField::Millisecond) if cx.since(SPARK_3_0) => {
            let digits = cx.string(if op == Extract(TimeField::Millisecond) { "SSS" } else { "SSSSSS" })?;
            if dialects::spark::time::patterned(cx.dialect).language == ir::pattern::DateLanguage::Simple {
                return cx.by_table(op, call);
            }
            return sql!(cx, "CAST(date_format($0, $1) AS INT)", cx.expr(args[0])?, digits);
        }
        Truncate(unit) if args[0].ty == Type::Date && unit <= TimeUnit::Day => args[0],
        Truncate(_) | AddUnits(_) if args[args.len() - 1].ty == Type::Unknown && call.ty == Type::Unknown => {
            return Err(cx.needs_type(call, shared::UNKNOWN_POINT));
        }
        AddMonths if !cx.since(SPARK_3_0) => without_sticking(cx, call)?,
        DaysBetween if !cx.since(SPARK_3_0) && args.iter().any(|date| julian_lag(date) != 0) => {
            let lag = arena.integer(julian_lag(args[1]) - julian_lag(args[0]));
            plain!(cx, Type::Int, "datediff($0, $1) + $2", args[0], args[1], lag)
        }
        AddTime(passage) | SubtractTime(passage)
            if !has_calendar_intervals(cx) && is_as_interval(cx, passage, args[1]) =>
        {
            like(cx, call, if op == AddTime(passage) { AddInterval } else { SubtractInterval }, args, call.ty)
        }
        UnitsBetween(unit) if cx.since(SPARK_3_3) && args.iter().any(|arg| arg.ty == Type::Date) => {
            like(cx, call, UnitsBetween(unit), &[arena.timestamp_of(args[0]), arena.timestamp_of(args[1])], call.ty)
        }
        AddDays | SubtractDays | AddMonths => return cx.by_table(op, call),
        AddUnits(_) if args[1].ty == Type::Date => return cx.by_table(op, call),
        _ => {
            let is_own = !has_calendar_intervals(cx) || !interval::is_involved(call);
            if is_own
                && interval::is_read_back(call)
                && let Some(sql) = cx.native(op, call)?
            {
                return Ok(sql);
            }
            return shared::interval::lower::<Spark>(cx, op, call)?.map_or_else(|| cx.by_table(op, call), Ok);
        }
    };
    cx.expr(simpler)
}

/// A constant date, timestamp or interval.
pub fn literal<'a>(cx: &mut Lowering<'a>, value: Literal<'a>, expr: ExprRef<'a>) -> Result<Sql<'a>> {
    match (value, expr.time_constant()) {
        (Literal::Interval(length), _) => interval::literal(cx, length, expr),
        (_, Some(time)) if expr.ty == Type::TimestampNtz && cx.since(SPARK_3_4) => {
            sql!(cx, "TIMESTAMP_NTZ $0", cx.string(cx.arena.format(format_args!("{} {}", time.date(), time.time())))?)
        }
        (_, time) => shared::literal(cx, time.unwrap_or_default(), expr.ty),
    }
}

/// A comparison of dates, timestamps or intervals, or `None` if Spark's own operator is exact.
pub fn compare<'a>(cx: &mut Lowering<'a>, op: LogicOp, call: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    if has_calendar_intervals(cx) { shared::interval::compare::<Spark>(cx, op, call) } else { Ok(None) }
}

fn has_calendar_intervals(cx: &Lowering<'_>) -> bool {
    cx.dialect.keeps(Legacy::CalendarIntervals)
}

fn is_whole(cx: &Lowering<'_>, time: ExprRef<'_>) -> bool {
    shared::resolution(cx, time) >= TimeUnit::Second
}

/// Whether a `Convert` may be one of Spark's functions that are casts.
fn is_conversion(call: ExprRef<'_>) -> bool {
    let is_named =
        matches!(call.kind, ir::ExprKind::Call { spelling, .. } if spelling.to_ascii_lowercase().contains("to_"));
    is_named && call.ty.is_datetime() && call.args[0].uncoerced().ty != call.ty
}

fn julian_lag(date: ExprRef<'_>) -> i64 {
    date.time_constant().map_or(0, |time| time_text::julian_lag(time.date()))
}

/// Whether Spark's own `+` lets the interval pass in this way: whole days on the calendar, and the rest as elapsed time.
fn is_as_interval(cx: &Lowering<'_>, passage: Passage, interval: ExprRef<'_>) -> bool {
    let is_short =
        matches!(interval.literal(), Some(Literal::Interval(length)) if length.micros.abs() < TimeUnit::Day.size());
    match passage {
        Passage::Elapsed if is_short => true,
        Passage::WallClock if interval.resolution() == TimeUnit::Day => true,
        _ => has_steady_zone(cx),
    }
}

/// Spark 2's `add_months` turns a month's last day into the new month's last.
fn without_sticking<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let (arena, months) = (cx.arena, call.args[1]);
    if calendar::is_early_in_month(call.args[0]) {
        return Ok(like(cx, call, TimeOp::AddMonthsKeepingEnd, call.args, Type::Date));
    }
    let date = shared::shared(cx, call.args[0])?;
    let moved = |date| arena.time(TimeOp::AddMonthsKeepingEnd, &[date, months], Type::Date);
    let first = moved(arena.time(TimeOp::Truncate(TimeUnit::Month), &[date], Type::Date));
    let day = arena.time_field(TimeField::Day, date);
    Ok(plain!(cx, Type::Date, "least($0, date_add($1, $2 - 1))", moved(date), first, day))
}

/// `from_utc_timestamp` moves an instant, which moves the wall clock as much only if the session's clocks never change.
fn convert_zone<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (arena, [from, to, time]) = (cx.arena, zones::parts(cx, call));
    if call.ty != Type::TimestampNtz && zones::is_utc(zones::session(cx)) && (zones::is_utc(from) || zones::is_utc(to))
    {
        let (op, zone) = if zones::is_utc(from) { (TimeOp::FromUtc, to) } else { (TimeOp::ToUtc, from) };
        return cx.expr(if zones::is_utc(zone) { time } else { arena.time(op, &[time, zone], call.ty) });
    }
    let wall = cx.expr(time)?;
    let converted = match from.is(TimeOp::CurrentZone) {
        true => sql!(cx, "convert_timezone($0, $1)", cx.expr(to)?, wall)?,
        false => sql!(cx, "convert_timezone($0, $1, $2)", cx.expr(from)?, cx.expr(to)?, wall)?,
    };
    if call.ty == Type::TimestampNtz { Ok(converted) } else { cx.plain_cast(converted, call.ty) }
}
