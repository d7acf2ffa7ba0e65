//! Comparisons of arrays and structs. Flink cannot order them, takes NULL elements to differ, and in version 1.20
//! compares how rows are stored.

use ir::op::Comparison::{self, *};
use ir::op::LogicOp::{self, *};
use ir::{ExprRef, Result, Type};

use super::items::{items, member, parts};
use super::origin::roomy;
use super::{carrier, element_type, json_string};
use crate::flink::logic::plain_comparison;
use crate::lower::Lowering;
use crate::sql::Sql;

/// A comparison of arrays or structs, or `None` if Flink's own operator is exact.
pub fn compare<'a>(cx: &mut Lowering<'a>, op: LogicOp, call: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    let (a, b) = (call.args[0], call.args[1]);
    let test = |op, args: &[ExprRef<'a>]| cx.arena.call(op, args, Type::Boolean);
    let is_equality = matches!(op, Compare(Equal | NotEqual) | NotDistinct | Distinct);
    let simpler = match op {
        In => {
            connected(cx, Or, call.args[1..].iter().map(|&candidate| test(Compare(Equal), &[a, candidate])).collect())
        }
        Between => test(And, &[test(Compare(GreaterOrEqual), &[a, b]), test(Compare(LessOrEqual), &[a, call.args[2]])]),
        NullIf => cx.arena.case(&[test(Compare(Equal), &[a, b]), cx.arena.null(a.ty), a]),
        _ if a.ty.element().is_some() && is_equality => return arrays(cx, op, a, b),
        _ if a.ty.element().is_some() => return Err(cx.refuse(call, "Flink cannot order arrays")),
        Compare(comparison) => {
            let known = null_tests(cx, IsNotNull, [a, b]);
            let result = structs(cx, comparison, a, b);
            if known.is_empty() { result } else { cx.arena.case(&[connected(cx, And, known), result]) }
        }
        _ => {
            let mut tests = vec![structs(cx, Equal, a, b)];
            if !null_tests(cx, IsNull, [a, b]).is_empty() {
                tests.push(test(Compare(Equal), &[test(IsNull, &[a]), test(IsNull, &[b])]));
            }
            if op == Distinct { test(Not, &[connected(cx, And, tests)]) } else { connected(cx, And, tests) }
        }
    };
    cx.expr(simpler).map(Some)
}

/// The conditions joined by `AND` or `OR`.
fn connected<'a>(cx: &Lowering<'a>, op: LogicOp, conditions: Vec<ExprRef<'a>>) -> ExprRef<'a> {
    match conditions[..] {
        [] => cx.arena.boolean(op == And),
        [only] => only,
        _ => cx.arena.call(op, &conditions, Type::Boolean),
    }
}

/// The test of each struct that may be NULL.
fn null_tests<'a>(cx: &Lowering<'a>, test: LogicOp, structs: [ExprRef<'a>; 2]) -> Vec<ExprRef<'a>> {
    let nullable = structs.into_iter().filter(|value| value.nullable && parts(cx, value).is_none());
    nullable.map(|value| cx.arena.call(test, &[value], Type::Boolean)).collect()
}

/// Compares field by field, where NULL equals NULL and comes first.
fn structs<'a>(cx: &Lowering<'a>, comparison: Comparison, a: ExprRef<'a>, b: ExprRef<'a>) -> ExprRef<'a> {
    let test = |op, args: &[ExprRef<'a>]| cx.arena.call(op, args, Type::Boolean);
    let members = |value: ExprRef<'a>| {
        parts(cx, value)
            .unwrap_or_else(|| value.ty.fields().iter().map(|field| member(cx, value, field.name)).collect())
    };
    let (a, b) = if matches!(comparison, Greater | GreaterOrEqual) { (b, a) } else { (a, b) };
    let pairs: Vec<[_; 2]> = members(a).into_iter().zip(members(b)).map(Into::into).collect();
    let same = |pair: &[ExprRef<'a>; 2]| {
        test(if pair[0].nullable || pair[1].nullable { NotDistinct } else { Compare(Equal) }, pair)
    };
    match comparison {
        Equal => connected(cx, And, pairs.iter().map(same).collect()),
        NotEqual => connected(cx, Or, pairs.iter().map(|pair| test(Distinct, pair)).collect()),
        _ => {
            let first_difference = pairs.iter().flat_map(|pair| {
                let less = test(Coalesce, &[test(Compare(Less), pair), test(IsNull, &pair[..1])]);
                [test(Distinct, pair), less]
            });
            let when_equal = cx.arena.boolean(matches!(comparison, LessOrEqual | GreaterOrEqual));
            if pairs.is_empty() {
                when_equal
            } else {
                cx.arena.case(cx.arena.collect(first_difference.chain([when_equal])))
            }
        }
    }
}

fn arrays<'a>(cx: &mut Lowering<'a>, op: LogicOp, a: ExprRef<'a>, b: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    let has_no_null = |array| items(cx, array).is_some_and(|items| items.iter().all(|item| !item.nullable));
    let element = element_type(a.ty);
    if (element.is_integer() || element == Type::String) && (has_no_null(a) || has_no_null(b)) {
        return Ok(None);
    }
    let ty = carrier(cx, a.ty);
    let mut json = |array| {
        let sql = roomy(cx, array)?;
        json_string(cx, sql, a.ty, ty)
    };
    let texts = [json(a)?, json(b)?];
    plain_comparison(cx, op, &texts).map(Some)
}
