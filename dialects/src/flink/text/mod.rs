//! Strings and bytes on Flink.

mod recipes;
mod similar;

use ir::op::TextOp::{self, *};
use ir::op::{Cut, LikeRules, LineBreaks, LogicOp, TextKind, TrimSide};
use ir::pattern::LikeEscape;
use ir::pattern::regex::Regex;
use ir::{CastError, ExprRef, OnError, Result, Type};

use super::FLINK_2;
use crate::common::text::*;
use crate::function::Param::{Any, Integral};
use crate::function::{BIGINT, BINARY, Call, Function, INT, Returns, STRING};
use crate::own;

pub use recipes::is_spelled;

pub const FUNCTIONS: crate::function::Tables = &[ROWS];
pub const SPELLINGS: crate::spelling::SpellingTables = &[recipes::RECIPES];

const CUT: TextOp = SubstringWithin(Cut::NegativeLengthIsNull);
const GROUP: TextOp = RegexGroup { no_match_is_empty: false };
const LIKE: TextOp = LikeBy(LikeRules { escapes_wildcards: false, line_breaks: LineBreaks::OnlyMany });

const ROWS: &[Function] = &[
    text("concat,||", Concat, &[STRING]).repeats(),
    bytes("||", Concat, &[BINARY]).repeats(),
    text("concat_ws", Join, &[STRING, STRING]).requires(1).repeats().read(read_join),
    count("char_length,character_length", Length, &[STRING]),
    text("upper", Upper, &[STRING]).read(read_case),
    text("lower", Lower, &[STRING]).read(read_case),
    text("initcap", CapitalizeAscii, &[STRING]),
    row("substring,substr", CUT, &[STRING, Integral, Integral], Type::String).requires(2).read(read_ints),
    text("left", Left, &[STRING, Integral]).read(read_ints),
    text("right", Right, &[STRING, Integral]).read(read_ints),
    text("overlay", OverlayWithin, &[STRING, STRING, Integral])
        .read(read_ints)
        .written("OVERLAY($0 PLACING $1 FROM $2)"),
    text("overlay", OverlayWithin, &[STRING, STRING, Integral, Integral])
        .read(read_ints)
        .written("OVERLAY($0 PLACING $1 FROM $2 FOR $3)"),
    text("trim", Trim(TrimSide::Both), &[STRING]),
    text("btrim", Trim(TrimSide::Both), &[STRING]).since(FLINK_2),
    text("ltrim", Trim(TrimSide::Leading), &[STRING]),
    text("rtrim", Trim(TrimSide::Trailing), &[STRING]),
    swapped(text("btrim", Trim(TrimSide::Both), &[STRING, STRING])).since(FLINK_2),
    swapped(text("trim", Trim(TrimSide::Both), &[STRING, STRING])).written("TRIM(BOTH $1 FROM $0)"),
    swapped(text("ltrim", Trim(TrimSide::Leading), &[STRING, STRING])).written("TRIM(LEADING $1 FROM $0)"),
    swapped(text("rtrim", Trim(TrimSide::Trailing), &[STRING, STRING])).written("TRIM(TRAILING $1 FROM $0)"),
    row("lpad", PadUnits { left: true }, &[STRING, Integral, STRING], Type::String).read(read_ints),
    row("rpad", PadUnits { left: false }, &[STRING, Integral, STRING], Type::String).read(read_ints),
    text("repeat", Repeat, &[STRING, Integral]).read(read_ints),
    text("reverse", Reverse, &[STRING]),
    count("locate", Position, &[STRING, STRING]),
    count("position", Position, &[STRING, STRING]).written("POSITION($0 IN $1)"),
    count("locate", PositionFrom, &[STRING, STRING, Integral]).read(read_ints),
    count("position", PositionFrom, &[STRING, STRING, Integral]).read(read_ints).written("POSITION($0 IN $1 FROM $2)"),
    swapped(count("instr", Position, &[STRING, STRING])),
    count("instr", NthPosition, &[STRING, STRING, INT, INT]).requires(3).when(has_plain_start).read(read_instr),
    own!(
        "flink",
        "instr",
        &[STRING, STRING, INT, INT],
        Returns::Is(Type::Int),
        "only Flink counts occurrences from any start"
    )
    .requires(3),
    test("startswith", StartsWith, &[STRING, STRING]).since(FLINK_2),
    test("endswith", EndsWith, &[STRING, STRING]).since(FLINK_2),
    test("startswith", StartsWith, &[BINARY, BINARY]).when(|call| are_bytes(call.args)).since(FLINK_2),
    test("endswith", EndsWith, &[BINARY, BINARY]).when(|call| are_bytes(call.args)).since(FLINK_2),
    text("replace", ReplaceEvenEmpty, &[STRING, STRING, STRING]),
    text("translate,translate3", TranslateAll, &[STRING, STRING, STRING]).read(read_translate).since(FLINK_2),
    count("hash_code", HashCode, &[STRING]).when(|call| call.ty(0) == Type::String),
    own!(
        "flink",
        "hash_code",
        &[Any],
        Returns::Is(Type::Int),
        "only the hash code of text or a small integer is spelled out"
    )
    .read(read_hash_code),
    test("is_digit", Is(TextKind::Digits), &[Any]).never_null().read(read_kind),
    test("is_alpha", Is(TextKind::Letters), &[Any]).never_null().read(read_kind),
    test("is_decimal", Is(TextKind::Number), &[Any]).never_null().read(read_kind),
    parts("split", SplitAt { empty_has_a_part: false }, &[STRING, STRING]),
    row("split_index", PartAtIndex, &[STRING, STRING, Integral], Type::String).read(read_ints),
    row("split_index", PartAtIndex, &[STRING, INT, Integral], Type::String)
        .when(|call| call.args[1].integer().is_some_and(|code| (1..=255).contains(&code)))
        .read(|call| read_ints(call.with_args(&[call.args[0], call.part("chr", &call.args[1..2])?, call.args[2]]))),
    count("ascii", FirstByte, &[STRING]),
    text("chr", Latin1Character, &[BIGINT]),
    row("elt", Choose, &[Integral, STRING], Type::String).repeats().read(read_ints).since(FLINK_2),
    row("elt", Choose, &[Integral, BINARY], Type::Binary).repeats().read(read_ints).since(FLINK_2),
    test("like", LIKE, &[STRING, STRING, STRING]).requires(2).read(read_like).written("$0 LIKE $1"),
    test("similar to", RegexMatches, &[STRING, STRING, STRING])
        .requires(2)
        .read(similar::read)
        .written("$0 SIMILAR TO $1"),
    test("regexp", RegexMatchesUnlessEmpty, &[STRING, STRING]),
    row("regexp_extract", GROUP, &[STRING, STRING, Integral], Type::String)
        .requires(2)
        .read(|call| read_group(call, 0)),
    row("regexp_substr", GROUP, &[STRING, STRING], Type::String).read(|call| read_group(call, 0)).since(FLINK_2),
    row("regexp_extract_all", RegexGroups, &[STRING, STRING, Integral], STRINGS)
        .requires(2)
        .read(|call| read_group(call, 1))
        .since(FLINK_2),
    count("regexp_count", RegexCount, &[STRING, STRING]).since(FLINK_2),
    count("regexp_instr", RegexPosition, &[STRING, STRING]).since(FLINK_2),
    text("regexp_replace", RegexReplaceWithText, &[STRING, STRING, STRING]),
    text("printf", Format, &[STRING, Any]).requires(1).repeats().read(read_printf).since(FLINK_2),
    text("md5", Md5, &[TEXT_OR_BYTES]).read(|call| Ok(with_bytes(call).finish())),
    text("sha1", Sha1, &[TEXT_OR_BYTES]).read(|call| Ok(with_bytes(call).finish())),
    text("sha224,sha256,sha384,sha512", Sha2, &[TEXT_OR_BYTES]).read(|call| read_sha2(with_bytes(call))),
    text("sha2", Sha2, &[TEXT_OR_BYTES, INT]).on_error(OnError::Raise).read(|call| Ok(with_bytes(call).finish())),
    text("to_base64", ToBase64Line, &[TEXT_OR_BYTES]).read(|call| Ok(with_bytes(call).finish())),
    text("from_base64", FromBase64, &[STRING]).on_error(OnError::Raise).read(read_from_base64),
    text("hex", ToHex, &[STRING]).when(|call| call.ty(0) == Type::String),
    row("unhex", FromHexPairs { zero_first: true }, &[STRING], Type::Binary).since(FLINK_2),
    row("encode", Encode, &[STRING, STRING], Type::Binary).total(),
    text("decode", Decode, &[BINARY, STRING]),
    text("uuid", Uuid, &[]).never_null(),
];

