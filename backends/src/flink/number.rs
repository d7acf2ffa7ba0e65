//! Numbers: constants, casts, comparisons and arithmetic.

use ir::op::{LogicOp, NumberOp};
use ir::{ExprRef, Literal, Result, Type};

use super::by_table;
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn literal<'a>(cx: &mut Lowering<'a>, value: Literal<'a>, ty: Type<'a>) -> Result<Sql<'a>> {
    let sql = match (value, ty) {
        (Literal::Integer(value), _) => cx.integer(value),
        (Literal::Decimal(digits), Type::Decimal(_, scale)) => {
            Sql::exact(cx.arena, cx.arena.str(&ir::decimal_text(digits, scale))).typed(ty)
        }
        (Literal::Float(value), _) => {
            Sql::exact(cx.arena, cx.arena.format(format_args!("{value:E}"))).typed(Type::Double)
        }
        _ => cx.keyword("NULL"),
    };
    if sql.ty == ty { Ok(sql) } else { cx.plain_cast(sql, ty) }
}

/// A cast among booleans, numbers, text, bytes and values of unknown type.
pub fn cast<'a>(cx: &mut Lowering<'a>, cast: ExprRef<'a>) -> Result<Sql<'a>> {
    let value = cx.expr(cast.args[0])?;
    cx.plain_cast(value, cast.ty)
}

/// A comparison of numbers, or `None` if Flink's own operator is exact on the unwidened operands.
pub fn compare<'a>(_: &mut Lowering<'a>, _: LogicOp, _: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    Ok(None)
}

pub fn lower<'a>(cx: &mut Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    by_table(cx, op, call)
}
