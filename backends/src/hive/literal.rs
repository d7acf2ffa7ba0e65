//! Constants of numbers, and NULL.

use dialects::hive::literals::without_trailing_zeros;
use ir::{Literal, Result, Type};

use crate::lower::Lowering;
use crate::sql::Sql;

pub fn number<'a>(cx: &Lowering<'a>, value: Literal<'a>, ty: Type<'a>) -> Result<Sql<'a>> {
    Ok(match (value, ty) {
        // The minus is an operator, so the least value of a type is out of its range.
        (Literal::Integer(value), _) if ty.integer_range().is_some_and(|(least, _)| least == value) => {
            cx.plain_cast(cx.token(format_args!("'{value}'")), ty)?
        }
        (Literal::Integer(value), Type::TinyInt) => cx.token(format_args!("{value}Y")),
        (Literal::Integer(value), Type::SmallInt) => cx.token(format_args!("{value}S")),
        (Literal::Integer(value), Type::BigInt) if i32::try_from(value).is_ok() => cx.token(format_args!("{value}L")),
        (Literal::Integer(value), _) => cx.integer(value),
        (Literal::Decimal(digits), Type::Decimal(_, scale)) => {
            let (text, suffix) = (ir::decimal_text(digits, scale), if scale == 0 { "BD" } else { "" });
            cx.token(format_args!("{text}{suffix}")).typed(without_trailing_zeros(digits, scale).1)
        }
        (Literal::Float(value), _) if let Some(word) = ir::Literal::special_word(value) => {
            cx.plain_cast(cx.escaped_string(word), ty)?
        }
        (Literal::Float(value), Type::Float) => cx.plain_cast(cx.token(format_args!("{:?}", value as f32)), ty)?,
        (Literal::Float(value), _) => cx.token(format_args!("{value:?}D")),
        _ => cx.keyword("NULL"),
    })
}

pub fn null<'a>(cx: &mut Lowering<'a>, ty: Type<'a>) -> Result<Sql<'a>> {
    match ty {
        _ if ty == Type::Null || ty.has_unknown() => Ok(cx.keyword("NULL")),
        // Hive casts to no nested type. 4.1's optimizer folds this to a NULL without one.
        _ if ty.is_nested() => {
            super::avoid_optimizer(cx, true);
            sql!(cx, "IF(FALSE, $0, NULL)", sample(cx, ty)?)
        }
        _ => sample(cx, ty),
    }
}

/// Some value of the type.
fn sample<'a>(cx: &Lowering<'a>, ty: Type<'a>) -> Result<Sql<'a>> {
    match ty {
        Type::Null => Ok(cx.keyword("NULL")),
        Type::Array(element) => sql!(cx, "array($0)", sample(cx, *element)?),
        Type::Map(key, value) => sql!(cx, "map($0, $1)", sample(cx, *key)?, sample(cx, *value)?),
        Type::Struct(fields) => {
            let mut args = cx.arena.list(2 * fields.len());
            for field in fields {
                args.extend([cx.escaped_string(field.name.text), sample(cx, field.ty)?]);
            }
            Ok(cx.function("named_struct", &args))
        }
        _ => cx.plain_cast(cx.keyword("NULL"), ty),
    }
}
