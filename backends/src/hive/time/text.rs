//! Dates and timestamps to and from text. Patterns are `SimpleDateFormat`'s until Hive 4, and `java.time`'s from then
//! on, so SQL for Hive 3 keeps to what both read alike.

use dialects::hive::HIVE_3;
use ir::op::TimeOp;
use ir::pattern::DatePart::{self, Field, Optional};
use ir::pattern::{DateLanguage, DatePattern, Reading};
use ir::{ExprRef, Result, Type};

use crate::decompose::time::format::{has_default_pattern, in_stretches, is_common, pattern_text};
use crate::decompose::time::parse::{Parser, without_parsing};
use crate::decompose::time::read::{Dates, completed, lower_text, matched};
use crate::decompose::time::{regex, zones};
use crate::lower::Lowering;
use crate::sql::Sql;

fn formats(is_old: bool, part: &DatePart<'_>) -> bool {
    if is_old { DateLanguage::Simple.has(part) } else { is_common(part) }
}

pub fn format<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let is_old = !cx.since(HIVE_3);
    let write = |cx: &mut Lowering<'a>, time, parts: &[DatePart<'a>]| {
        sql!(
            cx,
            "DATE_FORMAT($0, $1)",
            super::as_written(cx, time)?,
            pattern_text(cx, call, DateLanguage::Simple, parts)?
        )
    };
    in_stretches(cx, call, |part| formats(is_old, part), write)
}

pub fn takes_whole_pattern(cx: &Lowering<'_>, call: ExprRef<'_>) -> bool {
    call.date_pattern().parts.iter().all(|part| formats(!cx.since(HIVE_3), part))
}

pub fn format_epoch<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let seconds = Some(call.args[0].unwidened()).filter(|count| count.ty == Type::Int).unwrap_or(call.args[0]);
    let mut seconds = cx.expr_as_held(seconds)?;
    // From Hive 4 on, the function takes no smaller integer.
    if matches!(seconds.ty, Type::TinyInt | Type::SmallInt) && cx.since(HIVE_3) {
        seconds = cx.plain_cast(seconds, Type::Int)?;
    }
    if has_default_pattern(call) {
        return sql!(cx, "FROM_UNIXTIME($0)", seconds);
    }
    sql!(cx, "FROM_UNIXTIME($0, $1)", seconds, pattern_text(cx, call, DateLanguage::Simple, call.date_pattern().parts)?)
}

/// `Parse` or `ParseEpoch`, if Hive 2's parser is the very one that the pattern asks for.
pub fn parsed_alike<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    let pattern = call.date_pattern();
    let is_alike = pattern.reading == Reading::Rolling
        && !cx.since(HIVE_3)
        && takes_whole_pattern(cx, call)
        && (call.ty == Type::BigInt || !pattern.has_any("Sl"));
    if !is_alike || without_parsing(cx, call).is_some() {
        return Ok(None);
    }
    let text = cx.expr(call.args[0])?;
    by_epoch(cx, text, pattern.parts, call).map(Some)
}

fn by_epoch<'a>(cx: &mut Lowering<'a>, text: Sql<'a>, parts: &[DatePart<'a>], call: ExprRef<'a>) -> Result<Sql<'a>> {
    let seconds = sql!(cx, "UNIX_TIMESTAMP($0, $1)", text, pattern_text(cx, call, DateLanguage::Simple, parts)?)?;
    match call.ty {
        Type::BigInt => Ok(seconds),
        ty => cx.plain_cast(sql!(cx, "FROM_UNIXTIME($0)", seconds)?, ty),
    }
}

pub struct HiveParser;

impl Parser for HiveParser {
    fn checks_dates(_: &Lowering<'_>) -> bool {
        false
    }

    fn takes(cx: &Lowering<'_>, pattern: DatePattern<'_>, _: Type<'_>) -> bool {
        let is_old = !cx.since(HIVE_3);
        let is_other = |symbol, width| match (symbol, width) {
            ('y', 4) | ('M' | 'd' | 'H' | 'm' | 's', 1 | 2) => false,
            ('M', 3 | 4) => !is_old,
            _ => true,
        };
        !pattern.has(is_other)
            && !pattern.parts.iter().any(|part| matches!(part, Optional(_)))
            && (is_old || ["y", "M", "d"].iter().all(|symbol| pattern.has_any(symbol)))
    }

