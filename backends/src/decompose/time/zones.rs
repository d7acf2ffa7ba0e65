//! Conversions from one zone's wall clock to another's.

use dialects::common::time::is_among;
use ir::op::TimeOp::{self, *};
use ir::op::{Passage, TimeUnit};
use ir::pattern::DatePart;
use ir::{ExprRef, Result, Type, time_text};

use super::{later, shared};
use crate::lower::Lowering;
use crate::sql::Sql;

/// The session's zone, by its name if that is known.
pub fn session<'a>(cx: &Lowering<'a>) -> ExprRef<'a> {
    match &cx.dialect.settings.time_zone {
        Some(zone) => cx.arena.string(zone),
        None => cx.arena.time(CurrentZone, &[], Type::String),
    }
}

/// The zones and the time of a conversion.
pub fn parts<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> [ExprRef<'a>; 3] {
    let named = |zone: ExprRef<'a>| if zone.is(CurrentZone) { session(cx) } else { zone };
    match *call.args {
        [from, to, time] => [named(from), named(to), time],
        _ => [session(cx), named(call.args[0]), call.args[call.args.len() - 1]],
    }
}

/// Seconds east of Greenwich, if the zone is a constant offset.
pub fn offset(zone: ExprRef<'_>) -> Option<i32> {
    zone.string().and_then(time_text::fixed_offset)
}

pub fn is_utc(zone: ExprRef<'_>) -> bool {
    offset(zone) == Some(0)
}

/// `FromUtc` and `ToUtc` move an instant as they would move what UTC's clocks show.
pub fn shift<'a>(cx: &Lowering<'a>, op: TimeOp, call: ExprRef<'a>) -> ExprRef<'a> {
    let (arena, time, zone, utc) = (cx.arena, call.args[0], call.args[1], cx.arena.string("UTC"));
    if let Some(seconds) = offset(zone) {
        let op = if (op == FromUtc) == (seconds >= 0) { AddTime } else { SubtractTime };
        return arena.time(
            op(Passage::Elapsed),
            &[time, arena.length(seconds.abs().into(), TimeUnit::Second)],
            call.ty,
        );
    }
    let convert = |from, to, time| arena.time(ConvertZone, &[from, to, time], call.ty);
    match (op == FromUtc, is_utc(session(cx))) {
        (true, true) => convert(utc, zone, time),
        (false, true) => convert(zone, utc, time),
        (true, false) => convert(utc, session(cx), convert(session(cx), zone, time)),
        (false, false) => convert(zone, session(cx), convert(session(cx), utc, time)),
    }
}

pub fn late<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let (arena, [from, to, time]) = (cx.arena, parts(cx, call));
    let convert = |_: &mut Lowering<'a>, time| Ok(arena.time(ConvertZone, &[from, arena.string("UTC"), time], call.ty));
    if offset(from).is_some() {
        return Ok(arena.time(ConvertZone, &[from, to, time], call.ty));
    }
    let utc = in_repeated_hour(cx, time, true, convert)?;
    Ok(if is_utc(to) { utc } else { arena.time(ConvertZone, &[arena.string("UTC"), to, utc], call.ty) })
}

/// What UTC's clocks show at the second or the first of two times that look alike, where `convert` takes the other.
fn in_repeated_hour<'a>(
    cx: &mut Lowering<'a>,
    time: ExprRef<'a>,
    second: bool,
    convert: impl Fn(&mut Lowering<'a>, ExprRef<'a>) -> Result<ExprRef<'a>>,
) -> Result<ExprRef<'a>> {
    let (arena, time, hours) = (cx.arena, shared(cx, time)?, if second { 1 } else { -1 });
    let near = later(cx, time, arena.integer(hours), TimeUnit::Hour);
    let near = convert(cx, near)?;
    let (own, near) = (convert(cx, time)?, later(cx, near, arena.integer(-hours), TimeUnit::Hour));
    Ok(if second {
        plain!(cx, time.ty, "GREATEST($0, $1)", own, near)
    } else {
        plain!(cx, time.ty, "LEAST($0, $1)", own, near)
    })
}

/// Of the names that `java.util.TimeZone` does not know, offsets are those that other classes do.
pub fn or_utc<'a>(cx: &mut Lowering<'a>, zone: ExprRef<'a>) -> Result<ExprRef<'a>> {
    Ok(plain!(cx, Type::String, "REGEXP_REPLACE($0, '^(UTC?)?[+-].*', 'UTC')", zone))
}

