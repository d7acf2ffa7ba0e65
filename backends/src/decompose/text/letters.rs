//! Replacing characters, and telling their kinds.

use ir::op::TextKind;
use ir::op::TextOp::{self, *};
use ir::pattern::regex::{NOT_IN_PAIR, PAIR};
use ir::{ExprRef, Result};

use super::{Term, facts, optional, term, terms};
use crate::lower::Lowering;

/// `Replace` on a target that finds an empty search everywhere.
pub fn replace<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let [text, search] = terms(cx, call);
    let mut replacement = optional(cx, call, 2).unwrap_or(text.operand(""));
    if !facts::is_never_empty(search.expr) && replacement.string() != Some("") {
        replacement = search.equals("").pick(replacement.emptied(), replacement);
    }
    Term::of(cx, call).recast(ReplaceEvenEmpty, &[text.expr, search.expr, replacement.expr])
}

pub fn replace_even_empty<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let [text, search, replacement] = terms(cx, call);
    let replaced = Term::of(cx, call).recast(Replace, call.args);
    if facts::is_never_empty(search.expr) || replacement.string() == Some("") {
        return replaced;
    }
    search.equals("").pick(term!(cx, RegexReplaceWithText, text, NOT_IN_PAIR, replacement), replaced)
}

/// Orders replacements so that none changes what an earlier one put in, or gives `None` if they form a cycle.
fn in_safe_order<T: Copy>(mut pending: Vec<T>, changes_result_of: impl Fn(T, T) -> bool) -> Option<Vec<T>> {
    let mut ordered = Vec::with_capacity(pending.len());
    while !pending.is_empty() {
        let is_safe = |&step: &usize| {
            (0..pending.len()).all(|other| other == step || !changes_result_of(pending[other], pending[step]))
        };
        ordered.push(pending.remove((0..pending.len()).find(is_safe)?));
    }
    Some(ordered)
}

/// `Translate` or `TranslateAll` as the other one, or else as a chain of `Replace`.
pub fn translate<'a>(cx: &Lowering<'a>, op: TextOp, call: ExprRef<'a>) -> Result<Term<'a>> {
    const MAX_CHAIN: usize = 64;
    let other = if op == Translate { TranslateAll } else { Translate };
    let has_other = cx.has_function(other);
    if has_other && facts::holds_only(call.args[2], |letter| letter != '\0', false) {
        return Ok(Term::of(cx, call).recast(other, call.args));
    }
    let constants = facts::text(cx, call.args[1]).zip(facts::text(cx, call.args[2]));
    let steps = constants.filter(|(from, _)| from.chars().count() <= MAX_CHAIN).and_then(|(from, to)| {
        let mut to = to.chars().map(|new| Some(new).filter(|&new| new != '\0' || op == TranslateAll));
        let pairs = from.char_indices().map(|(position, old)| (position, old, to.next().flatten()));
        let changes = pairs.filter(|&(position, old, new)| from.find(old) == Some(position) && new != Some(old));
        in_safe_order(changes.map(|(_, old, new)| (old, new)).collect(), |(old, _), (_, new)| new == Some(old))
    });
    let reason = match has_other {
        true => "its new characters are not a plain constant, and a U+0000 among them deletes only in Spark",
        false => {
            "the target has no `translate`, and a chain of `replace` needs short constants that swap no characters"
        }
    };
    let step =
        |text, (old, new): (char, Option<char>)| term!(cx, Replace, text, old.to_string(), String::from_iter(new));
    Ok(steps.ok_or_else(|| cx.refuse(call, reason))?.into_iter().fold(Term::of(cx, call.args[0]), step))
}

