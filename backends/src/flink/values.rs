//! Constants and casts.

use ir::{ExprRef, Literal, Result, Type};

use super::{collection, number, text, time};
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn literal<'a>(cx: &mut Lowering<'a>, value: Literal<'a>, expr: ExprRef<'a>) -> Result<Sql<'a>> {
    match value {
        Literal::Null => null(cx, expr.ty),
        Literal::Boolean(truth) => Ok(cx.keyword(if truth { "TRUE" } else { "FALSE" })),
        Literal::Integer(_) | Literal::Decimal(_) | Literal::Float(_) => number::literal(cx, value, expr.ty),
        Literal::String(text) => Ok(text::string(cx, text)),
        Literal::Binary(bytes) => Ok(cx.bytes(bytes)),
        Literal::Date(_) | Literal::Timestamp(_) | Literal::Interval(_) => time::literal(cx, value, expr),
    }
}

/// Flink takes a bare `NULL` only where something beside it gives it a type.
pub fn null<'a>(cx: &Lowering<'a>, ty: Type<'a>) -> Result<Sql<'a>> {
    cx.plain_cast(cx.keyword("NULL"), ty)
}

pub fn cast<'a>(cx: &mut Lowering<'a>, cast: ExprRef<'a>) -> Result<Sql<'a>> {
    let (from, to) = (cast.args[0].ty, cast.ty);
    let is_time = |ty: Type<'a>| ty.is_datetime() || ty.is_interval();
    if cast.is_null() {
        null(cx, to)
    } else if from == Type::Null {
        let value = cx.expr(cast.args[0])?;
        if cast.args[0].any(|node| node.is(ir::op::LogicOp::Fail)) { cx.plain_cast(value, to) } else { null(cx, to) }
    } else if from.is_nested() || to.is_nested() {
        collection::cast(cx, cast)
    } else if is_time(from) || is_time(to) {
        time::cast(cx, cast)
    } else {
        number::cast(cx, cast)
    }
}
