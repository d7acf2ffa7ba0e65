//! A way round a fault of Flink's planner.
//!
//! It names the result of every window function alike. When it tries to reuse the order of two stacked windows for
//! a `GROUP BY` on their partition keys, it fails on the repeated name. One more key, which is computed and splits
//! no group, keeps it from trying.

use ir::op::LogicOp;
use ir::*;

use crate::rewrite::with_block;

pub fn rewrite<'a>(arena: &'a Arena, query: &Query<'a>) -> Option<Query<'a>> {
    let select = query.select()?;
    let grouping @ &[Grouping::Key(first), ..] = select.grouping? else { return None };
    let (relation, upper) = input(select)?;
    if !upper.projects(Traits::WINDOW) || !input(upper)?.1.projects(Traits::WINDOW) {
        return None;
    }
    let partitions = |item: &Grouping<'a>| {
        let Grouping::Key(key) = item else { return false };
        let position = relation.columns.iter().position(|column| Some(column.id) == key.column_id());
        let by_it = |node: ExprRef<'a>, source: ExprRef<'a>| {
            node.aggregate()
                .and_then(|call| call.over)
                .is_some_and(|window| window.partition_by.iter().any(|own| own.same_as(source)))
        };
        position
            .and_then(|position| upper.projections().nth(position))
            .is_some_and(|source| upper.projections().any(|item| item.value.any(|node| by_it(node, source.value))))
    };
    if !grouping.iter().all(partitions) {
        return None;
    }
    let computed =
        arena.call(LogicOp::IsNull, &[arena.alloc(Expr { via: None, ..first.at(Span::NONE) })], Type::Boolean);
    let grouping = arena.collect(grouping.iter().copied().chain([Grouping::Key(computed)]));
    Some(with_block(arena, query, Select { grouping: Some(grouping), ..*select }))
}

/// The one relation that a block reads, and the block that computes it.
fn input<'a>(select: &Select<'a>) -> Option<(&'a Relation<'a>, &'a Select<'a>)> {
    let relation = select.from.filter(|from| from.joins.is_empty())?.first;
    match relation.kind {
        RelationKind::Subquery { query, .. } | RelationKind::Cte(&Cte { query, .. }) => {
            Some((relation, query.select()?))
        }
        _ => None,
    }
}
