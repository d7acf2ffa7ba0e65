//! Text that delimiters divide into parts.

use ir::op::TextOp::{self, *};
use ir::op::{CollectionOp, Indexing};
use ir::pattern::regex::{Atom, NOT_IN_PAIR};
use ir::{Assumption, ExprRef, Result, Type};

use super::{STRINGS, Term, facts, optional, term, terms};
use crate::decompose::collection::known::may_hold_null;
use crate::lower::Lowering;

pub const SPLIT_AT: TextOp = SplitAt { empty_has_a_part: true };

/// Matches between every two code points.
pub fn between_code_points() -> String {
    format!(r"(?!\A)(?!\z){NOT_IN_PAIR}")
}

/// Fails unless each value of a `Join` is known to be text or an array, or that makes no difference.
pub fn check_joined_types<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Result<()> {
    if call.args[1..].iter().any(|arg| arg.uncoerced().ty == Type::Unknown) && !cx.assumes(Assumption::NoNullElements) {
        let reason = "Hive joins an array's NULL element as the word `null`, and other engines leave it out";
        return Err(cx.needs_type(call, reason).unless(Assumption::NoNullElements));
    }
    Ok(())
}

/// Whether this array may be empty, and has other values beside it.
pub fn may_lack_a_part(join: ExprRef<'_>, array: ExprRef<'_>) -> bool {
    let is_filled =
        array.is(Split) || array.is(SplitAtMatches) || (array.is(CollectionOp::Array) && !array.args.is_empty());
    join.args.len() > 2 && !is_filled
}

pub fn join_showing_nulls<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Result<Term<'a>> {
    check_joined_types(cx, call)?;
    let shown = |&value: &ExprRef<'a>| {
        let (array, separator) = (Term::of(cx, value), call.args[0]);
        match value.ty.is_nested() {
            true if may_hold_null(cx, value) => {
                array.apply(CollectionOp::Join, &[separator, cx.arena.string("null")], Type::String).expr
            }
            true if may_lack_a_part(call, value) => array.join(separator).expr,
            _ => value,
        }
    };
    Ok(Term::of(cx, call).recast(Join, cx.arena.collect(call.args.iter().map(shown))))
}

pub fn up_to_delimiter_start<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let [text, delimiter, n] = terms(cx, call);
    let kept = Term::of(cx, call).recast(UpToDelimiter, call.args);
    if delimiter.string().is_some_and(|it| it.chars().count() <= 1) || facts::minimum(cx, n.expr) >= 0 {
        return kept;
    }
    let is_cut = if n.integer().is_some() { kept.differs(text) } else { n.below(0).and(kept.differs(text)) };
    is_cut.pick(term!(cx, Substring, delimiter, 2).append(kept), kept)
}

pub fn split_part<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let [text, mut delimiter, n] = terms(cx, call);
    match (delimiter.string(), n.integer()) {
        (Some(""), Some(n)) => return if n.abs() == 1 { text } else { text.emptied() },
        (Some(plain), Some(-1)) if !facts::may_overlap(plain) => return term!(cx, UpToDelimiter, text, delimiter, n),
        _ => {}
    }
    if !facts::is_never_empty(delimiter.expr) {
        delimiter = delimiter.equals("").pick(text.append("."), delimiter);
    }
    let part = match facts::minimum(cx, n.expr) {
        1.. if facts::is_never_empty(call.args[1]) => term!(cx, PartOrNull, text, delimiter, n).raising(),
        _ => {
            let args = [term!(cx, SPLIT_AT, text, delimiter).raising().expr, n.expr];
            text.operand(cx.arena.call(CollectionOp::Element(Indexing::FromOne), &args, Type::String))
        }
    };
    if n.integer() == Some(1) { part } else { part.or_empty(call.args) }
}

pub fn part_or_null<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let [text, delimiter, n] = terms(cx, call);
    let part = match n.integer() {
        Some(1) => term!(cx, UpToDelimiter, text, delimiter, n),
        _ => term!(cx, SPLIT_AT, text, delimiter).raising().element(n.minus(1)),
    };
    let character = term!(cx, Substring, text, n, 1).null_if("");
    match delimiter.string() {
        Some("") => character,
        _ if facts::is_never_empty(delimiter.expr) => part,
        _ => delimiter.equals("").pick(character, part),
    }
}

