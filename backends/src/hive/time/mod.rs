//! Dates, timestamps and intervals. Hive's functions give text for a date, and its clock differs between versions.

mod intervals;
mod text;

use dialects::hive::HIVE_3;
use dialects::hive::time::Reader;
use ir::op::{LogicOp, TimeField, TimeOp, TimeText, TimeUnit};
use ir::{ExprRef, Literal, Result, Type};

use crate::decompose::time::{self, cast as casts, interval, is_after_1970, parse, read, resolution, zones};
use crate::lower::Lowering;
use crate::sql::Sql;
use intervals::HiveIntervals;
use text::HiveParser;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: TimeOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    use TimeOp::*;
    // Hive fails while it folds an interval of NULL.
    if call.args.iter().any(|arg| arg.is_null()) {
        return cx.expr(cx.arena.null(call.ty));
    }
    let call = time::simplified(cx, op, call);
    let args = call.args;
    let sql = match op {
        Extract(field) if let Some(name) = field_function(field) => {
            let value = if field.is_of_clock() { cx.expr(args[0]) } else { calendar_value(cx, args[0]) }?;
            Ok(cx.function(name, &[value]))
        }
        Truncate(unit) if unit.counts_months() && call.ty.is_datetime() => {
            let name = cx.string(["MM", "Q", "YEAR"][unit as usize - TimeUnit::Month as usize])?;
            let mut value = calendar_value(cx, args[0])?;
            // Hive 4's vectorized form takes every date for the first of 1970.
            if cx.since(HIVE_3) && !value.ty.is_timestamp() {
                value = cx.plain_cast(value, Type::String)?;
            }
            let first = sql!(cx, "TRUNC($0, $1)", value, name)?;
            cx.plain_cast(first, call.ty)
        }
        Truncate(unit) if call.ty.is_timestamp() && unit > resolution(cx, args[0]) && unit >= TimeUnit::Second => {
            let names = ["FLOOR_SECOND", "FLOOR_MINUTE", "FLOOR_HOUR", "FLOOR_DAY", "FLOOR_WEEK"];
            let value = cx.expr(args[0])?;
            Ok(cx.function(names[unit as usize - TimeUnit::Second as usize], &[value]))
        }
        LastDay => sql!(cx, "CAST(LAST_DAY($0) AS DATE)", calendar_value(cx, args[0])?),
        NextDay(day) => {
            let name = cx.string(["MO", "TU", "WE", "TH", "FR", "SA", "SU"][usize::from(day + 6) % 7])?;
            sql!(cx, "CAST(NEXT_DAY($0, $1) AS DATE)", calendar_value(cx, args[0])?, name)
        }
        AddDays => sql!(cx, "DATE_ADD($0, $1)", calendar_value(cx, args[0])?, intervals::int(cx, args[1])?),
        SubtractDays => sql!(cx, "DATE_SUB($0, $1)", calendar_value(cx, args[0])?, intervals::int(cx, args[1])?),
        AddMonthsKeepingEnd if call.ty == Type::Date => {
            sql!(cx, "CAST(ADD_MONTHS($0, $1) AS DATE)", cx.expr(args[0])?, intervals::int(cx, args[1])?)
        }
        DaysBetween => sql!(cx, "DATEDIFF($0, $1)", calendar_value(cx, args[0])?, calendar_value(cx, args[1])?),
        MonthsBetween if args.len() == 2 => {
            sql!(cx, "MONTHS_BETWEEN($0, $1)", as_written(cx, args[0])?, as_written(cx, args[1])?)
        }
        // Before 1970, the function rounds up and Hive 2's cast rounds down.
        ToEpoch(TimeUnit::Second) if needs_no_rounding(cx, args[0]) => {
            sql!(cx, "UNIX_TIMESTAMP($0)", cx.expr(args[0])?)
        }
        ToEpoch(TimeUnit::Second) if cx.since(HIVE_3) => {
            sql!(cx, "UNIX_TIMESTAMP(SUBSTR(CAST($0 AS STRING), 1, 19))", cx.expr(args[0])?)
        }
        ToEpoch(TimeUnit::Second) => sql!(cx, "CAST($0 AS BIGINT)", cx.expr(args[0])?),
        UnixSeconds if !cx.since(HIVE_3) && resolution(cx, args[0]) >= TimeUnit::Millisecond => {
            sql!(cx, "UNIX_TIMESTAMP($0)", cx.expr(time::epoch::uncut(args[0]))?)
        }
        Format => text::format(cx, call),
        FormatEpoch if text::takes_whole_pattern(cx, call) => text::format_epoch(cx, call),
        Parse | ParseEpoch => match text::parsed_alike(cx, call)? {
            Some(sql) => Ok(sql),
            None => parse::lower::<HiveParser>(cx, call),
        },
        Read(form) if call.ty == Type::Date && reads_as(cx, Reader::Calendar, form, call) => {
            sql!(cx, "TO_DATE($0)", cx.expr(args[0])?)
        }
        Read(form) => read::lower::<HiveParser>(cx, form, call),
        ReadIso if let Some(time) = call.time_constant() => cx.expr(cx.arena.moment(time, call.ty)),
        ReadIso => cx.expr(args[0]).and_then(|text| cx.plain_cast(text, call.ty)),
        ConvertZone | ConvertZoneLate => zones::by_way_of_utc(cx, call, !cx.since(HIVE_3)),
        CurrentDate | CurrentTimestamp => return cx.by_table(op, call),
        _ => {
            if let Some(sql) = interval::lower::<HiveIntervals>(cx, op, call)? {
                return Ok(sql);
            }
            return cx.decomposed(call)?.map_or_else(|| cx.by_table(op, call), Ok);
        }
    }?;
    Ok(sql.typed(call.ty))
}

