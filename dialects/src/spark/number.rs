//! Spark's arithmetic and mathematics.

use ir::op::NumberOp::{self, *};
use ir::op::RealFunction::*;
use ir::op::{BitOperator, HashFunction, Rounding, Shift};
use ir::{CastError, ExprRef, Literal, OnError, Op, Result, Type};

use super::coercion::{as_decimal, bounded};
use super::{SPARK_3_0, SPARK_3_1, SPARK_3_2, SPARK_3_3, SPARK_3_4, SPARK_4_0};
use crate::common::number::{self as common, Typing, bitwise, hash, real, row, same};
use crate::decimal::Digits;
use crate::function::Param::{Any, Common, Integral, Numeric, OneOf};
use crate::function::{BIGINT, BOOLEAN, Call, DOUBLE, Function, INT, Param, Returns, STRING, function};
use crate::spelling::{Spelling, recipe, refusal};
use crate::{Context, Dialect, Legacy};

const FLOATING: Param = OneOf(&[Type::Double, Type::Float]);
const SHIFTED: Param = OneOf(&[Type::Int, Type::BigInt]);

const UNIFORM: Op = Op::Own("spark.uniform");

const fn operator(names: &'static str, op: NumberOp) -> Function {
    same(names, op, &[Numeric, Numeric]).ansi().read(arithmetic)
}

const fn checked(names: &'static str, op: NumberOp) -> Function {
    operator(names, op).on_error(OnError::Null)
}

/// `try_add` and its kin on dates and intervals, which overflow only far outside the years 0001 to 9999.
const fn checked_time(names: &'static str) -> Function {
    function(names, Op::Own("spark.try_time"), &[Any, Any], Returns::Arg(0))
}

const fn to_digits(names: &'static str, rounding: Rounding) -> Function {
    same(names, Round(rounding), &[Numeric, INT]).ansi().read(round)
}

pub const FUNCTIONS: crate::function::Tables = &[ROWS];
pub const SPELLINGS: crate::spelling::SpellingTables = &[RECIPES];

