//! Dates, timestamps and intervals on Flink.
//!
//! It takes the date and the clock of a timestamp from its milliseconds since 1970 by a division that rounds towards
//! zero, so both are off for earlier times.

mod text;

use ir::Op::Time;
use ir::op::TimeField::{self, *};
use ir::op::TimeOp::*;
use ir::op::{Passage, TimeUnit};
use ir::{CastError, ExprRef, OnError, Op, Result, Type};

use super::FLINK_2;
use crate::common::time::patterns::NO_PATTERN;
use crate::common::time::{self, *};
use crate::function::Param::{Any, Integral, Numeric, OneOf};
use crate::function::{BIGINT, Call, Function, INT, Returns, STRING, function};
use crate::own;
use crate::spelling::*;

pub use text::{DATE_TEXT, TIMESTAMP_TEXT, cast, coerce};

pub const FUNCTIONS: crate::function::Tables = &[ROWS];
pub const SPELLINGS: crate::spelling::SpellingTables = &[RECIPES];

const INSTANT: Type<'static> = timestamp(3, true);
const OWN_PRODUCT: &str = "flink.interval_product";
const OWN_FORM: &str = "flink.time_form";
const NO_TIME_TYPE: &str = "Spark and Hive have no time of day";
const STREAMING: &str = "only a stream has the time at which a row is processed";
const OWN_ROUNDING: &str = "Flink drops the fraction of a number that scales an interval; multiply by an integer";

const fn field(names: &'static str, field: TimeField) -> Function {
    row(names, Extract(field), &[DATE_OR_TIMESTAMP], Type::Int).total().widened(Type::BigInt).read(|call| {
        match call.op() {
            Time(Extract(Second)) if call.ty(0) == Type::Date => {
                Err(call.refuse("Flink takes a date's days for seconds"))
            }
            Time(Extract(field)) => Ok(read_field(call, field, call.args[0])),
            _ => Err(call.mismatch()),
        }
    })
}

