//! Text of the forms that casts read, taken apart by regular expressions.

use dialects::Engine;
use ir::op::TimeOp::*;
use ir::op::{DateText, IsoText, TimeText};
use ir::{Assumption, CastError, ExprRef, Result, Type};

use super::parse::Parser;
use super::{converted, divided, fields, regex};
use crate::lower::Lowering;
use crate::sql::Sql;

/// Whether the text is known to be NULL or valid ISO text of a kind that `takes` covers.
pub fn is_iso(cx: &Lowering<'_>, text: ExprRef<'_>, takes: IsoText) -> bool {
    match text.iso_text() {
        Some(shape) => takes.covers(shape),
        None => takes == IsoText::Either && text.literal().is_none() && cx.assumes(Assumption::IsoDateStrings),
    }
}

/// The text of a date or a timestamp reads back as the same value, so this is right for a value of unknown type.
pub fn lower_text<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
    let sql = cx.expr(value)?;
    if value.ty == Type::Unknown { cx.plain_cast(sql, Type::String) } else { Ok(sql) }
}

/// A group of the first match. Without one it is NULL on some targets and empty on others.
pub fn matched<'a>(cx: &mut Lowering<'a>, text: Sql<'a>, regex: &str, group: i64) -> Result<Sql<'a>> {
    let regex = cx.string(cx.arena.str(regex))?;
    sql!(cx, "REGEXP_EXTRACT($0, $1, $2)", text, regex, cx.integer(group))
}

fn replaced<'a>(cx: &mut Lowering<'a>, text: Sql<'a>, regex: &'a str, replacement: &'a str) -> Result<Sql<'a>> {
    sql!(cx, "REGEXP_REPLACE($0, $1, $2)", text, cx.string(regex)?, cx.string(replacement)?)
}

/// The target's cast that gives NULL for bad text.
pub fn cast_or_null<'a>(cx: &Lowering<'a>, text: Sql<'a>, ty: Type<'a>) -> Result<Sql<'a>> {
    let is_lenient = cx.dialect.semantics().cast_error(&cx.dialect.settings) == CastError::Lenient;
    if is_lenient { cx.plain_cast(text, ty) } else { cx.try_cast(text, ty) }
}

/// The integer in a group, or NULL.
pub fn number<'a>(cx: &mut Lowering<'a>, text: Sql<'a>, regex: &str, group: i64) -> Result<ExprRef<'a>> {
    let digits = matched(cx, text, regex, group)?;
    let digits = if regex.contains(regex::MAY_BE_BLANK) { sql!(cx, "TRIM($0)", digits)? } else { digits };
    let number = cast_or_null(cx, digits, Type::Int)?;
    Ok(cx.opaque(number, Type::Int))
}

/// `ReadPart`.
pub fn part<'a>(cx: &mut Lowering<'a>, regex: &str, call: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let value = call.args[0];
    if is_iso(cx, value, IsoText::Either) && call.raises() || is_iso_and_fits(cx, value, regex) {
        return Ok(cx.arena.time(ReadIso, &[value], call.ty));
    }
    let text = lower_text(cx, value)?;
    let part = matched(cx, text, regex, 1)?;
    let part = cx.opaque(part, Type::String);
    Ok(cx.arena.coerce(part, call.ty, if call.raises() { CastError::Raise } else { CastError::Lenient }))
}

/// ISO text has a blank before its time, which not every expression takes.
fn is_iso_and_fits(cx: &Lowering<'_>, text: ExprRef<'_>, regex: &str) -> bool {
    is_iso(cx, text, if regex.contains(' ') { IsoText::Either } else { IsoText::Date })
}

