//! Functions that format or parse by a date pattern.

use ir::op::TimeOp::{self, *};
use ir::op::TimeUnit;
use ir::pattern::{DateLanguage, DatePart, DatePattern, Pattern, Reading};
use ir::{Arena, CastError, Expr, ExprKind, ExprRef, OnError, Op, Result, Type};

use super::super::SPARK_3_0;
use crate::common::time::patterns::Patterned;
use crate::function::Call;
use crate::{Dialect, TimeParser};

/// Stands for a call whose pattern is not a constant.
pub const COMPUTED: &str = "spark.computed_pattern";

/// How the session formats and parses.
pub fn patterned(dialect: &Dialect) -> Patterned {
    match dialect.settings.time_parser {
        TimeParser::Legacy => Patterned::new(DateLanguage::Simple, COMPUTED).reading(Reading::Prefix),
        _ => Patterned::new(DateLanguage::JavaTime, COMPUTED),
    }
}

/// `date_format` and `from_unixtime`.
pub fn format(call: Call<'_>) -> Result<ExprRef<'_>> {
    let op = if call.op() == Format.into() { Format } else { FormatEpoch };
    let shows_millis = || patterned(call.dialect).pattern(&call).is_some_and(|(pattern, _)| pattern.has_any("l"));
    let value = match op == Format && !call.since(SPARK_3_0) && shows_millis() {
        true => call.arena.time(TowardsEpoch(TimeUnit::Millisecond), &call.args[..1], Type::TIMESTAMP),
        false => call.args[0],
    };
    with_pattern(call, op, value)
}

/// `dayname` and `monthname`.
pub fn name(call: Call<'_>) -> Result<ExprRef<'_>> {
    let pattern = call.arena.date_pattern(&[DatePart::Field(if call.is_named("dayname") { 'E' } else { 'M' }, 3)]);
    Ok(call.with_args(&[call.arena.timestamp_of(call.args[0]), pattern]).finish())
}

/// `to_date`, `to_timestamp` and their like. A pattern applies to text only.
pub fn to_time(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (value, ty) = (call.args[0], call.result_type());
    let is_epoch = ty == Type::TIMESTAMP && value.ty.is_numeric() && call.args.len() == 1;
    let keeps_type = is_epoch || value.ty.is_datetime() || matches!(value.ty, Type::Unknown | Type::Null);
    let value = if keeps_type { value } else { call.coerce(value, Type::String) };
    if call.args.len() == 2 && !value.ty.is_datetime() {
        return with_pattern(call, Parse, value);
    }
    if call.args.len() == 2 && ty.is_timestamp() && value.ty.is_timestamp() && !call.since(SPARK_3_0) {
        return Ok(from_whole_seconds(call, call.arena.time(UnixSeconds, &[value], Type::BigInt)));
    }
    let converted = match call.is_named("try_to_timestamp") || call.is_named("try_to_date") {
        true => call.arena.coerce(value, ty, CastError::Null),
        false => call.coerce(value, ty),
    };
    Ok(call.arena.alloc(call.with_args(&[converted]).node(Convert, ty).nullable_if(converted.nullable)))
}

pub fn unix_timestamp(call: Call<'_>) -> Result<ExprRef<'_>> {
    let value = call.args.first().copied();
    let value = value.unwrap_or_else(|| call.arena.call(TimeOp::CurrentTimestamp, &[], Type::TIMESTAMP));
    match value.ty.is_datetime() {
        true => Ok(call.with_args(&[call.coerce(value, Type::TIMESTAMP)]).finish_as(UnixSeconds, Type::BigInt)),
        false => with_pattern(call, ParseEpoch, value),
    }
}

/// The call's arguments, but for a pattern that the author did not write.
pub fn without_default<'a>(_: &'a Arena, call: ExprRef<'a>) -> Vec<ExprRef<'a>> {
    let is_default = |arg: ExprRef<'a>| matches!(arg.pattern(), Some(Pattern::Date(date)) if date.parts == DatePattern::ISO_TIMESTAMP);
    call.args.iter().copied().filter(|arg| !(arg.span.is_none() && is_default(arg))).collect()
}

fn with_pattern<'a>(call: Call<'a>, op: TimeOp, value: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let (ty, parses) = (call.result_type(), matches!(op, Parse | ParseEpoch));
    let reader = match patterned(call.dialect) {
        _ if ty == Type::TimestampNtz => Patterned::new(DateLanguage::JavaTime, COMPUTED),
        reader if parses => reader,
        reader => reader.reading(Reading::Exact),
    };
    let Some(text) = call.args.get(1).map_or(Some(reader.default), |written| written.string()) else {
        return reader.read(call, op, value, ty);
    };
    let (pattern, written) = reader.pattern(&call).ok_or_else(|| call.invalid("this is not a valid date pattern"))?;
    if reader.language == DateLanguage::JavaTime {
        if text.split('\'').step_by(2).any(|unquoted| unquoted.contains(['Y', 'W', 'w', 'u', 'e', 'c'])) {
            return Err(call
                .invalid("Spark 3 rejects the week-based symbols `Y`, `W`, `w` and `u` in a date pattern")
                .help("use `y` or `extract`, or set `spark.sql.legacy.timeParserPolicy` to LEGACY"));
        }
        if pattern.has(|symbol, width| !is_valid(symbol, width)) {
            return Err(
                call.invalid("this date pattern has a symbol that Spark does not know, or repeats one too often")
            );
        }
    }
    // `java.time` shares out such digits in a way of its own.
    if parses && reader.language == DateLanguage::JavaTime && pattern.has_uneven_run() {
        return Ok(call.as_own(COMPUTED, ty));
    }
    if op == Parse && pattern.has_any("l") && !call.since(SPARK_3_0) {
        return Ok(from_whole_seconds(call, call.arena.call(ParseEpoch, &[value, written], Type::BigInt)));
    }
    let mut node = call.with_args(&[value, written]).node(op, ty);
    // Under the other policy, text that only the old parser takes is no NULL but fails the statement.
    if let ExprKind::Call { on_error: on_error @ OnError::Lenient, .. } = &mut node.kind
        && parses
        && call.settings().time_parser == TimeParser::Corrected
    {
        *on_error = OnError::Null;
    }
    Ok(call.arena.alloc(node))
}

/// Spark 2 parses by way of `unix_timestamp`.
fn from_whole_seconds<'a>(call: Call<'a>, seconds: ExprRef<'a>) -> ExprRef<'a> {
    let time = call.arena.coerce(
        call.arena.coerce(seconds, Type::TIMESTAMP, CastError::Lenient),
        call.result_type(),
        CastError::Lenient,
    );
    call.arena.alloc(Expr { nullable: true, ..call.with_args(&[time]).node(Op::Time(Convert), time.ty) })
}

/// Whether Spark 3 takes this field of `java.time`.
pub fn is_valid(symbol: char, width: usize) -> bool {
    match symbol {
        'a' | 'F' | 'B' => width == 1,
        'd' | 'H' | 'h' | 'K' | 'k' | 'm' | 's' | 'V' => width <= 2,
        'D' => width <= 3,
        'G' | 'M' | 'L' | 'E' | 'Q' | 'q' | 'z' | 'O' => width <= 4,
        'X' | 'x' | 'Z' => width <= 5,
        'y' => width <= 6,
        'S' => width <= 9,
        _ => false,
    }
}
