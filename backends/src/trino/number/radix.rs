//! Numbers in other bases. Trino's `from_base` and `to_base` have a sign, where `conv` has 64 bits without one.

use ir::op::NumberOp::{self, *};
use ir::{ExprRef, Result};

use crate::decompose::number::{self as shared, facts, operators, spelling};
use crate::lower::Lowering;
use crate::sql::Sql;

/// `ToHex` or `ToBinary`.
pub fn unsigned<'a>(cx: &mut Lowering<'a>, op: NumberOp, integer: ExprRef<'a>) -> Result<Sql<'a>> {
    let bits = operators::value(cx, integer)?;
    write(cx, bits, if op == ToHex { 16 } else { 2 }, facts::of(cx, integer).low < 0.0)
}

pub fn convert<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let source = call.args[0];
    let Some((from, to)) = call.args[1].folded().zip(call.args[2].folded()) else {
        return Err(cx.refuse(call, "Trino has no `conv`, and the exact form needs constant bases"));
    };
    if let Some(text) = shared::converted_constant(cx, source, from, to) {
        return cx.expr(text);
    }
    let (bits, may_be_negative) = match spelling::hex_digits(source).filter(|_| from == 16) {
        Some(..16) => (sql!(cx, "FROM_BASE($0, 16)", cx.expr(source)?)?, false),
        Some(16) => (sql!(cx, "FROM_BIG_ENDIAN_64(FROM_HEX(LPAD($0, 16, '0')))", cx.expr(source)?)?, true),
        _ if from == 10 && source.uncoerced().ty.is_integer() && facts::of(cx, source.uncoerced()).low > -9e18 => {
            (cx.expr(source.uncoerced())?, facts::of(cx, source.uncoerced()).low < 0.0)
        }
        _ => return of_text(cx, source, from, to),
    };
    write(cx, bits, to, may_be_negative)
}

/// The digits of 64 bits: with a sign if the base is negative.
fn write<'a>(cx: &Lowering<'a>, bits: Sql<'a>, base: i64, may_be_negative: bool) -> Result<Sql<'a>> {
    let radix = cx.integer(base.abs());
    let signed = if base.abs() == 10 {
        sql!(cx, "CAST($0 AS VARCHAR)", bits)
    } else {
        sql!(cx, "TO_BASE($0, $1)", bits, radix)
    }?;
    let digits = match base {
        _ if base < 0 || !may_be_negative => signed,
        2 => sql!(
            cx,
            "IF($0 < 0, TO_BASE(BITWISE_RIGHT_SHIFT(CAST($0 AS BIGINT), 1), 2) || TO_BASE(BITWISE_AND($0, 1), 2), $1)",
            bits,
            signed
        )?,
        16 => return sql!(cx, "IF($0 < 0, TO_HEX(TO_BIG_ENDIAN_64($0)), UPPER($1))", bits, signed),
        _ => write_unsigned(
            cx,
            sql!(cx, "($0 + DECIMAL '18446744073709551616') % DECIMAL '18446744073709551616'", bits)?,
            base,
        )?,
    };
    if base.abs() > 10 { sql!(cx, "UPPER($0)", digits) } else { Ok(digits) }
}

/// The lower-case digits of a whole decimal below 2^64. All but its last one fit a `BIGINT`.
fn write_unsigned<'a>(cx: &Lowering<'a>, number: Sql<'a>, base: i64) -> Result<Sql<'a>> {
    if base == 10 {
        return sql!(cx, "CAST($0 AS VARCHAR)", number);
    }
    let radix = cx.integer(base);
    sql!(
        cx,
        "IF($0 < $1, '', TO_BASE(CAST(($0 - $0 % $1) / $1 AS BIGINT), $1)) || TO_BASE(CAST($0 % $1 AS BIGINT), $1)",
        number,
        radix
    )
}

/// Reads the leading digits of any text one by one, up to the greatest number that 64 bits hold. The lambdas name the
/// text `s` and the number `n`.
fn of_text<'a>(cx: &mut Lowering<'a>, source: ExprRef<'a>, from: i64, to: i64) -> Result<Sql<'a>> {
    let pattern = cx.string(cx.arena.format(format_args!("^-?([{}]*)", shared::digit_class(from as u64))))?;
    let (n, greatest) = (Sql::exact(cx.arena, "n"), sql!(cx, "DECIMAL '18446744073709551615'")?);
    let (is_high, has_minus) = (sql!(cx, "n > 9223372036854775807")?, sql!(cx, "s LIKE '-%'")?);
    let named = |number, body| sql!(cx, "TRANSFORM(ARRAY[$0], n -> $1)[1]", number, body);
    let digits = if to > 0 {
        // A minus takes the complement, unless the number has its highest bit set.
        let number = sql!(
            cx,
            "CASE WHEN n = 0 OR NOT $0 THEN n WHEN $1 THEN $2 ELSE $2 - n + 1 END",
            has_minus,
            is_high,
            greatest
        )?;
        named(number, write_unsigned(cx, n, to)?)?
    } else {
        let size = named(sql!(cx, "IF($0, $1 - n + 1, n)", is_high, greatest)?, write_unsigned(cx, n, -to)?)?;
        sql!(cx, "IF($0 OR $1, '-', '') || $2", has_minus, is_high, size)?
    };
    let text = cx.expr(source)?;
    let sql = sql!(
        cx,
        "TRANSFORM(ARRAY[NULLIF(UPPER(TRIM($0, ' ')), '')], s -> REDUCE(REGEXP_EXTRACT_ALL(REGEXP_EXTRACT(s, $1, 1), '.'),
         CAST(0 AS DECIMAL(20, 0)), (n, c) -> CAST(LEAST(n * $2 + FROM_BASE(c, $2), $3) AS DECIMAL(20, 0)), n -> $4))[1]";
        &[text, pattern, cx.integer(from), greatest, digits]
    )?;
    if to.abs() > 10 { sql!(cx, "UPPER($0)", sql) } else { Ok(sql) }
}
