//! Windows as Flink takes them.

use std::mem::discriminant;

use dialects::flink::FLINK_2;
use ir::op::{AggregateOp, CollectionOp, NumberOp};
use ir::*;

use super::range;
use crate::decompose::aggregate::frames::*;
use crate::lower::Lowering;
use crate::sql::Sql;

/// The call over other windows, or `None` if Flink takes its own as it is.
pub fn adapted<'a>(
    cx: &mut Lowering<'a>,
    call: ExprRef<'a>,
    aggregate: &Aggregate<'a>,
    window: &'a Window<'a>,
) -> Result<Option<Sql<'a>>> {
    let arena = cx.arena;
    let over = |window| over(arena, aggregate, call, window);
    let op = aggregate.op;
    if let Some(window) = standard(cx, op, window)? {
        return cx.expr_as_held(over(window)).map(Some);
    }
    let replacement = match window.frame {
        _ if repeats_a_definition(cx, window) => over(*window),
        _ if window.order_by.iter().any(|key| key.value.is(CollectionOp::Struct) && !key.value.args.is_empty()) => {
            over(Window { order_by: by_fields(arena, window.order_by), ..*window })
        }
        None if window.order_by.is_empty() && matches!(op, AggregateOp::Lag | AggregateOp::Lead) => {
            over(with_any_order(arena, window))
        }
        _ if op.ranks() => match ranking(cx, call, op, window)? {
            Some(Ranking::Window(window)) => over(window),
            Some(Ranking::Value(value)) => value,
            None => return Ok(None),
        },
        None => return Ok(None),
        Some(frame) if !has_offsets(frame) => match whole_peers(cx, call, op, window, frame)? {
            Some(window) => over(window),
            None => return Ok(None),
        },
        Some(frame) if frame.unit == FrameUnit::Rows => return Ok(None),
        Some(_) if window.order_by.iter().any(|key| key.value.ty.is_float()) => {
            let why = "Flink rounds the distance between floating-point keys otherwise, and so moves the frame's edge";
            let near = super::over_plain_window(cx, aggregate, call)?;
            return cx.guess(cx.refuse_at(window.span, "this range", why), near).map(Some);
        }
        Some(frame) => match range::adapted(cx, window, frame, over)? {
            Some(calls) => calls,
            None => return Ok(None),
        },
    };
    cx.expr_as_held(replacement).map(Some)
}

/// Flink rejects a `WINDOW` clause that has one definition under two names.
fn repeats_a_definition<'a>(cx: &Lowering<'a>, window: &Window<'a>) -> bool {
    let shape = |window: &Window<'a>| {
        let bound = |bound: Bound<'a>| match bound {
            Bound::Preceding(distance) | Bound::Following(distance) => (discriminant(&bound), distance.literal()),
            _ => (discriminant(&bound), None),
        };
        window.frame.map(|frame| (frame.unit, bound(frame.start), bound(frame.end)))
    };
    let named = cx.block().filter(|_| window.name.is_some()).map_or(&[][..], |block| block.windows);
    let mut earlier = named.iter().take_while(|other| other.name != window.name);
    earlier.any(|other| other.has_keys_of(window) && shape(other) == shape(window))
}

/// Whether Flink computes two windows after one sort.
pub fn sorts_alike<'a>(a: &Window<'a>, b: &Window<'a>) -> bool {
    let keeps_keys = |window: &Window<'a>| {
        window.frame.is_none_or(|frame| frame.unit == FrameUnit::Rows)
            && window.order_by.iter().all(|key| !is_fixed(key.value) && !key.value.ty.is_nested())
    };
    keeps_keys(a) && keeps_keys(b) && a.has_keys_of(b)
}

enum Ranking<'a> {
    Window(Window<'a>),
    Value(ExprRef<'a>),
}

/// Flink ranks neither by constants alone nor by nested values.
fn ranking<'a>(
    cx: &Lowering<'a>,
    call: ExprRef<'a>,
    op: AggregateOp,
    window: &Window<'a>,
) -> Result<Option<Ranking<'a>>> {
    use AggregateOp::*;
    let arena = cx.arena;
    if !window.order_by.iter().all(|key| is_fixed(key.value)) {
        let is_nested = window.order_by.iter().any(|key| key.value.ty.is_nested() || key.value.ty == Type::Binary);
        if is_nested && matches!(op, Rank | DenseRank | PercentRank) {
            return Err(cx.refuse(call, "Flink does not rank by arrays, structs or bytes"));
        }
        return Ok(None);
    }
    // All rows tie.
    Ok(Some(match op {
        Rank | DenseRank => Ranking::Value(arena.integer(1)),
        PercentRank => Ranking::Value(arena.literal(Literal::Float(0.0), Type::Double)),
        CumeDist => Ranking::Value(arena.literal(Literal::Float(1.0), Type::Double)),
        _ => {
            let tie = window.partition_by.iter().copied().find(|key| !is_fixed(key));
            let value = tie.unwrap_or_else(|| arena.call(NumberOp::Random, &[], Type::Double));
            Ranking::Window(Window { order_by: arena.slice(&[ascending(value)]), ..*window })
        }
    }))
}

/// Whether a key is a constant, or the `(SELECT NULL)` that stands for one.
fn is_fixed(key: ExprRef<'_>) -> bool {
    match key.kind {
        ExprKind::Subquery(SubqueryKind::Scalar, query) => query
            .select()
            .is_some_and(|block| block.from.is_none() && block.projections().all(|p| p.value.is_constant())),
        _ => key.is_constant(),
    }
}

/// Flink 1.20 takes `RANGE` only with exactly one sort key.
fn whole_peers<'a>(
    cx: &Lowering<'a>,
    call: ExprRef<'a>,
    op: AggregateOp,
    window: &Window<'a>,
    frame: Frame<'a>,
) -> Result<Option<Window<'a>>> {
    if frame.unit == FrameUnit::Rows || window.order_by.len() == 1 || cx.since(FLINK_2) {
        return Ok(None);
    }
    let (arena, unframed) = (cx.arena, Window { frame: None, ..*window });
    let follows_order = matches!(op, AggregateOp::First | AggregateOp::Last | AggregateOp::Nth | AggregateOp::List);
    Ok(Some(match reaches_ends(window) {
        _ if window.order_by.is_empty() => unframed,
        (true, false) => unframed,
        (true, true) => Window { frame: Some(Frame { unit: FrameUnit::Rows, ..frame }), ..*window },
        (false, true) if follows_order => return Err(cx.refuse(call, "a range over several keys came with Flink 2")),
        (false, true) => Window { order_by: arena.collect(window.order_by.iter().map(SortKey::reversed)), ..unframed },
        (false, false) => {
            let keys = window.partition_by.iter().copied().chain(window.order_by.iter().map(|key| key.value));
            Window { partition_by: arena.collect(keys), order_by: &[], ..unframed }
        }
    }))
}
