//! A document as a typed value. Each part is read by its own path, and is NULL if the JSON has another type there.

use dialects::flink::FLINK_2;
use ir::op::{CollectionOp, LogicOp};
use ir::{CastError, ExprRef, Name, Result, Type};

use super::super::collection::elements_at;
use super::super::text::string;
use super::extract::Place;
use super::key_step;
use super::lenient::{EVERY_KEY, Reading, Top};
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let root = root(cx, call)?;
    let Type::Struct(fields) = call.ty else {
        let value = value(cx, call, root, call.ty)?;
        return root.guarded(cx, value);
    };
    let mut row = row(cx, call, root, fields)?;
    // Broken text gives a struct of NULLs, and blank text none.
    if let Some(is_plain) = root.is_plain {
        let nulls = cx.arena.collect(fields.iter().map(|field| cx.arena.null(field.ty)));
        let nulls = cx.expr(cx.arena.call(CollectionOp::Struct, nulls, call.ty))?;
        row = sql!(cx, "CASE WHEN $0 THEN $1 ELSE $2 END", is_plain, row, nulls)?;
    }
    sql!(cx, r"CASE WHEN REGEXP($0, '\S') THEN $1 END", root.json, row)
}

fn root<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Place<'a>> {
    let top = if call.ty.element().is_some() { Top::Array } else { Top::Object };
    let keys = if call.ty.contains(&|ty| matches!(ty, Type::Map(..))) { EVERY_KEY } else { &[] };
    Place::root(cx, call.args[0], Reading { top, keys, typed: true })
}

/// One field of a parsed struct, or one value of a parsed map.
pub fn parse_member<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>, name: Name<'a>, ty: Type<'a>) -> Result<Sql<'a>> {
    if matches!(call.ty, Type::Map(..)) && ty != Type::String {
        return Err(unreadable(cx, call, call.ty));
    }
    let root = root(cx, call)?;
    let value = member(cx, call, root, name, ty)?;
    root.guarded(cx, value)
}

/// The keys of a parsed map of text.
pub fn parsed_keys<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    if call.ty != Type::Map(&Type::String, &Type::String) {
        return Ok(None);
    }
    let root = root(cx, call)?;
    root.guarded(cx, keys(cx, root)?).map(Some)
}

pub fn keys<'a>(cx: &Lowering<'a>, object: Place<'a>) -> Result<Sql<'a>> {
    texts(cx, object.then(cx, ".keys()").tree(cx)?)
}

fn texts<'a>(cx: &Lowering<'a>, json: Sql<'a>) -> Result<Sql<'a>> {
    elements_at(cx, json, string(cx, "$"), Type::Array(&Type::String))
}

fn member<'a>(
    cx: &mut Lowering<'a>,
    call: ExprRef<'a>,
    object: Place<'a>,
    name: Name<'a>,
    ty: Type<'a>,
) -> Result<Sql<'a>> {
    let step =
        key_step(name.text).ok_or_else(|| cx.refuse(call, format!("Flink's JSON paths cannot name `{name}`")))?;
    ir::deeper(|| value(cx, call, object.then(cx, &step), ty))
}

fn row<'a>(
    cx: &mut Lowering<'a>,
    call: ExprRef<'a>,
    object: Place<'a>,
    fields: &'a [ir::Field<'a>],
) -> Result<Sql<'a>> {
    let mut values = Vec::with_capacity(fields.len());
    for field in fields {
        if field.name.text == "_corrupt_record" {
            return Err(cx.refuse(call, "Flink cannot tell which documents the source counts as corrupt"));
        }
        let sql = member(cx, call, object, field.name, field.ty)?;
        values.push(cx.opaque(sql, field.ty));
    }
    cx.expr(cx.arena.call(CollectionOp::Struct, &values, Type::Struct(fields)))
}

fn value<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>, place: Place<'a>, ty: Type<'a>) -> Result<Sql<'a>> {
    let place = if ty.is_integer() { place.without_fractions(cx)? } else { place };
    // In an array, a string shows its quotes.
    let wrapped = sql!(cx, "JSON_QUERY($0, $1 WITH ARRAY WRAPPER)", place.json, place.path(cx))?;
    let try_cast = |cx: &Lowering<'a>, text| cx.try_cast(text, ty);
    let sql = match ty {
        Type::String => place.text(cx)?,
        Type::Boolean => sql!(cx, "CASE $0 WHEN '[true]' THEN TRUE WHEN '[false]' THEN FALSE END", wrapped)?,
        _ if ty.is_integer() => try_cast(cx, sql!(cx, r"REGEXP_EXTRACT($0, '^\[(-?\d+)\]', 1)", wrapped)?)?,
        Type::Float | Type::Double => try_cast(
            cx,
            sql!(cx, r#"REGEXP_EXTRACT($0, '^\[(?=[-\d]|"(NaN|[+-]?Infinity)")"?([^"\]]+)', 2)"#, wrapped)?,
        )?,
        Type::Decimal(precision, _) if precision <= 15 || cx.since(FLINK_2) => {
            let text = sql!(cx, "REPLACE($0, ',', '')", place.scalar(cx)?)?;
            let text = cx.opaque(text, Type::String);
            super::super::types::exact(cx, cx.arena.coerce(text, ty, CastError::Lenient))?
        }
        // The source also reads a whole number, as seconds since 1970.
        Type::Timestamp(_) => {
            let (text, seconds) =
                (sql!(cx, r#"REGEXP_EXTRACT($0, '^\["(.*)"\]', 1)"#, wrapped)?, value(cx, call, place, Type::BigInt)?);
            let forms = [cx.opaque(text, Type::String), cx.opaque(seconds, Type::BigInt)];
            let forms = forms.map(|form| cx.arena.coerce(form, ty, CastError::Lenient));
            cx.expr(cx.arena.call(LogicOp::Coalesce, &forms, ty))?
        }
        Type::Struct(fields) => {
            let row = row(cx, call, place, fields)?;
            sql!(cx, "CASE WHEN JSON_EXISTS($0, $1) THEN $2 END", place.json, place.then(cx, ".keys()").path(cx), row)?
        }
        Type::Array(Type::String) => texts(cx, place.checked(cx, place.then(cx, "[0:]").tree(cx)?, true)?)?,
        Type::Array(element) if element.is_integer() || element.is_float() || *element == Type::Boolean => {
            let items = match element {
                Type::Boolean => r"^\[(true|false|null|,)*+\]",
                _ if element.is_integer() => r"^\[[-\d,nul]*\]",
                _ => r"^\[[-+.E\d,nul]*\]",
            };
            try_cast(cx, texts(cx, sql!(cx, "REGEXP_EXTRACT($0, $1, 0)", place.tree(cx)?, string(cx, items))?)?)?
        }
        Type::Map(Type::String, Type::String) => {
            let values = texts(cx, place.checked(cx, place.then(cx, ".*").tree(cx)?, true)?)?;
            sql!(cx, "MAP_FROM_ARRAYS($0, $1)", keys(cx, place)?, values)?
        }
        _ => return Err(unreadable(cx, call, ty)),
    };
    Ok(sql.typed(ty))
}

fn unreadable<'a>(cx: &Lowering<'a>, call: ExprRef<'a>, ty: Type<'a>) -> Box<ir::Diagnostic> {
    cx.refuse(call, format!("Flink's JSON functions cannot read a {ty} as the source does"))
}
