//! Arrays, maps and structs.

use ir::op::CollectionOp;
use ir::{ExprRef, Name, Result};

use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: CollectionOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    cx.by_table(op, call)
}

pub fn field<'a>(cx: &mut Lowering<'a>, field: ExprRef<'a>, name: Name<'a>) -> Result<Sql<'a>> {
    let base = cx.expr(field.args[0])?;
    cx.member(base, name)
}
