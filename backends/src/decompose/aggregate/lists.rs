//! Aggregates that keep values as they are, in terms of a plain list or a maximum. A struct round a value keeps it
//! from being skipped as NULL, and carries the keys to sort it by.

use ir::op::AggregateOp::*;
use ir::op::{CollectionOp, Comparison, Indexing, LogicOp, NumberOp, TimeOp, TimeUnit};
use ir::*;

use super::frames::{by_fields, constant};
use super::{Rows, all_present, count_is, field, has_maps, masked, tuple};
use crate::decompose::number::facts;
use crate::lower::Lowering;

pub fn decompose<'a>(cx: &Lowering<'a>, aggregate: &Aggregate<'a>, call: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    let (arena, rows, order, skips) = (cx.arena, Rows::of(aggregate), aggregate.within_group, aggregate.ignore_nulls);
    let Some(&value) = call.args.first() else { return Ok(None) };
    // NULL unless some row has all of `counted`.
    let if_any = |counted: &[ExprRef<'a>], result| {
        let is_sure = !rows.may_be_none(cx) && cx.block().is_some() && counted.iter().all(|value| !value.nullable);
        let any = count_is(arena, rows.distinct(false).count(arena, counted), Comparison::Greater, 0);
        masked(arena, (!is_sure).then_some(any), result)
    };
    let element = |position: i64, order| {
        let args = [rows.list(arena, value, order, skips || !value.nullable), arena.integer(position)];
        arena.call(CollectionOp::Element(Indexing::FromOne), &args, call.ty)
    };
    let map_of = |entries| {
        let op = CollectionOp::MapFromEntries.into();
        let kind = ExprKind::Call { op, on_error: aggregate.on_error, spelling: aggregate.spelling };
        if_any(&[value], arena.alloc(Expr::new(kind, arena.slice(&[entries]), call.ty)))
    };
    Ok(Some(match aggregate.op {
        ListWithNulls => list(cx, aggregate, call)?,
        ListOrNull => if_any(if skips { call.args } else { &[] }, rows.list(arena, value, order, skips)),
        Join => {
            let args = [rows.list(arena, value, order, true), call.args.get(1).copied().unwrap_or(arena.string(""))];
            if_any(&[value], arena.call(CollectionOp::Join, &args, call.ty))
        }
        // The last of equal keys wins.
        Map => {
            let order = arena.collect(order.iter().map(SortKey::reversed));
            map_of(rows.having_all(cx, &[value]).list(arena, tuple(arena, call.args), order, true))
        }
        MapUnion => {
            let Type::Map(key, held) = call.ty else { return Err(cx.needs_type(call, "its entries need a type")) };
            let fields = [("key", key), ("value", held)].map(|(name, &ty)| Field { name: Name::new(name), ty });
            let ty = Type::Array(arena.alloc(Type::Struct(arena.slice(&fields))));
            let lists = rows.list(arena, arena.call(CollectionOp::Entries, &[value], ty), &[], true);
            map_of(arena.call(CollectionOp::Flatten, &[lists], ty))
        }
        MinBy | MaxBy if has_maps(value.ty) => {
            return Err(cx.refuse(call, "the target can only take the extreme of a struct, and maps have no order"));
        }
        MinBy | MaxBy => {
            let key = call.args[1];
            let pair = masked(arena, all_present(cx, &[key]), tuple(arena, &[key, value]));
            field(arena, rows.apply(arena, if aggregate.op == MinBy { Min } else { Max }, &[pair], pair.ty), 1)
        }
        First => element(1, order),
        Last => element(-1, order),
        Nth => element(constant(cx, call.args[1])?.max(1), &[]),
        Lag | Lead if skips => return skipping(cx, aggregate, call).map(Some),
        _ => return Ok(None),
    }))
}

