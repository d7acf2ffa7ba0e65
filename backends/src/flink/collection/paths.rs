//! Work on each element of an array, done on the array's JSON text: Flink has no lambdas, but its JSON paths can
//! filter elements and pick fields. Only scalars can come back from the text.

use dialects::flink::FLINK_2;
use ir::op::CollectionOp::*;
use ir::{Assumption, ExprKind, ExprRef, Field, Result, Type};

use super::super::json::{failing_on, key_step, quoted};
use super::super::text::string;
use super::{declared, element_type, filters, lambdas};
use crate::decompose::collection::known;
use crate::decompose::collection::known::may_hold_null;
use crate::lower::Lowering;
use crate::sql::Sql;

/// The type in which a value goes through JSON unharmed.
pub fn carrier<'a>(cx: &Lowering<'a>, ty: Type<'a>) -> Type<'a> {
    let inner = |ty: &Type<'a>| cx.arena.alloc(carrier(cx, *ty));
    match ty {
        Type::Array(element) => Type::Array(inner(element)),
        Type::Map(_, value) => Type::Map(&Type::String, inner(value)),
        Type::Struct(fields) => {
            Type::Struct(cx.arena.collect(fields.iter().map(|field| Field { ty: *inner(&field.ty), ..*field })))
        }
        // Flink 1.20 reads JSON's fractions as doubles.
        Type::Decimal(16.., 1..) if !cx.since(FLINK_2) => Type::String,
        _ if ty.is_datetime() => Type::String,
        _ => ty,
    }
}

/// A value as JSON text, by way of its [`carrier`].
pub fn json_text<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
    if value.ty.has_unknown() {
        return Err(cx.needs_type(value, "Flink can work on each element only through JSON, which not every type has"));
    }
    let sql = cx.expr(value)?;
    json_string(cx, sql, value.ty, carrier(cx, value.ty))
}

/// `JSON_STRING` of a value of type `from`, cast to `to` if that is another.
pub fn json_string<'a>(cx: &Lowering<'a>, sql: Sql<'a>, from: Type<'a>, to: Type<'a>) -> Result<Sql<'a>> {
    sql!(cx, "JSON_STRING($0)", if from == to { sql } else { cx.plain_cast(sql, to)? })
}

/// Whether this is an array of structs of which Flink can compute only the fields.
pub fn is_selection(array: ExprRef<'_>) -> bool {
    matches!(element_type(array.ty), Type::Struct(_)) && array.is(Filter)
}

/// Like [`json_text`], but a filter or projection stays in the text.
pub fn json_of<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
    let is_field = matches!(value.kind, ExprKind::Field(_)) && value.args[0].ty.element().is_some();
    if cx.may_open(value) && known::computed(cx, value).is_none() {
        if is_field || (value.is(Filter) && filters::is_expressible(cx, value.args[1])) {
            let (json, path) = ir::deeper(|| source_and_path(cx, value))?;
            return sql!(cx, "JSON_QUERY($0, $1)", json, path);
        }
        if let Some(projected) = value.is(Transform).then(|| lambdas::projection(cx, value)).flatten() {
            return json_of(cx, projected);
        }
    }
    json_text(cx, value)
}

/// Like [`json_of`], for a path that compares or adds numbers. It would skip those that JSON holds as strings, so
/// they fail the job.
pub fn finite_json_of<'a>(cx: &mut Lowering<'a>, array: ExprRef<'a>) -> Result<Sql<'a>> {
    let json = json_of(cx, array)?;
    if !array.ty.contains(&Type::is_float) || cx.assumes(Assumption::FiniteFloats) {
        return Ok(json);
    }
    failing_on(cx, json, r#"(?s)^(?=.*"(NaN|-?Infinity)")"#)
}

/// Lowers a filter, or a field of each struct.
pub fn select<'a>(cx: &mut Lowering<'a>, array: ExprRef<'a>) -> Result<Sql<'a>> {
    check_readable(cx, array)?;
    let (json, path) = source_and_path(cx, array)?;
    elements_at(cx, json, path, array.ty)
}

/// Like [`select`], with each element as text.
pub fn select_as_text<'a>(cx: &mut Lowering<'a>, array: ExprRef<'a>) -> Result<Sql<'a>> {
    let (json, path) = source_and_path(cx, array)?;
    elements_at(cx, json, path, Type::Array(&Type::String))
}

pub fn check_readable<'a>(cx: &Lowering<'a>, array: ExprRef<'a>) -> Result<()> {
    match element_type(array.ty) {
        Type::Unknown => Err(cx.needs_type(array, "Flink can work on each element only through JSON and a cast")),
        element if element.is_nested() || element == Type::Binary => Err(cx.refuse(
            array,
            format!("Flink can work on each element only through JSON text, and cannot read a {element} back from it"),
        )),
        _ => Ok(()),
    }
}

/// The scalars that a path finds, as an array of type `ty`.
pub fn elements_at<'a>(cx: &Lowering<'a>, json: Sql<'a>, path: Sql<'a>, ty: Type<'a>) -> Result<Sql<'a>> {
    let texts = sql!(cx, "JSON_QUERY($0, $1 RETURNING ARRAY<STRING>)", json, path)?;
    if ty == Type::Array(&Type::String) { Ok(texts) } else { cx.plain_cast(texts, ty) }
}

fn source_and_path<'a>(cx: &mut Lowering<'a>, array: ExprRef<'a>) -> Result<(Sql<'a>, Sql<'a>)> {
    let base = array.args[0];
    let ExprKind::Field(name) = array.kind else {
        return Ok((finite_json_of(cx, base)?, filters::path(cx, array, filters::Keep::Where(true))?));
    };
    let name = declared(element_type(base.ty), name).text;
    let has_structs_inside = element_type(array.ty).contains(&|ty| matches!(ty.element(), Some(Type::Struct(_))));
    let step = key_step(name).filter(|_| !has_structs_inside);
    let step = step.ok_or_else(|| cx.refuse(array, "Flink's JSON paths cannot pick this field"))?;
    let mut json = json_of(cx, base)?;
    if may_hold_null(cx, base) && !(base.is(Filter) && filters::drops_nulls(base.args[1])) {
        // A path skips NULL structs. What follows one cannot occur inside a string, where quotes are escaped.
        let filler = string(cx, &format!("{{{}:null}}", quoted(name)));
        json = sql!(cx, r#"REGEXP_REPLACE($0, '(?<=[\[,])null(?=(,null)*+(,\{"[^,:}\]]|\]$))', $1)"#, json, filler)?;
    }
    Ok((json, string(cx, &format!("$[*]{step}"))))
}
