//! Strings and bytes.

mod bytes;
mod delimited;
mod format;
mod letters;
mod like;
mod numerals;
mod parts;
mod regex;
mod replace;

use std::fmt::Write;

use dialects::flink::is_spelled;
use dialects::recipe::Precedence;
use ir::op::{LineBreaks, TextOp};
use ir::{ExprRef, Result, Type};

use super::types::operand;
use super::{by_table, null};
use crate::decompose::text::{self as shared, facts};
use crate::lower::Lowering;
use crate::sql::Sql;

pub use delimited::element_of_split;

/// A string constant. Characters that do not show are escaped.
pub fn string<'a>(cx: &Lowering<'a>, text: &str) -> Sql<'a> {
    let is_hidden = |letter: char| letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}');
    if !text.contains(|letter| letter == '\'' || is_hidden(letter)) {
        return Sql::exact(cx.arena, cx.arena.format(format_args!("'{text}'"))).typed(Type::String);
    }
    let escapes = text.contains(is_hidden);
    let mut quoted = String::from(if escapes { "U&'" } else { "'" });
    for letter in text.chars() {
        match letter {
            '\'' => quoted.push_str("''"),
            '\\' if escapes => quoted.push_str("\\\\"),
            _ if is_hidden(letter) => drop(write!(quoted, "\\{:04X}", u32::from(letter))),
            _ => quoted.push(letter),
        }
    }
    quoted.push('\'');
    Sql::exact(cx.arena, cx.arena.str(&quoted)).typed(Type::String)
}

pub fn lower<'a>(cx: &mut Lowering<'a>, op: TextOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    use TextOp::*;
    if let Some(null) = shared::null_result(cx, op, call)? {
        return Ok(null);
    }
    let call = shared::regex::in_java_notation(cx, op, call)?;
    let has_bytes = call.args.iter().any(|arg| arg.ty == Type::Binary);
    match op {
        _ if shared::bytes::needs_text(op, call) => cx.expr(shared::bytes::through_text(cx, op, call).expr),
        ByteLength | BitLength if has_bytes => cx.expr(shared::bytes::length(cx, op, call).expr),
        Left if has_bytes => cx.expr(shared::parts::left(cx, call).expr),
        SubstringWithin(cut) if !has_bytes => parts::substring_within(cx, call, cut),
        PadUnits { left } if call.raises() && facts::is_never_empty(call.args[2]) => {
            let args = cx.exprs(call.args)?;
            Ok(cx.function(if left { "LPAD" } else { "RPAD" }, args))
        }
        Translate | TranslateAll => letters::translate(cx, op, call),
        SplitAt { empty_has_a_part: true } if call.args.len() == 2 && call.args[1].string().is_none() => {
            delimited::split_at(cx, call)
        }
        PartOrNull if facts::is_never_empty(call.args[1]) => delimited::part_or_null(cx, call),
        LikeBy(rules) if rules.line_breaks == LineBreaks::OnlyMany => like::as_it_is(cx, call),
        RegexGroup { no_match_is_empty: false } => sql!(cx, "REGEXP_EXTRACT($0*)"; cx.exprs(call.args)?),
        Soundex if !cx.since(dialects::flink::FLINK_2) => {
            Err(cx.refuse(call, "the way round it needs TRANSLATE, which came with Flink 2"))
        }
        ToBase64Line => sql!(cx, "TO_BASE64($0)", bytes::text_or_bytes(cx, call.args[0])?),
        Concat => concat(cx, call),
        Join => join(cx, call),
        // Flink 1.20 lacks ELT, and that of later versions rejects some indexes.
        Choose => cx.expr(shared::positions::choose(cx, call).expr),
        ByteLength if facts::is_ascii(cx, call.args[0]) => by_table(cx, Length, call),
        Upper => letters::change_case(cx, "UPPER", call.args[0]),
        Lower => letters::change_case(cx, "LOWER", call.args[0]),
        Capitalize => letters::capitalize(cx, call),
        CodePoint => letters::code_point(cx, call.args[0]),
        Latin1Character => sql!(cx, "CHR($0)", operand(cx, call.args[0])?),
        Substring => parts::substring(cx, call),
        Overlay => parts::overlay(cx, call),
        PadLeft | PadRight => parts::pad(cx, call),
        UpToDelimiter => delimited::up_to_delimiter(cx, call),
        SplitPart => delimited::split_part(cx, call),
        Split => delimited::split(cx, call),
        PositionInList => delimited::position_in_list(cx, call),
        Like { ignore_case } => like::like(cx, call, ignore_case),
        StartsWith | EndsWith => like::affix(cx, op, call),
        RegexExtract => regex::extract(cx, call),
        RegexExtractAll => regex::extract_all(cx, call),
        RegexFirst => regex::first(cx, call),
        RegexPosition => regex::position(cx, call),
        RegexReplace => replace::lower(cx, call),
        Format => format::lower(cx, call),
        FormatNumber | FormatNumberAs => numerals::lower(cx, call),
        Md5 | Sha1 | Sha2 => bytes::digest(cx, op, call),
        ToBase64 => bytes::to_base64(cx, call.args[0]),
        ToHex => bytes::to_hex(cx, call),
        _ => by_table(cx, op, call),
    }
}