/// A constant keeps its declared length, so what grows past that is cut.
fn read_case(call: Call<'_>) -> Result<ExprRef<'_>> {
    let Some(text) = call.args[0].string().filter(|text| !text.is_ascii()) else { return Ok(call.finish()) };
    let changed = if call.op() == Upper.into() { text.to_uppercase() } else { text.to_lowercase() };
    if changed.chars().count() > text.encode_utf16().count() {
        let length = call.arena.integer(text.encode_utf16().count() as i64);
        return call.delegate("left", &[unplaced(call).finish(), length]);
    }
    Ok(call.finish())
}

fn has_plain_start(call: &Call<'_>) -> bool {
    let occurrence = call.args.get(3).map_or(Some(1), |n| n.integer());
    matches!((call.args[2].integer(), occurrence), (Some(1..), Some(1)) | (Some(1 | -1), Some(1..)))
}

fn read_instr(call: Call<'_>) -> Result<ExprRef<'_>> {
    let occurrence = call.args.get(3).and_then(|n| n.integer()).unwrap_or(1);
    match call.args[2].integer() {
        Some(sign @ (1 | -1)) => {
            Ok(call.with_args(&[call.args[0], call.args[1], call.arena.integer(sign * occurrence)]).finish())
        }
        _ => call.delegate("locate", &[call.args[1], call.args[0], call.args[2]]),
    }
}

/// A NULL list is an empty one.
fn read_translate<'a>(call: Call<'a>) -> Result<ExprRef<'a>> {
    let list = |list: ExprRef<'a>| match list.nullable {
        true => call
            .arena
            .alloc(call.arena.call(LogicOp::Coalesce, &[list, call.arena.string("")], Type::String).nullable_if(false)),
        false => list,
    };
    Ok(call.with_args(&[call.args[0], list(call.args[1]), list(call.args[2])]).finish())
}

