//! Logic, comparison and the handling of NULL.

use ir::op::LogicOp;
use ir::{ExprRef, Result};

use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: LogicOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    match op {
        LogicOp::And | LogicOp::Or | LogicOp::Not => cx.connective(call),
        _ => cx.by_table(op, call),
    }
}

pub fn case<'a>(cx: &mut Lowering<'a>, case: ExprRef<'a>, has_operand: bool) -> Result<Sql<'a>> {
    let parts = cx.exprs(case.args)?;
    Ok(cx.case(has_operand, parts))
}
