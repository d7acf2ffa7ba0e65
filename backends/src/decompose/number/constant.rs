//! The values of numeric constants.

pub use dialects::decimal::rescaled;
use ir::{ExprKind, ExprRef, Literal, Type};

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
