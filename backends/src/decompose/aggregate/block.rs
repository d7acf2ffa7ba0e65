//! Rewrites of a block, for aggregates that need a look at all of their rows first.

use ir::op::AggregateOp::{self, *};
use ir::op::{Comparison, LogicOp};
use ir::*;

use super::frames::{ascending, reaches_ends, whole_partition, window};
use super::{decompose, lists, masked};
use crate::lower::Lowering;
use crate::rewrite::{after_aggregation, map_outputs, with_input_columns};

/// An aggregate or a window function, and its expression.
pub type Call<'a> = (&'a Aggregate<'a>, ExprRef<'a>);

pub struct Block<'a, 'b> {
    pub cx: &'b mut Lowering<'a>,
    pub query: &'a Query<'a>,
    pub select: &'a Select<'a>,
    /// The calls without a window, and those with one.
    pub grouped: &'a [Call<'a>],
    pub windowed: &'a [Call<'a>],
    /// Columns for the block's input.
    pub added: Vec<Projection<'a>>,
    /// Calls, and what takes their place.
    pub replaced: Vec<(ExprRef<'a>, ExprRef<'a>)>,
}

impl<'a, 'b> Block<'a, 'b> {
    /// `None` unless the query is a block with aggregates or window functions.
    pub fn of(cx: &'b mut Lowering<'a>, query: &'a Query<'a>) -> Option<Self> {
        let (arena, select) = (cx.arena, query.select()?);
        let mut block =
            Block { cx, query, select, grouped: &[], windowed: &[], added: Vec::new(), replaced: Vec::new() };
        let (mut grouped, mut windowed) = (arena.list(0), arena.list(0));
        for value in block.outputs() {
            value.walk(&mut |node| {
                match node.aggregate() {
                    Some(aggregate) if aggregate.over.is_some() => windowed.push((aggregate, node)),
                    Some(aggregate) => grouped.push((aggregate, node)),
                    None => {}
                }
                node.traits.has(Traits::AGGREGATE | Traits::WINDOW)
            });
        }
        (block.grouped, block.windowed) = (grouped.into_bump_slice(), windowed.into_bump_slice());
        (block.grouped.len() + block.windowed.len() > 0).then_some(block)
    }

    /// The select items, `HAVING` and the sort keys.
    pub fn outputs(&self) -> impl Iterator<Item = ExprRef<'a>> + use<'a> {
        let items = self.select.projections().map(|item| item.value);
        items.chain(self.select.having).chain(self.query.order_by.iter().map(|key| key.value))
    }

    /// Gives `step` the calls without a window, and if it replaces none of them, those with one.
    pub fn rewrite(mut self, step: impl Fn(&mut Self, Call<'a>), nests_windows: bool) -> Result<Option<Query<'a>>> {
        for &call in self.grouped {
            if !self.is_replaced(call.1) {
                step(&mut self, call);
            }
        }
        if !self.replaced.is_empty() {
            return self.finish().map(Some);
        }
        if !nests_windows {
            self.unnest();
        }
        if self.replaced.is_empty() {
            self.windowed.iter().for_each(|&call| step(&mut self, call));
        }
        self.finish_windows()
    }

    /// Like [`Block::finish`], for columns that window functions read: those come after any grouping.
    pub fn finish_windows(self) -> Result<Option<Query<'a>>> {
        match self.select.grouping {
            _ if self.replaced.is_empty() => Ok(None),
            Some(_) => Ok(Some(self.windows_after_groups())),
            None => self.finish().map(Some),
        }
    }

    pub fn windows_after_groups(self) -> Query<'a> {
        after_aggregation(self.cx, self.query, self.select, |node| node.traits.has(Traits::WINDOW))
    }

    /// Puts simpler calls in the place of one.
    pub fn decompose(&mut self, aggregate: &Aggregate<'a>, call: ExprRef<'a>) -> Result<()> {
        self.replaced.extend(decompose(self.cx, aggregate, call)?.map(|simpler| (call, simpler)));
        Ok(())
    }

