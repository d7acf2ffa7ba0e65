//! Trino's arithmetic and mathematics. Overflow and an exact zero divisor fail; floats follow IEEE 754.

use ir::OnError::Raise;
use ir::Op::Number;
use ir::op::NumberOp::{self, *};
use ir::op::RealFunction::*;
use ir::op::{BitOperator, FloatClass, HashFunction, Rounding, Shift};
use ir::{CastError, ExprRef, Literal, Op, Result, Type};

use super::TRINO;
use crate::common::number::{self as common, Typing, extreme_of_all, real, row, same, untyped};
use crate::function::Param::{Common, Integral, Is, Numeric};
use crate::function::{BIGINT, Call, DOUBLE, Function, INT, Returns, STRING, function};
use crate::spelling::{Spelling, recipe, refusal};
use crate::{Context, own};

pub const FUNCTIONS: crate::function::Tables = &[ROWS, DISTRIBUTIONS];
pub const SPELLINGS: crate::spelling::SpellingTables = &[RECIPES];

const REAL: Returns = Returns::Is(Type::Double);

const fn operator(names: &'static str, op: NumberOp) -> Function {
    same(names, op, &[Numeric, Numeric]).on_error(Raise).read(arithmetic)
}

const fn whole(names: &'static str, rounding: Rounding) -> Function {
    function(names, Number(Round(rounding)), &[Numeric], Returns::With(whole_type)).total()
}

const fn bitwise(names: &'static str, operator: BitOperator) -> Function {
    same(names, Bitwise(operator), &[Integral, Integral]).total().read(common::integers).widened(Type::BigInt)
}

const fn shift(names: &'static str, direction: Shift) -> Function {
    same(names, ShiftOut(direction), &[Integral, INT]).total()
}

const fn test(names: &'static str, class: FloatClass) -> Function {
    row(names, IsOfClass(class), &[DOUBLE], Type::Boolean).total()
}

