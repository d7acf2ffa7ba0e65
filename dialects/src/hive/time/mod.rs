//! Dates, timestamps and intervals on Hive. Its functions also take text, each in its own way, and some give text.

mod text;

use ir::op::TimeField::{self, *};
use ir::op::TimeOp::{self, *};
use ir::op::{Passage, TimeUnit};
use ir::pattern::{DateLanguage, Reading};
use ir::{CastError, ExprRef, IntervalUnit, Op, Result, Type};

use super::{HIVE_3, HIVE_4};
use crate::common::time::patterns::{NO_PATTERN, Patterned};
use crate::common::time::{self, *};
use crate::function::Param::{Any, OneOf};
use crate::function::{BIGINT, BOOLEAN, Call, Function, INT, Param, Returns, STRING, function};
use crate::spelling::{Spelling, recipe};
use crate::{Dialect, own};

pub use text::{OWN_CAST, Reader, cast, coerce};

pub const FUNCTIONS: crate::function::Tables = &[ROWS];
pub const SPELLINGS: crate::spelling::SpellingTables = &[RECIPES];

pub const TIMESTAMP: Type<'static> = timestamp(9, false);
const TIME: Param = OneOf(&[Type::String, Type::Date, TIMESTAMP]);
const OWN_UNIT: &str = "hive.time_unit";
const OWN_PATTERN: &str = "hive.date_pattern";

const fn field(names: &'static str, field: TimeField) -> Function {
    row(names, Extract(field), &[TIME], Type::Int).total().read(read_field)
}

const fn interval_field(names: &'static str, unit: IntervalUnit) -> Function {
    row(names, IntervalPart(unit), &[Any], Type::Int).when(has_interval).total().read(|call| match call.op() {
        Op::Time(IntervalPart(unit)) => Ok(interval_part(call, unit, call.args[0])),
        _ => Err(call.mismatch()),
    })
}

const fn floor(names: &'static str, unit: TimeUnit) -> Function {
    row(names, Truncate(unit), &[Param::Is(TIMESTAMP)], TIMESTAMP).total()
}