/// `java.util.TimeZone` takes a name that it does not know, such as `+05:30`, for UTC.
pub fn java_name<'a>(cx: &Lowering<'a>, zone: &'a str) -> &'a str {
    match time_text::fixed_offset(zone) {
        None => zone,
        Some(0) => "UTC",
        Some(offset) => {
            let (sign, minutes) = (if offset < 0 { '-' } else { '+' }, offset.abs() / 60);
            cx.arena.format(format_args!("GMT{sign}{:02}:{:02}", minutes / 60, minutes % 60))
        }
    }
}

/// Like [`java_name`], at run time.
pub fn computed_java_name<'a>(cx: &Lowering<'a>, zone: Sql<'a>) -> Result<Sql<'a>> {
    if checks_names(cx) {
        let padded = sql!(cx, "REGEXP_REPLACE($0, '(?<=[+-])(?=[0-9]:?[0-9]{2}$)', '0')", zone)?;
        return sql!(cx, "REGEXP_REPLACE($0, '^(UTC?)?(?=[+-])|^$', 'GMT')", padded);
    }
    sql!(cx, "REGEXP_REPLACE($0, '^(UTC?)?(?=[+-])', 'GMT')", zone)
}

/// Hive 4.1 reads a zone with `java.time`, which fails on an empty name, on `GMTZ` and on `GMT+5:30`.
fn checks_names(cx: &Lowering<'_>) -> bool {
    cx.dialect.engine == dialects::Engine::Hive && cx.since(dialects::hive::HIVE_3)
}

/// The session's zone has no name, but it has an offset at about that time.
pub fn offset_at<'a>(cx: &Lowering<'a>, time: ExprRef<'a>) -> ExprRef<'a> {
    let offset = if checks_names(cx) { DatePart::Field('Z', 1) } else { DatePart::Field('X', 3) };
    cx.arena.time(
        Format,
        &[time, cx.arena.date_pattern(cx.arena.slice(&[DatePart::Text("GMT"), offset]))],
        Type::String,
    )
}

/// Whether the value is chosen among constants that every engine reads alike.
pub fn is_always_region(zone: ExprRef<'_>) -> bool {
    is_among(zone, |name| name == "UTC" || name.contains('/'))
}

/// A zone for a function that looks it up in `java.util.TimeZone`.
pub fn for_java<'a>(cx: &mut Lowering<'a>, zone: ExprRef<'a>) -> Result<Sql<'a>> {
    if let Some(name) = zone.string() {
        let name =
            if offset(zone).is_some_and(|offset| offset != 0) && time_text::is_java_zone(name) && !checks_names(cx) {
                name
            } else {
                java_name(cx, name)
            };
        return Ok(cx.string(name)?.at(zone.span));
    }
    if zone.is(ZoneOrUtc) {
        return cx.expr(zone.args[0]);
    }
    let sql = cx.expr(zone)?;
    if is_always_region(zone) { Ok(sql) } else { computed_java_name(cx, sql) }
}

/// A conversion by `from_utc_timestamp` and `to_utc_timestamp`, as Hive and old versions of Spark have them. With
/// `is_late`, the second takes the second of two times that look alike.
pub fn by_way_of_utc<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>, is_late: bool) -> Result<Sql<'a>> {
    let [from, to, time] = parts(cx, call);
    let mut time = if from.is(CurrentZone) || to.is(CurrentZone) { shared(cx, time)? } else { time };
    let offset_then = offset_at(cx, time);
    let name = |cx: &mut Lowering<'a>, zone: ExprRef<'a>| {
        if zone.is(CurrentZone) { cx.expr(offset_then) } else { for_java(cx, zone) }
    };
    if !is_utc(from) {
        let zone = name(cx, from)?;
        let convert = |cx: &mut Lowering<'a>, time| {
            let sql = sql!(cx, "TO_UTC_TIMESTAMP($0, $1)", cx.expr(time)?, zone)?;
            Ok(cx.opaque(sql, Type::TIMESTAMP))
        };
        let wants_late = call.is(ConvertZoneLate);
        time = match wants_late == is_late || offset(from).is_some() || from.is(CurrentZone) {
            true => convert(cx, time)?,
            false => in_repeated_hour(cx, time, wants_late, convert)?,
        };
    }
    let time = cx.expr(time)?;
    if is_utc(to) { Ok(time) } else { sql!(cx, "FROM_UTC_TIMESTAMP($0, $1)", time, name(cx, to)?) }
}
