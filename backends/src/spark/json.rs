//! JSON and URLs.

use dialects::spark::json::{is_path_key, path_text};
use dialects::spark::{SPARK_3_0, SPARK_3_1, SPARK_3_4, SPARK_4_0};
use ir::op::JsonOp::{self, *};
use ir::op::{CollectionOp, LogicOp};
use ir::pattern::{JsonPath, JsonStep};
use ir::{ExprRef, Field, Name, Op, Result, Type};

use crate::decompose::aggregate::field;
use crate::decompose::json::by_path::{self, any_alternative};
use crate::decompose::json::place::Place;
use crate::decompose::json::{Build, object_members, strings_and_parts};
use crate::lower::{Lowering, Use};
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: JsonOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    match op {
        Extract if call.args[1].pattern().is_some() => {
            let place = Place::of(cx, call)?;
            text(cx, place)
        }
        Standard => {
            let place = Place { document: call.args[0], steps: &[], is_lenient: false };
            document(cx, place)
        }
        Scalar { .. } => by_path::scalar(cx, call, get),
        Value => {
            // Those who look for a part of it have no use for a `null`.
            let looks_inside =
                |how| matches!(how, Use::Argument(reader) if matches!(reader.op(), Some(Op::Json(op)) if op != Format));
            let (place, shows_null) = (Place::of(cx, call)?, !cx.is_only_used(call, looks_inside));
            value(cx, place, shows_null)
        }
        ArrayLength | ObjectKeys | Elements | Members => parts(cx, op, call),
        Parse if !cx.since(SPARK_3_0) && call.ty.fields().is_empty() => cx.by_table(ParseWhole, whole(cx, call)),
        ParseWhole if cx.since(SPARK_3_0) => parse_whole(cx, call),
        Write { .. } | WriteSorted { .. } => write(cx, op, call),
        UrlDecode if !call.raises() && !cx.since(SPARK_4_0) && cx.since(SPARK_3_4) => {
            let text = cx.repeatable(call.args[0])?;
            sql!(cx, r"CASE WHEN $0 NOT RLIKE '%(?!\\p{XDigit}{2})' THEN url_decode($0) END", text)
        }
        UrlEncode | UrlDecode if !cx.since(SPARK_3_4) => by_path::url_coder(cx, op, call),
        _ => cx.by_table(op, call),
    }
}

fn decomposed<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    cx.decomposed(call)?.ok_or_else(|| cx.refuse(call, "Spark has no function that computes it"))
}

fn whole<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> ExprRef<'a> {
    cx.arena.call(ParseWhole, call.args, call.ty)
}

fn get<'a>(cx: &mut Lowering<'a>, document: Sql<'a>, steps: &[JsonStep<'a>]) -> Result<Sql<'a>> {
    if let Some(JsonStep::Key(key)) = steps.iter().find(|step| matches!(step, JsonStep::Key(key) if !is_path_key(key)))
    {
        return Err(cx.refuse_at(ir::Span::NONE, "this path", format!("Spark's paths cannot name the key `{key}`")));
    }
    let path = cx.quoted(&path_text(&JsonPath(cx.arena.slice(steps))));
    sql!(cx, "get_json_object($0, $1)", document, path)
}

