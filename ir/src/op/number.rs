//! Arithmetic and mathematics.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NumberOp {
    /// Of two numbers of the result's type, or of two decimals; a decimal result is rounded half up to its type.
    Add,
    /// Like `Add`.
    Subtract,
    /// Like `Add`.
    Multiply,
    /// Of two doubles, or of two decimals.
    Divide,
    Negate,
    /// A double from 0 up to 1.
    Random,
}

impl NumberOp {
    pub(super) fn is_volatile(self) -> bool {
        self == NumberOp::Random
    }
}
