//! Lengths of time as numbers. Flink's intervals have no microseconds and few operations.

use ir::op::TimeUnit;
use ir::{Assumption, Code, ExprRef, Result, Span, Type, time_text};

use super::super::text::string;
use super::super::types::unwidened;
use super::{date_of, resolution};
use crate::lower::Lowering;
use crate::sql::Sql;

const SECOND: i64 = TimeUnit::Second.size();
const DAY: i64 = TimeUnit::Day.size();

/// `count * size` months or microseconds.
#[derive(Clone, Copy)]
pub struct Length<'a> {
    /// An integer; `None` is 1.
    pub count: Option<Sql<'a>>,
    pub size: i64,
}

impl<'a> Length<'a> {
    pub fn constant(size: i64) -> Self {
        Length { count: None, size }
    }

    pub fn new(count: Sql<'a>, size: i64) -> Self {
        Length { count: Some(count), size }
    }

    /// An integer's worth of a unit, or a decimal's worth of seconds.
    pub fn of(cx: &mut Lowering<'a>, count: ExprRef<'a>, unit: TimeUnit) -> Result<Self> {
        Length::constant(unit.size()).times_value(cx, count)
    }

    pub fn is_zero(self) -> bool {
        self.count.is_none() && self.size == 0
    }

    pub fn times(self, factor: i64) -> Result<Self> {
        let size = self.size.checked_mul(factor).filter(|&size| size != i64::MIN);
        Ok(Length { size: size.ok_or_else(too_long)?, ..self })
    }

    /// The product, rounded half up.
    pub fn times_value(self, cx: &mut Lowering<'a>, factor: ExprRef<'a>) -> Result<Self> {
        if let Some(factor) = factor.integer() {
            return self.times(factor);
        }
        let number = Some(factor.uncoerced()).filter(|number| number.ty.is_decimal() && factor.ty.is_decimal());
        if let Some((Some(ir::Literal::Decimal(digits)), Type::Decimal(_, scale))) = number.map(|n| (n.literal(), n.ty))
            && let Ok((digits, shift)) = i64::try_from(digits).map(|digits| (digits, 10i64.pow(scale.min(18).into())))
            && self.size % shift == 0
        {
            return Length { size: self.size / shift, ..self }.times(digits);
        }
        let sql = cx.expr_as_held(unwidened(factor))?;
        Ok(match self.count {
            _ if !sql.ty.is_integer() && sql.ty != Type::Unknown => {
                let sql = if sql.ty == Type::Float { cx.plain_cast(sql, Type::Double)? } else { sql };
                Length::new(rounded(cx, sql!(cx, "$0 * $1", self.in_units(cx, 1)?, sql)?)?, 1)
            }
            None => Length::new(sql, self.size),
            Some(count) => Length::new(sql!(cx, "$0 * $1", wide(cx, count)?, sql)?.typed(Type::BigInt), self.size),
        })
    }

    pub fn abs(self, cx: &Lowering<'a>) -> Result<Self> {
        let Some(count) = self.count else { return Ok(Length::constant(self.size.abs())) };
        let count = signed(cx, count)?;
        Ok(Length::new(sql!(cx, "ABS($0)", count)?.typed(count.ty), self.size.abs()))
    }

    /// The quotient, rounded half up.
    pub fn divided(self, cx: &mut Lowering<'a>, divisor: ExprRef<'a>) -> Result<Self> {
        if let Some(divisor) = divisor.integer().filter(|&divisor| divisor > 0 && self.size % divisor == 0) {
            return Ok(Length { size: self.size / divisor, ..self });
        }
        let ty = if divisor.ty.is_float() { Type::Double } else { Type::Decimal(19, 0) };
        let total = cx.plain_cast(self.in_units(cx, 1)?, ty)?;
        let divisor = cx.expr(divisor)?;
        Ok(Length::new(rounded(cx, sql!(cx, "$0 / $1", total, divisor)?)?, 1))
    }

    pub fn plus(self, cx: &Lowering<'a>, other: Self) -> Result<Self> {
        if self.is_zero() || other.is_zero() {
            return Ok(if self.is_zero() { other } else { self });
        }
        if self.count.is_none() && other.count.is_none() {
            return Length::constant(self.size.checked_add(other.size).ok_or_else(too_long)?).times(1);
        }
        let size = common_size(&[self, other]);
        let (left, right) =
            (wide(cx, self.in_units(cx, size)?)?, other.times(other.size.signum())?.in_units(cx, size)?);
        let sum = if other.size < 0 { sql!(cx, "$0 - $1", left, right) } else { sql!(cx, "$0 + $1", left, right) };
        Ok(Length::new(sum?.typed(Type::BigInt), size))
    }

