//! Hive's aggregates and window functions.

use ir::op::AggregateOp::{self, *};
use ir::op::Sampling::{Population, Sample};
use ir::op::Statistic::{self, *};
use ir::op::{CollectionOp, LogicOp, Undefined};
use ir::{Bound, Expr, ExprKind, ExprRef, Field, FrameUnit, Name, Result, Type};

use super::{HIVE_3, HIVE_4};
use crate::common::aggregate::*;
use crate::function::Param::{Any as Value, Integral};
use crate::function::*;
use crate::own;
use crate::spelling::SpellingTables;

pub const FUNCTIONS: Tables = &[ROWS];
pub const SPELLINGS: SpellingTables = &[];

const fn of_one(names: &'static str, op: AggregateOp) -> Function {
    row(names, op, &[Value], REAL).read(of_doubles)
}

const fn of_two(names: &'static str, statistic: Statistic) -> Function {
    row(names, AggregateOp::Statistic(statistic), &[Value, Value], REAL).read(of_doubles)
}

const ESTIMATES: Returns = Returns::With(|call| for_each_fraction(call, Type::Double));
const UNKNOWN: Returns = Returns::Is(Type::Unknown);
const NGRAMS: &str = "only Hive estimates the most frequent sequences of words";
const INTERNAL: &str = "it serves Hive's own planner and statistics";

const ROWS: &[Function] = &[
    row("count", Count, &[Value], COUNT).requires(0).repeats().never_null(),
    row("regr_count", Count, &[Value, Value], COUNT).never_null(),
    row("approx_distinct", CountEstimate, &[Value], COUNT).never_null().since(HIVE_4),
    row("sum", Sum, &[Value], SAME).read(sum),
    row("avg", Average, &[Value], SAME).read(|call| average(call, 0)),
    row("min", MinBy, &[Value], SAME).when(|call| call.ty(0).is_nested()).read(least_nested),
    row("min", Min, &[Value], SAME),
    row("max", Max, &[Value], SAME).read(ordered_by_last),
    row("first_value", First, &[Value, BOOLEAN], SAME).requires(1).read(with_null_flag),
    row("last_value", Last, &[Value, BOOLEAN], SAME).requires(1).read(with_null_flag),
    row("collect_list", List, &[Value], ARRAY).never_null(),
    row("collect_set", Set, &[Value], ARRAY).never_null(),
    of_one("var_pop, variance", AggregateOp::Statistic(Variance(Population))),
    of_one("stddev_pop, stddev, std", AggregateOp::Statistic(Deviation(Population))),
    of_one("var_samp", StatisticOr(Variance(Sample), Undefined::Zero)).before(HIVE_3),
    of_one("stddev_samp", StatisticOr(Deviation(Sample), Undefined::Zero)).before(HIVE_3),
    of_one("var_samp", AggregateOp::Statistic(Variance(Sample))).since(HIVE_3),
    of_one("stddev_samp", AggregateOp::Statistic(Deviation(Sample))).since(HIVE_3),
    of_two("covar_samp", Covariance(Sample)),
    of_two("covar_pop", Covariance(Population)),
    of_two("corr", Correlation),
    of_two("regr_slope", Slope),
    of_two("regr_intercept", Intercept),
    of_two("regr_r2", RSquared),
    of_two("regr_sxx", SquaresOfX),
    of_two("regr_syy", SquaresOfY),
    of_two("regr_sxy", Products),
    row("regr_avgx", AggregateOp::Statistic(MeanOfX), &[Value, Value], SAME).read(|call| average(call, 1)),
    row("regr_avgy", AggregateOp::Statistic(MeanOfY), &[Value, Value], SAME).read(|call| average(call, 0)),
    row("percentile", Percentile, &[Integral, FRACTIONS], ESTIMATES),
    row("percentile_cont", ContinuousPercentile, &[DOUBLE], REAL).read(within_group).since(HIVE_4),
    row("percentile_disc", DiscretePercentile, &[DOUBLE], REAL).read(within_group).since(HIVE_4),
    row("percentile_approx", RoughPercentile, &[DOUBLE, FRACTIONS, Integral], ESTIMATES).requires(2),
    row("grouping", GroupingId, &[Value], Returns::Is(Type::TinyInt)).never_null().before(HIVE_3),
    row("grouping", GroupingId, &[Value], COUNT).repeats().never_null().since(HIVE_3),
    row("grouping__id", GroupingId, &[], PLACE).never_null().before(HIVE_3),
    row("grouping__id", GroupingId, &[], COUNT).never_null().since(HIVE_3),
    row("row_number", RowNumber, &[], PLACE).never_null(),
    row("rank", Rank, &[], PLACE).never_null(),
    row("dense_rank", DenseRank, &[], PLACE).never_null(),
    row("percent_rank", PercentRank, &[], REAL).never_null(),
    row("cume_dist", CumeDist, &[], REAL).never_null(),
    row("ntile", Ntile, &[INT], PLACE).read(ntile).never_null(),
    row("lag", Lag, &[Value, INT, Value], SAME).requires(1).read(offset),
    row("lead", Lead, &[Value, INT, Value], SAME).requires(1).read(offset),
    own!(aggregate "hive", "histogram_numeric", &[Value, INT], Returns::With(|call| bins(call, Type::Double)), BINS),
    own!(aggregate "hive", "ngrams", &[Value, INT, INT, INT], UNKNOWN, NGRAMS).requires(3),
    own!(aggregate "hive", "context_ngrams", &[Value, Value, INT, INT], UNKNOWN, NGRAMS).requires(3),
    own!(aggregate "hive", "compute_stats", &[Value], UNKNOWN, INTERNAL).repeats(),
    own!(aggregate "hive", "bloom_filter", &[Value], Returns::Is(Type::Binary), INTERNAL).repeats(),
    own!(aggregate "hive", "$sum0", &[Value], UNKNOWN, INTERNAL),
];

