//! The plain operators, with only the casts and guards that a target needs. It converts operands by its [`Typing`].

use dialects::common::number::Typing;
use ir::op::NumberOp::{self, *};
use ir::op::{Comparison, LogicOp};
use ir::{Assumption, CastError, ExprKind, ExprRef, Literal, OnError, Result, Type};

use super::{Build, facts, on_error, shown_as};
use crate::lower::Lowering;
use crate::sql::Sql;

/// A number without the conversion that an operator would make by itself.
pub fn written<'a>(cx: &Lowering<'a>, operand: ExprRef<'a>) -> ExprRef<'a> {
    let ExprKind::Cast { implicit: true, .. } = operand.kind else { return operand };
    let (inner, ty) = (operand.args[0], operand.ty);
    let is_needless = match inner.ty.digits().zip(ty.digits()) {
        _ if operand.via.is_some() => false,
        Some(((_, from), (_, to))) if ty.is_decimal() => {
            from <= to && (!ir::cast_may_fail(inner.ty, ty) || facts::of(cx, inner).fits(ty))
        }
        Some(_) => inner.ty.is_integer() && inner.ty.integer_bits() <= ty.integer_bits(),
        None => inner.ty.is_numeric() && ty.is_float() && inner.ty != Type::Double,
    };
    if is_needless { inner } else { operand }
}

/// Lowers a number for a reader that wants only its value, and takes it in whatever type the target holds it.
pub fn value<'a>(cx: &mut Lowering<'a>, operand: ExprRef<'a>) -> Result<Sql<'a>> {
    let inner = written(cx, operand);
    let sql = cx.expr_as_held(inner)?;
    // A value of unknown type that is only taken as a double may be the narrowest integer.
    Ok(if inner.ty == Type::Double && inner.uncoerced().ty == Type::Unknown { sql.typed(Type::TinyInt) } else { sql })
}

pub fn result_type<'a>(cx: &Lowering<'a>, typing: &Typing, op: NumberOp, a: Type<'a>, b: Type<'a>) -> Type<'a> {
    if a == Type::Unknown || b == Type::Unknown {
        return Type::Unknown;
    }
    (typing.result)((cx.arena, cx.dialect), op, a, b).unwrap_or(Type::Unknown)
}

/// The operands of a call that is not on decimals, such that the target's `op` has the call's type. It may have a
/// wider integer type where that changes no value.
pub fn operands<'a>(cx: &mut Lowering<'a>, typing: &Typing, op: NumberOp, call: ExprRef<'a>) -> Result<[Sql<'a>; 2]> {
    let (left, right, ty) = (call.args[0], call.args[1], call.ty);
    if ty == Type::Unknown {
        return Ok([cx.expr(left)?, cx.expr(right)?]);
    }
    let (mut a, mut b) = (value(cx, left)?, value(cx, right)?);
    let held = result_type(cx, typing, op, a.ty, b.ty);
    let is_wider = ty.is_integer() && held.integer_bits() > ty.integer_bits();
    if held == ty || is_wider && (call.raises() || !may_wrap(cx, op, call)) {
        return Ok([a, b]);
    }
    // One operand of the result's type is often enough, and a constant needs no cast for that.
    let is_literal = |operand: ExprRef<'a>| operand.uncoerced().literal().is_some() && operand.size == 2;
    let is_enough = |a, b| result_type(cx, typing, op, a, b) == ty;
    if ty == Type::Double && is_literal(left) && is_enough(ty, b.ty) {
        a = cx.expr(left)?;
    } else if ty == Type::Double && is_literal(right) && is_enough(a.ty, ty) {
        b = cx.expr(right)?;
    } else {
        a = converted(cx, left, a)?;
        if result_type(cx, typing, op, ty, b.ty) != ty {
            b = converted(cx, right, b)?;
        }
    }
    Ok([a, b])
}

/// What [`value`] gave for `operand`, in the operand's own type.
fn converted<'a>(cx: &mut Lowering<'a>, operand: ExprRef<'a>, sql: Sql<'a>) -> Result<Sql<'a>> {
    if written(cx, operand).literal().is_some() { cx.expr(operand) } else { shown_as(cx, sql, operand.ty) }
}

