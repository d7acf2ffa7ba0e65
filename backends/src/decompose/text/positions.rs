//! Where text is, and how far one text is from another.

use ir::op::CollectionOp;
use ir::op::TextOp::*;
use ir::{Expr, ExprKind, ExprRef, Type};

use super::{Term, facts, term, terms};
use crate::lower::Lowering;

/// `Position` with a start.
pub fn from_start<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let [part, text, start] = terms(cx, call);
    if start.integer() == Some(1) {
        return term!(cx, Position, part, text);
    }
    let in_rest = term!(cx, Position, part, term!(cx, Substring, text, start));
    let mut found = in_rest.equals(0).pick(0, in_rest.plus(start.minus(1)));
    if !facts::is_never_empty(part.expr) {
        found = part.equals("").and(text.is_not_null()).pick(1, found);
    }
    if facts::minimum(cx, start.expr) < 1 {
        found = start.below(1).pick(start.operand(0).unless_null(&call.args[..2]), found);
    }
    if start.expr.nullable { start.is_not_null().pick(found, 0) } else { found }
}

pub fn from_any_start<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let [part, text, start] = terms(cx, call);
    let from = if facts::minimum(cx, start.expr) < 1 { start.below(1).pick(1, start) } else { start };
    Term::of(cx, call).recast(Position, &[part.expr, text.expr, from.expr]).unless_null(&[start.expr])
}

pub fn nth<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let [text, part, n] = terms(cx, call);
    let kept = term!(cx, UpToDelimiter, text, part, n);
    let (forward, backward) = (kept.length().plus(1), text.length().minus(kept.length()).minus(part.length().minus(1)));
    let place = match n.integer() {
        Some(1) => return term!(cx, Position, part, text),
        Some(2..) => forward,
        Some(_) => backward,
        None => n.above(0).pick(forward, backward),
    };
    let found = kept.equals(text).pick(0, place);
    if facts::is_never_empty(part.expr) { found } else { part.equals("").and(kept.is_not_null()).pick(1, found) }
}

pub fn in_list<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let parts = term!(cx, SplitAt { empty_has_a_part: true }, call.args[1], ",");
    parts.apply(CollectionOp::Position, &call.args[..1], Type::BigInt).cast(Type::Int)
}

fn simple_case<'a>(cx: &Lowering<'a>, call: ExprRef<'a>, arms: impl Iterator<Item = ExprRef<'a>>) -> Term<'a> {
    let args = cx.arena.collect([call.args[0]].into_iter().chain(arms));
    Term::of(cx, cx.arena.alloc(Expr::new(ExprKind::Case { operand: true }, args, call.ty).nullable_if(call.nullable)))
}

pub fn among<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let candidates = call.args[1..].iter().zip(1..).filter(|(value, _)| !value.is_null());
    let arms: Vec<_> = candidates.flat_map(|(&value, place)| [value, cx.arena.integer(place)]).collect();
    if arms.is_empty() || call.args[0].is_null() {
        return Term::of(cx, 0);
    }
    simple_case(cx, call, arms.into_iter().chain([cx.arena.integer(0)]))
}

pub fn choose<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    simple_case(cx, call, call.args[1..].iter().zip(1..).flat_map(|(&value, place)| [cx.arena.integer(place), value]))
}

pub fn limited_distance<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let [a, b, limit] = terms(cx, call);
    let distance = term!(cx, EditDistance, a, b);
    distance.above(limit).pick(-1, distance).unless_null(&[limit.expr])
}
