//! Rounding. Trino's `round` keeps a decimal's scale, and rounds a float after multiplying it, so that 1.005 goes down.

use dialects::trino::TRINO;
use ir::op::NumberOp::Round;
use ir::op::Rounding::{self, *};
use ir::{ExprRef, Result, Type};

use crate::decompose::number::decimal::digits;
use crate::decompose::number::rounding::{is_idle, places};
use crate::decompose::number::{BY_TYPE, facts, shown_as, unguarded};
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, rounding: Rounding, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (value, places) = (call.args[0], places(call));
    let name = match rounding {
        HalfUp => "ROUND",
        Floor => "FLOOR",
        Ceiling => "CEIL",
        Down => "TRUNCATE",
        HalfEven => return cx.by_table(Round(rounding), unguarded(cx, call)),
    };
    let takes_places = matches!(rounding, HalfUp | Down);
    match value.ty {
        Type::Unknown => {
            let args = cx.exprs(call.args)?;
            let guess = cx.function(name, args);
            if rounding == HalfUp && args.len() == 1 {
                Ok(guess)
            } else {
                cx.guess(cx.needs_type(call, BY_TYPE), guess)
            }
        }
        Type::Float | Type::Double
            if rounding == HalfUp
                && let Some(places @ 0..=20) = places =>
        {
            half_up(cx, call, places)
        }
        Type::Float | Type::Double if places == Some(0) && call.ty.is_float() => {
            let x = cx.expr(value)?;
            Ok(cx.function(name, &[x]))
        }
        Type::Decimal(..) if !is_idle(call) && (takes_places || places == Some(0)) => of_decimal(cx, name, call),
        ty if ty.is_integer() && rounding == HalfUp && !is_idle(call) && cx.since(TRINO) => {
            let args = cx.exprs(call.args)?;
            shown_as(cx, cx.function(name, args).typed(ty), call.ty)
        }
        _ => cx.by_table(Round(rounding), unguarded(cx, call)),
    }
}

fn of_decimal<'a>(cx: &mut Lowering<'a>, name: &'static str, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let x = cx.expr(call.args[0])?;
    let ((precision, scale), wanted) = (digits(x.ty), digits(call.ty).1);
    let rounded = if places(call) == Some(0) && wanted == 0 {
        let carry = u8::from(scale > 0 && name != "TRUNCATE");
        cx.function(name, &[x]).typed(Type::Decimal((precision - scale + carry).max(1), 0))
    } else if name == "ROUND" && places(call) == Some(wanted.into()) {
        return cx.plain_cast(x, call.ty);
    } else {
        let count = call.args.get(1).map_or(Ok(cx.integer(0)), |count| cx.expr(count))?;
        let carry = u8::from(name == "ROUND");
        cx.function(name, &[x, count]).typed(Type::Decimal((precision + carry).min(Type::MAX_PRECISION), scale))
    };
    shown_as(cx, rounded, call.ty)
}

/// A cast to a decimal rounds a double's shortest spelling. What does not fit one has no digits to lose.
fn half_up<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>, places: i64) -> Result<Sql<'a>> {
    let (x, known) = (cx.expr(call.args[0])?, facts::of(cx, call.args[0]));
    // Presto's `round` goes by way of a BIGINT.
    if places == 0 && (cx.since(TRINO) || known.fits(Type::BigInt)) {
        let rounded = cx.function("ROUND", &[x]);
        // The sum turns -0.0 into zero.
        return if known.low < 0.0 && !call.raises() { sql!(cx, "$0 + 0", rounded) } else { Ok(rounded) };
    }
    let (double, exact) = (shown_as(cx, x, Type::Double)?, Type::Decimal(Type::MAX_PRECISION, places as u8));
    if known.fits(exact) {
        return cx.plain_cast(cx.plain_cast(double, exact)?, call.ty);
    }
    let rounded = cx.try_cast(cx.repeated(double)?, exact)?;
    shown_as(cx, sql!(cx, "COALESCE($0, $1)", rounded, double)?.typed(Type::Double), call.ty)
}
