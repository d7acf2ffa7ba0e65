//! Remainders that are not negative, and the division of floats by zero.

use ir::op::Comparison::{Equal, Less};
use ir::op::NumberOp::{self, *};
use ir::{Assumption, ExprRef, Type};

use super::{Build, facts};
use crate::lower::Lowering;

pub fn rule<'a>(cx: &Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> ExprRef<'a> {
    if matches!(op, FloatDivide | FloatRemainder) { of_floats(cx, op, call) } else { shifted(cx, op, call) }
}

fn of_floats<'a>(cx: &Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> ExprRef<'a> {
    let b = Build(cx.arena);
    // A quotient or remainder of doubles, rounded to FLOAT, is that of the floats.
    let (x, n) = (b.cast(call.args[0], Type::Double), b.cast(call.args[1], Type::Double));
    let plain = b.binary(x, if op == FloatDivide { Divide } else { Remainder }, n);
    if facts::of(cx, n).is_nonzero() || cx.assumes(Assumption::NonzeroDivisors) {
        return b.cast(plain, call.ty);
    }
    // The power is the infinity with the sign of the zero.
    let factor = if op == FloatDivide { b.by(n, Power, -1) } else { b.double(f64::NAN) };
    b.cast(b.case(&[b.is(n, Equal, 0), b.binary(x, Multiply, factor), plain]), call.ty)
}

/// Whether both kinds of remainder lie from 0 up to the divisor, with no sum that rounds or wraps round.
pub fn is_modulus<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> bool {
    let divisor = facts::of(cx, call.args[1]);
    let is_exact = call.ty.is_exact() || divisor.whole && facts::of(cx, call.args[0]).whole;
    let limit = if call.ty == Type::Float { 1e6 } else { 1e9 };
    is_exact
        && divisor.low >= 0.0
        && (divisor.high <= limit || call.ty.is_exact() && call.ty != Type::Int && divisor.high < 4e18)
}

fn shifted<'a>(cx: &Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> ExprRef<'a> {
    let b = Build(cx.arena);
    let is_modulus = is_modulus(cx, call);
    let widened = |arg: ExprRef<'a>| {
        if arg.ty.integer_bits() < Some(32) && arg.ty.is_integer() { b.cast(arg, Type::Int) } else { arg }
    };
    let (x, n) = (widened(call.args[0]), widened(call.args[1]));
    let apply = |a, op, n| {
        let plain = b.binary(a, op, n);
        b.like(call, op, plain.args, plain.ty)
    };
    let rest = apply(x, Remainder, n);
    let result = match op {
        _ if facts::of(cx, x).low >= 0.0 && (is_modulus || op == PositiveRemainder) => rest,
        ShiftedRemainder if is_modulus => b.like(call, PositiveRemainder, &[x, n], rest.ty),
        _ if is_modulus || op == ShiftedRemainder => apply(apply(rest, Add, n), Remainder, n),
        _ => b.case(&[b.is(rest, Less, 0), b.cast(apply(apply(rest, Add, n), Remainder, n), rest.ty), rest]),
    };
    b.cast(result, call.ty)
}
