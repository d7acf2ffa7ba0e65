//! Spark's functions of strings and bytes.

mod patterns;

use ir::op::TextOp::{self, *};
use ir::op::TrimSide;
use ir::pattern::{Pattern, TextPattern};
use ir::{Arena, ExprRef, OnError, Op, Result, Type};

use crate::function::Param::{Any, Numeric, OneOf};
use crate::function::{BIGINT, BINARY, Call, Function, INT, Param, Returns, STRING, function};

const STRINGS: Type<'static> = Type::Array(&Type::String);
const TEXT_OR_BYTES: Param = OneOf(&[Type::String, Type::Binary]);

const fn row(names: &'static str, op: TextOp, params: &'static [Param], returns: Type<'static>) -> Function {
    function(names, Op::Text(op), params, Returns::Is(returns))
}

const fn text(names: &'static str, op: TextOp, params: &'static [Param]) -> Function {
    row(names, op, params, Type::String).total()
}

const fn count(names: &'static str, op: TextOp, params: &'static [Param]) -> Function {
    row(names, op, params, Type::Int).total()
}

const fn test(names: &'static str, op: TextOp, params: &'static [Param]) -> Function {
    row(names, op, params, Type::Boolean).total()
}

/// The overload for bytes of a function that otherwise converts its arguments to text.
const fn bytes(names: &'static str, op: TextOp, params: &'static [Param]) -> Function {
    row(names, op, params, Type::Binary).total().when(|call| are_bytes(call.args.iter().take(1)))
}

const fn like(name: &'static str, ignore_case: bool, params: &'static [Param], written: &'static str) -> Function {
    test(name, Like { ignore_case }, params).read(read_like).written(written)
}

pub const FUNCTIONS: crate::function::Tables = &[ROWS];
pub const SPELLINGS: crate::spelling::SpellingTables = &[];

