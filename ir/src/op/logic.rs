//! Logic, comparison and the handling of NULL.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LogicOp {
    /// Three-valued, of two or more conditions.
    And,
    /// Three-valued, of two or more conditions.
    Or,
    Not,
    /// Of two values of one type. Arrays and structs compare part by part, and a NULL part equals a NULL part and
    /// sorts first.
    Compare(Comparison),
    /// `(a, b)`: equal or both NULL. Never NULL.
    NotDistinct,
    /// `(a, b)`: the opposite of `NotDistinct`.
    Distinct,
    /// Never NULL.
    IsNull,
    /// Never NULL.
    IsNotNull,
    /// Whether the condition is this value. Never NULL.
    Is(bool),
    /// Whether the condition is the other value or NULL. Never NULL.
    IsNot(bool),
    /// `(value, low, high)`, all of one type: `value >= low AND value <= high`.
    Between,
    /// `(value, candidates...)`, all of one type: `value = candidate OR ...`.
    In,
    /// The first argument that is not NULL.
    Coalesce,
    /// `(condition, then, otherwise)`: `otherwise` also if the condition is NULL.
    If,
    /// `(a, b)` of one type: NULL if they are equal, else `a`.
    NullIf,
    /// `(message)`: fails the statement.
    Fail,
}

impl LogicOp {
    /// Whether it compares its arguments, which all have one type.
    pub fn compares(self) -> bool {
        use LogicOp::*;
        matches!(self, Compare(_) | NotDistinct | Distinct | Between | In | NullIf)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Comparison {
    /// The standard's operator.
    pub fn symbol(self) -> &'static str {
        ["=", "<>", "<", "<=", ">", ">="][self as usize]
    }
}
