//! Spark's constants of dates, timestamps and intervals.

use ir::{Arena, Code, Expr, ExprKind, Interval, IntervalUnit, Literal, Result, Span, Type};

use crate::{IntervalText, Settings};

pub fn datetime<'a>(_: (&'a Arena, &Settings), kind: &str, text: &'a str, span: Span) -> Result<Expr<'a>> {
    let value = match kind {
        "DATE" => text.parse().ok().map(|date| (Literal::Date(date), Type::Date)),
        _ => text.parse().ok().map(|time| (Literal::Timestamp(time), Type::Timestamp)),
    };
    let (literal, ty) = value.ok_or_else(|| Code::Invalid.at(span, format!("this is not a valid {kind}")))?;
    Ok(Expr::new(ExprKind::Literal(literal), &[], ty))
}

pub fn interval<'a>(text: IntervalText<'_>, span: Span) -> Result<Expr<'a>> {
    let IntervalText::Units(&[(amount, "DAY" | "DAYS")]) = text else {
        return Err(Code::NotTranslated.at(span, "this interval is not translated"));
    };
    let micros = amount.parse::<i64>().unwrap_or(0) * 86_400_000_000;
    let literal = Literal::Interval(Interval { micros, ..Interval::default() });
    Ok(Expr::new(ExprKind::Literal(literal), &[], Type::Interval(IntervalUnit::Day, IntervalUnit::Day)))
}
