//! Hive's date, timestamp and interval constants.

use ir::{Expr, Result, Span};

use crate::{Context, IntervalText, TimeLiterals};

// SCAFFOLD: Spark's rules stand in until this engine's own are written.
impl TimeLiterals for super::Hive {
    fn datetime<'a>(&self, cx: Context<'a, '_>, kind: &str, text: &'a str, span: Span) -> Result<Expr<'a>> {
        crate::spark::Spark.datetime(cx, kind, text, span)
    }

    fn interval<'a>(&self, cx: Context<'a, '_>, text: IntervalText<'_>, span: Span) -> Result<Expr<'a>> {
        crate::spark::Spark.interval(cx, text, span)
    }
}
