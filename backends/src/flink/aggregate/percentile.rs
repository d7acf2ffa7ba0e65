//! Percentiles: Flink's own function where there is one, or else elements of the sorted values.

use dialects::flink::FLINK_2;
use ir::op::{AggregateOp, CollectionOp};
use ir::{Aggregate, Arena, CastError, ExprRef, Literal, Result, SortKey, Span, Type, Window};

use super::values::{self, Position};
use crate::decompose::aggregate::frames::{reaches_ends, whole_partition};
use crate::decompose::aggregate::{Rows, known_fraction};
use crate::flink::types::unwidened;
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn is_native(cx: &Lowering<'_>, aggregate: &Aggregate<'_>) -> bool {
    cx.since(FLINK_2) && interpolates(aggregate.op) && aggregate.within_group.iter().all(|key| !key.descending)
}

fn interpolates(op: AggregateOp) -> bool {
    matches!(op, AggregateOp::Percentile | AggregateOp::Median | AggregateOp::ContinuousPercentile)
}

/// The spelling of a call whose last argument is its values in order.
pub const PRESORTED: &str = "percentile of sorted values";

/// Whether a window should sort the call's values first. `ARRAY_SORT` may fail on 32 or more values with repeats.
pub fn wants_sorted_list(cx: &Lowering<'_>, aggregate: &Aggregate<'_>, call: ExprRef<'_>) -> bool {
    let is_percentile = interpolates(aggregate.op)
        || matches!(aggregate.op, AggregateOp::DiscretePercentile | AggregateOp::PercentileEstimate);
    let is_weighted = aggregate.op == AggregateOp::Percentile && call.args.len() > 2;
    is_percentile
        && !is_native(cx, aggregate)
        && !is_weighted
        && aggregate.over.is_none()
        && aggregate.spelling != PRESORTED
}

/// The values as the result's type, with their order. NULLs come last, where no position reaches.
pub fn sort_key<'a>(arena: &'a Arena, aggregate: &Aggregate<'a>, call: ExprRef<'a>) -> SortKey<'a> {
    let (value, descending) =
        aggregate.within_group.first().map_or_else(|| (call.args[0], false), |key| (key.value, key.descending));
    let as_double = call.ty.contains(&|ty| ty == Type::Double);
    let value = if as_double { arena.coerce(value, Type::Double, CastError::Lenient) } else { value };
    SortKey { value, descending, nulls_first: false, span: Span::NONE }
}

/// The values that are not NULL in order, perhaps followed by NULLs.
fn sorted<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>, rows: Rows<'a>, key: SortKey<'a>) -> Result<Sql<'a>> {
    let sql = if rows.may_be_none(cx) { values::nullable(cx, key.value)? } else { cx.expr(key.value)? };
    let ty = Type::Array(cx.arena.alloc(sql.ty));
    if let Some(window) = rows.window().filter(|window| reaches_ends(window) == (true, true) && !rows.is_filtered()) {
        let ordered = whole_partition(&Window { order_by: cx.arena.slice(&[key]), span: Span::NONE, ..*window });
        return Ok(rows.over(cx.arena.alloc(ordered)).call(cx, "ARRAY_AGG", sql)?.typed(ty));
    }
    let list = values::gathered(cx, rows, key.value, sql)?;
    let sorted =
        if key.descending { sql!(cx, "ARRAY_SORT($0, FALSE)", list) } else { sql!(cx, "ARRAY_SORT($0)", list) }?;
    cx.guess(cx.refuse(call, super::NEEDS_GROUPS), sorted.typed(ty))
}

