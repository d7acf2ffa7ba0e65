//! `+`, `-`, `*` and `/`. Flink's integers wrap round as the source's do, and its decimals follow the same rules
//! from other operand types: it counts every integer as its type's digits, and has one fewer for `BIGINT`.

use dialects::decimal::Digits;
use dialects::flink::FLINK_2;
use dialects::flink::types::{arithmetic_type, as_decimal, rounded_type, shows_as};
use ir::op::NumberOp::{self, *};
use ir::{Assumption, ExprKind, ExprRef, OnError, Result, Type};

use super::{FLOAT_FIRST, apply, constant, facts, integer_range, is_typed_nullable, narrowed, shown_as, value_as_held};
use crate::decompose::number::decimal::Decimals;
use crate::lower::Lowering;
use crate::sql::Sql;

const DECIMALS: Decimals = Decimals {
    typing: &dialects::flink::number::TYPING,
    rounded_type: |_, (precision, scale), digits| rounded_type(Type::Decimal(precision, scale), digits),
    folds_constants: false,
    promotes: false,
};

pub fn operator<'a>(cx: &mut Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (left, right) = (call.args[0], call.args[1]);
    if call.ty == Type::Unknown {
        return untyped(cx, op, call);
    }
    let (mut a, mut b) = (value_as_held(cx, left)?, value_as_held(cx, right)?);
    let stays_wide = call.ty.is_integer()
        && call.ty != Type::BigInt
        && arithmetic_type(op, a.ty, b.ty) == Type::BigInt
        && cannot_wrap(cx, op, call);
    if !stays_wide && call.ty != Type::Double && call.ty != Type::BigInt {
        (a, b) = (narrowed(cx, a, left)?, narrowed(cx, b, right)?);
    }
    match call.ty {
        Type::Decimal(..) => return decimal(cx, op, call, a, b),
        ty if stays_wide || arithmetic_type(op, a.ty, b.ty) == ty => {}
        // One operand of the result's type is enough, and a constant needs no cast to be a double.
        ty if left.uncoerced().literal().is_some() && ty == Type::Double => a = cx.expr(left)?,
        ty if right.uncoerced().literal().is_some() && ty == Type::Double => b = cx.expr(right)?,
        ty => {
            a = shown_as(cx, a, ty)?;
            if arithmetic_type(op, ty, b.ty) != ty {
                b = cx.plain_cast(b, ty)?;
            }
        }
    }
    let result = if op == Divide { divide(cx, call, a, b) } else { apply(cx, op, a, b) }?;
    match call.ty.integer_bits() {
        Some(bits) if is_checked(call) => {
            let wide = cx.plain_cast(a, if bits == 64 { Type::Decimal(19, 0) } else { Type::BigInt })?;
            let (least, greatest) = integer_range(bits);
            let bounds = (cx.integer(least), cx.integer(greatest));
            sql!(cx, "CASE WHEN $0 BETWEEN $1 AND $2 THEN $3 END", apply(cx, op, wide, b)?, bounds.0, bounds.1, result)
        }
        _ => Ok(result),
    }
}

/// Whether arithmetic on a rank or a date's field has the same value in the wider type that Flink holds those in.
fn cannot_wrap<'a>(cx: &Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> bool {
    let is_small = |operand: &ExprRef<'a>| operand.integer().is_some_and(|value| value.unsigned_abs() <= 1 << 16);
    let is_step = op != Multiply && (call.ty == Type::TinyInt || call.args.iter().any(is_small));
    is_step || facts::of(cx, call).fits(call.ty)
}

fn is_checked(call: ExprRef<'_>) -> bool {
    matches!(call.kind, ExprKind::Call { on_error: OnError::Null, .. })
}

/// `a / b` for `call`, or NULL where `b` is zero.
pub fn divide<'a>(cx: &Lowering<'a>, call: ExprRef<'a>, a: Sql<'a>, b: Sql<'a>) -> Result<Sql<'a>> {
    if !call.is_constant() || b.size == 1 {
        return apply(cx, Divide, a, divisor(cx, call, b)?);
    }
    // The planner fails to fold a bare constant quotient unless its divisor is a literal.
    let quotient = apply(cx, Divide, a, b)?;
    Ok(sql!(cx, "CASE WHEN $0 <> 0 THEN $1 END", b, quotient)?.typed(quotient.ty))
}

/// The lowered second operand of `call`, as NULL where it is zero.
pub fn divisor<'a>(cx: &Lowering<'a>, call: ExprRef<'a>, sql: Sql<'a>) -> Result<Sql<'a>> {
    if call.raises() || cx.assumes(Assumption::NonzeroDivisors) || facts::of(cx, call.args[1]).is_nonzero() {
        return Ok(sql);
    }
    // The planner expands NULLIF into this CASE, so a random divisor is refused either way.
    let guarded =
        if sql.volatile { sql!(cx, "CASE WHEN $0 <> 0 THEN $0 END", sql) } else { sql!(cx, "NULLIF($0, 0)", sql) };
    Ok(guarded?.typed(sql.ty))
}

