//! JSON text and URLs.

mod extract;
mod lenient;
mod parse;
mod standard;
mod write;

use ir::op::JsonOp::{self, *};
use ir::{Assumption, ExprRef, Result};

use super::by_table;
use super::text::string;
use crate::lower::Lowering;
use crate::sql::Sql;
use extract::Place;
use lenient::{EVERY_KEY, Reading, Top};

pub use crate::decompose::json::quoted;
pub use parse::{parse_member, parsed_keys};

/// What the job's error says before a text that Flink would read otherwise.
const WOULD_DIFFER: &str = "json_text_would_differ ";

pub fn lower<'a>(cx: &mut Lowering<'a>, op: JsonOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    match op {
        Member | Extract => extract::lower(cx, call),
        ArrayLength => {
            let root = Place::root(cx, call.args[0], Reading::of(Top::Array))?;
            root.guarded(cx, sql!(cx, "CARDINALITY(JSON_QUERY($0, '$' RETURNING ARRAY<STRING>))", root.json)?)
        }
        ObjectKeys => {
            let root = Place::root(cx, call.args[0], Reading { keys: EVERY_KEY, ..Reading::of(Top::Object) })?;
            root.guarded(cx, parse::keys(cx, root)?)
        }
        Parse => parse::lower(cx, call),
        Scalar { .. } | Value | SortedTree => standard::lower(cx, op, call),
        Gather if call.args[1].json_steps().is_some_and(<[_]>::is_empty) => {
            Err(cx.refuse(call, "Flink sorts the keys of the document"))
        }
        Convert if call.ty == ir::Type::Array(&ir::Type::String) && call.raises() => standard::texts(cx, call),
        Convert if call.ty.is_nested() => Err(cx.refuse(call, "Flink cannot convert each part of a document")),
        Elements | Members => {
            Err(cx.refuse(call, "Flink cannot take a JSON array or object apart into its values' JSON"))
        }
        Write { null_fields } if !call.args[0].ty.contains(&|ty| ty == ir::Type::Json) => {
            write::lower(cx, null_fields, call)
        }
        WriteSorted { fields } if write::is_native(cx, call.args[0].ty, fields) => {
            sql!(cx, "JSON_STRING($0)", cx.expr(call.args[0])?)
        }
        UrlPart if cx.assumes(Assumption::WebUrls) => cx.expr(cx.arena.call(WebUrlPart, call.args, call.ty)),
        WebUrlPart => {
            let args = cx.exprs(call.args)?;
            Ok(cx.function("PARSE_URL", args))
        }
        _ => by_table(cx, op, call),
    }
}

/// The object or array at the start of `text`. The job fails if `pattern` matches, which it may do only at the start:
/// Flink's parser then meets a word.
pub fn failing_on<'a>(cx: &Lowering<'a>, text: Sql<'a>, pattern: &str) -> Result<Sql<'a>> {
    let marked = sql!(cx, "REGEXP_REPLACE($0, $1, $2)", text, string(cx, pattern), string(cx, WOULD_DIFFER))?;
    sql!(cx, "JSON_QUERY($0, '$' ERROR ON ERROR)", marked)
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}

/// The step of a path to an object's member, if Flink's paths can name it.
pub fn key_step(key: &str) -> Option<String> {
    if is_word(key) {
        return Some(format!(".{key}"));
    }
    (!key.is_empty() && !key.contains(['"', '\'', '\\', ',']) && !key.contains(char::is_control))
        .then(|| format!("[\"{key}\"]"))
}