/// Since 3.0 Spark reads strings in single quotes. Where they must not count, the text ends before the first one.
fn document<'a>(cx: &mut Lowering<'a>, place: Place<'a>) -> Result<Sql<'a>> {
    if !cx.since(SPARK_3_0) {
        return cx.expr(if place.is_lenient { place.standard(cx) } else { place.document });
    }
    let text = cx.expr(place.document)?;
    if !place.has_odd_quotes(cx, true) {
        return Ok(text);
    }
    sql!(cx, "regexp_extract($0, $1, 0)", text, cx.quoted(r#"(?:[^"\x27]|"(?:[^"\\]|\\.)*+")*+"#))
}

fn text<'a>(cx: &mut Lowering<'a>, place: Place<'a>) -> Result<Sql<'a>> {
    let document = document(cx, place)?;
    any_alternative(cx, place, |cx, steps| get(cx, document, steps))
}

/// The only match of a wildcard keeps its quotes.
fn value<'a>(cx: &mut Lowering<'a>, place: Place<'a>, shows_null: bool) -> Result<Sql<'a>> {
    if place.steps.contains(&JsonStep::Each) {
        return text(cx, place);
    }
    if place.steps.is_empty() && place.document.ty == Type::Json {
        return cx.expr(place.document);
    }
    let is_member = matches!(place.steps.first(), Some(JsonStep::Key(_)));
    let document = document(cx, place)?;
    let (document, start) = match is_member {
        true => (sql!(cx, "concat('[', $0, ']')", document)?, &[JsonStep::Each][..]),
        false => (sql!(cx, r#"concat('[{"v":[', $0, ',0]}]')"#, document)?, WRAPPED),
    };
    any_alternative(cx, place, |cx, steps| {
        let steps = [start, steps].concat();
        let json = get(cx, document, &steps)?;
        if !shows_null || !matches!(steps.last(), Some(JsonStep::Key(_))) {
            return Ok(json);
        }
        let null = by_path::null_at(cx, document, &steps, get)?;
        sql!(cx, "coalesce($0, $1)", json, null)
    })
}

const WRAPPED: &[JsonStep<'static>] = &[JsonStep::Each, JsonStep::Key("v"), JsonStep::Index(0)];

/// The size or the parts of an array or an object.
fn parts<'a>(cx: &mut Lowering<'a>, op: JsonOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let place = Place::of(cx, call)?;
    let json = if place.steps.is_empty() { document(cx, place)? } else { value(cx, place, false)? };
    let counts = cx.since(SPARK_3_1);
    match op {
        ArrayLength if counts => sql!(cx, "json_array_length($0)", json),
        ArrayLength => sql!(cx, "nullif(size(from_json($0, 'array<string>')), -1)", json),
        ObjectKeys if counts => sql!(cx, "json_object_keys($0)", json),
        ObjectKeys => sql!(cx, "map_keys(from_json($0, 'map<string,string>'))", json),
        Elements => sql!(
            cx,
            r#"transform(from_json($0, 'array<string>'), (e, n) -> get_json_object(concat('[{"v":', $0, '}]'), concat('$[*].v[', n, ']')))"#,
            json
        ),
        _ => sql!(
            cx,
            r#"transform_values(from_json($0, 'map<string,string>'), (k, v) -> coalesce(get_json_object(concat('[', $0, ']'), concat('$[*][\u0027', k, '\u0027]')), 'null'))"#,
            json
        ),
    }
}

/// Since 3.0, a struct keeps the fields that fit. A field for the text of a corrupt record shows whether all did.
fn parse_whole<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (arena, Type::Struct(fields)) = (cx.arena, call.ty) else {
        return cx.by_table(Parse, cx.arena.call(Parse, call.args, call.ty));
    };
    let corrupt = Field { name: Name::new("_corrupt_record"), ty: Type::String };
    let parsed = arena.call(Parse, call.args, Type::Struct(arena.collect(fields.iter().copied().chain([corrupt]))));
    let is = |op, value| arena.call(op, &[value], Type::Boolean);
    cx.expr(Build(arena).with(cx, parsed, |parsed| {
        let is_sound = [is(LogicOp::IsNotNull, parsed), is(LogicOp::IsNull, field(arena, parsed, fields.len()))];
        let values = arena.collect((0..fields.len()).map(|position| field(arena, parsed, position)));
        let row = arena.call(CollectionOp::Struct, values, call.ty);
        Ok(arena.case(&[arena.call(LogicOp::And, &is_sound, Type::Boolean), row]))
    })?)
}

fn write<'a>(cx: &mut Lowering<'a>, op: JsonOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (arena, value) = (cx.arena, call.args[0]);
    let has = |test: fn(Type<'a>) -> bool| value.ty.contains(&test);
    let has_structs = has(|ty| matches!(ty, Type::Struct(_)));
    let needs_sorting = match op {
        WriteSorted { fields } => {
            let is_sorted = |members: Vec<(&str, ExprRef<'a>)>| {
                members.is_sorted_by_key(|it| it.0)
                    && members.iter().all(|it| strings_and_parts(it.1.ty) || !it.1.ty.is_nested())
            };
            (has(|ty| matches!(ty, Type::Map(..))) || fields && has_structs)
                && !object_members(arena, value).is_some_and(is_sorted)
        }
        _ => false,
    };
    let null_fields = has_structs && op != Write { null_fields: false };
    if needs_sorting || has(|ty| ty == Type::Json) || (null_fields && !cx.since(SPARK_3_0)) {
        return decomposed(cx, call);
    }
    if value.ty.is_nested() || (value.ty == Type::Unknown && op == Write { null_fields: false }) {
        return cx.by_table(Write { null_fields }, arena.call(Write { null_fields }, call.args, Type::String));
    }
    let json = sql!(cx, "regexp_extract(to_json(array($0)), '(?s).(.*).', 1)", cx.expr(value)?)?;
    if value.nullable { sql!(cx, "nullif($0, 'null')", json) } else { Ok(json) }
}