    /// The block's only `First` or `Last`. A group has no order, so it may be any row's value, whereas several must
    /// agree on one row.
    pub fn lone_pick(&self) -> Option<Call<'a>> {
        let mut picks = self.grouped.iter().filter(|(aggregate, _)| matches!(aggregate.op, First | Last));
        let &(aggregate, call) = picks.next()?;
        (aggregate.within_group.is_empty() && picks.all(|(_, other)| other.same_as(call))).then_some((aggregate, call))
    }

    /// Makes a [lone pick](Block::lone_pick) skip NULLs.
    pub fn free_choice(&mut self) {
        if let Some((aggregate, call)) = self.lone_pick().filter(|(aggregate, _)| !aggregate.ignore_nulls) {
            self.replace(call, Aggregate { ignore_nulls: true, ..*aggregate }, call.args);
        }
    }

    /// `Mode`, `Frequencies` and `MultiMap` read a window over the rows with the same first argument.
    pub fn by_value(&mut self, aggregate: &Aggregate<'a>, call: ExprRef<'a>) {
        let Some(keys) = self.whole_keys(aggregate) else { return };
        let (arena, value) = (self.cx.arena, call.args[0]);
        let alike = window(arena.collect(keys.iter().copied().chain(aggregate.filter).chain([value])), &[]);
        let plain = Aggregate { within_group: &[], ..*aggregate };
        let summary = match *call.args {
            [_, other] => {
                let sorted = whole_partition(&Window { order_by: aggregate.within_group, ..alike });
                self.add("grouped", self.over(ListWithNulls, &[other], Type::Array(&other.ty), sorted))
            }
            _ => self.add("frequency", self.over(Count, &[value], Type::BigInt, alike)),
        };
        match (aggregate.op, aggregate.within_group) {
            (Mode, []) => self.replace(call, Aggregate { op: MaxBy, ..plain }, &[value, summary]),
            (Mode, [tie, ..]) => {
                let order = arena.slice(&[ascending(summary).reversed(), *tie]);
                let first = Aggregate { op: First, ignore_nulls: true, within_group: order, ..plain };
                self.replace(call, first, &[value]);
            }
            _ => self.by_first_of_key(&plain, &[value, summary], call),
        }
    }

    /// Puts a `Map` of this key and value in the place of `call`. It reads one row for each key, so that none repeats.
    pub fn by_first_of_key(&mut self, aggregate: &Aggregate<'a>, pair: &[ExprRef<'a>], call: ExprRef<'a>) {
        let (arena, Some(keys)) = (self.cx.arena, self.whole_keys(aggregate)) else { return };
        let first = self.is_first(keys, aggregate.filter, &pair[..1], aggregate.within_group);
        let filter = arena.and(arena.collect(aggregate.filter.into_iter().chain([first])));
        let map = Aggregate { op: Map, filter, on_error: OnError::Raise, within_group: &[], ..*aggregate };
        self.replace(call, map, pair);
    }

    /// Where no one sort of structs gives a call's order, each row's place in that order stands in for its keys.
    pub fn by_place_in_order(&mut self, aggregate: &Aggregate<'a>, call: ExprRef<'a>) {
        let (arena, order) = (self.cx.arena, aggregate.within_group);
        if aggregate.over.is_none() && lists::direction(self.cx, order).is_none() {
            let keys = self.group_keys().unwrap_or_default();
            let place = self.add("place", self.over(DenseRank, &[], Type::Int, window(keys, order)));
            self.replace(call, Aggregate { within_group: arena.slice(&[ascending(place)]), ..*aggregate }, call.args);
        }
    }

    /// Gives skewness or kurtosis each value's distance from the mean, which sums of powers can be trusted with.
    pub fn by_moments(&mut self, aggregate: &Aggregate<'a>, call: ExprRef<'a>, statistic: op::Statistic) {
        let (arena, Some(keys)) = (self.cx.arena, self.whole_keys(aggregate)) else { return };
        let value = masked(arena, aggregate.filter, call.args[0]);
        let mean = self.over(Average, &[value], Type::Double, window(keys, &[]));
        let distance = self.add("centred", arena.call(op::NumberOp::Subtract, &[value, mean], Type::Double));
        let rows = super::Rows::of(aggregate).unfiltered();
        self.replaced.push((call, super::statistic::shape(arena, rows, statistic, distance)));
    }

    /// The condition that picks one of the rows in which these values are the same: the first in `order`.
    pub fn is_first(
        &mut self,
        keys: &[ExprRef<'a>],
        filter: Option<ExprRef<'a>>,
        values: &[ExprRef<'a>],
        order: &'a [SortKey<'a>],
    ) -> ExprRef<'a> {
        let arena = self.cx.arena;
        let values = || values.iter().map(|value| value.unwidened());
        let partition = arena.collect(keys.iter().copied().chain(filter).chain(values()));
        let order = if order.is_empty() { arena.collect(values().take(1).map(ascending)) } else { order };
        let place = [self.over(RowNumber, &[], Type::Int, window(partition, order)), arena.integer(1)];
        // The comparison goes in the subquery: the planner can fail on a bare window value that passes under another.
        self.add("is_first", arena.call(LogicOp::Compare(Comparison::Equal), &place, Type::Boolean))
    }

    /// Only Spark nests window functions.
    pub fn unnest(&mut self) {
        for &(_, call) in self.windowed {
            let mut inner = Vec::new();
            call.for_each_child(|child| {
                child.walk(&mut |node| {
                    let is_window = node.aggregate().is_some_and(|aggregate| aggregate.over.is_some());
                    inner.extend(is_window.then_some(node));
                    !is_window
                });
            });
            for node in inner {
                if !self.is_replaced(node) {
                    let column = self.add("windowed", self.cx.arena.alloc(Expr { via: None, parens: 0, ..*node }));
                    self.replaced.push((node, column));
                }
            }
        }
    }

    /// The keys of a partition that holds exactly the call's rows.
    pub fn whole_keys(&self, aggregate: &Aggregate<'a>) -> Option<&'a [ExprRef<'a>]> {
        match aggregate.over {
            Some(window) => (reaches_ends(window) == (true, true)).then_some(window.partition_by),
            None => self.group_keys(),
        }
    }

    /// The block's keys, unless it has several sets of them, or is correlated: no planner decorrelates a window.
    pub fn group_keys(&self) -> Option<&'a [ExprRef<'a>]> {
        let inputs = || self.select.from.iter().flat_map(From::relations).flat_map(|relation| relation.columns);
        let is_outer = |node: ExprRef<'a>| node.column_id().is_some_and(|id| inputs().all(|input| input.id != id));
        let is_correlated = self.select.filter.is_some_and(|filter| filter.any(is_outer));
        (!self.select.has_grouping_sets() && !is_correlated).then(|| self.cx.arena.slice(&self.select.keys()))
    }

    pub fn over(&self, op: AggregateOp, args: &[ExprRef<'a>], ty: Type<'a>, window: Window<'a>) -> ExprRef<'a> {
        let arena = self.cx.arena;
        let aggregate = Aggregate {
            over: Some(arena.alloc(Window { name: None, span: Span::NONE, ..window })),
            ignore_nulls: op == First,
            ..Aggregate::plain(op)
        };
        let call = Expr::new(ExprKind::Aggregate(arena.alloc(aggregate)), arena.slice(args), ty);
        arena.alloc(call.nullable_if(!matches!(op, RowNumber | DenseRank | Count)))
    }

    /// A new input column that holds `value`.
    pub fn add(&mut self, name: &'static str, value: ExprRef<'a>) -> ExprRef<'a> {
        let column = self.cx.arena.column(self.cx.fresh_name(name), value.ty, value.nullable);
        self.added.push(Projection::new(value, column));
        self.cx.arena.reference(&column)
    }

    pub fn is_replaced(&self, call: ExprRef<'a>) -> bool {
        self.replaced.iter().any(|(old, _)| old.same_as(call))
    }

    pub fn replace(&mut self, call: ExprRef<'a>, aggregate: Aggregate<'a>, args: &[ExprRef<'a>]) {
        let arena = self.cx.arena;
        let new = Expr::new(ExprKind::Aggregate(arena.alloc(aggregate)), arena.slice(args), call.ty);
        self.replaced.push((call, arena.alloc(new.nullable_if(call.nullable))));
    }

    pub fn finish(self) -> Result<Query<'a>> {
        let arena = self.cx.arena;
        let new = |node: ExprRef<'a>| self.replaced.iter().find(|(old, _)| old.same_as(node)).map(|&(_, new)| new);
        let mut replace = |node: ExprRef<'a>| match new(node) {
            Some(new) => Some(arena.alloc(Expr { span: node.span, parens: node.parens, via: node.via, ..*new })),
            // What stays as it is keeps its window's name.
            None => (!node.any(|inner| new(inner).is_some())).then_some(node),
        };
        let (query, select) = map_outputs(arena, self.query, self.select, |value| value.rewrite(arena, &mut replace));
        if self.added.is_empty() { Ok(query) } else { with_input_columns(self.cx, &query, select, &self.added) }
    }
}
