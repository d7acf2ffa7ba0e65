//! Spark's functions of dates, timestamps and intervals.

mod arithmetic;
mod casts;
mod patterns;
mod units;

use ir::op::TimeField::*;
use ir::op::TimeOp::{self, *};
use ir::op::{TimeField, TimeUnit};
use ir::{IntervalUnit, OnError, Op, Type};

use super::{SPARK_3_0, SPARK_3_1, SPARK_3_2, SPARK_3_3, SPARK_3_4, SPARK_3_5, SPARK_4_0, SPARK_4_1};
use crate::common::time::patterns::NO_PATTERN;
use crate::common::time::{
    COMPUTED_UNIT, DAY_TIME, YEAR_MONTH, clock, has_interval, has_time, hybrid_days_between, operator, own_form, row,
    zone_or_utc,
};
use crate::function::Param::{Any, Integral, Numeric, OneOf};
use crate::function::{BIGINT, BOOLEAN, DATE, Function, INT, Param, Returns, STRING, TIMESTAMP, function};
use arithmetic::{add, subtract};

pub use casts::{OLD_DATE_TEXT, OLD_TIMESTAMP_TEXT, cast, coerce};
pub use patterns::{is_valid, patterned};

const ANY_TIMESTAMP: Param = OneOf(&[Type::TIMESTAMP, Type::TimestampNtz]);
const TEXT_OR_TIME: Param = OneOf(&[Type::String, Type::Date, Type::TIMESTAMP, Type::TimestampNtz]);
const SECONDS: Param = OneOf(&[Type::Decimal(16, 6), Type::Int]);
const CLOCK: &[Param] = &[INT, INT, INT, INT, INT, SECONDS];
const ZONED_CLOCK: &[Param] = &[INT, INT, INT, INT, INT, SECONDS, STRING];

const fn date_field(names: &'static str, field: TimeField) -> Function {
    row(names, Extract(field), &[DATE], Type::Int).total()
}

const fn clock_field(names: &'static str, field: TimeField) -> Function {
    row(names, Extract(field), &[ANY_TIMESTAMP], Type::Int).total()
}

const fn extract(op: TimeOp, written: &'static str) -> Function {
    row("extract,date_part,datepart", op, &[STRING, Any], Type::Int)
        .total()
        .read(units::extract)
        .unread(units::with_unit)
        .written(written)
}

const fn trunc(unit: TimeUnit) -> Function {
    row("trunc", Truncate(unit), &[DATE, STRING], Type::Date).total().read(units::trunc).unread(units::with_unit)
}

const fn date_trunc(unit: TimeUnit) -> Function {
    row("date_trunc", Truncate(unit), &[STRING, TIMESTAMP], Type::TIMESTAMP)
        .total()
        .read(units::date_trunc)
        .unread(units::with_unit)
}

const fn next_day(day: u8) -> Function {
    row("next_day", NextDay(day), &[DATE, STRING], Type::Date).total().read(units::next_day).unread(units::with_unit)
}

const fn timestampadd(unit: TimeUnit, written: &'static str) -> Function {
    function("timestampadd", Op::Time(AddUnits(unit)), &[STRING, INT, ANY_TIMESTAMP], Returns::Arg(2))
        .since(SPARK_3_3)
        .total()
        .read(units::timestampadd)
        .unread(units::with_unit)
        .written(written)
}

const fn timestampdiff(unit: TimeUnit, written: &'static str) -> Function {
    row("timestampdiff", UnitsBetween(unit), &[STRING, TIMESTAMP, TIMESTAMP], Type::BigInt)
        .since(SPARK_3_3)
        .total()
        .read(units::timestampdiff)
        .unread(units::with_unit)
        .written(written)
}

const fn to_time(names: &'static str, op: TimeOp, returns: Type<'static>) -> Function {
    row(names, op, &[Any, STRING], returns).requires(1).ansi().read(patterns::to_time)
}

const fn unix_timestamp(op: TimeOp) -> Function {
    row("unix_timestamp,to_unix_timestamp", op, &[TEXT_OR_TIME, STRING], Type::BigInt)
        .requires(0)
        .ansi()
        .read(patterns::unix_timestamp)
        .unread(patterns::without_default)
}

const fn of_time_of_day(names: &'static str, params: &'static [Param], returns: Type<'static>) -> Function {
    function(names, Op::Own(names), params, Returns::Is(returns))
        .since(SPARK_4_1)
        .because("a time of day is not translated")
}

pub const FUNCTIONS: crate::function::Tables = &[ROWS];
pub const SPELLINGS: crate::spelling::SpellingTables = &[];

const TIME: Type<'static> = Type::Time(clock(Type::TIMESTAMP));

