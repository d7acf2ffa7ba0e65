//! The operations on standard JSON that give less or more than a value's text.

use dialects::flink::FLINK_2;
use ir::op::JsonOp;
use ir::pattern::JsonStep;
use ir::{Assumption, ExprRef, Result, Type};

use super::extract::path_text;
use crate::decompose::json::by_path::any_alternative;
use crate::decompose::json::place::{Detail, Place};
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: JsonOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (arena, place) = (cx.arena, Place::of(cx, call)?);
    let document = cx.expr(place.document)?;
    let keeps_numbers = |cx: &Lowering<'a>| {
        cx.since(FLINK_2) || Detail::Number.is_enough(cx, call) || cx.assumes(Assumption::CanonicalJson)
    };
    any_alternative(cx, place, |cx, steps| {
        let text = path_text(steps).ok_or_else(|| cx.refuse(call, "Flink's paths cannot name one of its keys"))?;
        let path = cx.quoted(&text);
        match op {
            JsonOp::SortedTree if cx.since(FLINK_2) || cx.assumes(Assumption::CanonicalJson) => {
                sql!(cx, "JSON_QUERY($0, $1)", document, path)
            }
            JsonOp::SortedTree => {
                Err(cx.refuse(call, "this version keeps the keys' order").unless(Assumption::CanonicalJson))
            }
            JsonOp::Scalar { .. } if keeps_numbers(cx) => sql!(cx, "JSON_VALUE($0, $1)", document, path),
            JsonOp::Scalar { .. } => {
                Err(cx.refuse(call, "this version respells numbers").unless(Assumption::CanonicalJson))
            }
            // Its spelling does not show.
            _ if steps.is_empty() && (call.span.is_none() || Detail::Value.is_enough(cx, call)) => {
                sql!(cx, "CASE WHEN $0 IS JSON THEN TRIM($0) END", document)
            }
            _ => {
                let standard = arena.call(JsonOp::Standard, &[place.document], Type::String);
                let text = cx.expr(arena.call(JsonOp::Extract, &[standard, arena.json_path(steps)], Type::String))?;
                if steps.contains(&JsonStep::Each) {
                    return Ok(text);
                }
                // In an array, a string shows its quotes. Flink takes `null` for missing.
                let zeroed = sql!(cx, r"REGEXP_REPLACE($0, '\bnull(?=\s*[,\]}])', '0')", document)?;
                let string = sql!(
                    cx,
                    r#"REGEXP_EXTRACT(JSON_QUERY($0, $1 WITH ARRAY WRAPPER), '^\[(".*)\]', 1)"#,
                    document,
                    path
                )?;
                sql!(cx, "COALESCE($0, $1, CASE WHEN JSON_EXISTS($2, $3) THEN 'null' END)", string, text, zeroed, path)
            }
        }
    })
}

/// `Convert` to an array of text. A fraction in it, which the source spells in a way of its own, fails the job.
pub fn texts<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let place = Place::of(cx, call)?;
    let document = cx.expr(place.document)?;
    let array = any_alternative(cx, place, |cx, steps| {
        let path = path_text(steps).ok_or_else(|| cx.refuse(call, "Flink's paths cannot name one of its keys"))?;
        sql!(cx, "JSON_QUERY($0, $1)", document, cx.quoted(&path))
    })?;
    let array = super::failing_on(cx, array, r"^(?=.*[\[,]-?\d+[.E])")?;
    sql!(cx, "JSON_QUERY($0, '$' RETURNING ARRAY<STRING>)", array)
}
