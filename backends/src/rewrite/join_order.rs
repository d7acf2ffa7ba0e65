//! Orders a list of tables for a target that joins them as written.
//!
//! In `FROM a, b, c WHERE a.x = c.x AND b.y = c.y`, such a target builds every pair of `a` and `b` first. The rows
//! would be the same, but on real tables it would never finish.

use ir::*;

/// The block with its tables reordered, or `None` if each is already linked to those before it or cannot be.
pub fn without_products<'a>(arena: &'a Arena, select: &Select<'a>) -> Option<Select<'a>> {
    let (from, filter) = (select.from?, select.filter?);
    let stands_alone = |relation: &Relation<'a>| {
        matches!(
            relation.kind,
            RelationKind::Table(_) | RelationKind::Cte(_) | RelationKind::Subquery { lateral: false, .. }
        )
    };
    let is_list = (2..64).contains(&from.joins.len()) && from.joins.iter().all(|join| join.kind == JoinKind::Comma);
    if !is_list || !from.relations().all(stands_alone) {
        return None;
    }
    let relations = arena.collect(from.relations());
    let owner = |column: &ColumnRef<'a>| {
        relations.iter().position(|relation| match (column.id, relation.columns) {
            (Some(id), [first, .., last] | [first @ last]) => (first.id..=last.id).contains(&id),
            _ => !column.qualifier.is_empty() && relation.qualifier().as_ref() == column.qualifier.last(),
        })
    };
    // For each condition that reads several tables, a bit for each of them.
    let mut links = arena.list::<u64>(relations.len());
    for condition in filter.conjuncts().into_iter().filter(|condition| !condition.traits.has(Traits::SUBQUERY)) {
        let mut read = 0u64;
        condition.for_each_column(&mut |_, column| read |= owner(column).map_or(0, |position| 1 << position));
        links.extend(Some(read).filter(|read| read.count_ones() > 1));
    }
    let (mut joined, mut order) = (1u64, arena.list(from.joins.len()));
    for _ in from.joins {
        let waiting = || (1..relations.len()).filter(|&position| joined >> position & 1 == 0);
        let is_linked = |&position: &usize| links.iter().any(|link| link & !joined == 1 << position);
        let next = waiting().find(is_linked).or_else(|| waiting().next())?;
        joined |= 1 << next;
        order.push(next);
    }
    let joins = (!order.is_sorted()).then(|| arena.collect(order.iter().map(|&position| from.joins[position - 1])))?;
    Some(Select { from: Some(From { first: from.first, joins }), ..*select })
}
