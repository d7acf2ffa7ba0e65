//! Binds `GROUP BY`, and checks that a block that aggregates reads only what it groups by.

use std::ops::Range;

use ir::op::AggregateOp;
use ir::{Body, Code, ExprIndex, ExprKind, ExprRef, Grouping, Projection, Query, Result, Select, Traits, ViaKind};

use super::expr::{forbid, is_rest};
use super::scope::Aliases;
use super::{Binder, needs_schema};
use crate::ast;

impl<'a> Binder<'a> {
    pub(super) fn group_by(
        &mut self,
        items: &[ast::Grouping<'a>],
        listed: &[ast::Grouping<'a>],
    ) -> Result<&'a [Grouping<'a>]> {
        self.scope().binding_keys = true;
        let (grouping, listed) = self.with_aliases(Aliases::Last, |binder| match items {
            [ast::Grouping::Key(key)] if binder.is_keyword_all(key) => Ok((binder.group_by_all(key)?, &[][..])),
            _ => Ok((binder.groupings(items)?, binder.groupings(listed)?)),
        })?;
        let (listed, used) = (Grouping::keys(listed), Grouping::keys(grouping));
        if let Some(unused) = listed.iter().find(|key| !used.iter().any(|other| other.same_as(key))) {
            let error = Code::NotTranslated.at(unused.place(), "a key that is in no grouping set is not translated");
            return Err(error.help("it is always NULL: select NULL in its place"));
        }
        let scope = self.scope();
        scope.binding_keys = false;
        scope.keys = [listed, used].concat();
        Ok(grouping)
    }

    fn group_by_all(&mut self, word: &ast::Expr<'a>) -> Result<&'a [Grouping<'a>]> {
        let mut keys = self.arena.list(0);
        for (item, position) in self.scope().items.clone().iter().zip(1..) {
            if is_rest(item.value) {
                return Err(needs_schema(word.span, "the columns that `ALL` stands for are not known"));
            }
            if !item.value.traits.has(Traits::AGGREGATE | Traits::WINDOW) {
                keys.push(Grouping::Key(self.through(item.value, ViaKind::Ordinal(position), word.span)));
            }
        }
        Ok(keys.into_bump_slice())
    }

    fn groupings(&mut self, items: &[ast::Grouping<'a>]) -> Result<&'a [Grouping<'a>]> {
        let arena = self.arena;
        ir::deeper(|| {
            arena.try_collect(items.iter().map(|item| {
                Ok(match *item {
                    ast::Grouping::Key(key) => Grouping::Key(self.key(&key)?),
                    ast::Grouping::Set(keys) => Grouping::Set(arena.try_collect(keys.iter().map(|key| self.key(key)))?),
                    ast::Grouping::Rollup(items) => Grouping::Rollup(self.groupings(items)?),
                    ast::Grouping::Cube(items) => Grouping::Cube(self.groupings(items)?),
                    ast::Grouping::Sets(items) => Grouping::Sets(self.groupings(items)?),
                })
            }))
        })
    }

    fn key(&mut self, key: &ast::Expr<'a>) -> Result<ExprRef<'a>> {
        let items = &self.scopes[self.scopes.len() - 1].items;
        let value = match self.ordinal(key, self.settings().group_by_ordinal, items.iter().map(|item| &item.column))? {
            Some((position, _)) => {
                self.through(items[position as usize - 1].value, ViaKind::Ordinal(position), key.span)
            }
            None => self.expr(key)?,
        };
        forbid(value, Traits::AGGREGATE | Traits::WINDOW, "`GROUP BY`")?;
        Ok(value)
    }

    /// Completes a block that aggregates. `inputs` are the ids of the columns of its `FROM`.
    pub(super) fn grouped(&mut self, query: Query<'a>, block: Select<'a>, inputs: Range<u32>) -> Result<Query<'a>> {
        let mut index = ExprIndex::default();
        let keys: Vec<_> = self.scope().keys.iter().copied().filter(|key| index.insert(key)).collect();
        let mut values: Vec<_> = block.projections().map(|projection| projection.value).chain(block.having).collect();
        values.extend(query.order_by.iter().map(|key| key.value));
        block.generator().inspect(|relation| relation.for_each_expr(&mut |arg| values.push(arg)));
        for value in values {
            check_grouped(value, &index, &inputs)?;
        }
        Ok(if block.has_grouping_sets() { self.with_grouping_ids(query, block, &keys) } else { query })
    }

    /// Gives each `grouping_id()` without arguments the block's keys.
    fn with_grouping_ids(&self, query: Query<'a>, block: Select<'a>, keys: &[ExprRef<'a>]) -> Query<'a> {
        let arena = self.arena;
        let is_bare = |node: ExprRef<'a>| {
            node.args.is_empty() && node.aggregate().is_some_and(|a| a.op == AggregateOp::GroupingId)
        };
        let mut complete = |node: ExprRef<'a>| match node.any(is_bare) {
            false => Some(node),
            true => is_bare(node).then(|| arena.alloc(node.with_args(arena.slice(keys)))),
        };
        let block = Select {
            having: block.having.map(|having| having.rewrite(arena, &mut complete)),
            ..block
                .map_projections(arena, |item| Projection { value: item.value.rewrite(arena, &mut complete), ..item })
        };
        let order_by = arena.collect(query.order_by.iter().map(|key| key.rewrite(arena, &mut complete)));
        Query { body: Body::Select(arena.alloc(block)), order_by, ..query }
    }
}

fn check_grouped<'a>(value: ExprRef<'a>, keys: &ExprIndex<'a>, inputs: &Range<u32>) -> Result<()> {
    let mut ungrouped = None;
    value.walk(&mut |node| {
        let aggregates = node.aggregate().is_some_and(|aggregate| aggregate.over.is_none());
        if aggregates || !node.traits.has(Traits::COLUMN) || keys.position(node).is_some() {
            return false;
        }
        if let ExprKind::Column(column) = node.kind
            && column.id.is_some_and(|id| inputs.contains(&id.0))
            && !is_rest(node)
        {
            ungrouped.get_or_insert((column.name, node.place().or(value.place())));
        }
        true
    });
    ungrouped.map_or(Ok(()), |(name, span)| {
        Err(Code::Misplaced
            .at(span, format!("`{name}` is neither grouped by nor aggregated"))
            .help("add it to `GROUP BY`, or wrap it in an aggregate such as `max`"))
    })
}
