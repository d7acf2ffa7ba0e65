//! Logic, comparison and the handling of NULL on Trino.

use ir::Op::Logic;
use ir::op::LogicOp::*;
use ir::{OnError, Type};

use crate::function::{Function, Returns, STRING, Tables, function};
use crate::logic::{CONNECTIVES, DISTINCT, IF, NOT_DISTINCT, STANDARD};
use crate::spelling::SpellingTables;

pub const FUNCTIONS: Tables = &[CONNECTIVES, STANDARD, ROWS];
pub const SPELLINGS: SpellingTables = &[];

const ROWS: &[Function] = &[
    DISTINCT,
    NOT_DISTINCT,
    IF,
    IF_THEN,
    function("fail", Logic(Fail), &[STRING], Returns::Is(Type::Null)).on_error(OnError::Raise),
];

const IF_THEN: Function =
    function("if", Logic(If), &[crate::function::BOOLEAN, crate::function::Param::Any], Returns::Arg(1))
        .read(|call| call.delegate("if", &[call.args[0], call.args[1], call.arena.null(Type::Null)]));
