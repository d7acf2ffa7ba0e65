//! Logic, comparison and the handling of NULL.

use dialects::spark::SPARK_3_1;
use ir::op::LogicOp::{self, *};
use ir::{ExprKind, ExprRef, Result};

use crate::decompose::logic::operators::{self, standard};
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: LogicOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let is_converted = |arg: &ExprRef<'a>| matches!(arg.unwidened().kind, ExprKind::Cast { implicit: true, .. });
    let special = match call.args[0].ty {
        _ if op == IsNot(false) && call.args[0].is_in_subquery() => {
            // Here Spark makes an unknown `IN` false, so only the opposite test can tell it from a false one.
            let test = call.args[0];
            let opposite = if test.is(Not) { test.args[0] } else { cx.arena.call(Not, &[test], test.ty) };
            Some(cx.expr(cx.arena.call(IsNot(true), &[opposite], test.ty))?)
        }
        // A plain constant would fail while the query is planned.
        _ if op == Fail && !cx.since(SPARK_3_1) => Some(sql!(cx, "ASSERT_TRUE(EXISTS(ARRAY(FALSE), x -> x))")?),
        ty if op.compares() && ty.is_nested() => super::collection::compare(cx, op, call)?,
        ty if op.compares() && ty.is_temporal() => super::time::compare(cx, op, call)?,
        _ => None,
    };
    // Spark may make the same conversions by itself.
    let special = match special {
        None if !matches!(op, And | Or | Not) && call.args.iter().any(is_converted) => {
            cx.native_unconverted(op, call)?
        }
        _ => special,
    };
    match special {
        Some(sql) => Ok(sql),
        None => standard(cx, op, call)?.map_or_else(|| cx.by_table(op, call), Ok),
    }
}

pub fn case<'a>(cx: &mut Lowering<'a>, case: ExprRef<'a>, has_operand: bool) -> Result<Sql<'a>> {
    operators::case(cx, case, has_operand, true)
}
