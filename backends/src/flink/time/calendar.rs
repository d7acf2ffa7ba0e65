//! Fields, truncation, and counting in months.

use dialects::recipe::Precedence;
use ir::op::{TimeField, TimeUnit};
use ir::{ExprRef, Result, Type};
use jiff::civil::Date;

use super::super::null;
use super::super::text::string;
use super::super::types::unwidened;
use super::cast::{seconds_of_loose_text, whole_seconds};
use super::{date_literal, date_of, epoch};
use crate::decompose::time::length::{Length, wide};
use crate::decompose::time::{UNKNOWN_POINT, is_after_1970, resolution};
use crate::lower::Lowering;
use crate::sql::Sql;

const DAY: i64 = TimeUnit::Day.size();

/// Flink's own functions give a BIGINT, which is cast only where a reader needs an INT.
pub fn extract<'a>(cx: &mut Lowering<'a>, field: TimeField, value: ExprRef<'a>) -> Result<Sql<'a>> {
    use TimeField::*;
    let native = match field {
        Year => return numbered_field(cx, value, "YEAR", "y"),
        Quarter => return numbered_field(cx, value, "QUARTER", "Q"),
        Month => return numbered_field(cx, value, "MONTH", "M"),
        Day => return numbered_field(cx, value, "DAYOFMONTH", "d"),
        DayOfYear => return numbered_field(cx, value, "DAYOFYEAR", "D"),
        Hour => return numbered_field(cx, value, "HOUR", "H"),
        Minute => return numbered_field(cx, value, "MINUTE", "m"),
        Second => return numbered_field(cx, value, "SECOND", "s"),
        Millisecond | Microsecond => {
            let (time, digits) =
                (cx.expr(as_timestamp(cx, value))?, if field == Millisecond { "SSS" } else { "SSSSSS" });
            return sql!(cx, "CAST(DATE_FORMAT($0, $1) AS INT)", time, string(cx, digits));
        }
        ExactSecond => {
            let timestamp = cx.expr(as_timestamp(cx, value))?;
            return sql!(cx, "CAST(DATE_FORMAT($0, 's.SSSSSS') AS DECIMAL(8, 6))", timestamp);
        }
        Week => sql!(cx, "WEEK($0)", date_of(cx, value)?),
        WeekYear => sql!(cx, "EXTRACT(ISOYEAR FROM $0)", date_of(cx, value)?),
        DayOfWeek => sql!(cx, "DAYOFWEEK($0)", date_of(cx, value)?),
        IsoDayOfWeek => sql!(cx, "EXTRACT(ISODOW FROM $0)", date_of(cx, value)?),
        Weekday => sql!(cx, "EXTRACT(ISODOW FROM $0) - 1", date_of(cx, value)?),
    };
    Ok(native?.typed(Type::BigInt))
}

/// A field that has both a function and a symbol in patterns.
fn numbered_field<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>, function: &'a str, symbol: &str) -> Result<Sql<'a>> {
    let value = Some(value.uncoerced()).filter(|written| written.ty.is_timestamp()).unwrap_or(as_timestamp(cx, value));
    if let Some(seconds) = seconds_of_loose_text(cx, value)? {
        return sql!(cx, "CAST(FROM_UNIXTIME($0, $1) AS INT)", seconds, string(cx, symbol));
    }
    let sql = cx.expr(value)?;
    match resolution(cx, value) == TimeUnit::Day || is_after_1970(cx, value) {
        true => Ok(cx.function(function, &[sql]).typed(Type::BigInt)),
        false => sql!(cx, "CAST(DATE_FORMAT($0, $1) AS INT)", sql, string(cx, symbol)),
    }
}

/// A value of unknown type as a timestamp; any other as it is.
fn as_timestamp<'a>(cx: &Lowering<'a>, value: ExprRef<'a>) -> ExprRef<'a> {
    if value.ty == Type::Unknown { cx.arena.coerce(value, Type::TIMESTAMP, ir::CastError::Lenient) } else { value }
}

pub fn truncate<'a>(cx: &mut Lowering<'a>, unit: TimeUnit, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (value, keyword) = (call.args[0], cx.keyword(unit.keyword()));
    let is_safe = call.ty != Type::Date && unit != TimeUnit::Week && is_after_1970(cx, value);
    match unit {
        TimeUnit::Microsecond => cx.expr(value),
        _ if value.ty == Type::Date && unit <= TimeUnit::Day => cx.expr(value),
        _ if value.ty == Type::Unknown && unit > TimeUnit::Day && !is_safe => Err(cx.needs_type(value, UNKNOWN_POINT)),
        TimeUnit::Millisecond => sql!(cx, "FLOOR($0 TO MILLISECOND)", cx.expr(value)?),
        _ if unit <= TimeUnit::Day || is_safe => sql!(cx, "FLOOR($0 TO $1)", whole_seconds(cx, value)?, keyword),
        _ => {
            let date = date_of(cx, value)?;
            let first = match unit {
                TimeUnit::Week => latest_weekday(cx, date, 1, 0)?,
                _ => sql!(cx, "FLOOR($0 TO $1)", date, keyword)?,
            };
            if call.ty == Type::Date { Ok(first) } else { sql!(cx, "CAST($0 AS TIMESTAMP)", first) }
        }
    }
}