pub fn mask<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Result<Term<'a>> {
    const BEYOND_BMP: &str = r"\x{10000}-\x{10FFFF}";
    const CLASSES: [&str; 4] = [r"\p{Lu}", r"\p{Ll}", r"\p{Nd}", r"[^\p{Lu}\p{Ll}\p{Nd}]"];
    let reason = "the classes are masked one after another, which needs constant ASCII characters that swap no classes";
    let mut steps = Vec::new();
    for (class, default) in [Some("X"), Some("x"), Some("n"), None].into_iter().enumerate() {
        let mask = match call.args.get(class + 1) {
            None => default,
            Some(mask) if mask.is_null() => None,
            Some(mask) => Some(mask.string().filter(|mask| mask.len() == 1).ok_or_else(|| cx.refuse(call, reason))?),
        };
        steps.extend(mask.map(|mask| (class, mask)));
    }
    let class_of = |mask: &str| {
        let tests = [u8::is_ascii_uppercase, u8::is_ascii_lowercase, u8::is_ascii_digit];
        tests.iter().position(|test| mask.as_bytes().iter().all(test)).unwrap_or(3)
    };
    let steps = in_safe_order(steps, |(class, _), (_, mask)| class == class_of(mask));
    let is_bmp = facts::is_bmp(cx, call.args[0]);
    let replaced = |text: Term<'a>, regex: String, mask: &'a str| term!(cx, RegexReplaceWithText, text, regex, mask);
    // A character beyond U+FFFF counts as two of the last class.
    let step = |text, (class, mask): (usize, &'a str)| match class {
        _ if is_bmp => replaced(text, CLASSES[class].into(), mask),
        3 => replaced(replaced(text, format!("[{BEYOND_BMP}]"), "--"), CLASSES[class].into(), mask),
        _ => replaced(text, format!("[{}&&[^{BEYOND_BMP}]]", CLASSES[class]), mask),
    };
    Ok(steps.ok_or_else(|| cx.refuse(call, reason))?.into_iter().fold(Term::of(cx, call.args[0]), step))
}

/// Any other character separates equal codes, as a vowel does.
pub fn soundex<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let [text] = terms(cx, call);
    let letters = text.replace_matches("[^A-Za-z]", "A");
    let code = match cx.has_function(SoundexOfLetters) {
        true => term!(cx, SoundexOfLetters, letters).raising(),
        false => letters_as_soundex(cx, letters),
    };
    text.matches("^[A-Za-z]").pick(code, text)
}

/// The codes of H and W are 7: they go, and do not separate equal codes.
fn letters_as_soundex<'a>(cx: &Lowering<'a>, letters: Term<'a>) -> Term<'a> {
    let upper = term!(cx, UpperEach, letters);
    let codes = term!(cx, TranslateAll, upper, "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "01230127022455012623017202");
    let digits = codes.replace_matches(r"([1-6])(?=7*\1)", "").replace_matches(r"^\d|[07]", "");
    term!(cx, Left, upper, 1).append(term!(cx, PadRight, digits, 3, "0"))
}

pub fn soundex_of_letters<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let [text] = terms(cx, call);
    let letters = term!(cx, Upper, text.replace_matches(format!(r"\P{{L}}|{PAIR}"), ""));
    let code = term!(cx, Soundex, letters);
    if call.raises() || facts::is_ascii(cx, text.expr) { code } else { letters.matches(r"^[A-Z]*\z").only(code) }
}

pub fn is_of_kind<'a>(cx: &Lowering<'a>, call: ExprRef<'a>, kind: TextKind) -> Term<'a> {
    let regex = match kind {
        TextKind::Digits => r"^[\p{Nd}&&[\x00-\uFFFF]]+\z",
        TextKind::Letters => r"^[\p{L}&&[\x00-\uFFFF]]+\z",
        TextKind::Number => concat!(
            r"^[+-]?\p{Nd}{1,18}\z|^[\x00- ]*[+-]?(?:NaN|Infinity|(?:(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?",
            r"|0[xX](?:\p{XDigit}+\.?\p{XDigit}*|\.\p{XDigit}+)[pP][+-]?\d+)[fFdD]?)[\x00- ]*\z"
        ),
    };
    Term::of(cx, call.args[0]).matches(regex).or_else(cx.arena.boolean(false))
}
