//! The text of a value in a document.
//!
//! Flink 2 keeps a number as it was written and sorts the keys of an object, and both versions write an emoji
//! inside an object or array where the source writes escapes. A number on its own is respelled. An object or array
//! cannot be, so one whose text would differ fails the job.

use dialects::flink::FLINK_2;
use ir::op::JsonOp;
use ir::pattern::{JsonStep, Pattern};
use ir::{Assumption, ExprRef, Op, Result, Type};

use super::super::text::string;
use super::lenient::{self, Reading, Top};
use super::{failing_on, is_word, key_step};
use crate::decompose::json::place::{self, Detail};
use crate::lower::Lowering;
use crate::sql::Sql;

/// A value in a document.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub json: Sql<'a>,
    /// The text that `json` was taken from, which has the keys in their order.
    original: Sql<'a>,
    path: &'a str,
    /// The condition that `json` stands for the source's document.
    pub is_plain: Option<Sql<'a>>,
}

/// A number with a fraction or an exponent.
const FRACTION: &str = r"(?<![^:,\[\s])-?\d+[.eE][\d.eE+-]*(?![^,\]}\s])";
/// In compact JSON, such a number that Java spells otherwise as a double.
const ODD_FRACTION: &str = r"[:,\[]-?(\d+\.\d+0|\d{8,}\.\d+|0\.000\d+|[\d.]+E[+-]\d+|(?=\d*\.)[\d.]{19,})[,\]}]";
/// A tree with a number, from a document with a fraction that Flink may write as an integer or without its sign.
const LOST_FRACTION: &str = r"(?=.*[:,\[]-?\d)(?s).*(\.\d+[eE]\+?\d+|\d[eE]0|-0\.0+)\s*[,\]}]";
const BEYOND_BMP: &str = r"[^\x00-\uFFFF]";

impl<'a> Place<'a> {
    /// The top of the document that `json` holds. What is read from it must be [`guarded`](Self::guarded).
    pub fn root(cx: &mut Lowering<'a>, json: ExprRef<'a>, reading: Reading<'a>) -> Result<Self> {
        let inner = steps(cx, json).filter(|steps| cx.may_open(json) && !steps.contains(&JsonStep::Each));
        let Some((steps, path)) = inner.and_then(|steps| Some((steps, path_text(steps)?))) else {
            let original = cx.expr(json)?;
            if json.is(JsonOp::Standard) || json.ty == Type::Json {
                return Ok(Place::standard(original));
            }
            let is_plain = lenient::is_plain(cx, original, reading)?;
            return Ok(Place { json: lenient::repaired(cx, original)?, original, path: "$", is_plain });
        };
        let outer_reading = reading_of(cx, steps, reading.keys);
        let outer = ir::deeper(|| Place::root(cx, json.args[0], outer_reading))?;
        let place = Place { path: cx.arena.str(&path), ..outer };
        // The inner document is a part of the outer one, or the content of a string.
        let content = place.scalar(cx)?;
        let is_plain = match (outer.is_plain, lenient::is_plain(cx, content, reading)?) {
            (Some(outer), Some(inner)) => Some(sql!(cx, "$0 AND $1", outer, inner)?),
            _ => None,
        };
        let json = sql!(cx, "COALESCE($0, $1)", lenient::repaired(cx, content)?, place.tree(cx)?)?;
        Ok(Place { json, is_plain, ..outer })
    }

    /// The top of a document in which only standard JSON counts.
    pub fn standard(json: Sql<'a>) -> Self {
        Place { json, original: json, path: "$", is_plain: None }
    }

