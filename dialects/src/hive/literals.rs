//! Hive's constants of text and numbers.

use ir::{Code, Expr, Literal, Result, Span, Type};

use crate::spark::literals::unescaped;
use crate::{Context, Literals, Numeral, TimeLiterals};

impl Literals for super::Hive {
    fn string<'a>(&self, (arena, _): Context<'a, '_>, token: &'a str) -> &'a str {
        unescaped(arena, &token[1..token.len() - 1], false)
    }

    fn number<'a>(&self, _: Context<'a, '_>, token: &str, negative: bool, span: Span) -> Result<Expr<'a>> {
        // The minus is an operator here, so the digits alone decide the type.
        let number = Numeral::new(token, false);
        let value = match number.suffix {
            "Y" => number.integer(Type::TinyInt),
            "S" => number.integer(Type::SmallInt),
            "L" => number.integer(Type::BigInt),
            "D" => number.float(Type::Double),
            "BD" => number.decimal(),
            "" if number.has_exponent() => number.float(Type::Double),
            "" => number.plain().or_else(|| number.float(Type::Double)),
            _ => return Err(Code::Invalid.at(span, "Hive's numbers have no such suffix")),
        };
        let sign: i8 = if negative { -1 } else { 1 };
        let value = value.map(|(literal, ty)| match (literal, ty) {
            (Literal::Decimal(digits), Type::Decimal(_, scale)) => {
                let (digits, ty) = without_trailing_zeros(digits * i128::from(sign), scale);
                (Literal::Decimal(digits), ty)
            }
            (Literal::Integer(value), _) => (Literal::Integer(value * i64::from(sign)), ty),
            (Literal::Float(value), _) => (Literal::Float(value * f64::from(sign)), ty),
            other => other,
        });
        Numeral::constant(value, span)
    }

    fn typed_literal<'a>(&self, cx: Context<'a, '_>, kind: &str, text: &'a str, span: Span) -> Result<Expr<'a>> {
        if kind == "X" {
            Err(Code::Invalid.at(span, "Hive has no binary constants"))
        } else {
            self.datetime(cx, kind, text, span)
        }
    }
}

/// The digits and the type that Hive gives a decimal constant.
pub fn without_trailing_zeros(mut digits: i128, mut scale: u8) -> (i128, Type<'static>) {
    while scale > 0 && digits % 10 == 0 {
        (digits, scale) = (digits / 10, scale - 1);
    }
    (digits, Type::of_decimal(digits, scale.into()).unwrap_or(Type::Decimal(Type::MAX_PRECISION, scale)))
}
