//! Hive's arithmetic and mathematics. Integers wrap round, and most invalid input gives NULL.

use ir::Op::Number;
use ir::op::NumberOp::{self, *};
use ir::op::RealFunction::*;
use ir::op::{BitOperator, HashFunction, Rounding, Shift};
use ir::{CastError, ExprRef, OnError, Op, Result, Type};

use super::{HIVE_3, HIVE_4};
use crate::common::number::{self as common, Typing, bitwise, extreme_of_all, hash, real, row, same, untyped};
use crate::decimal::{Digits, constant_value};
use crate::function::Param::{Any, Integral, Numeric, OneOf};
use crate::function::{BIGINT, Call, DOUBLE, Function, INT, Param, Returns, STRING, function};
use crate::spelling::{Spelling, refusal};
use crate::{Context, Dialect, own};

pub const FUNCTIONS: crate::function::Tables = &[ROWS];
pub const SPELLINGS: crate::spelling::SpellingTables = &[RECIPES];

const SHIFTED: Param = OneOf(&[Type::Int, Type::BigInt]);
const TRUNC: Op = Op::Own("hive.trunc");
const BUCKET: Op = Op::Own("hive.width_bucket");

const fn operator(names: &'static str, op: NumberOp) -> Function {
    same(names, op, &[Numeric, Numeric]).read(arithmetic)
}

const fn to_digits(names: &'static str, rounding: Rounding) -> Function {
    same(names, Round(rounding), &[Numeric, INT]).requires(1).read(|call| common::round_to_constant(call, rounded_type))
}

const fn extreme(names: &'static str, op: NumberOp) -> Function {
    function(names, Number(op), &[Any, Any], Returns::Arg(0)).repeats().total().when(mixes_text).read(as_compared)
}

const ROWS: &[Function] = &[
    operator("+", Add).written("$0 + $1"),
    operator("-", Subtract).written("$0 - $1"),
    operator("*", Multiply).written("$0 * $1"),
    operator("/", Divide).written("$0 / $1"),
    operator("%", Remainder).written("$0 % $1"),
    operator("mod", Remainder),
    operator("pmod", ShiftedRemainder),
    untyped("/", "hive./", &[Numeric, Numeric]).when(scale_is_unknown).written("$0 / $1"),
    row("div", IntegerDivide, &[BIGINT, BIGINT], Type::BigInt).on_error(OnError::Raise).total().written("$0 DIV $1"),
    same("-", Negate, &[Numeric]).total().written("-$0"),
    same("negative", Negate, &[Numeric]).total(),
    common::positive("positive,+", &[Any]),
    same("abs", Abs, &[Numeric]).total().read(absolute),
    row("sign", Sign, &[Numeric], Type::Int).total().when(|call| call.ty(0).is_decimal()),
    untyped("sign", "hive.sign", &[Numeric]),
    row("sign", SignOrMinus, &[DOUBLE], Type::Double).total(),
    extreme_of_all("greatest", GreatestOfAll),
    extreme_of_all("least", LeastOfAll),
    extreme("greatest", GreatestOfAll),
    extreme("least", LeastOfAll),
    // Rounding.
    to_digits("round", Rounding::HalfUp),
    to_digits("bround", Rounding::HalfEven),
    same("floor", Round(Rounding::Floor), &[Numeric]).total().read(whole),
    same("ceil,ceiling", Round(Rounding::Ceiling), &[Numeric]).total().read(whole),
    function("trunc", TRUNC, &[Numeric, INT], Returns::Arg(0))
        .requires(1)
        .when(truncates_number)
        .read(truncate)
        .because("Hive cuts a float's binary value, so that 0.49 becomes 0.48, and keeps 64 bits of a long decimal"),
    // Functions of doubles.
    row("sqrt", RealOrNull(Sqrt), &[DOUBLE], Type::Double),
    real("cbrt", Cbrt),
    real("exp", Exp),
    real("sin", Sin),
    real("cos", Cos),
    real("tan", Tan),
    real("asin", Asin).before(HIVE_3),
    real("acos", Acos).before(HIVE_3),
    row("asin", RealOrNull(Asin), &[DOUBLE], Type::Double).since(HIVE_3),
    row("acos", RealOrNull(Acos), &[DOUBLE], Type::Double).since(HIVE_3),
    real("atan", Atan),
    real("sinh", Sinh).since(HIVE_4),
    real("cosh", Cosh).since(HIVE_4),
    real("tanh", Tanh).since(HIVE_4),
    real("degrees", Degrees),
    real("radians", Radians),
    row("ln,log", Ln, &[DOUBLE], Type::Double),
    row("log", LogAboveOne, &[DOUBLE, DOUBLE], Type::Double),
    row("log2", Log2, &[DOUBLE], Type::Double),
    row("log10", Log10, &[DOUBLE], Type::Double),
    row("power,pow", Power, &[DOUBLE, DOUBLE], Type::Double).total(),
    row("pi", Pi, &[], Type::Double).never_null(),
    row("e", E, &[], Type::Double).never_null(),
    row("factorial", Factorial, &[INT], Type::BigInt),
    function("width_bucket", BUCKET, &[Numeric, Numeric, Numeric, Integral], Returns::Is(Type::Int))
        .on_error(OnError::Raise)
        .read(bucket)
        .because("Hive finds the bucket of a decimal, a BIGINT or a falling range of floats by arithmetic of its own")
        .since(HIVE_3),
    row("rand", Random, &[], Type::Double).never_null(),
    row("rand", JavaRandom, &[BIGINT], Type::Double).never_null(),
    // Bits and digits.
    bitwise("&", BitOperator::And).written("$0 & $1"),
    bitwise("|", BitOperator::Or).written("$0 | $1"),
    bitwise("^", BitOperator::Xor).written("$0 ^ $1"),
    same("~", BitNot, &[Integral]).total().written("~$0"),
    same("shiftleft", NumberOp::Shift(Shift::Left), &[SHIFTED, INT]).total(),
    same("shiftright", NumberOp::Shift(Shift::Right), &[SHIFTED, INT]).total(),
    same("shiftrightunsigned", NumberOp::Shift(Shift::RightUnsigned), &[SHIFTED, INT]).total(),
    row("hex", ToHex, &[BIGINT], Type::String).total().when(|call| call.ty(0).is_integer()),
    row("bin", ToBinary, &[BIGINT], Type::String).total(),
    row("conv", ConvertBaseUntrimmed, &[STRING, INT, INT], Type::String),
    hash("hash", HashFunction::Polynomial, Type::Int).requires(0),
    own!("hive", "murmur_hash", &[Any], Returns::Is(Type::Int), "only Hive seeds and joins Murmur3 hashes in this way")
        .repeats()
        .never_null()
        .since(HIVE_3),
];

