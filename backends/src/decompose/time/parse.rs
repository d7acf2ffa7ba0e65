//! Parsing by a pattern, where the target's parser takes other text than the pattern's reading says.
//!
//! In order of preference: the target's parser alone; the same after a regular expression has checked the text; after
//! one has rewritten it as ISO text; and arithmetic on the numbers that regular expressions pick out.

use ir::op::IsoText;
use ir::op::TimeOp::{self, *};
use ir::pattern::DatePart::{self, Field, Optional, Text};
use ir::pattern::{DatePattern, Reading};
use ir::{Assumption, ExprRef, Literal, Result, Type};
use jiff::civil::DateTime;

use super::picker::by_fields;
use super::read::{Dates, is_iso, lower_text, matched};
use super::{converted, like, regex, shared};
use crate::lower::Lowering;
use crate::sql::Sql;

/// Each optional part doubles the patterns to try.
const MAX_OPTIONAL_PARTS: usize = 3;

/// A target's own parser.
pub trait Parser {
    /// Whether it rejects a day that the month lacks.
    fn checks_dates(cx: &Lowering<'_>) -> bool;

    /// Whether it reads all valid text of this `Exact` or `Loose` pattern rightly.
    fn takes(cx: &Lowering<'_>, pattern: DatePattern<'_>, ty: Type<'_>) -> bool;

    /// The value of the call's type. Unless the text `is_valid`, it may be empty, or fail [`Parser::checks_dates`].
    fn parse<'a>(
        cx: &mut Lowering<'a>,
        text: Sql<'a>,
        pattern: DatePattern<'a>,
        call: ExprRef<'a>,
        is_valid: bool,
    ) -> Result<Sql<'a>>;

    fn date<'a>(cx: &mut Lowering<'a>, text: Sql<'a>, dates: Dates) -> Result<Sql<'a>>;
}

/// `Parse` and `ParseEpoch`.
pub fn lower<'a, P: Parser>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if let Some(known) = without_parsing(cx, call) {
        return cx.expr(known);
    }
    let is_valid = is_matching(cx, call);
    each_alternative(cx, call, |cx, text, pattern| {
        let is_short_year = pattern.has(|symbol, width| "yC".contains(symbol) && width == 2);
        let pattern = if is_valid && !is_short_year { DatePattern::exact(pattern.parts) } else { pattern };
        let is_strict = matches!(pattern.reading, Reading::Exact | Reading::Loose);
        if is_strict && P::takes(cx, pattern, call.ty) {
            if is_valid || (call.raises() && pattern.parts == call.date_pattern().parts) {
                return P::parse(cx, text, pattern, call, true);
            }
            // One letter takes any number of zeros before its digits, which not every parser does.
            let has_zeros =
                pattern.reading == Reading::Exact && is_plain(pattern) && pattern.has(|_, width| width == 1);
            let regex = if P::checks_dates(cx) { regex::digits(pattern) } else { regex::valid(pattern) };
            if let Some(regex) = regex.filter(|_| !has_zeros) {
                let text = matched(cx, text, &regex, 0)?;
                return P::parse(cx, text, pattern, call, false);
            }
        }
        match as_iso_text::<P>(cx, text, pattern)? {
            Some((text, iso)) if P::takes(cx, iso, call.ty) => P::parse(cx, text, iso, call, false),
            _ => by_fields(cx, text, pattern, call),
        }
    })
}

/// The call's value if its text is a constant, or ISO text that the pattern reads as it stands.
pub fn without_parsing<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Option<ExprRef<'a>> {
    let (arena, value, pattern) = (cx.arena, call.args[0], call.date_pattern());
    if let Some(time) = value.string().and_then(|text| constant(text, pattern)) {
        return Some(converted(cx, arena.literal(Literal::Timestamp(time), Type::TIMESTAMP), call.ty));
    }
    let takes = if pattern.reads_prefix() { IsoText::Either } else { IsoText::Date };
    let is_date = pattern.parts == DatePattern::ISO_DATE && value.ty == Type::String && is_iso(cx, value, takes);
    is_date.then(|| converted(cx, arena.time(ReadIso, &[value], Type::Date), call.ty))
}

/// Whether the text is NULL or what the call's pattern writes.
pub fn is_matching(cx: &Lowering<'_>, call: ExprRef<'_>) -> bool {
    let (text, pattern) = (call.args[0], call.date_pattern());
    let is_formatted = (text.is(Format) || text.is(FormatEpoch)) && text.date_pattern().parts == pattern.parts;
    let has_sections = pattern.parts.iter().any(|part| matches!(part, Optional(_)));
    !has_sections && (is_formatted || (text.literal().is_none() && cx.assumes(Assumption::MatchingDateStrings)))
}

