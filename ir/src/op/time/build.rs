//! Shorthands for the nodes that rules about times build.

use jiff::civil::DateTime;

use super::{TimeField, TimeOp, TimeUnit};
use crate::pattern::{DatePart, DatePattern, Pattern};
use crate::{Arena, CastError, Expr, ExprKind, ExprRef, Interval, Literal, OnError, Type};

impl Arena {
    /// A call that is NULL only if an argument is.
    pub fn time<'a>(&'a self, op: TimeOp, args: &[ExprRef<'a>], ty: Type<'a>) -> ExprRef<'a> {
        let kind = ExprKind::Call { op: op.into(), on_error: OnError::Lenient, spelling: "" };
        self.alloc(Expr::new(kind, self.slice(args), ty).nullable_if(args.iter().any(|arg| arg.nullable)))
    }

    /// A constant date or timestamp.
    pub fn moment<'a>(&'a self, time: DateTime, ty: Type<'a>) -> ExprRef<'a> {
        self.literal(if ty == Type::Date { Literal::Date(time.date()) } else { Literal::Timestamp(time) }, ty)
    }

    /// The start of 1970 on the wall clock.
    pub fn epoch<'a>(&'a self, ty: Type<'a>) -> ExprRef<'a> {
        self.moment(DateTime::constant(1970, 1, 1, 0, 0, 0, 0), ty)
    }

    /// A constant interval of days or less.
    pub fn length(&self, count: i64, unit: TimeUnit) -> ExprRef<'_> {
        let (length, unit) = (Interval { micros: count * unit.size(), ..Interval::default() }, unit.interval_unit());
        self.literal(Literal::Interval(length), Type::Interval(unit, unit))
    }

    /// The interval of any integer's worth of a unit of a day or less.
    pub fn lengths<'a>(&'a self, count: ExprRef<'a>, unit: TimeUnit) -> ExprRef<'a> {
        match count.folded().filter(|count| count.checked_mul(unit.size()).is_some()) {
            Some(count) => self.length(count, unit),
            None => {
                let ty = Type::Interval(crate::IntervalUnit::Day, crate::IntervalUnit::Second);
                self.time(TimeOp::IntervalMultiply, &[self.length(1, unit), count], ty)
            }
        }
    }

    /// The date of a date or a timestamp.
    pub fn date_of<'a>(&'a self, value: ExprRef<'a>) -> ExprRef<'a> {
        let value = Some(value.uncoerced()).filter(|written| written.ty.is_datetime()).unwrap_or(value);
        self.coerce(value, Type::Date, CastError::Lenient)
    }

    /// A timestamp as it is, and a date as its midnight.
    pub fn timestamp_of<'a>(&'a self, value: ExprRef<'a>) -> ExprRef<'a> {
        if value.ty.is_timestamp() { value } else { self.coerce(value, Type::TIMESTAMP, CastError::Lenient) }
    }

    /// A field of a date or a timestamp, as an `INT`.
    pub fn time_field<'a>(&'a self, field: TimeField, value: ExprRef<'a>) -> ExprRef<'a> {
        let value = if field.is_of_clock() { self.timestamp_of(value) } else { self.date_of(value) };
        self.time(TimeOp::Extract(field), &[value], Type::Int)
    }

    /// A date some days later.
    pub fn days_later<'a>(&'a self, date: ExprRef<'a>, days: i64) -> ExprRef<'a> {
        let op = if days < 0 { TimeOp::SubtractDays } else { TimeOp::AddDays };
        if days == 0 { date } else { self.time(op, &[date, self.integer(days.abs())], Type::Date) }
    }

    /// A pattern that only formats, and that the author did not write.
    pub fn date_pattern<'a>(&'a self, parts: &[DatePart<'a>]) -> ExprRef<'a> {
        self.pattern(Pattern::Date(DatePattern::exact(self.slice(parts))), self.string(""))
    }
}

impl TimeField {
    pub fn is_of_clock(self) -> bool {
        use TimeField::*;
        matches!(self, Hour | Minute | Second | ExactSecond | Millisecond | Microsecond)
    }
}
