//! `LIKE`, under each engine's rules for escapes and line breaks.

use ir::op::TextOp::{self, *};
use ir::op::{LikeRules, LineBreaks};
use ir::pattern::regex::quoted;
use ir::pattern::{LikePart, Pattern, TextPattern};
use ir::{ExprKind, ExprRef, Result};

use super::{Term, facts, term, terms};
use crate::lower::Lowering;
use crate::sql::Sql;

const LIKE: TextOp = Like { ignore_case: false };

/// The parts of a constant pattern, and the escape that the author chose.
pub fn parts(pattern: ExprRef<'_>) -> Option<(&[LikePart<'_>], char)> {
    if let TextPattern::Like { parts, escape } = facts::pattern(pattern)? { Some((parts, escape)) } else { None }
}

fn like<'a>(text: Term<'a>, parts: &'a [LikePart<'a>], written: ExprRef<'a>) -> Term<'a> {
    term!(text, LIKE, text, text.arena.pattern(Pattern::Text(TextPattern::Like { parts, escape: '\\' }), written))
}

/// `StartsWith` or `EndsWith`.
pub fn affix<'a>(cx: &Lowering<'a>, op: TextOp, call: ExprRef<'a>) -> Term<'a> {
    let [text, part] = terms(cx, call);
    match (op, facts::text(cx, part.expr).filter(|part| !part.is_empty())) {
        (StartsWith, Some(affix)) => like(text, cx.arena.slice(&[LikePart::Text(affix), LikePart::Many]), part.expr),
        (_, Some(affix)) => like(text, cx.arena.slice(&[LikePart::Many, LikePart::Text(affix)]), part.expr),
        (StartsWith, None) => term!(cx, Position, part, text).equals(1),
        (_, None) => term!(cx, Position, term!(cx, Reverse, part), term!(cx, Reverse, text)).equals(1),
    }
}

pub fn ignoring_case<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let Some((parts, _)) = parts(call.args[1]) else {
        let [text, pattern] = [0, 1].map(|position| term!(cx, Lower, call.args[position]).expr);
        return Term::text(cx.arena, LIKE, &[&[text, pattern], &call.args[2..]].concat());
    };
    let parts = cx.arena.collect(parts.iter().map(|part| match part {
        LikePart::Text(text) => LikePart::Text(cx.arena.str(&text.to_lowercase())),
        _ => *part,
    }));
    like(term!(cx, Lower, call.args[0]), parts, call.args[1])
}

/// Whether a line break in the text could make the call differ from one under which all wildcards match those.
pub fn minds_line_breaks<'a>(cx: &Lowering<'a>, call: ExprRef<'a>, line_breaks: LineBreaks) -> bool {
    let minds = match (line_breaks, parts(call.args[1])) {
        (LineBreaks::All, _) => false,
        (LineBreaks::OnlyMany, Some((parts, _))) => parts.contains(&LikePart::One),
        (LineBreaks::OnlyAffixes, Some((parts, _))) => !LikePart::is_affix(parts),
        (_, None) => !is_plain_template(call.args[1], "_"),
    };
    minds && !facts::is_single_line(cx, call.args[0])
}

