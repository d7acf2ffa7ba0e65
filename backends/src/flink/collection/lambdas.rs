//! Higher-order functions of arrays. Flink has no lambdas, so only some shapes of them have a form.

use ir::op::CollectionOp::{self, *};
use ir::op::Comparison::*;
use ir::op::{LogicOp, NumberOp};
use ir::{CastError, Column, Expr, ExprKind, ExprRef, Literal, Name, Op, Result, Type};

use super::arrays::{self, or_unknown};
use super::filters::{self, Keep, first_parameter, is_outside, opposite, oriented, reads_parameter};
use super::origin::roomy;
use super::strings::Edit;
use super::{array, array_of, element_type, paths};
use crate::decompose::collection::is_only_tested;
use crate::decompose::collection::known::may_hold_null;
use crate::decompose::collection::known::{apply, is_small, items, member};
use crate::flink::types::unwidened;
use crate::lower::Lowering;
use crate::sql::Sql;

fn is_element<'a>(lambda: ExprRef<'a>, value: ExprRef<'a>) -> bool {
    value.column_id().is_some_and(|id| Some(id) == first_parameter(lambda))
}

pub fn lambda_of<'a>(cx: &Lowering<'a>, parameter: Column<'a>, body: ExprRef<'a>) -> ExprRef<'a> {
    cx.arena.alloc(Expr::new(ExprKind::Lambda(cx.arena.slice(&[parameter])), cx.arena.slice(&[body]), body.ty))
}

/// A call of `op` that does part of the work of `call`, and goes by its name in a refusal.
pub fn in_place_of<'a>(
    cx: &Lowering<'a>,
    call: ExprRef<'a>,
    op: CollectionOp,
    args: [ExprRef<'a>; 2],
    ty: Type<'a>,
) -> ExprRef<'a> {
    let ExprKind::Call { on_error, spelling, .. } = call.kind else { return call };
    let kind = ExprKind::Call { op: Op::Collection(op), on_error, spelling };
    cx.arena.alloc(Expr::new(kind, cx.arena.slice(&args), ty))
}

pub fn transform<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let lambda = call.args[1];
    let (edits, value) = Edit::all_of(lambda.args[0]);
    let Some(array) = projected(cx, call, lambda, value) else {
        let reason = "Flink SQL has no lambdas: it can only pick a field of each element, cast it, trim it, change \
                      its case, add constant text or replace NULL";
        return Err(cx.refuse(call, reason));
    };
    if edits.is_empty() {
        return cx.expr(array);
    }
    let json = paths::json_of(cx, array)?;
    let json = edits.iter().rev().try_fold(json, |json, edit| edit.apply(cx, json))?;
    paths::elements_at(cx, json, sql!(cx, "'$'")?, call.ty)
}

/// A `Transform` that only picks fields and casts, as the same done to the whole array.
pub fn projection<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Option<ExprRef<'a>> {
    projected(cx, call, call.args[1], call.args[1].args[0])
}

/// The array of `value` for each element of the first argument of `call`.
fn projected<'a>(cx: &Lowering<'a>, call: ExprRef<'a>, lambda: ExprRef<'a>, value: ExprRef<'a>) -> Option<ExprRef<'a>> {
    let inner = || ir::deeper(|| projected(cx, call, lambda, value.args[0]));
    match value.kind {
        ExprKind::Field(name) if matches!(value.args[0].ty, Type::Struct(_)) => Some(member(cx, inner()?, name)),
        ExprKind::Cast { on_error, .. } => Some(cx.arena.coerce(inner()?, array_of(cx, value.ty), on_error)),
        _ => is_element(lambda, value).then_some(call.args[0]),
    }
}

pub fn filter<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (input, lambda) = (call.args[0], call.args[1]);
    if let Some(unwanted) = excluded_values(lambda) {
        let array = if unwanted.is_empty() { cx.expr(input)? } else { roomy(cx, input)? };
        return unwanted.into_iter().try_fold(sql!(cx, "ARRAY_REMOVE($0, NULL)", array)?, |rest, value| {
            let value = arrays::element_value(cx, value)?;
            sql!(cx, "ARRAY_REMOVE($0, $1)", rest, value)
        });
    }
    let Some(items) = items(cx, input).filter(|items| !items.is_empty()) else { return paths::select(cx, call) };
    let mut kept = Vec::with_capacity(items.len());
    for (item, index) in items.into_iter().zip(0..) {
        let condition = cx.expr(apply(cx, lambda, &[item, cx.arena.integer(index)]))?;
        let alone = array(cx, &[item], call.ty)?;
        kept.push(sql!(cx, "ARRAY_SLICE($0, CASE WHEN $1 THEN 1 ELSE 2 END)", alone, condition)?);
    }
    sql!(cx, "ARRAY_CONCAT($0*)"; &kept)
}

