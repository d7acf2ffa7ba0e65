//! Whole quotients and remainders. Flink's `%` takes no floats, and of whole numbers it has the divisor's type.

use dialects::decimal::Digits;
use dialects::flink::types::as_decimal;
use ir::op::NumberOp::{self, *};
use ir::{ExprRef, Result, Type};

use super::arithmetic::{decimal_operands, divide, divisor};
use super::facts::{self, Facts};
use super::{apply, constant, radix, shown_as, value, value_as_held};
use crate::lower::Lowering;
use crate::sql::Sql;

/// The result may be of a narrower type than the call's.
pub fn lower<'a>(cx: &mut Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if call.ty.is_float() {
        return of_floats(cx, op, call);
    }
    let a = if call.args[0].ty.is_integer() { value_as_held(cx, call.args[0]) } else { value(cx, call.args[0]) }?;
    let b = value(cx, call.args[1])?;
    if a.ty == Type::Unknown || b.ty == Type::Unknown {
        let guess = if op == IntegerDivide { quotient(cx, call, a, b)? } else { remainder(cx, op, call, a, b)? };
        return cx.guess(cx.needs_type(call, "the exact form differs for integers, decimals and floats"), guess);
    }
    if op == IntegerDivide { quotient(cx, call, a, b) } else { remainder(cx, op, call, a, b) }
}

fn quotient<'a>(cx: &Lowering<'a>, call: ExprRef<'a>, a: Sql<'a>, b: Sql<'a>) -> Result<Sql<'a>> {
    if !a.ty.is_decimal() && !b.ty.is_decimal() {
        let a = if b.ty == call.ty { a } else { shown_as(cx, a, call.ty)? };
        return divide(cx, call, a, b);
    }
    let [a, b] = decimal_operands(cx, Divide, call, [a, b])?;
    if as_decimal(a.ty).zip(as_decimal(b.ty)).is_some_and(|(a, b)| Digits::of(Divide, a, b).fit()) {
        return divide(cx, call, a, b);
    }
    // A quotient that is short of digits could round up to the next whole number.
    let b = shown_as(cx, b, call.args[1].ty)?;
    sql!(cx, "ROUND(($0 - $1) / $2)", a, remainder(cx, Remainder, call, a, b)?, divisor(cx, call, b)?)
}

/// Of exact numbers.
fn remainder<'a>(cx: &Lowering<'a>, op: NumberOp, call: ExprRef<'a>, a: Sql<'a>, b: Sql<'a>) -> Result<Sql<'a>> {
    // By an integer, Flink would first cut a whole decimal to 64 bits.
    let b = if matches!(a.ty, Type::Decimal(19.., 0)) { shown_as(cx, b, call.args[1].ty)? } else { b };
    let [a, b] = decimal_operands(cx, Remainder, call, [a, b])?;
    let n = divisor(cx, call, b)?;
    let rest = apply(cx, Remainder, a, n)?;
    if op == Remainder || facts::of(cx, call.args[0]).low >= 0.0 {
        return Ok(rest);
    }
    let bound = facts::of(cx, call.args[1]);
    if bound.low >= 0.0 && bound.high <= 1e9 && !matches!(b.ty, Type::TinyInt | Type::SmallInt) {
        return apply(cx, Remainder, apply(cx, Add, rest, b)?, n);
    }
    let shift = sql!(cx, "CASE WHEN $0 < 0 THEN $1 ELSE 0 END", a, shown_as(cx, b, call.args[1].ty)?)?;
    let shift_type = dialects::flink::types::common_type(call.args[1].ty, Type::Int).unwrap_or(Type::Unknown);
    apply(cx, Remainder, apply(cx, Add, rest, shift.typed(shift_type))?, n)
}

