//! Dates, timestamps and intervals.

use ir::op::{LogicOp, TimeOp};
use ir::{ExprRef, Literal, Result, Span};

use super::by_table;
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn literal<'a>(cx: &mut Lowering<'a>, value: Literal<'a>, expr: ExprRef<'a>) -> Result<Sql<'a>> {
    match value {
        Literal::Date(date) => sql!(cx, "DATE $0", super::text::string(cx, &date.to_string())),
        _ => Err(cx.refuse(expr, "it is not written yet")),
    }
}

/// A cast from or to a date, a timestamp or an interval.
pub fn cast<'a>(cx: &mut Lowering<'a>, cast: ExprRef<'a>) -> Result<Sql<'a>> {
    let value = cx.expr(cast.args[0])?;
    cx.plain_cast(value, cast.ty)
}

/// A comparison of dates, timestamps or intervals, or `None` if Flink's own operator is exact.
pub fn compare<'a>(_: &mut Lowering<'a>, _: LogicOp, _: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    Ok(None)
}

/// A session time zone as Flink's setting takes it.
pub fn zone_name<'a>(_: &Lowering<'a>, zone: &'a str, _: Span) -> Result<&'a str> {
    Ok(zone)
}

pub fn lower<'a>(cx: &mut Lowering<'a>, op: TimeOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    by_table(cx, op, call)
}
