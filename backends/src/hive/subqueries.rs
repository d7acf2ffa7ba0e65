//! Which subqueries Hive can plan.
//!
//! Without its cost-based optimizer, which any version may give up on a query, it takes one subquery as a plain
//! filter. It answers `NOT IN` wrongly for NULL.

use ir::*;

use crate::rewrite::correlation::Shape;
use crate::rewrite::subqueries::{Clause, Matters, Subquery};

pub fn plans(subquery: &Subquery<'_>) -> bool {
    let &Subquery { node, query, .. } = subquery;
    let mut is_simple = query.with.is_empty() && query.select().is_some();
    query.for_each_expr(&mut |value| is_simple &= !value.traits.has(Traits::SUBQUERY));
    let is_filter = subquery.clause == Clause::Where && subquery.is_conjunct && subquery.is_alone;
    let Some(outer) = subquery.outer.filter(|_| is_simple && is_filter) else { return false };
    // Its rewrite joins the subquery on, which a lateral view does not allow.
    let generates = |from: From<'_>| from.relations().any(|it| matches!(it.kind, RelationKind::Generator(_)));
    if generates(outer) || query.select().is_some_and(|it| it.from.is_none_or(generates) || it.generator().is_some()) {
        return false;
    }
    let read = subquery.outer_columns();
    match subquery.kind {
        SubqueryKind::Scalar => false,
        SubqueryKind::In => {
            // Over a join, its rewrite cannot tell whose an unqualified column is.
            let is_bare = |it: ExprRef<'_>| matches!(it.kind, ExprKind::Column(it) if it.qualifier.is_empty());
            let is_key = |key: ExprRef<'_>| {
                !key.is_constant() && !key.ty.is_nested() && (outer.joins.is_empty() || !key.any(is_bare))
            };
            read.is_empty() && subquery.matters == Matters::Truth && matches!(node.args, [key] if is_key(key))
        }
        SubqueryKind::Exists => {
            let is_qualified = |it: &ExprRef<'_>| matches!(it.kind, ExprKind::Column(it) if !it.qualifier.is_empty());
            let is_plain =
                |it: Shape| it.only_matches_columns && !(it.is_cut || it.is_total || it.has_groups || it.has_windows);
            !read.is_empty() && read.iter().all(is_qualified) && Shape::of(query, outer).is_some_and(is_plain)
        }
    }
}
