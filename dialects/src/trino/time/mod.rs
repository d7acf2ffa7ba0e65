//! Dates, timestamps and intervals on Trino.

mod text;
mod units;
mod zones;

use ir::op::TimeField::{self, *};
use ir::op::TimeOp::*;
use ir::op::TimeUnit;
use ir::{OnError, Op, Type};

use super::TRINO;
use crate::common::time::patterns::NO_PATTERN;
use crate::common::time::{self, *};
use crate::function::Param::{Any, Is};
use crate::function::{BIGINT, DOUBLE, Function, Returns, STRING, TIMESTAMP, function};
use crate::own;
use crate::spelling::{Spelling, recipe};

pub use text::{DATE_TEXT, ISO_DATE, ISO_TIMESTAMP, OWN_CAST, OWN_TRY_CAST, TIMESTAMP_TEXT, cast, coerce};
pub use zones::in_zone;

pub const FUNCTIONS: crate::function::Tables = &[ROWS];
pub const SPELLINGS: crate::spelling::SpellingTables = &[RECIPES];

const ZONED: Type<'static> = timestamp(3, true);
const NO_TIME_TYPE: &str = "Spark and Hive have no time of day, and Flink's has no zone";
const OWN_TEXT: &str = "only Trino spells intervals, times of day and the zones of single rows this way";
const OWN_ROUNDING: &str = "Trino scales an interval in floating point and drops the fraction; multiply by an integer";

const fn field(names: &'static str, field: TimeField) -> Function {
    row(names, Extract(field), &[DATE_OR_TIMESTAMP], Type::Int).total().read(units::field).widened(Type::BigInt)
}

const fn interval_field(names: &'static str, field: TimeField) -> Function {
    row(names, IntervalPart(units::interval_unit(field)), &[Any], Type::Int)
        .when(has_interval)
        .total()
        .read(units::interval_field)
        .widened(Type::BigInt)
}

