//! Constant dates, timestamps and intervals.

use ir::op::TimeUnit;
use ir::{Code, Diagnostic, Expr, ExprKind, Interval, IntervalUnit, Literal, Result, Span, Type, time_text};

use crate::IntervalText;

pub fn date<'a>(text: &str, span: Span) -> Result<Expr<'a>> {
    let date = time_text::date(text).ok_or_else(|| not_a_time("DATE", text, span))?;
    Ok(Expr::new(ExprKind::Literal(Literal::Date(date)), &[], Type::Date))
}

/// A timestamp's wall-clock time, typed with the digits that it is written with, and the zone after it.
pub fn timestamp<'a>(text: &'a str, span: Span) -> Result<(Expr<'a>, Option<&'a str>)> {
    let (time, zone) = match (time_text::timestamp(text), text.trim().split_once(' ')) {
        (Some(known), _) => known,
        // A zone may also follow a date or minutes.
        (None, Some(_)) => {
            let (time, zone) = text.trim().rsplit_once(' ').unwrap_or_default();
            (time_text::timestamp(time).ok_or_else(|| not_a_time("TIMESTAMP", text, span))?.0, Some(zone))
        }
        _ => return Err(not_a_time("TIMESTAMP", text, span)),
    };
    let fraction = text.split_once('.').map_or("", |(_, rest)| rest);
    let fraction = &fraction[..fraction.bytes().take_while(u8::is_ascii_digit).count()];
    if fraction.trim_end_matches('0').len() > 6 {
        return Err(Code::NotTranslated.at(span, "only timestamps to the microsecond are translated"));
    }
    let ty = super::timestamp(fraction.len().min(12) as u8, false);
    Ok((Expr::new(ExprKind::Literal(Literal::Timestamp(time)), &[], ty), zone))
}

/// Why text is no constant of this kind.
pub fn not_a_time(kind: &str, text: &str, span: Span) -> Box<Diagnostic> {
    let year = text.trim().split('-').next().unwrap_or_default();
    if kind.starts_with("TIME") && !kind.starts_with("TIMESTAMP") {
        Code::NotTranslated.at(span, "a time of day is not translated").help("use a timestamp, or text")
    } else if text.starts_with('-') || year.parse().is_ok_and(|year: u32| (10_000..1_000_000).contains(&year)) {
        Code::NotTranslated.at(span, "only the years up to 9999 are translated").help("use a date in that range")
    } else {
        Code::Invalid.at(span, format!("this is not a valid {kind}"))
    }
}

/// An interval constant. With `mixes`, months may go with smaller units, which makes a calendar interval.
pub fn interval<'a>(text: IntervalText<'_>, mixes: bool, span: Span) -> Result<Expr<'a>> {
    let terms = match text {
        IntervalText::Text(text) => text_terms(text),
        IntervalText::Units(units) => units.iter().map(|&(amount, unit)| term(amount, unit_named(unit)?)).collect(),
        IntervalText::Range { negative, text, from, to } => range_terms(negative, text, from, to),
    };
    let invalid = || Code::Invalid.at(span, "this is not a valid interval");
    let terms = terms.ok_or_else(invalid)?;
    let units = || terms.iter().map(|&(_, unit)| unit.interval_unit());
    let (from, to) = units().min().zip(units().max()).ok_or_else(invalid)?;
    let is_mixed = from.counts_months() != to.counts_months();
    if is_mixed && !mixes {
        return Err(invalid().because("years and months do not mix with smaller units").help("add two intervals"));
    }
    let total = |months: bool| {
        let mut lengths = terms.iter().filter(|(_, unit)| unit.counts_months() == months);
        lengths.try_fold(0, |total: i64, &(length, _)| total.checked_add(length)).ok_or_else(invalid)
    };
    let length = Interval { months: total(true)?.try_into().map_err(|_| invalid())?, days: 0, micros: total(false)? };
    let ty = if is_mixed { Type::CalendarInterval } else { Type::Interval(from, to) };
    Ok(Expr::new(ExprKind::Literal(Literal::Interval(length)), &[], ty))
}

/// An interval constant of an engine that drops the digits beyond the millisecond.
pub fn interval_of_millis<'a>(text: IntervalText<'_>, span: Span) -> Result<Expr<'a>> {
    let mut constant = interval(text, false, span)?;
    if let ExprKind::Literal(Literal::Interval(length)) = &mut constant.kind {
        length.micros -= length.micros % 1000;
    }
    Ok(constant)
}

/// A length in months or microseconds, and the unit that it was written in.
type Term = (i64, TimeUnit);

/// The unit of this name, singular or plural.
pub fn unit_named(name: &str) -> Option<TimeUnit> {
    TimeUnit::named(name.strip_suffix(['s', 'S']).unwrap_or(name))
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
    let range = unit_named(from)?.interval_unit()..=unit_named(to)?.interval_unit();
    let mut amounts = text.trim_start_matches(['+', '-']).split([' ', ':', '-']);
    let units = IntervalUnit::ALL.into_iter().filter(|unit| range.contains(unit));
    let terms = units.map(|unit| term(amounts.next()?, unit.into()).map(|(length, unit)| (sign * length, unit)));
    terms.collect::<Option<_>>().filter(|_| amounts.next().is_none())
}
