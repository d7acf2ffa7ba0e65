//! What the engines' rows of the family `time` share.
