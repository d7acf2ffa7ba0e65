//! Bytes, code points and their encodings.

use ir::op::NumberOp::{self, IntegerDivide, Remainder};
use ir::op::TextOp::{self, *};
use ir::{ExprKind, ExprRef, Type};

use super::{Term, facts, term, terms};
use crate::decompose::number;
use crate::lower::Lowering;

const LATIN_1: &str = "ISO-8859-1";

/// Whether this is an operation on text that is given bytes.
pub fn needs_text(op: TextOp, call: ExprRef<'_>) -> bool {
    matches!(
        op,
        Concat | Length | Substring | Overlay | PadLeft | PadRight | Reverse | Contains | StartsWith | EndsWith
    ) && call.args.iter().any(|arg| arg.ty == Type::Binary)
}

/// Reads the bytes as Latin-1, which has a character for each.
pub fn through_text<'a>(cx: &Lowering<'a>, op: TextOp, call: ExprRef<'a>) -> Term<'a> {
    let as_text =
        |&arg: &ExprRef<'a>| if arg.ty == Type::Binary { term!(cx, Decode, arg, LATIN_1).raising().expr } else { arg };
    let mut args: Vec<_> = call.args.iter().map(as_text).collect();
    if matches!(op, PadLeft | PadRight) && args.len() == 2 {
        args.push(cx.arena.string("\0"));
    }
    match call.ty {
        Type::Binary => term!(cx, Encode, cx.arena.call(op, &args, Type::String), LATIN_1).raising(),
        ty => Term::of(cx, cx.arena.call(op, &args, ty)),
    }
}

/// The text that these bytes are the UTF-8 of, if the expression says.
pub fn as_utf8<'a>(cx: &Lowering<'a>, data: ExprRef<'a>) -> Option<ExprRef<'a>> {
    let is_utf8 = match data.kind {
        ExprKind::Cast { .. } => data.ty == Type::Binary && data.args[0].ty == Type::String,
        _ => data.is(Encode) && charset(data).is_some_and(|name| name == "UTF-8"),
    };
    (is_utf8 && cx.may_open(data)).then(|| data.args[0])
}

/// The charset of an `Encode` or `Decode`, by its usual name.
pub fn charset(call: ExprRef<'_>) -> Option<String> {
    let name = call.args[1].string()?.to_ascii_uppercase();
    Some(match &name[..] {
        "UTF8" => "UTF-8".to_owned(),
        "ASCII" => "US-ASCII".to_owned(),
        "LATIN1" | "ISO8859-1" | "ISO_8859_1" | "ISO8859_1" => LATIN_1.to_owned(),
        _ => name,
    })
}

/// `Encode` or `Decode` by a function that fails on what it cannot map, if the charset is one that allows it.
pub fn coded_strictly<'a>(cx: &Lowering<'a>, op: TextOp, call: ExprRef<'a>) -> Option<Term<'a>> {
    let ([value], charset) = (terms(cx, call), charset(call)?);
    let strictly = |value: Term<'a>, charset: &str| term!(cx, op, value, charset.to_owned()).raising();
    Some(match (op, &charset[..]) {
        (Encode, "UTF-8" | "UTF-16" | "UTF-16BE" | "UTF-16LE" | "UTF-32") | (Decode, LATIN_1) => {
            strictly(value, &charset)
        }
        (Encode, LATIN_1) => strictly(value.replace_matches(r"[^\x00-\xFF]", "?"), &charset),
        (Encode, "US-ASCII") => strictly(value.replace_matches(r"[^\x00-\x7F]", "?"), &charset),
        (Decode, "US-ASCII") => strictly(value, LATIN_1).replace_matches(r"[^\x00-\x7F]", "\u{FFFD}"),
        _ if value.expr.is(Encode) && self::charset(value.expr).is_some_and(|other| other == charset) => {
            strictly(value, &charset)
        }
        _ => return None,
    })
}

/// `ByteLength` or `BitLength`.
pub fn length<'a>(cx: &Lowering<'a>, op: TextOp, call: ExprRef<'a>) -> Term<'a> {
    let [value] = terms(cx, call);
    match op {
        BitLength => value.apply(ByteLength, &[], Type::Int).arithmetic(NumberOp::Multiply, 8),
        _ if value.expr.ty == Type::Binary || facts::is_ascii(cx, value.expr) => value.length(),
        _ => term!(cx, Encode, value, "UTF-8").length(),
    }
}

fn as_number<'a>(cx: &Lowering<'a>, digits: Term<'a>) -> Term<'a> {
    digits.apply(NumberOp::ConvertBase, &[cx.arena.integer(16), cx.arena.integer(10)], Type::String).cast(Type::Int)
}

/// `CodePoint` on a target that has only `FirstByte`.
pub fn code_point<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let [text] = terms(cx, call);
    if facts::is_ascii(cx, text.expr) {
        return Term::of(cx, call).recast(FirstByte, call.args);
    }
    let digits = term!(cx, ToHex, term!(cx, Encode, text.append("\0"), "UTF-32BE").raising());
    as_number(cx, term!(cx, SubstringWithin(ir::op::Cut::Plain), digits, 1, 8))
}

pub fn first_byte<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let code = Term::of(cx, call).recast(CodePoint, call.args);
    if facts::is_ascii(cx, call.args[0]) {
        return code;
    }
    let lead = |shift: i64, mark: i64| code.arithmetic(IntegerDivide, 1 << shift).minus(mark);
    code.below(0x80)
        .pick(code, code.below(0x800).pick(lead(6, 64), code.below(0x10000).pick(lead(12, 32), lead(18, 16))))
}

