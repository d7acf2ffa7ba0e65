//! What the engines' rows of the family `collection` share.
