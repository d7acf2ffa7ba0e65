//! Dates, timestamps and intervals: rewrites into simpler operations, and what the targets' own rules share.

/// A value in SQL that every target takes: `plain!(cx, Type::Int, "$0 * 12 + $1", year, month)`. The arithmetic is
/// the target's own, so it must be known not to overflow.
macro_rules! plain {
    ($cx:expr, $ty:expr, $recipe:literal $(, $arg:expr)* $(,)?) => {{
        let args = [$($arg),*];
        let args = $crate::decompose::time::held($cx, &args)?;
        let sql = sql!($cx, $recipe; args)?;
        $crate::decompose::time::computed($cx, sql, $ty, args)
    }};
}
pub(crate) use plain;

pub mod calendar;
pub mod cast;
pub mod epoch;
mod fields;
pub mod format;
pub mod interval;
pub mod length;
pub mod parse;
pub mod picker;
pub mod read;
pub mod regex;
pub mod zones;

use dialects::Engine;
use ir::op::{Passage, TimeField, TimeOp, TimeUnit};
use ir::{Assumption, CastError, Expr, ExprKind, ExprRef, Op, Result, Type, time_text};

use crate::lower::Lowering;
use crate::sql::Sql;

pub fn decompose<'a>(cx: &mut Lowering<'a>, op: TimeOp, call: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    use TimeOp::*;
    let (arena, args) = (cx.arena, call.args);
    Ok(Some(match op {
        Convert | AtZone => args[0],
        Extract(field) => return calendar::field(cx, field, args[0]),
        Truncate(unit) => return calendar::truncate(cx, unit, call),
        TowardsEpoch(unit) => epoch::towards_epoch(cx, unit, call)?,
        SignedField(field) => epoch::signed_field(cx, field, args[0])?,
        RoundFraction(digits) => epoch::round_fraction(cx, digits, call)?,
        NextDay(day) => calendar::next_day(cx, day, args[0])?,
        AddUnits(unit) => return calendar::add_units(cx, unit, call),
        AddMonthsKeepingEnd => calendar::add_months_keeping_end(cx, args[0], args[1])?,
        UnitsBetween(unit) if unit.counts_months() => calendar::whole_months(cx, unit, args[0], args[1])?,
        AddableUnits(unit) => calendar::addable_units(cx, unit, args[0], args[1])?,
        AddableUnitsByDate(unit) => calendar::addable_units_by_date(cx, unit, args[0], args[1])?,
        MonthsBetween => calendar::months_between(cx, args)?,
        MakeDate => fields::make_date(cx, args)?,
        MakeTimestamp => fields::make_timestamp(cx, call)?,
        ToEpoch(unit) => return epoch::count(cx, unit, args[0]),
        UnixSeconds => epoch::seconds_towards_zero(cx, args[0])?,
        FromEpoch(unit) => return epoch::timestamp(cx, unit, call),
        FormatEpoch => {
            let time = arena.time(FromEpoch(TimeUnit::Second), &[args[0].unwidened()], whole_seconds());
            arena.time(Format, &[time, args[1]], Type::String)
        }
        ParseEpochOrLeast | ParseOrRead(_) => parse::with_fallback(cx, op, call)?,
        ReadPart(regex) => read::part(cx, regex, call)?,
        CurrentZone => match &cx.dialect.settings.time_zone {
            Some(zone) if time_text::fixed_offset(zone).is_none() || zone == "UTC" => arena.string(zone),
            _ => return Ok(None),
        },
        WithZone => arena.time(ConvertZone, &[args[1], zones::session(cx), args[0]], Type::TIMESTAMP),
        FromUtc | ToUtc => zones::shift(cx, op, call),
        ConvertZoneLate => zones::late(cx, call)?,
        ZoneOrUtc => zones::or_utc(cx, args[0])?,
        _ => return Ok(None),
    }))
}

