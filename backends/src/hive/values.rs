//! Types, constants and casts.

use ir::{ExprRef, Literal, Result, Type};

use super::literal::{null, number};
use crate::decompose::logic::casts;
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn type_name<'a>(cx: &Lowering<'a>, ty: Type<'a>) -> Result<Sql<'a>> {
    match ty {
        Type::Null => Ok(cx.keyword("STRING")),
        Type::Timestamp(_) | Type::TimestampNtz => Ok(cx.keyword("TIMESTAMP")),
        _ => cx.other_type_name(ty),
    }
}

pub fn common_type<'a>(a: Type<'a>, b: Type<'a>) -> Option<Type<'a>> {
    dialects::wider_number(a, b, true).or(Some(if a == Type::Null { b } else { a }))
}

pub fn literal<'a>(cx: &mut Lowering<'a>, value: Literal<'a>, expr: ExprRef<'a>) -> Result<Sql<'a>> {
    match value {
        Literal::Null => null(cx, expr.ty),
        Literal::Boolean(truth) => Ok(cx.keyword(if truth { "TRUE" } else { "FALSE" })),
        Literal::Integer(_) | Literal::Decimal(_) | Literal::Float(_) => number(cx, value, expr.ty),
        Literal::String(text) => Ok(cx.escaped_string(text)),
        Literal::Binary(bytes) => {
            let digits: String = bytes.iter().map(|byte| format!("{byte:02X}")).collect();
            sql!(cx, "unhex($0)", cx.escaped_string(&digits))
        }
        Literal::Date(_) | Literal::Timestamp(_) | Literal::Interval(_) => super::time::literal(cx, value, expr),
    }
}

pub fn cast<'a>(cx: &mut Lowering<'a>, cast: ExprRef<'a>) -> Result<Sql<'a>> {
    let source = cast.args[0];
    // The optimizer skips the text between two casts of a number, and then wraps round what the text would not.
    let is_spelled =
        source.ty == Type::String && matches!(source.kind, ir::ExprKind::Cast { .. }) && source.args[0].ty.is_numeric();
    super::avoid_optimizer(cx, is_spelled && cast.ty.is_integer());
    match (source.ty, cast.ty) {
        (_, to) if cast.is_null() => null(cx, to),
        (Type::Null, to) => {
            let value = cx.expr(source)?;
            if to.has_unknown() || to.is_nested() { Ok(value) } else { cx.plain_cast(value, to) }
        }
        (from, to) if from.is_nested() || to.is_nested() => super::collection::cast(cx, cast),
        (from, to) if from.is_temporal() || to.is_temporal() => super::time::cast(cx, cast),
        (from, Type::Binary) if from.is_integer() => casts::integer_bytes(cx, source),
        _ => casts::cast(cx, cast),
    }
}
