//! Flink's aggregates and window functions. A recipe is a plain call, to which the backend adds the clauses.

use ir::Op::Aggregate;
use ir::op::AggregateOp::{self, *};
use ir::op::LogicOp;
use ir::op::Sampling::{Population, Sample};
use ir::op::Statistic::{self, Deviation, Variance};
use ir::{CastError, ExprRef, Result, Type};

use super::FLINK_2;
use crate::common::aggregate::*;
use crate::function::Param::{Any as Value, Integral, Numeric};
use crate::function::*;
use crate::own;
use crate::spelling::*;

pub const FUNCTIONS: Tables = &[ROWS];
pub const SPELLINGS: SpellingTables = &[RECIPES];

const fn spread(names: &'static str, statistic: Statistic) -> Function {
    row(names, AggregateOp::Statistic(statistic), &[Numeric], REAL).read(spread_in_own_type)
}

const fn ranking(names: &'static str, op: AggregateOp) -> Function {
    row(names, op, &[], PLACE).never_null().widened(Type::BigInt)
}

const FREQUENCIES: Returns = Returns::With(|call| Type::Map(&call.args[0].ty, &Type::Int));
const PERCENTILES: Returns = Returns::With(|call| for_each_fraction(call, Type::Double));

const ROWS: &[Function] = &[
    row("count", Count, &[Value], COUNT).requires(0).never_null(),
    row("approx_count_distinct", CountEstimate, &[Value], COUNT).never_null(),
    row("sum", Sum, &[Numeric], Returns::With(|call| widest(call.ty(0), 0))),
    row("avg", Average, &[Numeric], Returns::With(|call| widest(call.ty(0), MEAN_SCALE))),
    row("min", Min, &[Value], SAME).read(ordered_by_last),
    row("max", Max, &[Value], SAME).read(ordered_by_last),
    row("first_value", First, &[Value], SAME).read(skipping_nulls),
    row("last_value", Last, &[Value], SAME).read(skipping_nulls),
    row("array_agg", ListOrNull, &[Value], ARRAY).read(|call| Ok(unordered(call).finish())),
    row("listagg", Join, &[STRING, STRING], TEXT).requires(1).read(listagg),
    own!(aggregate "flink", "collect", &[Value], FREQUENCIES, "only Flink has multisets"),
    spread("var_samp, variance", Variance(Sample)),
    spread("var_pop", Variance(Population)),
    spread("stddev_samp, stddev", Deviation(Sample)),
    spread("stddev_pop", Deviation(Population)),
    row("percentile", Percentile, &[Numeric, FRACTIONS, Integral], PERCENTILES).requires(2).since(FLINK_2),
    row("grouping, grouping_id", GroupingId, &[Value], COUNT).repeats().never_null(),
    ranking("row_number", RowNumber),
    ranking("rank", Rank),
    ranking("dense_rank", DenseRank),
    row("percent_rank", PercentRank, &[], REAL).never_null(),
    row("cume_dist", CumeDist, &[], REAL).never_null(),
    row("ntile", Ntile, &[INT], PLACE).read(ntile).never_null().widened(Type::BigInt),
    row("lag", Lag, &[Value, INT, Value], SAME).requires(1).read(neighbour),
    row("lead", Lead, &[Value, INT, Value], SAME).requires(1).read(neighbour),
];

const RECIPES: &[Spelling] = &[
    recipe(Aggregate(CountEstimate), "APPROX_COUNT_DISTINCT($0)"),
    recipe(Aggregate(Every), "MIN($0)"),
    recipe(Aggregate(Any), "MAX($0)"),
    recipe(Aggregate(Statistic(Variance(Sample))), "VAR_SAMP($0)"),
    recipe(Aggregate(Statistic(Variance(Population))), "VAR_POP($0)"),
    recipe(Aggregate(Statistic(Deviation(Sample))), "STDDEV_SAMP($0)"),
    recipe(Aggregate(Statistic(Deviation(Population))), "STDDEV_POP($0)"),
    recipe(Aggregate(RowNumber), "ROW_NUMBER()"),
    recipe(Aggregate(Rank), "RANK()"),
    recipe(Aggregate(DenseRank), "DENSE_RANK()"),
    recipe(Aggregate(PercentRank), "PERCENT_RANK()"),
    recipe(Aggregate(CumeDist), "CUME_DIST()"),
    recipe(Aggregate(Ntile), "NTILE($0)"),
];

/// The least scale of the mean of decimals.
pub const MEAN_SCALE: u8 = 6;

/// A sum or a mean has its argument's type, but all the digits if that is a decimal.
fn widest(ty: Type<'_>, least_scale: u8) -> Type<'_> {
    if let Type::Decimal(_, scale) = ty { Type::Decimal(Type::MAX_PRECISION, scale.max(least_scale)) } else { ty }
}

/// Flink takes an `ORDER BY` in the call, and ignores it.
fn unordered(mut call: Call<'_>) -> Call<'_> {
    call.within_group = &[];
    call
}

fn listagg(call: Call<'_>) -> Result<ExprRef<'_>> {
    joined(if let [text] = call.args { call.with_args(&[text, call.arena.string(",")]) } else { call })
}

/// With a default that is never NULL, Flink types the result as `NOT NULL`, and a neighbour's NULL shows as the value
/// that stands in for it.
fn neighbour(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (arena, value) = (call.arena, offset(call)?);
    if !matches!(call.args, [value, _, default] if value.nullable && !default.nullable) {
        return Ok(value);
    }
    let stand_in = match value.ty {
        Type::String => arena.string(""),
        Type::Boolean => arena.boolean(false),
        Type::Date => call.semantics.coerce(&call, arena.string("1969-12-31"), Type::Date),
        ty if ty.is_integer() || ty.is_float() => arena.coerce(arena.integer(-1), ty, CastError::Lenient),
        Type::Unknown => return Err(call.refuse("what Flink gives for a neighbour that is NULL depends on its type")),
        _ => return Ok(value),
    };
    Ok(arena.alloc(arena.call(LogicOp::Coalesce, &[value, stand_in], value.ty).at(call.span).nullable_if(false)))
}

const IN_OWN_TYPE: &str = "here Flink subtracts sums of squares in the argument's own type, which cuts or wraps them";

fn spread_in_own_type(call: Call<'_>) -> Result<ExprRef<'_>> {
    match call.ty(0) {
        ty if !ty.is_float() && !call.since(FLINK_2) => Err(call.refuse(IN_OWN_TYPE)),
        Type::Unknown => Ok(call.finish_as(call.op(), Type::Unknown)),
        ty => Ok(through_doubles(call, widest(ty, MEAN_SCALE))),
    }
}

/// What an aggregate means once it has its clauses.
pub fn with_clauses<'a>(call: Call<'a>, value: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let Some(aggregate) = value.aggregate() else { return Ok(value) };
    match aggregate.op {
        AggregateOp::Statistic(_) if aggregate.over.is_some() && !value.args[0].uncoerced().ty.is_float() => {
            Err(call.refuse(IN_OWN_TYPE))
        }
        // Flink takes `IGNORE NULLS` here, and ignores it.
        Lag | Lead => Ok(amended(&call, value, |it| it.ignore_nulls = false)),
        ListOrNull if aggregate.distinct => Ok(amended(&call, value, |it| it.ignore_nulls = false)),
        _ => Ok(value),
    }
}
