//! Decimal arithmetic. Trino's sums and products are exact, and a quotient has the scale of its finer operand.

use dialects::trino::number::TYPING;
use ir::op::NumberOp::{self, *};
use ir::{ExprRef, Literal, Result, Type};

use crate::decompose::number::decimal::{digits, has_room, rounds_once, whole_digits};
use crate::decompose::number::operators::{self, apply};
use crate::decompose::number::{constant, facts, shown_as};
use crate::lower::Lowering;
use crate::sql::Sql;

const MAX: u8 = Type::MAX_PRECISION;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let [a, b] = operators::decimal_operands(cx, &TYPING, call)?;
    let (wanted, exact) = (digits(call.ty).1, digits(a.ty).1 + digits(b.ty).1);
    let sql = match op {
        Divide => quotient(cx, call, a, b)?,
        Remainder => apply(cx, &TYPING, op, [a, operators::divisor(cx, call, b)?])?,
        Multiply if exact > wanted && !has_room(cx, whole_digits(cx, call), exact) => long_product(cx, call, a, b)?,
        _ => apply(cx, &TYPING, op, [a, b])?,
    };
    // With more fraction digits than wanted, Trino overflows first, and must not hide that.
    let is_guarded = digits(sql.ty).1 <= wanted && facts::overflows(cx, call);
    let sql = shown_as(cx, sql, call.ty)?;
    Ok(if is_guarded { sql!(cx, "TRY($0)", sql)?.typed(sql.ty) } else { sql })
}

/// The quotient at the wanted scale, or at a finer one that rounds to it.
fn quotient<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>, a: Sql<'a>, b: Sql<'a>) -> Result<Sql<'a>> {
    let (wanted, a_scale, b_scale) = (digits(call.ty).1, digits(a.ty).1, digits(b.ty).1);
    let held = a_scale.max(b_scale);
    // Trino shifts the dividend by `scale - a_scale + b_scale` digits, which must be fewer than 38.
    let shifts_divisor = 2 * wanted < MAX + a_scale;
    let fits = |cx: &Lowering<'a>, position: usize| whole_digits(cx, call.args[position]) + wanted <= MAX;
    let is_short = wanted <= 8 && is_constant(cx, call.args[1]);
    let [a, b] = if held < wanted && shifts_divisor && fits(cx, 1) && (is_short || !fits(cx, 0)) {
        [a, at_scale(cx, call.args[1], b, wanted)?]
    } else if held < wanted || held + b_scale >= MAX + a_scale {
        [at_scale(cx, call.args[0], a, held.max(wanted))?, b]
    } else {
        [a, b]
    };
    let b = operators::divisor(cx, call, b)?;
    let plain = apply(cx, &TYPING, Divide, [a, b])?;
    if held <= wanted || rounds_once(cx, call, held) {
        return Ok(plain);
    }
    if b_scale + wanted >= MAX {
        return cx.guess(cx.refuse(call, "Trino would round the quotient twice"), plain);
    }
    // The remainder tells whether what looks like a half is a little less.
    let unit = cx.expr(cx.arena.literal(Literal::Decimal(1), Type::Decimal(wanted.max(1), wanted)))?;
    let step = apply(cx, &TYPING, Multiply, [b, unit])?;
    let args = [a, step, plain, cx.integer(wanted.into())];
    Ok(sql!(cx, "IF(ABS($0 % $1) < ABS($1) - ABS($0 % $1), TRUNCATE($2, $3), $2)"; &args)?.typed(plain.ty))
}

fn is_constant<'a>(cx: &Lowering<'a>, operand: ExprRef<'a>) -> bool {
    let written = operators::written(cx, operand);
    written.via.is_none() && written.ty.is_exact() && written.literal().is_some()
}

/// An operand with more fraction digits.
fn at_scale<'a>(cx: &mut Lowering<'a>, operand: ExprRef<'a>, sql: Sql<'a>, scale: u8) -> Result<Sql<'a>> {
    let written = operators::written(cx, operand);
    let padded = constant::as_exact(written).and_then(|(digits, own)| constant::rescaled(digits, own, scale));
    match padded.zip(padded.and_then(|digits| Type::of_decimal(digits, scale.into()))) {
        Some((digits, ty)) if scale <= 8 && is_constant(cx, operand) => {
            cx.expr(cx.arena.alloc(cx.arena.literal(Literal::Decimal(digits), ty).at(written.span)))
        }
        _ => {
            let (precision, own) = digits(operand.ty);
            cx.plain_cast(sql, Type::Decimal((precision - own + scale).min(MAX), scale))
        }
    }
}

/// A product that Trino has no room for with all its digits, from the operands' whole parts and fractions. They all
/// have one sign, so that rounding the finest term rounds the sum.
fn long_product<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>, a: Sql<'a>, b: Sql<'a>) -> Result<Sql<'a>> {
    let (fine, coarse) = if digits(a.ty).1 >= digits(b.ty).1 { (a, b) } else { (b, a) };
    let (wanted, fine_scale, coarse_scale) = (digits(call.ty).1, digits(fine.ty).1, digits(coarse.ty).1);
    if fine_scale + coarse_scale > MAX {
        let help = "cast the operands to decimals with fewer fraction digits";
        return Err(cx.refuse(call, "Trino has no product with more than 38 fraction digits").help(help));
    }
    let ty = Type::Decimal(MAX, wanted);
    let (a, b, result) = (fine, coarse, cx.type_name(ty)?);
    let sql = if coarse_scale <= wanted {
        sql!(cx, "TRUNCATE($0) * $1 + CAST($0 % 1 * $1 AS $2)", a, b, result)?
    } else {
        let (places, finer) = (cx.integer(fine_scale.into()), cx.type_name(Type::Decimal(MAX, fine_scale))?);
        sql!(
            cx,
            "TRUNCATE($0) * TRUNCATE($1) + CAST(TRUNCATE($0) * ($1 % 1) + $0 % 1 * TRUNCATE($1)
             + CAST(TRUNCATE($0 % 1 * ($1 % 1), $3) AS $4) AS $2)";
            &[a, b, result, places, finer]
        )?
    };
    Ok(sql.typed(ty))
}
