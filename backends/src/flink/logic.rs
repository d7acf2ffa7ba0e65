//! Logic, comparisons, `CASE` and subqueries.

use ir::op::LogicOp;
use ir::{CaseParts, ExprKind, ExprRef, Op, Result, Traits, Type};

use super::types::{operand, unify};
use super::{by_table, collection, number, time};
use crate::decompose::logic::{conversion, operators};
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: LogicOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    use LogicOp::*;
    match op {
        And | Or | Not => cx.connective(call),
        Compare(_) | NotDistinct | Distinct | Between | In | NullIf => comparison(cx, op, call),
        Parse(_) | Spell(_) | Convert(_) => conversion(cx, op, call),
        CompareUnordered(comparison) if operators::nans(cx, call.args).contains(&true) => {
            let args = cx.exprs(call.args)?;
            cx.comparison(Compare(comparison), args)
        }
        Coalesce => {
            let (args, held) = unify(cx, call.args, call.ty)?;
            Ok(if let [only] = args { *only } else { cx.function("COALESCE", args).typed(held) })
        }
        // Flink 1.20 fails to plan `IN (subquery) IS TRUE`.
        Is(truth @ true) | IsNot(truth @ false) if call.args[0].traits.has(Traits::SUBQUERY) => {
            cx.expr(cx.arena.call(Coalesce, &[call.args[0], cx.arena.boolean(!truth)], Type::Boolean))
        }
        IsNull | IsNotNull if number::may_hide_overflow(cx, call.args[0]) => number::test_for_null(cx, op, call),
        If => {
            let condition = cx.expr(as_condition(cx, call.args[0], call.ty))?;
            let (results, held) = unify(cx, &call.args[1..], call.ty)?;
            // A line that the author started with a result now starts with its keyword.
            let mut sql = cx.builder();
            sql.keywords(&["CASE", "WHEN"]).child(&condition);
            for (word, result) in ["THEN", "ELSE"].into_iter().zip(results) {
                sql.at(result.place.span).keyword(word).child(result);
            }
            Ok(sql.keyword("END").atom().typed(held))
        }
        _ => by_table(cx, op, call),
    }
}

/// The condition of a `CASE` of type `result`. NULL counts as false there, so a made-up `IS TRUE` can go. But
/// Flink turns a boolean `CASE` into `IS TRUE` tests, which a subquery must be kept from.
fn as_condition<'a>(cx: &Lowering<'a>, condition: ExprRef<'a>, result: Type<'a>) -> ExprRef<'a> {
    let plain = match condition.kind {
        ExprKind::Call { op: Op::Logic(LogicOp::Is(true)), spelling: "", .. } => condition.args[0],
        _ => cx.as_filter(condition),
    };
    let is_exposed = result == Type::Boolean && plain.nullable && plain.traits.has(Traits::SUBQUERY);
    if is_exposed { cx.arena.call(LogicOp::Is(true), &[plain], Type::Boolean) } else { plain }
}

/// Any operation that compares its arguments, which all have one type.
fn comparison<'a>(cx: &mut Lowering<'a>, op: LogicOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let special = match call.args[0].ty {
        ty if ty.is_numeric() || ty == Type::Unknown => number::compare(cx, op, call)?,
        ty if ty.is_nested() => collection::compare(cx, op, call)?,
        ty if ty.is_datetime() || ty.is_interval() => time::compare(cx, op, call)?,
        _ => None,
    };
    if let Some(sql) = special {
        return Ok(sql);
    }
    let arena = cx.arena;
    let args = arena.try_collect(call.args.iter().enumerate().map(|(position, arg)| match op {
        LogicOp::NullIf if position == 0 => cx.expr(arg),
        _ => operand(cx, arg),
    }))?;
    plain_comparison(cx, op, args)
}

/// Flink's own operator for a comparing operation.
pub fn plain_comparison<'a>(cx: &Lowering<'a>, op: LogicOp, args: &[Sql<'a>]) -> Result<Sql<'a>> {
    cx.comparison(op, args)
}

pub fn case<'a>(cx: &mut Lowering<'a>, case: ExprRef<'a>, has_operand: bool) -> Result<Sql<'a>> {
    let (arena, parts) = (cx.arena, CaseParts::new(case.args, has_operand));
    let results = arena.collect(parts.results());
    // These types compare by rules of their own, which `CASE x WHEN` would skip.
    if parts.operand.is_some_and(|subject| subject.ty.is_float() || subject.ty.is_nested()) {
        return cx.expr(operators::searched(arena, &parts));
    }
    let tests =
        arena.collect(parts.operand.into_iter().chain(
            parts.arms.iter().map(|[test, _]| if has_operand { test } else { as_condition(cx, test, case.ty) }),
        ));
    let tests = arena.try_collect(tests.iter().map(|test| operand(cx, test)))?;
    let (results, held) = unify(cx, results, case.ty)?;
    Ok(cx.case_with_results(&parts, tests, results).typed(held))
}

pub fn subquery<'a>(cx: &mut Lowering<'a>, subquery: ExprRef<'a>) -> Result<Sql<'a>> {
    if subquery.args.iter().any(|arg| matches!(arg.ty, Type::Struct(_))) {
        return Err(cx
            .refuse(subquery, "Flink takes a struct before `IN` for a list of values")
            .help("compare its fields"));
    }
    let arena = cx.arena;
    let subjects = arena.try_collect(
        subquery.args.iter().map(|arg| if arg.ty.is_integer() { operand(cx, arg) } else { cx.expr(arg) }),
    )?;
    cx.subquery(subquery, subjects)
}
