//! Murmur3 and XXH64 with a seed, which Trino lacks, as folds over each value's bytes. The bytes are computed outside
//! the lambdas, where aggregates and subqueries may stand.

use ir::op::HashFunction;
use ir::{ExprRef, Result, Type};

use crate::decompose::number::hashed_parts;
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn mixed<'a>(cx: &mut Lowering<'a>, function: HashFunction, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (mut lists, mut list) = (Vec::new(), Vec::new());
    for part in hashed_parts(cx, call) {
        let value = cx.expr(part)?;
        let Some(element) = part.ty.element() else {
            list.push(bytes(cx, call, value, part.ty)?);
            continue;
        };
        if !list.is_empty() {
            lists.push(sql!(cx, "ARRAY[$0*]"; &std::mem::take(&mut list))?);
        }
        let each = bytes(cx, call, Sql::exact(cx.arena, "x"), element)?;
        lists.push(sql!(cx, "COALESCE(TRANSFORM($0, x -> $1), ARRAY[])", value, each)?);
    }
    if !list.is_empty() {
        lists.push(sql!(cx, "ARRAY[$0*]"; &list)?);
    }
    if lists.is_empty() {
        return cx.expr(cx.arena.literal(ir::Literal::Integer(42), call.ty));
    }
    let values = cx.chain("||", dialects::recipe::Precedence::Concat, &lists);
    let (step, result) = match function {
        HashFunction::Murmur3 => (murmur3(cx)?, sql!(cx, "CAST(IF(h > 2147483647, h - 4294967296, h) AS INTEGER)")?),
        _ => (xxhash64(cx)?, Sql::exact(cx.arena, "h")),
    };
    sql!(cx, "REDUCE($0, BIGINT '42', (h, b) -> IF(b IS NULL, h, $1), h -> $2)", values, step, result)
}

/// A value's bytes, the lowest first. The sum turns -0.0 into zero.
fn bytes<'a>(cx: &Lowering<'a>, call: ExprRef<'a>, value: Sql<'a>, ty: Type<'a>) -> Result<Sql<'a>> {
    match ty {
        Type::String => sql!(cx, "TO_UTF8($0)", value),
        Type::Binary => Ok(value),
        Type::TinyInt | Type::SmallInt | Type::Int => sql!(cx, "REVERSE(TO_BIG_ENDIAN_32($0))", value),
        Type::BigInt => sql!(cx, "REVERSE(TO_BIG_ENDIAN_64($0))", value),
        Type::Float => sql!(cx, "REVERSE(TO_IEEE754_32($0 + 0))", value),
        Type::Double => sql!(cx, "REVERSE(TO_IEEE754_64($0 + 0))", value),
        Type::Unknown => Err(cx.needs_type(call, "each type has other bytes to hash")),
        _ => Err(cx.refuse(call, format!("Trino has no function for this hash, and none for the bytes of a {ty}"))),
    }
}

/// `body`, with `x` standing for `value`.
fn with_x<'a>(cx: &Lowering<'a>, value: Sql<'a>, body: Sql<'a>) -> Result<Sql<'a>> {
    sql!(cx, "TRANSFORM(ARRAY[$0], x -> $1)[1]", value, body)
}

/// The hash of the bytes `b` with the seed `h`. Every step holds 32 bits without a sign in a `BIGINT`.
fn murmur3<'a>(cx: &Lowering<'a>) -> Result<Sql<'a>> {
    let times =
        |bits, factor: u32| sql!(cx, "BITWISE_AND($0 * $1, 4294967295)", bits, cx.integer((factor as i32).into()));
    // Modulo 2^32 - 1, doubling rotates. The ones keep all 32 bits set from becoming none.
    let rotated = |bits, distance: u32| sql!(cx, "($0 * $1 - 1) % 4294967295 + 1", bits, cx.integer(1 << distance));
    let spread = |bits, distance: u32| with_x(cx, bits, sql!(cx, "BITWISE_XOR(x, x / $0)", cx.integer(1 << distance))?);
    let block = sql!(
        cx,
        "IF(LENGTH(w) = 8, FROM_BIG_ENDIAN_32(REVERSE(FROM_HEX(w))), BITWISE_XOR(FROM_BASE(w, 16), 128) - 128)"
    )?;
    let block = times(rotated(times(block, 0xcc9e_2d51)?, 15)?, 0x1b87_3593)?;
    let mixed = rotated(sql!(cx, "BITWISE_XOR(h, $0)", block)?, 13)?;
    let end = spread(times(spread(sql!(cx, "BITWISE_XOR(h, LENGTH(b))")?, 16)?, 0x85eb_ca6b)?, 13)?;
    let end = spread(times(end, 0xc2b2_ae35)?, 16)?;
    sql!(
        cx,
        "REDUCE(REGEXP_EXTRACT_ALL(TO_HEX(b), '.{8}|..'), h, (h, w) -> ($0 * 5 + 3864292196) % 4294967296, h -> $1)",
        mixed,
        end
    )
}

