//! Logic, comparison and the handling of NULL on Hive.

use ir::Op::Logic;
use ir::op::Comparison::Equal;
use ir::op::LogicOp::*;
use ir::{Expr, ExprKind, ExprRef, Result, Type};

use super::{HIVE_3, HIVE_4};
use crate::function::Param::{Any, Common};
use crate::function::{BOOLEAN, Call, Function, Returns, Tables, function};
use crate::logic::*;
use crate::spelling::SpellingTables;
use crate::{Numeral, own};

pub const FUNCTIONS: Tables = &[STANDARD, comparisons!(compare_with_constant), ROWS];
pub const SPELLINGS: SpellingTables = &[];

const CAST_NAMES: &str = "boolean,tinyint,smallint,int,bigint,float,double,string,binary,date,timestamp";

const ROWS: &[Function] = &[
    BETWEEN.read(between_known),
    IN.read(in_mixed_list),
    NULL_IF,
    comparison("<=>", NotDistinct, "$0 <=> $1").never_null().read(not_distinct),
    DISTINCT.since(HIVE_3),
    NOT_DISTINCT.since(HIVE_3),
    IS_TRUE.since(HIVE_3),
    IS_FALSE.since(HIVE_3),
    IS_NOT_TRUE.since(HIVE_3),
    IS_NOT_FALSE.since(HIVE_3),
    IS_UNKNOWN.since(HIVE_4),
    IS_NOT_UNKNOWN.since(HIVE_4),
    predicate("istrue", Is(true), &[BOOLEAN]).never_null().since(HIVE_3),
    predicate("isfalse", Is(false), &[BOOLEAN]).never_null().since(HIVE_3),
    predicate("isnottrue", IsNot(true), &[BOOLEAN]).never_null().since(HIVE_3),
    predicate("isnotfalse", IsNot(false), &[BOOLEAN]).never_null().since(HIVE_3),
    predicate("isnull", IsNull, &[Any]).never_null(),
    predicate("isnotnull", IsNotNull, &[Any]).never_null(),
    IF,
    function(CAST_NAMES, ir::Op::Own("hive.cast"), &[Any], Returns::Is(Type::Unknown)).read(cast_by_name),
    function("nvl", Logic(Coalesce), &[Common, Common], Returns::Arg(0)).read(coalesce),
    function("assert_true", Logic(If), &[BOOLEAN], Returns::Is(Type::Null)).read(assert_true),
    own!("hive", "typeof", &[Any], Returns::Is(Type::String), "it spells Hive's own types").since(HIVE_4),
];

/// A constant beside a numeric column is read as the column's type, where other text and numbers meet as doubles.
fn compare_with_constant(call: Call<'_>) -> Result<ExprRef<'_>> {
    let is_column =
        |arg: ExprRef<'_>| matches!(arg.kind, ExprKind::Column(_) | ExprKind::Field(_)) && arg.ty.is_numeric();
    let Some(side) = (0..2).find(|&side| is_column(call.args[1 - side]) && call.args[side].literal().is_some()) else {
        return compare(call);
    };
    let (constant, ty) = (call.args[side], call.ty(1 - side));
    let number = constant.string().map(|text| Numeral::signed(call.arena.upper_case(text)));
    let exact = number.filter(|number| number.suffix.is_empty()).and_then(Numeral::plain);
    let value = match exact {
        Some((literal, own)) if own.is_integer() && ty.is_exact() || ty.is_decimal() && call.since(HIVE_3) => {
            call.arena.alloc(Expr::new(ExprKind::Literal(literal), &[], own).at(constant.span))
        }
        None if number.is_some() && ty.is_integer() && call.op() == Logic(Compare(Equal)) && !call.since(HIVE_4) => {
            // Hive sees that no integer equals it, and does not look whether the column is NULL.
            return Ok(call.arena.boolean(false));
        }
        _ if ty == Type::Float => call.coerce(constant, ty),
        _ => constant,
    };
    compare(call.with_args(&if side == 0 { [value, call.args[1]] } else { [call.args[0], value] }))
}

/// Text that is no number is not taken for NULL: it makes the result NULL.
fn not_distinct(call: Call<'_>) -> Result<ExprRef<'_>> {
    let is_converted = |side: usize| {
        call.ty(side) == Type::String && call.args[side].literal().is_none() && call.ty(1 - side).is_numeric()
    };
    if !(is_converted(0) || is_converted(1)) {
        return compare_with_constant(call);
    }
    let are_null = [call.part("is null", &call.args[..1])?, call.part("is null", &call.args[1..])?];
    call.delegate("if", &[call.part("or", &are_null)?, call.part("and", &are_null)?, call.part("=", call.args)?])
}

/// Before Hive 4 the three have one type, and any NULL makes the result NULL.
fn between_known(call: Call<'_>) -> Result<ExprRef<'_>> {
    if call.since(HIVE_4) {
        return between(call);
    }
    let ty = call.args[1..].iter().try_fold(call.ty(0), |ty, bound| compared_as(&call, ty, bound.ty))?;
    // An upper bound that is no number is not taken for NULL.
    if ty.is_numeric() && call.args[1..].iter().any(|bound| bound.ty == Type::String && bound.literal().is_none()) {
        let numbers = call.coerce_all(ty).args;
        let known = [call.part("is not null", &numbers[1..2])?, call.part("is not null", &call.args[2..])?];
        let inside = call.arena.call(Between, numbers, Type::Boolean);
        return Ok(call.arena.alloc(call.arena.case(&[call.part("and", &known)?, inside]).at(call.span)));
    }
    let op = if call.args[1..].iter().any(|bound| bound.nullable) { BetweenKnown } else { Between };
    Ok(call.coerce_all(ty).finish_as(op, Type::Boolean))
}

/// Hive 2 looks for text among numbers, or for a number among text, as text.
fn in_mixed_list(call: Call<'_>) -> Result<ExprRef<'_>> {
    let has = |test: fn(Type<'_>) -> bool| call.args.iter().any(|arg| test(arg.ty));
    if has(|ty| ty.contains(&|part| matches!(part, Type::Map(..)))) {
        Err(call.refuse("no other engine compares maps as Hive's `IN` does"))
    } else if !(has(|ty| ty == Type::String) && has(|ty| ty.is_numeric())) {
        in_list(call)
    } else if !call.since(HIVE_3) {
        Ok(call.coerce_all(Type::String).finish())
    } else if call.args[1..].iter().all(|candidate| candidate.ty.is_numeric()) {
        in_list(call)
    } else if !call.since(HIVE_4) && call.args[1..].iter().any(|candidate| candidate.ty.is_numeric()) {
        Err(call.refuse("how Hive 3 reads a list of both text and numbers depends on its optimizer"))
    } else {
        let integer = |arg: &ExprRef<'_>| arg.string().and_then(|text| text.parse().ok());
        let integers: Option<Vec<i64>> = call.args[1..].iter().map(integer).collect();
        match integers.filter(|_| call.ty(0).is_integer()) {
            Some(integers) => {
                let list = integers
                    .iter()
                    .zip(&call.args[1..])
                    .map(|(&value, text)| call.arena.alloc(call.arena.integer(value).at(text.span)));
                in_list(call.with_args(call.arena.collect([call.args[0]].into_iter().chain(list))))
            }
            None => one_by_one(call),
        }
    }
}