const SEEDED: &str = "Hive draws other numbers from the same seed";

const RECIPES: &[Spelling] = &[
    refusal(Number(Random), SEEDED).arity(1),
    refusal(Number(RandomNormal), SEEDED).arity(1),
    refusal(Number(Hash(HashFunction::XxHash64)), "Hive has no xxHash, and its `hash` gives other numbers"),
];

pub const TYPING: Typing = Typing { result: result_type, constant_digits };

fn arithmetic(call: Call<'_>) -> Result<ExprRef<'_>> {
    let Number(op) = call.op() else { return Err(call.mismatch()) };
    let has_null = call.args.iter().any(|arg| arg.uncoerced().ty == Type::Null);
    let call = match common::with_typed_nulls(call) {
        typed if has_null && !(call.since(HIVE_3) && typed.ty(0).is_integer()) => call.coerce_all(Type::Double),
        typed => typed,
    };
    let is_unread = |arg: &ExprRef<'_>| arg.is_constant() && arg.ty.is_exact() && constant_value(arg).is_none();
    let (typed, ty) = common::operands(call, op, &TYPING)?;
    if op == Divide && ty.is_decimal() && call.args.iter().any(is_unread) {
        return Err(call.refuse("the quotient's scale depends on the digits of a constant that Hive computes first"));
    }
    Ok(common::operation(typed, op, ty))
}

/// Hive computes a constant first, and counts the digits of its value. Hive 4 keeps the type of a computed decimal.
fn constant_digits(dialect: &Dialect, operand: ExprRef<'_>) -> Option<(u8, u8)> {
    if dialect.since(HIVE_4) && operand.ty.is_decimal() && operand.literal().is_none() {
        return None;
    }
    let (digits, scale) = constant_value(operand)?;
    Type::of_decimal(digits, scale.into())?.digits()
}

fn result_type<'a>(cx: Context<'a, '_>, op: NumberOp, a: Type<'a>, b: Type<'a>) -> Option<Type<'a>> {
    match a.digits().zip(b.digits()).filter(|_| a.is_decimal() || b.is_decimal()) {
        Some(_) if op == ShiftedRemainder => cx.1.semantics().common_type(cx, a, b),
        Some((a, b)) => Some(Digits::of(op, a, b).adjusted()),
        None if op == Divide => Some(Type::Double),
        None if op == IntegerDivide => Some(Type::BigInt),
        None => cx.1.semantics().common_type(cx, a, b),
    }
}

/// Whether a quotient's scale could differ from that of a `Divide` of unknown types, which counts one digit more
/// for a `BIGINT` and keeps a constant's trailing zeros.
fn scale_is_unknown(call: &Call<'_>) -> bool {
    call.args.len() == 2 && common::depends_on_types(call) && !call.args.iter().any(has_plain_digits)
}

/// Whether an operand gives a quotient the scale that a `Divide` of unknown types has, whatever the other one is.
pub fn has_plain_digits(operand: &ExprRef<'_>) -> bool {
    operand.ty == Type::Int || operand.ty == Type::BigInt && operand.literal().is_some()
}

/// The type of `round` or `bround` of a decimal, which gains digits as well as losing them.
pub fn rounded_type(_: &Dialect, (precision, scale): (u8, u8), digits: i64) -> Type<'static> {
    let kept = digits.clamp(0, Type::MAX_PRECISION.into()) as u8;
    let whole = precision - scale + u8::from(digits < scale.into());
    Type::Decimal((whole + kept).clamp(1, Type::MAX_PRECISION), kept)
}