const ROWS: &[Function] = &[
    operator("+", Add).written("$0 + $1"),
    operator("-", Subtract).written("$0 - $1"),
    operator("*", Multiply).written("$0 * $1"),
    operator("/", Divide).written("$0 / $1"),
    operator("div", IntegerDivide).written("$0 DIV $1").since(SPARK_3_0),
    operator("div", IntegerDivide).written("$0 DIV $1").read(truncated_quotient).before(SPARK_3_0),
    operator("%", Remainder).written("$0 % $1"),
    operator("mod", Remainder),
    operator("pmod", PositiveRemainder),
    checked("try_add", Add).since(SPARK_3_2),
    checked("try_subtract", Subtract).since(SPARK_3_3),
    checked("try_multiply", Multiply).since(SPARK_3_3),
    checked("try_divide", Divide).since(SPARK_3_2),
    checked("try_mod", Remainder).since(SPARK_4_0),
    checked_time("try_add").since(SPARK_3_2).read(|call| call.delegate("+", call.args)),
    checked_time("try_subtract").since(SPARK_3_3).read(|call| call.delegate("-", call.args)),
    checked_time("try_multiply").since(SPARK_3_3).read(|call| call.delegate("*", call.args)),
    checked_time("try_divide").since(SPARK_3_2).read(|call| call.delegate("/", call.args)),
    same("-", Negate, &[Numeric]).ansi().total().written("-$0"),
    same("negative", Negate, &[Numeric]).ansi().total(),
    function("positive,+", Op::Own("spark.positive"), &[Numeric], Returns::Arg(0)).read(positive).since(SPARK_3_0),
    common::positive("positive,+", &[Any]).before(SPARK_3_0),
    same("abs", Abs, &[Numeric]).ansi().total(),
    row("sign,signum", Sign, &[DOUBLE], Type::Double).total(),
    same("greatest", Greatest, &[Common, Common]).repeats().read(extreme),
    same("least", Least, &[Common, Common]).repeats().read(extreme),
    // Rounding.
    to_digits("round", Rounding::HalfUp).requires(1),
    to_digits("bround", Rounding::HalfEven).requires(1),
    same("floor", Round(Rounding::Floor), &[Numeric]).total().read(whole),
    same("ceil,ceiling", Round(Rounding::Ceiling), &[Numeric]).total().read(whole),
    same("floor", Round(Rounding::Floor), &[Any, INT]).read(round_as_decimal).since(SPARK_3_3),
    same("ceil,ceiling", Round(Rounding::Ceiling), &[Any, INT]).read(round_as_decimal).since(SPARK_3_3),
    row("rint", RoundToWhole, &[DOUBLE], Type::Double).total(),
    // Functions of doubles.
    real("sqrt", Sqrt),
    real("cbrt", Cbrt),
    real("exp", Exp),
    real("expm1", ExpMinusOne),
    real("sin", Sin),
    real("cos", Cos),
    real("tan", Tan),
    real("cot", Cot),
    real("sec", Sec).since(SPARK_3_3),
    real("csc", Csc).since(SPARK_3_3),
    real("asin", Asin),
    real("acos", Acos),
    real("atan", Atan),
    real("sinh", Sinh),
    real("cosh", Cosh),
    real("tanh", Tanh),
    real("asinh", Asinh).since(SPARK_3_0),
    real("acosh", Acosh).since(SPARK_3_0),
    real("atanh", Atanh).since(SPARK_3_0),
    real("degrees", Degrees),
    real("radians", Radians),
    row("ln,log", Ln, &[DOUBLE], Type::Double),
    row("log", Log, &[DOUBLE, DOUBLE], Type::Double),
    row("log2", Log2, &[DOUBLE], Type::Double),
    row("log10", Log10, &[DOUBLE], Type::Double),
    row("log1p", LnOnePlus, &[DOUBLE], Type::Double),
    row("power,pow", Power, &[DOUBLE, DOUBLE], Type::Double).total(),
    row("atan2", Atan2, &[DOUBLE, DOUBLE], Type::Double).total(),
    row("hypot", Hypot, &[DOUBLE, DOUBLE], Type::Double).total(),
    row("pi", Pi, &[], Type::Double).never_null(),
    row("e", E, &[], Type::Double).never_null(),
    row("factorial", Factorial, &[INT], Type::BigInt),
    row("width_bucket", WidthBucket, &[DOUBLE, DOUBLE, DOUBLE, BIGINT], Type::BigInt).since(SPARK_3_1),
    function("width_bucket", Op::Own("spark.width_bucket"), &[Any, Any, Any, BIGINT], Returns::Is(Type::BigInt))
        .when(|call| call.ty(0).is_interval())
        .because("only Spark divides a range of intervals into buckets")
        .since(SPARK_3_3),
    row("isnan", IsNan, &[FLOATING], Type::Boolean).never_null(),
    same("nanvl", IfNan, &[FLOATING, FLOATING]).total().read(if_nan),
    row("rand", Random, &[Integral], Type::Double).requires(0).never_null(),
    row("random", Random, &[Integral], Type::Double).requires(0).never_null().since(SPARK_3_0),
    function("uniform", UNIFORM, &[Numeric, Numeric, Integral], Returns::Arg(0))
        .requires(2)
        .read(uniform)
        .because("only rising integer bounds from 0 on, without a seed, are translated")
        .since(SPARK_4_0),
    row("randn", RandomNormal, &[Integral], Type::Double).requires(0).never_null(),
    // Bits and digits.
    bitwise("&", BitOperator::And).written("$0 & $1"),
    bitwise("|", BitOperator::Or).written("$0 | $1"),
    bitwise("^", BitOperator::Xor).written("$0 ^ $1"),
    same("~", BitNot, &[Integral]).total().written("~$0"),
    same("shiftleft", NumberOp::Shift(Shift::Left), &[SHIFTED, INT]).total(),
    same("shiftright", NumberOp::Shift(Shift::Right), &[SHIFTED, INT]).total(),
    same("shiftrightunsigned", NumberOp::Shift(Shift::RightUnsigned), &[SHIFTED, INT]).total(),
    row("bit_count", BitCount, &[Integral], Type::Int).total().since(SPARK_3_0),
    row("bit_count", BitCount, &[BOOLEAN], Type::Int)
        .total()
        .read(|call| Ok(call.coerce_all(Type::Int).finish()))
        .since(SPARK_3_0),
    row("bit_get,getbit", BitAt, &[Integral, INT], Type::TinyInt).total().on_error(OnError::Raise).since(SPARK_3_2),
    row("hex", ToHex, &[BIGINT], Type::String).total().when(|call| call.ty(0).is_numeric()),
    row("bin", ToBinary, &[BIGINT], Type::String).total(),
    row("conv", ConvertBase, &[STRING, INT, INT], Type::String).ansi().since(SPARK_3_2).because(
        "the target's `conv` writes numbers from 2^63 on wrongly in some bases; use a constant such as 2, 10 or 16",
    ),
    row("conv", ConvertBaseUntrimmed, &[STRING, INT, INT], Type::String).before(SPARK_3_2),
    hash("hash", HashFunction::Murmur3, Type::Int).read(hashed),
    hash("xxhash64", HashFunction::XxHash64, Type::BigInt).read(hashed).since(SPARK_3_0),
];

