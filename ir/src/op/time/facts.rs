//! What can be known of a date or a timestamp before it is computed.

use jiff::civil::{DateTime, Time};

use super::{IsoText, TimeOp, TimeUnit};
use crate::pattern::DatePart::{Field, Text};
use crate::pattern::{DatePattern, Pattern};
use crate::{Expr, ExprKind, Literal, Op, Type, deeper, time_text};

impl<'a> Expr<'a> {
    /// The value of a constant date or timestamp that is the same in every time zone.
    pub fn time_constant(&self) -> Option<DateTime> {
        let time = match self.kind {
            _ if !self.is_constant() || !self.ty.is_datetime() => return None,
            ExprKind::Literal(Literal::Date(date)) => date.into(),
            ExprKind::Literal(Literal::Timestamp(time)) => time,
            ExprKind::Cast { .. } | ExprKind::Call { op: Op::Time(TimeOp::Convert | TimeOp::ReadIso), .. } => {
                match (self.args[0].string(), self.ty) {
                    (None, _) => deeper(|| self.args[0].time_constant())?,
                    (Some(text), Type::Date) => time_text::date(text)?.into(),
                    (Some(text), ty) => {
                        time_text::timestamp(text).filter(|(_, zone)| zone.is_none() || ty != Type::TIMESTAMP)?.0
                    }
                }
            }
            _ => return None,
        };
        Some(if self.ty == Type::Date { time.start_of_day() } else { time })
    }

    /// The largest of day, second, millisecond and microsecond of which the value is known to be a whole number.
    pub fn resolution(&self) -> TimeUnit {
        use TimeUnit::*;
        let of = |position: usize| deeper(|| self.args[position].resolution());
        match (self.time_constant(), self.kind, self.args) {
            _ if self.ty == Type::Date => Day,
            (Some(time), ..) if time.time() == Time::midnight() => Day,
            (Some(time), ..) if time.subsec_nanosecond() == 0 => Second,
            (Some(time), ..) if time.microsecond() == 0 => Millisecond,
            (_, ExprKind::Literal(Literal::Interval(length)), _) => {
                let divides = |unit: &TimeUnit| length.micros % unit.size() == 0;
                [Day, Second, Millisecond].into_iter().find(divides).unwrap_or(Microsecond)
            }
            (_, ExprKind::Cast { .. }, [from]) if from.ty.is_datetime() => of(0),
            (_, ExprKind::Cast { .. }, [from]) if from.ty.is_integer() || from.is(TimeOp::FormatEpoch) => Second,
            (_, ExprKind::Call { op: Op::Time(op), .. }, args) => match op {
                TimeOp::Convert => of(0),
                TimeOp::ReadIso if args[0].iso_text() == Some(IsoText::Date) => Day,
                TimeOp::ReadIso if args[0].is(TimeOp::FormatEpoch) => Second,
                TimeOp::Read(form) if form.clock.is_none() => Day,
                TimeOp::CurrentTimestamp | TimeOp::RoundFraction(1..=3) => Millisecond,
                TimeOp::RoundFraction(0) => Second,
                TimeOp::Truncate(unit) | TimeOp::TowardsEpoch(unit) if unit >= Day => Day,
                TimeOp::Truncate(unit) | TimeOp::TowardsEpoch(unit) => unit.min(Second),
                TimeOp::FromEpoch(unit) if args[0].ty.is_integer() => unit,
                TimeOp::FromUtc | TimeOp::ToUtc => of(0).min(Second),
                TimeOp::ConvertZone | TimeOp::ConvertZoneLate => of(args.len() - 1).min(Second),
                TimeOp::AddTime(_) | TimeOp::SubtractTime(_) => of(0).min(of(1)).min(Second),
                TimeOp::AddUnits(unit) => of(1).min(unit).min(Second),
                TimeOp::IntervalMultiply if args[1].ty.is_integer() => of(0),
                TimeOp::Parse if !self.date_pattern().has_any("Sl") => Second,
                _ => self.declared_resolution(),
            },
            _ => self.declared_resolution(),
        }
    }

    /// Only a column is sure to keep to the digits of its type.
    fn declared_resolution(&self) -> TimeUnit {
        let reads_column = |value: &Expr<'_>| matches!(value.kind, ExprKind::Column(_));
        let is_stored =
            reads_column(self) || matches!((self.aggregate(), self.args), (Some(_), [only]) if reads_column(only));
        match self.ty {
            Type::Timestamp(clock) if is_stored && clock.digits == 0 => TimeUnit::Second,
            Type::Timestamp(clock) if is_stored && clock.digits <= 3 => TimeUnit::Millisecond,
            _ => TimeUnit::Microsecond,
        }
    }

    /// The pattern of a call that has one as its second argument.
    pub fn date_pattern(&self) -> DatePattern<'a> {
        match self.args.get(1).and_then(|arg| arg.pattern()) {
            Some(Pattern::Date(pattern)) => *pattern,
            _ => DatePattern::exact(&[]),
        }
    }

    /// The form of text that is known to be NULL or a valid ISO date or timestamp.
    pub fn iso_text(&self) -> Option<IsoText> {
        match self.kind {
            ExprKind::Literal(Literal::String(text)) => {
                let (time, _) = time_text::timestamp(text)?;
                let shown = format!("{} {}", time.date(), time.time());
                let padding = text.strip_prefix(&shown).map(|rest| rest.strip_prefix('.').unwrap_or(rest));
                match text.len() {
                    10 => shown.starts_with(text).then_some(IsoText::Date),
                    ..=26 if !text.ends_with('.') => {
                        padding?.bytes().all(|byte| byte == b'0').then_some(IsoText::Timestamp)
                    }
                    _ => None,
                }
            }
            ExprKind::Cast { .. } if self.ty == Type::String && self.args[0].ty.is_datetime() => {
                Some(if self.args[0].ty == Type::Date { IsoText::Date } else { IsoText::Timestamp })
            }
            _ if self.is(TimeOp::Format) || self.is(TimeOp::FormatEpoch) => match self.date_pattern().parts {
                [Field('y', 4), Text("-"), Field('M', 2), Text("-01")] => Some(IsoText::Date),
                parts => match parts.strip_prefix(DatePattern::ISO_DATE)? {
                    [] => Some(IsoText::Date),
                    [Text(" 00:00:00")]
                    | [Text(" "), Field('H', 2), Text(":00:00")]
                    | [Text(" "), Field('H', 2), Text(":"), Field('m', 2), Text(":00")] => Some(IsoText::Timestamp),
                    _ => (parts == DatePattern::ISO_TIMESTAMP).then_some(IsoText::Timestamp),
                },
            },
            _ => None,
        }
    }
}
