//! The clauses that sort, spread and cut rows.

use ir::*;

use super::over_body;
use crate::lower::{Lowering, Naming};
use crate::views::ViewKey;

pub fn rewrite<'a>(cx: &mut Lowering<'a>, query: &'a Query<'a>, naming: Naming) -> Result<Option<Query<'a>>> {
    let can = cx.capabilities;
    if let Some(distribution) = query.distribution.filter(|_| !can.distribution) {
        // Under a limit, a sort within each part picks rows much as a whole sort does, and a whole sort is one of
        // its possible results.
        let sorts = query.limit.is_some() && query.order_by.is_empty() && !distribution.sort_by.is_empty();
        if !sorts {
            cx.note_dropped(distribution.span, "how rows are spread over files");
        }
        return Ok(Some(Query {
            distribution: None,
            order_by: if sorts { distribution.sort_by } else { query.order_by },
            ..*query
        }));
    }
    if !can.flexible_limit {
        let is_plain = |count: Option<ExprRef<'a>>| count.is_none_or(|count| count.size == 1);
        if let (None, Some(offset)) = (query.limit, query.offset) {
            let reason = "it needs a `LIMIT`, and sets aside memory for as many rows as that allows";
            return Err(cx.refuse_at(offset.span, "an `OFFSET` alone", reason).help("add a `LIMIT`"));
        }
        if !is_plain(query.limit) || !is_plain(query.offset) {
            let [limit, offset] =
                [query.limit, query.offset].map(|count| count.map(|count| row_count(cx, count)).transpose());
            return Ok(Some(Query { limit: limit?, offset: offset?, ..*query }));
        }
    }
    let Some(select) = query.select() else { return Ok(None) };
    if query.order_by.is_empty() {
        let order_matters = naming == Naming::Result || query.limit.is_some();
        return if order_matters && !can.keeps_subquery_order { inherit_order(cx, query, select) } else { Ok(None) };
    }
    Ok(if can.alias_references { None } else { by_outputs(cx, query, select) })
}

fn row_count<'a>(cx: &Lowering<'a>, count: ExprRef<'a>) -> Result<ExprRef<'a>> {
    match count.folded() {
        Some(rows) => Ok(cx.arena.alloc(cx.arena.integer(rows).at(count.span))),
        None if count.size == 1 => Ok(count),
        None => Err(cx.refuse_at(count.span, "this number of rows", "it must be written as a plain number")),
    }
}

/// Sorts by the select list's columns where the target needs that, or would misread the input's.
fn by_outputs<'a>(cx: &mut Lowering<'a>, query: &'a Query<'a>, select: &Select<'a>) -> Option<Query<'a>> {
    let arena = cx.arena;
    let output = |node: ExprRef<'a>| query.columns.iter().position(|column| Some(column.id) == node.column_id());
    // The target would take a constant for a position.
    if query.order_by.iter().any(|key| key.value.is_constant()) {
        return Some(Query {
            order_by: arena.collect(query.order_by.iter().filter(|key| !key.value.is_constant()).copied()),
            ..*query
        });
    }
    if query.order_by.iter().all(|key| output(key.value).is_some()) {
        return None;
    }
    let is_shadowed = |node: ExprRef<'a>| {
        matches!(node.kind, ExprKind::Column(input) if input.qualifier.is_empty() && output(node).is_none()
            && query.columns.iter().any(|column| column.name == input.name))
    };
    if query.order_by.iter().any(|key| key.value.any(is_shadowed)) {
        cx.take_care();
    }
    let selected: ExprIndex<'a> = select.projections().map(|projection| projection.value).collect();
    if !select.distinct
        || query.order_by.iter().all(|key| output(key.value).or_else(|| selected.position(key.value)).is_some())
    {
        return None;
    }
    // After `DISTINCT` the target sorts only by whole select items.
    let mut as_output =
        |node: ExprRef<'a>| selected.position(node).map(|position| arena.reference(&query.columns[position]));
    Some(Query {
        order_by: arena.collect(query.order_by.iter().map(|key| key.rewrite(arena, &mut as_output))),
        ..over_body(arena, query)
    })
}

/// A block that only picks and filters the rows of a sorted subquery repeats that subquery's `ORDER BY`.
fn inherit_order<'a>(cx: &mut Lowering<'a>, query: &Query<'a>, select: &Select<'a>) -> Result<Option<Query<'a>>> {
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
