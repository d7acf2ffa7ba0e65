//! Dates, timestamps and intervals.

use ir::op::{LogicOp, TimeOp};
use ir::{ExprRef, Literal, Result};

use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: TimeOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    cx.by_table(op, call)
}

/// A constant date, timestamp or interval.
pub fn literal<'a>(cx: &mut Lowering<'a>, value: Literal<'a>, expr: ExprRef<'a>) -> Result<Sql<'a>> {
    match value {
        Literal::Date(date) => sql!(cx, "DATE $0", cx.string(cx.arena.str(&date.to_string()))?),
        Literal::Timestamp(time) => {
            sql!(cx, "TIMESTAMP $0", cx.string(cx.arena.format(format_args!("{} {}", time.date(), time.time())))?)
        }
        Literal::Interval(length) if length.months != 0 => {
            sql!(cx, "INTERVAL $0 MONTH", cx.string(cx.arena.str(&length.months.to_string()))?)
        }
        Literal::Interval(length) => {
            sql!(cx, "INTERVAL $0 DAY", cx.string(cx.arena.str(&(length.micros / 86_400_000_000).to_string()))?)
        }
        _ => Err(cx.refuse(expr, "it is not a time")),
    }
}

/// A cast from or to a date, a timestamp or an interval.
pub fn cast<'a>(cx: &mut Lowering<'a>, cast: ExprRef<'a>) -> Result<Sql<'a>> {
    let value = cx.expr(cast.args[0])?;
    cx.plain_cast(value, cast.ty)
}

/// A comparison of dates, timestamps or intervals, or `None` if the target's own operator is exact.
pub fn compare<'a>(_: &mut Lowering<'a>, _: LogicOp, _: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    Ok(None)
}