    /// `value`, or NULL if the text is broken in a way that the repair could hide.
    pub fn guarded(self, cx: &Lowering<'a>, value: Sql<'a>) -> Result<Sql<'a>> {
        let Some(is_plain) = self.is_plain else { return Ok(value) };
        Ok(sql!(cx, "CASE WHEN $0 THEN $1 END", is_plain, value)?.typed(value.ty))
    }

    /// The same place with `null` for each fraction, if Flink could take one for an integer.
    pub fn without_fractions(self, cx: &Lowering<'a>) -> Result<Self> {
        if !respells_numbers(cx) {
            return Ok(self);
        }
        Ok(Place { json: sql!(cx, "REGEXP_REPLACE($0, $1, 'null')", self.json, string(cx, FRACTION))?, ..self })
    }

    pub fn then(self, cx: &Lowering<'a>, step: &str) -> Self {
        Place { path: cx.arena.format(format_args!("{}{step}", self.path)), ..self }
    }

    pub fn path(self, cx: &Lowering<'a>) -> Sql<'a> {
        string(cx, self.path)
    }

    /// The text of a scalar, as Flink spells it.
    pub fn scalar(self, cx: &Lowering<'a>) -> Result<Sql<'a>> {
        sql!(cx, "JSON_VALUE($0, $1)", self.json, self.path(cx))
    }

    /// The JSON of an object or array, as Flink spells it.
    pub fn tree(self, cx: &Lowering<'a>) -> Result<Sql<'a>> {
        sql!(cx, "JSON_QUERY($0, $1)", self.json, self.path(cx))
    }

    fn any_text(self, cx: &Lowering<'a>) -> Result<Sql<'a>> {
        sql!(cx, "COALESCE($0, $1)", self.scalar(cx)?, self.tree(cx)?)
    }

    /// The value's text as the source spells it.
    pub fn text(self, cx: &Lowering<'a>) -> Result<Sql<'a>> {
        let text = sql!(cx, "COALESCE($0, $1)", self.scalar(cx)?, self.checked(cx, self.tree(cx)?, false)?)?;
        self.with_respelled_number(cx, text)
    }

    /// Without its fractions, the document has nothing at the path only if the value is a fraction or missing.
    fn with_respelled_number(self, cx: &Lowering<'a>, text: Sql<'a>) -> Result<Sql<'a>> {
        if !respells_numbers(cx) {
            return Ok(text);
        }
        let is_other = sql!(cx, "JSON_EXISTS($0, $1)", self.without_fractions(cx)?.json, self.path(cx))?;
        // Flink's decimals have no negative zero, but this one becomes it as a double.
        let json = sql!(cx, r"REGEXP_REPLACE($0, '-0\.0+\b', '-1e-999')", self.json)?;
        let number = Place { json, ..self }.scalar(cx)?;
        sql!(cx, "CASE WHEN $0 THEN $1 ELSE CAST(CAST($2 AS DOUBLE) AS STRING) END", is_other, text, number)
    }

    /// `tree`, if the source spells it alike. If not, the job fails. Keys are in their order if the text stands in the
    /// document. A `gathered` array does not, so each of its objects is looked for.
    pub fn checked(self, cx: &Lowering<'a>, tree: Sql<'a>, gathered: bool) -> Result<Sql<'a>> {
        let (text, pattern) = if cx.assumes(Assumption::CanonicalJson) {
            return Ok(tree);
        } else if cx.since(FLINK_2) {
            let reordered = match gathered {
                true => r#".*\{"[^{}]*\{|.*(\{[^{}\n]*,"[^{}\n]*\})(?!(?s).*\n.*\2)"#,
                false => r#"(?=.*,"[^"]*":)(.*)\n(?!(?s).*\2)"#,
            };
            let pattern = format!("(?d)^(?=.*{BEYOND_BMP}|.*{ODD_FRACTION}|{reordered}|{LOST_FRACTION})");
            (sql!(cx, r"$0 || U&'\000A' || $1", tree, self.original)?, pattern)
        } else if cx.assumes(Assumption::BmpText) || cx.assumes(Assumption::AsciiText) {
            return Ok(tree);
        } else {
            (tree, format!("(?d)^(?=.*{BEYOND_BMP})"))
        };
        failing_on(cx, text, &pattern)
    }
}

fn respells_numbers(cx: &Lowering<'_>) -> bool {
    cx.since(FLINK_2) && !cx.assumes(Assumption::CanonicalJson)
}

/// What an `Extract` or a `Member` reads, if `further` keys are then read from its result.
fn reading_of<'a>(cx: &Lowering<'a>, steps: &[JsonStep<'a>], further: &[&'a str]) -> Reading<'a> {
    let top = match steps.first() {
        Some(JsonStep::Key(_)) => Top::Object,
        Some(_) => Top::Array,
        None => Top::Any,
    };
    let own = steps.iter().filter_map(|step| match *step {
        JsonStep::Key(key) if is_word(key) => Some(key),
        JsonStep::Key(key) => Some(cx.arena.format(format_args!(r"\Q{key}\E"))),
        _ => None,
    });
    Reading { keys: cx.arena.slice(&own.chain(further.iter().copied()).collect::<Vec<_>>()), ..Reading::of(top) }
}

/// The constant path of an `Extract` or a `Member`.
fn steps<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Option<&'a [JsonStep<'a>]> {
    match (call.op()?, call.args.get(1)?.pattern()) {
        (Op::Json(JsonOp::Extract), Some(Pattern::JsonPath(path))) => Some(path.0),
        (Op::Json(JsonOp::Member), _) => Some(cx.arena.slice(&[JsonStep::Key(call.args[1].string()?)])),
        _ => None,
    }
}

