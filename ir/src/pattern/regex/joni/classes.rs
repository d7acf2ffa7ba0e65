//! Escapes, and classes of characters.

use super::letters::written;
use super::{Converted, Converter, Escape, MALFORMED};

/// Each name, Java's meaning of it, and Joni's meaning in Java's notation.
const POSIX: [(&str, &str, Option<&str>); 13] = [
    ("Alpha", "a-zA-Z", Some(r"\p{IsAlphabetic}")),
    ("Digit", "0-9", Some(r"\p{Nd}")),
    ("Alnum", "a-zA-Z0-9", Some(r"\p{IsAlphabetic}\p{Nd}")),
    ("Lower", "a-z", Some(r"\p{IsLowercase}")),
    ("Upper", "A-Z", Some(r"\p{IsUppercase}")),
    ("Punct", r"!-/:-@\[-`{-~", Some(r"\p{P}")),
    ("Space", r"\s", Some(r"\p{IsWhite_Space}")),
    ("Blank", r" \t", Some(r"\p{Zs}\t")),
    ("Cntrl", r"\x00-\x1F\x7F", Some(r"\p{Cc}")),
    ("XDigit", "0-9a-fA-F", Some("0-9a-fA-F")),
    ("ASCII", r"\x00-\x7F", Some(r"\x00-\x7F")),
    ("Graph", "!-~", None),
    ("Print", " -~", None),
];

/// Java writes `Is` before these, and Joni does not.
const SCRIPTS: [&str; 15] = [
    "Alphabetic",
    "Arabic",
    "Cyrillic",
    "Devanagari",
    "Greek",
    "Han",
    "Hangul",
    "Hebrew",
    "Hiragana",
    "Ideographic",
    "Katakana",
    "Latin",
    "Lowercase",
    "Thai",
    "Uppercase",
];

const WHITE_SPACE: &str = r"\t-\r\x1C- \u1680\u2000-\u2006\u2008-\u200A\u2028\u2029\u205F\u3000";
const HORIZONTAL_SPACE: &str = r" \t\u00A0\u1680\u180E\u2000-\u200A\u202F\u205F\u3000";
const VERTICAL_SPACE: &str = r"\n-\r\u0085\u2028\u2029";

fn bracketed(members: &str, negated: bool) -> String {
    format!("[{}{members}]", if negated { "^" } else { "" })
}

