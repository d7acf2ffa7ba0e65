//! Spark's functions of JSON text, CSV text and URLs.

use ir::op::JsonOp::*;
use ir::op::{CollectionOp, TextOp};
use ir::pattern::{JsonPath, JsonStep};
use ir::{Arena, CastError, ExprRef, OnError, Op, Result, Type};

use super::{SPARK_3_0, SPARK_3_1, SPARK_3_4, SPARK_4_0};
use crate::common::json::*;
use crate::function::Param::Any;
use crate::function::Returns::With;
use crate::function::{Call, Function, Param, Returns, STRING, function};
use crate::own;

const fn from_json(op: ir::op::JsonOp) -> Function {
    row("from_json", op, &[STRING, STRING], With(schema))
        .read(|call| Ok(call.with_args(&call.args[..1]).finish_as(call.op(), known_schema(&call)?)))
        .unread(|arena, call| vec![call.args[0], arena.string(arena.str(&schema_text(call.ty)))])
}

const OPTIONS: &str = "only Spark's JSON functions take options";
const CSV: &str = "only Spark has functions of CSV text";
const SCHEMA: &str = "only Spark infers a schema from text";
const VARIANT: Returns = Returns::Is(Type::Own("VARIANT"));
const NO_VARIANT: &str = "its `VARIANT` is Spark's own; `variant_get` of a direct `parse_json` is translated";

pub const FUNCTIONS: crate::function::Tables = &[ROWS];
pub const SPELLINGS: crate::spelling::SpellingTables = &[];

const ROWS: &[Function] = &[
    row("get_json_object", Extract, &[STRING, STRING], TEXT).read(extract),
    row("json_array_length", ArrayLength, &[STRING], Returns::Is(Type::Int)).since(SPARK_3_1),
    row("json_object_keys", ObjectKeys, &[STRING], Returns::Is(Type::Array(&Type::String))).since(SPARK_3_1),
    from_json(Parse).since(SPARK_3_0),
    from_json(ParseWhole).before(SPARK_3_0),
    row("to_json", Write { null_fields: false }, &[Any], TEXT).total(),
    row("to_json", Write { null_fields: true }, &[Any, Param::Map], TEXT)
        .when(keeps_null_fields)
        .since(SPARK_3_0)
        .total()
        .read(|call| Ok(call.with_args(&call.args[..1]).finish()))
        .unread(|arena, call| {
            let (option, ty) =
                (KEEP_NULL_FIELDS.map(|text| arena.string(text)), Type::Map(&Type::String, &Type::String));
            vec![call.args[0], arena.call(CollectionOp::Map, &option, ty)]
        }),
    row("parse_url", UrlPart, &[STRING, STRING, STRING], TEXT).requires(2).ansi(),
    row("try_parse_url", UrlPart, &[STRING, STRING, STRING], TEXT).requires(2).since(SPARK_4_0),
    row("url_encode", UrlEncode, &[STRING], TEXT).total().since(SPARK_3_4),
    row("url_decode", UrlDecode, &[STRING], TEXT).total().on_error(OnError::Raise).since(SPARK_3_4),
    row("try_url_decode", UrlDecode, &[STRING], TEXT).on_error(OnError::Null).since(SPARK_4_0),
    own!("spark", "variant_explode", &[Any], VARIANT, NO_VARIANT).since(SPARK_4_0),
    own!("spark", "variant_explode_outer", &[Any], VARIANT, NO_VARIANT).since(SPARK_4_0),
    row("variant_get, try_variant_get", Convert, &[Any, STRING, STRING], With(variant_type))
        .when(|call| is_call_of(call.args[0], &["parse_json", "try_parse_json"]) && !variant_type(call).is_nested())
        .read(variant_get)
        .since(SPARK_4_0),
    function("variant_get", Op::Own("spark.variant_get"), &[Any, STRING, STRING], With(variant_type))
        .requires(2)
        .because(NO_VARIANT)
        .since(SPARK_4_0),
    own!("spark", "try_variant_get", &[Any, STRING, STRING], With(variant_type), NO_VARIANT)
        .requires(2)
        .since(SPARK_4_0),
    own!("spark", "parse_json", &[STRING], VARIANT, NO_VARIANT).since(SPARK_4_0),
    own!("spark", "try_parse_json", &[STRING], VARIANT, NO_VARIANT).since(SPARK_4_0),
    own!("spark", "to_variant_object", &[Any], VARIANT, NO_VARIANT).since(SPARK_4_0),
    own!("spark", "is_variant_null", &[Any], TRUTH, NO_VARIANT).since(SPARK_4_0),
    own!("spark", "schema_of_variant", &[Any], TEXT, SCHEMA).since(SPARK_4_0),
    own!(aggregate "spark", "schema_of_variant_agg", &[Any], TEXT, SCHEMA).since(SPARK_4_0),
    own!("spark", "from_json", &[STRING, STRING, Param::Map], With(schema), OPTIONS),
    own!("spark", "to_json", &[Any, Param::Map], TEXT, OPTIONS),
    own!("spark", "schema_of_json", &[STRING, Param::Map], TEXT, SCHEMA).requires(1),
    own!("spark", "from_csv", &[STRING, STRING, Param::Map], With(schema), CSV).requires(2).since(SPARK_3_0),
    own!("spark", "to_csv", &[Any, Param::Map], TEXT, CSV).requires(1).since(SPARK_3_0),
    own!("spark", "schema_of_csv", &[STRING, Param::Map], TEXT, SCHEMA).requires(1).since(SPARK_3_0),
];