fn absolute(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(match call.ty(0) {
        Type::TinyInt | Type::SmallInt => call.coerce_all(Type::Int),
        Type::Float => call.coerce_all(Type::Double),
        _ => call,
    }
    .finish())
}

fn mixes_text(call: &Call<'_>) -> bool {
    call.args.iter().any(|arg| arg.ty == Type::String)
        && call.args.iter().any(|arg| arg.ty.is_numeric() || arg.ty.is_datetime())
}

/// Text beside other values takes the type that it is compared in.
fn as_compared(call: Call<'_>) -> Result<ExprRef<'_>> {
    let ty = call.args.iter().try_fold(Type::Null, |ty, arg| call.semantics.comparison_type(&call, ty, arg.ty));
    let (first, call) = (call.args[0], call.coerce_all(ty.ok_or_else(|| call.mismatch())?));
    if first.ty != Type::String || !call.ty(0).is_numeric() {
        return Ok(call.finish());
    }
    // A first text that is no number is passed over. A later one makes the result NULL.
    let start = call.part("coalesce", &call.args[..2])?;
    let extreme = call.with_args(&[&[start], &call.args[1..]].concat()).node(call.op(), start.ty).at(ir::Span::NONE);
    let arms = [call.part("is not null", &[first])?, call.arena.alloc(extreme)];
    Ok(call.arena.alloc(call.arena.case(&arms).at(call.span)))
}

/// `floor` and `ceil`. A `BIGINT` goes by way of a double.
fn whole(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(match call.ty(0) {
        Type::Unknown => call.finish(),
        Type::Decimal(precision, scale) => {
            call.finish_as(call.op(), Type::Decimal((precision - scale + 1).min(Type::MAX_PRECISION), 0))
        }
        Type::BigInt => call.coerce_all(Type::Double).finish_as(call.op(), Type::BigInt),
        _ => call.finish_as(call.op(), Type::BigInt),
    })
}

fn truncates_number(call: &Call<'_>) -> bool {
    call.ty(0).is_numeric() || call.ty(0) == Type::Unknown && call.args.get(1).is_none_or(|arg| arg.ty.is_integer())
}

/// It goes by way of a `BIGINT`, and from a float's binary value, so that 0.49 becomes 0.48.
fn truncate(call: Call<'_>) -> Result<ExprRef<'_>> {
    let digits = call.args.get(1).map_or(Some(0), |digits| digits.folded());
    let is_plain = match (call.ty(0), digits) {
        (Type::Decimal(precision, scale), Some(digits)) => i64::from(precision - scale) + digits.clamp(0, 38) <= 18,
        (Type::Float | Type::Double, Some(0)) => true,
        (ty, _) => ty.is_integer(),
    };
    let ty = match (call.ty(0), digits) {
        (Type::Decimal(precision, scale), Some(digits)) if call.since(HIVE_4) => {
            let kept = digits.clamp(0, scale.into()) as u8;
            Type::Decimal((precision - scale + kept).max(1), kept)
        }
        (Type::Decimal(..), _) => Type::Decimal(Type::MAX_PRECISION, 18),
        (ty, _) => ty,
    };
    Ok(call.finish_as(if is_plain { Number(Round(Rounding::Down)) } else { TRUNC }, ty))
}

fn bucket(call: Call<'_>) -> Result<ExprRef<'_>> {
    let numbers = &call.args[..3];
    let is_rising = numbers[1].integer().zip(numbers[2].integer()).is_some_and(|(start, end)| start < end);
    let op = if numbers.iter().all(|arg| arg.ty.integer_bits().is_some_and(|bits| bits <= 32)) {
        WidthBucket
    } else if call.ty(0) == Type::Double && is_rising {
        MirroredBucket
    } else {
        return Ok(call.finish());
    };
    let coerced = |position: usize, ty| call.coerce(call.args[position], ty);
    let args = [coerced(0, Type::Double), coerced(1, Type::Double), coerced(2, Type::Double), coerced(3, Type::BigInt)];
    Ok(call.arena.coerce(call.with_args(&args).finish_as(op, Type::BigInt), Type::Int, CastError::Raise))
}
