//! Operators over dates, timestamps and intervals.

use ir::op::TimeOp::{self, *};
use ir::op::{Passage, TimeUnit};
use ir::{CastError, ExprRef, IntervalUnit, Literal, Result, Type};

use super::super::SPARK_3_0;
use crate::Legacy;
use crate::common::time::{DAY_TIME, DAYS, YEAR_MONTH, counts_months, placed};
use crate::function::Call;

pub const OWN_DIFFERENCE: &str = "spark.calendar_difference";

pub fn add(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (left, right) = (call.ty(0), call.ty(1));
    let is_backwards = (right.is_datetime() && !left.is_datetime()) || (left.is_interval() && !right.is_interval());
    let call = if is_backwards { call.with_args(&[call.args[1], call.args[0]]) } else { call };
    shift(call, [AddInterval, IntervalSum, AddDays])
}

pub fn subtract(call: Call<'_>) -> Result<ExprRef<'_>> {
    let is_point = |ty: Type<'_>| ty.is_datetime() || matches!(ty, Type::String | Type::Null);
    let types = (call.ty(0), call.ty(1));
    if !is_point(types.0) || !is_point(types.1) || types == (Type::Date, Type::Null) {
        return shift(call, [SubtractInterval, IntervalDifference, SubtractDays]);
    }
    let (ty, result) = match types {
        (Type::Timestamp(_), _) | (_, Type::Timestamp(_)) => (Type::TIMESTAMP, DAY_TIME),
        (Type::TimestampNtz, _) | (_, Type::TimestampNtz) => (Type::TimestampNtz, DAY_TIME),
        _ if call.dialect.keeps(Legacy::CalendarIntervals) => {
            return Ok(call.as_own(OWN_DIFFERENCE, Type::CalendarInterval));
        }
        _ => (Type::Date, DAYS),
    };
    Ok(call.coerce_all(ty).finish_as(Difference, result))
}

/// A sum or difference whose second operand is a length of time.
fn shift(call: Call<'_>, [by_interval, of_intervals, by_days]: [TimeOp; 3]) -> Result<ExprRef<'_>> {
    let on_timestamp = || call.with_args(&[call.coerce(call.args[0], Type::TIMESTAMP), call.args[1]]);
    let is_point = call.ty(0).is_datetime() || call.ty(0) == Type::String;
    if call.dialect.keeps(Legacy::CalendarIntervals)
        && is_point
        && let Some(moved) = by_calendar_interval(call, by_interval == SubtractInterval)
    {
        return Ok(moved);
    }
    Ok(match (call.ty(0), call.ty(1)) {
        (Type::Unknown, _) | (_, Type::Unknown) => call.finish_as(by_interval, Type::Unknown),
        (Type::Date, Type::Interval(_, last)) if last > IntervalUnit::Day => {
            on_timestamp().finish_as(by_interval, Type::TIMESTAMP)
        }
        (Type::Date, Type::TinyInt | Type::SmallInt | Type::Int | Type::Null) => {
            call.with_args(&[call.args[0], call.coerce(call.args[1], Type::Int)]).finish_as(by_days, Type::Date)
        }
        (point, length) if point.is_datetime() && length.is_interval() => call.finish_as(by_interval, point),
        (Type::String, length) if length.is_interval() => {
            let shifted = on_timestamp().finish_as(by_interval, Type::TIMESTAMP);
            call.with_args(&[shifted]).cast(Type::String, call.semantics.cast_error(call.settings()))?
        }
        (left, right) => {
            let ty = call.common_type([left, right]).filter(|ty| ty.is_interval()).ok_or_else(|| call.mismatch())?;
            call.coerce_all(ty).finish_as(of_intervals, ty)
        }
    })
}

/// A point in time moved by an interval that the session takes for a calendar interval, unless that changes nothing.
///
/// The result has the point's type. Hours are elapsed time however many they are, and on Spark 2 so are days, while its
/// months keep to the month's end.
fn by_calendar_interval(call: Call<'_>, subtracts: bool) -> Option<ExprRef<'_>> {
    let (arena, point, length, is_old) = (call.arena, call.args[0], call.args[1], !call.since(SPARK_3_0));
    let sign = if subtracts { -1 } else { 1 };
    let (months, rest) = match (length.literal(), length.ty) {
        (Some(Literal::Interval(value)), Type::CalendarInterval) => {
            let unit = [TimeUnit::Day, TimeUnit::Second].into_iter().find(|unit| value.micros % unit.size() == 0);
            let unit = unit.unwrap_or(TimeUnit::Microsecond);
            (Some(arena.integer(sign * i64::from(value.months))), Some(arena.length(value.micros / unit.size(), unit)))
        }
        (Some(Literal::Interval(value)), ty) if counts_months(ty) && is_old => {
            (Some(arena.integer(sign * i64::from(value.months))), None)
        }
        (_, Type::Interval(first, _)) if !first.counts_months() => (None, Some(length)),
        _ => return None,
    };
    let moves_date = point.ty == Type::Date && rest.is_none_or(|rest| rest.ty == DAYS);
    let mut moved = if moves_date { point } else { call.coerce(point, Type::TIMESTAMP) };
    if let Some(months) = months {
        moved = match is_old {
            true => arena.time(AddMonthsKeepingEnd, &[moved, months], moved.ty),
            false => arena.time(AddUnits(TimeUnit::Month), &[months, moved], moved.ty),
        };
    }
    if let Some(rest) = rest {
        let has_days = matches!(rest.ty, Type::Interval(IntervalUnit::Day, _)) && rest.literal().is_some();
        let op = match (moves_date || (has_days && !is_old), subtracts) {
            (true, false) => AddInterval,
            (true, true) => SubtractInterval,
            (false, false) => AddTime(Passage::Elapsed),
            (false, true) => SubtractTime(Passage::Elapsed),
        };
        moved = arena.time(op, &[moved, rest], moved.ty);
    }
    Some(placed(call, arena.coerce(moved, point.ty, CastError::Lenient), point.ty))
}

/// An interval times a number, or divided by one.
pub fn scale(call: Call<'_>) -> Result<ExprRef<'_>> {
    let is_backwards = call.op() == IntervalMultiply.into() && call.ty(1).is_interval();
    let (interval, number) = if is_backwards { (call.args[1], call.args[0]) } else { (call.args[0], call.args[1]) };
    let number = match number.ty {
        Type::String | Type::Null => call.coerce(number, Type::Double),
        ty if ty.is_numeric() || ty == Type::Unknown => number,
        _ => return Err(call.mismatch()),
    };
    let ty = match interval.ty {
        Type::Interval(first, _) if first.counts_months() => YEAR_MONTH,
        Type::Interval(..) => DAY_TIME,
        other => other,
    };
    Ok(call.with_args(&[interval, number]).finish_as(call.op(), ty))
}

/// `date_add` and `date_sub`, whose days are an INT or less, or text.
pub fn add_days(call: Call<'_>) -> Result<ExprRef<'_>> {
    let days = match call.ty(1) {
        Type::TinyInt | Type::SmallInt | Type::Int | Type::Null | Type::String => call.coerce(call.args[1], Type::Int),
        Type::Unknown => call.args[1],
        ty if ty.is_numeric() && !call.since(SPARK_3_0) => call.coerce(call.args[1], Type::Int),
        _ => return Err(call.mismatch().because("the number of days must be an INT or a smaller integer")),
    };
    Ok(call.with_args(&[call.args[0], days]).finish())
}