/// `Read`.
pub fn lower<'a, P: Parser>(cx: &mut Lowering<'a>, form: &'static TimeText, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (arena, value) = (cx.arena, call.args[0]);
    if is_iso(cx, value, if call.raises() { IsoText::Either } else { form.takes }) {
        return cx.expr(arena.time(ReadIso, &[value], call.ty));
    }
    let text = lower_text(cx, value)?;
    let casts_strictly = !matches!(cx.dialect.engine, Engine::Hive | Engine::Flink);
    if let Some(whole) = form.whole.filter(|_| casts_strictly && call.ty != Type::Date) {
        let part = matched(cx, text, whole, 1)?;
        return if call.raises() { cx.plain_cast(part, call.ty) } else { cast_or_null(cx, part, call.ty) };
    }
    let date = match form.date {
        DateText::Whole(_) if call.raises() && form.takes == IsoText::Date => P::date(cx, text, Dates::Valid)?,
        DateText::Whole(regex) => checked_date::<P>(cx, text, regex, Dates::Whole)?,
        DateText::Partial(regex) => checked_date::<P>(cx, text, regex, Dates::Partial)?,
        DateText::Rolling(regex) | DateText::Clamping(regex) => {
            let (text, clamps) = (cx.repeated(text)?, matches!(form.date, DateText::Clamping(_)));
            let (year, month) = (number(cx, text, regex, 1)?, number(cx, text, r"- *(\d+)", 1)?);
            let (first, day) =
                (fields::first_of_month(cx, Some(year), Some(month))?, number(cx, text, r"-.+?- *(\d+)", 1)?);
            let date = fields::nth_day(cx, first, day, clamps)?;
            cx.expr(date)?
        }
        DateText::Absent => cx.expr(arena.epoch(Type::Date))?,
    };
    let date = cx.opaque(date, Type::Date);
    let may_carry = !matches!(form.date, DateText::Whole(_) | DateText::Partial(_));
    let time = match form.clock {
        Some(clock) if may_carry || call.ty != Type::Date => {
            with_clock(cx, date, cx.repeated(text)?, clock, form, call.ty)?
        }
        _ => date,
    };
    cx.expr(converted(cx, time, call.ty))
}

/// What is known of the text that a target reads as a date.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dates {
    /// Valid `y-M-d`, perhaps between blanks.
    Valid,
    /// `y-M-d` or empty. There may be no such day if the target's parser rejects that.
    Whole,
    /// Like `Whole`, for `y[-M[-d]]`.
    Partial,
}

pub fn checked_date<'a, P: Parser>(cx: &mut Lowering<'a>, text: Sql<'a>, regex: &str, dates: Dates) -> Result<Sql<'a>> {
    let checked =
        if P::checks_dates(cx) { regex.to_owned() } else { format!("{}{}", regex::NO_FALSE_DATE, &regex[1..]) };
    let date = matched(cx, text, &checked, 1)?;
    let date = if regex.contains("{1,3}") { replaced(cx, date, r"-0(\d\d)", "-$1")? } else { date };
    // Hive reads only years of four digits.
    let date = match regex.contains("{1,4}") && cx.dialect.engine == Engine::Hive {
        true => matched(cx, sql!(cx, "CONCAT('000', $0)", date)?, r"\d{4}(?!\d).*", 0)?,
        false => date,
    };
    P::date(cx, date, dates)
}

/// `y[-M[-d]]` as `y-M-d`.
pub fn completed<'a>(cx: &mut Lowering<'a>, date: Sql<'a>) -> Result<Sql<'a>> {
    let longer = sql!(cx, "CONCAT($0, '-1-1')", date)?;
    matched(cx, longer, r"^\d+-\d+-\d+", 0)
}

fn with_clock<'a>(
    cx: &mut Lowering<'a>,
    date: ExprRef<'a>,
    text: Sql<'a>,
    clock: &str,
    form: &TimeText,
    ty: Type<'a>,
) -> Result<ExprRef<'a>> {
    // Once the hour is found, any later field is where the first colon says.
    let hour = number(cx, text, clock, 1)?;
    let (minute, second) = (number(cx, text, r": *(\d+)", 1)?, number(cx, text, r"^[^:]*: *\d+: *(\d+)", 1)?);
    let second = if clock.contains("):?(") { plain!(cx, Type::Int, "COALESCE($0, 0)", second) } else { second };
    let seconds = plain!(cx, Type::Int, "$0 * 3600 + $1 * 60 + $2", hour, minute, second);
    let seconds =
        if form.date == DateText::Absent { seconds } else { plain!(cx, Type::Int, "COALESCE($0, 0)", seconds) };
    if ty == Type::Date {
        let days = divided(cx, seconds, 86_400)?;
        return Ok(cx.arena.time(AddDays, &[date, days], ty));
    }
    let time = fields::at_second(cx, date, seconds);
    if matches!(ty, Type::Timestamp(clock) if clock.digits == 0) {
        return Ok(time);
    }
    let digits = matched(cx, text, clock, 4)?;
    let digits = cx.opaque(digits, Type::String);
    fields::with_fraction(cx, time, digits, ty)
}
