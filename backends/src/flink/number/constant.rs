//! Numeric constants.

use ir::{Literal, Result, Type};

use super::shown_as;
pub use crate::decompose::number::constant::*;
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
