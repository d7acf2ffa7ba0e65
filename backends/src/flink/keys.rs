//! Grouping keys that Flink would not recognise where they are read.

use ir::{Expr, ExprIndex, ExprKind, ExprRef, Query, Traits, Type};

use crate::lower::Lowering;
use crate::rewrite::{after_aggregation, map_outputs};

pub fn rewrite<'a>(cx: &mut Lowering<'a>, query: &'a Query<'a>) -> Option<Query<'a>> {
    let select = query.select().filter(|select| select.grouping.is_some_and(|items| !items.is_empty()))?;
    let keys = select.keys();
    if keys.iter().all(|key| key.size == 1 && !key.ty.is_nested()) {
        return None;
    }
    let index: ExprIndex<'a> = keys.iter().copied().collect();
    let key = |node: ExprRef<'a>| index.position(node).map(|position| keys[position]);
    // Flink finds a key by its text, so `substring` is not `substr`.
    let respelled = |node: ExprRef<'a>| key(node).filter(|key| !is_spelled_alike(node, key));
    // And it takes a field of a struct key for an ungrouped column.
    let is_field = |node: ExprRef<'a>| matches!((node.kind, node.args), (ExprKind::Field(_), [base]) if matches!(base.ty, Type::Struct(_)) && key(base).is_some());
    let (mut has_respelled, mut has_field) = (false, false);
    for value in select
        .projections()
        .map(|item| item.value)
        .chain(select.having)
        .chain(query.order_by.iter().map(|key| key.value))
    {
        value.walk(&mut |node| {
            let is_whole = key(node).is_some() || node.aggregate().is_some_and(|call| call.over.is_none());
            has_respelled |= respelled(node).is_some();
            has_field |= !is_whole && is_field(node);
            !is_whole
        });
    }
    let arena = cx.arena;
    if has_respelled {
        let mut as_key = |node: ExprRef<'a>| respelled(node).map(|key| arena.alloc(Expr { via: node.via, ..*key }));
        return Some(map_outputs(arena, query, select, |value| value.rewrite(arena, &mut as_key)).0);
    }
    let is_late = |node: ExprRef<'a>| is_field(node) || (node.aggregate().is_some() && node.traits.has(Traits::WINDOW));
    has_field.then(|| after_aggregation(cx, query, select, is_late))
}

/// Whether two expressions that are the same also call their functions by the same names.
fn is_spelled_alike(a: &Expr<'_>, b: &Expr<'_>) -> bool {
    let is_alike = match (a.kind, b.kind) {
        (ExprKind::Call { spelling: a, .. }, ExprKind::Call { spelling: b, .. }) => a.eq_ignore_ascii_case(b),
        (ExprKind::Cast { implicit: a, .. }, ExprKind::Cast { implicit: b, .. }) => a == b,
        _ => true,
    };
    is_alike && ir::deeper(|| a.args.iter().zip(b.args).all(|(a, b)| is_spelled_alike(a, b)))
}
