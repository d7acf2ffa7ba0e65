//! Formatting by a pattern. `DATE_FORMAT` reads it as `java.time` does, and `FROM_UNIXTIME` as `SimpleDateFormat` does.

use ir::op::TimeUnit;
use ir::pattern::{DateLanguage, DatePart, DatePattern};
use ir::{ExprRef, Result, Type};

use super::super::types::operand;
use super::cast::{seconds_of_loose_text, whole_seconds};
use super::epoch;
use crate::decompose::time::format::{has_default_pattern, in_stretches, pattern_text};
use crate::decompose::time::whole_seconds as whole;
use crate::lower::Lowering;
use crate::sql::Sql;

fn is_zone(part: &DatePart<'_>) -> bool {
    DatePattern::exact(std::slice::from_ref(part)).has_any("VzOXxZ")
}

/// Whether `FROM_UNIXTIME` can write all of the pattern.
fn is_simple(pattern: DatePattern<'_>) -> bool {
    pattern.parts.iter().all(|part| DateLanguage::Simple.has(part))
}

pub fn timestamp<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (value, pattern) = (call.args[0], call.date_pattern());
    if pattern.parts == DatePattern::ISO_DATE && value.uncoerced().ty == Type::Date {
        return sql!(cx, "CAST($0 AS STRING)", cx.expr(value.uncoerced())?);
    }
    let has_fraction = pattern.has_any("Sl");
    if !has_fraction
        && is_simple(pattern)
        && let Some(seconds) = seconds_of_loose_text(cx, value)?
    {
        return sql!(
            cx,
            "FROM_UNIXTIME($0, $1)",
            seconds,
            pattern_text(cx, call, DateLanguage::Simple, pattern.parts)?
        );
    }
    let has = |part: &DatePart<'a>| {
        if is_zone(part) { DateLanguage::Simple.has(part) } else { DateLanguage::JavaTime.has(part) }
    };
    in_stretches(cx, call, has, |cx, time, parts| {
        let time = if has_fraction { cx.expr(time) } else { whole_seconds(cx, time) }?;
        formatted(cx, call, time, parts)
    })
}

pub fn epoch<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (seconds, pattern) = (call.args[0], call.date_pattern());
    if !is_simple(pattern) {
        let time = epoch::timestamp(cx, seconds, TimeUnit::Second)?;
        let args = [cx.opaque(time, whole()), call.args[1]];
        return timestamp(cx, cx.arena.alloc(call.with_args(cx.arena.slice(&args))));
    }
    let seconds = operand(cx, seconds)?;
    match has_default_pattern(call) {
        true => sql!(cx, "FROM_UNIXTIME($0)", seconds),
        false => {
            sql!(cx, "FROM_UNIXTIME($0, $1)", seconds, pattern_text(cx, call, DateLanguage::Simple, pattern.parts)?)
        }
    }
}

/// `DATE_FORMAT` knows no zone and `FROM_UNIXTIME` no fraction, so each writes its own stretches of the pattern.
fn formatted<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>, time: Sql<'a>, parts: &[DatePart<'a>]) -> Result<Sql<'a>> {
    let mut stretches = cx.arena.list(1);
    for stretch in parts.chunk_by(|a, b| is_zone(a) == is_zone(b)) {
        stretches.push(match stretch {
            [DatePart::Text(text)] if parts.len() > 1 => cx.string(text)?,
            _ if is_zone(&stretch[0]) => {
                let seconds = epoch::seconds(cx, cx.repeated(time)?)?;
                sql!(cx, "FROM_UNIXTIME($0, $1)", seconds, pattern_text(cx, call, DateLanguage::Simple, stretch)?)?
            }
            _ => sql!(cx, "DATE_FORMAT($0, $1)", time, pattern_text(cx, call, DateLanguage::JavaTime, stretch)?)?,
        });
    }
    if stretches.is_empty() {
        return sql!(cx, "DATE_FORMAT($0, '')", time);
    }
    Ok(cx.chain("||", dialects::recipe::Precedence::Concat, &stretches))
}
