//! Flink's functions of JSON text and URLs.

use ir::Op::Json;
use ir::op::JsonOp::{self, *};
use ir::op::{AggregateOp, Comparison, LogicOp, TextOp};
use ir::{CastError, ExprRef, OnError, Op, Result, Type};

use super::FLINK_2;
use crate::common::json::*;
use crate::function::Param::Any;
use crate::function::{BOOLEAN, Call, Function, Returns, STRING, Tables, function};
use crate::own;
use crate::spelling::{Spelling, SpellingTables, recipe};

pub const FUNCTIONS: Tables = &[ROWS];
pub const SPELLINGS: SpellingTables = &[RECIPES];

const fn standard(names: &'static str, op: JsonOp, returns: Returns) -> Function {
    row(names, op, &[Any], returns).repeats()
}

const SORTED: JsonOp = WriteSorted { fields: true };
const VARIANT: Returns = Returns::Is(Type::Own("VARIANT"));
const NO_VARIANT: &str = "its `VARIANT` is Flink's own";

const ROWS: &[Function] = &[
    standard("json_value", Scalar { whole: true }, TEXT).read(json_value),
    standard("json_query", SortedTree, TEXT).read(json_query),
    standard("json_exists", Value, TRUTH).read(json_exists),
    row("is json", Value, &[STRING, STRING], TRUTH).read(is_json).never_null(),
    standard("json_object", Write { null_fields: true }, TEXT)
        .read(|call| object(call, |it| member(call, it), |key, _| key)),
    standard("json_array", ArrayOf { nulls: false }, TEXT).read(|call| array(call, |it| member(call, it))),
    row("json_string", SORTED, &[Any], TEXT).total().read(|call| match call.ty(0).is_float() {
        true => Ok(call.arena.alloc(number(call, call.args[0]).at(call.span))),
        false => Ok(call.with_args(&[writable(call, call.args[0])?]).finish()),
    }),
    row("json", Document, &[STRING], Returns::Is(Type::Json)).read(sorted_document).since(FLINK_2),
    function("json_arrayagg", Op::Aggregate(AggregateOp::List), &[Any, STRING], TEXT).read(array_of_rows),
    function("json_objectagg", Op::Aggregate(AggregateOp::Map), &[STRING, Any, STRING], TEXT).read(object_of_rows),
    own!("flink", "json_quote", &[STRING], TEXT, "only Flink escapes `/` and all that is not ASCII").since(FLINK_2),
    own!("flink", "json_unquote", &[STRING], TEXT, "it decodes escapes by rules of its own").since(FLINK_2),
    own!("flink", "parse_json", &[STRING, BOOLEAN], VARIANT, NO_VARIANT).requires(1).since(FLINK_2),
    own!("flink", "try_parse_json", &[STRING, BOOLEAN], VARIANT, NO_VARIANT).requires(1).since(FLINK_2),
    row("parse_url", WebUrlPart, &[STRING, STRING, STRING], TEXT).requires(2),
    row("url_encode", UrlEncode, &[STRING], TEXT).total().since(FLINK_2),
    row("url_decode", UrlDecode, &[STRING], TEXT).on_error(OnError::Null).since(FLINK_2),
];

const RECIPES: &[Spelling] = &[
    recipe(Json(UrlEncode), "URL_ENCODE($0)").since(FLINK_2),
    recipe(Json(UrlDecode), "URL_DECODE($0)").since(FLINK_2),
];

/// In lax mode every failure is an empty result, and otherwise an error.
fn event(is_lax: bool) -> &'static str {
    if is_lax { "EMPTY" } else { "ERROR" }
}

fn json_value(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (arena, clauses) = (call.arena, Clauses::of(&call)?);
    let (ty, (document, steps, is_lax)) = (clauses.returning(arena), clauses.place(&call)?);
    let mut text = at(&call, Scalar { whole: true }, document, steps);
    // Flink 1.20 respells numbers as doubles.
    if !call.since(FLINK_2) && ty == Type::String {
        let standard = arena.call(Standard, &[document], Type::String);
        text =
            arena.case(&[arena.call(LogicOp::IsNotNull, &[text], Type::Boolean), at(&call, Extract, standard, steps)]);
    }
    // A value of another kind fails the job.
    let value = arena.coerce(text, ty, CastError::Raise);
    let default = |is_lax| clauses.default(event(is_lax)).map(|default| call.coerce(default, ty));
    let Some(fallback) = default(is_lax) else { return Ok(arena.alloc(value.at(call.span))) };
    let mut value = first_of(arena, &[value, fallback]);
    // The document `null` is an error in either mode.
    if is_lax {
        let is_null = arena.call(LogicOp::Compare(Comparison::Equal), &[document, arena.string("null")], Type::Boolean);
        value = arena.case(&[is_null, default(false).unwrap_or(arena.null(ty)), value]);
    }
    Ok(unless_null(&call, document, value))
}

