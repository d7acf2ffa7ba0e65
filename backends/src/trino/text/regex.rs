//! Regular expressions, which Trino reads in Joni's notation.

use dialects::trino::TRINO;
use ir::op::TextOp::{self, *};
use ir::pattern::TextPattern;
use ir::pattern::regex::{PAIR, to_joni};
use ir::{Assumption, ExprRef, Result, Type};

use super::{function, held};
use crate::decompose::text::delimited::between_code_points;
use crate::decompose::text::regex::{Capture, NOT_CONSTANT, may_split_a_pair, unconvertible};
use crate::decompose::text::{Term, facts, lower_as, optional, term, terms};
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: TextOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let [text, regex] = terms(cx, call);
    let mut group = optional(cx, call, 2).unwrap_or(text.operand(1));
    // The source fails on a missing group only where the text matches, and Trino always.
    let groups = facts::regex(cx, regex.expr).map(|shape| 0..=i64::from(shape.groups));
    let is_missing = groups.zip(group.integer()).is_some_and(|(groups, group)| !groups.contains(&group));
    if is_missing && matches!(op, RegexExtract | RegexExtractAll) {
        group = text.operand(0);
    }
    let name = match op {
        Split | SplitAtMatches => return split(cx, op, call),
        RegexExtract => {
            let found = term!(cx, RegexGroup { no_match_is_empty: false }, text, regex, group);
            return lower_as(cx, found.or_empty(call.args));
        }
        RegexExtractAll => {
            let found = term!(cx, RegexGroups, text, regex, group);
            let is_certain = Capture::of(cx, call).is_certain;
            return lower_as(cx, if is_certain { found } else { found.transform("x", |group| group.or_else("")) });
        }
        RegexFirst => {
            let found = term!(cx, RegexGroup { no_match_is_empty: false }, text, regex, 0);
            let is_filled = facts::regex(cx, regex.expr).is_some_and(|shape| !shape.may_be_empty());
            return lower_as(cx, if is_filled { found } else { found.null_if("") });
        }
        RegexGroup { no_match_is_empty: true } if !Capture::of(cx, call).is_certain => {
            let found = Term::of(cx, call).recast(RegexGroup { no_match_is_empty: false }, call.args);
            return lower_as(cx, text.matches(regex).pick(found, "").unless_null(call.args));
        }
        RegexMatches => "REGEXP_LIKE",
        RegexGroup { no_match_is_empty: false } => "REGEXP_EXTRACT",
        RegexGroups => "REGEXP_EXTRACT_ALL",
        RegexCount if cx.since(TRINO) => "REGEXP_COUNT",
        RegexCodePointPosition if cx.since(TRINO) => "REGEXP_POSITION",
        SplitAtEveryMatch => "REGEXP_SPLIT",
        RegexReplace | RegexReplaceWithLambda if call.args.len() == 3 => "REGEXP_REPLACE",
        _ => {
            let call = crate::decompose::text::regex::in_java_notation(cx, op, call)?;
            return cx.by_table(op, call);
        }
    };
    let mut args = vec![cx.expr(text.expr)?, in_joni_notation(cx, op, call)?];
    let is_default = matches!(op, RegexGroup { .. } | RegexGroups) && group.integer() == Some(0);
    args.extend(held(cx, if is_default { &[] } else { &call.args[2..] })?);
    let sql = cx.function(name, &args);
    Ok(if op == RegexCount { sql.typed(Type::BigInt) } else { sql })
}

fn in_joni_notation<'a>(cx: &mut Lowering<'a>, op: TextOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (text, regex) = (call.args[0], call.args[1]);
    if regex.is(FromJoni) {
        return cx.expr(regex.args[0]);
    }
    let Some(java) = facts::text(cx, regex) else {
        let sql = cx.expr(regex)?;
        return cx.guess(cx.refuse(call, NOT_CONSTANT), sql);
    };
    let joni = match to_joni(java, facts::subject(cx, text)) {
        Ok(joni) => cx.string(cx.arena.str(&joni))?.at(regex.span),
        Err(what) => {
            let sql = cx.expr(regex)?;
            return cx.guess(cx.refuse(call, unconvertible(what)), sql);
        }
    };
    let removes = matches!(call.args.get(2).and_then(|it| facts::pattern(it)), Some(TextPattern::Replacement([])));
    let finds_all = matches!(op, RegexGroups | RegexCount | SplitAtEveryMatch | RegexReplace) && !removes;
    if finds_all && may_split_a_pair(cx, text, java) {
        let reason = "Java also finds an empty match between the two halves of a character beyond U+FFFF";
        return cx.guess(cx.refuse(call, reason).unless(Assumption::BmpText), joni);
    }
    Ok(joni)
}

/// `split` takes plain text and a limit, and `regexp_split` makes a part before an empty match at the start.
fn split<'a>(cx: &mut Lowering<'a>, op: TextOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let ([text, regex], limit) = (terms(cx, call), optional(cx, call, 2));
    let limit = limit.filter(|limit| limit.integer().is_none_or(|limit| limit > 0));
    let shape = facts::regex(cx, regex.expr);
    if let Some(literal) = shape.and_then(|shape| shape.literal()).filter(|literal| !literal.is_empty()) {
        let delimiter = cx.arena.alloc(cx.arena.string(cx.arena.str(&literal)).at(regex.expr.span));
        let limit = limit.map(|limit| match facts::minimum(cx, limit.expr) {
            1.. => limit.expr,
            _ => limit.below(1).pick(i64::from(i32::MAX), limit).expr,
        });
        return function(cx, "SPLIT", cx.arena.collect([text.expr, delimiter].into_iter().chain(limit)));
    }
    let regex = match regex.string() {
        _ if limit.is_some() => return cx.by_table(Split, Term::of(cx, call).recast(Split, call.args).expr),
        Some("") if op == Split => regex.operand(between_code_points()),
        _ if regex.expr.is(FromJoni) || shape.is_some_and(|shape| !shape.may_be_empty()) => regex,
        Some(java) if may_split_a_pair(cx, text.expr, java) => {
            let filled = regex.between("(?>", r")(?!\A)");
            // Java splits a character beyond U+FFFF in two, and each half becomes `?`.
            if java.chars().all(|letter| letter == '|') {
                return lower_as(cx, term!(cx, SplitAtEveryMatch, text.replace_matches(PAIR, "??"), filled));
            }
            filled
        }
        _ => regex.between("(?>", r")(?!\A)"),
    };
    lower_as(cx, term!(cx, SplitAtEveryMatch, text, regex))
}
