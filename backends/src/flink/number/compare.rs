//! Comparisons of numbers, and the greatest or least of some values.

use dialects::flink::types::{as_decimal, common_type};
use dialects::recipe::Precedence;
use ir::op::{Comparison, LogicOp, NumberOp};
use ir::{Assumption, ExprRef, Result, Type};

use super::{FLOAT_FIRST, constant, facts, shown_as, value_as_held, zero};
use crate::flink::logic::plain_comparison;
use crate::flink::types::unify;
use crate::lower::Lowering;
use crate::sql::Sql;

/// A comparison of numbers, or `None` if Flink's own operator is exact on the unwidened operands.
pub fn compare<'a>(cx: &mut Lowering<'a>, op: LogicOp, call: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    let (arena, ty) = (cx.arena, call.args[0].ty);
    if op == LogicOp::NullIf {
        return Ok(None);
    }
    if call.args.iter().any(|arg| arg.ty == Type::Unknown) {
        return untyped(cx, op, call);
    }
    if matches!(op, LogicOp::Distinct | LogicOp::NotDistinct)
        && call.args.iter().any(|arg| facts::may_hide_overflow(cx, arg))
    {
        let args = arena.try_collect(call.args.iter().map(|arg| as_text(cx, arg)))?;
        return plain_comparison(cx, op, args).map(Some);
    }
    let mut args = arena.list(call.args.len());
    for arg in call.args {
        let written = arg.uncoerced();
        // Flink takes -0.0 to be less than a decimal zero.
        let is_decimal_zero = written.ty.is_decimal() && written.via.is_none() && constant::is_zero(written);
        args.push(match quoted_number(cx, arg)? {
            Some(sql) => sql,
            None if ty.is_float() && is_decimal_zero && is_ordering(op) => cx.in_place_of(written, cx.integer(0)),
            None => value_as_held(cx, arg)?,
        });
    }
    // Exact numbers would be compared exactly, and `IN` would cut its list to the type of its subject.
    let is_narrow = match ty {
        Type::Double => args[0].ty != ty && (op == LogicOp::In || args[1..].iter().any(|arg| arg.ty != ty)),
        Type::Float | Type::Decimal(_, 1..) => op == LogicOp::In && args[0].ty.is_integer(),
        _ => false,
    };
    if is_narrow && !compares_alike(call, op, &args) {
        args[0] = cx.plain_cast(args[0], ty)?;
    }
    if !ty.is_float() {
        return plain_comparison(cx, op, &args).map(Some);
    }
    zero::guard(cx, op, call, &mut args)?;
    with_nan(cx, op, call, &mut args).map(Some)
}

/// A comparison with an operand of unknown type, or `None` if Flink's own operator will do.
fn untyped<'a>(cx: &mut Lowering<'a>, op: LogicOp, call: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    use Comparison::*;
    if !call.args.iter().all(|arg| arg.ty.is_numeric() || arg.ty == Type::Unknown) {
        return Ok(None);
    }
    let arena = cx.arena;
    // Flink would compare a FLOAT with a double as FLOAT.
    if call.args.iter().any(|arg| arg.ty == Type::Double) {
        let as_double = |arg: &ExprRef<'a>| arena.coerce(arg, Type::Double, ir::CastError::Lenient);
        return compare(cx, op, arena.alloc(call.with_args(arena.collect(call.args.iter().map(as_double)))));
    }
    let is_nonzero = |arg: &ExprRef<'a>| constant::as_double(arg).is_some_and(|value| value != 0.0);
    let tells_specials = is_ordering(op) || !call.args[1..].iter().all(is_nonzero);
    let refusal = if call.args[0].ty == Type::Float {
        Some(cx.needs_type(call, FLOAT_FIRST))
    } else if cx.options.strict && tells_specials && !cx.assumes(Assumption::FiniteFloats) {
        Some(cx.needs_type(call, "Flink compares NaN and -0.0 otherwise").unless(Assumption::FiniteFloats))
    } else {
        None
    };
    if let Some(refusal) = refusal {
        let args = cx.exprs(call.args)?;
        let guess = plain_comparison(cx, op, args)?;
        return cx.guess(refusal, guess).map(Some);
    }
    // `IN` would cut its list to the type of its subject.
    if op != LogicOp::In || !call.args[1..].iter().any(|arg| matches!(arg.ty, Type::Decimal(_, 1..))) {
        return Ok(None);
    }
    let args = cx.exprs(call.args)?;
    let tests = args[1..].iter().map(|candidate| plain_comparison(cx, LogicOp::Compare(Equal), &[args[0], *candidate]));
    Ok(Some(cx.chain("OR", Precedence::Or, arena.try_collect(tests)?)))
}

