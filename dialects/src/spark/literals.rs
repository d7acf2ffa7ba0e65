//! Spark's constants of text, bytes and numbers.

use ir::{Arena, Expr, Result, Span, Type};

use crate::{Context, Legacy, Literals, Numeral, TimeLiterals, bytes};

impl Literals for super::Spark {
    fn string<'a>(&self, cx: Context<'a, '_>, token: &'a str) -> &'a str {
        let raw = token.starts_with(['r', 'R']);
        let body = &token[1 + usize::from(raw)..token.len() - 1];
        if raw || cx.1.settings.raw_strings { body } else { unescaped(cx.0, body, cx.1.since(super::SPARK_3_2)) }
    }

    fn number<'a>(&self, (_, dialect): Context<'a, '_>, token: &str, negative: bool, span: Span) -> Result<Expr<'a>> {
        let number = Numeral::new(token, negative);
        let value = match number.suffix {
            "Y" => number.integer(Type::TinyInt),
            "S" => number.integer(Type::SmallInt),
            "L" => number.integer(Type::BigInt),
            "F" => number.float(Type::Float),
            "D" => number.float(Type::Double),
            "" if number.has_exponent() && !dialect.keeps(Legacy::ExponentsAreDecimals) => number.float(Type::Double),
            "" => number.plain(),
            _ => number.decimal(),
        };
        Numeral::constant(value, span)
    }

    fn typed_literal<'a>(&self, cx: Context<'a, '_>, kind: &str, text: &'a str, span: Span) -> Result<Expr<'a>> {
        if kind == "X" { bytes(cx.0, text, span) } else { self.datetime(cx, kind, text, span) }
    }
}

/// Text with backslash escapes, as Hive has them too. `long_escapes` adds `\U` with eight digits.
pub fn unescaped<'a>(arena: &'a Arena, body: &'a str, long_escapes: bool) -> &'a str {
    if !body.contains('\\') {
        return body;
    }
    // UTF-16, because a pair of `\u` escapes can make one character.
    let mut units: Vec<u16> = Vec::with_capacity(body.len());
    let mut rest = body;
    while let Some((plain, escaped)) = rest.split_once('\\') {
        units.extend(plain.encode_utf16());
        rest = &escaped[unescape(escaped, long_escapes, &mut units)..];
    }
    units.extend(rest.encode_utf16());
    // Java writes a lone surrogate as a question mark.
    arena.str(&char::decode_utf16(units).map(|letter| letter.unwrap_or('?')).collect::<String>())
}

/// Appends what the text after a backslash stands for, and gives the length that it took.
fn unescape(text: &str, long_escapes: bool, units: &mut Vec<u16>) -> usize {
    let code = |from: usize, to: usize, radix: u32| {
        let digits = text.get(from..to).filter(|digits| digits.chars().all(|digit| digit.is_digit(radix)))?;
        Some((u32::from_str_radix(digits, radix).ok()?, to))
    };
    let Some(first) = text.chars().next() else { return 0 };
    let numeric = match first {
        'u' => code(1, 5, 16),
        'U' if long_escapes => code(1, 9, 16),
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
