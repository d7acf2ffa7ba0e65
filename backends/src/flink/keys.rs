//! Flink takes a field of a struct key for an ungrouped column.

use ir::{ExprIndex, ExprKind, ExprRef, Query, Traits, Type};

use crate::lower::Lowering;
use crate::rewrite::after_aggregation;

pub fn rewrite<'a>(cx: &mut Lowering<'a>, query: &'a Query<'a>) -> Option<Query<'a>> {
    let select = query.select().filter(|select| select.grouping.is_some_and(|items| !items.is_empty()))?;
    let keys = select.keys();
    if !keys.iter().any(|key| matches!(key.ty, Type::Struct(_))) {
        return None;
    }
    let index: ExprIndex<'a> = keys.into_iter().collect();
    let is_key = |node: ExprRef<'a>| index.position(node).is_some();
    let is_field = |node: ExprRef<'a>| matches!((node.kind, node.args), (ExprKind::Field(_), [base]) if matches!(base.ty, Type::Struct(_)) && is_key(base));
    let mut has_field = false;
    for value in select
        .projections()
        .map(|item| item.value)
        .chain(select.having)
        .chain(query.order_by.iter().map(|key| key.value))
    {
        value.walk(&mut |node| {
            let is_whole = is_key(node) || node.aggregate().is_some_and(|call| call.over.is_none());
            has_field |= !is_whole && is_field(node);
            !is_whole
        });
    }
    let is_late = |node: ExprRef<'a>| is_field(node) || (node.aggregate().is_some() && node.traits.has(Traits::WINDOW));
    has_field.then(|| after_aggregation(cx, query, select, is_late))
}
