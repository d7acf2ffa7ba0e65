//! Dates and timestamps from numbers.

use ir::op::TimeOp::*;
use ir::op::{TimeField, TimeUnit};
use ir::pattern::DatePattern;
use ir::{CastError, ExprRef, Result, Type};
use jiff::civil::Date;

use super::{later, shared, whole_seconds, zones};
use crate::lower::Lowering;

/// The first of a month, which may be out of range. Missing fields are the epoch's.
pub fn first_of_month<'a>(
    cx: &mut Lowering<'a>,
    year: Option<ExprRef<'a>>,
    month: Option<ExprRef<'a>>,
) -> Result<ExprRef<'a>> {
    let epoch = cx.arena.epoch(Type::Date);
    let months = match (year, month) {
        (None, None) => return Ok(epoch),
        (None, Some(month)) => plain!(cx, Type::Int, "$0 - 1", month),
        (Some(year), None) => plain!(cx, Type::Int, "($0 - 1970) * 12", year),
        (Some(year), Some(month)) => plain!(cx, Type::Int, "($0 - 1970) * 12 + $1 - 1", year, month),
    };
    Ok(cx.arena.time(AddMonths, &[epoch, months], Type::Date))
}

/// This day counted from `first`. With `clamps`, at most the last of its month.
pub fn nth_day<'a>(cx: &mut Lowering<'a>, first: ExprRef<'a>, day: ExprRef<'a>, clamps: bool) -> Result<ExprRef<'a>> {
    let (arena, first) = (cx.arena, if clamps { shared(cx, first)? } else { first });
    let date = arena.time(AddDays, &[first, plain!(cx, Type::Int, "$0 - 1", day)], Type::Date);
    Ok(if clamps {
        plain!(cx, Type::Date, "LEAST($0, $1)", date, arena.time(LastDay, &[first], Type::Date))
    } else {
        date
    })
}

/// The timestamp of whole seconds with these digits, which may be none, after the point.
pub fn with_fraction<'a>(
    cx: &mut Lowering<'a>,
    time: ExprRef<'a>,
    digits: ExprRef<'a>,
    ty: Type<'a>,
) -> Result<ExprRef<'a>> {
    let arena = cx.arena;
    let whole = arena.time(Format, &[time, arena.date_pattern(DatePattern::ISO_TIMESTAMP)], Type::String);
    let text = plain!(cx, Type::String, "CONCAT($0, '.', COALESCE($1, ''), '0')", whole, digits);
    Ok(arena.time(ReadIso, &[text], ty))
}

/// The date's midnight plus some seconds.
pub fn at_second<'a>(cx: &Lowering<'a>, date: ExprRef<'a>, seconds: ExprRef<'a>) -> ExprRef<'a> {
    later(cx, cx.arena.coerce(date, whole_seconds(), CastError::Lenient), seconds, TimeUnit::Second)
}

/// From the first three arguments.
pub fn make_date<'a>(cx: &mut Lowering<'a>, args: &[ExprRef<'a>]) -> Result<ExprRef<'a>> {
    let arena = cx.arena;
    if let [Some(year), Some(month), Some(day)] = [0, 1, 2].map(|position| args[position].integer()) {
        let date = || Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok();
        return Ok(date()
            .filter(|_| year >= 0)
            .map_or(arena.null(Type::Date), |date| arena.moment(date.into(), Type::Date)));
    }
    let (month, day) = (shared(cx, args[1])?, shared(cx, args[2])?);
    let first = first_of_month(cx, Some(args[0]), Some(month))?;
    let date = nth_day(cx, first, day, false)?;
    let is_valid = match (month.integer(), day.integer()) {
        (Some(1..=12), Some(1..=28)) => return Ok(date),
        (_, Some(1..=28)) => plain!(cx, Type::Boolean, "$0 BETWEEN 1 AND 12", month),
        _ => {
            let found = arena.time_field(TimeField::Day, shared(cx, date)?);
            plain!(cx, Type::Boolean, "$0 BETWEEN 1 AND 12 AND $1 BETWEEN 1 AND 31 AND $2 = $1", month, day, found)
        }
    };
    Ok(plain!(cx, Type::Date, "CASE WHEN $0 THEN $1 END", is_valid, date))
}

pub fn make_timestamp<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let arena = cx.arena;
    let date = arena.time(MakeDate, &call.args[..3], Type::Date);
    let (hour, minute, seconds) =
        (shared(cx, call.args[3])?, shared(cx, call.args[4])?, shared(cx, call.args[5].uncoerced())?);
    let in_range = plain!(
        cx,
        Type::Boolean,
        "$0 BETWEEN 0 AND 23 AND $1 BETWEEN 0 AND 59 AND $2 BETWEEN 0 AND 60",
        hour,
        minute,
        seconds
    );
    let mut time = match seconds.ty.is_integer() {
        true => {
            let seconds = plain!(cx, Type::Int, "$0 * 3600 + $1 * 60 + $2", hour, minute, seconds);
            at_second(cx, date, seconds)
        }
        false => {
            let seconds = shared(cx, call.args[5])?;
            let micros =
                plain!(cx, Type::BigInt, "CAST(($0 * 3600 + $1 * 60 + $2) * 1000000 AS BIGINT)", hour, minute, seconds);
            later(cx, date, micros, TimeUnit::Microsecond)
        }
    };
    if let Some(zone) = call.args.get(6) {
        time = arena.time(ConvertZone, &[zone, zones::session(cx), time], call.ty);
    }
    Ok(plain!(cx, call.ty, "CASE WHEN $0 THEN $1 END", in_range, time))
}
