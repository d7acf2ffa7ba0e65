//! `RegexReplace`. Flink inserts its replacement as plain text, so a group's text has to stay where it is, or be
//! extracted apart.

use dialects::flink::FLINK_2;
use ir::op::TextOp;
use ir::pattern::regex::{Atom, CharacterSet, Item, LINE_BREAKS, Regex, Width, characters};
use ir::pattern::{ReplacementPart, TextPattern};
use ir::{Assumption, ExprRef, Result};

use super::{facts, string};
use crate::decompose::text::regex::is_plain_replacement;
use crate::lower::Lowering;
use crate::sql::Sql;

use ReplacementPart::{Group, Text};

pub fn lower<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if call.args.len() == 4 {
        return cx.by_table(TextOp::RegexReplace, call);
    }
    let text = cx.expr(call.args[0])?;
    let pattern = cx.expr(call.args[1])?;
    let parts = match facts::pattern(call.args[2]) {
        Some(TextPattern::Replacement([])) => return sql!(cx, "REGEXP_REPLACE($0, $1, '')", text, pattern),
        Some(TextPattern::Replacement([Text(plain)])) => {
            return sql!(cx, "REGEXP_REPLACE($0, $1, $2)", text, pattern, string(cx, plain));
        }
        Some(TextPattern::Replacement(parts)) => parts,
        _ => {
            let sql = sql!(cx, "REGEXP_REPLACE($0, $1, $2)", text, pattern, cx.expr(call.args[2])?)?;
            if is_plain_replacement(call.args[2]) {
                return Ok(sql);
            }
            let reason = "a `$` or a backslash in its replacement would be special, and Flink inserts them as they are";
            return cx.guess(cx.refuse(call, reason), sql);
        }
    };
    let items = facts::regex(cx, call.args[1]).as_ref().and_then(Regex::sequence);
    let edit = items.and_then(|items| Edit::new(items, parts));
    if let Some((regex, insert)) = edit.and_then(|edit| Some((edit.by_lookaround()?, edit.insert))) {
        return sql!(cx, "REGEXP_REPLACE($0, $1, $2)", text, string(cx, &regex), string(cx, insert));
    }
    if let Some(sql) = items.map(|items| of_one_class(cx, text, items, parts)).transpose()?.flatten() {
        return Ok(sql);
    }
    let is_single = items.is_some_and(|items| matches_once(items, facts::is_single_line(cx, call.args[0])));
    if let Some((regex, insert)) = edit.and_then(|edit| Some((edit.by_pieces()?, edit.insert)))
        && !is_single
        && cx.since(FLINK_2)
    {
        let args = [text, string(cx, &regex), string(cx, insert)];
        return sql!(cx, "ARRAY_JOIN(ARRAY_APPEND(REGEXP_EXTRACT_ALL($0, $1), REGEXP_REPLACE($0, $1, '')), $2)"; &args);
    }
    let pieces = cx.arena.try_collect(parts.iter().map(|part| match *part {
        Text(plain) => Ok(string(cx, plain)),
        Group(number) => sql!(cx, "REGEXP_EXTRACT($0, $1, $2)", text, pattern, cx.integer(number.into())),
    }))?;
    if text.volatile || pattern.volatile {
        return Err(cx.evaluated_twice(call.span));
    }
    let by_first_match =
        sql!(cx, "REGEXP_REPLACE($0, $1, $2)", text, pattern, sql!(cx, "CONCAT_WS('', $0*)"; pieces)?)?;
    if is_single {
        return Ok(by_first_match);
    }
    let refusal =
        cx.refuse(call, "Flink's replacement cannot refer to groups, and the expression may match more than once");
    let refusal = match items.is_some_and(|items| matches_once(items, true)) {
        true => refusal.unless(Assumption::SingleLineText),
        false => refusal.help("if one match is meant, anchor the expression with `^`"),
    };
    cx.guess(refusal, by_first_match)
}

fn matches_once(items: &[Item<'_>], is_single_line: bool) -> bool {
    let first = items.iter().find(|item| !matches!(item.atom, Atom::Flags));
    let starts = |item: &Item<'_>| matches!(item.atom, Atom::Start) && item.is_once();
    if first.is_some_and(starts) {
        return true;
    }
    // `$` also matches before a last line break, and a second match could lie within that.
    let (shortest, breaks) = (Width::of(items).0, CharacterSet::of(LINE_BREAKS));
    shortest > 0
        && items.last().map(Item::ungrouped).is_some_and(|last| match last.atom {
            Atom::End => last.is_once() && (is_single_line || shortest > 2 || !characters(items).may_overlap(breaks)),
            _ => is_single_line && matches!(last.text, (".", "*" | "+")),
        })
}

fn source(items: &[Item<'_>]) -> String {
    items.iter().flat_map(|item| [item.text.0, item.text.1]).collect()
}

fn is_bmp(items: &[Item<'_>]) -> bool {
    characters(items).highest.len_utf16() == 1
}

/// A replacement that keeps the start and the end of each match, and puts plain text in place of what is between.
#[derive(Clone, Copy)]
struct Edit<'a> {
    /// Such as `(?i)`.
    flags: &'a str,
    items: &'a [Item<'a>],
    before: &'a [Item<'a>],
    removed: &'a [Item<'a>],
    after: &'a [Item<'a>],
    insert: &'a str,
}

