//! How each version of Hive reads text as a time, and its casts.

use ir::op::TimeOp::*;
use ir::op::{DateText, IsoText, TimeText, TimeUnit};
use ir::{CastError, ExprRef, OnError, Result, Type};

use super::super::{HIVE_3, HIVE_4};
use crate::Dialect;
use crate::common::time::{placed, text};
use crate::function::Call;

pub const OWN_CAST: &str = "hive.time_cast";

const fn form(name: &'static str, date: DateText, clock: Option<&'static str>) -> TimeText {
    TimeText { name, date, clock, whole: None, takes: IsoText::Either }
}

const LEADING: DateText = DateText::Rolling(r"^\s*(\d{1,5})- *\d+- *\d");
const LEADING_DATE: TimeText = form("LeadingDate", LEADING, None);
const JDBC_OR_LEADING_DATE: TimeText = form("JdbcOrLeadingDate", LEADING, Some(text::JDBC_CLOCK));
const LEADING_CLOCK: TimeText = TimeText {
    takes: IsoText::Timestamp,
    ..form("LeadingClock", DateText::Absent, Some(r"^\s*(?:\d+- *\d+- *\d+ +)?(\d+): *(\d+): *(\d+)()"))
};

/// Hive drops whatever follows nine digits of a fraction.
macro_rules! clock {
    ($hour:literal, $sixty:literal) => {
        concat!(
            r"^\s*[\d-]+(?: (?=\d+:\d+:)|T(?=\d\d:\d\d(?:[\d:.]*\s*\z|:\d\d\.\d{9})))(",
            $hour,
            "):(",
            $sixty,
            r"):?(",
            $sixty,
            r")?(?:\.(\d{1,6})\d*)?(?:\s*\z| ?[+-]\d\d:?\d\d| [A-Z]\w+/| ?UTC| ?GMT|Z|(?<=\.\d{9}))"
        )
    };
}

const DATE_BEFORE_BLANK: TimeText =
    form("RollingDateBeforeBlank", DateText::Rolling(r"^\s*(\d{1,5})-\d\d?-\d\d?(?: |\s*\z)"), None);
const BEFORE_TIME: DateText =
    DateText::Rolling(r"^\s*(\d{1,5})-\d\d?-\d\d?(?: |(?:T\d\d:\d\d[\d:.]*)?\s*\z|T[\d:]{8}\.\d{9})");
const DATE_BEFORE_TIME: TimeText = form("RollingDateBeforeTime", BEFORE_TIME, None);
const ROLLING_TIMESTAMP: TimeText = form("RollingTimestamp", BEFORE_TIME, Some(clock!(r"\d\d?", r"\d\d?")));

const VALID: DateText = DateText::Whole(r"^\s*(\d{1,4}-\d\d?-\d\d?)(?!\d)");
const VALID_DATE: TimeText = form("ValidLeadingDate", VALID, None);
const VALID_TIMESTAMP: TimeText = form("ValidLeadingTimestamp", VALID, Some(clock!(r"[01]?\d|2[0-3]", r"[0-5]?\d")));

/// What Hive 4's `unix_timestamp` takes without a pattern.
pub const SECONDS_TEXT: TimeText = TimeText {
    takes: IsoText::Timestamp,
    ..form(
        "DateAndClock",
        DateText::Whole(r"^(\d{4}-\d\d?-\d\d?)(?: (?=\d+:\d+:)|T)(?:[01]?\d|2[0-3])(?::[0-5]?\d){1,2}(?:\.\d{1,9})?\z"),
        Some(r"(\d+):(\d+):?(\d*)\.?(\d{0,6})"),
    )
};

/// Who reads text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    DateCast,
    /// Also `from_utc_timestamp` and `to_utc_timestamp`.
    TimestampCast,
    /// `to_date`, `date_add`, `last_day`, `trunc` and `next_day`.
    Calendar,
    /// `datediff`, and the fields of the date.
    Field,
    /// `hour`, `minute` and `second`.
    Clock,
    /// `date_format` and `months_between`.
    Format,
    AddMonths,
}

impl Reader {
    pub fn form(self, dialect: &Dialect) -> &'static TimeText {
        use Reader::*;
        match (self, dialect.since(HIVE_3), dialect.since(HIVE_4)) {
            (DateCast | Calendar | Field, _, true) => &VALID_DATE,
            (_, _, true) => &VALID_TIMESTAMP,
            (Calendar, true, _) => &DATE_BEFORE_BLANK,
            (DateCast | Field, true, _) => &DATE_BEFORE_TIME,
            (_, true, _) => &ROLLING_TIMESTAMP,
            (DateCast | TimestampCast, ..) => &text::JDBC,
            (Calendar | Field | AddMonths, ..) => &LEADING_DATE,
            (Clock, ..) => &LEADING_CLOCK,
            (Format, ..) => &JDBC_OR_LEADING_DATE,
        }
    }

    /// A date, a timestamp or text as `ty`.
    pub fn read<'a>(self, call: &Call<'a>, value: ExprRef<'a>, ty: Type<'a>) -> ExprRef<'a> {
        match value.ty {
            Type::String | Type::Unknown => text::read(call, value, ty, self.form(call.dialect), OnError::Lenient),
            _ => call.arena.coerce(value, ty, CastError::Lenient),
        }
    }
}

/// A written cast of the call's argument, from or to a date, a timestamp or an interval.
pub fn cast<'a>(call: Call<'a>, to: Type<'a>, _or_null: bool) -> Result<ExprRef<'a>> {
    let value = call.args[0];
    match (value.ty, converted(&call, value, to)) {
        (Type::Unknown, _) if to.is_timestamp() => Ok(placed(call, text::own_cast(&call, OWN_CAST, value, to), to)),
        (_, Some(result)) => Ok(placed(call, result, to)),
        (_, None) => call.cast(to, CastError::Lenient),
    }
}

/// Like [`cast`], for a conversion that the engine makes unasked.
pub fn coerce<'a>(call: &Call<'a>, value: ExprRef<'a>, to: Type<'a>) -> ExprRef<'a> {
    converted(call, value, to).unwrap_or_else(|| call.arena.coerce(value, to, CastError::Lenient))
}

/// `None` where Hive converts as the IR's cast does.
fn converted<'a>(call: &Call<'a>, value: ExprRef<'a>, to: Type<'a>) -> Option<ExprRef<'a>> {
    let arena = call.arena;
    Some(match (value.ty, to) {
        (Type::String | Type::Unknown, Type::Date) => Reader::DateCast.read(call, value, to),
        (Type::String | Type::Unknown, Type::Timestamp(_)) => Reader::TimestampCast.read(call, value, to),
        (Type::Boolean, Type::Timestamp(_)) => {
            arena.time(FromEpoch(TimeUnit::Millisecond), &[arena.coerce(value, Type::Int, CastError::Lenient)], to)
        }
        (from, Type::Timestamp(_)) if from.is_integer() => arena.time(FromEpoch(TimeUnit::Millisecond), &[value], to),
        (Type::Interval(..), Type::Interval(..)) => return None,
        (from, to) if from.is_interval() || to.is_interval() => text::own_cast(call, OWN_CAST, value, to),
        _ => return None,
    })
}