/// `ParseEpochOrLeast` and `ParseOrRead`.
pub fn with_fallback<'a>(cx: &mut Lowering<'a>, op: TimeOp, call: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let first = if op == ParseEpochOrLeast { ParseEpoch } else { Parse };
    let parsed = like(cx, call, first, call.args, call.ty);
    if without_parsing(cx, parsed).is_some() || is_matching(cx, call) {
        return Ok(parsed);
    }
    let text = shared(cx, call.args[0])?;
    let parsed = like(cx, call, first, &[text, call.args[1]], call.ty);
    Ok(match op {
        ParseOrRead(form) => {
            plain!(cx, call.ty, "COALESCE($0, $1)", parsed, cx.arena.call(Read(form), &[text], call.ty))
        }
        _ => {
            let least = cx.arena.integer(i64::MIN + 1);
            plain!(cx, call.ty, "CASE WHEN $0 IS NOT NULL THEN COALESCE($1, $2 - 1) END", text, parsed, least)
        }
    })
}

/// The first of the results of `read` for the pattern with and without each optional part.
pub fn each_alternative<'a>(
    cx: &mut Lowering<'a>,
    call: ExprRef<'a>,
    read: impl Fn(&mut Lowering<'a>, Sql<'a>, DatePattern<'a>) -> Result<Sql<'a>>,
) -> Result<Sql<'a>> {
    let (arena, value, pattern) = (cx.arena, call.args[0], call.date_pattern());
    let text = lower_text(cx, value)?;
    let mut readings = arena.list(1);
    for parts in
        alternatives(pattern.parts).ok_or_else(|| cx.refuse(call, "the pattern has too many optional parts"))?
    {
        readings.push(read(cx, text, DatePattern { parts: arena.slice(&parts), ..pattern })?);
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

/// Longest first.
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
pub fn is_fixed(pattern: DatePattern<'_>) -> bool {
    !pattern.has(|symbol, width| !matches!((symbol, width), ('y', 4) | ('M' | 'd' | 'H' | 'm' | 's', 2)))
}

/// The value of valid constant text in a fixed pattern.
pub fn constant(mut text: &str, pattern: DatePattern<'_>) -> Option<DateTime> {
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

/// Whether the pattern has a whole year, and only such numbers as ISO text has.
fn is_plain(pattern: DatePattern<'_>) -> bool {
    let is_other = |symbol, width| !matches!((symbol, width), ('y', 3 | 4) | ('M' | 'd' | 'H' | 'm' | 's', 1 | 2));
    pattern.has_any("y") && !pattern.has(is_other)
}

/// Text of plain numbers rewritten as `y-M-d[ H:m:s]`, with that pattern.
fn as_iso_text<'a, P: Parser>(
    cx: &mut Lowering<'a>,
    mut text: Sql<'a>,
    pattern: DatePattern<'a>,
) -> Result<Option<(Sql<'a>, DatePattern<'a>)>> {
    if matches!(pattern.reading, Reading::Rolling | Reading::Clamping) || !is_plain(pattern) {
        return Ok(None);
    }
    let (Some(valid), Some(groups)) = (regex::valid(pattern), regex::captured(pattern, |_| true)) else {
        return Ok(None);
    };
    if !P::checks_dates(cx) {
        text = matched(cx, text, &valid, 0)?;
    }
    let symbols =
        || pattern.parts.iter().filter_map(|part| if let Field(symbol, _) = part { Some(*symbol) } else { None });
    let iso = if pattern.has_any("Hms") { DatePattern::ISO_TIMESTAMP } else { DatePattern::ISO_DATE };
    let piece = |part: &DatePart<'_>| match *part {
        Field(symbol, _) => match symbols().position(|known| known == symbol) {
            Some(group) => format!("${}", group + 1),
            None => u8::from("Md".contains(symbol)).to_string(),
        },
        Text(text) => text.to_owned(),
        Optional(_) => String::new(),
    };
    let replacement = cx.string(cx.arena.str(&iso.iter().map(piece).collect::<String>()))?;
    let rest = if pattern.reads_prefix() { ".*" } else { r"\z" };
    let regex = cx.string(cx.arena.format(format_args!("(?s){groups}{rest}|^.*")))?;
    let text = sql!(cx, "REGEXP_REPLACE($0, $1, $2)", text, regex, replacement)?;
    Ok(Some((text, DatePattern { parts: iso, reading: Reading::Loose })))
}
