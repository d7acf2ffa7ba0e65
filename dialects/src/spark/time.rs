//! Spark's functions of dates, timestamps and intervals.

use ir::op::TimeOp::*;
use ir::pattern::DatePattern;
use ir::{Op, Type};

use crate::function::*;

pub const FUNCTIONS: &[Function] =
    &[function("current_date,curdate", Op::Time(CurrentDate), &[], Returns::Is(Type::Date)).never_null()];

pub fn pattern_text(pattern: &DatePattern<'_>) -> String {
    pattern.0.to_owned()
}
