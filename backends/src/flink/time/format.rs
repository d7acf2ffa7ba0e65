//! Formatting by a pattern. `DATE_FORMAT` reads it as `java.time` does, and `FROM_UNIXTIME` as `SimpleDateFormat` does.

use dialects::recipe::Precedence;
use ir::op::TimeUnit;
use ir::pattern::DatePart::{self, Field, Text};
use ir::pattern::{DatePattern, Pattern};
use ir::{ExprRef, Result, Type};

use super::super::text::string;
use super::super::types::operand;
use super::cast::{seconds_of_loose_text, whole_seconds};
use super::epoch;
use crate::lower::Lowering;
use crate::sql::Sql;

/// The pattern of a call that has one as its second argument.
pub fn pattern(call: ExprRef<'_>) -> DatePattern<'_> {
    match call.args.get(1).and_then(|arg| arg.pattern()) {
        Some(Pattern::Date(pattern)) => *pattern,
        _ => DatePattern { parts: &[], legacy: false },
    }
}

pub fn pattern_text<'a>(cx: &Lowering<'a>, parts: &[DatePart<'_>]) -> Sql<'a> {
    string(cx, &DatePattern { parts, legacy: false }.to_string())
}

/// Whether Java's two formatters write the same.
fn is_common(pattern: DatePattern<'_>) -> bool {
    let differs = |symbol, width| match symbol {
        'y' | 'd' | 'H' | 'h' | 'K' | 'k' | 'm' | 's' => width > 2 && (symbol, width) != ('y', 4),
        'M' | 'L' | 'E' | 'z' => width > 4,
        'D' | 'G' | 'X' | 'Z' => width > 3,
        'S' => width != 3,
        'a' => width > 1,
        _ => true,
    };
    !pattern.has(differs) && !pattern.parts.iter().any(|part| matches!(part, DatePart::Optional(_)))
}

fn is_zone(part: &DatePart<'_>) -> bool {
    DatePattern { parts: std::slice::from_ref(part), legacy: false }.has_any("VzOXxZ")
}

pub fn timestamp<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (value, pattern) = (call.args[0], pattern(call));
    let is_iso_date = matches!(pattern.parts, [Field('y', 4), Text("-"), Field('M', 2), Text("-"), Field('d', 2)]);
    if is_iso_date && value.uncoerced().ty == Type::Date {
        return sql!(cx, "CAST($0 AS STRING)", cx.expr(value.uncoerced())?);
    }
    if pattern.has_any("S") {
        let timestamp = cx.expr(value)?;
        return formatted(cx, timestamp, call);
    }
    if is_common(pattern)
        && let Some(seconds) = seconds_of_loose_text(cx, value)?
    {
        return sql!(cx, "FROM_UNIXTIME($0, $1)", seconds, pattern_text(cx, pattern.parts));
    }
    let timestamp = whole_seconds(cx, value)?;
    formatted(cx, timestamp, call)
}

pub fn epoch<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (seconds, written, pattern) = (call.args[0], call.args[1], pattern(call));
    if !pattern.legacy && !is_common(pattern) {
        let timestamp = epoch::timestamp(cx, seconds, TimeUnit::Second)?;
        return formatted(cx, timestamp, call);
    }
    let (seconds, text) = (operand(cx, seconds)?, pattern.to_string());
    match written.span.is_none() && text == "yyyy-MM-dd HH:mm:ss" {
        true => sql!(cx, "FROM_UNIXTIME($0)", seconds),
        false => sql!(cx, "FROM_UNIXTIME($0, $1)", seconds, string(cx, &text).at(written.span)),
    }
}

/// `DATE_FORMAT` knows no zone and `FROM_UNIXTIME` no fraction, so each writes its own stretches of the pattern.
fn formatted<'a>(cx: &Lowering<'a>, timestamp: Sql<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let pattern = pattern(call);
    let is_common = |parts: &[DatePart<'a>]| is_common(DatePattern { parts, ..pattern });
    let by_epoch = |part: &DatePart<'a>| is_zone(part) || (pattern.legacy && !is_common(&[*part]));
    let mut stretches = cx.arena.list(1);
    for parts in pattern.parts.chunk_by(|a, b| by_epoch(a) == by_epoch(b)) {
        let text = pattern_text(cx, parts);
        stretches.push(match parts {
            [Text(text)] if pattern.parts.len() > 1 => string(cx, text),
            _ if !by_epoch(&parts[0]) => sql!(cx, "DATE_FORMAT($0, $1)", timestamp, text)?,
            _ if is_common(parts) || (pattern.legacy && !DatePattern { parts, ..pattern }.has_any("S")) => {
                sql!(cx, "FROM_UNIXTIME($0, $1)", epoch::seconds(cx, cx.repeated(timestamp)?)?, text)?
            }
            _ if pattern.legacy => {
                return Err(cx.refuse(call, "the legacy `S` counts milliseconds; Flink's is a fraction"));
            }
            _ => return Err(cx.refuse(call, "Flink writes a time zone only by `X` to `XXX`, `Z` to `ZZZ`, and `z`")),
        });
    }
    if stretches.is_empty() {
        return sql!(cx, "DATE_FORMAT($0, '')", timestamp);
    }
    Ok(cx.chain("||", Precedence::Concat, &stretches))
}
