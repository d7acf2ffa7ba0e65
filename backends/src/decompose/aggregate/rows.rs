//! The rows that an aggregate reads, so that a recipe can run several aggregates over the same ones.

use ir::op::AggregateOp::{self, *};
use ir::{Aggregate, Arena, Expr, ExprKind, ExprRef, OnError, Result, Select, SortKey, Type, Window};

use crate::lower::Lowering;
use crate::sql::Sql;

#[derive(Clone, Copy)]
pub struct Rows<'a>(Aggregate<'a>);

/// Whether the call has a `DISTINCT` that changes its result. A distinct list is a set, which needs none.
pub fn drops_repeats(aggregate: &Aggregate<'_>) -> bool {
    let op = aggregate.op;
    let is_percentile = matches!(op, Percentile | Median | PercentileEstimate | RoughPercentile);
    let is_list = matches!(op, ListWithNulls | ListOrNull | Join | Frequencies | MultiMap);
    let adds = matches!(op, Count | CountIf | Sum | Average | BitXor | Statistic(_) | StatisticOr(..));
    aggregate.distinct && (is_percentile || is_list || adds)
}

impl<'a> Rows<'a> {
    pub fn of(aggregate: &Aggregate<'a>) -> Self {
        Rows(Aggregate { distinct: drops_repeats(aggregate), within_group: &[], ..*aggregate })
    }

    pub fn over(self, window: &'a Window<'a>) -> Self {
        Rows(Aggregate { over: Some(window), ..self.0 })
    }

    /// Those of the rows that meet the condition.
    pub fn only(self, cx: &Lowering<'a>, condition: ExprRef<'a>) -> Self {
        let filter = self.0.filter.map_or(Some(condition), |filter| cx.arena.and(&[filter, condition]));
        Rows(Aggregate { filter, ..self.0 })
    }

    pub fn unfiltered(self) -> Self {
        Rows(Aggregate { filter: None, ..self.0 })
    }

    pub fn is_distinct(self) -> bool {
        self.0.distinct
    }

    pub fn is_filtered(self) -> bool {
        self.0.filter.is_some()
    }

    pub fn window(self) -> Option<&'a Window<'a>> {
        self.0.over
    }

    /// Whether there can be no row at all.
    pub fn may_be_none(self, cx: &Lowering<'a>) -> bool {
        self.may_be_none_in(cx.block())
    }

    pub fn may_be_none_in(self, block: Option<&Select<'a>>) -> bool {
        self.is_filtered()
            || match self.0.over {
                Some(window) => window.frame.is_some_and(super::frames::skips_current_row),
                None => block.is_none_or(|block| block.keys().iter().all(|key| key.is_constant())),
            }
    }

    pub fn distinct(self, distinct: bool) -> Self {
        Rows(Aggregate { distinct, ..self.0 })
    }

    /// Like [`Rows::only`], for those in which none of the values is NULL.
    pub fn having_all(self, cx: &Lowering<'a>, values: &[ExprRef<'a>]) -> Self {
        super::all_present(cx, values).map_or(self, |present| self.only(cx, present))
    }

    /// An aggregate of the rows.
    pub fn apply(self, arena: &'a Arena, op: AggregateOp, args: &[ExprRef<'a>], ty: Type<'a>) -> ExprRef<'a> {
        self.build(arena, Aggregate::plain(op), args, ty)
    }

    pub fn count(self, arena: &'a Arena, values: &[ExprRef<'a>]) -> ExprRef<'a> {
        self.apply(arena, Count, values, Type::BigInt)
    }

    /// The rows' values as an array.
    pub fn list(
        self,
        arena: &'a Arena,
        value: ExprRef<'a>,
        order: &'a [SortKey<'a>],
        skips_nulls: bool,
    ) -> ExprRef<'a> {
        let ignore_nulls = skips_nulls && value.nullable;
        let head = match order {
            [] if skips_nulls => Aggregate::plain(if self.0.distinct { Set } else { List }),
            _ => Aggregate { within_group: order, ignore_nulls, ..Aggregate::plain(ListWithNulls) },
        };
        self.distinct(self.0.distinct && head.op != Set).build(arena, head, &[value], Type::Array(&value.ty))
    }

    /// `head` with the rows' clauses.
    pub fn build(self, arena: &'a Arena, head: Aggregate<'a>, args: &[ExprRef<'a>], ty: Type<'a>) -> ExprRef<'a> {
        let Aggregate { distinct, filter, over, spelling, on_error, .. } = self.0;
        let on_error = if head.op == self.0.op { on_error } else { OnError::Lenient };
        let aggregate = arena.alloc(Aggregate { distinct, filter, over, spelling, on_error, ..head });
        let call = Expr::new(ExprKind::Aggregate(aggregate), arena.slice(args), ty);
        arena.alloc(call.nullable_if(!matches!(head.op, Count | CountIf | List | ListWithNulls | Set)))
    }

    /// Adds the clauses to a call.
    pub fn around(self, cx: &mut Lowering<'a>, call: Sql<'a>) -> Result<Sql<'a>> {
        cx.with_clauses(call, &self.0)
    }

    /// `name(value)` over the rows.
    pub fn call(mut self, cx: &mut Lowering<'a>, name: &'static str, mut value: Sql<'a>) -> Result<Sql<'a>> {
        // A window function takes no `FILTER`, so the other rows' values become NULL.
        if let Some(filter) = self.0.filter.take_if(|_| self.0.over.is_some()) {
            let filter = cx.expr(filter)?;
            value = cx.case(false, &[filter, value]);
        }
        self.around(cx, cx.function(name, &[value]))
    }

    /// How many rows there are.
    pub fn count_all(self, cx: &mut Lowering<'a>) -> Result<Sql<'a>> {
        let is_masked = self.is_filtered() && self.0.over.is_some();
        let each = if is_masked { cx.integer(1) } else { Sql::exact(cx.arena, "*") };
        Ok(self.call(cx, "COUNT", each)?.typed(Type::BigInt))
    }
}