const ROWS: &[Function] = &[
    row("current_date", CurrentDate, &[], Type::Date).never_null(),
    row("curdate", CurrentDate, &[], Type::Date).since(SPARK_3_4).never_null(),
    row("current_timestamp,now", CurrentTimestamp, &[], Type::TIMESTAMP).never_null(),
    row("localtimestamp", CurrentTimestamp, &[], Type::TimestampNtz).since(SPARK_3_4).never_null(),
    row("current_timezone", CurrentZone, &[], Type::String)
        .since(SPARK_3_1)
        .never_null()
        .because("the target has no function that names its session's time zone"),
    // Fields
    date_field("year", Year),
    date_field("quarter", Quarter),
    date_field("month", Month),
    date_field("weekofyear", Week),
    date_field("day,dayofmonth", Day),
    date_field("dayofyear", DayOfYear),
    date_field("dayofweek", DayOfWeek),
    date_field("weekday", Weekday),
    clock_field("hour", Hour),
    clock_field("minute", Minute),
    clock_field("second", Second),
    extract(Extract(WeekYear), "extract(YEAROFWEEK FROM $1)"),
    extract(Extract(IsoDayOfWeek), "extract(DOW_ISO FROM $1)"),
    extract(Extract(ExactSecond), "extract(SECOND FROM $1)"),
    extract(IntervalPart(IntervalUnit::Year), "extract(YEAR FROM $1)"),
    extract(IntervalPart(IntervalUnit::Month), "extract(MONTH FROM $1)"),
    extract(IntervalPart(IntervalUnit::Day), "extract(DAY FROM $1)"),
    extract(IntervalPart(IntervalUnit::Hour), "extract(HOUR FROM $1)"),
    extract(IntervalPart(IntervalUnit::Minute), "extract(MINUTE FROM $1)"),
    extract(IntervalPart(IntervalUnit::Second), "extract(SECOND FROM $1)"),
    row("dayname,monthname", Format, &[DATE], Type::String).since(SPARK_4_0).total().read(patterns::name),
    // The calendar
    row("date_add", AddDays, &[DATE, Any], Type::Date).total().read(arithmetic::add_days),
    row("dateadd", AddDays, &[DATE, Any], Type::Date).since(SPARK_3_4).total().read(arithmetic::add_days),
    row("date_sub", SubtractDays, &[DATE, Any], Type::Date).total().read(arithmetic::add_days),
    row("add_months", AddMonths, &[DATE, INT], Type::Date).since(SPARK_3_0).total(),
    row("add_months", AddMonthsKeepingEnd, &[DATE, INT], Type::Date).before(SPARK_3_0).total(),
    row("datediff", DaysBetween, &[DATE, DATE], Type::Int).since(SPARK_3_0).total(),
    row("date_diff", DaysBetween, &[DATE, DATE], Type::Int).since(SPARK_3_4).total(),
    row("datediff", DaysBetween, &[DATE, DATE], Type::Int)
        .before(SPARK_3_0)
        .total()
        .read(|call| Ok(hybrid_days_between(call, call.args[0], call.args[1]))),
    row("months_between", MonthsBetween, &[TIMESTAMP, TIMESTAMP, BOOLEAN], Type::Double).requires(2).total(),
    row("last_day", LastDay, &[DATE], Type::Date).total(),
    next_day(1),
    next_day(2),
    next_day(3),
    next_day(4),
    next_day(5),
    next_day(6),
    next_day(7),
    trunc(TimeUnit::Year),
    trunc(TimeUnit::Quarter),
    trunc(TimeUnit::Month),
    trunc(TimeUnit::Week),
    date_trunc(TimeUnit::Year),
    date_trunc(TimeUnit::Quarter),
    date_trunc(TimeUnit::Month),
    date_trunc(TimeUnit::Week),
    date_trunc(TimeUnit::Day),
    date_trunc(TimeUnit::Hour),
    date_trunc(TimeUnit::Minute),
    date_trunc(TimeUnit::Second),
    date_trunc(TimeUnit::Millisecond),
    date_trunc(TimeUnit::Microsecond),
    timestampadd(TimeUnit::Year, "timestampadd(YEAR, $1, $2)"),
    timestampadd(TimeUnit::Quarter, "timestampadd(QUARTER, $1, $2)"),
    timestampadd(TimeUnit::Month, "timestampadd(MONTH, $1, $2)"),
    timestampadd(TimeUnit::Week, "timestampadd(WEEK, $1, $2)"),
    timestampadd(TimeUnit::Day, "timestampadd(DAY, $1, $2)"),
    timestampadd(TimeUnit::Hour, "timestampadd(HOUR, $1, $2)"),
    timestampadd(TimeUnit::Minute, "timestampadd(MINUTE, $1, $2)"),
    timestampadd(TimeUnit::Second, "timestampadd(SECOND, $1, $2)"),
    timestampadd(TimeUnit::Millisecond, "timestampadd(MILLISECOND, $1, $2)"),
    timestampadd(TimeUnit::Microsecond, "timestampadd(MICROSECOND, $1, $2)"),
    timestampdiff(TimeUnit::Year, "timestampdiff(YEAR, $1, $2)"),
    timestampdiff(TimeUnit::Quarter, "timestampdiff(QUARTER, $1, $2)"),
    timestampdiff(TimeUnit::Month, "timestampdiff(MONTH, $1, $2)"),
    timestampdiff(TimeUnit::Week, "timestampdiff(WEEK, $1, $2)"),
    timestampdiff(TimeUnit::Day, "timestampdiff(DAY, $1, $2)"),
    timestampdiff(TimeUnit::Hour, "timestampdiff(HOUR, $1, $2)"),
    timestampdiff(TimeUnit::Minute, "timestampdiff(MINUTE, $1, $2)"),
    timestampdiff(TimeUnit::Second, "timestampdiff(SECOND, $1, $2)"),
    timestampdiff(TimeUnit::Millisecond, "timestampdiff(MILLISECOND, $1, $2)"),
    timestampdiff(TimeUnit::Microsecond, "timestampdiff(MICROSECOND, $1, $2)"),
    row("make_date", MakeDate, &[INT, INT, INT], Type::Date).since(SPARK_3_0).ansi(),
    row("make_timestamp", MakeTimestamp, ZONED_CLOCK, Type::TIMESTAMP).requires(6).since(SPARK_3_0).ansi(),
    row("make_timestamp_ltz", MakeTimestamp, ZONED_CLOCK, Type::TIMESTAMP).requires(6).since(SPARK_3_4).ansi(),
    row("make_timestamp_ntz", MakeTimestamp, CLOCK, Type::TimestampNtz).since(SPARK_3_4).ansi(),
    row("try_make_timestamp,try_make_timestamp_ltz", MakeTimestamp, ZONED_CLOCK, Type::TIMESTAMP)
        .requires(6)
        .since(SPARK_4_0),
    row("try_make_timestamp_ntz", MakeTimestamp, CLOCK, Type::TimestampNtz).since(SPARK_4_0),
    of_time_of_day("current_time", &[INT], TIME).requires(0),
    of_time_of_day("make_time", &[INT, INT, SECONDS], TIME),
    of_time_of_day("time", &[Any], TIME),
    of_time_of_day("time_diff", &[STRING, Any, Any], Type::BigInt),
    of_time_of_day("time_trunc", &[STRING, Any], TIME),
    of_time_of_day("to_time", &[STRING, STRING], TIME).requires(1),
    of_time_of_day("try_to_time", &[STRING, STRING], TIME).requires(1),
    // Intervals
    row("make_interval", MakeInterval, &[INT, INT, INT, INT, INT, INT, SECONDS], Type::CalendarInterval)
        .requires(0)
        .since(SPARK_3_0),
    row("try_make_interval", MakeInterval, &[INT, INT, INT, INT, INT, INT, SECONDS], Type::CalendarInterval)
        .requires(1)
        .since(SPARK_4_0),
    own_form(
        "-",
        arithmetic::OWN_DIFFERENCE,
        "with calendar intervals, Spark counts the months and days between two dates",
    )
    .written("$0 - $1"),
    row("make_dt_interval", MakeInterval, &[INT, INT, INT, SECONDS], DAY_TIME).requires(0).since(SPARK_3_2).total(),
    row("make_ym_interval", MakeInterval, &[INT, INT], YEAR_MONTH).requires(0).since(SPARK_3_2).total(),
    operator("+,try_add", AddInterval, "$0 + $1").when(has_time).read(add),
    operator("+,try_add", IntervalSum, "$0 + $1").when(has_time).read(add),
    operator("-,try_subtract", SubtractInterval, "$0 - $1").when(has_time).read(subtract),
    operator("-,try_subtract", Difference, "$0 - $1").when(has_time).read(subtract),
    operator("-,try_subtract", IntervalDifference, "$0 - $1").when(has_time).read(subtract),
    operator("*,try_multiply", IntervalMultiply, "$0 * $1").when(has_interval).read(arithmetic::scale),
    operator("/", IntervalDivide, "$0 / $1").when(has_interval).read(arithmetic::scale),
    row("div", IntervalQuotient, &[Any, Any], Type::BigInt).when(has_interval).ansi().written("$0 DIV $1"),
    function("-,negative", Op::Time(IntervalNegate), &[Any], Returns::Arg(0)).when(has_interval).total().written("-$0"),
    function("+,positive", Op::Time(Convert), &[Any], Returns::Arg(0)).when(has_interval).total().written("+$0"),
    function("abs", Op::Time(IntervalAbs), &[Any], Returns::Arg(0)).when(has_interval).total(),
    // The epoch
    row("unix_date", ToEpoch(TimeUnit::Day), &[DATE], Type::Int).since(SPARK_3_1).total(),
    row("unix_seconds", ToEpoch(TimeUnit::Second), &[TIMESTAMP], Type::BigInt).since(SPARK_3_1).total(),
    row("unix_millis", ToEpoch(TimeUnit::Millisecond), &[TIMESTAMP], Type::BigInt).since(SPARK_3_1).total(),
    row("unix_micros", ToEpoch(TimeUnit::Microsecond), &[TIMESTAMP], Type::BigInt).since(SPARK_3_1).total(),
    row("date_from_unix_date", FromEpoch(TimeUnit::Day), &[INT], Type::Date).since(SPARK_3_1).total(),
    row("timestamp_seconds", FromEpoch(TimeUnit::Second), &[Numeric], Type::TIMESTAMP).since(SPARK_3_1),
    row("timestamp_millis", FromEpoch(TimeUnit::Millisecond), &[Integral], Type::TIMESTAMP).since(SPARK_3_1),
    row("timestamp_micros", FromEpoch(TimeUnit::Microsecond), &[Integral], Type::TIMESTAMP).since(SPARK_3_1),
    // Text
    row("date_format", Format, &[TIMESTAMP, STRING], Type::String).total().read(patterns::format),
    row("from_unixtime", FormatEpoch, &[BIGINT, STRING], Type::String)
        .requires(1)
        .total()
        .read(patterns::format)
        .unread(patterns::without_default),
    to_time("to_date", Convert, Type::Date),
    to_time("to_date", Parse, Type::Date),
    to_time("to_timestamp", Convert, Type::TIMESTAMP),
    to_time("to_timestamp", Parse, Type::TIMESTAMP),
    to_time("to_timestamp_ltz", Convert, Type::TIMESTAMP).since(SPARK_3_4),
    to_time("to_timestamp_ltz", Parse, Type::TIMESTAMP).since(SPARK_3_4),
    to_time("try_to_date", Convert, Type::Date).since(SPARK_4_1).on_error(OnError::Null),
    to_time("try_to_date", Parse, Type::Date).since(SPARK_4_1).on_error(OnError::Null),
    to_time("to_timestamp_ntz", Convert, Type::TimestampNtz).since(SPARK_3_4),
    to_time("to_timestamp_ntz", Parse, Type::TimestampNtz).since(SPARK_3_4),
    to_time("try_to_timestamp", Convert, Type::TIMESTAMP).since(SPARK_3_5).on_error(OnError::Null),
    to_time("try_to_timestamp", Parse, Type::TIMESTAMP).since(SPARK_3_5).on_error(OnError::Null),
    unix_timestamp(UnixSeconds),
    unix_timestamp(ParseEpoch),
    // Zones
    row("from_utc_timestamp", FromUtc, &[TIMESTAMP, STRING], Type::TIMESTAMP).since(SPARK_3_0).total(),
    row("to_utc_timestamp", ToUtc, &[TIMESTAMP, STRING], Type::TIMESTAMP).since(SPARK_3_0).total(),
    row("from_utc_timestamp", FromUtc, &[TIMESTAMP, STRING], Type::TIMESTAMP)
        .before(SPARK_3_0)
        .total()
        .read(|call| Ok(call.with_args(&[call.args[0], zone_or_utc(&call, call.args[1])]).finish())),
    row("to_utc_timestamp", ConvertZoneLate, &[TIMESTAMP, STRING], Type::TIMESTAMP).before(SPARK_3_0).total().read(
        |call| Ok(call.with_args(&[zone_or_utc(&call, call.args[1]), call.arena.string("UTC"), call.args[0]]).finish()),
    ),
    row("convert_timezone", ConvertZone, &[STRING, STRING, Param::Is(Type::TimestampNtz)], Type::TimestampNtz)
        .since(SPARK_3_4)
        .total(),
    row("convert_timezone", ConvertZone, &[STRING, Param::Is(Type::TimestampNtz)], Type::TimestampNtz)
        .since(SPARK_3_4)
        .total(),
    own_form("next_day", units::CHECKED_DAY, COMPUTED_UNIT),
    own_form("trunc,date_trunc,next_day", units::COMPUTED, COMPUTED_UNIT).since(super::SPARK_3_0),
    own_form("date_format,from_unixtime,unix_timestamp,to_unix_timestamp", patterns::COMPUTED, NO_PATTERN),
    own_form(
        "to_date,to_timestamp,to_timestamp_ltz,to_timestamp_ntz,try_to_timestamp,try_to_date",
        patterns::COMPUTED,
        NO_PATTERN,
    ),
    own_form("string", casts::OWN_CAST, "each version of Spark spells a calendar interval in its own way"),
];
