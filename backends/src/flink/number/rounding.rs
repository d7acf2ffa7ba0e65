//! Rounding. Flink's `ROUND` rounds halves up as the source's does, but fails on NaN and infinities.

use dialects::flink::types::{rounded_type, shows_as};
use ir::op::NumberOp::{Add, Multiply, Remainder, Round, Subtract};
use ir::op::Rounding;
use ir::{ExprRef, Result, Type};

use super::{apply, constant, facts, shown_as};
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn round<'a>(cx: &mut Lowering<'a>, rounding: Rounding, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let x = cx.expr(call.args[0])?;
    let written = call.args.get(1).map(|digits| cx.expr(digits)).transpose()?;
    let digits = call.args.get(1).map_or(Some(0), |digits| digits.integer());
    let name = if rounding == Rounding::Down { "TRUNCATE" } else { "ROUND" };
    let half_up = written.map_or_else(|| cx.function(name, &[x]), |digits| cx.function(name, &[x, digits]));
    let half_up = half_up.typed(digits.map_or(x.ty, |digits| rounded_type(x.ty, digits)));
    let scale = dialects::flink::types::as_decimal(x.ty).map(|(_, scale)| i64::from(scale));
    let is_exact = digits.zip(scale).is_some_and(|(digits, scale)| digits >= scale);
    let sql = match (rounding, digits) {
        // `TRUNCATE` fails on a float of more than 20 digits.
        (Rounding::Down, Some(0)) if x.ty.is_float() && facts::of(cx, call.args[0]).magnitude() >= 1e19 => {
            return shown_as(cx, sql!(cx, "SIGN($0) * FLOOR(ABS($0))", x)?.typed(x.ty), call.ty);
        }
        (Rounding::HalfUp | Rounding::Down, _)
            if digits.is_some()
                || !x.ty.is_decimal()
                || call.args[1].is_constant() && call.args[1].uncoerced().size == 1 =>
        {
            shown_as(cx, half_up, call.ty)?
        }
        (Rounding::HalfUp | Rounding::Down, None) if !call.args[1].is_constant() => {
            return cx.by_table(Round(rounding), call);
        }
        _ if is_exact => return shown_as(cx, x, call.ty),
        (Rounding::Floor | Rounding::Ceiling, Some(0)) if written.is_none() || x.ty.is_decimal() => {
            return to_integer(cx, rounding, call, x);
        }
        _ if x.ty == Type::Unknown => {
            return cx.guess(cx.needs_type(call, "the exact form differs for integers, decimals and floats"), half_up);
        }
        (Rounding::HalfEven, Some(digits @ -17..=17)) if digits >= -3 || !x.ty.is_float() => {
            half_even(cx, x, digits, half_up)?
        }
        (Rounding::Floor | Rounding::Ceiling, Some(digits @ -17..=17)) => directed(cx, rounding, x, digits, call.ty)?,
        (_, Some(_)) => return Err(cx.refuse(call, "Flink has no constants for this many digits")),
        (_, None) => return Err(cx.refuse(call, "the exact form needs the number of digits written out")),
    };
    unless_finite(cx, call, x, sql)
}

/// `rint`.
pub fn to_whole<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let x = cx.expr(call.args[0])?;
    let magnitude = sql!(cx, "ABS($0)", x)?.typed(Type::Double);
    let rounded = half_even(cx, magnitude, 0, sql!(cx, "ROUND($0)", magnitude)?)?;
    unless_finite(cx, call, x, sql!(cx, "SIGN($0) * $1", x, rounded)?)
}

/// `rounded`, or `x` itself where that is NaN or infinite.
fn unless_finite<'a>(cx: &Lowering<'a>, call: ExprRef<'a>, x: Sql<'a>, rounded: Sql<'a>) -> Result<Sql<'a>> {
    if !x.ty.is_float() || facts::of(cx, call.args[0]).is_finite() {
        return Ok(rounded);
    }
    let limit = Sql::exact(cx.arena, if x.ty == Type::Float { "1E38" } else { "1E308" });
    sql!(cx, "CASE WHEN ABS($0) < $1 THEN $2 ELSE $0 END", x, limit, rounded)
}

