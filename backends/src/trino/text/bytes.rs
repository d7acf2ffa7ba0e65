//! Bytes, their encodings and their digests.

use ir::op::TextOp::{self, *};
use ir::{ExprRef, Result, Type};

use crate::decompose::text::bytes::{as_utf8, charset, in_pairs, is_digest};
use crate::decompose::text::{Term, facts, lower_as, term, terms};
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: TextOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let [value] = terms(cx, call);
    match op {
        Md5 | Sha1 | Sha2 => sql!(cx, "LOWER(TO_HEX($0))", digest(cx, call)?),
        Crc32 => sql!(cx, "CRC32($0)", data(cx, value.expr)?),
        ToHex => sql!(cx, "TO_HEX($0)", data(cx, value.expr)?),
        ToBase64Line => sql!(cx, "TO_BASE64($0)", data(cx, value.expr)?),
        FromHex if is_digest(value.expr) && cx.may_open(value.expr) => digest(cx, value.expr),
        FromHex if call.raises() || value.expr.is(ToHex) => sql!(cx, "FROM_HEX($0)", cx.expr(in_pairs(value).expr)?),
        FromHex => sql!(cx, "TRY(FROM_HEX($0))", cx.expr(in_pairs(value).expr)?),
        FromBase64 if value.expr.is(ToBase64Line) => sql!(cx, "FROM_BASE64($0)", cx.expr(value.expr)?),
        FromBase64 => sql!(cx, "FROM_BASE64(REGEXP_REPLACE($0, '[^A-Za-z0-9+/=]'))", cx.expr(value.expr)?),
        _ => coded(cx, op, call),
    }
}

/// Bytes, or text as UTF-8.
fn data<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
    match as_utf8(cx, value).or((value.ty != Type::Binary).then_some(value)) {
        Some(text) => sql!(cx, "TO_UTF8($0)", cx.expr(text)?),
        None => cx.expr(value),
    }
}

/// As bytes.
fn digest<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let name = match call.args.get(1).map(|bits| facts::integer(bits)) {
        None if call.is(Md5) => "MD5",
        None => "SHA1",
        Some(Some(0 | 256)) => "SHA256",
        Some(Some(512)) => "SHA512",
        Some(Some(224 | 384) | None) => return Err(cx.refuse(call, "Trino has SHA-2 only of 256 and 512 bits")),
        Some(Some(_)) => return cx.expr(cx.arena.null(Type::Binary)),
    };
    let data = data(cx, call.args[0])?;
    Ok(cx.function(name, &[data]))
}

/// Trino has only UTF-8. The bytes of the charsets that have one for each character are their code points.
fn coded<'a>(cx: &mut Lowering<'a>, op: TextOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let [value] = terms(cx, call);
    match (op, charset(call).as_deref()) {
        (Encode, Some("UTF-8")) => sql!(cx, "TO_UTF8($0)", cx.expr(value.expr)?),
        (_, Some("UTF-8")) => sql!(cx, "FROM_UTF8($0)", cx.expr(value.expr)?),
        (Encode, Some("US-ASCII")) => {
            lower_as(cx, term!(cx, Encode, value.replace_matches(r"[^\x00-\x7F]", "?"), "UTF-8"))
        }
        (Encode, Some("ISO-8859-1")) => sql!(
            cx,
            r"FROM_HEX(REGEXP_REPLACE(REGEXP_REPLACE($0, '[^\x00-\u00FF]', '?'), '(?s)(.)',
                c -> LPAD(TO_BASE(CODEPOINT(CAST(c[1] AS VARCHAR(1))), 16), 2, '0')))",
            cx.expr(value.expr)?
        ),
        (_, Some(name @ ("ISO-8859-1" | "US-ASCII"))) => {
            let text =
                sql!(cx, "REGEXP_REPLACE(TO_HEX($0), '(..)', c -> CHR(FROM_BASE(c[1], 16)))", cx.expr(value.expr)?)?;
            if name == "US-ASCII" { sql!(cx, r"REGEXP_REPLACE($0, '[^\x00-\x7F]', U&'\FFFD')", text) } else { Ok(text) }
        }
        _ => Err(cx.refuse(call, "Trino has only UTF-8, and of other charsets only ASCII and Latin-1 are spelled out")),
    }
}

/// `Contains`, `StartsWith` or `EndsWith` of bytes.
pub fn holds<'a>(cx: &Lowering<'a>, op: TextOp, call: ExprRef<'a>) -> Term<'a> {
    let [text, part] = terms(cx, call).map(|bytes| term!(cx, ToHex, bytes));
    let spaced = |digits: Term<'a>| if op == Contains { digits.replace_matches(r"(\w\w)", "$1 ") } else { digits };
    spaced(text).apply(op, &[spaced(part).expr], Type::Boolean)
}
