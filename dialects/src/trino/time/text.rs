//! Trino's casts of times, and its functions that format and parse them.

use ir::op::TimeOp::*;
use ir::op::{DateText, IsoText, TimeText, TimeUnit};
use ir::pattern::{DateLanguage, DatePart, DatePattern, Reading};
use ir::time_text::{self, Zone};
use ir::{CastError, Clock, Expr, ExprKind, ExprRef, OnError, Result, Type};

use super::super::TRINO;
use super::zones::{foreign_zone, in_zone, instant, wall};
use crate::common::time::patterns::Patterned;
use crate::common::time::{clock, is_whole, placed, text, timestamp, timestamp_of};
use crate::function::Call;

pub const OWN_CAST: &str = "trino.time_cast";
pub const OWN_TRY_CAST: &str = "trino.time_try_cast";
pub const OWN_PATTERN: &str = "trino.date_pattern";

pub const DATE_TEXT: TimeText = TimeText {
    name: "DateAlone",
    date: DateText::Whole(r"^\s*\+?(\d{1,4}-\d\d?-\d\d?)\s*\z"),
    clock: None,
    whole: None,
    takes: IsoText::Date,
};

macro_rules! timestamp_text {
    ($start:literal, $after_date:literal, $after_clock:literal, $after_zone:literal) => {
        concat!(
            r"^\s*\+?",
            $start,
            r"\d{4}-\d\d?-\d\d?",
            $after_date,
            r"(?: (?:[01]?\d|2[0-3])(?::[0-5]?\d){1,2}(?:\.\d{1,6})?)?",
            $after_clock,
            r"(?:(?<=\.\d{6})\d+)?\s*(?:Z|UTC?|GMT|(?:UTC?|GMT)?[+-]\d\d?(?::?\d\d)?|[A-Z]\w+/\S+)?",
            $after_zone,
            r"\s*\z"
        )
    };
}

/// A zone after the time is ignored.
pub const TIMESTAMP_TEXT: TimeText = TimeText {
    name: "TimestampInAnyZone",
    date: DateText::Whole(timestamp_text!("(", ")", "", "")),
    clock: Some(r" (\d+):(\d+):?(\d*)\.?(\d{0,6})"),
    whole: Some(timestamp_text!("(", "", ")", "")),
    takes: IsoText::Either,
};

/// The same with its zone, which then counts.
const ZONED_TEXT: &str = timestamp_text!("(", "", "", ")");

pub const ISO_DATE: &str = r"^(\d{4}(?:-\d\d?){0,2})\z";
pub const ISO_TIMESTAMP: &str = r"^(\d{4}(?:-\d\d?){0,2}(?:T[\d:.]+(?:Z|[+-][\d:]+)?)?)\z";
/// The same without its offset.
const ISO_WALL_CLOCK: &str = r"^(\d{4}(?:-\d\d?){0,2}(?:T[\d:.]+)?)(?:Z|[+-]\d\d(?::?\d\d)?)?\z";

/// A written cast of the call's argument, from or to a date, a timestamp or an interval.
pub fn cast<'a>(call: Call<'a>, to: Type<'a>, or_null: bool) -> Result<ExprRef<'a>> {
    let (arena, value) = (call.arena, call.args[0]);
    let on_error = if or_null { OnError::Null } else { OnError::Raise };
    let own = || text::own_cast(&call, if or_null { OWN_TRY_CAST } else { OWN_CAST }, value, to);
    let result = match (value.ty, to) {
        (Type::Date, Type::String) => return call.cast(to, CastError::Raise),
        (Type::Timestamp(Clock { zoned: false, .. }), Type::String) => text::with_declared_digits(call, value, " "),
        (Type::Timestamp(_), Type::String) => {
            let zone = foreign_zone(&call, value)?.map(|_| clock(value.ty).zone.name());
            let zone = match zone {
                None => arena.time(CurrentZone, &[], Type::String),
                Some(Some(name)) => arena.string(arena.str(&name)),
                Some(None) => return Ok(placed(call, own(), to)),
            };
            let shown = text::with_declared_digits(call, wall(&call, value)?, " ");
            return call.delegate("concat", &[shown, arena.string(" "), zone]);
        }
        (Type::String, Type::Date) => text::read(&call, value, to, &DATE_TEXT, on_error),
        // Whatever else converts to a date does so as its text would, once the time is left out.
        (Type::Unknown, Type::Date) if !or_null => arena.time(ReadIso, &[value], to),
        (Type::String | Type::Unknown, Type::Timestamp(declared)) => from_text(call, declared, on_error),
        (Type::Timestamp(_), Type::Date) => arena.date_of(wall(&call, value)?),
        (Type::Date | Type::Timestamp(_), Type::Timestamp(declared)) => {
            let value = match (declared.zoned, call.since(TRINO)) {
                (true, _) => value,
                (false, true) => wall(&call, value)?,
                (false, false) => instant(arena, value),
            };
            let ty = Type::Timestamp(Clock { zone: clock(value.ty).zone, ..declared });
            return Ok(placed(call, rounded(&call, arena.timestamp_of(value), declared.digits), ty));
        }
        (Type::Date, Type::Date) | (Type::Interval(..), Type::Interval(..)) => value,
        _ => own(),
    };
    Ok(placed(call, result, if to.is_timestamp() { result.ty } else { to }))
}

