//! Spark's constants of text, bytes and numbers.

use ir::{Arena, Code, Expr, ExprKind, Literal, Result, Span, Type};

use crate::Settings;
use crate::{Context, Literals, TimeLiterals};

impl Literals for super::Spark {
    fn string<'a>(&self, cx: Context<'a, '_>, token: &'a str) -> &'a str {
        string(cx.0, &cx.1.settings, token)
    }

    fn number<'a>(&self, _: Context<'a, '_>, token: &str, negative: bool, span: Span) -> Result<Expr<'a>> {
        number(token, negative, span)
    }

    fn typed_literal<'a>(&self, cx: Context<'a, '_>, kind: &str, text: &'a str, span: Span) -> Result<Expr<'a>> {
        if kind == "X" { bytes(cx.0, text, span) } else { self.datetime(cx, kind, text, span) }
    }
}

pub fn string<'a>(arena: &'a Arena, settings: &Settings, token: &'a str) -> &'a str {
    let raw = token.starts_with(['r', 'R']);
    let body = &token[1 + usize::from(raw)..token.len() - 1];
    if raw || settings.raw_strings || !body.contains('\\') {
        return body;
    }
    // UTF-16, because a pair of `\u` escapes can make one character.
    let mut units: Vec<u16> = Vec::with_capacity(body.len());
    let mut rest = body;
    while let Some((plain, escaped)) = rest.split_once('\\') {
        units.extend(plain.encode_utf16());
        rest = &escaped[unescape(escaped, &mut units)..];
    }
    units.extend(rest.encode_utf16());
    // Spark writes a lone surrogate as a question mark.
    arena.str(&char::decode_utf16(units).map(|letter| letter.unwrap_or('?')).collect::<String>())
}

/// Appends what the text after a backslash stands for, and gives the length that it took.
fn unescape(text: &str, units: &mut Vec<u16>) -> usize {
    let code = |from: usize, to: usize, radix: u32| {
        let digits = text.get(from..to).filter(|digits| digits.chars().all(|digit| digit.is_digit(radix)))?;
        Some((u32::from_str_radix(digits, radix).ok()?, to))
    };
    let Some(first) = text.chars().next() else { return 0 };
    let numeric = match first {
        'u' => code(1, 5, 16),
        'U' => code(1, 9, 16),
        '0' | '1' => code(0, 3, 8),
        _ => None,
    };
    let (value, length) = numeric.unwrap_or_else(|| {
        let letter = match first {
            '0' => '\0',
            'b' => '\u{8}',
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            'Z' => '\u{1a}',
            other => other,
        };
        (letter.into(), first.len_utf8())
    });
    // These two keep their backslash, for the sake of LIKE.
    if matches!(first, '%' | '_') {
        units.push(b'\\'.into());
    }
    match u16::try_from(value) {
        Ok(unit) => units.push(unit),
        Err(_) => units.extend(char::from_u32(value).unwrap_or('?').encode_utf16(&mut [0; 2]).iter()),
    }
    length
}

pub fn bytes<'a>(arena: &'a Arena, hex: &str, span: Span) -> Result<Expr<'a>> {
    let padding = (hex.len() % 2 == 1).then_some(Some(0));
    let digits: Option<Vec<u32>> = padding.into_iter().chain(hex.chars().map(|digit| digit.to_digit(16))).collect();
    let digits = digits.ok_or_else(|| Code::Invalid.at(span, "a binary constant holds only hexadecimal digits"))?;
    let bytes = arena.collect(digits.chunks(2).map(|pair| (pair[0] * 16 + pair[1]) as u8));
    Ok(Expr::new(ExprKind::Literal(Literal::Binary(bytes)), &[], Type::Binary))
}

pub fn number<'a>(token: &str, negative: bool, span: Span) -> Result<Expr<'a>> {
    let digits = token.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
    let sign: i8 = if negative { -1 } else { 1 };
    let whole = || Some(digits.parse::<i128>().ok()? * i128::from(sign));
    let integer = |ty: Type<'static>| {
        let (value, limit) = (whole()?, 1 << (ty.integer_bits()? - 1));
        (-limit..limit).contains(&value).then_some((Literal::Integer(value as i64), ty))
    };
    let float = |value: Option<f64>, ty| Some((Literal::Float(value.filter(|v| v.is_finite())? * f64::from(sign)), ty));
    let value = match &token[digits.len()..] {
        "Y" => integer(Type::TinyInt),
        "S" => integer(Type::SmallInt),
        "L" => integer(Type::BigInt),
        "F" => float(digits.parse::<f32>().ok().map(f64::from), Type::Float),
        "D" => float(digits.parse().ok(), Type::Double),
        "" if digits.contains('E') => float(digits.parse().ok(), Type::Double),
        "" => integer(Type::Int).or_else(|| integer(Type::BigInt)).or_else(|| decimal(digits, sign)),
        _ => decimal(digits, sign),
    };
    let (literal, ty) = value.ok_or_else(|| Code::Invalid.at(span, "this number does not fit its type"))?;
    Ok(Expr::new(ExprKind::Literal(literal), &[], ty))
}

fn decimal(text: &str, sign: i8) -> Option<(Literal<'static>, Type<'static>)> {
    let (mantissa, exponent) = text.split_once('E').unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = whole.bytes().chain(fraction.bytes());
    let mut value = digits
        .map(|digit| i128::from(digit - b'0'))
        .try_fold(0i128, |sum, digit| sum.checked_mul(10)?.checked_add(digit))?;
    let mut scale = fraction.len() as i64 - i64::from(exponent.parse::<i32>().ok()?);
    if scale < 0 {
        value = value.checked_mul(10i128.checked_pow(u32::try_from(-scale).ok()?)?)?;
        scale = 0;
    }
    let precision = i64::from(value.checked_ilog10().unwrap_or(0) + 1).max(scale);
    let ty = Type::Decimal(precision as u8, scale as u8);
    (precision <= Type::MAX_PRECISION.into()).then_some((Literal::Decimal(value * i128::from(sign)), ty))
}
