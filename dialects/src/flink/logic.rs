//! Logic and the handling of NULL on Flink.

use ir::Op::Logic;
use ir::op::LogicOp::*;
use ir::{ExprRef, Result, Type};

use crate::function::Param::{Any, Common};
use crate::function::{BOOLEAN, Call, Function, Returns, Tables, function};
use crate::logic::*;
use crate::own;
use crate::spelling::{Spelling, SpellingTables, recipe, refusal};

pub const FUNCTIONS: Tables = &[STANDARD, comparisons!(compare_numbers), ROWS];
pub const SPELLINGS: SpellingTables = &[RECIPES];

const ROWS: &[Function] = &[
    BETWEEN.read(between_unordered),
    IN.read(cut_list),
    NULL_IF.read(null_if_unordered),
    DISTINCT.read(distinct_unordered),
    NOT_DISTINCT.read(distinct_unordered),
    IS_TRUE,
    IS_FALSE,
    IS_NOT_TRUE,
    IS_NOT_FALSE,
    IS_UNKNOWN,
    IS_NOT_UNKNOWN,
    IF,
    function("ifnull", Logic(Coalesce), &[Common, Common], Returns::Arg(0)).read(coalesce),
    own!("flink", "typeof", &[Any, BOOLEAN], Returns::Is(Type::String), "it spells Flink's own types").requires(1),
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

/// Beside a decimal, NaN is the greatest number. Beside any other, it has no order.
fn compare_numbers(call: Call<'_>) -> Result<ExprRef<'_>> {
    if call.args.iter().any(|arg| arg.ty.is_decimal()) { compare(call) } else { compare_unordered(call) }
}

/// An integer is looked for among constants that are cut to its type.
fn cut_list(call: Call<'_>) -> Result<ExprRef<'_>> {
    let is_cut = |arg: &ExprRef<'_>| arg.literal().is_some() && arg.ty.is_numeric() && !arg.ty.is_integer();
    if call.ty(0).is_integer() && call.args[1..].iter().any(is_cut) {
        let args = call.args.iter().map(|arg| if is_cut(arg) { call.coerce(arg, call.ty(0)) } else { arg });
        return in_list(call.with_args(call.arena.collect(args)));
    }
    // Text is looked for among the texts of numbers.
    if call.ty(0) == Type::String && call.args[1..].iter().any(|arg| arg.ty.is_numeric()) {
        return Ok(call.coerce_all(Type::String).finish());
    }
    in_unordered(call)
}