const ROWS: &[Function] = &[
    row("current_date", CurrentDate, &[], Type::Date).never_null(),
    row("current_timestamp", CurrentTimestamp, &[], TIMESTAMP).never_null(),
    // Fields
    field("year", Year),
    field("quarter", Quarter),
    field("month", Month),
    field("weekofyear", Week),
    field("day,dayofmonth", Day),
    field("dayofweek", DayOfWeek),
    field("hour", Hour),
    field("minute", Minute),
    field("second", Second),
    interval_field("year", IntervalUnit::Year),
    interval_field("month", IntervalUnit::Month),
    interval_field("day,dayofmonth", IntervalUnit::Day),
    interval_field("hour", IntervalUnit::Hour),
    interval_field("minute", IntervalUnit::Minute),
    interval_field("second", IntervalUnit::Second),
    row("extract", Convert, &[STRING, Any], Type::Int).read(|call| {
        let field = call.args[0].string().map(|name| if name == "WEEK" { "weekofyear" } else { name });
        by_keyword(call, "year quarter month weekofyear day dayofweek hour minute second", field, "", call.args[1])
    }),
    // The calendar
    row("to_date", Convert, &[TIME], Type::Date).read(|call| Ok(placed(call, date(&call, 0), Type::Date))),
    row("date_add", AddDays, &[TIME, INT], Type::Date).total().read(add_days),
    row("date_sub", SubtractDays, &[TIME, INT], Type::Date).total().read(add_days),
    row("datediff", DaysBetween, &[TIME, TIME], Type::Int).total().read(datediff),
    row("add_months", AddMonthsKeepingEnd, &[TIME, INT], Type::String).total().read(add_months),
    row("add_months", AddMonthsKeepingEnd, &[TIME, INT, STRING], Type::String).since(HIVE_3).total().read(add_months),
    row("months_between", MonthsBetween, &[TIME, TIME], Type::Double).total().read(months_between),
    row("months_between", MonthsBetween, &[TIME, TIME, BOOLEAN], Type::Double)
        .since(HIVE_3)
        .total()
        .read(months_between),
    row("last_day", LastDay, &[TIME], Type::String).total().read(|call| Ok(date_as_text(call, LastDay))),
    row("next_day", NextDay(1), &[TIME, STRING], Type::String)
        .total()
        .read(|call| by_name(call, 1, OWN_UNIT, |name| Some(date_as_text(call, NextDay(weekday_named(name)?))))),
    row("trunc", Truncate(TimeUnit::Month), &[TIME, STRING], Type::String)
        .when(|call| !call.ty(0).is_numeric() && !call.ty(1).is_numeric())
        .total()
        .read(trunc),
    own_form("trunc,next_day", OWN_UNIT, COMPUTED_UNIT),
    floor("floor_year", TimeUnit::Year),
    floor("floor_quarter", TimeUnit::Quarter),
    floor("floor_month", TimeUnit::Month),
    floor("floor_week", TimeUnit::Week),
    floor("floor_day", TimeUnit::Day),
    floor("floor_hour", TimeUnit::Hour),
    floor("floor_minute", TimeUnit::Minute),
    floor("floor_second", TimeUnit::Second),
    row("floor to", Convert, &[Any, STRING], TIMESTAMP).read(|call| {
        let names = "floor_year floor_quarter floor_month floor_week floor_day floor_hour floor_minute floor_second";
        by_keyword(call, names, call.args[1].string(), "floor_", call.args[0])
    }),
    own!(
        "hive",
        "datetime_legacy_hybrid_calendar",
        &[DATE_OR_TIMESTAMP],
        Returns::Arg(0),
        "no other engine converts a date to the Julian calendar"
    )
    .since(HIVE_3),
    // Intervals
    operator("+", AddInterval, "$0 + $1").when(has_time).read(add),
    operator("-", SubtractInterval, "$0 - $1").when(has_time).read(add),
    function("-,negative", Op::Time(IntervalNegate), &[Any], Returns::Arg(0)).when(has_interval).total().written("-$0"),
    function("+,positive", Op::Time(Convert), &[Any], Returns::Arg(0)).when(has_interval).total().written("+$0"),
    row("interval", IntervalMultiply, &[Any, STRING], DAY_TIME).total().read(interval),
    own!("hive", "internal_interval", &[INT, Any], Returns::Is(Type::Unknown), "write `INTERVAL (value) UNIT` instead"),
    own!("hive", "interval_day_time", &[STRING], Returns::Is(DAY_TIME), "each engine spells intervals in its own way"),
    own!(
        "hive",
        "interval_year_month",
        &[STRING],
        Returns::Is(YEAR_MONTH),
        "each engine spells intervals in its own way"
    ),
    // The epoch and text
    row("unix_timestamp,to_unix_timestamp", ParseEpoch, &[TIME, STRING], Type::BigInt).requires(0).read(unix_timestamp),
    row("to_epoch_milli", ToEpoch(TimeUnit::Millisecond), &[Param::Is(TIMESTAMP)], Type::BigInt).since(HIVE_3).total(),
    row("from_unixtime", FormatEpoch, &[BIGINT, STRING], Type::String)
        .requires(1)
        .total()
        .read(|call| patterned(call.dialect).read(call, FormatEpoch, call.args[0], Type::String)),
    row("date_format", Format, &[TIME, STRING], Type::String).total().read(|call| {
        patterned(call.dialect).read(call, Format, Reader::Format.read(&call, call.args[0], TIMESTAMP), Type::String)
    }),
    own_form("date_format,from_unixtime,unix_timestamp,to_unix_timestamp,add_months", OWN_PATTERN, NO_PATTERN),
    own_form(
        "",
        OWN_CAST,
        "Hive spells intervals in its own way, and how it reads a timestamp depends on the value's type",
    ),
    // Zones
    row("from_utc_timestamp,to_utc_timestamp", ConvertZone, &[Any, STRING], TIMESTAMP).total().read(convert_zone),
];

const RECIPES: &[Spelling] = &[
    recipe(Op::Time(CurrentDate), "CURRENT_DATE"),
    recipe(Op::Time(CurrentTimestamp), "CURRENT_TIMESTAMP"),
    recipe(Op::Own(OWN_CAST), "CAST($0 AS $T)"),
];

