//! Strings, numbers, typed constants and intervals.

use dialects::{Feature, IntervalText};
use ir::{Code, ExprKind, Literal, Name, Result, Span, Type};

use super::Parser;
use crate::ast::{Call, Expr, Kind};
use crate::lexer::Kind as Token;

pub(super) fn is_time_unit(word: &str) -> bool {
    let singular = word.strip_suffix('S').unwrap_or(word);
    matches!(
        singular,
        "YEAR"
            | "QUARTER"
            | "MONTH"
            | "WEEK"
            | "DAY"
            | "HOUR"
            | "MINUTE"
            | "SECOND"
            | "MILLISECOND"
            | "MICROSECOND"
            | "NANOSECOND"
    )
}

/// The text of `U&'...'`, in which `escape` starts four hexadecimal digits, or `+` and six.
fn unicode_text(text: &str, escape: char) -> Option<String> {
    // UTF-16, because a pair of escapes can make one character.
    let (mut units, mut rest) = (Vec::new(), text);
    while let Some((plain, escaped)) = rest.split_once(escape) {
        units.extend(plain.encode_utf16());
        let code = |from, to| Some((u32::from_str_radix(escaped.get(from..to)?, 16).ok()?, to));
        let (code, length) = match escaped.chars().next()? {
            first if first == escape => (escape.into(), escape.len_utf8()),
            '+' => code(1, 7)?,
            _ => code(0, 4)?,
        };
        match u16::try_from(code) {
            Ok(unit) => units.push(unit),
            Err(_) => units.extend(char::from_u32(code)?.encode_utf16(&mut [0; 2]).iter()),
        }
        rest = &escaped[length..];
    }
    units.extend(rest.encode_utf16());
    String::from_utf16(&units).ok()
}

impl<'a> Parser<'a> {
    pub(super) fn constant(&self, value: ir::Expr<'a>, start: Span) -> Expr<'a> {
        self.node(Kind::Constant(self.arena.alloc(value.at(self.since(start)))), start)
    }

    pub(super) fn literal(&self, literal: Literal<'a>, ty: Type<'a>, start: Span) -> Expr<'a> {
        self.constant(ir::Expr::new(ExprKind::Literal(literal), &[], ty), start)
    }

    /// A string constant that stands for a word of the syntax.
    pub(super) fn word_constant(&self, text: &'a str, start: Span) -> Expr<'a> {
        self.literal(Literal::String(text), Type::String, start)
    }

    /// One string, or several side by side, which join.
    pub(super) fn string(&mut self) -> Result<&'a str> {
        let first = self.string_part()?;
        if self.kind() != Token::String {
            return Ok(first);
        }
        let mut joined = first.to_owned();
        while self.kind() == Token::String {
            joined.push_str(self.string_part()?);
        }
        Ok(self.arena.str(&joined))
    }

