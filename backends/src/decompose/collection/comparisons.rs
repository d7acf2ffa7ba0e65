//! Comparisons of collections, in terms of their parts.

use dialects::common::collection::{element, entry};
use ir::op::CollectionOp::{self, ContainsKey, EqualParts, Filter, ForAll, Lookup, Order, ZipWith};
use ir::op::Comparison::{self, *};
use ir::op::LogicOp::{self, *};
use ir::{ExprRef, Result, Type};

use super::is_only_tested;
use super::known::{items, may_have_null_part, member, parts};
use crate::lower::Lowering;

/// A comparison of structs as those of their fields. `IN`, `BETWEEN` and `NULLIF` become plain comparisons, of arrays too.
pub fn by_fields<'a>(cx: &Lowering<'a>, op: LogicOp, call: ExprRef<'a>) -> ExprRef<'a> {
    let (make, a, b) = (cx.make(), call.args[0], call.args[1]);
    let nullable: Vec<_> = [a, b].into_iter().filter(|value| value.nullable && parts(cx, value).is_none()).collect();
    match op {
        In => make.or(call.args[1..].iter().map(|candidate| make.compare(a, Equal, candidate))),
        Between => make.and([make.compare(a, GreaterOrEqual, b), make.compare(a, LessOrEqual, call.args[2])]),
        NullIf => cx.arena.case(&[make.compare(a, Equal, b), cx.arena.null(a.ty), a]),
        Compare(comparison) => make.unless_null(&nullable, structs(cx, comparison, a, b)),
        _ => {
            let both_or_neither = (!nullable.is_empty()).then(|| make.compare(make.is_null(a), Equal, make.is_null(b)));
            let same = make.and([structs(cx, Equal, a, b)].into_iter().chain(both_or_neither));
            if op == Distinct { make.not(same) } else { same }
        }
    }
}

/// The two structs' fields, side by side.
fn fields<'a>(cx: &Lowering<'a>, a: ExprRef<'a>, b: ExprRef<'a>) -> Vec<[ExprRef<'a>; 2]> {
    let members = |value: ExprRef<'a>| {
        parts(cx, value)
            .unwrap_or_else(|| value.ty.fields().iter().map(|field| member(cx, value, field.name)).collect())
    };
    members(a).into_iter().zip(members(b)).map(Into::into).collect()
}

/// Compares field by field, where NULL equals NULL and comes first.
fn structs<'a>(cx: &Lowering<'a>, comparison: Comparison, a: ExprRef<'a>, b: ExprRef<'a>) -> ExprRef<'a> {
    let make = cx.make();
    let pairs = if matches!(comparison, Greater | GreaterOrEqual) { fields(cx, b, a) } else { fields(cx, a, b) };
    let same = |&[a, b]: &[ExprRef<'a>; 2]| {
        if a.nullable || b.nullable { make.not_distinct(a, b) } else { make.compare(a, Equal, b) }
    };
    let when_equal = cx.arena.boolean(matches!(comparison, LessOrEqual | GreaterOrEqual));
    match comparison {
        Equal => make.and(pairs.iter().map(same)),
        NotEqual => make.or(pairs.iter().map(|&[a, b]| make.distinct(a, b))),
        _ if pairs.is_empty() => when_equal,
        _ => {
            let first_difference = pairs
                .iter()
                .flat_map(|&[a, b]| [make.distinct(a, b), make.or_else(make.compare(a, Less, b), make.is_null(a))]);
            cx.arena.case(cx.arena.collect(first_difference.chain([when_equal])))
        }
    }
}

