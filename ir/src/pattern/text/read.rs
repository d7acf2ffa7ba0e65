//! Reads `LIKE` patterns, replacements and formats. What is malformed or unusual stays a plain string.

use super::{Conversion, FormatPart, LikeEscape, LikePart, ReplacementPart, TextPattern};
use crate::pattern::regex::Regex;
use crate::{Arena, List};

/// A list of parts in which characters that follow each other become one.
struct Parts<'a, T> {
    arena: &'a Arena,
    parts: List<'a, T>,
    text: String,
    as_part: fn(&'a str) -> T,
}

impl<'a, T: Copy> Parts<'a, T> {
    fn new(arena: &'a Arena, as_part: fn(&'a str) -> T) -> Self {
        Parts { arena, parts: arena.list(4), text: String::new(), as_part }
    }

    fn end_text(&mut self) {
        if !self.text.is_empty() {
            self.parts.push((self.as_part)(self.arena.str(&self.text)));
            self.text.clear();
        }
    }

    fn push(&mut self, part: T) {
        self.end_text();
        self.parts.push(part);
    }

    fn finish(mut self) -> &'a [T] {
        self.end_text();
        self.parts.into_bump_slice()
    }
}

impl<'a> TextPattern<'a> {
    pub fn like(arena: &'a Arena, text: &str, escape: LikeEscape) -> Option<Self> {
        let (mut parts, mut letters) = (Parts::new(arena, LikePart::Text), text.chars().peekable());
        while let Some(letter) = letters.next() {
            match (letter, escape) {
                (_, LikeEscape::Is(escape)) if letter == escape => {
                    parts.text.push(letters.next().filter(|next| ['%', '_', escape].contains(next))?)
                }
                ('\\', LikeEscape::BeforeWildcards) => {
                    parts.text.push(letters.next_if(|next| matches!(next, '%' | '_')).unwrap_or(letter))
                }
                ('_', _) => parts.push(LikePart::One),
                ('%', _) => parts.push(LikePart::Many),
                _ => parts.text.push(letter),
            }
        }
        let escape = if let LikeEscape::Is(escape) = escape { escape } else { '\\' };
        Some(TextPattern::Like { parts: parts.finish(), escape })
    }

    pub fn replacement(arena: &'a Arena, text: &str, regex: Option<&'a str>) -> Option<Self> {
        let (mut parts, mut letters) = (Parts::new(arena, ReplacementPart::Text), text.chars().peekable());
        while let Some(letter) = letters.next() {
            match letter {
                '\\' => parts.text.push(letters.next()?),
                '$' => {
                    let mut group = letters.next()?.to_digit(10)?;
                    // Java reads more digits for as long as there is such a group.
                    while let Some(digit) = letters.peek().and_then(|next| next.to_digit(10)) {
                        let longer = group.checked_mul(10)?.checked_add(digit)?;
                        if longer > Regex::parse(arena, regex?)?.groups {
                            break;
                        }
                        group = longer;
                        letters.next();
                    }
                    parts.push(ReplacementPart::Group(group));
                }
                _ => parts.text.push(letter),
            }
        }
        Some(TextPattern::Replacement(parts.finish()))
    }

    pub fn format(arena: &'a Arena, mut text: &'a str) -> Option<Self> {
        let mut parts = Parts::new(arena, FormatPart::Text);
        while let Some((before, rest)) = text.split_once('%') {
            parts.text.push_str(before);
            let end = rest.find(|letter: char| letter.is_ascii_alphabetic() || letter == '%')?;
            match (&rest[..end], char::from(rest.as_bytes()[end])) {
                ("", '%') => parts.text.push('%'),
                ("", 'n') => parts.text.push('\n'),
                (_, '%' | 'n' | 't' | 'T') => return None,
                (options, letter) => parts.push(FormatPart::Value(conversion(options, letter)?)),
            }
            text = &rest[end + 1..];
        }
        parts.text.push_str(text);
        Some(TextPattern::Format(parts.finish()))
    }
}

fn conversion(options: &str, letter: char) -> Option<Conversion<'_>> {
    let number = |digits: &str| if digits.is_empty() { Some(None) } else { digits.parse().ok().map(Some) };
    let (index, options) = options.split_once('$').unwrap_or(("", options));
    let sizes = options.trim_start_matches(['-', '#', '+', ' ', '0', ',', '(']);
    let (width, precision) = sizes.split_once('.').unwrap_or((sizes, ""));
    let flags = &options[..options.len() - sizes.len()];
    Some(Conversion { index: number(index)?, flags, width: number(width)?, precision: number(precision)?, letter })
}
