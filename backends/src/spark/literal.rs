//! Constants of text and numbers, and NULL.

use dialects::spark::SPARK_3_1;
use ir::{Literal, Result, Span, Type};

use crate::lower::Lowering;
use crate::sql::Sql;

pub fn null<'a>(cx: &Lowering<'a>, ty: Type<'a>) -> Result<Sql<'a>> {
    if ty == Type::Null || ty.has_unknown() { Ok(cx.keyword("NULL")) } else { cx.plain_cast(cx.keyword("NULL"), ty) }
}

pub fn number<'a>(cx: &Lowering<'a>, value: Literal<'a>, ty: Type<'a>) -> Result<Sql<'a>> {
    Ok(match (value, ty) {
        (Literal::Integer(value), Type::TinyInt) => cx.token(format_args!("{value}Y")),
        (Literal::Integer(value), Type::SmallInt) => cx.token(format_args!("{value}S")),
        (Literal::Integer(value), Type::BigInt) if i32::try_from(value).is_ok() => cx.token(format_args!("{value}L")),
        (Literal::Integer(value), _) => cx.integer(value),
        (Literal::Decimal(digits), Type::Decimal(_, scale)) => {
            let (text, suffix) = (ir::decimal_text(digits, scale), if scale == 0 { "BD" } else { "" });
            cx.token(format_args!("{text}{suffix}")).typed(Type::of_decimal(digits, scale.into()).unwrap_or(ty))
        }
        (Literal::Float(value), _) if let Some(word) = Literal::special_word(value) => {
            cx.plain_cast(cx.quoted(word), ty)?
        }
        // A constant has no -0.0.
        (Literal::Float(value), _) if value == 0.0 && value.is_sign_negative() => cx.plain_cast(cx.quoted("-0"), ty)?,
        (Literal::Float(value), Type::Float) if cx.since(SPARK_3_1) => cx.token(format_args!("{:?}F", value as f32)),
        (Literal::Float(value), Type::Float) => cx.plain_cast(cx.token(format_args!("{value:?}D")), ty)?,
        (Literal::Float(value), _) => cx.token(format_args!("{value:?}D")),
        _ => cx.keyword("NULL"),
    })
}

pub fn string<'a>(cx: &Lowering<'a>, text: &str) -> Result<Sql<'a>> {
    if !cx.dialect.settings.raw_strings {
        return Ok(cx.escaped_string(text));
    }
    let quote = ['\'', '"'].into_iter().find(|&quote| !text.replace(&format!("\\{quote}"), "").contains(quote));
    let quote =
        quote.ok_or_else(|| cx.refuse_at(Span::NONE, "this string", "without escapes, no string holds both quotes"))?;
    Ok(cx.token(format_args!("{quote}{text}{quote}")))
}
