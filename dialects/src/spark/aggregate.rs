//! Spark's aggregates and window functions.

use ir::op::AggregateOp::{self, *};
use ir::op::Sampling::{Population, Sample};
use ir::op::Statistic::{self, *};
use ir::{Aggregate, ExprKind, ExprRef, IntervalUnit, OnError, Op, Result, Type};

use super::coercion::bounded;
use crate::function::Param::{Any as Value, Integral, Numeric, OneOf};
use crate::function::*;

const fn row(names: &'static str, op: AggregateOp, params: &'static [Param], returns: Returns) -> Function {
    function(names, Op::Aggregate(op), params, returns)
}

const fn of_one(names: &'static str, statistic: Statistic) -> Function {
    row(names, AggregateOp::Statistic(statistic), &[DOUBLE], REAL)
}

const fn of_two(names: &'static str, statistic: Statistic) -> Function {
    row(names, AggregateOp::Statistic(statistic), &[DOUBLE, DOUBLE], REAL)
}

const SAME: Returns = Returns::Arg(0);
const COUNT: Returns = Returns::Is(Type::BigInt);
const PLACE: Returns = Returns::Is(Type::Int);
const REAL: Returns = Returns::Is(Type::Double);
const TRUTH: Returns = Returns::Is(Type::Boolean);
const SKETCH: Returns = Returns::Is(Type::Binary);
const ARRAY: Returns = Returns::With(|call| Type::Array(call.arena.alloc(call.ty(0))));
const FRACTIONS: Param = OneOf(&[Type::Double, Type::Array(&Type::Double)]);

pub const FUNCTIONS: crate::function::Tables = &[ROWS];
pub const SPELLINGS: crate::spelling::SpellingTables = &[];

