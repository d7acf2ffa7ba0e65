//! Which subqueries Flink plans correctly.
//!
//! Flink turns a correlated subquery into a join on the outer values that it reads. That join drops NULL values and
//! a lateral aggregate of no rows. Flink cannot build it in `HAVING`, in a join's condition, or anywhere in a
//! statement that has an `UNNEST`.

use ir::*;

use crate::lower::Lowering;
use crate::rewrite::correlation::{Shape, is_empty_for_null, outer_columns};
use crate::rewrite::decorrelate::gives_one_row;
use crate::rewrite::subqueries::{Clause, Subquery};

pub fn plans<'a>(cx: &mut Lowering<'a>, subquery: &Subquery<'a>) -> bool {
    match (subquery.clause, subquery.outer) {
        (Clause::Join(_), _) => false,
        (_, None) => true,
        (clause, _) if subquery.is_after_grouping || clause == Clause::OrderBy => subquery.outer_columns().is_empty(),
        (clause, Some(outer)) => !misplans(cx, subquery.query, outer, clause == Clause::Where && subquery.is_conjunct),
    }
}

pub fn plans_lateral<'a>(cx: &mut Lowering<'a>, query: &Query<'a>, left: From<'a>) -> bool {
    outer_columns(query, left).is_empty()
        || !(query.select().is_some_and(gives_one_row) || misplans(cx, query, left, false))
}

/// Whether Flink's own join for this subquery would be wrong or impossible.
fn misplans<'a>(cx: &mut Lowering<'a>, subquery: &Query<'a>, outer: From<'a>, only_filters: bool) -> bool {
    let read = outer_columns(subquery, outer);
    // A later query may put an `UNNEST` over a view, which only a plain filter in it survives.
    let is_exposed = matches!(cx.statement, Some(StatementKind::CreateView(_))) && !only_filters;
    !read.is_empty()
        && (is_exposed
            || Shape::of(subquery, outer).is_some_and(|shape| shape.is_cut || (shape.is_total && !shape.only_filters))
            || read.iter().any(|column| column.nullable && !is_empty_for_null(subquery, column))
            || cx.generates_rows())
}
