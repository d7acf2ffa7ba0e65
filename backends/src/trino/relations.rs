//! Ranges, samples, and sorting by nested values.

use dialects::trino::TRINO;
use ir::op::LogicOp;
use ir::{Query, Result, Sample, SortKey, Span, Type};

use crate::decompose::collection::known::{may_have_null_part, member};
use crate::lower::Lowering;
use crate::rewrite::range_length;
use crate::sql::Sql;

/// The most elements that the function `sequence` gives.
const LONGEST_SEQUENCE: i64 = 10_000;

pub fn range<'a>(cx: &mut Lowering<'a>, bounds @ [start, _, step]: [i64; 3]) -> Result<Sql<'a>> {
    let length = range_length(bounds);
    let last = start.wrapping_add(step.wrapping_mul(length - 1));
    let bounds = [start, last, step].map(|bound| cx.integer(bound));
    match length {
        0 => sql!(cx, "(SELECT CAST(0 AS BIGINT) AS id WHERE FALSE)"),
        ..=LONGEST_SEQUENCE => {
            sql!(cx, "(SELECT id FROM UNNEST(SEQUENCE($0*)) AS t (id))"; &bounds[..if step == 1 { 2 } else { 3 }])
        }
        _ if cx.since(TRINO) => sql!(cx, "(SELECT sequential_number AS id FROM TABLE(SEQUENCE($0*)))"; &bounds),
        _ => Err(cx.refuse_at(Span::NONE, "this range", format!("its sequences end at {LONGEST_SEQUENCE} numbers"))),
    }
}

pub fn sample<'a>(cx: &mut Lowering<'a>, sample: &Sample<'a>) -> Result<Option<Sql<'a>>> {
    let Sample::Percent(percent) = *sample else { return Ok(None) };
    sql!(cx, "TABLESAMPLE BERNOULLI ($0)", cx.token(format_args!("{percent}"))).map(Some)
}

/// Trino fails to sort values with a NULL inside, so a struct is sorted field by field.
pub fn sort_by_parts<'a>(cx: &Lowering<'a>, query: &Query<'a>) -> Result<Option<Query<'a>>> {
    let fails = |key: &SortKey<'a>| key.value.ty.is_nested() && may_have_null_part(cx, key.value);
    if !query.order_by.iter().any(fails) {
        return Ok(None);
    }
    let (arena, mut keys) = (cx.arena, Vec::new());
    for key in query.order_by {
        let value = arena.alloc(ir::Expr { via: None, ..*key.value });
        match value.ty {
            _ if !fails(key) => keys.push(*key),
            Type::Struct(fields) => {
                let is_null = arena.alloc(arena.call(LogicOp::IsNull, &[value], Type::Boolean).nullable_if(false));
                keys.push(SortKey { value: is_null, descending: key.nulls_first, ..*key });
                let part = |value| SortKey { value, nulls_first: !key.descending, span: Span::NONE, ..*key };
                keys.extend(fields.iter().map(|field| part(member(cx, value, field.name))));
            }
            _ => return Err(cx.refuse_at(key.span, "this order", "it fails to sort arrays that hold a NULL")),
        }
    }
    Ok(Some(Query { order_by: arena.slice(&keys), ..*query }))
}
