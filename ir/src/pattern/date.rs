//! Date formats.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DatePattern<'a>(pub &'a str);
