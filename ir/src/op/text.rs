//! Strings and bytes.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextOp {
    Upper,
    /// Of any number of strings.
    Concat,
    /// `(text, length, padding)`: cut or padded on the right to `length` characters.
    PadRight,
    Uuid,
}

impl TextOp {
    pub(super) fn is_volatile(self) -> bool {
        self == TextOp::Uuid
    }
}
