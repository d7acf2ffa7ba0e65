//! Strings and bytes.
//!
//! Most rules lead from the operation of one engine to a plainer one that every target writes. [`lower_as`] is for the
//! other way, from a plain operation to the target's own.

pub mod bytes;
pub mod case;
pub mod delimited;
pub mod facts;
pub mod format;
pub mod letters;
pub mod like;
mod loops;
pub mod numerals;
pub mod parts;
pub mod positions;
pub mod regex;
mod term;
pub mod units;

use ir::op::TextOp;
use ir::{ExprRef, Op, Result};

use crate::lower::Lowering;
use crate::sql::Sql;

pub(crate) use term::term;
pub use term::{Operand, STRINGS, Term, optional, terms};

pub fn decompose<'a>(cx: &mut Lowering<'a>, op: TextOp, call: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    use TextOp::*;
    if bytes::needs_text(op, call) {
        return Ok(Some(bytes::through_text(cx, op, call).expr));
    }
    let simpler = match op {
        Concat if call.args.len() < 2 => Term::of(cx, call.args.first().copied().unwrap_or(cx.arena.string(""))),
        JoinShowingNulls => delimited::join_showing_nulls(cx, call)?,
        ByteLength | BitLength => bytes::length(cx, op, call),
        UpperEach => case::upper_each(cx, call)?,
        LowerEach => case::lower_each(cx, call),
        CapitalizeFully => case::capitalize_fully(cx, call)?,
        CapitalizeAfterWhiteSpace { code_points } => case::capitalize_after_white_space(cx, call, code_points)?,
        CapitalizeAscii => case::capitalize_ascii(cx, call),
        SubstringWithin(cut) => parts::substring_within(cx, call, cut),
        Left => parts::left(cx, call),
        Right => parts::right(cx, call),
        Overlay => parts::overlay(cx, call),
        OverlayWithin => units::overlay_within(cx, call),
        Trim(side) => parts::trim(cx, call, side),
        TrimWhiteSpace(side) => parts::trimmed(Term::of(cx, call.args[0]), Term::of(cx, r"\p{javaWhitespace}"), side),
        PadLeft | PadRight => parts::pad(cx, op, call),
        PadUnits { left } => units::pad(cx, call, left),
        Spaces => term!(cx, Repeat, " ", call.args[0]),
        Position if call.args.len() == 3 => positions::from_start(cx, call),
        PositionFrom => positions::from_any_start(cx, call),
        PositionFromUnit => units::position_from(cx, call),
        UnitPosition => units::position(cx, call),
        NthPosition => positions::nth(cx, call),
        Contains => term!(cx, Position, call.args[1], call.args[0]).above(0),
        StartsWith | EndsWith => like::affix(cx, op, call),
        PositionInList => positions::in_list(cx, call),
        PositionAmong => positions::among(cx, call),
        Choose => positions::choose(cx, call),
        Replace => letters::replace(cx, call),
        ReplaceEvenEmpty => letters::replace_even_empty(cx, call),
        Translate | TranslateAll => letters::translate(cx, op, call)?,
        Mask => letters::mask(cx, call)?,
        MaskPart { first, rest } => units::mask_part(cx, call, first, rest),
        Soundex => letters::soundex(cx, call),
        SoundexOfLetters => letters::soundex_of_letters(cx, call),
        EditDistance if call.args.len() == 3 => positions::limited_distance(cx, call),
        UnitEditDistance => units::edit_distance(cx, call),
        HammingDistance | LuhnCheck | HashCode => loops::decompose(cx, op, call)?,
        Is(kind) => letters::is_of_kind(cx, call, kind),
        Quote => term!(cx, Replace, call.args[0], "'", r"\'").between("'", "'"),
        UpToDelimiterStart => delimited::up_to_delimiter_start(cx, call),
        SplitPart => delimited::split_part(cx, call),
        PartOrNull => delimited::part_or_null(cx, call),
        PartAtIndex => delimited::part_at_index(cx, call),
        SplitAt { empty_has_a_part } => delimited::split_at(cx, call, empty_has_a_part),
        SplitAtMatches => delimited::split_at_matches(cx, call),
        SplitAtEveryMatch => delimited::split_at_every_match(cx, call),
        Split => delimited::split(cx, call)?,
        CodePoint => bytes::code_point(cx, call),
        FirstByte => bytes::first_byte(cx, call),
        Character => bytes::character(cx, call),
        Latin1Character => bytes::latin1_character(cx, call),
        Latin1OfShort => bytes::latin1_of_short(cx, call),
        Like { ignore_case: true } => like::ignoring_case(cx, call),
        LikeBy(rules) => like::by_rules(cx, call, rules),
        RegexMatchesUnlessEmpty => regex::matches_unless_empty(cx, call),
        RegexGroup { no_match_is_empty } => regex::group(cx, call, no_match_is_empty),
        RegexGroups => regex::groups(cx, call)?,
        RegexExtractAll => regex::extract_all(cx, call)?,
        RegexFirst => term!(cx, RegexExtract, call.args[0], call.args[1], 0).null_if(""),
        RegexCount => regex::count(cx, call),
        RegexPosition => units::regex_position(cx, call),
        RegexCodePointPosition => regex::position(cx, call)?,
        RegexReplace if call.args.len() == 4 => units::replace_from(cx, call),
        RegexReplaceWithText => regex::replace_with_text(cx, call),
        RegexReplaceWithLambda => regex::replace_with_lambda(cx, call)?,
        Format => format::spelled_out(cx, call)?,
        FormatNumber | FormatNumberAs => numerals::format(cx, call)?,
        ToBase64 | ToBase64Line | FromBase64 | FromAnyBase64 => bytes::base64(cx, op, call),
        FromHexPairs { zero_first } => bytes::from_hex_pairs(cx, call, zero_first),
        _ => return Ok(None),
    };
    Ok(Some(simpler.expr))
}

/// Writes a call as the simpler or more native expression that a rule made of it.
pub fn lower_as<'a>(cx: &mut Lowering<'a>, term: Term<'a>) -> Result<Sql<'a>> {
    cx.expr_as_held(term.expr)
}

/// NULL, if a constant NULL among the arguments makes the call so. Few engines can type such a call.
pub fn null_result<'a>(cx: &mut Lowering<'a>, op: TextOp, call: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    let is_null = op.is_strict() && call.args.iter().any(|arg| arg.is_null());
    is_null.then(|| cx.expr(cx.arena.null(call.ty))).transpose()
}

impl Lowering<'_> {
    /// Whether one of the target's functions is this operation.
    pub fn has_function(&self, op: impl Into<Op>) -> bool {
        self.dialect.semantics().functions().writing(op.into()).iter().any(|entry| entry.row.is_in(self.dialect))
    }
}
