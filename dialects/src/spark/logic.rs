//! Spark's logic, comparisons, handling of NULL, and casts written as functions.

use ir::op::Comparison::*;
use ir::op::LogicOp::{self, *};
use ir::{CaseParts, Expr, ExprKind, ExprRef, Literal, OnError, Op, Result, Traits, Type};

use super::{SPARK_3_0, SPARK_3_1, SPARK_3_2, SPARK_3_4, SPARK_4_0, coercion};
use crate::function::Param::{Any, Common};
use crate::function::{BOOLEAN, Call, Function, Returns, STRING, function};
use crate::logic::{self, assert_true, coalesce, comparison, predicate};

pub const FUNCTIONS: crate::function::Tables = &[logic::STANDARD, ROWS];
pub const SPELLINGS: crate::spelling::SpellingTables = &[];

const ROWS: &[Function] = &[
    equality("=,==", Compare(Equal), "$0 = $1").total(),
    equality("<>,!=", Compare(NotEqual), "$0 <> $1").total(),
    comparison("<", Compare(Less), "$0 < $1").total(),
    comparison("<=,!>", Compare(LessOrEqual), "$0 <= $1").total(),
    comparison(">", Compare(Greater), "$0 > $1").total(),
    comparison(">=,!<", Compare(GreaterOrEqual), "$0 >= $1").total(),
    equality("<=>,is not distinct from", NotDistinct, "$0 <=> $1").never_null(),
    predicate("equal_null", NotDistinct, &[Any, Any]).never_null().read(equal).since(SPARK_3_4),
    equality("is distinct from", Distinct, "$0 IS DISTINCT FROM $1").never_null(),
    predicate("isnull", IsNull, &[Any]).never_null(),
    predicate("isnotnull", IsNotNull, &[Any]).never_null(),
    predicate("is unknown", IsNull, &[BOOLEAN]).since(SPARK_3_0).never_null().written("$0 IS UNKNOWN"),
    predicate("is not unknown", IsNotNull, &[BOOLEAN]).since(SPARK_3_0).never_null().written("$0 IS NOT UNKNOWN"),
    predicate("is true", Is(true), &[Any]).since(SPARK_3_0).never_null().read(truth_test).written("$0 IS TRUE"),
    predicate("is false", Is(false), &[Any]).since(SPARK_3_0).never_null().read(truth_test).written("$0 IS FALSE"),
    predicate("is not true", IsNot(true), &[Any])
        .since(SPARK_3_0)
        .never_null()
        .read(truth_test)
        .written("$0 IS NOT TRUE"),
    predicate("is not false", IsNot(false), &[Any])
        .since(SPARK_3_0)
        .never_null()
        .read(truth_test)
        .written("$0 IS NOT FALSE"),
    logic::BETWEEN,
    logic::IN.read(in_list),
    function("nvl,ifnull", Op::Logic(Coalesce), &[Common, Common], Returns::Arg(0)).read(coalesce),
    logic::IF,
    function("nvl2", Op::Logic(If), &[Any, Common, Common], Returns::Arg(1))
        .read(|call| call.delegate("if", &[call.part("is not null", &call.args[..1])?, call.args[1], call.args[2]])),
    logic::NULL_IF,
    function("decode", Op::Logic(If), &[Any, Any, Any], Returns::Arg(2)).repeats().read(decode).since(SPARK_3_2),
    function("when", Op::Logic(If), &[BOOLEAN, Any], Returns::Arg(1)).repeats().read(when),
    function("nullifzero", Op::Logic(NullIf), &[Any], Returns::Arg(0))
        .since(SPARK_4_0)
        .read(|call| call.delegate("nullif", &[call.args[0], call.arena.integer(0)])),
    function("zeroifnull", Op::Logic(Coalesce), &[Any], Returns::Arg(0))
        .since(SPARK_4_0)
        .read(|call| call.delegate("coalesce", &[call.args[0], call.arena.integer(0)])),
    function("raise_error", Op::Logic(Fail), &[STRING], Returns::Is(Type::Null))
        .on_error(OnError::Raise)
        .since(SPARK_3_1),
    function("assert_true", Op::Logic(If), &[BOOLEAN, STRING], Returns::Is(Type::Null)).requires(1).read(assert_true),
    function("typeof", Op::Own("spark.typeof"), &[Any], Returns::Is(Type::String))
        .never_null()
        .read(type_of)
        .since(SPARK_3_0),
    function(
        "boolean,tinyint,smallint,int,bigint,float,double,decimal,string,binary,date,timestamp",
        Op::Own("spark.cast"),
        &[Any],
        Returns::Is(Type::Unknown),
    )
    .read(logic::cast_by_name),
];

