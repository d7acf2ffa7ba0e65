//! What the engines' rows of dates, timestamps and intervals share.

pub mod literals;
pub mod patterns;
pub mod text;

use ir::op::TimeOp::{self, *};
use ir::op::{LogicOp, NumberOp, Passage, TimeUnit};
use ir::{CaseParts, CastError, Clock, Expr, ExprKind, ExprRef, IntervalUnit, Op, Result, Type, time_text};

use crate::function::{Call, Function, Param, Returns, function};

pub const DAYS: Type<'static> = Type::Interval(IntervalUnit::Day, IntervalUnit::Day);
pub const DAY_TIME: Type<'static> = Type::Interval(IntervalUnit::Day, IntervalUnit::Second);
pub const YEAR_MONTH: Type<'static> = Type::Interval(IntervalUnit::Year, IntervalUnit::Month);
pub const DATE_OR_TIMESTAMP: Param = Param::OneOf(&[Type::Date, Type::TIMESTAMP]);
pub const TEXT_OR_TIME: Param = Param::OneOf(&[Type::String, Type::Date, Type::TIMESTAMP]);

pub const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

pub const fn row(names: &'static str, op: TimeOp, params: &'static [Param], returns: Type<'static>) -> Function {
    function(names, Op::Time(op), params, Returns::Is(returns))
}

/// A row whose `read` works out the operation and its type.
pub const fn operator(names: &'static str, op: TimeOp, written: &'static str) -> Function {
    row(names, op, &[Param::Any, Param::Any], Type::Unknown).total().written(written)
}

/// Lets an engine write the calls that another of its rows reads as `Op::Own(own)`.
pub const fn own_form(names: &'static str, own: &'static str, reason: &'static str) -> Function {
    function(names, Op::Own(own), &[Param::Any], Returns::Is(Type::Unknown)).repeats().when(|_| false).because(reason)
}

pub const COMPUTED_UNIT: &str = "each unit or day of the week has another form, so it must be a plain string";

pub const fn timestamp(digits: u8, zoned: bool) -> Type<'static> {
    Type::Timestamp(Clock {
        digits,
        zoned,
        zone: if zoned { time_text::Zone::Session } else { time_text::Zone::Absent },
    })
}

/// How a type is declared. Any but a timestamp's has no digits.
pub const fn clock(ty: Type<'_>) -> Clock {
    match ty {
        Type::Timestamp(clock) => clock,
        _ => Clock {
            digits: if matches!(ty, Type::Unknown) { 9 } else { 0 },
            zoned: false,
            zone: time_text::Zone::Session,
        },
    }
}

pub fn has_interval(call: &Call<'_>) -> bool {
    call.args.iter().any(|arg| arg.ty.is_interval())
}

pub fn has_time(call: &Call<'_>) -> bool {
    call.args.iter().any(|arg| arg.ty.is_interval() || arg.ty.is_datetime())
}

pub fn counts_months(ty: Type<'_>) -> bool {
    matches!(ty, Type::Interval(first, _) if first.counts_months())
}

impl<'a> Call<'a> {
    /// The call as another operation on times.
    pub fn as_time(self, op: TimeOp, args: &[ExprRef<'a>], ty: Type<'a>) -> ExprRef<'a> {
        self.with_args(args).finish_as(op, ty)
    }

    /// The call as its engine's own, which gives NULL if it likes.
    pub fn as_own(self, name: &'static str, ty: Type<'a>) -> ExprRef<'a> {
        self.arena.alloc(self.node(Op::Own(name), ty).nullable_if(true))
    }
}

/// A value that was built from parts, in the call's place and with the type as the engine declares it.
pub fn placed<'a>(call: Call<'a>, value: ExprRef<'a>, ty: Type<'a>) -> ExprRef<'a> {
    let kind = match value.kind {
        ExprKind::Call { op, on_error, .. } if value.span.is_none() => {
            ExprKind::Call { op, on_error, spelling: call.name.text }
        }
        _ => ExprKind::Call { op: Convert.into(), on_error: ir::OnError::Lenient, spelling: call.name.text },
    };
    let is_reused = matches!(value.kind, ExprKind::Call { .. }) && value.span.is_none();
    let args = if is_reused { value.args } else { call.arena.slice(&[value]) };
    call.arena.alloc(Expr::new(kind, args, ty).at(call.span).nullable_if(value.nullable))
}

