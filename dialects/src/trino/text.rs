//! Strings and bytes on Trino.

use ir::op::TextOp::{self, *};
use ir::op::{CollectionOp, Cut, LikeRules, LineBreaks, NumberOp, TrimSide};
use ir::pattern::regex::{Regex, Subject, from_joni};
use ir::pattern::{LikeEscape, Pattern};
use ir::{CastError, ExprRef, OnError, Op, Op::Text, Result, Type};

use super::TRINO;
use crate::common::text::*;
use crate::function::Param::{Any, Integral, Lambda, Numeric};
use crate::function::{BIGINT, BINARY, Call, DOUBLE, Function, INT, Param, Returns, STRING, function};
use crate::own;
use crate::spelling::{Spelling, recipe, refusal};

pub const FUNCTIONS: crate::function::Tables = &[STRING_ROWS, PATTERN_ROWS, BYTE_ROWS, OWN_ROWS];
pub const SPELLINGS: crate::spelling::SpellingTables = &[RECIPES];

const CUT: TextOp = SubstringWithin(Cut::ZeroStartIsEmpty);
const SPLIT: TextOp = SplitAt { empty_has_a_part: true };
const LIKE: TextOp = LikeBy(LikeRules { escapes_wildcards: false, line_breaks: LineBreaks::All });
const TEXT: Returns = Returns::Is(Type::String);
const BYTES: Returns = Returns::Is(Type::Binary);

const fn big_count(names: &'static str, op: TextOp, params: &'static [Param]) -> Function {
    count(names, op, params).widened(Type::BigInt)
}

const fn raising(row: Function) -> Function {
    row.on_error(OnError::Raise)
}

const STRING_ROWS: &[Function] = &[
    text("concat,||", Concat, &[STRING, STRING]).repeats(),
    bytes("concat,||", Concat, &[BINARY, BINARY]).repeats(),
    text("concat_ws", Join, &[STRING, STRING]).repeats().read(read_join).since(TRINO),
    function("concat_ws", Op::Collection(CollectionOp::Join), &[STRING, Param::Is(STRINGS)], TEXT)
        .total()
        .when(|call| call.ty(1).element().is_some())
        .read(|call| call.delegate("array_join", &[call.args[1], call.args[0]]))
        .since(TRINO),
    big_count("length", Length, &[TEXT_OR_BYTES]),
    text("upper", UpperEach, &[STRING]),
    text("lower", LowerEach, &[STRING]).read(read_lower),
    text("substr,substring", CUT, &[STRING, Integral, Integral]).requires(2).read(read_ints),
    bytes("substr", CUT, &[BINARY, Integral, Integral]).requires(2).read(read_ints),
    text("trim", TrimWhiteSpace(TrimSide::Both), &[STRING]),
    text("ltrim", TrimWhiteSpace(TrimSide::Leading), &[STRING]),
    text("rtrim", TrimWhiteSpace(TrimSide::Trailing), &[STRING]),
    swapped(text("trim", Trim(TrimSide::Both), &[STRING, STRING])),
    swapped(text("ltrim", Trim(TrimSide::Leading), &[STRING, STRING])),
    swapped(text("rtrim", Trim(TrimSide::Trailing), &[STRING, STRING])),
    raising(text("lpad", PadLeft, &[STRING, Integral, STRING])).read(read_ints),
    raising(text("rpad", PadRight, &[STRING, Integral, STRING])).read(read_ints),
    raising(bytes("lpad", PadLeft, &[BINARY, Integral, BINARY])).read(read_ints),
    raising(bytes("rpad", PadRight, &[BINARY, Integral, BINARY])).read(read_ints),
    text("reverse", Reverse, &[STRING]),
    bytes("reverse", Reverse, &[BINARY]),
    swapped(big_count("strpos", Position, &[STRING, STRING])),
    big_count("position", Position, &[STRING, STRING]).written("POSITION($0 IN $1)"),
    raising(big_count("strpos", NthPosition, &[STRING, STRING, Integral])).read(read_ints),
    raising(big_count("strrpos", NthPosition, &[STRING, STRING, Integral]))
        .requires(2)
        .read(read_from_end)
        .before(TRINO),
    test("starts_with", StartsWith, &[STRING, STRING]),
    test("ends_with", EndsWith, &[STRING, STRING]).before(TRINO),
    text("trail", Right, &[STRING, Integral]).read(read_ints).before(TRINO),
    text("replace", Replace, &[STRING, STRING]),
    text("replace", ReplaceEvenEmpty, &[STRING, STRING, STRING]),
    text("translate", TranslateAll, &[STRING, STRING, STRING]).since(TRINO),
    raising(text("soundex", SoundexOfLetters, &[STRING])).since(TRINO),
    big_count("levenshtein_distance", EditDistance, &[STRING, STRING]),
    raising(big_count("hamming_distance", HammingDistance, &[STRING, STRING])),
    raising(test("luhn_check", LuhnCheck, &[STRING])).since(TRINO),
    raising(parts("split", SPLIT, &[STRING, STRING, Integral])).requires(2).read(read_split),
    raising(row("split_part", PartOrNull, &[STRING, STRING, Integral], Type::String)).read(read_ints),
    raising(count("codepoint", CodePoint, &[STRING])),
    raising(text("chr", Character, &[Integral])).read(read_ints),
    text("format", Format, &[STRING, Any])
        .repeats()
        .read(read_printf)
        .when(|call| call.args[1..].iter().all(|value| is_plain(value.ty)))
        .since(TRINO),
    text("uuid", Uuid, &[]).never_null(),
];

