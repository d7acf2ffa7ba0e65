//! Functions of doubles.

use dialects::flink::types::as_decimal;
use ir::op::NumberOp::{self, *};
use ir::op::RealFunction::{Acosh, Asinh, Atanh, Cbrt, ExpMinusOne, Sqrt};
use ir::{ExprRef, Result, Type};

use super::{facts, shown_as, value, zero};
use crate::flink::by_table;
use crate::flink::types::unwidened;
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let arena = cx.arena;
    match op {
        Ln | Log2 | Log10 | Log => {
            let args = arena.try_collect(call.args.iter().map(|arg| positive(cx, arg)))?;
            let name = match op {
                Ln => "LN",
                Log2 => "LOG2",
                Log10 => "LOG10",
                _ => "LOG",
            };
            Ok(cx.function(name, args))
        }
        WidthBucket => bucket(cx, call),
        // Adding one loses no digits that matter of a number with few places.
        LnOnePlus if matches!(as_decimal(unwidened(call.args[0]).ty), Some((_, ..=4))) => of_any_numbers(cx, op, call),
        LnOnePlus if facts::of(cx, call.args[0]).may_be_infinite => {
            let (x, of_finite) = (cx.expr(call.args[0])?, by_table(cx, op, call)?);
            sql!(cx, "CASE WHEN $0 > 1E308 THEN LN($0) ELSE $1 END", x, of_finite)
        }
        // Flink computes a power, which is positive for minus infinity.
        Real(Sqrt)
            if let x = facts::of(cx, call.args[0])
                && x.may_be_infinite
                && x.low < 0.0 =>
        {
            let x = cx.expr(call.args[0])?;
            sql!(cx, "SQRT(GREATEST($0, -1))", x)
        }
        Atan2 => {
            let args = arena.try_collect(call.args.iter().map(|arg| {
                let sql = cx.expr(arg)?;
                zero::unsigned(cx, arg, sql)
            }))?;
            Ok(cx.function("ATAN2", args))
        }
        // SIGN keeps its argument's type, and fails on a NULL decimal.
        Sign => {
            let x = cx.expr(call.args[0])?;
            let x = if x.ty.is_decimal() { cx.plain_cast(x, Type::Double)? } else { x };
            let x = if matches!(x.ty, Type::TinyInt | Type::SmallInt) { cx.plain_cast(x, Type::Int)? } else { x };
            shown_as(cx, sql!(cx, "SIGN($0)", x)?.typed(x.ty), call.ty)
        }
        // These recipes compute with their arguments, so they need them as doubles.
        Real(Cbrt | ExpMinusOne | Asinh | Acosh | Atanh) => by_table(cx, op, call),
        Real(_) | Power | Hypot | Factorial | IsNan | BitCount | BitAt | ToHex | ToBinary | RealLog => {
            of_any_numbers(cx, op, call)
        }
        _ => by_table(cx, op, call),
    }
}

fn of_any_numbers<'a>(cx: &mut Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let args = cx.arena.collect(call.args.iter().map(|arg| any_number(arg)));
    by_table(cx, op, cx.arena.alloc(call.with_args(args)))
}

/// An argument for one of Flink's functions, which convert any number by themselves.
fn any_number(arg: ExprRef<'_>) -> ExprRef<'_> {
    if arg.uncoerced().ty == Type::Unknown { arg.uncoerced() } else { unwidened(arg) }
}

/// The argument, as NULL where it is zero or less. NaN stays.
fn positive<'a>(cx: &mut Lowering<'a>, arg: ExprRef<'a>) -> Result<Sql<'a>> {
    let (x, facts) = (cx.expr_as_held(any_number(arg))?, facts::of(cx, arg));
    if facts.low >= 0.0 {
        return if facts.is_nonzero() { Ok(x) } else { sql!(cx, "NULLIF($0, 0)", x) };
    }
    // GREATEST names the value once, but fails on a NULL decimal that it has to widen, and rounds a long fraction.
    let is_kept = match x.ty {
        Type::Decimal(precision, scale) => precision - scale >= 10,
        ty => ty != Type::Unknown,
    };
    if is_kept && (facts.may_be_nan || x.size > 5 && !x.volatile) {
        return sql!(cx, "NULLIF(GREATEST($0, 0), 0)", x);
    }
    // Beside a decimal, NaN is the greatest number.
    if x.ty == Type::Unknown {
        sql!(cx, "CASE WHEN $0 > 0.0 THEN $0 END", x)
    } else {
        sql!(cx, "CASE WHEN $0 > 0 THEN $0 END", x)
    }
}

fn bucket<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let [start, end, count] = [1, 2, 3].map(|position| facts::of(cx, call.args[position]));
    let is_plain = start.high < end.low && count.low >= 1.0 && !call.args[1..].iter().any(|arg| arg.nullable);
    let args = cx.arena.try_collect(call.args.iter().enumerate().map(|(position, &arg)| match position {
        0 => cx.expr(arg),
        _ if is_plain && arg.uncoerced().integer().is_some_and(|integer| integer.unsigned_abs() < 1 << 30) => {
            value(cx, arg)
        }
        _ => cx.expr(arg),
    }))?;
    let sql = if is_plain {
        sql!(cx, "CASE WHEN $0 < $1 THEN 0 WHEN $0 >= $2 THEN $3 + 1
                  WHEN $0 < $2 THEN CAST($3 * ($0 - $1) / ($2 - $1) AS BIGINT) + 1 END"; args)
    } else {
        sql!(cx, "CASE WHEN $3 > 0 AND $1 <> $2 THEN CASE WHEN ($0 - $1) * SIGN($2 - $1) < 0 THEN 0
                  WHEN ($0 - $2) * SIGN($2 - $1) >= 0 THEN $3 + 1
                  WHEN ABS($0) < 1E308 THEN CAST($3 * ($0 - $1) / ($2 - $1) AS BIGINT) + 1 END END"; args)
    };
    shown_as(cx, sql?.typed(Type::BigInt), call.ty)
}
