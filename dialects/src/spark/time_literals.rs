//! Spark's constants of dates, timestamps and intervals.

use ir::{Arena, CastError, Expr, ExprKind, Literal, Result, Span, Type, time_text};

use crate::common::time::literals;
use crate::{Context, IntervalText, Legacy, TimeLiterals};

impl TimeLiterals for super::Spark {
    fn datetime<'a>(&self, cx: Context<'a, '_>, kind: &str, text: &'a str, span: Span) -> Result<Expr<'a>> {
        datetime(cx.0, kind, text, span)
    }

    fn interval<'a>(&self, cx: Context<'a, '_>, text: IntervalText<'_>, span: Span) -> Result<Expr<'a>> {
        literals::interval(text, cx.1.keeps(Legacy::CalendarIntervals), span)
    }
}

fn datetime<'a>(arena: &'a Arena, kind: &str, text: &'a str, span: Span) -> Result<Expr<'a>> {
    let (ty, constant) = match (kind, time_text::timestamp(text)) {
        ("TIME", _) => return Err(literals::not_a_time(kind, text, span)),
        ("DATE", _) => (Type::Date, time_text::date(text).map(Literal::Date)),
        ("TIMESTAMP_NTZ", time) => (Type::TimestampNtz, time.map(|(time, _)| Literal::Timestamp(time))),
        (_, Some((time, None))) => (Type::TIMESTAMP, Some(Literal::Timestamp(time))),
        _ => (Type::TIMESTAMP, None),
    };
    if let Some(constant) = constant {
        return Ok(Expr::new(ExprKind::Literal(constant), &[], ty));
    }
    // The value of these depends on the session's zone or on the day.
    let is_word = ["epoch", "now", "today", "tomorrow", "yesterday"].iter().any(|word| word.eq_ignore_ascii_case(text));
    let has_zone_or_no_date = time_text::timestamp(text).is_some() || (text.contains(':') && !text.contains('-'));
    if is_word || (ty == Type::TIMESTAMP && has_zone_or_no_date) {
        let cast = ExprKind::Cast { implicit: false, on_error: CastError::Null };
        return Ok(Expr::new(cast, arena.slice(&[arena.string(text)]), ty));
    }
    Err(literals::not_a_time(kind, text, span))
}
