//! Counts since the epoch, and rounding.

use ir::op::TimeOp::*;
use ir::op::{TimeField, TimeUnit};
use ir::{CastError, ExprRef, Result, Type};

use super::{fitted, is_after_1970, later, like, resolution, shared};
use crate::lower::Lowering;

/// Counts of days, and of less than a second from that of seconds.
pub fn count<'a>(cx: &mut Lowering<'a>, unit: TimeUnit, value: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    let arena = cx.arena;
    let field = match unit {
        TimeUnit::Day => return Ok(Some(arena.time(DaysBetween, &[value, arena.epoch(Type::Date)], Type::Int))),
        TimeUnit::Millisecond => TimeField::Millisecond,
        TimeUnit::Microsecond => TimeField::Microsecond,
        _ => return Ok(None),
    };
    let (is_whole, factor) =
        (resolution(cx, value) >= TimeUnit::Second, arena.integer(TimeUnit::Second.size() / unit.size()));
    let value = if is_whole { value } else { shared(cx, value)? };
    let seconds = arena.time(ToEpoch(TimeUnit::Second), &[value], Type::BigInt);
    Ok(Some(match is_whole {
        true => plain!(cx, Type::BigInt, "$0 * $1", seconds, factor),
        false => plain!(cx, Type::BigInt, "$0 * $1 + $2", seconds, factor, arena.time_field(field, value)),
    }))
}

pub fn seconds_towards_zero<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let arena = cx.arena;
    if resolution(cx, value) >= TimeUnit::Second || is_after_1970(cx, value) {
        return Ok(arena.time(ToEpoch(TimeUnit::Second), &[uncut(value)], Type::BigInt));
    }
    let field = if value.is(Truncate(TimeUnit::Millisecond)) { TimeField::Millisecond } else { TimeField::Microsecond };
    let value = shared(cx, uncut(value))?;
    let (seconds, fraction) =
        (arena.time(ToEpoch(TimeUnit::Second), &[value], Type::BigInt), arena.time_field(field, value));
    Ok(plain!(cx, Type::BigInt, "$0 + CASE WHEN $0 < 0 AND $1 > 0 THEN 1 ELSE 0 END", seconds, fraction))
}

/// A timestamp as it was before it was cut to the millisecond, for a reader that drops more.
pub fn uncut(value: ExprRef<'_>) -> ExprRef<'_> {
    if value.is(Truncate(TimeUnit::Millisecond)) { value.args[0] } else { value }
}

/// Counts of days, seconds with a fraction, and counts of less than a second by way of text.
pub fn timestamp<'a>(cx: &mut Lowering<'a>, unit: TimeUnit, call: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    let (arena, count) = (cx.arena, call.args[0]);
    Ok(Some(match (unit, count.ty) {
        (TimeUnit::Day, _) => arena.time(AddDays, &[arena.epoch(Type::Date), count], Type::Date),
        (TimeUnit::Second, Type::Unknown) => {
            return Err(cx.needs_type(count, "a fraction of a second needs another form"));
        }
        (TimeUnit::Second, Type::Float | Type::Double | Type::Decimal(..)) => {
            let ty = if count.ty.is_float() { Type::Double } else { count.ty };
            let seconds = shared(cx, arena.coerce(count, ty, CastError::Lenient))?;
            let micros = match ty.is_float() {
                true => plain!(cx, ty, "CASE WHEN ABS($0) < 1E12 THEN $0 * 1000000 END", seconds),
                false => plain!(cx, ty, "$0 * 1000000", seconds),
            };
            let micros = cx.expr(micros)?;
            let rounds = matches!(cx.dialect.engine, dialects::Engine::Trino | dialects::Engine::Presto);
            let micros =
                cx.plain_cast(if rounds { sql!(cx, "TRUNCATE($0)", micros)? } else { micros }, Type::BigInt)?;
            let micros = cx.opaque(micros, Type::BigInt);
            like(cx, call, FromEpoch(TimeUnit::Microsecond), &[micros], call.ty)
        }
        (TimeUnit::Second, _) => {
            let text = arena.time(
                FormatEpoch,
                &[count, arena.date_pattern(ir::pattern::DatePattern::ISO_TIMESTAMP)],
                Type::String,
            );
            arena.time(ReadIso, &[text], call.ty)
        }
        _ => {
            let (count, size) = (shared(cx, count)?, TimeUnit::Second.size() / unit.size());
            let fraction = plain!(cx, Type::BigInt, "PMOD($0, $1)", count, arena.integer(size));
            let seconds = plain!(cx, Type::BigInt, "($0 - $1) DIV $2", count, fraction, arena.integer(size));
            let whole = arena.time(
                FormatEpoch,
                &[seconds, arena.date_pattern(ir::pattern::DatePattern::ISO_TIMESTAMP)],
                Type::String,
            );
            let digits = super::format::padded(cx, fraction, size.ilog10() as usize)?;
            plain!(cx, call.ty, "CAST(CONCAT($0, '.', $1) AS TIMESTAMP)", whole, digits)
        }
    }))
}

