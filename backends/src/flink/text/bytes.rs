//! Bytes, their encodings and their digests.

use ir::op::TextOp;
use ir::{ExprRef, Result, Type};

use super::{by_table, facts, null};
use crate::decompose::text::bytes::{as_utf8, fits_a_line};
use crate::lower::Lowering;
use crate::sql::Sql;

/// An argument for a function that takes text as UTF-8 by itself.
pub fn text_or_bytes<'a>(cx: &mut Lowering<'a>, arg: ExprRef<'a>) -> Result<Sql<'a>> {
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
    let sql = sql!(cx, "TO_BASE64($0)", text_or_bytes(cx, data)?)?;
    if fits_a_line(data) { Ok(sql) } else { sql!(cx, r"REGEXP_REPLACE($0, '(?<=\G.{76})(?=.)', U&'\000D\000A')", sql) }
}

pub fn to_hex<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let data = call.args[0];
    match as_utf8(cx, data) {
        Some(text) => sql!(cx, "HEX($0)", cx.expr(text)?),
        None => by_table(cx, TextOp::ToHex, call),
    }
}
