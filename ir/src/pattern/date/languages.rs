//! The languages in which engines write date patterns.

use super::DatePart::{self, Field, Optional, Text};
use crate::Arena;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateLanguage {
    /// `java.time.format.DateTimeFormatter`
    JavaTime,
    /// `java.text.SimpleDateFormat`
    Simple,
    Joda,
    /// `%Y-%m-%d`
    MySql,
}

const MAX_NESTING: usize = 16;

/// Of two letters for one field, the first is written.
const MYSQL: &[(char, char, usize)] = &[
    ('Y', 'y', 4),
    ('y', 'C', 2),
    ('m', 'M', 2),
    ('c', 'M', 1),
    ('b', 'M', 3),
    ('M', 'M', 4),
    ('d', 'd', 2),
    ('e', 'd', 1),
    ('j', 'D', 3),
    ('a', 'E', 3),
    ('W', 'E', 4),
    ('H', 'H', 2),
    ('k', 'H', 1),
    ('h', 'h', 2),
    ('I', 'h', 2),
    ('l', 'h', 1),
    ('i', 'm', 2),
    ('s', 's', 2),
    ('S', 's', 2),
    ('f', 'S', 6),
    ('p', 'a', 1),
    ('x', 'R', 4),
    ('v', 'I', 2),
];

impl DateLanguage {
    /// `None` if the text is malformed, or has a symbol without a [`DatePart`].
    pub fn parse<'a>(self, arena: &'a Arena, mut text: &str) -> Option<&'a [DatePart<'a>]> {
        match self {
            DateLanguage::MySql => mysql_parts(arena, text),
            _ => self.java_parts(arena, &mut text, 0).filter(|_| text.is_empty()),
        }
    }

    /// Whether the language has the part.
    pub fn has(self, part: &DatePart<'_>) -> bool {
        match *part {
            Text(_) => true,
            Field(symbol, width) => self.letters(symbol, width).is_some(),
            Optional(parts) => self == DateLanguage::JavaTime && parts.iter().all(|part| self.has(part)),
        }
    }

    /// The pattern's text. A field that the language lacks keeps its symbol.
    pub fn print(self, parts: &[DatePart<'_>]) -> String {
        let mut out = String::new();
        for part in parts {
            match (*part, self) {
                (Text(text), DateLanguage::MySql) => out += &text.replace('%', "%%"),
                (Text(text), _) => out += &quoted(text),
                (Field(symbol, width), _) => {
                    let (letter, count) = self.letters(symbol, width).unwrap_or((symbol, width));
                    out.extend((self == DateLanguage::MySql).then_some('%'));
                    out.extend(std::iter::repeat_n(letter, count));
                }
                (Optional(parts), _) => out += &format!("[{}]", self.print(parts)),
            }
        }
        out
    }

    /// The field that a run of one letter stands for.
    fn field(self, letter: char, count: usize) -> Option<(char, usize)> {
        use DateLanguage::*;
        Some(match (self, letter, count) {
            (JavaTime, 'u', _) => ('y', count),
            (JavaTime, 'e' | 'c', 3..) => ('E', count),
            (JavaTime, 'c', 1) => ('e', 1),
            (JavaTime, ..) => ("GyMLdDEHhKkmsSaQqFzXxZVOYwWeB".contains(letter)).then_some((letter, count))?,
            (_, 'M' | 'E' | 'z', _) => (letter, count.min(4)),
            (_, 'a' | 'G', _) => (letter, 1),
            (_, 'y' | 'd' | 'D' | 'H' | 'h' | 'K' | 'k' | 'm' | 's', _) => (letter, count),
            (Simple, 'L', _) => ('M', count.min(4)),
            (Simple, 'Y' | 'w' | 'W', _) | (Simple, 'X', ..=3) | (Joda, 'S', _) => (letter, count),
            (Simple, 'Z', _) | (Joda, 'Z', 1) => ('Z', 1),
            (Simple, 'u', _) | (Joda, 'e', _) => ('i', count),
            (Simple, 'F', _) => ('f', count),
            (Simple, 'S', _) => ('l', count),
            (Joda, 'Y', _) => ('y', count),
            (Joda, 'x', _) => ('R', count),
            (Joda, 'w', _) => ('I', count),
            (Joda, 'Z', 2) => ('x', 3),
            (Joda, 'Z', _) => ('V', 2),
            _ => return None,
        })
    }

    /// The letter that writes a field, and its count.
    fn letters(self, symbol: char, width: usize) -> Option<(char, usize)> {
        use DateLanguage::*;
        let letter = match (self, symbol, width) {
            (MySql, 'y', 2) => return Some(('y', 1)),
            (MySql, ..) => {
                let width = if symbol == 'E' { width.max(3) } else { width };
                return MYSQL.iter().find(|known| (known.1, known.2) == (symbol, width)).map(|known| (known.0, 1));
            }
            (_, 'C', 2) => 'y',
            (JavaTime | Joda, 'l', 3) | (Simple, 'l', _) | (Simple, 'S', 3) => 'S',
            (JavaTime, 'd' | 'H' | 'h' | 'K' | 'k' | 'm' | 's' | 'w' | 'e', 3..) => return None,
            (JavaTime, 'D', 4..) | (JavaTime, 'W', 2..) | (JavaTime, 'R' | 'I' | 'i' | 'f' | 'l', _) => return None,
            (JavaTime, ..) => symbol,
            (_, 'M' | 'L' | 'E' | 'z', 5..) | (_, 'G' | 'X' | 'Z', 4..) => return None,
            (_, 'L', _) => 'M',
            (_, 'y' | 'M' | 'd' | 'D' | 'E' | 'H' | 'h' | 'K' | 'k' | 'm' | 's' | 'a' | 'G', _) => symbol,
            (Simple, 'Y' | 'w' | 'W' | 'X' | 'Z' | 'z', _) | (Joda, 'S', _) => symbol,
            (Simple, 'i', _) => 'u',
            (Simple, 'f', _) => 'F',
            (Joda, 'i', _) => 'e',
            (Joda, 'R', _) => 'x',
            (Joda, 'I', _) => 'w',
            (Joda, 'Z', _) | (Joda, 'x', 2) => return Some(('Z', 1)),
            (Joda, 'x', 3) => return Some(('Z', 2)),
            (Joda, 'V', _) => return Some(('Z', 3)),
            _ => return None,
        };
        Some((letter, width))
    }

    /// Reads parts up to the end of the text or of the optional section.
    fn java_parts<'a>(self, arena: &'a Arena, text: &mut &str, depth: usize) -> Option<&'a [DatePart<'a>]> {
        let has_sections = self == DateLanguage::JavaTime;
        let mut found = arena.list(8);
        let (mut plain, mut quoted) = (String::new(), false);
        while let Some(letter) = text.chars().next().filter(|&letter| quoted || !has_sections || letter != ']') {
            let before = std::mem::replace(text, &text[letter.len_utf8()..]);
            let part = match letter {
                // To `java.time`, three quotes in a row open a quotation that starts with a quote.
                '\'' if text.starts_with('\'') && (quoted || !has_sections || !text.starts_with("''")) => {
                    *text = &text[1..];
                    plain.push(letter);
                    continue;
                }
                '\'' => {
                    quoted = !quoted;
                    continue;
                }
                '[' if !quoted && has_sections && depth < MAX_NESTING => {
                    let inside = self.java_parts(arena, text, depth + 1)?;
                    *text = text.strip_prefix(']').unwrap_or(text);
                    Optional(inside)
                }
                _ if !quoted && letter.is_ascii_alphabetic() => {
                    *text = text.trim_start_matches(letter);
                    let (symbol, width) = self.field(letter, before.len() - text.len())?;
                    Field(symbol, width)
                }
                _ => {
                    plain.push(letter);
                    continue;
                }
            };
            found.extend(taken(arena, &mut plain).into_iter().chain([part]));
        }
        found.extend(taken(arena, &mut plain));
        (!quoted).then(|| found.into_bump_slice())
    }
}