const PRIMES: [u64; 5] =
    [0x9e37_79b1_85eb_ca87, 0xc2b2_ae3d_27d4_eb4f, 0x1656_67b1_9e37_79f9, 0x85eb_ca77_c2b2_ae63, 0x27d4_eb2f_1656_67c5];

/// The hash of the bytes `b` with the seed `h`. Products and sums are decimals, which wrap round into a `BIGINT`.
fn xxhash64<'a>(cx: &Lowering<'a>) -> Result<Sql<'a>> {
    let [p1, p2, p3, p4, p5] = PRIMES.map(|prime| cx.integer(prime as i64));
    let [h, w, v, x] = ["h", "w", "v", "x"].map(|name| Sql::exact(cx.arena, name));
    let wide = |bits| sql!(cx, "CAST($0 AS DECIMAL(19, 0))", bits);
    let wrapped = |number| {
        let (modulus, half) = (sql!(cx, "DECIMAL '18446744073709551616'")?, sql!(cx, "DECIMAL '9223372036854775808'")?);
        sql!(cx, "CAST(($0 % $1 + 3 * $2) % $1 - $2 AS BIGINT)", number, modulus, half)
    };
    let times = |bits, factor| wrapped(sql!(cx, "$0 * $1", wide(bits)?, factor)?);
    let times_plus = |bits, factor, term| wrapped(sql!(cx, "$0 * $1 + $2", wide(bits)?, factor, term)?);
    let rotation =
        |bits, by| sql!(cx, "BITWISE_OR(BITWISE_LEFT_SHIFT($0, $1), BITWISE_RIGHT_SHIFT($0, 64 - $1))", bits, by);
    let rotated = |bits, by| with_x(cx, bits, rotation(x, by)?);
    let spread = |bits, by| with_x(cx, bits, sql!(cx, "BITWISE_XOR(x, BITWISE_RIGHT_SHIFT(x, $0))", cx.integer(by))?);
    let word = |digits| sql!(cx, "FROM_BIG_ENDIAN_64(REVERSE(FROM_HEX(RPAD($0, 16, '0'))))", digits);
    let round = |lane, word| times(rotated(times_plus(word, p2, lane)?, cx.integer(31))?, p1);
    let zero = cx.integer(0);

    // Four lanes take a word each of every 32 bytes, and are then merged.
    let offsets = [PRIMES[0].wrapping_add(PRIMES[1]), PRIMES[1], 0, PRIMES[0].wrapping_neg()];
    let offsets = sql!(cx, "ARRAY[$0*]"; &offsets.map(|offset| cx.integer(offset as i64)))?;
    let first_lanes = sql!(cx, "TRANSFORM($0, v -> $1)", offsets, wrapped(sql!(cx, "$0 + v", wide(h)?)?)?)?;
    let next_lanes = sql!(cx, "ZIP_WITH(lanes, REGEXP_EXTRACT_ALL(s, '.{16}'), (v, w) -> $0)", round(v, word(w)?)?)?;
    let turned = sql!(cx, "ZIP_WITH(lanes, ARRAY[1, 7, 12, 18], (v, x) -> $0)", rotation(v, x)?)?;
    let sum =
        sql!(cx, "REDUCE($0, BIGINT '0', (h, v) -> $1, h -> h)", turned, wrapped(sql!(cx, "$0 + v", wide(h)?)?)?)?;
    let merge = times_plus(sql!(cx, "BITWISE_XOR(h, $0)", round(zero, v)?)?, p1, p4)?;
    let long = sql!(
        cx,
        "REDUCE(REGEXP_EXTRACT_ALL(TO_HEX(b), '.{64}'), $0, (lanes, s) -> $1, lanes -> REDUCE(lanes, $2, (h, v) -> $3, h -> h))";
        &[first_lanes, next_lanes, sum, merge]
    )?;
    let start = wrapped(sql!(cx, "IF(LENGTH(b) < 32, $0 + $1, $2) + LENGTH(b)", wide(h)?, p5, long)?)?;

    // The rest is mixed in by eight bytes, by four and by one.
    let by_length = |[eight, four, one]: [Sql<'a>; 3]| {
        sql!(cx, "CASE LENGTH(w) WHEN 16 THEN $0 WHEN 8 THEN $1 ELSE $2 END", eight, four, one)
    };
    let product = times(word(w)?, by_length([p2, p1, p5])?)?;
    let part = with_x(cx, product, sql!(cx, "IF(LENGTH(w) = 16, $0, x)", times(rotation(x, cx.integer(31))?, p1)?)?)?;
    let turn = rotated(sql!(cx, "BITWISE_XOR(h, $0)", part)?, by_length([27, 23, 11].map(|by| cx.integer(by)))?)?;
    let step = times_plus(turn, by_length([p1, p2, p1])?, by_length([p4, p3, zero])?)?;
    let end = spread(times(spread(times(spread(h, 33)?, p2)?, 29)?, p3)?, 32)?;
    sql!(
        cx,
        "REDUCE(REGEXP_EXTRACT_ALL(TO_HEX(SUBSTR(b, LENGTH(b) / 32 * 32 + 1)), '.{16}|.{8}|..'), $0, (h, w) -> $1, h -> $2)",
        start,
        step,
        end
    )
}
