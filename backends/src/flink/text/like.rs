//! `LIKE`. Flink's has no escape character unless one is given, and its `_` does not match a line break.

use dialects::flink::FLINK_2;
use ir::op::{LineBreaks, TextOp};
use ir::pattern::LikePart;
use ir::pattern::regex::quoted;
use ir::{Assumption, ExprRef, Result};

use super::letters::change_case;
use super::{by_table, facts, string};
use crate::decompose::text::like::{self as shared, as_regex, is_plain_template};
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn like<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>, ignore_case: bool) -> Result<Sql<'a>> {
    let lower = |cx: &mut Lowering<'a>, arg| if ignore_case { change_case(cx, "LOWER", arg) } else { cx.expr(arg) };
    let (text, is_single_line) = (lower(cx, call.args[0])?, facts::is_single_line(cx, call.args[0]));
    if let Some((parts, escape)) = shared::parts(call.args[1]) {
        let parts = cx.arena.collect(parts.iter().map(|part| match part {
            LikePart::Text(text) if ignore_case => LikePart::Text(cx.arena.str(&text.to_lowercase())),
            _ => *part,
        }));
        return match is_single_line || !parts.contains(&LikePart::One) {
            true => native(cx, text, parts, escape),
            false => sql!(cx, "REGEXP($0, $1)", text, string(cx, &as_regex(parts, LineBreaks::All))),
        };
    }
    let (pattern, escape) = (lower(cx, call.args[1])?, shared::escape(call));
    if is_plain_template(call.args[1], escape) && is_plain_template(call.args[1], "_") {
        return sql!(cx, "$0 LIKE $1", text, pattern);
    }
    let near = sql!(cx, "$0 LIKE $1 ESCAPE $2", text, pattern, string(cx, escape))?;
    if is_single_line && (cx.since(FLINK_2) || quoted(escape) == escape) {
        Ok(near)
    } else if escape == "\\" {
        sql!(
            cx,
            r"REGEXP($0, '(?s)^' || REGEXP_REPLACE(REGEXP_REPLACE(REGEXP_REPLACE(REPLACE($1, '\\', '\x5C'),
                '(?=[.^$|?*+()\[{])', '\'), '(?<!\\)_', '.'), '(?<!\\)%', '.*') || '\z')",
            text,
            pattern
        )
    } else if is_single_line {
        Err(cx.refuse(call, "Flink 1.20 misreads an escape character that is special in regular expressions"))
    } else {
        let refusal = cx.refuse(call, "the pattern is not a constant, and Flink's `_` does not match a line break");
        cx.guess(refusal.unless(Assumption::SingleLineText), near)
    }
}

/// `StartsWith` or `EndsWith`.
pub fn affix<'a>(cx: &mut Lowering<'a>, op: TextOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let Some(affix) = facts::text(cx, call.args[1]).filter(|_| !cx.since(FLINK_2)) else {
        return by_table(cx, op, call);
    };
    let mut parts = [LikePart::Text(affix), LikePart::Many];
    if op == TextOp::EndsWith {
        parts.reverse();
    }
    let text = cx.expr(call.args[0])?;
    native(cx, text, &parts, '!')
}

/// `LikeBy` under Flink's own rules.
pub fn as_it_is<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let text = cx.expr(call.args[0])?;
    match shared::parts(call.args[1]) {
        Some((parts, escape)) => native(cx, text, parts, escape),
        None => sql!(cx, "$0 LIKE $1", text, cx.expr(call.args[1])?),
    }
}

fn native<'a>(cx: &mut Lowering<'a>, text: Sql<'a>, parts: &[LikePart<'_>], escape: char) -> Result<Sql<'a>> {
    // Flink 1.20 misreads an escape character that is special in regular expressions.
    shared::with_named_escape(cx, text, parts, if "#/=@~".contains(escape) { escape } else { '!' })
}