const ROWS: &[Function] = &[
    text("concat,||", Concat, &[STRING]).requires(0).repeats(),
    bytes("concat,||", Concat, &[BINARY]).repeats().when(|call| are_bytes(call.args)),
    text("concat_ws", Join, &[STRING, OneOf(&[Type::String, STRINGS])])
        .requires(1)
        .repeats()
        .read(|call| Ok(call.arena.alloc(call.node(Join, Type::String).nullable_if(call.args[0].nullable)))),
    count("length,len,char_length,character_length", Length, &[TEXT_OR_BYTES]),
    count("octet_length", ByteLength, &[TEXT_OR_BYTES]),
    count("bit_length", BitLength, &[TEXT_OR_BYTES]),
    text("upper,ucase", Upper, &[STRING]),
    text("lower,lcase", Lower, &[STRING]),
    text("initcap", Capitalize, &[STRING]),
    text("substring,substr", Substring, &[STRING, INT, INT]).requires(2),
    bytes("substring,substr", Substring, &[BINARY, INT, INT]).requires(2),
    text("left", Left, &[STRING, INT]),
    bytes("left", Left, &[BINARY, INT]),
    text("right", Right, &[STRING, INT]),
    text("overlay", Overlay, &[STRING, STRING, INT, INT]).requires(3),
    bytes("overlay", Overlay, &[BINARY, BINARY, INT, INT]).requires(3),
    text("trim,btrim", Trim(TrimSide::Both), &[STRING]),
    text("ltrim", Trim(TrimSide::Leading), &[STRING]),
    text("rtrim", Trim(TrimSide::Trailing), &[STRING]),
    text("trim", Trim(TrimSide::Both), &[STRING, STRING]).written("TRIM(BOTH $0 FROM $1)"),
    text("ltrim", Trim(TrimSide::Leading), &[STRING, STRING]).written("TRIM(LEADING $0 FROM $1)"),
    text("rtrim", Trim(TrimSide::Trailing), &[STRING, STRING]).written("TRIM(TRAILING $0 FROM $1)"),
    text("btrim", Trim(TrimSide::Both), &[STRING, STRING]).read(read_swapped).unread(swapped),
    text("lpad", PadLeft, &[STRING, INT, STRING]).requires(2),
    text("rpad", PadRight, &[STRING, INT, STRING]).requires(2),
    bytes("lpad", PadLeft, &[BINARY, INT, BINARY]).requires(2).when(|call| are_bytes(call.args.iter().step_by(2))),
    bytes("rpad", PadRight, &[BINARY, INT, BINARY]).requires(2).when(|call| are_bytes(call.args.iter().step_by(2))),
    text("repeat", Repeat, &[STRING, INT]),
    text("space", Spaces, &[INT]),
    text("reverse", Reverse, &[STRING]),
    count("position", Position, &[STRING, STRING]).written("POSITION($0 IN $1)"),
    count("locate,position", Position, &[STRING, STRING, INT]).requires(2),
    count("instr", Position, &[STRING, STRING]).read(read_swapped).unread(swapped),
    test("contains", Contains, &[STRING, STRING]),
    test("startswith", StartsWith, &[STRING, STRING]),
    test("endswith", EndsWith, &[STRING, STRING]),
    test("contains", Contains, &[BINARY, BINARY]).when(|call| are_bytes(call.args)),
    test("startswith", StartsWith, &[BINARY, BINARY]).when(|call| are_bytes(call.args)),
    test("endswith", EndsWith, &[BINARY, BINARY]).when(|call| are_bytes(call.args)),
    count("find_in_set", PositionInList, &[STRING, STRING]),
    text("replace", Replace, &[STRING, STRING, STRING]).requires(2),
    text("translate", Translate, &[STRING, STRING, STRING]),
    text("mask", Mask, &[STRING, STRING, STRING, STRING, STRING]).requires(1),
    text("soundex", Soundex, &[STRING]),
    count("levenshtein", EditDistance, &[STRING, STRING, INT]).requires(2),
    text("substring_index", UpToDelimiter, &[STRING, STRING, INT]),
    text("split_part", SplitPart, &[STRING, STRING, INT]),
    row("split", Split, &[STRING, STRING, INT], STRINGS).requires(2).total(),
    count("ascii", CodePoint, &[STRING]),
    text("chr,char", Latin1Character, &[BIGINT]),
    row("elt", Choose, &[INT, STRING], Type::String).repeats().ansi(),
    row("elt", Choose, &[INT, BINARY], Type::Binary).repeats().ansi().when(|call| are_bytes(&call.args[1..])),
    like("like", false, &[STRING, STRING], "$0 LIKE $1"),
    like("like", false, &[STRING, STRING, STRING], "$0 LIKE $1 ESCAPE $2"),
    like("ilike", true, &[STRING, STRING], "$0 ILIKE $1"),
    like("ilike", true, &[STRING, STRING, STRING], "$0 ILIKE $1 ESCAPE $2"),
    test("rlike", RegexMatches, &[STRING, STRING]).written("$0 RLIKE $1"),
    test("regexp,regexp_like", RegexMatches, &[STRING, STRING]),
    text("regexp_extract", RegexExtract, &[STRING, STRING, INT]).requires(2),
    row("regexp_extract_all", RegexExtractAll, &[STRING, STRING, INT], STRINGS).requires(2).total(),
    row("regexp_substr", RegexFirst, &[STRING, STRING], Type::String),
    count("regexp_count", RegexCount, &[STRING, STRING]),
    count("regexp_instr", RegexPosition, &[STRING, STRING, INT]).requires(2),
    text("regexp_replace", RegexReplace, &[STRING, STRING, STRING, INT]).requires(3).read(read_regex_replace),
    text("format_string,printf", Format, &[STRING, Any])
        .requires(1)
        .repeats()
        .read(|call| Ok(with_pattern(call, 0, |text| patterns::format(call.arena, text)))),
    row("format_number", FormatNumber, &[Numeric, INT], Type::String),
    text("format_number", FormatNumberAs, &[Numeric, STRING]).when(|call| call.ty(1) == Type::String),
    text("md5", Md5, &[BINARY]),
    text("sha1,sha", Sha1, &[BINARY]),
    row("sha2", Sha2, &[BINARY, INT], Type::String),
    row("crc32", Crc32, &[BINARY], Type::BigInt).total(),
    text("base64", ToBase64, &[BINARY]),
    row("unbase64", FromBase64, &[STRING], Type::Binary).total(),
    text("hex", ToHex, &[TEXT_OR_BYTES]),
    row("unhex", FromHex, &[STRING], Type::Binary),
    row("encode", Encode, &[STRING, STRING], Type::Binary).total(),
    text("decode", Decode, &[BINARY, STRING]),
    row("to_binary", FromHex, &[STRING, STRING], Type::Binary)
        .requires(1)
        .on_error(OnError::Raise)
        .read(read_to_binary),
    row("to_binary", FromBase64, &[STRING, STRING], Type::Binary)
        .when(|call| has_binary_format(call, &["base64"]))
        .on_error(OnError::Raise)
        .read(|call| Ok(call.with_args(&call.args[..1]).finish()))
        .unread(|arena, call| vec![call.args[0], arena.string("base64")]),
    function("try_to_binary", Op::Own("spark.try_to_binary"), &[STRING, STRING], Returns::Is(Type::Binary))
        .requires(1)
        .read(read_to_binary),
    text("uuid", Uuid, &[]).never_null(),
    function("to_char,to_varchar", Op::Own("spark.to_char"), &[Numeric, STRING], Returns::Is(Type::String)),
    function("to_number", Op::Own("spark.to_number"), &[STRING, STRING], Returns::With(formatted_decimal)),
    function("try_to_number", Op::Own("spark.try_to_number"), &[STRING, STRING], Returns::With(formatted_decimal)),
    function("luhn_check", Op::Own("spark.luhn_check"), &[STRING], Returns::Is(Type::Boolean)),
    function("sentences", Op::Own("spark.sentences"), &[STRING, STRING, STRING], Returns::Is(Type::Array(&STRINGS)))
        .requires(1),
];

