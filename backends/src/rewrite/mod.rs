//! Structural rewrites, chosen by what the target lacks. Each works on one query; those inside it get their turn
//! when they are lowered.

mod aggregation;
pub mod correlation;
pub mod decorrelate;
pub mod generators;
mod input;
mod join_order;
mod order;
mod pivot;
mod semi_joins;

use ir::{Arena, Body, From, Query, Relation, Result, Select};

use crate::lower::{Lowering, Naming};

pub use aggregation::after_aggregation;
pub use input::{as_subquery, map_outputs, sampled, with_input_columns};
pub use order::order_of_view;
pub use pivot::reshaped;

/// Rewrites a query until the target can print it. Its `WITH` is left to the caller.
pub fn prepare<'a>(cx: &mut Lowering<'a>, mut query: &'a Query<'a>, naming: Naming) -> Result<&'a Query<'a>> {
    while let Some(rewritten) = step(cx, query, naming)? {
        query = cx.arena.alloc(Query { span: query.span, ..rewritten });
    }
    Ok(query)
}

fn step<'a>(cx: &mut Lowering<'a>, query: &'a Query<'a>, naming: Naming) -> Result<Option<Query<'a>>> {
    let (arena, can) = (cx.arena, cx.capabilities);
    if let Some(rewritten) = order::rewrite(cx, query, naming)? {
        return Ok(Some(rewritten));
    }
    let select = match query.body {
        Body::Select(select) => select,
        // The columns of bare `VALUES` have names only as a relation.
        Body::Values(_)
            if !matches!(naming, Naming::Unused | Naming::Branch | Naming::StoredTypes) || query.has_tail() =>
        {
            return Ok(Some(over_body(arena, query)));
        }
        _ => return cx.target_rewrite(query),
    };
    if !can.orders_joins
        && let Some(block) = join_order::without_products(arena, select)
    {
        return Ok(Some(with_block(arena, query, block)));
    }
    let rewritten = if let Some(generator) = select.generator().filter(|_| !can.generators_in_select) {
        generators::to_lateral_view(cx, query, select, generator)
    } else if let Some(block) = semi_joins::to_exists(cx, query, select)? {
        with_block(arena, query, block)
    } else if select.from.is_none()
        && !can.clauses_without_from
        && (select.filter.is_some() || select.grouping.is_some())
    {
        with_block(arena, query, Select { from: Some(From::of(one_row(cx))), ..*select })
    } else {
        return cx.target_rewrite(query);
    };
    cx.take_care();
    Ok(Some(rewritten))
}

/// The query with another block that has the same columns.
pub fn with_block<'a>(arena: &'a Arena, query: &Query<'a>, block: Select<'a>) -> Query<'a> {
    Query { body: Body::Select(arena.alloc(block)), ..*query }
}

/// The query's body as a subquery, under a block that passes its columns through and takes over its other clauses.
fn over_body<'a>(arena: &'a Arena, query: &Query<'a>) -> Query<'a> {
    let body = arena.alloc(Query::plain(query.body, query.columns, ir::Span::NONE));
    let relation = arena.alloc(body.as_relation(arena, None));
    let pass = |(inner, outer): (&ir::Column<'a>, &ir::Column<'a>)| ir::Projection::new(arena.reference(inner), *outer);
    let projections = arena.collect(relation.columns.iter().zip(query.columns).map(pass));
    let items = arena.slice(&[ir::Item::Star { qualifier: &[], projections, span: ir::Span::NONE }]);
    with_block(arena, query, Select { items, from: Some(From::of(relation)), ..Select::default() })
}

/// A table of one row.
pub fn one_row<'a>(cx: &mut Lowering<'a>) -> &'a Relation<'a> {
    let arena = cx.arena;
    let rows = arena.slice(&[ir::Row { values: arena.slice(&[arena.integer(1)]), span: ir::Span::NONE }]);
    let columns = arena.slice(&[arena.column(cx.fresh_name("dummy"), ir::Type::Int, false)]);
    arena.alloc(arena.alloc(Query::plain(Body::Values(rows), columns, ir::Span::NONE)).as_relation(arena, None))
}
