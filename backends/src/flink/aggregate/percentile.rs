//! Percentiles: Flink's own function where there is one, or else elements of the sorted values.

use dialects::flink::FLINK_2;
use ir::op::{AggregateOp, CollectionOp};
use ir::{Aggregate, CastError, ExprRef, Literal, Result, Type};

use super::rows::Rows;
use super::values;
use crate::flink::types::unwidened;
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn is_native(cx: &Lowering<'_>, aggregate: &Aggregate<'_>) -> bool {
    cx.since(FLINK_2) && interpolates(aggregate.op) && aggregate.within_group.iter().all(|key| !key.descending)
}

fn interpolates(op: AggregateOp) -> bool {
    matches!(op, AggregateOp::Percentile | AggregateOp::Median | AggregateOp::ContinuousPercentile)
}

pub fn lower<'a>(cx: &mut Lowering<'a>, aggregate: &Aggregate<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (arena, rows) = (cx.arena, Rows::of(aggregate));
    let (value, fraction) = match (aggregate.within_group, call.args) {
        ([key], _) => (key.value, call.args[0]),
        (_, [value, fraction, ..]) => (*value, *fraction),
        _ => (call.args[0], arena.literal(Literal::Decimal(5), Type::Decimal(1, 1))),
    };
    let weight = call.args.get(2).filter(|_| aggregate.op == AggregateOp::Percentile);
    let fractions = fraction.ty.element().map(|_| fraction.uncoerced());
    if fractions.is_some_and(|fractions| !fractions.is(CollectionOp::Array) || fractions.args.is_empty()) {
        return Err(cx.refuse(call, "Flink needs the fractions listed in the call"));
    }
    if is_native(cx, aggregate) {
        let plain = |cx: &mut Lowering<'a>, fraction: ExprRef<'a>| {
            if known(fraction).is_some() { cx.expr(fraction.uncoerced()) } else { as_double(cx, fraction) }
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
    let value = if call.ty.contains(&|ty| ty == Type::Double) {
        arena.coerce(value, Type::Double, CastError::Lenient)
    } else {
        value
    };
    let sql = if rows.may_be_none(cx) { values::nullable(cx, value)? } else { cx.expr(value)? };
    let gathered = values::gathered(cx, rows, value, sql)?;
    let descending = aggregate.within_group.iter().any(|key| key.descending);
    let sorted =
        if descending { sql!(cx, "ARRAY_SORT($0, FALSE)", gathered) } else { sql!(cx, "ARRAY_SORT($0)", gathered) }?;
    let counted = cx.expr(unwidened(value))?;
    let count = rows.call(cx, "COUNT", counted)?;
    let at = |cx: &mut Lowering<'a>, fraction: ExprRef<'a>| match interpolates(aggregate.op) {
        true => interpolated(cx, sorted, count, fraction),
        false => Ok(nearest(cx, sorted, count, fraction)?.typed(sql.ty)),
    };
    let Some(fractions) = fractions else { return at(cx, fraction) };
    let each = arena.try_collect(fractions.args.iter().map(|fraction| at(cx, fraction)))?;
    sql!(cx, "CASE WHEN $0 > 0 THEN $1 END", count, sql!(cx, "ARRAY[$0*]"; each)?)
}

/// The value of a fraction that is written as a number.
fn known(fraction: ExprRef<'_>) -> Option<f64> {
    let written = fraction.uncoerced();
    match (written.literal()?, written.ty) {
        (Literal::Decimal(digits), Type::Decimal(_, scale)) => ir::decimal_text(digits, scale).parse().ok(),
        (Literal::Integer(whole), _) => Some(whole as f64),
        (Literal::Float(value), _) => Some(value),
        _ => None,
    }
}

fn as_double<'a>(cx: &mut Lowering<'a>, fraction: ExprRef<'a>) -> Result<Sql<'a>> {
    cx.expr(cx.arena.coerce(fraction.uncoerced(), Type::Double, CastError::Lenient))
}

fn nearest<'a>(cx: &mut Lowering<'a>, sorted: Sql<'a>, count: Sql<'a>, fraction: ExprRef<'a>) -> Result<Sql<'a>> {
    let rank = sql!(cx, "CAST(CEIL($0 * $1) AS INT)", as_double(cx, fraction)?, count)?;
    match known(fraction) {
        Some(0.0) => sql!(cx, "$0[1]", sorted),
        Some(_) => sql!(cx, "$0[$1]", sorted, rank),
        None => sql!(cx, "$0[GREATEST($1, 1)]", sorted, rank),
    }
}

/// The steps are the source's own, so that the result rounds alike.
fn interpolated<'a>(cx: &mut Lowering<'a>, sorted: Sql<'a>, count: Sql<'a>, fraction: ExprRef<'a>) -> Result<Sql<'a>> {
    if known(fraction) == Some(0.5) {
        return sql!(cx, "($0[CAST($1 + 1 AS INT) / 2] + $0[CAST($1 AS INT) / 2 + 1]) / 2", sorted, count);
    }
    let place = sql!(cx, "($0 - 1) * $1", count, as_double(cx, fraction)?)?;
    let low = sql!(cx, "$0[CAST(FLOOR($1) AS INT) + 1]", sorted, place)?;
    let high = sql!(cx, "$0[CAST(CEIL($1) AS INT) + 1]", sorted, place)?;
    sql!(cx, "CASE WHEN $0 = $1 THEN $0 ELSE (CEIL($2) - $2) * $0 + ($2 - FLOOR($2)) * $1 END", low, high, place)
}
