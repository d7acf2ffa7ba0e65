//! Text that delimiters divide into parts.

use ir::op::{CollectionOp, Indexing, TextOp};
use ir::pattern::regex::{Atom, Item, LINE_BREAKS, Regex, quoted, quoted_in_class};
use ir::{ExprRef, Op, Result};

use super::{facts, or_empty, repeated, string};
use crate::decompose::text::facts::may_overlap;
use crate::decompose::text::{Term, terms};
use crate::lower::Lowering;
use crate::sql::Sql;

/// The regular expression for `UpToDelimiter` of a single character.
fn fields_regex(delimiter: &str, count: i64) -> String {
    let end = if delimiter.contains(LINE_BREAKS) { r"\z" } else { "$" };
    let field = format!("[^{}]*", quoted_in_class(delimiter));
    let delimiter = quoted(delimiter);
    let more = if count.abs() == 2 { "?".to_owned() } else { format!("{{0,{}}}", count.abs() - 1) };
    match count {
        1 => format!("^{field}"),
        -1 => format!("{field}{end}"),
        2.. => format!("^{field}({delimiter}{field}){more}"),
        _ => format!("({field}{delimiter}){more}{field}{end}"),
    }
}

pub fn up_to_delimiter<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let args = cx.exprs(call.args)?;
    let by_regex = |regex: String| [args[0], string(cx, &regex)];
    match (facts::text(cx, call.args[1]), facts::integer(call.args[2])) {
        (Some(""), Some(_)) | (Some(_), Some(0)) => sql!(cx, "LEFT($0, 0)"; args),
        (Some(delimiter), Some(count)) if delimiter.chars().count() == 1 => {
            sql!(cx, "REGEXP_EXTRACT($0, $1)"; &by_regex(fields_regex(delimiter, count)))
        }
        (Some(delimiter), Some(1)) => {
            sql!(cx, "REGEXP_REPLACE($0, $1, '')"; &by_regex(format!("(?s){}.*", quoted(delimiter))))
        }
        (Some(delimiter), Some(-1)) => {
            sql!(cx, "REGEXP_REPLACE($0, $1, '')"; &by_regex(format!("(?s)^.*{}", quoted(delimiter))))
        }
        (_, Some(1..)) => {
            sql!(cx, "CASE WHEN INSTR($0, $1, 1, $2) = 0 THEN $0 ELSE LEFT($0, INSTR($0, $1, 1, $2) - 1) END"; args)
        }
        (_, Some(count @ ..=-1)) => sql!(
            cx,
            "CASE WHEN INSTR($0, $1, -1, $2) = 0 THEN $0 ELSE SUBSTR($0, INSTR($0, $1, -1, $2) + CHAR_LENGTH($1)) END",
            args[0],
            args[1],
            cx.integer(-count)
        ),
        // INSTR fails on an occurrence below 1, even in a branch that is computed ahead of its condition.
        _ => sql!(
            cx,
            "CASE WHEN $2 = 0 THEN LEFT($0 || $1, 0)
                WHEN INSTR($0, $1, SIGN($2), GREATEST(ABS($2), 1)) = 0 THEN $0
                WHEN $2 > 0 THEN LEFT($0, INSTR($0, $1, 1, GREATEST($2, 1)) - 1)
                ELSE SUBSTR($0, INSTR($0, $1, -1, GREATEST(-$2, 1)) + CHAR_LENGTH($1)) END";
            args
        ),
    }
}

