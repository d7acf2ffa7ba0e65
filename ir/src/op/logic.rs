//! Logic, comparison, the handling of NULL, and the conversions that a cast is not.

use crate::{CastError, Type};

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
    /// Like `Compare`, of two floats, where NaN is unequal to every number and to itself, and has no order.
    CompareUnordered(Comparison),
    /// `(a, b)`: equal or both NULL. Never NULL.
    NotDistinct,
    /// `(a, b)`: the opposite of `NotDistinct`.
    Distinct,
    /// `Distinct`, or with `false` `NotDistinct`, of two floats, where NaN is distinct from itself.
    DistinctUnordered(bool),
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
    /// Like `Between`, and NULL whenever a bound is.
    BetweenKnown,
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
    /// `(text)`: the number or boolean that it is in this notation. Other text, and overflow, are invalid input.
    /// In place of text it takes a float, for its shortest spelling.
    Parse(Notation),
    /// `(value)`: a boolean or a number as text.
    Spell(Spelling),
    /// `(float)`: the equal double. But if the float is a cast of an integer and no grouping key, that integer as a
    /// double.
    Widen,
    /// A cast of a value whose type is not known, by rules that differ from type to type. Only a target whose own rules
    /// have this digest can write it.
    Convert(u32),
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

/// Which text is a number or a boolean. Without any flag, an integer is ASCII digits after an optional sign, a decimal
/// may also have a point and an exponent, a float is what Java reads, and a boolean is one of [`Truths::Short`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Notation {
    /// What may stand before and after it.
    pub blanks: Blanks,
    /// An integer may have a fraction, which is dropped.
    pub fraction: bool,
    /// A point without digits is the integer zero.
    pub bare_point: bool,
    /// Digits may be those of any script.
    pub any_script: bool,
    /// `inf`, `infinity` and `nan` are floats in any letter case.
    pub any_case: bool,
    /// A zero with an exponent of 38 or more is no decimal.
    pub short_zeros: bool,
    /// A decimal's exponent is below 100 in size.
    pub short_exponents: bool,
    /// A decimal of up to 18 bytes may lack digits, and may have one stray ASCII character after them. Its leading
    /// zeros count as digits.
    pub loose_end: bool,
    pub truths: Truths,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Blanks {
    None,
    Spaces,
    /// Spaces, tabs and line feeds.
    Layout,
    /// Spaces, tabs, vertical tabs and form feeds.
    Tabs,
    /// What Java calls whitespace in ASCII.
    Whitespace,
    /// Every character up to the space.
    Low,
    /// Those and U+007F.
    Controls,
}

impl Blanks {
    /// Whether each of `other` is one of these.
    pub fn covers(self, other: Blanks) -> bool {
        self as u8 >= other as u8 && (self, other) != (Blanks::Tabs, Blanks::Layout)
    }
}

/// The words for booleans, in any letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Truths {
    /// `true`, `t` and `1`; `false`, `f` and `0`.
    Short,
    /// Also `yes` and `y`; `no` and `n`.
    Long,
    /// All text is true, but empty text, `false`, `no`, `off` and `0`.
    UnlessDenied,
    /// All text is true, but empty text.
    UnlessEmpty,
}

impl Notation {
    pub const PLAIN: Notation = Notation {
        blanks: Blanks::None,
        fraction: false,
        bare_point: false,
        any_script: false,
        any_case: false,
        short_zeros: false,
        short_exponents: false,
        loose_end: false,
        truths: Truths::Short,
    };

    /// That of a [cast](crate::ExprKind::Cast) to this type.
    pub fn of_cast(to: Type<'_>, on_error: CastError) -> Notation {
        let (plain, fraction) = (Notation::PLAIN, on_error == CastError::Lenient);
        match to {
            Type::Boolean => Notation { blanks: Blanks::Controls, truths: Truths::Long, ..plain },
            Type::Decimal(..) => Notation { blanks: Blanks::Low, any_script: true, short_zeros: true, ..plain },
            Type::Float | Type::Double => Notation { any_case: true, ..plain },
            _ => Notation { blanks: Blanks::Controls, fraction, bare_point: fraction, ..plain },
        }
    }
}

/// How a boolean or a number is written as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spelling {
    /// As Java does: `true`, `100.0`, `1.0E7`, and a decimal with its scale, or below a millionth as `1.5E-7`.
    Java,
    /// `TRUE`.
    Capitals,
    /// Every float as `1.0E2`, and zero as `0E0`. A `FLOAT` is rounded half up to seven digits.
    Scientific,
    /// A double as Java spells the decimal of its `Java` digits: `12345678.9`, `0.000010` and `1.5E+20`.
    AsDecimal,
    /// A decimal with its scale, and never with an exponent.
    Padded,
    /// A decimal with neither an exponent nor zeros at the end of its fraction.
    Trimmed,
}

impl Spelling {
    /// That of a [cast](crate::ExprKind::Cast) from this type.
    pub fn of_cast(from: Type<'_>, on_error: CastError) -> Spelling {
        if on_error == CastError::Lenient { Spelling::Java } else { Spelling::Padded }.of(from)
    }

    /// `Java` where this makes no difference to the type.
    pub fn of(self, ty: Type<'_>) -> Spelling {
        match (self, ty) {
            (Spelling::Capitals, Type::Boolean)
            | (Spelling::Scientific | Spelling::AsDecimal, Type::Float | Type::Double)
            | (Spelling::Padded, Type::Decimal(_, 7..))
            | (Spelling::Trimmed, Type::Decimal(_, 1..)) => self,
            _ => Spelling::Java,
        }
    }
}