const ROWS: &[Function] = &[
    operator("+", Add).written("$0 + $1"),
    operator("-", Subtract).written("$0 - $1"),
    operator("*", Multiply).written("$0 * $1"),
    operator("/", Divide).written("$0 / $1"),
    operator("%", Remainder).written("$0 % $1"),
    operator("mod", Remainder),
    untyped("/", "trino./", &[Numeric, Numeric]).written("$0 / $1"),
    untyped("%", "trino.%", &[Numeric, Numeric]).when(may_divide_by_float_zero).written("$0 % $1"),
    untyped("mod", "trino.mod", &[Numeric, Numeric]).when(may_divide_by_float_zero),
    same("-", Negate, &[Numeric]).on_error(Raise).total().written("-$0"),
    common::positive("+", &[Numeric]),
    same("abs", Abs, &[Numeric]).on_error(Raise).total(),
    function("sign", Number(Sign), &[Numeric], Returns::With(sign_type)).total(),
    untyped("sign", "trino.sign", &[Numeric]),
    extreme_of_all("greatest", GreatestOfAll).read(greatest),
    extreme_of_all("least", LeastOfAll),
    function("greatest,least", Op::Own("trino.extreme"), &[Common], Returns::Arg(0)).read(common::identity),
    // Rounding.
    whole("round", Rounding::HalfUp).on_error(Raise),
    whole("floor", Rounding::Floor),
    whole("ceil,ceiling", Rounding::Ceiling),
    whole("truncate", Rounding::Down).read(truncate),
    untyped("floor", "trino.floor", &[Numeric]),
    untyped("ceil,ceiling", "trino.ceil", &[Numeric]),
    untyped("truncate", "trino.truncate", &[Numeric, INT]).requires(1),
    same("round", Round(Rounding::HalfUp), &[Numeric, INT]).on_error(Raise).total().read(round),
    untyped("round", "trino.round", &[Numeric, INT]),
    same("truncate", Round(Rounding::Down), &[Numeric, INT]).total().read(truncate),
    // Functions of doubles.
    real("sqrt", Sqrt),
    real("cbrt", Cbrt),
    real("exp", Exp),
    real("ln", NaturalLog),
    real("log2", BinaryLog),
    real("log10", CommonLog),
    real("sin", Sin),
    real("cos", Cos),
    real("tan", Tan),
    real("asin", Asin),
    real("acos", Acos),
    real("atan", Atan),
    real("sinh", Sinh).since(TRINO),
    real("cosh", Cosh),
    real("tanh", Tanh),
    real("degrees", Degrees),
    real("radians", Radians),
    row("log", RealLog, &[DOUBLE, DOUBLE], Type::Double).total().since(TRINO),
    row("power,pow", Power, &[DOUBLE, DOUBLE], Type::Double).total(),
    row("atan2", Atan2, &[DOUBLE, DOUBLE], Type::Double).total(),
    row("pi", Pi, &[], Type::Double).never_null(),
    row("e", E, &[], Type::Double).never_null(),
    function("nan", Op::Own("trino.nan"), &[], REAL).read(|call| float(call, f64::NAN)),
    function("infinity", Op::Own("trino.infinity"), &[], REAL).read(|call| float(call, f64::INFINITY)),
    test("is_nan", FloatClass::Nan),
    test("is_infinite", FloatClass::Infinite),
    test("is_finite", FloatClass::Finite),
    row("width_bucket", MirroredBucket, &[DOUBLE, DOUBLE, DOUBLE, BIGINT], Type::BigInt).on_error(Raise).total(),
    row("width_bucket", BoundsReached, &[DOUBLE, Is(Type::Array(&Type::Double))], Type::BigInt).on_error(Raise),
    row("wilson_interval_lower", WilsonBound { upper: false }, &[BIGINT, BIGINT, DOUBLE], Type::Double).on_error(Raise),
    row("wilson_interval_upper", WilsonBound { upper: true }, &[BIGINT, BIGINT, DOUBLE], Type::Double).on_error(Raise),
    row("random,rand", Random, &[], Type::Double).never_null(),
    same("random,rand", RandomInteger, &[Integral]).on_error(Raise).total(),
    same("random,rand", RandomInteger, &[Integral, Integral]).on_error(Raise).read(common::integers).since(TRINO),
    own!("trino", "secure_random,secure_rand", &[Numeric, Numeric], Returns::With(secure_type), INSECURE)
        .requires(0)
        .before(TRINO),
    // Bits and digits.
    bitwise("bitwise_and", BitOperator::And),
    bitwise("bitwise_or", BitOperator::Or),
    bitwise("bitwise_xor", BitOperator::Xor),
    same("bitwise_not", BitNot, &[Integral]).total().widened(Type::BigInt),
    shift("bitwise_left_shift", Shift::Left),
    shift("bitwise_right_shift", Shift::RightUnsigned),
    shift("bitwise_right_shift_arithmetic", Shift::Right),
    row("bitwise_arithmetic_shift_right", NumberOp::Shift(Shift::Right), &[BIGINT, BIGINT], Type::BigInt)
        .on_error(Raise)
        .read(with_int_distance)
        .before(TRINO),
    own!("trino", "bitwise_shift_left", &[BIGINT; 3], Returns::Is(Type::BigInt), ANY_WIDTH).before(TRINO),
    own!("trino", "bitwise_logical_shift_right", &[BIGINT; 3], Returns::Is(Type::BigInt), ANY_WIDTH).before(TRINO),
    row("bit_count", BitCountWithin, &[BIGINT, BIGINT], Type::Int).on_error(Raise).total().widened(Type::BigInt),
    row("to_base", ToBase, &[BIGINT, BIGINT], Type::String).on_error(Raise).total(),
    row("from_base", FromBase, &[STRING, BIGINT], Type::BigInt).on_error(Raise).total(),
];

