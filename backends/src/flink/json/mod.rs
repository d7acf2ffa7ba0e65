//! JSON text and URLs.

mod extract;
mod parse;
mod urls;
mod write;

use std::fmt::Write as _;

use ir::op::JsonOp::{self, *};
use ir::{ExprRef, Result};

use super::by_table;
use crate::lower::Lowering;
use crate::sql::Sql;

pub use parse::{parse_member, parsed_keys};

pub fn lower<'a>(cx: &mut Lowering<'a>, op: JsonOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    match op {
        Member | Extract => extract::lower(cx, call),
        ArrayLength => {
            let json = extract::Place::root(cx, call.args[0])?.json;
            sql!(cx, "CARDINALITY(JSON_QUERY($0, '$' RETURNING ARRAY<STRING>))", json)
        }
        Parse => parse::lower(cx, call),
        Write { null_fields } => write::lower(cx, null_fields, call),
        UrlPart => urls::part(cx, call),
        ObjectKeys | UrlEncode | UrlDecode => by_table(cx, op, call),
    }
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
