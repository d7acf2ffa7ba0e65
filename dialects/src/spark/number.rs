//! Spark's arithmetic and mathematics.

use ir::op::NumberOp::{self, *};
use ir::op::RealFunction::{self, *};
use ir::op::{BitOperator, Rounding, Shift};
use ir::{ExprKind, ExprRef, Literal, OnError, Op, Result, Type};

use super::coercion::{as_decimal, bounded};
use crate::decimal::Digits;
use crate::function::Param::{Any, Common, Integral, Numeric, OneOf};
use crate::function::{BIGINT, BOOLEAN, Call, DOUBLE, Function, INT, Param, Returns, STRING, function};

const FLOATING: Param = OneOf(&[Type::Double, Type::Float]);
const SHIFTED: Param = OneOf(&[Type::Int, Type::BigInt]);

const fn row(names: &'static str, op: NumberOp, params: &'static [Param], ty: Type<'static>) -> Function {
    function(names, Op::Number(op), params, Returns::Is(ty))
}

/// A row whose result has the type of its first argument.
const fn same(names: &'static str, op: NumberOp, params: &'static [Param]) -> Function {
    function(names, Op::Number(op), params, Returns::Arg(0))
}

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

const fn real(names: &'static str, function: RealFunction) -> Function {
    row(names, Real(function), &[DOUBLE], Type::Double).total()
}

const fn bitwise(names: &'static str, operator: BitOperator) -> Function {
    same(names, Bitwise(operator), &[Any, Any]).total().read(integers)
}

const fn to_digits(names: &'static str, rounding: Rounding) -> Function {
    same(names, Round(rounding), &[Numeric, INT]).read(round)
}

pub const FUNCTIONS: crate::function::Tables = &[ROWS];
pub const SPELLINGS: crate::spelling::SpellingTables = &[];

const ROWS: &[Function] = &[
    operator("+", Add).written("$0 + $1"),
    operator("-", Subtract).written("$0 - $1"),
    operator("*", Multiply).written("$0 * $1"),
    operator("/", Divide).written("$0 / $1"),
    operator("div", IntegerDivide).written("$0 DIV $1"),
    operator("%", Remainder).written("$0 % $1"),
    operator("mod", Remainder),
    operator("pmod", PositiveRemainder),
    checked("try_add", Add),
    checked("try_subtract", Subtract),
    checked("try_multiply", Multiply),
    checked("try_divide", Divide),
    checked_time("try_add").read(|call| call.delegate("+", call.args)),
    checked_time("try_subtract").read(|call| call.delegate("-", call.args)),
    checked_time("try_multiply").read(|call| call.delegate("*", call.args)),
    checked_time("try_divide").read(|call| call.delegate("/", call.args)),
    same("-", Negate, &[Numeric]).ansi().total().written("-$0"),
    same("negative", Negate, &[Numeric]).ansi().total(),
    function("positive,+", Op::Own("spark.positive"), &[Numeric], Returns::Arg(0)).read(positive),
    same("abs", Abs, &[Numeric]).ansi().total(),
    row("sign,signum", Sign, &[DOUBLE], Type::Double).total(),
    same("greatest", Greatest, &[Common, Common]).repeats().read(extreme),
    same("least", Least, &[Common, Common]).repeats().read(extreme),
    // Rounding.
    to_digits("round", Rounding::HalfUp).requires(1),
    to_digits("bround", Rounding::HalfEven).requires(1),
    same("floor", Round(Rounding::Floor), &[Numeric]).total().read(whole),
    same("ceil,ceiling", Round(Rounding::Ceiling), &[Numeric]).total().read(whole),
    same("floor", Round(Rounding::Floor), &[Any, INT]).read(round_as_decimal),
    same("ceil,ceiling", Round(Rounding::Ceiling), &[Any, INT]).read(round_as_decimal),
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
    real("sec", Sec),
    real("csc", Csc),
    real("asin", Asin),
    real("acos", Acos),
    real("atan", Atan),
    real("sinh", Sinh),
    real("cosh", Cosh),
    real("tanh", Tanh),
    real("asinh", Asinh),
    real("acosh", Acosh),
    real("atanh", Atanh),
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
    row("width_bucket", WidthBucket, &[DOUBLE, DOUBLE, DOUBLE, BIGINT], Type::BigInt),
    function("width_bucket", Op::Own("spark.width_bucket"), &[Any, Any, Any, BIGINT], Returns::Is(Type::BigInt))
        .when(|call| call.ty(0).is_interval()),
    row("isnan", IsNan, &[FLOATING], Type::Boolean).never_null(),
    same("nanvl", IfNan, &[FLOATING, FLOATING]).total().read(if_nan),
    row("rand,random", Random, &[Integral], Type::Double).requires(0).never_null(),
    row("randn", RandomNormal, &[Integral], Type::Double).requires(0).never_null(),
    // Bits and digits.
    bitwise("&", BitOperator::And).written("$0 & $1"),
    bitwise("|", BitOperator::Or).written("$0 | $1"),
    bitwise("^", BitOperator::Xor).written("$0 ^ $1"),
    same("~", BitNot, &[Integral]).total().written("~$0"),
    same("shiftleft", NumberOp::Shift(Shift::Left), &[SHIFTED, INT]).total(),
    same("shiftright", NumberOp::Shift(Shift::Right), &[SHIFTED, INT]).total(),
    same("shiftrightunsigned", NumberOp::Shift(Shift::RightUnsigned), &[SHIFTED, INT]).total(),
    row("bit_count", BitCount, &[Integral], Type::Int).total(),
    row("bit_count", BitCount, &[BOOLEAN], Type::Int).total().read(|call| Ok(call.coerce_all(Type::Int).finish())),
    row("bit_get,getbit", BitAt, &[Integral, INT], Type::TinyInt).total().on_error(OnError::Raise),
    row("hex", ToHex, &[BIGINT], Type::String).total().when(|call| call.ty(0).is_numeric()),
    row("bin", ToBinary, &[BIGINT], Type::String).total(),
    row("conv", ConvertBase, &[STRING, INT, INT], Type::String).ansi(),
    function("hash", Op::Own("spark.hash"), &[Any], Returns::Is(Type::Int)).repeats().never_null(),
    function("xxhash64", Op::Own("spark.xxhash64"), &[Any], Returns::Is(Type::BigInt)).repeats().never_null(),
];

