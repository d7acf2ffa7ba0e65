//! Numbers in other bases. Flink writes hexadecimal and binary digits, but reads only those of a hexadecimal float.

use ir::op::NumberOp;
use ir::{ExprRef, Result, Type};

use super::spelling::hex_digits;
use super::{facts, may_fuse, value};
use crate::flink::text;
use crate::lower::Lowering;
use crate::sql::Sql;

/// The number that `text` spells, if it is a conversion of a few hexadecimal digits. This saves writing the
/// number out and reading it back.
pub fn as_integer<'a>(cx: &mut Lowering<'a>, text: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    let is_decimal =
        text.is(NumberOp::ConvertBase) && (text.args[1].integer(), text.args[2].integer()) == (Some(16), Some(10));
    match text.args.first().filter(|_| is_decimal).and_then(|digits| hex_digits(digits)) {
        Some(count @ ..16) if may_fuse(cx, text) => {
            let digits = cx.expr(text.args[0])?;
            Ok(Some(cx.in_place_of(text, read_long_hex(cx, digits, count)?)))
        }
        _ => Ok(None),
    }
}

/// Up to 13 hexadecimal digits as a `BIGINT`.
pub fn read_hex<'a>(cx: &Lowering<'a>, digits: Sql<'a>) -> Result<Sql<'a>> {
    Ok(sql!(cx, "CAST(CAST('0x' || $0 || 'p0' AS DOUBLE) AS BIGINT)", digits)?.typed(Type::BigInt))
}

pub fn join_halves<'a>(cx: &Lowering<'a>, high: Sql<'a>, low: Sql<'a>) -> Result<Sql<'a>> {
    Ok(sql!(cx, "$0 * 4294967296 + $1", high, low)?.typed(Type::BigInt))
}

/// Up to `count` hexadecimal digits, at most 16, as the `BIGINT` with those bits.
fn read_long_hex<'a>(cx: &Lowering<'a>, digits: Sql<'a>, count: i64) -> Result<Sql<'a>> {
    if count <= 13 {
        return read_hex(cx, digits);
    }
    let half = |start| read_hex(cx, sql!(cx, "SUBSTR(LPAD($0, 16, '0'), $1, 8)", digits, cx.integer(start))?);
    join_halves(cx, half(1)?, half(9)?)
}

/// Binary digits, a multiple of four, as hexadecimal ones.
pub fn binary_to_hex<'a>(cx: &Lowering<'a>, digits: Sql<'a>) -> Result<Sql<'a>> {
    let groups = sql!(cx, r"REGEXP_REPLACE($0, '(?<=\G....)', ',')", digits)?;
    (0..16).try_fold(groups, |groups, digit| {
        let (group, digit) = (text::string(cx, &format!("{digit:04b},")), text::string(cx, &format!("{digit:X}")));
        sql!(cx, "REPLACE($0, $1, $2)", groups, group, digit)
    })
}

/// `conv`.
pub fn convert<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let source = call.args[0];
    let Some((from, to)) = call.args[1].integer().zip(call.args[2].integer()) else {
        return Err(cx.refuse(call, "Flink has no CONV, and the exact form needs constant bases"));
    };
    if let Some(text) = crate::decompose::number::converted_constant(cx, source, from, to) {
        return cx.expr(text);
    }
    let hex = hex_digits(source).filter(|&count| from == 16 && count <= 16);
    if !matches!(from, 2 | 10 | 16) || !matches!(to, 2 | 10 | 16) && (to, hex.is_some()) != (-10, true) {
        return Err(
            cx.refuse(call, "Flink has no CONV, and the exact form reads and writes only the bases 2, 10 and 16")
        );
    }
    let (bits, may_be_negative) = if let Some(count) = hex {
        let digits = cx.expr(source)?;
        (read_long_hex(cx, digits, count)?, count == 16)
    } else if from == 10 && source.uncoerced().ty.is_integer() {
        let (integer, low) = (value(cx, source.uncoerced())?, facts::of(cx, source.uncoerced()).low);
        let saturated = sql!(cx, "CASE WHEN $0 < -9223372036854775807 THEN -1 ELSE $0 END", integer);
        (if low < -9e18 { saturated? } else { integer }, low < 0.0)
    } else {
        let text = cx.expr(source)?;
        (read_text(cx, text, from)?, true)
    };
    match to {
        2 => sql!(cx, "BIN($0)", bits),
        16 => sql!(cx, "HEX($0)", bits),
        10 if may_be_negative => {
            let modulus = super::constant::decimal(cx, 1 << 64, 0)?;
            sql!(cx, "CAST(($0 + $1) % $1 AS STRING)", bits, modulus)
        }
        _ => cx.plain_cast(bits, Type::String),
    }
}

/// The 64 bits that `conv` reads from any text.
fn read_text<'a>(cx: &Lowering<'a>, text: Sql<'a>, base: i64) -> Result<Sql<'a>> {
    let (class, most) = match base {
        2 => ("[01]", 64),
        10 => (r"\d", 20),
        _ => (r"\p{XDigit}", 16),
    };
    let pattern = text::string(cx, &format!("^ *-?0*({class}*)"));
    let digits = sql!(cx, "REGEXP_EXTRACT($0, $1, 1)", text, pattern)?;
    let magnitude = match base {
        2 => {
            let half = |start| {
                read_hex(
                    cx,
                    binary_to_hex(cx, sql!(cx, "SUBSTR(LPAD($0, 64, '0'), $1, 32)", digits, cx.integer(start))?)?,
                )
            };
            join_halves(cx, half(1)?, half(33)?)?
        }
        10 => {
            let greatest = super::constant::decimal(cx, u64::MAX.into(), 0)?;
            sql!(cx, "CAST(LEAST(CAST(LPAD($0, 20, '0') AS DECIMAL(20, 0)), $1) AS BIGINT)", digits, greatest)?
        }
        _ => read_long_hex(cx, digits, 16)?,
    };
    sql!(
        cx,
        "CASE WHEN TRIM($0) = '' THEN NULL WHEN CHAR_LENGTH($1) > $2 THEN -1
         WHEN TRIM($0) NOT LIKE '-%' THEN $3 WHEN $3 < 0 THEN -1 ELSE -$3 END",
        text,
        digits,
        cx.integer(most),
        magnitude
    )
}