const INSECURE: &str = "only Presto has a generator that is fit for cryptography";
const ANY_WIDTH: &str = "only Presto shifts within any number of bits";
const STATISTICS: &str = "only Trino and Presto have the functions of probability distributions";

macro_rules! distribution {
    ($name:literal, $count:literal) => {
        own!("trino", $name, &[DOUBLE; $count], REAL, STATISTICS)
    };
}

const DISTRIBUTIONS: &[Function] = &[
    distribution!("normal_cdf", 3),
    distribution!("inverse_normal_cdf", 3),
    distribution!("beta_cdf", 3),
    distribution!("inverse_beta_cdf", 3),
    distribution!("cauchy_cdf", 3).before(TRINO),
    distribution!("inverse_cauchy_cdf", 3).before(TRINO),
    distribution!("chi_squared_cdf", 2).before(TRINO),
    distribution!("inverse_chi_squared_cdf", 2).before(TRINO),
    distribution!("f_cdf", 3).before(TRINO),
    distribution!("inverse_f_cdf", 3).before(TRINO),
    distribution!("gamma_cdf", 3).before(TRINO),
    distribution!("inverse_gamma_cdf", 3).before(TRINO),
    distribution!("laplace_cdf", 3).before(TRINO),
    distribution!("inverse_laplace_cdf", 3).before(TRINO),
    distribution!("weibull_cdf", 3).before(TRINO),
    distribution!("inverse_weibull_cdf", 3).before(TRINO),
    own!("trino", "binomial_cdf", &[INT, DOUBLE, INT], REAL, STATISTICS).before(TRINO),
    own!("trino", "inverse_binomial_cdf", &[INT, DOUBLE, DOUBLE], Returns::Is(Type::Int), STATISTICS).before(TRINO),
    own!("trino", "poisson_cdf", &[DOUBLE, INT], REAL, STATISTICS).before(TRINO),
    own!("trino", "inverse_poisson_cdf", &[DOUBLE, DOUBLE], Returns::Is(Type::Int), STATISTICS).before(TRINO),
];

const RECIPES: &[Spelling] = &[
    recipe(
        Number(Hash(HashFunction::Polynomial)),
        "REDUCE(REGEXP_EXTRACT_ALL(TO_HEX(TO_UTF8(COALESCE($0, ''))), '..'), BIGINT '0',
         (h, b) -> BITWISE_AND(h * 31 + BITWISE_XOR(FROM_BASE(b, 16), 128) - 128, 4294967295),
         h -> CAST(IF(h > 2147483647, h - 4294967296, h) AS INTEGER))",
    )
    .when(common::hashes_text),
    // A character beyond U+FFFF counts as its two surrogates. The least INT is its own absolute value.
    recipe(
        Number(Hash(HashFunction::HashCode)),
        "REDUCE(TRANSFORM(REGEXP_EXTRACT_ALL($0, '(?s).'), c -> CODEPOINT(CAST(c AS VARCHAR(1)))), BIGINT '0',
         (h, c) -> IF(c < 65536, h * 31 + c, (h * 31 + c / 1024 + 55232) * 31 + c % 1024 + 56320) % 4294967296,
         h -> CAST(IF(h = 2147483648, -h, LEAST(h, 4294967296 - h)) AS INTEGER))",
    )
    .when(common::hashes_text),
    recipe(Number(IsNan), "COALESCE(IS_NAN($0), FALSE)").when(|call| call.args[0].nullable),
    recipe(Number(IsNan), "IS_NAN($0)"),
    recipe(Number(IfNan), "IF(IS_NAN($0), $1, $0)"),
    refusal(Number(Random), SEEDED).arity(1),
    refusal(Number(RandomNormal), SEEDED).arity(1),
    refusal(Number(JavaRandom), SEEDED),
];

const SEEDED: &str = "Trino's random numbers take no seed";

pub const TYPING: Typing = Typing { result: result_type, constant_digits: |_, _| None };