fn concat<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let args = cx.exprs(call.args)?;
    Ok(if args.is_empty() || is_spelled(call, "||") { joined(cx, args) } else { cx.function("CONCAT", args) })
}

fn join<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if !call.args.iter().any(|arg| arg.ty.is_nested()) {
        return sql!(cx, "CONCAT_WS($0*)"; cx.exprs(call.args)?);
    }
    let separator = cx.repeatable(call.args[0])?;
    if let [_, array] = call.args {
        let joined = sql!(cx, "ARRAY_JOIN($0, $1)", joinable(cx, array)?, separator)?;
        return match (array.nullable, call.args[0].nullable) {
            (false, _) => Ok(joined),
            (true, false) => sql!(cx, "COALESCE($0, '')", joined),
            (true, true) => sql!(cx, "CONCAT_WS($0, $1)", separator, joined),
        };
    }
    let mut args = vec![separator];
    for arg in &call.args[1..] {
        let value = joinable(cx, arg)?;
        // An array without values must not add a separator.
        args.push(match arg.ty.is_nested() {
            true => sql!(cx, "CASE WHEN ARRAY_MAX($0) IS NOT NULL THEN ARRAY_JOIN($0, $1) END", value, separator)?,
            false => value,
        });
    }
    Ok(cx.function("CONCAT_WS", &args))
}

/// Flink types an array of nothing but `''` as one of `CHAR(0)`, which ARRAY_JOIN rejects.
fn joinable<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
    let sql = cx.expr(value)?;
    let is_blank = value.ty.is_nested() && value.is_constant() && !value.any(facts::is_never_empty);
    if is_blank { cx.plain_cast(sql, value.ty) } else { Ok(sql) }
}

/// The parts with `||` between them.
pub fn joined<'a>(cx: &Lowering<'a>, parts: &[Sql<'a>]) -> Sql<'a> {
    if parts.is_empty() { string(cx, "") } else { cx.chain("||", Precedence::Concat, parts).typed(Type::String) }
}

/// `value`, with empty text in place of a NULL that none of the call's lowered arguments accounts for.
fn or_empty<'a>(cx: &Lowering<'a>, value: Sql<'a>, call: ExprRef<'a>, args: &[Sql<'a>]) -> Result<Sql<'a>> {
    let nullable: Vec<_> = call.args.iter().zip(args).filter(|(arg, _)| arg.nullable).collect();
    if let Some((arg, _)) = nullable.iter().find(|(_, sql)| sql.volatile) {
        return Err(cx.evaluated_twice(arg.place()));
    }
    match nullable[..] {
        [] => sql!(cx, "COALESCE($0, '')", value),
        [(arg, text)] if arg.ty == Type::String => sql!(cx, "COALESCE($0, LEFT($1, 0))", value, *text),
        _ => {
            let tests = cx.arena.try_collect(nullable.iter().map(|(_, sql)| sql!(cx, "$0 IS NOT NULL", **sql)))?;
            sql!(cx, "CASE WHEN $0 THEN COALESCE($1, '') END", cx.chain("AND", Precedence::And, tests), value)
        }
    }
}

/// `count` copies of a constant, written out if that is short.
fn repeated<'a>(cx: &Lowering<'a>, text: &str, count: i64) -> Result<Sql<'a>> {
    match usize::try_from(count) {
        Ok(count @ 0..=8) => Ok(string(cx, &text.repeat(count))),
        _ => sql!(cx, "REPEAT($0, $1)", string(cx, text), cx.integer(count)),
    }
}
