//! Arithmetic and mathematics: what is known of numbers, what the targets write alike, and the decompositions.

mod bits;
mod build;
pub mod constant;
pub mod decimal;
pub mod extremes;
pub mod facts;
mod hash;
mod math;
pub mod operators;
mod radix;
pub mod remainder;
pub mod rounding;
pub mod spelling;

use ir::op::NumberOp::{self, *};
use ir::{Expr, ExprKind, ExprRef, OnError, Result, Type};

use crate::lower::Lowering;
use crate::sql::Sql;
pub use build::Build;
pub use hash::hashed_parts;
pub use radix::{converted_constant, digit_class, in_base};

pub fn decompose<'a>(cx: &mut Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    let by_type = matches!(op, Untyped(_) | Hash(_) | ShiftOut(_) | Shift(_) | Round(_))
        || matches!(op, PositiveRemainder | ShiftedRemainder | RandomInteger);
    if by_type && call.args.iter().any(|arg| arg.ty.has_unknown()) {
        return Err(cx.needs_type(call, BY_TYPE));
    }
    match op {
        PositiveRemainder | ShiftedRemainder | FloatDivide | FloatRemainder => Ok(Some(remainder::rule(cx, op, call))),
        Greatest | Least | GreatestOfAll | LeastOfAll | GreatestNumber => extremes::rule(cx, op, call).map(Some),
        Round(rounding) => rounding::rule(cx, rounding, call).map(Some),
        RoundScaled => Ok(Some(rounding::scaled(cx, call))),
        Shift(_) | ShiftOut(_) | BitCount | BitCountWithin | BitAt => Ok(bits::rule(cx, op, call)),
        ConvertBase | ConvertBaseUntrimmed | ToBase | FromBase => Ok(radix::rule(cx, op, call)),
        Hash(function) => hash::rule(cx, function, call).map(Some),
        _ => math::rule(cx, op, call),
    }
}

pub const BY_TYPE: &str = "the result differs for integers, decimals and floats";

/// The least and the greatest integer of this many bits.
pub fn integer_range(bits: u32) -> (i64, i64) {
    (i64::MIN >> (64 - bits), i64::MAX >> (64 - bits))
}

pub fn on_error(call: &Expr<'_>) -> OnError {
    if let ExprKind::Call { on_error, .. } = call.kind { on_error } else { OnError::Lenient }
}

/// The call, for a rule that has seen to invalid input itself.
pub fn unguarded<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> ExprRef<'a> {
    let ExprKind::Call { op, spelling, .. } = call.kind else { return call };
    cx.arena.alloc(Expr { kind: ExprKind::Call { op, on_error: OnError::Raise, spelling }, ..*call })
}

/// A call that must give NULL for invalid input, on a target that cannot catch an error.
pub fn unless_invalid<'a>(cx: &mut Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let checked = match op {
        FromBase => radix::is_number(cx, call),
        ToBase => Some(Build(cx.arena).between(call.args[1], 2, 36)),
        MirroredBucket | BoundsReached | WilsonBound { .. } | RandomInteger | BitCountWithin | BitAt => None,
        _ => return cx.expr(Build(cx.arena).lenient(op, call.args, call.ty)),
    };
    let is_valid = checked.ok_or_else(|| cx.refuse(call, format!("{} cannot catch its errors", cx.dialect.engine)))?;
    cx.expr(cx.arena.case(&[is_valid, Build(cx.arena).call(op, call.args, call.ty)]))
}

/// Whether a constant NULL among the arguments makes the result NULL. Few targets take one of no type there.
pub fn is_always_null(op: NumberOp, call: ExprRef<'_>) -> bool {
    !matches!(op, Greatest | Least | IsNan | IfNan | Random | RandomNormal | JavaRandom | Hash(_))
        && call.ty != Type::Unknown
        && call.args.iter().any(|arg| arg.is_null())
}

/// `sql`, cast to `ty` unless it shows as that already: a decimal's precision is no part of its value.
pub fn shown_as<'a>(cx: &Lowering<'a>, sql: Sql<'a>, ty: Type<'a>) -> Result<Sql<'a>> {
    if ty == Type::Unknown || dialects::flink::types::shows_as(sql.ty, ty) { Ok(sql) } else { cx.plain_cast(sql, ty) }
}
