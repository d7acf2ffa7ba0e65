//! Dates, timestamps and intervals on Flink.

use ir::Op::Time;
use ir::op::TimeOp::*;

use crate::spelling::*;

pub const SPELLINGS: &[Spelling] = &[recipe(Time(CurrentDate), "CURRENT_DATE")];