const ROWS: &[Function] = &[
    row("current_date", CurrentDate, &[], Type::Date).never_null(),
    row("current_timestamp,now,current_row_timestamp", CurrentTimestamp, &[], INSTANT).never_null(),
    row("localtimestamp", CurrentTimestamp, &[], timestamp(3, false)).never_null(),
    own!("flink", "current_time,localtime", &[], Returns::Is(Type::Time(clock(Type::Date))), NO_TIME_TYPE)
        .written("LOCALTIME"),
    own!("flink", "proctime", &[], Returns::Is(INSTANT), STREAMING),
    // Fields
    field("year", Year),
    field("quarter", Quarter),
    field("month", Month),
    field("week", Week),
    field("dayofmonth", Day),
    field("dayofyear", DayOfYear),
    field("dayofweek", DayOfWeek),
    field("hour", Hour),
    field("minute", Minute),
    field("second", Second),
    row("extract", Convert, &[STRING, Any], Type::Int).total().read(extract).widened(Type::BigInt),
    // The calendar
    row("floor to", Truncate(TimeUnit::Day), &[DATE_OR_TIMESTAMP, STRING], Type::Unknown).total().read(floor),
    row("ceil to", Truncate(TimeUnit::Day), &[DATE_OR_TIMESTAMP, STRING], Type::Unknown).total().read(ceil),
    row("timestampadd", AddUnits(TimeUnit::Day), &[STRING, Integral, DATE_OR_TIMESTAMP], Type::Unknown)
        .total()
        .read(timestampadd),
    row("timestampdiff", UnitsBetween(TimeUnit::Day), &[STRING, DATE_OR_TIMESTAMP, DATE_OR_TIMESTAMP], Type::Int)
        .total()
        .read(timestampdiff),
    row("overlaps", Convert, &[Any, Any], Type::Boolean).read(overlaps),
    // Intervals
    operator("+", AddInterval, "$0 + $1").when(has_time).read(add),
    operator("-", SubtractInterval, "$0 - $1").when(has_time).read(add),
    operator("*", IntervalMultiply, "$0 * $1").when(has_interval).read(|call| multiply(call, OWN_PRODUCT)),
    own_form("*", OWN_PRODUCT, OWN_ROUNDING).written("$0 * $1"),
    own!("flink", "/", &[Any, Any], Returns::Arg(0), OWN_ROUNDING).when(has_interval).written("$0 / $1"),
    function("-", Time(IntervalNegate), &[Any], Returns::Arg(0)).when(has_interval).total().written("-$0"),
    function("+", Time(Convert), &[Any], Returns::Arg(0)).when(has_interval).total().written("+$0"),
    function("abs", Time(IntervalAbs), &[Any], Returns::Arg(0)).when(has_interval).total(),
    row("interval", IntervalMultiply, &[Integral, STRING], DAY_TIME).total().read(|call| {
        let unit = unit(&call, 1)?.interval_unit();
        Ok(placed(
            call,
            call.arena.coerce(call.args[0], Type::Interval(unit, unit), CastError::Raise),
            Type::Interval(unit, unit),
        ))
    }),
    // The epoch and text
    row("to_timestamp_ltz", FromEpoch(TimeUnit::Second), &[Numeric, INT], INSTANT).read(from_epoch),
    row("to_timestamp_ltz", FromEpoch(TimeUnit::Millisecond), &[Numeric], INSTANT).since(FLINK_2).read(from_epoch),
    row("to_timestamp_ltz", Convert, &[STRING, STRING, STRING], INSTANT)
        .requires(1)
        .since(FLINK_2)
        .read(|call| Ok(call.as_own(OWN_FORM, INSTANT))),
    own_form("to_timestamp_ltz", OWN_FORM, "only an integer or a double of seconds or milliseconds is translated"),
    row("date_format", Format, &[OneOf(&[Type::TIMESTAMP, Type::String]), STRING], Type::String)
        .read(text::date_format),
    row("from_unixtime", FormatEpoch, &[BIGINT, STRING], Type::String).requires(1).total().read(text::from_unixtime),
    row("unix_timestamp", ParseEpochOrLeast, &[STRING, STRING], Type::BigInt)
        .requires(0)
        .total()
        .read(text::unix_timestamp),
    row("to_date", Parse, &[STRING, STRING], Type::Date).requires(1).on_error(OnError::Raise).read(text::to_date),
    row("to_timestamp", Parse, &[STRING, STRING], timestamp(3, false)).requires(1).read(text::to_timestamp),
    row("convert_tz", ConvertZoneLate, &[STRING, STRING, STRING], Type::String).read(text::convert_tz),
    own_form("date_format,from_unixtime,unix_timestamp,to_date,to_timestamp", text::OWN_PATTERN, NO_PATTERN),
    own_form(
        "",
        text::OWN_CAST,
        "of Flink's casts of times, only those among text, dates and timestamps of 0, 3 or 6 digits are translated",
    ),
];

const RECIPES: &[Spelling] = &[
    recipe(Time(CurrentDate), "CURRENT_DATE"),
    recipe(Time(CurrentTimestamp), "LOCALTIMESTAMP"),
    refusal(Time(CurrentZone), "Flink has no function for the session's time zone, and the script does not set one"),
    recipe(Time(DaysBetween), "TIMESTAMPDIFF(DAY, $1, $0)"),
    recipe(Time(LastDay), "FLOOR($0 TO MONTH) + INTERVAL '1' MONTH - INTERVAL '1' DAY"),
    recipe(Time(ToEpoch(TimeUnit::Day)), "TIMESTAMPDIFF(DAY, DATE '1970-01-01', $0)"),
    recipe(Time(FromEpoch(TimeUnit::Day)), "TIMESTAMPADD(DAY, $0, DATE '1970-01-01')"),
    recipe(Op::Own(text::OWN_CAST), "CAST($0 AS $T)"),
];

fn unit(call: &Call<'_>, position: usize) -> Result<TimeUnit> {
    let name = call.args[position].string().unwrap_or_default();
    time::literals::unit_named(name.trim_start_matches("SQL_TSI_"))
        .filter(|&unit| unit > TimeUnit::Microsecond)
        .ok_or_else(|| call.refuse("only the units from a millisecond to a year are translated"))
}

fn to_millis<'a>(call: &Call<'a>, value: ExprRef<'a>) -> ExprRef<'a> {
    cut(call, timestamp_of(call, value), TimeUnit::Millisecond)
}

