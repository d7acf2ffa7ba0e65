//! The dates, timestamps and intervals of a source dialect.

use ir::{Expr, Result, Span};

use crate::Context;

/// An interval constant as written.
#[derive(Clone, Copy, Debug)]
pub enum IntervalText<'a> {
    /// `INTERVAL '1 day 2 hours'`
    Text(&'a str),
    /// `INTERVAL 1 DAY '2' HOURS`: amounts and their units, in upper case.
    Units(&'a [(&'a str, &'a str)]),
    /// `INTERVAL '1-2' YEAR TO MONTH`
    Range { negative: bool, text: &'a str, from: &'a str, to: &'a str },
}

pub trait TimeLiterals {
    /// The value of `DATE '...'` and its like. `kind` is in upper case.
    fn datetime<'a>(&self, cx: Context<'a, '_>, kind: &str, text: &'a str, span: Span) -> Result<Expr<'a>>;

    fn interval<'a>(&self, cx: Context<'a, '_>, text: IntervalText<'_>, span: Span) -> Result<Expr<'a>>;
}
