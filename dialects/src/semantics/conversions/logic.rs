//! The rows for logic and comparison that the engines share. Each engine's [`Conversions`](super::Conversions) say
//! in which type values meet.

use ir::op::Comparison::*;
use ir::op::LogicOp::{self, *};
use ir::{ExprRef, Op, Result, Type};

use crate::function::Param::{Any, Common};
use crate::function::{BOOLEAN, Call, Function, Param, Returns, function};

pub const fn predicate(names: &'static str, op: LogicOp, params: &'static [Param]) -> Function {
    function(names, Op::Logic(op), params, Returns::Is(Type::Boolean))
}

pub const fn comparison(names: &'static str, op: LogicOp, written: &'static str) -> Function {
    predicate(names, op, &[Any, Any]).read(compare).written(written)
}

pub const CONNECTIVES: &[Function] =
    &[predicate("and", And, &[BOOLEAN]).repeats().total(), predicate("or", Or, &[BOOLEAN]).repeats().total()];

/// What the standard has, and every engine but Spark reads as it does.
pub const STANDARD: &[Function] = &[
    predicate("not,!", Not, &[BOOLEAN]).total().written("NOT $0"),
    comparison("=,==", Compare(Equal), "$0 = $1").total(),
    comparison("<>,!=", Compare(NotEqual), "$0 <> $1").total(),
    comparison("<", Compare(Less), "$0 < $1").total(),
    comparison("<=", Compare(LessOrEqual), "$0 <= $1").total(),
    comparison(">", Compare(Greater), "$0 > $1").total(),
    comparison(">=", Compare(GreaterOrEqual), "$0 >= $1").total(),
    predicate("is null", IsNull, &[Any]).never_null().written("$0 IS NULL"),
    predicate("is not null", IsNotNull, &[Any]).never_null().written("$0 IS NOT NULL"),
    predicate("between", Between, &[Any, Any, Any]).total().read(between).written("$0 BETWEEN $1 AND $2"),
    predicate("in", In, &[Any, Any]).repeats().total().read(in_list).written("$0 IN ($1*)"),
    function("coalesce", Op::Logic(Coalesce), &[Common], Returns::Arg(0)).repeats().read(coalesce),
    function("nullif", Op::Logic(NullIf), &[Any, Any], Returns::Arg(0)).read(null_if),
];

pub const IF: Function = function("if", Op::Logic(If), &[BOOLEAN, Common, Common], Returns::Arg(1)).read(choose);
pub const NOT_DISTINCT: Function =
    comparison("is not distinct from", NotDistinct, "$0 IS NOT DISTINCT FROM $1").never_null();
pub const DISTINCT: Function = comparison("is distinct from", Distinct, "$0 IS DISTINCT FROM $1").never_null();

const fn truth_test(name: &'static str, op: LogicOp, written: &'static str) -> Function {
    predicate(name, op, &[BOOLEAN]).never_null().written(written)
}

pub const IS_TRUE: Function = truth_test("is true", Is(true), "$0 IS TRUE");
pub const IS_FALSE: Function = truth_test("is false", Is(false), "$0 IS FALSE");
pub const IS_NOT_TRUE: Function = truth_test("is not true", IsNot(true), "$0 IS NOT TRUE");
pub const IS_NOT_FALSE: Function = truth_test("is not false", IsNot(false), "$0 IS NOT FALSE");
pub const IS_UNKNOWN: Function = truth_test("is unknown", IsNull, "$0 IS UNKNOWN");
pub const IS_NOT_UNKNOWN: Function = truth_test("is not unknown", IsNotNull, "$0 IS NOT UNKNOWN");

pub fn is_equality(op: Op) -> bool {
    matches!(op, Op::Logic(Compare(Equal | NotEqual) | NotDistinct | Distinct | NullIf | In))
}

/// The type in which two values are compared.
fn compared_as<'a>(call: &Call<'a>, a: Type<'a>, b: Type<'a>) -> Result<Type<'a>> {
    if a == b && !a.is_nested() {
        return Ok(a);
    }
    call.semantics.comparison_type(call, a, b).ok_or_else(|| call.mismatch())
}

pub fn compare(call: Call<'_>) -> Result<ExprRef<'_>> {
    let ty = compared_as(&call, call.ty(0), call.ty(1))?;
    Ok(if call.ty(0) == call.ty(1) { call } else { call.coerce_all(ty) }.finish())
}

/// The value is compared with each bound on its own, so the two comparisons may differ in type.
pub fn between(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (low, high) = (compared_as(&call, call.ty(0), call.ty(1))?, compared_as(&call, call.ty(0), call.ty(2))?);
    if low == high || (low.is_exact() && high.is_exact() && call.args.iter().all(|arg| arg.ty.is_numeric())) {
        return Ok(call.coerce_all(call.common_type([low, high]).ok_or_else(|| call.mismatch())?).finish());
    }
    let bound = |name, position: usize| call.part(name, &[call.args[0], call.args[position]]);
    call.delegate("and", &[bound(">=", 1)?, bound("<=", 2)?])
}

pub fn in_list(call: Call<'_>) -> Result<ExprRef<'_>> {
    let ty = call.args[1..].iter().try_fold(call.ty(0), |ty, arg| compared_as(&call, ty, arg.ty))?;
    Ok(call.coerce_all(ty).finish())
}

pub fn coalesce(call: Call<'_>) -> Result<ExprRef<'_>> {
    let node = call.node(Coalesce, type_of_branches(call.args));
    Ok(call.arena.alloc(node.nullable_if(call.args.iter().all(|arg| arg.nullable))))
}

pub fn choose(call: Call<'_>) -> Result<ExprRef<'_>> {
    let node = call.node(If, type_of_branches(&call.args[1..]));
    Ok(call.arena.alloc(node.nullable_if(call.args[1..].iter().any(|arg| arg.nullable))))
}

/// The type of values that coercion has made equal unless one is unknown. It leaves timestamps their own digits.
fn type_of_branches<'a>(values: &[ExprRef<'a>]) -> Type<'a> {
    let rank = |ty: &Type<'a>| match ty {
        Type::Unknown => u8::MAX,
        Type::Timestamp(clock) => clock.digits + 16 * u8::from(clock.zoned),
        _ => 0,
    };
    values.iter().rev().map(|value| value.ty).max_by_key(rank).unwrap_or(Type::Null)
}

/// The result keeps the first argument's type, whatever type the comparison is made in.
pub fn null_if(call: Call<'_>) -> Result<ExprRef<'_>> {
    let ty = compared_as(&call, call.ty(0), call.ty(1))?;
    if ty == call.ty(0) || ty == Type::Unknown {
        return Ok(call.coerce_all(ty).finish());
    }
    let equal = call.part("=", call.args)?;
    call.delegate("if", &[equal, call.arena.null(Type::Null), call.args[0]])
}
