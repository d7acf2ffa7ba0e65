//! The clauses that sort, spread and cut rows.

use dialects::capabilities::{Offset, SortKeys};
use ir::op::{AggregateOp, Comparison, LogicOp};
use ir::*;

use super::inherited_order::inherit_order;
use super::output::{by_inputs, by_outputs, output_position, over, over_body, reads_input, with_items};
use super::{attempt, with_block};
use crate::lower::{Lowering, Naming};

pub fn rewrite<'a>(cx: &mut Lowering<'a>, query: &'a Query<'a>, naming: Naming) -> Result<Option<Query<'a>>> {
    let (arena, can) = (cx.arena, cx.capabilities);
    attempt!(query.distribution.and_then(|distribution| spread(cx, query, distribution)));
    let is_plain = |count: Option<ExprRef<'a>>| count.is_none_or(|count| count.size == 1);
    let takes_computed = can.computed_limits && query.limit.is_none_or(|count| count.ty == Type::Int);
    if !(takes_computed || is_plain(query.limit) && is_plain(query.offset)) {
        let [limit, offset] =
            [query.limit, query.offset].map(|count| count.map(|count| row_count(cx, count)).transpose());
        return Ok(Some(Query { limit: limit?, offset: offset?, ..*query }));
    }
    // The target would take an integer for a position, and most take no other constant.
    let is_useless = |key: &SortKey<'a>| match can.sort_keys {
        SortKeys::Any => key.value.integer().is_some() && key.value.via.is_none(),
        _ => key.value.is_constant(),
    };
    if query.order_by.iter().any(is_useless) {
        let order_by = arena.collect(query.order_by.iter().filter(|key| !is_useless(key)).copied());
        return Ok(Some(Query { order_by, ..*query }));
    }
    if let Some(offset) = query.offset
        && (can.offset == Offset::None || (can.offset == Offset::WithLimit && query.limit.is_none()))
    {
        return Ok(Some(by_numbering(cx, query, offset)));
    }
    if query.order_by.is_empty() {
        let order_matters = (naming == Naming::Result || query.limit.is_some()) && !can.keeps_subquery_order;
        let hides_keys = |select: &Select<'a>| {
            can.sort_keys == SortKeys::Outputs && select.from.is_some_and(|from| from.first.span.is_none())
        };
        return query
            .select()
            .filter(|select| order_matters && !hides_keys(select))
            .map_or(Ok(None), |select| inherit_order(cx, query, select));
    }
    Ok(match query.select() {
        _ if can.sort_keys == SortKeys::Outputs => only_by_outputs(cx, query),
        Some(select) => also_by_inputs(cx, query, select),
        None => None,
    })
}

/// `DISTRIBUTE BY` and `SORT BY` stay where the target has them and can reach their keys.
fn spread<'a>(cx: &mut Lowering<'a>, query: &Query<'a>, distribution: &Distribution<'a>) -> Option<Query<'a>> {
    let is_reachable = |query: &Query<'a>| {
        query.distribution.is_some_and(|it| {
            let mut keys = it.distribute_by.iter().copied().chain(it.sort_by.iter().map(|key| key.value));
            keys.all(|key| !reads_input(query, key) && has_names(query, key))
        })
    };
    if cx.capabilities.distribution {
        if cx.capabilities.sort_keys == SortKeys::Any || is_reachable(query) {
            return None;
        }
        if let Some(query) = Some(by_outputs(cx.arena, query)).filter(is_reachable) {
            return Some(query);
        }
    }
    // Under a limit, a sort within each part picks rows much as a whole sort does, and a whole sort is one of its
    // possible results.
    let sorts = query.limit.is_some() && query.order_by.is_empty() && !distribution.sort_by.is_empty();
    if !sorts {
        cx.note_dropped(distribution.span, "how rows are spread over files");
    }
    Some(Query { distribution: None, order_by: if sorts { distribution.sort_by } else { query.order_by }, ..*query })
}

fn row_count<'a>(cx: &Lowering<'a>, count: ExprRef<'a>) -> Result<ExprRef<'a>> {
    match count.folded() {
        Some(rows) => Ok(cx.arena.alloc(cx.arena.integer(rows).at(count.span))),
        None if count.size == 1 => Ok(count),
        None => Err(cx.refuse_at(count.span, "this number of rows", "it must be written as a plain number")),
    }
}

