//! Finding and replacing by regular expression.

use ir::op::CollectionOp;
use ir::op::TextOp::{self, *};
use ir::pattern::regex::{Atom, NOT_IN_PAIR, from_joni};
use ir::pattern::{Pattern, ReplacementPart, TextPattern};
use ir::{Expr, ExprKind, ExprRef, Result, Type};

use super::{STRINGS, Term, facts, optional, term, terms};
use crate::lower::Lowering;

/// The call with its regular expression in Java's notation, for a target that has only that.
pub fn in_java_notation<'a>(cx: &Lowering<'a>, op: TextOp, call: ExprRef<'a>) -> Result<ExprRef<'a>> {
    if !(op.takes_regex() && call.args[1].is(FromJoni)) {
        return Ok(call);
    }
    let (text, written) = (call.args[0], call.args[1].args[0]);
    let joni = written.string().ok_or_else(|| cx.refuse(call, NOT_CONSTANT))?;
    let mut java = from_joni(joni, facts::subject(cx, text)).map_err(|what| cx.refuse(call, unconvertible(what)))?;
    let finds_all = !matches!(op, RegexMatches | RegexGroup { .. } | RegexCodePointPosition);
    if finds_all && may_split_a_pair(cx, text, cx.arena.str(&java)) {
        java = format!("{NOT_IN_PAIR}(?:{java})");
    }
    let mut args = call.args.to_vec();
    args[1] = cx.arena.alloc(cx.arena.string(cx.arena.str(&java)).at(written.place()));
    Ok(cx.arena.alloc(call.with_args(cx.arena.slice(&args))))
}

pub const NOT_CONSTANT: &str = "its regular expression is not a constant, and Trino's notation differs from Java's";

pub fn unconvertible(what: &str) -> String {
    format!("Trino's regular expressions differ from Java's, and this one has {what}")
}

/// Whether Java may find an empty match between the two UTF-16 units of a character.
pub fn may_split_a_pair<'a>(cx: &Lowering<'a>, text: ExprRef<'a>, regex: &'a str) -> bool {
    ir::pattern::regex::Regex::parse(cx.arena, regex).is_some_and(|shape| shape.may_split_a_pair())
        && !facts::is_bmp(cx, text)
}

/// Matches what precedes the first match that starts after `skipped` characters.
pub fn before_first_match(regex: Term<'_>, skipped: i64) -> Term<'_> {
    regex.between(if skipped == 0 { "^(?s:.*?)(?=".to_owned() } else { format!("^(?s:.{{{skipped},}}?)(?=") }, ")")
}

pub fn matches_unless_empty<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let [text, regex] = terms(cx, call);
    let regex = match regex.string() {
        Some("") => regex.operand("(?!)"),
        _ if facts::is_never_empty(regex.expr) => regex,
        _ => regex.equals("").pick("(?!)", regex),
    };
    Term::of(cx, call).recast(RegexMatches, &[text.expr, regex.expr])
}

/// Whether a group takes part in every match, and whether it holds text wherever it takes part.
#[derive(Clone, Copy, Default)]
pub struct Capture {
    pub is_certain: bool,
    pub is_filled: bool,
}

impl Capture {
    /// Of the call's third argument, or else of group 1.
    pub fn of<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Capture {
        let group = call.args.get(2).map_or(Some(1), |group| u32::try_from(facts::integer(group)?).ok());
        match (facts::regex(cx, call.args[1]), group) {
            (Some(shape), Some(group)) => {
                Capture { is_certain: shape.always_captures(group), is_filled: !shape.may_capture_nothing(group) }
            }
            _ => Capture { is_certain: group == Some(0), is_filled: false },
        }
    }
}

pub fn group<'a>(cx: &Lowering<'a>, call: ExprRef<'a>, no_match_is_empty: bool) -> Term<'a> {
    let [text, regex, group] = terms(cx, call);
    let (found, capture) = (Term::of(cx, call).recast(RegexExtract, call.args), Capture::of(cx, call));
    let matches = text.matches(regex);
    let of_a_match = match capture {
        Capture { is_certain: true, .. } if no_match_is_empty => return found,
        Capture { is_filled: true, .. } => found.null_if(""),
        Capture { is_certain: true, .. } if cx.has_function(RegexExtractAll) => {
            Term::text(cx.arena, RegexExtractAll, call.args).element(0)
        }
        Capture { is_certain: true, .. } => matches.only(found),
        // A backreference to an empty group matches, and one to a group that took no part does not.
        _ => {
            let number = group.integer().map_or_else(|| group.cast(Type::String), |it| group.operand(it.to_string()));
            let mut took_part = text.matches(regex.between("^(?>(?s:.*?)(?:", r"))\").append(number));
            if group.integer().is_none() {
                took_part = group.equals(0).pick(matches, took_part);
            }
            found.differs("").or(took_part).only(found)
        }
    };
    if no_match_is_empty { matches.pick(of_a_match, found) } else { of_a_match }
}

pub fn groups<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Result<Term<'a>> {
    let found = Term::of(cx, call).recast(RegexExtractAll, call.args);
    match Capture::of(cx, call) {
        Capture { is_certain: true, .. } => Ok(found),
        Capture { is_filled: true, .. } => Ok(found.transform("x", |group| group.null_if(""))),
        _ => Err(cx.refuse(call, "the target cannot tell an empty group from one that takes no part in a match")),
    }
}

/// Marks both ends of each match's group, and splits there. No text holds its own digest.
pub fn extract_all<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Result<Term<'a>> {
    let [text, regex] = terms(cx, call);
    let group = optional(cx, call, 2).map_or(Some(1), Term::integer).filter(|group| (0..10).contains(group));
    let group = group.ok_or_else(|| cx.refuse(call, "the way round `regexp_extract_all` needs a constant group"))?;
    let mark = term!(cx, Md5, text.cast(Type::Binary));
    let marked = text.replace_matches(regex, mark.append(format!("${group}\\")).append(mark));
    let inner = term!(cx, RegexExtract, marked, mark.between("(?s)", "(.*)").append(mark), 1);
    let found = term!(cx, SplitAtMatches, inner, mark.between("(?s)", ".*?").append(mark));
    let none = cx.arena.call(CollectionOp::Array, &[], STRINGS);
    Ok(marked.equals(text).pick(none, found))
}

