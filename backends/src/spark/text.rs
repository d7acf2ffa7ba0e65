//! Strings and bytes.

use dialects::Legacy;
use dialects::spark::{SPARK_3_0, SPARK_4_0};
use ir::op::TextOp::{self, *};
use ir::pattern::{Pattern, TextPattern};
use ir::{ExprRef, Result, Type};

use crate::decompose::text::{Term, bytes, case, facts, format, like, lower_as, regex, term};
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: TextOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let call = regex::in_java_notation(cx, op, call)?;
    match op {
        Capitalize if cx.since(SPARK_4_0) => lower_as(cx, capitalize(cx, call)),
        Like { .. } if call.args.len() == 3 && !cx.since(SPARK_3_0) => like_without_escape(cx, op, call),
        Format => cx.by_table(op, format::with_decimals_as_doubles(cx, call)?),
        FromHex if !cx.since(dialects::spark::SPARK_3_2) => {
            let digits = crate::decompose::text::bytes::in_pairs(Term::of(cx, call.args[0]));
            sql!(cx, "unhex($0)", cx.expr(digits.expr)?)
        }
        Encode | Decode => coded(cx, op, call),
        _ => cx.by_table(op, call),
    }
}

fn capitalize<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let text = call.args[0];
    if facts::has_simple_case(cx, text) && facts::is_bmp(cx, text) {
        return Term::of(cx, call).recast(CapitalizeFully, call.args);
    }
    case::shielded(term!(cx, Lower, text), &[("(?<![^ ])", case::FULL_INITIALS)], |text| {
        term!(cx, CapitalizeFully, text)
    })
}

fn like_without_escape<'a>(cx: &mut Lowering<'a>, op: TextOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let pattern = match like::parts(call.args[1]) {
        Some((parts, _)) => cx.arena.pattern(Pattern::Text(TextPattern::Like { parts, escape: '\\' }), call.args[1]),
        None if like::escape(call) == "\\" => call.args[1],
        None => return Err(cx.refuse(call, "ESCAPE came with Spark 3, and the pattern is not a constant")),
    };
    lower_as(cx, Term::of(cx, call).recast(op, &[call.args[0], pattern]))
}

/// Spark 4 has seven charsets, and fails on what one cannot map.
fn coded<'a>(cx: &mut Lowering<'a>, op: TextOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    use dialects::spark::CHARSETS;
    let charset = bytes::charset(call);
    if !cx.dialect.keeps(Legacy::AnyCharset) {
        match (charset.as_deref(), call.args[1].string()) {
            (Some(usual), Some(written)) if CHARSETS.contains(&usual) && !usual.eq_ignore_ascii_case(written) => {
                let name = cx.arena.string(cx.arena.str(usual));
                return lower_as(cx, Term::of(cx, call).recast(op, &[call.args[0], name]));
            }
            (Some(usual), _) if !CHARSETS.contains(&usual) => {
                let refusal = cx.refuse(call, format!("Spark 4 has no charset {usual}"));
                return Err(refusal.help("`spark.sql.legacy.javaCharsets` brings it back"));
            }
            _ => {}
        }
    }
    if call.raises() || cx.dialect.keeps(Legacy::ReplacesBadCharacters) {
        return cx.by_table(op, call);
    }
    match bytes::coded_strictly(cx, op, call) {
        Some(strict) => lower_as(cx, strict),
        None if op == Decode && charset.as_deref() == Some("UTF-8") => {
            let data = cx.expr(call.args[0])?;
            sql!(cx, "MAKE_VALID_UTF8($0)", cx.plain_cast(data, Type::String)?)
        }
        None => Err(cx.refuse(call, "Spark 4 fails on what the charset cannot map")),
    }
}
