//! Types, constants and casts.

use dialects::spark::{SPARK_3_0, SPARK_3_2, SPARK_3_4};
use ir::{ExprRef, Literal, Result, Type};

use super::literal::{null, number, string};
use crate::decompose::logic::casts;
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
    match (a, b) {
        // What these come to depends on the settings.
        (Type::Float, other) | (other, Type::Float) if other.is_exact() => None,
        (Type::BigInt, other @ Type::Decimal(..)) | (other @ Type::Decimal(..), Type::BigInt) => {
            common_type(Type::Decimal(20, 0), other)
        }
        _ => dialects::wider_number(a, b, false).or(Some(if a == Type::Null { b } else { a })),
    }
}

pub fn literal<'a>(cx: &mut Lowering<'a>, value: Literal<'a>, expr: ExprRef<'a>) -> Result<Sql<'a>> {
    match value {
        Literal::Null => null(cx, expr.ty),
        Literal::Boolean(truth) => Ok(cx.keyword(if truth { "TRUE" } else { "FALSE" })),
        Literal::Integer(_) | Literal::Decimal(_) | Literal::Float(_) => number(cx, value, expr.ty),
        Literal::String(text) => string(cx, text),
        Literal::Binary(bytes) => Ok(cx.bytes(bytes)),
        Literal::Date(_) | Literal::Timestamp(_) | Literal::Interval(_) => super::time::literal(cx, value, expr),
    }
}

pub fn cast<'a>(cx: &mut Lowering<'a>, cast: ExprRef<'a>) -> Result<Sql<'a>> {
    let source = cast.args[0];
    match (source.ty, cast.ty) {
        (_, to) if cast.is_null() => null(cx, to),
        (Type::Null, to) => {
            let value = cx.expr(source)?;
            if to.has_unknown() { Ok(value) } else { cx.plain_cast(value, to) }
        }
        (from, to) if from.is_nested() || to.is_nested() => super::collection::cast(cx, cast),
        (from, to) if from.is_temporal() || to.is_temporal() => super::time::cast(cx, cast),
        (from, Type::Binary) if from.is_integer() && (cx.dialect.settings.ansi || !cx.since(SPARK_3_0)) => {
            casts::integer_bytes(cx, source)
        }
        _ => casts::cast(cx, cast),
    }
}
