//! Operations that count UTF-16 units, on targets that count code points.

use ir::op::NumberOp;
use ir::op::TextOp::*;
use ir::pattern::regex::PAIR;
use ir::{ExprRef, Type};

use super::{STRINGS, Term, facts, optional, regex, term, terms};
use crate::lower::Lowering;

/// Text in which each unit is a character: a `?` stands before each character that has two. That is also what the
/// first unit becomes if the second is cut off.
#[derive(Clone, Copy)]
pub struct Units {
    has_pairs: bool,
}

impl Units {
    pub fn of<'a>(cx: &Lowering<'a>, texts: &[Term<'a>]) -> Units {
        Units { has_pairs: !texts.iter().all(|text| facts::is_bmp(cx, text.expr)) }
    }

    fn spread<'a>(self, cx: &Lowering<'a>, text: Term<'a>) -> Term<'a> {
        if self.has_pairs && !facts::is_bmp(cx, text.expr) {
            text.replace_matches(format!("(?={PAIR})"), "?")
        } else {
            text
        }
    }

    fn gather(self, text: Term<'_>) -> Term<'_> {
        if self.has_pairs { text.replace_matches(format!(r"\?(?={PAIR})"), "") } else { text }
    }

    pub fn count<'a>(self, cx: &Lowering<'a>, text: Term<'a>) -> Term<'a> {
        match text.string() {
            Some(constant) => text.operand(constant.encode_utf16().count() as i64),
            None => self.spread(cx, text).length(),
        }
    }

    fn first<'a>(self, cx: &Lowering<'a>, text: Term<'a>, count: Term<'a>) -> Term<'a> {
        self.gather(term!(cx, Left, self.spread(cx, text), count))
    }

    fn after<'a>(self, cx: &Lowering<'a>, text: Term<'a>, count: Term<'a>) -> Term<'a> {
        let rest = term!(cx, Substring, self.spread(cx, text), count.plus(1));
        self.gather(if self.has_pairs { rest.replace_matches(format!("^{PAIR}"), "?") } else { rest })
    }
}

pub fn pad<'a>(cx: &Lowering<'a>, call: ExprRef<'a>, left: bool) -> Term<'a> {
    let [text, length, padding] = terms(cx, call);
    let units = Units::of(cx, &[text, padding]);
    let is_filled = facts::is_never_empty(padding.expr);
    let padding = units.spread(cx, padding);
    let args = [units.spread(cx, text).expr, length.expr, if is_filled { padding } else { padding.null_if("") }.expr];
    let padded = Term::of(cx, call).recast(if left { PadLeft } else { PadRight }, &args);
    if call.raises() || facts::minimum(cx, length.expr) >= 0 {
        units.gather(padded.raising())
    } else {
        length.at_least(0).only(units.gather(padded))
    }
}

pub fn overlay_within<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let [text, insert, start] = terms(cx, call);
    let units = Units::of(cx, &[text, insert]);
    let (size, length) = (units.count(cx, text), optional(cx, call, 3).unwrap_or_else(|| units.count(cx, insert)));
    let end = start.minus(1).plus(length);
    let keeps_rest = if length.integer() > Some(0) { end.below(size) } else { length.above(0).and(end.below(size)) };
    let rest = keeps_rest.pick(units.after(cx, text, end), "");
    let is_outside = if start.integer() > Some(0) { size.below(start) } else { start.below(1).or(size.below(start)) };
    is_outside
        .pick(text, units.first(cx, text, start.minus(1)).append(insert).append(rest))
        .unless_null(&call.args[1..])
}

pub fn mask_part<'a>(cx: &Lowering<'a>, call: ExprRef<'a>, first: bool, rest: bool) -> Term<'a> {
    let [text, count] = terms(cx, call);
    let units = Units::of(cx, &[text]);
    let (spread, masks_head) = (units.spread(cx, text), first != rest);
    let (head, tail) = match first {
        true => (term!(cx, Left, spread, count), term!(cx, Substring, spread, count.plus(1))),
        false => (term!(cx, Left, spread, spread.length().minus(count)), term!(cx, Right, spread, count)),
    };
    let masked = |part: Term<'a>| Term::text(cx.arena, Mask, &[&[part.expr], &call.args[2..]].concat());
    if call.args.get(5).is_none_or(|other| other.is_null()) {
        return units.gather(if masks_head { masked(head).append(tail) } else { head.append(masked(tail)) });
    }
    // Each unit of a pair is masked as one other character.
    let masked = |part: Term<'a>| masked(part.replace_matches(PAIR, "?"));
    let kept_tail = tail.replace_matches(format!("^{PAIR}"), "?");
    units.gather(if masks_head { masked(head).append(kept_tail) } else { head.append(masked(tail)) })
}

