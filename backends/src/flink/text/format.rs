//! Values written by a format.

use dialects::flink::FLINK_2;
use ir::op::TextOp;
use ir::pattern::{Conversion, FormatPart, TextPattern};
use ir::{CastError, ExprRef, Result, Type};

use super::{facts, joined, null, repeated, string, text_pattern};
use crate::lower::Lowering;
use crate::sql::Sql;

/// Whether the two engines hand Java's `Formatter` objects that print alike. Below a millionth, a decimal does not.
fn prints_alike(ty: Type<'_>) -> bool {
    match ty {
        Type::Decimal(_, scale) => scale <= 6,
        _ => ty.is_numeric() || matches!(ty, Type::String | Type::Boolean | Type::Date | Type::Null),
    }
}

pub fn values<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (pattern, values) = (text_pattern(call.args[0]), &call.args[1..]);
    if !cx.since(FLINK_2) {
        let Some(TextPattern::Format(parts)) = pattern else {
            return Err(cx.refuse(call, "PRINTF came with Flink 2, and the format is not a plain constant"));
        };
        return spelled_out(cx, call, parts);
    }
    let format = match pattern {
        Some(pattern) => string(cx, &pattern.to_string()),
        None => cx.expr(call.args[0])?,
    };
    let args = [&[format], cx.exprs(values)?].concat();
    let sql = cx.function("PRINTF", &args);
    match values.iter().find(|value| !prints_alike(value.ty)) {
        None => Ok(sql),
        Some(value) if value.ty == Type::Unknown => {
            cx.guess(cx.needs_type(call, "some types print otherwise on Flink"), sql)
        }
        Some(value) => {
            let refusal = cx.refuse(call, format!("Flink's PRINTF shows a value of type {} otherwise", value.ty));
            cx.guess(refusal.help("cast the value to a string first"), sql)
        }
    }
}

/// A format of `%s` and `%d` as a concatenation.
fn spelled_out<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>, parts: &[FormatPart<'a>]) -> Result<Sql<'a>> {
    let (mut pieces, mut next) = (Vec::with_capacity(parts.len()), 1..);
    for part in parts {
        pieces.push(match *part {
            FormatPart::Text(text) => string(cx, text),
            FormatPart::Value(conversion) => {
                let position = conversion.index.map(usize::from).or_else(|| next.next());
                let value = position.filter(|&position| position > 0).and_then(|position| call.args.get(position));
                let piece = value.map(|value| converted(cx, value, conversion)).transpose()?.flatten();
                let reason = || format!("PRINTF came with Flink 2, and `{conversion}` of this value has no other form");
                piece.ok_or_else(|| cx.refuse(call, reason()))?
            }
        });
    }
    Ok(joined(cx, &pieces))
}

fn converted<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>, conversion: Conversion<'a>) -> Result<Option<Sql<'a>>> {
    let Conversion { flags: flags @ ("" | "-" | "0"), width, precision: None, letter: 's' | 'd', .. } = conversion
    else {
        return Ok(None);
    };
    if !prints_alike(value.ty) || value.ty == Type::Date {
        return Ok(None);
    }
    let as_text = cx.arena.coerce(value, Type::String, CastError::Lenient);
    let text = cx.expr(as_text)?;
    let shown = if value.nullable { sql!(cx, "COALESCE($0, 'null')", text)? } else { text };
    let Some(width) = width.map(|width| cx.integer(width.into())) else { return Ok(Some(shown)) };
    // The width counts UTF-16 units, as LPAD and RPAD do, but longer text is not cut.
    let units = match facts::is_bmp(cx, as_text) {
        true => sql!(cx, "CHAR_LENGTH($0)", shown)?,
        false => sql!(cx, r"CHAR_LENGTH(REGEXP_REPLACE($0, '[^\x00-\uFFFF]', '..'))", shown)?,
    };
    let padded = match flags {
        "-" => sql!(cx, "$0 || REPEAT(' ', $1 - $2)", shown, width, units),
        "" => sql!(cx, "REPEAT(' ', $1 - $2) || $0", shown, width, units),
        // Zeros go after the sign, and before `null`.
        _ => sql!(cx, "REGEXP_REPLACE($0, '(?<=^-)|^(?!-)', REPEAT('0', $1 - $2))", shown, width, units),
    }?;
    if shown.volatile { Err(cx.evaluated_twice(value.place())) } else { Ok(Some(padded)) }
}

/// What a number format asks for.
#[derive(Clone, Copy)]
struct Layout {
    has_commas: bool,
    places: i64,
    /// Whether zeros at the end of the fraction go.
    is_trimmed: bool,
}

impl Layout {
    /// Reads the likes of `#,##0.00`, `0.0` and `#,###.##`.
    fn parse(pattern: &str) -> Option<Layout> {
        let (whole, fraction) = pattern.split_once('.').unwrap_or((pattern, ""));
        let is_trimmed = fraction.contains('#');
        let optional = whole.strip_suffix(if is_trimmed || fraction.is_empty() { &['0', '#'][..] } else { &['0'] })?;
        let is_plain = optional.chars().all(|sign| "#,".contains(sign))
            && whole.rsplit_once(',').is_none_or(|(_, group)| group.len() == 3)
            && fraction.chars().all(|sign| sign == if is_trimmed { '#' } else { '0' })
            && !pattern.ends_with('.');
        is_plain.then_some(Layout { has_commas: whole.contains(','), places: fraction.len() as i64, is_trimmed })
    }
}

pub fn number<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    /// Java writes no more digits after the point of a double.
    const MAX_PLACES: i64 = 340;
    let layout = match call.is(TextOp::FormatNumber) {
        true => facts::integer(call.args[1]).map(|places| Layout { has_commas: true, places, is_trimmed: false }),
        false => call.args[1].string().and_then(Layout::parse),
    };
    let reason = "Flink has no number formats, and only a constant number of places or a plain pattern is spelled out";
    let layout = layout.filter(|layout| layout.places <= MAX_PLACES).ok_or_else(|| cx.refuse(call, reason))?;
    if layout.places < 0 {
        return null(cx, call.ty);
    }
    let value = cx.expr(call.args[0])?;
    let scale = match call.args[0].ty {
        Type::Decimal(_, scale) => scale,
        ty if ty.is_integer() => 0,
        ty => {
            const SCALE: u8 = 18;
            let near = laid_out(cx, cx.plain_cast(value, Type::Decimal(Type::MAX_PRECISION, SCALE))?, SCALE, layout)?;
            let reason =
                "a floating-point number is rounded by its binary value, and Flink rounds its shortest decimal form";
            let refusal = if ty == Type::Unknown { cx.needs_type(call, reason) } else { cx.refuse(call, reason) };
            return cx.guess(refusal.help("cast the number to a decimal first"), near);
        }
    };
    laid_out(cx, value, scale, layout)
}

