//! Arithmetic and mathematics. Floating-point NaN equals itself and is greater than any other number.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NumberOp {
    /// Of two numbers of the result's type, or of two decimals; a decimal result is rounded half up to its type.
    Add,
    /// Like `Add`.
    Subtract,
    /// Like `Add`.
    Multiply,
    /// Of two doubles, or of two decimals. A zero divisor is invalid input, here and in the next three.
    Divide,
    /// Of two integers of the result's type, or of two decimals: the quotient without its fraction.
    IntegerDivide,
    /// Of operands like `Add`'s. It has the sign of the dividend.
    Remainder,
    /// `(a, n)`: the `Remainder` `r`, or that of `r + n` if `r` is negative.
    PositiveRemainder,
    Negate,
    Abs,
    /// Of a double: -1, 0 or 1.
    Sign,
    /// The greatest argument that is not NULL. They have one type, which may be any that has an order.
    Greatest,
    /// Like `Greatest`.
    Least,

    /// `(value, [digits])`: to a constant number of digits after the point, by default none. A float is rounded as
    /// its shortest decimal spelling, and saturates if the result is an integer.
    Round(Rounding),
    /// The whole double that is nearest, or even if two are. It keeps the sign of zero.
    RoundToWhole,

    /// A function of one double, as IEEE 754 defines it: NaN outside its domain.
    Real(RealFunction),
    /// Of a double. NULL unless it is positive, here and in the next two.
    Ln,
    Log2,
    Log10,
    /// `(base, value)`: NULL unless both are positive.
    Log,
    /// `Ln(1 + x)`, accurate near zero.
    LnOnePlus,
    /// `(base, exponent)`, of doubles.
    Power,
    /// `(y, x)`: the angle of a point.
    Atan2,
    /// `(x, y)`: the distance of a point from the origin.
    Hypot,
    Pi,
    E,
    /// Of an integer from 0 to 20, else NULL.
    Factorial,
    /// `(value, start, end, count)`: which of `count` equal buckets holds the value, from 1. It is 0 before `start`
    /// and `count + 1` from `end` on, and NULL for NaN, an empty range or no buckets.
    WidthBucket,
    /// Never NULL.
    IsNan,
    /// `(a, b)`: `b` if `a` is NaN, else `a`.
    IfNan,
    /// `([seed])`: a double from 0 up to 1.
    Random,
    /// `([seed])`: a double from the standard normal distribution.
    RandomNormal,

    /// Of two integers of the result's type.
    Bitwise(BitOperator),
    BitNot,
    /// `(value, distance)`: the distance is taken modulo the value's width.
    Shift(Shift),
    /// The ones in an integer's 64-bit two's complement.
    BitCount,
    /// `(value, position)`: 0 or 1, from the lowest bit on. A position outside the type fails.
    BitAt,
    /// The 64-bit two's complement in upper-case hexadecimal digits, without leading zeros.
    ToHex,
    /// Like `ToHex`, in binary digits.
    ToBinary,
    /// `(text, from, to)`: reads a minus and the leading digits of trimmed text as an unsigned 64-bit number, which
    /// saturates, and writes it in another base. A negative `to` writes a sign. NULL for blank text or a bad base.
    ConvertBase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rounding {
    /// Halves go away from zero.
    HalfUp,
    HalfEven,
    Floor,
    Ceiling,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RealFunction {
    Sqrt,
    Cbrt,
    Exp,
    ExpMinusOne,
    Sin,
    Cos,
    Tan,
    Cot,
    Sec,
    Csc,
    Asin,
    Acos,
    Atan,
    Sinh,
    Cosh,
    Tanh,
    Asinh,
    Acosh,
    Atanh,
    Degrees,
    Radians,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BitOperator {
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shift {
    Left,
    /// Fills with the sign bit.
    Right,
    /// Fills with zeros.
    RightUnsigned,
}

impl NumberOp {
    pub(super) fn is_volatile(self) -> bool {
        matches!(self, NumberOp::Random | NumberOp::RandomNormal)
    }
}
