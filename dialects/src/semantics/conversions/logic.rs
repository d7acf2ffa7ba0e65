//! The rows for logic and comparison that the engines share. Each engine's [`Conversions`](super::Conversions) say
//! in which type values meet.

use ir::op::Comparison::*;
use ir::op::LogicOp::{self, *};
use ir::{Expr, ExprKind, ExprRef, Literal, OnError, Op, Result, Type};

use crate::function::Param::{Any, Common};
use crate::function::{BOOLEAN, Call, Function, Param, Returns, function};

pub const fn predicate(names: &'static str, op: LogicOp, params: &'static [Param]) -> Function {
    function(names, Op::Logic(op), params, Returns::Is(Type::Boolean))
}

pub const fn comparison(names: &'static str, op: LogicOp, written: &'static str) -> Function {
    predicate(names, op, &[Any, Any]).read(compare).written(written)
}

/// The standard's comparisons, each read by `$read`.
macro_rules! comparisons {
    ($read:expr) => {{
        use ir::op::Comparison::*;
        use ir::op::LogicOp::Compare;
        use $crate::logic::comparison;
        &[
            comparison("=,==", Compare(Equal), "$0 = $1").total().read($read),
            comparison("<>,!=", Compare(NotEqual), "$0 <> $1").total().read($read),
            comparison("<", Compare(Less), "$0 < $1").total().read($read),
            comparison("<=", Compare(LessOrEqual), "$0 <= $1").total().read($read),
            comparison(">", Compare(Greater), "$0 > $1").total().read($read),
            comparison(">=", Compare(GreaterOrEqual), "$0 >= $1").total().read($read),
        ]
    }};
}
pub(crate) use comparisons;

pub const BETWEEN: Function =
    predicate("between", Between, &[Any, Any, Any]).total().read(between).written("$0 BETWEEN $1 AND $2");
pub const IN: Function = predicate("in", In, &[Any, Any]).repeats().total().read(in_list).written("$0 IN ($1*)");

pub const NULL_IF: Function = function("nullif", Op::Logic(NullIf), &[Any, Any], Returns::Arg(0)).read(null_if);

/// What every engine reads alike.
pub const STANDARD: &[Function] = &[
    predicate("and", And, &[BOOLEAN]).repeats().total(),
    predicate("or", Or, &[BOOLEAN]).repeats().total(),
    predicate("not,!", Not, &[BOOLEAN]).total().written("NOT $0"),
    predicate("is null", IsNull, &[Any]).never_null().written("$0 IS NULL"),
    predicate("is not null", IsNotNull, &[Any]).never_null().written("$0 IS NOT NULL"),
    function("coalesce", Op::Logic(Coalesce), &[Common], Returns::Arg(0)).repeats().read(coalesce),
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
pub fn compared_as<'a>(call: &Call<'a>, a: Type<'a>, b: Type<'a>) -> Result<Type<'a>> {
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
    bound_by_bound(call)
}

