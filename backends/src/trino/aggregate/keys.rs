//! Arrays and structs as keys. Trino fails on comparing two in which it meets a NULL.

use ir::op::CollectionOp;
use ir::{ExprRef, Result, SortKey, Type};

use crate::decompose::aggregate::field;
use crate::decompose::aggregate::frames::by_fields;
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn has_null_parts(key: ExprRef<'_>) -> bool {
    let is_listed = key.is(CollectionOp::Struct) || key.is(CollectionOp::Array);
    matches!(key.ty, Type::Array(_) | Type::Struct(_))
        && (!is_listed || key.args.iter().any(|part| part.nullable || has_null_parts(part)))
}

/// A value that compares as the key does, with NULL as the least part.
pub fn comparable<'a>(cx: &mut Lowering<'a>, key: ExprRef<'a>) -> Result<ExprRef<'a>> {
    if !has_null_parts(key) {
        return Ok(key);
    }
    let mut sql = by_parts(cx, key)?;
    if key.nullable && key.ty.element().is_none() {
        sql = sql!(cx, "IF($0 IS NOT NULL, $1)", cx.expr(key)?, sql)?;
    }
    Ok(cx.opaque(sql, Type::Unknown))
}

/// The keys with each new struct taken apart, and each other one [`comparable`].
pub fn in_order<'a>(cx: &mut Lowering<'a>, keys: &[SortKey<'a>]) -> Result<&'a [SortKey<'a>]> {
    let arena = cx.arena;
    arena
        .try_collect(by_fields(arena, keys).iter().map(|&key| Ok(SortKey { value: comparable(cx, key.value)?, ..key })))
}

fn by_parts<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
    let arena = cx.arena;
    match value.ty {
        Type::Array(element) => {
            let name = cx.fresh_name("e");
            let name = cx.identifier(name)?;
            let element = cx.opaque(name, *element);
            sql!(cx, "transform($0, $1 -> $2)", cx.expr(value)?, name, boxed(cx, element)?)
        }
        Type::Struct(fields) => {
            let parts =
                arena.try_collect((0..fields.len()).map(|position| boxed(cx, field(arena, value, position))))?;
            sql!(cx, "ROW($0*)"; parts)
        }
        _ => cx.expr(value),
    }
}

/// A part in an array of its own, which is empty in place of NULL.
fn boxed<'a>(cx: &mut Lowering<'a>, part: ExprRef<'a>) -> Result<Sql<'a>> {
    let sql = ir::deeper(|| by_parts(cx, part))?;
    if part.nullable { sql!(cx, "IF($0 IS NULL, ARRAY[], ARRAY[$1])", cx.expr(part)?, sql) } else { Ok(sql) }
}
