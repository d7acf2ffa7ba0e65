//! Aggregates and window functions in terms of simpler ones. Each keeps its `DISTINCT`, `FILTER` and `OVER`.

mod block;
mod clauses;
pub mod frames;
mod fusion;
pub mod grouping;
mod lists;
mod numbers;
mod percentile;
mod rows;
pub mod statistic;

use ir::op::AggregateOp::*;
use ir::op::{CollectionOp, Comparison, LogicOp};
use ir::*;

use crate::lower::Lowering;
use crate::sql::Sql;

pub use block::{Block, Call};
pub use clauses::{is_order_sensitive, over_distinct, unfiltered, with_plain_offset, without_needless_order};
pub use fusion::Lacks;
pub use numbers::{mean_of_decimals, wrapping_sum};
pub use percentile::known_fraction;
pub use rows::{Rows, drops_repeats};

pub const SIZE: CollectionOp = CollectionOp::Size { null_is_minus_one: false };

/// Writes a call for which the target has no function.
pub fn lower<'a>(cx: &mut Lowering<'a>, aggregate: &Aggregate<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if let Some(simpler) = decompose(cx, aggregate, call)? {
        return cx.expr_as_held(simpler);
    }
    let engine = cx.dialect.engine;
    let reason = match (aggregate.op, dialects::reason_for(aggregate.op.into())) {
        (Own(_), Some(reason)) => reason.to_owned(),
        (Mode | MultiMap | Frequencies | Statistic(_), _) => {
            format!("{engine} lacks it, and its stand-in works only on a plain `GROUP BY` or a whole partition")
        }
        _ => format!("{engine} has no function that computes it for these types"),
    };
    Err(cx.refuse(call, reason))
}

/// The call in simpler ones, if there is a rule for it.
pub fn decompose<'a>(cx: &Lowering<'a>, aggregate: &Aggregate<'a>, call: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    let (arena, rows, op) = (cx.arena, Rows::of(aggregate), aggregate.op);
    Ok(Some(match (op, call.args) {
        (Count, [_, _, ..]) if aggregate.distinct => {
            rows.count(arena, &[masked(arena, all_present(cx, call.args), tuple(arena, call.args))])
        }
        (Count, [_, _, ..]) => match all_present(cx, call.args) {
            Some(present) => rows.apply(arena, CountIf, &[present], Type::BigInt),
            None => rows.count(arena, &[]),
        },
        (CountIf, [condition]) => rows.count(arena, &[arena.case(&[condition, arena.integer(1)])]),
        (CountEstimate, [value, ..]) => rows.distinct(true).count(arena, &[value]),
        (Every, _) => rows.apply(arena, Min, call.args, call.ty),
        (Any, _) => rows.apply(arena, Max, call.args, call.ty),
        (Sum | Average | MaxNumber | MaxByNumber | BitAnd | BitOr | BitXor, _) => {
            return numbers::decompose(cx, rows, op, call);
        }
        (Statistic(statistic), _) => return Ok(statistic::decompose(cx, rows, statistic, call)),
        (StatisticOr(statistic, undefined), _) => statistic::or_else(cx, rows, (statistic, undefined), call),
        (Percentile | Median | ContinuousPercentile | DiscretePercentile | PercentileEstimate | RoughPercentile, _) => {
            return percentile::decompose(cx, aggregate, call);
        }
        _ => return lists::decompose(cx, aggregate, call),
    }))
}

/// The call with other clauses or arguments.
pub fn changed<'a>(arena: &'a Arena, call: ExprRef<'a>, aggregate: Aggregate<'a>, args: &[ExprRef<'a>]) -> ExprRef<'a> {
    let kind = ExprKind::Aggregate(arena.alloc(aggregate));
    arena.alloc(Expr { parens: 0, via: None, ..call.rebuilt(kind, arena.slice(args)) })
}

/// The condition that none of the values is NULL, or `None` if that always holds.
pub fn all_present<'a>(cx: &Lowering<'a>, values: &[ExprRef<'a>]) -> Option<ExprRef<'a>> {
    let present = |value: &ExprRef<'a>| cx.arena.call(LogicOp::IsNotNull, &[value.unwidened()], Type::Boolean);
    cx.arena.and(
        cx.arena.collect(values.iter().filter(|value| value.nullable && !value.is(CollectionOp::Struct)).map(present)),
    )
}

/// `value` where the condition holds, else NULL.
pub fn masked<'a>(arena: &'a Arena, condition: Option<ExprRef<'a>>, value: ExprRef<'a>) -> ExprRef<'a> {
    condition.map_or(value, |condition| arena.case(&[condition, value]))
}

/// A struct of the values. A column gives its field its name, as engines do unasked.
pub fn tuple<'a>(arena: &'a Arena, values: &[ExprRef<'a>]) -> ExprRef<'a> {
    let mut fields = arena.list::<Field<'a>>(values.len());
    for (value, position) in values.iter().zip(1..) {
        let own = if let ExprKind::Column(column) = value.kind { Some(column.name) } else { None };
        let is_free = |name: &Name<'a>| !name.text.starts_with("col") && fields.iter().all(|it| it.name != *name);
        let name = own.filter(is_free).unwrap_or_else(|| Name::new(arena.format(format_args!("col{position}"))));
        fields.push(Field { name, ty: value.ty });
    }
    arena.alloc(arena.call(CollectionOp::Struct, values, Type::Struct(fields.into_bump_slice())).nullable_if(false))
}

/// A field of a struct, or of each struct in an array.
pub fn field<'a>(arena: &'a Arena, value: ExprRef<'a>, position: usize) -> ExprRef<'a> {
    if value.is(CollectionOp::Struct) {
        return value.args[position];
    }
    let is_list = value.ty.element().is_some();
    let Field { name, ty } = &value.ty.element().unwrap_or(value.ty).fields()[position];
    let field = Expr::new(ExprKind::Field(*name), arena.slice(&[value]), if is_list { Type::Array(ty) } else { *ty });
    arena.alloc(field.nullable_if(value.nullable || !is_list))
}

/// Compares a count with a number.
pub fn count_is<'a>(arena: &'a Arena, count: ExprRef<'a>, comparison: Comparison, number: i64) -> ExprRef<'a> {
    let number = arena.coerce(arena.integer(number), count.ty, CastError::Lenient);
    arena.call(LogicOp::Compare(comparison), &[count, number], Type::Boolean)
}

pub fn has_maps(ty: Type<'_>) -> bool {
    ty.contains(&|ty| matches!(ty, Type::Map(..)))
}