pub fn next_day<'a>(cx: &mut Lowering<'a>, day: u8, date: ExprRef<'a>) -> Result<Sql<'a>> {
    let date = cx.expr(date)?;
    latest_weekday(cx, date, day, 7)
}

/// The last date up to `date` that is this day of the week, plus some days. Flink's weeks start on Sunday.
fn latest_weekday<'a>(cx: &Lowering<'a>, date: Sql<'a>, day: u8, plus: i64) -> Result<Sql<'a>> {
    let after_sunday = i64::from(day % 7);
    let sunday = sql!(cx, "FLOOR($0 TO WEEK)", Length::constant(-after_sunday * DAY).added_to(cx, date, false)?)?;
    Length::constant((after_sunday + plus) * DAY).added_to(cx, sunday, false)
}

/// What `months_between` needs of one argument.
struct InMonth<'a> {
    first: Sql<'a>,
    day: Sql<'a>,
    /// Whether the day is the month's last: known, or a condition.
    is_last: std::result::Result<bool, Sql<'a>>,
    /// Whole seconds since midnight, unless there are none.
    seconds: Option<Sql<'a>>,
}

impl<'a> InMonth<'a> {
    fn new(cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<Self> {
        let date = date_of(cx, value)?;
        let seconds = match resolution(cx, value) {
            TimeUnit::Day => None,
            _ => {
                let timestamp = whole_seconds(cx, value)?;
                let midnight = sql!(cx, "FLOOR($0 TO DAY)", timestamp)?;
                Some(sql!(cx, "$0 - $1", epoch::seconds(cx, timestamp)?, epoch::seconds(cx, midnight)?)?)
            }
        };
        Ok(match value.time_constant().map(|time| time.date()) {
            Some(date) => InMonth {
                first: date_literal(cx, date.first_of_month())?,
                day: cx.integer(date.day().into()),
                is_last: Ok(date == date.last_of_month()),
                seconds,
            },
            None => InMonth {
                first: sql!(cx, "FLOOR($0 TO MONTH)", cx.repeated(date)?)?,
                day: sql!(cx, "DAYOFMONTH($0)", date)?,
                is_last: Err(sql!(cx, "DAYOFMONTH($0 + INTERVAL '1' DAY) = 1", date)?),
                seconds,
            },
        })
    }
}

pub fn months_between<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (end, start) = (InMonth::new(cx, call.args[0])?, InMonth::new(cx, call.args[1])?);
    let days = sql!(cx, "$0 - $1", end.day, start.day)?;
    let mut is_whole = cx.arena.list(2);
    let rest = if end.seconds.is_none() && start.seconds.is_none() {
        sql!(cx, "$0 / 31E0", days)?
    } else {
        is_whole.push(sql!(cx, "$0 = $1", end.day, start.day)?);
        let seconds = sql!(cx, "$0 * 86400", days)?;
        let seconds = end.seconds.map_or(Ok(seconds), |more| sql!(cx, "$0 + $1", seconds, more))?;
        let seconds = start.seconds.map_or(Ok(seconds), |less| sql!(cx, "$0 - $1", seconds, less))?;
        sql!(cx, "$0 / 2678400E0", seconds)?
    };
    is_whole.extend(match (end.is_last, start.is_last) {
        (Ok(false), _) | (_, Ok(false)) => None,
        (Ok(true), Ok(true)) => Some(cx.keyword("TRUE")),
        (Ok(true), Err(test)) | (Err(test), Ok(true)) => Some(test),
        (Err(a), Err(b)) => Some(sql!(cx, "$0 AND $1", a, b)?),
    });
    let rest = match is_whole.is_empty() {
        true => rest,
        false => sql!(cx, "CASE WHEN $0 THEN 0 ELSE $1 END", cx.chain("OR", Precedence::Or, &is_whole), rest)?,
    };
    let months = sql!(cx, "TIMESTAMPDIFF(MONTH, $0, $1) + $2", start.first, end.first, rest)?;
    let rounded = sql!(cx, "ROUND($0, 8)", months)?;
    match call.args.get(2).map(|round| (round, round.boolean())) {
        None | Some((_, Some(true))) => Ok(rounded),
        Some((_, Some(false))) => Ok(months),
        Some((round, None)) => {
            sql!(cx, "CASE $0 WHEN TRUE THEN $1 WHEN FALSE THEN $2 END", cx.expr(round)?, rounded, months)
        }
    }
}

