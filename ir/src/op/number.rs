//! Arithmetic and mathematics. Floating-point NaN equals itself and is greater than any other number.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NumberOp {
    /// Of two numbers of the result's type, or of two decimals; a decimal result is rounded half up to its type.
    /// Of operands of unknown type, it is what Spark 3.5 makes of them.
    Add,
    /// Like `Add`.
    Subtract,
    /// Like `Add`.
    Multiply,
    /// Of two doubles, or of two decimals. A zero divisor is invalid input, here and in the next four.
    Divide,
    /// Of two integers of the result's type, or of two decimals: the quotient without its fraction.
    IntegerDivide,
    /// Of operands like `Add`'s. It has the sign of the dividend.
    Remainder,
    /// `(a, n)`: the `Remainder` `r`, or that of `r + n` if `r` is negative.
    PositiveRemainder,
    /// `(a, n)`: the `Remainder` of `r + n`, whatever the sign of `r`. The sum is at least an `INT`.
    ShiftedRemainder,
    /// Of two floats of the result's type, as IEEE 754 defines it: a zero divisor gives an infinity or NaN.
    FloatDivide,
    /// Like `Remainder` of floats, but NaN for a zero divisor.
    FloatRemainder,
    /// A call that means different things for the types that its arguments may have, as `/` does where integers
    /// divide as integers. Only the row that read it can write it.
    Untyped(&'static str),
    Negate,
    Abs,
    /// Of any number: -1, 0 or 1 in the result's type. NaN stays.
    Sign,
    /// Of a double: like `Sign`, but -1 for NaN.
    SignOrMinus,
    /// The greatest argument that is not NULL. They have one type, which may be any that has an order.
    Greatest,
    /// Like `Greatest`.
    Least,
    /// Like `Greatest`, but NULL if any argument is.
    GreatestOfAll,
    LeastOfAll,
    /// Of floats: like `GreatestOfAll`, but NaN only if every argument is.
    GreatestNumber,

    /// `(value, [digits])`: to a number of digits after the point, by default none, in the result's type. A float is
    /// rounded as its shortest decimal spelling, and saturates if the result is an integer.
    Round(Rounding),
    /// `(value, digits)`, of a float: multiplies by the power of ten, rounds half up, and divides again.
    RoundScaled,
    /// The whole double that is nearest, or even if two are. It keeps the sign of zero.
    RoundToWhole,

    /// A function of one double, as IEEE 754 defines it: NaN outside its domain.
    Real(RealFunction),
    /// Like `Real`, but NULL outside its domain.
    RealOrNull(RealFunction),
    /// `(base, value)`: the `FloatDivide` of their `NaturalLog`s.
    RealLog,
    /// Of a double. NULL unless it is positive, here and in the next two.
    Ln,
    Log2,
    Log10,
    /// `(base, value)`: NULL unless both are positive.
    Log,
    /// Like `Log`, and NULL too unless the base is above 1.
    LogAboveOne,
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
    /// Like `WidthBucket`, but a falling range has the buckets of the rising one, numbered from the other end. One is
    /// added before the fraction is dropped.
    MirroredBucket,
    /// `(value, bounds)`: how many of an array's rising bounds the value has reached.
    BoundsReached,
    /// `(successes, trials, z)`: an end of the Wilson score interval.
    WilsonBound {
        upper: bool,
    },
    /// Never NULL.
    IsNan,
    /// Of a double.
    IsOfClass(FloatClass),
    /// `(a, b)`: `b` if `a` is NaN, else `a`.
    IfNan,
    /// `([seed])`: a double from 0 up to 1.
    Random,
    /// `([seed])`: a double from the standard normal distribution.
    RandomNormal,
    /// `([low], high)`: an integer from `low`, by default 0, up to but short of `high`.
    RandomInteger,
    /// `(seed)`: the next double of `java.util.Random`, which draws other numbers than `Random` does.
    JavaRandom,

    /// Of two integers of the result's type.
    Bitwise(BitOperator),
    BitNot,
    /// `(value, distance)`: the distance is taken modulo the value's width.
    Shift(Shift),
    /// Like `Shift`, but bits that leave the value's type are lost. A negative distance is taken modulo 64.
    ShiftOut(Shift),
    /// The ones in an integer's 64-bit two's complement.
    BitCount,
    /// `(value, width)`: the ones among that many bits, which must hold the value.
    BitCountWithin,
    /// `(value, position)`: 0 or 1, from the lowest bit on. A position outside the type fails.
    BitAt,
    /// The 64-bit two's complement in upper-case hexadecimal digits, without leading zeros.
    ToHex,
    /// Like `ToHex`, in binary digits.
    ToBinary,
    /// `(text, from, to)`: reads a minus and the leading digits of trimmed text as an unsigned 64-bit number, which
    /// saturates, and writes it in another base. A negative `to` writes a sign. NULL for blank text or a bad base.
    ConvertBase,
    /// Like `ConvertBase`, but a leading blank is no digit, so that the number is 0. Empty text is invalid.
    ConvertBaseUntrimmed,
    /// `(integer, base)`: a sign and lower-case digits.
    ToBase,
    /// `(text, base)`: reads what `ToBase` writes, in either letter case and with either sign.
    FromBase,
    /// Of any values.
    Hash(HashFunction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HashFunction {
    /// 32-bit MurmurHash3 of each value in turn that is not NULL, seeded with 42 and then with the hash so far. Each
    /// byte after the last four is mixed as a block of its own.
    Murmur3,
    /// XXH64, seeded like `Murmur3`.
    XxHash64,
    /// `31 * hash + part` over the values, and over the signed UTF-8 bytes of text. NULL counts as 0.
    Polynomial,
    /// Java's `hashCode` of one value, without its sign if that is text. NULL for NULL.
    HashCode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FloatClass {
    Nan,
    Infinite,
    Finite,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rounding {
    /// Halves go away from zero.
    HalfUp,
    HalfEven,
    Floor,
    Ceiling,
    /// Towards zero.
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RealFunction {
    Sqrt,
    /// Like `Sqrt`, but infinite for minus infinity.
    HalfPower,
    NaturalLog,
    BinaryLog,
    CommonLog,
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
        matches!(self, NumberOp::Random | NumberOp::RandomNormal | NumberOp::RandomInteger | NumberOp::JavaRandom)
    }
}
