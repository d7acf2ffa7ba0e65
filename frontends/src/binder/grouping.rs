//! Binds `GROUP BY`, and checks that a block that aggregates reads only what it groups by.

use std::ops::Range;

use dialects::{Feature, Legacy};
use ir::op::AggregateOp;
use ir::{
    Body, Code, ExprIndex, ExprKind, ExprRef, Grouping, Projection, Query, Result, Select, Span, Traits, ViaKind,
};
use rustc_hash::FxHashSet;

use super::expr::{forbid, is_rest};
use super::scope::Aliases;
use super::{Binder, needs_schema};
use crate::ast;

const MAX_SETS: usize = 1 << 14;

impl<'a> Binder<'a> {
    /// The grouping, and the condition that drops a set that it has only for the sake of its keys.
    pub(super) fn group_by(
        &mut self,
        items: &[ast::Grouping<'a>],
        select: &ast::Select<'a>,
    ) -> Result<(&'a [Grouping<'a>], Option<ExprRef<'a>>)> {
        self.scope().binding_keys = true;
        let aliases = self.aliases(Feature::AliasesInGroupBy, Aliases::Last);
        let (mut grouping, listed) = self.with_aliases(aliases, |binder| match items {
            [ast::Grouping::Key(key)] if binder.is_keyword_all(key) => Ok((binder.group_by_all(key)?, &[][..])),
            _ => Ok((binder.groupings(items)?, binder.groupings(select.listed_keys)?)),
        })?;
        let merges = select.distinct_sets || self.has(Feature::MergesRepeatedSets);
        if self.scope().has_grouping_sets && (merges || self.has(Feature::DoublesRepeatedSets)) {
            grouping = self.without_repeats(grouping, merges, select.clauses.group_by)?;
        }
        let (listed, used) = (Grouping::keys(listed), Grouping::keys(grouping));
        // A key that is listed but in no set is always NULL. It stays a key through a set of its own.
        let mut known = ExprIndex::default();
        used.iter().for_each(|key| known.push(key));
        let unused = self.arena.collect(listed.iter().copied().filter(|key| known.insert(key)));
        let mut condition = None;
        if let (Some(first), [Grouping::Sets(sets)]) = (unused.first(), grouping) {
            let elsewhere = |key: &ExprRef<'a>| self.arena.alloc(key.at(Span::NONE));
            let sets = sets.iter().copied().chain([Grouping::Set(self.arena.collect(unused.iter().map(elsewhere)))]);
            grouping = self.arena.slice(&[Grouping::Sets(self.arena.collect(sets))]);
            let is_absent = self.apply("grouping", &[elsewhere(first)], Span::NONE)?;
            condition = Some(self.apply("=", &[is_absent, self.arena.integer(1)], Span::NONE)?);
        }
        let scope = self.scope();
        scope.binding_keys = false;
        scope.keys = [listed, used].concat();
        Ok((grouping, condition))
    }

    /// The grouping with each of its sets once. Unless the engine `merges` them, repeated sets are refused.
    fn without_repeats(&self, grouping: &'a [Grouping<'a>], merges: bool, span: Span) -> Result<&'a [Grouping<'a>]> {
        let (arena, mut index, mut keys) = (self.arena, ExprIndex::default(), Grouping::keys(grouping));
        keys.retain(|key| index.insert(key));
        let too_many = || Code::Limit.at(span, format!("this has more than {MAX_SETS} grouping sets or 128 keys"));
        let sets = product(grouping, &index).ok_or_else(too_many)?;
        let mut seen = FxHashSet::default();
        let distinct: Vec<_> = sets.iter().filter(|&&set| seen.insert(set)).collect();
        if distinct.len() == sets.len() {
            return Ok(grouping);
        }
        if !merges {
            let error = Code::NotTranslated.at(span, "a grouping set that occurs twice is not translated");
            return Err(error.because("this version aggregates its rows twice").help("list each set once"));
        }
        let set = |bits: &u128| {
            Grouping::Set(arena.collect((0..keys.len()).filter(|key| bits >> key & 1 == 1).map(|key| keys[key])))
        };
        Ok(arena.slice(&[Grouping::Sets(arena.collect(distinct.into_iter().map(set)))]))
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
        let value = match self.ordinal(
            key,
            self.settings().group_by_ordinal || self.session.dialect.keeps(Legacy::PositionsEverywhere),
            items.iter().map(|item| &item.column),
        )? {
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
        let has_ids = block.has_grouping_sets() || (self.scope().reads_grouping_id && !keys.is_empty());
        Ok(if has_ids { self.with_grouping_ids(query, block, &keys) } else { query })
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

/// The sets that these items multiply to, each with a bit for each of its `keys`. `None` if there are too many.
fn product<'a>(items: &[Grouping<'a>], keys: &ExprIndex<'a>) -> Option<Vec<u128>> {
    let bits = |item: &Grouping<'a>| {
        Grouping::keys(&[*item])
            .iter()
            .try_fold(0, |bits, key| Some(bits | 1u128.checked_shl(keys.position(key)? as u32)?))
    };
    let times = |left: Vec<u128>, right: Vec<u128>| {
        (left.len() * right.len() <= MAX_SETS)
            .then(|| left.iter().flat_map(|a| right.iter().map(move |b| a | b)).collect())
    };
    items.iter().try_fold(vec![0], |sets, item| {
        let own = match item {
            Grouping::Key(_) | Grouping::Set(_) => vec![bits(item)?],
            Grouping::Cube(parts) => parts.iter().try_fold(vec![0], |sets, part| times(sets, vec![bits(part)?, 0]))?,
            Grouping::Rollup(parts) => parts.iter().try_fold(vec![0], |mut sets, part| {
                sets.insert(0, sets[0] | bits(part)?);
                Some(sets)
            })?,
            Grouping::Sets(parts) => parts.iter().try_fold(Vec::new(), |mut sets, part| {
                sets.extend(ir::deeper(|| product(&[*part], keys))?);
                (sets.len() <= MAX_SETS).then_some(sets)
            })?,
        };
        times(sets, own)
    })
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