fn to_integer<'a>(cx: &mut Lowering<'a>, rounding: Rounding, call: ExprRef<'a>, x: Sql<'a>) -> Result<Sql<'a>> {
    let whole = floor_or_ceiling(cx, rounding, x)?;
    if x.ty == Type::Unknown {
        let guess = cx.plain_cast(whole, Type::BigInt)?;
        return cx.guess(cx.needs_type(call, "it gives a decimal for a decimal, and BIGINT for other numbers"), guess);
    }
    shown_as(cx, whole, call.ty)
}

fn floor_or_ceiling<'a>(cx: &Lowering<'a>, rounding: Rounding, x: Sql<'a>) -> Result<Sql<'a>> {
    let sql = if rounding == Rounding::Floor { sql!(cx, "FLOOR($0)", x) } else { sql!(cx, "CEIL($0)", x) }?;
    Ok(sql.typed(if let Type::Decimal(precision, _) = x.ty { Type::Decimal(precision, 0) } else { x.ty }))
}

/// `count` units of the last digit kept.
fn units<'a>(cx: &Lowering<'a>, count: i64, digits: i64) -> Result<Sql<'a>> {
    match u8::try_from(digits) {
        Ok(scale @ 1..) => constant::decimal(cx, count.into(), scale),
        _ => Ok(cx.integer(count * 10i64.pow(digits.unsigned_abs() as u32))),
    }
}

fn truncated<'a>(cx: &Lowering<'a>, x: Sql<'a>, digits: i64) -> Result<Sql<'a>> {
    if x.ty.is_integer() {
        return shown_as(cx, apply(cx, Subtract, x, apply(cx, Remainder, x, units(cx, 1, digits)?)?)?, x.ty);
    }
    Ok(sql!(cx, "TRUNCATE($0, $1)", x, cx.integer(digits))?.typed(rounded_type(x.ty, digits)))
}

/// Only a half that follows an even digit goes otherwise than in `half_up`.
fn half_even<'a>(cx: &Lowering<'a>, x: Sql<'a>, digits: i64, half_up: Sql<'a>) -> Result<Sql<'a>> {
    let exact = match x.ty {
        // A float's spelling has at most 17 digits, so any half lies within these.
        Type::Float | Type::Double => cx.plain_cast(x, Type::Decimal(38, (digits + 18) as u8))?,

        _ => x,
    };
    let two = units(cx, 2, digits)?;
    let two = if matches!(x.ty, Type::Decimal(19.., 0)) { cx.plain_cast(two, x.ty)? } else { two };
    let parts = [apply(cx, Remainder, exact, two)?, units(cx, 5, digits + 1)?, truncated(cx, x, digits)?, half_up];
    Ok(sql!(cx, "CASE WHEN ABS($0) = $1 THEN $2 ELSE $3 END"; &parts)?.typed(half_up.ty))
}

/// A decimal rounded down or up to some digits.
fn directed<'a>(cx: &Lowering<'a>, rounding: Rounding, x: Sql<'a>, digits: i64, ty: Type<'a>) -> Result<Sql<'a>> {
    let (shift, unit) = (units(cx, 1, -digits)?, units(cx, 1, digits)?);
    let shifted = apply(cx, Multiply, x, shift)?;
    let result = apply(cx, Multiply, floor_or_ceiling(cx, rounding, shifted)?, unit)?;
    if matches!(shifted.ty, Type::Decimal(..38, _)) && shows_as(result.ty, ty) {
        return Ok(result);
    }
    // Shifting a wide decimal would round it.
    let cut = truncated(cx, x, digits)?;
    let sql = match rounding {
        Rounding::Floor => sql!(cx, "CASE WHEN $0 < $1 THEN $2 ELSE $1 END", x, cut, apply(cx, Subtract, cut, unit)?),
        _ => sql!(cx, "CASE WHEN $0 > $1 THEN $2 ELSE $1 END", x, cut, apply(cx, Add, cut, unit)?),
    };
    cx.plain_cast(sql?, ty)
}