pub fn part_at_index<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let [mut text, delimiter, index] = terms(cx, call);
    if facts::minimum(cx, index.expr) < 1 && !facts::is_never_empty(text.expr) {
        text = text.null_if("");
    }
    let at_blanks = term!(cx, Split, text, r"\p{javaWhitespace}").element(index);
    let filled = if facts::is_never_empty(delimiter.expr) { delimiter } else { delimiter.null_if("") };
    let part = term!(cx, SPLIT_AT, text, filled).raising().element(index);
    match delimiter.string() {
        Some("") => at_blanks,
        _ if facts::is_never_empty(delimiter.expr) => part,
        _ => delimiter.equals("").pick(at_blanks, part),
    }
}

pub fn split_at<'a>(cx: &Lowering<'a>, call: ExprRef<'a>, empty_has_a_part: bool) -> Term<'a> {
    let [text, delimiter] = terms(cx, call);
    let is_plain = call.raises() || facts::is_never_empty(delimiter.expr);
    let by_regex = |regex: Term<'a>| Term::text(cx.arena, Split, &[&[text.expr, regex.expr], &call.args[2..]].concat());
    if !empty_has_a_part {
        let parts = term!(cx, SPLIT_AT, text, delimiter);
        let is_empty =
            if delimiter.expr.nullable { text.equals("").and(delimiter.is_not_null()) } else { text.equals("") };
        let none = cx.arena.alloc(cx.arena.call(CollectionOp::Array, &[], STRINGS).nullable_if(false));
        if facts::is_never_empty(text.expr) { parts } else { is_empty.pick(none, parts) }
    } else if is_plain || delimiter.string().is_some() {
        by_regex(delimiter.quoted())
    } else {
        delimiter.equals("").pick(by_regex(text.operand("")), term!(cx, SPLIT_AT, text, delimiter).raising())
    }
}

pub fn split_at_matches<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let mut args = call.args.to_vec();
    if !facts::is_never_empty(args[1]) {
        args[1] = Term::of(cx, "(?:)").append(args[1]).expr;
    }
    Term::of(cx, call).recast(Split, &args)
}

pub fn split_at_every_match<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let [text, regex] = terms(cx, call);
    let parts = term!(cx, SplitAtMatches, text, regex);
    if facts::regex(cx, regex.expr).is_some_and(|regex| !regex.may_be_empty()) {
        return parts;
    }
    let with_first = parts.apply(CollectionOp::Prepend, &[cx.arena.string("")], STRINGS);
    text.matches(regex.between(r"\A(?>", r")\A")).pick(with_first, parts)
}

/// `Split` on a target that has no limit, or no rule for an empty expression.
pub fn split<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Result<Term<'a>> {
    const MAX_LIMIT: i64 = 16;
    let [text, written] = terms(cx, call);
    let regex = match written.string() {
        Some("") => text.operand(between_code_points()),
        _ if facts::is_never_empty(written.expr) => written,
        _ => written.equals("").pick(between_code_points(), written),
    };
    let parts = Term::of(cx, call).recast(SplitAtMatches, &[text.expr, regex.expr]);
    let Some(limit) = optional(cx, call, 2).filter(|limit| limit.integer().is_none_or(|limit| limit > 0)) else {
        return Ok(parts);
    };
    let is_repeatable = facts::regex(cx, written.expr)
        .is_some_and(|shape| !shape.may_be_empty() && !shape.any(|item| matches!(item.atom, Atom::Backreference)));
    let Some(limit @ ..=MAX_LIMIT) = limit.integer().filter(|_| is_repeatable) else {
        let reason = "its `split` has no limit, and the way round that needs a small constant one and a constant \
                      expression that cannot match empty text";
        return Err(cx.refuse(call, reason));
    };
    let head = regex.between("^(?>(?s:.*?)(?:", format!(")){{{}}}", limit - 1));
    let elements = (0..limit - 1).map(|index| parts.element(index).expr).chain([text.replace_matches(head, "").expr]);
    Ok(text.matches(head).pick(cx.arena.call(CollectionOp::Array, cx.arena.collect(elements), STRINGS), parts))
}