/// The operands of a call on decimals, each typed as the target counts it.
pub fn decimal_operands<'a>(cx: &mut Lowering<'a>, typing: &Typing, call: ExprRef<'a>) -> Result<[Sql<'a>; 2]> {
    let (mut left, right) = (written(cx, call.args[0]), written(cx, call.args[1]));
    if !left.ty.is_decimal() && !right.ty.is_decimal() {
        left = call.args[0];
    }
    let mut lower = |operand: ExprRef<'a>| -> Result<Sql<'a>> {
        let counted = typing.counted(cx.dialect, operand, Type::Unknown);
        // A computed constant that the target counts by its value is written as that, which every version counts alike.
        let folded = dialects::decimal::constant_value(operand)
            .filter(|_| counted != Type::Unknown && operand.ty.is_decimal() && operand.literal().is_none())
            .map(|(digits, _)| cx.arena.alloc(cx.arena.literal(Literal::Decimal(digits), counted).at(operand.place())));
        let sql = cx.expr_as_held(folded.unwrap_or(operand))?;
        Ok(if counted == Type::Unknown { sql } else { sql.typed(counted) })
    };
    Ok([lower(left)?, lower(right)?])
}

/// The target's operator, with the type that it gives.
pub fn apply<'a>(cx: &Lowering<'a>, typing: &Typing, op: NumberOp, [a, b]: [Sql<'a>; 2]) -> Result<Sql<'a>> {
    let sql = match op {
        Add => sql!(cx, "$0 + $1", a, b),
        Subtract => sql!(cx, "$0 - $1", a, b),
        Multiply => sql!(cx, "$0 * $1", a, b),
        Divide => sql!(cx, "$0 / $1", a, b),
        IntegerDivide => sql!(cx, "$0 DIV $1", a, b),
        _ => sql!(cx, "$0 % $1", a, b),
    };
    Ok(sql?.typed(result_type(cx, typing, op, a.ty, b.ty)))
}

/// Whether the call must give NULL for a divisor that can be zero.
pub fn needs_zero_guard<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> bool {
    !call.raises() && !facts::of(cx, call.args[1]).is_nonzero() && !cx.assumes(Assumption::NonzeroDivisors)
}

/// The lowered second operand of `call`, as NULL where it is zero.
pub fn divisor<'a>(cx: &Lowering<'a>, call: ExprRef<'a>, sql: Sql<'a>) -> Result<Sql<'a>> {
    if !needs_zero_guard(cx, call) {
        return Ok(sql);
    }
    without_zero(cx, sql)
}

pub fn without_zero<'a>(cx: &Lowering<'a>, sql: Sql<'a>) -> Result<Sql<'a>> {
    // Most planners expand NULLIF into a CASE.
    Ok(cx.comparison(LogicOp::NullIf, &[cx.repeated(sql)?, cx.integer(0)])?.typed(sql.ty))
}

/// Whether an integer result can lie outside its type.
pub fn may_wrap<'a>(cx: &Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> bool {
    let Some((least, _)) = call.ty.integer_range() else { return false };
    let may_be = |position: usize, value: f64| {
        let facts = facts::of(cx, call.args[position]);
        facts.low <= value && value <= facts.high
    };
    match op {
        Add | Subtract | Multiply => !facts::of(cx, call).fits(call.ty),
        Negate | Abs => may_be(0, least as f64),
        IntegerDivide => call.args[0].ty.is_integer() && may_be(1, -1.0) && may_be(0, least as f64),
        Round(_) => {
            call.args[0].ty.is_integer()
                && call.args.get(1).is_some_and(|digits| facts::of(cx, digits).low < 0.0)
                && facts::of(cx, call.args[0]).magnitude() * 2.0 >= -(least as f64)
        }
        _ => false,
    }
}

/// Whether `--strict` asks for a wrap round that the call can make.
pub fn must_wrap<'a>(cx: &Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Result<bool> {
    if !cx.options.strict || on_error(call) != OnError::Lenient {
        return Ok(false);
    }
    must_heed_overflow(cx, op, call)
}