/// `Lag` or `Lead` that counts only the rows with a value.
fn skipping<'a>(cx: &Lowering<'a>, aggregate: &Aggregate<'a>, call: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let (arena, value, one) = (cx.arena, call.args[0], cx.arena.integer(1));
    let window = aggregate.over.ok_or_else(|| cx.refuse(call, "it needs a window"))?;
    let distance = call.args.get(1).map_or(Ok(1), |distance| constant(cx, distance))?;
    let (pick, start, end, position) = match aggregate.op {
        Lead => (First, Bound::Following(one), Bound::UnboundedFollowing, distance),
        _ => (Last, Bound::UnboundedPreceding, Bound::Preceding(one), -distance),
    };
    let frame = Some(Frame { unit: FrameUnit::Rows, start, end, short: false });
    let rows = Rows::of(aggregate).over(arena.alloc(Window { name: None, frame, ..*window }));
    let found = match distance {
        0 => return Ok(value),
        1 => rows.build(arena, Aggregate { ignore_nulls: true, ..Aggregate::plain(pick) }, &[value], call.ty),
        _ => {
            let args = [rows.list(arena, value, &[], true), arena.integer(position)];
            arena.call(CollectionOp::Element(Indexing::FromOne), &args, call.ty)
        }
    };
    Ok(call.args.get(2).map_or(found, |default| arena.call(LogicOp::Coalesce, &[found, default], call.ty)))
}

/// `ListWithNulls` from `List`.
fn list<'a>(cx: &Lowering<'a>, aggregate: &Aggregate<'a>, call: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let (arena, rows, value, order) = (cx.arena, Rows::of(aggregate), call.args[0], aggregate.within_group);
    let skips = aggregate.ignore_nulls || !value.nullable;
    let sorted = |list: ExprRef<'a>, descending: bool| {
        let args = [list, arena.boolean(false)];
        let sort = CollectionOp::Sort { nulls_are_smallest: true };
        arena.alloc(arena.call(sort, &args[..1 + usize::from(descending)], list.ty).nullable_if(false))
    };
    match order {
        [] if skips => return Ok(rows.list(arena, value, &[], true)),
        [] => return Ok(field(arena, rows.list(arena, tuple(arena, &[value]), &[], true), 0)),
        [key] if skips && key.value.same_as(value) && (!key.descending || cx.has_function(CollectionOp::Reverse)) => {
            return Ok(sorted(rows.list(arena, value, &[], true), key.descending));
        }
        _ => {}
    }
    let order = by_fields(arena, order);
    let descending = direction(cx, order).filter(|_| !has_maps(value.ty)).ok_or_else(|| {
        cx.refuse(call, "the target can only sort the values as structs, which go one way and may hold no map")
    })?;
    let mut parts = arena.list(order.len() + 1);
    for key in order {
        if key.value.nullable && key.nulls_first == descending && !(skips && key.value.same_as(value)) {
            parts.push(arena.alloc(arena.call(LogicOp::IsNull, &[key.value], Type::Boolean).nullable_if(false)));
        }
        parts.extend(if key.descending == descending { Some(key.value) } else { mirrored(cx, key.value) });
    }
    let position = parts.iter().position(|part| part.same_as(value)).unwrap_or(parts.len());
    parts.extend((position == parts.len()).then_some(value));
    let rows = if skips { rows.having_all(cx, &[value]) } else { rows };
    Ok(field(arena, sorted(rows.list(arena, tuple(arena, &parts), &[], true), descending), position))
}

/// Whether one sort must descend to give this order, or `None` if no one sort gives it.
pub fn direction<'a>(cx: &Lowering<'a>, order: &[SortKey<'a>]) -> Option<bool> {
    let works =
        |descending: &bool| order.iter().all(|key| key.descending == *descending || mirrored(cx, key.value).is_some());
    let first = order.first().is_some_and(|key| key.descending);
    [first, !first].into_iter().find(works)
}

/// A value that sorts the other way round.
fn mirrored<'a>(cx: &Lowering<'a>, key: ExprRef<'a>) -> Option<ExprRef<'a>> {
    let arena = cx.arena;
    let since_epoch = |unit, ty| mirrored(cx, arena.call(TimeOp::ToEpoch(unit), &[key], ty));
    match key.ty {
        Type::Boolean => Some(arena.call(LogicOp::Not, &[key], key.ty)),
        Type::Date => since_epoch(TimeUnit::Day, Type::Int),
        Type::Timestamp(_) => since_epoch(TimeUnit::Microsecond, Type::BigInt),
        ty if ty.is_integer() => Some(arena.call(NumberOp::BitNot, &[key], ty)),
        ty if ty.is_numeric() && !facts::of(cx, key).may_be_nan => Some(arena.call(NumberOp::Negate, &[key], ty)),
        _ => None,
    }
}
