//! What the engines' rows of the family `text` share.
