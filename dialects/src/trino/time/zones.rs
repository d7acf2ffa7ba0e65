//! Timestamps that carry a zone. The value is the instant, and its type names the zone if that is a constant.

use ir::op::TimeOp::{self, *};
use ir::time_text::Zone;
use ir::{Arena, Clock, ExprRef, Result, Type};

use crate::common::time::{clock, placed, timestamp};
use crate::function::Call;

/// `AtZone` or `WithZone`.
pub fn in_zone<'a>(arena: &'a Arena, op: TimeOp, value: ExprRef<'a>, zone: ExprRef<'a>) -> ExprRef<'a> {
    let carried = if zone.is(CurrentZone) { Zone::Session } else { zone.string().map_or(Zone::Varying, Zone::named) };
    // Trino takes a region's name in any letter case.
    let zone = match (carried, carried.name()) {
        (Zone::Region(_), Some(name)) => arena.alloc(arena.string(arena.str(&name)).at(zone.span)),
        _ => zone,
    };
    arena.time(op, &[value, zone], Type::Timestamp(Clock { zoned: true, zone: carried, ..clock(value.ty) }))
}

/// The zone of a value that carries another than the session's.
pub fn foreign_zone<'a>(call: &Call<'a>, value: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    match (clock(value.ty).zone, clock(value.ty).zone.name()) {
        (Zone::Absent | Zone::Session, _) => Ok(None),
        _ if value.is(AtZone) || value.is(WithZone) => Ok(Some(value.args[1])),
        (_, Some(name)) => Ok(Some(call.arena.string(call.arena.str(&name)))),
        _ => Err(call
            .refuse("its argument carries a time zone that may differ from row to row, which only Trino's values can")
            .help("put `AT TIME ZONE` right round the argument")),
    }
}

/// What the clocks of the value's own zone show.
pub fn wall<'a>(call: &Call<'a>, value: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let ty = timestamp(clock(value.ty).digits, false);
    if value.is(WithZone) {
        return Ok(value.args[0]);
    }
    if let Some(shown) =
        (clock(value.ty).zone == Zone::Varying).then(|| super::text::wall_of_text(call, value)).flatten()
    {
        return Ok(shown);
    }
    let Some(zone) = foreign_zone(call, value)? else { return Ok(value) };
    let instant = if value.is(AtZone) { value.args[0] } else { value };
    Ok(match instant.args {
        &[time, from] if instant.is(WithZone) => call.arena.time(ConvertZone, &[from, zone, time], ty),
        _ => call.arena.time(ConvertZone, &[zone, instant], ty),
    })
}

/// The same instant in the session's zone.
pub fn instant<'a>(arena: &'a Arena, value: ExprRef<'a>) -> ExprRef<'a> {
    match clock(value.ty).zone {
        Zone::Absent | Zone::Session => value,
        _ if value.is(AtZone) => ir::deeper(|| instant(arena, value.args[0])),
        _ => in_zone(arena, AtZone, value, arena.time(CurrentZone, &[], Type::String)),
    }
}

/// The call's result: what `change` makes of the value's wall clock, in the value's zone.
pub fn on_wall<'a>(
    call: Call<'a>,
    value: ExprRef<'a>,
    change: impl FnOnce(ExprRef<'a>) -> Result<ExprRef<'a>>,
) -> Result<ExprRef<'a>> {
    let changed = change(wall(&call, value)?)?;
    rezoned(call, WithZone, changed, value)
}

/// Like [`on_wall`], for a change of the instant.
pub fn on_instant<'a>(
    call: Call<'a>,
    value: ExprRef<'a>,
    change: impl FnOnce(ExprRef<'a>) -> Result<ExprRef<'a>>,
) -> Result<ExprRef<'a>> {
    let changed = change(instant(call.arena, value))?;
    match clock(value.ty).zone {
        Zone::Varying if !value.is(AtZone) && !value.is(WithZone) => Ok(placed(call, changed, value.ty)),
        _ => rezoned(call, AtZone, changed, value),
    }
}

fn rezoned<'a>(call: Call<'a>, op: TimeOp, changed: ExprRef<'a>, like: ExprRef<'a>) -> Result<ExprRef<'a>> {
    Ok(match foreign_zone(&call, like)? {
        None => changed,
        Some(zone) => {
            let value = in_zone(call.arena, op, changed, zone);
            placed(call, value, value.ty)
        }
    })
}

/// `AT TIME ZONE`, `at_timezone` and `with_timezone`.
pub fn at_time_zone(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (arena, op) = (call.arena, if call.op() == WithZone.into() { WithZone } else { AtZone });
    let zone = match (call.ty(1), call.args[1].literal()) {
        (_, Some(ir::Literal::Interval(offset))) if offset.months == 0 => {
            offset_name(&call, offset.micros / 60_000_000)?
        }
        (Type::String | Type::Unknown | Type::Null, _) => call.coerce(call.args[1], Type::String),
        _ => return Err(call.refuse("an offset must be a constant")),
    };
    let value = crate::common::time::timestamp_of(&call, call.args[0]);
    let value = in_zone(arena, op, if value.is(AtZone) { value.args[0] } else { value }, zone);
    Ok(placed(call, value, value.ty))
}

pub fn offset_name<'a>(call: &Call<'a>, minutes: i64) -> Result<ExprRef<'a>> {
    let zone = (minutes.abs() <= 14 * 60).then_some(Zone::Offset(minutes as i16)).and_then(Zone::name);
    Ok(call.arena.string(call.arena.str(&zone.ok_or_else(|| call.invalid("no time zone has this offset"))?)))
}

/// `timezone_hour` and `timezone_minute`.
pub fn offset_part(call: Call<'_>, is_hour: bool) -> Result<ExprRef<'_>> {
    let (arena, value) = (call.arena, crate::common::time::timestamp_of(&call, call.args[call.args.len() - 1]));
    let utc = arena.time(ConvertZone, &[arena.string("UTC"), instant(arena, value)], Type::TIMESTAMP);
    let unit = if is_hour { ir::op::TimeUnit::Hour } else { ir::op::TimeUnit::Minute };
    let count = arena.time(UnitsBetween(unit), &[utc, wall(&call, value)?], Type::BigInt);
    if is_hour { Ok(placed(call, count, Type::BigInt)) } else { call.delegate("%", &[count, arena.integer(60)]) }
}
