//! Spark's functions of strings and bytes.

use ir::op::TextOp::*;
use ir::op::TrimSide;
use ir::pattern::LikeEscape;
use ir::{ExprRef, OnError, Op, Result, Type};

use super::{SPARK_3_0, SPARK_3_1, SPARK_3_2, SPARK_3_3, SPARK_3_4, SPARK_3_5, SPARK_4_0, SPARK_4_1};
use crate::common::text::*;
use crate::function::Param::{Any, Numeric, OneOf};
use crate::function::{BIGINT, BINARY, Call, Function, INT, Param, Returns, STRING, function};
use crate::{Legacy, own};

const NO_NUMBER_FORMATS: &str = "only Spark has this language of number formats";
const NO_INVALID_TEXT: &str = "the other engines cannot hold text that is not UTF-8";
const NO_COLLATIONS: &str = "only Spark 4 has collations";

const fn like(name: &'static str, ignore_case: bool, params: &'static [Param], written: &'static str) -> Function {
    test(name, Like { ignore_case }, params).read(read_like).written(written)
}

pub const FUNCTIONS: crate::function::Tables = &[ROWS];
pub const SPELLINGS: crate::spelling::SpellingTables = &[];

const ROWS: &[Function] = &[
    text("concat,||", Concat, &[STRING]).requires(0).repeats(),
    bytes("concat,||", Concat, &[BINARY]).repeats().when(|call| are_bytes(call.args)),
    text("concat_ws", Join, &[STRING, OneOf(&[Type::String, STRINGS])]).requires(1).repeats().read(read_join),
    count("length,char_length,character_length", Length, &[TEXT_OR_BYTES]),
    count("len", Length, &[TEXT_OR_BYTES]).since(SPARK_3_4),
    count("octet_length", ByteLength, &[TEXT_OR_BYTES]),
    count("bit_length", BitLength, &[TEXT_OR_BYTES]),
    text("upper,ucase", Upper, &[STRING]),
    text("lower,lcase", Lower, &[STRING]),
    text("initcap", Capitalize, &[STRING]).before(SPARK_4_0),
    text("initcap", CapitalizeFully, &[STRING]).since(SPARK_4_0),
    text("substring,substr", Substring, &[STRING, INT, INT]).requires(2),
    bytes("substring,substr", Substring, &[BINARY, INT, INT]).requires(2),
    text("left", Left, &[STRING, INT]),
    bytes("left", Left, &[BINARY, INT]),
    text("right", Right, &[STRING, INT]),
    text("overlay", Overlay, &[STRING, STRING, INT, INT]).requires(3).since(SPARK_3_0),
    bytes("overlay", Overlay, &[BINARY, BINARY, INT, INT]).requires(3).since(SPARK_3_0),
    text("trim", Trim(TrimSide::Both), &[STRING]),
    text("btrim", Trim(TrimSide::Both), &[STRING]).since(SPARK_3_2),
    text("ltrim", Trim(TrimSide::Leading), &[STRING]),
    text("rtrim", Trim(TrimSide::Trailing), &[STRING]),
    text("trim", Trim(TrimSide::Both), &[STRING, STRING]).written("TRIM(BOTH $0 FROM $1)"),
    text("ltrim", Trim(TrimSide::Leading), &[STRING, STRING]).written("TRIM(LEADING $0 FROM $1)"),
    text("rtrim", Trim(TrimSide::Trailing), &[STRING, STRING]).written("TRIM(TRAILING $0 FROM $1)"),
    swapped(text("btrim", Trim(TrimSide::Both), &[STRING, STRING])).since(SPARK_3_2),
    text("lpad", PadLeft, &[STRING, INT, STRING]),
    text("lpad", PadLeft, &[STRING, INT]).since(SPARK_3_0),
    text("rpad", PadRight, &[STRING, INT, STRING]),
    text("rpad", PadRight, &[STRING, INT]).since(SPARK_3_0),
    bytes("lpad", PadLeft, &[BINARY, INT, BINARY]).requires(2).when(pads_bytes),
    bytes("rpad", PadRight, &[BINARY, INT, BINARY]).requires(2).when(pads_bytes),
    text("repeat", Repeat, &[STRING, INT]),
    text("space", Spaces, &[INT]),
    text("reverse", Reverse, &[STRING]),
    count("position", Position, &[STRING, STRING]).written("POSITION($0 IN $1)"),
    count("locate,position", Position, &[STRING, STRING, INT]).requires(2),
    swapped(count("instr", Position, &[STRING, STRING])),
    test("contains", Contains, &[STRING, STRING]).since(SPARK_3_3),
    test("startswith", StartsWith, &[STRING, STRING]).since(SPARK_3_3),
    test("endswith", EndsWith, &[STRING, STRING]).since(SPARK_3_3),
    test("contains", Contains, &[BINARY, BINARY]).when(|call| are_bytes(call.args)).since(SPARK_3_3),
    test("startswith", StartsWith, &[BINARY, BINARY]).when(|call| are_bytes(call.args)).since(SPARK_3_3),
    test("endswith", EndsWith, &[BINARY, BINARY]).when(|call| are_bytes(call.args)).since(SPARK_3_3),
    count("find_in_set", PositionInList, &[STRING, STRING]),
    text("replace", Replace, &[STRING, STRING, STRING]).requires(2),
    text("translate", Translate, &[STRING, STRING, STRING]).read(read_translate),
    text("mask", Mask, &[STRING, STRING, STRING, STRING, STRING]).requires(1).since(SPARK_3_4),
    text("soundex", Soundex, &[STRING]),
    count("levenshtein", EditDistance, &[STRING, STRING]),
    count("levenshtein", EditDistance, &[STRING, STRING, INT]).since(SPARK_3_5),
    text("substring_index", UpToDelimiter, &[STRING, STRING, INT]),
    text("split_part", SplitPart, &[STRING, STRING, INT]).since(SPARK_3_3),
    parts("split", Split, &[STRING, STRING, INT]).requires(2).since(SPARK_3_4),
    parts("split", SplitAtMatches, &[STRING, STRING]).before(SPARK_3_4),
    parts("split", SplitAtMatches, &[STRING, STRING, INT]).since(SPARK_3_0).before(SPARK_3_4),
    count("ascii", CodePoint, &[STRING]).since(SPARK_3_2),
    count("ascii", FirstByte, &[STRING]).before(SPARK_3_2),
    text("chr,char", Latin1Character, &[BIGINT]),
    row("elt", Choose, &[INT, STRING], Type::String).repeats().ansi(),
    row("elt", Choose, &[INT, BINARY], Type::Binary).repeats().ansi().when(|call| are_bytes(&call.args[1..])),
    like("like", false, &[STRING, STRING], "$0 LIKE $1"),
    like("like", false, &[STRING, STRING, STRING], "$0 LIKE $1 ESCAPE $2").since(SPARK_3_0),
    like("ilike", true, &[STRING, STRING], "$0 ILIKE $1").since(SPARK_3_3),
    like("ilike", true, &[STRING, STRING, STRING], "$0 ILIKE $1 ESCAPE $2").since(SPARK_3_3),
    test("rlike", RegexMatches, &[STRING, STRING]).written("$0 RLIKE $1"),
    test("regexp,regexp_like", RegexMatches, &[STRING, STRING]).since(SPARK_3_2),
    text("regexp_extract", RegexExtract, &[STRING, STRING, INT]).requires(2),
    parts("regexp_extract_all", RegexExtractAll, &[STRING, STRING, INT]).requires(2).since(SPARK_3_1),
    row("regexp_substr", RegexFirst, &[STRING, STRING], Type::String).since(SPARK_3_4),
    count("regexp_count", RegexCount, &[STRING, STRING]).since(SPARK_3_4),
    count("regexp_instr", RegexPosition, &[STRING, STRING, INT]).requires(2).since(SPARK_3_4),
    text("regexp_replace", RegexReplace, &[STRING, STRING, STRING]).read(read_regex_replace),
    text("regexp_replace", RegexReplace, &[STRING, STRING, STRING, INT]).read(read_regex_replace).since(SPARK_3_1),
    text("format_string,printf", Format, &[STRING, Any]).requires(1).repeats().read(read_format),
    row("format_number", FormatNumber, &[Numeric, INT], Type::String),
    text("format_number", FormatNumberAs, &[Numeric, STRING]).when(|call| call.ty(1) == Type::String),
    text("md5", Md5, &[BINARY]),
    text("sha1,sha", Sha1, &[BINARY]),
    row("sha2", Sha2, &[BINARY, INT], Type::String),
    row("crc32", Crc32, &[BINARY], Type::BigInt).total(),
    text("base64", ToBase64, &[BINARY]).since(SPARK_3_3),
    text("base64", ToBase64Line, &[BINARY]).before(SPARK_3_3),
    row("unbase64", FromBase64, &[STRING], Type::Binary).total().since(SPARK_3_3),
    row("unbase64", FromAnyBase64, &[STRING], Type::Binary).total().before(SPARK_3_3),
    text("hex", ToHex, &[TEXT_OR_BYTES]),
    row("unhex", FromHex, &[STRING], Type::Binary).since(SPARK_3_2),
    row("unhex", FromHexPairs { zero_first: false }, &[STRING], Type::Binary).before(SPARK_3_2),
    row("encode", Encode, &[STRING, STRING], Type::Binary).total().read(with_charset),
    text("decode", Decode, &[BINARY, STRING]).read(with_charset),
    row("encode", Encode, &[STRING, STRING], Type::Binary)
        .total()
        .read(with_charset)
        .on_error(OnError::Raise)
        .when(is_strict_about_characters),
    text("decode", Decode, &[BINARY, STRING])
        .read(with_charset)
        .on_error(OnError::Raise)
        .when(is_strict_about_characters),
    row("to_binary", FromHex, &[STRING, STRING], Type::Binary)
        .requires(1)
        .on_error(OnError::Raise)
        .read(read_to_binary)
        .since(SPARK_3_3),
    row("to_binary", FromBase64, &[STRING, STRING], Type::Binary)
        .when(|call| has_binary_format(call, &["base64"]))
        .on_error(OnError::Raise)
        .read(|call| Ok(call.with_args(&call.args[..1]).finish()))
        .unread(|arena, call| vec![call.args[0], arena.string("base64")])
        .since(SPARK_3_3),
    own!(
        "spark",
        "try_to_binary",
        &[STRING, STRING],
        Returns::Is(Type::Binary),
        "the other engines take other text for Base64"
    )
    .requires(1)
    .read(read_to_binary)
    .since(SPARK_3_3),
    text("uuid", Uuid, &[]).never_null(),
    function("to_char", Op::Own("spark.to_char"), &[Numeric, STRING], Returns::Is(Type::String))
        .because(NO_NUMBER_FORMATS)
        .since(SPARK_3_4),
    function("to_varchar", Op::Own("spark.to_char"), &[Numeric, STRING], Returns::Is(Type::String)).since(SPARK_3_5),
    own!("spark", "to_number", &[STRING, STRING], Returns::With(formatted_decimal), NO_NUMBER_FORMATS).since(SPARK_3_3),
    own!("spark", "try_to_number", &[STRING, STRING], Returns::With(formatted_decimal), NO_NUMBER_FORMATS)
        .since(SPARK_3_3),
    test("luhn_check", LuhnCheck, &[STRING]).since(SPARK_3_5),
    function("sentences", Op::Own("sentences"), &[STRING, STRING, STRING], Returns::Is(Type::Array(&STRINGS)))
        .requires(1)
        .because(NO_SENTENCES),
    text("quote", Quote, &[STRING]).since(SPARK_4_1),
    own!("spark", "is_valid_utf8", &[STRING], Returns::Is(Type::Boolean), NO_INVALID_TEXT).since(SPARK_4_0),
    own!("spark", "make_valid_utf8", &[STRING], Returns::Is(Type::String), NO_INVALID_TEXT).since(SPARK_4_0),
    own!("spark", "validate_utf8", &[STRING], Returns::Is(Type::String), NO_INVALID_TEXT).since(SPARK_4_0),
    own!("spark", "try_validate_utf8", &[STRING], Returns::Is(Type::String), NO_INVALID_TEXT).since(SPARK_4_0),
    own!("spark", "collation", &[STRING], Returns::Is(Type::String), NO_COLLATIONS).since(SPARK_4_0),
    own!("spark", "collate", &[STRING, Any], Returns::Is(Type::String), NO_COLLATIONS).since(SPARK_4_0),
    own!("spark", "randstr", &[INT, BIGINT], Returns::Is(Type::String), "only Spark 4 makes random text")
        .requires(1)
        .since(SPARK_4_0),
];

