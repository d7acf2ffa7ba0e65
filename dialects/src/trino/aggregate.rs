//! Trino's aggregates and window functions.

use ir::op::AggregateOp::{self, *};
use ir::op::Comparison::{Greater, GreaterOrEqual};
use ir::op::NumberOp::{self, Add, Divide, Multiply, Subtract};
use ir::op::Sampling::{Population, Sample};
use ir::op::Statistic::{self, *};
use ir::op::{CollectionOp, RealFunction, Undefined};
use ir::{CastError, ExprRef, Literal, OnError, Result, Type};

use super::TRINO;
use crate::common::aggregate::*;
use crate::function::Param::{Any as Value, Common, Lambda, Numeric};
use crate::function::*;
use crate::own;
use crate::spelling::SpellingTables;

pub const FUNCTIONS: Tables = &[ROWS];
pub const SPELLINGS: SpellingTables = &[];

const fn of_one(names: &'static str, statistic: Statistic) -> Function {
    row(names, AggregateOp::Statistic(statistic), &[DOUBLE], REAL)
}

const fn of_two(names: &'static str, statistic: Statistic) -> Function {
    row(names, AggregateOp::Statistic(statistic), &[Numeric, Numeric], REAL).read(of_pairs)
}

const fn ranking(names: &'static str, op: AggregateOp) -> Function {
    row(names, op, &[], PLACE).never_null().widened(Type::BigInt)
}

const MAP: Returns = Returns::With(|call| Type::Map(&call.args[0].ty, &call.args[1].ty));
const MULTIMAP: Returns =
    Returns::With(|call| Type::Map(&call.args[0].ty, call.arena.alloc(Type::Array(&call.args[1].ty))));
const FREQUENCIES: Returns = Returns::With(|call| Type::Map(&call.args[0].ty, &Type::BigInt));
const FREQUENT: Returns = Returns::With(|call| Type::Map(&call.args[1].ty, &Type::BigInt));
const BINS_MAP: Returns = Returns::With(|call| Type::Map(&call.args[1].ty, &call.args[1].ty));
const RATES: Returns = Returns::Is(Type::Array(&Type::Double));
const NOISE: &str = "only Presto adds random noise to an aggregate";
const CLASSIFIER: &str = "only Presto rates a classifier";
const ENTROPY: &str = "only Presto estimates entropy";