fn json_query(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (arena, clauses) = (call.arena, Clauses::of(&call)?);
    let (document, steps, is_lax) = clauses.place(&call)?;
    if clauses.has("WITH ") || clauses.returning(arena) != Type::String {
        return Err(call.refuse("only a result without a wrapper, as text, is translated"));
    }
    let tree = at(&call, SortedTree, document, steps);
    let is_asked = |(kind, _): &(&str, &str)| clauses.has(&format!("EMPTY {kind} ON {}", event(is_lax)));
    let default = [("ARRAY", "[]"), ("OBJECT", "{}")].into_iter().find(is_asked);
    Ok(match default {
        Some((_, text)) => unless_null(&call, document, first_of(arena, &[tree, arena.string(text)])),
        None => arena.alloc(tree.at(call.span)),
    })
}

/// A `null` counts as missing.
fn json_exists(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (arena, clauses) = (call.arena, Clauses::of(&call)?);
    let (document, steps, is_lax) = clauses.place(&call)?;
    if !is_lax && (clauses.has("TRUE") || clauses.has("UNKNOWN")) {
        return Err(call.refuse("other engines cannot tell a missing value from a `null` as it does"));
    }
    let value = match steps.last() {
        Some(ir::pattern::JsonStep::Key(_)) => {
            at(&call, Extract, arena.call(Standard, &[document], Type::String), steps)
        }
        _ => arena.call(LogicOp::NullIf, &[at(&call, Value, document, steps), arena.string("null")], Type::String),
    };
    Ok(unless_null(&call, document, arena.call(LogicOp::IsNotNull, &[value], Type::Boolean)))
}

fn is_json(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (arena, json) = (call.arena, at(&call, Value, call.args[0], &[]));
    let test = match call.args[1].string() {
        Some("OBJECT") => starts_with(arena, json, "{"),
        Some("ARRAY") => starts_with(arena, json, "["),
        Some("SCALAR") => arena.call(TextOp::RegexMatches, &[json, arena.string(r"^[^\[{]")], Type::Boolean),
        _ => return Ok(call.with_args(&[json]).finish_as(LogicOp::IsNotNull, Type::Boolean)),
    };
    Ok(call.with_args(&[test]).finish_as(LogicOp::Is(true), Type::Boolean))
}

fn sorted_document(call: Call<'_>) -> Result<ExprRef<'_>> {
    let forms = [SortedTree, Value].map(|op| at(&call, op, call.args[0], &[]));
    Ok(embedded(call.arena, first_of(call.arena, &forms)))
}

fn writable<'a>(call: Call<'a>, value: ExprRef<'a>) -> Result<ExprRef<'a>> {
    match value.ty.contains(&|ty| ty.is_temporal() || ty.is_float()) {
        true => Err(call.refuse("Flink writes times, and floats that it collects, as JSON in forms of its own")),
        false => Ok(value),
    }
}

/// The JSON of a float.
fn number<'a>(call: Call<'a>, float: ExprRef<'a>) -> ExprRef<'a> {
    let spelled = LogicOp::Spell(ir::op::Spelling::AsDecimal);
    let text = call.arena.call(spelled, &[call.coerce(float, Type::Double)], Type::String);
    call.arena.alloc(text.nullable_if(float.nullable))
}

fn member<'a>(call: Call<'a>, value: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let arena = call.arena;
    if value.ty.is_float() {
        return Ok(embedded(arena, number(call, value)));
    }
    Ok(match writable(call, value)? {
        _ if is_call_of(value, &["json_object", "json_array"]) => embedded(arena, value),
        _ if value.ty.is_nested() => embedded(arena, arena.call(SORTED, &[value], Type::String)),
        _ => value,
    })
}

fn array_of_rows(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (arena, value) = (call.arena, writable(call, call.args[0])?);
    let op = if Clauses::of(&call)?.has("NULL ON NULL") { AggregateOp::ListWithNulls } else { AggregateOp::List };
    let list = arena.aggregate(op, &[value], Type::Array(&value.ty));
    Ok(call.with_args(&[arena.alloc(list.nullable_if(false))]).finish_as(SORTED, Type::String))
}

fn object_of_rows(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (arena, mut key, value) = (call.arena, call.args[0], writable(call, call.args[1])?);
    if Clauses::of(&call)?.has("ABSENT ON NULL") {
        key = arena.case(&[arena.call(LogicOp::IsNotNull, &[value], Type::Boolean), key]);
    }
    let map = arena.aggregate(AggregateOp::Map, &[key, value], Type::Map(&Type::String, &value.ty));
    let forms = [arena.call(SORTED, &[map], Type::String), arena.string("{}")];
    Ok(call.with_args(&forms).finish_as(LogicOp::Coalesce, Type::String))
}