const PATTERN_ROWS: &[Function] = &[
    test("like", LIKE, &[STRING, STRING]).read(read_like).written("$0 LIKE $1"),
    test("like", Like { ignore_case: false }, &[STRING, STRING, STRING])
        .read(read_like)
        .written("$0 LIKE $1 ESCAPE $2"),
    test("regexp_like", RegexMatches, &[STRING, STRING]).read(read_regex),
    row("regexp_extract", RegexGroup { no_match_is_empty: false }, &[STRING, STRING, Integral], Type::String)
        .requires(2)
        .read(read_group),
    parts("regexp_extract_all", RegexGroups, &[STRING, STRING, Integral]).requires(2).read(read_group),
    big_count("regexp_count", RegexCount, &[STRING, STRING]).read(read_regex).since(TRINO),
    raising(count("regexp_position", RegexCodePointPosition, &[STRING, STRING, INT, INT]))
        .requires(2)
        .read(read_regex)
        .since(TRINO),
    parts("regexp_split", SplitAtEveryMatch, &[STRING, STRING]).read(read_regex),
    text("regexp_replace", RegexReplace, &[STRING, STRING, STRING])
        .requires(2)
        .read(|call| read_regex_replace(with_defaults(with_regex(call), 3, &[call.arena.string("")]))),
    row("regexp_replace", RegexReplaceWithLambda, &[STRING, STRING, Lambda], Type::String)
        .when(has_text_lambda)
        .lambda(|_, count| (count == 1).then(|| vec![STRINGS]))
        .because("only Trino computes each replacement with a lambda")
        .read(read_regex),
];

