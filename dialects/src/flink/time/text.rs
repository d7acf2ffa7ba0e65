//! Flink's casts of times, and its functions that format and parse them.

use ir::op::TimeOp::*;
use ir::op::{DateText, IsoText, TimeText, TimeUnit};
use ir::pattern::{DateLanguage, DatePattern, Pattern, Reading};
use ir::{CastError, Clock, ExprRef, OnError, Result, Type};

use super::date_of;
use crate::common::time::patterns::Patterned;
use crate::common::time::{clock, cut, is_whole, placed, text, timestamp, zone_or_utc};
use crate::function::Call;

pub const OWN_CAST: &str = "flink.time_cast";
pub const OWN_PATTERN: &str = "flink.date_pattern";

const JAVA_TIME: Patterned = Patterned::new(DateLanguage::JavaTime, OWN_PATTERN);
const SIMPLE: Patterned = Patterned::new(DateLanguage::Simple, OWN_PATTERN);

pub const DATE_TEXT: TimeText = TimeText {
    name: "DateBeforeBlank",
    date: DateText::Partial(r"^\s*(\d{1,4}(?:-\d{1,3}){0,2})(?: |\s*\z)"),
    clock: None,
    whole: None,
    takes: IsoText::Either,
};

pub const TIMESTAMP_TEXT: TimeText = TimeText {
    name: "ClampedTimestamp",
    date: DateText::Clamping(concat!(
        r"^(\d{4})-(?:0?[1-9]|1[0-2])-(?:0?[1-9]|[12]\d|3[01])",
        r"(?: (?:(?:[01]?\d|2[0-3]):[0-5]?\d:[0-5]?\d(?:\.\d{0,9})?|24:00:00))?\z"
    )),
    clock: Some(r" (\d+):(\d+):(\d+)\.?(\d{0,6})"),
    whole: None,
    takes: IsoText::Either,
};

/// A written cast of the call's argument, from or to a date, a timestamp or an interval.
pub fn cast<'a>(call: Call<'a>, to: Type<'a>, or_null: bool) -> Result<ExprRef<'a>> {
    match converted(&call, call.args[0], to, if or_null { OnError::Null } else { OnError::Raise }) {
        Some(result) => Ok(placed(call, result, to)),
        None => call.cast(to, CastError::Raise),
    }
}

/// Like [`cast`], for a conversion that the engine makes unasked.
pub fn coerce<'a>(call: &Call<'a>, value: ExprRef<'a>, to: Type<'a>) -> ExprRef<'a> {
    converted(call, value, to, OnError::Raise).unwrap_or_else(|| call.arena.coerce(value, to, CastError::Raise))
}

/// `None` where Flink converts as the IR's cast does.
fn converted<'a>(call: &Call<'a>, value: ExprRef<'a>, to: Type<'a>, on_error: OnError) -> Option<ExprRef<'a>> {
    let own = || text::own_cast(call, OWN_CAST, value, to);
    Some(match (value.ty, to) {
        (Type::Date, Type::String | Type::Date | Type::Timestamp(_)) | (Type::Interval(..), Type::Interval(..)) => {
            return None;
        }
        (Type::Timestamp(_), Type::String) => text::with_declared_digits(*call, value, " "),
        (Type::Timestamp(Clock { zoned: true, .. }), Type::Date) => return None,
        (Type::Timestamp(_), Type::Date) => date_of(call, value),
        (Type::String | Type::Unknown, Type::Date) => text::read(call, value, to, &DATE_TEXT, on_error),
        (Type::String | Type::Unknown, Type::Timestamp(declared)) => {
            let read = text::read(call, value, Type::TIMESTAMP, &TIMESTAMP_TEXT, on_error);
            with_digits(call, read, declared.digits, false).unwrap_or_else(own)
        }
        (Type::Timestamp(_), Type::Timestamp(declared)) => {
            with_digits(call, value, declared.digits, true).unwrap_or_else(own)
        }
        _ => own(),
    })
}

