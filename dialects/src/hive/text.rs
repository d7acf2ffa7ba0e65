//! Strings and bytes on Hive.
//!
//! Hive has two implementations of `substr` and `LIKE`, and the plan decides which runs. Row by row, `substr` counts
//! UTF-16 units and an inner `%` stops at a line break; vectorized, neither does. The rows state the second.

use ir::CastError;
use ir::op::TextOp::{self, *};
use ir::op::{Cut, LikeRules, LineBreaks, TrimSide};
use ir::op::{LogicOp, Spelling};
use ir::pattern::{LikeEscape, LikePart, Pattern, TextPattern};
use ir::{ExprRef, OnError, Op, Op::Text, Result, Type};

use super::{HIVE_3, HIVE_4};
use crate::common::text::*;
use crate::function::Param::{Any, Integral, Numeric, OneOf};
use crate::function::{BINARY, Call, Function, Param, Returns, STRING, function};
use crate::own;

pub const FUNCTIONS: crate::function::Tables = &[ROWS];
pub const SPELLINGS: crate::spelling::SpellingTables = &[];

const CUT: TextOp = SubstringWithin(Cut::Plain);
const MASK_PARAMS: &[Param] = &[Any, Any];
const NO_MASKED_NUMBERS: &str = "only Hive masks numbers and dates, and Hive 4 in another way than before";

const MASKED: Returns = Returns::With(|call| if call.ty(0).is_decimal() { Type::Decimal(38, 18) } else { call.ty(0) });

macro_rules! masks_number {
    ($engine:literal, $name:literal) => {
        own!($engine, $name, MASK_PARAMS, MASKED, NO_MASKED_NUMBERS).requires(1).repeats()
    };
}

const fn like(line_breaks: LineBreaks) -> Function {
    test("like", LikeBy(LikeRules { escapes_wildcards: true, line_breaks }), &[STRING, STRING])
        .read(read_like)
        .written("$0 LIKE $1")
}

/// A row of a function that does not convert its arguments to text.
const fn strict(row: Function) -> Function {
    row.when(|call| call.args.iter().all(is_text))
}

/// Whether a function of the old kind converts these to text.
fn has_no_bytes(call: &Call<'_>) -> bool {
    call.args.iter().all(|arg| arg.ty != Type::Binary)
}

const fn mask_part(name: &'static str, first: bool, rest: bool) -> Function {
    text(name, MaskPart { first, rest }, MASK_PARAMS).requires(1).repeats().when(masks_text).read(read_mask)
}