/// The operators of two numbers.
fn arithmetic(call: Call<'_>) -> Result<ExprRef<'_>> {
    let Op::Number(op) = call.op() else { return Err(call.mismatch()) };
    // A bare NULL takes the other operand's type.
    let operand = |position: usize| match call.args[position].uncoerced() {
        null if null.ty == Type::Null && op == IntegerDivide => call.coerce(null, Type::BigInt),
        null if null.ty == Type::Null => call.coerce(null, call.ty(1 - position)),
        _ => call.args[position],
    };
    let (a, b) = (operand(0), operand(1));
    let call = call.with_args(&[a, b]);
    let either = |test: fn(Type<'_>) -> bool| test(a.ty) || test(b.ty);
    let (call, ty) = if op == IntegerDivide && either(|ty| ty.is_float()) {
        return Err(call.mismatch());
    } else if either(|ty| ty == Type::Double) {
        (call.coerce_all(Type::Double), Type::Double)
    } else if either(|ty| ty == Type::Unknown) {
        (call, Type::Unknown)
    } else if either(|ty| ty.is_decimal())
        && let Some((a_digits, b_digits)) = operand_digits(a).zip(operand_digits(b))
    {
        let as_decimal = |value, (precision, scale)| call.coerce(value, Type::Decimal(precision, scale));
        let operands = [as_decimal(a, a_digits), as_decimal(b, b_digits)];
        (call.with_args(&operands), decimal_result(&call, op, a_digits, b_digits))
    } else {
        let ty = match op {
            Divide => Type::Double,
            IntegerDivide => Type::BigInt,
            _ => call.common_type([a.ty, b.ty]).ok_or_else(|| call.mismatch())?,
        };
        (call.coerce_all(ty), ty)
    };
    let result = call.node(op, if op == IntegerDivide { Type::BigInt } else { ty });
    let may_overflow = match ty {
        Type::Decimal(precision, _) => precision == Type::MAX_PRECISION,
        _ => !ty.is_float() && matches!(result.kind, ExprKind::Call { on_error: OnError::Null, .. }),
    };
    let is_total = matches!(op, Add | Subtract | Multiply) || b.integer().is_some_and(|divisor| divisor != 0);
    let nullable = may_overflow || !is_total || ty == Type::Unknown || a.nullable || b.nullable;
    Ok(call.arena.alloc(result.nullable_if(nullable)))
}

/// Beside a decimal, an integer constant has only the digits that it shows, unless it is a `TINYINT`.
fn operand_digits(operand: ExprRef<'_>) -> Option<(u8, u8)> {
    match operand.literal() {
        Some(Literal::Integer(value)) if operand.ty != Type::TinyInt => {
            Some((value.unsigned_abs().checked_ilog10().unwrap_or(0) as u8 + 1, 0))
        }
        _ => as_decimal(operand.ty),
    }
}

fn decimal_result(call: &Call<'_>, op: NumberOp, a: (u8, u8), b: (u8, u8)) -> Type<'static> {
    const MAX: u8 = Type::MAX_PRECISION;
    let digits = Digits::of(op, a, b);
    if call.settings().decimal_precision_loss {
        return digits.adjusted();
    }
    let (whole, scale) = (digits.whole.min(MAX), digits.scale.min(MAX));
    if op == Divide && whole + scale > MAX {
        return Type::Decimal(MAX, scale.saturating_sub((whole + scale - MAX) / 2 + 1));
    }
    bounded(whole + scale, scale)
}

/// A number itself. A value of unknown type keeps the call, because text would become a double.
fn positive(call: Call<'_>) -> Result<ExprRef<'_>> {
    if call.ty(0) == Type::Unknown {
        return Ok(call.finish());
    }
    Ok(call.arena.alloc(ir::Expr { parens: 0, via: None, ..call.args[0].at(call.span) }))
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
    let written = call.args.get(1).copied();
    if written.is_some_and(|digits| !digits.is_constant()) {
        return Err(call.invalid(format!("the number of digits for `{}` must be a constant", call.name)));
    }
    let digits = written.filter(|digits| !digits.is_null()).map_or(Some(0), folded);
    let ty = match (call.ty(0), digits) {
        (Type::Decimal(precision, scale), Some(digits)) => {
            let (whole, count) = (precision - scale + 1, digits.unsigned_abs().min(38) as u8);
            if digits < 0 {
                bounded(whole.max(count + 1), 0)
            } else {
                bounded(whole + count.min(scale), count.min(scale))
            }
        }
        (Type::Decimal(..), None) => Type::Unknown,
        (ty, _) => ty,
    };
    // A computed constant gives way to its value, which the result's type depends on.
    let call = match written.zip(digits) {
        Some((written, digits)) if written.integer().is_none() && !written.is_null() => {
            call.with_args(&[call.args[0], call.arena.alloc(call.arena.integer(digits).at(written.span))])
        }
        _ => call,
    };
    let nullable = call.args.iter().any(|arg| arg.nullable);
    Ok(call.arena.alloc(call.node(call.op(), ty).nullable_if(nullable)))
}

/// The value of a small constant made of integers, `+`, `-` and `*`.
fn folded(constant: ExprRef<'_>) -> Option<i64> {
    let arg = |position: usize| folded(constant.args[position]);
    let value = match constant.kind {
        ExprKind::Literal(Literal::Integer(value)) => Some(value),
        ExprKind::Literal(Literal::String(text)) => text.parse().ok(),
        _ if constant.size > 32 || !constant.ty.is_integer() => None,
        ExprKind::Cast { .. } => arg(0),
        _ if constant.is(Negate) => arg(0)?.checked_neg(),
        _ if constant.is(Add) => arg(0)?.checked_add(arg(1)?),
        _ if constant.is(Subtract) => arg(0)?.checked_sub(arg(1)?),
        _ if constant.is(Multiply) => arg(0)?.checked_mul(arg(1)?),
        _ => None,
    };
    value.filter(|&value| i8::try_from(value).is_ok() || constant.size == 1)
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

/// An operator of two integers, in the wider one's type.
fn integers(call: Call<'_>) -> Result<ExprRef<'_>> {
    let ty = match call.common_type([call.ty(0), call.ty(1)]) {
        Some(Type::Null) => Type::Int,
        Some(ty) if ty.is_integer() || ty == Type::Unknown => ty,
        _ => return Err(call.mismatch()),
    };
    Ok(call.coerce_all(ty).finish_as(call.op(), ty))
}
