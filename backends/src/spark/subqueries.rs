//! Which subqueries Spark can plan, and `IN` where NULL matters.

use dialects::spark::{SPARK_3_0, SPARK_3_2, SPARK_3_4, SPARK_4_0};
use ir::op::LogicOp;
use ir::*;

use crate::lower::Lowering;
use crate::rewrite::correlation::Shape;
use crate::rewrite::subqueries::{Clause, Matters, Subquery, in_block, replaced};

pub fn plans<'a>(cx: &Lowering<'a>, subquery: &Subquery<'a>) -> bool {
    let is_filter = matches!(subquery.clause, Clause::Where | Clause::Having);
    let is_placed = match (subquery.kind, subquery.clause) {
        (_, Clause::Join(_)) => cx.since(SPARK_3_0),
        (SubqueryKind::Scalar, _) => true,
        (SubqueryKind::In, _) if !cx.since(SPARK_3_0) => {
            is_filter && (subquery.is_conjunct || subquery.matters == Matters::Truth)
        }
        (_, Clause::Select) => cx.since(SPARK_3_4),
        _ => is_filter,
    };
    let Some(outer) = subquery.outer.filter(|_| !subquery.outer_columns().is_empty()) else { return is_placed };
    if !is_placed || subquery.clause == Clause::OrderBy || (subquery.is_after_grouping && !is_filter) {
        return false;
    }
    // Old optimizers merge the block with an aggregate under it, and then cannot find the subquery's value.
    let is_computed = |it: &Relation<'a>| it.is_view || !matches!(it.kind, RelationKind::Table(_));
    let may_merge = subquery.clause == Clause::Select && !cx.since(SPARK_3_2) && is_computed(outer.first);
    if subquery.kind == SubqueryKind::Scalar && (may_merge || matches!(subquery.clause, Clause::Join(_))) {
        return false;
    }
    let Some(shape) = Shape::of(subquery.query, outer) else {
        return cx.since(SPARK_3_4) && subquery.kind != SubqueryKind::Scalar;
    };
    let suits_kind = match subquery.kind {
        _ if cx.since(SPARK_4_0) => !shape.has_groups || shape.only_matches_columns,
        SubqueryKind::Scalar => shape.is_total && (shape.only_matches_columns || cx.since(SPARK_3_4)),
        // Before 4, an aggregate of no rows is taken for no row.
        _ => !shape.is_total && (!shape.has_groups || shape.only_matches_columns),
    };
    suits_kind && shape.only_filters && (cx.since(SPARK_4_0) || !(shape.is_cut || shape.has_windows))
}

pub fn plans_lateral<'a>(cx: &Lowering<'a>, query: &Query<'a>, left: From<'a>) -> bool {
    let is_ordered = Shape::of(query, left).is_some_and(|shape| shape.is_cut || shape.has_windows);
    cx.since(if is_ordered { SPARK_4_0 } else { SPARK_3_2 })
}

/// Spark's `IN` and `NOT IN` are both false where the standard's are NULL.
pub fn three_valued<'a>(cx: &Lowering<'a>, query: &Query<'a>) -> Option<Query<'a>> {
    let (arena, select) = (cx.arena, query.select()?);
    let is_unsure = |it: &Subquery<'a>| {
        let has_nulls = it.node.args.iter().any(|arg| arg.nullable) || it.query.columns.iter().any(|it| it.nullable);
        it.kind == SubqueryKind::In && it.matters == Matters::Value && has_nulls
    };
    let exact = |Subquery { node, .. }: Subquery<'a>| {
        let lacks = arena.call(LogicOp::Not, &[node], Type::Boolean);
        (node, arena.case(&[node, arena.boolean(true), lacks, arena.boolean(false)]))
    };
    let replacements: Vec<_> = in_block(query, select).into_iter().filter(is_unsure).map(exact).collect();
    (!replacements.is_empty()).then(|| replaced(arena, query, select, &replacements))
}
