//! Intervals: as lengths to add, as numbers and as values.

use ir::op::{AggregateOp, LogicOp, TimeOp, TimeUnit};
use ir::{Aggregate, Assumption, Expr, ExprKind, ExprRef, IntervalUnit, Literal, Op, Result, Type};

use super::super::logic::plain_comparison;
use super::super::text::string;
use super::length::{Length, common_size, wide};
use crate::lower::Lowering;
use crate::sql::Sql;

/// `point` moved by `count` units, forwards or backwards as `sign` says.
pub fn add_units<'a>(
    cx: &mut Lowering<'a>,
    point: ExprRef<'a>,
    count: ExprRef<'a>,
    unit: TimeUnit,
    sign: i64,
) -> Result<Sql<'a>> {
    let sql = cx.expr(point)?;
    let length = Length::of(cx, count, unit)?.times(sign)?;
    let moved = moved(cx, sql, point.ty, length, unit.counts_months())?;
    if point.ty == Type::Unknown { cx.guess(cx.needs_type(point, UNKNOWN_POINT), moved) } else { Ok(moved) }
}

const UNKNOWN_POINT: &str = "dates, timestamps and text give results of different types";

/// `point + interval` or `point - interval`.
pub fn add<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>, sign: i64) -> Result<Sql<'a>> {
    let (point, interval) = (call.args[0], call.args[1]);
    let sql = cx.expr(point)?;
    match interval.ty {
        Type::CalendarInterval => add_calendar(cx, sql, call, sign),
        Type::Interval(_, last) => {
            let length = length(cx, interval)?.times(sign)?;
            let moved = moved(cx, sql, point.ty, length, last.counts_months())?;
            match point.ty == Type::Unknown && last > IntervalUnit::Day {
                true => cx.guess(cx.needs_type(point, UNKNOWN_POINT), moved),
                false => Ok(moved),
            }
        }
        _ => {
            let other = cx.expr(interval)?;
            let plain = if sign < 0 { sql!(cx, "$0 - $1", sql, other) } else { sql!(cx, "$0 + $1", sql, other) }?;
            cx.guess(cx.needs_type(call, "numbers of days, intervals and dates each need another form"), plain)
        }
    }
}

fn moved<'a>(cx: &Lowering<'a>, point: Sql<'a>, ty: Type<'a>, length: Length<'a>, months: bool) -> Result<Sql<'a>> {
    match ty {
        Type::Timestamp(_) if !months => length.days_and_rest_from(cx, point),
        _ => length.added_to(cx, point, months),
    }
}

fn add_calendar<'a>(cx: &mut Lowering<'a>, point: Sql<'a>, call: ExprRef<'a>, sign: i64) -> Result<Sql<'a>> {
    use TimeUnit::*;
    let made = call.args[1];
    if !made.is(TimeOp::MakeInterval) {
        return Err(cx.refuse(call, "an interval of both months and days must come straight from `make_interval`"));
    }
    let from = |first: usize| made.args.get(first..).unwrap_or_default();
    let months = sum(cx, from(0), &[Year, Month])?.times(sign)?;
    let days = sum(cx, from(2), &[Week, Day])?.times(sign)?;
    let rest = sum(cx, from(4), &[Hour, Minute, Second])?.times(sign)?;
    let point = days.added_to(cx, months.added_to(cx, point, true)?, false)?;
    match call.ty {
        _ if rest.is_zero() => Ok(point),
        Type::Timestamp(_) => rest.elapsed_from(cx, point),
        Type::TimestampNtz => rest.added_to(cx, point, false),
        Type::Date => {
            let timestamp = rest.elapsed_from(cx, sql!(cx, "CAST($0 AS TIMESTAMP)", point)?)?;
            sql!(cx, "CAST(FLOOR($0 TO DAY) AS DATE)", timestamp)
        }
        _ => Err(cx.needs_type(call, UNKNOWN_POINT)),
    }
}

/// Each count times its unit.
fn sum<'a>(cx: &mut Lowering<'a>, counts: &[ExprRef<'a>], units: &[TimeUnit]) -> Result<Length<'a>> {
    counts.iter().zip(units).try_fold(Length::constant(0), |total, (count, &unit)| {
        let length = Length::of(cx, count, unit)?;
        total.plus(cx, length)
    })
}

/// The largest and the smallest unit of an interval's type.
fn units<'a>(cx: &Lowering<'a>, interval: ExprRef<'a>) -> Result<(IntervalUnit, IntervalUnit)> {
    match interval.ty {
        Type::Interval(first, last) => Ok((first, last)),
        Type::Unknown => Err(cx.needs_type(interval, "intervals of months and of days need different forms")),
        _ => Err(cx.refuse(interval, "Flink has no interval of both months and days")),
    }
}