impl Converter<'_> {
    /// After a backslash.
    pub(super) fn escape(&mut self) -> Converted<Escape> {
        let letter = self.next()?;
        let negated = letter.is_ascii_uppercase();
        Ok(Escape::Character(match letter {
            'd' | 'D' | 's' | 'S' | 'w' | 'W' => return Ok(Escape::Class(format!("\\{letter}"))),
            'h' | 'H' if self.to_joni => return Ok(Escape::Class(bracketed(HORIZONTAL_SPACE, negated))),
            'v' | 'V' if self.to_joni => return Ok(Escape::Class(bracketed(VERTICAL_SPACE, negated))),
            'p' | 'P' => {
                let start = self.rest;
                let name = if self.eat("{") { self.until('}')? } else { self.next().map(|_| self.since(start))? };
                return self.property(name, negated).map(Escape::Class);
            }
            't' => '\t',
            'n' => '\n',
            'r' => '\r',
            'f' => '\x0C',
            'a' => '\x07',
            'e' => '\x1B',
            'c' => char::from(u8::try_from(self.next()?).map_err(|_| MALFORMED)? & 0x1F),
            'x' | 'u' | '0' => self.code(letter)?,
            _ if letter.is_ascii_alphanumeric() => return Ok(Escape::Other(letter)),
            _ => letter,
        }))
    }

    fn digits(&mut self, most: usize, radix: u32) -> u32 {
        let count = self.rest.bytes().take(most).take_while(|&digit| char::from(digit).is_digit(radix)).count();
        let (digits, rest) = self.rest.split_at(count);
        self.rest = rest;
        u32::from_str_radix(digits, radix).unwrap_or(0)
    }

    fn code(&mut self, kind: char) -> Converted<char> {
        let code = match kind {
            'x' if self.eat("{") => u32::from_str_radix(self.until('}')?, 16).map_err(|_| MALFORMED)?,
            'x' => Some(self.digits(2, 16)).filter(|&code| code < 128 || self.to_joni).ok_or("a byte beyond ASCII")?,
            'u' => match self.digits(4, 16) {
                high @ 0xD800..0xDC00 if self.to_joni && self.eat(r"\u") => {
                    0x10000 + ((high & 0x3FF) << 10 | self.digits(4, 16) & 0x3FF)
                }
                code => code,
            },
            _ => self.digits(if self.to_joni && self.rest.starts_with(['0', '1', '2', '3']) { 3 } else { 2 }, 8),
        };
        char::from_u32(code).ok_or("half of a surrogate pair")
    }

    fn property(&mut self, name: &str, negated: bool) -> Converted<String> {
        const UNKNOWN: &str = "a property that only one of the two has";
        let named = |prefix, name: &str| format!("\\{}{{{prefix}{name}}}", if negated { 'P' } else { 'p' });
        let bare = name.strip_prefix("Is").unwrap_or(name);
        let is_category = bare.len() <= 2 && bare.starts_with(['L', 'M', 'N', 'P', 'S', 'Z', 'C']);
        let is_cased = matches!(bare, "Lu" | "Ll" | "Lt") || bare.contains("ower") || bare.contains("pper");
        if self.flags.ignore_case && is_cased {
            return Err("a class of one case where case is ignored");
        }
        if let Some((_, java, joni)) = POSIX.iter().find(|(known, ..)| known.eq_ignore_ascii_case(name)) {
            self.folds_otherwise |= self.flags.ignore_case && !self.subject.simple_case;
            return Ok(bracketed(if self.to_joni { java } else { joni.ok_or(UNKNOWN)? }, negated));
        }
        match bare {
            "javaWhitespace" if self.to_joni => Ok(bracketed(WHITE_SPACE, negated)),
            // Joni's tables are from before Georgian had case.
            "Ll" if self.to_joni && !self.subject.ascii => Ok(bracketed(r"\p{Ll}ა-ჺჽ-ჿ", negated)),
            _ if is_category || name.starts_with("In") => Ok(named("", bare)),
            _ if SCRIPTS.contains(&bare) => Ok(named(if self.to_joni { "" } else { "Is" }, bare)),
            _ => Err(UNKNOWN),
        }
    }

    /// After `[`.
    pub(super) fn class(&mut self, depth: u32) -> Converted<()> {
        const MAX_DEPTH: u32 = 32;
        let negated = self.eat("^");
        self.out.push_str(if negated { "[^" } else { "[" });
        let start = self.out.len();
        loop {
            let is_first = self.out.len() == start;
            if !is_first && self.eat("]") {
                self.out.push(']');
                return Ok(());
            } else if !self.to_joni && self.eat("[:") {
                let (negated, name) = (self.eat("^"), self.until(']')?);
                let class = self.property(name.strip_suffix(':').ok_or(MALFORMED)?, negated)?;
                self.push_class(&class, negated)?;
            } else if self.eat("[") {
                // Java 8 leaves an inner class out of the negation, and later versions do not.
                if negated || depth == MAX_DEPTH {
                    return Err("a class inside a negated one");
                }
                self.class(depth + 1)?;
            } else if self.eat("&&") {
                self.out.push_str("&&");
            } else {
                self.members(is_first, negated)?;
            }
        }
    }

    fn push_class(&mut self, class: &str, in_negated: bool) -> Converted<()> {
        if class.starts_with("[^") && in_negated && !self.to_joni {
            return Err("a class inside a negated one");
        }
        let inside = class.strip_prefix('[').and_then(|class| class.strip_suffix(']'));
        self.out.push_str(inside.filter(|inside| !inside.starts_with('^')).unwrap_or(class));
        Ok(())
    }

    fn member(&mut self) -> Converted<Escape> {
        Ok(match self.next()? {
            '\\' => self.escape()?,
            letter => Escape::Character(letter),
        })
    }

    fn at_range(&self) -> bool {
        self.rest.starts_with('-') && !self.rest[1..].starts_with([']', '['])
    }

    /// One character, range or escaped class between brackets.
    fn members(&mut self, is_first: bool, negated: bool) -> Converted<()> {
        let start = self.rest;
        let low = match self.member()? {
            Escape::Character(low) => low,
            Escape::Class(_) if self.at_range() && !self.to_joni => return Err("a range that starts with a class"),
            Escape::Class(class) => return self.push_class(&class, negated),
            Escape::Other(_) => return Err("an escape that the two read otherwise"),
        };
        let is_special = (low == '-' && !is_first && !self.rest.starts_with(']'))
            || (low == ':' && is_first && self.out.ends_with("[["));
        if is_special && self.since(start).len() == 1 {
            self.out.push('\\');
        }
        self.out.push_str(&written(low, self.since(start)));
        let mut high = low;
        if self.at_range() && self.eat("-") {
            let start = self.rest;
            let Escape::Character(last) = self.member()? else { return Err(MALFORMED) };
            high = last;
            self.out.extend(["-", &written(high, self.since(start))]);
            // Joni drops a dash that follows a range.
            if !self.to_joni && self.at_range() {
                self.next()?;
            }
        }
        self.other_cases_of(low, high)
    }
}