const RECIPES: &[Spelling] = &[
    recipe(
        Op::Number(Hash(HashFunction::Polynomial)),
        r"aggregate(split(coalesce(hex($0), ''), '(?<=\\G..)'), 0L,
          (h, b) -> IF(b = '', h, (h * 31 + (CAST(conv(b, 16, 10) AS INT) ^ 128) - 128) & 4294967295),
          h -> CAST((h ^ 2147483648) - 2147483648 AS INT))",
    )
    .when(common::hashes_text),
    // The least INT is its own absolute value.
    recipe(
        Op::Number(Hash(HashFunction::HashCode)),
        r"aggregate(split(hex(encode($0, 'UTF-16BE')), '(?<=\\G....)'), 0L,
          (h, c) -> IF(c = '', h, (h * 31 + CAST(conv(c, 16, 10) AS INT)) & 4294967295),
          h -> CAST(IF(h = 2147483648, -h, least(h, 4294967296 - h)) AS INT))",
    )
    .when(common::hashes_text),
    refusal(Op::Number(JavaRandom), "Spark draws other numbers from the same seed"),
];

pub const TYPING: Typing = Typing { result: result_type, constant_digits };

/// The operators of two numbers.
fn arithmetic(call: Call<'_>) -> Result<ExprRef<'_>> {
    let Op::Number(op) = call.op() else { return Err(call.mismatch()) };
    let operand = |position: usize| match (call.args[position].uncoerced(), call.ty(1 - position)) {
        (null, _) if null.ty == Type::Null && op == IntegerDivide => call.coerce(null, Type::BigInt),
        (null, other) if null.ty == Type::Null => call.coerce(null, other),
        (text, other) if text.ty == Type::String && other.is_integer() && call.settings().ansi => {
            call.coerce(text, Type::BigInt)
        }
        _ => call.args[position],
    };
    let call = call.with_args(&[operand(0), operand(1)]);
    if op == IntegerDivide && call.args.iter().any(|arg| arg.ty.is_float()) {
        return Err(call.mismatch());
    }
    let (call, mut ty) = common::operands(call, op, &TYPING)?;
    let call = match ty {
        Type::Decimal(..) if !call.since(SPARK_3_4) => promoted(call, op, ty),
        _ => call,
    };
    if op == IntegerDivide {
        ty = Type::BigInt;
    }
    Ok(common::operation(call, op, ty))
}

/// Before 3.4, decimal operands are first cast to one type, which may round a term or make a factor overflow.
fn promoted<'a>(call: Call<'a>, op: NumberOp, result: Type<'a>) -> Call<'a> {
    let scale = |ty: Type<'_>| ty.digits().map_or(0, |(_, scale)| scale);
    let is_sum = matches!(op, Add | Subtract);
    let common = if is_sum { scale(result) } else { scale(call.ty(0)).max(scale(call.ty(1))) };
    let promote = |arg: &ExprRef<'a>| match arg.ty {
        Type::Decimal(precision, own) if own > common => {
            call.coerce(arg, Type::Decimal(precision - own + 1 + common, common))
        }
        Type::Decimal(precision, own) if precision - own > Type::MAX_PRECISION - common => {
            call.coerce(arg, Type::Decimal((Type::MAX_PRECISION - common + own).max(1), own))
        }
        _ => *arg,
    };
    call.with_args(&[promote(&call.args[0]), promote(&call.args[1])])
}

/// Before 3.0, `DIV` is a cast of `/`, so integers divide as doubles. That is exact for those of 32 bits.
fn truncated_quotient(call: Call<'_>) -> Result<ExprRef<'_>> {
    if call.args.iter().all(|arg| arg.ty.integer_bits().is_some_and(|bits| bits <= 32)) {
        return arithmetic(call);
    }
    call.with_args(&[call.part("/", call.args)?]).cast(Type::BigInt, CastError::Lenient)
}

/// Beside a decimal, an integer constant has only the digits that it shows, unless it is a `TINYINT`.
fn constant_digits(_: &Dialect, operand: ExprRef<'_>) -> Option<(u8, u8)> {
    match operand.literal()? {
        Literal::Integer(value) if operand.ty != Type::TinyInt => Type::of_decimal(value.into(), 0)?.digits(),
        _ => None,
    }
}

fn result_type<'a>(cx: Context<'a, '_>, op: NumberOp, a: Type<'a>, b: Type<'a>) -> Option<Type<'a>> {
    match as_decimal(a).zip(as_decimal(b)) {
        Some(digits) if a.is_decimal() || b.is_decimal() => Some(decimal_result(cx.1, op, digits.0, digits.1)),
        _ if op == Divide => Some(Type::Double),
        _ if op == IntegerDivide => Some(Type::BigInt),
        _ => cx.1.semantics().common_type(cx, a, b),
    }
}

fn decimal_result(dialect: &Dialect, op: NumberOp, a: (u8, u8), b: (u8, u8)) -> Type<'static> {
    const MAX: u8 = Type::MAX_PRECISION;
    let digits = Digits::of(op, a, b);
    if dialect.settings.decimal_precision_loss {
        return digits.adjusted();
    }
    let (whole, scale) = (digits.whole.min(MAX), digits.scale.min(MAX));
    if op == Divide && whole + scale > MAX {
        return Type::Decimal(MAX, scale.saturating_sub((whole + scale - MAX) / 2 + 1));
    }
    bounded(whole + scale, scale)
}

