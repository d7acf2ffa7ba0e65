//! Dates, timestamps and intervals.
//!
//! Flink's `TIMESTAMP` is a wall-clock time of any precision. Most of Flink's functions over it drop the microseconds
//! or are wrong before 1970; `DATE_FORMAT`, the cast to text and `FLOOR` to a day or less are not.
//!
//! `TO_DATE` is never written: its result is a boxed integer, and `=` between two of them compares references.

mod calendar;
mod cast;
mod epoch;
mod format;
mod interval;
mod length;
mod parse;

use ir::op::{TimeOp, TimeUnit};
use ir::{ExprRef, Literal, Result, Type};
use jiff::civil::{Date, DateTime};

use super::text::string;
use super::{Flink, by_table};
use crate::decompose::time::{self as shared, is_after_1970, resolution};
use crate::lower::Lowering;
use crate::sql::Sql;

pub use cast::cast;
pub use epoch::zone_name;
pub use interval::{compare, value as interval_value};
pub use shared::interval::is_aggregate as is_interval_aggregate;

pub fn literal<'a>(cx: &mut Lowering<'a>, value: Literal<'a>, expr: ExprRef<'a>) -> Result<Sql<'a>> {
    match value {
        Literal::Date(date) => date_literal(cx, date),
        Literal::Timestamp(time) => timestamp_literal(cx, time),
        _ => interval::value(cx, expr),
    }
}

pub fn lower<'a>(cx: &mut Lowering<'a>, op: TimeOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    use TimeOp::*;
    let call = shared::simplified(cx, op, call);
    let sql = match op {
        CurrentZone => return cx.decomposed(call)?.map_or_else(|| by_table(cx, op, call), Ok),
        Convert => cast::convert(cx, call),
        Extract(field) => return calendar::extract(cx, field, call.args[0]),
        Truncate(unit) => calendar::truncate(cx, unit, call),
        NextDay(day) => calendar::next_day(cx, day, call.args[0]),
        MonthsBetween => calendar::months_between(cx, call),
        UnitsBetween(unit) => calendar::units_between(cx, unit, call),
        MakeDate => calendar::make_date(cx, call.args),
        MakeTimestamp => calendar::make_timestamp(cx, call),
        AddableUnits(unit) if call.args.iter().all(|arg| arg.ty == Type::Date) => {
            calendar::addable_units(cx, unit, call)
        }
        AddableUnitsByDate(unit) if call.args.iter().all(|arg| arg.ty.is_timestamp()) => {
            calendar::addable_units(cx, unit, call)
        }
        TowardsEpoch(TimeUnit::Day)
            if call.ty == Type::Date && resolution(cx, call.args[0]) > TimeUnit::Microsecond =>
        {
            sql!(cx, "CAST($0 AS DATE)", cx.expr(shared::epoch::uncut(call.args[0]))?)
        }
        SignedField(field) => {
            let field = cx.keyword(cx.arena.upper_case(&format!("{field:?}")));
            return Ok(sql!(cx, "EXTRACT($0 FROM $1)", field, cx.expr(shared::epoch::uncut(call.args[0]))?)?
                .typed(Type::BigInt));
        }
        ReadIso => cast::from_iso(cx, call),
        Read(form) => cast::read(cx, form, call),
        ToEpoch(unit) if unit < TimeUnit::Day => epoch::count(cx, call.args[0], unit),
        FromEpoch(unit) if unit < TimeUnit::Day => epoch::timestamp(cx, call.args[0], unit),
        UnixSeconds => epoch::seconds_towards_zero(cx, call.args[0]),
        FromUtc | ToUtc => epoch::shift_zone(cx, call),
        ConvertZone | ConvertZoneLate => epoch::convert_zone(cx, call),
        Format => format::timestamp(cx, call),
        FormatEpoch => format::epoch(cx, call),
        ParseEpochOrLeast => parse::or_least(cx, call),
        Parse | ParseEpoch => parse::lower(cx, call),
        _ => match shared::interval::lower::<Flink>(cx, op, call)? {
            Some(sql) => Ok(sql),
            None => return by_table(cx, op, call),
        },
    }?;
    Ok(sql.typed(call.ty))
}

fn date_literal<'a>(cx: &Lowering<'a>, date: Date) -> Result<Sql<'a>> {
    sql!(cx, "DATE $0", string(cx, &date.to_string()))
}

fn timestamp_literal<'a>(cx: &Lowering<'a>, time: DateTime) -> Result<Sql<'a>> {
    sql!(cx, "TIMESTAMP $0", string(cx, &format!("{} {}", time.date(), time.time())))
}

/// The date of a date or a timestamp.
fn date_of<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
    if let Some(time) = value.time_constant() {
        return date_literal(cx, time.date());
    }
    let value = Some(value.uncoerced()).filter(|written| written.ty.is_datetime()).unwrap_or(value);
    if let Some(seconds) = cast::seconds_of_loose_text(cx, value)? {
        return sql!(cx, "CAST(FROM_UNIXTIME($0) AS DATE)", seconds);
    }
    let sql = cx.expr(value)?;
    if value.ty == Type::Date {
        Ok(sql)
    } else if resolution(cx, value) == TimeUnit::Day || is_after_1970(cx, value) {
        sql!(cx, "CAST($0 AS DATE)", sql)
    } else {
        sql!(cx, "CAST(FLOOR($0 TO DAY) AS DATE)", sql)
    }
}
