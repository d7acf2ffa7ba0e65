//! Intervals as lengths to add and as numbers, for targets whose own intervals will not do.

use ir::op::{AggregateOp, LogicOp, Passage, TimeOp, TimeUnit};
use ir::{Aggregate, Assumption, Expr, ExprKind, ExprRef, IntervalUnit, Literal, Op, Result, Type};

use super::length::{Length, common_size, wide};
use super::{UNKNOWN_POINT, has_steady_zone, remainder, resolution, shared};
use crate::lower::Lowering;
use crate::sql::Sql;

/// How a length moves a point in time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Months,
    Time(Passage),
}

/// What a target does in its own way with lengths of time.
pub trait Intervals {
    /// The least that its intervals can hold.
    const FINEST: TimeUnit;

    /// From one date or timestamp to another, on the wall clock.
    fn between<'a>(cx: &mut Lowering<'a>, start: ExprRef<'a>, end: ExprRef<'a>) -> Result<Length<'a>>;

    /// The length of a value that it holds as an interval, such as a column, down to this unit.
    fn held<'a>(cx: &mut Lowering<'a>, interval: ExprRef<'a>, last: IntervalUnit) -> Result<Length<'a>>;

    /// The length as a value of the interval's type.
    fn value<'a>(cx: &mut Lowering<'a>, length: Length<'a>, interval: ExprRef<'a>) -> Result<Sql<'a>>;

    /// The point moved by a length that is not zero, with the same type. A date moves by whole days.
    fn moved<'a>(cx: &mut Lowering<'a>, point: ExprRef<'a>, length: Length<'a>, step: Step) -> Result<Sql<'a>>;
}

/// The call, if it is one of the operations that take or give lengths of time.
pub fn lower<'a, T: Intervals>(cx: &mut Lowering<'a>, op: TimeOp, call: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    use TimeOp::*;
    let args = call.args;
    let sql = match op {
        AddDays => add_units::<T>(cx, args[0], args[1], TimeUnit::Day, 1),
        SubtractDays => add_units::<T>(cx, args[0], args[1], TimeUnit::Day, -1),
        AddMonths => add_units::<T>(cx, args[0], args[1], TimeUnit::Month, 1),
        AddUnits(unit) => add_units::<T>(cx, args[1], args[0], unit, 1),
        AddInterval => add::<T>(cx, call, 1, None),
        SubtractInterval => add::<T>(cx, call, -1, None),
        AddTime(passage) => add::<T>(cx, call, 1, Some(passage)),
        SubtractTime(passage) => add::<T>(cx, call, -1, Some(passage)),
        Difference | MakeInterval | IntervalSum | IntervalDifference | IntervalNegate | IntervalAbs
        | IntervalMultiply | IntervalDivide => value::<T>(cx, call),
        IntervalQuotient => quotient::<T>(cx, call),
        IntervalPart(unit) => part::<T>(cx, unit, call),
        UnitsBetween(unit) if !unit.counts_months() => {
            let count = T::between(cx, args[0], args[1])?.in_units(cx, unit.size())?;
            wide(cx, count)
        }
        _ => return Ok(None),
    };
    Ok(Some(sql?.typed(call.ty)))
}

/// `point` moved by `count` units, forwards or backwards as `sign` says.
fn add_units<'a, T: Intervals>(
    cx: &mut Lowering<'a>,
    point: ExprRef<'a>,
    count: ExprRef<'a>,
    unit: TimeUnit,
    sign: i64,
) -> Result<Sql<'a>> {
    let length = Length::of(cx, count, unit)?.times(sign)?;
    let moved = by_calendar::<T>(cx, point, length, unit.counts_months())?;
    if point.ty == Type::Unknown && unit < TimeUnit::Day {
        cx.guess(cx.needs_type(point, UNKNOWN_POINT), moved)
    } else {
        Ok(moved)
    }
}