pub fn split_part<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let args = cx.exprs(call.args)?;
    let constant = facts::text(cx, call.args[1]).filter(|delimiter| !delimiter.is_empty());
    let number = facts::integer(call.args[2]);
    // With enough delimiters added, the part is always there.
    match (constant.filter(|delimiter| !may_overlap(delimiter)), number) {
        (Some(delimiter), Some(number @ 1..=100)) => {
            let added = repeated(cx, delimiter, (number - 1).max(1))?;
            return sql!(cx, "SPLIT_INDEX($0 || $1, $2, $3)", args[0], added, args[1], cx.integer(number - 1));
        }
        (Some(_), Some(-1)) => return up_to_delimiter(cx, call),
        (Some(delimiter), Some(number @ -100..=-1)) => {
            let reversed: String = delimiter.chars().rev().collect();
            let (added, index) = (repeated(cx, &reversed, -number - 1)?, cx.integer(-number - 1));
            let delimiter = string(cx, &reversed);
            return sql!(cx, "REVERSE(SPLIT_INDEX(REVERSE($0) || $1, $2, $3))", args[0], added, delimiter, index);
        }
        _ => {}
    }
    let delimiter = match constant {
        Some(_) => args[1],
        None => sql!(cx, "CASE WHEN $1 = '' THEN $0 || '.' ELSE $1 END"; args)?,
    };
    let part = match number {
        Some(number @ 1..) => sql!(cx, "SPLIT_INDEX($0, $1, $2)", args[0], delimiter, cx.integer(number - 1))?,
        _ => sql!(
            cx,
            "SPLIT_INDEX($0, $1, $2 + CASE WHEN $2 > 0 THEN -1 ELSE CARDINALITY(SPLIT($0, $1)) END)",
            args[0],
            delimiter,
            args[2]
        )?,
    };
    or_empty(cx, part, call, args)
}

/// Flink finds no part in empty text.
pub fn part_or_null<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let [text, delimiter, n] = terms(cx, call);
    if facts::minimum(cx, n.expr) > 1 || facts::is_never_empty(text.expr) {
        return sql!(cx, "SPLIT_INDEX($0*)"; cx.exprs(&[text.expr, delimiter.expr, n.minus(1).expr])?);
    }
    match n.integer() {
        Some(1) => cx.expr(Term::of(cx, call).recast(TextOp::SplitPart, call.args).expr),
        _ => {
            let args = cx.exprs(call.args)?;
            sql!(cx, "CASE WHEN $0 = '' AND $2 = 1 THEN '' ELSE SPLIT_INDEX($0, $1, $2 - 1) END"; args)
        }
    }
}

pub fn split_at<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    sql!(cx, "CASE WHEN $0 = '' AND $1 IS NOT NULL THEN ARRAY[''] ELSE SPLIT($0, $1) END"; cx.exprs(call.args)?)
}

pub fn position_in_list<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (item, list) = (cx.expr(call.args[0])?, cx.expr(call.args[1])?);
    if call.args.iter().any(|arg| facts::is_never_empty(arg)) {
        sql!(cx, "ARRAY_POSITION(SPLIT($1, ','), $0)", item, list)
    } else {
        sql!(cx, "ARRAY_POSITION(ARRAY_SLICE(SPLIT($1 || ',', ','), 1, -2), $0)", item, list)
    }
}

/// Text in which a plain delimiter stands wherever a regular expression splits the original.
struct Delimited<'a> {
    text: Sql<'a>,
    delimiter: Sql<'a>,
    may_overlap: bool,
}

impl<'a> Delimited<'a> {
    fn new(cx: &mut Lowering<'a>, text: Sql<'a>, regex: ExprRef<'a>) -> Result<Self> {
        let shape = facts::regex(cx, regex);
        if let Some(literal) = shape.and_then(|shape| shape.literal()).filter(|literal| !literal.is_empty()) {
            return Ok(Delimited { text, delimiter: string(cx, &literal), may_overlap: may_overlap(&literal) });
        }
        let is_never_empty = shape.is_some_and(|shape| !shape.may_be_empty());
        let singles = shape.filter(|_| is_never_empty).map_or(0, |shape| shape.single_characters());
        let pattern = cx.expr(regex)?;
        // A character that is a match by itself is left nowhere else.
        if let Some(single) = b", ".iter().copied().chain(0..128).find(|&code| singles >> code & 1 == 1) {
            let delimiter = string(cx, &char::from(single).to_string());
            let text = sql!(cx, "REGEXP_REPLACE($0, $1, $2)", text, pattern, delimiter)?;
            return Ok(Delimited { text, delimiter, may_overlap: false });
        }
        // Java does not split at an empty match at the start. No text holds its own digest.
        const CODE_POINTS: &str = r"(?s)(?<!^)(?=.)(?![\uDC00-\uDFFF])";
        let pattern = match regex.string() {
            _ if is_never_empty => pattern,
            Some("") => string(cx, CODE_POINTS),
            Some(regex) => string(cx, &format!(r"(?>{regex})(?!\A)")),
            None => sql!(
                cx,
                r"CASE WHEN $0 = '' THEN $1 ELSE '(?>' || $0 || ')(?!\A)' END",
                pattern,
                string(cx, CODE_POINTS)
            )?,
        };
        let delimiter = sql!(cx, "MD5($0)", text)?;
        Ok(Delimited {
            text: sql!(cx, "REGEXP_REPLACE($0, $1, MD5($0))", text, pattern)?,
            delimiter,
            may_overlap: false,
        })
    }
}

