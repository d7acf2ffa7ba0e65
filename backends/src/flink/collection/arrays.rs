//! Searching, cutting and extending arrays.

use dialects::flink::FLINK_2;
use ir::op::CollectionOp::{self, *};
use ir::op::LogicOp;
use ir::{ExprKind, ExprRef, Result, Type};

use super::origin::roomy;
use super::{by_table, element_type, exact, operand, paths};
use crate::decompose::collection::is_only_tested;
use crate::decompose::collection::known::{items, may_hold_null};
use crate::lower::Lowering;
use crate::sql::Sql;

/// The operations that compare elements.
pub fn search<'a>(cx: &mut Lowering<'a>, op: CollectionOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (array, element) = (call.args[0], element_type(call.args[0].ty));
    let is_flat_struct = !element.fields().is_empty() && element.fields().iter().all(|field| !field.ty.is_nested());
    // Flink 1.20 compares how rows are stored, which is alike only within one column.
    let is_one_column = op == Distinct && matches!(array.kind, ExprKind::Column(_) | ExprKind::Aggregate(_));
    if element.is_nested() && !(is_flat_struct && (cx.since(FLINK_2) || is_one_column)) {
        return Err(cx.refuse(call, "Flink's array functions take some equal nested values to differ"));
    }
    if op == Distinct {
        return by_table(cx, op, call);
    }
    let other = call.args[1];
    if op == Contains || op == Overlap {
        return if op == Contains { contains(cx, call, array, other) } else { overlap(cx, call, array, other) };
    }
    let first = roomy(cx, array)?;
    let second = if matches!(op, Position | Remove) { element_value(cx, other)? } else { cx.expr(other)? };
    match op {
        Position => sql!(cx, "CAST(ARRAY_POSITION($0, $1) AS BIGINT)", first, second),
        Remove if other.nullable => sql!(cx, "CASE WHEN $1 IS NOT NULL THEN ARRAY_REMOVE($0, $1) END", first, second),
        Remove => sql!(cx, "ARRAY_REMOVE($0, $1)", first, second),
        Union => sql!(cx, "ARRAY_UNION($0, $1)", first, second),
        Intersect => sql!(cx, "ARRAY_INTERSECT($0, $1)", first, second),
        _ => sql!(cx, "ARRAY_EXCEPT($0, $1)", first, second),
    }
}

/// A value that is looked for in an array or put into it. Flink widens an integer by itself.
pub fn element_value<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
    if value.ty.is_integer() { operand(cx, value) } else { exact(cx, value) }
}

pub fn has_alike<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (array, value) = (roomy(cx, call.args[0])?, element_value(cx, call.args[1])?);
    sql!(cx, "ARRAY_CONTAINS($0, $1)", array, value)
}

/// Whether `call` must tell NULL from false when `array` holds a NULL.
fn minds_nulls<'a>(cx: &Lowering<'a>, call: ExprRef<'a>, array: ExprRef<'a>) -> bool {
    may_hold_null(cx, array) && !is_only_tested(cx, call)
}

/// Makes `found` NULL where it is false and the array holds a NULL.
pub fn or_unknown<'a>(
    cx: &Lowering<'a>,
    call: ExprRef<'a>,
    found: Sql<'a>,
    (array, sql): (ExprRef<'a>, Sql<'a>),
) -> Result<Sql<'a>> {
    if minds_nulls(cx, call, array) {
        sql!(cx, "$0 OR NULLIF(ARRAY_CONTAINS($1, NULL), TRUE)", found, sql)
    } else {
        Ok(found)
    }
}

pub fn contains<'a>(
    cx: &mut Lowering<'a>,
    call: ExprRef<'a>,
    array: ExprRef<'a>,
    value: ExprRef<'a>,
) -> Result<Sql<'a>> {
    if let Some(mut list) = items(cx, array).filter(|items| !items.is_empty() && !value.ty.is_nested()) {
        list.insert(0, value);
        return cx.expr(cx.arena.call(LogicOp::In, &list, Type::Boolean));
    }
    let (haystack, needle) = (roomy(cx, array)?, element_value(cx, value)?);
    // `ARRAY_CONTAINS` finds a NULL, and in Flink 1.20 it reads NULL elements as 0 or `''`.
    let found = match value.nullable || (!cx.since(FLINK_2) && may_hold_null(cx, array)) {
        true => sql!(cx, "ARRAY_POSITION($0, $1) > 0", haystack, needle)?,
        false => sql!(cx, "ARRAY_CONTAINS($0, $1)", haystack, needle)?,
    };
    or_unknown(cx, call, found, (array, haystack))
}

fn overlap<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>, a: ExprRef<'a>, b: ExprRef<'a>) -> Result<Sql<'a>> {
    let (first, second) = (roomy(cx, a)?, cx.expr(b)?);
    let mut shared = sql!(cx, "ARRAY_INTERSECT($0, $1)", first, second)?;
    if may_hold_null(cx, a) && may_hold_null(cx, b) {
        shared = sql!(cx, "ARRAY_REMOVE($0, NULL)", shared)?;
    }
    let found = sql!(cx, "CARDINALITY($0) > 0", shared)?;
    if b.is(Array) && !b.args.is_empty() && !may_hold_null(cx, b) {
        or_unknown(cx, call, found, (a, first))
    } else if minds_nulls(cx, call, a) || minds_nulls(cx, call, b) {
        let has_null = sql!(cx, "ARRAY_CONTAINS(ARRAY_CONCAT($0, $1), NULL)", first, second)?;
        sql!(
            cx,
            "$0 OR NULLIF($1 AND CARDINALITY($2) > 0 AND CARDINALITY($3) > 0, TRUE)",
            found,
            has_null,
            first,
            second
        )
    } else {
        Ok(found)
    }
}

