//! What the engines' rows of the family `number` share.
