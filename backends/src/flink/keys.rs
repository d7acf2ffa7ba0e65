//! Grouping keys that Flink would not recognise where they are read.

use ir::{ExprIndex, ExprKind, ExprRef, Query, Traits, Type};

use crate::lower::Lowering;
use crate::rewrite::after_aggregation;

/// Flink takes a field of a struct key for an ungrouped column, so such a field is read in an outer block.
pub fn rewrite<'a>(cx: &mut Lowering<'a>, query: &'a Query<'a>) -> Option<Query<'a>> {
    let select = query.select().filter(|select| select.grouping.is_some_and(|items| !items.is_empty()))?;
    let structs: Vec<_> = select.keys().into_iter().filter(|key| matches!(key.ty, Type::Struct(_))).collect();
    if structs.is_empty() {
        return None;
    }
    let structs: ExprIndex<'a> = structs.into_iter().collect();
    let is_field =
        |node: ExprRef<'a>| matches!(node.kind, ExprKind::Field(_)) && structs.position(node.args[0]).is_some();
    let is_late = |node: ExprRef<'a>| is_field(node) || (node.aggregate().is_some() && node.traits.has(Traits::WINDOW));
    let mut values = select
        .projections()
        .map(|item| item.value)
        .chain(select.having)
        .chain(query.order_by.iter().map(|key| key.value));
    let all_keys: ExprIndex<'a> = select.keys().into_iter().collect();
    let reads_field = |value: ExprRef<'a>| {
        let mut found = false;
        value.walk(&mut |node| {
            let is_whole =
                all_keys.position(node).is_some() || node.aggregate().is_some_and(|call| call.over.is_none());
            found |= !is_whole && is_field(node);
            !is_whole
        });
        found
    };
    values.any(reads_field).then(|| after_aggregation(cx, query, select, is_late))
}