const ROWS: &[Function] = &[
    row("count", Count, &[Value], COUNT).requires(0).repeats().never_null(),
    row("regr_count", Count, &[Numeric, Numeric], COUNT).never_null(),
    row("count_if", CountIf, &[BOOLEAN], COUNT).never_null(),
    row("approx_count_distinct", CountEstimate, &[Value, DOUBLE], COUNT).requires(1).never_null(),
    row("sum", Sum, &[Numeric], SAME).read(sum).ansi(),
    row("sum", Sum, &[Value], SAME).when(of_intervals).ansi(),
    row("sum", Sum, &[Value], SAME).when(of_timestamps).read(|call| sum(call.coerce_all(Type::Double))).ansi(),
    row("try_sum", Sum, &[Numeric], SAME).read(sum).on_error(OnError::Null),
    row("try_sum", Sum, &[Value], SAME).when(of_intervals).on_error(OnError::Null),
    row("avg, mean", Average, &[Numeric], SAME).read(|call| average(call, 0)).ansi(),
    row("avg, mean", Average, &[Value], Returns::With(between)).when(of_intervals).ansi(),
    row("avg, mean", Average, &[Value], SAME)
        .when(of_timestamps)
        .read(|call| average(call.coerce_all(Type::Double), 0))
        .ansi(),
    row("try_avg", Average, &[Numeric], SAME).read(|call| average(call, 0)).on_error(OnError::Null),
    row("try_avg", Average, &[Value], Returns::With(between)).when(of_intervals).on_error(OnError::Null),
    row("min", Min, &[Value], SAME).read(ordered_by_last),
    row("max", Max, &[Value], SAME).read(ordered_by_last),
    row("min_by", MinBy, &[Value, Value], SAME).read(ordered_by_last),
    row("max_by", MaxBy, &[Value, Value], SAME).read(ordered_by_last),
    row("bool_and, every", Every, &[BOOLEAN], TRUTH),
    row("bool_or, any, some", Any, &[BOOLEAN], TRUTH),
    row("bit_and", BitAnd, &[Integral], SAME),
    row("bit_or", BitOr, &[Integral], SAME),
    row("bit_xor", BitXor, &[Integral], SAME),
    row("first, first_value, any_value", First, &[Value, BOOLEAN], SAME).requires(1).read(with_null_flag),
    row("last, last_value", Last, &[Value, BOOLEAN], SAME).requires(1).read(with_null_flag),
    row("mode", Mode, &[Value], SAME),
    row("collect_list, array_agg", List, &[Value], ARRAY).never_null(),
    row("collect_set", Set, &[Value], ARRAY).never_null(),
    of_one("var_samp, variance", Variance(Sample)),
    of_one("var_pop", Variance(Population)),
    of_one("stddev_samp, stddev, std", Deviation(Sample)),
    of_one("stddev_pop", Deviation(Population)),
    of_one("skewness", Skewness),
    of_one("kurtosis", Kurtosis),
    of_two("covar_samp", Covariance(Sample)),
    of_two("covar_pop", Covariance(Population)),
    of_two("corr", Correlation),
    of_two("regr_slope", Slope),
    of_two("regr_intercept", Intercept),
    of_two("regr_r2", RSquared),
    of_two("regr_sxx", SquaresOfX),
    of_two("regr_syy", SquaresOfY),
    of_two("regr_sxy", Products),
    row("regr_avgx", AggregateOp::Statistic(MeanOfX), &[Numeric, Numeric], SAME).read(|call| average(call, 1)),
    row("regr_avgy", AggregateOp::Statistic(MeanOfY), &[Numeric, Numeric], SAME).read(|call| average(call, 0)),
    row("percentile", Percentile, &[Numeric, FRACTIONS, Integral], Returns::With(percentile_type)).requires(2),
    row("percentile", Percentile, &[Value, FRACTIONS, Integral], Returns::With(percentile_type))
        .requires(2)
        .when(of_intervals),
    row("median", Median, &[Numeric], REAL),
    row("median", Median, &[Value], Returns::With(between)).when(of_intervals),
    row("percentile_cont", ContinuousPercentile, &[DOUBLE], REAL).read(within_group),
    row("percentile_disc", DiscretePercentile, &[DOUBLE], REAL).read(within_group),
    row("percentile_approx, approx_percentile", PercentileEstimate, &[Numeric, FRACTIONS, Integral], ESTIMATE)
        .requires(2),
    row("percentile_approx, approx_percentile", PercentileEstimate, &[Value, FRACTIONS, Integral], ESTIMATE)
        .requires(2)
        .when(|call| of_intervals(call) || call.ty(0).is_datetime()),
    row("grouping", Grouping, &[Value], Returns::Is(Type::TinyInt)).never_null(),
    row("grouping_id", GroupingId, &[Value], COUNT).requires(0).repeats().never_null(),
    row("row_number", RowNumber, &[], PLACE).never_null(),
    row("rank", Rank, &[Value], PLACE).requires(0).repeats().read(without_arguments).never_null(),
    row("dense_rank", DenseRank, &[Value], PLACE).requires(0).repeats().read(without_arguments).never_null(),
    row("percent_rank", PercentRank, &[Value], REAL).requires(0).repeats().read(without_arguments).never_null(),
    row("cume_dist", CumeDist, &[], REAL).never_null(),
    row("ntile", Ntile, &[INT], PLACE).requires(0).read(ntile).never_null(),
    row("lag", Lag, &[Value, INT, Value], SAME).requires(1).read(offset),
    row("lead", Lead, &[Value, INT, Value], SAME).requires(1).read(offset),
    row("nth_value", Nth, &[Value, INT], SAME).read(offset),
    row("bitmap_construct_agg", Own("spark.bitmap_construct_agg"), &[BIGINT], SKETCH),
    row("bitmap_or_agg", Own("spark.bitmap_or_agg"), &[BINARY], SKETCH),
    row("count_min_sketch", Own("spark.count_min_sketch"), &[Value, Value, Value, Value], SKETCH),
    row("hll_sketch_agg", Own("spark.hll_sketch_agg"), &[Value, INT], SKETCH).requires(1),
    row("hll_union_agg", Own("spark.hll_union_agg"), &[BINARY, BOOLEAN], SKETCH).requires(1),
    row("histogram_numeric", Own("spark.histogram_numeric"), &[Value, INT], Returns::With(histogram_type)),
];

const ESTIMATE: Returns = Returns::With(|call| for_each_fraction(call, call.ty(0)));

fn of_intervals(call: &Call<'_>) -> bool {
    matches!(call.ty(0), Type::Interval(..))
}

/// Spark adds timestamps up as seconds since the epoch.
fn of_timestamps(call: &Call<'_>) -> bool {
    call.ty(0) == Type::TIMESTAMP
}

/// The type of a value that lies between two of the first argument's.
fn between<'a>(call: &Call<'a>) -> Type<'a> {
    match call.ty(0) {
        Type::Interval(unit, _) if unit.counts_months() => Type::Interval(IntervalUnit::Year, IntervalUnit::Month),
        Type::Interval(..) => Type::Interval(IntervalUnit::Day, IntervalUnit::Second),
        _ => Type::Double,
    }
}

