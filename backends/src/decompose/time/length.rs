//! Lengths of time as numbers, for targets whose intervals have few operations or no microseconds.

use ir::op::TimeUnit;
use ir::{Code, ExprRef, Result, Span, Type};

use super::{quotient, remainder};
use crate::lower::Lowering;
use crate::sql::Sql;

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
        let sql = cx.expr_as_held(factor.unwidened())?;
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
        if unit == common { Ok(product) } else { quotient(cx, product, cx.integer(unit / common)) }
    }

    /// The same as seconds with six digits after the point.
    pub fn in_seconds(self, cx: &Lowering<'a>) -> Result<Sql<'a>> {
        Ok(sql!(cx, "$0 * 0.000001", wide(cx, self.in_units(cx, 1)?)?)?.typed(Type::Decimal(27, 6)))
    }

    /// The whole days, and the rest.
    pub fn split_days(self, cx: &Lowering<'a>) -> Result<[Self; 2]> {
        let Some(count) = self.count.filter(|_| self.size % DAY != 0) else {
            return Ok([Length { size: self.size / DAY * DAY, ..self }, Length::constant(self.size % DAY)]);
        };
        let (whole, size) = (Length::new(cx.repeated(count)?, self.size), common_size(&[self, Length::constant(DAY)]));
        let rest = remainder(cx, whole.in_units(cx, size)?, cx.integer(DAY / size))?;
        Ok([Length::new(whole.in_units(cx, DAY)?, DAY), Length::new(rest, size)])
    }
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

/// The largest unit of intervals that divides `size`.
pub fn largest_unit(size: i64, months: bool) -> TimeUnit {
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