pub fn lower<'a>(cx: &mut Lowering<'a>, aggregate: &Aggregate<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (arena, rows) = (cx.arena, Rows::of(aggregate));
    let (args, list) = call.args.split_at(call.args.len() - usize::from(aggregate.spelling == PRESORTED));
    let (value, fraction) = match (aggregate.within_group, args) {
        ([key], _) => (key.value, call.args[0]),
        (_, [value, fraction, ..]) => (*value, *fraction),
        _ => (call.args[0], arena.literal(Literal::Decimal(5), Type::Decimal(1, 1))),
    };
    let weight = args.get(2).filter(|_| aggregate.op == AggregateOp::Percentile);
    let fractions = fraction.ty.element().map(|_| fraction.uncoerced());
    if fractions.is_some_and(|fractions| !fractions.is(CollectionOp::Array) || fractions.args.is_empty()) {
        return Err(cx.refuse(call, "Flink needs the fractions listed in the call"));
    }
    if is_native(cx, aggregate) {
        let plain = |cx: &mut Lowering<'a>, fraction: ExprRef<'a>| {
            if known_fraction(fraction).is_some() { cx.expr(fraction.uncoerced()) } else { as_double(cx, fraction) }
        };
        let fraction = match fractions {
            Some(listed) => {
                let each = arena.try_collect(listed.args.iter().map(|fraction| plain(cx, fraction)))?;
                sql!(cx, "ARRAY[$0*]"; each)?.at(listed.span)
            }
            None => plain(cx, fraction)?,
        };
        let mut args = vec![cx.expr(value)?, fraction];
        args.extend(weight.map(|weight| cx.expr(weight)).transpose()?);
        return rows.around(cx, cx.function("PERCENTILE", &args));
    }
    if weight.is_some() {
        return Err(cx.refuse(call, "a percentile with weights came with Flink 2"));
    }
    let key = sort_key(arena, aggregate, call);
    let sorted = match list {
        [list] => values::pick(cx, rows, list, Position::FromStart(1), true)?,
        _ => sorted(cx, call, rows, key)?,
    };
    let counted = cx.expr(unwidened(key.value))?;
    let count = rows.call(cx, "COUNT", counted)?;
    let at = |cx: &mut Lowering<'a>, fraction: ExprRef<'a>| match interpolates(aggregate.op) {
        true => interpolated(cx, sorted, count, fraction),
        false => Ok(nearest(cx, sorted, count, fraction)?.typed(sorted.ty.element().unwrap_or(key.value.ty))),
    };
    let Some(fractions) = fractions else { return at(cx, fraction) };
    let each = arena.try_collect(fractions.args.iter().map(|fraction| at(cx, fraction)))?;
    sql!(cx, "CASE WHEN $0 > 0 THEN $1 END", count, sql!(cx, "ARRAY[$0*]"; each)?)
}

fn as_double<'a>(cx: &mut Lowering<'a>, fraction: ExprRef<'a>) -> Result<Sql<'a>> {
    cx.expr(cx.arena.coerce(fraction.uncoerced(), Type::Double, CastError::Lenient))
}

fn nearest<'a>(cx: &mut Lowering<'a>, sorted: Sql<'a>, count: Sql<'a>, fraction: ExprRef<'a>) -> Result<Sql<'a>> {
    let rank = sql!(cx, "CAST(CEIL($0 * $1) AS INT)", as_double(cx, fraction)?, count)?;
    match known_fraction(fraction) {
        Some(0.0) => sql!(cx, "$0[1]", sorted),
        Some(_) => sql!(cx, "$0[$1]", sorted, rank),
        None => sql!(cx, "$0[GREATEST($1, 1)]", sorted, rank),
    }
}

/// The steps are the source's own, so that the result rounds alike.
fn interpolated<'a>(cx: &mut Lowering<'a>, sorted: Sql<'a>, count: Sql<'a>, fraction: ExprRef<'a>) -> Result<Sql<'a>> {
    if known_fraction(fraction) == Some(0.5) {
        return sql!(cx, "($0[CAST($1 + 1 AS INT) / 2] + $0[CAST($1 AS INT) / 2 + 1]) / 2", sorted, count);
    }
    let place = sql!(cx, "($0 - 1) * $1", count, as_double(cx, fraction)?)?;
    let low = sql!(cx, "$0[CAST(FLOOR($1) AS INT) + 1]", sorted, place)?;
    let high = sql!(cx, "$0[CAST(CEIL($1) AS INT) + 1]", sorted, place)?;
    sql!(cx, "CASE WHEN $0 = $1 THEN $0 ELSE (CEIL($2) - $2) * $0 + ($2 - FLOOR($2)) * $1 END", low, high, place)
}
