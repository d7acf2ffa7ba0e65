//! Arrays, maps and structs.

use ir::op::{CollectionOp, LogicOp};
use ir::{ExprRef, Name, Result, Type};

use super::by_table;
use crate::lower::Lowering;
use crate::sql::Sql;

/// `name` is as the author wrote it, which may differ in case from the field's own.
pub fn field<'a>(cx: &mut Lowering<'a>, access: ExprRef<'a>, name: Name<'a>) -> Result<Sql<'a>> {
    let base = cx.expr(access.args[0])?;
    let declared = match access.args[0].ty {
        Type::Struct(fields) => fields.iter().find(|field| field.name == name).map_or(name, |field| field.name),
        _ => name,
    };
    cx.member(base, declared)
}

/// A cast from or to an array, a map or a struct.
pub fn cast<'a>(cx: &mut Lowering<'a>, cast: ExprRef<'a>) -> Result<Sql<'a>> {
    let value = cx.expr(cast.args[0])?;
    cx.plain_cast(value, cast.ty)
}

/// A comparison of arrays or structs, or `None` if Flink's own operator is exact.
pub fn compare<'a>(_: &mut Lowering<'a>, _: LogicOp, _: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    Ok(None)
}

pub fn lower<'a>(cx: &mut Lowering<'a>, op: CollectionOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    by_table(cx, op, call)
}
