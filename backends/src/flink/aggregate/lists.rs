//! Lists in an order. Flink's aggregate ignores `ORDER BY`, but a window's does not.

use ir::op::{AggregateOp, CollectionOp, Comparison, LogicOp};
use ir::*;

use crate::decompose::aggregate::frames::{whole_partition, window};
use crate::decompose::aggregate::{Block, Call, Rows, masked};
use crate::rewrite::{map_outputs, with_input_columns};

impl<'a> Block<'a, '_> {
    /// An input column in which one row of each group carries the values of the call's rows in order, and the others
    /// NULL.
    pub(super) fn sorted_list(
        &mut self,
        aggregate: &Aggregate<'a>,
        value: ExprRef<'a>,
        order: &'a [SortKey<'a>],
    ) -> Option<ExprRef<'a>> {
        let (arena, keys) = (self.cx.arena, self.group_keys()?);
        let ordered = window(arena.collect(keys.iter().copied().chain(aggregate.filter)), order);
        let place = [self.over(AggregateOp::RowNumber, &[], Type::Int, ordered), arena.integer(1)];
        let is_first = arena.call(LogicOp::Compare(Comparison::Equal), &place, Type::Boolean);
        let list = self.over(
            AggregateOp::ListWithNulls,
            &[value],
            Type::Array(arena.alloc(value.ty)),
            whole_partition(&ordered),
        );
        Some(self.add("sorted", masked(arena, Some(is_first), list)))
    }

    /// A sorting window repeats the keys and the value, so long ones first become columns of a subquery.
    pub(super) fn name_long_inputs(&mut self, calls: &[Call<'a>]) -> Result<Option<Query<'a>>> {
        const LONG: u32 = 4;
        let sorted = calls.iter().filter(|(aggregate, _)| aggregate.op == AggregateOp::ListWithNulls);
        let values: Vec<_> = sorted.flat_map(|(aggregate, _)| aggregate.within_group).map(|key| key.value).collect();
        let Some(keys) = self.group_keys().filter(|_| !values.is_empty()) else { return Ok(None) };
        let mut named = Vec::<(ExprRef<'a>, ExprRef<'a>)>::new();
        for &value in keys.iter().chain(&values).filter(|value| value.size > LONG && !value.ty.is_nested()) {
            if !named.iter().any(|(known, _)| known.same_as(value)) {
                let stem = if keys.iter().any(|key| key.same_as(value)) { "group_key" } else { "element" };
                named.push((value, self.add(stem, self.cx.arena.alloc(Expr { via: None, ..*value }))));
            }
        }
        if named.is_empty() {
            return Ok(None);
        }
        let arena = self.cx.arena;
        let as_column = |value: ExprRef<'a>| {
            value.rewrite(arena, &mut |node| {
                named
                    .iter()
                    .find(|(known, _)| known.same_as(node))
                    .map(|&(_, column)| arena.alloc(column.at(node.place())))
            })
        };
        let (query, select) = map_outputs(arena, self.query, self.select, as_column);
        let grouping = Some(arena.collect(keys.iter().map(|key| Grouping::Key(as_column(key)))));
        with_input_columns(self.cx, &query, Select { grouping, ..select }, &self.added).map(Some)
    }

    pub(super) fn in_order(&mut self, aggregate: &Aggregate<'a>, call: ExprRef<'a>) {
        let arena = self.cx.arena;
        let Some(list) = self.sorted_list(aggregate, call.args[0], aggregate.within_group) else { return };
        let pick = Aggregate { filter: aggregate.filter, ignore_nulls: true, ..Aggregate::plain(AggregateOp::First) };
        let mut new = arena.alloc(Expr::new(ExprKind::Aggregate(arena.alloc(pick)), arena.slice(&[list]), call.ty));
        if Rows::of(aggregate).may_be_none_in(Some(self.select)) {
            new = arena.call(LogicOp::Coalesce, &[new, arena.call(CollectionOp::Array, &[], call.ty)], call.ty);
        }
        self.replaced.push((call, arena.alloc(new.nullable_if(false))));
    }
}