/// The date that Flink takes a value to be on.
fn date_of<'a>(call: &Call<'a>, value: ExprRef<'a>) -> ExprRef<'a> {
    match value.ty == Type::Date || value.resolution() == TimeUnit::Day {
        true => call.arena.date_of(value),
        false => call.arena.time(TowardsEpoch(TimeUnit::Day), &[to_millis(call, value)], Type::Date),
    }
}

fn read_field<'a>(call: Call<'a>, field: TimeField, value: ExprRef<'a>) -> ExprRef<'a> {
    match field {
        Microsecond => call.as_time(SignedField(field), &[timestamp_of(&call, value)], Type::Int),
        _ if field.is_of_clock() => call.as_time(SignedField(field), &[to_millis(&call, value)], Type::Int),
        _ => call.as_time(Extract(field), &[date_of(&call, value)], Type::Int),
    }
}

fn extract(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (arena, name, value) = (call.arena, call.args[0].string().unwrap_or_default(), call.args[1]);
    let unknown = || call.refuse(format!("the field `{name}` of this type has no counterpart on other engines"));
    if value.ty.is_interval() {
        let unit =
            TimeUnit::named(name).filter(|&unit| TimeUnit::from(unit.interval_unit()) == unit).ok_or_else(unknown)?;
        return Ok(interval_part(call, unit.interval_unit(), value));
    }
    if !matches!(value.ty, Type::Date | Type::Timestamp(_) | Type::Unknown | Type::Null) {
        return Err(unknown());
    }
    let years = |plus: i64, size: i64| {
        let year = arena.time(Extract(Year), &[date_of(&call, value)], Type::Int);
        let year = if plus == 0 { year } else { call.part("+", &[year, arena.integer(plus)])? };
        call.delegate("/", &[year, arena.integer(size)])
    };
    let field = match name {
        "YEAR" => Year,
        "ISOYEAR" => WeekYear,
        "QUARTER" => Quarter,
        "MONTH" => Month,
        "WEEK" => Week,
        "DAY" => Day,
        "DOY" => DayOfYear,
        "DOW" => DayOfWeek,
        "ISODOW" => IsoDayOfWeek,
        "HOUR" => Hour,
        "MINUTE" => Minute,
        "SECOND" => Second,
        "MILLISECOND" => Millisecond,
        "MICROSECOND" => Microsecond,
        "DECADE" => return years(0, 10),
        "CENTURY" => return years(99, 100),
        "MILLENNIUM" => return years(999, 1000),
        "EPOCH" if clock(value.ty).zoned => {
            return Ok(call.as_time(UnixSeconds, &[to_millis(&call, value)], Type::BigInt));
        }
        "EPOCH" => {
            let args = [arena.epoch(Type::TIMESTAMP), to_millis(&call, value)];
            return Ok(call.as_time(UnitsBetween(TimeUnit::Second), &args, Type::BigInt));
        }
        _ => return Err(unknown()),
    };
    Ok(read_field(call, field, value))
}

/// Weeks start on Sunday.
fn first_day<'a>(call: &Call<'a>, date: ExprRef<'a>, unit: TimeUnit) -> ExprRef<'a> {
    let (arena, shift) = (call.arena, i64::from(unit == TimeUnit::Week));
    arena.days_later(arena.time(Truncate(unit), &[arena.days_later(date, shift)], Type::Date), -shift)
}

fn floor(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (value, unit) = (call.args[0], unit(&call, 1)?);
    if unit <= TimeUnit::Day || (value.ty == Type::Unknown && unit != TimeUnit::Week) {
        return Ok(call.as_time(Truncate(unit), &[value], value.ty));
    }
    as_type_of(call, first_day(&call, date_of(&call, value), unit))
}

/// Beyond a day, it ignores the clock.
fn ceil(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (arena, value, unit) = (call.arena, call.args[0], unit(&call, 1)?);
    let one = arena.integer(1);
    match unit {
        TimeUnit::Quarter => {
            Err(call.refuse("Flink moves the first day of a quarter on to the next, except in January"))
        }
        _ if unit > TimeUnit::Day => {
            let first = first_day(&call, arena.days_later(date_of(&call, value), -1), unit);
            as_type_of(call, arena.time(AddUnits(unit), &[one, first], Type::Date))
        }
        _ if value.ty == Type::Date => Ok(placed(call, value, value.ty)),
        _ => {
            let nearly = arena.length(unit.size() / 1000 - 1, TimeUnit::Millisecond);
            let later = arena.time(AddTime(Passage::WallClock), &[value, nearly], value.ty);
            Ok(call.as_time(Truncate(unit), &[later], value.ty))
        }
    }
}

