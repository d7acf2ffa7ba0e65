//! Trino's functions of JSON and URLs, and its casts to and from `JSON`.

use ir::op::JsonOp::{self, *};
use ir::op::UrlField::{Fragment, Host, Path, Protocol, Query};
use ir::op::{CollectionOp, LogicOp, TextOp};
use ir::pattern::JsonStep;
use ir::{CastError, Expr, ExprKind, ExprRef, OnError, Op, Result, Type};

use super::TRINO;
use crate::common::json::*;
use crate::function::Param::{Any, OneOf};
use crate::function::{BIGINT, Call, Function, Param, Returns, STRING, Tables};
use crate::own;
use crate::spelling::SpellingTables;

pub const FUNCTIONS: Tables = &[ROWS];
pub const SPELLINGS: SpellingTables = &[];

const DOCUMENT: Param = OneOf(&[Type::String, Type::Json]);
const JSON: Returns = Returns::Is(Type::Json);
const NUMBER: Returns = Returns::Is(Type::BigInt);

const fn standard(names: &'static str, op: JsonOp, returns: Returns) -> Function {
    row(names, op, &[Any], returns).repeats().since(TRINO)
}

const ROWS: &[Function] = &[
    row("json_extract", Value, &[DOCUMENT, STRING], JSON).read(|call| Ok(at_path(call)?.finish())),
    row("json_extract_scalar", Scalar { whole: false }, &[DOCUMENT, STRING], TEXT)
        .read(|call| Ok(at_path(call)?.finish())),
    row("json_parse", Document, &[STRING], JSON).total().on_error(OnError::Raise),
    row("json_format", Format, &[Param::Is(Type::Json)], TEXT).total(),
    row("json_array_length", ArrayLength, &[DOCUMENT], Returns::Is(Type::Int)).read(length).widened(Type::BigInt),
    row("json_size", Value, &[DOCUMENT, STRING], NUMBER).read(size),
    row("json_array_contains", Elements, &[DOCUMENT, Any], TRUTH).read(contains),
    own!(
        "trino",
        "json_array_get",
        &[DOCUMENT, BIGINT],
        JSON,
        "it gives a string without quotes as JSON, which it is not"
    ),
    row("is_json_scalar", Value, &[DOCUMENT], TRUTH).read(is_scalar),
    row("format json", Document, &[STRING], JSON).total().on_error(OnError::Raise).since(TRINO),
    standard("json_value", Convert, TEXT).read(json_value),
    standard("json_query", Value, TEXT).read(json_query),
    standard("json_exists", Value, TRUTH).read(json_exists),
    standard("json_object", Write { null_fields: true }, TEXT).read(|call| object(call, |it| member(call, it), bucket)),
    standard("json_array", ArrayOf { nulls: false }, TEXT).read(|call| array(call, |it| member(call, it))),
    row("url_extract_protocol", UrlField(Protocol), &[STRING], TEXT),
    row("url_extract_host", UrlField(Host), &[STRING], TEXT),
    row("url_extract_path", UrlField(Path), &[STRING], TEXT),
    row("url_extract_query", UrlField(Query), &[STRING], TEXT),
    row("url_extract_fragment", UrlField(Fragment), &[STRING], TEXT),
    row("url_extract_port", UrlPort, &[STRING], NUMBER),
    row("url_extract_parameter", UrlParameter, &[STRING, STRING], TEXT),
    row("url_encode", UrlEncode, &[STRING], TEXT).total(),
    row("url_decode", UrlDecode, &[STRING], TEXT).total().on_error(OnError::Raise),
];