fn of_floats<'a>(cx: &mut Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (dividend, bound) = (facts::of(cx, call.args[0]), facts::of(cx, call.args[1]));
    let a = match radix::as_integer(cx, call.args[0].uncoerced())? {
        Some(integer) if dividend.high <= EXACT => integer,
        Some(integer) => cx.plain_cast(integer, Type::Double)?,
        None => {
            let a = cx.expr(call.args[0])?;
            shown_as(cx, a, Type::Double)?
        }
    };
    let magnitude = if dividend.low >= 0.0 { a } else { sql!(cx, "ABS($0)", a)?.typed(a.ty) };
    let constant = Some(bound.low.abs()).filter(|&n| bound.low == bound.high && (1e-3..1e9).contains(&n));
    let rest = match constant {
        Some(n) if n.fract() == 0.0 && a.ty.is_integer() => apply(cx, Remainder, a, cx.integer(n as i64))?,
        // Dividing by a power of two is exact.
        Some(n) if n.log2().fract() == 0.0 => below(cx, magnitude, constant::float(cx, n, Type::Double)?)?,
        Some(n) if let Some(factor) = (0..10).map(|bits| f64::from(1 << bits)).find(|f| (n * f).fract() == 0.0) => {
            let n = cx.integer((n * factor) as i64);
            if factor == 1.0 {
                by_integer(cx, magnitude, dividend, n)?
            } else {
                let (mut scaled, factor_sql) = (dividend, cx.integer(factor as i64));
                (scaled.low, scaled.high) = (dividend.low * factor, dividend.high * factor);
                let rest = by_integer(
                    cx,
                    apply(cx, Multiply, shown_as(cx, magnitude, Type::Double)?, factor_sql)?,
                    scaled,
                    n,
                )?;
                apply(cx, Divide, shown_as(cx, rest, Type::Double)?, factor_sql)?
            }
        }
        _ => {
            let b = value(cx, call.args[1])?;
            let n = divisor(cx, call, b)?;
            if b.ty.is_integer() && bound.magnitude() <= EXACT {
                by_integer(cx, magnitude, dividend, n)?
            } else {
                let guess = below(cx, magnitude, sql!(cx, "ABS($0)", n)?)?;
                let reason = "Flink's `%` takes no floats, and subtracting a multiple of this divisor rounds";
                cx.guess(cx.refuse(call, reason).help("cast both operands to DECIMAL"), guess)?
            }
        }
    };
    if dividend.low >= 0.0 {
        return Ok(rest);
    }
    let rest = shown_as(cx, sql!(cx, "SIGN($0) * $1", a, rest)?.typed(Type::Double), call.ty)?;
    if op == Remainder {
        return Ok(rest);
    }
    let Some(n) = constant.filter(|_| bound.low > 0.0) else {
        return Err(cx.refuse(call, "Flink's `%` takes no floats, and this divisor is not a positive constant"));
    };
    // The sum may round up to the divisor.
    let n = constant::float(cx, n, call.ty)?;
    Ok(sql!(cx, "CASE WHEN $0 < 0 THEN COALESCE(NULLIF($0 + $1, $1), 0) ELSE $0 END", rest, n)?.typed(call.ty))
}

/// Up to here a double holds every integer.
const EXACT: f64 = (1u64 << 53) as f64;

/// What is left of `a` above a multiple of `n`.
fn below<'a>(cx: &Lowering<'a>, a: Sql<'a>, n: Sql<'a>) -> Result<Sql<'a>> {
    Ok(sql!(cx, "$0 - $1 * FLOOR($0 / $1)", a, n)?.typed(Type::Double))
}

/// The remainder of a double that is not negative, by way of `BIGINT`.
fn by_integer<'a>(cx: &Lowering<'a>, mut a: Sql<'a>, facts: Facts, mut n: Sql<'a>) -> Result<Sql<'a>> {
    if !facts.fits(Type::BigInt) {
        if facts.magnitude() < 1e20 && n.ty == Type::Int {
            a = below(cx, a, sql!(cx, "ABS($0 * 65536E0)", n)?)?;
        } else {
            // Beyond BIGINT the job fails, by a division by zero.
            n = sql!(cx, "CASE WHEN $0 < 9E18 THEN $1 ELSE 0 END", a, n)?.typed(n.ty);
        }
    }
    let whole = shown_as(cx, a, Type::BigInt)?;
    let rest = apply(cx, Remainder, whole, n)?;
    if facts.whole { Ok(rest) } else { apply(cx, Add, rest, apply(cx, Subtract, a, whole)?) }
}
