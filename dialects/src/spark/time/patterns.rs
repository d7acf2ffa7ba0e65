//! Functions that format or parse by a date pattern.

use ir::op::TimeOp::{self, *};
use ir::pattern::{DatePart, DatePattern, Pattern};
use ir::{Arena, CastError, ExprRef, Op, Result, Type};

use super::null;
use crate::TimeParser;
use crate::function::Call;

/// Stands for a call whose pattern is not a constant.
pub const COMPUTED: &str = "spark.computed_pattern";

const DEFAULT: &str = "yyyy-MM-dd HH:mm:ss";
const MAX_NESTING: usize = 16;

/// `date_format` and `from_unixtime`.
pub fn format(call: Call<'_>) -> Result<ExprRef<'_>> {
    with_pattern(call, call.op(), call.args[0])
}

/// `to_date`, `to_timestamp` and their like. A pattern applies to text only.
pub fn to_time(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (value, ty) = (call.args[0], call.result_type());
    let is_epoch = ty == Type::TIMESTAMP && value.ty.is_numeric() && call.args.len() == 1;
    let keeps_type = is_epoch || value.ty.is_datetime() || matches!(value.ty, Type::Unknown | Type::Null);
    let value = if keeps_type { value } else { call.coerce(value, Type::String) };
    if call.args.len() == 2 && !value.ty.is_datetime() {
        return with_pattern(call, Parse.into(), value);
    }
    let converted = match call.is_named("try_to_timestamp") {
        true => call.arena.coerce(value, ty, CastError::Null),
        false => call.coerce(value, ty),
    };
    Ok(call.arena.alloc(call.with_args(&[converted]).node(Convert, ty).nullable_if(converted.nullable)))
}

pub fn unix_timestamp(call: Call<'_>) -> Result<ExprRef<'_>> {
    let value = call.args.first().copied();
    let value = value.unwrap_or_else(|| call.arena.call(TimeOp::CurrentTimestamp, &[], Type::TIMESTAMP));
    match value.ty.is_datetime() {
        true => Ok(call.with_args(&[call.coerce(value, Type::TIMESTAMP)]).finish_as(UnixSeconds, Type::BigInt)),
        false => with_pattern(call, ParseEpoch.into(), value),
    }
}

/// The call's arguments, but for a pattern that the author did not write.
pub fn without_default<'a>(_: &'a Arena, call: ExprRef<'a>) -> Vec<ExprRef<'a>> {
    let is_default =
        |arg: ExprRef<'a>| matches!(arg.pattern(), Some(Pattern::Date(date)) if date.to_string() == DEFAULT);
    call.args.iter().copied().filter(|arg| !(arg.span.is_none() && is_default(arg))).collect()
}

fn with_pattern<'a>(call: Call<'a>, op: Op, value: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let (arena, ty) = (call.arena, call.result_type());
    let written = call.args.get(1).copied().unwrap_or_else(|| arena.string(DEFAULT));
    let Some(mut text) = written.string() else {
        return if written.is_null() { null(call, ty) } else { Ok(call.finish_as(Op::Own(COMPUTED), ty)) };
    };
    let legacy = call.settings().time_parser == TimeParser::Legacy && ty != Type::TimestampNtz;
    let parts = parts(arena, &mut text, legacy, 0).filter(|_| text.is_empty());
    let pattern = DatePattern { parts: parts.ok_or_else(|| call.invalid("this is not a valid date pattern"))?, legacy };
    if !legacy && pattern.has_any("YWwu") {
        return Err(call
            .invalid("Spark 3 rejects the week-based symbols `Y`, `W`, `w` and `u` in a date pattern")
            .help("use `y` or `extract`, or set `spark.sql.legacy.timeParserPolicy` to LEGACY"));
    }
    if pattern.has(|symbol, width| !is_valid(symbol, width, legacy)) {
        return Err(call.invalid("this date pattern has a symbol that Spark does not know, or repeats one too often"));
    }
    Ok(call.with_args(&[value, arena.pattern(Pattern::Date(pattern), written)]).finish_as(op, ty))
}

fn is_valid(symbol: char, width: usize, legacy: bool) -> bool {
    match symbol {
        _ if legacy => "GyYMLwWDdFEuaHkKhmsSzZX".contains(symbol),
        'a' | 'F' | 'B' => width == 1,
        'd' | 'H' | 'h' | 'K' | 'k' | 'm' | 's' | 'V' => width <= 2,
        'D' => width <= 3,
        'G' | 'M' | 'L' | 'E' | 'Q' | 'q' | 'z' | 'O' => width <= 4,
        'X' | 'x' | 'Z' => width <= 5,
        'y' => width <= 6,
        'S' => width <= 9,
        _ => false,
    }
}

/// Reads parts up to the end of the text or of the optional section.
fn parts<'a>(arena: &'a Arena, text: &mut &str, legacy: bool, depth: usize) -> Option<&'a [DatePart<'a>]> {
    let mut found = arena.list(8);
    let (mut plain, mut quoted) = (String::new(), false);
    while let Some(letter) = text.chars().next().filter(|&letter| quoted || legacy || letter != ']') {
        let before = std::mem::replace(text, &text[letter.len_utf8()..]);
        let part = match letter {
            // To `java.time`, three quotes in a row open a quotation that starts with a quote.
            '\'' if text.starts_with('\'') && (quoted || legacy || !text.starts_with("''")) => {
                *text = &text[1..];
                plain.push(letter);
                continue;
            }
            '\'' => {
                quoted = !quoted;
                continue;
            }
            '[' if !quoted && !legacy && depth < MAX_NESTING => {
                let inside = parts(arena, text, legacy, depth + 1)?;
                *text = text.strip_prefix(']').unwrap_or(text);
                DatePart::Optional(inside)
            }
            _ if !quoted && letter.is_ascii_alphabetic() => {
                *text = text.trim_start_matches(letter);
                DatePart::Field(letter, before.len() - text.len())
            }
            _ => {
                plain.push(letter);
                continue;
            }
        };
        found.extend((!plain.is_empty()).then(|| DatePart::Text(arena.str(&plain))));
        found.push(part);
        plain.clear();
    }
    found.extend((!plain.is_empty()).then(|| DatePart::Text(arena.str(&plain))));
    (!quoted).then(|| found.into_bump_slice())
}
