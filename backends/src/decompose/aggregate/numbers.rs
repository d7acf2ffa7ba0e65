//! Sums, means, extremes and bits of numbers.

use ir::op::AggregateOp::{self, *};
use ir::op::{BitOperator, Comparison, NumberOp};
use ir::*;

use super::{Rows, count_is};
use crate::decompose::number::facts;
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn decompose<'a>(
    cx: &Lowering<'a>,
    rows: Rows<'a>,
    op: AggregateOp,
    call: ExprRef<'a>,
) -> Result<Option<ExprRef<'a>>> {
    let (arena, value) = (cx.arena, call.args[0]);
    let wide = |op, ty| rows.apply(arena, op, &[arena.coerce(value, ty, CastError::Lenient)], ty);
    let narrowed = |value, on_error| arena.coerce(value, call.ty, on_error);
    let negated = |value: ExprRef<'a>| arena.call(NumberOp::Negate, &[value], value.ty);
    let may_be_nan = || call.args.last().is_some_and(|key| facts::of(cx, key).may_be_nan);
    Ok(Some(match (op, call.ty) {
        (Sum | Average, Type::Float) => narrowed(wide(op, Type::Double), CastError::Lenient),
        // As with `+`, the target may fail where an `INT` would wrap round.
        (Sum, Type::Int) if !cx.options.strict => narrowed(wide(Sum, Type::BigInt), CastError::Raise),
        (Sum, Type::TinyInt | Type::SmallInt | Type::Int) => narrowed(wide(Sum, Type::BigInt), CastError::Lenient),
        (Average, ty) if ty.is_integer() => {
            let kind = ExprKind::Call { op: NumberOp::IntegerDivide.into(), on_error: OnError::Raise, spelling: "" };
            let args = arena.slice(&[wide(Sum, Type::BigInt), rows.count(arena, &[value])]);
            narrowed(arena.alloc(Expr::new(kind, args, Type::BigInt)), CastError::Raise)
        }
        (MaxNumber, ty) if may_be_nan() => negated(rows.apply(arena, Min, &[negated(value)], ty)),
        (MaxNumber, ty) => rows.apply(arena, Max, call.args, ty),
        (MaxByNumber, ty) if may_be_nan() => rows.apply(arena, MinBy, &[value, negated(call.args[1])], ty),
        (MaxByNumber, ty) => rows.apply(arena, MaxBy, call.args, ty),
        (BitAnd | BitOr | BitXor, _) => bit_by_bit(cx, rows, op, call)?,
        _ => return Ok(None),
    }))
}

/// Each bit is aggregated on its own.
fn bit_by_bit<'a>(cx: &Lowering<'a>, rows: Rows<'a>, op: AggregateOp, call: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let (arena, value) = (cx.arena, call.args[0].unwidened());
    let Some(bits) = value.ty.integer_bits() else {
        return Err(cx.needs_type(call, "the target has no such aggregate, so each bit is written out"));
    };
    let ty = if bits == 64 { Type::BigInt } else { Type::Int };
    let number = |number| arena.coerce(arena.integer(number), ty, CastError::Lenient);
    let bitwise = |operator, a, b| arena.call(NumberOp::Bitwise(operator), &[a, b], ty);
    let value = arena.coerce(value, ty, CastError::Lenient);
    let of_bit = |bit: u32| {
        let is_sign = bit + 1 == bits;
        let weight = number(if is_sign { -1 << bit } else { 1 << bit });
        let alone = bitwise(BitOperator::And, value, weight);
        if op != BitXor {
            return rows.apply(arena, if (op == BitOr) != is_sign { Max } else { Min }, &[alone], ty);
        }
        let ones = rows.count(arena, &[arena.case(&[count_is(arena, alone, Comparison::NotEqual, 0), value])]);
        let one = arena.coerce(arena.integer(1), Type::BigInt, CastError::Lenient);
        let parity = arena.call(NumberOp::Bitwise(BitOperator::And), &[ones, one], Type::BigInt);
        arena.case(&[count_is(arena, parity, Comparison::Equal, 1), weight, number(0)])
    };
    let all = (1..bits).fold(of_bit(0), |all, bit| bitwise(BitOperator::Or, all, of_bit(bit)));
    let has_values = (op == BitXor).then(|| count_is(arena, rows.count(arena, &[value]), Comparison::Greater, 0));
    Ok(arena.coerce(super::masked(arena, has_values, all), call.ty, CastError::Raise))
}

/// For a target whose sum of `BIGINT` fails on overflow or wraps round, where the call must not: the sum in decimals.
/// `None` if the plain sum will do.
pub fn wrapping_sum<'a>(cx: &Lowering<'a>, rows: Rows<'a>, call: ExprRef<'a>, raises: bool) -> Option<ExprRef<'a>> {
    let (arena, value) = (cx.arena, call.args[0].unwidened());
    let on_error = match call.aggregate()?.on_error {
        _ if call.ty != Type::BigInt || value.ty != Type::BigInt => return None,
        OnError::Null => CastError::Null,
        OnError::Lenient if raises && cx.options.strict => CastError::Lenient,
        _ => return None,
    };
    let value = arena.coerce(value, Type::Decimal(19, 0), CastError::Lenient);
    Some(arena.coerce(rows.apply(arena, Sum, &[value], Type::Decimal(29, 0)), call.ty, on_error))
}

/// The mean of decimals, rounded once to the call's scale. `mean_type` gives the type of the target's own mean.
pub fn mean_of_decimals<'a>(
    cx: &mut Lowering<'a>,
    call: ExprRef<'a>,
    mean_type: fn(u8, u8) -> Type<'static>,
    with_clauses: impl FnOnce(&mut Lowering<'a>, Sql<'a>) -> Result<Sql<'a>>,
) -> Result<Sql<'a>> {
    /// Enough digits that a second rounding changes nothing, for any number of rows there can be.
    const SPARE_DIGITS: u8 = 12;
    let value = cx.expr(call.args[0])?;
    let held = if value.ty.is_decimal() { value.ty } else { call.args[0].ty };
    let (Type::Decimal(_, scale), Type::Decimal(own_precision, own_scale)) = (call.ty, held) else {
        return with_clauses(cx, cx.function("avg", &[value]));
    };
    let whole = own_precision - own_scale;
    // A sum has all the digits on some targets, though its values need fewer.
    let whole = match call.args[0].ty.digits() {
        Some((precision, own)) if whole + scale > Type::MAX_PRECISION => whole.min(precision - own),
        _ => whole,
    };
    let finest = Type::MAX_PRECISION - whole;
    let result = |input: u8| mean_type(whole + input, input);
    let gives = |input: &u8| matches!(result(*input), Type::Decimal(_, given) if given == scale);
    let exact = (own_scale..=scale.min(finest)).find(gives);
    let input = exact.unwrap_or((scale + SPARE_DIGITS).min(finest).max(own_scale));
    let value = if (whole + input, input) == (own_precision, own_scale) {
        value
    } else {
        cx.plain_cast(value, Type::Decimal(whole + input, input))?
    };
    let mean = with_clauses(cx, cx.function("avg", &[value]))?.typed(result(input));
    if exact.is_some() { Ok(mean) } else { cx.plain_cast(mean, call.ty) }
}
