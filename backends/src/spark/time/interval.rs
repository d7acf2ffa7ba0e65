//! Lengths of time, where Spark's operators on intervals will not do.

use dialects::common::time::{DAYS, counts_months, literals};
use dialects::recipe::Precedence;
use dialects::spark::{SPARK_3_0, SPARK_3_1, SPARK_3_3, SPARK_3_4};
use ir::op::{Passage, TimeOp, TimeUnit};
use ir::{CastError, ExprKind, ExprRef, Interval, IntervalUnit, Result, Type};

use super::{Spark, has_calendar_intervals};
use crate::decompose::time::interval::{self, Intervals, Step};
use crate::decompose::time::length::{Length, largest_unit};
use crate::decompose::time::{calendar, has_steady_zone, resolution, shared};
use crate::lower::Lowering;
use crate::sql::Sql;

/// Whether the call takes or gives an interval that calendar intervals cannot stand for.
pub fn is_involved(call: ExprRef<'_>) -> bool {
    call.args.iter().chain([&call]).any(|value| matches!(value.ty, Type::Interval(..)))
}

/// Whether Spark types the call's arguments as the IR does. To it, a product of days has hours too.
pub fn is_read_back(call: ExprRef<'_>) -> bool {
    let is_product = |value: ExprRef<'_>| value.ty == DAYS && value.is(TimeOp::IntervalMultiply);
    let is_cut = |value: ExprRef<'_>| value.ty == DAYS && matches!(value.kind, ExprKind::Cast { implicit: true, .. });
    !(call.ty == Type::Date && call.args.iter().any(|arg| is_product(arg) || is_cut(arg)))
}

pub fn literal<'a>(cx: &mut Lowering<'a>, length: Interval, expr: ExprRef<'a>) -> Result<Sql<'a>> {
    let (first, last) = match expr.ty {
        Type::Interval(first, last) => (first, last),
        _ if has_calendar_intervals(cx) => (IntervalUnit::Month, IntervalUnit::Second),
        _ => {
            let (months, days) = (cx.integer(length.months.into()), cx.integer(length.micros / TimeUnit::Day.size()));
            let seconds = cx.token(format_args!("{}", seconds(length.micros % TimeUnit::Day.size())));
            return sql!(cx, "make_interval(0, $0, 0, $1, 0, 0, $2)", months, days, seconds);
        }
    };
    let mut rest = [i64::from(length.months), length.micros];
    let mut sql = cx.builder();
    sql.keyword("INTERVAL");
    for unit in IntervalUnit::ALL.into_iter().filter(|unit| (first..=last).contains(unit)) {
        let (rest, size) = (&mut rest[usize::from(!unit.counts_months())], TimeUnit::from(unit).size());
        let amount = if unit == IntervalUnit::Second { seconds(*rest) } else { (*rest / size).to_string() };
        sql.child(&cx.string(cx.arena.str(&amount))?).keyword(unit.keyword());
        *rest %= size;
    }
    Ok(if !cx.options.reformat && is_spelled_alike(cx.source_text(expr.span), expr.ty) {
        Sql { precedence: Precedence::Atom, ..cx.verbatim(expr.span) }
    } else {
        sql.atom()
    })
}

/// Whether the author's text is `INTERVAL count UNIT`, which every version of Spark reads as this type.
fn is_spelled_alike(text: &str, ty: Type<'_>) -> bool {
    let words: Vec<_> = text.split_whitespace().collect();
    let [keyword, count, unit] = words[..] else { return false };
    let unit = literals::unit_named(unit).map(TimeUnit::interval_unit);
    keyword.eq_ignore_ascii_case("interval")
        && count.trim_matches('\'').parse::<i32>().is_ok()
        && unit.is_some_and(|unit| ty == Type::Interval(unit, unit))
}

fn seconds(micros: i64) -> String {
    ir::decimal_text(micros.into(), 6).trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// A constant of one unit.
fn constant<'a>(cx: &mut Lowering<'a>, size: i64, unit: TimeUnit) -> Result<Sql<'a>> {
    let (amount, unit) = if unit < TimeUnit::Second {
        (seconds(size), TimeUnit::Second)
    } else {
        ((size / unit.size()).to_string(), unit)
    };
    sql!(cx, "INTERVAL $0 $1", cx.string(cx.arena.str(&amount))?, cx.keyword(unit.keyword()))
}

/// `point + length`, with intervals of this unit.
fn plus<'a>(cx: &mut Lowering<'a>, point: Sql<'a>, length: Length<'a>, unit: TimeUnit) -> Result<Sql<'a>> {
    let each = constant(cx, length.size.abs(), unit)?;
    let interval = length.count.map_or(Ok(each), |count| sql!(cx, "$0 * $1", count, each))?;
    if length.size < 0 { sql!(cx, "$0 - $1", point, interval) } else { sql!(cx, "$0 + $1", point, interval) }
}

impl Intervals for Spark {
    const FINEST: TimeUnit = TimeUnit::Microsecond;

