//! Logic and the handling of NULL on Flink.

use ir::Op::Logic;
use ir::op::LogicOp::*;

use crate::spelling::{Spelling, recipe, refusal};

// SCAFFOLD: Spark's rows stand in until this engine's own are written.
pub const FUNCTIONS: crate::function::Tables = crate::spark::logic::FUNCTIONS;
pub const SPELLINGS: crate::spelling::SpellingTables = &[RECIPES];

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
