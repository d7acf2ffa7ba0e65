//! Parsing by a pattern. Flink's parsers do not reject bad text: `TO_TIMESTAMP` reads February 30 as the 28th and
//! falls back on ISO text, and `UNIX_TIMESTAMP` rolls over. So the text is checked first.

use ir::op::TimeOp;
use ir::pattern::DatePart::{Field, Text};
use ir::pattern::{DateLanguage, DatePattern, Reading};
use ir::{ExprRef, Result, Type};

use super::super::Flink;
use super::super::text::string;
use super::epoch;
use crate::decompose::time::format::{has_default_pattern, pattern_text};
use crate::decompose::time::parse::{self, Parser, is_fixed};
use crate::decompose::time::picker::by_fields;
use crate::decompose::time::read::Dates;
use crate::decompose::time::{converted, regex, whole_seconds};
use crate::lower::Lowering;
use crate::sql::Sql;

/// Text of up to this many tokens may be written three times.
const SHORT: u32 = 12;

impl Parser for Flink {
    fn checks_dates(_: &Lowering<'_>) -> bool {
        true
    }

    fn takes(_: &Lowering<'_>, pattern: DatePattern<'_>, _: Type<'_>) -> bool {
        is_fixed(pattern) && pattern.reading == Reading::Exact
    }

    fn parse<'a>(
        cx: &mut Lowering<'a>,
        text: Sql<'a>,
        pattern: DatePattern<'a>,
        call: ExprRef<'a>,
        _: bool,
    ) -> Result<Sql<'a>> {
        let written = pattern_text(cx, call, DateLanguage::JavaTime, pattern.parts)?;
        let timestamp = sql!(cx, "TO_TIMESTAMP($0, $1)", text, written)?;
        match call.ty {
            Type::BigInt if is_fixed(pattern) => sql!(cx, "UNIX_TIMESTAMP($0, $1)", text, written),
            Type::BigInt => epoch::seconds(cx, timestamp),
            Type::Date if pattern.has_any("Hms") => sql!(cx, "CAST(FLOOR($0 TO DAY) AS DATE)", timestamp),
            Type::Date => sql!(cx, "CAST($0 AS DATE)", timestamp),
            _ => Ok(timestamp),
        }
    }

    fn date<'a>(cx: &mut Lowering<'a>, text: Sql<'a>, dates: Dates) -> Result<Sql<'a>> {
        if dates == Dates::Valid { cx.plain_cast(text, Type::Date) } else { cx.try_cast(text, Type::Date) }
    }
}

pub fn lower<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if let Some(known) = parse::without_parsing(cx, call) {
        return cx.expr(known);
    }
    let is_valid = parse::is_matching(cx, call);
    parse::each_alternative(cx, call, |cx, text, pattern| {
        let has_short_year = pattern.has(|symbol, width| "yC".contains(symbol) && width == 2);
        match pattern.reading {
            _ if is_valid && is_fixed(pattern) => Flink::parse(cx, text, pattern, call, true),
            Reading::Rolling if !pattern.has_any("l") || call.ty == Type::BigInt => {
                let seconds = sql!(cx, "NULLIF($0, -9223372036854775808)", own_seconds(cx, text, call)?)?;
                if call.ty == Type::BigInt {
                    return Ok(seconds);
                }
                let time = sql!(cx, "TO_TIMESTAMP(FROM_UNIXTIME($0))", seconds)?;
                let time = cx.opaque(time, whole_seconds());
                cx.expr(converted(cx, time, call.ty))
            }
            Reading::Rolling | Reading::Clamping => by_fields(cx, text, pattern, call),
            Reading::Loose if has_short_year || pattern.has_any("EXxZ") => by_fields(cx, text, pattern, call),
            _ if pattern.has_any("E") || (call.ty == Type::TimestampNtz && pattern.has_any("XZ")) => {
                by_fields(cx, text, pattern, call)
            }
            _ => read(cx, text, pattern, call),
        }
    })
}

/// `ParseEpochOrLeast`.
pub fn or_least<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let text = cx.expr(call.args[0])?;
    own_seconds(cx, text, call)
}

/// Flink's own `UNIX_TIMESTAMP` of text in the call's pattern.
fn own_seconds<'a>(cx: &mut Lowering<'a>, text: Sql<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    match has_default_pattern(call) {
        true => sql!(cx, "UNIX_TIMESTAMP($0)", text),
        false => sql!(
            cx,
            "UNIX_TIMESTAMP($0, $1)",
            text,
            pattern_text(cx, call, DateLanguage::Simple, call.date_pattern().parts)?
        ),
    }
}

