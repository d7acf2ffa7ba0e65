//! Variance, correlation and their kin.
//!
//! Flink has only variance, and outside Flink 2's `GROUP BY` it subtracts sums of squares, which cancel: the
//! deviation of three equal doubles is NaN. The same sums are safe in decimals, where they are exact, and on doubles
//! from which a value of the group has been subtracted.

use dialects::flink::FLINK_2;
use dialects::flink::types::as_decimal;
use dialects::recipe::Precedence;
use ir::op::Sampling;
use ir::op::Statistic::{self, *};
use ir::{Aggregate, Bound, ExprRef, FrameUnit, Result, Type, Window};

use super::{NEEDS_GROUPS, average, native};
use crate::decompose::aggregate::{Rows, all_present};
use crate::flink::types::unwidened;
use crate::lower::Lowering;
use crate::sql::Sql;

/// The spelling of a call whose arguments are followed by their distances from the group's centre. Those are NULL
/// in the rows that the call skips. Over a [`short_frame`], the frame's values and their mean follow instead.
pub const CENTRED: &str = "statistic";

pub fn is_native(cx: &Lowering<'_>, statistic: Statistic, aggregate: &Aggregate<'_>) -> bool {
    matches!(statistic, Variance(_) | Deviation(_)) && cx.since(FLINK_2) && aggregate.over.is_none()
}

/// Whether the call is best written over centred values.
pub fn wants_centre<'a>(cx: &Lowering<'a>, statistic: Statistic, aggregate: &Aggregate<'a>, call: ExprRef<'a>) -> bool {
    /// With more whole digits than these, sums of squares could pass 38 digits on realistic data.
    const SAFE_DIGITS: u8 = 10;
    let is_narrow = |arg: &ExprRef<'a>| exact_digits(arg).is_some_and(|(digits, scale)| digits - scale <= SAFE_DIGITS);
    match statistic {
        _ if aggregate.spelling == CENTRED || is_native(cx, statistic, aggregate) => false,
        MeanOfX | MeanOfY => false,
        Skewness | Kurtosis => true,
        _ => !call.args.iter().all(is_narrow),
    }
}

/// The number of rows in a moving frame over which a variance is best written out row by row. No one value is in
/// all such frames, so none can be the centre.
pub fn short_frame(statistic: Statistic, call: ExprRef<'_>, window: &Window<'_>) -> Option<i64> {
    const LONGEST: i64 = 100;
    let frame = window.frame.filter(|frame| frame.unit == FrameUnit::Rows)?;
    let offset = |bound: Bound<'_>| match bound {
        Bound::Preceding(rows) => rows.folded()?.checked_neg(),
        Bound::CurrentRow => Some(0),
        Bound::Following(rows) => rows.folded(),
        _ => None,
    };
    let length = offset(frame.end)?.checked_sub(offset(frame.start)?)?;
    let applies = matches!(statistic, Variance(_) | Deviation(_)) && exact_digits(call.args[0]).is_none();
    (applies && (0..LONGEST).contains(&length)).then_some(length + 1)
}

/// The precision and scale of an exact number whose squares Flink keeps whole.
fn exact_digits(value: ExprRef<'_>) -> Option<(u8, u8)> {
    as_decimal(unwidened(value).ty).filter(|&(_, scale)| scale <= 3)
}

pub fn lower<'a>(cx: &mut Lowering<'a>, rows: Rows<'a>, statistic: Statistic, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let aggregate = call.aggregate().ok_or_else(|| cx.refuse(call, "it is not an aggregate"))?;
    if is_native(cx, statistic, aggregate) {
        return native(cx, rows, aggregate.op, call);
    }
    let is_centred = aggregate.spelling == CENTRED;
    if let Some(length) = rows
        .window()
        .filter(|_| is_centred && call.args.len() == 3)
        .and_then(|window| short_frame(statistic, call, window))
    {
        return row_by_row(cx, rows, statistic, call, length);
    }
    let (given, centred) = call.args.split_at(if is_centred { call.args.len() / 2 } else { call.args.len() });
    let pairs = all_present(cx, given).filter(|_| given.len() > 1).map_or(rows, |present| rows.only(cx, present));
    let (y, x) = (given[0], given[given.len() - 1]);
    if let MeanOfX | MeanOfY = statistic {
        return average(cx, pairs, call, if statistic == MeanOfX { x } else { y });
    }
    if !is_centred && matches!(statistic, Skewness | Kurtosis) {
        return Err(cx.refuse(call, NEEDS_GROUPS));
    }
    let is_exact = !is_centred && given.iter().all(|arg| exact_digits(arg).is_some());
    let values = cx.arena.try_collect(if is_centred { centred } else { given }.iter().map(|&value| {
        let Some((precision, scale)) = exact_digits(value).filter(|_| is_exact) else { return cx.expr(value) };
        let sql = cx.expr(unwidened(value))?;
        if sql.ty.is_decimal() { Ok(sql) } else { cx.plain_cast(sql, Type::Decimal(precision, scale)) }
    }))?;
    let sums = Sums { rows: if is_centred { rows.unfiltered() } else { pairs }, is_exact };
    let mut sql = sums.formula(cx, statistic, values[0], values[values.len() - 1])?;
    if statistic == Intercept {
        sql = sql!(cx, "$0 - $1 * $2", average(cx, pairs, call, y)?, sql, average(cx, pairs, call, x)?)?;
    }
    if is_centred || is_exact {
        return Ok(sql);
    }
    let place = if rows.window().is_some() { "over this frame" } else { "in this block" };
    cx.guess(cx.refuse(call, format!("{place} Flink can only subtract sums of squares, which loses digits")), sql)
}

