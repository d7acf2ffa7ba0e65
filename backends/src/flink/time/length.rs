//! Lengths of time on Flink, whose intervals have no microseconds and few operations.

use ir::op::TimeUnit;
use ir::{ExprRef, Result, Type};

use super::super::text::string;
use super::date_of;
use crate::decompose::time::length::{Length, largest_unit};
use crate::decompose::time::{has_steady_zone, resolution};
use crate::lower::Lowering;
use crate::sql::Sql;

const SECOND: i64 = TimeUnit::Second.size();
const DAY: i64 = TimeUnit::Day.size();

impl<'a> Length<'a> {
    /// As an interval of Flink's. The size must be whole months or milliseconds.
    pub(super) fn interval(self, cx: &Lowering<'a>, months: bool) -> Result<Sql<'a>> {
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
    pub(super) fn added_to(self, cx: &Lowering<'a>, point: Sql<'a>, months: bool) -> Result<Sql<'a>> {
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
    pub(super) fn elapsed_from(self, cx: &Lowering<'a>, timestamp: Sql<'a>) -> Result<Sql<'a>> {
        if self.is_zero() || has_steady_zone(cx) {
            self.added_to_wall(cx, timestamp)
        } else if self.size % 1000 != 0 {
            self.with_microseconds(cx, timestamp, Length::elapsed_from)
        } else {
            let instant = sql!(cx, "CAST($0 AS TIMESTAMP_LTZ)", timestamp)?;
            sql!(cx, "CAST($0 AS TIMESTAMP)", self.added_to_wall(cx, instant)?)
        }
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
    pub(super) fn between(cx: &mut Lowering<'a>, start: ExprRef<'a>, end: ExprRef<'a>) -> Result<Self> {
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
