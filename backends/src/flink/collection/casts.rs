//! Casts from and to arrays, maps and structs.

use crate::flink::text::joined;
use ir::op::CollectionOp;
use ir::{Assumption, CastError, ExprKind, ExprRef, Result, Type};

use super::super::text::string;
use super::{array, elements_at, maps};
use crate::decompose::collection::known::may_hold_null;
use crate::decompose::collection::known::{computed, computed_pairs, computed_parts, member, pairs};
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn cast<'a>(cx: &mut Lowering<'a>, cast: ExprRef<'a>) -> Result<Sql<'a>> {
    let (value, from, to) = (cast.args[0], cast.args[0].ty, cast.ty);
    let ExprKind::Cast { implicit, on_error } = cast.kind else { return cx.expr(value) };
    if to == Type::String {
        return text(cx, cast, value);
    }
    if let Some(items) = computed(cx, cast) {
        return array(cx, &items, to);
    }
    if let Some(pairs) = computed_pairs(cx, cast) {
        return maps::map(cx, &pairs, to, true);
    }
    if let Some(parts) = computed_parts(cx, cast) {
        return cx.expr(cx.arena.call(CollectionOp::Struct, &parts, to));
    }
    if implicit && (from.has_unknown() || to.has_unknown()) {
        // Flink rejects what does not fit.
        return cx.expr(value);
    }
    let is_exact = converts_alike(cx, from, to, on_error);
    if !is_exact && let (Type::Struct(from), Type::Struct(fields)) = (from, to) {
        let convert = |(from, to): (&ir::Field<'a>, &ir::Field<'a>)| {
            cx.arena.coerce(member(cx, value, from.name), to.ty, on_error)
        };
        let parts: Vec<_> = from.iter().zip(fields).map(convert).collect();
        let row = cx.expr(cx.arena.call(CollectionOp::Struct, &parts, to))?;
        return unless_null(cx, value, row);
    }
    let sql = cx.expr(value)?;
    let numbers = |pattern: &str| {
        // Each match is a whole string, so a quote after a comma always opens one.
        let others = string(cx, &format!(r#"(?<=[\[,])"(?!(?: |\\[tnr])*{pattern}(?: |\\[tnr])*")(?:[^"\\]|\\.)*+""#));
        let json = sql!(cx, "REGEXP_REPLACE(JSON_STRING($0), $1, 'null')", sql, others)?;
        elements_at(cx, json, string(cx, "$"), to)
    };
    match (from.element(), to.element()) {
        _ if is_exact => cx.plain_cast(sql, to),
        (Some(Type::Boolean), Some(Type::String)) => {
            elements_at(cx, sql!(cx, "JSON_STRING($0)", sql)?, string(cx, "$"), to)
        }
        (Some(Type::Timestamp(_) | Type::TimestampNtz), Some(Type::String)) => {
            let json = sql!(cx, "JSON_STRING($0)", cx.plain_cast(sql, to)?)?;
            let json = sql!(cx, r#"REGEXP_REPLACE($0, '(\.0+|(?<=\.\d{0,8}[1-9])0+)"', '"')"#, json)?;
            elements_at(cx, json, string(cx, "$"), to)
        }
        (Some(Type::String), Some(Type::Int)) if on_error == CastError::Lenient => {
            numbers(r"[+-]?0*\d{1,10}(?:\.\d*)?")
        }
        (Some(Type::String), Some(Type::BigInt)) if on_error == CastError::Lenient => {
            numbers(r"[+-]?0*\d{1,19}(?:\.\d*)?")
        }
        (Some(Type::String), Some(Type::Double | Type::Float)) => {
            numbers(r"[+-]?(?i:(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?[df]?|nan|inf(?:inity)?)")
        }
        _ if from.has_unknown() => {
            cx.guess(cx.needs_type(value, "Flink converts some elements otherwise"), cx.plain_cast(sql, to)?)
        }
        _ => cx.guess(
            cx.refuse(cast, "Flink converts some of the values inside otherwise, or fails on them"),
            cx.plain_cast(sql, to)?,
        ),
    }
}

/// Whether Flink's own cast gives the source's result for every value inside.
fn converts_alike<'a>(cx: &Lowering<'a>, from: Type<'a>, to: Type<'a>, on_error: CastError) -> bool {
    let inner = |from: &Type<'a>, to: &Type<'a>| converts_alike(cx, *from, *to, on_error);
    match (from, to) {
        (Type::Array(from), Type::Array(to)) => inner(from, to),
        (Type::Map(from_key, from), Type::Map(to_key, to)) => inner(from_key, to_key) && inner(from, to),
        (Type::Struct(from), Type::Struct(to)) => from.iter().zip(to).all(|(from, to)| inner(&from.ty, &to.ty)),
        (Type::Null, _) => !to.is_nested(),
        (Type::Decimal(_, scale), Type::String) => scale <= 6,
        (_, Type::String) => from.is_numeric() || matches!(from, Type::String | Type::Date),
        (Type::String, _) => {
            to.is_numeric() && (on_error == CastError::Raise || cx.assumes(Assumption::CleanNumberStrings))
        }
        (Type::Date, Type::Timestamp(_) | Type::TimestampNtz) => true,
        _ if from.is_numeric() && to.is_numeric() => {
            !ir::cast_may_fail(from, to) || (on_error != CastError::Null && !to.is_decimal())
        }
        _ => from == to,
    }
}

/// `sql`, or NULL where `value` is.
pub fn unless_null<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>, sql: Sql<'a>) -> Result<Sql<'a>> {
    if !value.nullable || value.is(CollectionOp::Struct) {
        return Ok(sql);
    }
    let value = cx.expr(value)?;
    sql!(cx, "CASE WHEN $0 IS NOT NULL THEN $1 END", value, sql)
}

/// `[1, null]`, `{1, a}` or `{k -> v}`.
fn text<'a>(cx: &mut Lowering<'a>, cast: ExprRef<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
    let arena = cx.arena;
    let braced = |cx: &mut Lowering<'a>, entries: Vec<Vec<ExprRef<'a>>>| {
        let mut parts = vec![string(cx, "{")];
        for (position, entry) in entries.into_iter().enumerate() {
            for (side, part) in entry.into_iter().enumerate() {
                parts.extend((position + side > 0).then(|| string(cx, if side == 0 { ", " } else { " -> " })));
                let text = cx.expr(arena.coerce(part, Type::String, CastError::Lenient))?;
                parts.push(if part.nullable { sql!(cx, "COALESCE($0, 'null')", text)? } else { text });
            }
        }
        parts.push(string(cx, "}"));
        Ok::<_, Box<ir::Diagnostic>>(joined(cx, &parts))
    };
    match value.ty {
        Type::Struct(_) => {
            let parts = value.ty.fields().iter().map(|field| vec![member(cx, value, field.name)]).collect();
            let text = braced(cx, parts)?;
            unless_null(cx, value, text)
        }
        Type::Array(Type::Array(inner)) if inner.is_integer() => {
            let sql = cx.expr(value)?;
            sql!(cx, "LOWER(CAST($0 AS STRING))", sql)
        }
        Type::Array(_) => {
            let texts = cx.expr(arena.coerce(value, Type::Array(&Type::String), CastError::Lenient))?;
            if may_hold_null(cx, value) {
                sql!(cx, "'[' || ARRAY_JOIN($0, ', ', 'null') || ']'", texts)
            } else {
                sql!(cx, "'[' || ARRAY_JOIN($0, ', ') || ']'", texts)
            }
        }
        _ => match pairs(cx, value) {
            Some(pairs) => braced(cx, pairs.into_iter().map(Vec::from).collect()),
            None => Err(cx.refuse(cast, "the text shows the order of the map's entries, which Flink does not keep")),
        },
    }
}

/// Whether Flink spells each value in the type as a cast of the IR does.
pub fn is_spelled_plainly(ty: Type<'_>) -> bool {
    !ty.contains(&|part| !(part.is_nested() || part.is_integer() || part == Type::String))
}
