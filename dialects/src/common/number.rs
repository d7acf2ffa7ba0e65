//! What the engines' tables of arithmetic and mathematics share.

use ir::op::NumberOp::{self, *};
use ir::op::{BitOperator, HashFunction, RealFunction};
use ir::{Expr, ExprKind, ExprRef, OnError, Op, Result, Type};

use crate::function::Param::{Any, Common};
use crate::function::{Call, DOUBLE, Function, Param, Returns, function};
use crate::{Context, Dialect};

/// How an engine types its operators. Its rows read by this, and its backend learns from it which casts to write.
pub struct Typing {
    /// The type of the plain operator on two numbers.
    pub result: for<'a> fn(Context<'a, '_>, NumberOp, Type<'a>, Type<'a>) -> Option<Type<'a>>,
    /// The precision and scale of a constant that the engine counts by its value when it meets a decimal.
    pub constant_digits: fn(&Dialect, ExprRef<'_>) -> Option<(u8, u8)>,
}

impl Typing {
    /// The type that an exact operand, held as `ty`, counts as in decimal arithmetic.
    pub fn counted<'a>(&self, dialect: &Dialect, operand: ExprRef<'_>, ty: Type<'a>) -> Type<'a> {
        let digits = operand.is_constant().then(|| (self.constant_digits)(dialect, operand)).flatten();
        digits.map_or(ty, |(precision, scale)| Type::Decimal(precision, scale))
    }
}

pub const fn row(names: &'static str, op: NumberOp, params: &'static [Param], ty: Type<'static>) -> Function {
    function(names, Op::Number(op), params, Returns::Is(ty))
}

/// A row whose result has the type of its first argument.
pub const fn same(names: &'static str, op: NumberOp, params: &'static [Param]) -> Function {
    function(names, Op::Number(op), params, Returns::Arg(0))
}

pub const fn real(names: &'static str, function: RealFunction) -> Function {
    row(names, Real(function), &[DOUBLE], Type::Double).total()
}

pub const fn bitwise(names: &'static str, operator: BitOperator) -> Function {
    same(names, Bitwise(operator), &[Any, Any]).total().read(integers)
}

pub const fn hash(names: &'static str, function: HashFunction, ty: Type<'static>) -> Function {
    row(names, Hash(function), &[Any], ty).repeats().never_null()
}

/// A `+` that changes nothing.
pub const fn positive(names: &'static str, params: &'static [Param]) -> Function {
    function(names, Op::Own("positive"), params, Returns::Arg(0)).read(identity)
}

/// A `greatest` or `least` that is NULL if any argument is.
pub const fn extreme_of_all(names: &'static str, op: NumberOp) -> Function {
    function(names, Op::Number(op), &[Common, Common], Returns::With(known_type)).repeats().total()
}

/// The row for calls that cannot be told apart without their arguments' types. `id` is unique among the engines.
pub const fn untyped(names: &'static str, id: &'static str, params: &'static [Param]) -> Function {
    row(names, Untyped(id), params, Type::Unknown).when(depends_on_types)
}

/// Whether a call that takes only numbers has an argument of unknown type, and no double to settle the matter.
pub fn depends_on_types(call: &Call<'_>) -> bool {
    call.args.iter().any(|arg| arg.ty == Type::Unknown)
        && call.args.iter().all(|arg| matches!(arg.ty, Type::Unknown | Type::Null | Type::Float) || arg.ty.is_exact())
}

/// Whether a hash is of one string.
pub fn hashes_text(call: &Expr<'_>) -> bool {
    matches!(call.args, [only] if only.ty == Type::String)
}

fn known_type<'a>(call: &Call<'a>) -> Type<'a> {
    if call.args.iter().any(|arg| arg.ty == Type::Unknown) { Type::Unknown } else { call.ty(0) }
}

pub fn identity(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(call.arena.alloc(Expr { parens: 0, via: None, ..call.args[0].at(call.span) }))
}

