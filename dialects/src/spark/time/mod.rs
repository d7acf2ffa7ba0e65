//! Spark's functions of dates, timestamps and intervals.

mod arithmetic;
mod patterns;
mod units;

use ir::op::TimeField::*;
use ir::op::TimeOp::{self, *};
use ir::op::{TimeField, TimeUnit};
use ir::{CastError, ExprRef, IntervalUnit, OnError, Op, Result, Type};

use crate::function::Param::{Any, Integral, Numeric, OneOf};
use crate::function::{BIGINT, BOOLEAN, Call, DATE, Function, INT, Param, Returns, STRING, TIMESTAMP, function};
use arithmetic::{DAY_TIME, YEAR_MONTH, add, has_interval, has_time, subtract};

const ANY_TIMESTAMP: Param = OneOf(&[Type::TIMESTAMP, Type::TimestampNtz]);
const TEXT_OR_TIME: Param = OneOf(&[Type::String, Type::Date, Type::TIMESTAMP, Type::TimestampNtz]);
const SECONDS: Param = OneOf(&[Type::Decimal(16, 6), Type::Int]);
const CLOCK: &[Param] = &[INT, INT, INT, INT, INT, SECONDS];
const ZONED_CLOCK: &[Param] = &[INT, INT, INT, INT, INT, SECONDS, STRING];

const fn row(names: &'static str, op: TimeOp, params: &'static [Param], returns: Type<'static>) -> Function {
    function(names, Op::Time(op), params, Returns::Is(returns))
}

const fn date_field(names: &'static str, field: TimeField) -> Function {
    row(names, Extract(field), &[DATE], Type::Int).total()
}

const fn clock_field(names: &'static str, field: TimeField) -> Function {
    row(names, Extract(field), &[ANY_TIMESTAMP], Type::Int).total()
}

/// A row whose `read` works out the operation and its type. Each operation has a row so that it can be written.
const fn operator(names: &'static str, op: TimeOp, written: &'static str) -> Function {
    row(names, op, &[Any, Any], Type::Unknown).total().written(written)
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
        .total()
        .read(units::timestampadd)
        .unread(units::with_unit)
        .written(written)
}