const ROWS: &[Function] = &[
    row("count", Count, &[Value], COUNT).requires(0).never_null(),
    row("count_if", CountIf, &[BOOLEAN], COUNT).never_null(),
    row("approx_distinct", CountEstimate, &[Value, DOUBLE], COUNT).requires(1).never_null(),
    row("sum", Sum, &[Numeric], SAME).read(sum).on_error(OnError::Raise),
    row("sum", Sum, &[Value], SAME).when(of_intervals).on_error(OnError::Raise),
    row("avg", Average, &[Numeric], SAME).read(average).on_error(OnError::Raise),
    row("avg", Average, &[Value], SAME).when(of_intervals).on_error(OnError::Raise),
    row("geometric_mean", Average, &[Numeric], REAL).read(geometric_mean),
    row("min", Min, &[Value], SAME).read(ordered_by_last),
    row("max", MaxNumber, &[Value], SAME).when(|call| call.ty(0).is_float()),
    row("max", Max, &[Value], SAME).read(ordered_by_last),
    row("min_by", MinBy, &[Value, Value], SAME).read(ordered_by_last),
    row("max_by", MaxByNumber, &[Value, Value], SAME).when(|call| call.ty(1).is_float()),
    row("max_by", MaxBy, &[Value, Value], SAME).read(ordered_by_last),
    row("min, max", ListOrNull, &[Value, BIGINT], ARRAY).read(extremes),
    row("min_by, max_by", ListOrNull, &[Value, Value, BIGINT], ARRAY).read(extremes),
    row("bool_and, every", Every, &[BOOLEAN], TRUTH),
    row("bool_or", Any, &[BOOLEAN], TRUTH),
    row("bitwise_and_agg", BitAnd, &[BIGINT], SAME),
    row("bitwise_or_agg", BitOr, &[BIGINT], SAME),
    row("bitwise_xor_agg", BitXor, &[BIGINT], SAME).before(TRINO),
    row("arbitrary", First, &[Value], SAME).read(skipping_nulls),
    row("any_value", First, &[Value], SAME).read(skipping_nulls).since(TRINO),
    row("array_agg", ListOrNull, &[Value], ARRAY),
    row("set_agg", ListOrNull, &[Value], ARRAY).read(set_with_null).before(TRINO),
    row("set_union", List, &[Param::Array], ARRAY).read(set_union).before(TRINO),
    row("listagg", Join, &[STRING, STRING], TEXT).requires(1).read(joined).since(TRINO),
    row("map_agg", Map, &[Value, Value], MAP),
    row("multimap_agg", MultiMap, &[Value, Value], MULTIMAP),
    row("histogram", Frequencies, &[Value], FREQUENCIES),
    row("map_union", MapUnion, &[Param::Map], SAME),
    of_one("var_samp, variance", Variance(Sample)),
    of_one("var_pop", Variance(Population)),
    of_one("stddev_samp, stddev", Deviation(Sample)),
    of_one("stddev_pop", Deviation(Population)),
    row("skewness", StatisticOr(Skewness, Undefined::Nan), &[DOUBLE], REAL).read(skewness),
    row("kurtosis", StatisticOr(Kurtosis, Undefined::Nan), &[DOUBLE], REAL).read(kurtosis),
    of_two("covar_samp", Covariance(Sample)),
    of_two("covar_pop", Covariance(Population)),
    of_two("corr", Correlation),
    of_two("regr_slope", Slope),
    of_two("regr_intercept", Intercept),
    row("approx_percentile", RoughPercentile, &[Numeric, FRACTIONS], ESTIMATE).read(estimate),
    own!(aggregate "trino", "approx_percentile", &[Numeric, DOUBLE, FRACTIONS, DOUBLE], SAME, WEIGHTS).requires(3),
    row("grouping", GroupingId, &[Value], PLACE).repeats().never_null(),
    ranking("row_number", RowNumber),
    ranking("rank", Rank),
    ranking("dense_rank", DenseRank),
    row("percent_rank", PercentRank, &[], REAL).never_null(),
    row("cume_dist", CumeDist, &[], REAL).never_null(),
    row("ntile", Ntile, &[BIGINT], PLACE).read(|call| Ok(counted(call, 0).finish())).widened(Type::BigInt),
    row("first_value", First, &[Value], SAME),
    row("last_value", Last, &[Value], SAME),
    row("nth_value", Nth, &[Value, BIGINT], SAME).read(|call| Ok(counted(call, 1).finish())),
    row("lag", Lag, &[Common, BIGINT, Common], SAME).requires(1).read(|call| Ok(counted(call, 1).finish())),
    row("lead", Lead, &[Common, BIGINT, Common], SAME).requires(1).read(|call| Ok(counted(call, 1).finish())),
    own!(aggregate "trino", "approx_most_frequent", &[BIGINT, Value, BIGINT], FREQUENT, FREQUENT_VALUES),
    own!(aggregate "trino", "numeric_histogram", &[BIGINT, Numeric, DOUBLE], BINS_MAP, BINS).requires(2),
    own!(aggregate "trino", "checksum", &[Value], Returns::Is(Type::Binary), "it is built on Trino's own hash"),
    own!(aggregate "trino", "reduce_agg", &[Value, Value, Lambda, Lambda], Returns::Arg(1), FOLD).lambda(states),
    own!(aggregate "presto", "map_union_sum", &[Param::Map], SAME, "only Presto adds maps up").before(TRINO),
    own!(aggregate "presto", "entropy", &[BIGINT], REAL, ENTROPY).before(TRINO),
    own!(aggregate "presto", "differential_entropy", &[Value], REAL, ENTROPY).repeats().before(TRINO),
    own!(aggregate "presto", "noisy_avg_gaussian", &[Value], REAL, NOISE).repeats().before(TRINO),
    own!(aggregate "presto", "noisy_sum_gaussian", &[Value], REAL, NOISE).repeats().before(TRINO),
    own!(aggregate "presto", "noisy_count_gaussian", &[Value], COUNT, NOISE).repeats().before(TRINO),
    own!(aggregate "presto", "noisy_count_if_gaussian", &[Value], COUNT, NOISE).repeats().before(TRINO),
    own!(aggregate "presto", "classification_fall_out", &[Value], RATES, CLASSIFIER).repeats().before(TRINO),
    own!(aggregate "presto", "classification_miss_rate", &[Value], RATES, CLASSIFIER).repeats().before(TRINO),
    own!(aggregate "presto", "classification_precision", &[Value], RATES, CLASSIFIER).repeats().before(TRINO),
    own!(aggregate "presto", "classification_recall", &[Value], RATES, CLASSIFIER).repeats().before(TRINO),
    own!(aggregate "presto", "classification_thresholds", &[Value], RATES, CLASSIFIER).repeats().before(TRINO),
];

const WEIGHTS: &str = "only Trino estimates a percentile of weighted values";
const FREQUENT_VALUES: &str = "only Trino estimates the most frequent values in this way";
const FOLD: &str = "only Trino folds rows with a lambda";

/// The first lambda takes a state and a value, the second two states.
fn states<'a>(before: &[ExprRef<'a>], _: usize) -> Option<Vec<Type<'a>>> {
    let state = before.get(1)?.ty;
    Some(vec![state, if before.len() == 2 { before[0].ty } else { state }])
}

fn sum(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(match call.ty(0) {
        Type::Decimal(_, scale) => call.finish_as(Sum, Type::Decimal(Type::MAX_PRECISION, scale)),
        ty if ty.is_integer() => call.coerce_all(Type::BigInt).finish(),
        _ => call.finish(),
    })
}

fn average(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(if call.ty(0).is_integer() { call.coerce_all(Type::Double) } else { call }.finish())
}

