//! Arrays, maps and structs.

use ir::op::{CollectionOp, LogicOp};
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

/// A cast from or to an array, a map or a struct.
#[allow(dead_code)] // SCAFFOLD
pub fn cast<'a>(cx: &mut Lowering<'a>, cast: ExprRef<'a>) -> Result<Sql<'a>> {
    let value = cx.expr(cast.args[0])?;
    if cast.ty.has_unknown() { Ok(value) } else { cx.plain_cast(value, cast.ty) }
}

/// A comparison of arrays or structs, or `None` if the engine's own operator is exact.
#[allow(dead_code)] // SCAFFOLD
pub fn compare<'a>(_: &mut Lowering<'a>, _: LogicOp, _: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    Ok(None)
}
