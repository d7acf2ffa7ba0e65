//! Rewrites of a block, for aggregates that need a look at all of their rows first or that clash with each other.

use dialects::flink::FLINK_2;
use ir::op::AggregateOp::*;
use ir::op::{LogicOp, NumberOp, Statistic};
use ir::*;

use super::{percentile, statistic, values};
use crate::decompose::aggregate::frames::{ascending, reaches_ends, window};
use crate::decompose::aggregate::{Block, Call, Lacks, SIZE, all_present, drops_repeats, masked};
use crate::lower::Lowering;
use crate::rewrite::with_block;

/// `ARRAY_SORT` may fail on 32 or more values with repeats.
const LACKS: Lacks = Lacks {
    lambdas: true,
    fields: true,
    skipping: true,
    sort: |key, distinct| (!(distinct && has_order(key.value.ty) && key.value.ty != Type::Boolean)).then_some(true),
};

/// One rewrite of a block for the sake of its aggregates or windows, or `None` if it needs no more.
pub fn rewrite<'a>(cx: &mut Lowering<'a>, query: &'a Query<'a>) -> Result<Option<Query<'a>>> {
    let (arena, Some(select)) = (cx.arena, query.select()) else { return Ok(None) };
    let Some(mut block) = Block::of(cx, query) else { return Ok(with_computed_key(arena, query, select)) };
    let (grouped, windowed) = (block.grouped, block.windowed);
    block.in_simpler_calls(grouped.iter().chain(windowed))?;
    if block.replaced.is_empty() && grouped.iter().any(|(aggregate, _)| matches!(aggregate.op, List | Set)) {
        block.outputs().for_each(|value| block.fuse_lists(value, LACKS));
    }
    if !block.replaced.is_empty() {
        return block.finish().map(Some);
    }
    if let Some(rewritten) = block.name_long_inputs(grouped)? {
        return Ok(Some(rewritten));
    }
    block.free_choice();
    for step in [Block::exact_counts, Block::without_distinct, Block::look_ahead] {
        if block.replaced.is_empty() {
            step(&mut block, grouped)?;
        }
    }
    if !block.replaced.is_empty() {
        return block.finish().map(Some);
    }
    block.unnest();
    if block.replaced.is_empty() {
        block.look_ahead(windowed)?;
    }
    Ok(block.finish_windows()?.or_else(|| with_computed_key(arena, query, select)))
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

impl<'a> Block<'a, '_> {
    /// The other steps must see the aggregates that a call is made of.
    fn in_simpler_calls(&mut self, calls: impl Iterator<Item = &'a Call<'a>>) -> Result<()> {
        let arena = self.cx.arena;
        for &(aggregate, call) in calls {
            let is_ordered = !aggregate.within_group.is_empty();
            match aggregate.op {
                ListWithNulls if aggregate.ignore_nulls => {
                    let present = all_present(self.cx, call.args);
                    let filter = arena.and(arena.collect(aggregate.filter.into_iter().chain(present)));
                    self.replace(call, Aggregate { filter, ignore_nulls: false, ..*aggregate }, call.args);
                }
                Join if aggregate.filter.is_some() && aggregate.over.is_some() => self.decompose(aggregate, call)?,
                Join | ListOrNull | First | Last if is_ordered => self.decompose(aggregate, call)?,
                Map if !call.raises() && aggregate.over.is_none() => self.by_first_of_key(aggregate, call.args, call),
                MaxNumber | MaxByNumber | Map | MapUnion | StatisticOr(..) | RoughPercentile => {
                    self.decompose(aggregate, call)?;
                }
                Count | Sum | Average if aggregate.distinct && aggregate.over.is_some() => {
                    self.replaced.push((call, crate::decompose::aggregate::over_distinct(self.cx, aggregate, call)?));
                }
                _ => {}
            }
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
                let first = self.is_first(keys, aggregate.filter, values, &[]);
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

    fn takes_distinct(&self, aggregate: &Aggregate<'a>) -> bool {
        match aggregate.op {
            Statistic(statistic) => statistic::is_native(self.cx, statistic, aggregate),
            op => matches!(op, Count | Sum | Average | Join),
        }
    }

    /// Whether the call's form on Flink has an aggregate with a nested result.
    fn gives_nested(&self, (aggregate, call): Call<'a>) -> bool {
        match aggregate.op {
            List | ListWithNulls | ListOrNull | Set | MinBy | MaxBy | Mode => true,
            First | Last => !values::is_plain_pick(self.cx, call.args[0], aggregate.ignore_nulls),
            Percentile | Median | ContinuousPercentile | DiscretePercentile | PercentileEstimate => {
                call.ty.is_nested() || !percentile::is_native(self.cx, aggregate)
            }
            _ => !has_order(call.ty),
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
                (Mode | Frequencies | MultiMap, _) => self.by_value(aggregate, call),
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
}
