//! Dates, timestamps and intervals.

use ir::op::TimeOp;
use ir::{ExprRef, Result};

use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: TimeOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    cx.by_table(op, call)
}