const fn equality(names: &'static str, op: LogicOp, written: &'static str) -> Function {
    comparison(names, op, written).read(equal)
}

fn equal(call: Call<'_>) -> Result<ExprRef<'_>> {
    // `flag = 1` reads better as `flag = TRUE` than as a cast of the flag.
    let as_boolean = |number: ExprRef<'_>| match number.literal() {
        Some(Literal::Integer(value @ (0 | 1))) => {
            Some(call.arena.alloc(call.arena.boolean(value == 1).at(number.span)))
        }
        _ => None,
    };
    if call.ty(0) == Type::Boolean
        && !call.settings().ansi
        && let Some(truth) = as_boolean(call.args[1])
    {
        return Ok(call.with_args(&[call.args[0], truth]).finish());
    }
    logic::compare(call)
}

fn truth_test(call: Call<'_>) -> Result<ExprRef<'_>> {
    match call.ty(0) {
        Type::Boolean | Type::Null | Type::Unknown | Type::String => Ok(call.coerce_all(Type::Boolean).finish()),
        _ => {
            let Op::Logic(Is(truth) | IsNot(truth)) = call.op() else { return Err(call.mismatch()) };
            let name = if matches!(call.op(), Op::Logic(Is(_))) { "<=>" } else { "is distinct from" };
            call.delegate(name, &[call.args[0], call.arena.boolean(truth)])
        }
    }
}

fn in_list(call: Call<'_>) -> Result<ExprRef<'_>> {
    let types = || call.args.iter().map(|arg| arg.ty);
    let by_position =
        || types().try_fold(Type::Null, |a, b| coercion::comparison_type(call.arena, call.settings(), a, b));
    let ty = if matches!(call.ty(0), Type::Struct(_)) { by_position() } else { call.common_type(types()) };
    Ok(call.coerce_all(ty.ok_or_else(|| call.mismatch())?).finish())
}

/// `decode(value, search, result, ..., [default])`, in which NULL finds NULL.
fn decode(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (pairs, default) = call.args[1..].as_chunks::<2>();
    let mut args = call.arena.list(call.args.len());
    for &[search, result] in pairs {
        // Text that is no number is searched for as NULL.
        let may_be_null = search.nullable || search.ty == Type::String && call.ty(0) != Type::String;
        args.extend([call.part(if may_be_null { "<=>" } else { "=" }, &[call.args[0], search])?, result]);
    }
    args.extend(default);
    // The missing default is a NULL of text, which the results must have a type in common with.
    args.extend(
        default
            .is_empty()
            .then(|| call.arena.coerce(call.arena.null(Type::Null), Type::String, ir::CastError::Lenient)),
    );
    when(call.with_args(&args))
}

/// `when(condition, result, ..., [default])`.
fn when<'a>(call: Call<'a>) -> Result<ExprRef<'a>> {
    let parts = CaseParts::new(call.args, false);
    let ty = call.common_type(parts.results().map(|result| result.ty)).ok_or_else(|| call.mismatch())?;
    let arm = |&[test, result]: &[ExprRef<'a>; 2]| [call.coerce(test, Type::Boolean), call.coerce(result, ty)];
    let args = parts.arms.iter().flat_map(arm).chain(parts.otherwise.map(|result| call.coerce(result, ty)));
    Ok(call.arena.alloc(Expr::new(ExprKind::Case { operand: false }, call.arena.collect(args), ty).at(call.span)))
}

fn type_of(call: Call<'_>) -> Result<ExprRef<'_>> {
    // Leaving an aggregate out would change how many rows its block has.
    if call.ty(0).has_unknown() || call.args[0].traits.has(Traits::AGGREGATE) {
        return Ok(call.finish());
    }
    Ok(call.arena.string(call.arena.format(format_args!("{}", call.ty(0)))))
}