fn pads_bytes(call: &Call<'_>) -> bool {
    are_bytes(call.args.iter().step_by(2)) && !call.dialect.keeps(Legacy::PadsBytesAsText)
}

fn is_strict_about_characters(call: &Call<'_>) -> bool {
    !call.dialect.keeps(Legacy::ReplacesBadCharacters)
}

fn read_like(call: Call<'_>) -> Result<ExprRef<'_>> {
    // `ILIKE` looks for its escape after it has changed the pattern's case.
    if escape_of(&call)?.is_some_and(char::is_alphabetic) && call.is_named("ilike") {
        return Ok(call.finish());
    }
    Ok(with_like_pattern(call, LikeEscape::Is('\\'))?.finish())
}

/// Before 3.2 it maps UTF-16 units.
fn read_translate(call: Call<'_>) -> Result<ExprRef<'_>> {
    let has_pairs = |list: &ExprRef<'_>| list.string().is_some_and(|list| list.chars().any(|it| it.len_utf16() > 1));
    if !call.since(SPARK_3_2) && call.args[1..].iter().any(has_pairs) {
        return Err(call.refuse("before Spark 3.2 it takes a character beyond U+FFFF for two"));
    }
    Ok(call.finish())
}

/// The only names that Spark 4 takes.
pub const CHARSETS: [&str; 7] = ["US-ASCII", "ISO-8859-1", "UTF-8", "UTF-16BE", "UTF-16LE", "UTF-16", "UTF-32"];

fn with_charset(call: Call<'_>) -> Result<ExprRef<'_>> {
    let is_other = |name: &&str| !CHARSETS.iter().any(|known| known.eq_ignore_ascii_case(name));
    match call.args[1].string().filter(is_other) {
        Some(name) if !call.dialect.keeps(Legacy::AnyCharset) => {
            Err(call.invalid(format!("Spark 4 has no charset `{name}`")))
        }
        _ => Ok(call.finish()),
    }
}

fn has_binary_format(call: &Call<'_>, names: &[&str]) -> bool {
    let format = call.args.get(1).map_or(Some("hex"), |format| format.string());
    format.is_some_and(|format| names.iter().any(|name| name.eq_ignore_ascii_case(format)))
}

fn read_to_binary(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (text, is_hex) = (call.args[0], has_binary_format(&call, &["hex"]));
    if has_binary_format(&call, &["utf-8", "utf8"]) {
        call.delegate("encode", &[text, call.arena.string("UTF-8")])
    } else if call.is_named("try_to_binary") {
        if is_hex { call.delegate("unhex", &[text]) } else { Ok(call.finish()) }
    } else if is_hex {
        Ok(call.with_args(&[text]).finish())
    } else {
        Err(call.refuse("its format is not written as 'hex', 'utf-8' or 'base64'"))
    }
}

/// The decimal type with a digit for each `0` and `9` of the format.
fn formatted_decimal<'a>(call: &Call<'a>) -> Type<'a> {
    let Some(format) = call.args[1].string() else { return Type::Unknown };
    let digits = |text: &str| text.matches(['0', '9']).take(Type::MAX_PRECISION.into()).count() as u8;
    Type::Decimal(digits(format), format.split_once(['.', 'D', 'd']).map_or(0, |(_, fraction)| digits(fraction)))
}
