//! Patterns over text.

mod read;

use std::fmt::{self, Write};

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum TextPattern<'a> {
    /// `escape` is the character that the author chose, a hint for the printer.
    Like { parts: &'a [LikePart<'a>], escape: char },
    /// What takes the place of a regular expression's match.
    Replacement(&'a [ReplacementPart<'a>]),
    /// A format in the style of `printf`.
    Format(&'a [FormatPart<'a>]),
}

/// What makes a wildcard of `LIKE` plain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LikeEscape {
    None,
    Is(char),
    /// A backslash, which before anything else is plain itself.
    BeforeWildcards,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum LikePart<'a> {
    Text(&'a str),
    /// `_`
    One,
    /// `%`
    Many,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum ReplacementPart<'a> {
    Text(&'a str),
    /// What this group matched, if anything. Group 0 is the whole match.
    Group(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum FormatPart<'a> {
    Text(&'a str),
    Value(Conversion<'a>),
}

/// `%[index$][flags][width][.precision]letter`
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct Conversion<'a> {
    /// Which value it shows, from 1. `None` is the one after the last that had no index.
    pub index: Option<u16>,
    pub flags: &'a str,
    pub width: Option<u16>,
    pub precision: Option<u16>,
    pub letter: char,
}

impl<'a> TextPattern<'a> {
    /// A format's conversions, each with the place from 1 of the value that it shows.
    pub fn conversions(&self) -> impl Iterator<Item = (usize, Conversion<'a>)> + use<'a> {
        let (parts, mut last) = (if let TextPattern::Format(parts) = *self { parts } else { &[] }, 0);
        parts.iter().filter_map(move |part| {
            let FormatPart::Value(conversion) = *part else { return None };
            last += usize::from(conversion.index.is_none());
            Some((conversion.index.map_or(last, usize::from), conversion))
        })
    }
}

impl LikePart<'_> {
    /// Whether the parts are plain text with at most a `%` at each end.
    pub fn is_affix(parts: &[Self]) -> bool {
        let parts = parts.strip_prefix(&[LikePart::Many]).unwrap_or(parts);
        matches!(parts.strip_suffix(&[LikePart::Many]).unwrap_or(parts), [] | [LikePart::Text(_)])
    }
}

/// The usual notation: SQL's for `LIKE`, and Java's for the others.
impl fmt::Display for TextPattern<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            TextPattern::Like { parts, escape } => parts.iter().try_for_each(|part| match part {
                LikePart::Text(text) => escaped(f, text, escape, &['%', '_']),
                LikePart::One => f.write_char('_'),
                LikePart::Many => f.write_char('%'),
            }),
            TextPattern::Replacement(parts) => parts.iter().enumerate().try_for_each(|(position, part)| match part {
                ReplacementPart::Text(text) => {
                    // A digit would be read as more of the group's number.
                    if position > 0 && text.starts_with(|letter: char| letter.is_ascii_digit()) {
                        f.write_char('\\')?;
                    }
                    escaped(f, text, '\\', &['$'])
                }
                ReplacementPart::Group(number) => write!(f, "${number}"),
            }),
            TextPattern::Format(parts) => parts.iter().try_for_each(|part| match part {
                FormatPart::Text(text) => escaped(f, text, '%', &[]),
                FormatPart::Value(value) => value.fmt(f),
            }),
        }
    }
}

impl fmt::Display for Conversion<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('%')?;
        self.index.map_or(Ok(()), |index| write!(f, "{index}$"))?;
        f.write_str(self.flags)?;
        self.width.map_or(Ok(()), |width| write!(f, "{width}"))?;
        self.precision.map_or(Ok(()), |precision| write!(f, ".{precision}"))?;
        f.write_char(self.letter)
    }
}

fn escaped(f: &mut fmt::Formatter<'_>, text: &str, escape: char, special: &[char]) -> fmt::Result {
    text.chars().try_for_each(|letter| {
        if letter == escape || special.contains(&letter) {
            f.write_char(escape)?;
        }
        f.write_char(letter)
    })
}