fn read_hash_code(call: Call<'_>) -> Result<ExprRef<'_>> {
    let is_its_own = call.ty(0).integer_bits().is_some_and(|bits| bits <= 32);
    Ok(if is_its_own { call.coerce(call.args[0], Type::Int) } else { call.finish() })
}

fn read_kind(call: Call<'_>) -> Result<ExprRef<'_>> {
    match call.ty(0) {
        Type::String | Type::Unknown | Type::Null => Ok(call.coerce_all(Type::String).finish()),
        other => Err(call.refuse(format!("it tells a {other} by its Java class"))),
    }
}

fn read_like(call: Call<'_>) -> Result<ExprRef<'_>> {
    let call = with_like_pattern(call, LikeEscape::None)?;
    match call.args {
        [_, pattern, _] if pattern.pattern().is_none() => {
            Err(call.refuse("it has an escape, and no plain constant pattern"))
        }
        _ => Ok(call.with_args(&call.args[..2]).finish()),
    }
}

/// A group that the expression lacks gives NULL.
fn read_group(call: Call<'_>, default: i64) -> Result<ExprRef<'_>> {
    let call = with_ints(with_defaults(call, 3, &[call.arena.integer(default)]));
    let groups = call.args[1].string().and_then(|regex| Regex::parse(call.arena, regex)).map(|regex| regex.groups);
    match groups.zip(call.args[2].integer()) {
        Some((groups, group)) if !(0..=groups.into()).contains(&group) => {
            Ok(call.arena.alloc(call.arena.null(call.result_type()).at(call.span)))
        }
        _ => Ok(call.finish()),
    }
}

fn read_printf(call: Call<'_>) -> Result<ExprRef<'_>> {
    let is_plain =
        |ty: Type<'_>| ty.is_numeric() || matches!(ty, Type::String | Type::Boolean | Type::Date | Type::Null);
    match call.args.iter().find(|value| !is_plain(value.ty)) {
        Some(value) => Err(call.refuse(format!("it shows a value of type {} as a Java object", value.ty))),
        None => read_format_casting(call, Type::is_decimal),
    }
}

fn with_bytes(call: Call<'_>) -> Call<'_> {
    let data = call.arena.coerce(call.args[0], Type::Binary, CastError::Lenient);
    call.with_args(&[&[data], &call.args[1..]].concat())
}

fn read_from_base64(call: Call<'_>) -> Result<ExprRef<'_>> {
    let bytes = unplaced(call).finish_as(FromBase64, Type::Binary);
    call.delegate("decode", &[bytes, call.arena.string("UTF-8")])
}
