//! Rounding, in terms of rounding half up, `FLOOR`, `CEIL` and remainders.

use dialects::common::number::RoundedType;
use ir::op::Comparison::*;
use ir::op::NumberOp::*;
use ir::op::Rounding::{self, *};
use ir::{CastError, ExprRef, Result, Type};

use super::decimal::{digits, whole_digits};
use super::{Build, facts, shown_as};
use crate::lower::Lowering;
use crate::sql::Sql;

/// The constant number of digits that a call rounds to.
pub fn places(call: ExprRef<'_>) -> Option<i64> {
    call.args.get(1).map_or(Some(0), |digits| digits.folded())
}

/// Whether an exact value has no digits to lose.
pub fn is_idle(call: ExprRef<'_>) -> bool {
    places(call).zip(call.args[0].ty.digits()).is_some_and(|(places, (_, scale))| places >= scale.into())
}

pub fn rule<'a>(cx: &Lowering<'a>, rounding: Rounding, call: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let (b, x) = (Build(cx.arena), call.args[0]);
    let result = match places(call) {
        _ if is_idle(call) => Some(x),
        None if x.ty.is_exact() => Some(for_each_place(cx, rounding, call)),
        None => return Err(cx.refuse(call, "the exact form for a float needs the number of digits written out")),
        Some(places) if x.ty.is_exact() => of_exact(cx, rounding, call, places),
        Some(0) if matches!(rounding, Floor | Ceiling | Down) => Some(to_whole(cx, rounding, call)),
        Some(places) => by_decimal(cx, rounding, x, places),
    };
    let result = result.ok_or_else(|| cx.refuse(call, "no decimal holds the digit that it rounds to"))?;
    Ok(if call.ty.is_integer() { b.wrapped(result, call.ty) } else { b.cast(result, call.ty) })
}

/// An exact value at a constant number of places, in a type that has just those.
fn rounded<'a>(b: Build<'a>, rounding: Rounding, x: ExprRef<'a>, places: i64) -> ExprRef<'a> {
    let ty = match x.ty {
        Type::Decimal(precision, scale) => {
            let kept = places.clamp(0, scale.into()) as u8;
            Type::Decimal((precision - scale + 1 + kept).min(Type::MAX_PRECISION), kept)
        }
        ty => ty,
    };
    let args = [x, b.0.integer(places)];
    b.call(Round(rounding), &args[..1 + usize::from(places != 0)], ty)
}

fn for_each_place<'a>(cx: &Lowering<'a>, rounding: Rounding, call: ExprRef<'a>) -> ExprRef<'a> {
    let (b, x, count) = (Build(cx.arena), call.args[0], call.args[1]);
    let (known, whole, scale) = (facts::of(cx, count), i64::from(whole_digits(cx, x)), i64::from(digits(x.ty).1));
    let mut arms = vec![b.is(count, GreaterOrEqual, scale), b.cast(x, call.ty)];
    for places in (-whole..scale).rev().filter(|&places| (known.low..=known.high).contains(&(places as f64))) {
        let value = b.like(call, Round(rounding), &[x, cx.arena.integer(places)], call.ty);
        arms.extend([b.is(count, Equal, places), value]);
    }
    if known.low < -whole as f64 {
        arms.extend([b.is(count, Less, -whole), b.cast(b.by(x, Multiply, 0), call.ty)]);
    }
    b.case(&arms)
}

fn of_exact<'a>(cx: &Lowering<'a>, rounding: Rounding, call: ExprRef<'a>, places: i64) -> Option<ExprRef<'a>> {
    let b = Build(cx.arena);
    let (unit, (precision, scale)) = (b.units(1, places)?, digits(call.args[0].ty));
    let is_narrow = call.args[0].ty.integer_bits() >= Some(32) && unit.ty == Type::Int && places > -9;
    let x = if is_narrow && rounding == Down {
        call.args[0]
    } else {
        b.cast(call.args[0], Type::Decimal(precision, scale))
    };
    let multiple = |rest| rounded(b, HalfUp, b.binary(x, Subtract, rest), places.max(0));
    let cut = multiple(b.binary(x, Remainder, unit));
    Some(match rounding {
        HalfUp if call.args[0].ty.is_integer() => rounded(b, HalfUp, x, places),
        HalfUp => return None,
        Down => cut,
        // Only a half that follows an even digit goes otherwise than when halves go up.
        HalfEven => {
            let rest = b.unary(Abs, b.binary(x, Remainder, b.units(2, places)?));
            let up = rounded(b, HalfUp, x, places);
            b.case(&[b.compare(rest, Equal, b.units(5, places + 1)?), b.cast(cut, up.ty), up])
        }
        Floor | Ceiling if i64::from(precision) + places.abs() + 3 < Type::MAX_PRECISION.into() => {
            b.binary(rounded(b, rounding, b.binary(x, Multiply, b.units(1, -places)?), 0), Multiply, unit)
        }
        // Shifting a wide decimal would round it.
        Floor | Ceiling => {
            let (beyond, step) = if rounding == Floor { (Less, Subtract) } else { (Greater, Add) };
            let next = b.binary(cut, step, unit);
            b.case(&[b.is(b.binary(x, Remainder, unit), beyond, 0), next, b.cast(cut, next.ty)])
        }
    })
}

