//! Fields, truncation, and counting in months.

use ir::op::TimeField::{self, *};
use ir::op::TimeOp::*;
use ir::op::TimeUnit;
use ir::pattern::{DatePart, DatePattern};
use ir::{CastError, ExprRef, Result, Type};

use super::{divided, fitted, resolution, shared};
use crate::lower::Lowering;

/// The fields that some targets lack.
pub fn field<'a>(cx: &mut Lowering<'a>, field: TimeField, value: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    let arena = cx.arena;
    let of = |field| arena.time_field(field, value);
    Ok(Some(match field {
        Weekday => plain!(cx, Type::Int, "$0 - 1", of(IsoDayOfWeek)),
        DayOfYear => {
            let date = shared(cx, arena.date_of(value))?;
            let first = arena.time(Truncate(TimeUnit::Year), &[date], Type::Date);
            plain!(cx, Type::Int, "$0 + 1", arena.time(DaysBetween, &[date, first], Type::Int))
        }
        IsoDayOfWeek => plain!(cx, Type::Int, "($0 + 5) % 7 + 1", of(DayOfWeek)),
        DayOfWeek => plain!(cx, Type::Int, "$0 % 7 + 1", of(IsoDayOfWeek)),
        WeekYear => {
            let monday = arena.time(Truncate(TimeUnit::Week), &[arena.date_of(value)], Type::Date);
            arena.time_field(Year, arena.days_later(monday, 3))
        }
        ExactSecond => {
            let time = shared(cx, arena.timestamp_of(value))?;
            let (second, micros) = (arena.time_field(Second, time), arena.time_field(Microsecond, time));
            plain!(cx, Type::Decimal(8, 6), "CAST($0 + $1 * 0.000001 AS DECIMAL(8, 6))", second, micros)
        }
        Millisecond | Microsecond => {
            let time = cx.expr(arena.timestamp_of(value))?;
            let (text, digits) =
                (cx.plain_cast(time, Type::String)?, cx.integer(if field == Millisecond { 3 } else { 6 }));
            let number = cx.plain_cast(sql!(cx, "RPAD(SUBSTR($0, 21), $1, '0')", text, digits)?, Type::Int)?;
            cx.opaque(number, Type::Int)
        }
        _ => return Ok(None),
    }))
}

pub fn truncate<'a>(cx: &mut Lowering<'a>, unit: TimeUnit, call: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    let (arena, value) = (cx.arena, call.args[0]);
    let first = match (unit, value.ty) {
        (TimeUnit::Microsecond, _) => value,
        (_, Type::Unknown) => return Err(cx.needs_type(value, super::UNKNOWN_POINT)),
        _ if unit <= resolution(cx, value) => value,
        (TimeUnit::Millisecond, _) => {
            let time = cx.expr(value)?;
            let text = sql!(cx, "SUBSTR($0, 1, 23)", cx.plain_cast(time, Type::String)?)?;
            cx.opaque(cx.plain_cast(text, Type::TIMESTAMP)?, call.ty)
        }
        (TimeUnit::Week, Type::Date) => {
            let date = shared(cx, value)?;
            arena.time(SubtractDays, &[date, arena.time_field(Weekday, date)], Type::Date)
        }
        (_, Type::Date) => arena.date_of(arena.time(Truncate(unit), &[arena.timestamp_of(value)], Type::TIMESTAMP)),
        (TimeUnit::Day, _) => arena.coerce(arena.date_of(value), call.ty, CastError::Lenient),
        (TimeUnit::Hour | TimeUnit::Minute | TimeUnit::Second, _) => {
            let (kept, zeros) = [(11, ""), (9, ":00"), (7, ":00:00")][unit as usize - TimeUnit::Second as usize];
            let mut parts = DatePattern::ISO_TIMESTAMP[..kept].to_vec();
            parts.extend((!zeros.is_empty()).then_some(DatePart::Text(zeros)));
            arena.time(ReadIso, &[arena.time(Format, &[value, arena.date_pattern(&parts)], Type::String)], call.ty)
        }
        _ => return Ok(None),
    };
    Ok(Some(first))
}

