//! `LIKE`. Flink's has no escape character unless one is given, and its `_` does not match a line break.

use dialects::flink::FLINK_2;
use ir::op::TextOp;
use ir::pattern::{LikePart, TextPattern};
use ir::{Assumption, ExprKind, ExprRef, Result};

use super::letters::change_case;
use super::regex::quoted;
use super::{by_table, facts, string, text_pattern};
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn like<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>, ignore_case: bool) -> Result<Sql<'a>> {
    let lower = |cx: &mut Lowering<'a>, arg| if ignore_case { change_case(cx, "LOWER", arg) } else { cx.expr(arg) };
    let (text, is_single_line) = (lower(cx, call.args[0])?, facts::is_single_line(cx, call.args[0]));
    if let Some(TextPattern::Like { parts, escape }) = text_pattern(call.args[1]) {
        let parts = cx.arena.collect(parts.iter().map(|part| match part {
            LikePart::Text(text) if ignore_case => LikePart::Text(cx.arena.str(&text.to_lowercase())),
            _ => *part,
        }));
        return match is_single_line || !parts.contains(&LikePart::One) {
            true => native(cx, text, parts, escape),
            false => sql!(cx, "REGEXP($0, $1)", text, string(cx, &as_regex(parts))),
        };
    }
    let (pattern, escape) =
        (lower(cx, call.args[1])?, call.args.get(2).and_then(|escape| escape.string()).unwrap_or("\\"));
    if is_plain_template(call.args[1], escape) {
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

fn native<'a>(cx: &Lowering<'a>, text: Sql<'a>, parts: &[LikePart<'_>], escape: char) -> Result<Sql<'a>> {
    let mut plain = String::new();
    for part in parts {
        plain.push_str(match part {
            LikePart::Text(literal) if literal.contains(['%', '_']) => {
                // Flink 1.20 misreads an escape character that is special in regular expressions.
                let escape = if "#/=@~".contains(escape) { escape } else { '!' };
                let pattern = string(cx, &TextPattern::Like { parts, escape }.to_string());
                return sql!(cx, "$0 LIKE $1 ESCAPE $2", text, pattern, string(cx, &escape.to_string()));
            }
            LikePart::Text(literal) => literal,
            LikePart::One => "_",
            LikePart::Many => "%",
        });
    }
    sql!(cx, "$0 LIKE $1", text, string(cx, &plain))
}

fn as_regex(parts: &[LikePart<'_>]) -> String {
    let (start, parts) = parts.strip_prefix(&[LikePart::Many]).map_or(("^", parts), |rest| ("", rest));
    let (end, parts) = parts.strip_suffix(&[LikePart::Many]).map_or((r"\z", parts), |rest| ("", rest));
    let mut regex = format!("(?s){start}");
    for (position, part) in parts.iter().enumerate() {
        match part {
            LikePart::Text(text) => regex.push_str(&quoted(text)),
            LikePart::One => regex.push('.'),
            LikePart::Many if parts[..position].ends_with(&[LikePart::One]) => regex.push('+'),
            LikePart::Many => regex.push_str(".*"),
        }
    }
    regex + end
}

/// Whether this is a string with variables, and with no `_` or escape outside them.
fn is_plain_template(pattern: ExprRef<'_>, escape: &str) -> bool {
    let ExprKind::Template { text, quoted: true } = pattern.kind else { return false };
    let mut outside = text.split('}').map(|piece| piece.split('{').next().unwrap_or_default());
    outside.all(|piece| !piece.contains('_') && !piece.contains(escape))
}
