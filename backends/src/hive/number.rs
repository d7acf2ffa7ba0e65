//! Arithmetic and mathematics. Hive's integers wrap round, and a zero divisor gives NULL, except in `DIV`.

use dialects::hive::number::{TYPING, rounded_type};
use dialects::recipe::Precedence;
use ir::op::BitOperator;
use ir::op::NumberOp::{self, *};
use ir::{ExprRef, OnError, Result, Type};

use crate::decompose::number::decimal::Decimals;
use crate::decompose::number::operators::{self, apply, may_wrap};
use crate::decompose::number::{self as shared, Build, extremes, facts, on_error, remainder, rounding};
use crate::lower::Lowering;
use crate::sql::Sql;

const DECIMALS: Decimals = Decimals { typing: &TYPING, rounded_type, folds_constants: true, promotes: false };

pub fn lower<'a>(cx: &mut Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let b = Build(cx.arena);
    if shared::is_always_null(op, call) {
        return cx.expr(cx.arena.null(call.ty));
    }
    if operators::overflows_to_null(cx, op, call)? {
        return cx.expr(operators::in_wider_type(cx, op, call));
    }
    match op {
        Add | Subtract | Multiply | Divide | Remainder | ShiftedRemainder => operator(cx, op, call),
        PositiveRemainder if remainder::is_modulus(cx, call) => operator(cx, ShiftedRemainder, call),
        IntegerDivide => quotient(cx, call),
        Negate | Abs if operators::converts_text(call) => cx.by_table(op, shared::unguarded(cx, call)),
        // These become an INT and a double.
        Abs if matches!(call.ty, Type::TinyInt | Type::SmallInt | Type::Float) => {
            let size = operators::unary(cx, op, call)?;
            let is_wider = call.ty.is_integer() && !may_wrap(cx, op, call);
            if is_wider { Ok(size.typed(Type::Int)) } else { cx.plain_cast(size, call.ty) }
        }
        // Hive 2's function makes a positive number of a decimal zero.
        Abs if call.ty.is_decimal() && !cx.since(dialects::hive::HIVE_3) && !call.traits.has(ir::Traits::VOLATILE) => {
            let x = cx.expr(call.args[0])?;
            Ok(sql!(cx, "IF($0 = 0, $0, ABS($0))", x)?.typed(x.ty))
        }
        Negate | Abs => operators::unary(cx, op, call),
        Sign if (call.args[0].ty, call.ty) == (Type::Double, Type::Double) => {
            let x = cx.expr(call.args[0].unwidened())?;
            let x = if x.ty.is_decimal() { cx.plain_cast(x, Type::Double)? } else { x };
            // The sign of NaN is -1.
            let may_be_nan = facts::of(cx, call.args[0]).may_be_nan;
            if may_be_nan {
                sql!(cx, "IF(CAST($0 AS STRING) = 'NaN', $0, SIGN($0))", x)
            } else {
                sql!(cx, "SIGN($0)", x)
            }
        }
        Greatest | Least | GreatestOfAll | LeastOfAll if call.ty.is_nested() => {
            Err(cx.refuse(call, "Hive's GREATEST and LEAST take no arrays or structs"))
        }
        GreatestOfAll | LeastOfAll if call.args.len() > 1 => extremes::plain(cx, op, call),
        Round(mode) => rounding::lower(cx, mode, shared::unguarded(cx, call), rounded_type),
        Log if facts::of(cx, call.args[0]).low > 1.0 => {
            cx.by_table(LogAboveOne, b.call(LogAboveOne, call.args, call.ty))
        }
        Log => {
            let ln = |position: usize| cx.arena.call(Ln, &[call.args[position]], Type::Double);
            cx.expr(b.binary(ln(1), FloatDivide, ln(0)))
        }
        // `^` binds more tightly than arithmetic.
        Bitwise(BitOperator::Xor) => {
            let [left, right] = operators::operands(cx, &TYPING, Add, call)?.map(|operand| match operand.precedence {
                Precedence::Sign | Precedence::Atom => operand,
                _ => operand.in_parentheses(cx.arena),
            });
            Ok(sql!(cx, "$0 ^ $1", left, right)?.typed(operators::result_type(cx, &TYPING, Add, left.ty, right.ty)))
        }
        _ if on_error(call) == OnError::Null => shared::unless_invalid(cx, op, call),
        _ => cx.by_table(op, call),
    }
}

fn operator<'a>(cx: &mut Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if operators::converts_text(call)
        && let Some(sql) = cx.native(op, call)?
    {
        return Ok(sql);
    }
    let write = |cx: &Lowering<'a>, [a, b]: [Sql<'a>; 2]| match op {
        ShiftedRemainder => Ok(cx.function("PMOD", &[a, b]).typed(operators::result_type(cx, &TYPING, op, a.ty, b.ty))),
        _ => apply(cx, &TYPING, op, [a, b]),
    };
    if call.ty.is_decimal() {
        let operands = operators::decimal_operands(cx, &TYPING, call)?;
        return DECIMALS.lower(cx, (op, call), operands, &write);
    }
    let operands = operators::operands(cx, &TYPING, op, call)?;
    let sql = write(cx, operands)?;
    if op == Divide && call.ty == Type::Unknown && !call.args.iter().any(dialects::hive::number::has_plain_digits) {
        return cx.guess(cx.needs_type(call, "a quotient of decimals has a scale that the operands' types set"), sql);
    }
    Ok(sql)
}

/// `DIV` takes only integers, and fails on a zero divisor.
fn quotient<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let [a, b] = [operators::value(cx, call.args[0])?, operators::value(cx, call.args[1])?];
    if a.ty.is_decimal() || b.ty.is_decimal() {
        return operators::decimal_quotient(cx, &TYPING, call, [a, b]);
    }
    let b = operators::divisor(cx, call, b)?;
    operators::narrowed_quotient(cx, call, apply(cx, &TYPING, IntegerDivide, [a, b])?)
}