pub fn next_day<'a>(cx: &mut Lowering<'a>, day: u8, date: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let (arena, day) = (cx.arena, i64::from(day));
    let monday = arena.time(Truncate(TimeUnit::Week), &[arena.days_later(date, 1 - day)], Type::Date);
    Ok(arena.days_later(monday, day + 6))
}

/// Only of a date. A timestamp is moved by an interval.
pub fn add_units<'a>(cx: &mut Lowering<'a>, unit: TimeUnit, call: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    let (arena, count, point) = (cx.arena, call.args[0], call.args[1]);
    if point.ty != Type::Date || unit < TimeUnit::Day {
        return Ok(None);
    }
    let (op, factor) =
        if unit.counts_months() { (AddMonths, unit.size()) } else { (AddDays, unit.size() / TimeUnit::Day.size()) };
    let count = match count.folded().and_then(|count| count.checked_mul(factor)) {
        Some(count) => arena.integer(count),
        None if factor == 1 => count,
        None => plain!(cx, Type::Int, "$0 * $1", count, arena.integer(factor)),
    };
    let count = if count.ty == Type::BigInt {
        fitted(cx, count, Type::Int)?
    } else {
        arena.coerce(count, Type::Int, CastError::Raise)
    };
    Ok(Some(arena.time(op, &[point, count], Type::Date)))
}

/// Whether the date is known to be no month's last, nor a day that a month lacks.
pub fn is_early_in_month(date: ExprRef<'_>) -> bool {
    let date = date.uncoerced();
    date.time_constant().is_some_and(|time| time.day() < 28)
        || matches!(date.op(), Some(ir::Op::Time(Truncate(unit))) if unit.counts_months())
}

/// A timestamp moved by as many days as `change` moves its date.
pub fn by_date<'a>(
    cx: &mut Lowering<'a>,
    point: ExprRef<'a>,
    change: impl FnOnce(&mut Lowering<'a>, ExprRef<'a>) -> Result<ExprRef<'a>>,
) -> Result<ExprRef<'a>> {
    let (arena, point) = (cx.arena, shared(cx, point)?);
    let date = change(cx, arena.date_of(point))?;
    if point.ty == Type::Date {
        return Ok(date);
    }
    let (date, time) = (cx.expr(date)?, cx.expr(point)?);
    let text =
        sql!(cx, "CONCAT($0, SUBSTR($1, 11))", cx.plain_cast(date, Type::String)?, cx.plain_cast(time, Type::String)?)?;
    Ok(cx.opaque(cx.plain_cast(text, Type::TIMESTAMP)?, point.ty))
}

pub fn add_months_keeping_end<'a>(
    cx: &mut Lowering<'a>,
    point: ExprRef<'a>,
    months: ExprRef<'a>,
) -> Result<ExprRef<'a>> {
    let arena = cx.arena;
    let last_day = |date| arena.time(LastDay, &[date], Type::Date);
    let moved = |date| arena.time(AddMonths, &[date, months], Type::Date);
    let is_last = point.time_constant().map(|time| time.date() == time.date().last_of_month());
    if is_early_in_month(point) || is_last == Some(false) {
        return Ok(arena.time(AddUnits(TimeUnit::Month), &[months, point], point.ty));
    }
    let is_last = is_last == Some(true) || point.is(LastDay);
    by_date(cx, point, |cx, date| match is_last {
        true => Ok(last_day(moved(date))),
        false => {
            let moved = shared(cx, moved(date))?;
            Ok(plain!(
                cx,
                Type::Date,
                "CASE WHEN $0 = $1 THEN $2 ELSE $3 END",
                date,
                last_day(date),
                last_day(moved),
                moved
            ))
        }
    })
}