/// How patterns format.
pub fn patterned(dialect: &Dialect) -> Patterned {
    Patterned::new(if dialect.since(HIVE_4) { DateLanguage::JavaTime } else { DateLanguage::Simple }, OWN_PATTERN)
}

/// How patterns parse.
pub fn reading(dialect: &Dialect) -> Reading {
    if dialect.since(HIVE_4) { Reading::Clamping } else { Reading::Rolling }
}

/// Calls the one of these functions whose name is `prefix` and the keyword.
fn by_keyword<'a>(
    call: Call<'a>,
    names: &'static str,
    keyword: Option<&str>,
    prefix: &str,
    value: ExprRef<'a>,
) -> Result<ExprRef<'a>> {
    let keyword = keyword.unwrap_or_default();
    let name = names.split(' ').find(|name| name[prefix.len()..].eq_ignore_ascii_case(keyword));
    call.delegate(name.ok_or_else(|| call.invalid(format!("`{keyword}` is not a unit of time")))?, &[value])
}

fn date<'a>(call: &Call<'a>, position: usize) -> ExprRef<'a> {
    Reader::Calendar.read(call, call.args[position], Type::Date)
}

fn as_text<'a>(call: Call<'a>, date: ExprRef<'a>) -> ExprRef<'a> {
    call.arena.coerce(date, Type::String, CastError::Lenient)
}

