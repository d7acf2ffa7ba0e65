//! JSON and URLs.

use dialects::hive::json::is_key_character;
use ir::op::JsonOp::{self, *};
use ir::pattern::{JsonPath, JsonStep};
use ir::{Assumption, ExprRef, Result, Span, Type};

use crate::decompose::json::by_path::{self, any_alternative};
use crate::decompose::json::place::{Detail, Place};
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: JsonOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    match op {
        Gather if call.args[1].pattern().is_some() => {
            let (document, steps) = (cx.expr(call.args[0])?, Place::of(cx, call)?.steps);
            gather(cx, document, steps)
        }
        Extract => {
            let place = Place::of(cx, call)?;
            // No array is a number.
            let is_plain =
                Detail::ScalarText.is_enough(cx, call) && place.steps.iter().all(is_key) && !place.steps.is_empty();
            let document = cx.expr(place.standard(cx))?;
            any_alternative(cx, place, |cx, steps| {
                if is_plain { gather(cx, document, steps) } else { text(cx, call, document, steps) }
            })
        }
        Scalar { .. } => by_path::scalar(cx, call, get),
        Value => value(cx, call),
        ArrayLength | ObjectKeys | Elements | Members => {
            Err(cx.refuse(call, "Hive cannot take a JSON array or object apart"))
        }
        Write { .. } | WriteSorted { .. } if call.args[0].ty == Type::String => {
            let text = cx.expr(call.args[0])?;
            quoted(cx, text)
        }
        Write { .. } | WriteSorted { .. } if call.args[0].ty == Type::Array(&Type::String) => {
            Err(cx.refuse(call, "Hive cannot quote each element of an array"))
        }
        UrlPart if cx.assumes(Assumption::WebUrls) => cx.expr(cx.arena.call(WebUrlPart, call.args, call.ty)),
        UrlEncode | UrlDecode => by_path::url_coder(cx, op, call),
        _ => cx.by_table(op, call),
    }
}

fn is_key(step: &JsonStep<'_>) -> bool {
    matches!(step, JsonStep::Key(_))
}

fn gather<'a>(cx: &mut Lowering<'a>, document: Sql<'a>, steps: &[JsonStep<'a>]) -> Result<Sql<'a>> {
    let is_odd = |step: &&JsonStep<'a>| matches!(step, JsonStep::Key(key) if key.is_empty() || !key.chars().all(is_key_character));
    if let Some(JsonStep::Key(key)) = steps.iter().find(is_odd) {
        return Err(cx.refuse_at(Span::NONE, "this path", format!("Hive's paths cannot name the key `{key}`")));
    }
    let path = dialects::spark::json::path_text(&JsonPath(cx.arena.slice(steps)));
    sql!(cx, "get_json_object($0, $1)", document, cx.quoted(&path))
}

/// The text of the one value at a path, or NULL for `null`. Hive would look for a key in the elements of an array, and
/// reads no document that is a scalar.
fn get<'a>(cx: &mut Lowering<'a>, document: Sql<'a>, steps: &[JsonStep<'a>]) -> Result<Sql<'a>> {
    if steps.is_empty() {
        let scalar = gather(cx, sql!(cx, r#"concat('{"v":', $0, '}')"#, document)?, &[JsonStep::Key("v")])?;
        return sql!(cx, "coalesce($0, $1)", gather(cx, document, steps)?, scalar);
    }
    let mut text = gather(cx, document, steps)?;
    let ends_keys = |&end: &usize| is_key(&steps[end]) && !steps.get(end + 1).is_some_and(is_key);
    for end in (1..steps.len()).filter(ends_keys) {
        let parent = gather(cx, document, &steps[..end])?;
        text = sql!(cx, "CASE WHEN $0 LIKE '{%' THEN $1 END", parent, text)?;
    }
    Ok(text)
}

fn text<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>, document: Sql<'a>, steps: &[JsonStep<'a>]) -> Result<Sql<'a>> {
    if steps.contains(&JsonStep::Each) {
        return Err(cx.refuse(call, "Hive flattens the matches of a wildcard, and leaves out `null`"));
    }
    let text = get(cx, document, steps)?;
    if steps.last().is_some_and(is_key) {
        return Ok(text);
    }
    let null = by_path::null_at(cx, document, steps, get)?;
    sql!(cx, "coalesce($0, $1)", text, null)
}

fn value<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let place = Place::of(cx, call)?;
    if place.steps.contains(&JsonStep::Each) {
        return Err(cx.refuse(call, "Hive flattens the matches of a wildcard, and leaves out `null`"));
    }
    let document = cx.repeatable(place.document)?;
    let text = any_alternative(cx, place, |cx, steps| get(cx, document, steps))?;
    let null = any_alternative(cx, place, |cx, steps| by_path::null_at(cx, document, steps, get))?;
    let marked = by_path::marked(cx, place, "(?!)", get)?;
    sql!(cx, "if(substr($0, 1, 1) = '_', $1, coalesce($2, $3))", marked, quoted(cx, text)?, text, null)
}

/// Hive's parser takes raw control characters, and its printer escapes them.
fn quoted<'a>(cx: &Lowering<'a>, text: Sql<'a>) -> Result<Sql<'a>> {
    let array = sql!(cx, r#"get_json_object(concat('["', regexp_replace($0, '["\\\\]', '\\\\$0'), '"]'), '$')"#, text)?;
    sql!(cx, "regexp_extract($0, '(?s).(.*).', 1)", array)
}
