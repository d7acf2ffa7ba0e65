//! The grammar of a source dialect.

/// The lexical choices that set dialects apart.
pub struct Syntax {
    pub identifier_quote: u8,
    pub string_quotes: &'static [u8],
    /// A backslash keeps the next character from ending a string.
    pub backslash_escapes: bool,
    pub nested_comments: bool,
    /// A backslash at the end of a `--` comment continues it on the next line.
    pub continued_comments: bool,
}
