//! Aggregates and window functions.

use dialects::Legacy;
use dialects::spark::{SPARK_3_0, SPARK_3_2, SPARK_3_3, SPARK_3_4, SPARK_4_0};
use ir::op::AggregateOp::*;
use ir::op::Undefined;
use ir::{Aggregate, Bound, CastError, ExprRef, OnError, Query, Result, SortKey, Type, Window};

use crate::decompose::aggregate::{self as shared, Block, Rows, frames, grouping, statistic};
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn rewrite<'a>(cx: &mut Lowering<'a>, query: &'a Query<'a>) -> Result<Option<Query<'a>>> {
    let Some(block) = Block::of(cx, query) else { return Ok(None) };
    block.rewrite(
        |block, (aggregate, call)| match aggregate.op {
            Mode if block.cx.since(if aggregate.within_group.is_empty() { SPARK_3_4 } else { SPARK_4_0 }) => {}
            Mode | Frequencies | MultiMap => block.by_value(aggregate, call),
            Join if block.cx.since(SPARK_4_0) => {}
            op if shared::is_order_sensitive(op) => block.by_place_in_order(aggregate, call),
            _ => {}
        },
        true,
    )
}

pub fn lower<'a>(cx: &mut Lowering<'a>, aggregate: &'a Aggregate<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if let Some(adapted) = adapted(cx, aggregate, call)? {
        return cx.expr_as_held(adapted);
    }
    let (op, rows, is_ordered) = (aggregate.op, Rows::of(aggregate), !aggregate.within_group.is_empty());
    let head = match op {
        Sum | Average if matches!(call.ty, Type::Float | Type::TinyInt | Type::SmallInt | Type::Int) => None,
        Sum => return sum(cx, aggregate, call),
        Average if call.ty.is_decimal() && aggregate.on_error != OnError::Null => {
            return shared::mean_of_decimals(cx, call, dialects::spark::aggregate::mean_type, |cx, head| {
                rows.around(cx, head)
            });
        }
        Average if call.ty == Type::BigInt => None,
        Average if aggregate.on_error != OnError::Null || !cx.since(SPARK_3_3) => {
            let value = cx.expr(call.args[0].unwidened())?;
            return rows.call(cx, "avg", value);
        }
        First | Last | Nth | Lag | Lead if is_ordered => None,
        Lag | Lead | Nth if aggregate.ignore_nulls && !cx.since(SPARK_3_2) => None,
        First | Last if aggregate.ignore_nulls && !cx.since(SPARK_3_2) => {
            let value = cx.expr(call.args[0])?;
            Some(cx.function(if op == First { "first" } else { "last" }, &[value, cx.keyword("TRUE")]))
        }
        Join if aggregate.over.is_some() => None,
        Mode if is_ordered && cx.since(SPARK_4_0) => Some(cx.function("mode", &[])),
        Mode if is_ordered => None,
        GroupingId => return grouping_id(cx, call),
        _ => cx.native(op, call)?,
    };
    let Some(head) = head else { return shared::lower(cx, aggregate, call) };
    let mut sql = cx.with_distinct_and_filter(head, aggregate)?;
    if aggregate.ignore_nulls && cx.since(SPARK_3_2) && matches!(op, First | Last | Nth | Lag | Lead) {
        sql = cx.ignoring_nulls(sql);
    }
    aggregate.over.map_or(Ok(sql), |window| cx.over(sql, window))
}

/// The call with clauses that Spark takes, or `None` if its own are such.
fn adapted<'a>(cx: &Lowering<'a>, aggregate: &Aggregate<'a>, call: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    let (arena, op) = (cx.arena, aggregate.op);
    if let Some(plain) = shared::without_needless_order(arena, aggregate, call) {
        return Ok(Some(plain));
    }
    if aggregate.filter.is_some() && (aggregate.over.is_some() || !cx.since(SPARK_3_0)) {
        return shared::unfiltered(cx, aggregate, call).map(Some);
    }
    if let Some(window) = aggregate.over {
        if !cx.since(SPARK_3_0) && has_unsure_range(window) {
            return Err(cx.refuse(call, "Spark 2 measures a range only by integers, or back from a rising timestamp"));
        }
        if aggregate.distinct {
            return shared::over_distinct(cx, aggregate, call).map(Some);
        }
        if let Some(window) = self::window(cx, op, window)? {
            return Ok(Some(frames::over(arena, aggregate, call, window)));
        }
        if call.args.get(usize::from(op != Ntile)).is_some_and(|rows| !rows.is_constant() || aggregate.ignore_nulls) {
            return shared::with_plain_offset(cx, aggregate, call);
        }
    }
    let rows = Rows::of(aggregate);
    Ok(match op {
        Sum if aggregate.on_error != OnError::Null || !cx.since(SPARK_3_3) => {
            shared::wrapping_sum(cx, rows, call, cx.dialect.settings.ansi)
        }
        Statistic(it) if it.needs_two_rows() && cx.dialect.keeps(Legacy::NanStatistics) => {
            Some(statistic::if_defined(arena, rows, (it, Undefined::Nan), call))
        }
        _ => None,
    })
}