/// The constants that a filter leaves out, if it keeps all else but NULL.
fn excluded_values(lambda: ExprRef<'_>) -> Option<Vec<ExprRef<'_>>> {
    let mut values = Vec::new();
    for test in lambda.args[0].conjuncts() {
        match (oriented(lambda, test), test.args) {
            (Some((subject, NotEqual, value)), _) if is_element(lambda, subject) => values.push(value),
            (_, [subject]) if test.is(LogicOp::IsNotNull) && is_element(lambda, subject) => {}
            (_, [list]) if test.is(LogicOp::Not) && list.is(LogicOp::In) && is_element(lambda, list.args[0]) => {
                values.extend(&list.args[1..]);
            }
            _ => return None,
        }
    }
    let is_plain = |value: &ExprRef<'_>| value.is_constant() && !value.nullable && !value.ty.is_nested();
    (values.len() <= 8 && values.iter().all(is_plain)).then_some(values)
}

/// `Exists` if `any`, else `ForAll`. One element with the value `any` decides.
pub fn quantify<'a>(cx: &mut Lowering<'a>, any: bool, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (input, lambda) = (call.args[0], call.args[1]);
    if let Some(items) = items(cx, input) {
        let tests: Vec<_> = items.into_iter().map(|item| apply(cx, lambda, &[item])).collect();
        return cx.expr(match tests[..] {
            [] => cx.arena.boolean(!any),
            [only] => only,
            _ => cx.arena.call(if any { LogicOp::Or } else { LogicOp::And }, &tests, Type::Boolean),
        });
    }
    if let Some(found) = find(cx, any, call)? {
        return if any { Ok(found) } else { sql!(cx, "NOT $0", found) };
    }
    if let Some(args) = with_edits_first(cx, call) {
        return cx.expr(cx.arena.alloc(call.with_args(cx.arena.slice(&args))));
    }
    let json = paths::finite_json_of(cx, input)?;
    if is_only_tested(cx, call) {
        let path = filters::path(cx, call, if any { Keep::Where(true) } else { Keep::Unless(true) })?;
        let found = sql!(cx, "JSON_QUERY($0, $1)", json, path)?;
        return if any { sql!(cx, "$0 <> '[]'", found) } else { sql!(cx, "$0 = '[]'", found) };
    }
    let (deciding, open) = (filters::path(cx, call, Keep::Where(any))?, filters::path(cx, call, Keep::Unless(!any))?);
    let (decided, otherwise) = (cx.expr(cx.arena.boolean(any))?, cx.expr(cx.arena.boolean(!any))?);
    let parts = [json, deciding, decided, open, otherwise];
    sql!(cx, "CASE WHEN JSON_QUERY($0, $1) <> '[]' THEN $2 WHEN JSON_QUERY($0, $3) = '[]' THEN $4 END"; &parts)
}

/// The arguments for a test that reads each element only in one edited form, such as `upper(x)`: the array of that
/// form, and the test of it.
fn with_edits_first<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Option<[ExprRef<'a>; 2]> {
    let (arena, lambda) = (cx.arena, call.args[1]);
    let ExprKind::Lambda(&[element]) = lambda.kind else { return None };
    if filters::is_expressible(cx, lambda) {
        return None;
    }
    let mut found = None;
    let test = lambda.args[0].rewrite(arena, &mut |node| {
        let (edits, value) = Edit::all_of(node);
        projected(cx, call, lambda, value).filter(|_| !edits.is_empty())?;
        let (form, parameter) = found.get_or_insert_with(|| (node, arena.column(Name::new("x"), node.ty, true)));
        node.same_as(form).then(|| arena.reference(parameter))
    });
    let (form, parameter) = found.filter(|_| !reads_parameter(lambda, test))?;
    let forms = in_place_of(cx, call, Transform, [call.args[0], lambda_of(cx, element, form)], array_of(cx, form.ty));
    Some([forms, lambda_of(cx, parameter, test)])
}