fn field_function(field: TimeField) -> Option<&'static str> {
    Some(match field {
        TimeField::Year => "YEAR",
        TimeField::Quarter => "QUARTER",
        TimeField::Month => "MONTH",
        TimeField::Week => "WEEKOFYEAR",
        TimeField::Day => "DAY",
        TimeField::DayOfWeek => "DAYOFWEEK",
        TimeField::Hour => "HOUR",
        TimeField::Minute => "MINUTE",
        TimeField::Second => "SECOND",
        _ => return None,
    })
}

fn needs_no_rounding(cx: &Lowering<'_>, time: ExprRef<'_>) -> bool {
    resolution(cx, time) >= TimeUnit::Second || is_after_1970(cx, time)
}

/// Whether one of the target's own readers takes the call's column of text as `form` does.
fn reads_as(cx: &Lowering<'_>, reader: Reader, form: &TimeText, call: ExprRef<'_>) -> bool {
    let text = call.args[0];
    reader.form(cx.dialect) == form && !call.raises() && text.ty == Type::String && !text.is_constant()
}

/// A value for a function that reads only the date, and takes a timestamp too.
fn calendar_value<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
    cx.expr(Some(value.uncoerced()).filter(|written| written.ty.is_datetime()).unwrap_or(value))
}

/// A timestamp for a function that takes a date for its midnight.
fn as_written<'a>(cx: &mut Lowering<'a>, time: ExprRef<'a>) -> Result<Sql<'a>> {
    cx.expr(Some(time.uncoerced()).filter(|written| written.ty == Type::Date).unwrap_or(time))
}

/// A constant date, timestamp or interval.
pub fn literal<'a>(cx: &mut Lowering<'a>, value: Literal<'a>, expr: ExprRef<'a>) -> Result<Sql<'a>> {
    // Without its cost-based optimizer, Hive 2 cannot plan a join on a typed literal.
    let casts = cx.in_join_condition && !cx.since(HIVE_3);
    match value {
        Literal::Date(date) if date.year() > 0 => {
            let text = cx.token(format_args!("'{date}'"));
            if casts { sql!(cx, "CAST($0 AS DATE)", text) } else { sql!(cx, "DATE $0", text) }
        }
        Literal::Timestamp(time) if time.year() > 0 && expr.ty.is_timestamp() => {
            let text = cx.token(format_args!("'{} {}'", time.date(), time.time()));
            if casts { sql!(cx, "CAST($0 AS TIMESTAMP)", text) } else { sql!(cx, "TIMESTAMP $0", text) }
        }
        Literal::Interval(_) => interval::value::<HiveIntervals>(cx, expr),
        _ => Err(cx.refuse(expr, "Hive has no time of day, and no date before the year 1")),
    }
}

/// A cast from or to a date, a timestamp or an interval.
pub fn cast<'a>(cx: &mut Lowering<'a>, cast: ExprRef<'a>) -> Result<Sql<'a>> {
    if let Some(simpler) = casts::simpler(cx, cast)? {
        return cx.expr(simpler);
    }
    let value = cast.args[0];
    match (value.ty, cast.ty) {
        (_, to) if to.is_interval() => interval::value::<HiveIntervals>(cx, cast),
        (from, _) if from.is_interval() => interval::cast_from::<HiveIntervals>(cx, cast),
        (Type::Time(_), _) => Err(cx.refuse(cast, "Hive has no time of day")),
        (Type::String | Type::Unknown, to) if to.is_timestamp() => text::any_timestamp(cx, cast),
        (from, to) if from == to || (from.is_timestamp() && to.is_timestamp()) => cx.expr(value),
        (_, to) => cx.expr(value).and_then(|sql| cx.plain_cast(sql, to)),
    }
}

/// A comparison of dates, timestamps or intervals, or `None` if Hive's own operator is exact.
pub fn compare<'a>(cx: &mut Lowering<'a>, op: LogicOp, call: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    interval::compare::<HiveIntervals>(cx, op, call)
}
