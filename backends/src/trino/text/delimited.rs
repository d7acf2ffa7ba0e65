//! Text that delimiters divide into parts.

use ir::op::TextOp::*;
use ir::op::{CollectionOp, Cut, Indexing};
use ir::{ExprRef, Type};

use crate::decompose::text::delimited::SPLIT_AT;
use crate::decompose::text::{STRINGS, Term, facts, term, terms};
use crate::lower::Lowering;

pub fn up_to_delimiter<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    const CUT: ir::op::TextOp = SubstringWithin(Cut::ZeroStartIsEmpty);
    let [text, delimiter, n] = terms(cx, call);
    let constant = facts::text(cx, delimiter.expr);
    let parts = term!(cx, SPLIT_AT, text, delimiter);
    match (constant, n.integer()) {
        (Some(""), Some(_)) | (Some(_), Some(0)) => return text.emptied(),
        (Some(_), Some(1)) => return term!(cx, PartOrNull, text, delimiter, n),
        (Some(delimiter), _) if facts::may_overlap(delimiter) => {}
        (Some(_), Some(-1)) => return parts.apply(CollectionOp::Element(Indexing::FromOne), &[n.expr], Type::String),
        (Some(_), Some(2..)) => {
            return parts.apply(CollectionOp::Slice, &[cx.arena.integer(1), n.expr], STRINGS).join(delimiter);
        }
        _ => {}
    }
    let place = term!(cx, NthPosition, text, delimiter, n).raising();
    let (before, after) =
        (term!(cx, CUT, text, 1, place.minus(1)), term!(cx, CUT, text, place.plus(delimiter.length())));
    let kept = match n.integer() {
        Some(0..) => place.equals(0).pick(text, before),
        Some(_) => place.equals(0).pick(text, after),
        None => place.equals(0).pick(text, n.above(0).pick(before, after)),
    };
    let is_empty = [
        (!facts::is_never_empty(delimiter.expr)).then(|| delimiter.equals("")),
        n.integer().is_none_or(|n| n == 0).then(|| n.equals(0)),
    ];
    match is_empty.into_iter().flatten().reduce(Term::or) {
        Some(is_empty) => is_empty.pick(text.operand("").unless_null(call.args), kept),
        None => kept,
    }
}