/// The NULL that the call always gives.
pub fn null<'a>(call: Call<'a>, ty: Type<'a>) -> Result<ExprRef<'a>> {
    let null = call.arena.coerce(call.arena.null(Type::Null), ty, CastError::Lenient);
    Ok(call.arena.alloc(null.at(call.span)))
}

/// A call of two arguments, of which one names the operation. An unknown name gives NULL.
pub fn by_name<'a>(
    call: Call<'a>,
    position: usize,
    own: &'static str,
    named: impl Fn(&str) -> Option<ExprRef<'a>>,
) -> Result<ExprRef<'a>> {
    let (name, ty) = (call.args[position], call.result_type());
    match name.string().map(named) {
        Some(Some(value)) => Ok(value),
        None if !name.is_null() => Ok(call.as_own(own, ty)),
        _ => null(call, ty),
    }
}

/// The day of the week, from 1 for Monday, that has this name or starts with these two or three letters.
pub fn weekday_named(name: &str) -> Option<u8> {
    let is_named = |day: &str| [&day[..2], &day[..3], day].iter().any(|known| known.eq_ignore_ascii_case(name));
    (1..).zip(WEEKDAYS).find(|(_, day)| is_named(day)).map(|(number, _)| number)
}

/// A value as a date, where the engine takes only dates and timestamps.
pub fn date_of<'a>(call: &Call<'a>, value: ExprRef<'a>) -> ExprRef<'a> {
    match value.uncoerced().ty {
        Type::Unknown => call.arena.time(ReadIso, &[value.uncoerced()], Type::Date),
        _ => call.arena.date_of(value),
    }
}

/// Like [`date_of`], as a timestamp.
pub fn timestamp_of<'a>(call: &Call<'a>, value: ExprRef<'a>) -> ExprRef<'a> {
    match value.uncoerced().ty {
        Type::Unknown => call.arena.time(ReadIso, &[value.uncoerced()], Type::TIMESTAMP),
        _ => call.arena.timestamp_of(value),
    }
}

/// A timestamp without what it has of less than a unit.
pub fn cut<'a>(call: &Call<'a>, value: ExprRef<'a>, unit: TimeUnit) -> ExprRef<'a> {
    if is_whole(value, unit) { value } else { call.arena.time(Truncate(unit), &[value], value.ty) }
}

/// Whether a value has no digits beyond seconds or milliseconds.
pub fn is_whole(value: ExprRef<'_>, unit: TimeUnit) -> bool {
    value.resolution() >= unit || clock(value.ty).digits <= if unit == TimeUnit::Second { 0 } else { 3 }
}

/// The operands of `+` or `-` with the interval last, and whether it is subtracted.
pub fn point_and_length<'a>(call: &Call<'a>) -> (ExprRef<'a>, ExprRef<'a>, bool) {
    let subtracts = call.is_named("-");
    let is_backwards = !subtracts && call.ty(0).is_interval() && !call.ty(1).is_interval();
    (call.args[usize::from(is_backwards)], call.args[usize::from(!is_backwards)], subtracts)
}

/// `+` or `-` of a point in time and an interval, or of two intervals. A date moves by whole days.
pub fn shift<'a>(call: Call<'a>, point: ExprRef<'a>, length: ExprRef<'a>, passage: Passage) -> Result<ExprRef<'a>> {
    let [by_interval, by_time, of_intervals] = match call.is_named("-") {
        true => [SubtractInterval, SubtractTime(passage), IntervalDifference],
        false => [AddInterval, AddTime(passage), IntervalSum],
    };
    let is_by_calendar = counts_months(length.ty) || (passage == Passage::WallClock && length.ty == DAYS);
    Ok(match (point.ty, length.ty) {
        (Type::Null, _) => return null(call, length.ty),
        (_, Type::Null) => return null(call, point.ty),
        (_, Type::Unknown) => call.as_time(by_interval, &[point, length], Type::Unknown),
        (_, Type::Interval(..)) if point.ty.is_interval() => {
            let ty = call.common_type([point.ty, length.ty]).ok_or_else(|| call.mismatch())?;
            call.as_time(of_intervals, &[point, length], ty)
        }
        (Type::Date | Type::Timestamp(_) | Type::Unknown, _) if is_by_calendar => {
            call.as_time(by_interval, &[point, length], point.ty)
        }
        (Type::Date, Type::Interval(..)) => {
            call.as_time(by_interval, &[point, call.arena.coerce(length, DAYS, CastError::Lenient)], Type::Date)
        }
        (Type::Timestamp(_) | Type::Unknown, Type::Interval(..)) => call.as_time(by_time, &[point, length], point.ty),
        _ => return Err(call.mismatch()),
    })
}