pub fn count<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let [text, regex] = terms(cx, call);
    text.replace_matches(regex, "xx").length().minus(text.replace_matches(regex, "x").length())
}

pub fn position<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Result<Term<'a>> {
    let [text, regex] = terms(cx, call);
    let constant = |position| optional(cx, call, position).map_or(Some(1), Term::integer);
    let (Some(start @ 1..), Some(1)) = (constant(2), constant(3)) else {
        return Err(cx.refuse(call, "only the first match from a constant start is spelled out"));
    };
    let before = before_first_match(regex, start - 1);
    let place = term!(cx, RegexExtract, text, before, 0).length().plus(1);
    Ok(text.length().at_least(start).and(text.matches(before)).pick(place, -1).unless_null(call.args))
}

pub fn replace_with_text<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let [text, regex, plain] = terms(cx, call);
    let replacement = match plain.string() {
        Some(constant) => {
            let parts =
                cx.arena.collect([ReplacementPart::Text(constant)].into_iter().filter(|_| !constant.is_empty()));
            cx.arena.pattern(Pattern::Text(TextPattern::Replacement(parts)), plain.expr)
        }
        None if is_plain_replacement(plain.expr) => plain.expr,
        None => plain.replace_matches(r"(?=[\\$])", r"\\").expr,
    };
    Term::of(cx, call).recast(RegexReplace, &[text.expr, regex.expr, replacement])
}

/// Whether a replacement that is not a plain constant is known to hold no `$` or backslash.
pub fn is_plain_replacement(replacement: ExprRef<'_>) -> bool {
    match replacement.kind {
        ExprKind::Template { text, .. } => !text.replace("${", "").contains(['$', '\\']),
        _ => facts::holds_only(replacement, |letter| !matches!(letter, '$' | '\\'), false),
    }
}

/// Joins each part between two matches with the replacement of the match that follows it.
pub fn replace_with_lambda<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Term<'a>> {
    let ([text, regex], lambda) = (terms(cx, call), call.args[2]);
    let is_plain = |shape: &ir::pattern::regex::Regex<'_>| {
        !shape.may_be_empty() && !shape.any(|item| matches!(item.atom, Atom::Backreference))
    };
    let (ExprKind::Lambda([groups]), Some(shape)) = (lambda.kind, facts::regex(cx, regex.expr).filter(is_plain)) else {
        return Err(
            cx.refuse(call, "its lambda is spelled out only for a constant expression that cannot match empty text")
        );
    };
    let arena = cx.arena;
    let of_matches = |group: i64| term!(text, RegexGroups, text, regex, group);
    let parameters = [("part", Type::String), ("i", Type::Int)].map(|(stem, ty)| (cx.fresh_name(stem).text, ty));
    let joined = text.lambda(parameters, |[part, index]| {
        let of_match = arena.collect((1..=shape.groups.into()).map(|group| of_matches(group).element(index).expr));
        let all = arena.call(CollectionOp::Array, of_match, STRINGS);
        let is_groups = |node: &Expr<'_>| node.column_id() == Some(groups.id);
        let replacement = lambda.args[0].rewrite(arena, &mut |node: ExprRef<'a>| match (node.op(), node.args) {
            (Some(ir::Op::Collection(CollectionOp::Element(indexing))), &[array, place]) if is_groups(array) => {
                let first = i64::from(indexing != ir::op::Indexing::FromZero);
                of_match.get(usize::try_from(place.integer()? - first).ok()?).copied()
            }
            _ => is_groups(node).then_some(all),
        });
        part.append(index.below(term!(text, RegexCount, text, regex)).pick(replacement, ""))
    });
    let pieces = term!(cx, Split, text, regex).apply(CollectionOp::Transform, &[joined], STRINGS);
    let append = text.lambda([("a", Type::String), ("b", Type::String)], |[a, b]| a.append(b));
    Ok(text.operand(arena.call(CollectionOp::Reduce, &[pieces.expr, arena.string(""), append], Type::String)))
}