fn variant_type<'a>(call: &Call<'a>) -> Type<'a> {
    let Some(name) = call.args.get(2) else { return Type::Own("VARIANT") };
    name.string().and_then(|text| call.read_type(text)).unwrap_or(Type::Unknown)
}

/// A scalar of a document that is parsed on the spot. A number converts as a number, and a string as text.
fn variant_get(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (arena, document, ty) = (call.arena, call.args[0].args[0], call.result_type());
    let steps = call.args[1].string().and_then(|path| standard_steps(arena, path));
    let steps = steps.ok_or_else(|| call.refuse(PLAIN_PATHS))?;
    let on_error = if call.is_named("variant_get") { CastError::Raise } else { CastError::Null };
    let (json, text) = (at(&call, Value, document, steps), at(&call, Scalar { whole: true }, document, steps));
    let is = |regex| arena.call(TextOp::RegexMatches, &[json, arena.string(regex)], Type::Boolean);
    let cast = |value, ty| arena.coerce(value, ty, on_error);
    let number = || cast(text, Type::Decimal(38, 18));
    let value =
        match ty {
            Type::String => {
                let message = arena.string("variant_get of a JSON fraction, object or array as text is not translated");
                let failure = call.part("raise_error", &[message])?;
                arena.case(&[is(r"^(?:[\[{]|-?\d+\.)"), arena.coerce(failure, ty, CastError::Raise), text])
            }
            Type::Boolean => arena.case(&[is(r"^-?\d"), cast(number(), ty), cast(text, ty)]),
            _ if ty.is_numeric() => {
                let truth = cast(cast(text, Type::Boolean), ty);
                let whole = ty.is_integer().then(|| [is(r"^-?\d+\."), cast(number(), ty)]);
                arena.case(arena.collect(
                    [is("^[tf]"), truth].into_iter().chain(whole.into_iter().flatten()).chain([cast(text, ty)]),
                ))
            }
            Type::Date => cast(text, ty),
            _ => return Err(call.refuse(format!("a variant as {ty} is not translated"))),
        };
    Ok(arena.alloc(value.at(call.span)))
}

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

/// Spark 2 reads no strings in single quotes, except in `from_json`.
pub(super) fn document<'a>(call: &Call<'a>, text: ExprRef<'a>) -> ExprRef<'a> {
    match call.since(super::SPARK_3_0) {
        true => text,
        false => call.arena.call(ir::op::JsonOp::Standard, &[text], Type::String),
    }
}

fn extract(call: Call<'_>) -> Result<ExprRef<'_>> {
    let written = call.args[1];
    let call = call.with_args(&[document(&call, call.args[0]), written]);
    match written.string().and_then(|text| parse_path(call.arena, text)) {
        Some(path) => Ok(with_path(call, path.0).finish()),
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
        if matches!(step, JsonStep::Key(key) if !is_path_key(key)) {
            return None;
        }
        steps.push(step);
        rest = after;
    }
    Some(JsonPath(steps.into_bump_slice()))
}

/// Whether a path can name this key.
pub fn is_path_key(key: &str) -> bool {
    key.starts_with(|first: char| first != '*' && !first.is_whitespace())
        && !(key.contains(['.', '[']) && key.contains(['\'', '?']))
}

pub fn path_text(path: &JsonPath<'_>) -> String {
    let step = |step: &JsonStep<'_>| match step {
        JsonStep::Key(key) if key.contains(['.', '[']) => format!("['{key}']"),
        JsonStep::Key(key) => format!(".{key}"),
        JsonStep::Index(index) | JsonStep::IndexOrKey(index) => format!("[{index}]"),
        JsonStep::Each => "[*]".to_owned(),
    };
    format!("${}", path.0.iter().map(step).collect::<String>())
}
