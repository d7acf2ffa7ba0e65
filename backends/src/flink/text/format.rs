//! Formats in the style of `printf`.

use dialects::flink::FLINK_2;
use ir::pattern::{Conversion, FormatPart, TextPattern};
use ir::{CastError, ExprRef, Result, Type};

use super::numerals::decimal_limit;
use super::{facts, joined, string, text_pattern};
use crate::lower::Lowering;
use crate::sql::Sql;

/// Whether the two engines hand Java's `Formatter` objects that print alike. Below a millionth, a decimal does not.
fn prints_alike(ty: Type<'_>) -> bool {
    match ty {
        Type::Decimal(_, scale) => scale <= 6,
        _ => ty.is_numeric() || matches!(ty, Type::String | Type::Boolean | Type::Date | Type::Null),
    }
}

pub fn lower<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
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

/// A format of `%s`, `%d` and `%f` as a concatenation.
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
    let Conversion { flags, width, precision, letter, .. } = conversion;
    let as_text = cx.arena.coerce(value, Type::String, CastError::Lenient);
    // A precision also cuts the word for NULL.
    let null_text = &"null"[..precision.map_or(4, |precision| precision.min(4).into())];
    let text = match (letter, precision) {
        _ if !matches!(flags, "" | "-" | "0") || !prints_alike(value.ty) || value.ty == Type::Date => return Ok(None),
        ('s' | 'd', None) => cx.expr(as_text)?,
        ('f', None | Some(..=10)) if value.ty == Type::Double && flags != "0" => {
            let places = precision.unwrap_or(6);
            sql!(
                cx,
                "CASE WHEN ABS($0) < $2
                    THEN REGEXP_EXTRACT(CAST($0 AS STRING), '^-?') || CAST(CAST(ABS($0) AS DECIMAL(38, $1)) AS STRING)
                    ELSE CAST($0 AS STRING) END",
                cx.expr(value)?,
                cx.integer(places.into()),
                decimal_limit(cx, places.into())
            )?
        }
        _ => return Ok(None),
    };
    let shown = if value.nullable { sql!(cx, "COALESCE($0, $1)", text, string(cx, null_text))? } else { text };
    let Some(width) = width.map(|width| cx.integer(width.into())) else { return Ok(Some(shown)) };
    if shown.volatile {
        return Err(cx.evaluated_twice(value.place()));
    }
    // The width counts UTF-16 units, and longer text is not cut.
    let missing = match facts::is_bmp(cx, as_text) {
        true => sql!(cx, "$0 - CHAR_LENGTH($1)", width, shown)?,
        false => sql!(cx, r"$0 - CHAR_LENGTH(REGEXP_REPLACE($1, '[^\x00-\uFFFF]', '..'))", width, shown)?,
    };
    match flags {
        "-" => sql!(cx, "$0 || REPEAT(' ', $1)", shown, missing),
        "" => sql!(cx, "REPEAT(' ', $1) || $0", shown, missing),
        // Zeros go after the sign.
        _ => {
            let padded =
                sql!(cx, "REGEXP_REPLACE($0, '(?<=^-)|^(?!-)', REPEAT('0', $1 - CHAR_LENGTH($0)))", text, width)?;
            if value.nullable {
                sql!(cx, "COALESCE($0, REPEAT(' ', $1 - 4) || 'null')", padded, width)
            } else {
                Ok(padded)
            }
        }
    }
    .map(Some)
}