/// Flink's SPLIT takes a plain delimiter and no limit, and finds no part in empty text.
pub fn split<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (subject, regex) = (call.args[0], call.args[1]);
    let limit = call.args.get(2).map_or(Some(0), |limit| facts::integer(limit));
    let text = if limit.is_some_and(|limit| limit > 1) { cx.repeatable(subject)? } else { cx.expr(subject)? };
    let Delimited { text: marked, delimiter, may_overlap } = Delimited::new(cx, text, regex)?;
    let is_plain_column = subject.size == 1 && marked.size == text.size;
    let parts = if facts::is_never_empty(subject) {
        sql!(cx, "SPLIT($0, $1)", marked, delimiter)?
    } else if is_plain_column || may_overlap {
        sql!(cx, "CASE WHEN $0 = '' THEN ARRAY[''] ELSE SPLIT($0, $1) END", marked, delimiter)?
    } else {
        sql!(cx, "ARRAY_SLICE(SPLIT($0 || $1, $1), 1, -2)", marked, delimiter)?
    };
    let is_repeatable = |shape: Regex<'a>| {
        let refers_back = |item: &_| matches!(item, Item { atom: Atom::Backreference, .. });
        !shape.may_be_empty() && !shape.branches.iter().copied().flatten().any(|item| item.any(&refers_back))
    };
    match (limit, regex.string().filter(|_| facts::regex(cx, regex).is_some_and(is_repeatable))) {
        (Some(..=0), _) => Ok(parts),
        (Some(1), Some(_)) => sql!(cx, "CASE WHEN $0 IS NOT NULL THEN ARRAY[$0] END", text),
        (Some(limit), Some(regex)) => sql!(
            cx,
            "CASE WHEN REGEXP($0, $1) THEN ARRAY_APPEND(ARRAY_SLICE(SPLIT($2, $3), 1, $4), REGEXP_REPLACE($0, $1, '')) ELSE $5 END",
            text,
            string(cx, &format!("^(?>(?s:.*?)(?:{regex})){{{}}}", limit - 1)),
            marked,
            delimiter,
            cx.integer(limit - 1),
            parts
        ),
        _ => {
            let reason = "Flink's SPLIT has no limit, and the way round that needs a constant limit and a constant \
                          expression that cannot match empty text";
            cx.guess(cx.refuse(call, reason), parts)
        }
    }
}

/// One element of a `Split` at a constant index, where that has a shorter form than the whole array.
pub fn element_of_split<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    let (Some(Op::Collection(CollectionOp::Element(indexing))), &[split, index]) = (call.op(), call.args) else {
        return Ok(None);
    };
    let (true, &[subject, regex], Some(index)) = (split.is(TextOp::Split), split.args, facts::integer(index)) else {
        return Ok(None);
    };
    let literal = facts::regex(cx, regex).and_then(|shape| shape.literal());
    let from_zero = if indexing == Indexing::FromZero { index } else { index - 1 };
    let last =
        literal.as_ref().filter(|literal| indexing == Indexing::FromOne && index == -1 && literal.chars().count() == 1);
    let is_first_unsafe = from_zero == 0 && literal.as_deref().is_some_and(may_overlap);
    if !cx.may_open(split) || (from_zero < 0 && last.is_none()) || is_first_unsafe {
        return Ok(None);
    }
    let text = cx.expr(subject)?;
    if let Some(delimiter) = last {
        return sql!(cx, "REGEXP_EXTRACT($0, $1)", text, string(cx, &fields_regex(delimiter, -1))).map(Some);
    }
    let Delimited { text, delimiter, .. } = Delimited::new(cx, text, regex)?;
    match from_zero {
        0 if !facts::is_never_empty(subject) => sql!(cx, "SPLIT_INDEX($0 || $1, $1, 0)", text, delimiter),
        _ => sql!(cx, "SPLIT_INDEX($0, $1, $2)", text, delimiter, cx.integer(from_zero)),
    }
    .map(Some)
}