fn are_bytes<'a>(args: impl IntoIterator<Item = &'a ExprRef<'a>>) -> bool {
    args.into_iter().all(|arg| arg.ty == Type::Binary)
}

fn swapped<'a>(_: &'a Arena, call: ExprRef<'a>) -> Vec<ExprRef<'a>> {
    call.args.iter().rev().copied().collect()
}

fn read_swapped(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(call.with_args(&[call.args[1], call.args[0]]).finish())
}

/// The call with one argument parsed, if that is a constant which `parse` can read.
fn with_pattern<'a>(
    call: Call<'a>,
    position: usize,
    parse: impl Fn(&'a str) -> Option<TextPattern<'a>>,
) -> ExprRef<'a> {
    let mut args = call.args.to_vec();
    if let Some(pattern) = args[position].string().and_then(parse) {
        args[position] = call.arena.pattern(Pattern::Text(pattern), args[position]);
    }
    call.with_args(&args).finish()
}

fn read_like(call: Call<'_>) -> Result<ExprRef<'_>> {
    let escape = match call.args.get(2) {
        None => '\\',
        Some(escape) => escape
            .string()
            .and_then(|text| text.parse().ok())
            .ok_or_else(|| call.invalid("the escape must be a string of one character"))?,
    };
    // `ILIKE` looks for its escape after it has changed the pattern's case.
    if escape.is_alphabetic() && call.is_named("ilike") {
        return Ok(call.finish());
    }
    Ok(with_pattern(call, 1, |text| patterns::like(call.arena, text, escape)))
}

fn read_regex_replace(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(with_pattern(call, 2, |text| patterns::replacement(call.arena, text, call.args[1].string())))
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