fn row_by_row<'a>(
    cx: &mut Lowering<'a>,
    rows: Rows<'a>,
    statistic: Statistic,
    call: ExprRef<'a>,
    length: i64,
) -> Result<Sql<'a>> {
    let (value, nearby, mean) = (cx.expr(call.args[0])?, cx.expr(call.args[1])?, cx.expr(call.args[2])?);
    let square = |position| sql!(cx, "COALESCE(POWER($0[$1] - $2, 2), 0)", nearby, cx.integer(position), mean);
    let squares = cx.chain("+", Precedence::Sum, cx.arena.try_collect((1..=length).map(square))?);
    // The mean of equal values can be off in its last digit.
    let squares = sql!(cx, "CASE WHEN ARRAY_MIN($0) = ARRAY_MAX($0) THEN 0 ELSE $1 END", nearby, squares)?;
    let count = rows.call(cx, "COUNT", value)?;
    let variance = match statistic {
        Variance(Sampling::Sample) | Deviation(Sampling::Sample) => {
            sql!(cx, "CASE WHEN $1 > 1 THEN $0 / ($1 - 1) END", squares, count)?
        }
        _ => sql!(cx, "$0 / NULLIF($1, 0)", squares, count)?,
    };
    if matches!(statistic, Deviation(_)) { sql!(cx, "SQRT($0)", variance) } else { Ok(variance) }
}

#[derive(Clone, Copy)]
struct Sums<'a> {
    rows: Rows<'a>,
    /// Whether the values are decimals.
    is_exact: bool,
}

impl<'a> Sums<'a> {
    /// The number of rows times the sum of the products of the distances of `a` and `b` from their means.
    fn products(self, cx: &mut Lowering<'a>, count: Sql<'a>, a: Sql<'a>, b: Sql<'a>) -> Result<Sql<'a>> {
        let of_products = self.rows.call(cx, "SUM", sql!(cx, "$0 * $1", a, b)?)?;
        let args = [count, of_products, self.rows.call(cx, "SUM", a)?, self.rows.call(cx, "SUM", b)?];
        let difference = sql!(cx, "$0 * $1 - $2 * $3"; &args)?;
        if self.is_exact { cx.plain_cast(difference, Type::Double) } else { Ok(difference) }
    }

    /// For `Intercept` it gives the slope.
    fn formula(self, cx: &mut Lowering<'a>, statistic: Statistic, y: Sql<'a>, x: Sql<'a>) -> Result<Sql<'a>> {
        let count = self.rows.call(cx, "COUNT", x)?;
        let (xy, xx, yy) =
            (self.products(cx, count, y, x)?, self.products(cx, count, x, x)?, self.products(cx, count, y, y)?);
        let spread = |cx: &Lowering<'a>, sampling| match sampling {
            Sampling::Population => sql!(cx, "$0 / POWER($1, 2)", xy, count),
            Sampling::Sample => sql!(cx, "$0 / $1 / NULLIF($1 - 1, 0)", xy, count),
        };
        match statistic {
            Variance(sampling) | Covariance(sampling) => spread(cx, sampling),
            Deviation(sampling) => sql!(cx, "SQRT($0)", spread(cx, sampling)?),
            Correlation => sql!(cx, "$0 / NULLIF(SQRT($1 * $2), 0)", xy, xx, yy),
            RSquared => {
                sql!(cx, "CASE WHEN $1 = 0 THEN NULL WHEN $2 = 0 THEN 1 ELSE POWER($0, 2) / ($1 * $2) END", xy, xx, yy)
            }
            SquaresOfX => sql!(cx, "$0 / $1", xx, count),
            SquaresOfY => sql!(cx, "$0 / $1", yy, count),
            Products => sql!(cx, "$0 / $1", xy, count),
            Skewness | Kurtosis => self.shape(cx, statistic, x),
            Slope | Intercept | MeanOfX | MeanOfY => sql!(cx, "$0 / NULLIF($1, 0)", xy, xx),
        }
    }

    /// `distance` is from the mean.
    fn shape(self, cx: &mut Lowering<'a>, statistic: Statistic, distance: Sql<'a>) -> Result<Sql<'a>> {
        let mut moment = |power| self.rows.call(cx, "AVG", sql!(cx, "POWER($0, $1)", distance, cx.integer(power))?);
        let (second, higher) = (moment(2)?, moment(if statistic == Skewness { 3 } else { 4 })?);
        let value = match statistic {
            Skewness => sql!(cx, "$0 / POWER($1, 1.5)", higher, second)?,
            _ => sql!(cx, "$0 / POWER($1, 2) - 3", higher, second)?,
        };
        let args = [self.rows.call(cx, "MIN", distance)?, self.rows.call(cx, "MAX", distance)?, value];
        sql!(cx, "CASE WHEN $0 < $1 THEN $2 END"; &args)
    }
}