const ROWS: &[Function] = &[
    row("current_date", CurrentDate, &[], Type::Date).never_null(),
    row("current_timestamp,now", CurrentTimestamp, &[], ZONED).never_null(),
    row("localtimestamp", CurrentTimestamp, &[], timestamp(3, false)).never_null(),
    row("current_timestamp,localtimestamp", CurrentTimestamp, &[BIGINT], ZONED).never_null().read(|call| {
        let digits =
            call.args[0].integer().filter(|digits| (0..=12).contains(digits)).ok_or_else(|| call.mismatch())?;
        let ty = timestamp(digits as u8, call.is_named("current_timestamp"));
        let now = call.arena.time(CurrentTimestamp, &[], ZONED);
        Ok(placed(call, text::rounded(&call, now, digits as u8), ty))
    }),
    row("current_timezone", CurrentZone, &[], Type::String).never_null(),
    own!("trino", "current_time,localtime", &[], Returns::Is(Type::Time(clock(ZONED))), NO_TIME_TYPE)
        .written("current_time"),
    // Fields
    field("year", Year),
    field("year_of_week,yow", WeekYear),
    field("quarter", Quarter),
    field("month", Month),
    field("week,week_of_year", Week),
    field("day,day_of_month", Day),
    field("day_of_year,doy", DayOfYear),
    field("day_of_week,dow", IsoDayOfWeek),
    field("hour", Hour),
    field("minute", Minute),
    field("second", Second),
    field("millisecond", Millisecond),
    interval_field("year", Year),
    interval_field("month", Month),
    interval_field("day", Day),
    interval_field("hour", Hour),
    interval_field("minute", Minute),
    interval_field("second", Second),
    row("to_milliseconds,millisecond", IntervalQuotient, &[Any], Type::BigInt)
        .when(|call| has_interval(call) || call.is_named("to_milliseconds") && call.ty(0) == Type::Unknown)
        .read(units::interval_millis),
    row("extract", Convert, &[STRING, Any], Type::BigInt).read(units::extract),
    // The calendar
    row("date", Convert, &[time::TEXT_OR_TIME], Type::Date).read(|call| cast(call, Type::Date, false)),
    row("last_day_of_month", LastDay, &[DATE_OR_TIMESTAMP], Type::Date)
        .total()
        .read(|call| Ok(call.as_time(LastDay, &[date_of(&call, zones::wall(&call, call.args[0])?)], Type::Date))),
    row("date_trunc", Truncate(TimeUnit::Day), &[STRING, DATE_OR_TIMESTAMP], Type::Unknown)
        .total()
        .read(units::date_trunc),
    row("date_add", AddUnits(TimeUnit::Day), &[STRING, BIGINT, DATE_OR_TIMESTAMP], Type::Unknown)
        .total()
        .read(units::date_add),
    row("date_diff", UnitsBetween(TimeUnit::Day), &[STRING, DATE_OR_TIMESTAMP, DATE_OR_TIMESTAMP], Type::BigInt)
        .total()
        .read(units::date_diff),
    own_form("date_trunc,date_add,date_diff", units::OWN_UNIT, COMPUTED_UNIT),
    // Intervals
    operator("+", AddInterval, "$0 + $1").when(has_time).read(units::add),
    operator("-", SubtractInterval, "$0 - $1").when(has_time).read(units::add),
    operator("*", IntervalMultiply, "$0 * $1").when(has_interval).read(|call| multiply(call, units::OWN_PRODUCT)),
    own_form("*", units::OWN_PRODUCT, OWN_ROUNDING).written("$0 * $1"),
    own!("trino", "/", &[Any, Any], Returns::Arg(0), OWN_ROUNDING).when(has_interval).written("$0 / $1"),
    function("-", Op::Time(IntervalNegate), &[Any], Returns::Arg(0)).when(has_interval).total().written("-$0"),
    function("+", Op::Time(Convert), &[Any], Returns::Arg(0)).when(has_interval).total().written("+$0"),
    own!("trino", "parse_duration", &[STRING], Returns::Is(DAY_TIME), "no other engine reads lengths such as `3.5h`"),
    own!(
        "trino",
        "human_readable_seconds",
        &[DOUBLE],
        Returns::Is(Type::String),
        "no other engine spells a length in words"
    ),
    // The epoch
    row("to_unixtime", Convert, &[TIMESTAMP], Type::Double).read(units::to_unixtime),
    row("from_unixtime", FromEpoch(TimeUnit::Second), &[DOUBLE, STRING], ZONED).requires(1).read(units::from_unixtime),
    row("from_unixtime", FromEpoch(TimeUnit::Second), &[DOUBLE, BIGINT, BIGINT], ZONED).read(units::from_unixtime),
    own!(
        "trino",
        "from_unixtime_nanos",
        &[crate::function::Param::Numeric],
        Returns::Is(timestamp(9, true)),
        "only timestamps to the microsecond are translated"
    )
    .since(TRINO),
    // Text
    row("date_format,format_datetime", Format, &[TIMESTAMP, STRING], Type::String).total().read(text::format),
    row("date_parse", Parse, &[STRING, STRING], timestamp(3, false)).on_error(OnError::Raise).read(text::parse),
    row("parse_datetime", Parse, &[STRING, STRING], ZONED).on_error(OnError::Raise).read(text::parse),
    row("to_iso8601", Format, &[DATE_OR_TIMESTAMP], Type::String).total().read(text::to_iso8601),
    own_form("date_format,format_datetime,date_parse,parse_datetime,to_iso8601", text::OWN_PATTERN, NO_PATTERN),
    row("from_iso8601_date", ReadPart(ISO_DATE), &[STRING], Type::Date)
        .on_error(OnError::Raise)
        .read(text::from_iso8601_date),
    row("from_iso8601_timestamp", Convert, &[STRING], ZONED).read(text::from_iso8601_timestamp),
    row("from_iso8601_timestamp_nanos", Convert, &[STRING], timestamp(9, true))
        .since(TRINO)
        .read(text::from_iso8601_timestamp),
    own_form("", OWN_CAST, OWN_TEXT),
    own_form("", OWN_TRY_CAST, OWN_TEXT),
    // Zones
    row("at time zone", AtZone, &[Is(Type::TIMESTAMP), Any], ZONED)
        .read(zones::at_time_zone)
        .written("$0 AT TIME ZONE $1"),
    row("at_timezone", AtZone, &[TIMESTAMP, STRING], ZONED).since(TRINO).read(zones::at_time_zone),
    row("with_timezone", WithZone, &[TIMESTAMP, STRING], ZONED).since(TRINO).read(zones::at_time_zone),
    row("timezone_hour", Convert, &[TIMESTAMP], Type::BigInt).read(|call| zones::offset_part(call, true)),
    row("timezone_minute", Convert, &[TIMESTAMP], Type::BigInt).read(|call| zones::offset_part(call, false)),
];

const RECIPES: &[Spelling] = &[
    recipe(Op::Time(CurrentDate), "CURRENT_DATE"),
    recipe(Op::Time(CurrentZone), "current_timezone()"),
    recipe(Op::Own(OWN_CAST), "CAST($0 AS $T)"),
    recipe(Op::Own(OWN_TRY_CAST), "TRY_CAST($0 AS $T)"),
];
