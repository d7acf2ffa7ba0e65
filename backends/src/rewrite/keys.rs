//! Grouping keys and `HAVING` that the target would misread.

use dialects::capabilities::KeyMatching;
use ir::*;

use super::{after_aggregation, map_outputs, with_block};
use crate::lower::Lowering;

pub fn rewrite<'a>(
    cx: &mut Lowering<'a>,
    query: &Query<'a>,
    select: &Select<'a>,
    items: &[Grouping<'a>],
) -> Option<Query<'a>> {
    let (arena, can) = (cx.arena, cx.capabilities);
    if items.is_empty() {
        let having = select.having.filter(|_| !can.having_alone)?;
        return Some(after_aggregation(cx, query, select, |node| std::ptr::eq(node, having)));
    }
    // A constant splits no group, but an integer would be taken for a position.
    let is_integer = |item: &Grouping<'a>| {
        matches!(item, Grouping::Key(key) if key.integer().is_some()
            && (key.via.is_none() || !cx.dialect.settings.group_by_ordinal))
    };
    if can.group_by_position && items.iter().any(is_integer) {
        let mut items: Vec<_> = items.iter().filter(|item| !is_integer(item)).copied().collect();
        if items.is_empty() {
            items.push(Grouping::Key(arena.boolean(true)));
        }
        return Some(with_block(arena, query, Select { grouping: Some(arena.slice(&items)), ..*select }));
    }
    if can.aliases_hide_keys && select.having.is_some_and(|having| having.any(|node| is_hidden(select, node))) {
        cx.take_care();
    }
    if can.key_matching == KeyMatching::ByMeaning
        || items.iter().all(|item| matches!(item, Grouping::Key(key) if key.size == 1))
    {
        return None;
    }
    let keys = select.keys();
    let index: ExprIndex<'a> = keys.iter().copied().collect();
    let key = |node: ExprRef<'a>| index.position(node).map(|position| keys[position]);
    let by_text = can.key_matching == KeyMatching::ByText;
    let respelled = |node: ExprRef<'a>| key(node).filter(|key| key.size > 1 && !is_spelled_alike(node, key, by_text));
    let mut values = select
        .projections()
        .map(|item| item.value)
        .chain(select.having)
        .chain(query.order_by.iter().map(|it| it.value));
    let has_respelled = values.any(|value| {
        let mut found = false;
        value.walk(&mut |node| {
            found |= respelled(node).is_some();
            key(node).is_none() && node.aggregate().is_none_or(|call| call.over.is_some())
        });
        found
    });
    let mut as_key = |node: ExprRef<'a>| respelled(node).map(|key| arena.alloc(Expr { via: node.via, ..*key }));
    has_respelled.then(|| map_outputs(arena, query, select, |value| value.rewrite(arena, &mut as_key)).0)
}

/// Whether this is an input column whose bare name is also the alias of another value.
fn is_hidden<'a>(select: &Select<'a>, node: ExprRef<'a>) -> bool {
    matches!(node.kind, ExprKind::Column(column) if column.qualifier.is_empty()
        && select.projections().any(|item| item.column.name == column.name && !item.value.same_as(node)))
}

/// Whether two expressions that are the same also call their functions, and perhaps their columns, by the same names.
fn is_spelled_alike(a: &Expr<'_>, b: &Expr<'_>, columns_too: bool) -> bool {
    let is_alike = match (a.kind, b.kind) {
        (ExprKind::Call { spelling: a, .. }, ExprKind::Call { spelling: b, .. }) => a.eq_ignore_ascii_case(b),
        (ExprKind::Cast { implicit: a, .. }, ExprKind::Cast { implicit: b, .. }) => a == b,
        (ExprKind::Column(a), ExprKind::Column(b)) => !columns_too || a.qualifier.is_empty() == b.qualifier.is_empty(),
        _ => true,
    };
    is_alike && deeper(|| a.args.iter().zip(b.args).all(|(a, b)| is_spelled_alike(a, b, columns_too)))
}
