//! Logic, comparison, the handling of NULL, and casts.

pub mod casts;
mod integers;
pub mod operators;
mod parse;
mod spell;
mod types;

use dialects::cast_digest;
use ir::op::Comparison::{self, *};
use ir::op::LogicOp::{self, *};
use ir::op::NumberOp;
use ir::{CastError, ExprKind, ExprRef, OnError, Result, Type};

use super::number::facts;
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn decompose<'a>(cx: &mut Lowering<'a>, op: LogicOp, call: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    let (arena, args) = (cx.arena, call.args);
    let test = |op: LogicOp, args: &[ExprRef<'a>]| arena.call(op, args, Type::Boolean);
    Ok(Some(match op {
        Is(truth) | IsNot(truth) => {
            let if_null = matches!(op, IsNot(_));
            let value = if truth == if_null { test(Not, args) } else { args[0] };
            if args[0].nullable { test(Coalesce, &[value, arena.boolean(if_null)]) } else { value }
        }
        Distinct => test(Not, &[test(NotDistinct, args)]),
        Between => operators::as_comparisons(arena, call),
        BetweenKnown => {
            let known =
                arena.collect(args[1..].iter().filter(|bound| bound.nullable).map(|bound| test(IsNotNull, &[bound])));
            arena.and(known).map_or(test(Between, args), |known| arena.case(&[known, test(Between, args)]))
        }
        NullIf => arena.call(If, &[test(Compare(Equal), args), arena.null(Type::Null), args[0]], call.ty),
        CompareUnordered(comparison) => unordered(cx, comparison, args),
        DistinctUnordered(distinct) => {
            let (usual, is_nan) = (
                test(if distinct { Distinct } else { NotDistinct }, args),
                arena.call(NumberOp::IsNan, &args[..1], call.ty),
            );
            match operators::nans(cx, args) {
                [true, true] if distinct => test(Or, &[usual, is_nan]),
                [true, true] => test(And, &[usual, test(Not, &[is_nan])]),
                _ => usual,
            }
        }
        // A rewrite may have put a column in the cast's place.
        Widen if !matches!(args[0].kind, ExprKind::Cast { .. }) => arena.coerce(args[0], call.ty, CastError::Lenient),
        Widen if args[0].args[0].ty == Type::Unknown => {
            return Err(cx.needs_type(call, "an integer is not rounded to FLOAT on its way to DOUBLE"));
        }
        Widen => {
            let is_key = cx.block().is_some_and(|block| {
                block.keys().iter().any(|key| key.same_as(args[0]))
                    || block.distinct && block.projections().any(|item| item.value.same_as(args[0]))
            });
            arena.coerce(if is_key { args[0] } else { args[0].args[0] }, call.ty, CastError::Lenient)
        }
        _ => return Ok(None),
    }))
}

fn unordered<'a>(cx: &Lowering<'a>, comparison: Comparison, args: &'a [ExprRef<'a>]) -> ExprRef<'a> {
    let arena = cx.arena;
    let test = |op: LogicOp, args: &[ExprRef<'a>]| arena.call(op, args, Type::Boolean);
    let ordered = test(Compare(comparison), args);
    // Only where NaN is on this side does its place at the top make the test true.
    let (top, other) = if matches!(comparison, Less | LessOrEqual) { (args[1], args[0]) } else { (args[0], args[1]) };
    let nans = operators::nans(cx, args);
    let is_top_nan = nans[usize::from(!std::ptr::eq(top, args[0]))];
    if !is_top_nan || matches!(comparison, Equal | NotEqual) && nans.contains(&false) {
        return ordered;
    }
    let is_nan = arena.call(NumberOp::IsNan, &[top], Type::Boolean);
    let is_nan = if other.nullable { test(And, &[is_nan, test(IsNotNull, &[other])]) } else { is_nan };
    if comparison == NotEqual { test(Or, &[ordered, is_nan]) } else { test(And, &[ordered, test(Not, &[is_nan])]) }
}

/// The operations that every target writes by the same rule, from the description of its casts.
pub fn conversion<'a>(cx: &mut Lowering<'a>, op: LogicOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (value, on_error) = (call.args[0], if call.raises() { CastError::Raise } else { CastError::Null });
    let sql = match op {
        Parse(notation) if value.ty.is_float() => casts::spelled_float(cx, value, notation, call.ty, on_error)?,
        Parse(notation) => parse::parse(cx, value, notation, call.ty, on_error)?,
        Spell(spelling) => spell::spell(cx, value, spelling)?,
        _ => {
            let or_null = matches!(call.kind, ExprKind::Call { on_error: OnError::Null, .. });
            let value = cx.expr(value)?;
            let sql = if call.raises() { cx.plain_cast(value, call.ty)? } else { cx.cast_or_null(value, call.ty)? };
            if op == Convert(cast_digest(cx.dialect, call.ty, or_null)) {
                if or_null && cx.casts().has_try { cx.try_cast(value, call.ty)? } else { sql }
            } else {
                cx.guess(cx.needs_type(call, "engines cast text, fractions and booleans each in their own way"), sql)?
            }
        }
    };
    Ok(sql.typed(call.ty))
}

/// Whether every value is known to fit an exact type.
pub fn fits<'a>(cx: &Lowering<'a>, value: ExprRef<'a>, ty: Type<'a>) -> bool {
    !ir::cast_may_fail(value.ty, ty) || facts::of(cx, value).fits(ty)
}