fn arithmetic(call: Call<'_>) -> Result<ExprRef<'_>> {
    common::standard_arithmetic(call, &TYPING)
}

fn may_divide_by_float_zero(call: &Call<'_>) -> bool {
    common::depends_on_types(call) && call.args[1].literal().is_none()
}

/// A decimal never gives up fraction digits, and a quotient has no more than its operands.
fn result_type<'a>(cx: Context<'a, '_>, op: NumberOp, a: Type<'a>, b: Type<'a>) -> Option<Type<'a>> {
    let digits = a.digits().zip(b.digits()).filter(|_| a.is_decimal() || b.is_decimal());
    let Some(((a_precision, a_scale), (b_precision, b_scale))) = digits else {
        return cx.1.semantics().common_type(cx, a, b);
    };
    let (a_whole, b_whole, finer) = (a_precision - a_scale, b_precision - b_scale, a_scale.max(b_scale));
    let (precision, scale) = match op {
        Multiply => (a_precision + b_precision, a_scale + b_scale),
        Divide => (a_precision + b_scale + b_scale.saturating_sub(a_scale), finer),
        Remainder => (a_whole.min(b_whole) + finer, finer),
        _ => (a_whole.max(b_whole) + 1 + finer, finer),
    };
    Type::decimal(precision.min(Type::MAX_PRECISION).into(), scale.into())
}

fn sign_type<'a>(call: &Call<'a>) -> Type<'a> {
    if call.ty(0).is_decimal() { Type::Decimal(1, 0) } else { call.ty(0) }
}

fn whole_type<'a>(call: &Call<'a>) -> Type<'a> {
    match call.ty(0) {
        Type::Decimal(precision, scale) => Type::Decimal(precision - scale + scale.min(1), 0),
        ty => ty,
    }
}

/// A decimal keeps its scale. Presto leaves integers as they are.
fn round(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(match call.ty(0) {
        Type::Decimal(precision, scale) => {
            call.finish_as(call.op(), Type::Decimal((precision + 1).min(Type::MAX_PRECISION), scale))
        }
        ty if ty.is_float() && call.args[1].integer() != Some(0) => call.finish_as(RoundScaled, ty),
        ty if ty.is_integer() && !call.since(TRINO) => call.with_args(&[call.args[0], call.arena.integer(0)]).finish(),
        _ => call.finish(),
    })
}

fn truncate(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (value, ty) = (call.args[0], call.ty(0));
    match (ty.digits(), call.args.get(1)) {
        (Some((precision, scale)), None) if ty.is_decimal() => {
            Ok(call.finish_as(call.op(), Type::Decimal((precision - scale).max(1), 0)))
        }
        (Some((precision, _)), None) => Ok(call.with_args(&[call.coerce(value, Type::Decimal(precision, 0))]).finish()),
        (Some((precision, scale)), Some(&digits)) => {
            Ok(call.with_args(&[call.coerce(value, Type::Decimal(precision, scale)), digits]).finish())
        }
        (None, Some(_)) if call.since(TRINO) => Err(call.mismatch()),
        (None, _) => Ok(call.finish()),
    }
}

/// NaN loses to any number, as it does in `least`.
fn greatest(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(if call.ty(0).is_float() { call.finish_as(GreatestNumber, call.result_type()) } else { call.finish() })
}

fn float(call: Call<'_>, value: f64) -> Result<ExprRef<'_>> {
    Ok(call.arena.alloc(call.arena.literal(Literal::Float(value), Type::Double).at(call.span)))
}

fn secure_type<'a>(call: &Call<'a>) -> Type<'a> {
    call.args.first().map_or(Type::Double, |bound| bound.ty)
}

fn with_int_distance(call: Call<'_>) -> Result<ExprRef<'_>> {
    let distance = call.arena.coerce(call.args[1].uncoerced(), Type::Int, CastError::Lenient);
    Ok(call.with_args(&[call.args[0], distance]).finish())
}
