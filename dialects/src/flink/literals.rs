//! Flink's constants of text, bytes and numbers.

use ir::{Code, Expr, Result, Span, Type};

use crate::{Context, Literals, Numeral, TimeLiterals, bytes, standard_string};

impl Literals for super::Flink {
    fn string<'a>(&self, (arena, _): Context<'a, '_>, token: &'a str) -> &'a str {
        standard_string(arena, token)
    }

    fn number<'a>(&self, _: Context<'a, '_>, token: &str, negative: bool, span: Span) -> Result<Expr<'a>> {
        let value = match Numeral::new(token, negative) {
            number if !number.suffix.is_empty() => return Err(Code::Invalid.at(span, "Flink's numbers have no suffix")),
            number if number.has_exponent() => number.float(Type::Double),
            // Every digit that is written counts, so `0.5` has two.
            number => number.plain().map(|(literal, ty)| match ty {
                Type::Decimal(precision, scale) if precision == scale && !token.starts_with('.') => {
                    (literal, Type::Decimal((precision + 1).min(Type::MAX_PRECISION), scale))
                }
                _ => (literal, ty),
            }),
        };
        Numeral::constant(value, span)
    }

    fn typed_literal<'a>(&self, cx: Context<'a, '_>, kind: &str, text: &'a str, span: Span) -> Result<Expr<'a>> {
        if kind == "X" { bytes(cx.0, text, span) } else { self.datetime(cx, kind, text, span) }
    }
}
