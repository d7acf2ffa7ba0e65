//! Spark's functions of strings and bytes.

use ir::op::TextOp::*;
use ir::pattern::TextPattern;
use ir::{Op, Type};

use crate::function::*;

pub const FUNCTIONS: &[Function] = &[
    function("upper,ucase", Op::Text(Upper), &[STRING], Returns::Is(Type::String)).total(),
    function("concat,||", Op::Text(Concat), &[STRING], Returns::Is(Type::String)).repeats().total(),
    function("rpad", Op::Text(PadRight), &[STRING, INT, STRING], Returns::Is(Type::String)).total(),
    function("uuid", Op::Text(Uuid), &[], Returns::Is(Type::String)).never_null(),
];

pub fn pattern_text(pattern: &TextPattern<'_>) -> String {
    pattern.0.to_owned()
}