/// The months from one date's month to another's.
fn months_apart<'a>(cx: &mut Lowering<'a>, start: ExprRef<'a>, end: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let [a, b, c, d] =
        [(Year, end), (Year, start), (Month, end), (Month, start)].map(|(field, date)| known_field(cx, field, date));
    Ok(plain!(cx, Type::Int, "($0 - $1) * 12 + $2 - $3", a, b, c, d))
}

/// The year, the month or the day, which is a constant if the date is.
fn known_field<'a>(cx: &Lowering<'a>, field: TimeField, value: ExprRef<'a>) -> ExprRef<'a> {
    match (value.time_constant(), field) {
        (Some(time), Year) => cx.arena.integer(time.year().into()),
        (Some(time), Month) => cx.arena.integer(time.month().into()),
        (Some(time), Day) => cx.arena.integer(time.day().into()),
        _ => cx.arena.time_field(field, value),
    }
}

pub fn whole_months<'a>(
    cx: &mut Lowering<'a>,
    unit: TimeUnit,
    start: ExprRef<'a>,
    end: ExprRef<'a>,
) -> Result<ExprRef<'a>> {
    let (arena, has_clock) = (cx.arena, resolution(cx, start).min(resolution(cx, end)) < TimeUnit::Day);
    let start = shared(cx, if has_clock { start } else { arena.date_of(start) })?;
    let to = match has_clock {
        true => {
            let days = arena.time(UnitsBetween(TimeUnit::Day), &[start, end], Type::BigInt);
            arena.time(AddUnits(TimeUnit::Day), &[days, arena.date_of(start)], Type::Date)
        }
        false => arena.date_of(end),
    };
    let to = shared(cx, to)?;
    let months = months_apart(cx, start, to)?;
    let key = plain!(cx, Type::Int, "$0 * 32 + $1 - $2", months, known_field(cx, Day, to), known_field(cx, Day, start));
    let count = divided(cx, key, 32 * unit.size())?;
    fitted(cx, count, Type::BigInt)
}

pub fn addable_units<'a>(
    cx: &mut Lowering<'a>,
    unit: TimeUnit,
    start: ExprRef<'a>,
    end: ExprRef<'a>,
) -> Result<ExprRef<'a>> {
    let (arena, has_clock) = (cx.arena, resolution(cx, start).min(resolution(cx, end)) < TimeUnit::Day);
    let point = |cx: &mut Lowering<'a>, value| shared(cx, if has_clock { value } else { arena.date_of(value) });
    let (start, end) = (point(cx, start)?, point(cx, end)?);
    let months = months_apart(cx, start, end)?;
    // Whether the earlier, moved into the later's month, has passed it.
    let passes = |cx: &mut Lowering<'a>, earlier, later| -> Result<ExprRef<'a>> {
        if has_clock {
            let months = months_apart(cx, earlier, later)?;
            let moved = arena.time(AddUnits(TimeUnit::Month), &[months, earlier], Type::TIMESTAMP);
            return Ok(plain!(cx, Type::Boolean, "$0 < $1 AND $2 > $1", earlier, later, moved));
        }
        let (days, last) =
            ([earlier, later].map(|date| known_field(cx, Day, date)), arena.time(LastDay, &[later], Type::Date));
        Ok(plain!(cx, Type::Boolean, "$0 < $1 AND $2 > $3 AND $1 < $4", earlier, later, days[0], days[1], last))
    };
    let (forwards, backwards) = (passes(cx, start, end)?, passes(cx, end, start)?);
    let months =
        plain!(cx, Type::Int, "$0 + CASE WHEN $1 THEN -1 WHEN $2 THEN 1 ELSE 0 END", months, forwards, backwards);
    let count = divided(cx, months, unit.size())?;
    fitted(cx, count, Type::BigInt)
}

