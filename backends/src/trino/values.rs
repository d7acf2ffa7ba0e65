//! Types, constants and casts.

// SCAFFOLD: a copy of the Spark backend's file, to be replaced.
use dialects::recipe::TokenKind;
use ir::{CastError, ExprKind, ExprRef, Literal, Result, Span, Type};

use crate::lower::Lowering;
use crate::sql::Sql;

pub fn type_name<'a>(cx: &Lowering<'a>, ty: Type<'a>) -> Result<Sql<'a>> {
    match ty {
        Type::Array(element) => sql!(cx, "ARRAY<$0>", type_name(cx, *element)?),
        Type::Map(key, value) => sql!(cx, "MAP<$0, $1>", type_name(cx, *key)?, type_name(cx, *value)?),
        Type::Struct(fields) => {
            let field = |field: &ir::Field<'a>| {
                Ok(cx
                    .builder()
                    .push(cx.name_piece(field.name)?)
                    .token(TokenKind::Close, ":")
                    .child(&type_name(cx, field.ty)?)
                    .atom())
            };
            sql!(cx, "STRUCT<$0*>"; cx.arena.try_collect(fields.iter().map(field))?)
        }
        Type::Unknown => Err(cx.needs_schema(Span::NONE, "this needs a type to be written out, and it is not known")),
        plain => Ok(cx.keyword(cx.arena.upper_case(&plain.to_string()))),
    }
}

pub fn common_type<'a>(a: Type<'a>, b: Type<'a>) -> Option<Type<'a>> {
    Some(if a == Type::Null || (a.is_integer() && a.integer_bits() < b.integer_bits().or(Some(u32::MAX))) {
        b
    } else {
        a
    })
}

pub fn literal<'a>(cx: &mut Lowering<'a>, value: Literal<'a>, expr: ExprRef<'a>) -> Result<Sql<'a>> {
    super::literal::lower(cx, value, expr.ty)
}

pub fn cast<'a>(cx: &mut Lowering<'a>, expr: ExprRef<'a>) -> Result<Sql<'a>> {
    let ExprKind::Cast { implicit, on_error } = expr.kind else { return cx.expr(expr) };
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
