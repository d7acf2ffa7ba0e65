//! The constants of a source dialect.

use ir::{Arena, Code, Expr, ExprKind, Literal, Result, Span, Type};

use crate::Context;

pub trait Literals {
    /// The value of a string token, quotes included.
    fn string<'a>(&self, cx: Context<'a, '_>, token: &'a str) -> &'a str;

    /// The value of a number token, given in upper case.
    fn number<'a>(&self, cx: Context<'a, '_>, token: &str, negative: bool, span: Span) -> Result<Expr<'a>>;

    /// The value of `X'...'`, `DATE '...'` and their like. `kind` is in upper case.
    fn typed_literal<'a>(&self, cx: Context<'a, '_>, kind: &str, text: &'a str, span: Span) -> Result<Expr<'a>>;
}

/// The text between a token's quotes, in which a doubled quote stands for one.
pub fn standard_string<'a>(arena: &'a Arena, token: &'a str) -> &'a str {
    let body = token.find('\'').and_then(|start| token.get(start + 1..token.len() - 1)).unwrap_or_default();
    if body.contains('\'') { arena.str(&body.replace("''", "'")) } else { body }
}

/// The value of `X'...'`. An odd number of digits has a zero put in front.
pub fn bytes<'a>(arena: &'a Arena, hex: &str, span: Span) -> Result<Expr<'a>> {
    let padding = (hex.len() % 2 == 1).then_some(Some(0));
    let digits: Option<Vec<u32>> = padding.into_iter().chain(hex.chars().map(|digit| digit.to_digit(16))).collect();
    let digits = digits.ok_or_else(|| Code::Invalid.at(span, "a binary constant holds only hexadecimal digits"))?;
    let bytes = arena.collect(digits.chunks(2).map(|pair| (pair[0] * 16 + pair[1]) as u8));
    Ok(Expr::new(ExprKind::Literal(Literal::Binary(bytes)), &[], Type::Binary))
}

/// A number's value and type, or `None` if it does not fit.
pub type Number = Option<(Literal<'static>, Type<'static>)>;

/// A number token in upper case, and the ways to read it.
#[derive(Clone, Copy)]
pub struct Numeral<'t> {
    pub digits: &'t str,
    pub suffix: &'t str,
    sign: i8,
}

impl<'t> Numeral<'t> {
    pub fn new(token: &'t str, negative: bool) -> Self {
        let digits = token.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
        Numeral { digits, suffix: &token[digits.len()..], sign: if negative { -1 } else { 1 } }
    }

    /// Text that may start with a sign.
    pub fn signed(text: &'t str) -> Self {
        Numeral::new(text.strip_prefix(['-', '+']).unwrap_or(text), text.starts_with('-'))
    }

    pub fn has_exponent(self) -> bool {
        self.digits.contains('E')
    }

    pub fn integer(self, ty: Type<'static>) -> Number {
        let (least, greatest) = ty.integer_range()?;
        let value = i64::try_from(self.digits.parse::<i128>().ok()? * i128::from(self.sign)).ok()?;
        (least..=greatest).contains(&value).then_some((Literal::Integer(value), ty))
    }

    pub fn float(self, ty: Type<'static>) -> Number {
        let value: f64 =
            if ty == Type::Float { self.digits.parse::<f32>().ok()?.into() } else { self.digits.parse().ok()? };
        value.is_finite().then_some((Literal::Float(value * f64::from(self.sign)), ty))
    }

    /// As the first of `INT`, `BIGINT` and a decimal that holds it.
    pub fn plain(self) -> Number {
        self.integer(Type::Int).or_else(|| self.integer(Type::BigInt)).or_else(|| self.decimal())
    }

    /// As a decimal with the scale that is written, and no more precision than that needs.
    pub fn decimal(self) -> Number {
        let (mantissa, exponent) = self.digits.split_once('E').unwrap_or((self.digits, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let mut value = (whole.chars().chain(fraction.chars()))
            .try_fold(0i128, |sum, digit| sum.checked_mul(10)?.checked_add(digit.to_digit(10)?.into()))?;
        let mut scale = fraction.len() as i64 - i64::from(exponent.parse::<i32>().ok()?);
        if scale < 0 {
            value = value.checked_mul(10i128.checked_pow(u32::try_from(-scale).ok()?)?)?;
            scale = 0;
        }
        let ty = Type::of_decimal(value, u32::try_from(scale).ok()?)?;
        (whole.len() + fraction.len() > 0).then_some((Literal::Decimal(value * i128::from(self.sign)), ty))
    }

    pub fn constant<'a>(value: Number, span: Span) -> Result<Expr<'a>> {
        let (literal, ty) = value.ok_or_else(|| Code::Invalid.at(span, "this number does not fit its type"))?;
        Ok(Expr::new(ExprKind::Literal(literal), &[], ty))
    }
}
