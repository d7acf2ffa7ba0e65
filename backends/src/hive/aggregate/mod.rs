//! Aggregates and window functions.

mod range;

use dialects::hive::aggregate::mean_type;
use dialects::hive::{HIVE_3, HIVE_4};
use ir::op::AggregateOp::*;
use ir::op::{Statistic as Stat, Undefined};
use ir::*;

use crate::decompose::aggregate::{self as shared, Block, Lacks, Rows, frames, grouping, statistic};
use crate::decompose::number::facts;
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn rewrite<'a>(cx: &mut Lowering<'a>, query: &'a Query<'a>) -> Result<Option<Query<'a>>> {
    let Some(mut block) = Block::of(cx, query) else { return Ok(None) };
    if hides_aggregates(&block) {
        return Ok(Some(block.windows_after_groups()));
    }
    if let Some(hidden) = hidden_distinct(&block) {
        return Ok(Some(crate::rewrite::after_aggregation(block.cx, query, block.select, |node| node.same_as(hidden))));
    }
    if block.grouped.iter().any(|(aggregate, _)| matches!(aggregate.op, List | Set)) {
        let lacks = Lacks { lambdas: true, fields: false, skipping: false, sort: |key, _| Some(key.descending) };
        block.outputs().for_each(|value| block.fuse_lists(value, lacks));
    }
    if let Some((aggregate, call)) = block.lone_pick().filter(|(_, call)| !shared::has_maps(call.ty)) {
        block.replace(call, Aggregate { op: Max, ignore_nulls: false, ..*aggregate }, call.args);
    }
    block.rewrite(
        |block, (aggregate, call)| match aggregate.op {
            Mode => block.by_value(aggregate, call),
            Statistic(shape @ (Stat::Skewness | Stat::Kurtosis)) => block.by_moments(aggregate, call, shape),
            StatisticOr(Stat::Skewness | Stat::Kurtosis, _) => _ = block.decompose(aggregate, call),
            op if shared::is_order_sensitive(op) => block.by_place_in_order(aggregate, call),
            _ => {}
        },
        false,
    )
}

/// Hive does not look for aggregates in a window function's arguments or in a `WINDOW` clause. It finds those that
/// are a select item too.
fn hides_aggregates(block: &Block<'_, '_>) -> bool {
    if block.grouped.is_empty() || block.windowed.is_empty() {
        return false;
    }
    let items: ExprIndex<'_> = block.select.projections().map(|item| item.value).collect();
    let is_hidden =
        |node: ExprRef<'_>| node.aggregate().is_some_and(|it| it.over.is_none()) && items.position(node).is_none();
    block.windowed.iter().any(|&(aggregate, call)| {
        let is_named = aggregate.over.is_some_and(|window| window.name.is_some());
        if is_named { call.any(is_hidden) } else { call.args.iter().any(|arg| arg.any(is_hidden)) }
    })
}

/// An aggregate with `DISTINCT` that only `HAVING` has, whose arguments Hive does not find.
fn hidden_distinct<'a>(block: &Block<'a, '_>) -> Option<ExprRef<'a>> {
    let having = block.select.having?;
    let is_selected =
        |call: ExprRef<'a>| block.select.projections().any(|item| item.value.any(|node| node.same_as(call)));
    let distinct = block.grouped.iter().filter(|(aggregate, _)| aggregate.distinct || aggregate.op == CountEstimate);
    distinct.map(|&(_, call)| call).find(|&call| having.any(|node| std::ptr::eq(node, call)) && !is_selected(call))
}

