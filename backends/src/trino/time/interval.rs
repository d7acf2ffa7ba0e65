//! Lengths of time on Trino, whose intervals have no microseconds.

use dialects::common::time::{clock, counts_months};
use dialects::trino::TRINO;
use ir::op::{Passage, TimeField, TimeOp, TimeUnit};
use ir::{ExprKind, ExprRef, IntervalUnit, Result, Type};

use super::{Trino, cut, date_diff, from_epoch, unit_name};
use crate::decompose::time::interval::{self, Intervals, Step};
use crate::decompose::time::length::{Length, largest_unit};
use crate::decompose::time::{resolution, shared};
use crate::lower::Lowering;
use crate::sql::Sql;

/// Whether no value has digits beyond the millisecond.
pub fn is_coarse(cx: &Lowering<'_>, values: &[ExprRef<'_>]) -> bool {
    !cx.since(TRINO) || values.iter().all(|value| resolution(cx, value) >= TimeUnit::Millisecond)
}

/// Whether Trino's own value is the same, and as short as a count.
pub fn is_held_exactly(cx: &Lowering<'_>, value: ExprRef<'_>) -> bool {
    match value.kind {
        _ if !value.ty.is_interval() || counts_months(value.ty) => true,
        ExprKind::Literal(_) => value.resolution() >= TimeUnit::Millisecond,
        ExprKind::Cast { .. } => value.args[0].ty.is_interval() && ir::deeper(|| is_held_exactly(cx, value.args[0])),
        _ if value.is(TimeOp::Difference) => is_coarse(cx, value.args),
        _ => matches!(value.kind, ExprKind::Column(_)),
    }
}

impl Intervals for Trino {
    const FINEST: TimeUnit = TimeUnit::Millisecond;

    fn between<'a>(cx: &mut Lowering<'a>, start: ExprRef<'a>, end: ExprRef<'a>) -> Result<Length<'a>> {
        let (arena, finest) = (cx.arena, resolution(cx, start).min(resolution(cx, end)));
        if is_coarse(cx, &[start, end]) {
            let unit = finest.max(TimeUnit::Millisecond);
            return Ok(Length::new(date_diff(cx, unit, start, end)?, unit.size()));
        }
        let (start, end) = (shared(cx, arena.timestamp_of(start))?, shared(cx, arena.timestamp_of(end))?);
        let whole = (cut(cx, start, TimeUnit::Second)?, cut(cx, end, TimeUnit::Second)?);
        let seconds = sql!(cx, "date_diff('second', $0, $1)", whole.0, whole.1)?.typed(Type::BigInt);
        let mut total = Length::new(seconds, TimeUnit::Second.size());
        for (time, sign) in [(end, 1), (start, -1)] {
            if time.resolution() < TimeUnit::Second {
                let micros = Length::constant(sign).times_value(cx, arena.time_field(TimeField::Microsecond, time))?;
                total = total.plus(cx, micros)?;
            }
        }
        Ok(total)
    }

    fn held<'a>(cx: &mut Lowering<'a>, interval: ExprRef<'a>, last: IntervalUnit) -> Result<Length<'a>> {
        if last == IntervalUnit::Day {
            return Ok(Length::new(sql!(cx, "day($0)", cx.expr(interval)?)?.typed(Type::BigInt), TimeUnit::Day.size()));
        }
        if !last.counts_months() {
            return Ok(Length::new(sql!(cx, "to_milliseconds($0)", cx.expr(interval)?)?.typed(Type::BigInt), 1000));
        }
        let sql = cx.repeatable(interval)?;
        interval::sum_of_parts(cx, last, |unit| Ok(cx.function(unit.keyword(), &[sql]).typed(Type::BigInt)))
    }

    fn value<'a>(cx: &mut Lowering<'a>, length: Length<'a>, interval: ExprRef<'a>) -> Result<Sql<'a>> {
        if interval.is(TimeOp::Difference) && is_coarse(cx, interval.args) {
            return sql!(cx, "$0 - $1"; cx.exprs(interval.args)?);
        }
        let constant = constant(cx, length.size, counts_months(interval.ty))?;
        length.count.map_or(Ok(constant), |count| sql!(cx, "$0 * $1", count, constant))
    }

    fn moved<'a>(cx: &mut Lowering<'a>, point: ExprRef<'a>, length: Length<'a>, step: Step) -> Result<Sql<'a>> {
        let unit = largest_unit(length.size, step == Step::Months);
        if unit == TimeUnit::Microsecond {
            return by_microseconds(cx, point, length, step);
        }
        let (sql, is_zoned) = (cx.expr(point)?, clock(point.ty).zoned);
        // Days that `date_add` adds are the calendar's, and those of an interval are 24 hours.
        let unit = if step == Step::Time(Passage::Elapsed) { unit.min(TimeUnit::Hour) } else { unit };
        let add = |cx: &mut Lowering<'a>, point: Sql<'a>| match length.count {
            None if !(is_zoned && step == Step::Time(Passage::WallClock)) => {
                let interval = constant(cx, length.size.abs(), step == Step::Months)?;
                if length.size < 0 {
                    sql!(cx, "$0 - $1", point, interval)
                } else {
                    sql!(cx, "$0 + $1", point, interval)
                }
            }
            _ => sql!(cx, "date_add($0, $1, $2)", unit_name(cx, unit)?, length.in_units(cx, unit.size())?, point),
        };
        match step {
            Step::Time(Passage::Elapsed) if cx.since(TRINO) => {
                let instant = if is_zoned { sql } else { sql!(cx, "CAST($0 AS TIMESTAMP(6) WITH TIME ZONE)", sql)? };
                let moved = add(cx, instant)?;
                if is_zoned { Ok(moved) } else { cx.plain_cast(moved, point.ty) }
            }
            // The result of `date_add` has no more digits than the point.
            _ if unit == TimeUnit::Millisecond
                && length.count.is_some()
                && !is_zoned
                && clock(point.ty).digits != 3 =>
            {
                let wide = cx.plain_cast(sql, Type::TIMESTAMP)?;
                add(cx, wide)
            }
            _ => add(cx, sql),
        }
    }
}

fn constant<'a>(cx: &mut Lowering<'a>, size: i64, months: bool) -> Result<Sql<'a>> {
    let unit = largest_unit(size, months);
    let (amount, unit) = match unit {
        TimeUnit::Millisecond => (ir::decimal_text((size / 1000).into(), 3), TimeUnit::Second),
        _ => ((size / unit.size()).to_string(), unit),
    };
    sql!(cx, "INTERVAL $0 $1", cx.string(cx.arena.str(&amount))?, cx.keyword(unit.keyword()))
}

/// Counts the point's microseconds since 1970, and makes a timestamp of the sum.
fn by_microseconds<'a>(cx: &mut Lowering<'a>, point: ExprRef<'a>, length: Length<'a>, step: Step) -> Result<Sql<'a>> {
    let arena = cx.arena;
    let start = match step {
        Step::Time(Passage::Elapsed) => {
            Length::new(cx.expr(arena.time(TimeOp::ToEpoch(TimeUnit::Microsecond), &[point], Type::BigInt))?, 1)
        }
        _ => Trino::between(cx, arena.epoch(Type::TIMESTAMP), point)?,
    };
    let instant = from_epoch(cx, start.plus(cx, length)?.in_units(cx, 1)?, TimeUnit::Microsecond, point)?;
    let shown =
        if step == Step::Time(Passage::Elapsed) { instant } else { sql!(cx, "$0 AT TIME ZONE 'UTC'", instant)? };
    cx.plain_cast(shown, point.ty)
}
