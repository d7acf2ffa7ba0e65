//! Arithmetic and mathematics. Trino fails on overflow and on an exact zero divisor.

mod decimal;
mod hash;
mod radix;
mod rounding;

use dialects::trino::TRINO;
use dialects::trino::number::TYPING;
use ir::op::HashFunction;
use ir::op::NumberOp::{self, *};
use ir::{ExprRef, OnError, Result, Type};

use crate::decompose::number::operators::{self, apply, may_wrap};
use crate::decompose::number::{self as shared, BY_TYPE, Build, extremes, facts, on_error, unguarded};
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if shared::is_always_null(op, call) {
        return cx.expr(cx.arena.null(call.ty));
    }
    if operators::must_wrap(cx, op, call)? {
        return cx.expr(operators::in_wider_type(cx, op, call));
    }
    let is_plain =
        matches!(op, Add | Subtract | Multiply | Divide | IntegerDivide | Remainder | Negate | Abs | Round(_));
    if on_error(call) == OnError::Null && (!is_plain || call.ty == Type::Unknown || may_wrap(cx, op, call)) {
        // A float that is divided by zero fails nothing.
        let inner = if op == Divide { Build(cx.arena).lenient(op, call.args, call.ty) } else { unguarded(cx, call) };
        let sql = lower(cx, op, inner)?;
        return Ok(sql!(cx, "TRY($0)", sql)?.typed(sql.ty));
    }
    match op {
        Add | Subtract | Multiply | Divide | Remainder if call.ty.is_decimal() => decimal::lower(cx, op, call),
        Add | Subtract | Multiply | Divide | Remainder | IntegerDivide | FloatDivide | FloatRemainder => {
            operator(cx, op, call)
        }
        Negate | Abs => operators::unary(cx, op, call),
        GreatestOfAll | LeastOfAll | GreatestNumber => extreme(cx, op, call),
        Round(mode) => rounding::lower(cx, mode, call),
        Atan2 => {
            let arena = cx.arena;
            let unsigned = |arg: &ExprRef<'a>| match facts::of(cx, arg).may_be_negative_zero {
                true => sql!(cx, "$0 + 0", cx.expr(arg)?),
                false => cx.expr(arg.unwidened()),
            };
            let args = arena.try_collect(call.args.iter().map(unsigned))?;
            Ok(cx.function("atan2", args))
        }
        BitCount => Ok(sql!(cx, "BIT_COUNT($0, 64)", operators::value(cx, call.args[0])?)?.typed(Type::BigInt)),
        WidthBucket if is_plain_bucket(cx, call) => {
            cx.by_table(MirroredBucket, Build(cx.arena).call(MirroredBucket, call.args, call.ty))
        }
        ToHex | ToBinary => radix::unsigned(cx, op, call.args[0]),
        ConvertBase => radix::convert(cx, call),
        Hash(function @ (HashFunction::Murmur3 | HashFunction::XxHash64)) => hash::mixed(cx, function, call),
        _ => cx.by_table(op, call),
    }
}

fn operator<'a>(cx: &mut Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let symbol = match op {
        IntegerDivide | FloatDivide => Divide,
        FloatRemainder => Remainder,
        op => op,
    };
    if symbol == Divide && call.args.iter().any(|arg| arg.ty == Type::Unknown) {
        let [a, b] = [cx.expr(call.args[0])?, cx.expr(call.args[1])?];
        let a = cx.plain_cast(a, if op == Divide { Type::Double } else { Type::BigInt })?;
        let guess = sql!(cx, "$0 / $1", a, operators::divisor(cx, call, b)?)?;
        return cx.guess(cx.needs_type(call, BY_TYPE), guess);
    }
    if call.args[0].ty.is_decimal() {
        let [a, b] = operators::decimal_operands(cx, &TYPING, call)?;
        return operators::decimal_quotient(cx, &TYPING, call, [a, operators::divisor(cx, call, b)?]);
    }
    let [a, b] = operators::operands(cx, &TYPING, symbol, call)?;
    let b = if matches!(op, Divide | IntegerDivide | Remainder) { operators::divisor(cx, call, b)? } else { b };
    apply(cx, &TYPING, symbol, [a, b])
}

/// NaN loses in both `greatest` and `least`, and Presto fails on it.
fn extreme<'a>(cx: &mut Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let may_hold_nan = extremes::may_hold_nan(cx, call);
    if may_hold_nan && !cx.since(TRINO) && op != GreatestNumber {
        return Err(cx
            .refuse(call, "Presto's `greatest` and `least` fail on NaN")
            .unless(ir::Assumption::FiniteFloats));
    }
    let plain = extremes::plain(cx, op, call)?;
    if !may_hold_nan || op != GreatestOfAll {
        return Ok(plain);
    }
    let suspects: Vec<_> = call.args.iter().copied().filter(|value| facts::of(cx, value).may_be_nan).collect();
    let tests = cx.arena.try_collect(suspects.iter().map(|value| sql!(cx, "IS_NAN($0)", cx.repeatable(value)?)))?;
    let has_nan = cx.chain("OR", dialects::recipe::Precedence::Or, tests);
    let sql = sql!(cx, "IF($0, NAN() * $1, $1)", has_nan, plain)?.typed(Type::Double);
    shared::shown_as(cx, sql, call.ty)
}

/// Whether the range rises and is valid, and whole numbers leave nothing to round at the edge of a bucket.
fn is_plain_bucket<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> bool {
    let [x, start, end, count] = [0, 1, 2, 3].map(|position| facts::of(cx, call.args[position]));
    let is_whole = [x, start, end].iter().all(|facts| facts.whole && facts.is_finite());
    is_whole
        && start.high < end.low
        && count.low >= 1.0
        && start.magnitude() + end.magnitude() < 1e12
        && count.high < 1e3
}
