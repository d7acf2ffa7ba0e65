//! Searching, sorting and making arrays.

use dialects::common::collection::{element as element_type, parameters};
use ir::op::CollectionOp::{self, *};
use ir::op::Comparison::*;
use ir::op::{Indexing, LogicOp};
use ir::{Assumption, CaseParts, ExprKind, ExprRef, Literal, OnError, Result, Type};

use crate::decompose::collection::known::{DAY, elements_may_have_null_part, may_have_null_part, may_hold_null};
use crate::decompose::number::facts;
use crate::lower::Lowering;
use crate::sql::Sql;

/// The most elements that `sequence` and `repeat` make.
const LONGEST: i64 = 10_000;

/// The call in other operations, where Trino's own function treats NULL otherwise or fails on a NULL part.
pub fn simpler<'a>(cx: &mut Lowering<'a>, op: CollectionOp, call: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    let (arena, make, Some(&array)) = (cx.arena, cx.make(), call.args.first()) else { return Ok(None) };
    let (item, second) = (element_type(array.ty), call.args.get(1).copied().unwrap_or(array));
    let is_search = matches!(op, Contains | Position | Remove);
    if (is_search || matches!(op, Max | Overlap))
        && item.is_float()
        && cx.options.strict
        && !cx.assumes(Assumption::FiniteFloats)
    {
        return Err(cx.refuse(call, "its array functions take NaN to equal nothing").unless(Assumption::FiniteFloats));
    }
    let is_open =
        |cx: &Lowering<'a>| elements_may_have_null_part(cx, array) || (is_search && may_have_null_part(cx, second));
    let sorted = |cx: &mut Lowering<'a>, array, ascending: bool, nulls_are_smallest: bool| {
        let pair = ["a", "b"].map(|name| cx.parameter(name, item, call));
        let [a, b] = pair.map(|side| arena.reference(&side));
        let order = make.never_null(Order, &if ascending { [a, b] } else { [b, a] }, Type::Int);
        let last = [
            make.not_distinct(a, b),
            arena.integer(0),
            make.is_null(a),
            arena.integer(1),
            make.is_null(b),
            arena.integer(-1),
            order,
        ];
        make.same(SortBy, &[array, make.lambda(&pair, if nulls_are_smallest { order } else { arena.case(&last) })])
    };
    Ok(Some(match op {
        Contains if is_open(cx) => {
            let is_it = cx.lambda_of("x", item, call, |item| make.compare(item, Equal, second));
            make.unless_null(&[second], make.over(Exists, &[array, is_it]))
        }
        Position if is_open(cx) => {
            let are_it =
                make.over(Transform, &[array, cx.lambda_of("x", item, call, |item| make.not_distinct(item, second))]);
            make.unless_null(&[second], make.total(Position, &[are_it, arena.boolean(true)], call.ty))
        }
        Remove if is_open(cx) => {
            let differs = cx.lambda_of("x", item, call, |item| make.distinct(item, second));
            make.unless_null(&[second], make.over(Filter, &[array, differs]))
        }
        Overlap if item.is_nested() => {
            let is_shared = cx.lambda_of("x", item, call, |item| make.test(Contains, &[second, item]));
            let is_empty = make.compare(make.size(second), Equal, arena.integer(0));
            make.unless_null(
                call.args,
                make.choose(is_empty, arena.boolean(false), make.over(Exists, &[array, is_shared])),
            )
        }
        Min | Max if is_open(cx) => {
            make.at(sorted(cx, make.same(Compact, &[array]), op == Min, true), arena.integer(0))
        }
        Min | Max => {
            make.like(call, if op == Min { MinOfAll } else { MaxOfAll }, &[make.same(Compact, &[array])], call.ty)
        }
        Sort { nulls_are_smallest } => {
            let ascending = call.args.get(1).map_or(Some(true), |ascending| ascending.boolean());
            let ascending = ascending.ok_or_else(|| cx.refuse(call, "the direction is not a constant"))?;
            let own = make.same(Sort { nulls_are_smallest: false }, &[array]);
            match is_open(cx) || (nulls_are_smallest && may_hold_null(cx, array)) {
                true => sorted(cx, array, ascending, nulls_are_smallest),
                false if !nulls_are_smallest => return Ok(None),
                false if ascending => own,
                false => make.same(Reverse, &[own]),
            }
        }
        Intersect if cx.is_only_used(call, is_unordered) => make.same(IntersectLongerFirst, call.args),
        Repeat if second.integer().is_some_and(|count| count > LONGEST) => {
            return Err(cx.refuse(call, format!("`repeat` makes at most {LONGEST} elements")));
        }
        Repeat if !call.raises() => {
            let count = match facts::of(cx, second).low >= 0.0 {
                true => second,
                false => make.choose(make.compare(second, Less, arena.integer(0)), arena.integer(0), second),
            };
            make.on_error(make.like(call, Repeat, &[array, count], call.ty), OnError::Raise)
        }
        _ => return Ok(None),
    }))
}

