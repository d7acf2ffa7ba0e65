//! Bitwise operators and shifts. Flink has none, so they are arithmetic that wraps round, or work on binary digits.

use ir::op::NumberOp::{self, Add, Divide, Multiply, Remainder, Subtract};
use ir::op::{BitOperator, Shift};
use ir::{ExprRef, Result, Type};

use super::{apply, facts, radix, shown_as, value};
use crate::lower::Lowering;
use crate::sql::Sql;

/// An integer operand.
#[derive(Clone, Copy)]
struct Operand<'a> {
    sql: Sql<'a>,
    may_be_negative: bool,
}

pub fn lower<'a>(cx: &mut Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let Some(width) = call.ty.integer_bits() else {
        return Err(cx.needs_type(call, "the exact form depends on the width of the integers"));
    };
    let sql = match op {
        NumberOp::Bitwise(operator) => bitwise(cx, operator, call, width)?,
        NumberOp::Shift(direction) => shift(cx, direction, call, width)?,
        _ => {
            let x = value(cx, call.args[0])?;
            apply(cx, Subtract, cx.integer(-1), x)?
        }
    };
    shown_as(cx, sql, call.ty)
}

fn operand<'a>(cx: &mut Lowering<'a>, arg: ExprRef<'a>) -> Result<Operand<'a>> {
    Ok(Operand { sql: cx.expr(arg)?, may_be_negative: facts::of(cx, arg).low < 0.0 })
}

/// The number that the lowest `count` bits make, with `count` from 1 to 63.
fn low_bits<'a>(cx: &Lowering<'a>, x: Operand<'a>, count: u32) -> Result<Sql<'a>> {
    if count == 63 {
        return Ok(
            sql!(cx, "CASE WHEN $0 < 0 THEN $0 + 9223372036854775807 + 1 ELSE $0 END", x.sql)?.typed(Type::BigInt)
        );
    }
    let modulus = cx.integer(1 << count);
    let rest = apply(cx, Remainder, x.sql, modulus)?;
    match count {
        _ if !x.may_be_negative => Ok(rest),
        1 => Ok(sql!(cx, "ABS($0)", rest)?.typed(rest.ty)),
        _ => apply(cx, Remainder, apply(cx, Add, rest, modulus)?, modulus),
    }
}

fn bitwise<'a>(cx: &mut Lowering<'a>, operator: BitOperator, call: ExprRef<'a>, width: u32) -> Result<Sql<'a>> {
    let (left, right) = (call.args[0], call.args[1]);
    let (variable, mask) = match (left.integer(), right.integer()) {
        (Some(a), Some(b)) => {
            return Ok(cx.integer(match operator {
                BitOperator::And => a & b,
                BitOperator::Or => a | b,
                BitOperator::Xor => a ^ b,
            }));
        }
        (Some(mask), None) => (right, mask),
        (None, Some(mask)) => (left, mask),
        (None, None) => {
            let (a, b) = (value(cx, left)?, value(cx, right)?);
            return by_digits(cx, operator, a, b, width);
        }
    };
    let x = operand(cx, variable)?;
    let common = masked(cx, x, mask)?;
    match operator {
        BitOperator::And => Ok(common),
        BitOperator::Or => apply(cx, Subtract, apply(cx, Add, x.sql, cx.integer(mask))?, common),
        BitOperator::Xor => {
            let twice = apply(cx, Multiply, cx.integer(2), shown_as(cx, common, call.ty)?)?;
            apply(cx, Subtract, apply(cx, Add, x.sql, cx.integer(mask))?, twice)
        }
    }
}

/// `x & mask`. Each run of ones is the bits below its top less the bits below its bottom.
fn masked<'a>(cx: &Lowering<'a>, x: Operand<'a>, mask: i64) -> Result<Sql<'a>> {
    let mut sum = (mask < 0).then_some(x.sql);
    for edge in (1..64).rev().filter(|edge| (mask >> edge ^ mask >> (edge - 1)) & 1 == 1) {
        let term = low_bits(cx, x, edge)?;
        let op = if mask >> edge & 1 == 1 { Subtract } else { Add };
        sum = Some(sum.map_or(Ok(term), |sum| apply(cx, op, sum, term))?);
    }
    sum.map_or_else(|| apply(cx, Remainder, x.sql, cx.integer(1)), Ok)
}

