//! The casts of times that a target has no exact form of, in terms of other operations.

use ir::op::TimeOp::*;
use ir::op::{DateText, IsoText, TimeText, TimeUnit};
use ir::{CastError, ExprKind, ExprRef, Literal, Result, Type, time_text};

use super::read::is_iso;
use super::{resolution, zones};
use crate::lower::Lowering;

/// What a cast reads as a date.
pub const DATE_TEXT: TimeText = TimeText {
    name: "AnyDate",
    date: DateText::Partial(r"^\s*\+?(\d{4}(?:-\d\d?-\d\d?(?=[ T])|(?:-\d\d?){0,2}(?=\s*\z)))"),
    clock: None,
    whole: None,
    takes: IsoText::Either,
};

/// The cast as something simpler, or `None` for one among dates and timestamps, from them to text, from any text to a
/// timestamp, and from or to an interval.
pub fn simpler<'a>(cx: &mut Lowering<'a>, cast: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    let (arena, value) = (cx.arena, cast.args[0]);
    if let Some(time) = cast.time_constant() {
        return Ok(Some(arena.moment(time, cast.ty)));
    }
    Ok(Some(match (value.ty, cast.ty) {
        (from, to) if from.is_interval() || to.is_interval() || to == Type::String => return Ok(None),
        (Type::Time(_), _) | (_, Type::Time(_)) => return Err(cx.refuse(cast, "a time of day is not translated")),
        (from, to) if from.is_datetime() && to.is_datetime() => return Ok(None),
        (Type::Date, to) => arena.null(to),
        (from, _) if from.is_timestamp() => to_number(cx, cast)?,
        (Type::String, _) if let Some(constant) = value.string().and_then(|text| from_constant(cx, text, cast)) => {
            constant
        }
        (Type::Unknown, Type::Timestamp(_)) if matches!(cast.kind, ExprKind::Cast { implicit: false, .. }) => {
            return Err(cx.needs_type(value, "a number counts seconds, and anything else is read as text"));
        }
        (Type::String | Type::Unknown, to) if is_iso(cx, value, IsoText::Either) => arena.time(ReadIso, &[value], to),
        (Type::String | Type::Unknown, Type::Date) => arena.call(Read(&DATE_TEXT), &[value], Type::Date),
        (Type::String | Type::Unknown, _) => return Ok(None),
        (Type::Boolean, to) => {
            arena.time(FromEpoch(TimeUnit::Microsecond), &[arena.coerce(value, Type::BigInt, CastError::Lenient)], to)
        }
        (_, to) => arena.time(FromEpoch(TimeUnit::Second), &[value], to),
    }))
}

pub fn to_number<'a>(cx: &mut Lowering<'a>, cast: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let (arena, value) = (cx.arena, cast.args[0]);
    let count = |unit| arena.time(ToEpoch(unit), &[value], Type::BigInt);
    let number = match cast.ty.is_integer() || resolution(cx, value) >= TimeUnit::Second {
        true => count(TimeUnit::Second),
        false => plain!(cx, Type::Double, "$0 / 1E6", count(TimeUnit::Microsecond)),
    };
    let on_error = if let ExprKind::Cast { on_error, .. } = cast.kind { on_error } else { CastError::Lenient };
    Ok(arena.coerce(number, cast.ty, on_error))
}

/// Constant text that is not a plain date or timestamp, unless it takes the form for any text.
fn from_constant<'a>(cx: &Lowering<'a>, text: &'a str, cast: ExprRef<'a>) -> Option<ExprRef<'a>> {
    let (arena, ty) = (cx.arena, cast.ty);
    let day = |offset| {
        arena.coerce(arena.days_later(arena.time(CurrentDate, &[], Type::Date), offset), ty, CastError::Lenient)
    };
    Some(match (text.trim().to_ascii_lowercase().as_str(), time_text::timestamp(text)) {
        ("now", _) if ty != Type::Date => arena.time(CurrentTimestamp, &[], ty),
        ("now" | "today", _) => day(0),
        ("tomorrow", _) => day(1),
        ("yesterday", _) => day(-1),
        ("epoch", _) if ty == Type::TIMESTAMP => {
            arena.time(FromEpoch(TimeUnit::Second), &[arena.literal(Literal::Integer(0), Type::Int)], ty)
        }
        ("epoch", _) => arena.epoch(ty),
        (_, Some((time, Some(zone)))) if time_text::fixed_offset(zone).is_some() || time_text::is_java_zone(zone) => {
            arena.time(ConvertZone, &[arena.string(zone), zones::session(cx), arena.moment(time, ty)], ty)
        }
        _ if ty == Type::TIMESTAMP && !text.contains('-') && text.contains([':', 'T']) => return None,
        _ => arena.null(ty),
    })
}
