//! Finding by regular expression. Flink uses Java's too, but gives NULL where nothing matches.

use dialects::flink::FLINK_2;
use ir::pattern::regex::{Atom, Regex};
use ir::{ExprRef, Result};

use super::{facts, or_empty, string};
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn extract<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let args = cx.exprs(call.args)?;
    let group = args.get(2).copied().unwrap_or_else(|| cx.integer(1));
    or_empty(cx, sql!(cx, "REGEXP_EXTRACT($0, $1, $2)", args[0], args[1], group)?, call, args)
}

pub fn first<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let args = cx.exprs(call.args)?;
    let found = cx.function(if cx.since(FLINK_2) { "REGEXP_SUBSTR" } else { "REGEXP_EXTRACT" }, args);
    if facts::regex(cx, call.args[1]).is_some_and(|regex| !regex.may_be_empty()) {
        Ok(found)
    } else if found.volatile {
        Err(cx.evaluated_twice(call.span))
    } else {
        sql!(cx, "NULLIF($0, '')", found)
    }
}

pub fn position<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let args = cx.exprs(call.args)?;
    let position = if cx.since(FLINK_2) {
        sql!(cx, "REGEXP_INSTR($0, $1)"; args)?
    } else {
        let before = match call.args[1].string() {
            Some(regex) => string(cx, &format!("^(?s:.*?)(?={regex})")),
            None => sql!(cx, "'^(?s:.*?)(?=' || $0 || ')'", args[1])?,
        };
        // The position counts UTF-16 units, which are half the bytes of that encoding.
        sql!(
            cx,
            "CASE WHEN NOT REGEXP($0, $1) THEN 0
                ELSE CHAR_LENGTH(DECODE(ENCODE(REGEXP_EXTRACT($0, $1), 'UTF-16BE'), 'ISO-8859-1')) / 2 + 1 END",
            args[0],
            before
        )?
    };
    match call.args.get(2) {
        Some(unused) if unused.nullable => sql!(cx, "CASE WHEN $0 IS NOT NULL THEN $1 END", args[2], position),
        _ => Ok(position),
    }
}

pub fn extract_all<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let group = call.args.get(2).map_or(Some(1), |group| u32::try_from(facts::integer(group)?).ok());
    let known = facts::regex(cx, call.args[1]).zip(group);
    if !cx.since(FLINK_2) {
        let runs = known.and_then(|(regex, group)| runs_of_a_class(regex, group));
        let (class, delimiter) = runs.ok_or_else(|| cx.refuse(call, "the function that it needs came with Flink 2"))?;
        let args = [cx.expr(call.args[0])?, string(cx, &format!("[^{class}]+")), string(cx, &delimiter.to_string())];
        return sql!(cx, "ARRAY_REMOVE(SPLIT(REGEXP_REPLACE($0, $1, $2), $2), '')"; &args);
    }
    let args = cx.exprs(call.args)?;
    let matches = cx.function("REGEXP_EXTRACT_ALL", args);
    if group == Some(0) || known.is_some_and(|(regex, group)| regex.always_captures(group)) {
        return Ok(matches);
    }
    // A group that takes no part is NULL, and only joining turns that into empty text. No text holds its own digest.
    sql!(cx, "ARRAY_SLICE(SPLIT(ARRAY_JOIN(ARRAY_PREPEND($0, '.'), MD5($1), ''), MD5($1)), 2)", matches, args[0])
}

/// If the group is each longest run of a class such as `\d+`: what is between its brackets, and a character outside it.
fn runs_of_a_class(regex: Regex<'_>, group: u32) -> Option<(&str, char)> {
    let [whole] = regex.sequence()? else { return None };
    let item = whole.ungrouped();
    let (Atom::Set(set), (class, "+"), true) = (item.atom, item.text, group <= regex.groups) else { return None };
    let class = class.strip_prefix('[').and_then(|class| class.strip_suffix(']')).unwrap_or(class);
    let outside = (b' '..=b'~').find(|&code| set.possible >> code & 1 == 0)?;
    (!class.starts_with('^')).then_some((class, outside.into()))
}
