//! A generator in the select list as a lateral view.

use ir::*;

use super::{one_row, with_block};
use crate::lower::Lowering;

pub fn to_lateral_view<'a>(cx: &mut Lowering<'a>, query: &Query<'a>, select: &Select<'a>) -> Query<'a> {
    let arena = cx.arena;
    let Some(relation) = select.generator() else { return *query };
    let items = arena.collect(select.items.iter().flat_map(|item| match *item {
        Item::Generator { projections, .. } => projections.iter().map(|&projection| Item::Value(projection)).collect(),
        item => vec![item],
    }));
    let relation = Relation { span: Span::NONE, ..*relation };
    let mut windowed = false;
    relation.for_each_expr(&mut |arg| windowed |= arg.traits.has(Traits::WINDOW));
    if select.grouping.is_some() || windowed {
        return after_aggregation(cx, query, Select { items, ..*select }, relation);
    }
    let input = select.from.unwrap_or_else(|| From::of(one_row(cx)));
    with_block(
        arena,
        query,
        Select { items, from: Some(input.joined(arena, Join::cross(arena.alloc(relation)))), ..*select },
    )
}

/// The block computes its other items and the generator's arguments; a block round it generates.
fn after_aggregation<'a>(
    cx: &mut Lowering<'a>,
    query: &Query<'a>,
    select: Select<'a>,
    relation: Relation<'a>,
) -> Query<'a> {
    let arena = cx.arena;
    let RelationKind::Generator(generator) = relation.kind else { return *query };
    let is_late =
        |id: Option<ColumnId>| relation.columns.iter().chain(query.columns).any(|column| Some(column.id) == id);
    let (mut inner, mut columns) = (Vec::new(), Vec::new());
    let mut early = |value: ExprRef<'a>, name: Option<Column<'a>>| {
        value.rewrite(arena, &mut |node| {
            if node.is_constant() || is_late(node.column_id()) {
                return Some(node);
            }
            if node.any(|part| is_late(part.column_id())) {
                return None;
            }
            let name = name
                .filter(|column| column.named && std::ptr::eq(node, value))
                .map_or_else(|| cx.fresh_name("item"), |c| c.name);
            let column = arena.column(name, node.ty, node.nullable);
            inner.push(Item::Value(Projection::new(node, arena.copy_column(&column))));
            columns.push(column);
            Some(arena.reference(&column))
        })
    };
    let outer =
        select.map_projections(arena, |item| Projection::new(early(item.value, Some(item.column)), item.column));
    let args = arena.collect(generator.args.iter().map(|arg| early(arg, None)));
    let order_by = arena.collect(query.order_by.iter().map(|key| SortKey { value: early(key.value, None), ..*key }));
    if inner.is_empty() {
        columns.push(arena.column(cx.fresh_name("item"), Type::BigInt, false));
        let count = arena.aggregate(op::AggregateOp::Count, &[], Type::BigInt);
        inner.push(Item::Value(Projection::new(count, arena.copy_column(&columns[0]))));
    }
    let inner =
        arena.alloc(Query::of(arena, Select { items: arena.slice(&inner), distinct: false, ..select }, Span::NONE));
    let input =
        arena.alloc(Relation::new(RelationKind::Subquery { query: inner, lateral: false }, arena.slice(&columns)));
    let view = arena
        .alloc(Relation { kind: RelationKind::Generator(arena.alloc(Generator { args, ..*generator })), ..relation });
    let from = From::of(input).joined(arena, Join::cross(view));
    let outer = Select { items: outer.items, distinct: select.distinct, from: Some(from), ..Select::default() };
    Query { order_by, ..with_block(arena, query, outer) }
}
