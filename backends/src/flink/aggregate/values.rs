//! Aggregates that keep values as they are: lists, sets, and the value of one row. Most go through `ARRAY_AGG`.

use dialects::flink::FLINK_2;
use ir::op::{CollectionOp, NumberOp};
use ir::{ColumnId, ExprKind, ExprRef, RelationKind, Result, Select, Type};

use crate::decompose::aggregate::{Rows, all_present};
use crate::decompose::number::facts;
use crate::lower::Lowering;
use crate::sql::Sql;

/// A row's place among others, from 1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Position {
    FromStart(i64),
    FromEnd(i64),
}

/// Lowers a value so that Flink types it as nullable. What Flink makes of a `NOT NULL` value is `NOT NULL` too, and
/// then a missing result reads as -1 or as empty text.
pub fn nullable<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
    let sql = cx.expr(value)?;
    if is_typed_nullable(cx.block(), value) {
        return Ok(sql);
    }
    Ok(sql!(cx, "CASE WHEN TRUE THEN $0 END", sql)?.typed(sql.ty))
}

/// Whether Flink is sure to agree that the value may be NULL.
fn is_typed_nullable<'a>(block: Option<&Select<'a>>, value: ExprRef<'a>) -> bool {
    value.nullable
        && ir::deeper(|| match value.kind {
            ExprKind::Column(column) => column.id.is_none_or(|id| block.is_some_and(|b| is_nullable_input(b, id))),
            ExprKind::Field(_) | ExprKind::Cast { .. } => is_typed_nullable(block, value.args[0]),
            ExprKind::Case { operand } => ir::CaseParts::new(value.args, operand).otherwise.is_none(),
            ExprKind::Aggregate(_) => value.args.first().is_some_and(|arg| is_typed_nullable(block, arg)),
            _ => value.is_null(),
        })
}

fn is_nullable_input(block: &Select<'_>, id: ColumnId) -> bool {
    block.from.iter().flat_map(ir::From::relations).any(|relation| {
        let Some(position) = relation.columns.iter().position(|column| column.id == id) else { return false };
        let inner = match relation.kind {
            RelationKind::Table(_) => return true,
            RelationKind::Subquery { query, .. } => query.select(),
            RelationKind::Cte(cte) => cte.query.select(),
            _ => None,
        };
        let projection = inner.and_then(|inner| inner.projections().nth(position));
        projection.is_some_and(|projection| is_typed_nullable(inner, projection.value))
    })
}

/// The values that are not NULL as an array, or NULL if there are none. `sql` is `value`, lowered.
pub fn gathered<'a>(cx: &mut Lowering<'a>, rows: Rows<'a>, value: ExprRef<'a>, sql: Sql<'a>) -> Result<Sql<'a>> {
    match all_present(cx, &[value]) {
        None => rows.call(cx, "ARRAY_AGG", sql),
        // `IGNORE NULLS` and `FILTER` do not go together.
        Some(present) if rows.is_filtered() => rows.only(cx, present).call(cx, "ARRAY_AGG", sql),
        Some(_) => rows.call(cx, "ARRAY_AGG", sql!(cx, "$0 IGNORE NULLS", sql)?),
    }
}

pub fn list<'a>(cx: &mut Lowering<'a>, rows: Rows<'a>, value: ExprRef<'a>, skip_nulls: bool) -> Result<Sql<'a>> {
    let ty = Type::Array(cx.arena.alloc(value.ty));
    let may_be_none = rows.may_be_none(cx);
    let mut sql =
        if may_be_none || (!skip_nulls && rows.window().is_some()) { nullable(cx, value)? } else { cx.expr(value)? };
    if sql.ty != value.ty {
        sql = cx.plain_cast(sql, value.ty)?;
    }
    if !may_be_none {
        let all = rows.call(cx, "ARRAY_AGG", sql)?;
        return if value.nullable && skip_nulls { sql!(cx, "ARRAY_REMOVE($0, NULL)", all) } else { Ok(all) };
    }
    let some = if skip_nulls { gathered(cx, rows, value, sql)? } else { rows.call(cx, "ARRAY_AGG", sql)? };
    if ty.has_unknown() {
        return cx.guess(cx.needs_type(value, "no rows give an empty array, which needs a type"), some);
    }
    let none = cx.expr(cx.arena.call(CollectionOp::Array, &[], ty))?;
    sql!(cx, "COALESCE($0, $1)", some, none)
}

pub fn list_or_null<'a>(
    cx: &mut Lowering<'a>,
    rows: Rows<'a>,
    value: ExprRef<'a>,
    skip_nulls: bool,
) -> Result<Sql<'a>> {
    let sql = if rows.may_be_none(cx) { nullable(cx, value)? } else { cx.expr(value)? };
    let sql = if sql.ty == value.ty { sql } else { cx.plain_cast(sql, value.ty)? };
    if skip_nulls { gathered(cx, rows, value, sql) } else { rows.call(cx, "ARRAY_AGG", sql) }
}