/// A date as the type of the call's first argument.
fn as_type_of<'a>(call: Call<'a>, date: ExprRef<'a>) -> Result<ExprRef<'a>> {
    match call.ty(0) {
        Type::Unknown => {
            Err(call.refuse("the result is a date or a timestamp, as the argument is").help("pass `--schema`"))
        }
        ty => Ok(placed(call, call.arena.coerce(date, ty, CastError::Lenient), ty)),
    }
}

fn timestampadd(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (unit, count, point) = (unit(&call, 0)?, call.args[1], call.args[2]);
    let point = if unit < TimeUnit::Day { timestamp_of(&call, point) } else { point };
    Ok(match clock(point.ty).zoned && !unit.counts_months() {
        true => call.as_time(AddTime(Passage::Elapsed), &[point, call.arena.lengths(count, unit)], point.ty),
        false => add_units(call, unit, count, point),
    })
}

/// The count is an `INT`, which seconds overflow after 68 years.
fn timestampdiff(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (unit, start, end) = (unit(&call, 0)?, call.args[1], call.args[2]);
    let count = match (start.ty == Type::Date && end.ty == Type::Date, unit) {
        (true, TimeUnit::Day) => return Ok(call.as_time(DaysBetween, &[end, start], Type::Int)),
        (true, _) if unit.counts_months() => call.as_time(AddableUnits(unit), &[start, end], Type::BigInt),
        _ => {
            let op = if unit.counts_months() { AddableUnitsByDate(unit) } else { UnitsBetween(unit) };
            call.as_time(op, &[to_millis(&call, start), to_millis(&call, end)], Type::BigInt)
        }
    };
    Ok(call.arena.coerce(
        count,
        Type::Int,
        if unit <= TimeUnit::Second { CastError::Lenient } else { CastError::Raise },
    ))
}

/// `+` and `-`.
fn add(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (point, length, _) = point_and_length(&call);
    shift(call, point, length, if clock(point.ty).zoned { Passage::Elapsed } else { Passage::WallClock })
}

/// Each period holds both its ends, in either order. The second may be a length.
fn overlaps(call: Call<'_>) -> Result<ExprRef<'_>> {
    let period = |position: usize| match (call.args[position].ty.fields().len(), call.args[position].args) {
        (2, &[start, end]) => {
            let end = if end.ty.is_interval() { call.part("+", &[start, end])? } else { end };
            Ok((call.part("least", &[start, end])?, call.part("greatest", &[start, end])?))
        }
        _ => Err(call.refuse("each period must be written out as a pair")),
    };
    let ((start, end), (other_start, other_end)) = (period(0)?, period(1)?);
    let tests = [call.part(">=", &[end, other_start])?, call.part(">=", &[other_end, start])?];
    Ok(call.arena.alloc(call.with_args(&tests).node(ir::op::LogicOp::And, Type::Boolean).nullable_if(true)))
}

/// A decimal loses its fraction, and a double keeps the milliseconds.
fn from_epoch(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (arena, number) = (call.arena, call.args[0]);
    let whole = |number| arena.coerce(number, Type::BigInt, CastError::Lenient);
    let (count, unit) = match call.args.get(1).map_or(Some(3), |digits| digits.integer()) {
        _ if number.ty == Type::Unknown => return Ok(call.as_own(OWN_FORM, INSTANT)),
        Some(0) if number.ty.is_float() => {
            (whole(call.part("*", &[number, arena.integer(1000)])?), TimeUnit::Millisecond)
        }
        Some(0) => (whole(number), TimeUnit::Second),
        Some(3) if number.ty.is_float() => (whole(call.part("floor", &[number])?), TimeUnit::Millisecond),
        Some(3) => (whole(number), TimeUnit::Millisecond),
        _ => return Ok(call.as_own(OWN_FORM, INSTANT)),
    };
    Ok(call.as_time(FromEpoch(unit), &[count], INSTANT))
}
