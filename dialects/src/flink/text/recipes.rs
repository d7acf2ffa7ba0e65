//! How Flink writes the operations that none of its functions is.

use ir::op::TextOp::*;
use ir::op::TrimSide;
use ir::{Expr, ExprKind, Op::Text, Type};

use crate::flink::FLINK_2;
use crate::spelling::*;

const NO_DISTANCE: &str = "Flink has no edit distance, and SQL cannot loop over characters to compute one";

pub const RECIPES: &[Spelling] = &[
    recipe(Text(Length), "CHAR_LENGTH($0)"),
    recipe(Text(ByteLength), "CHAR_LENGTH(HEX($0)) / 2"),
    recipe(Text(BitLength), "CHAR_LENGTH(HEX($0)) * 4"),
    recipe(Text(Left), "LEFT($0, $1)"),
    recipe(Text(Right), "RIGHT($0, $1)"),
    recipe(Text(Trim(TrimSide::Both)), "TRIM($0)").arity(1),
    recipe(Text(Trim(TrimSide::Leading)), "LTRIM($0)").arity(1),
    recipe(Text(Trim(TrimSide::Trailing)), "RTRIM($0)").arity(1),
    recipe(Text(Trim(TrimSide::Both)), "TRIM(BOTH $0 FROM $1)").when(|call| is_constant(call, 0)),
    recipe(Text(Trim(TrimSide::Leading)), "TRIM(LEADING $0 FROM $1)").when(|call| is_constant(call, 0)),
    recipe(Text(Trim(TrimSide::Trailing)), "TRIM(TRAILING $0 FROM $1)").when(|call| is_constant(call, 0)),
    // Characters that are held as bytes and start with a space are taken for that space alone. `||` decodes them.
    recipe(Text(Trim(TrimSide::Both)), "TRIM(BOTH $0 || '' FROM $1)"),
    recipe(Text(Trim(TrimSide::Leading)), "TRIM(LEADING $0 || '' FROM $1)"),
    recipe(Text(Trim(TrimSide::Trailing)), "TRIM(TRAILING $0 || '' FROM $1)"),
    recipe(Text(Repeat), "REPEAT($0, $1)"),
    recipe(Text(Spaces), "REPEAT(' ', $0)"),
    recipe(Text(Reverse), "REVERSE($0)"),
    recipe(Text(Position), "INSTR($1, $0)")
        .arity(2)
        .when(|call| is_spelled(call, "instr") || is_spelled(call, "strpos")),
    recipe(Text(Position), "POSITION($0 IN $1)").arity(2).when(|call| is_spelled(call, "position")),
    recipe(Text(Position), "LOCATE($0*)").when(|call| call.args.get(2).is_none_or(|start| start.integer() > Some(0))),
    recipe(Text(Position), "CASE WHEN $2 IS NULL THEN 0 ELSE LOCATE($0, $1, $2) * SIGN(GREATEST($2, 0)) END"),
    recipe(Text(Contains), "INSTR($0, $1) > 0"),
    recipe(Text(StartsWith), "STARTSWITH($0, $1)").since(FLINK_2),
    recipe(Text(StartsWith), "INSTR($0, $1) = 1"),
    recipe(Text(EndsWith), "ENDSWITH($0, $1)").since(FLINK_2),
    recipe(Text(EndsWith), "INSTR(REVERSE($0), REVERSE($1)) = 1"),
    // Flink finds an empty search between every two characters.
    recipe(Text(Replace), "REPLACE($0, $1, '')").arity(2),
    recipe(Text(Replace), "REPLACE($0, $1, $2)").when(|call| is_filled(call, 1) || call.args[2].string() == Some("")),
    recipe(Text(Replace), "REPLACE($0, $1, CASE WHEN $1 = '' THEN LEFT($2, 0) ELSE $2 END)"),
    refusal(Text(EditDistance), NO_DISTANCE),
    refusal(Text(UnitEditDistance), NO_DISTANCE),
    refusal(Text(HammingDistance), NO_DISTANCE),
    // Flink finds no match of an empty expression.
    recipe(Text(RegexMatches), "REGEXP($0, $1)").when(|call| is_filled(call, 1)),
    recipe(Text(RegexMatches), "REGEXP($0, '(?:)' || $1)"),
    recipe(Text(RegexCount), "REGEXP_COUNT($0, $1)").since(FLINK_2),
    recipe(Text(RegexCount), "CHAR_LENGTH(REGEXP_REPLACE($0, $1, 'xx')) - CHAR_LENGTH(REGEXP_REPLACE($0, $1, 'x'))"),
    refusal(Text(Crc32), "Flink has no CRC-32, and SQL cannot loop over bytes to compute one"),
    recipe(Text(FromBase64), "CAST(FROM_BASE64(REGEXP_REPLACE($0, '[^A-Za-z0-9+/=]', '')) AS BYTES)"),
    recipe(Text(ToHex), "HEX($0)").when(|call| call.args[0].ty != Type::Binary),
    // HEX takes only text. Read as Latin-1, the bytes from 80 up come out as C2 or C3 and a second byte.
    recipe(
        Text(ToHex),
        r"REGEXP_REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(
            REGEXP_REPLACE(HEX(DECODE($0, 'ISO-8859-1')), '(?<=\G..)', ' '),
            'C3 8', 'C '), 'C3 9', 'D'), 'C3 A', 'E'), 'C3 B', 'F'), 'C2 | ', '')",
    ),
    // UNHEX reads a digit that has no pair as 0.
    recipe(Text(FromHex), "UNHEX($0)").when(|call| has_digit_pairs(call.args[0])).since(FLINK_2),
    recipe(Text(FromHex), "UNHEX(REGEXP_REPLACE($0, '^(?=.(..)*$)', '0'))").since(FLINK_2),
    recipe(Text(Encode), "ENCODE($0, $1)").since(FLINK_2),
    // Flink 1.20 types the result as one byte, and cuts constants to that.
    recipe(Text(Encode), "CAST(ENCODE($0, $1) AS BYTES)"),
    recipe(Text(Decode), "DECODE($0, $1)"),
    recipe(Text(Uuid), "UUID()"),
    refusal(Text(LuhnCheck), "Flink has no Luhn check, and SQL cannot loop over digits to compute one"),
];

/// Whether the author called the function by this name.
pub fn is_spelled(call: &Expr<'_>, name: &str) -> bool {
    matches!(call.kind, ExprKind::Call { spelling, .. } if spelling.eq_ignore_ascii_case(name))
}

fn is_constant(call: &Expr<'_>, position: usize) -> bool {
    call.args[position].is_constant()
}

/// Whether an argument is a constant other than empty text.
fn is_filled(call: &Expr<'_>, position: usize) -> bool {
    match call.args[position].kind {
        ExprKind::Template { text, quoted: true } => !(text.starts_with("${") && text.ends_with('}')),
        _ => call.args[position].string().is_some_and(|text| !text.is_empty()),
    }
}

fn has_digit_pairs(text: &Expr<'_>) -> bool {
    matches!(text.op(), Some(Text(ToHex | Md5 | Sha1 | Sha2))) || text.string().is_some_and(|text| text.len() % 2 == 0)
}