pub fn by_rules<'a>(cx: &Lowering<'a>, call: ExprRef<'a>, rules: LikeRules) -> Term<'a> {
    let [text, pattern] = terms(cx, call);
    let minds_line_breaks = minds_line_breaks(cx, call, rules.line_breaks);
    if let Some((parts, _)) = parts(pattern.expr) {
        return if minds_line_breaks {
            text.matches(as_regex(parts, rules.line_breaks))
        } else {
            like(text, parts, pattern.expr)
        };
    }
    let escaped = match rules.escapes_wildcards {
        _ if has_no_backslash(pattern.expr) => pattern,
        true => pattern.replace_matches(r"(?=\\(?![%_]))", r"\\"),
        false => term!(cx, Replace, pattern, r"\", r"\\"),
    };
    let matches = term!(cx, LIKE, text, escaped);
    match rules.line_breaks {
        _ if !minds_line_breaks => matches,
        LineBreaks::OnlyMany => text.matches(regex_of_pattern(pattern)),
        // No wildcard has taken a line break if the text has no more of them than the pattern.
        _ => {
            let breaks = |text: Term<'a>| text.replace_matches(".", "");
            let is_affix = pattern.matches(r"^%?(?:\\[%_]|[^%_])*+%?\z");
            matches.and(breaks(text).equals(breaks(pattern)).or(is_affix)).unless_null(&[pattern.expr, text.expr])
        }
    }
}

/// The regular expression of a pattern that has no escape, and whose `_` matches no line break. Joni reads it alike.
pub fn regex_of_pattern(pattern: Term<'_>) -> Term<'_> {
    let plain = pattern.replace_matches(r"(?=[\\.^$|?*+()\[{])", r"\\");
    let one = term!(plain, Replace, plain, "_", r"[^\n\r\u0085\u2028\u2029]");
    term!(one, Replace, one, "%", ".*").between("(?s)^", r"\z")
}

pub fn as_regex(parts: &[LikePart<'_>], line_breaks: LineBreaks) -> String {
    let (mut start, mut parts, mut end) = ("^", parts, r"\z");
    if line_breaks != LineBreaks::OnlyAffixes {
        (start, parts) = parts.strip_prefix(&[LikePart::Many]).map_or((start, parts), |rest| ("", rest));
        (end, parts) = parts.strip_suffix(&[LikePart::Many]).map_or((end, parts), |rest| ("", rest));
    }
    let mut regex = format!("{}{start}", if line_breaks == LineBreaks::All { "(?s)" } else { "" });
    for (position, part) in parts.iter().enumerate() {
        match part {
            LikePart::Text(text) => regex.push_str(&quoted(text)),
            LikePart::One => regex.push('.'),
            LikePart::Many if line_breaks == LineBreaks::OnlyMany => regex.push_str("(?s:.*)"),
            LikePart::Many if parts[..position].ends_with(&[LikePart::One]) => regex.push('+'),
            LikePart::Many => regex.push_str(".*"),
        }
    }
    regex + end
}

/// A constant pattern on a target whose `LIKE` has no escape unless one is named.
pub fn with_named_escape<'a>(
    cx: &mut Lowering<'a>,
    text: Sql<'a>,
    parts: &[LikePart<'_>],
    escape: char,
) -> Result<Sql<'a>> {
    let mut plain = String::new();
    for part in parts {
        plain.push_str(match part {
            LikePart::Text(literal) if literal.contains(['%', '_']) => {
                let [pattern, escape] =
                    [TextPattern::Like { parts, escape }.to_string(), escape.to_string()].map(|it| cx.arena.str(&it));
                return sql!(cx, "$0 LIKE $1 ESCAPE $2", text, cx.string(pattern)?, cx.string(escape)?);
            }
            LikePart::Text(literal) => literal,
            LikePart::One => "_",
            LikePart::Many => "%",
        });
    }
    sql!(cx, "$0 LIKE $1", text, cx.string(cx.arena.str(&plain))?)
}

/// The escape of a `Like` whose pattern is not a constant.
pub fn escape(call: ExprRef<'_>) -> &str {
    call.args.get(2).and_then(|escape| escape.string()).unwrap_or("\\")
}

pub fn has_no_backslash(pattern: ExprRef<'_>) -> bool {
    is_plain_template(pattern, "\\") || facts::holds_only(pattern, |letter| letter != '\\', false)
}

/// Whether this is a string with variables, and without `special` outside them.
pub fn is_plain_template(pattern: ExprRef<'_>, special: &str) -> bool {
    let ExprKind::Template { text, quoted: true } = pattern.kind else { return false };
    text.split('}').all(|piece| !piece.split('{').next().unwrap_or_default().contains(special))
}