pub fn lower<'a>(cx: &mut Lowering<'a>, aggregate: &'a Aggregate<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if let Some(adapted) = adapted(cx, aggregate, call)? {
        return cx.expr_as_held(adapted);
    }
    let (op, rows) = (aggregate.op, Rows::of(aggregate));
    let head = match (op, call.args) {
        (Count, [_, _, ..]) if !aggregate.distinct => None,
        (Count, [_, _, ..]) => {
            let args = cx.exprs(call.args)?;
            Some(cx.function("count", args))
        }
        (Sum | Average, _) if matches!(call.ty, Type::Float | Type::TinyInt | Type::SmallInt | Type::Int) => None,
        (Sum | Average, _) if call.ty.is_interval() => return Err(cx.refuse(call, "Hive does not add intervals up")),
        (Average, _) if call.ty == Type::BigInt => None,
        (Average, _) if call.ty.is_decimal() => {
            return shared::mean_of_decimals(cx, call, mean_type, |cx, head| total(cx, head, aggregate, call));
        }
        (Sum | Average, [value]) => {
            let (narrow, name) = (value.unwidened(), if op == Sum { "sum" } else { "avg" });
            let value =
                cx.expr_as_held(if call.ty == Type::BigInt || narrow.ty == Type::Float { narrow } else { value })?;
            let ty = match value.ty {
                Type::Decimal(precision, scale) => Type::Decimal((precision + 10).min(Type::MAX_PRECISION), scale),
                _ => call.ty,
            };
            Some(cx.function(name, &[value]).typed(ty))
        }
        (Min, [pair]) if is_pair(pair) => {
            let pair = cx.expr(pair)?;
            Some(cx.function("min", &[pair]))
        }
        (First | Last, [value]) if aggregate.over.is_some() && aggregate.within_group.is_empty() => {
            let args = [cx.expr(value)?, cx.keyword("TRUE")];
            let name = if op == First { "first_value" } else { "last_value" };
            Some(cx.function(name, &args[..1 + usize::from(aggregate.ignore_nulls)]))
        }
        (First | Last | ContinuousPercentile | DiscretePercentile, _) => None,
        (Lag | Lead, _) if aggregate.ignore_nulls => None,
        (Percentile, [value, ..]) if !value.ty.is_integer() => None,
        (RoughPercentile, [value, fraction, ..]) if !call.ty.contains(&|ty| ty == Type::Double) => {
            let ty = if call.ty.is_nested() { Type::Array(&Type::Double) } else { Type::Double };
            let args = [cx.arena.coerce(value, Type::Double, CastError::Lenient), fraction];
            return cx.expr(cx.arena.coerce(rows.apply(cx.arena, op, &args, ty), call.ty, CastError::Raise));
        }
        (Grouping | GroupingId, _) => return grouping_id(cx, call),
        _ => cx.native(op, call)?,
    };
    match head {
        Some(head) if matches!(op, Sum | Average) => total(cx, head, aggregate, call),
        Some(head) => with_clauses(cx, head, aggregate),
        None => shared::lower(cx, aggregate, call),
    }
}