/// `point + interval` or `point - interval`.
fn add<'a, T: Intervals>(
    cx: &mut Lowering<'a>,
    call: ExprRef<'a>,
    sign: i64,
    passage: Option<Passage>,
) -> Result<Sql<'a>> {
    let (point, interval) = (call.args[0], call.args[1]);
    match interval.ty {
        Type::CalendarInterval => add_calendar::<T>(cx, call, sign),
        Type::Interval(_, last) => {
            let length = length::<T>(cx, interval)?.times(sign)?;
            let moved = match passage {
                Some(passage) => moved::<T>(cx, point, length, Step::Time(passage))?,
                None => by_calendar::<T>(cx, point, length, last.counts_months())?,
            };
            match point.ty == Type::Unknown && last > IntervalUnit::Day && passage.is_none() {
                true => cx.guess(cx.needs_type(point, UNKNOWN_POINT), moved),
                false => Ok(moved),
            }
        }
        _ => {
            let (sql, other) = (cx.expr(point)?, cx.expr(interval)?);
            let plain = if sign < 0 { sql!(cx, "$0 - $1", sql, other) } else { sql!(cx, "$0 + $1", sql, other) }?;
            cx.guess(cx.needs_type(call, "numbers of days, intervals and dates each need another form"), plain)
        }
    }
}

const WALL_CLOCK: Step = Step::Time(Passage::WallClock);
const ELAPSED: Step = Step::Time(Passage::Elapsed);

fn moved<'a, T: Intervals>(
    cx: &mut Lowering<'a>,
    point: ExprRef<'a>,
    length: Length<'a>,
    step: Step,
) -> Result<Sql<'a>> {
    match step {
        _ if length.is_zero() => cx.expr(point),
        ELAPSED if point.ty == Type::TimestampNtz || has_steady_zone(cx) => T::moved(cx, point, length, WALL_CLOCK),
        _ => T::moved(cx, point, length, step),
    }
}

/// Like [`moved`], as a point to move further.
fn further<'a, T: Intervals>(
    cx: &mut Lowering<'a>,
    point: ExprRef<'a>,
    length: Length<'a>,
    step: Step,
) -> Result<ExprRef<'a>> {
    if length.is_zero() {
        return Ok(point);
    }
    let sql = moved::<T>(cx, point, length, step)?;
    Ok(cx.opaque(sql, if point.ty == Type::TIMESTAMP { Type::TIMESTAMP } else { point.ty }))
}

/// Whole days move the calendar, and the rest is elapsed time.
fn by_calendar<'a, T: Intervals>(
    cx: &mut Lowering<'a>,
    point: ExprRef<'a>,
    length: Length<'a>,
    months: bool,
) -> Result<Sql<'a>> {
    match point.ty {
        _ if months => moved::<T>(cx, point, length, Step::Months),
        Type::Timestamp(_) if length.size % TimeUnit::Day.size() != 0 && !has_steady_zone(cx) => {
            let [days, rest] = length.split_days(cx)?;
            let point = further::<T>(cx, point, days, WALL_CLOCK)?;
            moved::<T>(cx, point, rest, ELAPSED)
        }
        _ => moved::<T>(cx, point, length, WALL_CLOCK),
    }
}

fn add_calendar<'a, T: Intervals>(cx: &mut Lowering<'a>, call: ExprRef<'a>, sign: i64) -> Result<Sql<'a>> {
    use TimeUnit::*;
    let made = call.args[1];
    if !made.is(TimeOp::MakeInterval) {
        return Err(cx.refuse(call, "an interval of both months and days must come straight from `make_interval`"));
    }
    let from = |first: usize| made.args.get(first..).unwrap_or_default();
    let months = sum(cx, from(0), &[Year, Month])?.times(sign)?;
    let days = sum(cx, from(2), &[Week, Day])?.times(sign)?;
    let rest = sum(cx, from(4), &[Hour, Minute, Second])?.times(sign)?;
    let point = further::<T>(cx, call.args[0], months, Step::Months)?;
    let point = further::<T>(cx, point, days, WALL_CLOCK)?;
    match call.ty {
        _ if rest.is_zero() => cx.expr(point),
        Type::Timestamp(_) | Type::TimestampNtz => moved::<T>(cx, point, rest, ELAPSED),
        Type::Date => {
            let time = further::<T>(cx, cx.arena.timestamp_of(point), rest, ELAPSED)?;
            cx.expr(cx.arena.date_of(time))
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
pub fn units<'a>(cx: &Lowering<'a>, interval: ExprRef<'a>) -> Result<(IntervalUnit, IntervalUnit)> {
    match interval.ty {
        Type::Interval(first, last) => Ok((first, last)),
        Type::Unknown => Err(cx.needs_type(interval, "intervals of months and of days need different forms")),
        _ => Err(cx.refuse(interval, "it has no interval of both months and days")),
    }
}

/// An interval's months or microseconds.
pub fn length<'a, T: Intervals>(cx: &mut Lowering<'a>, interval: ExprRef<'a>) -> Result<Length<'a>> {
    use TimeOp::*;
    let (first, last) = units(cx, interval)?;
    let args = interval.args;
    let of = |cx: &mut Lowering<'a>, position: usize| ir::deeper(|| length::<T>(cx, args[position]));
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
            Type::Unknown => Err(cx.needs_type(args[0], "only a number can be read as an interval")),
            _ => Err(cx.refuse(interval, "it cannot read text or a fraction of this unit as an interval")),
        },
        ExprKind::Call { op: Op::Time(op), .. } => match op {
            Difference => T::between(cx, args[1], args[0]),
            MakeInterval => sum(cx, args, &IntervalUnit::ALL.map(TimeUnit::from)[first as usize..]),
            IntervalSum | IntervalDifference => {
                let (left, right) = (of(cx, 0)?, of(cx, 1)?);
                left.plus(cx, right.times(if op == IntervalSum { 1 } else { -1 })?)
            }
            IntervalNegate => of(cx, 0)?.times(-1),
            IntervalAbs => of(cx, 0)?.abs(cx),
            IntervalMultiply | IntervalDivide if args[1].ty == Type::Unknown => {
                Err(cx.needs_type(args[1], "a number with a fraction needs another form to scale an interval"))
            }
            IntervalMultiply => of(cx, 0)?.times_value(cx, args[1]),
            IntervalDivide => of(cx, 0)?.divided(cx, args[1]),
            _ => of(cx, 0),
        },
        ExprKind::Aggregate(aggregate) if is_aggregate(interval) => aggregated::<T>(cx, aggregate, interval),
        _ => T::held(cx, interval, last),
    }
}

