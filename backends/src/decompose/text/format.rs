//! Formats in the style of `printf`.

use ir::op::{Rounding, TextOp};
use ir::pattern::{Conversion, FormatPart, Pattern, TextPattern};
use ir::{ExprRef, Result, Type};

use super::numerals::Layout;
use super::units::Units;
use super::{Term, facts, term};
use crate::decompose::number;
use crate::lower::Lowering;

/// The parts of a constant format, each conversion with its value.
fn pieces<'a>(call: ExprRef<'a>) -> Option<Vec<(FormatPart<'a>, Option<ExprRef<'a>>)>> {
    let pattern = facts::pattern(call.args[0])?;
    let TextPattern::Format(parts) = pattern else { return None };
    let mut values = pattern.conversions().map(|(position, _)| call.args.get(position).filter(|_| position > 0));
    let piece = |&part: &FormatPart<'a>| match part {
        FormatPart::Text(_) => Some((part, None)),
        FormatPart::Value(_) => Some((part, Some(*values.next()??))),
    };
    parts.iter().map(piece).collect()
}

/// The call with other conversions and values wherever `change` gives them.
pub fn with_values<'a>(
    cx: &Lowering<'a>,
    call: ExprRef<'a>,
    change: impl Fn(Conversion<'a>, Term<'a>) -> Result<Option<(Conversion<'a>, Term<'a>)>>,
) -> Result<ExprRef<'a>> {
    let Some(pieces) = pieces(call) else { return Ok(call) };
    let (mut parts, mut args, mut is_changed) = (Vec::new(), vec![call.args[0]], false);
    for piece in pieces {
        let (FormatPart::Value(conversion), Some(value)) = piece else {
            parts.push(piece.0);
            continue;
        };
        let changed = change(conversion, Term::of(cx, value))?;
        is_changed |= changed.is_some();
        let (conversion, value) = changed.map_or((conversion, value), |(conversion, value)| (conversion, value.expr));
        parts.push(FormatPart::Value(Conversion { index: None, ..conversion }));
        args.push(value);
    }
    args[0] = cx.arena.pattern(Pattern::Text(TextPattern::Format(cx.arena.slice(&parts))), call.args[0]);
    Ok(if is_changed { cx.arena.alloc(call.with_args(cx.arena.slice(&args))) } else { call })
}

/// The text of a decimal under `%f`, before any padding.
fn fixed_point<'a>(conversion: Conversion<'a>, value: Term<'a>) -> Option<Term<'a>> {
    let places = conversion.precision.unwrap_or(6).into();
    let layout = Layout { has_commas: conversion.flags.contains(','), places, is_trimmed: false };
    let is_plain = conversion.letter == 'f' && conversion.flags.chars().all(|flag| matches!(flag, ',' | '-'));
    Some(layout.of_exact(value, Rounding::HalfUp).filter(|_| is_plain)?.or_else(null_text(conversion)))
}

/// A precision also cuts the word for NULL.
fn null_text(conversion: Conversion<'_>) -> &'static str {
    &"null"[..conversion.precision.map_or(4, |precision| precision.min(4).into())]
}

fn as_text(conversion: Conversion<'_>) -> Conversion<'_> {
    let flags = if conversion.flags.contains('-') { "-" } else { "" };
    Conversion { flags, precision: None, letter: 's', ..conversion }
}

/// For a target whose `%f` takes no decimals. Java rounds a double's shortest digits, so up to 15 of them are safe.
pub fn with_decimals_as_doubles<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Result<ExprRef<'a>> {
    with_values(cx, call, |conversion, value| {
        let (Type::Decimal(_, scale), 'f' | 'e' | 'E' | 'g' | 'G') = (value.expr.ty, conversion.letter) else {
            return Ok(None);
        };
        if number::facts::of(cx, value.expr).magnitude() * 10f64.powi(scale.into()) <= 1e15 {
            return Ok(Some((conversion, value.cast(Type::Double))));
        }
        let reason =
            || format!("`{conversion}` takes only a double on the target, and this decimal has too many digits");
        let text = fixed_point(conversion, value).ok_or_else(|| cx.refuse(call, reason()))?;
        Ok(Some((as_text(conversion), text)))
    })
}

/// For a target that shows dates as text, and other values than numbers and text in ways of its own.
pub fn with_plain_values<'a>(cx: &Lowering<'a>, call: ExprRef<'a>, shows_decimals: bool) -> Result<ExprRef<'a>> {
    let is_plain = |ty: Type<'_>| match ty {
        Type::Decimal(..) => shows_decimals,
        _ => ty.is_numeric() || matches!(ty, Type::String | Type::Boolean | Type::Null),
    };
    let call = with_values(cx, call, |conversion, value| {
        Ok(match (value.expr.ty, conversion.letter) {
            // Below a millionth, Java writes an exponent.
            (Type::Decimal(_, ..=6), 's' | 'S') if !shows_decimals => Some((conversion, value.cast(Type::String))),
            (Type::Date, _) => Some((conversion, value.apply(ir::op::TimeOp::DaysBetween, &[epoch(cx)], Type::Int))),
            _ => None,
        })
    })?;
    match call.args[1..].iter().find(|value| !is_plain(value.ty)) {
        None => Ok(call),
        Some(value) if value.ty == Type::Unknown => Err(cx.needs_type(call, "the engines show some types otherwise")),
        Some(value) => {
            let reason = format!("the target shows a value of type {} otherwise", value.ty);
            Err(cx.refuse(call, reason).help("cast the value to a string first"))
        }
    }
}