/// The call in a form that Hive takes, or `None` if its own is one.
fn adapted<'a>(cx: &Lowering<'a>, aggregate: &Aggregate<'a>, call: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    let (arena, op, rows) = (cx.arena, aggregate.op, Rows::of(aggregate));
    if let Some(plain) = shared::without_needless_order(arena, aggregate, call) {
        return Ok(Some(plain));
    }
    if aggregate.filter.is_some() {
        return shared::unfiltered(cx, aggregate, call).map(Some);
    }
    if let Some(window) = aggregate.over {
        let is_whole = frames::reaches_ends(window) == (true, true);
        if aggregate.distinct && !(is_whole && matches!((op, call.args), (Count | Sum | Average, [_]))) {
            return shared::over_distinct(cx, aggregate, call).map(Some);
        }
        if let Some(window) = frames::standard(cx, op, window)? {
            return Ok(Some(frames::over(arena, aggregate, call, window)));
        }
        if let Some(call) = shared::with_plain_offset(cx, aggregate, call)? {
            return Ok(Some(call));
        }
    }
    Ok(match (op, call.args) {
        (Sum, _) => shared::wrapping_sum(cx, rows, call, false),
        (Count, [value]) if value.ty.is_nested() && !aggregate.distinct && super::logic::misses_nulls(cx) => {
            Some(rows.count(arena, &[shared::masked(arena, shared::all_present(cx, call.args), arena.integer(1))]))
        }
        // Hive 3's optimizer would give it other digits, or under a cast none.
        (Average, [value])
            if call.ty.is_decimal() && aggregate.over.is_none() && cx.since(HIVE_3) && !cx.since(HIVE_4) =>
        {
            let (precision, scale) = value.ty.digits().unwrap_or_default();
            let sum = rows.apply(arena, Sum, &[value], Type::Decimal((precision + 10).min(Type::MAX_PRECISION), scale));
            let count = arena.coerce(rows.count(arena, &[value]), Type::Decimal(19, 0), CastError::Lenient);
            Some(arena.call(ir::op::NumberOp::Divide, &[sum, count], call.ty))
        }
        // Inside a value, Hive's minimum takes NULL for the greatest part, and its sort for the least.
        (Min | MinBy, [.., key]) if key.ty.is_nested() && !is_pair(key) => {
            let head = Aggregate { within_group: arena.slice(&[frames::ascending(key)]), ..Aggregate::plain(First) };
            let first = rows.having_all(cx, &[key]).build(arena, head, &call.args[..1], call.ty);
            first.aggregate().map_or(Ok(None), |head| shared::decompose(cx, head, first))?
        }
        // The planner subtracts sums of squares, which cancel unless they are exact.
        (Statistic(spread @ (Stat::Variance(_) | Stat::Deviation(_))), [value]) if cx.since(HIVE_3) => {
            let facts = facts::of(cx, value);
            let is_exact = facts.whole && facts.magnitude() < 1e4;
            (!is_exact && !rows.is_distinct()).then(|| statistic::by_covariance(arena, rows, spread, value))
        }
        (Statistic(spread @ (Stat::Variance(_) | Stat::Deviation(_))), _) if spread.needs_two_rows() => {
            Some(statistic::if_defined(arena, rows, (spread, Undefined::Zero), call))
        }
        _ => None,
    })
}

/// Whether Hive keeps a running total for this window, from which it subtracts the rows that leave the frame.
fn is_moving(window: &Window<'_>) -> bool {
    window.frame.is_some_and(|frame| {
        let is_bounded =
            !matches!(frame.start, Bound::UnboundedPreceding) && !matches!(frame.end, Bound::UnboundedFollowing);
        frame.unit == FrameUnit::Rows && is_bounded
    })
}

/// A sum or a mean. Over a moving frame that has only NULLs, Hive's may be 0 or NaN.
fn total<'a>(cx: &mut Lowering<'a>, head: Sql<'a>, aggregate: &Aggregate<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (sql, rows) = (with_clauses(cx, head, aggregate)?, Rows::of(aggregate));
    if !aggregate.over.is_some_and(is_moving) || !(call.args[0].nullable || rows.may_be_none(cx)) {
        return Ok(sql);
    }
    let count = cx.expr(rows.count(cx.arena, &[call.args[0].unwidened()]))?;
    Ok(sql!(cx, "CASE WHEN $0 > 0 THEN $1 END", count, sql)?.typed(sql.ty))
}

/// Whether this is the key and the value that stand in for `MinBy`, where the key is never NULL.
fn is_pair(key: ExprRef<'_>) -> bool {
    key.span.is_none() && key.column_id().is_none() && key.ty.fields().first().is_some_and(|it| !it.ty.is_nested())
}

fn with_clauses<'a>(cx: &mut Lowering<'a>, head: Sql<'a>, aggregate: &Aggregate<'a>) -> Result<Sql<'a>> {
    match aggregate.over.and_then(|window| Some((window, frames::measured_range(window)?))) {
        Some((window, (key, frame))) => range::over(cx, head, window, key, frame),
        None => cx.with_clauses(head, aggregate),
    }
}

/// `grouping__id` has a bit for each of the block's keys.
fn grouping_id<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    cx.defeats_optimizer = true;
    let held = if cx.since(HIVE_3) { Type::BigInt } else { Type::Int };
    let has_sets = cx.block().is_some_and(|block| block.has_grouping_sets());
    if call.args.len() > 1 && has_sets && grouping::are_all_keys(cx, call.args) {
        return grouping::as_wide(cx, cx.keyword("GROUPING__ID").typed(held), call.ty);
    }
    grouping::bit_by_bit(cx, call, held)
}
