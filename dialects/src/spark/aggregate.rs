//! Spark's aggregates and window functions.

use ir::op::AggregateOp::{self, *};
use ir::op::Sampling::{Population, Sample};
use ir::op::Statistic::{self, *};
use ir::op::Undefined;
use ir::{ExprRef, IntervalUnit, OnError, Result, Type};

use super::coercion::bounded;
use super::{SPARK_3_0, SPARK_3_1, SPARK_3_3, SPARK_3_4, SPARK_3_5, SPARK_4_0};
use crate::common::aggregate::*;
use crate::function::Param::{Any as Value, Integral, Numeric};
use crate::function::*;
use crate::{Legacy, own};

const fn of_one(names: &'static str, statistic: Statistic) -> Function {
    row(names, AggregateOp::Statistic(statistic), &[DOUBLE], REAL)
}

const fn of_two(names: &'static str, statistic: Statistic) -> Function {
    row(names, AggregateOp::Statistic(statistic), &[DOUBLE, DOUBLE], REAL)
}

/// Before 3.1, a statistic of too few values is NaN.
const fn or_nan(names: &'static str, statistic: Statistic, params: &'static [Param]) -> Function {
    row(names, StatisticOr(statistic, Undefined::Nan), params, REAL)
        .when(|call| call.dialect.keeps(Legacy::NanStatistics))
}

const SKETCH: Returns = Returns::Is(Type::Binary);
const OWN_FORMAT: &str = "the bytes of the sketch are in a format of Spark's own";

pub const FUNCTIONS: crate::function::Tables = &[ROWS];
pub const SPELLINGS: crate::spelling::SpellingTables = &[];