/// The call with a bare NULL as the type of the other operand.
pub fn with_typed_nulls(call: Call<'_>) -> Call<'_> {
    let operand = |position: usize| match call.args[position].uncoerced() {
        null if null.ty == Type::Null => call.coerce(null, call.ty(1 - position)),
        _ => call.args[position],
    };
    call.with_args(&[operand(0), operand(1)])
}

/// The call with two operands as the operation takes them, and the engine's type for the result.
pub fn operands<'a>(call: Call<'a>, op: NumberOp, typing: &Typing) -> Result<(Call<'a>, Type<'a>)> {
    let (a, b) = (call.args[0], call.args[1]);
    if a.ty == Type::Unknown || b.ty == Type::Unknown {
        let is_double = a.ty == Type::Double || b.ty == Type::Double;
        return Ok(if is_double { (call.coerce_all(Type::Double), Type::Double) } else { (call, Type::Unknown) });
    }
    let is_decimal = a.ty.is_exact() && b.ty.is_exact() && (a.ty.is_decimal() || b.ty.is_decimal());
    let counted = |arg: ExprRef<'a>| if is_decimal { typing.counted(call.dialect, arg, arg.ty) } else { arg.ty };
    let ty = (typing.result)((call.arena, call.dialect), op, counted(a), counted(b)).ok_or_else(|| call.mismatch())?;
    if !is_decimal {
        return Ok((call.coerce_all(ty), ty));
    }
    let as_decimal = |arg: ExprRef<'a>| match counted(arg).digits() {
        Some((precision, _)) if arg.ty.is_integer() => call.coerce(arg, Type::Decimal(precision, 0)),
        _ => arg,
    };
    Ok((call.with_args(&[as_decimal(a), as_decimal(b)]), ty))
}

/// An operator on operands of the types that it takes.
pub fn operation<'a>(call: Call<'a>, op: NumberOp, ty: Type<'a>) -> ExprRef<'a> {
    let result = call.node(op, ty);
    let may_overflow = match ty {
        Type::Decimal(precision, _) => precision == Type::MAX_PRECISION,
        _ => !ty.is_float() && matches!(result.kind, ExprKind::Call { on_error: OnError::Null, .. }),
    };
    let is_total = matches!(op, Add | Subtract | Multiply | FloatDivide | FloatRemainder)
        || call.args[1].integer().is_some_and(|divisor| divisor != 0);
    let nullable = may_overflow || !is_total || ty == Type::Unknown || call.args.iter().any(|arg| arg.nullable);
    call.arena.alloc(result.nullable_if(nullable))
}

/// The operators of an engine whose `/` keeps the type of its operands, and follows IEEE 754 for floats.
pub fn standard_arithmetic<'a>(call: Call<'a>, typing: &Typing) -> Result<ExprRef<'a>> {
    let Op::Number(op) = call.op() else { return Err(call.mismatch()) };
    let (call, ty) = operands(with_typed_nulls(call), op, typing)?;
    let op = match op {
        Divide if ty.is_integer() => IntegerDivide,
        Divide if ty.is_float() => FloatDivide,
        Remainder if ty.is_float() => FloatRemainder,
        op => op,
    };
    Ok(operation(call, op, ty))
}

/// An operator of two integers, in the wider one's type.
pub fn integers(call: Call<'_>) -> Result<ExprRef<'_>> {
    let ty = match call.common_type([call.ty(0), call.ty(1)]) {
        Some(Type::Null) => Type::Int,
        Some(ty) if ty.is_integer() || ty == Type::Unknown => ty,
        _ => return Err(call.mismatch()),
    };
    Ok(call.coerce_all(ty).finish_as(call.op(), ty))
}

/// The type of a decimal of this precision and scale, once it is rounded to so many digits.
pub type RoundedType = fn(&Dialect, (u8, u8), i64) -> Type<'static>;

/// Rounding to a number of digits that has to be a constant.
pub fn round_to_constant(call: Call<'_>, rounded_type: RoundedType) -> Result<ExprRef<'_>> {
    let written = call.args.get(1).copied();
    if written.is_some_and(|digits| !digits.is_constant()) {
        return Err(call.invalid(format!("the number of digits for `{}` must be a constant", call.name)));
    }
    let digits = written.filter(|digits| !digits.is_null()).map_or(Some(0), folded);
    let ty = match (call.ty(0), digits) {
        (Type::Decimal(precision, scale), Some(digits)) => rounded_type(call.dialect, (precision, scale), digits),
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

/// The value of a small constant made of integers, `+`, `-` and `*`, or of text that spells one.
fn folded(constant: ExprRef<'_>) -> Option<i64> {
    let written = constant.uncoerced();
    let value = written.folded().or_else(|| written.string()?.parse().ok());
    value.filter(|&value| i8::try_from(value).is_ok() || constant.size == 1)
}