fn date_as_text(call: Call<'_>, op: TimeOp) -> ExprRef<'_> {
    as_text(call, call.as_time(op, &[date(&call, 0)], Type::Date))
}

fn read_field(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (Op::Time(Extract(field)), value) = (call.op(), call.args[0]) else { return Err(call.mismatch()) };
    let value = match field.is_of_clock() {
        true if value.ty == Type::Date && !call.since(HIVE_3) => return null(call, Type::Int),
        true => Reader::Clock.read(&call, value, TIMESTAMP),
        false => Reader::Field.read(&call, value, Type::Date),
    };
    Ok(call.with_args(&[value]).finish())
}

fn add_days(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(call.with_args(&[date(&call, 0), call.args[1]]).finish())
}

fn datediff(call: Call<'_>) -> Result<ExprRef<'_>> {
    let [end, start] = [0, 1].map(|position| Reader::Field.read(&call, call.args[position], Type::Date));
    Ok(if call.since(HIVE_3) { call.with_args(&[end, start]).finish() } else { hybrid_days_between(call, end, start) })
}

fn add_months(call: Call<'_>) -> Result<ExprRef<'_>> {
    let &[value, months, pattern] = call.args else {
        let date = Reader::AddMonths.read(&call, call.args[0], Type::Date);
        return Ok(as_text(call, call.as_time(AddMonthsKeepingEnd, &[date, call.args[1]], Type::Date)));
    };
    let moved =
        call.arena.time(AddMonthsKeepingEnd, &[Reader::AddMonths.read(&call, value, TIMESTAMP), months], TIMESTAMP);
    match Patterned::new(DateLanguage::Simple, OWN_PATTERN).pattern(&call.with_args(&[value, pattern])) {
        Some((_, pattern)) => Ok(call.as_time(Format, &[moved, pattern], Type::String)),
        None => Ok(call.as_own(OWN_PATTERN, Type::String)),
    }
}

fn months_between(call: Call<'_>) -> Result<ExprRef<'_>> {
    let mut args = call.args.to_vec();
    args[..2].iter_mut().for_each(|arg| *arg = Reader::Format.read(&call, arg, TIMESTAMP));
    Ok(call.with_args(&args).finish())
}

/// The unit is in upper case, or the result is NULL.
fn trunc(call: Call<'_>) -> Result<ExprRef<'_>> {
    by_name(call, 1, OWN_UNIT, |name| {
        let unit = match name {
            "YEAR" | "YYYY" | "YY" => TimeUnit::Year,
            "QUARTER" | "Q" => TimeUnit::Quarter,
            "MONTH" | "MON" | "MM" => TimeUnit::Month,
            _ => return None,
        };
        Some(date_as_text(call, Truncate(unit)))
    })
}

/// `+` and `-`. A date becomes a timestamp with any interval of days or less.
fn add(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (arena, (point, length, subtracts)) = (call.arena, point_and_length(&call));
    let passage = if call.since(HIVE_3) { Passage::WallClock } else { Passage::Elapsed };
    match (point.ty, length.ty) {
        (Type::Date, Type::Date) if subtracts => Ok(call.finish_as(Difference, DAYS)),
        (Type::Date | Type::Timestamp(_), Type::Date | Type::Timestamp(_)) if subtracts => {
            Ok(call.as_time(Difference, &[point, length].map(|value| arena.timestamp_of(value)), DAY_TIME))
        }
        (Type::Date, days) if days.is_integer() && call.since(HIVE_4) => {
            let days = arena.coerce(length, Type::Int, CastError::Lenient);
            Ok(call.as_time(if subtracts { SubtractDays } else { AddDays }, &[point, days], Type::Date))
        }
        (Type::Date | Type::Unknown, Type::Interval(..)) if !counts_months(length.ty) => {
            time::shift(call, timestamp_of(&call, point), length, passage)
        }
        _ => time::shift(call, point, length, passage),
    }
}

/// `INTERVAL (value) UNIT`.
fn interval(call: Call<'_>) -> Result<ExprRef<'_>> {
    let unit = call.args[1].string().and_then(TimeUnit::named).map(TimeUnit::interval_unit);
    match (unit, call.ty(0)) {
        (Some(unit), count) if count.is_integer() || (count.is_decimal() && unit == IntervalUnit::Second) => {
            let ty = Type::Interval(unit, unit);
            Ok(placed(call, call.arena.coerce(call.args[0], ty, CastError::Raise), ty))
        }
        _ => {
            Err(call
                .refuse("only a number of one unit is translated, since each engine spells intervals in its own way"))
        }
    }
}

fn unix_timestamp(call: Call<'_>) -> Result<ExprRef<'_>> {
    let value = call.args.first().copied().unwrap_or_else(|| call.arena.time(CurrentTimestamp, &[], TIMESTAMP));
    if value.ty.is_datetime() {
        let value = call.arena.timestamp_of(value);
        let seconds = match call.since(HIVE_3) {
            true => call.arena.time(ToEpoch(TimeUnit::Second), &[value], Type::BigInt),
            false => call.arena.time(UnixSeconds, &[cut(&call, value, TimeUnit::Millisecond)], Type::BigInt),
        };
        return Ok(placed(call, seconds, Type::BigInt));
    }
    let reader = patterned(call.dialect).reading(reading(call.dialect));
    let pattern = reader.pattern(&call).map(|(pattern, _)| pattern);
    // Hive 3 drops an hour of the 12-hour clock without `a`. Hive 4 also needs a whole date, ignores an offset, and
    // without a pattern takes several forms.
    let is_odd = pattern.is_some_and(|pattern| {
        let is_whole =
            pattern.has(|symbol, width| symbol == 'y' && width != 2) && pattern.has_any("M") && pattern.has_any("d");
        (call.since(HIVE_3) && pattern.has_any("hK") && !pattern.has_any("a"))
            || (call.since(HIVE_4) && (!is_whole || pattern.has_any("XxZzV")))
    });
    match is_odd {
        true => Ok(call.as_own(OWN_PATTERN, Type::BigInt)),
        false if call.since(HIVE_4) && call.args.len() == 1 => {
            let read = time::text::read(&call, value, TIMESTAMP, &text::SECONDS_TEXT, ir::OnError::Lenient);
            Ok(call.as_time(ToEpoch(TimeUnit::Second), &[read], Type::BigInt))
        }
        false => reader.read(call, ParseEpoch, value, Type::BigInt),
    }
}

/// Both convert from one wall clock to another, whatever the session's zone.
fn convert_zone(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (value, zone, utc) =
        (call.coerce(call.args[0], TIMESTAMP), zone_or_utc(&call, call.args[1]), call.arena.string("UTC"));
    Ok(match call.is_named("from_utc_timestamp") {
        true => call.as_time(ConvertZone, &[utc, zone, value], TIMESTAMP),
        false => {
            call.as_time(if call.since(HIVE_3) { ConvertZone } else { ConvertZoneLate }, &[zone, utc, value], TIMESTAMP)
        }
    })
}