pub fn character<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let [code] = terms(cx, call);
    if number::facts::of(cx, code.expr).high < 256.0 {
        return Term::of(cx, call).recast(Latin1Character, &[code.cast(Type::BigInt).expr]);
    }
    if let Some(constant) = code.integer().and_then(|code| char::from_u32(code.try_into().ok()?)) {
        return code.operand(constant.to_string());
    }
    let hex = |number: Term<'a>| number.cast(Type::BigInt).apply(NumberOp::ToHex, &[], Type::String);
    let pair = hex(code.arithmetic(IntegerDivide, 1024).plus(0xD7C0))
        .append(hex(code.arithmetic(Remainder, 1024).plus(0xDC00)));
    let digits = code.below(0x10000).pick(term!(cx, PadLeft, hex(code), 4, "0"), pair);
    match cx.has_function(FromHex) {
        true => term!(cx, Decode, term!(cx, FromHex, digits).raising(), "UTF-16BE").raising(),
        false => {
            let byte = |number: Term<'a>| term!(cx, Latin1Character, number.cast(Type::BigInt));
            let unit = |unit: Term<'a>| byte(unit.arithmetic(IntegerDivide, 256)).append(byte(unit));
            let pair = unit(code.arithmetic(IntegerDivide, 1024).plus(0xD7C0))
                .append(unit(code.arithmetic(Remainder, 1024).plus(0xDC00)));
            term!(cx, Decode, term!(cx, Encode, code.below(0x10000).pick(unit(code), pair), LATIN_1), "UTF-16BE")
        }
    }
}

pub fn latin1_character<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let (code, range) = (Term::of(cx, call.args[0].unwidened()), number::facts::of(cx, call.args[0]));
    let reduced = if range.high < 256.0 { code } else { code.arithmetic(Remainder, 256) };
    let character = Term::of(cx, call).recast(Character, &[reduced.expr]).raising();
    if range.low >= 0.0 { character } else { code.below(0).pick("", character) }
}

pub fn latin1_of_short<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let character = Term::of(cx, call).recast(Latin1Character, call.args);
    let is_cut = Term::of(cx, call.args[0]).arithmetic(Remainder, 1 << 16).at_least(1 << 15);
    if number::facts::of(cx, call.args[0]).high < 32768.0 { character } else { is_cut.pick("", character) }
}

pub fn is_digest(text: ExprRef<'_>) -> bool {
    text.is(Md5) || text.is(Sha1) || text.is(Sha2)
}

/// Whether Base64 of these bytes is known to fit a line.
pub fn fits_a_line(data: ExprRef<'_>) -> bool {
    const BYTES_PER_LINE: usize = 57;
    let data = data.uncoerced();
    let is_short = |data: ExprRef<'_>| data.is(Md5) || data.is(Sha1);
    data.string().is_some_and(|text| text.len() <= BYTES_PER_LINE)
        || is_short(data)
        || (data.is(FromHex) && is_short(data.args[0]))
}

/// One way to write or read Base64 as the other.
pub fn base64<'a>(cx: &Lowering<'a>, op: TextOp, call: ExprRef<'a>) -> Term<'a> {
    let ([value], same) = (terms(cx, call), Term::of(cx, call));
    let is_well_formed = value.expr.is(ToBase64) || value.expr.is(ToBase64Line);
    match op {
        ToBase64 if fits_a_line(value.expr) => same.recast(ToBase64Line, call.args),
        ToBase64 => same.recast(ToBase64Line, call.args).replace_matches(r"(\S{76})(?=\S)", "$1\r\n"),
        ToBase64Line if fits_a_line(value.expr) => same.recast(ToBase64, call.args),
        ToBase64Line => term!(cx, Replace, same.recast(ToBase64, call.args), "\r\n", ""),
        FromBase64 if is_well_formed || call.raises() => term!(cx, FromAnyBase64, value),
        FromBase64 => term!(cx, FromAnyBase64, value.replace_matches("[-_]", "")),
        _ if is_well_formed => same.recast(FromBase64, call.args),
        _ => {
            let digits = term!(cx, TranslateAll, value, "-_", "+/").replace_matches("(?s)=.*|[^A-Za-z0-9+/]", "");
            // One last digit makes no byte.
            same.recast(FromBase64, &[digits.replace_matches(r"(?s)^((?:....)*+).\z", "$1").expr]).raising()
        }
    }
}

/// Whether text is known to have an even number of characters.
pub fn has_digit_pairs(text: ExprRef<'_>) -> bool {
    text.is(ToHex) || is_digest(text) || text.string().is_some_and(|text| text.len() % 2 == 0)
}

/// The digits with a zero in front if their number is odd.
pub fn in_pairs(digits: Term<'_>) -> Term<'_> {
    if has_digit_pairs(digits.expr) { digits } else { digits.replace_matches(r"(?s)^(?=.(..)*\z)", "0") }
}

pub fn from_hex_pairs<'a>(cx: &Lowering<'a>, call: ExprRef<'a>, zero_first: bool) -> Term<'a> {
    let [digits] = terms(cx, call);
    let pairs = match zero_first {
        _ if has_digit_pairs(digits.expr) => digits,
        true => digits.replace_matches(r"(?s)^\p{XDigit}(?=(..)*\z)", "00"),
        false => digits.replace_matches(r"(?s)^\p{XDigit}((?:..)+)\z", "$1\\00"),
    };
    Term::of(cx, call).recast(FromHex, &[pairs.expr])
}
