//! What the engines' rows of the family `aggregate` share.
