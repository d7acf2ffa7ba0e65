//! The order of an array's elements. Flink cannot order booleans or nested values.

use ir::op::CollectionOp::{self, *};
use ir::op::{Comparison, LogicOp, NumberOp};
use ir::{CaseParts, ExprKind, ExprRef, Op, Result, Type};

use super::{by_table, element_type};
use crate::decompose::collection::known::may_hold_null;
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: CollectionOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let array = call.args[0];
    match element_type(array.ty) {
        element if element.is_nested() => Err(cx.refuse(call, "Flink cannot order the arrays or structs in an array")),
        _ if op == SortBy => sort_by(cx, call),
        Type::Boolean => {
            let numbers = Type::Array(&Type::Int);
            let sql = cx.expr(array)?;
            let mut args = call.args.to_vec();
            args[0] = cx.opaque(cx.plain_cast(sql, numbers)?, numbers);
            let sql = by_table(cx, op, cx.arena.alloc(call.with_args(cx.arena.slice(&args))))?;
            cx.plain_cast(sql, call.ty)
        }
        _ => by_table(cx, op, call),
    }
}

/// A comparator that gives the plain order or its reverse. It ranks a NULL equal to every value, so the result then
/// depends on the algorithm.
fn sort_by<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (array, lambda) = (call.args[0], call.args[1]);
    let signs = [-1, 0, 1].map(|order| sign(lambda, lambda.args[0], order));
    let ascending = match signs {
        [Some(-1), Some(0), Some(1)] => true,
        [Some(1), Some(0), Some(-1)] => false,
        _ => return Err(cx.refuse(call, "Flink SQL has no lambdas, and sorts only up or down")),
    };
    let sql = cx.expr(array)?;
    let sorted = if ascending { sql!(cx, "ARRAY_SORT($0)", sql)? } else { sql!(cx, "ARRAY_SORT($0, FALSE)", sql)? };
    if !may_hold_null(cx, array) {
        return Ok(sorted);
    }
    let refusal = cx.refuse(call, "where this comparator leaves a NULL depends on the sorting algorithm");
    cx.guess(refusal.unless(ir::Assumption::NoNullElements), sorted)
}

/// The sign of a comparator's result, or 1 and 0 for a condition, given the sign of `first - second`.
fn sign<'a>(lambda: ExprRef<'a>, value: ExprRef<'a>, order: i64) -> Option<i64> {
    let ExprKind::Lambda([first, second]) = lambda.kind else { return None };
    let between = |args: &[ExprRef<'a>]| match (args[0].column_id()?, args[1].column_id()?) {
        ids if ids == (first.id, second.id) => Some(order),
        ids => (ids == (second.id, first.id)).then_some(-order),
    };
    match value.kind {
        ExprKind::Case { operand: false } | ExprKind::Call { op: Op::Logic(LogicOp::If), .. } => {
            let case = CaseParts::new(value.args, false);
            for [condition, result] in case.arms {
                if sign(lambda, condition, order)? == 1 {
                    return ir::deeper(|| sign(lambda, result, order));
                }
            }
            ir::deeper(|| sign(lambda, case.otherwise?, order))
        }
        ExprKind::Call { op: Op::Logic(LogicOp::Compare(comparison)), .. } => {
            let order = between(value.args)?;
            Some(i64::from(match comparison {
                Comparison::Equal => order == 0,
                Comparison::NotEqual => order != 0,
                Comparison::Less => order < 0,
                Comparison::LessOrEqual => order <= 0,
                Comparison::Greater => order > 0,
                Comparison::GreaterOrEqual => order >= 0,
            }))
        }
        _ if value.is(NumberOp::Subtract) => between(value.args),
        _ => value.integer().map(i64::signum),
    }
}
