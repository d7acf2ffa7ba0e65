//! Letter case. The full mapping differs from the simple one for `İ`, for `Σ` at the end of a word, and for about a
//! hundred small letters such as `ß` and `ﬁ`, whose upper case is longer.

use std::sync::LazyLock;

use ir::op::TextOp::*;
use ir::op::{CollectionOp, Comparison, LogicOp};
use ir::pattern::LikePart;
use ir::pattern::regex::PAIR;
use ir::{Assumption, CaseParts, ExprKind, ExprRef, Op, Result};

use super::delimited::SPLIT_AT;
use super::{STRINGS, Term, facts, like, term, terms};
use crate::lower::{Lowering, Use};

/// The letters whose upper case is longer.
static GROWING: LazyLock<Vec<char>> = LazyLock::new(|| {
    let blocks = ('ß'..='և').chain('ẖ'..='ῼ').chain('ﬀ'..='ﬗ');
    blocks.filter(|letter| letter.to_uppercase().len() > 1).collect()
});

/// The letters at the start of a word that only `CapitalizeFully` changes, or changes otherwise, as a class.
pub const FULL_INITIALS: &str = r"[ßŉǰΐΰևẖ-ẚὐὒὔὖᾲᾴᾶᾷῂῄῆῇῒ-ῗῢ-ῤῦῧῲῴῶῷﬀ-ﬗ\x{10000}-\x{10FFFF}]";

/// Matches after white space other than a space.
pub const AFTER_OTHER_BLANK: &str = r"(?<=\p{javaWhitespace})(?<! )";

/// A constant that a value is compared with.
struct Constant<'a> {
    text: &'a str,
    /// Whether the value must equal it, rather than hold it.
    is_whole: bool,
}

/// The constants that `parent` compares `value` with, if that is all it does with it.
fn compared_with<'a>(parent: ExprRef<'a>, value: ExprRef<'a>) -> Option<Vec<Constant<'a>>> {
    let whole = |others: &mut dyn Iterator<Item = ExprRef<'a>>| {
        others.map(|other| Some(Constant { text: other.string()?, is_whole: true })).collect()
    };
    match parent.kind {
        ExprKind::Case { operand: true } if !parent.args[1..].iter().any(|arg| arg.same_as(value)) => {
            whole(&mut CaseParts::new(parent.args, true).arms.iter().map(|[constant, _]| *constant))
        }
        ExprKind::Call { op, .. } => match op {
            Op::Logic(LogicOp::Compare(Comparison::Equal | Comparison::NotEqual) | LogicOp::In) => {
                whole(&mut parent.args.iter().copied().filter(|arg| !arg.same_as(value)))
            }
            Op::Text(Like { .. } | LikeBy(_)) => held_by(like::parts(parent.args[1])?.0),
            _ => None,
        },
        _ => None,
    }
}

fn held_by<'a>(parts: &[LikePart<'a>]) -> Option<Vec<Constant<'a>>> {
    let constant = |part: &LikePart<'a>| match *part {
        LikePart::Text(text) => Some(Constant { text, is_whole: false }),
        LikePart::Many => Some(Constant { text: "", is_whole: false }),
        LikePart::One => None,
    };
    parts.iter().map(constant).collect()
}

/// Those of `letters` on which the two mappings could give the block different rows.
fn that_matter<'a>(
    cx: &Lowering<'a>,
    call: ExprRef<'a>,
    letters: &[char],
    forms: fn(char) -> [String; 2],
) -> Vec<char> {
    let text = call.args[0];
    if facts::has_simple_case(cx, text) {
        return Vec::new();
    }
    let constants = std::cell::RefCell::new(Vec::new());
    let is_only_compared = cx.is_only_used(call, |how| match how {
        Use::Argument(parent) => {
            compared_with(parent, call).map(|found| constants.borrow_mut().extend(found)).is_some()
        }
        _ => false,
    });
    let shows = |form: &str, constant: &Constant<'_>| match constant.is_whole {
        true => constant.text.contains(form),
        false => form.contains(|letter| constant.text.contains(letter)),
    };
    let matters = |&letter: &char| {
        let is_seen =
            || forms(letter).iter().any(|form| constants.borrow().iter().any(|constant| shows(form, constant)));
        text.string().is_none_or(|text| text.contains(letter)) && (!is_only_compared || is_seen())
    };
    letters.iter().copied().filter(matters).collect()
}

/// The simple upper case of a letter whose full one is longer.
fn simple_upper(letter: char) -> char {
    let step = match u32::from(letter) {
        code @ 0x1F80..=0x1FAF if code & 8 == 0 => 8,
        0x1FB3 | 0x1FC3 | 0x1FF3 => 9,
        _ => 0,
    };
    char::from_u32(u32::from(letter) + step).unwrap_or(letter)
}

/// The letters on which `Upper` and `UpperEach` differ, as far as this call's uses can tell.
pub fn growing_letters<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Vec<char> {
    that_matter(cx, call, &GROWING, |letter| [letter.to_uppercase().collect(), simple_upper(letter).into()])
}

/// Like [`growing_letters`], for `Lower` and `LowerEach`.
pub fn special_capitals<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Vec<char> {
    that_matter(cx, call, &['İ', 'Σ'], |letter| {
        if letter == 'Σ' { ["σ", "ς"] } else { ["i\u{307}", "i"] }.map(String::from)
    })
}

