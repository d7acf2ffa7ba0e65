//! Spark's functions of JSON text, CSV text and URLs.

use ir::op::CollectionOp;
use ir::op::JsonOp::{self, *};
use ir::pattern::{JsonPath, JsonStep, Pattern};
use ir::{Arena, ExprRef, OnError, Op, Result, Type};

use crate::function::Param::Any;
use crate::function::Returns::With;
use crate::function::{Call, Function, Param, Returns, STRING, function};

const TEXT: Returns = Returns::Is(Type::String);

const fn row(names: &'static str, op: JsonOp, params: &'static [Param], returns: Returns) -> Function {
    function(names, Op::Json(op), params, returns)
}

pub const FUNCTIONS: crate::function::Tables = &[ROWS];
pub const SPELLINGS: crate::spelling::SpellingTables = &[];

const ROWS: &[Function] = &[
    row("get_json_object", Extract, &[STRING, STRING], TEXT).read(extract),
    row("json_array_length", ArrayLength, &[STRING], Returns::Is(Type::Int)),
    row("json_object_keys", ObjectKeys, &[STRING], Returns::Is(Type::Array(&Type::String))),
    row("from_json", Parse, &[STRING, STRING], With(schema))
        .read(|call| Ok(call.with_args(&call.args[..1]).finish_as(Parse, known_schema(&call)?)))
        .unread(|arena, call| vec![call.args[0], arena.string(arena.str(&schema_text(call.ty)))]),
    row("to_json", Write { null_fields: false }, &[Any], TEXT).total(),
    row("to_json", Write { null_fields: true }, &[Any, Param::Map], TEXT)
        .when(keeps_null_fields)
        .total()
        .read(|call| Ok(call.with_args(&call.args[..1]).finish()))
        .unread(|arena, call| {
            let (option, ty) =
                (KEEP_NULL_FIELDS.map(|text| arena.string(text)), Type::Map(&Type::String, &Type::String));
            vec![call.args[0], arena.call(CollectionOp::Map, &option, ty)]
        }),
    row("parse_url", UrlPart, &[STRING, STRING, STRING], TEXT).requires(2).ansi(),
    row("url_encode", UrlEncode, &[STRING], TEXT).total(),
    row("url_decode", UrlDecode, &[STRING], TEXT).total().on_error(OnError::Raise),
    function("from_json", Op::Own("spark.from_json"), &[STRING, STRING, Param::Map], With(schema)),
    function("to_json", Op::Own("spark.to_json"), &[Any, Param::Map], TEXT),
    function("schema_of_json", Op::Own("spark.schema_of_json"), &[STRING, Param::Map], TEXT).requires(1),
    function("from_csv", Op::Own("spark.from_csv"), &[STRING, STRING, Param::Map], With(schema)).requires(2),
    function("to_csv", Op::Own("spark.to_csv"), &[Any, Param::Map], TEXT).requires(1),
    function("schema_of_csv", Op::Own("spark.schema_of_csv"), &[STRING, Param::Map], TEXT).requires(1),
];

const KEEP_NULL_FIELDS: [&str; 2] = ["ignoreNullFields", "false"];

fn keeps_null_fields(call: &Call<'_>) -> bool {
    let options = call.args[1];
    let is = |(arg, wanted): (&ExprRef<'_>, &str)| arg.string().is_some_and(|text| text.eq_ignore_ascii_case(wanted));
    options.is(CollectionOp::Map) && options.args.len() == 2 && options.args.iter().zip(KEEP_NULL_FIELDS).all(is)
}

fn schema<'a>(call: &Call<'a>) -> Type<'a> {
    known_schema(call).unwrap_or(Type::Unknown)
}

fn known_schema<'a>(call: &Call<'a>) -> Result<Type<'a>> {
    let ty = call.args[1].string().and_then(|text| call.read_type(text));
    ty.filter(|ty| ty.is_nested()).ok_or_else(|| call.refuse("its schema is not a string constant in DDL form"))
}

fn schema_text(ty: Type<'_>) -> String {
    match ty {
        Type::Array(element) => format!("array<{}>", schema_text(*element)),
        Type::Map(key, value) => format!("map<{key},{}>", schema_text(*value)),
        Type::Struct(fields) => {
            let field = |field: &ir::Field<'_>| match field.name.text {
                name if is_word(name) => format!("{name}:{}", schema_text(field.ty)),
                name => format!("`{}`:{}", name.replace('`', "``"), schema_text(field.ty)),
            };
            format!("struct<{}>", fields.iter().map(field).collect::<Vec<_>>().join(","))
        }
        plain => plain.to_string(),
    }
}

fn is_word(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

fn extract(call: Call<'_>) -> Result<ExprRef<'_>> {
    let written = call.args[1];
    match written.string().and_then(|text| parse_path(call.arena, text)) {
        Some(path) => {
            Ok(call.with_args(&[call.args[0], call.arena.pattern(Pattern::JsonPath(path), written)]).finish())
        }
        None if written.string().is_some_and(|text| !text.trim_start().starts_with('$')) => {
            Ok(call.arena.alloc(call.arena.null(Type::String).at(call.span)))
        }
        None => Ok(call.finish()),
    }
}

/// `None` for a path with other steps than the IR has, or with blanks that Spark skips.
fn parse_path<'a>(arena: &'a Arena, text: &'a str) -> Option<JsonPath<'a>> {
    let mut steps = arena.list(4);
    let mut rest = text.strip_prefix('$')?;
    while !rest.is_empty() {
        let (step, after) = if let Some(quoted) = rest.strip_prefix("['") {
            let (key, after) = quoted.split_once("']").filter(|(key, _)| !key.contains(['\'', '?']))?;
            (JsonStep::Key(key), after)
        } else if let Some(subscript) = rest.strip_prefix('[') {
            match subscript.split_once(']').filter(|(index, _)| !index.starts_with('+'))? {
                ("*", after) => (JsonStep::Each, after),
                (index, after) => (JsonStep::Index(index.parse().ok()?), after),
            }
        } else {
            let named = rest.strip_prefix('.')?;
            let (key, after) = named.split_at(named.find(['.', '[']).unwrap_or(named.len()));
            (JsonStep::Key(key), after)
        };
        if matches!(step, JsonStep::Key(key) if !key.starts_with(|first: char| first != '*' && !first.is_whitespace()))
        {
            return None;
        }
        steps.push(step);
        rest = after;
    }
    Some(JsonPath(steps.into_bump_slice()))
}

pub fn path_text(path: &JsonPath<'_>) -> String {
    let step = |step: &JsonStep<'_>| match step {
        JsonStep::Key(key) if key.contains(['.', '[']) => format!("['{key}']"),
        JsonStep::Key(key) => format!(".{key}"),
        JsonStep::Index(index) => format!("[{index}]"),
        JsonStep::Each => "[*]".to_owned(),
    };
    format!("${}", path.0.iter().map(step).collect::<String>())
}