const BYTE_ROWS: &[Function] = &[
    row("to_utf8", Encode, &[STRING], Type::Binary).total().read(read_utf8),
    text("from_utf8", Decode, &[BINARY]).read(read_utf8),
    row("md5", Md5, &[BINARY], Type::Binary).total().read(read_digest),
    row("sha1", Sha1, &[BINARY], Type::Binary).total().read(read_digest),
    row("sha256,sha512", Sha2, &[BINARY], Type::Binary).total().read(read_digest),
    row("crc32", Crc32, &[BINARY], Type::BigInt).total().read(|call| Ok(with_data(call).finish())),
    text("to_hex", ToHex, &[BINARY]).read(read_to_hex),
    raising(row("from_hex", FromHex, &[TEXT_OR_BYTES], Type::Binary)).total().read(read_as_text),
    text("to_base64", ToBase64Line, &[BINARY]).read(|call| Ok(with_data(call).finish())),
    raising(row("from_base64", FromBase64, &[TEXT_OR_BYTES], Type::Binary)).total().read(read_as_text),
    text("to_base64url", ToBase64Line, &[BINARY])
        .read(|call| other_digits(call, call.part("to_base64", call.args)?, "+/", "-_")),
    raising(row("from_base64url", FromBase64, &[STRING], Type::Binary))
        .total()
        .read(|call| Ok(call.with_args(&[other_digits(call, call.args[0], "-_", "+/")?]).finish())),
    row("to_big_endian_32", FromHex, &[INT], Type::Binary).total().read(|call| read_big_endian(call, 8)),
    row("to_big_endian_64", FromHex, &[BIGINT], Type::Binary).total().read(|call| read_big_endian(call, 16)),
];

const NO_HMAC: &str = "only Trino has keyed digests";
const NO_SUCH_HASH: &str = "only Trino has this hash function, and SQL cannot loop over bytes to compute it";
const NO_BASE32: &str = "only Trino has Base32";
const NO_RAW_FLOATS: &str = "only Trino reads and writes the bits of a floating-point number";
const NO_RAW_INTEGERS: &str = "only Trino reads bytes as a signed number";

const OWN_ROWS: &[Function] = &[
    own!("trino", "format", &[STRING, Any], TEXT, "only Trino shows values of these types in this way")
        .repeats()
        .since(TRINO),
    own!("trino", "from_utf8", &[BINARY, Any], TEXT, "only Trino lets the stand-in for bad bytes be chosen"),
    own!("trino", "normalize", &[STRING, STRING], TEXT, "only Trino has Unicode normalization")
        .requires(1)
        .read(|call| Ok(with_defaults(call, 2, &[call.arena.string("NFC")]).finish())),
    own!("trino", "word_stem", &[STRING, STRING], TEXT, "only Trino has stemmers").requires(1),
    own!("trino", "format_number", &[Numeric], TEXT, "only Trino writes numbers with units such as `K`").since(TRINO),
    own!("trino", "replace_first", &[STRING, STRING, STRING], TEXT, "only Presto replaces a first occurrence")
        .before(TRINO),
    own!("trino", "hmac_md5", &[BINARY, BINARY], BYTES, NO_HMAC),
    own!("trino", "hmac_sha1", &[BINARY, BINARY], BYTES, NO_HMAC),
    own!("trino", "hmac_sha256", &[BINARY, BINARY], BYTES, NO_HMAC),
    own!("trino", "hmac_sha512", &[BINARY, BINARY], BYTES, NO_HMAC),
    own!("trino", "xxhash64", &[BINARY], BYTES, NO_SUCH_HASH),
    own!("trino", "spooky_hash_v2_32", &[BINARY], BYTES, NO_SUCH_HASH),
    own!("trino", "spooky_hash_v2_64", &[BINARY], BYTES, NO_SUCH_HASH),
    own!("trino", "murmur3", &[BINARY], BYTES, NO_SUCH_HASH).since(TRINO),
    function("murmur3_x64_128", Op::Own("trino.murmur3"), &[BINARY], BYTES).before(TRINO),
    own!("trino", "fnv1_32", &[BINARY], Returns::Is(Type::Int), NO_SUCH_HASH).before(TRINO),
    own!("trino", "fnv1a_32", &[BINARY], Returns::Is(Type::Int), NO_SUCH_HASH).before(TRINO),
    own!("trino", "fnv1_64", &[BINARY], Returns::Is(Type::BigInt), NO_SUCH_HASH).before(TRINO),
    own!("trino", "fnv1a_64", &[BINARY], Returns::Is(Type::BigInt), NO_SUCH_HASH).before(TRINO),
    own!("trino", "to_base32", &[BINARY], TEXT, NO_BASE32),
    own!("trino", "from_base32", &[TEXT_OR_BYTES], BYTES, NO_BASE32),
    own!("trino", "to_ieee754_32", &[Param::Is(Type::Float)], BYTES, NO_RAW_FLOATS),
    own!("trino", "to_ieee754_64", &[DOUBLE], BYTES, NO_RAW_FLOATS),
    own!("trino", "from_ieee754_32", &[BINARY], Returns::Is(Type::Float), NO_RAW_FLOATS),
    own!("trino", "from_ieee754_64", &[BINARY], Returns::Is(Type::Double), NO_RAW_FLOATS),
    own!("trino", "from_big_endian_32", &[BINARY], Returns::Is(Type::Int), NO_RAW_INTEGERS),
    own!("trino", "from_big_endian_64", &[BINARY], Returns::Is(Type::BigInt), NO_RAW_INTEGERS),
];

