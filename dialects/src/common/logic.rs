//! What the engines' rows of the family `logic` share.