    /// How many whole units of this size it holds, rounded towards zero.
    pub fn in_units(self, cx: &Lowering<'a>, unit: i64) -> Result<Sql<'a>> {
        let Some(count) = self.count else { return Ok(cx.integer(self.size / unit)) };
        let common = common_size(&[self, Length::constant(unit)]);
        let product = match self.size / common {
            1 => count,
            -1 if count.ty == Type::Unknown => sql!(cx, "0 - $0", count)?,
            -1 => signed(cx, count).and_then(|count| Ok(sql!(cx, "-$0", count)?.typed(count.ty)))?,
            factor if i32::try_from(factor).is_err() => {
                sql!(cx, "$0 * $1", count, cx.integer(factor))?.typed(Type::BigInt)
            }
            factor => sql!(cx, "$0 * $1", wide(cx, count)?, cx.integer(factor))?.typed(Type::BigInt),
        };
        let divisor = cx.integer(unit / common);
        let ty = if product.ty == Type::BigInt { Type::BigInt } else { divisor.ty };
        Ok(if unit == common { product } else { sql!(cx, "$0 / $1", product, divisor)?.typed(ty) })
    }

    /// The same as seconds with six digits after the point.
    pub fn in_seconds(self, cx: &Lowering<'a>) -> Result<Sql<'a>> {
        Ok(sql!(cx, "$0 * 0.000001", wide(cx, self.in_units(cx, 1)?)?)?.typed(Type::Decimal(27, 6)))
    }

    /// The whole days, and the rest.
    fn split_days(self, cx: &Lowering<'a>) -> Result<[Self; 2]> {
        let Some(count) = self.count.filter(|_| self.size % DAY != 0) else {
            return Ok([Length { size: self.size / DAY * DAY, ..self }, Length::constant(self.size % DAY)]);
        };
        let (whole, size) = (Length::new(cx.repeated(count)?, self.size), common_size(&[self, Length::constant(DAY)]));
        let rest = sql!(cx, "MOD($0, $1)", whole.in_units(cx, size)?, cx.integer(DAY / size))?;
        Ok([Length::new(whole.in_units(cx, DAY)?, DAY), Length::new(rest, size)])
    }

    /// As an interval of Flink's. The size must be whole months or milliseconds.
    pub fn interval(self, cx: &Lowering<'a>, months: bool) -> Result<Sql<'a>> {
        let unit = largest_unit(self.size, months);
        let (amount, keyword) = (self.size / unit.size(), cx.keyword(unit.keyword()));
        let constant = match unit {
            TimeUnit::Millisecond if amount.abs() < 100_000 => {
                sql!(cx, "INTERVAL $0 SECOND", string(cx, &ir::decimal_text(amount.into(), 3)))
            }
            TimeUnit::Millisecond => sql!(cx, "$0 * INTERVAL '0.001' SECOND", cx.integer(amount)),
            _ if amount.abs() < 100 => sql!(cx, "INTERVAL $0 $1", string(cx, &amount.to_string()), keyword),
            // Flink's constants have two digits unless told, and three at most. This form is a product.
            _ if amount > 0 => sql!(cx, "INTERVAL $0 $1", cx.integer(amount), keyword),
            _ => sql!(cx, "$0 * INTERVAL '1' $1", cx.integer(amount), keyword),
        }?;
        self.count.map_or(Ok(constant), |count| sql!(cx, "$0 * $1", count, constant))
    }

    /// `point`, later by this length on the wall clock.
    pub fn added_to(self, cx: &Lowering<'a>, point: Sql<'a>, months: bool) -> Result<Sql<'a>> {
        let (forwards, unit) = (self.times(self.size.signum())?, largest_unit(self.size, months));
        match self.count {
            _ if self.is_zero() => Ok(point),
            _ if unit == TimeUnit::Microsecond => self.with_microseconds(cx, point, Length::added_to_wall),
            Some(_) if forwards.size == unit.size() && unit >= TimeUnit::Second => {
                let count = self.in_units(cx, unit.size())?;
                sql!(cx, "TIMESTAMPADD($0, $1, $2)", cx.keyword(unit.keyword()), count, point)
            }
            _ if self.size < 0 => sql!(cx, "$0 - $1", point, forwards.interval(cx, months)?),
            _ => sql!(cx, "$0 + $1", point, self.interval(cx, months)?),
        }
    }

    fn added_to_wall(self, cx: &Lowering<'a>, timestamp: Sql<'a>) -> Result<Sql<'a>> {
        self.added_to(cx, timestamp, false)
    }

    /// The timestamp after this much time has passed, in which the session's clocks may change.
    pub fn elapsed_from(self, cx: &Lowering<'a>, timestamp: Sql<'a>) -> Result<Sql<'a>> {
        if self.is_zero() || has_steady_zone(cx) {
            self.added_to_wall(cx, timestamp)
        } else if self.size % 1000 != 0 {
            self.with_microseconds(cx, timestamp, Length::elapsed_from)
        } else {
            let instant = sql!(cx, "CAST($0 AS TIMESTAMP_LTZ)", timestamp)?;
            sql!(cx, "CAST($0 AS TIMESTAMP)", self.added_to_wall(cx, instant)?)
        }
    }

