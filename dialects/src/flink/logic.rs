//! Logic and the handling of NULL on Flink.

use ir::Op::Logic;
use ir::op::LogicOp::*;

use crate::function::Param::Common;
use crate::function::{Function, Returns, Tables, function};
use crate::logic::*;
use crate::spelling::{Spelling, SpellingTables, recipe, refusal};

pub const FUNCTIONS: Tables = &[CONNECTIVES, STANDARD, ROWS];
pub const SPELLINGS: SpellingTables = &[RECIPES];

const ROWS: &[Function] = &[
    DISTINCT,
    NOT_DISTINCT,
    IS_TRUE,
    IS_FALSE,
    IS_NOT_TRUE,
    IS_NOT_FALSE,
    IS_UNKNOWN,
    IS_NOT_UNKNOWN,
    IF,
    function("ifnull", Logic(Coalesce), &[Common, Common], Returns::Arg(0)).read(coalesce),
];

const RECIPES: &[Spelling] = &[
    recipe(Logic(Not), "NOT $0"),
    recipe(Logic(IsNull), "$0 IS NULL"),
    recipe(Logic(IsNotNull), "$0 IS NOT NULL"),
    recipe(Logic(Is(true)), "$0 IS TRUE"),
    recipe(Logic(Is(false)), "$0 IS FALSE"),
    recipe(Logic(IsNot(true)), "$0 IS NOT TRUE"),
    recipe(Logic(IsNot(false)), "$0 IS NOT FALSE"),
    refusal(Logic(Fail), "Flink has no function that fails a job with a message"),
];
