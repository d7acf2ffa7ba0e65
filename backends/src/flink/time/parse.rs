//! Parsing by a pattern. Flink's parsers do not reject bad text: `TO_TIMESTAMP` reads February 30 as the 28th and
//! falls back on ISO text, and `UNIX_TIMESTAMP` rolls over. So the text is checked first.

use ir::op::TimeOp;
use ir::pattern::DatePart::{self, Field, Optional, Text};
use ir::pattern::DatePattern;
use ir::{CastError, ExprRef, Literal, Result, Type};
use jiff::civil::DateTime;

use super::super::text::string;
use super::format::{pattern, pattern_text};
use super::{epoch, regex};
use crate::lower::Lowering;
use crate::sql::Sql;

/// Each optional part doubles the patterns to try.
const MAX_OPTIONAL_PARTS: usize = 3;
/// Text of up to this many tokens may be written three times.
const SHORT: u32 = 12;

pub fn lower<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (arena, value, pattern) = (cx.arena, call.args[0], pattern(call));
    if let Some(time) = value.string().and_then(|text| constant(text, pattern)) {
        let timestamp = arena.literal(Literal::Timestamp(time), Type::TIMESTAMP);
        return match call.ty {
            Type::BigInt => sql!(cx, "UNIX_TIMESTAMP($0)", string(cx, &format!("{} {}", time.date(), time.time()))),
            ty => cx.expr(arena.coerce(timestamp, ty, CastError::Lenient)),
        };
    }
    let text = super::cast::lower_text(cx, value)?;
    let mut readings = arena.list(1);
    for parts in
        alternatives(pattern.parts).ok_or_else(|| cx.refuse(call, "the pattern has too many optional parts"))?
    {
        readings.push(read(cx, text, DatePattern { parts: arena.slice(&parts), ..pattern }, call)?);
    }
    let sql =
        if let [only] = readings[..] { only } else { cx.repeated(text).map(|_| cx.function("COALESCE", &readings))? };
    match value.ty {
        Type::Unknown => {
            cx.guess(cx.needs_type(value, "the pattern applies to text, but not to a date or timestamp"), sql)
        }
        _ => Ok(sql),
    }
}

/// The pattern with and without each optional part, longest first.
fn alternatives<'a>(parts: &[DatePart<'a>]) -> Option<Vec<Vec<DatePart<'a>>>> {
    let mut found = vec![Vec::new()];
    for part in parts {
        let endings = match part {
            Optional(inside) => [alternatives(inside)?, vec![Vec::new()]].concat(),
            _ => vec![vec![*part]],
        };
        found = found.iter().flat_map(|start| endings.iter().map(move |end| [&start[..], end].concat())).collect();
        if found.len() > 1 << MAX_OPTIONAL_PARTS {
            return None;
        }
    }
    Some(found)
}

/// Whether each value has just one text, of digits and punctuation.
fn is_fixed(pattern: DatePattern<'_>) -> bool {
    !pattern.has(|symbol, width| !matches!((symbol, width), ('y', 4) | ('M' | 'd' | 'H' | 'm' | 's', 2)))
}

/// The value of valid constant text in a fixed pattern.
fn constant(mut text: &str, pattern: DatePattern<'_>) -> Option<DateTime> {
    let mut fields: [i16; 6] = [1970, 1, 1, 0, 0, 0];
    for part in pattern.parts {
        text = match *part {
            Text(expected) => text.strip_prefix(expected)?,
            Field(symbol, width) if is_fixed(pattern) => {
                let (digits, rest) =
                    text.split_at_checked(width).filter(|(digits, _)| !digits.starts_with(['+', '-']))?;
                fields["yMdHms".find(symbol)?] = digits.parse().ok()?;
                rest
            }
            _ => return None,
        };
    }
    let [month, day, hour, minute, second] = [1, 2, 3, 4, 5].map(|position| fields[position] as i8);
    DateTime::new(fields[0], month, day, hour, minute, second, 0).ok().filter(|_| text.is_empty())
}