/// Writes both numbers' binary digits in a row, so that each digit of the first finds its partner 64 places on.
fn by_digits<'a>(cx: &Lowering<'a>, operator: BitOperator, a: Sql<'a>, b: Sql<'a>, width: u32) -> Result<Sql<'a>> {
    let row = sql!(cx, "LPAD(BIN($0), 64, '0') || LPAD(BIN($1), 64, '0')", a, b)?;
    let row = match operator {
        BitOperator::And => sql!(cx, "REGEXP_REPLACE($0, '1(?=.{63}0)', '0')", row),
        BitOperator::Or => sql!(cx, "REGEXP_REPLACE($0, '0(?=.{63}1)', '1')", row),
        BitOperator::Xor => {
            sql!(
                cx,
                "REPLACE(REGEXP_REPLACE(REGEXP_REPLACE($0, '1(?=.{63}1)', 'x'), '0(?=.{63}1)', '1'), 'x', '0')",
                row
            )
        }
    }?;
    let half = |start: i64| {
        radix::read_hex(cx, radix::binary_to_hex(cx, sql!(cx, "SUBSTR($0, $1, 32)", row, cx.integer(start))?)?)
    };
    if width <= 32 { half(33) } else { radix::join_halves(cx, half(1)?, half(33)?) }
}

fn shift<'a>(cx: &mut Lowering<'a>, direction: Shift, call: ExprRef<'a>, width: u32) -> Result<Sql<'a>> {
    let x = operand(cx, call.args[0])?;
    let constant = call.args[1].integer().map(|distance| distance.rem_euclid(width.into()) as u32);
    let direction = if direction == Shift::RightUnsigned && !x.may_be_negative { Shift::Right } else { direction };
    let distance = match (constant, direction) {
        (Some(0), _) => return Ok(x.sql),
        (Some(distance), Shift::Left) => return apply(cx, Multiply, x.sql, cx.integer(1 << distance)),
        (Some(distance @ ..63), Shift::Right) => {
            let multiple =
                if x.may_be_negative { apply(cx, Subtract, x.sql, low_bits(cx, x, distance)?)? } else { x.sql };
            return apply(cx, Divide, multiple, cx.integer(1 << distance));
        }
        (Some(distance), _) => cx.integer(distance.into()),
        (None, _) => {
            let distance = operand(cx, call.args[1])?;
            low_bits(cx, distance, width.ilog2())?
        }
    };
    if width == 32 {
        let power = sql!(cx, "CAST(POWER(2, $0) AS BIGINT)", distance)?.typed(Type::BigInt);
        return match direction {
            Shift::Left => apply(cx, Multiply, x.sql, power),
            Shift::Right => Ok(sql!(cx, "FLOOR($0 / POWER(2, $1))", x.sql, distance)?.typed(Type::Double)),
            Shift::RightUnsigned => apply(cx, Divide, low_bits(cx, x, 32)?, power),
        };
    }
    // BIGINT holds -2^63, but not 2^63.
    let minus_power = sql!(cx, "CAST(-POWER(2, $0) AS BIGINT)", distance)?;
    let sql = match direction {
        Shift::Left => sql!(cx, "-$0 * $1", x.sql, minus_power),
        Shift::Right => sql!(cx, "CASE WHEN $0 < 0 THEN -(($0 + 1) / $1) - 1 ELSE -($0 / $1) END", x.sql, minus_power),
        Shift::RightUnsigned => sql!(
            cx,
            "CASE WHEN $0 < 0 THEN -(($0 + 1) / $1) - 1 - 2 * CAST(-POWER(2, 63 - $2) AS BIGINT) ELSE -($0 / $1) END",
            x.sql,
            minus_power,
            distance
        ),
    };
    Ok(sql?.typed(Type::BigInt))
}
