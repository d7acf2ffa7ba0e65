//! Flink's date, timestamp and interval constants.

use ir::{Code, Expr, Result, Span};

use crate::common::time::literals;
use crate::{Context, IntervalText, TimeLiterals};

impl TimeLiterals for super::Flink {
    fn datetime<'a>(&self, _: Context<'a, '_>, kind: &str, text: &'a str, span: Span) -> Result<Expr<'a>> {
        match kind {
            "DATE" => literals::date(text, span),
            "TIMESTAMP" => match literals::timestamp(text, span)? {
                (time, None) => Ok(time),
                _ => Err(literals::not_a_time(kind, text, span)),
            },
            "TIME" => Err(literals::not_a_time(kind, text, span)),
            _ => Err(Code::NotTranslated
                .at(span, format!("a {kind} constant is not translated"))
                .help("cast text instead")),
        }
    }

    fn interval<'a>(&self, _: Context<'a, '_>, text: IntervalText<'_>, span: Span) -> Result<Expr<'a>> {
        literals::interval_of_millis(text, span)
    }
}