const ROWS: &[Function] = &[
    row("count", Count, &[Value], COUNT).requires(0).repeats().never_null(),
    row("regr_count", Count, &[Numeric, Numeric], COUNT).never_null().since(SPARK_3_3),
    row("count_if", CountIf, &[BOOLEAN], COUNT).never_null().since(SPARK_3_0),
    row("approx_count_distinct", CountEstimate, &[Value, DOUBLE], COUNT).requires(1).never_null(),
    row("sum", Sum, &[Numeric], SAME).read(sum).ansi(),
    row("sum", Sum, &[Value], SAME).when(of_intervals).ansi(),
    row("sum", Sum, &[Value], SAME).when(of_timestamps).read(|call| sum(call.coerce_all(Type::Double))).ansi(),
    row("try_sum", Sum, &[Numeric], SAME).read(sum).on_error(OnError::Null).since(SPARK_3_3),
    row("try_sum", Sum, &[Value], SAME).when(of_intervals).on_error(OnError::Null).since(SPARK_3_3),
    row("avg, mean", Average, &[Numeric], SAME).read(|call| average(call, 0)).ansi(),
    row("avg, mean", Average, &[Value], Returns::With(between)).when(of_intervals).ansi(),
    row("avg, mean", Average, &[Value], SAME)
        .when(of_timestamps)
        .read(|call| average(call.coerce_all(Type::Double), 0))
        .ansi(),
    row("try_avg", Average, &[Numeric], SAME).read(|call| average(call, 0)).on_error(OnError::Null).since(SPARK_3_3),
    row("try_avg", Average, &[Value], Returns::With(between))
        .when(of_intervals)
        .on_error(OnError::Null)
        .since(SPARK_3_3),
    row("min", Min, &[Value], SAME).read(ordered_by_last),
    row("max", Max, &[Value], SAME).read(ordered_by_last),
    row("min_by", MinBy, &[Value, Value], SAME).read(ordered_by_last).since(SPARK_3_0),
    row("max_by", MaxBy, &[Value, Value], SAME).read(ordered_by_last).since(SPARK_3_0),
    row("bool_and, every", Every, &[BOOLEAN], TRUTH).since(SPARK_3_0),
    row("bool_or, any, some", Any, &[BOOLEAN], TRUTH).since(SPARK_3_0),
    row("bit_and", BitAnd, &[Integral], SAME).since(SPARK_3_0),
    row("bit_or", BitOr, &[Integral], SAME).since(SPARK_3_0),
    row("bit_xor", BitXor, &[Integral], SAME).since(SPARK_3_0),
    row("first, first_value", First, &[Value, BOOLEAN], SAME).requires(1).read(with_null_flag),
    row("any_value", First, &[Value, BOOLEAN], SAME).requires(1).read(with_null_flag).since(SPARK_3_4),
    row("last, last_value", Last, &[Value, BOOLEAN], SAME).requires(1).read(with_null_flag),
    row("mode", Mode, &[Value], SAME).since(SPARK_3_4),
    row("mode", Mode, &[Value, BOOLEAN], SAME).requires(0).read(least_mode).since(SPARK_4_0),
    row("collect_list", List, &[Value], ARRAY).never_null(),
    row("array_agg", List, &[Value], ARRAY).never_null().since(SPARK_3_3),
    row("listagg, string_agg", Join, &[STRING, STRING], TEXT).requires(1).read(joined).since(SPARK_4_0),
    row("collect_set", Set, &[Value], ARRAY).never_null(),
    or_nan("var_samp, variance", Variance(Sample), &[DOUBLE]),
    or_nan("stddev_samp, stddev, std", Deviation(Sample), &[DOUBLE]),
    or_nan("skewness", Skewness, &[DOUBLE]),
    or_nan("kurtosis", Kurtosis, &[DOUBLE]),
    or_nan("covar_samp", Covariance(Sample), &[DOUBLE, DOUBLE]),
    or_nan("corr", Correlation, &[DOUBLE, DOUBLE]),
    of_one("var_samp, variance", Variance(Sample)),
    of_one("var_pop", Variance(Population)),
    of_one("stddev_samp, stddev, std", Deviation(Sample)),
    of_one("stddev_pop", Deviation(Population)),
    of_one("skewness", Skewness),
    of_one("kurtosis", Kurtosis),
    of_two("covar_samp", Covariance(Sample)),
    of_two("covar_pop", Covariance(Population)),
    of_two("corr", Correlation).ansi(),
    of_two("regr_slope", Slope).since(SPARK_3_4),
    of_two("regr_intercept", Intercept).since(SPARK_3_4),
    of_two("regr_r2", RSquared).since(SPARK_3_3),
    of_two("regr_sxx", SquaresOfX).since(SPARK_3_4),
    of_two("regr_syy", SquaresOfY).since(SPARK_3_4),
    of_two("regr_sxy", Products).since(SPARK_3_4),
    row("regr_avgx", AggregateOp::Statistic(MeanOfX), &[Numeric, Numeric], SAME)
        .read(|call| average(call, 1))
        .since(SPARK_3_3),
    row("regr_avgy", AggregateOp::Statistic(MeanOfY), &[Numeric, Numeric], SAME)
        .read(|call| average(call, 0))
        .since(SPARK_3_3),
    row("percentile", Percentile, &[Numeric, FRACTIONS, Integral], Returns::With(percentile_type)).requires(2),
    row("percentile", Percentile, &[Value, FRACTIONS, Integral], Returns::With(percentile_type))
        .requires(2)
        .when(of_intervals),
    row("median", Median, &[Numeric], REAL).since(SPARK_3_4),
    row("median", Median, &[Value], Returns::With(between)).when(of_intervals).since(SPARK_3_4),
    row("percentile_cont", ContinuousPercentile, &[DOUBLE], REAL).read(within_group).since(SPARK_3_3),
    row("percentile_disc", DiscretePercentile, &[DOUBLE], REAL).read(within_group).since(SPARK_3_3),
    row("percentile_approx, approx_percentile", PercentileEstimate, &[Numeric, FRACTIONS, Integral], ESTIMATE)
        .requires(2),
    row("percentile_approx, approx_percentile", PercentileEstimate, &[Value, FRACTIONS, Integral], ESTIMATE)
        .requires(2)
        .when(|call| of_intervals(call) || call.ty(0).is_datetime()),
    row("grouping", Grouping, &[Value], Returns::Is(Type::TinyInt)).never_null(),
    row("grouping_id", GroupingId, &[Value], PLACE)
        .requires(0)
        .repeats()
        .never_null()
        .when(|call| call.dialect.keeps(Legacy::IntGroupingId)),
    row("grouping_id", GroupingId, &[Value], COUNT).requires(0).repeats().never_null(),
    row("row_number", RowNumber, &[], PLACE).never_null(),
    row("rank", Rank, &[Value], PLACE).requires(0).repeats().read(without_arguments).never_null(),
    row("dense_rank", DenseRank, &[Value], PLACE).requires(0).repeats().read(without_arguments).never_null(),
    row("percent_rank", PercentRank, &[Value], REAL).requires(0).repeats().read(without_arguments).never_null(),
    row("cume_dist", CumeDist, &[], REAL).never_null(),
    row("ntile", Ntile, &[INT], PLACE).requires(0).read(ntile).never_null(),
    row("lag", Lag, &[Value, INT, Value], SAME).requires(1).read(neighbour),
    row("lead", Lead, &[Value, INT, Value], SAME).requires(1).read(neighbour),
    row("nth_value", Nth, &[Value, INT], SAME).read(offset).since(SPARK_3_1),
    own!(aggregate "spark", "bitmap_construct_agg", &[BIGINT], SKETCH, OWN_FORMAT).since(SPARK_3_5),
    own!(aggregate "spark", "bitmap_or_agg", &[BINARY], SKETCH, OWN_FORMAT).since(SPARK_3_5),
    own!(aggregate "spark", "count_min_sketch", &[Value, Value, Value, Value], SKETCH, OWN_FORMAT),
    own!(aggregate "spark", "hll_sketch_agg", &[Value, INT], SKETCH, OWN_FORMAT).requires(1).since(SPARK_3_5),
    own!(aggregate "spark", "hll_union_agg", &[BINARY, BOOLEAN], SKETCH, OWN_FORMAT).requires(1).since(SPARK_3_5),
    own!(aggregate "spark", "histogram_numeric", &[Value, INT], Returns::With(|call| bins(call, call.ty(0))), BINS),
];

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