/// Like [`cast`], for a conversion that the engine makes unasked.
pub fn coerce<'a>(call: &Call<'a>, value: ExprRef<'a>, to: Type<'a>) -> ExprRef<'a> {
    match (value.ty, to) {
        (Type::Unknown, Type::Date | Type::Timestamp(_)) => call.arena.time(ReadIso, &[value], to),
        _ => call.arena.coerce(value, to, CastError::Raise),
    }
}

fn from_text<'a>(call: Call<'a>, declared: Clock, on_error: OnError) -> ExprRef<'a> {
    let (arena, value) = (call.arena, call.args[0]);
    let has_no_zone = value.iso_text().is_some();
    let (read, zone) = match value.string().and_then(time_text::timestamp) {
        Some((time, Some(zone))) if declared.zoned => {
            let zoned = in_zone(arena, WithZone, arena.moment(time, Type::TIMESTAMP), arena.string(zone));
            (zoned, clock(zoned.ty).zone)
        }
        _ if has_no_zone || (!declared.zoned && call.since(TRINO)) => {
            (text::read(&call, value, Type::TIMESTAMP, &TIMESTAMP_TEXT, on_error), Zone::Session)
        }
        _ => (
            arena.call(ReadPart(ZONED_TEXT), &[value], Type::TIMESTAMP),
            if declared.zoned { Zone::Varying } else { Zone::Session },
        ),
    };
    let read = match call.since(TRINO) {
        true => rounded(&call, read, declared.digits),
        false => crate::common::time::cut(&call, read, TimeUnit::Millisecond),
    };
    arena.alloc(Expr { ty: Type::Timestamp(Clock { zone, ..declared }), ..*read })
}

/// A timestamp with no more than these digits.
pub fn rounded<'a>(call: &Call<'a>, value: ExprRef<'a>, digits: u8) -> ExprRef<'a> {
    let unit = if digits < 3 { TimeUnit::Second } else { TimeUnit::Millisecond };
    match digits >= clock(value.ty).digits.min(6) || is_whole(value, unit) {
        true => value,
        false => call.arena.time(RoundFraction(digits), &[value], Type::Timestamp(Clock { digits, ..clock(value.ty) })),
    }
}

fn patterned(call: &Call<'_>) -> Patterned {
    let is_joda = call.is_named("format_datetime") || call.is_named("parse_datetime");
    Patterned::new(if is_joda { DateLanguage::Joda } else { DateLanguage::MySql }, OWN_PATTERN)
}

