//! Operations on collections whose parts the query lists, as operations on those parts.

use dialects::common::collection::parameters;
use ir::op::CollectionOp::{self, *};
use ir::op::Comparison::Equal;
use ir::op::{LogicOp, NumberOp, TextOp};
use ir::{ExprKind, ExprRef, Type};

use crate::decompose::collection::known::{apply, is_small, items, member, pairs};
use crate::lower::Lowering;

pub fn simpler<'a>(cx: &Lowering<'a>, op: CollectionOp, call: ExprRef<'a>) -> Option<ExprRef<'a>> {
    let (arena, make, &base) = (cx.arena, cx.make(), call.args.first()?);
    let second = call.args.get(1).copied().unwrap_or(base);
    let listing = |items: &[ExprRef<'a>]| make.array(items, call.ty);
    let nonempty = |array| items(cx, array).filter(|items| !items.is_empty());
    let simpler = match op {
        Transform if let Some(fields) = fields_of(cx, base, second, second.args[0]) => fields,
        Lookup if base.is(MapConcat) && cx.may_open(base) => {
            let arms =
                base.args.iter().rev().flat_map(|&map| {
                    [make.test(ContainsKey, &[map, second]), arena.call(Lookup, &[map, second], call.ty)]
                });
            make.unless_null(base.args, arena.case(arena.collect(arms)))
        }
        Lookup if base.is(TransformValues) && cx.may_open(base) => {
            let value = arena.call(Lookup, &[base.args[0], second], parameters(base.args[1])[1].ty);
            make.when(make.test(ContainsKey, &[base.args[0], second]), apply(cx, base.args[1], &[second, value]))
        }
        Size { .. }
            if matches!(
                base.op(),
                Some(ir::Op::Collection(
                    Transform | Reverse | Sort { .. } | SortBy | Keys | Values | Entries | TransformValues
                ))
            ) && cx.may_open(base) =>
        {
            make.like(call, op, &base.args[..1], call.ty)
        }
        Size { .. } => {
            let count = |[condition, _]: [ExprRef<'a>; 2]| make.choose(condition, arena.integer(1), arena.integer(0));
            kept(cx, base)?.into_iter().map(count).reduce(|sum, count| make.add(sum, count))?
        }
        Join => {
            let text = |[condition, item]: [ExprRef<'a>; 2]| {
                make.when(condition, call.args.get(2).map_or(item, |null| make.or_else(item, null)))
            };
            let all = || Some(nonempty(base)?.into_iter().map(|item| [arena.boolean(true), item]).collect());
            let args = [second].into_iter().chain(kept(cx, base).or_else(all)?.into_iter().map(text));
            make.unless_null(call.args.get(2..)?, arena.call(TextOp::Join, arena.collect(args), Type::String))
        }
        Contains if !second.ty.is_nested() => make.test(LogicOp::In, &[&[second][..], &nonempty(base)?].concat()),
        Overlap => {
            let (list, array) =
                nonempty(second).map(|list| (list, base)).or_else(|| Some((nonempty(base)?, second)))?;
            list.iter()
                .all(|item| !item.nullable)
                .then(|| make.or(list.iter().map(|&item| make.test(Contains, &[array, item]))))?
        }
        Position => {
            let arms = nonempty(base)?
                .into_iter()
                .zip(1..)
                .flat_map(|(item, at)| [make.compare(second, Equal, item), make.constant(at, call.ty)]);
            make.unless_null(&[second], arena.case(arena.collect(arms.chain([make.constant(0, call.ty)]))))
        }
        Min | Max if !call.ty.is_nested() => match &nonempty(base)?[..] {
            &[only] => only,
            items => arena.call(if op == Min { NumberOp::Least } else { NumberOp::Greatest }, items, call.ty),
        },
        Exists => make.or(items(cx, base)?.into_iter().map(|item| apply(cx, second, &[item]))),
        ForAll => make.and(items(cx, base)?.into_iter().map(|item| apply(cx, second, &[item]))),
        Reduce => {
            let next = |state, item| Some(apply(cx, call.args[2], &[state, item])).filter(|state| is_small(&[state]));
            let state = items(cx, base)?.into_iter().try_fold(second, next)?;
            call.args.get(3).map_or(state, |end| apply(cx, end, &[state]))
        }
        Reverse => listing(&items(cx, base)?.into_iter().rev().collect::<Vec<_>>()),
        Append => listing(&[items(cx, base)?, vec![second]].concat()),
        Prepend => listing(&[vec![second], items(cx, base)?].concat()),
        Flatten => {
            let arrays = if base.is(Compact) { base.args[0] } else { base };
            listing(&items(cx, arrays)?.into_iter().map(|array| items(cx, array)).collect::<Option<Vec<_>>>()?.concat())
        }
        Slice => {
            let (all, start, length) = (items(cx, base)?, second.integer()?, call.args[2].integer()?);
            let skipped =
                usize::try_from(if start > 0 { start - 1 } else { all.len() as i64 + start }).unwrap_or(all.len());
            listing(&all.into_iter().skip(skipped).take(usize::try_from(length).ok()?).collect::<Vec<_>>())
        }
        ContainsKey => {
            let keys = pairs(cx, base)
                .filter(|pairs| !pairs.is_empty() && !second.ty.is_nested())?
                .into_iter()
                .map(|[key, _]| key);
            make.test(LogicOp::In, arena.collect([second].into_iter().chain(keys)))
        }
        _ => return None,
    };
    is_small(&[simpler]).then_some(simpler)
}

/// For a filter of listed elements, each one's condition and the element.
fn kept<'a>(cx: &Lowering<'a>, array: ExprRef<'a>) -> Option<Vec<[ExprRef<'a>; 2]>> {
    let all = (cx.may_open(array) && (array.is(Filter) || array.is(Compact))).then(|| items(cx, array.args[0]))??;
    let condition = |item, index| match array.args.get(1) {
        Some(lambda) => apply(cx, lambda, &[item, cx.arena.integer(index)]),
        None => cx.make().is_not_null(item),
    };
    (!all.is_empty()).then(|| all.into_iter().zip(0..).map(|(item, index)| [condition(item, index), item]).collect())
}

/// The array of `value` for each element, if that is the element or a field of it.
pub fn fields_of<'a>(
    cx: &Lowering<'a>,
    array: ExprRef<'a>,
    lambda: ExprRef<'a>,
    value: ExprRef<'a>,
) -> Option<ExprRef<'a>> {
    match value.kind {
        ExprKind::Field(name) if matches!(value.args[0].ty, Type::Struct(_)) => {
            Some(member(cx, ir::deeper(|| fields_of(cx, array, lambda, value.args[0]))?, name))
        }
        _ => (value.column_id() == Some(parameters(lambda).first()?.id)).then_some(array),
    }
}