pub fn addable_units_by_date<'a>(
    cx: &mut Lowering<'a>,
    unit: TimeUnit,
    start: ExprRef<'a>,
    end: ExprRef<'a>,
) -> Result<ExprRef<'a>> {
    let (arena, start, end) = (cx.arena, shared(cx, start)?, shared(cx, end)?);
    let months = arena.time(AddableUnits(TimeUnit::Month), &[start, end].map(|time| arena.date_of(time)), Type::BigInt);
    let months = shared(cx, months)?;
    let moved = shared(cx, arena.time(AddUnits(TimeUnit::Month), &[months, start], Type::TIMESTAMP))?;
    let dates = [moved, end].map(|time| arena.date_of(time));
    let months = plain!(
        cx,
        Type::BigInt,
        "$0 - CASE WHEN $1 = $2 AND $3 > $4 THEN 1 ELSE 0 END",
        months,
        dates[0],
        dates[1],
        moved,
        end
    );
    divided(cx, months, unit.size())
}

/// The whole seconds since midnight, unless there are none.
pub fn seconds_of_day<'a>(cx: &mut Lowering<'a>, time: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    let arena = cx.arena;
    Ok(match time.time_constant() {
        _ if time.resolution() == TimeUnit::Day => None,
        Some(time) => Some(arena.integer(time.duration_since(time.start_of_day()).as_secs())),
        None => {
            let [hour, minute, second] = [Hour, Minute, Second].map(|field| arena.time_field(field, time));
            Some(plain!(cx, Type::Int, "$0 * 3600 + $1 * 60 + $2", hour, minute, second))
        }
    })
}

/// Like [`seconds_of_day`], in elapsed time.
fn since_midnight<'a>(cx: &mut Lowering<'a>, time: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    if time.resolution() == TimeUnit::Day || super::has_steady_zone(cx) {
        return seconds_of_day(cx, time);
    }
    let midnight = cx.arena.time(Truncate(TimeUnit::Day), &[time], time.ty);
    let [now, then] = [time, midnight].map(|time| cx.arena.time(ToEpoch(TimeUnit::Second), &[time], Type::BigInt));
    Ok(Some(plain!(cx, Type::BigInt, "$0 - $1", now, then)))
}

pub fn months_between<'a>(cx: &mut Lowering<'a>, args: &[ExprRef<'a>]) -> Result<ExprRef<'a>> {
    let arena = cx.arena;
    let point = |cx: &mut Lowering<'a>, time: ExprRef<'a>| {
        shared(cx, if time.resolution() == TimeUnit::Day { arena.date_of(time) } else { time })
    };
    let (end, start) = (point(cx, args[0])?, point(cx, args[1])?);
    let days = [end, start].map(|time| known_field(cx, Day, time));
    let mut rest = plain!(cx, Type::Int, "$0 - $1", days[0], days[1]);
    let clocks = [since_midnight(cx, end)?, since_midnight(cx, start)?];
    rest = match clocks {
        [None, None] => plain!(cx, Type::Double, "$0 / 31E0", rest),
        [Some(more), None] => plain!(cx, Type::Double, "($0 * 86400 + $1) / 2678400E0", rest, more),
        [None, Some(less)] => plain!(cx, Type::Double, "($0 * 86400 - $1) / 2678400E0", rest, less),
        [Some(more), Some(less)] => plain!(cx, Type::Double, "($0 * 86400 + $1 - $2) / 2678400E0", rest, more, less),
    };
    let next = [end, start].map(|time| arena.time_field(Day, arena.days_later(arena.date_of(time), 1)));
    let months = months_apart(cx, start, end)?;
    let months = plain!(
        cx,
        Type::Double,
        "$0 + CASE WHEN $1 = $2 OR $3 = 1 AND $4 = 1 THEN 0 ELSE $5 END",
        months,
        days[0],
        days[1],
        next[0],
        next[1],
        rest
    );
    let rounded = plain!(cx, Type::Double, "ROUND($0, 8)", months);
    Ok(match args.get(2).map(|round| (*round, round.boolean())) {
        None | Some((_, Some(true))) => rounded,
        Some((_, Some(false))) => months,
        Some((round, None)) => {
            plain!(cx, Type::Double, "CASE $0 WHEN TRUE THEN $1 WHEN FALSE THEN $2 END", round, rounded, months)
        }
    })
}