/// Whether each of the result's columns that the value reads has a name of its own.
fn has_names<'a>(query: &Query<'a>, value: ExprRef<'a>) -> bool {
    !value.any(|node| {
        output_position(query, node).map(|position| &query.columns[position]).is_some_and(|column| {
            !column.named || query.columns.iter().any(|other| other.name == column.name && other.id != column.id)
        })
    })
}

fn also_by_inputs<'a>(cx: &mut Lowering<'a>, query: &'a Query<'a>, select: &Select<'a>) -> Option<Query<'a>> {
    if query.order_by.iter().all(|key| output_position(query, key.value).is_some()) {
        return None;
    }
    let takes_any = cx.capabilities.sort_keys == SortKeys::Any;
    let mut is_shadowed = false;
    for key in query.order_by {
        key.value.walk(&mut |node| {
            let hides = |item: &Projection<'a>| {
                matches!(node.kind, ExprKind::Column(input) if input.qualifier.is_empty() && input.name == item.column.name)
                    && !(takes_any && item.value.same_as(node))
            };
            is_shadowed |= output_position(query, node).is_none() && select.projections().any(hides);
            !(takes_any && node.aggregate().is_some())
        });
    }
    if is_shadowed {
        cx.take_care();
    }
    if !select.distinct || takes_any {
        return None;
    }
    // After `DISTINCT` the target sorts only by whole select items.
    let selected: ExprIndex<'a> = select.projections().map(|projection| projection.value).collect();
    let is_item = |key: &SortKey<'a>| output_position(query, key.value).or_else(|| selected.position(key.value));
    query.order_by.iter().any(|key| is_item(key).is_none()).then(|| over_body(cx.arena, query))
}

/// Selects each key that the result lacks, and leaves it out again in a block that keeps the order.
fn only_by_outputs<'a>(cx: &mut Lowering<'a>, query: &'a Query<'a>) -> Option<Query<'a>> {
    let arena = cx.arena;
    let is_ready = |query: &Query<'a>| {
        query.order_by.iter().all(|key| !reads_input(query, key.value) && has_names(query, key.value))
    };
    if is_ready(query) {
        return None;
    }
    let Some(select) = query.select() else { return Some(over_body(arena, query)) };
    let query = by_outputs(arena, query);
    let is_key = |column: &Column<'a>| {
        query.order_by.iter().any(|key| key.value.any(|node| node.column_id() == Some(column.id)))
    };
    let block = select.map_projections(arena, |item| match !item.column.named && is_key(&item.column) {
        true => Projection { column: Column { name: cx.fresh_name("sort_key"), named: true, ..item.column }, ..item },
        false => item,
    });
    let query = Query { columns: Query::of(arena, block, Span::NONE).columns, ..with_block(arena, &query, block) };
    if is_ready(&query) {
        return Some(query);
    }
    let inner = with_keys(cx, &query, &block, |key| reads_input(&query, key) || !has_names(&query, key));
    // Only a limit keeps some targets from dropping a subquery's order.
    let all = (!cx.capabilities.keeps_subquery_order).then(|| arena.integer(i32::MAX.into()));
    let inner = Query { limit: query.limit.or(all), offset: query.offset, ..inner };
    Some(Query::plain(Body::Select(arena.alloc(over(arena, &query, inner).0)), query.columns, query.span))
}

/// The block and its `ORDER BY`, with an item at the end for each key that passes the test.
fn with_keys<'a>(
    cx: &mut Lowering<'a>,
    query: &Query<'a>,
    block: &Select<'a>,
    is_hidden: impl Fn(ExprRef<'a>) -> bool,
) -> Query<'a> {
    let (arena, mut extra) = (cx.arena, Vec::<Projection<'a>>::new());
    let order_by = arena.collect(query.order_by.iter().map(|key| {
        if !is_hidden(key.value) {
            return *key;
        }
        let value = by_inputs(arena, query, block, key).value;
        let is_free = |name| query.columns.iter().chain(extra.iter().map(|it| &it.column)).all(|it| it.name != name);
        let name = match value.kind {
            ExprKind::Column(column) if is_free(column.name) => column.name,
            _ => cx.fresh_name("sort_key"),
        };
        let column = arena.column(name, value.ty, value.nullable);
        // A value that a star stood for has no qualifier.
        cx.take_care();
        extra.push(Projection::new(unplaced(arena, value), column));
        SortKey { value: arena.reference(&column), ..*key }
    }));
    Query { order_by, ..with_items(arena, query, block, &extra) }
}

