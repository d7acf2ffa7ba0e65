//! The types that Flink derives, where they differ from the IR's.

use ir::Type;
use ir::op::NumberOp;

use crate::decimal::Digits;

/// The precision and scale that Flink counts an exact number as, constant or not.
pub fn as_decimal(ty: Type<'_>) -> Option<(u8, u8)> {
    Some(match ty {
        Type::TinyInt => (3, 0),
        Type::SmallInt => (5, 0),
        Type::Int => (10, 0),
        Type::BigInt => (19, 0),
        Type::Decimal(precision, scale) => (precision, scale),
        _ => return None,
    })
}

/// The type of a `CASE` or a `UNION` over these two, where that is safe to rely on.
pub fn common_type<'a>(a: Type<'a>, b: Type<'a>) -> Option<Type<'a>> {
    match (a, b) {
        _ if a == b => Some(a),
        (Type::Null, other) | (other, Type::Null) => Some(other),
        // Of FLOAT and DOUBLE, Flink takes whichever comes first.
        (Type::Double, other) | (other, Type::Double) => as_decimal(other).map(|_| Type::Double),
        _ if a.is_integer() && b.is_integer() => Some(if a.integer_bits() > b.integer_bits() { a } else { b }),
        _ => {
            let ((a_precision, a_scale), (b_precision, b_scale)) = (as_decimal(a)?, as_decimal(b)?);
            let whole = (a_precision - a_scale).max(b_precision - b_scale);
            let scale = a_scale.max(b_scale).min(Type::MAX_PRECISION - whole);
            Some(Type::Decimal(whole + scale, scale))
        }
    }
}

/// The type of `+`, `-`, `*`, `/` or `%`, or `Unknown` where it is not safe to rely on.
pub fn arithmetic_type<'a>(op: NumberOp, a: Type<'a>, b: Type<'a>) -> Type<'a> {
    match as_decimal(a).zip(as_decimal(b)) {
        Some(((_, 0), (_, 0))) if op == NumberOp::Remainder => b,
        Some((a_digits, b_digits)) if a.is_decimal() || b.is_decimal() => Digits::of(op, a_digits, b_digits).adjusted(),
        _ if a == Type::Float && b.is_integer() || a.is_integer() && b == Type::Float => Type::Float,
        _ => common_type(a, b).unwrap_or(Type::Unknown),
    }
}

/// The type of `ROUND` or `TRUNCATE` to this many digits.
pub fn rounded_type(ty: Type<'_>, digits: i64) -> Type<'_> {
    match ty {
        Type::Decimal(precision, scale) if digits < scale.into() => {
            let kept = digits.max(0) as u8;
            Type::Decimal((precision - scale + 1 + kept).min(Type::MAX_PRECISION), kept)
        }
        _ => ty,
    }
}

/// Whether a value that Flink types as `held` shows as the IR's `wanted` does: it is that type, or a decimal of
/// the same scale. Precision is not part of a value.
pub fn shows_as(held: Type<'_>, wanted: Type<'_>) -> bool {
    match (held, wanted) {
        (Type::Decimal(_, held), Type::Decimal(_, wanted)) => held == wanted,
        _ => held == wanted,
    }
}