    fn between<'a>(cx: &mut Lowering<'a>, start: ExprRef<'a>, end: ExprRef<'a>) -> Result<Length<'a>> {
        let unit = resolution(cx, start).min(resolution(cx, end));
        if !cx.since(SPARK_3_3) || unit == TimeUnit::Day {
            return interval::between_clocks(cx, start, end);
        }
        let count = sql!(cx, "timestampdiff($0, $1, $2)", cx.keyword(unit.keyword()), cx.expr(start)?, cx.expr(end)?)?;
        Ok(Length::new(count.typed(Type::BigInt), unit.size()))
    }

    fn held<'a>(cx: &mut Lowering<'a>, interval: ExprRef<'a>, last: IntervalUnit) -> Result<Length<'a>> {
        if has_calendar_intervals(cx) {
            return Err(
                cx.refuse(interval, "a calendar interval cannot be measured, so compute its length in one expression")
            );
        }
        let unit = if last == IntervalUnit::Second { TimeUnit::Microsecond } else { last.into() };
        let count = sql!(cx, "$0 DIV $1", cx.expr(interval)?, constant(cx, unit.size(), unit)?)?;
        Ok(Length::new(count.typed(Type::BigInt), unit.size()))
    }

    fn value<'a>(cx: &mut Lowering<'a>, length: Length<'a>, interval: ExprRef<'a>) -> Result<Sql<'a>> {
        let each = constant(cx, length.size, largest_unit(length.size, counts_months(interval.ty)))?;
        let sql = match length.count {
            Some(_) if !cx.since(SPARK_3_0) => return Err(cx.refuse(interval, "Spark 2 has only constant intervals")),
            Some(count) => sql!(cx, "$0 * $1", count, each)?,
            None => each,
        };
        if has_calendar_intervals(cx) { Ok(sql) } else { cx.plain_cast(sql, interval.ty) }
    }

    fn moved<'a>(cx: &mut Lowering<'a>, point: ExprRef<'a>, length: Length<'a>, step: Step) -> Result<Sql<'a>> {
        let (arena, unit) = (cx.arena, largest_unit(length.size, step == Step::Months));
        let (is_old, is_by_days) =
            (!cx.since(SPARK_3_0), unit == TimeUnit::Day && step == Step::Time(Passage::WallClock));
        if point.ty == Type::Date
            || (is_old && (step == Step::Months || (is_by_days && (length.count.is_some() || !has_steady_zone(cx)))))
        {
            let (op, unit) = if step == Step::Months {
                (TimeOp::AddMonths, TimeUnit::Month)
            } else {
                (TimeOp::AddDays, TimeUnit::Day)
            };
            let count = length.in_units(cx, unit.size())?;
            let count = cx.opaque(count, Type::Int);
            let moved = |_: &mut Lowering<'a>, date| Ok(arena.time(op, &[date, count], Type::Date));
            let moved = if point.ty == Type::Date { moved(cx, point) } else { calendar::by_date(cx, point, moved) }?;
            return cx.expr(moved);
        }
        let is_short = length.count.is_none() && length.size.abs() < TimeUnit::Day.size();
        match step {
            _ if is_old && length.count.is_some() => by_epoch(cx, point, length),
            Step::Time(Passage::WallClock)
                if !is_by_days && point.ty == Type::TIMESTAMP && cx.since(SPARK_3_4) && !has_steady_zone(cx) =>
            {
                let wall = cx.expr(arena.coerce(
                    Some(point.uncoerced()).filter(|date| date.ty == Type::Date).unwrap_or(point),
                    Type::TimestampNtz,
                    CastError::Lenient,
                ))?;
                let moved = plus(cx, wall, length, unit)?;
                cx.plain_cast(moved, Type::TIMESTAMP)
            }
            // The hours of a calendar interval are elapsed time however many they are.
            Step::Time(Passage::Elapsed) if !is_short && !has_calendar_intervals(cx) => match unit >= TimeUnit::Hour {
                true => sql!(
                    cx,
                    "$0 + make_interval(0, 0, 0, 0, $1)",
                    cx.expr(point)?,
                    length.in_units(cx, TimeUnit::Hour.size())?
                ),
                false => by_epoch(cx, point, length),
            },
            _ => {
                let sql = cx.expr(point)?;
                plus(
                    cx,
                    sql,
                    length,
                    if step == Step::Time(Passage::Elapsed) { unit.min(TimeUnit::Hour) } else { unit },
                )
            }
        }
    }
}

/// Adds elapsed time to the point's count since the epoch.
fn by_epoch<'a>(cx: &mut Lowering<'a>, point: ExprRef<'a>, length: Length<'a>) -> Result<Sql<'a>> {
    let is_whole = length.size % TimeUnit::Second.size() == 0 && resolution(cx, point) >= TimeUnit::Second;
    let unit = if is_whole { TimeUnit::Second } else { TimeUnit::Microsecond };
    let point = if is_whole || cx.since(SPARK_3_1) { point } else { shared(cx, point)? };
    let start = cx.expr(cx.arena.time(TimeOp::ToEpoch(unit), &[point], Type::BigInt))?;
    let count = Length::new(start, unit.size()).plus(cx, length)?.in_units(cx, unit.size())?;
    let count = cx.opaque(count, Type::BigInt);
    cx.expr(cx.arena.time(TimeOp::FromEpoch(unit), &[count], Type::TIMESTAMP))
}