    fn parse<'a>(
        cx: &mut Lowering<'a>,
        text: Sql<'a>,
        pattern: DatePattern<'a>,
        call: ExprRef<'a>,
        _: bool,
    ) -> Result<Sql<'a>> {
        let is_iso = pattern.parts == DatePattern::ISO_DATE || pattern.parts == DatePattern::ISO_TIMESTAMP;
        if is_iso && pattern.reading == Reading::Exact && call.ty != Type::BigInt {
            return cx.plain_cast(text, call.ty);
        }
        // Hive 4 reads a number as wide as its field.
        let has_run =
            (0..pattern.parts.len()).any(|position| pattern.parts[position].is_number() && pattern.abuts(position));
        let loosened =
            pattern.parts.iter().map(|&part| if let Field(symbol, 2) = part { Field(symbol, 1) } else { part });
        let is_loosened = cx.since(HIVE_3) && pattern.reading == Reading::Loose && !has_run;
        let parts = if is_loosened { cx.arena.collect(loosened) } else { pattern.parts };
        by_epoch(cx, text, parts, call)
    }

    fn date<'a>(cx: &mut Lowering<'a>, text: Sql<'a>, dates: Dates) -> Result<Sql<'a>> {
        let text = match dates {
            Dates::Valid => sql!(cx, "TRIM($0)", text)?,
            Dates::Whole => text,
            Dates::Partial => completed(cx, text)?,
        };
        cx.plain_cast(text, Type::Date)
    }
}

/// A cast of any text to a timestamp. Hive's own reads no zone and no time without seconds, and carries a day over.
pub fn any_timestamp<'a>(cx: &mut Lowering<'a>, cast: ExprRef<'a>) -> Result<Sql<'a>> {
    /// The start of text, unless it has a month or a day that no calendar has.
    const IN_RANGE: &str = r"^(?!\D*\d{4}-(?:0?0(?!\d)|1[3-9]|[2-9]\d|\d\d?-(?:0?0(?!\d)|3[2-9]|[4-9]\d)))";
    /// The numbers of valid text with `/1` after it, which stands in for a missing month or day.
    const NUMBERS: &str = r"^(\d+)(?=[-/](\d+))(?:-\d+)?(?=[-/](\d+))(?:-\d+)?[ T]?(\d*):?(\d*):?(\d*).*";
    let (arena, text) = (cx.arena, lower_text(cx, cast.args[0])?);
    let text = cx.repeated(text)?;
    let dated = sql!(cx, "REGEXP_REPLACE($0, $1, CONCAT(CURRENT_DATE, ' '))", text, cx.string(r"^(T| *(?=\d\d?:))")?)?;
    let valid = matched(cx, dated, &format!("{IN_RANGE}{}", &regex::ANY_TIMESTAMP[1..]), 5)?;
    let (numbers, order) = (cx.string(NUMBERS)?, cx.string("$1-$2-$3 0$4:0$5:0$6")?);
    let whole = sql!(
        cx,
        "FROM_UNIXTIME(UNIX_TIMESTAMP(REGEXP_REPLACE(CONCAT($0, '/1'), $1, $2), 'y-M-d H:m:s'))",
        valid,
        numbers,
        order
    )?;
    let fraction = matched(cx, text, r"\.\d{1,6}", 0)?;
    let wall = sql!(cx, "CAST(CONCAT($0, $1) AS TIMESTAMP)", whole, fraction)?;
    if cast.ty == Type::TimestampNtz {
        return Ok(wall);
    }
    // Hive takes a zone without a name for UTC, so text without one is not moved.
    let zone = matched(cx, text, r"^[^:]*[\d:.]* *(\S*)", 1)?;
    let utc = sql!(cx, "TO_UTC_TIMESTAMP($0, $1)", wall, zones::computed_java_name(cx, zone)?)?;
    let session = match zones::session(cx) {
        zone if zones::is_utc(zone) => return Ok(utc),
        zone if zone.is(TimeOp::CurrentZone) => {
            let day = cx.plain_cast(sql!(cx, "SUBSTR(TRIM($0), 1, 10)", text)?, Type::Date)?;
            let day = arena.timestamp_of(cx.opaque(day, Type::Date));
            cx.expr(zones::offset_at(cx, day))?
        }
        zone => zones::for_java(cx, zone)?,
    };
    sql!(cx, "FROM_UTC_TIMESTAMP($0, COALESCE(IF($1 <> '', $2, NULL), 'UTC'))", utc, zone, session)
}
