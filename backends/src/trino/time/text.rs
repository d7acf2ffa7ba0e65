//! Times as text, and text as times.

use dialects::common::time::clock;
use dialects::trino::TRINO;
use dialects::trino::time::{DATE_TEXT, ISO_DATE, ISO_TIMESTAMP, TIMESTAMP_TEXT};
use ir::op::{IsoText, TimeOp, TimeText, TimeUnit};
use ir::pattern::{DateLanguage, DatePart, DatePattern, Reading};
use ir::time_text::Zone;
use ir::{ExprRef, Result, Type};

use super::{Trino, cut, zones};
use crate::decompose::time::format::{in_stretches, pattern_text};
use crate::decompose::time::parse::Parser;
use crate::decompose::time::read::{self, Dates, lower_text};
use crate::decompose::time::{converted, resolution};
use crate::lower::Lowering;
use crate::sql::Sql;

/// What a cast reads as a timestamp, with a group for each field and for the zone. A time alone is today's.
const ANY_TIMESTAMP: &str = concat!(
    r"(?s)^\s*(?:\+?(\d{4})(-\d\d?)?(-\d\d?)?(?:(?<!\d{4}|\d{4}-\d|\d{4}-\d\d)[ T](?=\d)|\s*\z)|T|(?=\d\d?:))",
    r"(?:(\d\d?)(?:(:\d\d?)(?:(:\d\d?)(?:(\.\d{1,6})\d*|\.)? *(\S+)?)?)?)?\s*\z|^.*"
);

/// The author's own language, where it has the whole pattern.
fn is_mysql(cx: &Lowering<'_>, call: ExprRef<'_>, parts: &[DatePart<'_>]) -> bool {
    cx.source_text(call.args[1].span).contains('%') && parts.iter().all(|part| DateLanguage::MySql.has(part))
}

/// `Format` and `FormatEpoch`.
pub fn format<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (arena, pattern) = (cx.arena, call.date_pattern());
    let value = match call.args[0] {
        seconds if call.is(TimeOp::FormatEpoch) => {
            let ty = dialects::common::time::timestamp(3, cx.since(TRINO));
            arena.time(TimeOp::FromEpoch(TimeUnit::Second), &[seconds], ty)
        }
        time => time,
    };
    let is_coarse = !cx.since(TRINO) || resolution(cx, value) >= TimeUnit::Millisecond;
    let has = |part: &DatePart<'a>| match part {
        DatePart::Field('S', 4..) => is_coarse,
        DatePart::Field('R', 2) | DatePart::Field('X', 2 | 3) => true,
        _ => DateLanguage::Joda.has(part),
    };
    let args = arena.slice(&[value, call.args[1]]);
    in_stretches(cx, arena.alloc(call.with_args(args)), has, |cx, time, parts| {
        // The formatters round, as this does.
        let sql = match time.is(TimeOp::RoundFraction(3)) {
            true => cx.expr(time.args[0])?,
            false if is_coarse => super::point(cx, time)?,
            false => cut(cx, time, if pattern.has_any("Sl") { TimeUnit::Millisecond } else { TimeUnit::Second })?,
        };
        let shows_zone = DatePattern::exact(parts).has_any("XxZV") && !clock(time.ty).zoned;
        let sql = if shows_zone { sql!(cx, "CAST($0 AS TIMESTAMP WITH TIME ZONE)", sql)? } else { sql };
        match is_mysql(cx, call, parts) {
            true => sql!(cx, "date_format($0, $1)", sql, pattern_text(cx, call, DateLanguage::MySql, parts)?),
            false => by_joda(cx, call, sql, parts),
        }
    })
}

/// Joda writes UTC's offset in digits, where `X` writes `Z`.
fn by_joda<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>, time: Sql<'a>, parts: &[DatePart<'a>]) -> Result<Sql<'a>> {
    let mut stretches = cx.arena.list(1);
    let is_offset = |part: &DatePart<'_>| matches!(part, DatePart::Field('X', _));
    for stretch in parts.chunk_by(|a, b| !is_offset(a) && !is_offset(b)) {
        stretches.push(match *stretch {
            [DatePart::Field('X', 2)] => {
                sql!(cx, "replace(format_datetime($0, 'Z'), '+0000', 'Z')", cx.repeated(time)?)
            }
            [DatePart::Field('X', _)] => {
                sql!(cx, "replace(format_datetime($0, 'ZZ'), '+00:00', 'Z')", cx.repeated(time)?)
            }
            _ => sql!(cx, "format_datetime($0, $1)", time, pattern_text(cx, call, DateLanguage::Joda, stretch)?),
        }?);
    }
    match stretches[..] {
        [] => sql!(cx, "date_format($0, '')", time),
        [only] => Ok(only),
        _ => sql!(cx, "CONCAT($0*)"; &stretches),
    }
}

/// Trino writes as many digits of the fraction as the type has.
pub fn to_text<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
    let sql = cx.expr(value)?;
    match resolution(cx, value) >= TimeUnit::Second {
        true => sql!(cx, "format_datetime($0, 'yyyy-MM-dd HH:mm:ss')", sql),
        false => sql!(cx, r"regexp_replace(CAST($0 AS VARCHAR), '\.?0*$')", cx.plain_cast(sql, Type::TIMESTAMP)?),
    }
}

