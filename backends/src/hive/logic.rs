//! Logic, comparison and the handling of NULL.

use dialects::hive::HIVE_4;
use ir::op::LogicOp::{self, *};
use ir::{ExprRef, Result, Type};

use crate::decompose::aggregate::has_maps;
use crate::decompose::logic::operators::{self, compared, standard};
use crate::decompose::number::facts;
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: LogicOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    // Hive 4.1's optimizer loses the pairs of NULLs when it makes an inner join of an outer one.
    super::avoid_optimizer(cx, matches!(op, NotDistinct | Distinct) && cx.in_join_condition);
    let special = match call.args[0].ty {
        _ if op == Fail => Some(sql!(cx, "ASSERT_TRUE(FALSE)")?),
        // Hive 2 folds these to NULL beside a constant NULL.
        _ if matches!(op, And | Or) && call.args.iter().any(|arg| arg.is_null()) => Some(beside_null(cx, op, call)?),
        ty if matches!(op, IsNull | IsNotNull) && ty.is_nested() && misses_nulls(cx) => Some(null_test(cx, op, call)?),
        _ if !op.compares() => None,
        ty if ty.is_nested() => super::collection::compare(cx, op, call)?,
        ty if ty.is_temporal() => super::time::compare(cx, op, call)?,
        // `IN` looks -0.0 up by its bits.
        ty if op == In && ty.is_float() && call.args.iter().any(|arg| facts::of(cx, arg).may_be_negative_zero) => {
            // The optimizer would drop the sum.
            super::avoid_optimizer(cx, true);
            let mut args = compared(cx, call.args)?.to_vec();
            for (sql, _) in args.iter_mut().zip(call.args).filter(|(_, arg)| facts::of(cx, arg).may_be_negative_zero) {
                *sql = sql!(cx, "$0 + 0", *sql)?;
            }
            Some(cx.comparison(In, &args)?)
        }
        _ => None,
    };
    match special {
        Some(sql) => Ok(sql),
        None => standard(cx, op, call)?.map_or_else(|| cx.by_table(op, call), Ok),
    }
}

/// Before Hive 4, the optimizer takes no array, map or struct to be NULL.
pub fn misses_nulls(cx: &Lowering<'_>) -> bool {
    !cx.since(HIVE_4)
}

fn null_test<'a>(cx: &mut Lowering<'a>, op: LogicOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (ty, value) = (call.args[0].ty, cx.expr(call.args[0])?);
    match (ty, op) {
        (Type::Struct(_), _) if has_maps(ty) => {
            cx.misplanned += 1;
            if op == IsNull { sql!(cx, "$0 IS NULL", value) } else { sql!(cx, "$0 IS NOT NULL", value) }
        }
        (Type::Struct(_), IsNull) => sql!(cx, "NOT array_contains(array($0), $0)", value),
        (Type::Struct(_), _) => sql!(cx, "array_contains(array($0), $0)", value),
        (_, IsNull) => sql!(cx, "size($0) < 0", value),
        _ => sql!(cx, "size($0) >= 0", value),
    }
}

fn beside_null<'a>(cx: &mut Lowering<'a>, op: LogicOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (arena, decisive) = (cx.arena, op == Or);
    let rest = match arena.collect(call.args.iter().copied().filter(|arg| !arg.is_null())) {
        [] => return cx.expr(arena.null(call.ty)),
        [only] => only,
        rest => arena.call(op, rest, call.ty),
    };
    cx.expr(arena.case(&[if decisive { rest } else { arena.call(Not, &[rest], call.ty) }, arena.boolean(decisive)]))
}

pub fn case<'a>(cx: &mut Lowering<'a>, case: ExprRef<'a>, has_operand: bool) -> Result<Sql<'a>> {
    // Hive 4.1's optimizer cannot cast an assertion to a nested type.
    super::avoid_optimizer(cx, case.ty.is_nested() && case.any(|node| node.is(Fail)));
    operators::case(cx, case, has_operand, !case.args[0].ty.is_nested())
}
