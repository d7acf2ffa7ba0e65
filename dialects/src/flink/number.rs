//! Arithmetic and mathematics on Flink.

use ir::Op::Number;
use ir::op::NumberOp::*;

use crate::spelling::*;

pub const SPELLINGS: &[Spelling] = &[
    recipe(Number(Add), "$0 + $1"),
    recipe(Number(Subtract), "$0 - $1"),
    recipe(Number(Multiply), "$0 * $1"),
    recipe(Number(Divide), "$0 / NULLIF($1, 0)"),
    recipe(Number(Negate), "-$0"),
    recipe(Number(Random), "RAND()"),
];
