//! Constants of text and numbers.

use std::fmt::Write;

use ir::{Literal, Result, Type};

use crate::lower::Lowering;
use crate::sql::Sql;

pub fn number<'a>(cx: &Lowering<'a>, value: Literal<'a>, ty: Type<'a>) -> Result<Sql<'a>> {
    let named = |text: &str| Ok(cx.builder().child(&cx.type_name(ty)?).child(&string(cx, text)).atom().typed(ty));
    match (value, ty) {
        (Literal::Integer(value), _) if cx.arena.integer(value).ty == ty && value != i32::MIN.into() => {
            Ok(cx.integer(value))
        }
        (Literal::Integer(value), _) => named(&value.to_string()),
        (Literal::Decimal(digits), Type::Decimal(_, scale)) => {
            let text = cx.arena.str(&ir::decimal_text(digits, scale));
            let sql = if scale == 0 { sql!(cx, "DECIMAL $0", string(cx, text))? } else { Sql::exact(cx.arena, text) };
            Ok(sql.typed(Type::of_decimal(digits, scale.into()).unwrap_or(ty)))
        }
        (Literal::Float(value), _) if !value.is_finite() => {
            let double = match value {
                f64::INFINITY => sql!(cx, "infinity()")?,
                f64::NEG_INFINITY => sql!(cx, "-infinity()")?,
                _ => sql!(cx, "nan()")?,
            };
            if ty == Type::Float { cx.plain_cast(double, ty) } else { Ok(double) }
        }
        (Literal::Float(value), Type::Float) => named(&format!("{:?}", value as f32)),
        (Literal::Float(value), _) => {
            let (plain, scientific) = (format!("{value}E0"), format!("{value:E}"));
            Ok(Sql::exact(
                cx.arena,
                cx.arena.str(if plain.len() <= scientific.len() + 2 { &plain } else { &scientific }),
            ))
        }
        _ => Ok(cx.keyword("NULL")),
    }
}

pub fn string<'a>(cx: &Lowering<'a>, text: &str) -> Sql<'a> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'\'') {
        return Sql::exact(cx.arena, cx.arena.concat(&["'", text, "'"]));
    }
    let is_escaped = text.contains(char::is_control);
    let mut body = String::with_capacity(text.len() + 8);
    for letter in text.chars() {
        match letter {
            '\'' => body.push_str("''"),
            '\\' if is_escaped => body.push_str(r"\\"),
            _ if letter.is_control() => drop(write!(body, r"\{:04X}", u32::from(letter))),
            _ => body.push(letter),
        }
    }
    cx.token(format_args!("{}'{body}'", if is_escaped { "U&" } else { "" }))
}