const fn timestampdiff(unit: TimeUnit, written: &'static str) -> Function {
    row("timestampdiff", UnitsBetween(unit), &[STRING, TIMESTAMP, TIMESTAMP], Type::BigInt)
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

/// The form of a function whose pattern or unit is not a constant. Spark's own row reads it.
const fn computed(name: &'static str, own: &'static str) -> Function {
    function(name, Op::Own(own), &[Any, Any], Returns::Is(Type::Unknown)).when(|_| false)
}

pub const FUNCTIONS: crate::function::Tables = &[ROWS];
pub const SPELLINGS: crate::spelling::SpellingTables = &[];

const ROWS: &[Function] = &[
    row("current_date,curdate", CurrentDate, &[], Type::Date).never_null(),
    row("current_timestamp,now", CurrentTimestamp, &[], Type::TIMESTAMP).never_null(),
    row("localtimestamp", CurrentTimestamp, &[], Type::TimestampNtz).never_null(),
    row("current_timezone", CurrentZone, &[], Type::String).never_null(),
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
    // The calendar
    row("date_add,dateadd", AddDays, &[DATE, Any], Type::Date).total().read(arithmetic::add_days),
    row("date_sub", SubtractDays, &[DATE, Any], Type::Date).total().read(arithmetic::add_days),
    row("add_months", AddMonths, &[DATE, INT], Type::Date).total(),
    row("datediff,date_diff", DaysBetween, &[DATE, DATE], Type::Int).total(),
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
    row("make_date", MakeDate, &[INT, INT, INT], Type::Date).ansi(),
    row("make_timestamp,make_timestamp_ltz", MakeTimestamp, ZONED_CLOCK, Type::TIMESTAMP).requires(6).ansi(),
    row("make_timestamp_ntz", MakeTimestamp, CLOCK, Type::TimestampNtz).ansi(),
    // Intervals
    row("make_interval", MakeInterval, &[INT, INT, INT, INT, INT, INT, SECONDS], Type::CalendarInterval).requires(0),
    row("make_dt_interval", MakeInterval, &[INT, INT, INT, SECONDS], DAY_TIME).requires(0).total(),
    row("make_ym_interval", MakeInterval, &[INT, INT], YEAR_MONTH).requires(0).total(),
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
    row("unix_date", ToEpoch(TimeUnit::Day), &[DATE], Type::Int).total(),
    row("unix_seconds", ToEpoch(TimeUnit::Second), &[TIMESTAMP], Type::BigInt).total(),
    row("unix_millis", ToEpoch(TimeUnit::Millisecond), &[TIMESTAMP], Type::BigInt).total(),
    row("unix_micros", ToEpoch(TimeUnit::Microsecond), &[TIMESTAMP], Type::BigInt).total(),
    row("date_from_unix_date", FromEpoch(TimeUnit::Day), &[INT], Type::Date).total(),
    row("timestamp_seconds", FromEpoch(TimeUnit::Second), &[Numeric], Type::TIMESTAMP),
    row("timestamp_millis", FromEpoch(TimeUnit::Millisecond), &[Integral], Type::TIMESTAMP),
    row("timestamp_micros", FromEpoch(TimeUnit::Microsecond), &[Integral], Type::TIMESTAMP),
    // Text
    row("date_format", Format, &[TIMESTAMP, STRING], Type::String).total().read(patterns::format),
    row("from_unixtime", FormatEpoch, &[BIGINT, STRING], Type::String)
        .requires(1)
        .total()
        .read(patterns::format)
        .unread(patterns::without_default),
    to_time("to_date", Convert, Type::Date),
    to_time("to_date", Parse, Type::Date),
    to_time("to_timestamp,to_timestamp_ltz", Convert, Type::TIMESTAMP),
    to_time("to_timestamp,to_timestamp_ltz", Parse, Type::TIMESTAMP),
    to_time("to_timestamp_ntz", Convert, Type::TimestampNtz),
    to_time("to_timestamp_ntz", Parse, Type::TimestampNtz),
    to_time("try_to_timestamp", Convert, Type::TIMESTAMP).on_error(OnError::Null),
    to_time("try_to_timestamp", Parse, Type::TIMESTAMP).on_error(OnError::Null),
    unix_timestamp(UnixSeconds),
    unix_timestamp(ParseEpoch),
    // Zones
    row("from_utc_timestamp", FromUtc, &[TIMESTAMP, STRING], Type::TIMESTAMP).total(),
    row("to_utc_timestamp", ToUtc, &[TIMESTAMP, STRING], Type::TIMESTAMP).total(),
    row("convert_timezone", ConvertZone, &[STRING, STRING, Param::Is(Type::TimestampNtz)], Type::TimestampNtz).total(),
    row("convert_timezone", ConvertZone, &[STRING, Param::Is(Type::TimestampNtz)], Type::TimestampNtz).total(),
    computed("trunc", units::COMPUTED),
    computed("date_trunc", units::COMPUTED),
    computed("next_day", units::COMPUTED),
    computed("date_format", patterns::COMPUTED),
    computed("from_unixtime", patterns::COMPUTED),
    computed("unix_timestamp,to_unix_timestamp", patterns::COMPUTED),
    computed("to_date,to_timestamp,to_timestamp_ltz,to_timestamp_ntz,try_to_timestamp", patterns::COMPUTED),
];

/// The NULL that the call always gives.
fn null<'a>(call: Call<'a>, ty: Type<'a>) -> Result<ExprRef<'a>> {
    let null = call.arena.coerce(call.arena.null(Type::Null), ty, CastError::Lenient);
    Ok(call.arena.alloc(null.at(call.span)))
}

/// A written cast of the call's argument, from or to a date, a timestamp or an interval.
pub fn cast<'a>(call: crate::function::Call<'a>, to: ir::Type<'a>, or_null: bool) -> ir::Result<ir::ExprRef<'a>> {
    call.cast(to, if or_null { ir::CastError::Null } else { call.semantics.cast_error(call.settings()) })
}

/// Like [`cast`], for a conversion that the engine makes unasked.
pub fn coerce<'a>(call: &crate::function::Call<'a>, value: ir::ExprRef<'a>, to: ir::Type<'a>) -> ir::ExprRef<'a> {
    call.arena.coerce(value, to, call.semantics.cast_error(call.settings()))
}
