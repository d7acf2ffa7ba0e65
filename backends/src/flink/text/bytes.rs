//! Bytes, their encodings and their digests.

use ir::op::TextOp;
use ir::{ExprKind, ExprRef, Result, Type};

use super::{by_table, facts, null};
use crate::lower::Lowering;
use crate::sql::Sql;

/// Flink's string functions take no bytes, so they are read as Latin-1, which has a character for each.
pub fn through_text<'a>(cx: &mut Lowering<'a>, op: TextOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let arena = cx.arena;
    let latin1 = arena.string("ISO-8859-1");
    let as_text = |&arg: &ExprRef<'a>| match arg.ty {
        Type::Binary => arena.call(TextOp::Decode, &[arg, latin1], Type::String),
        _ => arg,
    };
    let mut args: Vec<_> = call.args.iter().map(as_text).collect();
    match op {
        TextOp::ByteLength => cx.expr(arena.call(TextOp::Length, &args, call.ty)),
        TextOp::BitLength => sql!(cx, "CHAR_LENGTH($0) * 8", cx.expr(args[0])?),
        _ if call.ty != Type::Binary => cx.expr(arena.call(op, &args, call.ty)),
        _ => {
            if matches!(op, TextOp::PadLeft | TextOp::PadRight) && args.len() == 2 {
                args.push(arena.string("\0"));
            }
            cx.expr(arena.call(TextOp::Encode, &[arena.call(op, &args, Type::String), latin1], Type::Binary))
        }
    }
}

/// An argument for a function that takes text as UTF-8 by itself.
fn text_or_bytes<'a>(cx: &mut Lowering<'a>, arg: ExprRef<'a>) -> Result<Sql<'a>> {
    cx.expr(if matches!(arg.uncoerced().ty, Type::String | Type::Unknown) { arg.uncoerced() } else { arg })
}

pub fn digest<'a>(cx: &mut Lowering<'a>, op: TextOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let data = text_or_bytes(cx, call.args[0])?;
    let Some(bits) = call.args.get(1) else {
        return Ok(cx.function(if op == TextOp::Md5 { "MD5" } else { "SHA1" }, &[data]));
    };
    match facts::integer(bits) {
        Some(0) => sql!(cx, "SHA2($0, 256)", data),
        Some(bits @ (224 | 256 | 384 | 512)) => sql!(cx, "SHA2($0, $1)", data, cx.integer(bits)),
        Some(_) => null(cx, call.ty),
        None => sql!(
            cx,
            "CASE WHEN $1 IN (0, 256) THEN SHA256($0) WHEN $1 = 224 THEN SHA224($0)
                WHEN $1 = 384 THEN SHA384($0) WHEN $1 = 512 THEN SHA512($0) END",
            data,
            cx.expr(bits)?
        ),
    }
}

pub fn to_base64<'a>(cx: &mut Lowering<'a>, data: ExprRef<'a>) -> Result<Sql<'a>> {
    const BYTES_PER_LINE: usize = 57;
    let sql = sql!(cx, "TO_BASE64($0)", text_or_bytes(cx, data)?)?;
    let data = data.uncoerced();
    let is_digest = |data: ExprRef<'a>| data.is(TextOp::Md5) || data.is(TextOp::Sha1);
    let is_one_line = data.string().is_some_and(|text| text.len() <= BYTES_PER_LINE)
        || is_digest(data)
        || (data.is(TextOp::FromHex) && is_digest(data.args[0]));
    if is_one_line { Ok(sql) } else { sql!(cx, r"REGEXP_REPLACE($0, '(?<=\G.{76})(?=.)', U&'\000D\000A')", sql) }
}

pub fn to_hex<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let data = call.args[0];
    let is_utf8 = match data.kind {
        ExprKind::Cast { .. } => data.ty == Type::Binary && data.args[0].ty == Type::String,
        _ => data.is(TextOp::Encode) && data.args[1].string().is_some_and(|name| name.eq_ignore_ascii_case("UTF-8")),
    };
    if is_utf8 && cx.may_open(data) {
        sql!(cx, "HEX($0)", cx.expr(data.args[0])?)
    } else {
        by_table(cx, TextOp::ToHex, call)
    }
}