/// `IS NULL` or `IS NOT NULL` of a value that [`facts::may_hide_overflow`].
pub fn test_for_null<'a>(cx: &mut Lowering<'a>, op: LogicOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let text = as_text(cx, call.args[0])?;
    if op == LogicOp::IsNull { sql!(cx, "$0 IS NULL", text) } else { sql!(cx, "$0 IS NOT NULL", text) }
}

/// A value behind a cast, which the planner does not look through to see whether it is NULL.
fn as_text<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
    let sql = cx.expr(value)?;
    sql!(cx, "TRY_CAST($0 AS STRING)", zero::unsigned(cx, value, sql)?)
}

fn is_ordering(op: LogicOp) -> bool {
    use Comparison::*;
    matches!(op, LogicOp::Between | LogicOp::Compare(Less | LessOrEqual | Greater | GreaterOrEqual))
}

/// Text such as `'380'` that is compared as a number, as that number.
fn quoted_number<'a>(cx: &Lowering<'a>, arg: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    let text = arg.uncoerced();
    let is_plain = text.via.is_none() && text.string().is_some_and(|text| text.len() <= 15 && !text.ends_with('.'));
    let sql = match constant::as_exact(text) {
        _ if !is_plain || arg.ty == Type::Float || arg.ty.is_decimal() => return Ok(None),
        Some((digits, 0)) if facts::of(cx, text).fits(arg.ty) => cx.integer(digits as i64),
        Some((digits, scale @ 1..)) if arg.ty == Type::Double => constant::decimal(cx, digits, scale)?,
        _ => return Ok(None),
    };
    Ok(Some(cx.in_place_of(text, sql)))
}

/// Whether all operands are exact and so short that doubles tell them apart too.
fn compares_alike(call: ExprRef<'_>, op: LogicOp, args: &[Sql<'_>]) -> bool {
    let is_short = |(sql, arg): (&Sql<'_>, &ExprRef<'_>)| {
        as_decimal(sql.ty).is_some_and(|(precision, _)| precision <= 15) && arg.ty == Type::Double
    };
    op != LogicOp::In && args.iter().zip(call.args).all(is_short)
}

