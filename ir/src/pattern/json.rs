//! JSON paths.

/// The steps from the top of a document to a value.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct JsonPath<'a>(pub &'a [JsonStep<'a>]);

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum JsonStep<'a> {
    /// A member of an object.
    Key(&'a str),
    /// An element of an array, from 0.
    Index(u32),
    /// Every element of an array.
    Each,
}
