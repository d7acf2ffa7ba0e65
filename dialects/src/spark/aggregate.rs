//! Spark's aggregates and window functions.

use ir::op::AggregateOp::*;
use ir::{Op, Type};

use crate::function::Param::*;
use crate::function::*;

pub const FUNCTIONS: &[Function] = &[
    function("count", Op::Aggregate(Count), &[Any], Returns::Is(Type::BigInt)).requires(0).repeats().never_null(),
    function("sum", Op::Aggregate(Sum), &[Numeric], Returns::Arg(0)),
    function("min", Op::Aggregate(Min), &[Any], Returns::Arg(0)),
    function("max", Op::Aggregate(Max), &[Any], Returns::Arg(0)),
    function("grouping", Op::Aggregate(Grouping), &[Any], Returns::Is(Type::TinyInt)).never_null(),
    function("grouping_id", Op::Aggregate(GroupingId), &[Any], Returns::Is(Type::BigInt)).repeats().never_null(),
    function("row_number", Op::Aggregate(RowNumber), &[], Returns::Is(Type::Int)).never_null(),
];