/// In Flink's comparisons of floats, NaN is neither equal to nor greater than anything.
fn with_nan<'a>(cx: &Lowering<'a>, op: LogicOp, call: ExprRef<'a>, args: &mut [Sql<'a>]) -> Result<Sql<'a>> {
    use Comparison::*;
    let facts = cx.arena.collect(call.args.iter().map(|arg| facts::of(cx, arg)));
    let nans = facts.iter().filter(|facts| facts.may_be_nan).count();
    // A comparison with a constant NaN looks for stored ones too.
    let seeks_nan = call.args.iter().any(|arg| constant::as_double(arg).is_some_and(f64::is_nan));
    if !seeks_nan && (nans == 0 || nans == 1 && !is_ordering(op) || op == LogicOp::In && !facts[0].may_be_nan) {
        return plain_comparison(cx, op, args);
    }
    // Beside a decimal, NaN is the greatest number on Flink too. But -0.0 is then less than zero.
    let as_bound = |arg: &ExprRef<'a>| {
        let written = Some(arg.uncoerced()).filter(|written| written.via.is_none() && written.ty != Type::String)?;
        let (digits, scale) = constant::as_exact(written).filter(|(digits, _)| digits.abs() < 10i128.pow(14))?;
        let keeps_zero = digits != 0 || matches!(op, LogicOp::Compare(Greater | LessOrEqual));
        keeps_zero.then_some(if scale == 0 { (written, digits * 10, 1) } else { (written, digits, scale) })
    };
    if is_ordering(op)
        && call.args[0].ty == Type::Double
        && let Some(bounds) = call.args[1..].iter().map(as_bound).collect::<Option<Vec<_>>>()
    {
        for (arg, (written, digits, scale)) in args[1..].iter_mut().zip(bounds) {
            *arg = cx.in_place_of(written, constant::decimal(cx, digits, scale)?);
        }
        return plain_comparison(cx, op, args);
    }
    // NaN can stand in as a huge number where no other operand is one.
    if let Some(position) = facts.iter().position(|facts| facts.may_be_nan)
        && !seeks_nan
        && facts.iter().filter(|facts| !facts.is_finite()).count() == 1
    {
        args[position] = sql!(cx, "LEAST($0, 1E308)", shown_as(cx, args[position], Type::Double)?)?;
        return plain_comparison(cx, op, args);
    }
    let pair = |op: LogicOp, a: Sql<'a>, b: Sql<'a>| {
        let (a_is_nan, b_is_nan) =
            (sql!(cx, "CAST($0 AS STRING) = 'NaN'", a)?, sql!(cx, "CAST($0 AS STRING) = 'NaN'", b)?);
        let (as_flags, as_numbers) =
            (plain_comparison(cx, op, &[a_is_nan, b_is_nan])?, plain_comparison(cx, op, &[a, b])?);
        sql!(cx, "CASE WHEN $0 OR $1 THEN $2 ELSE $3 END", a_is_nan, b_is_nan, as_flags, as_numbers)
    };
    match op {
        LogicOp::Between => {
            let low = pair(LogicOp::Compare(GreaterOrEqual), args[0], args[1])?;
            sql!(cx, "$0 AND $1", low, pair(LogicOp::Compare(LessOrEqual), args[0], args[2])?)
        }
        LogicOp::In => {
            let tests = args[1..].iter().map(|candidate| pair(LogicOp::Compare(Equal), args[0], *candidate));
            Ok(cx.chain("OR", Precedence::Or, cx.arena.try_collect(tests)?))
        }
        _ => pair(op, args[0], args[1]),
    }
}

/// `greatest` and `least`. Flink's give NULL if any argument is.
pub fn extreme<'a>(cx: &mut Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let arena = cx.arena;
    let values = arena.collect(call.args.iter().copied().filter(|arg| !arg.is_null()));
    match values {
        [] => return crate::flink::null(cx, call.ty),
        [only] => return cx.expr(only),
        _ if call.ty.is_nested() || call.ty == Type::Binary || call.ty.is_interval() => {
            return Err(cx.refuse(call, format!("Flink's GREATEST and LEAST do not take {}", call.ty)));
        }
        _ => {}
    }
    let (args, held) = unify(cx, values, call.ty)?;
    let held = args
        .iter()
        .try_fold(Type::Null, |ty, arg| common_type(ty, arg.ty))
        .filter(|_| held.is_numeric())
        .unwrap_or(held);
    let (function, of_array) =
        if op == NumberOp::Greatest { ("GREATEST", "ARRAY_MAX") } else { ("LEAST", "ARRAY_MIN") };
    let nullable = values.iter().filter(|value| value.nullable).count();
    let fallback = values.iter().zip(args).find(|(value, sql)| !value.nullable && sql.size <= 3).map(|(_, sql)| *sql);
    // The array functions skip NULLs, but do not order booleans or NaN.
    let has_nan = call.ty.is_float() && values.iter().any(|value| facts::of(cx, value).may_be_nan);
    let is_ordered = !has_nan && !matches!(call.ty, Type::Boolean | Type::Unknown);
    if is_ordered && nullable > usize::from(fallback.is_some()) {
        return Ok(cx.function(of_array, &[sql!(cx, "ARRAY[$0*]"; args)?]).typed(held));
    }
    let filled = values.iter().zip(args).enumerate().map(|(position, (value, &sql))| match fallback {
        _ if !value.nullable => Ok(sql),
        Some(fallback) => sql!(cx, "COALESCE($0, $1)", sql, fallback),
        None => {
            let rotated = arena.collect(args[position..].iter().chain(&args[..position]).copied());
            sql!(cx, "COALESCE($0*)"; rotated)
        }
    });
    if nullable > 0 && fallback.is_none() && (args.len() > 50 || args.iter().any(|arg| arg.volatile)) {
        return Err(cx.refuse(call, "the exact form repeats every argument for each of the others"));
    }
    Ok(cx.function(function, arena.try_collect(filled)?).typed(held))
}
