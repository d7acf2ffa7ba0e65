//! Moves the early part of a block into a subquery, where clause order demands it.

use ir::op::{Comparison, LogicOp, NumberOp};
use ir::*;
use rustc_hash::FxHashSet;

use crate::lower::Lowering;

/// A subquery over `inner`'s `FROM` and `WHERE`, with the columns that `reader` reads of them and then `extra`.
///
/// The subquery's columns keep their ids, so the reader's expressions need no change: by the time they are
/// lowered, those ids stand for the subquery's columns.
pub fn as_subquery<'a>(
    cx: &Lowering<'a>,
    inner: Select<'a>,
    reader: &Query<'a>,
    extra: &[Projection<'a>],
) -> Result<&'a Relation<'a>> {
    let arena = cx.arena;
    let mut relations = Vec::new();
    inner.from.inspect(|from| visible_relations(from, &mut relations));
    let mut columns: Vec<Column<'a>> = relations.iter().flat_map(|relation| relation.columns).copied().collect();
    let alias = if let [only] = relations[..] { only.qualifier() } else { None };
    if relations.len() > 1 {
        if columns.iter().any(Column::is_rest) {
            return Err(cx.needs_schema(reader.span, "this needs a subquery, and the columns for it are not known"));
        }
        let mut read = FxHashSet::default();
        Query { with: &[], ..*reader }
            .for_each_expr(&mut |value| value.for_each_column(&mut |_, column| read.extend(column.id)));
        let first = columns[0].id;
        columns.retain(|column| read.contains(&column.id) || (read.is_empty() && column.id == first));
    }
    let mut items = Vec::from_iter((!columns.is_empty()).then(|| Item::star(arena, &columns)));
    items.extend(
        extra
            .iter()
            .map(|&projection| Item::Value(Projection { column: arena.copy_column(&projection.column), ..projection })),
    );
    columns.extend(extra.iter().map(|projection| projection.column));
    let query = arena.alloc(Query::of(arena, Select { items: arena.slice(&items), ..inner }, Span::NONE));
    let kind = RelationKind::Subquery { query, lateral: false };
    Ok(arena.alloc(Relation { alias, ..Relation::new(kind, arena.slice(&columns)) }))
}

/// Gives a block more input columns, computed in a subquery after its `WHERE`: for instance a window function whose
/// value an aggregate needs. `block` already reads them by the ids of `extra`'s columns, as may `query`'s `ORDER BY`.
pub fn with_input_columns<'a>(
    cx: &mut Lowering<'a>,
    query: &Query<'a>,
    block: Select<'a>,
    extra: &[Projection<'a>],
) -> Result<Query<'a>> {
    let Select { from, filter, clauses, hints, .. } = block;
    let inner = Select {
        from,
        filter,
        hints,
        clauses: Clauses { from: clauses.from, filter: clauses.filter, ..Clauses::default() },
        ..Select::default()
    };
    let outer =
        Select { from: None, filter: None, hints: &[], clauses: Clauses { from: Span::NONE, ..clauses }, ..block };
    let input = as_subquery(cx, inner, &super::with_block(cx.arena, query, outer), extra)?;
    cx.take_care();
    Ok(super::with_block(cx.arena, query, Select { from: Some(From::of(input)), ..outer }))
}

/// The query and its block, with each select item, `HAVING` and sort key mapped.
pub fn map_outputs<'a>(
    arena: &'a Arena,
    query: &Query<'a>,
    block: &Select<'a>,
    mut map: impl FnMut(ExprRef<'a>) -> ExprRef<'a>,
) -> (Query<'a>, Select<'a>) {
    let block = block.map_projections(arena, |item| Projection { value: map(item.value), ..item });
    let block = Select { having: block.having.map(&mut map), ..block };
    let order_by = arena.collect(query.order_by.iter().map(|key| SortKey { value: map(key.value), ..*key }));
    (Query { order_by, ..super::with_block(arena, query, block) }, block)
}