/// `ARRAY_SLICE` takes the last position instead of a length, reads a last position of 0 as 1, and moves a start
/// that lies before the array to its front.
pub fn slice<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let &[array, start, length] = cx.exprs(call.args)? else { return by_table(cx, Slice, call) };
    let (first, count) = (call.args[1].integer(), call.args[2].integer());
    let last = match (first, count) {
        (_, Some(0)) if first.is_some() => return sql!(cx, "ARRAY_SLICE($0, 2, 1)", array),
        (Some(1), _) => length,
        (Some(first @ 1..), Some(count)) => cx.integer((first + count - 1).min(i32::MAX.into())),
        (Some(first), Some(count)) => cx.integer((first + count - 1).min(-1)),
        (Some(first @ 1..), None) => sql!(cx, "$0 + $1", length, cx.integer(first - 1))?,
        (Some(_), None) => sql!(cx, "LEAST($0 + $1 - 1, -1)", start, length)?,
        (None, _) => sql!(cx, "CASE WHEN $0 < 0 THEN LEAST($0 + $1 - 1, -1) ELSE $0 + $1 - 1 END", start, length)?,
    };
    let mut is_empty = Vec::new();
    if count.is_none_or(|count| count == 0) && first.is_none_or(|first| first <= 1) {
        is_empty.push(sql!(cx, "$0 = 0", length)?);
    }
    match first {
        Some(-1..) => {}
        Some(first) => is_empty.push(sql!(cx, "CARDINALITY($0) < $1", array, cx.integer(-first))?),
        None => is_empty.push(sql!(cx, "CARDINALITY($0) < -$1", array, start)?),
    }
    if is_empty.is_empty() {
        return sql!(cx, "ARRAY_SLICE($0, $1, $2)", array, start, last);
    }
    let is_empty = cx.chain("OR", dialects::recipe::Precedence::Or, &is_empty);
    sql!(cx, "ARRAY_SLICE($0, CASE WHEN $1 THEN 2147483647 ELSE $2 END, $3)", array, is_empty, start, last)
}

pub fn insert<'a>(cx: &mut Lowering<'a>, op: CollectionOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let position = match op {
        Prepend => Some(1),
        Append => Some(-1),
        _ => call.args[1].integer(),
    };
    let (array, value) = (roomy(cx, call.args[0])?, element_value(cx, call.args[call.args.len() - 1])?);
    match position {
        Some(1) => sql!(cx, "ARRAY_PREPEND($0, $1)", array, value),
        Some(-1) => sql!(cx, "ARRAY_APPEND($0, $1)", array, value),
        Some(position @ 2..=9) => {
            let null = super::super::null(cx, element_type(call.ty))?;
            let padding = sql!(cx, "ARRAY[$0*]"; &vec![null; position as usize - 1])?;
            let before =
                sql!(cx, "ARRAY_SLICE(ARRAY_CONCAT($0, $1), 1, $2)", array, padding, cx.integer(position - 1))?;
            sql!(
                cx,
                "ARRAY_CONCAT(ARRAY_APPEND($0, $1), ARRAY_SLICE($2, $3))",
                before,
                value,
                array,
                cx.integer(position)
            )
        }
        _ => Err(cx.refuse(call, "Flink can insert only at the end, or at a constant position up to 9")),
    }
}

pub fn flatten<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let arrays = call.args[0];
    if let Some(arrays) = items(cx, arrays).filter(|arrays| !arrays.is_empty()) {
        return cx.expr(cx.arena.call(Concat, &arrays, call.ty));
    }
    paths::check_readable(cx, call)?;
    let json = paths::json_of(cx, arrays)?;
    let flat = paths::elements_at(cx, json, sql!(cx, "'$[*][*]'")?, call.ty)?;
    unless_it_holds_null(cx, arrays, flat)
}

/// `sql`, or NULL where the array holds a NULL.
pub fn unless_it_holds_null<'a>(cx: &mut Lowering<'a>, array: ExprRef<'a>, sql: Sql<'a>) -> Result<Sql<'a>> {
    if !may_hold_null(cx, array) {
        return Ok(sql);
    }
    let array = cx.expr(array)?;
    sql!(cx, "CASE WHEN NOT ARRAY_CONTAINS($0, NULL) THEN $1 END", array, sql)
}

pub fn repeat<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if call.args[0].string() == Some("x") {
        let count = cx.expr(call.args[1])?;
        return sql!(cx, "SPLIT(REPEAT('x', GREATEST($0, 0)), '')", count);
    }
    paths::check_readable(cx, call)?;
    let (value, count) = (paths::json_of(cx, call.args[0])?, cx.expr(call.args[1])?);
    let json = sql!(cx, "'[' || REPEAT(COALESCE($0, 'null') || ',', GREATEST($1, 0)) || '0]'", value, count)?;
    paths::elements_at(cx, json, sql!(cx, "'$[:-1]'")?, call.ty)
}
