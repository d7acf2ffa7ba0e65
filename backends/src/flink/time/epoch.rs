//! Instants: counts since the epoch, and time zones.

use dialects::flink::FLINK_2;
use ir::op::{TimeOp, TimeUnit};
use ir::{CastError, Code, ExprRef, Result, Span, Type, time_text};

use super::super::text::string;
use super::super::types::operand;
use super::cast::seconds_of_loose_text;
use super::length::with_fraction;
use crate::decompose::time::length::{Length, wide};
use crate::decompose::time::zones::{self, is_always_region, java_name};
use crate::decompose::time::{is_after_1970, resolution};
use crate::lower::Lowering;
use crate::sql::Sql;

/// A timestamp's seconds since the epoch, rounded down.
pub fn seconds<'a>(cx: &Lowering<'a>, timestamp: Sql<'a>) -> Result<Sql<'a>> {
    Ok(sql!(cx, "UNIX_TIMESTAMP(CAST($0 AS STRING))", timestamp)?.typed(Type::BigInt))
}

fn whole_seconds<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
    if let Some(seconds) = seconds_of_loose_text(cx, value)? {
        return Ok(seconds);
    }
    let written = Some(value.uncoerced()).filter(|written| written.ty == Type::Date).unwrap_or(value);
    let sql = cx.expr(written)?;
    match written.ty {
        Type::Date => Ok(sql!(cx, "UNIX_TIMESTAMP(CAST($0 AS STRING), 'yyyy-MM-dd')", sql)?.typed(Type::BigInt)),
        _ => seconds(cx, sql),
    }
}

/// A timestamp's seconds, milliseconds or microseconds since the epoch, rounded down.
pub fn count<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>, unit: TimeUnit) -> Result<Sql<'a>> {
    if unit == TimeUnit::Second || resolution(cx, value) >= TimeUnit::Second {
        return Length::new(whole_seconds(cx, value)?, TimeUnit::Second.size()).in_units(cx, unit.size());
    }
    let timestamp = cx.repeatable(value)?;
    let whole = seconds(cx, timestamp)?;
    let count = match unit {
        TimeUnit::Millisecond => sql!(cx, "$0 * 1000 + CAST(DATE_FORMAT($1, 'SSS') AS INT)", whole, timestamp),
        _ => sql!(cx, "$0 * 1000000 + CAST(DATE_FORMAT($1, 'SSSSSS') AS INT)", whole, timestamp),
    };
    Ok(count?.typed(Type::BigInt))
}

pub fn seconds_towards_zero<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
    let resolution = resolution(cx, value);
    if resolution >= TimeUnit::Second || is_after_1970(cx, value) {
        return count(cx, value, TimeUnit::Second);
    }
    // UNIX_TIMESTAMP rounds milliseconds towards zero, so any fraction is made one.
    sql!(
        cx,
        r"UNIX_TIMESTAMP(REGEXP_REPLACE(CAST($0 AS STRING), '\.0*[1-9].*', '.1') || '.0', 'y-M-d H:m:s.S')",
        cx.expr(value)?
    )
}

/// The timestamp that is this number of seconds, milliseconds or microseconds after the epoch.
pub fn timestamp<'a>(cx: &mut Lowering<'a>, number: ExprRef<'a>, unit: TimeUnit) -> Result<Sql<'a>> {
    let (count, unit) = match number.ty {
        Type::Unknown if unit == TimeUnit::Second => {
            let guess = sql!(cx, "CAST(TO_TIMESTAMP_LTZ($0, 0) AS TIMESTAMP)", cx.expr(number)?)?;
            return cx.guess(cx.needs_type(number, "Flink drops the fraction of a number of seconds"), guess);
        }
        Type::Float | Type::Double | Type::Decimal(_, 1..) => {
            let ty = if number.ty.is_float() { Type::Double } else { number.ty };
            let seconds = cx.expr(cx.arena.coerce(number, ty, CastError::Lenient))?;
            (sql!(cx, "CAST($0 * 1000000 AS BIGINT)", seconds)?.typed(Type::BigInt), TimeUnit::Microsecond)
        }
        _ => (operand(cx, number)?, unit),
    };
    if unit == TimeUnit::Microsecond && !cx.since(FLINK_2) {
        let seconds = Length::new(count, 1).in_seconds(cx)?;
        return with_fraction(cx, sql!(cx, "FROM_UNIXTIME(CAST(FLOOR($0) AS BIGINT))", seconds)?, seconds);
    }
    let count = if matches!(count.ty, Type::Int | Type::Unknown) { count } else { wide(cx, count)? };
    let digits = (TimeUnit::Second.size() / unit.size()).ilog10();
    sql!(cx, "CAST(TO_TIMESTAMP_LTZ($0, $1) AS TIMESTAMP)", count, cx.integer(digits.into()))
}

/// A session time zone as Flink's setting takes it.
pub fn zone_name<'a>(cx: &Lowering<'a>, zone: &'a str, span: Span) -> Result<&'a str> {
    if zone.len() == 3 && zone.ends_with('T') && !["CET", "EET", "GMT", "MET", "WET", "UCT"].contains(&zone) {
        return Err(Code::Setting
            .at(span, format!("Flink does not take the abbreviation `{zone}` as a time zone"))
            .help("use the name of a region, such as `America/Los_Angeles`"));
    }
    Ok(java_name(cx, zone))
}

fn zone<'a>(cx: &mut Lowering<'a>, zone: ExprRef<'a>) -> Result<Sql<'a>> {
    if let Some(name) = zone.string() {
        return Ok(string(cx, java_name(cx, name)).at(zone.span));
    }
    zones::for_java(cx, zone)
}