pub fn path_text(steps: &[JsonStep<'_>]) -> Option<String> {
    let step = |step: &JsonStep<'_>| match *step {
        JsonStep::Key(key) => key_step(key),
        JsonStep::Index(index) => Some(format!("[{}]", index.min(i32::MAX as u32 - 1))),
        JsonStep::IndexOrKey(_) => None,
        // `[*]` would also take the members of an object.
        JsonStep::Each => Some("[0:]".to_owned()),
    };
    Some(format!("${}", steps.iter().map(step).collect::<Option<String>>()?))
}

pub fn lower<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if steps(cx, call).is_some_and(|steps| steps.iter().any(|step| matches!(step, JsonStep::IndexOrKey(_)))) {
        let place = place::Place::of(cx, call)?;
        return crate::decompose::json::by_path::any_alternative(cx, place, |cx, steps| {
            let document = cx.arena.call(JsonOp::Standard, &[place.document], Type::String);
            cx.expr(cx.arena.call(JsonOp::Extract, &[document, cx.arena.json_path(steps)], Type::String))
        });
    }
    let Some((steps, path)) = steps(cx, call).and_then(|steps| Some((steps, path_text(steps)?))) else {
        let args = cx.exprs(call.args)?;
        let refusal =
            cx.refuse(call, "Flink's paths differ, so only a constant one of keys, indexes and `[*]` is rewritten");
        return cx.guess(refusal, sql!(cx, "COALESCE(JSON_VALUE($0, $1), JSON_QUERY($0, $1))"; args)?);
    };
    let root = Place::root(cx, call.args[0], reading_of(cx, steps, &[]))?;
    let place = Place { path: cx.arena.str(&path), ..root };
    let read = if steps.contains(&JsonStep::Each) { matches } else { single };
    let text = read(cx, call, place, steps)?;
    root.guarded(cx, text)
}

/// The text at a path without wildcards.
fn single<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>, place: Place<'a>, steps: &[JsonStep<'a>]) -> Result<Sql<'a>> {
    let is_enough = |detail: Detail| detail.is_enough(cx, call);
    if is_enough(Detail::Number) && matches!(steps.last(), Some(JsonStep::Key(_))) {
        return place.scalar(cx);
    }
    let text = if is_enough(Detail::ScalarText) {
        return place.with_respelled_number(cx, place.scalar(cx)?);
    } else if is_enough(Detail::Value) || (steps.is_empty() && call.args[0].is(JsonOp::Standard)) {
        place.any_text(cx)?
    } else if steps.is_empty() && respells_numbers(cx) {
        let refusal = cx.refuse(call, "Flink sorts the keys of the document").unless(Assumption::CanonicalJson);
        cx.guess(refusal, place.any_text(cx)?)?
    } else {
        place.text(cx)?
    };
    // A `null` that is no member of an object has the text `null`.
    let null = match steps.split_last() {
        Some((JsonStep::Index(index), parent)) => {
            let range = format!("{}[{index}:{}]", path_text(parent).unwrap_or_default(), index.saturating_add(1));
            sql!(cx, r"REGEXP_EXTRACT(JSON_QUERY($0, $1), '^\[(null)\]', 1)", place.json, string(cx, &range))?
        }
        None => sql!(cx, r"REGEXP_EXTRACT($0, '^\s*(null)\b', 1)", place.json)?,
        _ => return Ok(text),
    };
    sql!(cx, "COALESCE($0, $1)", text, null)
}

/// A path with a wildcard gives NULL, its one match or an array of them. A member that is `null` is no match.
fn matches<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>, place: Place<'a>, steps: &[JsonStep<'a>]) -> Result<Sql<'a>> {
    let wildcards = steps.iter().filter(|step| **step == JsonStep::Each).count();
    if wildcards > 1 || steps.windows(2).any(|pair| matches!(pair, [JsonStep::Index(_), JsonStep::Each])) {
        return Err(cx.refuse(call, "the source nests the matches of this path in a way that Flink cannot"));
    }
    let all = match steps.last() {
        Some(JsonStep::Key(key)) => {
            // While the path is followed, such a member has another name.
            let null = string(cx, &format!(r#"(?<="\Q{key}\E)(?="\s*:\s*null)"#));
            let json = sql!(cx, r"REGEXP_REPLACE($0, $1, '\u0000')", place.json, null)?;
            sql!(cx, r#"REPLACE($0, '\u0000":', '":')"#, Place { json, ..place }.tree(cx)?)?
        }
        _ => place.tree(cx)?,
    };
    let brackets =
        sql!(cx, r"CASE JSON_VALUE($0, '$.length()') WHEN '1' THEN '(?s)\[(.+)\]' ELSE '(?s)(\[.+\])' END", all)?;
    sql!(cx, "REGEXP_EXTRACT($0, $1, 1)", place.checked(cx, all, true)?, brackets)
}
