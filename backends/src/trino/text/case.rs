//! Letter case. Trino has only the simple mapping.

use ir::op::TextOp::*;
use ir::{ExprRef, Result};

use super::function;
use crate::decompose::text::case::{growing_letters, special_capitals};
use crate::decompose::text::{STRINGS, Term, bytes, facts, lower_as, term, terms};
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn upper<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    const FEW: usize = 4;
    let ([text], letters) = (terms(cx, call), growing_letters(cx, call));
    if bytes::is_digest(text.expr) && cx.may_open(text.expr) {
        return function(cx, "TO_HEX", &[term!(cx, FromHex, text).raising().expr]);
    }
    if letters.len() <= FEW {
        let grown =
            |text, letter: &char| term!(cx, Replace, text, letter.to_string(), letter.to_uppercase().to_string());
        return lower_as(cx, Term::of(cx, call).recast(UpperEach, &[letters.iter().fold(text, grown).expr]));
    }
    // But for `ß`, each letter that grows has its upper case letter by letter once it is decomposed. Of one with an
    // iota below, the other accents are then put back.
    sql!(
        cx,
        "UPPER(REGEXP_REPLACE(REPLACE($0, 'ß', 'SS'), '([ŉǰΐΰևẖ-ẚὐὒὔὖᾶᾷῆῇῒ-ῗῢ-ῤῦῧῶῷﬀ-ﬗ])|([ᾀ-ᾯᾲ-ᾴᾼῂ-ῄῌῲ-ῴῼ])',
            c -> COALESCE(NORMALIZE(c[1], NFKD), NORMALIZE(UPPER(NORMALIZE(c[2], NFD))))))",
        cx.expr(text.expr)?
    )
}

pub fn lower<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let text =
        special_capitals(cx, call).into_iter().rev().fold(Term::of(cx, call.args[0]), |text, letter| match letter {
            'Σ' => text.replace_matches(r"(?<=\p{L})Σ(?!\p{L})", "ς"),
            _ => term!(cx, Replace, text, letter.to_string(), letter.to_lowercase().to_string()),
        });
    Term::of(cx, call).recast(LowerEach, &[text.expr])
}

/// Title case is upper case, but for Georgian, which has none, and four digraphs.
pub fn capitalize<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let ([text], is_ascii) = (terms(cx, call), facts::is_ascii(cx, call.args[0]));
    let title = text.lambda([("c", STRINGS)], |[groups]| {
        let upper = term!(cx, UpperEach, groups.element(0));
        if is_ascii { upper } else { term!(cx, TranslateAll, upper, "ǄǇǊǱ", "ǅǈǋǲ") }
    });
    let initial = if is_ascii { "(?<![^ ])([a-z])" } else { r"(?<![^ ])([^ ა-ჿ\x{10000}-\x{10FFFF}])" };
    term!(cx, RegexReplaceWithLambda, term!(cx, Lower, text), initial, title)
}