fn laid_out<'a>(cx: &Lowering<'a>, value: Sql<'a>, scale: u8, layout: Layout) -> Result<Sql<'a>> {
    let mut text = sql!(cx, "CAST($0 AS STRING)", value)?;
    let missing = layout.places - i64::from(scale);
    if missing < 0 {
        // A cast rounds half up, so the half after an even digit goes first. The sign is put back below.
        let half = match layout.places {
            0 => r"-|(?<=[02468])\.50*$".to_owned(),
            places => format!(r"-|(?<=\.\d{{{}}}[02468])50*$", places - 1),
        };
        let args = [text, string(cx, &half), cx.integer(layout.places)];
        text = sql!(cx, "CAST(CAST(REGEXP_REPLACE($0, $1, '') AS DECIMAL(38, $2)) AS STRING)"; &args)?;
    }
    let has_point = scale > 0 && layout.places > 0;
    if layout.has_commas {
        let thousands = if has_point { r"(?<=\d)(?=(\d{3})+\.)" } else { r"(?<=\d)(?=(\d{3})+$)" };
        text = sql!(cx, "REGEXP_REPLACE($0, $1, ',')", text, string(cx, thousands))?;
    }
    if layout.is_trimmed && has_point {
        text = sql!(cx, r"REGEXP_REPLACE($0, '\.?0+$', '')", text)?;
    }
    match missing {
        ..0 if value.volatile => Err(cx.evaluated_twice(value.place.span)),
        ..0 => sql!(cx, "CASE WHEN $0 < 0 THEN '-' ELSE '' END || $1", value, text),
        _ if missing == 0 || layout.is_trimmed => Ok(text),
        _ if has_point => Ok(joined(cx, &[text, repeated(cx, "0", missing)?])),
        _ => Ok(joined(cx, &[text, string(cx, &format!(".{}", "0".repeat(missing as usize)))])),
    }
}
