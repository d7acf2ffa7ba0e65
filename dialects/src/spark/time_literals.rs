//! Spark's constants of dates, timestamps and intervals.

use ir::op::TimeUnit;
use ir::{Arena, CastError, Code, Expr, ExprKind, Interval, IntervalUnit, Literal, Result, Span, Type, time_text};

use crate::{Context, TimeLiterals};
use crate::{IntervalText, Settings};

impl TimeLiterals for super::Spark {
    fn datetime<'a>(&self, cx: Context<'a, '_>, kind: &str, text: &'a str, span: Span) -> Result<Expr<'a>> {
        datetime((cx.0, &cx.1.settings), kind, text, span)
    }

    fn interval<'a>(&self, _: Context<'a, '_>, text: IntervalText<'_>, span: Span) -> Result<Expr<'a>> {
        interval(text, span)
    }
}

pub fn datetime<'a>((arena, _): (&'a Arena, &Settings), kind: &str, text: &'a str, span: Span) -> Result<Expr<'a>> {
    let (ty, constant) = match (kind, time_text::timestamp(text)) {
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
    let year = text.trim().split('-').next().unwrap_or_default();
    Err(if text.starts_with('-') || year.parse().is_ok_and(|year: u32| (10_000..1_000_000).contains(&year)) {
        Code::NotTranslated.at(span, "only the years up to 9999 are translated").help("use a date in that range")
    } else {
        Code::Invalid.at(span, format!("this is not a valid {kind}"))
    })
}

pub fn interval<'a>(text: IntervalText<'_>, span: Span) -> Result<Expr<'a>> {
    let terms = match text {
        IntervalText::Text(text) => text_terms(text),
        IntervalText::Units(units) => units.iter().map(|&(amount, unit)| term(amount, unit_named(unit)?)).collect(),
        IntervalText::Range { negative, text, from, to } => range_terms(negative, text, from, to),
    };
    let invalid = || Code::Invalid.at(span, "this is not a valid interval");
    let terms = terms.ok_or_else(invalid)?;
    let units = || terms.iter().map(|&(_, unit)| interval_unit(unit));
    let (from, to) = units().min().zip(units().max()).ok_or_else(invalid)?;
    if from.counts_months() != to.counts_months() {
        return Err(invalid().because("years and months do not mix with smaller units").help("add two intervals"));
    }
    let total = terms.iter().try_fold(0, |total: i64, &(length, _)| total.checked_add(length)).ok_or_else(invalid)?;
    let length = match from.counts_months() {
        true => Interval { months: total.try_into().map_err(|_| invalid())?, ..Interval::default() },
        false => Interval { micros: total, ..Interval::default() },
    };
    Ok(Expr::new(ExprKind::Literal(Literal::Interval(length)), &[], Type::Interval(from, to)))
}

/// A length in months or microseconds, and the unit that it was written in.
type Term = (i64, TimeUnit);

/// The unit of this name, singular or plural.
pub fn unit_named(name: &str) -> Option<TimeUnit> {
    let singular = name.strip_suffix(['s', 'S']).unwrap_or(name);
    TimeUnit::ALL.into_iter().find(|unit| unit.keyword().eq_ignore_ascii_case(singular))
}

fn interval_unit(unit: TimeUnit) -> IntervalUnit {
    let covers = |known: &IntervalUnit| TimeUnit::from(*known) <= unit;
    IntervalUnit::ALL.into_iter().find(covers).unwrap_or(IntervalUnit::Second)
}

/// Only seconds may have a fraction.
fn term(amount: &str, unit: TimeUnit) -> Option<Term> {
    let length = match amount.trim().split_once('.') {
        None => amount.trim().parse::<i64>().ok()?.checked_mul(unit.size())?,
        Some((whole, fraction)) if unit == TimeUnit::Second => format!("{whole}{fraction:0<6.6}").parse().ok()?,
        Some(_) => return None,
    };
    Some((length, unit))
}

/// `1 day - 2 hours`
fn text_terms(text: &str) -> Option<Vec<Term>> {
    let mut words = text.split_whitespace().skip_while(|word| word.eq_ignore_ascii_case("interval"));
    let mut terms = Vec::new();
    while let Some(word) = words.next() {
        let amount = if matches!(word, "+" | "-") { format!("{word}{}", words.next()?) } else { word.to_owned() };
        terms.push(term(&amount, unit_named(words.next()?)?)?);
    }
    Some(terms)
}

/// `'-1 02:30' DAY TO MINUTE`
fn range_terms(negative: bool, text: &str, from: &str, to: &str) -> Option<Vec<Term>> {
    let text = text.trim();
    let sign = if text.starts_with('-') == negative { 1 } else { -1 };
    let range = interval_unit(unit_named(from)?)..=interval_unit(unit_named(to)?);
    let mut amounts = text.trim_start_matches(['+', '-']).split([' ', ':', '-']);
    let units = IntervalUnit::ALL.into_iter().filter(|unit| range.contains(unit));
    let terms = units.map(|unit| term(amounts.next()?, unit.into()).map(|(length, unit)| (sign * length, unit)));
    terms.collect::<Option<_>>().filter(|_| amounts.next().is_none())
}