/// An interval's months or microseconds.
fn length<'a>(cx: &mut Lowering<'a>, interval: ExprRef<'a>) -> Result<Length<'a>> {
    use TimeOp::*;
    let (first, last) = units(cx, interval)?;
    let args = interval.args;
    let of = |cx: &mut Lowering<'a>, position: usize| ir::deeper(|| length(cx, args[position]));
    match interval.kind {
        ExprKind::Literal(Literal::Interval(value)) => {
            Length::constant(value.micros + i64::from(value.months)).times(1)
        }
        ExprKind::Cast { .. } => match args[0].ty {
            Type::Interval(_, finest) if finest <= last => of(cx, 0),
            Type::Interval(..) => {
                let size = TimeUnit::from(last).size();
                Ok(Length::new(of(cx, 0)?.in_units(cx, size)?, size))
            }
            ty if ty.is_integer() || (ty.is_decimal() && last == IntervalUnit::Second) => {
                Length::of(cx, args[0], last.into())
            }
            Type::Unknown => Err(cx.needs_type(args[0], "only a number can be read as an interval on Flink")),
            _ => Err(cx.refuse(interval, "Flink cannot read text or a fraction of this unit as an interval")),
        },
        ExprKind::Call { op: Op::Time(op), .. } => match op {
            Difference => Length::between(cx, args[1], args[0]),
            MakeInterval => sum(cx, args, &IntervalUnit::ALL.map(TimeUnit::from)[first as usize..]),
            IntervalSum | IntervalDifference => {
                let (left, right) = (of(cx, 0)?, of(cx, 1)?);
                left.plus(cx, right.times(if op == IntervalSum { 1 } else { -1 })?)
            }
            IntervalNegate => of(cx, 0)?.times(-1),
            IntervalAbs => of(cx, 0)?.abs(cx),
            IntervalMultiply | IntervalDivide if args[1].ty == Type::Unknown => {
                Err(cx.needs_type(args[1], "Flink drops the fraction of a number that scales an interval"))
            }
            IntervalMultiply => of(cx, 0)?.times_value(cx, args[1]),
            IntervalDivide => of(cx, 0)?.divided(cx, args[1]),
            _ => of(cx, 0),
        },
        ExprKind::Aggregate(aggregate) if is_aggregate(interval) => aggregated(cx, aggregate, interval),
        _ => held(cx, interval, last),
    }
}

/// Whether this is an aggregate of intervals that the same aggregate of their lengths gives.
pub fn is_aggregate(value: ExprRef<'_>) -> bool {
    use AggregateOp::*;
    matches!(value.ty, Type::Interval(..))
        && value.aggregate().is_some_and(|aggregate| matches!(aggregate.op, Min | Max | Sum | Average))
}

fn aggregated<'a>(cx: &mut Lowering<'a>, aggregate: &Aggregate<'a>, call: ExprRef<'a>) -> Result<Length<'a>> {
    let (arena, each) = (cx.arena, length(cx, call.args[0])?);
    let size = common_size(&[each]);
    let count = cx.opaque(wide(cx, each.in_units(cx, size)?)?, Type::BigInt);
    let of_counts = |op| {
        let kind = ExprKind::Aggregate(arena.alloc(Aggregate { op, ..*aggregate }));
        arena.alloc(Expr::new(kind, arena.slice(&[count]), Type::BigInt))
    };
    if aggregate.op != AggregateOp::Average {
        return Ok(Length::new(cx.expr(of_counts(aggregate.op))?, size));
    }
    cx.repeatable(count)?;
    Length::new(cx.expr(of_counts(AggregateOp::Sum))?, size).divided(cx, of_counts(AggregateOp::Count))
}