/// Whether this is an aggregate of intervals that the same aggregate of their lengths gives.
pub fn is_aggregate(value: ExprRef<'_>) -> bool {
    use AggregateOp::*;
    matches!(value.ty, Type::Interval(..))
        && value.aggregate().is_some_and(|aggregate| matches!(aggregate.op, Min | Max | Sum | Average))
}

fn aggregated<'a, T: Intervals>(
    cx: &mut Lowering<'a>,
    aggregate: &Aggregate<'a>,
    call: ExprRef<'a>,
) -> Result<Length<'a>> {
    let (arena, each) = (cx.arena, length::<T>(cx, call.args[0])?);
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

/// An interval as a value of the target's.
pub fn value<'a, T: Intervals>(cx: &mut Lowering<'a>, interval: ExprRef<'a>) -> Result<Sql<'a>> {
    let (months, finest) = (units(cx, interval)?.0.counts_months(), T::FINEST.size());
    let length = length::<T>(cx, interval)?;
    if months || length.size % finest == 0 {
        return T::value(cx, length, interval);
    }
    let rounded = T::value(cx, Length::new(length.in_units(cx, finest)?, finest), interval)?;
    let refusal = cx.refuse(interval, "its intervals have no microseconds").help("cast it to a number");
    let may_be_whole = interval.any(|node| node.is(TimeOp::Difference)) && !cx.assumes(MILLISECONDS);
    cx.guess(if may_be_whole { refusal.unless(MILLISECONDS) } else { refusal }, rounded)
}

const MILLISECONDS: Assumption = Assumption::MillisecondTimestamps;

/// The parts of a held interval down to this unit, each as `part` gives it.
pub fn sum_of_parts<'a>(
    cx: &Lowering<'a>,
    last: IntervalUnit,
    part: impl Fn(IntervalUnit) -> Result<Sql<'a>>,
) -> Result<Length<'a>> {
    let mut units =
        IntervalUnit::ALL.into_iter().filter(|&unit| unit <= last && unit.counts_months() == last.counts_months());
    units.try_fold(Length::constant(0), |total, unit| {
        total.plus(cx, Length::new(part(unit)?, TimeUnit::from(unit).size()))
    })
}

