//! Intervals: as lengths to add, as numbers and as values.

use ir::op::{LogicOp, Passage, TimeUnit};
use ir::{ExprRef, IntervalUnit, Result, Type};

use super::super::Flink;
use crate::decompose::time::interval::{self, Intervals, Step};
use crate::decompose::time::length::Length;
use crate::lower::Lowering;
use crate::sql::Sql;

impl Intervals for Flink {
    const FINEST: TimeUnit = TimeUnit::Millisecond;

    fn between<'a>(cx: &mut Lowering<'a>, start: ExprRef<'a>, end: ExprRef<'a>) -> Result<Length<'a>> {
        Length::between(cx, start, end)
    }

    fn held<'a>(cx: &mut Lowering<'a>, interval: ExprRef<'a>, last: IntervalUnit) -> Result<Length<'a>> {
        let sql = cx.repeatable(interval)?;
        let part = |unit: IntervalUnit| {
            Ok(sql!(cx, "EXTRACT($0 FROM $1)", cx.keyword(unit.keyword()), sql)?.typed(Type::BigInt))
        };
        let total = interval::sum_of_parts(cx, last, part)?;
        if last < IntervalUnit::Second {
            return Ok(total);
        }
        let millis = sql!(cx, "MOD(EXTRACT(MILLISECOND FROM $0), 1000)", sql)?;
        total.plus(cx, Length::new(millis.typed(Type::Int), 1000))
    }

    fn value<'a>(cx: &mut Lowering<'a>, length: Length<'a>, interval: ExprRef<'a>) -> Result<Sql<'a>> {
        length.interval(cx, dialects::common::time::counts_months(interval.ty))
    }

    fn moved<'a>(cx: &mut Lowering<'a>, point: ExprRef<'a>, length: Length<'a>, step: Step) -> Result<Sql<'a>> {
        let point = cx.expr(point)?;
        match step {
            Step::Time(Passage::Elapsed) => length.elapsed_from(cx, point),
            _ => length.added_to(cx, point, step == Step::Months),
        }
    }
}

/// An interval as a value of Flink's.
pub fn value<'a>(cx: &mut Lowering<'a>, interval: ExprRef<'a>) -> Result<Sql<'a>> {
    interval::value::<Flink>(cx, interval)
}

/// A comparison of dates, timestamps or intervals, or `None` if Flink's own operator is exact.
pub fn compare<'a>(cx: &mut Lowering<'a>, op: LogicOp, call: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    interval::compare::<Flink>(cx, op, call)
}