/// The type of the mean of these decimals, which gives up fraction digits to stay within 38.
pub fn mean_type(precision: u8, scale: u8) -> Type<'static> {
    let gained = 4.min(Type::MAX_PRECISION - precision);
    Type::Decimal(precision + gained, scale + gained)
}

/// Text and timestamps count as doubles.
fn as_doubles(call: Call<'_>) -> Result<Call<'_>> {
    let counts =
        |ty: Type<'_>| ty.is_numeric() || ty.is_timestamp() || matches!(ty, Type::String | Type::Null | Type::Unknown);
    if call.args.iter().all(|arg| counts(arg.ty)) { Ok(call.coerce_all(Type::Double)) } else { Err(call.mismatch()) }
}

fn of_doubles(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(as_doubles(call)?.finish())
}

fn sum(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(match call.ty(0) {
        Type::Decimal(precision, scale) => {
            call.finish_as(Sum, Type::Decimal((precision + 10).min(Type::MAX_PRECISION), scale))
        }
        Type::Unknown => call.finish(),
        ty if ty.is_integer() => call.coerce_all(Type::BigInt).finish(),
        Type::String => with_dirty_text_as_zero(call),
        _ => of_doubles(call)?,
    })
}

/// Text that is no number counts as a value that adds nothing.
fn with_dirty_text_as_zero(call: Call<'_>) -> ExprRef<'_> {
    let (arena, text) = (call.arena, call.args[0]);
    let number = arena.call(LogicOp::Coalesce, &[call.coerce(text, Type::Double), double(&call, 0.0)], Type::Double);
    call.with_args(&[arena.case(&[is_present(&call, text), number])]).finish()
}

/// The mean of the argument at `position`.
fn average(call: Call<'_>, position: usize) -> Result<ExprRef<'_>> {
    Ok(match call.ty(position) {
        Type::Decimal(precision, scale) => call.finish_as(call.op(), mean_type(precision, scale)),
        Type::Unknown => call.finish_as(call.op(), Type::Unknown),
        // This version's planner divides the sum by the number of texts.
        Type::String if call.is_named("avg") && call.since(HIVE_3) && !call.since(HIVE_4) => {
            with_dirty_text_as_zero(call)
        }
        _ => of_doubles(call)?,
    })
}

/// Inside a value, the minimum takes NULL for the greatest part.
fn least_nested(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (arena, value) = (call.arena, call.args[0]);
    let fields = value.ty.fields();
    if fields.is_empty() || fields.iter().any(|field| field.ty.is_nested()) {
        return Err(call.refuse("inside nested values, Hive's minimum alone takes NULL for the greatest part"));
    }
    let mut parts = arena.list::<ExprRef<'_>>(2 * fields.len());
    for (position, field) in fields.iter().enumerate() {
        let part = match value.is(CollectionOp::Struct) {
            true => value.args[position],
            false => arena.alloc(Expr::new(ExprKind::Field(field.name), call.args, field.ty)),
        };
        let is_null = arena.alloc(arena.call(LogicOp::IsNull, &[part], Type::Boolean).nullable_if(false));
        parts.extend(part.nullable.then_some(is_null).into_iter().chain([part]));
    }
    let name = |place: usize| Name::new(arena.format(format_args!("col{place}")));
    let named = parts.iter().zip(1..).map(|(part, place)| Field { name: name(place), ty: part.ty });
    let key =
        arena.alloc(arena.call(CollectionOp::Struct, &parts, Type::Struct(arena.collect(named))).nullable_if(false));
    let key = if value.nullable { arena.case(&[is_present(&call, value), key]) } else { key };
    Ok(call.with_args(&[value, key]).finish())
}

fn within_group(call: Call<'_>) -> Result<ExprRef<'_>> {
    match call.within_group {
        [key] if key.value.ty.is_numeric() || key.value.ty == Type::Unknown => Ok(call.finish()),
        _ => Err(call.invalid(format!("`{}` needs `WITHIN GROUP (ORDER BY number)`", call.name))),
    }
}

/// What an aggregate means once it has its clauses.
pub fn with_clauses<'a>(call: Call<'a>, value: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let Some(aggregate) = value.aggregate() else { return Ok(value) };
    let frame = aggregate.over.and_then(|window| window.frame).filter(|frame| frame.unit == FrameUnit::Range);
    if frame.is_some_and(|it| matches!(it.start, Bound::Following(_)) || matches!(it.end, Bound::Preceding(_))) {
        return Err(call.refuse("Hive leaves out the near edge of a range that skips the current row"));
    }
    let is_measured = |bound| matches!(bound, Bound::Preceding(_) | Bound::Following(_));
    if let Some((Some(frame), Some(key))) = aggregate.over.map(|window| (frame, window.order_by.first()))
        && (is_measured(frame.start) || is_measured(frame.end))
    {
        let ty = key.value.ty;
        if !(ty.is_integer() || ty.is_float() || matches!(ty, Type::Date | Type::Unknown)) {
            return Err(call.refuse(format!("Hive rounds the distance between two keys of the type {ty}")));
        }
        if key.value.nullable && key.nulls_first == key.descending && !call.since(HIVE_4) {
            return Err(call.refuse("Hive mixes NULL keys with others in a range where NULL is the greatest"));
        }
    }
    let value = match (aggregate.op, call.args) {
        (Sum | Average, [text]) if text.ty == Type::String && aggregate.distinct => {
            return Err(call.refuse("Hive drops repeated texts before it reads them as numbers"));
        }
        (Average, [text]) if text.ty == Type::String && aggregate.over.is_some() => {
            call.arena.alloc(value.with_args(call.coerce_all(Type::Double).args))
        }
        _ => value,
    };
    Ok(value)
}
