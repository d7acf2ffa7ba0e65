//! Spark's arithmetic and mathematics.

use ir::op::NumberOp::*;
use ir::{Op, Type};

use crate::function::Param::*;
use crate::function::*;

pub const FUNCTIONS: &[Function] = &[
    function("+", Op::Number(Add), &[Common, Common], Returns::Arg(0)).ansi().written("$0 + $1"),
    function("-", Op::Number(Subtract), &[Common, Common], Returns::Arg(0)).ansi().written("$0 - $1"),
    function("*", Op::Number(Multiply), &[Common, Common], Returns::Arg(0)).ansi().written("$0 * $1"),
    function("/", Op::Number(Divide), &[DOUBLE, DOUBLE], Returns::Arg(0)).ansi().written("$0 / $1"),
    function("-,negative", Op::Number(Negate), &[Numeric], Returns::Arg(0)).ansi().total().written("-$0"),
    function("rand,random", Op::Number(Random), &[], Returns::Is(Type::Double)).never_null(),
];