pub fn bound_by_bound(call: Call<'_>) -> Result<ExprRef<'_>> {
    let bound = |name, position: usize| call.part(name, &[call.args[0], call.args[position]]);
    call.delegate("and", &[bound(">=", 1)?, bound("<=", 2)?])
}

/// `IN` as the equalities that it stands for.
pub fn one_by_one(call: Call<'_>) -> Result<ExprRef<'_>> {
    if call.args.len() == 2 {
        return call.delegate("=", call.args);
    }
    let tests = call.args[1..].iter().map(|candidate| call.part("=", &[call.args[0], candidate]));
    call.delegate("or", call.arena.try_collect(tests)?)
}

/// Whether a value is, or can be, a float that is NaN.
fn may_be_nan(value: ExprRef<'_>) -> bool {
    let written = value.uncoerced();
    match written.literal() {
        Some(Literal::Float(value)) => value.is_nan(),
        Some(Literal::Null) => false,
        _ => value.ty.is_float() && !written.ty.is_exact(),
    }
}

/// A comparison on an engine where NaN has no order.
pub fn compare_unordered(call: Call<'_>) -> Result<ExprRef<'_>> {
    let test = compare(call)?;
    let Op::Logic(Compare(comparison)) = call.op() else { return Ok(test) };
    let (left, right) = (may_be_nan(test.args[0]), may_be_nan(test.args[1]));
    let differs = match comparison {
        Equal | NotEqual => left && right,
        Less | LessOrEqual => right,
        Greater | GreaterOrEqual => left,
    };
    Ok(if differs { call.with_args(test.args).finish_as(CompareUnordered(comparison), Type::Boolean) } else { test })
}

/// `IS [NOT] DISTINCT FROM` on an engine where NaN is distinct from itself.
pub fn distinct_unordered(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (test, op) = (compare(call)?, DistinctUnordered(call.op() == Op::Logic(Distinct)));
    Ok(if test.args.iter().all(|arg| may_be_nan(arg)) {
        call.with_args(test.args).finish_as(op, Type::Boolean)
    } else {
        test
    })
}

/// `BETWEEN` on an engine where NaN has no order.
pub fn between_unordered(call: Call<'_>) -> Result<ExprRef<'_>> {
    if may_be_nan(call.args[2]) { bound_by_bound(call) } else { between(call) }
}

/// `IN` on an engine where NaN is unequal to itself.
pub fn in_unordered(call: Call<'_>) -> Result<ExprRef<'_>> {
    let nans_meet = may_be_nan(call.args[0]) && call.args[1..].iter().any(|candidate| may_be_nan(candidate));
    if nans_meet { one_by_one(call) } else { in_list(call) }
}

pub fn in_list(call: Call<'_>) -> Result<ExprRef<'_>> {
    let ty = call.args[1..].iter().try_fold(call.ty(0), |ty, arg| compared_as(&call, ty, arg.ty))?;
    Ok(call.coerce_all(ty).finish())
}

pub fn coalesce(call: Call<'_>) -> Result<ExprRef<'_>> {
    let node = call.node(Coalesce, type_of_branches(&call, call.args));
    Ok(call.arena.alloc(node.nullable_if(call.args.iter().all(|arg| arg.nullable))))
}

pub fn choose(call: Call<'_>) -> Result<ExprRef<'_>> {
    let node = call.node(If, type_of_branches(&call, &call.args[1..]));
    Ok(call.arena.alloc(node.nullable_if(call.args[1..].iter().any(|arg| arg.nullable))))
}

/// The type of values that coercion has made equal unless one is unknown. It leaves timestamps their own clocks.
fn type_of_branches<'a>(call: &Call<'a>, values: &[ExprRef<'a>]) -> Type<'a> {
    match values[0].ty {
        _ if values.iter().any(|value| value.ty == Type::Unknown) => Type::Unknown,
        first @ Type::Timestamp(_) => call.common_type(values.iter().map(|value| value.ty)).unwrap_or(first),
        first => first,
    }
}

/// The result keeps the first argument's type, whatever type the comparison is made in.
pub fn null_if(call: Call<'_>) -> Result<ExprRef<'_>> {
    let ty = compared_as(&call, call.ty(0), call.ty(1))?;
    if ty == call.ty(0) || ty == Type::Unknown {
        return Ok(call.coerce_all(ty).finish());
    }
    unless_equal(call)
}

/// `NULLIF` on an engine where NaN is unequal to itself.
pub fn null_if_unordered(call: Call<'_>) -> Result<ExprRef<'_>> {
    if call.args.iter().all(|arg| may_be_nan(arg)) { unless_equal(call) } else { null_if(call) }
}

fn unless_equal(call: Call<'_>) -> Result<ExprRef<'_>> {
    let equal = call.part("=", call.args)?;
    call.delegate("if", &[equal, call.arena.null(Type::Null), call.args[0]])
}

/// `(condition, [message])`: NULL, or a failure unless the condition is true.
pub fn assert_true(call: Call<'_>) -> Result<ExprRef<'_>> {
    let message = call.args.get(1).copied().unwrap_or_else(|| call.arena.string("the assertion is not true"));
    let kind = ExprKind::Call { op: Fail.into(), on_error: OnError::Raise, spelling: "" };
    let failure = call.arena.alloc(Expr::new(kind, call.arena.slice(&[message]), Type::Null));
    call.delegate("if", &[call.args[0], call.arena.null(Type::Null), failure])
}

/// A cast that is written as a function with the type's name.
pub fn cast_by_name(call: Call<'_>) -> Result<ExprRef<'_>> {
    let ty = call.semantics.type_named(call.dialect, &call.name.text.to_ascii_uppercase(), &[]);
    call.semantics.cast(call, ty.ok_or_else(|| call.mismatch())?, false)
}
