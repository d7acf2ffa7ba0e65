//! Cutting, trimming and padding.

use dialects::flink::is_spelled;
use ir::op::TextOp::{self, *};
use ir::op::{Cut, TrimSide};
use ir::pattern::regex::{quoted, quoted_in_class};
use ir::{ExprRef, Result, Type};

use super::{Term, facts, optional, term, terms};
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn substring_within<'a>(cx: &Lowering<'a>, call: ExprRef<'a>, cut: Cut) -> Term<'a> {
    let ([text, start], length) = (terms(cx, call), optional(cx, call, 2));
    let mut part = Term::of(cx, call).recast(Substring, call.args);
    let lowest = facts::minimum(cx, start.expr);
    let is_before = || match start.integer() {
        Some(start) => text.length().below(-start),
        None => start.below(text.length().negated()),
    };
    let is_zero = cut == Cut::ZeroStartIsEmpty && lowest <= 0 && start.integer().is_none_or(|start| start == 0);
    let nothing = || term!(cx, Substring, part, 1, 0);
    part = match (is_zero, lowest < -1) {
        (true, _) if start.integer().is_some() => nothing(),
        (false, false) => part,
        (is_zero, may_be_before) => {
            let tests = [is_zero.then(|| start.equals(0)), may_be_before.then(is_before)];
            let mut is_outside = tests.into_iter().flatten().reduce(Term::or).unwrap_or(start);
            let unseen = [is_zero.then_some(text), length].into_iter().flatten();
            for other in unseen.filter(|other| other.expr.nullable) {
                is_outside = is_outside.and(other.is_not_null());
            }
            if call.ty == Type::Binary { is_outside.pick(nothing(), part) } else { is_outside.pick("", part) }
        }
    };
    match length {
        Some(length) if cut == Cut::NegativeLengthIsNull && facts::minimum(cx, length.expr) < 0 => {
            length.at_least(0).only(part)
        }
        _ => part,
    }
}

/// `Substring` by a function that gives nothing for a start before the text, and takes any length.
pub fn substring_by<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>, takes_zero: bool) -> Result<Sql<'a>> {
    let lowest = facts::minimum(cx, call.args[1]);
    let (text, mut start) = (cx.expr(call.args[0])?, integer(cx, call.args[1], takes_zero)?);
    let mut length = call.args.get(2).map(|length| integer(cx, length, takes_zero)).transpose()?;
    let constant = facts::integer(call.args[1]);
    let first = start;
    if !takes_zero && lowest <= 0 {
        start = match constant {
            Some(0) => cx.integer(1),
            Some(_) => start,
            None if lowest == 0 => sql!(cx, "GREATEST($0, 1)", start)?,
            None => sql!(cx, "IF($0 = 0, 1, $0)", start)?,
        };
    }
    if lowest < -1 || (lowest < 0 && length.is_some() && constant.is_none()) {
        start = sql!(cx, "GREATEST($1, -LENGTH($0))", text, start)?;
        let reaches_the_end =
            constant.zip(call.args.get(2).and_then(|it| facts::integer(it))).is_some_and(|(a, n)| a + n >= 0);
        length = match length.filter(|_| !reaches_the_end) {
            Some(length) => Some(sql!(cx, "$2 + LEAST(LENGTH($0) + $1, 0)", text, first, length)?),
            None => None,
        };
    }
    let has_both = call.ty == Type::String && cx.dialect.engine != dialects::Engine::Presto;
    let name = if is_spelled(call, "substring") && has_both { "SUBSTRING" } else { "SUBSTR" };
    Ok(cx.function(name, cx.arena.collect([text, start].into_iter().chain(length))))
}

fn integer<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>, only_int: bool) -> Result<Sql<'a>> {
    if only_int { cx.expr(value) } else { cx.expr_as_held(value.unwidened()) }
}

pub fn left<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    term!(cx, Substring, call.args[0], 1, call.args[1])
}

pub fn right<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let [text, length] = terms(cx, call);
    let last = term!(cx, Substring, text, length.negated());
    if facts::minimum(cx, length.expr) > 0 { last } else { length.below(1).pick(text.emptied(), last) }
}

pub fn overlay<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let [text, insert, start] = terms(cx, call);
    let length = match optional(cx, call, 3) {
        Some(length) if facts::minimum(cx, length.expr) >= 0 => length,
        Some(length) if length.integer().is_none() => length.below(0).pick(insert.length(), length),
        _ => insert.length(),
    };
    term!(cx, Concat, term!(cx, Left, text, start.minus(1)), insert, term!(cx, Substring, text, start.plus(length)))
}

pub fn trim<'a>(cx: &Lowering<'a>, call: ExprRef<'a>, side: TrimSide) -> Term<'a> {
    let &[characters, text] = call.args else { return term!(cx, Trim(side), " ", call.args[0]) };
    let text = Term::of(cx, text);
    let class = match facts::text(cx, characters) {
        Some("") => return text,
        Some(one) if one.chars().count() == 1 => text.operand(quoted(one)),
        Some(several) => text.operand(format!("[{}]", quoted_in_class(several))),
        // The inner class holds nothing, so that the outer one is never without a member.
        None => text.operand(characters).replace_matches(r"([\[\]\\^&-])", r"\\$1").between(r"[[^\s\S]", "]"),
    };
    trimmed(text, class, side)
}

pub fn trimmed<'a>(text: Term<'a>, class: Term<'a>, side: TrimSide) -> Term<'a> {
    let regex = match side {
        TrimSide::Leading => class.between("^", "+"),
        TrimSide::Trailing => class.append(r"+\z"),
        TrimSide::Both => class.between("^", "+|").append(class).append(r"+\z"),
    };
    text.replace_matches(regex, "")
}

/// Padding without a function for it.
pub fn pad<'a>(cx: &Lowering<'a>, op: TextOp, call: ExprRef<'a>) -> Term<'a> {
    let [text, length] = terms(cx, call);
    let Some(padding) = optional(cx, call, 2) else { return term!(cx, op, text, length, " ") };
    if op == PadRight {
        return term!(cx, Left, text.append(term!(cx, Repeat, padding, length)), length);
    }
    let missing = length.minus(text.length());
    let filling = match facts::text(cx, padding.expr) {
        Some(one) if one.chars().count() <= 1 => term!(cx, Repeat, padding, missing),
        _ => term!(cx, Left, term!(cx, Repeat, padding, length), missing),
    };
    filling.append(term!(cx, Left, text, length))
}