/// [`Order`] of two values.
pub fn order<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> ExprRef<'a> {
    let (arena, make, a, b) = (cx.arena, cx.make(), call.args[0], call.args[1]);
    let [before, same, after] = [-1, 0, 1].map(|order| arena.integer(order));
    let of = |a, b| make.never_null(Order, &[a, b], Type::Int);
    let is_first =
        |a: ExprRef<'a>, b| make.or(a.nullable.then(|| make.is_null(a)).into_iter().chain([make.compare(a, Less, b)]));
    let mut arms = vec![make.not_distinct(a, b), same];
    if !a.ty.is_nested() {
        arms.extend([is_first(a, b), before, after]);
        return arena.case(&arms);
    }
    for (value, order) in [(a, before), (b, after)].into_iter().filter(|(value, _)| value.nullable) {
        arms.extend([make.is_null(value), order]);
    }
    if let Type::Array(&item) = a.ty {
        let pair = ["p", "q"].map(|name| cx.parameter(name, item, call));
        let orders =
            make.over(ZipWith, &[a, b, make.lambda(&pair, of(arena.reference(&pair[0]), arena.reference(&pair[1])))]);
        let differs = cx.lambda_of("o", Type::Int, call, |order| make.compare(order, NotEqual, same));
        let first = make.at(make.over(Filter, &[orders, differs]), same);
        arms.push(make.or_else(first, make.choose(make.compare(make.size(a), Less, make.size(b)), before, after)));
        return arena.case(&arms);
    }
    let pairs = fields(cx, a, b);
    for (position, &[a, b]) in pairs.iter().enumerate() {
        let result = if a.ty.is_nested() { of(a, b) } else { make.choose(is_first(a, b), before, after) };
        arms.extend((position + 1 < pairs.len()).then(|| make.distinct(a, b)).into_iter().chain([result]));
    }
    arena.case(&arms)
}

/// Whether it makes no difference to this equality of `args[0]` and each other argument what a NULL part equals.
pub fn ignores_null_parts<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> bool {
    let is_full = |values: &[ExprRef<'a>]| values.iter().all(|value| !may_have_null_part(cx, value));
    let (subject, candidates) = (is_full(&call.args[..1]), is_full(&call.args[1..]));
    subject && candidates || (subject || candidates) && is_only_tested(cx, call)
}

/// [`EqualParts`].
pub fn equal_parts<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let (arena, make, a, b) = (cx.arena, cx.make(), call.args[0], call.args[1]);
    let equal = |a: ExprRef<'a>, b| match a.ty.is_nested() {
        true => make.test(EqualParts, &[a, b]),
        false => make.compare(a, Equal, b),
    };
    if !a.ty.contains(&|ty| matches!(ty, Type::Map(..))) && ignores_null_parts(cx, call) {
        return Ok(make.test(if call.args.len() == 2 { Compare(Equal) } else { In }, call.args));
    }
    if call.args.len() > 2 {
        return Ok(make.or(call.args[1..].iter().map(|candidate| equal(a, candidate))));
    }
    let are_as_long = make.compare(make.size(a), Equal, make.size(b));
    Ok(match a.ty {
        Type::Array(_) if let Some(items) = items(cx, b) => {
            let each = items.into_iter().zip(0..).map(|(item, index)| equal(make.at(a, arena.integer(index)), item));
            make.and([are_as_long].into_iter().chain(each))
        }
        Type::Array(_) => {
            let pair = ["p", "q"].map(|name| cx.parameter(name, element(a.ty), call));
            let each = make.lambda(&pair, equal(arena.reference(&pair[0]), arena.reference(&pair[1])));
            let holds = cx.lambda_of("same", Type::Boolean, call, |same| same);
            make.and([are_as_long, make.over(ForAll, &[make.over(ZipWith, &[a, b, each]), holds])])
        }
        Type::Map(..) => {
            let [key, value] = entry(a.ty);
            let holds = cx.lambda_of("k", key, call, |key| {
                let at = |map| arena.call(Lookup, &[map, key], value);
                make.and([make.test(ContainsKey, &[b, key]), equal(at(a), at(b))])
            });
            make.unless_null(&[b], make.and([are_as_long, make.over(CollectionOp::ForAll, &[make.keys(a), holds])]))
        }
        Type::Struct(_) => make.and(fields(cx, a, b).into_iter().map(|[a, b]| equal(a, b))),
        _ => return Err(cx.needs_type(call, "a NULL inside a collection makes its equality NULL")),
    })
}
