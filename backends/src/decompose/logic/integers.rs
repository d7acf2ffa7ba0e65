//! Numbers as integers: the fraction dropped, and what does not fit wrapped round, saturated or NULL.

use dialects::Engine;
use ir::op::{NumberOp, Rounding};
use ir::{CastError, ExprRef, Literal, Result, Type};

use super::fits;
use crate::decompose::number::facts;
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn cast<'a>(cx: &mut Lowering<'a>, source: ExprRef<'a>, to: Type<'a>, on_error: CastError) -> Result<Sql<'a>> {
    let (casts, from) = (cx.casts(), source.ty);
    let is_safe = on_error == CastError::Raise || fits(cx, source, to);
    let is_rounded = source.is(NumberOp::Round(Rounding::HalfUp)) && source.args.len() == 1 && source.via.is_none();
    // A rounding that the author wrote stays.
    let rounds_itself = casts.rounds && is_rounded && source.span.is_none() && (is_safe || on_error == CastError::Null);
    let value = cx.expr_as_held(if rounds_itself { source.args[0] } else { source })?;
    let has_fraction = !(rounds_itself || from.is_integer() || facts::of(cx, source).whole);
    let whole = if casts.rounds && has_fraction { sql!(cx, "TRUNCATE($0)", value)?.typed(from) } else { value };
    match on_error {
        _ if is_safe || on_error == casts.narrowing(from) => cx.plain_cast(whole, to),
        CastError::Null => or_null(cx, whole.typed(from), to),
        _ if from.is_float() && to.integer_bits() < Some(32) => {
            let integer = saturated(cx, source, value, Type::Int)?;
            wrapped(cx, integer, to)
        }
        _ if from.is_float() => saturated(cx, source, value, to),
        _ if fits(cx, source, Type::BigInt) => {
            wrapped(cx, if from.is_integer() { value } else { cx.plain_cast(whole, Type::BigInt)? }, to)
        }
        _ if has_fraction && !casts.rounds => {
            wrapped(cx, sql!(cx, "IF($0 < 0, CEIL($0), FLOOR($0))", value)?.typed(from), to)
        }
        _ => wrapped(cx, whole.typed(from), to),
    }
}

/// A number that the target's cast takes to the right integer, or NULL if that is out of range.
pub fn or_null<'a>(cx: &Lowering<'a>, value: Sql<'a>, to: Type<'a>) -> Result<Sql<'a>> {
    let casts = cx.casts();
    if casts.narrowing(value.ty) == CastError::Null {
        return cx.plain_cast(value, to);
    }
    // Presto takes NaN for the integer 0, and it and Trino let a REAL saturate.
    if casts.has_try && casts.try_checks_range && !(cx.dialect.engine == Engine::Presto && value.ty.is_float()) {
        let is_real = casts.rounds && value.ty == Type::Float && to == Type::BigInt;
        return cx.try_cast(if is_real { cx.plain_cast(value, Type::Double)? } else { value }, to);
    }
    let (least, greatest) = to.integer_range().unwrap_or_default();
    let bound = |bound: i128| integer(cx, bound);
    let double = || if value.ty == Type::Double { Ok(value) } else { cx.plain_cast(value, Type::Double) };
    let in_range = match value.ty {
        Type::Float | Type::Double if to == Type::BigInt => sql!(cx, "ABS($0) <= 9.223372036854775807E18", double()?)?,
        Type::Float | Type::Double | Type::Decimal(_, 1..) => {
            let value = if value.ty.is_float() { double()? } else { value };
            sql!(cx, "$0 > $1 AND $0 < $2", value, bound(i128::from(least) - 1)?, bound(i128::from(greatest) + 1)?)?
        }
        _ => sql!(cx, "$0 BETWEEN $1 AND $2", value, bound(least.into())?, bound(greatest.into())?)?,
    };
    sql!(cx, "CASE WHEN $0 THEN $1 END", in_range, cx.plain_cast(value, to)?)
}

/// A constant of the narrowest of `INT`, `BIGINT` and the decimals.
fn integer<'a>(cx: &Lowering<'a>, value: i128) -> Result<Sql<'a>> {
    match i64::try_from(value) {
        Ok(value) if value > i64::MIN => Ok(cx.integer(value)),
        _ if matches!(cx.dialect.engine, Engine::Spark | Engine::Hive) => Ok(cx.token(format_args!("{value}BD"))),
        _ => cx.plain_cast(cx.token(format_args!("'{value}'")), Type::Decimal(20, 0)),
    }
}

/// The low bits of a whole number.
fn wrapped<'a>(cx: &Lowering<'a>, whole: Sql<'a>, to: Type<'a>) -> Result<Sql<'a>> {
    if whole.ty.is_integer() && cx.casts().to_integer == CastError::Lenient {
        return cx.plain_cast(whole, to);
    }
    let half = 1i128 << (to.integer_bits().unwrap_or(64) - 1);
    let (size, shift) = (integer(cx, 2 * half)?, integer(cx, 3 * half)?);
    cx.plain_cast(sql!(cx, "($0 % $1 + $2) % $1 - $3", whole, size, shift, integer(cx, half)?)?, to)
}

/// A float as the nearest value of an integer type toward zero, and NaN as 0.
fn saturated<'a>(cx: &mut Lowering<'a>, source: ExprRef<'a>, value: Sql<'a>, to: Type<'a>) -> Result<Sql<'a>> {
    let (facts, rounds) = (facts::of(cx, source), cx.casts().rounds);
    let (least, greatest) = to.integer_range().unwrap_or_default();
    let cast = |cx: &Lowering<'a>, value| {
        cx.plain_cast(if rounds && !facts.whole { sql!(cx, "TRUNCATE($0)", value)? } else { value }, to)
    };
    if rounds && (to, source.ty) == (Type::Int, Type::Double) && !facts.may_be_nan {
        return cast(cx, sql!(cx, "LEAST(GREATEST($0, $1), $2)", value, cx.integer(least), cx.integer(greatest))?);
    }
    let mut parts = cx.arena.list(7);
    let value = cx.repeated(value)?;
    if facts.may_be_nan {
        parts.extend([cx.function(if rounds { "IS_NAN" } else { "ISNAN" }, &[value]), cx.integer(0)]);
    }
    let [least, greatest] = [least, greatest].map(|bound| cx.expr(cx.arena.literal(Literal::Integer(bound), to)));
    let (least, greatest) = (least?, greatest?);
    parts.extend([sql!(cx, "$0 >= $1", value, greatest)?, greatest]);
    if facts.low < 0.0 {
        parts.extend([sql!(cx, "$0 <= $1", value, least)?, least]);
    }
    parts.push(cast(cx, value)?);
    Ok(cx.case(false, &parts).typed(to))
}