/// The call, with the fraction of a second left out of its arguments where it ignores that and it is long to read.
pub fn simplified<'a>(cx: &Lowering<'a>, op: TimeOp, call: ExprRef<'a>) -> ExprRef<'a> {
    use TimeOp::*;
    let ignores_fraction = match op {
        Extract(field) => matches!(field, TimeField::Hour | TimeField::Minute | TimeField::Second),
        Truncate(unit) | ToEpoch(unit) => unit >= TimeUnit::Second,
        Format => !call.date_pattern().has_any("Sl"),
        MonthsBetween => true,
        _ => false,
    };
    let is_read = |arg: ExprRef<'a>| matches!((arg.op(), arg.ty), (Some(Op::Time(Read(_))), Type::Timestamp(_)));
    if !ignores_fraction || !call.args.iter().any(|arg| is_read(arg)) {
        return call;
    }
    let whole =
        |arg: &ExprRef<'a>| if is_read(arg) { cx.arena.alloc(Expr { ty: whole_seconds(), ..**arg }) } else { *arg };
    cx.arena.alloc(call.with_args(cx.arena.collect(call.args.iter().map(whole))))
}

/// The type of a timestamp that is known to have no fraction.
pub fn whole_seconds() -> Type<'static> {
    dialects::common::time::timestamp(0, false)
}

/// The largest of day, second, millisecond and microsecond of which the value is known to be a whole number.
pub fn resolution(cx: &Lowering<'_>, value: ExprRef<'_>) -> TimeUnit {
    match value.resolution() {
        TimeUnit::Microsecond if value.time_constant().is_none() && cx.assumes(Assumption::MillisecondTimestamps) => {
            TimeUnit::Millisecond
        }
        known => known,
    }
}

pub fn is_after_1970(cx: &Lowering<'_>, value: ExprRef<'_>) -> bool {
    let is_cut = matches!(value.op(), Some(Op::Time(TimeOp::Truncate(_))));
    value.is(TimeOp::CurrentTimestamp)
        || value.time_constant().is_some_and(|time| time.year() >= 1970)
        || (is_cut && ir::deeper(|| is_after_1970(cx, value.args[0])))
        || cx.assumes(Assumption::After1970)
}

/// Whether the session's clocks never change.
pub fn has_steady_zone(cx: &Lowering<'_>) -> bool {
    cx.dialect.settings.time_zone.as_deref().and_then(time_text::fixed_offset).is_some()
        || cx.assumes(Assumption::NoDaylightSaving)
}

/// A timestamp later on the wall clock by any integer's worth of a unit.
pub fn later<'a>(cx: &Lowering<'a>, time: ExprRef<'a>, count: ExprRef<'a>, unit: TimeUnit) -> ExprRef<'a> {
    let time = cx.arena.timestamp_of(time);
    cx.arena.time(TimeOp::AddTime(Passage::WallClock), &[time, cx.arena.lengths(count, unit)], time.ty)
}

/// The values, with integers of whatever width the target gives them.
pub fn held<'a>(cx: &mut Lowering<'a>, values: &[ExprRef<'a>]) -> Result<&'a [Sql<'a>]> {
    let arena = cx.arena;
    arena.try_collect(values.iter().map(|value| cx.expr_as_held(value)))
}

/// `sql` as an expression. An integer is as wide as the widest of the `parts` that it is made of.
pub fn computed<'a>(cx: &mut Lowering<'a>, sql: Sql<'a>, ty: Type<'a>, parts: &[Sql<'a>]) -> ExprRef<'a> {
    let is_wide = ty.is_integer() && parts.iter().any(|part| part.ty == Type::BigInt);
    cx.opaque(sql.typed(if is_wide { Type::BigInt } else { ty }), ty)
}

/// A value that a rule uses more than once, lowered once.
pub fn shared<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<ExprRef<'a>> {
    if matches!(value.kind, ExprKind::Column(_)) || value.time_constant().is_some() || value.literal().is_some() {
        return Ok(value);
    }
    let sql = cx.expr_as_held(value)?;
    let sql = cx.repeated(sql)?;
    let ty = match (value.ty, value.resolution()) {
        (Type::Timestamp(_), TimeUnit::Microsecond) => Type::TIMESTAMP,
        (Type::Timestamp(_), TimeUnit::Millisecond) => dialects::common::time::timestamp(3, false),
        (Type::Timestamp(_), _) => whole_seconds(),
        (ty, _) => ty,
    };
    Ok(cx.opaque(sql, ty))
}

/// The quotient of two integers, rounded towards zero.
pub fn quotient<'a>(cx: &Lowering<'a>, dividend: Sql<'a>, divisor: Sql<'a>) -> Result<Sql<'a>> {
    match cx.dialect.engine {
        Engine::Spark | Engine::Hive => Ok(sql!(cx, "$0 DIV $1", dividend, divisor)?.typed(Type::BigInt)),
        _ => Ok(sql!(cx, "$0 / $1", dividend, divisor)?.typed(if dividend.ty == Type::BigInt {
            dividend.ty
        } else {
            divisor.ty
        })),
    }
}