const RECIPES: &[Spelling] = &[
    recipe(Text(Uuid), "CAST(UUID() AS VARCHAR)"),
    recipe(Text(CodePoint), "CODEPOINT(CAST($0 AS VARCHAR(1)))").when(|call| call.raises()),
    recipe(Text(CodePoint), "CODEPOINT(CAST($0 || CHR(0) AS VARCHAR(1)))"),
    recipe(Op::Own("trino.normalize"), "NORMALIZE($0)").when(|call| call.args[1].string() == Some("NFC")),
    recipe(Op::Own("trino.normalize"), "NORMALIZE($0, NFD)").when(|call| call.args[1].string() == Some("NFD")),
    recipe(Op::Own("trino.normalize"), "NORMALIZE($0, NFKC)").when(|call| call.args[1].string() == Some("NFKC")),
    recipe(Op::Own("trino.normalize"), "NORMALIZE($0, NFKD)").when(|call| call.args[1].string() == Some("NFKD")),
    refusal(Op::Own("trino.normalize"), "its form is none of NFC, NFD, NFKC and NFKD"),
];

/// Whether `format` shows a value as Java does, or as a cast does.
fn is_plain(ty: Type<'_>) -> bool {
    ty.is_numeric() || matches!(ty, Type::String | Type::Boolean | Type::Date | Type::Null | Type::Unknown)
}

