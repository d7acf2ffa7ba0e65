//! The greatest or least of some values. A target has either the kind that skips NULLs or the kind that does not.

use ir::op::NumberOp::{self, *};
use ir::{ExprRef, Result, Type};

use super::{Build, facts, operators, shown_as};
use crate::lower::Lowering;
use crate::sql::Sql;

/// The number of values up to which each may be repeated for each of the others.
const MAX_ROTATED: usize = 50;

pub fn rule<'a>(cx: &Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let (b, arena) = (Build(cx.arena), cx.arena);
    let values = arena.collect(call.args.iter().copied().filter(|arg| !arg.is_null()));
    let nullable = || values.iter().copied().filter(|value| value.nullable);
    Ok(match (op, values) {
        (_, []) => arena.null(call.ty),
        (Greatest | Least, &[only]) => only,
        (Greatest | Least, _) => {
            let fallback = values.iter().copied().find(|value| !value.nullable && value.size <= 3);
            if fallback.is_none() && values.len() > MAX_ROTATED {
                return Err(cx.refuse(call, "the exact form repeats every argument for each of the others"));
            }
            let filled = values.iter().enumerate().map(|(position, &value)| match fallback {
                _ if !value.nullable => value,
                Some(fallback) => b.coalesce(&[value, fallback]),
                None => b.coalesce(arena.collect(values[position..].iter().chain(&values[..position]).copied())),
            });
            b.call(if op == Greatest { GreatestOfAll } else { LeastOfAll }, arena.collect(filled), call.ty)
        }
        // NaN is the greatest number, so that it loses among the least.
        (GreatestNumber, _) if may_hold_nan(cx, call) => {
            let opposites = arena.collect(call.args.iter().map(|value| b.unary(Negate, value)));
            b.unary(Negate, b.call(LeastOfAll, opposites, call.ty))
        }
        (GreatestNumber, _) => b.call(GreatestOfAll, call.args, call.ty),
        _ if values.len() < call.args.len() => arena.null(call.ty),
        (_, &[only]) => only,
        _ => {
            let extreme = b.call(if op == GreatestOfAll { Greatest } else { Least }, values, call.ty);
            let tests = arena.collect(nullable().map(|value| b.is_present(value.unwidened())));
            arena.and(tests).map_or(extreme, |all| b.case(&[all, extreme]))
        }
    })
}

pub fn may_hold_nan<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> bool {
    call.ty.is_float() && call.args.iter().any(|value| facts::of(cx, value).may_be_nan)
}

/// The target's own function, whichever kind it is, on values that it converts to their common type by itself.
pub fn plain<'a>(cx: &mut Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (arena, dialect) = (cx.arena, cx.dialect);
    let name = if matches!(op, Least | LeastOfAll) { "LEAST" } else { "GREATEST" };
    if !call.ty.is_numeric() {
        let args = cx.exprs(call.args)?;
        return Ok(cx.function(name, args));
    }
    let mut args = arena.list(call.args.len());
    for arg in call.args {
        args.push(operators::value(cx, arg)?);
    }
    let common = |args: &[Sql<'a>]| {
        args.iter().try_fold(Type::Null, |ty, arg| dialect.semantics().common_type((arena, dialect), ty, arg.ty))
    };
    let is_enough = |ty: Type<'a>| match ty.digits().zip(call.ty.digits()) {
        Some(((_, held), (_, wanted))) => held == wanted && ty.is_decimal() == call.ty.is_decimal(),
        None => ty == call.ty,
    };
    for position in 0..args.len() {
        if common(&args).is_some_and(is_enough) {
            break;
        }
        args[position] = shown_as(cx, args[position], call.ty)?;
    }
    Ok(cx.function(name, &args).typed(common(&args).unwrap_or(call.ty)))
}