fn untyped<'a>(cx: &mut Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (a, b) = (cx.expr(call.args[0])?, cx.expr(call.args[1])?);
    let (reason, guess) = match op {
        _ if call.args.iter().any(|arg| arg.ty == Type::Null) => ("Flink needs a type for NULL", apply(cx, op, a, b)?),
        Divide => {
            let quotient = divide(cx, call, cx.plain_cast(a, Type::Double)?, b)?;
            ("integers divide as doubles, and decimals to a scale that their types set", quotient)
        }
        _ if is_checked(call) => ("integers overflow at a limit that their type sets", apply(cx, op, a, b)?),
        _ if a.ty == Type::Float => (FLOAT_FIRST, apply(cx, op, a, b)?),
        Multiply if !a.ty.is_decimal() && !b.ty.is_decimal() && b.ty != Type::Float => {
            ("Flink keeps fewer fraction digits of a wide decimal times an integer", apply(cx, op, a, b)?)
        }
        Multiply => return apply(cx, op, as_typed(cx, call.args[0], a)?, as_typed(cx, call.args[1], b)?),
        _ => return apply(cx, op, a, b),
    };
    cx.guess(cx.needs_type(call, reason), guess.typed(Type::Unknown))
}

fn decimal<'a>(cx: &mut Lowering<'a>, op: NumberOp, call: ExprRef<'a>, a: Sql<'a>, b: Sql<'a>) -> Result<Sql<'a>> {
    let (left, right) = (call.args[0], call.args[1]);
    let agrees = |a: &Sql<'a>, b: &Sql<'a>| shows_as(arithmetic_type(op, a.ty, b.ty), call.ty);
    let written = |cx: &Lowering<'a>, a: Sql<'a>, b: Sql<'a>| {
        let [a, b] = decimal_operands(cx, op, call, [a, b])?;
        let result = if op == Divide { divide(cx, call, a, b) } else { apply(cx, op, a, b) }?;
        if !facts::may_overflow(call) || is_typed_nullable(call) || facts::of(cx, call).fits(call.ty) {
            return Ok(result);
        }
        cx.try_cast(result, result.ty)
    };
    if agrees(&a, &b) {
        return written(cx, a, b);
    }
    if let Some(b) = with_point(cx, right)?.filter(|b| agrees(&a, b)) {
        return written(cx, a, b);
    }
    if let Type::Decimal(_, scale) = call.ty
        && rounds_once(op, call, a.ty, b.ty)
    {
        let finer = written(cx, a, b)?;
        return Ok(
            sql!(cx, "ROUND($0, $1)", finer, cx.integer(scale.into()))?.typed(rounded_type(finer.ty, scale.into()))
        );
    }
    let (exact_a, exact_b) = (as_typed(cx, left, a)?, as_typed(cx, right, b)?);
    if let Some((a, b)) = [(exact_a, b), (a, exact_b), (exact_a, exact_b)].into_iter().find(|(a, b)| agrees(a, b)) {
        return written(cx, a, b);
    }
    DECIMALS.lower(cx, (op, call), [a, b], &|cx, [a, b]| written(cx, a, b))
}

/// Flink 1.20 converts an integer operand to the result's type, and fails if it does not fit that.
pub fn decimal_operands<'a>(
    cx: &Lowering<'a>,
    op: NumberOp,
    call: ExprRef<'a>,
    mut operands: [Sql<'a>; 2],
) -> Result<[Sql<'a>; 2]> {
    let result = arithmetic_type(op, operands[0].ty, operands[1].ty);
    for (sql, arg) in operands.iter_mut().zip(call.args) {
        if let Some((precision, _)) = as_decimal(sql.ty).filter(|_| sql.ty.is_integer() && result.is_decimal())
            && !cx.since(FLINK_2)
            && !facts::of(cx, arg).fits(result)
        {
            *sql = cx.plain_cast(*sql, Type::Decimal(precision, 0))?;
        }
    }
    Ok(operands)
}

/// An integer constant as `7.0`, which Flink counts as two digits rather than ten.
fn with_point<'a>(cx: &Lowering<'a>, operand: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    let written = operand.uncoerced();
    let Some(integer) = written.integer().filter(|_| written.size == 1 && written.via.is_none()) else {
        return Ok(None);
    };
    Ok(Some(cx.in_place_of(written, constant::decimal(cx, i128::from(integer) * 10, 1)?)))
}

/// Whether Flink's result on operands of these types has so many more digits that rounding it equals rounding the
/// exact one.
fn rounds_once(op: NumberOp, call: ExprRef<'_>, a: Type<'_>, b: Type<'_>) -> bool {
    let (Some(a), Some(b), Type::Decimal(_, wanted)) = (as_decimal(a), as_decimal(b), call.ty) else { return false };
    let digits = Digits::of(op, a, b);
    let Type::Decimal(_, held) = digits.adjusted() else { return false };
    match (op, call.args[1].ty) {
        // A quotient that is no tie lies further from one than 1 / (2 * divisor) of its last digit.
        (Divide, Type::Decimal(precision, _)) => wanted + b.1 >= a.1 && held >= wanted + precision,
        _ => digits.fit() && held > wanted,
    }
}

/// A decimal operand with just the precision that the IR gives it.
fn as_typed<'a>(cx: &Lowering<'a>, operand: ExprRef<'a>, sql: Sql<'a>) -> Result<Sql<'a>> {
    match (operand.ty, constant::as_exact(operand)) {
        (ty, _) if !ty.is_decimal() || as_decimal(sql.ty) == as_decimal(ty) => Ok(sql),
        (Type::Decimal(precision, scale), Some((digits, _)))
            if precision == scale && scale < 19 && operand.via.is_none() =>
        {
            let without_zero = ir::decimal_text(digits, scale).replacen("0.", ".", 1);
            Ok(cx.in_place_of(operand, Sql::exact(cx.arena, cx.arena.str(&without_zero))))
        }
        (ty, _) => cx.plain_cast(sql, ty),
    }
}
