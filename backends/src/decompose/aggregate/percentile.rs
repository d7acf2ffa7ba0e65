//! Percentiles, read off the sorted list of the values.

use ir::op::AggregateOp::*;
use ir::op::NumberOp::{self, Add, Multiply, Round, Subtract};
use ir::op::{CollectionOp, Comparison, Indexing, LogicOp, Rounding};
use ir::*;

use super::frames::ascending;
use super::{Rows, count_is};
use crate::lower::Lowering;

pub fn decompose<'a>(cx: &Lowering<'a>, aggregate: &Aggregate<'a>, call: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    let (arena, rows) = (cx.arena, Rows::of(aggregate));
    let (key, fraction) = match (aggregate.op, aggregate.within_group, call.args) {
        (RoughPercentile, ..) => return Ok(Some(rows.apply(arena, PercentileEstimate, &call.args[..2], call.ty))),
        (Median, _, [value]) => {
            let half = arena.coerce(arena.literal(Literal::Decimal(5), Type::Decimal(1, 1)), Type::Double, LENIENT);
            return Ok(Some(rows.apply(arena, Percentile, &[value, half], call.ty)));
        }
        (ContinuousPercentile, [key], [fraction]) if !key.descending => {
            return Ok(Some(rows.apply(arena, Percentile, &[key.value, fraction], call.ty)));
        }
        (Percentile, _, [_, _, _]) => {
            return Err(cx.refuse(call, format!("{} has no percentile with weights", cx.dialect.engine)));
        }
        (_, [key], [fraction]) => (*key, *fraction),
        (_, _, [value, fraction, ..]) => (ascending(value), *fraction),
        _ => return Ok(None),
    };
    let ty = call.ty.element().unwrap_or(call.ty);
    if ty.is_interval() {
        return Ok(None);
    }
    let value = arena.coerce(key.value, ty, LENIENT);
    let count = rows.count(arena, &[key.value.unwidened()]);
    let sorted =
        Sorted { arena, count, values: rows.list(arena, value, arena.slice(&[SortKey { value, ..key }]), true) };
    let at = |fraction: ExprRef<'a>| {
        let fraction = arena.coerce(fraction.uncoerced(), Type::Double, LENIENT);
        let interpolates = matches!(aggregate.op, Percentile | ContinuousPercentile);
        if interpolates { sorted.interpolated(fraction) } else { sorted.nearest(fraction) }
    };
    let listed = fraction.uncoerced();
    Ok(Some(match fraction.ty.element() {
        None => at(fraction),
        Some(_) if listed.is(CollectionOp::Array) && !listed.args.is_empty() => {
            let each = arena.call(CollectionOp::Array, arena.collect(listed.args.iter().map(|it| at(it))), call.ty);
            arena.case(&[count_is(arena, count, Comparison::Greater, 0), each])
        }
        Some(_) => return Err(cx.refuse(call, "the fractions must be listed in the call")),
    }))
}

const LENIENT: CastError = CastError::Lenient;

/// The value of a fraction that is written as a number.
pub fn known_fraction(fraction: ExprRef<'_>) -> Option<f64> {
    let written = fraction.uncoerced();
    match (written.literal()?, written.ty) {
        (Literal::Decimal(digits), Type::Decimal(_, scale)) => ir::decimal_text(digits, scale).parse().ok(),
        (Literal::Integer(whole), _) => Some(whole as f64),
        (Literal::Float(value), _) => Some(value),
        _ => None,
    }
}

#[derive(Clone, Copy)]
struct Sorted<'a> {
    arena: &'a Arena,
    values: ExprRef<'a>,
    count: ExprRef<'a>,
}

impl<'a> Sorted<'a> {
    /// Arithmetic that cannot overflow.
    fn compute(self, op: NumberOp, args: &[ExprRef<'a>]) -> ExprRef<'a> {
        let kind = ExprKind::Call { op: op.into(), on_error: OnError::Raise, spelling: "" };
        let ty = args[0].ty;
        let args = self.arena.collect(args.iter().map(|arg| self.arena.coerce(arg, ty, LENIENT)));
        self.arena.alloc(Expr::new(kind, args, ty))
    }

    /// The value at a whole position from 0.
    fn at(self, position: ExprRef<'a>) -> ExprRef<'a> {
        let args = [self.values, self.arena.coerce(position, Type::Int, CastError::Raise)];
        self.arena.call(
            CollectionOp::Element(Indexing::FromZero),
            &args,
            self.values.ty.element().unwrap_or(Type::Double),
        )
    }

    fn nearest(self, fraction: ExprRef<'a>) -> ExprRef<'a> {
        let one = self.arena.integer(1);
        let rank = self.compute(Round(Rounding::Ceiling), &[self.compute(Multiply, &[fraction, self.count])]);
        match known_fraction(fraction) {
            Some(0.0) => self.at(self.arena.integer(0)),
            Some(_) => self.at(self.compute(Subtract, &[rank, one])),
            None => self.at(self.compute(Subtract, &[self.compute(NumberOp::Greatest, &[rank, one]), one])),
        }
    }

    /// The steps are the engines' own, so that the result rounds alike.
    fn interpolated(self, fraction: ExprRef<'a>) -> ExprRef<'a> {
        let arena = self.arena;
        let last = self.compute(Subtract, &[self.count, arena.integer(1)]);
        if known_fraction(fraction) == Some(0.5) {
            let half = |count| self.at(self.compute(NumberOp::IntegerDivide, &[count, arena.integer(2)]));
            let both = self.compute(Add, &[half(last), half(self.count)]);
            return self.compute(NumberOp::Divide, &[both, arena.integer(2)]);
        }
        let place = self.compute(Multiply, &[fraction, last]);
        let [floor, ceiling] = [Rounding::Floor, Rounding::Ceiling].map(|way| self.compute(Round(way), &[place]));
        let (low, high) = (self.at(floor), self.at(ceiling));
        let share = |from, to, value| self.compute(Multiply, &[self.compute(Subtract, &[from, to]), value]);
        let between = self.compute(Add, &[share(ceiling, place, low), share(place, floor, high)]);
        arena.case(&[arena.call(LogicOp::Compare(Comparison::Equal), &[low, high], Type::Boolean), low, between])
    }
}
