//! Numeric constants.

use ir::{ExprKind, ExprRef, Literal, Result, Type};

use super::shown_as;
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn literal<'a>(cx: &mut Lowering<'a>, value: Literal<'a>, ty: Type<'a>) -> Result<Sql<'a>> {
    let sql = match (value, ty) {
        (Literal::Integer(value), _) => cx.integer(value),
        (Literal::Decimal(digits), Type::Decimal(_, scale)) => return decimal(cx, digits, scale),
        (Literal::Float(value), _) => return float(cx, value, ty),
        _ => cx.keyword("NULL"),
    };
    shown_as(cx, sql, ty)
}

/// A decimal constant. Flink counts every digit written, so `0.5` has two.
pub fn decimal<'a>(cx: &Lowering<'a>, digits: i128, scale: u8) -> Result<Sql<'a>> {
    let text = cx.arena.str(&ir::decimal_text(digits, scale));
    let count = text.bytes().filter(u8::is_ascii_digit).count() as u8;
    let ty = Type::Decimal(count.min(Type::MAX_PRECISION), scale);
    // Its parser takes only 64 bits of digits.
    if i64::try_from(digits).is_err() || count > Type::MAX_PRECISION {
        return cx.plain_cast(Sql::exact(cx.arena, cx.arena.format(format_args!("'{text}'"))), ty);
    }
    let sql = Sql::exact(cx.arena, text);
    if scale == 0 { cx.plain_cast(sql, ty) } else { Ok(sql.typed(ty)) }
}

/// A `FLOAT` or `DOUBLE` constant.
pub fn float<'a>(cx: &Lowering<'a>, value: f64, ty: Type<'a>) -> Result<Sql<'a>> {
    let word = match value {
        f64::INFINITY => "'Infinity'",
        f64::NEG_INFINITY => "'-Infinity'",
        _ if value.is_nan() => "'NaN'",
        // The planner's constants have no -0.0.
        _ if value == 0.0 && value.is_sign_negative() => {
            return shown_as(cx, sql!(cx, "-FLOOR(RAND())")?.typed(Type::Double), ty);
        }
        _ => {
            let (plain, scientific) = match ty {
                Type::Float => (format!("{}E0", value as f32), format!("{:E}", value as f32)),
                _ => (format!("{value}E0"), format!("{value:E}")),
            };
            let text = if plain.len() <= scientific.len() + 2 { plain } else { scientific };
            return shown_as(cx, Sql::exact(cx.arena, cx.arena.str(&text)).typed(Type::Double), ty);
        }
    };
    let double = cx.plain_cast(Sql::exact(cx.arena, word), Type::Double)?;
    // The planner fails to fold such a FLOAT, and the random term keeps it from trying.
    if ty == Type::Float { Ok(sql!(cx, "CAST($0 + RAND() AS FLOAT)", double)?.typed(ty)) } else { Ok(double) }
}

/// The digits and scale of an exact constant, or of text that is plainly one.
pub fn as_exact(constant: ExprRef<'_>) -> Option<(i128, u8)> {
    match (constant.literal()?, constant.ty) {
        (Literal::Integer(value), _) => Some((value.into(), 0)),
        (Literal::Decimal(digits), Type::Decimal(_, scale)) => Some((digits, scale)),
        (Literal::String(text), _) if text.len() <= 38 => {
            let text = text.trim_matches(' ');
            let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
            let is_plain = whole.ends_with(|last: char| last.is_ascii_digit());
            Some((format!("{whole}{fraction}").parse().ok().filter(|_| is_plain)?, fraction.len() as u8))
        }
        _ => None,
    }
}

/// The double nearest to a numeric constant, or to text that spells one.
pub fn as_double(constant: ExprRef<'_>) -> Option<f64> {
    match (constant.kind, constant.ty) {
        (ExprKind::Literal(Literal::Integer(value)), _) => Some(value as f64),
        (ExprKind::Literal(Literal::Decimal(digits)), Type::Decimal(_, scale)) => {
            format!("{digits}E-{scale}").parse().ok()
        }
        (ExprKind::Literal(Literal::Float(value)), _) => Some(value),
        // Rust reads the same words for infinity and NaN as SQL does, except that it lets NaN have a sign.
        (ExprKind::Literal(Literal::String(text)), _) => {
            let text = text.trim_matches(' ');
            text.parse().ok().filter(|value: &f64| !value.is_nan() || text.len() == 3)
        }
        (ExprKind::Cast { .. }, Type::Double) if constant.size == 2 => as_double(constant.args[0]),
        (ExprKind::Cast { .. }, Type::Float) if constant.size == 2 => {
            as_double(constant.args[0]).map(|value| f64::from(value as f32))
        }
        _ => None,
    }
}

pub fn is_zero(expr: ExprRef<'_>) -> bool {
    as_double(expr.uncoerced()) == Some(0.0)
}

/// `digits` at another scale, rounded half up.
pub fn rescaled(digits: i128, from: u8, to: u8) -> Option<i128> {
    let factor = 10i128.checked_pow(from.abs_diff(to).into())?;
    if to >= from {
        return digits.checked_mul(factor);
    }
    Some(digits / factor + if (digits % factor).abs() >= factor / 2 { digits.signum() } else { 0 })
}