/// An interval times an integer. Engines round other products in ways of their own.
pub fn multiply<'a>(call: Call<'a>, own: &'static str) -> Result<ExprRef<'a>> {
    let is_backwards = call.ty(1).is_interval();
    let (interval, number) = (call.args[usize::from(is_backwards)], call.args[usize::from(!is_backwards)]);
    let ty = match interval.ty {
        DAYS => DAYS,
        ty if counts_months(ty) => YEAR_MONTH,
        _ => DAY_TIME,
    };
    match number.ty {
        Type::Null => null(call, ty),
        _ if number.ty.is_integer() => Ok(call.as_time(IntervalMultiply, &[interval, number], ty)),
        _ if number.ty.is_numeric() || number.ty == Type::Unknown => Ok(call.as_own(own, ty)),
        _ => Err(call.mismatch()),
    }
}

/// `count` units later on the wall clock.
pub fn add_units<'a>(call: Call<'a>, unit: TimeUnit, count: ExprRef<'a>, point: ExprRef<'a>) -> ExprRef<'a> {
    match unit >= TimeUnit::Day {
        true => call.as_time(AddUnits(unit), &[count, point], point.ty),
        false => call.as_time(AddTime(Passage::WallClock), &[point, call.arena.lengths(count, unit)], point.ty),
    }
}

/// The days between two dates, of which a constant one is Julian before the reform.
pub fn hybrid_days_between<'a>(call: Call<'a>, end: ExprRef<'a>, start: ExprRef<'a>) -> ExprRef<'a> {
    let lag = |date: ExprRef<'a>| date.time_constant().map_or(0, |time| time_text::julian_lag(time.date()));
    match lag(end) - lag(start) {
        0 => call.as_time(DaysBetween, &[end, start], Type::Int),
        lag => {
            let op = if lag < 0 { NumberOp::Subtract } else { NumberOp::Add };
            let days = call.arena.time(DaysBetween, &[end, start], Type::Int);
            placed(call, call.arena.call(op, &[days, call.arena.integer(lag.abs())], Type::Int), Type::Int)
        }
    }
}

/// A zone's name as `java.util.TimeZone` takes it.
pub fn zone_or_utc<'a>(call: &Call<'a>, zone: ExprRef<'a>) -> ExprRef<'a> {
    match zone.string() {
        _ if is_among(zone, time_text::is_java_zone) => zone,
        Some(_) => call.arena.alloc(call.arena.string("UTC").at(zone.span)),
        None => call.arena.time(ZoneOrUtc, &[zone], Type::String),
    }
}

/// Whether the text is NULL or chosen among constants that pass the test.
pub fn is_among(text: ExprRef<'_>, test: fn(&str) -> bool) -> bool {
    let is_among = |text| ir::deeper(|| is_among(text, test));
    match text.kind {
        ExprKind::Case { operand } => CaseParts::new(text.args, operand).results().all(is_among),
        _ if text.is(LogicOp::If) => text.args[1..].iter().copied().all(is_among),
        _ => text.is_null() || text.string().is_some_and(test),
    }
}

/// What an interval has of a unit after the larger ones, as an `INT`.
pub fn interval_part<'a>(call: Call<'a>, unit: IntervalUnit, interval: ExprRef<'a>) -> ExprRef<'a> {
    let ty = match unit {
        IntervalUnit::Year | IntervalUnit::Day => Type::Int,
        IntervalUnit::Second => Type::Decimal(8, 6),
        _ => Type::TinyInt,
    };
    call.arena.coerce(call.as_time(IntervalPart(unit), &[interval], ty), Type::Int, CastError::Lenient)
}
