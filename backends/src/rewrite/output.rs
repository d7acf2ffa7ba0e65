//! Puts a block over a query, for what must happen after its select list.

use ir::*;

use super::with_block;

/// A block that reads `inner` and gives its first columns as those of `query`, whose other clauses it takes over.
/// The subquery's columns come with it.
pub fn over<'a>(arena: &'a Arena, query: &Query<'a>, inner: Query<'a>) -> (Select<'a>, &'a [Column<'a>]) {
    let relation = arena.alloc(arena.alloc(Query { span: Span::NONE, ..inner }).as_relation(arena, None));
    let pass = |(inner, outer): (&Column<'a>, &Column<'a>)| Projection::new(arena.reference(inner), *outer);
    let projections = arena.collect(relation.columns.iter().zip(query.columns).map(pass));
    let items = arena.slice(&[Item::Star { qualifier: &[], projections, span: Span::NONE }]);
    (Select { items, from: Some(From::of(relation)), ..Select::default() }, relation.columns)
}

/// The query's body as a subquery, under a block that passes its columns through and takes over its other clauses.
pub fn over_body<'a>(arena: &'a Arena, query: &Query<'a>) -> Query<'a> {
    let block = over(arena, query, Query::plain(query.body, query.columns, Span::NONE)).0;
    with_block(arena, &by_outputs(arena, query), block)
}

/// `DISTINCT` in a block of its own.
pub fn distinct_later<'a>(arena: &'a Arena, query: &Query<'a>, select: &Select<'a>) -> Query<'a> {
    let inner = Body::Select(arena.alloc(Select { distinct: false, ..*select }));
    let block = over(arena, query, Query::plain(inner, query.columns, Span::NONE)).0;
    with_block(arena, &by_outputs(arena, query), Select { distinct: true, ..block })
}

/// The block with more items at the end, and none of the query's other clauses.
pub fn with_items<'a>(arena: &'a Arena, query: &Query<'a>, block: &Select<'a>, extra: &[Projection<'a>]) -> Query<'a> {
    let items = arena.collect(block.items.iter().copied().chain(extra.iter().map(|&item| Item::Value(item))));
    let columns = arena.collect(query.columns.iter().copied().chain(extra.iter().map(|item| item.column)));
    Query::plain(Body::Select(arena.alloc(Select { items, ..*block })), columns, Span::NONE)
}

pub fn output_position<'a>(query: &Query<'a>, node: ExprRef<'a>) -> Option<usize> {
    let id = node.column_id()?;
    query.columns.iter().position(|column| column.id == id)
}

/// The query with each select item that its sort and distribution keys repeat read from the result.
pub fn by_outputs<'a>(arena: &'a Arena, query: &Query<'a>) -> Query<'a> {
    let Some(select) = query.select().filter(|_| query.has_tail()) else { return *query };
    let selected: ExprIndex<'a> = select.projections().map(|projection| projection.value).collect();
    let mut as_output = |node: ExprRef<'a>| match node.traits.has(Traits::VOLATILE) || node.is_constant() {
        true => None,
        false => Some(arena.alloc(arena.reference(&query.columns[selected.position(node)?]).at(node.place()))),
    };
    let mut keys = |keys: &[SortKey<'a>]| arena.collect(keys.iter().map(|key| key.rewrite(arena, &mut as_output)));
    let (order_by, sort_by) = (keys(query.order_by), query.distribution.map_or(&[][..], |it| keys(it.sort_by)));
    let distribution = query.distribution.map(|it| {
        let distribute_by = arena.collect(it.distribute_by.iter().map(|key| key.rewrite(arena, &mut as_output)));
        arena.alloc(Distribution { distribute_by, sort_by, ..*it })
    });
    Query { order_by, distribution, ..*query }
}

/// Whether a value needs more than the query's result. Without a schema, a star is taken to hold any column.
pub fn reads_input<'a>(query: &Query<'a>, value: ExprRef<'a>) -> bool {
    value.any(|node| match node.kind {
        ExprKind::Column(ColumnRef { id: None, .. }) => !query.is_open(),
        ExprKind::Column(_) => output_position(query, node).is_none(),
        ExprKind::Aggregate(_) | ExprKind::Subquery(..) => true,
        _ => false,
    })
}

/// A sort key over the block's input alone.
pub fn by_inputs<'a>(arena: &'a Arena, query: &Query<'a>, block: &Select<'a>, key: &SortKey<'a>) -> SortKey<'a> {
    key.rewrite(arena, &mut |node| Some(block.projections().nth(output_position(query, node)?)?.value))
}

/// The query with the names of `columns`, for a target that takes no list of names.
pub fn renamed<'a>(arena: &'a Arena, query: &'a Query<'a>, columns: &[Column<'a>]) -> &'a Query<'a> {
    let rename = |own: &Column<'a>, wanted: &Column<'a>| Column { name: wanted.name, named: true, ..*own };
    let body = deeper(|| match query.body {
        Body::Select(select) => {
            let mut wanted = columns.iter();
            Body::Select(arena.alloc(select.map_projections(arena, |item| Projection {
                column: wanted.next().map_or(item.column, |wanted| rename(&item.column, wanted)),
                ..item
            })))
        }
        Body::SetOperation(first, rest) => Body::SetOperation(renamed(arena, first, columns), rest),
        Body::Nested(inner) => Body::Nested(renamed(arena, inner, columns)),
        values @ Body::Values(_) => values,
    });
    let columns = arena.collect(query.columns.iter().zip(columns).map(|(own, wanted)| rename(own, wanted)));
    arena.alloc(Query { body, columns, ..*query })
}
