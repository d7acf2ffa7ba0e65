//! The order of a sorted subquery, for a target that drops it.

use ir::*;

use crate::lower::Lowering;
use crate::views::ViewKey;

/// A block that only picks and filters the rows of a sorted subquery repeats that subquery's `ORDER BY`.
pub fn inherit_order<'a>(cx: &mut Lowering<'a>, query: &Query<'a>, select: &Select<'a>) -> Result<Option<Query<'a>>> {
    let Some(keys) = order_of_input(cx, select) else { return Ok(None) };
    match keys {
        Ok(order_by) => Ok(Some(Query { order_by, ..*query })),
        // Only under a limit does the order decide which rows there are.
        Err(_) if query.limit.is_none() => Ok(None),
        Err(span) => Err(cx
            .refuse_at(
                span,
                "a `LIMIT` over this order",
                "the order of a subquery or a view is lost, and the key is not among its columns",
            )
            .help("select the key, or sort in the outer query")),
    }
}

/// The keys that a view's rows are sorted by.
pub fn order_of_view<'a>(cx: &Lowering<'a>, query: &'a Query<'a>) -> Vec<Option<ViewKey>> {
    let Some(reader) = query.wrapped(cx.arena).select() else { return Vec::new() };
    let position = |key: &SortKey<'a>| reader.projections().position(|item| item.value.same_as(key.value));
    let as_key = |key: &SortKey<'a>| {
        Some(ViewKey { position: position(key)?, descending: key.descending, nulls_first: key.nulls_first })
    };
    order_of_input(cx, reader)
        .map_or_else(Vec::new, |keys| keys.map_or_else(|_| vec![None], |keys| keys.iter().map(as_key).collect()))
}

/// The keys that a block's rows come sorted by, over its input's columns, or the place of one that is out of reach.
fn order_of_input<'a>(cx: &Lowering<'a>, select: &Select<'a>) -> Option<std::result::Result<&'a [SortKey<'a>], Span>> {
    let arena = cx.arena;
    let from = select.from.filter(|from| from.joins.is_empty())?;
    if select.distinct || select.grouping.is_some() || select.projects(Traits::WINDOW) {
        return None;
    }
    if let Some(view) = cx.views.read_by(from.first).filter(|view| !view.order.is_empty()) {
        let keys = view.order.iter().map(|&key| {
            let ViewKey { position, descending, nulls_first } = key?;
            Some(SortKey {
                value: arena.reference(from.first.columns.get(position)?),
                descending,
                nulls_first,
                span: Span::NONE,
            })
        });
        return Some(keys.collect::<Option<Vec<_>>>().map(|keys| arena.slice(&keys)).ok_or(from.first.span));
    }
    let mut inner = match from.first.kind {
        RelationKind::Subquery { query, .. } => query,
        RelationKind::Cte(cte) => cte.query,
        _ => return None,
    };
    while let (Body::Nested(nested), []) = (inner.body, inner.order_by) {
        inner = nested;
    }
    let keys = match inner.order_by {
        [] => deeper(|| order_of_input(cx, inner.select()?))?,
        keys => Ok(keys),
    };
    let selected: ExprIndex<'a> =
        inner.select().iter().flat_map(|select| select.projections()).map(|item| item.value).collect();
    let outside = |key: &SortKey<'a>| {
        let mut is_reachable = true;
        let value = key.value.rewrite(arena, &mut |node| {
            let output = inner.columns.iter().position(|column| Some(column.id) == node.column_id());
            let column =
                output.or_else(|| selected.position(node)).and_then(|position| from.first.columns.get(position));
            let is_starred = inner.is_open() && matches!(node.kind, ExprKind::Column(ColumnRef { id: None, .. }));
            if let (true, ExprKind::Column(unknown)) = (is_starred && column.is_none(), node.kind) {
                let bare = arena.alloc(ColumnRef { qualifier: &[], ..*unknown });
                return Some(arena.alloc(Expr::new(ExprKind::Column(bare), &[], node.ty)));
            }
            is_reachable &= column.is_some()
                || !matches!(node.kind, ExprKind::Column(_) | ExprKind::Aggregate(_) | ExprKind::Subquery(..));
            column.map(|column| arena.reference(column))
        });
        if is_reachable {
            Ok(SortKey { value, span: Span::NONE, ..*key })
        } else {
            Err(key.value.place().or(inner.span))
        }
    };
    // A random order is no order to keep.
    if keys.is_ok_and(|keys| keys.iter().any(|key| key.value.traits.has(Traits::VOLATILE))) {
        return None;
    }
    Some(
        keys.and_then(|keys| keys.iter().map(outside).collect::<std::result::Result<Vec<_>, _>>())
            .map(|keys| arena.slice(&keys)),
    )
}
