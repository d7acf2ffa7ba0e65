//! Arrays, maps and structs.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CollectionOp {
    /// An array of the arguments. Never NULL.
    Array,
    /// A struct of the arguments, with the field names of the result's type. Never NULL.
    Struct,
}
