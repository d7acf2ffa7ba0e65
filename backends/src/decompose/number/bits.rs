//! Shifts and counts of bits. A target has one of the two kinds of shift.

use ir::op::Comparison::GreaterOrEqual;
use ir::op::NumberOp::{self, *};
use ir::op::{BitOperator, Shift, TextOp};
use ir::{ExprRef, Type};

use super::{Build, facts};
use crate::lower::Lowering;

const AND: NumberOp = Bitwise(BitOperator::And);

pub fn rule<'a>(cx: &Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Option<ExprRef<'a>> {
    let (b, x) = (Build(cx.arena), call.args[0]);
    let (width, n) = (i64::from(x.ty.integer_bits().unwrap_or(64)), call.args[call.args.len() - 1]);
    let known = facts::of(cx, n);
    let is_within = known.low >= 0.0 && known.high < width as f64;
    let long = b.cast(x, Type::BigInt);
    let shifted =
        |direction, value: ExprRef<'a>, distance| b.call(NumberOp::Shift(direction), &[value, distance], value.ty);
    Some(match op {
        NumberOp::Shift(direction) => {
            let distance = match n.integer() {
                _ if is_within => n,
                Some(distance) => cx.arena.integer(distance & (width - 1)),
                None => b.by(n, AND, width - 1),
            };
            b.call(ShiftOut(direction), &[x, distance], call.ty)
        }
        ShiftOut(direction) if is_within && width >= 32 => shifted(direction, x, n),
        ShiftOut(direction) => {
            let bits =
                if direction == Shift::RightUnsigned && width < 64 { b.by(long, AND, (1 << width) - 1) } else { long };
            let near = shifted(direction, bits, n);
            let far = if direction == Shift::Right {
                shifted(direction, long, cx.arena.integer(63))
            } else {
                b.by(long, AND, 0)
            };
            b.wrapped(if known.high < 64.0 { near } else { b.case(&[b.is(n, GreaterOrEqual, 64), far, near]) }, call.ty)
        }
        BitCount => {
            let digits = b.call(ToBinary, &[long], Type::String);
            let ones = b.call(TextOp::Replace, &[digits, cx.arena.string("0"), cx.arena.string("")], Type::String);
            b.call(TextOp::Length, &[ones], Type::Int)
        }
        BitCountWithin if n.integer() == Some(64) || facts::of(cx, x).low >= 0.0 && !n.nullable => {
            b.call(BitCount, &[x], call.ty)
        }
        BitCountWithin => {
            let unused = b.binary(cx.arena.integer(64), Subtract, n.uncoerced());
            b.call(BitCount, &[shifted(Shift::Left, x, unused)], call.ty)
        }
        BitAt => b.cast(b.by(shifted(Shift::Right, if width < 32 { long } else { x }, n), AND, 1), call.ty),
        _ => return None,
    })
}