/// Whether the call must give NULL for an integer overflow that it can make.
pub fn overflows_to_null<'a>(cx: &Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Result<bool> {
    Ok(on_error(call) == OnError::Null && must_heed_overflow(cx, op, call)?)
}

fn must_heed_overflow<'a>(cx: &Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Result<bool> {
    if call.ty == Type::Unknown && matches!(op, Add | Subtract | Multiply | Negate | Abs) {
        return Err(cx.needs_type(call, "integers overflow at a limit that their type sets"));
    }
    Ok(may_wrap(cx, op, call))
}

/// An integer call that is computed in a wider type, so that an overflow wraps round or gives NULL as it should.
pub fn in_wider_type<'a>(cx: &Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> ExprRef<'a> {
    let (b, arena) = (Build(cx.arena), cx.arena);
    if op == IntegerDivide && call.ty == Type::BigInt {
        let (dividend, divisor) = (call.args[0], call.args[1]);
        let nonzero = arena.call(LogicOp::NullIf, &[divisor, b.constant(0, divisor.ty)], divisor.ty);
        let opposite = b.like(call, Negate, &[dividend], call.ty);
        return b.case(&[b.is(divisor, Comparison::Equal, -1), opposite, b.binary(dividend, op, nonzero)]);
    }
    let first = b.cast(call.args[0], if call.ty == Type::BigInt { Type::Decimal(19, 0) } else { Type::BigInt });
    let wide = match call.args.get(1) {
        Some(digits) if matches!(op, Round(_)) => {
            b.call(op, &[first, digits], if first.ty.is_decimal() { Type::Decimal(20, 0) } else { first.ty })
        }
        Some(divisor) if op == IntegerDivide => b.lenient(op, &[first, b.cast(divisor, first.ty)], first.ty),
        Some(second) => b.binary(first, op, second.unwidened()),
        None => b.unary(op, first),
    };
    arena.coerce(wide, call.ty, if on_error(call) == OnError::Null { CastError::Null } else { CastError::Lenient })
}

/// `-x` or `ABS(x)`.
pub fn unary<'a>(cx: &mut Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let x = if may_wrap(cx, op, call) { cx.expr(call.args[0]) } else { cx.expr_as_held(call.args[0]) }?;
    Ok(if op == Abs { sql!(cx, "ABS($0)", x) } else { sql!(cx, "-$0", x) }?.typed(x.ty))
}

/// The multiple of `b` that a decimal has reached, so that their quotient has no fraction for anything to round.
pub fn without_remainder<'a>(cx: &Lowering<'a>, typing: &Typing, a: Sql<'a>, b: Sql<'a>) -> Result<Sql<'a>> {
    let rest = apply(cx, typing, Remainder, [cx.repeated(a)?, cx.repeated(b)?])?;
    apply(cx, typing, Subtract, [a, rest])
}

/// `IntegerDivide` of decimals, whose divisor has its guard.
pub fn decimal_quotient<'a>(
    cx: &mut Lowering<'a>,
    typing: &Typing,
    call: ExprRef<'a>,
    [a, b]: [Sql<'a>; 2],
) -> Result<Sql<'a>> {
    let whole = apply(cx, typing, Divide, [without_remainder(cx, typing, a, b)?, b])?;
    if call.raises() || facts::of(cx, call).fits(call.ty) {
        return cx.plain_cast(whole, call.ty);
    }
    let whole = cx.opaque(whole, whole.ty);
    cx.expr(Build(cx.arena).wrapped(whole, call.ty))
}

/// The result of a `DIV` that gives a `BIGINT`, cast where it would hold what the call's type does not.
pub fn narrowed_quotient<'a>(cx: &Lowering<'a>, call: ExprRef<'a>, sql: Sql<'a>) -> Result<Sql<'a>> {
    let is_narrow = call.ty != Type::BigInt && may_wrap(cx, IntegerDivide, call);
    if is_narrow { cx.plain_cast(sql, call.ty) } else { Ok(sql.typed(Type::BigInt)) }
}

/// Whether an operand is text, which some targets convert by themselves as the source does.
pub fn converts_text(call: ExprRef<'_>) -> bool {
    call.args.iter().any(|arg| arg.uncoerced().ty == Type::String)
}