pub fn lower_each<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let [text] = terms(cx, call);
    let text = match special_capitals(cx, call)[..] {
        [] => text,
        ['İ'] => term!(cx, Replace, text, "İ", "I"),
        _ => term!(cx, TranslateAll, text, "İΣ", "Iσ"),
    };
    Term::of(cx, call).recast(Lower, &[text.expr])
}

pub fn upper_each<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Result<Term<'a>> {
    /// No character of this plane is assigned.
    const STAND_INS: u32 = 0x40000;
    const FEW: usize = 8;
    let ([text], letters) = (terms(cx, call), growing_letters(cx, call));
    if letters.is_empty() {
        return Ok(Term::of(cx, call).recast(Upper, call.args));
    }
    if letters.len() > FEW && cx.has_function(CollectionOp::Transform) {
        let each = |letter: Term<'a>| {
            let upper = term!(cx, Upper, letter);
            upper.length().equals(1).pick(upper, term!(cx, Capitalize, letter))
        };
        return Ok(term!(cx, Split, text, "").transform("c", each).join(""));
    }
    if letters.len() > FEW && !cx.has_function(TranslateAll) {
        let reason = "its UPPER makes `SS` of `ß`, and the way round that needs `translate`";
        return Err(cx.refuse(call, reason).unless(Assumption::SimpleCaseText));
    }
    let stand_ins: String = (STAND_INS..).take(letters.len()).filter_map(char::from_u32).collect();
    let swapped = |text: Term<'a>, old: String, new: String| match cx.has_function(CollectionOp::Transform) {
        true => old
            .chars()
            .zip(new.chars())
            .fold(text, |text, (old, new)| term!(cx, Replace, text, old.to_string(), new.to_string())),
        false => term!(cx, TranslateAll, text, old, new),
    };
    let upper = term!(cx, Upper, swapped(text, letters.iter().collect(), stand_ins.clone()));
    Ok(swapped(upper, stand_ins, letters.into_iter().map(simple_upper).collect()))
}

/// Applies `capitalize` while a digit stands where `place` matches, so that no word starts there.
pub fn shielded<'a>(
    text: Term<'a>,
    places: &[(&str, &str)],
    capitalize: impl FnOnce(Term<'a>) -> Term<'a>,
) -> Term<'a> {
    let either = |digit: &str| {
        let place = |(behind, ahead): &(&str, &str)| match *ahead {
            "" => format!("{behind}{digit}"),
            _ => format!("{behind}{digit}(?=0*{ahead})"),
        };
        places.iter().map(place).collect::<Vec<_>>().join("|")
    };
    match places {
        [] => capitalize(text),
        _ => capitalize(text.replace_matches(either(""), "0")).replace_matches(either("0"), ""),
    }
}

pub fn capitalize_fully<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Result<Term<'a>> {
    let [text] = terms(cx, call);
    if facts::has_simple_case(cx, text.expr) && facts::is_bmp(cx, text.expr) {
        return Ok(Term::of(cx, call).recast(Capitalize, call.args));
    }
    if !cx.has_function(CollectionOp::Transform) {
        return Err(cx.refuse(call, "only Spark 4 makes `Ss` of a first `ß`").unless(Assumption::AsciiText));
    }
    let word = |word: Term<'a>| {
        let first = term!(cx, Left, word, 1);
        let upper = term!(cx, Upper, first);
        let second = term!(cx, TranslateAll, term!(cx, Lower, term!(cx, Substring, upper, 2)), "ιn", "\u{345}N");
        let rest = term!(cx, Substring, term!(cx, Lower, word), term!(cx, Lower, first).length().plus(1));
        let is_special = word.matches(format!("^(?:[İẞ]|{FULL_INITIALS})"));
        is_special.pick(term!(cx, Left, upper, 1).append(second).append(rest), term!(cx, Capitalize, word))
    };
    Ok(term!(cx, SPLIT_AT, text, " ").transform("w", word).join(" "))
}

pub fn capitalize_after_white_space<'a>(cx: &Lowering<'a>, call: ExprRef<'a>, code_points: bool) -> Result<Term<'a>> {
    let [text] = terms(cx, call);
    let capitalized = match facts::holds_only(text.expr, |letter| letter == ' ' || letter.is_ascii_graphic(), false) {
        true => Term::of(cx, call).recast(Capitalize, call.args),
        false => term!(cx, Capitalize, text.replace_matches(AFTER_OTHER_BLANK, " "))
            .replace_matches(format!("{AFTER_OTHER_BLANK} "), ""),
    };
    if !code_points || facts::is_bmp(cx, text.expr) {
        return Ok(capitalized);
    }
    if !cx.has_function(CollectionOp::Transform) {
        return Err(cx.refuse(call, "only Hive 4 changes a first letter beyond U+FFFF").unless(Assumption::BmpText));
    }
    let upper = text.lambda([("c", STRINGS)], |[groups]| term!(cx, Upper, groups.element(0)));
    Ok(term!(cx, RegexReplaceWithLambda, capitalized, format!(r"(?<!\P{{javaWhitespace}})({PAIR})"), upper))
}

/// Each first letter is looked up in a table that is put after the text.
pub fn capitalize_ascii<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    const TABLE: &str = "0aAbBcCdDeEfFgGhHiIjJkKlLmMnNoOpPqQrRsStTuUvVwWxXyYzZ";
    let lower = term!(cx, TranslateAll, call.args[0], "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz");
    let capitalized = lower.append(TABLE).replace_matches(r"(?s)(?<![a-zA-Z\d])([a-z])(?=.*\1([A-Z]))", "$2");
    term!(cx, Replace, capitalized, TABLE, "")
}