fn percentile_type<'a>(call: &Call<'a>) -> Type<'a> {
    for_each_fraction(call, between(call))
}

fn for_each_fraction<'a>(call: &Call<'a>, ty: Type<'a>) -> Type<'a> {
    if call.ty(1).element().is_some() { Type::Array(call.arena.alloc(ty)) } else { ty }
}

fn histogram_type<'a>(call: &Call<'a>) -> Type<'a> {
    let field = |name, ty| ir::Field { name: ir::Name::new(name), ty };
    Type::Array(call.arena.alloc(Type::Struct(call.arena.slice(&[field("x", call.ty(0)), field("y", Type::Double)]))))
}

fn sum(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(match call.ty(0) {
        Type::Decimal(precision, scale) => call.finish_as(Sum, bounded(precision + 10, scale)),
        ty if ty.is_integer() => call.coerce_all(Type::BigInt).finish(),
        Type::Float => call.coerce_all(Type::Double).finish(),
        _ => call.finish(),
    })
}

/// The mean of the argument at `position`.
fn average(call: Call<'_>, position: usize) -> Result<ExprRef<'_>> {
    Ok(match call.ty(position) {
        Type::Decimal(precision, scale) => call.finish_as(call.op(), bounded(precision + 4, scale + 4)),
        Type::Unknown => call.finish_as(call.op(), Type::Unknown),
        _ => call.coerce_all(Type::Double).finish(),
    })
}

fn ordered_by_last(call: Call<'_>) -> Result<ExprRef<'_>> {
    let has_map = call.args.last().is_some_and(|key| key.ty.contains(&|ty| matches!(ty, Type::Map(..))));
    if has_map { Err(call.invalid("maps have no order")) } else { Ok(call.finish()) }
}

/// `first(x, true)` is `first(x) IGNORE NULLS`.
fn with_null_flag(call: Call<'_>) -> Result<ExprRef<'_>> {
    let Some(flag) = call.args.get(1) else { return Ok(call.finish()) };
    let ignore_nulls = flag.boolean().ok_or_else(|| call.invalid("the second argument must be `true` or `false`"))?;
    let value = call.with_args(&call.args[..1]).finish();
    let aggregate = value.aggregate().map(|aggregate| call.arena.alloc(Aggregate { ignore_nulls, ..*aggregate }));
    Ok(aggregate.map_or(value, |aggregate| call.arena.alloc(value.rebuilt(ExprKind::Aggregate(aggregate), value.args))))
}

fn within_group(call: Call<'_>) -> Result<ExprRef<'_>> {
    let [key] = call.within_group else {
        return Err(call.invalid(format!("`{}` needs `WITHIN GROUP (ORDER BY key)`", call.name)));
    };
    let ty = key.value.ty;
    if !(ty.is_numeric() || matches!(ty, Type::Interval(..) | Type::String | Type::Null | Type::Unknown)) {
        return Err(call.invalid(format!("`{}` does not take {ty} keys", call.name)));
    }
    let mut call = call;
    if ty == Type::String {
        call.within_group = call.arena.slice(&[ir::SortKey { value: call.coerce(key.value, Type::Double), ..*key }]);
    }
    Ok(call.finish_as(call.op(), between(&call.with_args(&[key.value]))))
}

/// Spark ranks by the window's keys, whatever the arguments are.
fn without_arguments(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(call.with_args(&[]).finish())
}

fn ntile(call: Call<'_>) -> Result<ExprRef<'_>> {
    match call.args {
        [] => Ok(call.with_args(&[call.arena.integer(1)]).finish()),
        [buckets] if buckets.is_constant() && buckets.integer().is_none_or(|count| count > 0) => Ok(call.finish()),
        _ => Err(call.invalid("the number of buckets must be a positive constant")),
    }
}

fn offset(call: Call<'_>) -> Result<ExprRef<'_>> {
    match *call.args {
        [_, rows, ..] if !rows.is_constant() => Err(call.invalid("the offset must be a constant")),
        [value, _, default] if value.ty != Type::Unknown && !call.semantics.can_cast(default.ty, value.ty) => {
            Err(call.mismatch())
        }
        [value, rows, default] => Ok(call.with_args(&[value, rows, call.coerce(default, value.ty)]).finish()),
        _ => Ok(call.finish()),
    }
}
