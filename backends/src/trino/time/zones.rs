//! Time zones.

use dialects::recipe::Precedence;
use dialects::trino::TRINO;
use ir::op::TimeOp;
use ir::time_text::{self, ABBREVIATIONS, Zone};
use ir::{ExprRef, Result, Type};

use crate::decompose::time::zones;
use crate::lower::Lowering;
use crate::sql::Sql;

/// A zone's name as Trino takes it.
pub fn zone_name<'a>(cx: &Lowering<'a>, zone: &'a str) -> &'a str {
    match Zone::named(zone) {
        offset @ Zone::Offset(_) => offset.name().map_or(zone, |name| cx.arena.str(&name)),
        _ => time_text::unabbreviated(zone),
    }
}

/// A name that may be one of Java's abbreviations, which Trino does not take.
pub fn unabbreviated<'a>(cx: &mut Lowering<'a>, name: Sql<'a>) -> Result<Sql<'a>> {
    sql!(cx, "COALESCE(element_at(split_to_map($1, ',', '='), $0), $0)", name, cx.string(ABBREVIATIONS)?)
}

fn zone<'a>(cx: &mut Lowering<'a>, zone: ExprRef<'a>, is_own: bool) -> Result<Sql<'a>> {
    if let Some(name) = zone.string() {
        return Ok(cx.string(zone_name(cx, name))?.at(zone.span));
    }
    let sql = cx.expr(zone)?;
    if is_own || zone.is(TimeOp::CurrentZone) || zones::is_always_region(zone) {
        Ok(sql)
    } else {
        unabbreviated(cx, sql)
    }
}

/// The instant at which the zone's clocks first show this time.
fn with_zone<'a>(cx: &Lowering<'a>, time: Sql<'a>, zone: Sql<'a>) -> Result<Sql<'a>> {
    match cx.since(TRINO) {
        true => sql!(cx, "with_timezone($0, $1)", time, zone),
        false => sql!(cx, "CAST(CONCAT(CAST($0 AS VARCHAR), ' ', $1) AS TIMESTAMP WITH TIME ZONE)", time, zone),
    }
}

/// The instant in the zone, whose SQL is `name`.
fn at_zone<'a>(cx: &Lowering<'a>, instant: Sql<'a>, name: Sql<'a>, zone: ExprRef<'a>) -> Result<Sql<'a>> {
    match zone.string() {
        Some(_) => {
            let mut sql = cx.builder();
            sql.operand(&instant, Precedence::Atom).keywords(&["AT", "TIME", "ZONE"]);
            Ok(sql.child(&name).finish(Precedence::Sign))
        }
        None if cx.since(TRINO) => sql!(cx, "at_timezone($0, $1)", instant, name),
        None if zone.is(TimeOp::CurrentZone) => cx.plain_cast(instant, Type::TIMESTAMP),
        None => Err(cx.refuse(zone, "Presto takes only a constant after `AT TIME ZONE`")),
    }
}

/// What a value's own zone's clocks show.
pub fn wall<'a>(cx: &Lowering<'a>, instant: Sql<'a>) -> Result<Sql<'a>> {
    match cx.since(TRINO) {
        true => cx.plain_cast(instant, Type::TIMESTAMP),
        false => sql!(cx, "CAST(format_datetime($0, 'yyyy-MM-dd HH:mm:ss.SSS') AS TIMESTAMP)", instant),
    }
}

/// The timestamp that is the same instant as a value in any zone.
pub fn in_session<'a>(cx: &Lowering<'a>, instant: Sql<'a>) -> Result<Sql<'a>> {
    let instant = if cx.since(TRINO) { sql!(cx, "at_timezone($0, current_timezone())", instant)? } else { instant };
    cx.plain_cast(instant, Type::TIMESTAMP)
}

pub fn lower<'a>(cx: &mut Lowering<'a>, op: TimeOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if op != TimeOp::ConvertZone {
        let (time, name) = (cx.expr(call.args[0])?, zone(cx, call.args[1], true)?);
        return if op == TimeOp::AtZone { at_zone(cx, time, name, call.args[1]) } else { with_zone(cx, time, name) };
    }
    let [from, to, time] = zones::parts(cx, call);
    let mut instant = cx.expr(time)?;
    if !from.same_as(zones::session(cx)) {
        // Only a plain timestamp can be given a zone.
        let is_zoned = dialects::common::time::clock(time.ty).zoned;
        let (wall, name) = (if is_zoned { wall(cx, instant)? } else { instant }, zone(cx, from, false)?);
        instant = with_zone(cx, wall, name)?;
    }
    if to.is(TimeOp::CurrentZone) {
        return in_session(cx, instant);
    }
    let name = zone(cx, to, false)?;
    wall(cx, at_zone(cx, instant, name, to)?)
}