/// The length of a value that Flink holds as an interval, such as a column.
fn held<'a>(cx: &mut Lowering<'a>, interval: ExprRef<'a>, last: IntervalUnit) -> Result<Length<'a>> {
    let sql = cx.repeatable(interval)?;
    let mut total = Length::constant(0);
    for unit in IntervalUnit::ALL {
        if unit <= last && unit.counts_months() == last.counts_months() {
            let count = sql!(cx, "EXTRACT($0 FROM $1)", cx.keyword(unit.keyword()), sql)?;
            total = total.plus(cx, Length::new(count.typed(Type::BigInt), TimeUnit::from(unit).size()))?;
        }
    }
    if last == IntervalUnit::Second {
        let millis = sql!(cx, "MOD(EXTRACT(MILLISECOND FROM $0), 1000)", sql)?;
        total = total.plus(cx, Length::new(millis.typed(Type::Int), 1000))?;
    }
    Ok(total)
}

/// An interval as a value of Flink's.
pub fn value<'a>(cx: &mut Lowering<'a>, interval: ExprRef<'a>) -> Result<Sql<'a>> {
    let months = units(cx, interval)?.0.counts_months();
    let length = length(cx, interval)?;
    if months || length.size % 1000 == 0 {
        return length.interval(cx, months);
    }
    let millis = Length::new(length.in_units(cx, 1000)?, 1000).interval(cx, false)?;
    let refusal = cx.refuse(interval, "Flink's intervals have no microseconds").help("cast it to a number");
    let may_be_whole = interval.any(|node| node.is(TimeOp::Difference)) && !cx.assumes(MILLISECONDS);
    cx.guess(if may_be_whole { refusal.unless(MILLISECONDS) } else { refusal }, millis)
}

const MILLISECONDS: Assumption = Assumption::MillisecondTimestamps;

/// A comparison of dates, timestamps or intervals, or `None` if Flink's own operator is exact.
pub fn compare<'a>(cx: &mut Lowering<'a>, op: LogicOp, call: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    if !call.args[0].ty.is_interval() || op == LogicOp::NullIf {
        return Ok(None);
    }
    let counts = counts(cx, call)?;
    plain_comparison(cx, op, counts).map(Some)
}

/// The call's intervals as counts of one unit.
fn counts<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<&'a [Sql<'a>]> {
    let arena = cx.arena;
    let lengths = arena.try_collect(call.args.iter().map(|arg| length(cx, arg)))?;
    let size = common_size(lengths);
    arena.try_collect(lengths.iter().map(|length| length.in_units(cx, size)))
}

pub fn quotient<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let counts = counts(cx, call)?;
    let divisor = match call.raises() || call.args[1].literal().is_some_and(|value| value != ZERO) {
        true => counts[1],
        false => sql!(cx, "NULLIF($0, 0)", counts[1])?,
    };
    sql!(cx, "$0 / $1", wide(cx, counts[0])?, divisor)
}

const ZERO: Literal<'static> = Literal::Interval(ir::Interval { months: 0, days: 0, micros: 0 });

pub fn part<'a>(cx: &mut Lowering<'a>, unit: IntervalUnit, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let length = length(cx, call.args[0])?;
    let count = || length.in_units(cx, TimeUnit::from(unit).size());
    let part = match unit {
        IntervalUnit::Year | IntervalUnit::Day => count()?,
        IntervalUnit::Month => sql!(cx, "MOD($0, 12)", count()?)?,
        IntervalUnit::Hour => sql!(cx, "MOD($0, 24)", count()?)?,
        IntervalUnit::Minute => sql!(cx, "MOD($0, 60)", count()?)?,
        IntervalUnit::Second => sql!(cx, "MOD($0, 60000000) * 0.000001", length.in_units(cx, 1)?)?,
    };
    if part.ty == call.ty { Ok(part) } else { cx.plain_cast(part, call.ty) }
}

/// A cast from an interval to a number, which counts its smallest unit, or to text.
pub fn cast_from<'a>(cx: &mut Lowering<'a>, cast: ExprRef<'a>) -> Result<Sql<'a>> {
    let (first, last) = units(cx, cast.args[0])?;
    let length = length(cx, cast.args[0])?;
    let number = match cast.ty.is_decimal() && last == IntervalUnit::Second {
        true => length.in_seconds(cx)?,
        false => length.in_units(cx, TimeUnit::from(last).size())?,
    };
    match cast.ty {
        Type::String if first == last && last <= IntervalUnit::Day => {
            let unit = string(cx, &format!("' {}", last.keyword()));
            sql!(cx, "'INTERVAL ''' || CAST($0 AS STRING) || $1", number, unit)
        }
        Type::String => Err(cx.refuse(cast, "Flink writes intervals of hours or of several units in another way")),
        ty if ty == number.ty => Ok(number),
        ty => cx.plain_cast(number, ty),
    }
}