/// Of the overloads for doubles and for floats, Trino takes the second unless an argument is a double.
fn working_type<'a>(call: &Call<'a>) -> Type<'a> {
    let any = |ty| call.args.iter().any(|arg| arg.ty == ty);
    if any(Type::Double) || any(Type::Unknown) { Type::Double } else { Type::Float }
}

fn of_pairs(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (arena, ty) = (call.arena, working_type(&call));
    let is_ratio = !matches!(call.op(), ir::Op::Aggregate(AggregateOp::Statistic(Covariance(_))));
    let mut value = through_doubles(call.coerce_all(ty), Type::Double);
    if is_ratio && call.args.iter().any(|arg| arg.ty.is_float()) {
        value = arena.call(NumberOp::IfNan, &[value, arena.null(Type::Double)], Type::Double);
    }
    Ok(in_place(&call, arena.coerce(value, ty, CastError::Lenient)))
}

fn geometric_mean(call: Call<'_>) -> Result<ExprRef<'_>> {
    let arena = call.arena;
    let ty = if call.ty(0).is_integer() { Type::Double } else { working_type(&call) };
    let value = arena.coerce(call.coerce(call.args[0], ty), Type::Double, CastError::Lenient);
    let mean = call.with_args(&[call.part("ln", &[value])?]).finish();
    let value = arena.call(NumberOp::Real(RealFunction::Exp), &[mean], Type::Double);
    Ok(in_place(&call, arena.coerce(value, ty, CastError::Lenient)))
}

/// `max(x, n)` and `max_by(x, key, n)` are the start of a sorted list.
fn extremes(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (arena, last) = (call.arena, call.args.len() - 1);
    let (mut key, count) = (call.args[last - 1], counted(call, last).args[last]);
    let present = key.nullable.then(|| is_present(&call, key));
    let mut descending = call.is_named("max") || call.is_named("max_by");
    // NaN comes last either way.
    if descending && key.ty.is_float() {
        (key, descending) = (arena.call(NumberOp::Negate, &[key], key.ty), false);
    }
    let list = sorted_by(call.with_args(&call.args[..1]), key, descending).finish();
    let list = amended(&call, list, |it| it.filter = present);
    Ok(in_place(&call, arena.call(CollectionOp::Slice, &[list, arena.integer(1), count], list.ty)))
}

fn set_with_null(call: Call<'_>) -> Result<ExprRef<'_>> {
    let list = call.finish();
    Ok(in_place(&call, call.arena.call(CollectionOp::Distinct, &[list], list.ty)))
}

fn set_union(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (arena, ty) = (call.arena, call.ty(0));
    let elements = arena.call(CollectionOp::Flatten, &[call.finish()], ty);
    let has_rows = compare(&call, arena.aggregate(Count, &[], Type::BigInt), Greater, count(&call, 0));
    Ok(in_place(&call, arena.case(&[has_rows, arena.call(CollectionOp::Distinct, &[elements], ty)])))
}

fn count<'a>(call: &Call<'a>, rows: i64) -> ExprRef<'a> {
    call.arena.literal(Literal::Integer(rows), Type::BigInt)
}

/// `value` if there are that many values, else NULL.
fn given<'a>(call: Call<'a>, least: i64, value: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let rows = call.arena.aggregate(Count, &[call.args[0].uncoerced()], Type::BigInt);
    Ok(in_place(&call, call.arena.case(&[compare(&call, rows, GreaterOrEqual, count(&call, least)), value])))
}

fn skewness(call: Call<'_>) -> Result<ExprRef<'_>> {
    given(call, 3, call.finish())
}

/// Trino's is corrected for the size of the sample: `((n + 1) * k + 6) * (n - 1) / ((n - 2) * (n - 3))`.
fn kurtosis(call: Call<'_>) -> Result<ExprRef<'_>> {
    let rows = call.arena.aggregate(Count, &[call.args[0].uncoerced()], Type::BigInt);
    let rows = call.arena.coerce(rows, Type::Double, CastError::Lenient);
    let by = |a, op, b| real(&call, a, op, double(&call, b));
    let scaled = by(real(&call, by(rows, Add, 1.0), Multiply, call.finish()), Add, 6.0);
    let above = real(&call, scaled, Multiply, by(rows, Subtract, 1.0));
    let below = real(&call, by(rows, Subtract, 2.0), Multiply, by(rows, Subtract, 3.0));
    given(call, 4, real(&call, above, Divide, below))
}

fn estimate(call: Call<'_>) -> Result<ExprRef<'_>> {
    let ty = match call.ty(0) {
        Type::Decimal(..) => Type::Float,
        ty if ty.is_integer() => Type::BigInt,
        ty => ty,
    };
    Ok(call.with_args(&[call.coerce(call.args[0], ty), call.args[1]]).finish())
}

/// The call with the number of rows at `position` as an `INT`.
fn counted(call: Call<'_>, position: usize) -> Call<'_> {
    let args = call.args.iter().enumerate().map(|(at, &arg)| match at == position {
        true => call.arena.coerce(arg.uncoerced(), Type::Int, CastError::Raise),
        false => arg,
    });
    call.with_args(call.arena.collect(args))
}