/// Trino's cast to a date takes no time after it.
pub fn from_iso<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if let Some(time) = call.time_constant() {
        return cx.expr(cx.arena.moment(time, call.ty));
    }
    let (value, sql) = (call.args[0], cx.expr(call.args[0])?);
    let sql = match (call.ty, value.ty) {
        (Type::Date, Type::Unknown) => cx.plain_cast(sql, Type::TIMESTAMP)?,
        (Type::Date, _) if value.iso_text() != Some(IsoText::Date) => sql!(cx, "substr($0, 1, 10)", sql)?,
        _ => sql,
    };
    cx.plain_cast(sql, call.ty)
}

pub fn read<'a>(cx: &mut Lowering<'a>, form: &'static TimeText, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let is_own = if call.ty == Type::Date { *form == DATE_TEXT } else { *form == TIMESTAMP_TEXT && cx.since(TRINO) };
    if !is_own {
        return read::lower::<Trino>(cx, form, call);
    }
    let text = cx.expr(call.args[0])?;
    if call.raises() { cx.plain_cast(text, call.ty) } else { cx.try_cast(text, call.ty) }
}

pub fn read_part<'a>(cx: &mut Lowering<'a>, regex: &'static str, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let name = match regex {
        ISO_DATE => "from_iso8601_date",
        ISO_TIMESTAMP if cx.since(TRINO) => "from_iso8601_timestamp_nanos",
        ISO_TIMESTAMP => "from_iso8601_timestamp",
        _ => return cx.by_table(TimeOp::ReadPart(regex), call),
    };
    let text = cx.expr(call.args[0])?;
    let value = cx.function(name, &[text]);
    if call.raises() { Ok(value) } else { sql!(cx, "try($0)", value) }
}

/// A cast of any text, with the missing fields filled in.
pub fn to_timestamp<'a>(cx: &mut Lowering<'a>, cast: ExprRef<'a>) -> Result<Sql<'a>> {
    let (text, regex) = (lower_text(cx, cast.args[0])?, cx.string(ANY_TIMESTAMP)?);
    let zone = sql!(cx, "COALESCE(g[8], current_timezone())")?;
    let zone = zones::unabbreviated(cx, zone)?;
    let filled = sql!(
        cx,
        "CONCAT(COALESCE(g[1] || COALESCE(g[2], '-1') || COALESCE(g[3], '-1'), IF(g[4] IS NOT NULL, CAST(CURRENT_DATE AS VARCHAR))), ' ', \
         COALESCE(g[4], '0'), COALESCE(g[5], ':0'), COALESCE(g[6], ':0'), COALESCE(g[7], ''), ' ', $0)",
        zone
    )?;
    let text = sql!(cx, "regexp_replace($0, $1, g -> $2)", text, regex, filled)?;
    let instant = match cx.since(TRINO) {
        true => sql!(cx, "TRY_CAST($0 AS TIMESTAMP(6) WITH TIME ZONE)", text)?,
        false => sql!(cx, "TRY_CAST($0 AS TIMESTAMP WITH TIME ZONE)", text)?,
    };
    if cast.ty == Type::TimestampNtz { zones::wall(cx, instant) } else { zones::in_session(cx, instant) }
}

impl Parser for Trino {
    fn checks_dates(_: &Lowering<'_>) -> bool {
        true
    }

    fn takes(_: &Lowering<'_>, pattern: DatePattern<'_>, ty: Type<'_>) -> bool {
        let is_loose = pattern.reading == Reading::Loose;
        let differs = |symbol, width| match (symbol, width) {
            ('y' | 'C', 2) | ('E', _) | ('S', 4..) => !is_loose,
            ('X' | 'x' | 'Z', _) => ty == Type::TimestampNtz,
            _ => !"yMLdDHhKkmsSa".contains(symbol),
        };
        !pattern.has(differs)
            && (is_loose || !pattern.has_uneven_run())
            && (pattern.has_any("yC") || !pattern.has_any("MLdD"))
    }

    fn parse<'a>(
        cx: &mut Lowering<'a>,
        text: Sql<'a>,
        pattern: DatePattern<'a>,
        call: ExprRef<'a>,
        is_valid: bool,
    ) -> Result<Sql<'a>> {
        let spelled = |part: &DatePart<'a>| match *part {
            DatePart::Field('X' | 'x', _) => DatePart::Field('Z', 1),
            other => other,
        };
        let parts: Vec<_> = pattern.parts.iter().map(spelled).collect();
        let is_mysql = parts.iter().all(|part| DateLanguage::MySql.has(part) && *part != DatePart::Field('y', 2));
        let (name, language) =
            if is_mysql { ("date_parse", DateLanguage::MySql) } else { ("parse_datetime", DateLanguage::Joda) };
        let args = [text, pattern_text(cx, call, language, &parts)?];
        let parsed = if is_valid { cx.function(name, &args) } else { sql!(cx, "try($0)", cx.function(name, &args))? };
        let time = match clock(call.ty) {
            declared if is_mysql || (declared.zoned && (declared.zone == Zone::Varying || !pattern.has_any("XxZ"))) => {
                parsed
            }
            _ if pattern.has_any("XxZ") => zones::in_session(cx, parsed)?,
            _ => cx.plain_cast(parsed, Type::TIMESTAMP)?,
        };
        let time = cx.opaque(time, dialects::common::time::timestamp(if pattern.has_any("S") { 3 } else { 0 }, false));
        cx.expr(converted(cx, time, call.ty))
    }

    fn date<'a>(cx: &mut Lowering<'a>, text: Sql<'a>, dates: Dates) -> Result<Sql<'a>> {
        match dates {
            Dates::Valid => cx.plain_cast(text, Type::Date),
            Dates::Whole => cx.try_cast(text, Type::Date),
            Dates::Partial => sql!(cx, "try(from_iso8601_date($0))", text),
        }
    }
}