/// The call with its path parsed if that is a constant. A number is an index and a key alike.
fn at_path(call: Call<'_>) -> Result<Call<'_>> {
    let Some(path) = call.args[1].string() else { return Ok(call) };
    let Some(steps) = standard_steps(call.arena, path) else { return Ok(call) };
    let either = |&step| match step {
        JsonStep::Index(index) => JsonStep::IndexOrKey(index),
        JsonStep::Key(key) => {
            let number = key.parse().ok().filter(|number: &u32| number.to_string() == key);
            number.map_or(step, JsonStep::IndexOrKey)
        }
        other => other,
    };
    Ok(with_path(call, call.arena.collect(steps.iter().map(either))))
}

fn as_standard<'a>(call: &Call<'a>, document: ExprRef<'a>) -> ExprRef<'a> {
    if document.ty == Type::Json { document } else { call.arena.call(Standard, &[document], Type::String) }
}

fn length(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(call.with_args(&[as_standard(&call, call.args[0])]).finish())
}

fn size(call: Call<'_>) -> Result<ExprRef<'_>> {
    let arena = call.arena;
    let value = arena.alloc(at_path(call)?.node(Value, Type::Json).at(ir::Span::NONE));
    let keys = arena.call(ObjectKeys, &[value], Type::Array(&Type::String));
    let sizes = [
        arena.call(ArrayLength, &[value], Type::Int),
        arena.call(CollectionOp::Size { null_is_minus_one: false }, &[keys], Type::Int),
        arena.case(&[arena.call(LogicOp::IsNotNull, &[value], Type::Boolean), arena.integer(0)]),
    ];
    Ok(arena.coerce(arena.alloc(first_of(arena, &sizes).at(call.span)), Type::BigInt, CastError::Lenient))
}

/// An element must be of the value's own kind, so that their JSON is equal.
fn contains(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (arena, value) = (call.arena, call.args[1]);
    if !(value.ty.is_integer() || matches!(value.ty, Type::String | Type::Boolean | Type::Double)) {
        return Err(call.refuse("only a value that is text, a boolean, an integer or a double is translated"));
    }
    let elements = arena.call(Elements, &call.args[..1], Type::Array(&Type::String));
    let wanted = arena.call(Write { null_fields: true }, &[value], Type::String);
    Ok(call.with_args(&[elements, wanted]).finish_as(CollectionOp::Contains, Type::Boolean))
}

fn is_scalar(call: Call<'_>) -> Result<ExprRef<'_>> {
    let json = at(&call, Value, call.args[0], &[]);
    Ok(call.with_args(&[json, call.arena.string(r"^[^\[{]")]).finish_as(TextOp::RegexMatches, Type::Boolean))
}

/// The JSON at a path of the standard. In lax mode, a key looks into the elements of an array, and the first element of
/// what is no array is itself. Several matches are an error, unless `any` will do.
fn found<'a>(call: &Call<'a>, clauses: &Clauses<'a>, any: bool) -> Result<ExprRef<'a>> {
    let (arena, (document, steps, is_lax)) = (call.arena, clauses.place(call)?);
    let mut forms = vec![at(call, Value, document, steps)];
    for (position, step) in steps.iter().enumerate().filter(|_| is_lax) {
        let (before, after) = steps.split_at(position);
        let (other, may_be_array) = match step {
            JsonStep::Key(_) => ([before, &[JsonStep::Each], after].concat(), any),
            JsonStep::Index(0) => ([before, &after[1..]].concat(), after.len() > 1),
            _ => continue,
        };
        let json = at(call, Value, document, &other);
        let unless_array = [json, arena.string(r"(?s)^[^\[].*")];
        forms.push(if may_be_array { json } else { arena.call(TextOp::RegexFirst, &unless_array, Type::String) });
    }
    Ok(first_of(arena, &forms))
}

const TWO_DEFAULTS: &str = "other engines cannot tell an empty result from an error";

fn json_value(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (arena, clauses) = (call.arena, Clauses::of(&call)?);
    let (ty, (document, _, is_lax)) = (clauses.returning(arena), clauses.place(&call)?);
    let json = found(&call, &clauses, false)?;
    let value = converted(&call, embedded(arena, json), ty, OnError::Null)?;
    let [empty, error] = ["EMPTY", "ERROR"].map(|event| clauses.default(event).map(|value| call.coerce(value, ty)));
    let empty = empty.filter(|_| is_lax);
    if empty.or(error).is_none() {
        return Ok(arena.alloc(value.at(call.span)));
    }
    let is = |op, value| arena.call(op, &[value], Type::Boolean);
    let null = arena.null(ty);
    let is_null = arena.call(LogicOp::Compare(ir::op::Comparison::Equal), &[json, arena.string("null")], Type::Boolean);
    let mut arms = vec![arena.call(LogicOp::Or, &[is(LogicOp::IsNull, document), is_null], Type::Boolean), null];
    if is_lax {
        let is_empty = [is(LogicOp::IsNull, json), is(LogicOp::IsNotNull, at(&call, Value, document, &[]))];
        arms.extend([arena.call(LogicOp::And, &is_empty, Type::Boolean), empty.unwrap_or(null)]);
    }
    arms.push(error.map_or(value, |error| first_of(arena, &[value, error])));
    Ok(arena.alloc(arena.case(&arms).at(call.span)))
}

fn json_query(call: Call<'_>) -> Result<ExprRef<'_>> {
    let clauses = Clauses::of(&call)?;
    if clauses.has("EMPTY ARRAY") || clauses.has("EMPTY OBJECT") {
        return Err(call.refuse(TWO_DEFAULTS));
    }
    if clauses.has("WITH ") || clauses.has("OMIT") || clauses.returning(call.arena) != Type::String {
        return Err(call.refuse("only a result without a wrapper, as text with its quotes, is translated"));
    }
    Ok(call.arena.alloc(found(&call, &clauses, false)?.at(call.span)))
}

fn json_exists(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (arena, clauses) = (call.arena, Clauses::of(&call)?);
    if clauses.has("TRUE") || clauses.has("UNKNOWN") {
        return Err(call.refuse(TWO_DEFAULTS));
    }
    let exists = arena.call(LogicOp::IsNotNull, &[found(&call, &clauses, true)?], Type::Boolean);
    Ok(unless_null(&call, clauses.place(&call)?.0, exists))
}

fn member<'a>(call: Call<'a>, value: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let is_json = is_call_of(value, &["json_object", "json_array", "json_query"]);
    if is_json { Ok(embedded(call.arena, value)) } else { writable(call, value) }
}

/// Trino keeps an object's members in a Java `HashMap`, and writes them in the order of its buckets.
fn bucket(key: &str, keys: usize) -> usize {
    let hash = key.encode_utf16().fold(0u32, |hash, unit| hash.wrapping_mul(31).wrapping_add(unit.into()));
    (hash ^ hash >> 16) as usize % (keys * 4).div_ceil(3).next_power_of_two().max(16)
}

/// The value with each timestamp as the text that Trino writes for it.
fn writable<'a>(call: Call<'a>, value: ExprRef<'a>) -> Result<ExprRef<'a>> {
    fn with_text<'a>(arena: &'a ir::Arena, ty: Type<'a>) -> Type<'a> {
        let inner = |ty: &Type<'a>| arena.alloc(with_text(arena, *ty));
        match ty {
            Type::Array(element) => Type::Array(inner(element)),
            Type::Map(key, value) => Type::Map(key, inner(value)),
            Type::Struct(all) => {
                Type::Struct(arena.collect(all.iter().map(|it| ir::Field { ty: *inner(&it.ty), ..*it })))
            }
            _ if ty.is_timestamp() => Type::String,
            _ => ty,
        }
    }
    if !value.ty.contains(&Type::is_timestamp) {
        return Ok(value);
    }
    let mut part = call.with_args(&[value]);
    part.span = ir::Span::NONE;
    call.semantics.convert(part, with_text(call.arena, value.ty), CastError::Raise)
}

fn converted<'a>(call: &Call<'a>, json: ExprRef<'a>, to: Type<'a>, on_error: OnError) -> Result<ExprRef<'a>> {
    if to.contains(&|ty| ty.is_temporal() || matches!(ty, Type::Binary | Type::Own(_))) {
        return Err(call.refuse(format!("JSON as {to} is not translated")));
    }
    let kind = ExprKind::Call { op: Convert.into(), on_error, spelling: "CAST" };
    Ok(call.arena.alloc(Expr::new(kind, call.arena.slice(&[json]), to)))
}

/// A cast of the call's argument from or to `JSON`.
pub fn cast<'a>(call: Call<'a>, to: Type<'a>, on_error: CastError) -> Result<ExprRef<'a>> {
    let value = call.args[0];
    if value.ty == to || value.ty == Type::Null {
        return call.cast(to, on_error);
    }
    if value.ty == Type::Json {
        let on_error = if on_error == CastError::Null { OnError::Null } else { OnError::Raise };
        return Ok(call.arena.alloc(converted(&call, value, to, on_error)?.at(call.span)));
    }
    let is_row = |ty| matches!(ty, Type::Struct(_));
    let op = match value.ty.contains(&is_row) && !call.since(TRINO) {
        true => Op::Own("presto.row as JSON"),
        false => WriteSorted { fields: false }.into(),
    };
    let kind = ExprKind::Call { op, on_error: OnError::Lenient, spelling: "CAST" };
    let written = Expr::new(kind, call.arena.slice(&[writable(call, value)?]), to);
    Ok(call.arena.alloc(written.at(call.span).nullable_if(value.nullable)))
}
