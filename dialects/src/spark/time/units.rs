//! Functions with an argument that names a field, a unit or a day of the week.

use ir::op::TimeField::*;
use ir::op::TimeOp::*;
use ir::op::{TimeField, TimeUnit};
use ir::{Arena, ExprRef, IntervalUnit, Op, Result, Type};

use super::null;
use crate::function::Call;
use crate::spark::time_literals::unit_named;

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

const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

pub fn extract(call: Call<'_>) -> Result<ExprRef<'_>> {
    if call.args[0].is_null() {
        return null(call, Type::Double);
    }
    let name = call.args[0].string().ok_or_else(|| call.refuse("the field is not a plain string"))?;
    let unknown = || call.invalid(format!("this value has no field `{name}`"));
    let known = FIELDS.iter().find(|(.., names)| names.iter().any(|known| known.eq_ignore_ascii_case(name)));
    let &(field, unit, _) = known.ok_or_else(unknown)?;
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
        _ if !matches!(field, Hour | Minute | ExactSecond) => Type::Date,
        Type::TimestampNtz | Type::Unknown => value.ty,
        _ => Type::TIMESTAMP,
    };
    Ok(call.with_args(&[call.coerce(value, takes)]).finish_as(Extract(field), ty))
}

pub fn trunc(call: Call<'_>) -> Result<ExprRef<'_>> {
    by_name(call, 1, |name| truncation(name).filter(|&unit| unit >= TimeUnit::Week).map(|unit| Truncate(unit).into()))
}

pub fn date_trunc(call: Call<'_>) -> Result<ExprRef<'_>> {
    by_name(call, 0, |name| truncation(name).map(|unit| Truncate(unit).into()))
}

pub fn next_day(call: Call<'_>) -> Result<ExprRef<'_>> {
    by_name(call, 1, |name| {
        let is_named = |day: &str| [&day[..2], &day[..3], day].iter().any(|known| known.eq_ignore_ascii_case(name));
        (1..).zip(WEEKDAYS).find(|(_, day)| is_named(day)).map(|(number, _)| NextDay(number).into())
    })
}

/// A call of two arguments, of which one names the operation. An unknown name gives NULL.
fn by_name(call: Call<'_>, position: usize, named: fn(&str) -> Option<Op>) -> Result<ExprRef<'_>> {
    let (name, ty) = (call.args[position], call.result_type());
    match name.string().map(named) {
        Some(Some(op)) => Ok(call.with_args(&[call.args[1 - position]]).finish_as(op, ty)),
        None if !name.is_null() => Ok(call.arena.alloc(call.node(Op::Own(COMPUTED), ty).nullable_if(true))),
        _ => null(call, ty),
    }
}

fn truncation(name: &str) -> Option<TimeUnit> {
    match name.to_ascii_uppercase().as_str() {
        "YYYY" | "YY" => Some(TimeUnit::Year),
        "MON" | "MM" => Some(TimeUnit::Month),
        "DD" => Some(TimeUnit::Day),
        name => TimeUnit::ALL.into_iter().find(|unit| unit.keyword() == name),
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