fn sum(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(match call.ty(0) {
        Type::Decimal(precision, scale) => call.finish_as(Sum, bounded(precision + 10, scale)),
        ty if ty.is_integer() => call.coerce_all(Type::BigInt).finish(),
        Type::Float => call.coerce_all(Type::Double).finish(),
        _ => call.finish(),
    })
}

/// The type of the mean of these decimals.
pub fn mean_type(precision: u8, scale: u8) -> Type<'static> {
    bounded(precision + 4, scale + 4)
}

/// The mean of the argument at `position`.
fn average(call: Call<'_>, position: usize) -> Result<ExprRef<'_>> {
    Ok(match call.ty(position) {
        Type::Decimal(precision, scale) => call.finish_as(call.op(), mean_type(precision, scale)),
        Type::Unknown => call.finish_as(call.op(), Type::Unknown),
        _ => call.coerce_all(Type::Double).finish(),
    })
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

/// `mode(x, true)` and `mode() WITHIN GROUP (ORDER BY x)` break ties by the order.
fn least_mode(call: Call<'_>) -> Result<ExprRef<'_>> {
    match call.args {
        [value, flag] if flag.boolean() == Some(false) => Ok(call.with_args(&[value]).finish()),
        [value, flag] if flag.boolean() == Some(true) => Ok(sorted_by(call.with_args(&[value]), value, false).finish()),
        [] if call.within_group.len() == 1 => Ok(call.with_args(&[call.within_group[0].value]).finish()),
        _ => Err(call.mismatch()),
    }
}

/// The default is converted only as a function's argument would be.
fn neighbour(call: Call<'_>) -> Result<ExprRef<'_>> {
    match *call.args {
        [value, _, default]
            if !value.ty.has_unknown() && !value.ty.is_nested() && !super::coercion::converts(default.ty, value.ty) =>
        {
            Err(call.mismatch())
        }
        _ => offset(call),
    }
}
