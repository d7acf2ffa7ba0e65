//! JSON on a target whose one way into a document is `get_json_object`, which gives a value's text.

use ir::op::{CollectionOp, Indexing, JsonOp, TextOp};
use ir::pattern::{JsonStep, ReplacementPart};
use ir::{Expr, ExprRef, Result, Type};

use super::Build;
use super::place::{Detail, Place, STRING};
use crate::lower::Lowering;
use crate::sql::Sql;

/// Gives the text at a path without `IndexOrKey`, or NULL for a member that is `null`.
pub type Get = for<'a> fn(&mut Lowering<'a>, Sql<'a>, &[JsonStep<'a>]) -> Result<Sql<'a>>;

/// The first of a place's alternatives that finds something.
pub fn any_alternative<'a>(
    cx: &mut Lowering<'a>,
    place: Place<'a>,
    mut read: impl FnMut(&mut Lowering<'a>, &'a [JsonStep<'a>]) -> Result<Sql<'a>>,
) -> Result<Sql<'a>> {
    let found = place.alternatives(cx).into_iter().map(|steps| read(cx, steps)).collect::<Result<Vec<_>>>()?;
    if let [only] = found[..] { Ok(only) } else { sql!(cx, "coalesce($0*)"; &found) }
}

/// `Scalar`. Each scalar, and each key, first becomes a string that starts with a mark, which no object or array has.
pub fn scalar<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>, get: Get) -> Result<Sql<'a>> {
    let (make, place) = (Build(cx.arena), Place::of(cx, call)?);
    if Detail::Number.is_enough(cx, call) && matches!(place.steps.last(), Some(JsonStep::Key(_))) {
        return cx.expr(make.at(JsonOp::Extract, make.text(JsonOp::Standard, &[place.document]), place.steps));
    }
    let text = marked(cx, place, r"true|false|-?\d[\d.eE+-]*", get)?;
    let parts = [cx.opaque(text, Type::String), make.string("^_")];
    let parts = [cx.arena.call(TextOp::Split, &parts, Type::Array(&Type::String)), cx.arena.integer(1)];
    cx.expr(make.text(CollectionOp::Element(Indexing::FromZero), &parts))
}

/// The text at a place, which starts with `_` if the value is a string or matches the regex.
pub fn marked<'a>(cx: &mut Lowering<'a>, place: Place<'a>, others: &str, get: Get) -> Result<Sql<'a>> {
    use ReplacementPart::{Group, Text};
    let (arena, parts) = (cx.arena, &[Text("\"_"), Group(1), Group(2), Text("\"")]);
    let document = cx.expr(Build(arena).replaced(
        arena.alloc(Expr { ty: Type::String, ..*place.document }),
        &format!("{STRING}|({others})"),
        parts,
    ))?;
    any_alternative(cx, place, |cx, steps| {
        let mark = |&step| match step {
            JsonStep::Key(key) => JsonStep::Key(arena.format(format_args!("_{key}"))),
            other => other,
        };
        get(cx, document, arena.collect(steps.iter().map(mark)))
    })
}

/// `null` if that is the value at the path, and NULL if there is none.
pub fn null_at<'a>(cx: &mut Lowering<'a>, document: Sql<'a>, steps: &[JsonStep<'a>], get: Get) -> Result<Sql<'a>> {
    let arena = cx.arena;
    let renamed = |&step| match step {
        JsonStep::Key(key) if key.contains("null") => JsonStep::Key(arena.str(&key.replace("null", "0"))),
        other => other,
    };
    let zero = get(cx, sql!(cx, "replace($0, 'null', '0')", document)?, arena.collect(steps.iter().map(renamed)))?;
    sql!(cx, "replace($0, '0', 'null')", zero)
}

/// Java's own coder, which Hive and Spark can call.
pub fn url_coder<'a>(cx: &mut Lowering<'a>, op: JsonOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let text = cx.repeatable(call.args[0])?;
    if op == JsonOp::UrlEncode {
        // Hive calls the method on NULL too.
        return sql!(
            cx,
            "CASE WHEN $0 IS NOT NULL THEN reflect('java.net.URLEncoder', 'encode', nvl($0, ''), 'UTF-8') END",
            text
        );
    }
    let sound = cx.quoted(r"^(?:[^%]|%\p{XDigit}{2})*+\z");
    sql!(
        cx,
        "CASE WHEN $0 RLIKE $1 THEN reflect('java.net.URLDecoder', 'decode', nvl($0, ''), 'UTF-8') END",
        text,
        sound
    )
}