/// The type of `round` or `bround` of a decimal. Before 3.3 it keeps the precision; its negative scale is taken as 0.
pub fn rounded_type(dialect: &Dialect, (precision, scale): (u8, u8), digits: i64) -> Type<'static> {
    let (whole, count) = (precision - scale + 1, digits.unsigned_abs().min(38) as u8);
    match (dialect.since(SPARK_3_3), digits < 0) {
        (true, true) => bounded(whole.max(count + 1), 0),
        (true, false) => bounded(whole + count.min(scale), count.min(scale)),
        (false, true) => bounded(precision + count, 0),
        (false, false) => Type::Decimal(precision, count.min(scale)),
    }
}

/// Text would become a double, so a value of unknown type keeps the call.
fn positive(call: Call<'_>) -> Result<ExprRef<'_>> {
    if call.ty(0) == Type::Unknown { Ok(call.finish()) } else { common::identity(call) }
}

fn extreme(call: Call<'_>) -> Result<ExprRef<'_>> {
    let mixes_text = call.ty(0) == Type::String
        && !call.settings().ansi
        && call.args.iter().any(|arg| !matches!(arg.uncoerced().ty, Type::String | Type::Null));
    let is_known = call.args.iter().all(|arg| arg.ty != Type::Unknown);
    if is_known && mixes_text || call.ty(0).contains(&|ty| matches!(ty, Type::Map(..))) {
        return Err(call.mismatch());
    }
    let result = call.node(call.op(), if is_known { call.ty(0) } else { Type::Unknown });
    Ok(call.arena.alloc(result.nullable_if(call.args.iter().all(|arg| arg.nullable))))
}

/// `floor` and `ceil` to a whole number.
fn whole(call: Call<'_>) -> Result<ExprRef<'_>> {
    let ty = match call.ty(0) {
        ty @ (Type::Decimal(_, 0) | Type::Unknown) => ty,
        Type::Decimal(precision, scale) => bounded(precision - scale + 1, 0),
        _ => Type::BigInt,
    };
    Ok(call.finish_as(call.op(), ty))
}

/// `floor` and `ceil` to some digits, which read any number as a decimal.
fn round_as_decimal(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (precision, scale) = match call.ty(0) {
        Type::Unknown => return round(call),
        Type::Float => (14, 7),
        Type::Double => (30, 15),
        Type::String | Type::Null => (38, 18),
        ty => as_decimal(ty).ok_or_else(|| call.mismatch())?,
    };
    round(call.with_args(&[call.coerce(call.args[0], Type::Decimal(precision, scale)), call.args[1]]))
}

fn round(call: Call<'_>) -> Result<ExprRef<'_>> {
    common::round_to_constant(call, rounded_type)
}

fn if_nan(call: Call<'_>) -> Result<ExprRef<'_>> {
    let stays_float = call.args.iter().all(|arg| arg.ty == Type::Float || arg.uncoerced().ty == Type::Null);
    let ty = match call.ty(0) {
        _ if call.args.iter().any(|arg| arg.ty == Type::Unknown) => Type::Unknown,
        Type::Float if stays_float => Type::Float,
        _ => Type::Double,
    };
    Ok(call.coerce_all(ty).finish_as(IfNan, ty))
}

/// `uniform` of integers. It truncates a double, which rounds negative ones up.
fn uniform(call: Call<'_>) -> Result<ExprRef<'_>> {
    let ty = call.common_type([call.ty(0), call.ty(1)]).ok_or_else(|| call.mismatch())?;
    let is_rising =
        call.args[0].integer().zip(call.args[1].integer()).is_some_and(|(low, high)| 0 <= low && low < high);
    Ok(if is_rising && call.args.len() == 2 {
        call.coerce_all(ty).finish_as(RandomInteger, ty)
    } else {
        call.finish_as(UNIFORM, ty)
    })
}

fn hashed(call: Call<'_>) -> Result<ExprRef<'_>> {
    let has_map = call.args.iter().any(|arg| arg.ty.contains(&|ty| matches!(ty, Type::Map(..))));
    if has_map && !call.dialect.keeps(Legacy::HashesMaps) {
        return Err(call.invalid("equal maps may have different hashes, so Spark takes none"));
    }
    Ok(call.finish())
}