/// A timestamp cut to these digits. With `by_count`, it is the count of milliseconds since 1970 that loses them.
fn with_digits<'a>(call: &Call<'a>, value: ExprRef<'a>, digits: u8, by_count: bool) -> Option<ExprRef<'a>> {
    Some(match digits {
        _ if digits >= clock(value.ty).digits.min(6) || is_whole(value, TimeUnit::Second) => value,
        0 if by_count => call.arena.time(
            TowardsEpoch(TimeUnit::Second),
            &[cut(call, value, TimeUnit::Millisecond)],
            timestamp(0, false),
        ),
        0 => cut(call, value, TimeUnit::Second),
        3 => cut(call, value, TimeUnit::Millisecond),
        _ => return None,
    })
}

/// Text as `SimpleDateFormat` reads it, if it has a date and a time.
fn lenient<'a>(call: &Call<'a>, value: ExprRef<'a>) -> ExprRef<'a> {
    let pattern = Pattern::Date(DatePattern { parts: DatePattern::ISO_TIMESTAMP, reading: Reading::Rolling });
    call.arena.call(Parse, &[value, call.arena.pattern(pattern, call.arena.string(""))], timestamp(0, false))
}

pub fn date_format(call: Call<'_>) -> Result<ExprRef<'_>> {
    let value = call.args[0];
    let shows_zone = JAVA_TIME.pattern(&call).is_some_and(|(pattern, _)| pattern.has_any("VzOXxZ"));
    match value.ty {
        Type::String => SIMPLE.read(call, Format, lenient(&call, value), Type::String),
        // A timestamp in no zone is shown as one in UTC.
        _ if shows_zone && !clock(value.ty).zoned => Ok(call.as_own(OWN_PATTERN, Type::String)),
        _ => JAVA_TIME.read(call, Format, call.arena.timestamp_of(value), Type::String),
    }
}

pub fn from_unixtime(call: Call<'_>) -> Result<ExprRef<'_>> {
    SIMPLE.read(call, FormatEpoch, call.args[0], Type::String)
}

pub fn unix_timestamp(call: Call<'_>) -> Result<ExprRef<'_>> {
    match call.args.first() {
        Some(text) => SIMPLE.reading(Reading::Rolling).read(call, ParseEpochOrLeast, text, Type::BigInt),
        None => {
            let now = call.arena.time(CurrentTimestamp, &[], Type::TIMESTAMP);
            Ok(call.as_time(ToEpoch(TimeUnit::Second), &[now], Type::BigInt))
        }
    }
}

/// With a pattern, invalid text gives a date far beyond the year 9999.
pub fn to_date(call: Call<'_>) -> Result<ExprRef<'_>> {
    match call.args {
        [text] => Ok(placed(call, text::read(&call, text, Type::Date, &DATE_TEXT, OnError::Null), Type::Date)),
        _ => SIMPLE.reading(Reading::Rolling).read(call, Parse, call.args[0], Type::Date),
    }
}

pub fn to_timestamp(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (arena, text, ty) = (call.arena, call.args[0], call.result_type());
    let parsed = match (call.args, JAVA_TIME.reading(Reading::Clamping).pattern(&call)) {
        ([_], _) => text::read(&call, text, Type::TIMESTAMP, &TIMESTAMP_TEXT, OnError::Null),
        // It drops an offset, and an hour of the 12-hour clock without `a`.
        (_, Some((pattern, written)))
            if !pattern.has_any("VzOXxZ") && (pattern.has_any("a") || !pattern.has_any("hK")) =>
        {
            arena.call(ParseOrRead(&text::JDBC), &[text, written], Type::TIMESTAMP)
        }
        _ => return Ok(call.as_own(OWN_PATTERN, ty)),
    };
    Ok(placed(call, cut(&call, parsed, TimeUnit::Millisecond), ty))
}

pub fn convert_tz(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (arena, [from, to]) = (call.arena, [1, 2].map(|position| zone_or_utc(&call, call.args[position])));
    let converted = arena.time(ConvertZoneLate, &[from, to, lenient(&call, call.args[0])], timestamp(0, false));
    Ok(placed(call, text::with_declared_digits(call, converted, " "), Type::String))
}