/// A float without its fraction: as an integer for a target that keeps the float, or the other way round.
fn to_whole<'a>(cx: &Lowering<'a>, rounding: Rounding, call: ExprRef<'a>) -> ExprRef<'a> {
    let (b, x) = (Build(cx.arena), call.args[0]);
    if call.ty.is_integer() {
        return b.unary(Round(rounding), x);
    }
    let facts = facts::of(cx, x);
    let integer = match rounding {
        Down if facts.low >= 0.0 => b.call(Round(Floor), &[x], Type::BigInt),
        Down => cx.arena.coerce(x, Type::BigInt, CastError::Lenient),
        _ => b.call(Round(rounding), &[x], Type::BigInt),
    };
    let whole = b.cast(integer, x.ty);
    if facts.fits(Type::BigInt) {
        return whole;
    }
    b.case(&[b.compare(b.unary(Abs, b.cast(x, Type::Double)), Less, b.double(1e18)), whole, x])
}

/// A float's spelling has at most 17 digits, so that a decimal holds all those that matter.
fn by_decimal<'a>(cx: &Lowering<'a>, rounding: Rounding, x: ExprRef<'a>, places: i64) -> Option<ExprRef<'a>> {
    let b = Build(cx.arena);
    if !(-17..=19).contains(&places) {
        return None;
    }
    let (x, facts) = (b.cast(x, Type::Double), facts::of(cx, x));
    let exact = b.cast(x, Type::Decimal(37, (places + 18) as u8));
    let result = b.cast(rounded(b, rounding, exact, places), Type::Double);
    let limit = format!("1E{}", 17 - places).parse().ok()?;
    Some(if facts.is_finite() && facts.magnitude() < limit {
        result
    } else {
        b.case(&[b.compare(b.unary(Abs, x), Less, b.double(limit)), result, x])
    })
}

/// `RoundScaled`.
pub fn scaled<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> ExprRef<'a> {
    let b = Build(cx.arena);
    let x = b.cast(call.args[0], Type::Double);
    let factor = match places(call) {
        Some(places @ 0..=9) => b.constant(10i64.pow(places as u32), Type::Double),
        _ => b.binary(b.constant(10, Type::Double), Power, call.args[1]),
    };
    let shifted = b.binary(x, Multiply, factor);
    let result = b.binary(b.unary(Round(HalfUp), shifted), Divide, factor);
    let is_near_limit = cx.options.strict || places(call).is_none_or(|places| places > 6);
    if is_near_limit && facts::of(cx, x).magnitude() > 1e200 {
        return b.cast(b.case(&[b.compare(b.unary(Abs, shifted), Greater, b.double(1e300)), x, result]), call.ty);
    }
    b.cast(result, call.ty)
}

/// For a target whose `ROUND` and `BROUND` take constant digits, and whose `FLOOR` of a float is a `BIGINT`.
pub fn lower<'a>(cx: &mut Lowering<'a>, rounding: Rounding, call: ExprRef<'a>, ty: RoundedType) -> Result<Sql<'a>> {
    let (x, places) = (call.args[0], places(call));
    let name = match (rounding, places) {
        (HalfUp, Some(_)) => "ROUND",
        (HalfEven, Some(_)) => "BROUND",
        (Floor, Some(0)) if x.ty.is_decimal() => "FLOOR",
        (Ceiling, Some(0)) if x.ty.is_decimal() => "CEIL",
        _ => return cx.by_table(Round(rounding), call),
    };
    // The type of another decimal's result depends on the precision that the target holds it in.
    if !x.ty.is_decimal()
        && let Some(sql) = cx.native(Round(rounding), call)?
    {
        return Ok(sql);
    }
    let value = cx.expr(x)?;
    let held = match value.ty {
        Type::Decimal(precision, scale) if matches!(rounding, HalfUp | HalfEven) => {
            ty(cx.dialect, (precision, scale), places.unwrap_or(0))
        }
        Type::Decimal(precision, scale) => Type::Decimal((precision - scale + 1).min(Type::MAX_PRECISION), 0),
        other => other,
    };
    let sql = match call.args.get(1).filter(|_| matches!(rounding, HalfUp | HalfEven)) {
        Some(written) => {
            let count = cx.in_place_of(written, cx.integer(places.unwrap_or(0)));
            cx.function(name, &[value, count])
        }
        None => cx.function(name, &[value]),
    };
    shown_as(cx, sql.typed(held), call.ty)
}