impl<'a> Edit<'a> {
    fn new(items: &'a [Item<'a>], parts: &[ReplacementPart<'a>]) -> Option<Self> {
        let (flags, items) = match items {
            [Item { atom: Atom::Flags, text, .. }, rest @ ..] => (text.0, rest),
            _ => ("", items),
        };
        if Width::of(items).0 == 0 || items.iter().any(|item| matches!(item.atom, Atom::Flags)) {
            return None;
        }
        let keeps = |(item, part): &(&Item<'_>, &ReplacementPart<'_>)| {
            item.is_once() && matches!(item.atom, Atom::Group(Some(number), _) if **part == Group(number))
        };
        let (before, after, middle) = match *parts {
            [Group(0), Text(_)] => (items.len(), 0, &parts[1..]),
            [Text(_), Group(0)] => (0, items.len(), &parts[..1]),
            _ => {
                let tests = items.iter().take_while(|item| matches!(item.atom, Atom::Assertion)).count();
                let first = items[tests..].iter().zip(parts).take_while(keeps).count();
                let before = if first > 0 { tests + first } else { 0 };
                let after = items[before..].iter().rev().zip(parts[first..].iter().rev()).take_while(keeps).count();
                (before, after, &parts[first..parts.len() - after])
            }
        };
        let insert = match *middle {
            [] => "",
            [Text(insert)] => insert,
            _ => return None,
        };
        let (before, rest) = items.split_at(before);
        let (removed, after) = rest.split_at(rest.len() - after);
        Some(Edit { flags, items, before, removed, after, insert })
    }

    /// An expression that matches only what is removed. Java looks behind by a fixed number of UTF-16 units.
    fn by_lookaround(&self) -> Option<String> {
        let behind = Width::of(self.before).fixed().filter(|_| is_bmp(self.before))?;
        if behind == 0 && Width::of(self.removed).0 == 0 && !is_bmp(self.items) {
            return None;
        }
        let mut regex = self.flags.to_owned();
        if !self.before.is_empty() {
            regex += &format!("(?<={})", source(self.before));
        }
        // What is only looked at could be part of the next match too: keep that far from the last one.
        if self.may_start_inside_a_match() {
            let ahead = Width::of(self.after).fixed().filter(|_| is_bmp(self.after))?;
            let distance = behind.checked_add(ahead)?.checked_sub(1)?;
            (behind > 0 || Width::of(self.removed).0 > 0).then_some(())?;
            regex += &format!(r"(?<!(?<!^)\G(?s:.{{0,{distance}}}))");
        }
        regex += &source(self.removed);
        Some(if self.after.is_empty() { regex } else { format!("{regex}(?={})", source(self.after)) })
    }

    fn may_start_inside_a_match(&self) -> bool {
        let (first, rest) = self.items.split_at(1);
        let is_anchored = matches!(first[0].atom, Atom::Start) && first[0].is_once();
        let is_unlike_the_rest =
            Width::of(first).fixed() == Some(1) && !characters(first).may_overlap(characters(rest));
        !is_anchored && !is_unlike_the_rest
    }

    /// An expression whose first group is each stretch between two removals, and which leaves the last stretch.
    fn by_pieces(&self) -> Option<String> {
        let (before, removed, after) = (source(self.before), source(self.removed), source(self.after));
        // The added group would change what a backreference means.
        let refers_back =
            source(self.items).split('\\').skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        if refers_back || (Width::of(self.before).0 == 0 && Width::of(self.removed).0 == 0) {
            None
        } else if after.is_empty() {
            Some(format!(r"{}\G((?s:.*?){before}){removed}", self.flags))
        } else {
            Some(format!(r"{}\G((?:^|(?!^)(?>{after}))(?s:.*?){before}){removed}(?={after})", self.flags))
        }
    }
}

/// Two idioms over one class of characters: `(\d+)` with `<$1>`, and `(.)\1+` with `$1`.
fn of_one_class<'a>(
    cx: &Lowering<'a>,
    text: Sql<'a>,
    items: &[Item<'a>],
    parts: &[ReplacementPart<'a>],
) -> Result<Option<Sql<'a>>> {
    let Some((whole, rest)) = items.split_first() else { return Ok(None) };
    let item = whole.ungrouped();
    let (class, quantifier) = item.text;
    if !matches!(item.atom, Atom::Character(_) | Atom::Set(_)) {
        return Ok(None);
    }
    let replaced =
        |text, regex: String, by| sql!(cx, "REGEXP_REPLACE($0, $1, $2)", text, string(cx, &regex), string(cx, by));
    let (open, close) = match (rest, parts) {
        ([Item { text: (r"\1", "+"), .. }], [Group(1)]) if item.is_once() => {
            return replaced(text, format!(r"({class})(?=\1)"), "").map(Some);
        }
        ([], [Text(open), Group(0 | 1), Text(close)]) => (*open, *close),
        ([], [Text(open), Group(0 | 1)]) => (*open, ""),
        ([], [Group(0 | 1), Text(close)]) => ("", *close),
        _ => return Ok(None),
    };
    let (starts, ends) = match quantifier {
        "" => (format!("(?={class})"), format!("(?<={class})")),
        "+" => (format!("(?<!{class})(?={class})"), format!("(?<={class})(?!{class})")),
        _ => return Ok(None),
    };
    if !is_bmp(items) || (!open.is_empty() && item.characters().may_overlap(CharacterSet::of(close.chars()))) {
        return Ok(None);
    }
    let mut steps = [(ends, close), (starts, open)].into_iter().filter(|(_, by)| !by.is_empty());
    steps.try_fold(text, |text, (regex, by)| replaced(text, regex, by)).map(Some)
}