/// The value with no place in the source, so that the text round its place stays where it is.
fn unplaced<'a>(arena: &'a Arena, value: ExprRef<'a>) -> ExprRef<'a> {
    if value.size == 1 { arena.alloc(Expr { span: Span::NONE, via: None, ..*value }) } else { value }
}

/// The same rows from a block over the query's body, whose sort keys read only that block's input.
pub fn sorted_outside<'a>(cx: &mut Lowering<'a>, query: &Query<'a>) -> Query<'a> {
    let (arena, query) = (cx.arena, by_outputs(cx.arena, query));
    let inner = match query.select() {
        Some(block) => with_keys(cx, &query, block, |key| reads_input(&query, key)),
        None => query,
    };
    let (block, columns) = over(arena, &query, Query::plain(inner.body, inner.columns, Span::NONE));
    let mut outside = |node: ExprRef<'a>| Some(arena.reference(&columns[output_position(&inner, node)?]));
    let order_by = arena.collect(inner.order_by.iter().map(|key| key.rewrite(arena, &mut outside)));
    Query { order_by, ..with_block(arena, &query, block) }
}

/// `OFFSET` as a filter on the rows' numbers.
fn by_numbering<'a>(cx: &mut Lowering<'a>, query: &Query<'a>, offset: ExprRef<'a>) -> Query<'a> {
    let arena = cx.arena;
    let can_number = |block: &&Select<'a>| {
        let has_windows = query.order_by.iter().any(|key| key.value.traits.has(Traits::WINDOW));
        !(block.distinct || has_windows || block.projects(Traits::WINDOW | Traits::VOLATILE))
            && block.generator().is_none()
    };
    let Some(block) = query.select().filter(can_number) else { return sorted_outside(cx, query) };
    let keys = arena.collect(query.order_by.iter().map(|key| by_inputs(arena, query, block, key)));
    let number = row_number(cx, &[], keys);
    let (outer, columns) = over(arena, query, with_items(arena, query, block, &[number]));
    let value = arena.reference(&columns[columns.len() - 1]);
    let key = SortKey { value, descending: false, nulls_first: true, span: Span::NONE };
    let filter = arena.and(&within(arena, value, Some(offset), query.limit));
    let outer = with_block(arena, query, Select { filter, ..outer });
    Query { order_by: arena.slice(&[key]), limit: None, offset: None, ..outer }
}

/// A select item that numbers the rows of each partition from 1.
pub fn row_number<'a>(
    cx: &mut Lowering<'a>,
    partition_by: &'a [ExprRef<'a>],
    order_by: &'a [SortKey<'a>],
) -> Projection<'a> {
    let arena = cx.arena;
    let window = arena.alloc(Window { name: None, partition_by, order_by, frame: None, span: Span::NONE });
    let call = arena.alloc(Aggregate { over: Some(window), ..Aggregate::plain(AggregateOp::RowNumber) });
    let value = arena.alloc(Expr::new(ExprKind::Aggregate(call), &[], Type::Int).nullable_if(false));
    Projection::new(value, arena.column(cx.fresh_name("nth"), Type::Int, false))
}

/// The conditions that a row's number meets if `OFFSET` and `LIMIT` keep the row.
pub fn within<'a>(
    arena: &'a Arena,
    number: ExprRef<'a>,
    offset: Option<ExprRef<'a>>,
    limit: Option<ExprRef<'a>>,
) -> Vec<ExprRef<'a>> {
    let compare = |how, bound| arena.call(LogicOp::Compare(how), &[number, bound], Type::Boolean);
    let last = limit.map(|limit| match offset.map(|offset| (offset, offset.folded().zip(limit.folded()))) {
        None => limit,
        Some((_, Some((skipped, kept)))) => arena.integer(skipped.saturating_add(kept).min(i32::MAX.into())),
        Some((offset, None)) => arena.call(op::NumberOp::Add, &[offset, limit], Type::Int),
    });
    let first = offset.map(|offset| compare(Comparison::Greater, offset));
    first.into_iter().chain(last.map(|last| compare(Comparison::LessOrEqual, last))).collect()
}
