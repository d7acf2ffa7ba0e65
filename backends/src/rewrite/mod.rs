//! Structural rewrites, chosen by what the target lacks. Each works on one query; those inside it get their turn
//! when they are lowered.

mod aggregation;
pub mod correlation;
pub mod decorrelate;
pub mod generators;
pub mod grouping;
mod inherited_order;
mod input;
mod join_order;
mod joins;
mod keys;
pub mod lateral;
mod order;
mod output;
mod pivot;
mod sets;
pub mod subqueries;

use ir::{Arena, Body, From, Query, Relation, Result, Select, Traits};

use crate::lower::{Lowering, Naming};

pub use aggregation::after_aggregation;
pub use inherited_order::order_of_view;
pub use input::{as_subquery, map_outputs, sampled, with_input_columns};
pub use output::renamed;
pub use pivot::reshaped;
pub use sets::takes_values;

/// Rewrites a query until the target can print it. Its `WITH` is left to the caller.
pub fn prepare<'a>(cx: &mut Lowering<'a>, mut query: &'a Query<'a>, naming: Naming) -> Result<&'a Query<'a>> {
    if !query.with.is_empty() {
        query = cx.arena.alloc(Query { with: &[], ..*query });
    }
    while let Some(rewritten) = step(cx, query, naming)? {
        cx.spend()?;
        query = cx.arena.alloc(Query { span: query.span, ..rewritten });
    }
    Ok(query)
}

/// Returns from the enclosing function if a rewrite applies.
macro_rules! attempt {
    ($rewrite:expr) => {
        if let Some(rewritten) = $rewrite {
            return Ok(Some(rewritten));
        }
    };
}
pub(crate) use attempt;

fn step<'a>(cx: &mut Lowering<'a>, query: &'a Query<'a>, naming: Naming) -> Result<Option<Query<'a>>> {
    let arena = cx.arena;
    attempt!(order::rewrite(cx, query, naming)?);
    attempt!(match query.body {
        Body::Select(select) => block(cx, query, select, naming)?,
        Body::Values(rows) => sets::values(cx, query, rows, naming),
        Body::SetOperation(first, rest) => sets::operation(cx, query, first, rest)?,
        Body::Nested(inner) if cx.must_wrap(inner) => {
            Some(Query { body: Body::Nested(arena.alloc(inner.wrapped(arena))), ..*query })
        }
        Body::Nested(_) => None,
    });
    cx.target_rewrite(query)
}

fn block<'a>(
    cx: &mut Lowering<'a>,
    query: &'a Query<'a>,
    select: &'a Select<'a>,
    naming: Naming,
) -> Result<Option<Query<'a>>> {
    let (arena, can) = (cx.arena, cx.capabilities);
    if !can.orders_joins
        && let Some(block) = join_order::without_products(arena, select)
    {
        return Ok(Some(with_block(arena, query, block)));
    }
    if select.distinct && !can.distinct_groups && (select.grouping.is_some() || select.projects(Traits::WINDOW)) {
        return Ok(Some(output::distinct_later(arena, query, select)));
    }
    if !select.windows.is_empty() && !can.named_windows {
        return Ok(Some(with_block(arena, query, Select { windows: &[], ..*select })));
    }
    if let Some(items) = select.grouping {
        attempt!(keys::rewrite(cx, query, select, items));
        attempt!(grouping::rewrite(cx, query, select, naming)?);
    }
    let rewritten = if let Some(generator) = select.generator().filter(|_| !can.generators_in_select) {
        generators::to_lateral_view(cx, query, select, generator)
    } else if let Some(block) = joins::rewrite(cx, query, select)? {
        with_block(arena, query, block)
    } else if select.from.is_none()
        && !can.clauses_without_from
        && (select.filter.is_some() || select.grouping.is_some())
    {
        with_block(arena, query, Select { from: Some(From::of(one_row(cx))), ..*select })
    } else {
        return subqueries::rewrite(cx, query, select);
    };
    cx.take_care();
    Ok(Some(rewritten))
}

/// The query with another block that has the same columns.
pub fn with_block<'a>(arena: &'a Arena, query: &Query<'a>, block: Select<'a>) -> Query<'a> {
    Query { body: Body::Select(arena.alloc(block)), ..*query }
}

/// A table of one row.
pub fn one_row<'a>(cx: &mut Lowering<'a>) -> &'a Relation<'a> {
    let arena = cx.arena;
    let rows = arena.slice(&[ir::Row { values: arena.slice(&[arena.integer(1)]), span: ir::Span::NONE }]);
    let columns = arena.slice(&[arena.column(cx.fresh_name("dummy"), ir::Type::Int, false)]);
    arena.alloc(arena.alloc(Query::plain(Body::Values(rows), columns, ir::Span::NONE)).as_relation(arena, None))
}

/// How many numbers a range of this start, end and step has.
pub fn range_length([start, end, step]: [i64; 3]) -> i64 {
    let distance = (i128::from(end) - i128::from(start)) * i128::from(step.signum());
    (distance.max(0) as u128).div_ceil(step.unsigned_abs().max(1).into()).min(i64::MAX as u128) as i64
}