fn session_is_utc(cx: &Lowering<'_>) -> bool {
    cx.dialect.settings.time_zone.as_deref().and_then(time_text::fixed_offset) == Some(0)
}

/// What UTC's clocks show when the session's show `timestamp`, perhaps without the fraction.
fn in_utc<'a>(cx: &Lowering<'a>, timestamp: Sql<'a>) -> Result<Sql<'a>> {
    match session_is_utc(cx) {
        true => Ok(timestamp),
        false => sql!(cx, "TIMESTAMPADD(SECOND, $0, TIMESTAMP '1970-01-01 00:00:00')", seconds(cx, timestamp)?),
    }
}

/// What the session's clocks show when UTC's show `text`, as text.
fn from_utc<'a>(cx: &Lowering<'a>, text: Sql<'a>) -> Result<Sql<'a>> {
    match session_is_utc(cx) {
        true => Ok(text),
        false => sql!(cx, "FROM_UNIXTIME(UNIX_TIMESTAMP($0 || 'Z', 'y-M-d H:m:sX'))", text),
    }
}

/// What UTC's clocks show when the zone's first show `wall`, to the second.
fn zone_to_utc<'a>(cx: &mut Lowering<'a>, wall: Sql<'a>, from: ExprRef<'a>) -> Result<Sql<'a>> {
    let name = zone(cx, from)?;
    let convert = |wall| sql!(cx, "TO_TIMESTAMP(CONVERT_TZ(CAST($0 AS STRING), $1, 'UTC'))", wall, name);
    if from.string().and_then(time_text::fixed_offset).is_some() {
        return convert(wall);
    }
    // Of an hour that the clocks show twice, CONVERT_TZ takes the second.
    let before = convert(sql!(cx, "$0 - INTERVAL '1' HOUR", cx.repeated(wall)?)?)?;
    sql!(cx, "LEAST($0, $1 + INTERVAL '1' HOUR)", convert(wall)?, before)
}

/// What the session's clocks show when the zone's first show `wall`, as text with whole seconds.
fn zone_to_session<'a>(cx: &mut Lowering<'a>, wall: Sql<'a>, from: ExprRef<'a>) -> Result<Sql<'a>> {
    let pattern = string(cx, "yyyy-MM-dd HH:mm:ss");
    if cx.since(FLINK_2) && is_always_region(from) {
        return sql!(
            cx,
            "DATE_FORMAT(TO_TIMESTAMP_LTZ(DATE_FORMAT($0, $1), $1, $2), $1)",
            wall,
            pattern,
            cx.expr(from)?
        );
    }
    let utc = zone_to_utc(cx, wall, from)?;
    from_utc(cx, sql!(cx, "DATE_FORMAT($0, $1)", utc, pattern)?)
}

/// The timestamp of `text`, which has whole seconds, with the fraction of the timestamp `like`.
fn with_fraction_of<'a>(cx: &Lowering<'a>, text: Sql<'a>, like: Sql<'a>, resolution: TimeUnit) -> Result<Sql<'a>> {
    match resolution >= TimeUnit::Second {
        true => sql!(cx, "TO_TIMESTAMP($0)", text),
        false => sql!(cx, "CAST($0 || DATE_FORMAT($1, '.SSSSSS') AS TIMESTAMP)", text, cx.repeated(like)?),
    }
}

/// The session's timestamp when the zone's clocks first show `wall`.
pub fn from_zone<'a>(cx: &mut Lowering<'a>, wall: Sql<'a>, zone: ExprRef<'a>) -> Result<Sql<'a>> {
    let text = zone_to_session(cx, wall, zone)?;
    with_fraction_of(cx, text, wall, TimeUnit::Microsecond)
}

/// `FromUtc` and `ToUtc`.
pub fn shift_zone<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (value, other) = (call.args[0], call.args[1]);
    let timestamp = cx.expr(value)?;
    if let Some(offset) = other.string().and_then(time_text::fixed_offset) {
        let sign = if call.is(TimeOp::FromUtc) { 1 } else { -1 };
        return Length::constant(sign * i64::from(offset) * TimeUnit::Second.size()).elapsed_from(cx, timestamp);
    }
    let utc = in_utc(cx, timestamp)?;
    let text = if call.is(TimeOp::FromUtc) {
        let name = zone(cx, other)?;
        from_utc(cx, sql!(cx, "CONVERT_TZ(CAST($0 AS STRING), 'UTC', $1)", utc, name)?)?
    } else {
        zone_to_session(cx, utc, other)?
    };
    with_fraction_of(cx, text, timestamp, resolution(cx, value))
}

pub fn convert_zone<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let [from, to, value] = zones::parts(cx, call);
    let wall = cx.expr(value)?;
    let is_own = call.is(TimeOp::ConvertZoneLate) || zones::offset(from).is_some();
    let text = match (from.is(TimeOp::CurrentZone), to.is(TimeOp::CurrentZone)) {
        (true, true) => return Ok(wall),
        (false, true) => zone_to_session(cx, wall, from)?,
        (false, false) if is_own => {
            sql!(cx, "CONVERT_TZ(CAST($0 AS STRING), $1, $2)", wall, zone(cx, from)?, zone(cx, to)?)?
        }
        (from_session, false) => {
            let utc = if from_session { in_utc(cx, wall) } else { zone_to_utc(cx, wall, from) }?;
            sql!(cx, "CONVERT_TZ(CAST($0 AS STRING), 'UTC', $1)", utc, zone(cx, to)?)?
        }
    };
    with_fraction_of(cx, text, wall, resolution(cx, value))
}