fn is_unordered(how: crate::lower::Use<'_>) -> bool {
    matches!(how, crate::lower::Use::Argument(reader)
        if matches!(reader.op(), Some(ir::Op::Collection(Size { .. } | Sort { .. } | Min | Max | Contains))))
}

/// A subscript fails outside the array. `element_at` counts a negative index from the end, and fails on 0.
pub fn element<'a>(cx: &mut Lowering<'a>, indexing: Indexing, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (make, base, index) = (cx.make(), call.args[0], call.args[1].unwidened());
    let ordinal = if indexing == Indexing::FromZero { make.plus(index, 1) } else { index };
    let lowest = facts::of(cx, ordinal).low;
    if indexing != Indexing::FromOne && base.ty != Type::Unknown && ordinal.integer().is_some_and(|ordinal| ordinal < 1)
    {
        return cx.expr(cx.arena.null(call.ty));
    }
    let (array, written) = (cx.expr(base)?, cx.expr_as_held(ordinal)?);
    let sql = match indexing {
        Indexing::FromOne if call.raises() && lowest >= 1.0 && base.ty != Type::Unknown => {
            sql!(cx, "$0[$1]", array, written)?
        }
        Indexing::FromOne => sql!(cx, "element_at($0, $1)", array, written)?,
        _ if call.raises() => sql!(cx, "$0[$1]", array, written)?,
        _ if lowest >= 1.0 => sql!(cx, "element_at($0, $1)", array, written)?,
        _ => sql!(cx, "element_at($0, NULLIF(GREATEST($1, 0), 0))", array, written)?,
    };
    let takes_key = indexing == Indexing::FromOne || (indexing == Indexing::Ordinal && call.raises());
    if base.ty == Type::Unknown && !takes_key {
        return cx.guess(cx.needs_type(base, "Trino counts an array from 1, but a map's key stays as it is"), sql);
    }
    Ok(sql)
}

/// Trino's integers are `BIGINT`, and it takes only whole days between dates.
pub fn sequence<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (ty, step) = (element_type(call.ty), call.args.get(2));
    if let (Some(first), Some(last)) = (call.args[0].folded(), call.args[1].folded())
        && let Some(step) = step.map_or(Some(1), |step| step.folded())
        && first.abs_diff(last).checked_div(step.unsigned_abs()).is_some_and(|steps| steps >= LONGEST as u64)
    {
        return Err(cx.refuse(call, format!("`sequence` makes at most {LONGEST} elements")));
    }
    let has_hours =
        matches!(step.and_then(|step| step.literal()), Some(Literal::Interval(step)) if step.micros % DAY != 0);
    if ty == Type::Date && has_hours {
        return Err(cx.refuse(call, "it takes only whole days or months between dates"));
    }
    let mut args = Vec::with_capacity(3);
    for arg in call.args {
        args.push(cx.expr_as_held(if ty.is_integer() { arg.unwidened() } else { arg })?);
    }
    if ty.is_timestamp() && step.is_none() {
        args.push(sql!(cx, "IF($0 <= $1, 1, -1) * INTERVAL '1' DAY", args[0], args[1])?);
    }
    let sql = cx.function("sequence", &args);
    if ty.is_integer() && ty != Type::BigInt { cx.plain_cast(sql, call.ty) } else { Ok(sql) }
}

/// The comparator may give only -1, 0 and 1.
pub fn sort_by<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (array, lambda) = (cx.expr(call.args[0])?, call.args[1]);
    if is_sign(lambda.args[0]) {
        let lambda = cx.expr(lambda)?;
        return sql!(cx, "array_sort($0, $1)", array, lambda);
    }
    let order = cx.expr(lambda.args[0])?;
    sql!(cx, "array_sort($0, $1 -> sign($2))", array, cx.column_list(parameters(lambda))?, order)
}

fn is_sign(order: ExprRef<'_>) -> bool {
    match order.kind {
        ExprKind::Case { operand } => {
            CaseParts::new(order.args, operand).results().all(|result| ir::deeper(|| is_sign(result)))
        }
        _ if order.is(LogicOp::If) => order.args[1..].iter().all(|result| ir::deeper(|| is_sign(result))),
        _ => order.is(Order) || order.integer().is_some_and(|order| (-1..=1).contains(&order)),
    }
}
