//! Comparisons of arrays and structs. Flink cannot order them, takes NULL elements to differ, and in version 1.20
//! compares how rows are stored.

use ir::op::Comparison::*;
use ir::op::LogicOp::{self, *};
use ir::{ExprRef, Result, Type};

use super::origin::roomy;
use super::{carrier, element_type, json_string};
use crate::decompose::collection::comparisons::by_fields;
use crate::decompose::collection::known::items;
use crate::flink::logic::plain_comparison;
use crate::lower::Lowering;
use crate::sql::Sql;

/// A comparison of arrays or structs, or `None` if Flink's own operator is exact.
pub fn compare<'a>(cx: &mut Lowering<'a>, op: LogicOp, call: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    let (a, b) = (call.args[0], call.args[1]);
    match op {
        Compare(Equal | NotEqual) | NotDistinct | Distinct if a.ty.element().is_some() => arrays(cx, op, a, b),
        Compare(_) if a.ty.element().is_some() => Err(cx.refuse(call, "Flink cannot order arrays")),
        _ => cx.expr(by_fields(cx, op, call)).map(Some),
    }
}

fn arrays<'a>(cx: &mut Lowering<'a>, op: LogicOp, a: ExprRef<'a>, b: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    let has_no_null = |array| items(cx, array).is_some_and(|items| items.iter().all(|item| !item.nullable));
    let element = element_type(a.ty);
    if (element.is_integer() || element == Type::String) && (has_no_null(a) || has_no_null(b)) {
        return Ok(None);
    }
    let ty = carrier(cx, a.ty);
    let mut json = |array| {
        let sql = roomy(cx, array)?;
        json_string(cx, sql, a.ty, ty)
    };
    let texts = [json(a)?, json(b)?];
    plain_comparison(cx, op, &texts).map(Some)
}
