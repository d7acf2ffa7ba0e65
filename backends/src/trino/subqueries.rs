//! Which subqueries Trino and Presto can plan.

use dialects::trino::TRINO;
use ir::*;

use crate::lower::Lowering;
use crate::rewrite::correlation::{Shape, outer_columns};
use crate::rewrite::decorrelate::gives_one_row;
use crate::rewrite::subqueries::{Clause, Matters, Subquery};

pub fn plans<'a>(cx: &Lowering<'a>, subquery: &Subquery<'a>) -> bool {
    let is_trino = cx.since(TRINO);
    // A row that holds a NULL is looked up like any other, so a miss says nothing.
    if subquery.node.args.len() > 1 && !(is_trino && subquery.matters == Matters::Truth) {
        return false;
    }
    let read = subquery.outer_columns();
    if reads_nested(subquery.node.args) || reads_nested(&read) {
        return false;
    }
    let Some(outer) = subquery.outer.filter(|_| !read.is_empty()) else {
        return match subquery.clause {
            Clause::Join(kind) => kind != JoinKind::Full && (is_trino || subquery.kind != SubqueryKind::In),
            _ => true,
        };
    };
    // Presto's own rewrite counts the NULLs of a column too, and the exact forms of many aggregates count.
    let counts_values = |node: ExprRef<'a>| {
        use op::AggregateOp::{Max, Min, Sum};
        node.aggregate().is_some_and(|call| !matches!(call.op, Max | Min | Sum))
            && node.args.iter().any(|it| it.nullable)
    };
    let mut values = subquery.query.select().into_iter().flat_map(|block| block.projections());
    if !is_trino && values.any(|item| item.value.any(counts_values)) {
        return false;
    }
    let suits_kind = |shape: &Shape| match subquery.kind {
        SubqueryKind::In => !(shape.is_cut || shape.is_total || shape.has_groups) && subquery.node.args.len() == 1,
        SubqueryKind::Exists => !shape.is_total && (is_trino || !shape.has_groups),
        SubqueryKind::Scalar => is_trino || shape.is_total,
    };
    !matches!(subquery.clause, Clause::Join(_))
        && Shape::of(subquery.query, outer).is_some_and(|shape| suits_kind(&shape) && decorrelates(cx, &shape))
}

pub fn plans_lateral<'a>(cx: &Lowering<'a>, join: &Join<'a>, query: &Query<'a>, left: From<'a>) -> bool {
    let is_filtered = join.condition.is_some_and(|condition| condition.boolean() != Some(true));
    let has_no_input = query.select().is_some_and(|block| block.from.is_none() && gives_one_row(block));
    let has_having = query.select().is_some_and(|block| block.having.is_some());
    let suits_join = |shape: &Shape| !((is_filtered || has_having) && (shape.is_total || shape.has_groups));
    cx.since(TRINO)
        && !reads_nested(&outer_columns(query, left))
        && (has_no_input || Shape::of(query, left).is_some_and(|it| suits_join(&it) && decorrelates(cx, &it)))
}

fn reads_nested(columns: &[ExprRef<'_>]) -> bool {
    columns.iter().any(|column| column.ty.is_nested())
}

fn decorrelates(cx: &Lowering<'_>, shape: &Shape) -> bool {
    let needs_keys = shape.is_cut || shape.has_groups;
    shape.only_filters
        && !shape.has_windows
        && (!needs_keys || shape.only_matches_columns)
        && (!shape.is_cut || cx.since(TRINO))
}