/// `date_format` and `format_datetime`, which round to the millisecond.
pub fn format(call: Call<'_>) -> Result<ExprRef<'_>> {
    let value = timestamp_of(&call, call.args[0]);
    let shows_zone = patterned(&call).pattern(&call).is_some_and(|(pattern, _)| pattern.has_any("zZxV"));
    if shows_zone && clock(value.ty).zone.is_foreign() {
        return Ok(call.as_own(OWN_PATTERN, Type::String));
    }
    patterned(&call).read(call, Format, rounded(&call, wall(&call, value)?, 3), Type::String)
}

/// `date_parse` and `parse_datetime`.
pub fn parse(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (reader, ty) = (patterned(&call).reading(Reading::Loose), call.result_type());
    let Some((pattern, written)) = reader.pattern(&call) else { return reader.read(call, Parse, call.args[0], ty) };
    let zone = if pattern.has_any("ZxV") { Zone::Varying } else { Zone::Session };
    let ty = Type::Timestamp(Clock { zone, ..clock(ty) });
    if !pattern.has(|symbol, width| symbol == 'S' && width > 3) {
        return Ok(call.as_time(Parse, &[call.args[0], written], ty));
    }
    let parsed = call.arena.alloc(call.with_args(&[call.args[0], written]).node(Parse, ty).at(ir::Span::NONE));
    Ok(call.as_time(Truncate(TimeUnit::Millisecond), &[parsed], ty))
}

pub fn to_iso8601(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (arena, value) = (call.arena, call.args[0]);
    let shown = match (value.ty, clock(value.ty)) {
        (Type::Date, _) => return call.cast(Type::String, CastError::Raise),
        (Type::Timestamp(_), Clock { zone: Zone::Absent | Zone::Session, zoned, .. }) => {
            let shown = text::with_declared_digits(call, value, "T");
            let mut parts = shown.date_pattern().parts.to_vec();
            parts.extend((zoned || !call.since(TRINO)).then_some(DatePart::Field('X', 3)));
            arena.time(Format, &[value, arena.date_pattern(&parts)], Type::String)
        }
        _ => return Ok(call.as_own(OWN_PATTERN, Type::String)),
    };
    Ok(placed(call, shown, Type::String))
}

pub fn from_iso8601_date(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(match call.args[0].iso_text() {
        Some(IsoText::Date) => call.as_time(ReadIso, call.args, Type::Date),
        _ => call.finish(),
    })
}

/// The result carries the offset that the text has.
pub fn from_iso8601_timestamp(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (arena, text, declared) = (call.arena, call.args[0], clock(call.result_type()));
    let to_millis =
        |value| if declared.digits > 3 { value } else { crate::common::time::cut(&call, value, TimeUnit::Millisecond) };
    let value = match text.string().filter(|text| !text.contains(' ')).and_then(time_text::timestamp) {
        Some((time, zone)) => {
            let time = to_millis(arena.moment(time, Type::TIMESTAMP));
            zone.map_or(time, |zone| in_zone(arena, WithZone, time, arena.string(zone)))
        }
        None => {
            let kind = ExprKind::Call { op: ReadPart(ISO_TIMESTAMP).into(), on_error: OnError::Raise, spelling: "" };
            let ty = Type::Timestamp(Clock { digits: 6, zone: Zone::Varying, ..declared });
            to_millis(arena.alloc(Expr::new(kind, call.args, ty)))
        }
    };
    Ok(placed(call, value, Type::Timestamp(Clock { zone: clock(value.ty).zone, ..declared })))
}

/// What the clocks show in the zone that parsed text names, if the value is that.
pub fn wall_of_text<'a>(call: &Call<'a>, value: ExprRef<'a>) -> Option<ExprRef<'a>> {
    let (arena, ty) = (call.arena, timestamp(clock(value.ty).digits, false));
    let ExprKind::Call { op: ir::Op::Time(op), on_error, spelling } = value.kind else { return None };
    let with = |op: ir::op::TimeOp, args: &[ExprRef<'a>], ty| {
        Some(arena.alloc(Expr::new(ExprKind::Call { op: op.into(), on_error, spelling }, arena.slice(args), ty)))
    };
    match op {
        Truncate(_) | RoundFraction(_) => with(op, &[wall_of_text(call, value.args[0])?], ty),
        ReadPart(ISO_TIMESTAMP) => with(ReadPart(ISO_WALL_CLOCK), value.args, Type::TIMESTAMP),
        ReadPart(ZONED_TEXT) => with(Read(&TIMESTAMP_TEXT), value.args, Type::TIMESTAMP),
        // A timestamp in no zone ignores the offset.
        Parse if DatePattern::has_any(&value.date_pattern(), "Zx") => {
            Some(arena.coerce(with(Parse, value.args, Type::TimestampNtz)?, ty, CastError::Lenient))
        }
        _ => None,
    }
}
