//! Aggregates and window functions on Flink. A row is a plain call, to which the backend adds the clauses.

use ir::Op::Aggregate;
use ir::op::AggregateOp::*;
use ir::op::Sampling::{Population, Sample};
use ir::op::Statistic::{Deviation, Variance};

use crate::spelling::*;

const SKETCH: &str = "the bytes of the sketch are in a format of Spark's own";

// SCAFFOLD: Spark's rows stand in until this engine's own are written.
pub const FUNCTIONS: crate::function::Tables = crate::spark::aggregate::FUNCTIONS;
pub const SPELLINGS: crate::spelling::SpellingTables = &[RECIPES];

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
    refusal(Aggregate(Own("spark.bitmap_construct_agg")), SKETCH),
    refusal(Aggregate(Own("spark.bitmap_or_agg")), SKETCH),
    refusal(Aggregate(Own("spark.count_min_sketch")), SKETCH),
    refusal(Aggregate(Own("spark.hll_sketch_agg")), SKETCH),
    refusal(Aggregate(Own("spark.hll_union_agg")), SKETCH),
    refusal(Aggregate(Own("spark.histogram_numeric")), "Flink has no function that merges values into bins"),
];
