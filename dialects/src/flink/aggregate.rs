//! Aggregates and window functions on Flink.

use ir::Op::Aggregate;
use ir::op::AggregateOp::*;

use crate::spelling::*;

pub const SPELLINGS: &[Spelling] = &[
    recipe(Aggregate(Count), "COUNT(*)").arity(0),
    recipe(Aggregate(Count), "COUNT($0)"),
    recipe(Aggregate(Sum), "SUM($0)"),
    recipe(Aggregate(Min), "MIN($0)"),
    recipe(Aggregate(Max), "MAX($0)"),
    recipe(Aggregate(Grouping), "GROUPING($0)"),
    recipe(Aggregate(GroupingId), "GROUPING_ID($0*)"),
    recipe(Aggregate(RowNumber), "ROW_NUMBER()"),
];