    /// The timestamp later by the whole days on the calendar, and by the rest in elapsed time.
    pub fn days_and_rest_from(self, cx: &Lowering<'a>, timestamp: Sql<'a>) -> Result<Sql<'a>> {
        if has_steady_zone(cx) {
            return self.added_to_wall(cx, timestamp);
        }
        let [days, rest] = self.split_days(cx)?;
        rest.elapsed_from(cx, days.added_to_wall(cx, timestamp)?)
    }

    /// Adds whole seconds by `add`, and writes the new fraction as text.
    fn with_microseconds(
        self,
        cx: &Lowering<'a>,
        timestamp: Sql<'a>,
        add: fn(Self, &Lowering<'a>, Sql<'a>) -> Result<Sql<'a>>,
    ) -> Result<Sql<'a>> {
        let timestamp = cx.repeated(timestamp)?;
        let fraction = sql!(cx, "CAST(DATE_FORMAT($0, 'SSSSSS') AS BIGINT)", timestamp)?.typed(Type::BigInt);
        let seconds = Length::new(fraction, 1).plus(cx, self)?.in_seconds(cx)?;
        let whole = add(Length::new(sql!(cx, "CAST(FLOOR($0) AS BIGINT)", seconds)?, SECOND), cx, timestamp)?;
        with_fraction(cx, sql!(cx, "DATE_FORMAT($0, 'yyyy-MM-dd HH:mm:ss')", whole)?, seconds)
    }

    /// From one date or timestamp to another, on the wall clock.
    pub fn between(cx: &mut Lowering<'a>, start: ExprRef<'a>, end: ExprRef<'a>) -> Result<Self> {
        let resolution = resolution(cx, start).min(resolution(cx, end));
        if resolution == TimeUnit::Day {
            let days = sql!(cx, "TIMESTAMPDIFF(DAY, $0, $1)", date_of(cx, start)?, date_of(cx, end)?)?;
            return Ok(Length::new(days.typed(Type::Int), DAY));
        }
        let (start, end) = (cx.repeatable(start)?, cx.repeatable(end)?);
        // TIMESTAMPDIFF drops microseconds, and its seconds overflow after 68 years.
        let days = sql!(cx, "TIMESTAMPDIFF(DAY, FLOOR($0 TO DAY), FLOOR($1 TO DAY))", start, end)?;
        let of_day = |symbol| {
            let clock = |time| sql!(cx, "CAST(DATE_FORMAT($0, $1) AS BIGINT)", time, string(cx, symbol));
            sql!(cx, "$0 - $1", clock(end)?, clock(start)?)
        };
        // `A` is the millisecond of the day, and `N` its nanosecond.
        let (count, size) = match resolution {
            TimeUnit::Microsecond => (sql!(cx, "$0 * 86400000000 + $1 / 1000", days, of_day("N")?)?, 1),
            _ => (sql!(cx, "CAST($0 AS BIGINT) * 86400000 + $1", days, of_day("A")?)?, 1000),
        };
        Ok(Length::new(count.typed(Type::BigInt), size))
    }
}

/// The timestamp of `text`, which has whole seconds, with the fraction of the decimal `seconds`.
pub fn with_fraction<'a>(cx: &Lowering<'a>, text: Sql<'a>, seconds: Sql<'a>) -> Result<Sql<'a>> {
    sql!(cx, "CAST($0 || SUBSTR(CAST($1 - FLOOR($1) AS STRING), 2) AS TIMESTAMP)", text, seconds)
}

/// The largest size of which all are whole multiples.
pub fn common_size(lengths: &[Length<'_>]) -> i64 {
    let divisor = |mut a: i64, length: &Length<'_>| {
        let mut b = length.size;
        while b != 0 {
            (a, b) = (b, a % b);
        }
        a.abs()
    };
    lengths.iter().fold(0, divisor).max(1)
}

/// Whether the session's clocks never change.
fn has_steady_zone(cx: &Lowering<'_>) -> bool {
    cx.assumes(Assumption::NoDaylightSaving)
        || cx.dialect.settings.time_zone.as_deref().and_then(time_text::fixed_offset).is_some()
}

/// The largest of Flink's interval units that divides `size`.
fn largest_unit(size: i64, months: bool) -> TimeUnit {
    use TimeUnit::*;
    let units: &[_] = if months { &[Year, Month] } else { &[Day, Hour, Minute, Second, Millisecond] };
    units.iter().copied().find(|unit| size % unit.size() == 0).unwrap_or(Microsecond)
}

pub fn wide<'a>(cx: &Lowering<'a>, count: Sql<'a>) -> Result<Sql<'a>> {
    if count.ty == Type::BigInt { Ok(count) } else { cx.plain_cast(count, Type::BigInt) }
}

/// The count in a type that also holds its negation.
fn signed<'a>(cx: &Lowering<'a>, count: Sql<'a>) -> Result<Sql<'a>> {
    if matches!(count.ty, Type::TinyInt | Type::SmallInt) { cx.plain_cast(count, Type::Int) } else { Ok(count) }
}

fn rounded<'a>(cx: &Lowering<'a>, number: Sql<'a>) -> Result<Sql<'a>> {
    Ok(sql!(cx, "CAST(ROUND($0, 0) AS BIGINT)", number)?.typed(Type::BigInt))
}

fn too_long() -> Box<ir::Diagnostic> {
    Code::Limit.at(Span::NONE, "this length of time is more than an interval can hold")
}
