//! Lengths of time. Hive adds an interval of a computed `INT`, but cannot scale one.

use dialects::hive::HIVE_3;
use ir::op::{Passage, TimeUnit};
use ir::{ExprRef, IntervalUnit, Result, Type};

use crate::decompose::time::calendar::is_early_in_month;
use crate::decompose::time::interval::{Intervals, Step, between_clocks, sum_of_parts};
use crate::decompose::time::length::{Length, largest_unit};
use crate::decompose::time::{has_steady_zone, resolution};
use crate::lower::Lowering;
use crate::sql::Sql;

const SECOND: i64 = TimeUnit::Second.size();
const DAY: i64 = TimeUnit::Day.size();

pub struct HiveIntervals;

impl Intervals for HiveIntervals {
    const FINEST: TimeUnit = TimeUnit::Microsecond;

    fn between<'a>(cx: &mut Lowering<'a>, start: ExprRef<'a>, end: ExprRef<'a>) -> Result<Length<'a>> {
        between_clocks(cx, start, end)
    }

    fn held<'a>(cx: &mut Lowering<'a>, interval: ExprRef<'a>, last: IntervalUnit) -> Result<Length<'a>> {
        if last == IntervalUnit::Second && interval.resolution() < TimeUnit::Second {
            return Err(cx.refuse(interval, "Hive has no function for the fraction of a second in an interval"));
        }
        let sql = cx.repeatable(interval)?;
        sum_of_parts(cx, last, |unit| Ok(cx.function(unit.keyword(), &[sql]).typed(Type::Int)))
    }

    fn value<'a>(cx: &mut Lowering<'a>, length: Length<'a>, interval: ExprRef<'a>) -> Result<Sql<'a>> {
        written(cx, length, matches!(interval.ty, Type::Interval(first, _) if first.counts_months()))
    }

    fn moved<'a>(cx: &mut Lowering<'a>, point: ExprRef<'a>, length: Length<'a>, step: Step) -> Result<Sql<'a>> {
        let own_passage = if cx.since(HIVE_3) { Passage::WallClock } else { Passage::Elapsed };
        let sql = cx.expr(point)?;
        let days = |cx: &Lowering<'a>| {
            let count = narrow(cx, length.times(length.size.signum())?.in_units(cx, DAY)?)?;
            Ok::<_, Box<ir::Diagnostic>>(
                cx.function(if length.size < 0 { "DATE_SUB" } else { "DATE_ADD" }, &[sql, count]),
            )
        };
        let fraction = |cx: &Lowering<'a>, whole: Sql<'a>| match resolution(cx, point) >= TimeUnit::Second {
            true => sql!(cx, "CAST($0 AS TIMESTAMP)", whole),
            false => sql!(cx, "CAST(CONCAT($0, SUBSTR($1, 20)) AS TIMESTAMP)", whole, sql),
        };
        match step {
            // Hive 4's vectorized plans misread a computed interval beside a constant.
            Step::Months if point.ty == Type::Date && length.count.is_some() && is_early_in_month(point) => {
                sql!(cx, "CAST(ADD_MONTHS($0, $1) AS DATE)", sql, narrow(cx, length.in_units(cx, 1)?)?)
            }
            Step::Months => added(cx, sql, length, true),
            _ if point.ty == Type::Date => days(cx),
            _ if step == Step::Time(own_passage) || has_steady_zone(cx) || length.size % SECOND != 0 => {
                added(cx, sql, length, false)
            }
            _ if point.ty == Type::Unknown => Err(cx.needs_type(point, crate::decompose::time::UNKNOWN_POINT)),
            Step::Time(Passage::WallClock) if length.size % DAY == 0 => {
                sql!(cx, "CAST(CONCAT($0, SUBSTR($1, 11)) AS TIMESTAMP)", days(cx)?, cx.repeated(sql)?)
            }
            // The parser carries seconds out of range over on the wall clock.
            Step::Time(Passage::WallClock) => {
                let seconds = Length::new(sql!(cx, "SECOND($0)", sql)?.typed(Type::BigInt), SECOND).plus(cx, length)?;
                let (start, seconds) = (cx.repeated(sql)?, seconds.in_units(cx, SECOND)?);
                fraction(cx, sql!(cx, "FROM_UNIXTIME(UNIX_TIMESTAMP(CONCAT(SUBSTR($0, 1, 17), $1)))", start, seconds)?)
            }
            Step::Time(Passage::Elapsed) => {
                let start = Length::new(sql!(cx, "UNIX_TIMESTAMP($0)", cx.repeated(sql)?)?.typed(Type::BigInt), SECOND);
                fraction(cx, sql!(cx, "FROM_UNIXTIME($0)", start.plus(cx, length)?.in_units(cx, SECOND)?)?)
            }
        }
    }
}

fn added<'a>(cx: &Lowering<'a>, point: Sql<'a>, length: Length<'a>, months: bool) -> Result<Sql<'a>> {
    let interval = written(cx, length.times(length.size.signum())?, months)?;
    if length.size < 0 { sql!(cx, "$0 - $1", point, interval) } else { sql!(cx, "$0 + $1", point, interval) }
}

fn written<'a>(cx: &Lowering<'a>, length: Length<'a>, months: bool) -> Result<Sql<'a>> {
    let unit = largest_unit(length.size, months);
    // An interval's count is an `INT`, which 68 years of seconds fill.
    let may_be_long =
        length.count.map_or(i32::try_from(length.size / SECOND).is_err(), |count| count.ty == Type::BigInt);
    if !months && unit <= TimeUnit::Second && may_be_long {
        let [days, rest] = length.split_days(cx)?;
        return sql!(cx, "$0 + $1", in_unit(cx, days, TimeUnit::Day)?, in_unit(cx, rest, unit)?);
    }
    in_unit(cx, length, unit)
}

fn in_unit<'a>(cx: &Lowering<'a>, length: Length<'a>, unit: TimeUnit) -> Result<Sql<'a>> {
    let keyword = cx.keyword(unit.interval_unit().keyword());
    match (length.count, unit < TimeUnit::Second) {
        (None, false) => sql!(cx, "INTERVAL $0 $1", cx.token(format_args!("'{}'", length.size / unit.size())), keyword),
        (None, true) => {
            let seconds = ir::decimal_text(length.size.into(), 6);
            sql!(
                cx,
                "INTERVAL $0 SECOND",
                cx.token(format_args!("'{}'", seconds.trim_end_matches('0').trim_end_matches('.')))
            )
        }
        (_, false) => sql!(cx, "INTERVAL ($0) $1", length.in_units(cx, unit.size())?, keyword),
        (_, true) => sql!(cx, "INTERVAL ($0) SECOND", length.in_seconds(cx)?),
    }
}

/// A count for a function that takes no `BIGINT`.
pub fn int<'a>(cx: &mut Lowering<'a>, count: ExprRef<'a>) -> Result<Sql<'a>> {
    let sql = cx.expr_as_held(count)?;
    narrow(cx, sql)
}

fn narrow<'a>(cx: &Lowering<'a>, count: Sql<'a>) -> Result<Sql<'a>> {
    if matches!(count.ty, Type::BigInt | Type::Unknown) { cx.plain_cast(count, Type::Int) } else { Ok(count) }
}
