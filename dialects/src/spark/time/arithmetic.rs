//! Operators over dates, timestamps and intervals.

use ir::op::TimeOp::{self, *};
use ir::{ExprRef, IntervalUnit, Result, Type};

use crate::function::Call;

pub const DAY_TIME: Type<'static> = Type::Interval(IntervalUnit::Day, IntervalUnit::Second);
pub const YEAR_MONTH: Type<'static> = Type::Interval(IntervalUnit::Year, IntervalUnit::Month);
const DAYS: Type<'static> = Type::Interval(IntervalUnit::Day, IntervalUnit::Day);

pub fn has_interval(call: &Call<'_>) -> bool {
    call.args.iter().any(|arg| arg.ty.is_interval())
}

pub fn has_time(call: &Call<'_>) -> bool {
    call.args.iter().any(|arg| arg.ty.is_interval() || arg.ty.is_datetime())
}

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
        _ => (Type::Date, DAYS),
    };
    Ok(call.coerce_all(ty).finish_as(Difference, result))
}

/// A sum or difference whose second operand is a length of time.
fn shift(call: Call<'_>, [by_interval, of_intervals, by_days]: [TimeOp; 3]) -> Result<ExprRef<'_>> {
    let on_timestamp = || call.with_args(&[call.coerce(call.args[0], Type::TIMESTAMP), call.args[1]]);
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
        _ => return Err(call.mismatch().because("the number of days must be an INT or a smaller integer")),
    };
    Ok(call.with_args(&[call.args[0], days]).finish())
}
