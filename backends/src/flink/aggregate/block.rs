//! Rewrites of a block, for aggregates that need a look at all of their rows first or that clash with each other.

use dialects::flink::FLINK_2;
use ir::op::AggregateOp::{self, *};
use ir::op::{CollectionOp, Comparison, LogicOp, NumberOp, Statistic};
use ir::*;

use super::rows::drops_repeats;
use super::window::{ascending, reaches_ends};
use super::{all_present, percentile, statistic, values};
use crate::flink::types::unwidened;
use crate::lower::Lowering;
use crate::rewrite::{after_aggregation, map_outputs, with_block, with_input_columns};

/// An aggregate or a window function, and its expression.
pub(super) type Call<'a> = (&'a Aggregate<'a>, ExprRef<'a>);

/// One rewrite of a block for the sake of its aggregates or windows, or `None` if it needs no more.
pub fn rewrite<'a>(cx: &mut Lowering<'a>, query: &'a Query<'a>) -> Result<Option<Query<'a>>> {
    let Some(select) = query.select() else { return Ok(None) };
    let arena = cx.arena;
    let (mut grouped, mut windowed) = (arena.list(0), arena.list(0));
    let outputs = select.projections().map(|item| item.value).chain(select.having);
    let outputs = arena.collect(outputs.chain(query.order_by.iter().map(|key| key.value)));
    for value in outputs {
        value.walk(&mut |node| {
            match node.aggregate() {
                Some(aggregate) if aggregate.over.is_some() => windowed.push((aggregate, node)),
                Some(aggregate) => grouped.push((aggregate, node)),
                None => {}
            }
            node.traits.has(Traits::AGGREGATE | Traits::WINDOW)
        });
    }
    let mut block = Block { cx, query, select, added: Vec::new(), replaced: Vec::new() };
    if grouped.iter().any(|(aggregate, _)| matches!(aggregate.op, List | Set)) {
        outputs.iter().for_each(|value| block.fuse_lists(value));
        if !block.replaced.is_empty() {
            return block.finish().map(Some);
        }
    }
    if let Some(rewritten) = block.name_long_inputs(&grouped)? {
        return Ok(Some(rewritten));
    }
    for step in [Block::free_choice, Block::exact_counts, Block::without_distinct, Block::look_ahead] {
        step(&mut block, &grouped)?;
        if !block.replaced.is_empty() {
            return block.finish().map(Some);
        }
    }
    block.unnest(&windowed);
    if block.replaced.is_empty() {
        block.look_ahead(&windowed)?;
    }
    match select.grouping {
        _ if block.replaced.is_empty() => Ok(with_computed_key(arena, query, select)),
        Some(_) => Ok(Some(after_aggregation(block.cx, query, select, |node| node.traits.has(Traits::WINDOW)))),
        None => block.finish().map(Some),
    }
}

/// Flink's planner names the results of two layers of windows alike, and fails on that if it sorts the upper layer
/// for a `GROUP BY`. A key that is computed from another puts a step between them, and changes no group.
fn with_computed_key<'a>(arena: &'a Arena, query: &Query<'a>, select: &Select<'a>) -> Option<Query<'a>> {
    let input = |block: &Select<'a>| match block.from.filter(|from| from.joins.is_empty())?.first.kind {
        RelationKind::Subquery { query, .. } => query.select(),
        RelationKind::Cte(cte) => cte.query.select(),
        _ => None,
    };
    // The planner computes a sum or a mean from other results, under another name.
    let keeps_name = |node: ExprRef<'a>| {
        node.aggregate().is_some_and(|call| call.over.is_some() && !matches!(call.op, Sum | Average))
    };
    let grouping = select.grouping.filter(|_| select.filter.is_none())?;
    let upper = input(select).filter(|upper| upper.projects(Traits::WINDOW))?;
    let is_stacked = input(upper)?.projections().any(|item| keeps_name(item.value))
        && upper.projections().any(|item| item.value.any(keeps_name));
    if !is_stacked || !grouping.iter().all(|item| matches!(item, ir::Grouping::Key(key) if key.size == 1)) {
        return None;
    }
    let key = select.keys().into_iter().find(|key| key.nullable)?;
    let key = arena.alloc(Expr { via: None, span: Span::NONE, ..*key });
    let computed = ir::Grouping::Key(arena.call(LogicOp::IsNull, &[key], Type::Boolean));
    let grouping = Some(arena.collect(grouping.iter().copied().chain([computed])));
    Some(with_block(arena, query, Select { grouping, ..*select }))
}

/// Whether Flink's `MIN`, `MAX` and `LAG` take this type.
pub fn has_order(ty: Type<'_>) -> bool {
    !ty.is_nested() && ty != Type::Binary
}

