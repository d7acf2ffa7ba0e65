//! Statistics in terms of the variance and the covariance of a population.

use ir::op::AggregateOp::{self, Average, Max, Min, StatisticOr};
use ir::op::Comparison::{self, Equal, Greater, Less};
use ir::op::NumberOp::{self, Divide, Multiply, Power, Subtract};
use ir::op::Sampling::{self, Population};
use ir::op::Statistic::{self, *};
use ir::op::{LogicOp, RealFunction, Undefined};
use ir::*;

use super::{Rows, all_present, count_is, masked};
use crate::lower::Lowering;

fn double(arena: &Arena, value: f64) -> ExprRef<'_> {
    arena.literal(Literal::Float(value), Type::Double)
}

fn whole(arena: &Arena, value: i64) -> ExprRef<'_> {
    arena.coerce(arena.integer(value), Type::Double, CastError::Lenient)
}

fn real<'a>(arena: &'a Arena, a: ExprRef<'a>, op: NumberOp, b: ExprRef<'a>) -> ExprRef<'a> {
    arena.call(op, &[a, b], Type::Double)
}

fn compare<'a>(arena: &'a Arena, a: ExprRef<'a>, comparison: Comparison, b: ExprRef<'a>) -> ExprRef<'a> {
    arena.call(LogicOp::Compare(comparison), &[a, b], Type::Boolean)
}

fn of<'a>(arena: &'a Arena, rows: Rows<'a>, statistic: Statistic, args: &[ExprRef<'a>]) -> ExprRef<'a> {
    rows.apply(arena, AggregateOp::Statistic(statistic), args, Type::Double)
}

/// The number of rows that the call reads.
fn count<'a>(arena: &'a Arena, rows: Rows<'a>, call: ExprRef<'a>) -> ExprRef<'a> {
    rows.count(arena, arena.collect(call.args.iter().map(|arg| arg.unwidened())))
}

pub fn decompose<'a>(
    cx: &Lowering<'a>,
    rows: Rows<'a>,
    statistic: Statistic,
    call: ExprRef<'a>,
) -> Option<ExprRef<'a>> {
    let (arena, &[y, x]) = (cx.arena, call.args) else { return None };
    let (paired_y, paired_x) = (masked(arena, all_present(cx, &[x]), y), masked(arena, all_present(cx, &[y]), x));
    let variance = |value| of(arena, rows, Variance(Population), &[value]);
    let covariance = of(arena, rows, Covariance(Population), call.args);
    let mean = |value| rows.apply(arena, Average, &[value], call.ty);
    let total =
        |each| real(arena, arena.coerce(count(arena, rows, call), Type::Double, CastError::Lenient), Multiply, each);
    let spreads = real(arena, variance(paired_x), Multiply, variance(paired_y));
    let slope = real(arena, covariance, Divide, variance(paired_x));
    Some(match statistic {
        Correlation => {
            real(arena, covariance, Divide, arena.call(NumberOp::Real(RealFunction::Sqrt), &[spreads], Type::Double))
        }
        Slope => slope,
        Intercept => real(arena, mean(paired_y), Subtract, real(arena, slope, Multiply, mean(paired_x))),
        RSquared => {
            let is_flat = |value| compare(arena, variance(value), Equal, whole(arena, 0));
            let share = real(arena, real(arena, covariance, Power, whole(arena, 2)), Divide, spreads);
            arena.case(&[is_flat(paired_x), arena.null(Type::Double), is_flat(paired_y), whole(arena, 1), share])
        }
        SquaresOfX => total(variance(paired_x)),
        SquaresOfY => total(variance(paired_y)),
        Products => total(covariance),
        MeanOfX => mean(paired_x),
        MeanOfY => mean(paired_y),
        _ => return None,
    })
}

/// `StatisticOr` from the plain statistic.
pub fn or_else<'a>(
    cx: &Lowering<'a>,
    rows: Rows<'a>,
    (statistic, undefined): (Statistic, Undefined),
    call: ExprRef<'a>,
) -> ExprRef<'a> {
    let arena = cx.arena;
    let (value, count) = (of(arena, rows, statistic, call.args), count(arena, rows, call));
    let other = if undefined == Undefined::Zero { whole(arena, 0) } else { double(arena, f64::NAN) };
    if matches!(statistic, Skewness | Kurtosis) {
        let value = arena.call(LogicOp::Coalesce, &[value, other], Type::Double);
        return arena.case(&[count_is(arena, count, Greater, 0), value]);
    }
    arena.case(&[count_is(arena, count, Equal, 1), other, value])
}

/// The plain statistic from `StatisticOr`, for a target that has only that.
pub fn if_defined<'a>(
    arena: &'a Arena,
    rows: Rows<'a>,
    (statistic, undefined): (Statistic, Undefined),
    call: ExprRef<'a>,
) -> ExprRef<'a> {
    let is_defined = match statistic {
        Skewness | Kurtosis => varies(arena, rows, call.args[0]),
        _ => count_is(arena, count(arena, rows, call), Greater, 1),
    };
    arena.case(&[is_defined, rows.apply(arena, StatisticOr(statistic, undefined), call.args, Type::Double)])
}

fn varies<'a>(arena: &'a Arena, rows: Rows<'a>, value: ExprRef<'a>) -> ExprRef<'a> {
    compare(arena, of(arena, rows, Variance(Population), &[value]), Comparison::NotEqual, whole(arena, 0))
}

/// A variance or a deviation as the covariance of the values with themselves.
pub fn by_covariance<'a>(arena: &'a Arena, rows: Rows<'a>, statistic: Statistic, value: ExprRef<'a>) -> ExprRef<'a> {
    let sampling = if statistic.needs_two_rows() { Sampling::Sample } else { Population };
    let variance = of(arena, rows, Covariance(sampling), &[value, value]);
    match statistic {
        Deviation(_) => arena.call(NumberOp::Real(RealFunction::Sqrt), &[variance], Type::Double),
        _ => variance,
    }
}

/// Skewness or kurtosis, from each value's distance from the mean.
pub fn shape<'a>(arena: &'a Arena, rows: Rows<'a>, statistic: Statistic, distance: ExprRef<'a>) -> ExprRef<'a> {
    let of_all = |op, value| rows.apply(arena, op, &[value], Type::Double);
    let moment = |power| of_all(Average, real(arena, distance, Power, whole(arena, power)));
    let ratio = |power: i64| {
        real(arena, moment(power), Divide, real(arena, moment(2), Power, double(arena, power as f64 / 2.0)))
    };
    let value = if statistic == Skewness { ratio(3) } else { real(arena, ratio(4), Subtract, whole(arena, 3)) };
    // The mean of equal values can be off in its last digit.
    arena.case(&[compare(arena, of_all(Min, distance), Less, of_all(Max, distance)), value])
}