const ROWS: &[Function] = &[
    text("concat,||", Concat, &[STRING]).requires(0).repeats().read(read_concat),
    bytes("concat,||", Concat, &[BINARY]).repeats().when(|call| are_bytes(call.args)).before(HIVE_4),
    strict(text("concat_ws", JoinShowingNulls, &[STRING, OneOf(&[Type::String, STRINGS])])).repeats().read(read_join),
    strict(count("length", Length, &[TEXT_OR_BYTES])),
    strict(count("char_length,character_length", Length, &[STRING])),
    strict(count("octet_length", ByteLength, &[TEXT_OR_BYTES])),
    text("upper,ucase", Upper, &[STRING]),
    text("lower,lcase", Lower, &[STRING]),
    strict(text("initcap", CapitalizeAfterWhiteSpace { code_points: false }, &[STRING])).before(HIVE_4),
    strict(text("initcap", CapitalizeAfterWhiteSpace { code_points: true }, &[STRING])).since(HIVE_4),
    text("substr,substring", CUT, &[STRING, Integral, Integral]).requires(2).read(read_ints),
    bytes("substr,substring", CUT, &[BINARY, Integral, Integral]).requires(2).read(read_ints).before(HIVE_4),
    bytes("substr", CUT, &[BINARY, Integral, Integral]).requires(2).read(read_ints).since(HIVE_4),
    text("mid", CUT, &[STRING, Integral, Integral]).requires(2).read(read_ints).since(HIVE_4),
    strict(text("trim", Trim(TrimSide::Both), &[STRING])),
    strict(text("ltrim", Trim(TrimSide::Leading), &[STRING])),
    strict(text("rtrim", Trim(TrimSide::Trailing), &[STRING])),
    strict(swapped(text("trim", Trim(TrimSide::Both), &[STRING, STRING]))).since(HIVE_4),
    strict(swapped(text("ltrim", Trim(TrimSide::Leading), &[STRING, STRING]))).since(HIVE_4),
    strict(swapped(text("rtrim", Trim(TrimSide::Trailing), &[STRING, STRING]))).since(HIVE_4),
    row("lpad", PadUnits { left: true }, &[STRING, Integral, STRING], Type::String)
        .on_error(OnError::Raise)
        .read(read_ints),
    row("rpad", PadUnits { left: false }, &[STRING, Integral, STRING], Type::String)
        .on_error(OnError::Raise)
        .read(read_ints),
    text("repeat", Repeat, &[STRING, Integral]).when(has_no_bytes).read(read_ints),
    text("space", Spaces, &[Integral]).read(read_ints),
    text("reverse", Reverse, &[STRING]).when(has_no_bytes),
    count("locate", Position, &[STRING, STRING]),
    count("locate", PositionFromUnit, &[STRING, STRING, Integral]).read(read_ints),
    count("position", Position, &[STRING, STRING]).since(HIVE_4),
    count("position", PositionFromUnit, &[STRING, STRING, Integral]).read(read_ints).since(HIVE_4),
    swapped(count("instr", Position, &[STRING, STRING])).before(HIVE_3),
    count("instr", Position, &[STRING, STRING]).read(read_as_locate).since(HIVE_3).before(HIVE_4),
    count("instr", UnitPosition, &[STRING, STRING]).since(HIVE_4),
    count("find_in_set", PositionInList, &[STRING, STRING]),
    count("field", PositionAmong, &[Any, Any]).repeats().never_null().read(read_field),
    text("replace", ReplaceEvenEmpty, &[STRING, STRING, STRING]).when(has_no_bytes),
    strict(text("translate", TranslateAll, &[STRING, STRING, STRING])),
    text("mask", Mask, MASK_PARAMS).requires(1).repeats().when(masks_text).read(read_mask),
    mask_part("mask_first_n", true, false),
    mask_part("mask_last_n", false, false),
    mask_part("mask_show_first_n", true, true),
    mask_part("mask_show_last_n", false, true),
    text("mask_hash", Md5, &[STRING]).when(masks_text).read(read_mask_hash),
    strict(row("soundex", SoundexOfLetters, &[STRING], Type::String)),
    strict(count("levenshtein", UnitEditDistance, &[STRING, STRING])),
    strict(text("quote", Quote, &[STRING])).since(HIVE_4),
    text("substring_index", UpToDelimiterStart, &[STRING, STRING, Integral])
        .when(|call| call.args[..2].iter().all(is_text) || call.since(HIVE_4))
        .read(read_ints),
    parts("split", SplitAtMatches, &[STRING, STRING]),
    count("ascii", FirstByte, &[STRING]),
    text("chr", Latin1OfShort, &[Numeric]).read(read_character),
    row("elt", Choose, &[Integral, STRING], Type::String).repeats().read(read_ints),
    like(LineBreaks::OnlyAffixes).before(HIVE_4),
    like(LineBreaks::All).since(HIVE_4),
    strict(test("rlike", RegexMatchesUnlessEmpty, &[STRING, STRING])).written("$0 RLIKE $1"),
    strict(test("regexp", RegexMatchesUnlessEmpty, &[STRING, STRING])).written("$0 REGEXP $1"),
    row("regexp_extract", RegexGroup { no_match_is_empty: true }, &[STRING, STRING, Integral], Type::String)
        .requires(2)
        .when(has_no_bytes)
        .read(|call| match call.args.get(2) {
            Some(group) if !group.is_constant() => Err(call.refuse("its group is not a constant")),
            _ => read_ints(with_defaults(call, 3, &[call.arena.integer(1)])),
        }),
    text("regexp_replace", RegexReplace, &[STRING, STRING, STRING]).when(has_no_bytes).read(read_regex_replace),
    text("printf", Format, &[STRING, Any]).requires(1).repeats().read(read_printf),
    text("format_number", FormatNumber, &[Numeric, Integral])
        .on_error(OnError::Raise)
        .read(|call| Ok(call.with_args(&[call.args[0], call.coerce(call.args[1], Type::Int)]).finish())),
    text("format_number", FormatNumberAs, &[Numeric, STRING]).when(|call| call.ty(1) == Type::String),
    text("md5", Md5, &[TEXT_OR_BYTES]).read(read_data),
    text("sha1,sha", Sha1, &[TEXT_OR_BYTES]).read(read_data),
    row("sha2", Sha2, &[TEXT_OR_BYTES, Integral], Type::String).when(|call| call.args[1].is_constant()).read(read_sha),
    row("crc32", Crc32, &[TEXT_OR_BYTES], Type::BigInt).total().read(read_data),
    text("base64", ToBase64Line, &[BINARY]).when(|call| call.ty(0) != Type::String),
    row("unbase64", FromAnyBase64, &[STRING], Type::Binary).total(),
    text("hex", ToHex, &[TEXT_OR_BYTES]).when(|call| matches!(call.ty(0), Type::String | Type::Binary)),
    row("unhex", FromHex, &[STRING], Type::Binary),
    strict(row("encode", Encode, &[STRING, STRING], Type::Binary)).total().on_error(OnError::Raise),
    strict(text("decode", Decode, &[BINARY, STRING])).on_error(OnError::Raise),
    text("uuid", Uuid, &[]).never_null(),
    function("sentences", Op::Own("sentences"), &[STRING, STRING, STRING], Returns::Is(Type::Array(&STRINGS)))
        .requires(1),
    masks_number!("hive", "mask").before(HIVE_4),
    masks_number!("hive", "mask_first_n").before(HIVE_4),
    masks_number!("hive", "mask_last_n").before(HIVE_4),
    masks_number!("hive", "mask_show_first_n").before(HIVE_4),
    masks_number!("hive", "mask_show_last_n").before(HIVE_4),
    masks_number!("hive4", "mask").since(HIVE_4),
    masks_number!("hive4", "mask_first_n").since(HIVE_4),
    masks_number!("hive4", "mask_last_n").since(HIVE_4),
    masks_number!("hive4", "mask_show_first_n").since(HIVE_4),
    masks_number!("hive4", "mask_show_last_n").since(HIVE_4),
    own!("hive", "mask_hash", &[Any], MASKED, NO_MASKED_NUMBERS),
];

