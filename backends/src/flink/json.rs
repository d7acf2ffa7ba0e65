//! JSON text and URLs.

use ir::op::JsonOp;
use ir::{ExprRef, Result};

use super::by_table;
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: JsonOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    by_table(cx, op, call)
}
