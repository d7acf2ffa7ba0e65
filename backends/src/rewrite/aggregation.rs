//! Cuts a block in two after its aggregation, where the target cannot do all of it in one.

use ir::*;

use super::with_block;
use crate::lower::Lowering;

/// A block that computes the `late` nodes, and whatever is above them, over a subquery that computes the rest.
/// A late part of `HAVING` becomes its `WHERE`.
pub fn after_aggregation<'a>(
    cx: &mut Lowering<'a>,
    query: &Query<'a>,
    select: &Select<'a>,
    late: impl Fn(ExprRef<'a>) -> bool,
) -> Query<'a> {
    let arena = cx.arena;
    let keys: ExprIndex<'a> = select.keys().into_iter().collect();
    let (mut early, mut inner, mut columns) = (ExprIndex::default(), Vec::new(), Vec::new());
    let mut pass = |value: ExprRef<'a>, name: Option<Name<'a>>| {
        let position = early.position(value).unwrap_or_else(|| {
            // A key keeps its id, by which a correlated subquery reads it.
            let column = match value.kind {
                ExprKind::Column(&ColumnRef { id: Some(id), name, .. }) => {
                    Column { id, name, ty: value.ty, nullable: true, named: true }
                }
                _ => arena.column(name.unwrap_or_else(|| cx.fresh_name("item")), value.ty, value.nullable),
            };
            early.push(value);
            inner.push(Item::Value(Projection::new(value, arena.copy_column(&column))));
            columns.push(column);
            columns.len() - 1
        });
        arena.reference(&columns[position])
    };
    let is_output = |node: ExprRef<'a>| query.columns.iter().any(|column| Some(column.id) == node.column_id());
    let mut split = |value: ExprRef<'a>, name: Option<Name<'a>>| {
        value.rewrite(arena, &mut |node| {
            let is_whole = node.aggregate().is_some_and(|call| call.over.is_none()) || keys.position(node).is_some();
            if is_whole || !(node.is_constant() || node.any(|part| late(part) || is_output(part))) {
                return Some(pass(node, name.filter(|_| std::ptr::eq(node, value))));
            }
            node.is_constant().then_some(node)
        })
    };
    let mut outer = select.map_projections(arena, |item| {
        Projection::new(split(item.value, item.aliased.then_some(item.column.name)), item.column)
    });
    outer.items = arena.collect(outer.items.iter().map(|&item| match item {
        Item::Generator {
            relation: &relation @ Relation { kind: RelationKind::Generator(generator), .. },
            projections,
        } => {
            let args = arena.collect(generator.args.iter().map(|arg| split(arg, None)));
            let kind = RelationKind::Generator(arena.alloc(Generator { args, ..*generator }));
            Item::Generator { relation: arena.alloc(Relation { kind, ..relation }), projections }
        }
        other => other,
    }));
    let order_by = arena.collect(query.order_by.iter().map(|key| SortKey { value: split(key.value, None), ..*key }));
    let filter = select.having.filter(|having| having.any(&late)).map(|having| split(having, None));
    if select.projects(Traits::SUBQUERY) || filter.is_some() {
        select.keys().into_iter().filter(|key| key.column_id().is_some()).for_each(|key| _ = split(key, None));
    }
    if inner.is_empty() {
        columns.push(arena.column(cx.fresh_name("item"), Type::BigInt, false));
        let count = arena.aggregate(op::AggregateOp::Count, &[], Type::BigInt);
        inner.push(Item::Value(Projection::new(count, arena.copy_column(&columns[0]))));
    }
    let having = select.having.filter(|_| filter.is_none());
    let inner = Query::of(arena, Select { items: arena.slice(&inner), distinct: false, having, ..*select }, Span::NONE);
    let input =
        Relation::new(RelationKind::Subquery { query: arena.alloc(inner), lateral: false }, arena.slice(&columns));
    let from = Some(From::of(arena.alloc(input)));
    cx.take_care();
    Query {
        order_by,
        ..with_block(
            arena,
            query,
            Select { items: outer.items, distinct: select.distinct, from, filter, ..Select::default() },
        )
    }
}