/// The remainder of two integers, with the sign of the first.
pub fn remainder<'a>(cx: &Lowering<'a>, dividend: Sql<'a>, divisor: Sql<'a>) -> Result<Sql<'a>> {
    match cx.dialect.engine {
        Engine::Flink => sql!(cx, "MOD($0, $1)", dividend, divisor),
        _ => sql!(cx, "$0 % $1", dividend, divisor),
    }
}

/// [`quotient`] by a constant.
pub fn divided<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>, divisor: i64) -> Result<ExprRef<'a>> {
    if divisor == 1 {
        return Ok(value);
    }
    let sql = cx.expr_as_held(value)?;
    let sql = quotient(cx, sql, cx.integer(divisor))?;
    Ok(cx.opaque(sql, value.ty))
}

/// The value as an integer of another width, which is known to hold it.
pub fn fitted<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>, ty: Type<'a>) -> Result<ExprRef<'a>> {
    if let Some(constant) = value.folded().filter(|&constant| ty == Type::BigInt || i32::try_from(constant).is_ok()) {
        return Ok(cx.arena.literal(ir::Literal::Integer(constant), ty));
    }
    let sql = cx.expr_as_held(value)?;
    let is_narrow = sql.ty.integer_bits() < ty.integer_bits();
    Ok(cx.opaque(if is_narrow { cx.plain_cast(sql, ty)? } else { sql }, ty))
}

/// A call that is like another but for its operation, arguments and type.
pub fn like<'a>(cx: &Lowering<'a>, call: ExprRef<'a>, op: TimeOp, args: &[ExprRef<'a>], ty: Type<'a>) -> ExprRef<'a> {
    let kind = match call.kind {
        ExprKind::Call { on_error, spelling, .. } => ExprKind::Call { op: op.into(), on_error, spelling },
        _ => ExprKind::Call { op: op.into(), on_error: ir::OnError::Lenient, spelling: "" },
    };
    cx.arena.alloc(Expr::new(kind, cx.arena.slice(args), ty).nullable_if(call.nullable))
}

/// A date or a timestamp as the other, or as a `BIGINT` of seconds.
pub fn converted<'a>(cx: &Lowering<'a>, time: ExprRef<'a>, ty: Type<'a>) -> ExprRef<'a> {
    match ty {
        Type::BigInt => cx.arena.time(TimeOp::UnixSeconds, &[cx.arena.timestamp_of(time)], ty),
        _ => cx.arena.coerce(time, ty, CastError::Lenient),
    }
}

pub const UNKNOWN_POINT: &str = "dates, timestamps and text give results of different types";

/// A constant date or timestamp after its keyword.
pub fn literal<'a>(cx: &mut Lowering<'a>, time: jiff::civil::DateTime, ty: Type<'a>) -> Result<Sql<'a>> {
    let (date, clock) = (time.date(), time.time());
    match ty {
        Type::Date => sql!(cx, "DATE $0", cx.string(cx.arena.format(format_args!("{date}")))?),
        _ => sql!(cx, "TIMESTAMP $0", cx.string(cx.arena.format(format_args!("{date} {clock}")))?),
    }
}