fn window<'a>(cx: &Lowering<'a>, op: ir::op::AggregateOp, window: &Window<'a>) -> Result<Option<Window<'a>>> {
    let arena = cx.arena;
    if op.needs_window() && window.order_by.is_empty() {
        return Ok(Some(frames::with_any_order(arena, window)));
    }
    let Some((key, frame)) = frames::measured_range(window) else {
        return if op.needs_window() { frames::standard(cx, op, window) } else { Ok(None) };
    };
    let ty = key.value.ty;
    if ty == Type::Date && frames::offsets(frame).any(|it| it.ty.is_interval() && frames::days(it).is_some()) {
        let in_days = |it, ahead| {
            Ok(frames::days(it).map_or(frames::bound(it, ahead), |days| frames::whole_bound(arena, days, ahead)))
        };
        return Ok(Some(Window { frame: Some(frames::map_offsets(frame, in_days)?), ..*window }));
    }
    // Spark converts the distance to the key's type.
    let is_narrow = matches!(ty, Type::TinyInt | Type::SmallInt);
    if is_narrow && frames::offsets(frame).any(|it| it.folded() != Some(0)) {
        let value = arena.alloc(ir::Expr { via: None, ..*arena.coerce(key.value, Type::Int, CastError::Lenient) });
        return Ok(Some(Window { order_by: arena.slice(&[SortKey { value, ..key }]), ..*window }));
    }
    Ok(None)
}

fn sum<'a>(cx: &mut Lowering<'a>, aggregate: &Aggregate<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let value = call.args[0];
    let is_widened = call.ty == Type::BigInt || value.unwidened().ty == Type::Float;
    let value = cx.expr(if is_widened { value.unwidened() } else { value })?;
    let (ty, may_overflow) = match value.ty {
        Type::Decimal(precision, scale) if call.ty.is_decimal() => {
            (Type::Decimal((precision + 10).min(Type::MAX_PRECISION), scale), precision + 10 > Type::MAX_PRECISION)
        }
        _ => (call.ty, false),
    };
    let gives_null = match aggregate.on_error {
        OnError::Lenient => may_overflow && cx.dialect.settings.ansi,
        on_error => on_error == OnError::Null,
    };
    let name = if gives_null && cx.since(SPARK_3_3) { "try_sum" } else { "sum" };
    Ok(Rows::of(aggregate).call(cx, name, value)?.typed(ty))
}

/// Spark's `grouping_id` takes only the block's keys.
fn grouping_id<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let is_whole = cx.block().is_some_and(|block| block.has_grouping_sets()) && grouping::are_all_keys(cx, call.args);
    if !is_whole || (call.args.len() == 1 && call.ty != Type::BigInt) {
        return grouping::bit_by_bit(cx, call, Type::TinyInt);
    }
    let held = if cx.dialect.keeps(Legacy::IntGroupingId) { Type::Int } else { Type::BigInt };
    let keys = cx.keys(call.args)?;
    grouping::as_wide(cx, cx.function("grouping_id", keys).typed(held), call.ty)
}

/// Whether Spark 2 may fail on the frame's distances.
fn has_unsure_range(window: &Window<'_>) -> bool {
    let Some((key, frame)) = frames::measured_range(window) else { return false };
    [frame.start, frame.end].iter().any(|bound| match *bound {
        Bound::Preceding(distance) if distance.ty.is_interval() => key.descending || key.value.ty == Type::Date,
        Bound::Following(distance) if distance.ty.is_interval() => true,
        Bound::Preceding(_) | Bound::Following(_) => key.value.ty.is_decimal(),
        _ => false,
    })
}
