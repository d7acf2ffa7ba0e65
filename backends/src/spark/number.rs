//! Arithmetic and mathematics.

use ir::op::NumberOp;
use ir::{ExprRef, Result};

use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    cx.by_table(op, call)
}