pub(super) struct Block<'a, 'b> {
    pub cx: &'b mut Lowering<'a>,
    pub query: &'a Query<'a>,
    pub select: &'a Select<'a>,
    /// Columns for the block's input.
    pub added: Vec<Projection<'a>>,
    /// Calls, and what takes their place.
    pub replaced: Vec<(ExprRef<'a>, ExprRef<'a>)>,
}

impl<'a> Block<'a, '_> {
    /// A group has no order, so a lone `First` may as well skip NULLs. Several must agree on one row.
    fn free_choice(&mut self, calls: &[Call<'a>]) -> Result<()> {
        let picks = || calls.iter().filter(|(aggregate, _)| matches!(aggregate.op, First | Last));
        if let Some(&(aggregate, call)) = picks().next()
            && !aggregate.ignore_nulls
            && picks().all(|(_, other)| other.same_as(call))
        {
            self.replace(call, Aggregate { ignore_nulls: true, ..*aggregate }, call.args);
        }
        Ok(())
    }

    /// Flink estimates few types, at one accuracy, and not beside `DISTINCT`. The exact count is a fine estimate.
    fn exact_counts(&mut self, calls: &[Call<'a>]) -> Result<()> {
        let is_estimated = |ty: Type<'a>| ty.is_numeric() || ty.is_datetime() || ty == Type::String;
        let clashes = |&(aggregate, call): &Call<'a>| match aggregate.op {
            CountEstimate => aggregate.distinct || call.args.len() > 1 || !is_estimated(call.args[0].ty),
            _ => drops_repeats(aggregate),
        };
        if calls.iter().any(clashes) {
            for &(aggregate, call) in calls.iter().filter(|(aggregate, _)| aggregate.op == CountEstimate) {
                self.replace(call, Aggregate { op: Count, distinct: true, ..*aggregate }, &call.args[..1]);
            }
        }
        Ok(())
    }

    /// Flink plans `DISTINCT` by putting the other aggregates through `MIN`, which takes no arrays. Numbering each
    /// value's repeats does without it.
    fn without_distinct(&mut self, calls: &[Call<'a>]) -> Result<()> {
        let arena = self.cx.arena;
        let has_nested = calls.iter().any(|&(aggregate, _)| drops_repeats(aggregate))
            && calls.iter().any(|&call| self.gives_nested(call));
        for &(aggregate, call) in calls {
            let is_set = aggregate.op == Set || (aggregate.op == List && aggregate.distinct);
            // Flink 1.20 compares the nested elements of arrays wrongly.
            let is_nested_set = is_set && call.args[0].ty.is_nested() && !self.cx.since(FLINK_2);
            let clashes = drops_repeats(aggregate) && (!self.takes_distinct(aggregate) || has_nested);
            if !(is_nested_set || clashes) || self.is_replaced(call) {
                continue;
            }
            let plain = Aggregate { op: if is_set { List } else { aggregate.op }, distinct: false, ..*aggregate };
            let values =
                if matches!(aggregate.op, Percentile | PercentileEstimate) { &call.args[..1] } else { call.args };
            if let Some(keys) = self.group_keys() {
                let first = self.is_first(keys, aggregate.filter, values);
                let filter = aggregate.filter.map_or(Some(first), |filter| arena.and(&[filter, first]));
                self.replace(call, Aggregate { filter, ..plain }, call.args);
            } else if let (Count, [value]) = (aggregate.op, values) {
                let kind = ExprKind::Aggregate(arena.alloc(Aggregate { op: Set, ..plain }));
                let set = Expr::new(kind, values, Type::Array(arena.alloc(value.ty))).nullable_if(false);
                let size = arena.call(SIZE, &[arena.alloc(set)], Type::Int);
                self.replaced.push((call, arena.coerce(size, call.ty, CastError::Lenient)));
            } else if clashes {
                return Err(self
                    .cx
                    .refuse(call, "Flink cannot plan its `DISTINCT` together with this block's other work"));
            }
        }
        Ok(())
    }

    /// The condition that picks one of the rows in which these values are the same.
    pub(super) fn is_first(
        &mut self,
        keys: &[ExprRef<'a>],
        filter: Option<ExprRef<'a>>,
        values: &[ExprRef<'a>],
    ) -> ExprRef<'a> {
        let arena = self.cx.arena;
        let values = || values.iter().map(|value| unwidened(value));
        let partition = arena.collect(keys.iter().copied().chain(filter).chain(values()));
        let order = arena.collect(values().take(1).map(ascending));
        let place = [self.over(RowNumber, &[], Type::Int, window(partition, order)), arena.integer(1)];
        // The comparison goes in the subquery: the planner can fail on a bare window value that passes under another.
        self.add("is_first", arena.call(LogicOp::Compare(Comparison::Equal), &place, Type::Boolean))
    }

    fn takes_distinct(&self, aggregate: &Aggregate<'a>) -> bool {
        match aggregate.op {
            Statistic(statistic) => statistic::is_native(self.cx, statistic, aggregate),
            op => matches!(op, Count | Sum | Average),
        }
    }

    /// Whether the call's form on Flink has an aggregate with a nested result.
    fn gives_nested(&self, (aggregate, call): Call<'a>) -> bool {
        match aggregate.op {
            List | ListWithNulls | Set | MinBy | MaxBy | Mode => true,
            First | Last => !values::is_plain_pick(self.cx, call.args[0], aggregate.ignore_nulls),
            Percentile | Median | ContinuousPercentile | DiscretePercentile | PercentileEstimate => {
                call.ty.is_nested() || !percentile::is_native(self.cx, aggregate)
            }
            _ => !has_order(call.ty),
        }
    }

    /// Flink does not nest window functions.
    fn unnest(&mut self, calls: &[Call<'a>]) {
        for &(_, call) in calls {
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

    /// Gives calls the columns that a window function must first compute over their rows.
    fn look_ahead(&mut self, calls: &[Call<'a>]) -> Result<()> {
        for &(aggregate, call) in calls {
            match (aggregate.op, call.args) {
                _ if self.is_replaced(call) => {}
                (Min | Max | MinBy | MaxBy, [.., key]) => self.by_place(aggregate, call, key),
                (ListWithNulls, _) if !aggregate.within_group.is_empty() => self.in_order(aggregate, call),
                _ if percentile::wants_sorted_list(self.cx, aggregate, call) => self.presorted(aggregate, call),
                (Mode, [value]) => self.by_frequency(aggregate, call, value),
                (Statistic(statistic), _) if statistic::wants_centre(self.cx, statistic, aggregate, call) => {
                    self.centred(aggregate, call, statistic);
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Flink sorts nested values, though it does not compare them. Their place in the order stands in for them.
    fn by_place(&mut self, aggregate: &Aggregate<'a>, call: ExprRef<'a>, key: ExprRef<'a>) {
        let is_repeated_draw = call.args.len() > 1 && key.traits.has(Traits::VOLATILE);
        if has_order(key.ty) && !is_repeated_draw {
            return;
        }
        let arena = self.cx.arena;
        let plain_key = |item: &ir::Grouping<'a>| if let ir::Grouping::Key(key) = *item { Some(key) } else { None };
        let keys = || arena.collect(self.select.grouping.unwrap_or_default().iter().filter_map(plain_key));
        let partition = aggregate.over.map_or_else(keys, |window| window.partition_by);
        let place = self.over(RowNumber, &[], Type::BigInt, window(partition, arena.slice(&[ascending(key)])));
        let place = self.add("place", masked(arena, all_present(self.cx, &[key]), place));
        let op = if matches!(aggregate.op, Min | MinBy) { MinBy } else { MaxBy };
        self.replace(call, Aggregate { op, ..*aggregate }, &[call.args[0], place]);
    }

    /// Gives a percentile its values in order, as a last argument.
    fn presorted(&mut self, aggregate: &Aggregate<'a>, call: ExprRef<'a>) {
        let key = percentile::sort_key(self.cx.arena, aggregate, call);
        if let Some(list) = self.sorted_list(aggregate, key.value, self.cx.arena.slice(&[key])) {
            self.replace(
                call,
                Aggregate { spelling: percentile::PRESORTED, ..*aggregate },
                &[call.args, &[list]].concat(),
            );
        }
    }

    fn by_frequency(&mut self, aggregate: &Aggregate<'a>, call: ExprRef<'a>, value: ExprRef<'a>) {
        let Some(keys) = self.whole_keys(aggregate) else { return };
        let arena = self.cx.arena;
        let partition = arena.collect(keys.iter().copied().chain(aggregate.filter).chain([value]));
        let frequency = self.add("frequency", self.over(Count, &[value], Type::BigInt, window(partition, &[])));
        self.replace(call, Aggregate { op: MaxBy, ..*aggregate }, &[value, frequency]);
    }

    /// See [`statistic`].
    fn centred(&mut self, aggregate: &Aggregate<'a>, call: ExprRef<'a>, statistic: Statistic) {
        let arena = self.cx.arena;
        let is_shape = matches!(statistic, Statistic::Skewness | Statistic::Kurtosis);
        let (op, rows) = match (self.whole_keys(aggregate), aggregate.over) {
            (Some(keys), _) => (if is_shape { Average } else { Min }, window(keys, &[])),
            // Every frame that has a value has the first one.
            (None, Some(over)) if reaches_ends(over).0 && !is_shape => {
                (First, window(over.partition_by, over.order_by))
            }
            (None, Some(over)) if statistic::short_frame(statistic, call, over).is_some() => {
                let list = self.over(ListWithNulls, call.args, Type::Array(&Type::Double), *over);
                let mean = self.over(Average, call.args, Type::Double, *over);
                let args = [call.args[0], self.add("nearby", list), self.add("nearby_mean", mean)];
                return self.replace(call, Aggregate { spelling: statistic::CENTRED, ..*aggregate }, &args);
            }
            _ => return,
        };
        let mut args = call.args.to_vec();
        for (position, &value) in call.args.iter().enumerate() {
            let others = call.args.iter().enumerate().filter(|&(other, _)| other != position);
            let present = all_present(self.cx, arena.collect(others.map(|(_, &other)| other)));
            let counts = arena.and(arena.collect(aggregate.filter.into_iter().chain(present)));
            let value = masked(arena, counts, value);
            let centre = self.over(op, &[value], Type::Double, rows);
            args.push(self.add("centred", arena.call(NumberOp::Subtract, &[value, centre], Type::Double)));
        }
        self.replace(call, Aggregate { spelling: statistic::CENTRED, ..*aggregate }, &args);
    }

    /// The keys of a partition that holds exactly the call's rows.
    fn whole_keys(&self, aggregate: &Aggregate<'a>) -> Option<&'a [ExprRef<'a>]> {
        match aggregate.over {
            Some(window) => (reaches_ends(window) == (true, true)).then_some(window.partition_by),
            None => self.group_keys(),
        }
    }

    /// The block's keys, unless it has several sets of them, or is correlated: Flink cannot decorrelate a window.
    pub(super) fn group_keys(&self) -> Option<&'a [ExprRef<'a>]> {
        let inputs = || self.select.from.iter().flat_map(From::relations).flat_map(|relation| relation.columns);
        let is_outer = |node: ExprRef<'a>| node.column_id().is_some_and(|id| inputs().all(|input| input.id != id));
        let is_correlated = self.select.filter.is_some_and(|filter| filter.any(is_outer));
        (!self.select.has_grouping_sets() && !is_correlated).then(|| self.cx.arena.slice(&self.select.keys()))
    }

    pub(super) fn over(&self, op: AggregateOp, args: &[ExprRef<'a>], ty: Type<'a>, window: Window<'a>) -> ExprRef<'a> {
        let arena = self.cx.arena;
        let aggregate = Aggregate {
            over: Some(arena.alloc(Window { name: None, span: Span::NONE, ..window })),
            ignore_nulls: op == First,
            ..Aggregate::plain(op)
        };
        let call = Expr::new(ExprKind::Aggregate(arena.alloc(aggregate)), arena.slice(args), ty);
        arena.alloc(call.nullable_if(!matches!(op, RowNumber | Count)))
    }

    /// A new input column that holds `value`.
    pub(super) fn add(&mut self, name: &'static str, value: ExprRef<'a>) -> ExprRef<'a> {
        let column = self.cx.arena.column(self.cx.fresh_name(name), value.ty, value.nullable);
        self.added.push(Projection::new(value, column));
        self.cx.arena.reference(&column)
    }

    pub(super) fn is_replaced(&self, call: ExprRef<'a>) -> bool {
        self.replaced.iter().any(|(old, _)| old.same_as(call))
    }

    fn replace(&mut self, call: ExprRef<'a>, aggregate: Aggregate<'a>, args: &[ExprRef<'a>]) {
        let arena = self.cx.arena;
        let new = Expr::new(ExprKind::Aggregate(arena.alloc(aggregate)), arena.slice(args), call.ty);
        self.replaced.push((call, arena.alloc(new.nullable_if(call.nullable))));
    }

    fn finish(self) -> Result<Query<'a>> {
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

const SIZE: CollectionOp = CollectionOp::Size { null_is_minus_one: false };

pub(super) fn window<'a>(partition_by: &'a [ExprRef<'a>], order_by: &'a [SortKey<'a>]) -> Window<'a> {
    Window { name: None, partition_by, order_by, frame: None, span: Span::NONE }
}

/// `value` where the condition holds, else NULL.
pub(super) fn masked<'a>(arena: &'a Arena, condition: Option<ExprRef<'a>>, value: ExprRef<'a>) -> ExprRef<'a> {
    condition.map_or(value, |condition| arena.case(&[condition, value]))
}
