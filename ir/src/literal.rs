//! Constant values.

use jiff::civil::{Date, DateTime};

/// A constant. The expression's type completes it: an integer's width, a decimal's scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Literal<'a> {
    Null,
    Boolean(bool),
    Integer(i64),
    /// The digits without the point.
    Decimal(i128),
    Float(f64),
    String(&'a str),
    Binary(&'a [u8]),
    Date(Date),
    Timestamp(DateTime),
    Interval(Interval),
}

/// A length of time. Only a calendar interval has `days`; a day-time interval counts its days in `micros`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Interval {
    pub months: i32,
    pub days: i32,
    pub micros: i64,
}

/// A decimal's plain spelling, with exactly `scale` digits after the point.
pub fn decimal_text(digits: i128, scale: u8) -> String {
    let scale = usize::from(scale);
    let mut text = format!("{:0>width$}", digits.unsigned_abs(), width = scale + 1);
    if scale > 0 {
        text.insert(text.len() - scale, '.');
    }
    if digits < 0 {
        text.insert(0, '-');
    }
    text
}

impl Literal<'_> {
    /// How Java spells a value that is not finite.
    pub fn special_word(value: f64) -> Option<&'static str> {
        match value {
            f64::INFINITY => Some("Infinity"),
            f64::NEG_INFINITY => Some("-Infinity"),
            _ => value.is_nan().then_some("NaN"),
        }
    }
}
