//! What the engines' rows of the family `json` share.