fn read<'a>(cx: &mut Lowering<'a>, text: Sql<'a>, pattern: DatePattern<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let matching = |cx: &Lowering<'a>, regex: Option<String>| {
        let unknown =
            || cx.refuse(call, "the pattern has a symbol for which Flink cannot tell valid text from other text");
        sql!(cx, "REGEXP_EXTRACT($0, $1)", text, string(cx, &regex.ok_or_else(unknown)?))
    };
    let is_iso_date =
        matches!(pattern.parts, [Field('y', 4), Text("-"), Field('M', 1 | 2), Text("-"), Field('d', 1 | 2)]);
    if is_iso_date && call.ty.is_datetime() && pattern.reading != Reading::Prefix {
        let is_valid = call.raises() && pattern.parts == call.date_pattern().parts;
        let date = match is_valid {
            true => sql!(cx, "CAST($0 AS DATE)", text)?,
            false => sql!(cx, "TRY_CAST($0 AS DATE)", matching(cx, regex::digits(pattern))?)?,
        };
        return if call.ty == Type::Date { Ok(date) } else { sql!(cx, "CAST($0 AS TIMESTAMP)", date) };
    }
    // TO_TIMESTAMP minds letter case, needs `a` for the 12-hour clock, and drops offsets and microseconds.
    if pattern.reading != Reading::Exact || pattern.has(regex::is_name) || pattern.has_any("hKSXZ") {
        let valid = if call.raises() && pattern.reading == Reading::Loose {
            text
        } else {
            matching(cx, regex::valid(pattern))?
        };
        return by_epoch(cx, valid, pattern, call);
    }
    if !is_fixed(pattern) || text.size > SHORT || text.volatile {
        let valid = matching(cx, regex::valid(pattern))?;
        return Flink::parse(cx, valid, pattern, call, true);
    }
    let written = pattern_text(cx, call, DateLanguage::JavaTime, pattern.parts)?;
    let result = Flink::parse(cx, text, pattern, call, true)?;
    sql!(cx, "CASE WHEN DATE_FORMAT(TO_TIMESTAMP($0, $1), $1) = $0 THEN $2 END", text, written, result)
}

/// Reads valid text with `UNIX_TIMESTAMP`, changing what `SimpleDateFormat` would read otherwise.
fn by_epoch<'a>(cx: &mut Lowering<'a>, valid: Sql<'a>, pattern: DatePattern<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if pattern.has_any("D") {
        return by_fields(cx, valid, pattern, call);
    }
    let refusal = |reason| cx.refuse(call, reason);
    let before = |start: &str, position: usize| {
        let ending = regex::ending(pattern, position).unwrap_or_default();
        let case = if pattern.has(regex::is_name) { "(?i)" } else { "" };
        string(cx, &format!("{case}{start}(?={ending})"))
    };
    let (mut text, mut fraction, mut parts) = (valid, None, Vec::new());
    for (position, &part) in pattern.parts.iter().enumerate().rev() {
        parts.push(match part {
            Field('S' | 'l', _) => {
                if !matches!(pattern.parts[..position], [.., Text(_)]) {
                    return Err(refusal("a fraction must follow a separator"));
                }
                let digits = before(r"\d+", position + 1);
                text = sql!(cx, "REGEXP_REPLACE($0, $1, '')", text, digits)?;
                fraction = Some(sql!(cx, "REGEXP_EXTRACT($0, $1)", cx.repeated(valid)?, digits)?);
                continue;
            }
            Field('y', 2) if !pattern.reads_prefix() && fraction.is_none() => {
                text = sql!(cx, "REGEXP_REPLACE($0, $1, '20')", text, before("", position))?;
                Field('y', 4)
            }
            Field('y', 2) if !pattern.reads_prefix() => {
                return Err(refusal("a year of two digits cannot go with a fraction"));
            }
            Field('y', 1) if !pattern.reads_prefix() => Field('y', 4),
            // One `X` reads only the hours of an offset, and two read all four digits.
            Field('X', 1) if !pattern.reads_prefix() && position + 1 == pattern.parts.len() => {
                text = sql!(cx, r"REGEXP_REPLACE($0, '(?<=[+-]\d\d)\z', '00')", text)?;
                Field('X', 2)
            }
            _ => part,
        });
    }
    parts.reverse();
    let seconds = sql!(cx, "UNIX_TIMESTAMP($0, $1)", text, string(cx, &DateLanguage::Simple.print(&parts)))?;
    let whole = sql!(cx, "FROM_UNIXTIME($0)", seconds)?;
    let fraction = match (call.ty, fraction) {
        (Type::Date, _) => return sql!(cx, "TRY_CAST($0 AS DATE)", whole),
        (Type::BigInt, None) => return Ok(seconds),
        (_, None) => return sql!(cx, "TO_TIMESTAMP($0)", whole),
        (_, Some(millis)) if pattern.has_any("l") => sql!(cx, "LPAD($0, 3, '0')", millis)?,
        (_, Some(fraction)) => fraction,
    };
    let timestamp = sql!(cx, "CAST($0 || '.' || $1 AS TIMESTAMP)", whole, fraction)?;
    if call.is(TimeOp::Parse) {
        return Ok(timestamp);
    }
    let timestamp = cx.opaque(timestamp, Type::TIMESTAMP);
    epoch::seconds_towards_zero(cx, timestamp)
}
