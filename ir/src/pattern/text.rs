//! Patterns over text.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextPattern<'a>(pub &'a str);
