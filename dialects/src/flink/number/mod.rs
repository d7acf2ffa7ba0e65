//! Flink's arithmetic and mathematics. Integers wrap round, a decimal that overflows is NULL, an exact zero divisor
//! fails, and floats follow IEEE 754.

mod recipes;

use ir::Op::Number;
use ir::op::NumberOp::{self, *};
use ir::op::RealFunction::*;
use ir::op::{HashFunction, Rounding};
use ir::{CastError, ExprRef, OnError, Result, Type};

use super::types::{arithmetic_type, rounded_type};
use crate::common::number::{self as common, Typing, extreme_of_all, real, row, same, untyped};
use crate::function::Param::{Any, Integral, Numeric};
use crate::function::{BIGINT, Call, DOUBLE, Function, INT, Returns, function};
use crate::{Context, own};

pub const FUNCTIONS: crate::function::Tables = &[ROWS];
pub const SPELLINGS: crate::spelling::SpellingTables = &[recipes::RECIPES];

const fn operator(names: &'static str, op: NumberOp) -> Function {
    same(names, op, &[Numeric, Numeric]).read(|call| common::standard_arithmetic(call, &TYPING))
}

const fn remainder(names: &'static str) -> Function {
    same(names, Remainder, &[Numeric, Numeric]).on_error(OnError::Raise).read(modulo)
}

const fn whole(names: &'static str, rounding: Rounding) -> Function {
    function(names, Number(Round(rounding)), &[Numeric], Returns::With(whole_type)).total()
}

const fn to_digits(names: &'static str, rounding: Rounding) -> Function {
    function(names, Number(Round(rounding)), &[Numeric, INT], Returns::With(rounded))
        .requires(1)
        .total()
        .read(with_fixed_digits)
}

const ROWS: &[Function] = &[
    operator("+", Add).written("$0 + $1"),
    operator("-", Subtract).written("$0 - $1"),
    operator("*", Multiply).written("$0 * $1"),
    untyped("/", "flink./", &[Numeric, Numeric]).written("$0 / $1"),
    operator("/", Divide).when(may_overflow).written("$0 / $1"),
    operator("/", Divide).on_error(OnError::Raise).written("$0 / $1"),
    remainder("%").written("$0 % $1"),
    remainder("mod"),
    same("-", Negate, &[Numeric]).total().written("-$0"),
    common::positive("+", &[Numeric]),
    same("abs", Abs, &[Numeric]).total(),
    same("sign", Sign, &[Numeric]).total(),
    untyped("sign", "flink.sign", &[Numeric]),
    extreme_of_all("greatest", GreatestOfAll).requires(1),
    extreme_of_all("least", LeastOfAll).requires(1),
    // Rounding.
    to_digits("round", Rounding::HalfUp),
    to_digits("truncate", Rounding::Down),
    whole("floor", Rounding::Floor),
    whole("ceil,ceiling", Rounding::Ceiling),
    untyped("floor", "flink.floor", &[Numeric]),
    untyped("ceil,ceiling", "flink.ceil", &[Numeric]),
    // Functions of doubles.
    real("sqrt", HalfPower),
    real("exp", Exp),
    real("ln,log", NaturalLog),
    real("log2", BinaryLog),
    real("log10", CommonLog),
    real("sin", Sin),
    real("cos", Cos),
    real("tan", Tan),
    real("cot", Cot),
    real("asin", Asin),
    real("acos", Acos),
    real("atan", Atan),
    real("sinh", Sinh),
    real("cosh", Cosh),
    real("tanh", Tanh),
    real("degrees", Degrees),
    real("radians", Radians),
    row("log", RealLog, &[DOUBLE, DOUBLE], Type::Double).total(),
    row("power", Power, &[DOUBLE, DOUBLE], Type::Double).total(),
    row("atan2", Atan2, &[DOUBLE, DOUBLE], Type::Double).total(),
    row("pi", Pi, &[], Type::Double).never_null(),
    row("e", E, &[], Type::Double).never_null(),
    row("rand", Random, &[], Type::Double).never_null(),
    row("rand", JavaRandom, &[BIGINT], Type::Double).total(),
    row("rand_integer", RandomInteger, &[INT], Type::Int).on_error(OnError::Raise).total(),
    own!("flink", "rand_integer", &[INT, INT], Returns::Is(Type::Int), "only Flink draws these integers from a seed"),
    // Digits.
    row("hex", ToHex, &[BIGINT], Type::String).total().when(|call| call.ty(0).is_integer()),
    row("bin", ToBinary, &[Integral], Type::String).total().read(|call| Ok(call.coerce_all(Type::BigInt).finish())),
    row("hash_code", Hash(HashFunction::HashCode), &[Any], Type::Int).total(),
];

pub const TYPING: Typing = Typing { result: result_type, constant_digits: |_, _| None };

fn result_type<'a>(_: Context<'a, '_>, op: NumberOp, a: Type<'a>, b: Type<'a>) -> Option<Type<'a>> {
    Some(match (a, b) {
        // Of FLOAT and DOUBLE, Flink takes whichever comes first.
        _ if a.is_float() && b.is_float() => a,
        (Type::Float, Type::Decimal(..)) | (Type::Decimal(..), Type::Float) => Type::Double,
        // The remainder of whole numbers is computed like a sum, before it takes the divisor's type.
        _ if op == Remainder && a.is_integer() && b.is_integer() => arithmetic_type(Add, a, b),
        (Type::Decimal(_, 0), _) if op == Remainder && b.is_integer() => Type::Decimal(b.digits()?.0, 0),
        _ => arithmetic_type(op, a, b),
    })
}

/// Whether a quotient of decimals can be NULL by overflowing, so that not all that is invalid fails.
fn may_overflow(call: &Call<'_>) -> bool {
    let digits = call.ty(0).digits().zip(call.ty(1).digits());
    digits.is_some_and(|((precision, scale), (_, divisor_scale))| precision - scale + divisor_scale > 32)
}

fn modulo(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (dividend, divisor) = (call.args[0], call.args[1]);
    let call = match dividend.ty {
        _ if dividend.ty.is_float() || divisor.ty.is_float() => return Err(call.mismatch()),
        // By an integer, a whole decimal is first cut to 64 bits.
        Type::Decimal(19.., 0) if divisor.ty.is_integer() => {
            call.with_args(&[call.arena.coerce(dividend, Type::BigInt, CastError::Lenient), divisor])
        }
        _ => call,
    };
    let rest = common::standard_arithmetic(call, &TYPING)?;
    let is_whole = matches!(rest.ty.digits(), Some((_, 0))) && divisor.ty.is_integer();
    Ok(if is_whole { call.arena.coerce(rest, divisor.ty, CastError::Raise) } else { rest })
}

fn whole_type<'a>(call: &Call<'a>) -> Type<'a> {
    if let Type::Decimal(precision, _) = call.ty(0) { Type::Decimal(precision, 0) } else { call.ty(0) }
}

fn rounded<'a>(call: &Call<'a>) -> Type<'a> {
    let digits = call.args.get(1).map_or(Some(0), |digits| digits.uncoerced().integer());
    digits.map_or(call.ty(0), |digits| rounded_type(call.ty(0), digits))
}

fn with_fixed_digits(call: Call<'_>) -> ir::Result<ir::ExprRef<'_>> {
    match call.args {
        [value, digits] if value.ty.is_decimal() && !digits.is_constant() => {
            Err(call.refuse("Flink puts the point in the wrong place where a decimal's digits come from a column"))
        }
        _ => Ok(call.finish()),
    }
}