fn is_text(value: &ExprRef<'_>) -> bool {
    !(value.ty.is_numeric() || value.ty.is_temporal() || value.ty == Type::Boolean)
}

fn masks_text(call: &Call<'_>) -> bool {
    call.ty(0) == Type::String
}

/// Hive 4 changes `instr`, and not `locate`. With no way back to its own arguments, this row writes nothing.
fn read_as_locate(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(call.with_args(&[call.args[1], call.args[0]]).finish())
}

/// It compares values of one type as they are, and any others as text.
fn read_field(call: Call<'_>) -> Result<ExprRef<'_>> {
    let is_alike = call.args.iter().all(|arg| arg.ty == call.ty(0) || arg.ty == Type::Null);
    if is_alike { Ok(call.finish()) } else { Err(call.refuse("its values are not all of one type")) }
}

fn read_like(call: Call<'_>) -> Result<ExprRef<'_>> {
    let call = with_like_pattern(call, LikeEscape::BeforeWildcards)?;
    Ok(match call.args[1].pattern() {
        Some(Pattern::Text(TextPattern::Like { parts, .. })) if !parts.contains(&LikePart::One) => {
            call.finish_as(Like { ignore_case: false }, Type::Boolean)
        }
        _ => call.finish(),
    })
}

/// It takes a decimal as a double.
/// A negative fraction is no character, though its whole part is zero.
fn read_character(call: Call<'_>) -> Result<ExprRef<'_>> {
    let code = if call.ty(0).is_integer() { call.args[0] } else { call.part("floor", call.args)? };
    Ok(call.with_args(&[code]).coerce_all(Type::BigInt).finish())
}

fn read_printf<'a>(call: Call<'a>) -> Result<ExprRef<'a>> {
    let is_object = |ty: Type<'_>| ty.is_nested() || ty == Type::Binary || ty.is_timestamp() && !call.since(HIVE_3);
    if let Some(value) = call.args.iter().find(|value| is_object(value.ty)) {
        return Err(call.refuse(format!("it shows a {} as a Java object", value.ty)));
    }

    let as_double = |&value: &ExprRef<'a>| if value.ty.is_decimal() { call.coerce(value, Type::Double) } else { value };
    read_format_casting(call.with_args(call.arena.collect(call.args.iter().map(as_double))), Type::is_temporal)
}

fn as_bytes<'a>(call: &Call<'a>, data: ExprRef<'a>) -> ExprRef<'a> {
    call.arena.coerce(data, Type::Binary, ir::CastError::Lenient)
}

fn read_data(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(call.with_args(&[as_bytes(&call, call.args[0])]).finish())
}

fn read_sha(call: Call<'_>) -> Result<ExprRef<'_>> {
    let data = as_bytes(&call, call.args[0]);
    Ok(match call.args[1].folded() {
        Some(1) => call.with_args(&[data]).finish_as(Sha1, Type::String),
        _ => with_ints(call.with_args(&[data, call.args[1]])).finish(),
    })
}

fn read_mask_hash(call: Call<'_>) -> Result<ExprRef<'_>> {
    match call.since(HIVE_3) {
        true => call.delegate("sha2", &[call.args[0], call.arena.integer(256)]),
        false => call.delegate("md5", call.args),
    }
}

/// Of each constant it takes the first character, and -1 leaves the class as it is.
fn read_mask(call: Call<'_>) -> Result<ExprRef<'_>> {
    const DEFAULTS: [Option<&str>; 4] = [Some("X"), Some("x"), Some("n"), None];
    let (arena, unusual) = (call.arena, || call.refuse("its options are not plain constants"));
    let mut args = vec![call.args[0]];
    if call.op() != Text(Mask) {
        let count = call.args.get(1).map_or(Some(4), |count| count.integer()).ok_or_else(unusual)?;
        args.push(arena.integer(count.clamp(0, i32::MAX.into())));
    }
    let given = call.args.get(args.len()..).unwrap_or_default();
    if given.is_empty() {
        return Ok(call.with_args(&args).finish());
    }
    for (class, default) in DEFAULTS.into_iter().enumerate() {
        let mask = match given.get(class).filter(|mask| !mask.is_null()) {
            None => default,
            Some(mask) if mask.folded() == Some(-1) => None,
            Some(mask) => {
                let text = mask.string().ok_or_else(unusual)?;
                text.chars().next().map(|first| &text[..first.len_utf8()]).or(default)
            }
        };
        args.push(mask.map_or(arena.null(Type::String), |mask| arena.string(mask)));
    }
    Ok(call.with_args(&args).finish())
}

/// Here alone Hive 2 spells a boolean in lower case.
fn read_concat<'a>(call: Call<'a>) -> Result<ExprRef<'a>> {
    let plain = |&arg: &ExprRef<'a>| {
        // A written cast has a wider place than its argument.
        let is_implicit = arg.is(LogicOp::Spell(Spelling::Capitals)) && arg.span == arg.args[0].place();
        if is_implicit && !call.since(HIVE_3) {
            call.arena.coerce(arg.args[0], Type::String, CastError::Lenient)
        } else {
            arg
        }
    };
    Ok(call.with_args(call.arena.collect(call.args.iter().map(plain))).finish())
}
