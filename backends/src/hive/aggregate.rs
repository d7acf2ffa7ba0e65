//! Aggregates and window functions.

// SCAFFOLD: a copy of the Spark backend's file, to be replaced.
use dialects::recipe::Precedence;
use ir::op::AggregateOp;
use ir::{Aggregate, ExprIndex, ExprRef, Result};

use crate::lower::Lowering;
use crate::sql::Sql;

/// Spark's `grouping_id` takes only the block's keys, in the order in which they first appear.
fn follows_keys<'a>(cx: &Lowering<'a>, args: &[ExprRef<'a>]) -> bool {
    let Some(block) = cx.block() else { return true };
    let mut index = ExprIndex::default();
    let keys: Vec<_> = block.keys().into_iter().filter(|key| index.insert(key)).collect();
    args.is_empty() || (keys.len() == args.len() && keys.iter().zip(args).all(|(key, arg)| key.same_as(arg)))
}

/// `grouping_id` of any keys in any order.
fn grouping_bits<'a>(cx: &mut Lowering<'a>, keys: &[ExprRef<'a>]) -> Result<Sql<'a>> {
    let mut bits = Vec::new();
    for (key, place) in keys.iter().zip((0..keys.len() as i64).rev()) {
        bits.push(sql!(cx, "shiftleft(bigint(grouping($0)), $1)", cx.expr(key)?, cx.integer(place))?);
    }
    Ok(cx.chain("|", Precedence::BitOr, &bits))
}

pub fn lower<'a>(cx: &mut Lowering<'a>, aggregate: &'a Aggregate<'a>, expr: ExprRef<'a>) -> Result<Sql<'a>> {
    if aggregate.op == AggregateOp::GroupingId && !follows_keys(cx, expr.args) {
        return grouping_bits(cx, expr.args);
    }
    let sql = cx.by_table(aggregate.op, expr)?;
    let mut sql = cx.with_distinct_and_filter(sql, aggregate)?;
    if aggregate.ignore_nulls {
        sql = cx.builder().child(&sql).keywords(&["IGNORE", "NULLS"]).atom();
    }
    aggregate.over.map_or(Ok(sql), |window| cx.over(sql, window))
}

pub fn rewrite<'a>(_: &mut Lowering<'a>, _: &'a ir::Query<'a>) -> Result<Option<ir::Query<'a>>> {
    Ok(None)
}
