//! Hive's functions of JSON text and URLs.

use ir::op::JsonOp::*;
use ir::pattern::JsonStep;
use ir::{Arena, ExprRef, Result, Type};

use super::HIVE_4;
use crate::common::json::*;
use crate::function::{Call, Function, Returns, STRING, Tables};
use crate::own;
use crate::spelling::SpellingTables;

pub const FUNCTIONS: Tables = &[ROWS];
pub const SPELLINGS: SpellingTables = &[];

const ROWS: &[Function] = &[
    row("get_json_object", Gather, &[STRING, STRING], TEXT).read(gather),
    row("parse_url", WebUrlPart, &[STRING, STRING, STRING], TEXT).requires(2),
    own!("hive", "json_read", &[STRING, STRING], Returns::With(declared), "it reads by the rules of Hive's own SerDe")
        .since(HIVE_4),
];

fn declared<'a>(call: &Call<'a>) -> Type<'a> {
    call.args[1].string().and_then(|text| call.read_type(text)).unwrap_or(Type::Unknown)
}

/// Hive reads a key up to the first other character.
pub fn is_key_character(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter.is_ascii_whitespace() || "_-:".contains(letter)
}

fn gather(call: Call<'_>) -> Result<ExprRef<'_>> {
    let Some(path) = call.args[1].string() else { return Ok(call.finish()) };
    Ok(match steps(call.arena, path) {
        Some(steps) => with_path(call, steps).finish(),
        None => call.arena.alloc(call.arena.null(Type::String).at(call.span)),
    })
}

/// `None` for a path that finds nothing in any document.
fn steps<'a>(arena: &'a Arena, path: &'a str) -> Option<&'a [JsonStep<'a>]> {
    let mut steps = arena.list(4);
    let is_rooted = |rest: &&str| rest.is_empty() || rest.starts_with(['.', '[']);
    for (position, part) in path.strip_prefix('$').filter(is_rooted)?.trim_end_matches('.').split('.').enumerate() {
        if position > 0 {
            let key = &part[..part.find(|letter| !is_key_character(letter)).unwrap_or(part.len())];
            steps.push(JsonStep::Key(Some(key).filter(|key| !key.is_empty())?));
        }
        let before = steps.len();
        for (subscript, _) in part.split('[').skip(1).filter_map(|rest| rest.split_once(']')) {
            let index = subscript.parse().ok().filter(|_| !subscript.starts_with('+'));
            steps.extend(if subscript == "*" { Some(JsonStep::Each) } else { index.map(JsonStep::Index) });
        }
        if position == 0 && !part.is_empty() && steps.len() == before {
            return None;
        }
    }
    Some(steps.into_bump_slice())
}
