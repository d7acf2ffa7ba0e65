//! JSON paths.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JsonPath<'a>(pub &'a str);
