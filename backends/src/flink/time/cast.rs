//! Casts from and to dates and timestamps.

use dialects::flink::time::{DATE_TEXT, TIMESTAMP_TEXT};
use ir::op::{IsoText, TimeText, TimeUnit};
use ir::{CastError, ExprKind, ExprRef, Literal, Result, Type, time_text};
use jiff::tz::Offset;

use super::super::text::string;
use super::super::{Flink, null};
use super::{date_literal, date_of, epoch, interval, timestamp_literal};
use crate::decompose::time::length::Length;
use crate::decompose::time::read::{self, lower_text};
use crate::decompose::time::zones::computed_java_name;
use crate::decompose::time::{self as shared, regex, resolution};
use crate::lower::Lowering;
use crate::sql::Sql;

/// A cast from or to a date, a timestamp or an interval.
pub fn cast<'a>(cx: &mut Lowering<'a>, cast: ExprRef<'a>) -> Result<Sql<'a>> {
    let value = cast.args[0];
    let sql = match (value.ty, cast.ty, cast.time_constant()) {
        (_, Type::Date, Some(time)) => date_literal(cx, time.date()),
        (.., Some(time)) => timestamp_literal(cx, time),
        (_, to, _) if to.is_interval() => interval::value(cx, cast),
        (from, ..) if from.is_interval() => return shared::interval::cast_from::<Flink>(cx, cast),
        (Type::Time(_), ..) | (_, Type::Time(_), _) => return Err(cx.refuse(cast, "a time of day is not translated")),
        (Type::Date, Type::String | Type::Char(_) | Type::Varchar(_), _) => {
            sql!(cx, "CAST($0 AS STRING)", cx.expr(value)?)
        }
        (_, Type::String | Type::Char(_) | Type::Varchar(_), _) => to_text(cx, value),
        (Type::Date, to, _) if !to.is_datetime() => return null(cx, to),
        (_, to, _) if !to.is_datetime() => {
            let number = shared::cast::to_number(cx, cast)?;
            return cx.expr(number);
        }
        (Type::String | Type::Unknown, ..) => from_text(cx, cast),
        (_, Type::Date, _) => date_of(cx, value),
        (Type::Date, ..) => sql!(cx, "CAST($0 AS TIMESTAMP)", cx.expr(value)?),
        (from, ..) if from.is_timestamp() => cx.expr(value),
        (Type::Boolean, ..) => {
            epoch::timestamp(cx, cx.arena.coerce(value, Type::BigInt, CastError::Lenient), TimeUnit::Microsecond)
        }
        _ => epoch::timestamp(cx, value, TimeUnit::Second),
    }?;
    Ok(if cast.ty.is_datetime() { sql.typed(cast.ty) } else { sql })
}

/// A function that is a cast.
pub fn convert<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let sql = cx.expr(call.args[0])?;
    let value = call.args[0].uncoerced();
    if call.ty == Type::TIMESTAMP && value.ty == Type::Unknown { unless_number(cx, value, sql) } else { Ok(sql) }
}

fn unless_number<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>, as_text: Sql<'a>) -> Result<Sql<'a>> {
    cx.guess(cx.needs_type(value, "a number counts seconds, and anything else is read as text"), as_text)
}

/// Flink writes as many digits of the fraction as the type has.
fn to_text<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
    match resolution(cx, value) >= TimeUnit::Second {
        true => sql!(cx, "DATE_FORMAT($0, 'yyyy-MM-dd HH:mm:ss')", cx.expr(value)?),
        false => {
            sql!(cx, r"REGEXP_REPLACE(DATE_FORMAT($0, 'yyyy-MM-dd HH:mm:ss.SSSSSS'), '\.?0*$', '')", cx.expr(value)?)
        }
    }
}

/// Lowers a date or timestamp for a reader that ignores the fraction of a second.
pub fn whole_seconds<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
    match seconds_of_loose_text(cx, value)? {
        Some(seconds) => sql!(cx, "TO_TIMESTAMP(FROM_UNIXTIME($0))", seconds),
        None => cx.expr(value),
    }
}

/// The seconds since the epoch, if this is text of any form that is converted to a timestamp.
pub fn seconds_of_loose_text<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    let text = value.uncoerced();
    let is_text = matches!(text.ty, Type::String | Type::Unknown) && text.string().is_none();
    if value.ty != Type::TIMESTAMP || !is_text || is_iso(cx, text) {
        return Ok(None);
    }
    let text = lower_text(cx, text)?;
    text_to_seconds(cx, text).map(Some)
}

/// Whether Flink's casts are known to read the text rightly.
fn is_iso(cx: &Lowering<'_>, text: ExprRef<'_>) -> bool {
    text.literal().is_none() && read::is_iso(cx, text, IsoText::Either)
}

pub fn from_iso<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    match call.time_constant() {
        Some(time) => cx.expr(cx.arena.moment(time, call.ty)),
        None if call.ty == Type::Date => sql!(cx, "CAST($0 AS DATE)", lower_text(cx, call.args[0])?),
        None => sql!(cx, "CAST($0 AS TIMESTAMP)", cx.expr(call.args[0])?),
    }
}

pub fn read<'a>(cx: &mut Lowering<'a>, form: &'static TimeText, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if *form != if call.ty == Type::Date { DATE_TEXT } else { TIMESTAMP_TEXT } {
        return read::lower::<Flink>(cx, form, call);
    }
    let text = lower_text(cx, call.args[0])?;
    if call.raises() { cx.plain_cast(text, call.ty) } else { cx.try_cast(text, call.ty) }
}

