//! Types, constants and casts.

use dialects::spark::{SPARK_3_2, SPARK_3_4};
use ir::{CastError, ExprKind, ExprRef, Literal, Result, Type};

use crate::lower::Lowering;
use crate::sql::Sql;

pub fn type_name<'a>(cx: &Lowering<'a>, ty: Type<'a>) -> Result<Sql<'a>> {
    Ok(cx.keyword(match ty {
        Type::TimestampNtz if cx.since(SPARK_3_4) => "TIMESTAMP_NTZ",
        Type::Timestamp(_) | Type::TimestampNtz => "TIMESTAMP",
        Type::Null if !cx.since(SPARK_3_2) => "STRING",
        Type::Interval(..) if !cx.since(SPARK_3_2) => "INTERVAL",
        Type::Null | Type::Interval(..) | Type::CalendarInterval => cx.arena.upper_case(&ty.to_string()),
        _ => return cx.other_type_name(ty),
    }))
}

pub fn common_type<'a>(a: Type<'a>, b: Type<'a>) -> Option<Type<'a>> {
    Some(if a == Type::Null || (a.is_integer() && a.integer_bits() < b.integer_bits().or(Some(u32::MAX))) {
        b
    } else {
        a
    })
}

pub fn literal<'a>(cx: &mut Lowering<'a>, value: Literal<'a>, expr: ExprRef<'a>) -> Result<Sql<'a>> {
    match value {
        Literal::Date(_) | Literal::Timestamp(_) | Literal::Interval(_) => super::time::literal(cx, value, expr),
        _ => super::literal::lower(cx, value, expr.ty),
    }
}

pub fn cast<'a>(cx: &mut Lowering<'a>, expr: ExprRef<'a>) -> Result<Sql<'a>> {
    let ExprKind::Cast { implicit, on_error } = expr.kind else { return cx.expr(expr) };
    match (expr.args[0].ty, expr.ty) {
        _ if expr.is_null() => return super::literal::lower(cx, Literal::Null, expr.ty),
        (Type::Null, _) => {}
        (from, to) if from.is_nested() || to.is_nested() => return super::collection::cast(cx, expr),
        (from, to) if from.is_temporal() || to.is_temporal() => return super::time::cast(cx, expr),
        _ => {}
    }
    let value = cx.expr(expr.args[0])?;
    if implicit && (expr.args[0].ty == Type::Unknown || expr.ty.has_unknown()) {
        Ok(value)
    } else if on_error == CastError::Null {
        cx.try_cast(value, expr.ty)
    } else if on_error == cx.dialect.semantics().cast_error(&cx.dialect.settings)
        || !ir::cast_may_fail(expr.args[0].ty, expr.ty)
    {
        cx.plain_cast(value, expr.ty)
    } else {
        Err(cx.refuse(expr, "it treats bad values otherwise than this session's ANSI setting does"))
    }
}