pub fn towards_epoch<'a>(cx: &mut Lowering<'a>, unit: TimeUnit, call: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let (arena, written) = (cx.arena, call.args[0]);
    let step = resolution(cx, written);
    let value = match step >= unit || is_after_1970(cx, written) {
        true => uncut(written),
        false => {
            // Adding whole milliseconds gives the same unit whether or not the microseconds were cut first.
            let value = shared(cx, if step > TimeUnit::Microsecond { uncut(written) } else { written })?;
            let moved = later(cx, value, arena.integer(unit.size() / step.size() - 1), step);
            plain!(
                cx,
                Type::TIMESTAMP,
                "CASE WHEN $0 < $1 THEN $2 ELSE $0 END",
                value,
                arena.epoch(Type::TIMESTAMP),
                moved
            )
        }
    };
    Ok(if call.ty == Type::Date { arena.date_of(value) } else { arena.time(Truncate(unit), &[value], call.ty) })
}

pub fn signed_field<'a>(cx: &mut Lowering<'a>, field: TimeField, value: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let arena = cx.arena;
    if value.resolution() == TimeUnit::Day || is_after_1970(cx, value) {
        return Ok(arena.time_field(field, uncut(value)));
    }
    let (unit, count) = match field {
        TimeField::Hour => (TimeUnit::Hour, 24),
        TimeField::Minute => (TimeUnit::Minute, 60),
        TimeField::Millisecond => (TimeUnit::Millisecond, 1000),
        TimeField::Microsecond => (TimeUnit::Microsecond, 1_000_000),
        _ => (TimeUnit::Second, 60),
    };
    let total = arena.time(UnitsBetween(unit), &[arena.epoch(Type::TIMESTAMP), value], Type::BigInt);
    let part = plain!(cx, Type::BigInt, "$0 % $1", total, arena.integer(count));
    fitted(cx, part, Type::Int)
}

pub fn round_fraction<'a>(cx: &mut Lowering<'a>, digits: u8, call: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let (arena, value) = (cx.arena, call.args[0]);
    let (unit, finer) = match digits {
        0 => (TimeUnit::Second, TimeUnit::Millisecond),
        3 => (TimeUnit::Millisecond, TimeUnit::Microsecond),
        _ => return Err(cx.refuse(call, "it rounds a timestamp only to seconds or milliseconds")),
    };
    Ok(match value.time_constant() {
        _ if resolution(cx, value) >= unit => value,
        Some(time)
            if let Ok(rounded) = time.round(if digits == 0 { jiff::Unit::Second } else { jiff::Unit::Millisecond }) =>
        {
            arena.moment(rounded, call.ty)
        }
        _ => arena.time(Truncate(unit), &[later(cx, value, arena.integer(500), finer)], call.ty),
    })
}