/// Moves a block's grouping into a subquery, and leaves its window functions and what follows them.
pub fn over_groups<'a>(cx: &mut Lowering<'a>, query: &Query<'a>, block: &Select<'a>) -> Query<'a> {
    let arena = cx.arena;
    let is_output = |node: ExprRef<'a>| query.columns.iter().any(|column| Some(column.id) == node.column_id());
    let mut moved: Vec<(ExprRef<'a>, Column<'a>)> = Vec::new();
    let mut as_column = |node: ExprRef<'a>| {
        let is_conversion = matches!(node.kind, ExprKind::Cast { implicit: true, .. });
        if is_conversion || node.traits.has(Traits::WINDOW) || node.any(is_output) {
            return None;
        }
        if node.is_constant() {
            return Some(node);
        }
        let known = moved.iter().find(|(value, _)| value.same_as(node)).map(|&(_, column)| column);
        let column = known.unwrap_or_else(|| {
            let item = block.projections().find(|item| item.column.named && item.value.same_as(node));
            let name = item.map_or_else(|| cx.fresh_name("grouped"), |item| item.column.name);
            let column = arena.column(name, node.ty, node.nullable);
            moved.push((node, column));
            column
        });
        Some(arena.reference(&column))
    };
    let reader = Select { having: None, ..*block };
    let (query, reader) = map_outputs(arena, query, &reader, |value| value.rewrite(arena, &mut as_column));
    let items = arena
        .collect(moved.iter().map(|(value, column)| Item::Value(Projection::new(value, arena.copy_column(column)))));
    let clauses = Clauses { select: Span::NONE, ..block.clauses };
    let inner = Select { distinct: false, items, windows: &[], clauses, ..*block };
    let kind = RelationKind::Subquery { query: arena.alloc(Query::of(arena, inner, Span::NONE)), lateral: false };
    let input = arena.alloc(Relation::new(kind, arena.collect(moved.iter().map(|&(_, column)| column))));
    let clauses = Clauses { select: block.clauses.select, ..Clauses::default() };
    let (distinct, items) = (reader.distinct, reader.items);
    cx.take_care();
    super::with_block(
        arena,
        &query,
        Select { distinct, items, from: Some(From::of(input)), clauses, ..Select::default() },
    )
}

fn visible_relations<'a>(from: &From<'a>, found: &mut Vec<&'a Relation<'a>>) {
    let joined = from.joins.iter().filter(|join| !matches!(join.kind, JoinKind::Semi | JoinKind::Anti));
    for relation in std::iter::once(from.first).chain(joined.map(|join| join.right)) {
        match relation.kind {
            RelationKind::Group(inner) => deeper(|| visible_relations(&inner, found)),
            _ => found.push(relation),
        }
    }
}

/// `TABLESAMPLE` as a subquery with a filter or a limit.
pub fn sampled<'a>(arena: &'a Arena, relation: &Relation<'a>, sample: &Sample<'a>) -> &'a Relation<'a> {
    let whole = arena.alloc(Relation { sample: None, ..*relation });
    let items = arena.slice(&[Item::star(arena, whole.columns)]);
    let (filter, limit) = match *sample {
        Sample::Rows(rows) => (None, Some(rows)),
        Sample::Percent(percent) => {
            let args = [
                arena.call(NumberOp::Random, &[], Type::Double),
                arena.literal(Literal::Float(percent / 100.0), Type::Double),
            ];
            (Some(arena.call(LogicOp::Compare(Comparison::Less), &args, Type::Boolean)), None)
        }
    };
    let query =
        Query::of(arena, Select { items, from: Some(From::of(whole)), filter, ..Select::default() }, Span::NONE);
    let kind = RelationKind::Subquery { query: arena.alloc(Query { limit, ..query }), lateral: false };
    arena.alloc(Relation { alias: relation.qualifier(), ..Relation::new(kind, relation.columns) })
}
