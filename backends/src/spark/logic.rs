//! Logic, comparison and the handling of NULL.

use ir::op::LogicOp;
use ir::{ExprRef, Result};

use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: LogicOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    match op {
        LogicOp::And | LogicOp::Or | LogicOp::Not => cx.connective(call),
        LogicOp::IsNot(false) if call.args[0].is_in_subquery() => {
            // Here Spark makes an unknown `IN` false, so only the opposite test can tell it from a false one.
            let test = call.args[0];
            let opposite =
                if test.is(LogicOp::Not) { cx.expr(test.args[0])? } else { sql!(cx, "NOT $0", cx.expr(test)?)? };
            sql!(cx, "$0 IS NOT TRUE", opposite)
        }
        _ if op.compares()
            && let Some(sql) = compare(cx, op, call)? =>
        {
            Ok(sql)
        }
        _ => cx.by_table(op, call),
    }
}

fn compare<'a>(cx: &mut Lowering<'a>, op: LogicOp, call: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    match call.args[0].ty {
        ty if ty.is_nested() => super::collection::compare(cx, op, call),
        ty if ty.is_temporal() => super::time::compare(cx, op, call),
        _ => Ok(None),
    }
}

pub fn case<'a>(cx: &mut Lowering<'a>, case: ExprRef<'a>, has_operand: bool) -> Result<Sql<'a>> {
    let parts = cx.exprs(case.args)?;
    Ok(cx.case(has_operand, parts))
}
