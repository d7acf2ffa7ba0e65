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
    if relations.len() > 1 && tell_apart(arena, &mut columns, &relations) {
        let values = arena.alloc(items[0]).projections().iter().map(|projection| projection.value);
        items = values
            .zip(&columns)
            .map(|(value, column)| Item::Value(Projection::new(value, arena.copy_column(column))))
            .collect();
    }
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

/// Puts its relation's name before each name that several columns have, and says whether there was one.
fn tell_apart<'a>(arena: &'a Arena, columns: &mut [Column<'a>], relations: &[&'a Relation<'a>]) -> bool {
    let mut seen = FxHashSet::default();
    let shared: FxHashSet<_> = columns.iter().map(|column| column.name).filter(|&name| !seen.insert(name)).collect();
    for column in columns.iter_mut().filter(|column| shared.contains(&column.name)) {
        let owner = relations.iter().find(|relation| relation.columns.iter().any(|own| own.id == column.id));
        if let Some(qualifier) = owner.and_then(|relation| relation.qualifier()) {
            column.name = Name::new(arena.format(format_args!("{qualifier}_{}", column.name)));
        }
    }
    !shared.is_empty()
}

/// Whether a column of these relations has this name, or might have.
pub fn may_have<'a>(from: &From<'a>, name: Name<'a>) -> bool {
    let mut relations = Vec::new();
    visible_relations(from, &mut relations);
    relations.iter().flat_map(|relation| relation.columns).any(|column| column.name == name || column.is_rest())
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
