//! Aggregates and window functions.

use ir::{Aggregate, ExprRef, Query, Result};

use super::by_table;
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, aggregate: &'a Aggregate<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let sql = by_table(cx, aggregate.op, call)?;
    cx.with_clauses(sql, aggregate)
}

/// One rewrite of a block for the sake of its aggregates or windows, or `None` if it needs no more.
pub fn rewrite<'a>(_: &mut Lowering<'a>, _: &'a Query<'a>) -> Result<Option<Query<'a>>> {
    Ok(None)
}