/// From one date or timestamp to another, by the fields of their wall clocks.
pub fn between_clocks<'a>(cx: &mut Lowering<'a>, start: ExprRef<'a>, end: ExprRef<'a>) -> Result<Length<'a>> {
    let (arena, mut total) = (cx.arena, Vec::new());
    let is_exact = [start, end].map(|time| resolution(cx, time));
    let point = |cx: &mut Lowering<'a>, time: ExprRef<'a>| {
        if time.resolution() == TimeUnit::Day { Ok(arena.date_of(time)) } else { shared(cx, time) }
    };
    let (start, end) = (point(cx, start)?, point(cx, end)?);
    total.push((
        arena.time(TimeOp::DaysBetween, &[end, start].map(|time| arena.date_of(time)), Type::Int),
        TimeUnit::Day.size(),
    ));
    for (time, finest, sign) in [(end, is_exact[1], 1), (start, is_exact[0], -1)] {
        total.extend(
            super::calendar::seconds_of_day(cx, time)?.map(|seconds| (seconds, sign * TimeUnit::Second.size())),
        );
        let field = if finest == TimeUnit::Millisecond {
            ir::op::TimeField::Millisecond
        } else {
            ir::op::TimeField::Microsecond
        };
        total.extend((finest < TimeUnit::Second).then(|| (arena.time_field(field, time), sign * finest.size())));
    }
    total.sort_by_key(|(_, size)| -size.abs());
    total.into_iter().try_fold(Length::constant(0), |total, (count, size)| {
        let length = Length::constant(size).times_value(cx, count)?;
        total.plus(cx, length)
    })
}

/// A comparison of intervals as one of numbers, or `None` for any other.
pub fn compare<'a, T: Intervals>(cx: &mut Lowering<'a>, op: LogicOp, call: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    if !call.args[0].ty.is_interval() || op == LogicOp::NullIf {
        return Ok(None);
    }
    let (arena, counts) = (cx.arena, counts::<T>(cx, call)?);
    let counts = arena.collect(counts.iter().map(|count| cx.opaque(*count, Type::BigInt)));
    cx.expr(arena.alloc(Expr { span: ir::Span::NONE, parens: 0, via: None, ..call.with_args(counts) })).map(Some)
}

/// The call's intervals as counts of one unit.
pub fn counts<'a, T: Intervals>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<&'a [Sql<'a>]> {
    let arena = cx.arena;
    let lengths = arena.try_collect(call.args.iter().map(|arg| length::<T>(cx, arg)))?;
    let size = common_size(lengths);
    arena.try_collect(lengths.iter().map(|length| length.in_units(cx, size)))
}

fn quotient<'a, T: Intervals>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let counts = counts::<T>(cx, call)?;
    let divisor = match call.raises() || call.args[1].literal().is_some_and(|value| value != ZERO) {
        true => counts[1],
        false => cx.comparison(ir::op::LogicOp::NullIf, &[counts[1], cx.integer(0)])?,
    };
    super::quotient(cx, wide(cx, counts[0])?, divisor)
}

const ZERO: Literal<'static> = Literal::Interval(ir::Interval { months: 0, days: 0, micros: 0 });

fn part<'a, T: Intervals>(cx: &mut Lowering<'a>, unit: IntervalUnit, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let length = length::<T>(cx, call.args[0])?;
    let count = || length.in_units(cx, TimeUnit::from(unit).size());
    let part = match unit {
        IntervalUnit::Year | IntervalUnit::Day => count()?,
        IntervalUnit::Month => remainder(cx, count()?, cx.integer(12))?,
        IntervalUnit::Hour => remainder(cx, count()?, cx.integer(24))?,
        IntervalUnit::Minute => remainder(cx, count()?, cx.integer(60))?,
        IntervalUnit::Second => {
            sql!(cx, "$0 * 0.000001", remainder(cx, length.in_units(cx, 1)?, cx.integer(60_000_000))?)?
        }
    };
    if part.ty == call.ty { Ok(part) } else { cx.plain_cast(part, call.ty) }
}

/// A cast from an interval to a number, which counts its smallest unit, or to text.
pub fn cast_from<'a, T: Intervals>(cx: &mut Lowering<'a>, cast: ExprRef<'a>) -> Result<Sql<'a>> {
    let (first, last) = units(cx, cast.args[0])?;
    let length = length::<T>(cx, cast.args[0])?;
    let number = match cast.ty.is_decimal() && last == IntervalUnit::Second {
        true => length.in_seconds(cx)?,
        false => length.in_units(cx, TimeUnit::from(last).size())?,
    };
    match cast.ty {
        Type::String if first == last && last <= IntervalUnit::Day => {
            let (before, after) =
                (cx.string("INTERVAL '")?, cx.string(cx.arena.format(format_args!("' {}", last.keyword())))?);
            sql!(cx, "$0 || $1 || $2", before, cx.plain_cast(number, Type::String)?, after)
        }
        Type::String => Err(cx.refuse(cast, "it writes intervals of hours or of several units in another way")),
        ty if ty == number.ty => Ok(number),
        ty => cx.plain_cast(number, ty),
    }
}