    fn string_part(&mut self) -> Result<&'a str> {
        if self.kind() != Token::String {
            return Err(self.unexpected("a string"));
        }
        let (start, is_unicode, token) = (self.span(), self.word.starts_with("U&"), self.take());
        if !is_unicode {
            let token = if self.has(Feature::DoubledQuotes) && self.has(Feature::BackslashEscapes) {
                self.with_escapes(token)
            } else {
                token
            };
            return Ok(self.semantics.string((self.arena, self.dialect), token));
        }
        let escape = if self.eat("UESCAPE") { self.take().chars().nth(1) } else { Some('\\') };
        let text = escape.and_then(|escape| unicode_text(&token[3..token.len() - 1].replace("''", "'"), escape));
        Ok(self.arena.str(&text.ok_or_else(|| Code::Syntax.at(start, "this string has an invalid Unicode escape"))?))
    }

    /// The string token with a backslash in place of the first of each two quotes.
    fn with_escapes(&self, token: &'a str) -> &'a str {
        let (quote, mut escaped) = (char::from(token.as_bytes()[0]), false);
        if !matches!(quote, '\'' | '"') || !token[1..token.len() - 1].contains(quote) {
            return token;
        }
        let escape = |letter: char| {
            escaped = !escaped && (letter == '\\' || letter == quote);
            if escaped { '\\' } else { letter }
        };
        let inside: String = token[1..token.len() - 1].chars().map(escape).collect();
        self.arena.format(format_args!("{quote}{inside}{quote}"))
    }

    pub(super) fn number(&mut self, negative: bool, start: Span) -> Result<Expr<'a>> {
        let span = start.to(self.span());
        let digits = if self.has(Feature::RadixNumbers) { self.plain_digits()? } else { self.word };
        let value = self.semantics.number((self.arena, self.dialect), digits, negative, span)?;
        self.skip(1);
        Ok(self.constant(value, start))
    }

    /// The current number in decimal, and without underscores.
    fn plain_digits(&self) -> Result<&'a str> {
        let digits = if self.word.contains('_') { self.arena.str(&self.word.replace('_', "")) } else { self.word };
        let radix = match digits.get(..2) {
            Some("0X") => 16,
            Some("0O") => 8,
            Some("0B") => 2,
            _ => return Ok(digits),
        };
        let value = u64::from_str_radix(&digits[2..], radix).map_err(|_| self.unexpected("a number"))?;
        Ok(self.arena.format(format_args!("{value}")))
    }

    pub(super) fn text_constant(&self, text: &'a str, start: Span) -> Expr<'a> {
        if self.holds_template(text) {
            return self.constant(ir::Expr::new(ExprKind::Template { text, quoted: true }, &[], Type::String), start);
        }
        self.literal(Literal::String(text), Type::String, start)
    }

    fn holds_template(&self, text: &str) -> bool {
        let between = |open, close| text.split_once(open).is_some_and(|(_, rest)| rest.contains(close));
        text.contains('{')
            && ((self.dialect.settings.substitute_variables && between("${", "}")) || between("{{", "}}"))
    }

    /// `DATE '...'` and its like, if the current word starts one.
    pub(super) fn typed_literal(&mut self) -> Result<Option<Expr<'a>>> {
        let (start, name) = (self.span(), Name::new(self.text()));
        let (kind, length) = match self.word {
            "DOUBLE" if self.word_ahead(1) == "PRECISION" => ("DOUBLE", 2),
            "TIMESTAMP" if self.at_all(&["TIMESTAMP", "WITH", "LOCAL", "TIME", "ZONE"]) => ("TIMESTAMP_LTZ", 5),
            word => (word, 1),
        };
        // A character set, which changes nothing.
        let is_text = kind == "N" || kind.starts_with("_UTF");
        let is_known = match kind {
            "DATE" | "TIME" | "TIMESTAMP" | "TIMESTAMP_NTZ" | "TIMESTAMP_LTZ" | "TIMESTAMPLOCALTZ" | "X" => true,
            _ if is_text => self.has(Feature::UnicodeStrings),
            _ => self.has(Feature::AnyTypedLiteral),
        };
        if !is_known || self.kind_ahead(length) != Token::String {
            return Ok(None);
        }
        self.skip(length);
        let text_start = self.span();
        let text = self.string()?;
        if is_text {
            return Ok(Some(self.text_constant(text, start)));
        }
        if self.holds_template(text) {
            let value = self.arena.slice(&[self.text_constant(text, text_start)]);
            let kind = match self.semantics.type_named(self.dialect, kind, &[]) {
                Some(ty) => Kind::Cast { value: &value[0], ty: self.arena.alloc(ty), or_null: false },
                None => Kind::Call(self.arena.alloc(Call::new(name, value))),
            };
            return Ok(Some(self.node(kind, start)));
        }
        let span = self.since(start);
        let value = self.semantics.typed_literal((self.arena, self.dialect), kind, text, span);
        Ok(Some(self.constant(value.map_err(|error| self.unless_other_type(kind, span, error))?, start)))
    }

    /// Whether an interval without its keyword, as in `1 DAY`, is at `ahead`.
    pub(super) fn at_loose_interval(&self, ahead: usize) -> bool {
        let unit = || self.word_ahead(ahead + 1).trim_end_matches('S');
        self.has(Feature::LooseIntervals) && matches!(unit(), "YEAR" | "MONTH" | "DAY" | "HOUR" | "MINUTE" | "SECOND")
    }

    /// Whether the current word, `INTERVAL`, starts an interval and is not a name.
    pub(super) fn at_interval(&self) -> bool {
        self.interval_amount_length(1) > 0 || (self.has(Feature::LooseIntervals) && self.word_ahead(1) == "(")
    }

    /// How many tokens the amount of an interval takes at `ahead`, or 0 if none is there.
    fn interval_amount_length(&self, ahead: usize) -> usize {
        let sign = usize::from(matches!(self.word_ahead(ahead), "+" | "-"));
        let has_unit = is_time_unit(self.word_ahead(ahead + sign + 1));
        match self.kind_ahead(ahead + sign) {
            Token::String if ahead == 1 && sign == 0 => 1,
            Token::String | Token::Number | Token::Template if has_unit => sign + 1,
            _ => 0,
        }
    }

    pub(super) fn interval(&mut self) -> Result<Expr<'a>> {
        let start = self.span();
        self.eat("INTERVAL");
        if self.word == "(" {
            let amount = self.parenthesized(Self::expr)?;
            let (unit_start, unit) = (self.span(), self.word.trim_end_matches('S'));
            self.skip(1);
            let unit = match self.eat("TO") {
                true => self.arena.format(format_args!("{unit} TO {}", self.take().to_ascii_uppercase())),
                false => unit,
            };
            return Ok(self.operator("interval", &[amount, self.word_constant(unit, unit_start)], start));
        }
        let mut units = self.arena.list(1);
        let text = loop {
            let negative = self.eat("-");
            self.eat("+");
            let amount = if self.kind() == Token::String { self.string()? } else { self.take() };
            if self.holds_template(amount) {
                return Err(Code::NotTranslated
                    .at(self.since(start), "an interval with a template in it is not translated")
                    .help("multiply instead, as in `${n} * INTERVAL 1 DAY`"));
            }
            if !is_time_unit(self.word) {
                break IntervalText::Text(amount);
            }
            let unit = self.unit_with_precision();
            if units.is_empty() && self.eat("TO") {
                let to = self.unit_with_precision();
                break IntervalText::Range { negative, text: amount, from: unit, to };
            }
            let negated = || amount.strip_prefix('-').unwrap_or_else(|| self.arena.format(format_args!("-{amount}")));
            units.push((if negative { negated() } else { amount }, unit));
            if !self.has(Feature::IntervalTerms) || self.interval_amount_length(0) == 0 {
                break IntervalText::Units(units.into_bump_slice());
            }
        };
        Ok(self.constant(self.semantics.interval((self.arena, self.dialect), text, self.since(start))?, start))
    }

    /// A unit, and the number of digits that may follow it, which only limits what is valid.
    pub(super) fn unit_with_precision(&mut self) -> &'a str {
        let unit = self.word;
        self.skip(1);
        if self.word == "(" && self.kind_ahead(1) == Token::Number {
            self.skip(self.past_parentheses(0));
        }
        unit
    }
}
