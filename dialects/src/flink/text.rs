//! Strings and bytes on Flink.

use ir::Op::Text;
use ir::op::TextOp::*;

use crate::spelling::*;

pub const SPELLINGS: &[Spelling] = &[
    recipe(Text(Upper), "UPPER($0)"),
    recipe(Text(Concat), "CONCAT($0*)"),
    recipe(Text(PadRight), "RPAD($0*)"),
    recipe(Text(Uuid), "UUID()"),
];
