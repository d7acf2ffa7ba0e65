//! JSON text and URLs.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum JsonOp {
    /// `(json, key)`: the text of a member of the top-level object.
    Member,
}