pub fn units_between<'a>(cx: &mut Lowering<'a>, unit: TimeUnit, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (start, end) = (call.args[0], call.args[1]);
    if !unit.counts_months() {
        let count = whole_units(cx, unit, start, end)?;
        return wide(cx, count);
    }
    // Flink's own count makes a whole month of January 31 to February 28.
    let from = date_of(cx, start)?;
    let to = match resolution(cx, start).min(resolution(cx, end)) {
        TimeUnit::Day => date_of(cx, end)?,
        _ => sql!(cx, "TIMESTAMPADD(DAY, $0, $1)", whole_units(cx, TimeUnit::Day, start, end)?, cx.repeated(from)?)?,
    };
    let key = |date: Sql<'a>| match unit {
        TimeUnit::Year => sql!(cx, "CAST(REPLACE(CAST($0 AS STRING), '-', '') AS BIGINT)", date),
        _ => sql!(cx, "YEAR($0) * 1200 + MONTH($0) * 100 + DAYOFMONTH($0)", date),
    };
    let size = if unit == TimeUnit::Year { 10_000 } else { 100 * unit.size() };
    sql!(cx, "($0 - $1) / $2", key(to)?, key(from)?, cx.integer(size))
}

/// What Flink's own `TIMESTAMPDIFF` counts in months.
pub fn addable_units<'a>(cx: &mut Lowering<'a>, unit: TimeUnit, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let args = cx.exprs(call.args)?;
    wide(cx, sql!(cx, "TIMESTAMPDIFF($0, $1, $2)", cx.keyword(unit.keyword()), args[0], args[1])?)
}

fn whole_units<'a>(cx: &mut Lowering<'a>, unit: TimeUnit, start: ExprRef<'a>, end: ExprRef<'a>) -> Result<Sql<'a>> {
    let resolution = resolution(cx, start).min(resolution(cx, end));
    if matches!(resolution, TimeUnit::Millisecond | TimeUnit::Second) && unit >= TimeUnit::Hour {
        let counted = unit.min(TimeUnit::Day);
        let count =
            sql!(cx, "TIMESTAMPDIFF($0, $1, $2)", cx.keyword(counted.keyword()), cx.expr(start)?, cx.expr(end)?)?;
        return Length::new(count.typed(Type::Int), counted.size()).in_units(cx, unit.size());
    }
    Length::between(cx, start, end)?.in_units(cx, unit.size())
}

/// From the first three arguments. The cast gives NULL for a day that the month lacks.
pub fn make_date<'a>(cx: &mut Lowering<'a>, args: &[ExprRef<'a>]) -> Result<Sql<'a>> {
    if let [Some(year), Some(month), Some(day)] = [0, 1, 2].map(|position| args[position].integer()) {
        let date = || Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok();
        return date().filter(|_| year >= 0).map_or_else(|| null(cx, Type::Date), |date| date_literal(cx, date));
    }
    let (mut parts, mut text) = (cx.arena.list(5), String::new());
    for (arg, separator) in args.iter().zip(["", "-", "-"]) {
        text.push_str(separator);
        if let Some(value) = arg.integer() {
            text.push_str(&value.to_string());
        } else {
            parts.extend((!text.is_empty()).then(|| string(cx, &std::mem::take(&mut text))));
            parts.push(sql!(cx, "CAST($0 AS STRING)", cx.expr_as_held(unwidened(arg))?)?);
        }
    }
    parts.extend((!text.is_empty()).then(|| string(cx, &text)));
    sql!(cx, "TRY_CAST($0 AS DATE)", cx.chain("||", Precedence::Concat, &parts))
}

pub fn make_timestamp<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let midnight = sql!(cx, "CAST($0 AS TIMESTAMP)", make_date(cx, call.args)?)?;
    let (mut time, mut in_range) = (Length::constant(0), cx.arena.list(3));
    for (arg, (unit, most)) in
        call.args[3..].iter().zip([(TimeUnit::Hour, 23), (TimeUnit::Minute, 59), (TimeUnit::Second, 60)])
    {
        let length = Length::of(cx, arg, unit)?;
        if length.count.is_some() {
            in_range.push(sql!(cx, "$0 BETWEEN 0 AND $1", cx.repeatable(arg)?, cx.integer(most))?);
        } else if !(0..=most * unit.size()).contains(&length.size) {
            return null(cx, call.ty);
        }
        time = time.plus(cx, length)?;
    }
    let mut timestamp = time.added_to(cx, midnight, false)?;
    if let Some(zone) = call.args.get(6) {
        timestamp = epoch::from_zone(cx, timestamp, zone)?;
    }
    match in_range.is_empty() {
        true => Ok(timestamp),
        false => sql!(cx, "CASE WHEN $0 THEN $1 END", cx.chain("AND", Precedence::And, &in_range), timestamp),
    }
}
