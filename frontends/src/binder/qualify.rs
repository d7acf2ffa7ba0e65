//! `QUALIFY` and `WITH TIES`, which filter on window functions and so need a block round the author's.

use ir::op::AggregateOp;
use ir::{Aggregate, Body, Code, Expr, ExprIndex, ExprKind, ExprRef, From, Item, Projection, Query, Result};
use ir::{Select, SortKey, Span, Traits, Type, ViaKind, Window};
use rustc_hash::FxHashMap;

use super::{Binder, needs_schema};

impl<'a> Binder<'a> {
    /// The query of one block, filtered after its window functions and before `DISTINCT`.
    pub(super) fn qualified(&mut self, query: Query<'a>, condition: ExprRef<'a>, span: Span) -> Result<Query<'a>> {
        let (arena, select) = (self.arena, query.select().copied().unwrap_or_default());
        let mut inner: Vec<_> = select.projections().copied().collect();
        let (shown, mut index) = (inner.len(), ExprIndex::default());
        inner.iter().for_each(|item| index.push(item.value));
        let mut columns = arena.copy_columns(query.columns).to_vec();
        let by_id: FxHashMap<_, _> = query.columns.iter().map(|column| column.id).zip(0..).collect();
        let mut by_name: FxHashMap<_, _> = query.columns.iter().map(|column| column.name).zip(0..shown).rev().collect();
        let mut outside = |value: ExprRef<'a>| {
            value.rewrite(arena, &mut |node| {
                if node.is_constant() {
                    return Some(node);
                }
                let is_output = |part: ExprRef<'a>| part.column_id().and_then(|id| by_id.get(&id)).copied();
                let by_alias =
                    || if let ViaKind::Alias(name) = node.via?.kind { by_name.get(&name).copied() } else { None };
                let known = is_output(node).or_else(by_alias).or_else(|| index.position(node));
                let reads_output = || node.any(|part| is_output(part).is_some());
                if known.is_none() && node.aggregate().is_none() && (node.traits.has(Traits::WINDOW) || reads_output())
                {
                    return None;
                }
                let position = known.unwrap_or_else(|| {
                    let (mut name, stem) = match node.kind {
                        ExprKind::Column(column) => (column.name, column.name.text),
                        ExprKind::Aggregate(call) if call.op.ranks() => (self.fresh_name("rn"), "rn"),
                        _ => (self.fresh_name("term"), "term"),
                    };
                    while by_name.contains_key(&name) {
                        name = self.fresh_name(stem);
                    }
                    let column = arena.column(name, node.ty, node.nullable);
                    inner.push(Projection { aliased: false, ..Projection::new(node, column) });
                    index.push(node);
                    by_name.insert(name, inner.len() - 1);
                    columns.push(arena.copy_column(&column));
                    inner.len() - 1
                });
                Some(arena.reference(&columns[position]))
            })
        };
        let filter = Some(outside(condition));
        let order_by = arena.collect(query.order_by.iter().map(|key| SortKey { value: outside(key.value), ..*key }));
        if inner.len() > shown && query.is_open() {
            return Err(needs_schema(span, "this needs a subquery, and the columns for it are not known"));
        }
        let items = arena.collect(select.items.iter().copied().chain(inner[shown..].iter().copied().map(Item::Value)));
        let block = arena.alloc(Query::of(arena, Select { items, distinct: false, ..select }, Span::NONE));
        let relation = arena.alloc(ir::Relation { columns: arena.slice(&columns), ..block.as_relation(arena, None) });
        let items = arena.slice(&[Item::star(arena, &columns[..shown])]);
        let outer =
            Select { items, distinct: select.distinct, from: Some(From::of(relation)), filter, ..Select::default() };
        Ok(Query { order_by, limit: query.limit, offset: query.offset, ..Query::of(arena, outer, query.span) })
    }

    /// The query with its limit turned into one on each row's rank.
    pub(super) fn with_ties(&mut self, mut query: Query<'a>, span: Span) -> Result<Query<'a>> {
        let arena = self.arena;
        let count = |count: Option<ExprRef<'a>>| count.map_or(Some(0), |count| count.integer());
        let last = count(query.limit).zip(count(query.offset)).map(|(limit, offset)| limit + offset);
        let last =
            last.ok_or_else(|| Code::NotTranslated.at(span, "`WITH TIES` is translated only with plain numbers"))?;
        // A rank cannot be computed in the block that removes duplicates or computes its keys by windows.
        let is_plain = |select: &Select<'a>| !select.distinct && !select.projects(Traits::WINDOW | Traits::VOLATILE);
        if !query.select().is_some_and(is_plain)
            || query.order_by.iter().any(|key| key.value.traits.has(Traits::WINDOW))
        {
            query = self.sorted_outside(query, span)?;
        }
        let items: Vec<_> = query.select().into_iter().flat_map(Select::projections).collect();
        let mut as_input = |node: ExprRef<'a>| {
            items.iter().find(|item| node.column_id() == Some(item.column.id)).map(|item| item.value)
        };
        let order_by = arena.collect(
            query.order_by.iter().map(|key| SortKey { span: Span::NONE, ..key.rewrite(arena, &mut as_input) }),
        );
        let over = Some(arena.alloc(Window { name: None, partition_by: &[], order_by, frame: None, span: Span::NONE }));
        let rank = ExprKind::Aggregate(arena.alloc(Aggregate { over, ..Aggregate::plain(AggregateOp::Rank) }));
        let rank = arena.alloc(Expr::new(rank, &[], Type::Int).nullable_if(false));
        let condition = self.apply("<=", &[rank, arena.integer(last)], Span::NONE)?;
        self.qualified(Query { limit: None, ..query }, condition, span)
    }

    /// The query's body as a subquery, under a block that takes over its other clauses.
    fn sorted_outside(&mut self, query: Query<'a>, span: Span) -> Result<Query<'a>> {
        let arena = self.arena;
        if query.select().is_some_and(|select| !select.distinct) {
            let outer = self.qualified(query, arena.boolean(true), span)?;
            let select = Select { filter: None, ..outer.select().copied().unwrap_or_default() };
            return Ok(Query { body: Body::Select(arena.alloc(select)), ..outer });
        }
        let outer = arena.alloc(Query::plain(query.body, query.columns, Span::NONE)).wrapped(arena);
        let values: Vec<_> = query.select().into_iter().flat_map(Select::projections).map(|item| item.value).collect();
        let mut as_output = |node: ExprRef<'a>| {
            let position = query.columns.iter().position(|column| node.column_id() == Some(column.id));
            position
                .or_else(|| values.iter().position(|value| value.same_as(node)))
                .map(|position| arena.reference(&outer.columns[position]))
        };
        let order_by = arena.collect(query.order_by.iter().map(|key| key.rewrite(arena, &mut as_output)));
        Ok(Query { order_by, limit: query.limit, offset: query.offset, ..outer })
    }
}
