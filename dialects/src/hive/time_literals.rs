//! Hive's date, timestamp and interval constants.

use ir::{Code, Expr, Result, Span};

use crate::common::time::literals;
use crate::{Context, IntervalText, TimeLiterals};

impl TimeLiterals for super::Hive {
    fn datetime<'a>(&self, _: Context<'a, '_>, kind: &str, text: &'a str, span: Span) -> Result<Expr<'a>> {
        match kind {
            "DATE" => literals::date(text, span),
            "TIMESTAMP" => Ok(Expr { ty: super::time::TIMESTAMP, ..literals::timestamp(text, span)?.0 }),
            _ => Err(Code::NotTranslated
                .at(span, format!("a {kind} constant is not translated"))
                .help("use a TIMESTAMP")),
        }
    }

    fn interval<'a>(&self, _: Context<'a, '_>, text: IntervalText<'_>, span: Span) -> Result<Expr<'a>> {
        literals::interval(text, false, span)
    }
}
