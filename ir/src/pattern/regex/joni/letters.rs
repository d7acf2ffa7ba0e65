//! Plain characters, and their other cases. Java's `(?i)` folds only ASCII, or with `(?u)` single characters.

use std::borrow::Cow;

use super::{Converted, Converter};

/// Letters that Joni folds to a letter whose other case they are not.
const THIRD_CASES: [(char, &str); 14] = [
    ('k', "\u{212A}"),
    ('s', "ſ"),
    ('å', "\u{212B}"),
    ('β', "ϐ"),
    ('ε', "ϵ"),
    ('θ', "ϑϴ"),
    ('ι', "\u{345}\u{1FBE}"),
    ('κ', "ϰ"),
    ('μ', "µ"),
    ('π', "ϖ"),
    ('ρ', "ϱ"),
    ('σ', "ς"),
    ('φ', "ϕ"),
    ('ω', "\u{2126}"),
];

/// The ASCII letters that Joni also finds as one character, and what then matches them.
const LIGATURES: [(&str, &str); 7] = [
    ("ffi", "(?:ffi|ﬀi|fﬁ|ﬃ)"),
    ("ffl", "(?:ffl|ﬀl|fﬂ|ﬄ)"),
    ("ff", "(?:ff|ﬀ)"),
    ("fi", "(?:fi|ﬁ)"),
    ("fl", "(?:fl|ﬂ)"),
    ("ss", "(?:[sſ]{2}|[ßẞ])"),
    ("st", "(?:[sſ]t|[ﬅﬆ])"),
];

/// A character as the author wrote it, unless the two notations read that otherwise.
pub fn written(letter: char, source: &str) -> Cow<'_, str> {
    let is_alike = match source.as_bytes() {
        [b'\\', b'x', b'{', ..] => true,
        [b'\\', b'x', _, _] => letter.is_ascii(),
        [b'\\', b'x' | b'0' | b'c', ..] => false,
        [b'\\', b'u', ..] => source.len() == 6,
        _ => true,
    };
    match u32::from(letter) {
        _ if is_alike => source.into(),
        code @ ..128 => format!(r"\x{code:02X}").into(),
        code => format!(r"\x{{{code:X}}}").into(),
    }
}

fn only(mut letters: impl Iterator<Item = char>) -> Option<char> {
    letters.next().filter(|_| letters.next().is_none())
}

impl Converter<'_> {
    /// The other cases that the source matches, and the output would not unasked.
    fn other_cases(&self, letter: char) -> Converted<String> {
        let folds_unicode = !self.to_joni || self.flags.unicode_case;
        let mut others = String::new();
        if letter.is_ascii_alphabetic() && self.spells_out_case {
            others.push(char::from(letter as u8 ^ 0x20));
        }
        if !folds_unicode || self.subject.ascii && letter.is_ascii() {
            return Ok(others);
        }
        let upper = only(letter.to_uppercase());
        let Some(lower) = upper.and_then(|upper| only(upper.to_lowercase())).filter(|_| letter != 'ı') else {
            return Err("a letter with unusual cases where case is ignored");
        };
        if !letter.is_ascii() {
            others.extend([lower].into_iter().chain(upper.filter(|&upper| upper != lower)));
        }
        if !self.subject.simple_case {
            others.extend(THIRD_CASES.iter().filter(|(known, _)| *known == lower).map(|(_, third)| *third));
            others.push_str(if lower == 'i' && self.to_joni { "İı" } else { "" });
        }
        Ok(others.replace(letter, ""))
    }

    fn note_folding(&mut self, letter: char) {
        let is_alike = match letter.to_ascii_lowercase() {
            'k' | 's' | 'f' => self.subject.simple_case,
            'i' => self.subject.simple_case || !self.flags.unicode_case,
            _ => letter.is_ascii() || letter.to_uppercase().eq(letter.to_lowercase()),
        };
        self.folds_otherwise |= !is_alike;
    }

    pub(super) fn letter(&mut self, letter: char, source: &str) -> Converted<()> {
        let source = written(letter, source);
        if self.flags.ignore_case {
            self.note_folding(letter);
        }
        if !self.flags.ignore_case || (self.to_joni && !self.spells_out_case) {
            self.out.push_str(&source);
        } else if let Some(either) = self.ligature(letter) {
            self.out.push_str(either);
        } else {
            match &self.other_cases(letter)?[..] {
                "" => self.out.push_str(&source),
                others => self.out.extend(["[", &source, others, "]"]),
            }
        }
        Ok(())
    }

    /// Takes the rest of a ligature's letters, if they follow and no count is for the last.
    fn ligature(&mut self, first: char) -> Option<&'static str> {
        let applies = !self.to_joni && !self.subject.simple_case && !self.group.looks_behind;
        LIGATURES.iter().filter(|_| applies).find_map(|&(letters, either)| {
            let (next, rest) = self.rest.split_at_checked(letters.len() - 1)?;
            let is_there = letters.starts_with(first.to_ascii_lowercase()) && next.eq_ignore_ascii_case(&letters[1..]);
            (is_there && !rest.starts_with(['*', '+', '?', '{'])).then(|| self.rest = rest).map(|()| either)
        })
    }

    /// Adds to a class the other cases of a range in it.
    pub(super) fn other_cases_of(&mut self, low: char, high: char) -> Converted<()> {
        const MAX_ADDED: usize = 256;
        if !self.flags.ignore_case {
            return Ok(());
        }
        let mut added = Vec::new();
        for letter in (low..=high).filter(|letter| letter.is_lowercase() || letter.is_uppercase()) {
            self.note_folding(letter);
            if !self.to_joni || self.spells_out_case {
                added.extend(self.other_cases(letter)?.chars().filter(|other| !(low..=high).contains(other)));
            }
            if added.len() > MAX_ADDED {
                return Err("a wide range where case is ignored");
            }
        }
        added.sort_unstable();
        // A dash that stood last would now make a range.
        if !added.is_empty() && self.out.ends_with('-') && !self.out.ends_with(r"\-") {
            self.out.insert(self.out.len() - 1, '\\');
        }
        for run in added.chunk_by(|a, b| u32::from(*b) - u32::from(*a) <= 1) {
            match *run {
                [first, _, .., last] => self.out.extend([first, '-', last]),
                _ => self.out.extend(run),
            }
        }
        Ok(())
    }
}