pub fn position_from<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let [part, text, start] = terms(cx, call);
    let units = Units::of(cx, &[text]);
    let in_code_points = match start.integer() {
        _ if !units.has_pairs => start,
        Some(..=2) => start,
        _ => start.below(2).pick(start, units.first(cx, text, start.minus(1)).length().plus(1)).or_else(0),
    };
    let mut found = Term::of(cx, call).recast(Position, &[part.expr, text.expr, in_code_points.expr]);
    if !facts::is_never_empty(part.expr) {
        let bytes = text.apply(ByteLength, &[], Type::Int);
        found = part.equals("").and(bytes.plus(1).below(start)).pick(0, found);
    }
    if start.expr.nullable { found.unless_null(&call.args[..2]) } else { found }
}

pub fn position<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let [text, part] = terms(cx, call);
    let (found, units) = (term!(cx, Position, part, text), Units::of(cx, &[text]));
    let before = term!(cx, Left, text, found.minus(1));
    let in_units = if units.has_pairs { found.equals(0).pick(0, units.count(cx, before).plus(1)) } else { found };
    if facts::is_never_empty(part.expr) { in_units } else { text.append(part).equals("").pick(0, in_units) }
}

pub fn regex_position<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let [text, pattern] = terms(cx, call);
    let before = term!(cx, RegexExtract, text, regex::before_first_match(pattern, 0), 0);
    let found = Units::of(cx, &[text]).count(cx, before).plus(1);
    text.matches(pattern).pick(found, 0).unless_null(call.args)
}

pub fn replace_from<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let [text, pattern, replacement, start] = terms(cx, call);
    let replaced = |text: Term<'a>| term!(cx, RegexReplace, text, pattern, replacement);
    if start.integer() == Some(1) {
        return replaced(text);
    }
    let (units, skipped) = (Units::of(cx, &[text]), start.minus(1));
    let is_beyond = units.count(cx, text).below(start);
    let is_beyond = if start.integer().is_some() { is_beyond } else { start.above(1).and(is_beyond) };
    let changed = units.first(cx, text, skipped).append(replaced(units.after(cx, text, skipped)));
    is_beyond.pick(text, changed).unless_null(&call.args[1..3])
}

pub fn edit_distance<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let texts: [_; 2] = terms(cx, call);
    let [a, b] = if Units::of(cx, &texts).has_pairs { texts.map(|text| one_for_each_unit(cx, text)) } else { texts };
    term!(cx, EditDistance, a, b)
}

/// Each unit of a pair becomes a character of its own beyond U+FFFF.
fn one_for_each_unit<'a>(cx: &Lowering<'a>, text: Term<'a>) -> Term<'a> {
    if facts::is_bmp(cx, text.expr) {
        return text;
    }
    if cx.has_function(RegexReplaceWithLambda) {
        let halves = text.lambda([("c", STRINGS)], |[groups]| {
            let code = term!(cx, CodePoint, groups.element(0)).raising();
            let half = |op, base| term!(cx, Character, code.arithmetic(op, 1024).plus(base));
            half(NumberOp::IntegerDivide, 0x20000).append(half(NumberOp::Remainder, 0x10000))
        });
        return term!(cx, RegexReplaceWithLambda, text, format!("({PAIR})"), halves);
    }
    let digits = term!(cx, ToHex, term!(cx, Encode, text, "UTF-16BE").raising());
    // U+D8xx to U+DFxx get a first unit in front, and their own first digits become those of a second one.
    let pairs = digits.replace_matches(r"\G((?:(?!D[89A-F])....)*+)D(.)(..)", "$1D80$2DC$3");
    term!(cx, Decode, term!(cx, FromHex, pairs).raising(), "UTF-16BE").raising()
}