/// A format of `%s`, `%d` and `%f` as a concatenation.
pub fn spelled_out<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Result<Term<'a>> {
    let pieces = pieces(call)
        .ok_or_else(|| cx.refuse(call, "the target has no formats, and this is not a plain constant one"))?;
    pieces.into_iter().try_fold(Term::of(cx, ""), |before, piece| match piece {
        (FormatPart::Text(text), _) => Ok(before.append(text)),
        (FormatPart::Value(conversion), value) => {
            let text = value.and_then(|value| converted(cx, conversion, Term::of(cx, value)));
            let reason = || format!("the target has no formats, and `{conversion}` of this value has no other form");
            Ok(before.append(text.ok_or_else(|| cx.refuse(call, reason()))?))
        }
    })
}

fn converted<'a>(cx: &Lowering<'a>, conversion: Conversion<'a>, value: Term<'a>) -> Option<Term<'a>> {
    let Conversion { flags, width, precision, letter, .. } = conversion;
    let is_shown_as_cast = match value.expr.ty {
        Type::Decimal(_, scale) => scale <= 6,
        ty => ty.is_numeric() || matches!(ty, Type::String | Type::Boolean | Type::Null),
    };
    let text = match (letter, precision, flags) {
        ('f', ..) if value.expr.ty.is_decimal() => fixed_point(conversion, value)?,
        ('s' | 'd', None, "" | "-" | "0") if is_shown_as_cast => value.cast(Type::String),
        ('f', None | Some(..=10), "" | "-") if value.expr.ty == Type::Double => {
            let places = precision.unwrap_or(6) as u8;
            let (size, shortest) = (value.apply(ir::op::NumberOp::Abs, &[], Type::Double), value.cast(Type::String));
            let limit = cx.arena.literal(ir::Literal::Float(10f64.powi(38 - i32::from(places))), Type::Double);
            let sign = term!(cx, TextOp::RegexExtract, shortest, "^-?", 0);
            size.below(limit).pick(sign.append(size.cast(Type::Decimal(38, places)).cast(Type::String)), shortest)
        }
        _ => return None,
    };
    let shown = text.or_else(null_text(conversion));
    let Some(width) = width.map(|width| value.operand(i64::from(width))) else { return Some(shown) };
    // The width counts UTF-16 units, and longer text is not cut.
    let missing = |text: Term<'a>| width.minus(Units::of(cx, &[text]).count(cx, text));
    let blanks = |text: Term<'a>| term!(cx, TextOp::Spaces, missing(text));
    Some(match flags {
        "0" => {
            let zeros = term!(cx, TextOp::Repeat, "0", missing(text));
            let null = value.operand("null");
            term!(cx, TextOp::RegexReplaceWithText, text, "(?<=^-)|^(?!-)", zeros).or_else(blanks(null).append(null))
        }
        _ if flags.contains('-') => shown.append(blanks(shown)),
        _ => blanks(shown).append(shown),
    })
}

fn epoch<'a>(cx: &Lowering<'a>) -> ExprRef<'a> {
    cx.arena.coerce(cx.arena.string("1970-01-01"), Type::Date, ir::CastError::Raise)
}
