//! Functions with an argument that names a field, a unit or a day of the week.

use ir::op::TimeField::*;
use ir::op::TimeOp::{self, *};
use ir::op::{TimeField, TimeUnit};
use ir::{Arena, ExprRef, IntervalUnit, Op, Result, Type};

use super::super::SPARK_3_0;
use crate::common::time::literals::unit_named;
use crate::common::time::{self, WEEKDAYS, null, weekday_named};
use crate::function::Call;

/// Stands for a call whose unit is not a constant.
pub const COMPUTED: &str = "spark.computed_unit";

const FIELDS: &[(TimeField, Option<IntervalUnit>, &[&str])] = &[
    (Year, Some(IntervalUnit::Year), &["YEAR", "Y", "YEARS", "YR", "YRS"]),
    (WeekYear, None, &["YEAROFWEEK"]),
    (Quarter, None, &["QUARTER", "QTR"]),
    (Month, Some(IntervalUnit::Month), &["MONTH", "MON", "MONS", "MONTHS"]),
    (Week, None, &["WEEK", "W", "WEEKS"]),
    (Day, Some(IntervalUnit::Day), &["DAY", "D", "DAYS"]),
    (DayOfYear, None, &["DOY"]),
    (DayOfWeek, None, &["DAYOFWEEK", "DOW"]),
    (IsoDayOfWeek, None, &["DAYOFWEEK_ISO", "DOW_ISO"]),
    (Hour, Some(IntervalUnit::Hour), &["HOUR", "H", "HOURS", "HR", "HRS"]),
    (Minute, Some(IntervalUnit::Minute), &["MINUTE", "M", "MIN", "MINS", "MINUTES"]),
    (ExactSecond, Some(IntervalUnit::Second), &["SECOND", "S", "SEC", "SECONDS", "SECS"]),
];

pub fn extract(call: Call<'_>) -> Result<ExprRef<'_>> {
    if call.args[0].is_null() {
        return null(call, Type::Double);
    }
    let name = call.args[0].string().ok_or_else(|| call.refuse("the field is not a plain string"))?;
    let unknown = || call.invalid(format!("this value has no field `{name}`"));
    let known = FIELDS.iter().find(|(.., names)| names.iter().any(|known| known.eq_ignore_ascii_case(name)));
    let &(field, unit, _) = known.ok_or_else(unknown)?;
    let field = match field {
        _ if call.since(SPARK_3_0) => field,
        ExactSecond => Second,
        WeekYear | DayOfYear | IsoDayOfWeek => return Err(unknown()),
        _ => field,
    };
    let value = call.args[1];
    let ty = if field == ExactSecond { Type::Decimal(8, 6) } else { Type::Int };
    if value.ty.is_interval() {
        let unit = unit.ok_or_else(unknown)?;
        let is_small = matches!(field, Month | Hour | Minute);
        return Ok(call.with_args(&[value]).finish_as(IntervalPart(unit), if is_small { Type::TinyInt } else { ty }));
    }
    let takes = match value.ty {
        ty if !ty.is_datetime() && !matches!(ty, Type::String | Type::Null | Type::Unknown) => {
            return Err(call.mismatch());
        }
        _ if !field.is_of_clock() => Type::Date,
        Type::TimestampNtz | Type::Unknown => value.ty,
        _ => Type::TIMESTAMP,
    };
    Ok(call.with_args(&[call.coerce(value, takes)]).finish_as(Extract(field), ty))
}

pub fn trunc(call: Call<'_>) -> Result<ExprRef<'_>> {
    by_name(call, 1, |name| match truncation(name)? {
        unit @ (TimeUnit::Month | TimeUnit::Year) => Some(Truncate(unit)),
        unit => (unit >= TimeUnit::Week && call.since(SPARK_3_0)).then_some(Truncate(unit)),
    })
}

pub fn date_trunc(call: Call<'_>) -> Result<ExprRef<'_>> {
    by_name(call, 0, |name| match truncation(name)? {
        unit if call.since(SPARK_3_0) || unit > TimeUnit::Day || call.args[1].resolution() == TimeUnit::Day => {
            Some(Truncate(unit))
        }
        unit => (unit >= TimeUnit::Second).then_some(TowardsEpoch(unit)),
    })
}

/// `next_day` of a computed day, in ANSI mode.
pub const CHECKED_DAY: &str = "spark.checked_next_day";

pub fn next_day(call: Call<'_>) -> Result<ExprRef<'_>> {
    match call.args[1].string().map(weekday_named) {
        Some(None) if call.settings().ansi => Err(call.invalid("this is no day of the week")),
        None if call.settings().ansi && !call.args[1].is_null() => Ok(call.as_own(CHECKED_DAY, Type::Date)),
        _ => by_name(call, 1, |name| weekday_named(name).map(NextDay)),
    }
}

fn by_name<'a>(call: Call<'a>, position: usize, named: impl Fn(&str) -> Option<TimeOp>) -> Result<ExprRef<'a>> {
    time::by_name(call, position, COMPUTED, |name| {
        Some(call.as_time(named(name)?, &[call.args[1 - position]], call.result_type()))
    })
}

fn truncation(name: &str) -> Option<TimeUnit> {
    match name.to_ascii_uppercase().as_str() {
        "YYYY" | "YY" => Some(TimeUnit::Year),
        "MON" | "MM" => Some(TimeUnit::Month),
        "DD" => Some(TimeUnit::Day),
        name => TimeUnit::named(name),
    }
}

pub fn timestampadd(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(call.with_args(&call.args[1..]).finish_as(AddUnits(first_unit(&call)?), call.result_type()))
}

pub fn timestampdiff(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(call.with_args(&call.args[1..]).finish_as(UnitsBetween(first_unit(&call)?), call.result_type()))
}

fn first_unit(call: &Call<'_>) -> Result<TimeUnit> {
    let name = call.args[0].string().unwrap_or_default();
    let unit = if name.eq_ignore_ascii_case("DAYOFYEAR") { Some(TimeUnit::Day) } else { unit_named(name) };
    unit.ok_or_else(|| call.invalid(format!("`{name}` is not a unit of time")))
}

/// The call's arguments with the name that reading took out.
pub fn with_unit<'a>(arena: &'a Arena, call: ExprRef<'a>) -> Vec<ExprRef<'a>> {
    let (name, comes_last) = match call.op() {
        Some(Op::Time(NextDay(day))) => (WEEKDAYS[usize::from(day - 1)], true),
        Some(Op::Time(Truncate(unit))) => (unit.keyword(), call.ty == Type::Date),
        Some(Op::Time(AddUnits(unit) | UnitsBetween(unit))) => (unit.keyword(), false),
        Some(Op::Time(IntervalPart(unit))) => (unit.keyword(), false),
        op => {
            let field = FIELDS.iter().find(|(field, ..)| op == Some(Extract(*field).into()));
            (field.map_or("", |(.., names)| names[0]), false)
        }
    };
    let mut args = call.args.to_vec();
    args.insert(if comes_last { args.len() } else { 0 }, arena.string(name));
    args
}