fn from_text<'a>(cx: &mut Lowering<'a>, cast: ExprRef<'a>) -> Result<Sql<'a>> {
    let value = cast.args[0];
    if let Some(text) = value.string()
        && let Some(sql) = from_constant(cx, text, cast)?
    {
        return Ok(sql);
    }
    let text = lower_text(cx, value)?;
    let sql = match cast.ty {
        Type::Date if is_iso(cx, value) => sql!(cx, "CAST($0 AS DATE)", text),
        Type::Date if cast.raises() => {
            sql!(cx, "CAST(COALESCE(REGEXP_EXTRACT($0, $1, 1), $0) AS DATE)", text, string(cx, regex::ANY_DATE))
        }
        Type::Date => sql!(cx, "TRY_CAST(REGEXP_EXTRACT($0, $1, 1) AS DATE)", text, string(cx, regex::ANY_DATE)),
        _ if is_iso(cx, value) => sql!(cx, "CAST($0 AS TIMESTAMP)", text),
        ty => {
            let whole = match ty {
                Type::Timestamp(_) => sql!(cx, "FROM_UNIXTIME($0)", text_to_seconds(cx, text)?),
                _ => sql!(cx, "DATE_FORMAT($0, 'yyyy-MM-dd HH:mm:ss')", wall_clock(cx, cx.repeated(text)?)?),
            }?;
            sql!(cx, r"CAST($0 || REGEXP_EXTRACT($1, '\.\d{1,6}|$') AS TIMESTAMP)", whole, text)
        }
    }?;
    let is_written = matches!(cast.kind, ExprKind::Cast { implicit: false, .. });
    match is_written && (value.ty, cast.ty) == (Type::Unknown, Type::TIMESTAMP) {
        true => unless_number(cx, value, sql),
        false => Ok(sql),
    }
}

/// A constant that is not a plain date or timestamp, unless it takes the form for any text.
fn from_constant<'a>(cx: &mut Lowering<'a>, text: &str, cast: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    let (arena, is_date) = (cx.arena, cast.ty == Type::Date);
    let day = |offset: i64| {
        let date = Length::constant(offset * TimeUnit::Day.size()).added_to(cx, cx.keyword("CURRENT_DATE"), false)?;
        if is_date { Ok(date) } else { sql!(cx, "CAST($0 AS TIMESTAMP)", date) }
    };
    let sql = match (text.trim().to_ascii_lowercase().as_str(), time_text::timestamp(text)) {
        ("now", _) if !is_date => Ok(cx.keyword("LOCALTIMESTAMP")),
        ("now" | "today", _) => day(0),
        ("tomorrow", _) => day(1),
        ("yesterday", _) => day(-1),
        ("epoch", _) if cast.ty == Type::TIMESTAMP => epoch::timestamp(cx, arena.integer(0), TimeUnit::Second),
        ("epoch", _) => cx.expr(arena.coerce(arena.string("1970-01-01"), cast.ty, CastError::Lenient)),
        (_, Some((time, Some(zone)))) => {
            let offset = time_text::fixed_offset(zone).and_then(|seconds| Offset::from_seconds(seconds).ok());
            let Some(instant) = offset.and_then(|offset| offset.to_timestamp(time).ok()) else { return Ok(None) };
            let unit = if instant.subsec_nanosecond() == 0 { TimeUnit::Second } else { TimeUnit::Microsecond };
            let count = arena.literal(Literal::Integer(instant.as_microsecond() / unit.size()), Type::BigInt);
            epoch::timestamp(cx, count, unit)
        }
        _ if cast.ty == Type::TIMESTAMP && !text.contains('-') && text.contains([':', 'T']) => return Ok(None),
        _ if cast.raises() => cx.plain_cast(string(cx, &format!("not a date: {text}")), cast.ty),
        _ => null(cx, cast.ty),
    };
    sql.map(Some)
}

/// The date and the time to the second that valid text shows, whatever its zone.
fn wall_clock<'a>(cx: &Lowering<'a>, text: Sql<'a>) -> Result<Sql<'a>> {
    let valid = string(cx, regex::ANY_TIMESTAMP);
    sql!(cx, "TO_TIMESTAMP(REGEXP_EXTRACT($0, $1, 5), 'u[-M[-d[[ ][''T'']H[:m[:s]]]]]')", text, valid)
}

/// Flink's cast reads one form of text, no zone, and February 30 as the 28th. A time alone is today's, and text
/// without a zone is in the session's.
fn text_to_seconds<'a>(cx: &Lowering<'a>, text: Sql<'a>) -> Result<Sql<'a>> {
    let dated = sql!(cx, r"REGEXP_REPLACE($0, '^(T| *(?=\d\d?:))', DATE_FORMAT(NOW(), 'y-M-d '))", text)?;
    let zone = computed_java_name(cx, sql!(cx, r"REGEXP_EXTRACT($0, '^[^:]*[\d:.]* *(\S*)', 1)", text)?)?;
    let pattern = sql!(cx, "IF(REGEXP($0, ':.*[A-Z+-]'), 'y-M-d H:m:sX', 'y-M-d H:m:s')", cx.repeated(text)?)?;
    let wall = wall_clock(cx, dated)?;
    let seconds =
        sql!(cx, "UNIX_TIMESTAMP(CONVERT_TZ(CAST($0 AS STRING), $1, 'UTC') || 'Z', $2)", wall, zone, pattern)?;
    Ok(seconds.typed(Type::BigInt))
}
