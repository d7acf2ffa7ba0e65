//! Trino's constants of text, bytes and numbers.

use ir::op::JsonOp;
use ir::{CastError, Code, Expr, ExprKind, Literal, OnError, Result, Span, Type};

use crate::{Context, Conversions, Literals, Numeral, TimeLiterals, bytes, standard_string};

impl Literals for super::Trino {
    fn string<'a>(&self, (arena, _): Context<'a, '_>, token: &'a str) -> &'a str {
        standard_string(arena, token)
    }

    fn number<'a>(&self, _: Context<'a, '_>, token: &str, negative: bool, span: Span) -> Result<Expr<'a>> {
        let value = match Numeral::new(token, negative) {
            number if !number.suffix.is_empty() => return Err(Code::Invalid.at(span, "Trino's numbers have no suffix")),
            number if number.has_exponent() => number.float(Type::Double),
            number => number.plain(),
        };
        Numeral::constant(value, span)
    }

    fn typed_literal<'a>(&self, cx: Context<'a, '_>, kind: &str, text: &'a str, span: Span) -> Result<Expr<'a>> {
        let (arena, dialect) = cx;
        let constant = |literal, ty| Ok(Expr::new(ExprKind::Literal(literal), &[], ty));
        let number = || Numeral::signed(arena.upper_case(text.trim()));
        let value = match self.type_named(dialect, kind, &[]) {
            None if kind == "X" => return bytes(arena, &text.replace(char::is_whitespace, ""), span),
            None => return self.datetime(cx, kind, text, span),
            Some(ty) if ty.is_temporal() => return self.datetime(cx, kind, text, span),
            Some(Type::String | Type::Char(_)) => return constant(Literal::String(text), Type::String),
            Some(Type::Binary) => return constant(Literal::Binary(text.as_bytes()), Type::Binary),
            Some(Type::Boolean) => {
                let is = |words: [&str; 3]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
                let truth = is(["true", "t", "1"]);
                (truth || is(["false", "f", "0"])).then_some((Literal::Boolean(truth), Type::Boolean))
            }
            Some(Type::Decimal(..)) => number().decimal(),
            Some(ty) if ty.is_integer() => number().integer(ty),
            Some(ty) if ty.is_float() => match text.trim() {
                word @ ("NaN" | "Infinity" | "+Infinity" | "-Infinity") => {
                    word.parse().ok().map(|it| (Literal::Float(it), ty))
                }
                _ => number().float(ty),
            },
            Some(ty) => {
                let kind = match ty {
                    Type::Json => {
                        ExprKind::Call { op: JsonOp::Document.into(), on_error: OnError::Raise, spelling: "json" }
                    }
                    _ => ExprKind::Cast { implicit: false, on_error: CastError::Raise },
                };
                return Ok(Expr::new(kind, arena.slice(&[arena.string(text)]), ty).nullable_if(false));
            }
        };
        Numeral::constant(value, span)
    }
}
