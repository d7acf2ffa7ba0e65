//! Trino's fields, units and operators of times.

use ir::op::TimeField::{self, *};
use ir::op::TimeOp::*;
use ir::op::{Passage, TimeUnit};
use ir::{CastError, Clock, Expr, ExprRef, IntervalUnit, Op, Result, Type};

use super::text::rounded;
use super::zones::{self, foreign_zone, in_zone, instant, on_instant, on_wall, wall};
use crate::common::time::{self, DAY_TIME, DAYS, clock, cut, date_of, placed, timestamp_of};
use crate::function::Call;

pub const OWN_UNIT: &str = "trino.time_unit";
pub const OWN_PRODUCT: &str = "trino.interval_product";

/// The function for each field of `EXTRACT`, where it has another name.
pub fn extract(call: Call<'_>) -> Result<ExprRef<'_>> {
    const NAMES: &str = "year quarter month week day day_of_month day_of_week dow day_of_year doy year_of_week yow \
        hour minute second timezone_hour timezone_minute";
    let field = call.args[0].string().unwrap_or_default();
    let name = NAMES.split(' ').find(|name| name.eq_ignore_ascii_case(field));
    call.delegate(name.ok_or_else(|| call.invalid(format!("`{field}` is not a field of a time")))?, &call.args[1..])
}

pub fn field(call: Call<'_>) -> Result<ExprRef<'_>> {
    let Op::Time(Extract(field)) = call.op() else { return Err(call.mismatch()) };
    let value = wall(&call, call.args[0])?;
    let value = if field.is_of_clock() { timestamp_of(&call, value) } else { date_of(&call, value) };
    Ok(call.as_time(Extract(field), &[value], Type::Int))
}

pub fn interval_field(call: Call<'_>) -> Result<ExprRef<'_>> {
    let Op::Time(IntervalPart(unit)) = call.op() else { return Err(call.mismatch()) };
    if unit.counts_months() != time::counts_months(call.ty(0)) {
        return Err(call.mismatch());
    }
    Ok(time::interval_part(call, unit, call.args[0]))
}

pub const fn interval_unit(field: TimeField) -> IntervalUnit {
    match field {
        Year => IntervalUnit::Year,
        Month => IntervalUnit::Month,
        Day => IntervalUnit::Day,
        Hour => IntervalUnit::Hour,
        Minute => IntervalUnit::Minute,
        _ => IntervalUnit::Second,
    }
}

/// The unit that the first argument names, if that is a constant.
fn unit(call: &Call<'_>) -> Result<Option<TimeUnit>> {
    let Some(name) = call.args[0].string() else { return Ok(None) };
    let is_of_dates =
        call.args[1..].iter().all(|arg| !arg.ty.is_timestamp()) && call.ty(call.args.len() - 1) == Type::Date;
    let least = if is_of_dates { TimeUnit::Day } else { TimeUnit::Millisecond };
    let unit = TimeUnit::named(name).filter(|&unit| unit >= least);
    unit.map(Some).ok_or_else(|| call.invalid(format!("`{name}` is not a unit of this type")))
}

pub fn date_trunc(call: Call<'_>) -> Result<ExprRef<'_>> {
    let Some(unit) = unit(&call)? else { return Ok(call.as_own(OWN_UNIT, call.ty(1))) };
    on_wall(call, call.args[1], |value| Ok(call.as_time(Truncate(unit), &[value], value.ty)))
}

pub fn date_add(call: Call<'_>) -> Result<ExprRef<'_>> {
    let Some(unit) = unit(&call)? else { return Ok(call.as_own(OWN_UNIT, call.ty(2))) };
    let (arena, count, point) = (call.arena, call.args[1].unwidened(), call.args[2]);
    let moved = match clock(point.ty).zoned && unit < TimeUnit::Day {
        true => on_instant(call, point, |value| {
            Ok(call.as_time(AddTime(Passage::Elapsed), &[value, arena.lengths(count, unit)], value.ty))
        }),
        false => on_wall(call, point, |value| Ok(time::add_units(call, unit, count, value))),
    }?;
    match clock(point.ty) {
        declared @ Clock { digits: ..3, .. } if unit == TimeUnit::Millisecond => {
            let exact = arena.alloc(Expr { ty: Type::Timestamp(Clock { digits: 3, ..declared }), ..*moved });
            Ok(placed(call, rounded(&call, exact, declared.digits), point.ty))
        }
        _ => Ok(moved),
    }
}

/// It drops the digits beyond the millisecond, and counts on the clocks of the first value's zone.
pub fn date_diff(call: Call<'_>) -> Result<ExprRef<'_>> {
    let Some(unit) = unit(&call)? else { return Ok(call.as_own(OWN_UNIT, Type::BigInt)) };
    let (arena, start, end) = (call.arena, call.args[1], call.args[2]);
    let op = if unit.counts_months() { AddableUnits(unit) } else { UnitsBetween(unit) };
    if start.ty == Type::Date && end.ty == Type::Date {
        return Ok(match unit {
            TimeUnit::Day => {
                arena.coerce(call.as_time(DaysBetween, &[end, start], Type::Int), Type::BigInt, CastError::Lenient)
            }
            _ => call.as_time(op, &[start, end], Type::BigInt),
        });
    }
    let (start, end) = (timestamp_of(&call, start), timestamp_of(&call, end));
    if unit < TimeUnit::Day && (clock(start.ty).zoned || clock(end.ty).zoned) {
        let millis = elapsed_millis(call, start, end)?;
        return call.delegate("/", &[millis, arena.integer(unit.size() / 1000)]);
    }
    let end = match foreign_zone(&call, start)? {
        Some(zone) => wall(&call, in_zone(arena, AtZone, end, zone))?,
        None => instant(arena, end),
    };
    let args = [wall(&call, start)?, end].map(|value| cut(&call, value, TimeUnit::Millisecond));
    Ok(call.as_time(op, &args, Type::BigInt))
}

fn elapsed_millis<'a>(call: Call<'a>, start: ExprRef<'a>, end: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let count = |value| call.arena.time(ToEpoch(TimeUnit::Millisecond), &[instant(call.arena, value)], Type::BigInt);
    call.part("-", &[count(end), count(start)])
}

/// `+` and `-`.
pub fn add(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (point, length, subtracts) = time::point_and_length(&call);
    if subtracts && length.ty.is_datetime() {
        return difference(call);
    }
    let shift = |value, passage| {
        let moved = time::shift(call, value, length, passage)?;
        Ok(match moved.ty {
            Type::Timestamp(declared) if !time::counts_months(length.ty) => {
                let ty = Type::Timestamp(Clock { digits: declared.digits.max(3), ..declared });
                call.arena.alloc(Expr { ty, ..*moved })
            }
            _ => moved,
        })
    };
    match clock(point.ty).zoned && !time::counts_months(length.ty) {
        true => on_instant(call, point, |value| shift(value, Passage::Elapsed)),
        false => on_wall(call, point, |value| shift(value, Passage::WallClock)),
    }
}

/// An interval is rounded to the millisecond.
fn difference(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (arena, end, start) = (call.arena, call.args[0], call.args[1]);
    match (end.ty, start.ty) {
        (Type::Date, Type::Date) => return Ok(call.finish_as(Difference, DAYS)),
        (Type::Date | Type::Timestamp(_) | Type::Unknown | Type::Null, _) => {}
        _ => return Err(call.mismatch()),
    }
    let (end, start) = (timestamp_of(&call, end), timestamp_of(&call, start));
    let is_exact = time::is_whole(end, TimeUnit::Millisecond) && time::is_whole(start, TimeUnit::Millisecond);
    let millis = match (clock(end.ty).zoned || clock(start.ty).zoned, is_exact) {
        (false, true) => return Ok(call.as_time(Difference, &[end, start], DAY_TIME)),
        (true, _) => elapsed_millis(call, start, end)?,
        (false, false) => {
            let micros = arena.time(UnitsBetween(TimeUnit::Microsecond), &[start, end], Type::BigInt);
            nearest(call, call.part("*", &[micros, arena.literal(ir::Literal::Decimal(1), Type::Decimal(3, 3))])?)?
        }
    };
    Ok(placed(call, arena.lengths(millis, TimeUnit::Millisecond), DAY_TIME))
}

/// The nearest `BIGINT`, or the greater of two.
fn nearest<'a>(call: Call<'a>, number: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let half = call.arena.literal(ir::Literal::Decimal(5), Type::Decimal(1, 1));
    let whole = call.part("floor", &[call.part("+", &[number, half])?])?;
    Ok(call.arena.coerce(whole, Type::BigInt, CastError::Raise))
}

pub fn to_unixtime(call: Call<'_>) -> Result<ExprRef<'_>> {
    let time = instant(call.arena, timestamp_of(&call, call.args[0]));
    Ok(placed(call, call.arena.coerce(time, Type::Double, CastError::Raise), Type::Double))
}

pub fn from_unixtime(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (arena, seconds) = (call.arena, call.args[0]);
    let ty = time::timestamp(3, call.since(super::super::TRINO));
    let value = match seconds.uncoerced() {
        whole if whole.ty.is_integer() => arena.time(FromEpoch(TimeUnit::Second), &[whole], ty),
        _ => {
            let millis = nearest(call, call.part("*", &[seconds, arena.integer(1000)])?)?;
            arena.time(FromEpoch(TimeUnit::Millisecond), &[millis], ty)
        }
    };
    let value = match call.args[1..] {
        [] => value,
        [zone] => in_zone(arena, AtZone, value, zone),
        _ => {
            let (hours, minutes) = (call.args[1].folded(), call.args[2].folded());
            let offset = hours.zip(minutes).and_then(|(hours, minutes)| hours.checked_mul(60)?.checked_add(minutes));
            let offset = offset.ok_or_else(|| call.refuse("an offset must be a constant"))?;
            in_zone(arena, AtZone, value, zones::offset_name(&call, offset)?)
        }
    };
    Ok(placed(call, value, value.ty))
}

/// `to_milliseconds`, and `millisecond` of an interval.
pub fn interval_millis(call: Call<'_>) -> Result<ExprRef<'_>> {
    if call.ty(0) == Type::Unknown {
        let error = ir::Code::NeedsSchema.at(call.span, "the length of this interval depends on its operands' types");
        return Err(error.help("pass the tables' DDL with `--schema`"));
    }
    let args = [call.args[0], call.arena.length(1, TimeUnit::Millisecond)];
    let millis = call.arena.time(IntervalQuotient, &args, Type::BigInt);
    match call.is_named("millisecond") {
        true => call.delegate("%", &[millis, call.arena.integer(1000)]),
        false => Ok(placed(call, millis, Type::BigInt)),
    }
}