/// Every integer is a `long` to it, which shows in a negative one's hexadecimal and octal digits.
fn read_printf(call: Call<'_>) -> Result<ExprRef<'_>> {
    let format = read_format_casting(call, Type::is_temporal)?;
    let Some(Pattern::Text(pattern)) = format.args[0].pattern() else { return Ok(format) };
    let mut args = format.args.to_vec();
    for (position, _) in pattern.conversions().filter(|(_, it)| matches!(it.letter, 'x' | 'X' | 'o')) {
        if let Some(value) = args.get_mut(position).filter(|value| value.ty.is_integer()) {
            *value = call.coerce(value, Type::BigInt);
        }
    }
    Ok(call.with_args(&args).finish())
}

fn read_from_end(call: Call<'_>) -> Result<ExprRef<'_>> {
    let call = with_ints(with_defaults(call, 3, &[call.arena.integer(1)]));
    let negated = || call.part("-", &call.args[2..]);
    let n = call.args[2].integer().map_or_else(negated, |n| Ok(call.arena.integer(-n)))?;
    Ok(call.with_args(&[call.args[0], call.args[1], n]).finish())
}

fn read_split(call: Call<'_>) -> Result<ExprRef<'_>> {
    if !call.since(TRINO) && call.args[1].string() == Some("") {
        return call.delegate("regexp_split", &[call.args[0], call.arena.string("(?s)(?<=.)")]);
    }
    read_ints(call)
}

fn has_text_lambda(call: &Call<'_>) -> bool {
    matches!(call.args[2].kind, ir::ExprKind::Lambda(_))
        && matches!(call.ty(2), Type::String | Type::Varchar(_) | Type::Char(_) | Type::Null | Type::Unknown)
}

fn read_like(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(with_like_pattern(call, LikeEscape::None)?.finish())
}

/// The call with its regular expression marked as Joni's, unless Java reads it alike.
fn with_regex(call: Call<'_>) -> Call<'_> {
    let regex = call.args[1];
    let is_alike = |text| {
        from_joni(text, Subject::default()).as_deref() == Ok(text)
            && !Regex::parse(call.arena, text).is_some_and(|shape| shape.may_split_a_pair())
    };
    if regex.is_null() || regex.string().is_some_and(is_alike) {
        return call;
    }
    let mut args = call.args.to_vec();
    args[1] = call
        .arena
        .alloc(call.arena.call(FromJoni, &[regex], Type::String).at(regex.place()).nullable_if(regex.nullable));
    call.with_args(&args)
}

fn read_regex(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(with_regex(call).finish())
}

fn read_group(call: Call<'_>) -> Result<ExprRef<'_>> {
    read_ints(with_defaults(with_regex(call), 3, &[call.arena.integer(0)]))
}

fn read_utf8(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(call.with_args(&[call.args[0], call.arena.string("UTF-8")]).finish())
}

fn read_as_text(call: Call<'_>) -> Result<ExprRef<'_>> {
    let text = if call.ty(0) == Type::Binary { call.part("from_utf8", call.args)? } else { call.args[0] };
    Ok(call.with_args(&[text]).finish())
}

/// The operand of a call of `op` that is written in this place.
fn inside(value: ExprRef<'_>, op: TextOp) -> Option<ExprRef<'_>> {
    (value.is(op) && value.via.is_none()).then(|| value.args[0])
}

/// Other engines hash and encode text without being told to make bytes of it.
fn with_data(call: Call<'_>) -> Call<'_> {
    let bytes = |text| call.arena.coerce(text, Type::Binary, CastError::Lenient);
    inside(call.args[0], Encode).map_or(call, |text| call.with_args(&[bytes(text)]))
}

/// Trino's digests are bytes, and the operations' are digits.
fn read_digest(call: Call<'_>) -> Result<ExprRef<'_>> {
    let data = unplaced(with_data(call));
    let digits = if call.op() == Text(Sha2) { read_sha2(data)? } else { data.finish_as(call.op(), Type::String) };
    Ok(call.with_args(&[digits]).finish_as(FromHex, Type::Binary))
}

fn is_digest(value: &ExprRef<'_>) -> bool {
    matches!(value.op(), Some(Text(Md5 | Sha1 | Sha2)))
}

fn read_to_hex(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(match inside(call.args[0], FromHex).filter(is_digest) {
        Some(digits) => call.with_args(&[digits]).finish_as(Upper, Type::String),
        None => call.finish(),
    })
}

fn read_lower(call: Call<'_>) -> Result<ExprRef<'_>> {
    let digits = inside(call.args[0], Upper).filter(is_digest);
    Ok(digits.map_or_else(|| call.finish(), |digits| call.arena.alloc(digits.at(call.span))))
}

fn other_digits<'a>(call: Call<'a>, text: ExprRef<'a>, old: &'a str, new: &'a str) -> Result<ExprRef<'a>> {
    Ok(call.with_args(&[text, call.arena.string(old), call.arena.string(new)]).finish_as(TranslateAll, Type::String))
}

fn read_big_endian(call: Call<'_>, digits: i64) -> Result<ExprRef<'_>> {
    let arena = call.arena;
    let hex = arena.call(NumberOp::ToHex, &[call.coerce(call.args[0], Type::BigInt)], Type::String);
    let padded = arena.call(PadLeft, &[hex, arena.integer(16), arena.string("0")], Type::String);
    let kept =
        if digits == 16 { padded } else { arena.call(Substring, &[padded, arena.integer(17 - digits)], Type::String) };
    Ok(call.with_args(&[kept]).finish())
}
