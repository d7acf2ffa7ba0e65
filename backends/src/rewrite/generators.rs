//! A generator in the select list as a lateral view.

use ir::*;

use super::{after_aggregation, one_row, with_block};
use crate::lower::Lowering;

pub fn to_lateral_view<'a>(
    cx: &mut Lowering<'a>,
    query: &Query<'a>,
    select: &Select<'a>,
    generator: &'a Relation<'a>,
) -> Query<'a> {
    let arena = cx.arena;
    let mut reads_windows = false;
    generator.for_each_expr(&mut |arg| reads_windows |= arg.traits.has(Traits::WINDOW));
    if select.grouping.is_some() || reads_windows {
        let is_generated =
            |node: ExprRef<'a>| generator.columns.iter().any(|column| Some(column.id) == node.column_id());
        return after_aggregation(cx, query, select, is_generated);
    }
    let items = arena.collect(select.items.iter().flat_map(|item| match *item {
        Item::Generator { projections, .. } => projections.iter().map(|&projection| Item::Value(projection)).collect(),
        item => vec![item],
    }));
    let view = Join::cross(arena.alloc(Relation { span: Span::NONE, ..*generator }));
    let from = select.from.unwrap_or_else(|| From::of(one_row(cx))).joined(arena, view);
    with_block(arena, query, Select { items, from: Some(from), ..*select })
}
