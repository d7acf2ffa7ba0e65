//! Places in SQL text.

use serde::Serialize;

/// A range of bytes. Within the IR it counts from the start of the statement's own text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Span {
    /// The first byte.
    pub start: u32,
    /// One past the last byte.
    pub end: u32,
}

impl Span {
    /// The place of a node that a rewrite made up.
    pub const NONE: Span = Span { start: 0, end: 0 };

    /// The span of `start..end`. Scripts are limited in size, so offsets fit.
    pub fn new(start: usize, end: usize) -> Span {
        Span { start: start as u32, end: end as u32 }
    }

    /// Whether the span covers no text.
    pub fn is_none(self) -> bool {
        self.start == self.end
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    /// This span, or `other` if this one covers no text.
    pub fn or(self, other: Span) -> Span {
        if self.is_none() { other } else { self }
    }

    /// The span as an index into its text.
    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// How one statement was laid out, so that a printer can reuse the author's spacing, case and comments.
#[derive(Clone, Copy, Debug)]
pub struct SourceText<'a> {
    /// The statement with the blanks and comments before it, and without its semicolon.
    pub text: &'a str,
    pub tokens: &'a [Span],
    pub comments: &'a [Span],
    /// Whether the author writes function names in lower case, if the statement calls any.
    pub lower_case_functions: Option<bool>,
}