fn read<'a>(cx: &mut Lowering<'a>, text: Sql<'a>, pattern: DatePattern<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let unknown = || cx.refuse(call, "the pattern has a symbol for which Flink cannot tell valid text from other text");
    let matching =
        |regex: Option<String>| sql!(cx, "REGEXP_EXTRACT($0, $1)", text, string(cx, &regex.ok_or_else(unknown)?));
    let written = pattern_text(cx, pattern.parts).at(call.args[1].span);
    let is_iso_date =
        matches!(pattern.parts, [Field('y', 4), Text("-"), Field('M', 1 | 2), Text("-"), Field('d', 1 | 2)]);
    if is_iso_date && call.ty.is_datetime() {
        let date = sql!(cx, "TRY_CAST($0 AS DATE)", matching(regex::shape(pattern))?)?;
        return if call.ty == Type::Date { Ok(date) } else { sql!(cx, "CAST($0 AS TIMESTAMP)", date) };
    }
    // TO_TIMESTAMP minds letter case, needs `a` for the 12-hour clock, and drops offsets and microseconds.
    if pattern.legacy || pattern.has(regex::is_name) || pattern.has_any("hKSXZ") {
        let valid = matching(regex::valid(pattern))?;
        return by_epoch(cx, valid, pattern, call);
    }
    let is_checked_by_formatting = is_fixed(pattern) && text.size <= SHORT && !text.volatile;
    let valid = if is_checked_by_formatting { text } else { matching(regex::valid(pattern))? };
    let timestamp = sql!(cx, "TO_TIMESTAMP($0, $1)", valid, written)?;
    let result = match call.ty {
        Type::BigInt if is_fixed(pattern) => sql!(cx, "UNIX_TIMESTAMP($0, $1)", valid, written),
        Type::BigInt => epoch::seconds(cx, timestamp),
        Type::Date if pattern.has_any("Hms") => sql!(cx, "CAST(FLOOR($0 TO DAY) AS DATE)", timestamp),
        Type::Date => sql!(cx, "CAST($0 AS DATE)", timestamp),
        _ => Ok(timestamp),
    }?;
    match is_checked_by_formatting {
        true => sql!(cx, "CASE WHEN DATE_FORMAT($0, $1) = $2 THEN $3 END", timestamp, written, text, result),
        false => Ok(result),
    }
}

/// Reads valid text with `UNIX_TIMESTAMP`, changing what `SimpleDateFormat` would read otherwise.
fn by_epoch<'a>(cx: &mut Lowering<'a>, valid: Sql<'a>, pattern: DatePattern<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let refusal = |reason| cx.refuse(call, reason);
    let before = |start: &str, position: usize| {
        let ending = regex::ending(pattern, position).unwrap_or_default();
        let case = if pattern.has(regex::is_name) { "(?i)" } else { "" };
        string(cx, &format!("{case}{start}(?={ending})"))
    };
    if pattern.has_any("D") || (call.ty == Type::TimestampNtz && pattern.has_any("XZ")) {
        return Err(refusal("no parser of Flink's reads all of this pattern's symbols as the source does"));
    }
    let (mut text, mut fraction, mut parts) = (valid, None, Vec::new());
    for (position, &part) in pattern.parts.iter().enumerate().rev() {
        parts.push(match part {
            Field('S', _) => {
                if !matches!(pattern.parts[..position], [.., Text(_)]) {
                    return Err(refusal("a fraction must follow a separator"));
                }
                let digits = before(r"\d+", position + 1);
                text = sql!(cx, "REGEXP_REPLACE($0, $1, '')", text, digits)?;
                fraction = Some(sql!(cx, "REGEXP_EXTRACT($0, $1)", cx.repeated(valid)?, digits)?);
                continue;
            }
            Field('y', 2) if !pattern.legacy && fraction.is_none() => {
                text = sql!(cx, "REGEXP_REPLACE($0, $1, '20')", text, before("", position))?;
                Field('y', 4)
            }
            Field('y', 2) if !pattern.legacy => return Err(refusal("a year of two digits cannot go with a fraction")),
            Field('y', 1) if !pattern.legacy => Field('y', 4),
            // One `X` reads only the hours of an offset, and two read all four digits.
            Field('X', 1) if !pattern.legacy && position + 1 == pattern.parts.len() => {
                text = sql!(cx, r"REGEXP_REPLACE($0, '(?<=[+-]\d\d)\z', '00')", text)?;
                Field('X', 2)
            }
            _ => part,
        });
    }
    parts.reverse();
    let seconds = sql!(cx, "UNIX_TIMESTAMP($0, $1)", text, pattern_text(cx, &parts))?;
    let whole = sql!(cx, "FROM_UNIXTIME($0)", seconds)?;
    let fraction = match (call.ty, fraction) {
        (Type::Date, _) => return sql!(cx, "TRY_CAST($0 AS DATE)", whole),
        (Type::BigInt, None) => return Ok(seconds),
        (_, None) => return sql!(cx, "TO_TIMESTAMP($0)", whole),
        (_, Some(millis)) if pattern.legacy => sql!(cx, "LPAD($0, 3, '0')", millis)?,
        (_, Some(fraction)) => fraction,
    };
    let timestamp = sql!(cx, "CAST($0 || '.' || $1 AS TIMESTAMP)", whole, fraction)?;
    if call.is(TimeOp::Parse) {
        return Ok(timestamp);
    }
    let timestamp = cx.opaque(timestamp, Type::TIMESTAMP);
    epoch::seconds_towards_zero(cx, timestamp)
}
