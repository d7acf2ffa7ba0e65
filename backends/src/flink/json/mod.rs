//! JSON text and URLs.

mod extract;
mod lenient;
mod parse;
mod urls;
mod write;

use std::fmt::Write as _;

use ir::op::JsonOp::{self, *};
use ir::{ExprRef, Result};

use super::by_table;
use super::text::string;
use crate::lower::Lowering;
use crate::sql::Sql;
use extract::Place;
use lenient::{EVERY_KEY, Reading, Top};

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
        Write { null_fields } => write::lower(cx, null_fields, call),
        UrlPart => urls::part(cx, call),
        UrlEncode | UrlDecode => by_table(cx, op, call),
    }
}

/// The object or array at the start of `text`. The job fails if `pattern` matches, which it may do only at the start:
/// Flink's parser then meets a word.
pub fn failing_on<'a>(cx: &Lowering<'a>, text: Sql<'a>, pattern: &str) -> Result<Sql<'a>> {
    let marked = sql!(cx, "REGEXP_REPLACE($0, $1, $2)", text, string(cx, pattern), string(cx, WOULD_DIFFER))?;
    sql!(cx, "JSON_QUERY($0, '$' ERROR ON ERROR)", marked)
}

/// A JSON string.
pub fn quoted(text: &str) -> String {
    let mut json = String::from('"');
    for letter in text.chars() {
        match "\"\\\u{8}\u{c}\n\r\t".find(letter) {
            Some(position) => json.extend(['\\', b"\"\\bfnrt"[position] as char]),
            None if letter < ' ' => _ = write!(json, "\\u{:04X}", u32::from(letter)),
            None => json.push(letter),
        }
    }
    json + "\""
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
