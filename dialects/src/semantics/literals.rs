//! The constants of a source dialect.

use ir::{Expr, Result, Span};

use crate::Context;

pub trait Literals {
    /// The value of a string token, quotes included.
    fn string<'a>(&self, cx: Context<'a, '_>, token: &'a str) -> &'a str;

    /// The value of a number token, given in upper case.
    fn number<'a>(&self, cx: Context<'a, '_>, token: &str, negative: bool, span: Span) -> Result<Expr<'a>>;

    /// The value of `X'...'`, `DATE '...'` and their like. `kind` is in upper case.
    fn typed_literal<'a>(&self, cx: Context<'a, '_>, kind: &str, text: &'a str, span: Span) -> Result<Expr<'a>>;
}
