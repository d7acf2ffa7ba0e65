//! Trino's constants.

use ir::{Expr, Result, Span};

use crate::{Context, Literals};

// SCAFFOLD: Spark's rules stand in until this engine's own are written.
impl Literals for super::Trino {
    fn string<'a>(&self, cx: Context<'a, '_>, token: &'a str) -> &'a str {
        crate::spark::Spark.string(cx, token)
    }

    fn number<'a>(&self, cx: Context<'a, '_>, token: &str, negative: bool, span: Span) -> Result<Expr<'a>> {
        crate::spark::Spark.number(cx, token, negative, span)
    }

    fn typed_literal<'a>(&self, cx: Context<'a, '_>, kind: &str, text: &'a str, span: Span) -> Result<Expr<'a>> {
        crate::spark::Spark.typed_literal(cx, kind, text, span)
    }
}