pub fn set<'a>(cx: &mut Lowering<'a>, rows: Rows<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
    if value.ty.is_nested() && !cx.since(FLINK_2) {
        return Err(cx.refuse_at(value.span, "a set of these values", "this version compares nested elements wrongly"));
    }
    let list = list(cx, rows, value, true)?;
    sql!(cx, "ARRAY_DISTINCT($0)", list)
}

/// The value beside the key that `extreme` finds. Both arrays see the rows in one order.
pub fn by_key<'a>(cx: &mut Lowering<'a>, rows: Rows<'a>, extreme: &'static str, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (value, key) = (call.args[0], call.args[1]);
    let value = if key.nullable || rows.may_be_none(cx) { nullable(cx, value)? } else { cx.expr(value)? };
    let sql = cx.expr(key)?;
    // `ARRAY_POSITION` finds a NaN only by its text.
    let (sql, wanted) = match facts::of(cx, key).may_be_nan {
        true => {
            let wanted = beside_nan(cx, rows, extreme, key)?;
            (cx.plain_cast(sql, Type::String)?, cx.plain_cast(wanted, Type::String)?)
        }
        false => (sql, rows.call(cx, extreme, sql)?),
    };
    let (values, keys) = (rows.call(cx, "ARRAY_AGG", value)?, rows.call(cx, "ARRAY_AGG", sql)?);
    Ok(sql!(cx, "$0[ARRAY_POSITION($1, $2)]", values, keys, wanted)?.typed(value.ty))
}

/// `MIN` or `MAX` of floats. Flink keeps a NaN that comes first, and passes over any other.
pub fn beside_nan<'a>(
    cx: &mut Lowering<'a>,
    rows: Rows<'a>,
    name: &'static str,
    float: ExprRef<'a>,
) -> Result<Sql<'a>> {
    let value = cx.repeatable(float)?;
    let is_nan = cx.expr(cx.arena.call(NumberOp::IsNan, &[float], Type::Boolean))?;
    let all = rows.call(cx, name, value)?;
    let wins = if name == "MIN" { sql!(cx, "NOT $0", is_nan)? } else { is_nan };
    sql!(cx, "COALESCE($0, $1)", rows.call(cx, name, cx.case(false, &[wins, value]))?, all)
}

/// Whether `FIRST_VALUE` and `LAST_VALUE` take this type.
fn has_native_pick(cx: &Lowering<'_>, ty: Type<'_>) -> bool {
    cx.since(FLINK_2) || ty.is_numeric() || matches!(ty, Type::Boolean | Type::String | Type::Unknown)
}

/// Whether [`pick`] finds the first or last value with no array, and no nested result.
pub fn is_plain_pick<'a>(cx: &Lowering<'a>, value: ExprRef<'a>, ignore_nulls: bool) -> bool {
    (ignore_nulls || !value.nullable) && has_native_pick(cx, value.ty) && super::block::has_order(value.ty)
}

/// The value of the row at a position. Flink's own functions always skip NULLs.
pub fn pick<'a>(
    cx: &mut Lowering<'a>,
    rows: Rows<'a>,
    value: ExprRef<'a>,
    position: Position,
    ignore_nulls: bool,
) -> Result<Sql<'a>> {
    let name = match position {
        Position::FromStart(1) => Some("FIRST_VALUE"),
        Position::FromEnd(1) => Some("LAST_VALUE"),
        _ => None,
    };
    let skips = ignore_nulls || !value.nullable;
    if let Some(name) = name.filter(|_| skips && has_native_pick(cx, value.ty)) {
        let mut sql = cx.expr(value)?;
        // Flink 1.20 does not take the `CHAR` that it makes of constants.
        if !cx.since(FLINK_2) && value.ty == Type::String && !(value.size == 1 && value.nullable) {
            sql = cx.plain_cast(sql, Type::String)?;
        }
        return Ok(rows.call(cx, name, sql)?.typed(sql.ty));
    }
    let may_miss = name.is_none() || rows.may_be_none(cx);
    let sql = if may_miss { nullable(cx, value)? } else { cx.expr(value)? };
    if let Some(name) = name.filter(|_| cx.since(FLINK_2)) {
        let boxed = rows.call(cx, name, sql!(cx, "ARRAY[$0]", sql)?)?;
        return Ok(sql!(cx, "$0[1]", boxed)?.typed(sql.ty));
    }
    let array = if ignore_nulls { gathered(cx, rows, value, sql)? } else { rows.call(cx, "ARRAY_AGG", sql)? };
    let element = match position {
        Position::FromStart(position) => sql!(cx, "$0[$1]", array, cx.integer(position)),
        Position::FromEnd(1) => sql!(cx, "$0[CARDINALITY($0)]", array),
        Position::FromEnd(position) => sql!(cx, "$0[CARDINALITY($0) - $1]", array, cx.integer(position - 1)),
    };
    Ok(element?.typed(sql.ty))
}