/// Whether the condition has the value `truth` for some element, if Flink's array functions can tell.
fn find<'a>(cx: &mut Lowering<'a>, truth: bool, call: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    let (input, lambda) = (call.args[0], call.args[1]);
    let test = lambda.args[0];
    // A `ForAll` is the negation of what is found, so NULL and false differ even in a filter.
    let reader = if truth { call } else { lambda };
    let element = element_type(input.ty);
    let is_fixed = |value: ExprRef<'a>| !value.nullable && is_outside(lambda, value);
    let tests_element = test.args.first().is_some_and(|subject| is_element(lambda, subject));
    if tests_element && test.is(if truth { LogicOp::IsNull } else { LogicOp::IsNotNull }) {
        let array = roomy(cx, input)?;
        return sql!(cx, "ARRAY_CONTAINS($0, NULL)", array).map(Some);
    }
    if element.is_nested() {
        return Ok(None);
    }
    if truth && tests_element && test.is(LogicOp::In) && test.args[1..].iter().all(|value| is_fixed(value)) {
        let (array, list) = (roomy(cx, input)?, self::array(cx, &test.args[1..], input.ty)?);
        let found = sql!(cx, "CARDINALITY(ARRAY_INTERSECT($0, $1)) > 0", array, list)?;
        return or_unknown(cx, reader, found, (input, array)).map(Some);
    }
    let Some((subject, comparison, value)) = oriented(lambda, test).filter(|&(.., value)| is_fixed(value)) else {
        return Ok(None);
    };
    match if truth { comparison } else { opposite(comparison) } {
        Equal if is_element(lambda, subject) => arrays::contains(cx, reader, input, value).map(Some),
        Equal | NotEqual => Ok(None),
        comparison if is_element(lambda, unwidened(subject)) => {
            let array = roomy(cx, input)?;
            let whole = cx.opaque(array, input.ty);
            let extreme =
                cx.arena.call(if matches!(comparison, Less | LessOrEqual) { Min } else { Max }, &[whole], element);
            let extreme = cx.arena.coerce(extreme, subject.ty, CastError::Lenient);
            let found = cx.expr(cx.arena.call(LogicOp::Compare(comparison), &[extreme, value], Type::Boolean))?;
            if is_only_tested(cx, reader) {
                return Ok(Some(found));
            }
            sql!(cx, "CASE WHEN $0 THEN TRUE WHEN NOT ARRAY_CONTAINS($1, NULL) THEN FALSE END", found, array).map(Some)
        }
        _ => Ok(None),
    }
}

pub fn reduce<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (input, start, step) = (call.args[0], call.args[1], call.args[2]);
    let finish = |cx: &Lowering<'a>, state| call.args.get(3).map_or(state, |finish| apply(cx, finish, &[state]));
    if let Some(items) = items(cx, input) {
        let next = |state, item| Some(apply(cx, step, &[state, item])).filter(|state| is_small(&[state]));
        let state =
            items.into_iter().try_fold(start, next).ok_or_else(|| cx.refuse(call, "written out, it is too long"))?;
        return cx.expr(finish(cx, state));
    }
    let Some(total) = sum(cx, call)? else {
        let reason =
            "Flink SQL has no lambdas: it can only add up an array's doubles, or its integers of up to 32 bits";
        return Err(if input.ty.has_unknown() { cx.needs_type(input, reason) } else { cx.refuse(call, reason) });
    };
    let result = cx.expr(finish(cx, total))?;
    if call.args.len() == 3 || !input.nullable {
        return Ok(result);
    }
    let json = paths::json_of(cx, input)?;
    Ok(sql!(cx, "CASE WHEN $0 IS NOT NULL THEN $1 END", json, result)?.typed(result.ty))
}

/// The state after a `Reduce` that adds each element, or a field of it. A JSON path adds in doubles, and skips NULLs.
fn sum<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    let (arena, start, step) = (cx.arena, call.args[1], call.args[2]);
    let (addition, ExprKind::Lambda([_, element])) = (step.args[0], step.kind) else { return Ok(None) };
    let term = match (addition.op(), addition.args) {
        (Some(Op::Number(NumberOp::Add)), &[a, b]) if is_element(step, a) => unwidened(b),
        (Some(Op::Number(NumberOp::Add)), &[a, b]) if is_element(step, b) => unwidened(a),
        _ => return Ok(None),
    };
    let is_zero = |value: ExprRef<'a>| {
        matches!(value.uncoerced().literal(), Some(Literal::Integer(0) | Literal::Decimal(0) | Literal::Float(0.0)))
            || value.integer() == Some(0)
            || (matches!(value.kind, ExprKind::Cast { .. }) && value.args[0].integer() == Some(0))
    };
    let (term, skips_nulls) = match term.args {
        &[value, default] if term.is(LogicOp::Coalesce) && is_zero(default) => (unwidened(value), true),
        _ => (term, false),
    };
    let of_element = lambda_of(cx, *element, term);
    let is_exact = match term.ty {
        Type::Double => start.ty == Type::Double && is_zero(start),
        ty => ty.integer_bits().is_some_and(|bits| bits <= 32) && (start.ty.is_integer() || start.ty == Type::Double),
    };
    let Some(terms) = projected(cx, call, of_element, term).filter(|_| is_exact) else { return Ok(None) };
    let mut json = paths::finite_json_of(cx, terms)?;
    if !skips_nulls && may_hold_null(cx, terms) {
        json = sql!(cx, "REGEXP_EXTRACT($0, '^(?!.*null).*', 0)", json)?;
    }
    let mut total = sql!(cx, "CAST(JSON_VALUE($0, '$.sum()' DEFAULT 0 ON ERROR) AS DOUBLE)", json)?;
    if start.ty.is_integer() {
        // From BIGINT, a narrower integer wraps round as the additions would have.
        total = cx.plain_cast(total, Type::BigInt)?;
        total = if start.ty == Type::BigInt { total } else { cx.plain_cast(total, start.ty)? };
    }
    let total = cx.opaque(total.typed(start.ty), start.ty);
    Ok(Some(if is_zero(start) { total } else { arena.alloc(addition.with_args(arena.slice(&[start, total]))) }))
}
