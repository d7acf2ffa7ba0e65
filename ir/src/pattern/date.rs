//! Date formats.

use std::fmt::{self, Write};

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct DatePattern<'a> {
    pub parts: &'a [DatePart<'a>],
    /// The symbols mean what they do to `SimpleDateFormat`, which reads numbers of any width and ignores text after
    /// the pattern's end. Otherwise they mean what they do to `java.time`, strict but for letter case.
    pub legacy: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum DatePart<'a> {
    Text(&'a str),
    /// A symbol of Unicode's date patterns, such as `M` for the month, and how often it is repeated.
    Field(char, usize),
    /// Parts that parsing skips if they do not match.
    Optional(&'a [DatePart<'a>]),
}

impl<'a> DatePattern<'a> {
    pub fn exact(parts: &'a [DatePart<'a>]) -> Self {
        DatePattern { parts, legacy: false }
    }

    /// Whether any field, given as its symbol and width, passes the test.
    pub fn has(&self, test: impl Fn(char, usize) -> bool + Copy) -> bool {
        self.parts.iter().any(|part| match *part {
            DatePart::Text(_) => false,
            DatePart::Field(symbol, width) => test(symbol, width),
            DatePart::Optional(parts) => DatePattern { parts, ..*self }.has(test),
        })
    }

    /// Whether any field has one of these symbols.
    pub fn has_any(&self, symbols: &str) -> bool {
        self.has(|symbol, _| symbols.contains(symbol))
    }
}

/// The pattern in Java's syntax.
impl fmt::Display for DatePattern<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parts.iter().try_for_each(|part| match *part {
            DatePart::Field(symbol, width) => (0..width).try_for_each(|_| f.write_char(symbol)),
            DatePart::Optional(parts) => write!(f, "[{}]", DatePattern { parts, ..*self }),
            DatePart::Text(text) => {
                let is_special = |letter: char| letter.is_ascii_alphabetic() || "[]{}#".contains(letter);
                let text = text.replace('\'', "''");
                match text.find(is_special).zip(text.rfind(is_special)) {
                    // A quote beside the opening or closing one would read as another pair.
                    _ if text.contains("''''") || (text.contains('\'') && text.contains(is_special)) => {
                        let inside = text.trim_start_matches('\'');
                        write!(f, "{}'{inside}'", &text[..text.len() - inside.len()])
                    }
                    Some((first, last)) => {
                        write!(f, "{}'{}'{}", &text[..first], &text[first..=last], &text[last + 1..])
                    }
                    None => f.write_str(&text),
                }
            }
        })
    }
}