/// A `%` before any other character stands for that character.
fn mysql_parts<'a>(arena: &'a Arena, text: &str) -> Option<&'a [DatePart<'a>]> {
    let (mut found, mut plain, mut letters) = (arena.list(8), String::new(), text.chars());
    while let Some(letter) = letters.next() {
        let Some(code) = (letter == '%').then(|| letters.next()).flatten() else {
            plain.extend((letter != '%').then_some(letter));
            continue;
        };
        let parts = match (code, MYSQL.iter().find(|known| known.0 == code)) {
            (_, Some(&(_, symbol, width))) => &[Field(symbol, width)][..],
            ('T', _) => mysql_parts(arena, "%H:%i:%s")?,
            ('r', _) => mysql_parts(arena, "%h:%i:%s %p")?,
            ('D' | 'U' | 'u' | 'V' | 'w' | 'X', _) => return None,
            _ => {
                plain.push(code);
                continue;
            }
        };
        found.extend(taken(arena, &mut plain).into_iter().chain(parts.iter().copied()));
    }
    found.extend(taken(arena, &mut plain));
    Some(found.into_bump_slice())
}

/// The text gathered so far, which is then cleared.
fn taken<'a>(arena: &'a Arena, plain: &mut String) -> Option<DatePart<'a>> {
    let part = (!plain.is_empty()).then(|| Text(arena.str(plain)));
    plain.clear();
    part
}

fn quoted(text: &str) -> String {
    let is_special = |letter: char| letter.is_ascii_alphabetic() || "[]{}#".contains(letter);
    let text = text.replace('\'', "''");
    match text.find(is_special).zip(text.rfind(is_special)) {
        // A quote beside the opening or closing one would read as another pair.
        _ if text.contains("''''") || (text.contains('\'') && text.contains(is_special)) => {
            let inside = text.trim_start_matches('\'');
            format!("{}'{inside}'", &text[..text.len() - inside.len()])
        }
        Some((first, last)) => format!("{}'{}'{}", &text[..first], &text[first..=last], &text[last + 1..]),
        None => text,
    }
}
