//! Types, constants and casts.

use dialects::recipe::TokenKind;
use dialects::trino::TRINO;
use ir::{ExprRef, Field, Literal, Result, Type};

use super::literal::{number, string};
use crate::decompose::logic::casts;
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn type_name<'a>(cx: &Lowering<'a>, ty: Type<'a>) -> Result<Sql<'a>> {
    let applied = |name, parts: &[Sql<'a>]| {
        Ok(cx.builder().token(TokenKind::KeywordCall, name).open().list(parts).close().atom())
    };
    Ok(cx.keyword(match ty {
        Type::Int => "INTEGER",
        Type::Float => "REAL",
        Type::String | Type::Null => "VARCHAR",
        Type::Binary => "VARBINARY",
        Type::Json => "JSON",
        Type::Timestamp(_) | Type::TimestampNtz if cx.since(TRINO) => return sql!(cx, "TIMESTAMP(6)"),
        Type::Timestamp(_) | Type::TimestampNtz => "TIMESTAMP",
        Type::Time(clock) if cx.since(TRINO) => return applied("TIME", &[cx.integer(clock.digits.into())]),
        Type::Time(_) => "TIME",
        Type::Interval(from, _) if from.counts_months() => return sql!(cx, "INTERVAL YEAR TO MONTH"),
        Type::Interval(..) => return sql!(cx, "INTERVAL DAY TO SECOND"),
        Type::Array(element) => return applied("ARRAY", &[type_name(cx, *element)?]),
        Type::Map(key, value) => return applied("MAP", &[type_name(cx, *key)?, type_name(cx, *value)?]),
        Type::Struct(fields) if !fields.is_empty() => {
            let field = |field: &Field<'a>| match type_name(cx, field.ty)? {
                ty if field.name.text.is_empty() => Ok(ty),
                ty => Ok(cx.builder().push(cx.name_piece(field.name)?).child(&ty).atom()),
            };
            return applied("ROW", cx.arena.try_collect(fields.iter().map(field))?);
        }
        Type::Struct(_) => return Err(cx.refuse_at(ir::Span::NONE, "an empty struct", "a row needs a field")),
        _ => return cx.other_type_name(ty),
    }))
}

pub fn common_type<'a>(a: Type<'a>, b: Type<'a>) -> Option<Type<'a>> {
    dialects::wider_number(a, b, false).or(Some(if a == Type::Null { b } else { a }))
}

pub fn literal<'a>(cx: &mut Lowering<'a>, value: Literal<'a>, expr: ExprRef<'a>) -> Result<Sql<'a>> {
    match value {
        Literal::Null => null(cx, expr.ty),
        Literal::Boolean(truth) => Ok(cx.keyword(if truth { "TRUE" } else { "FALSE" })),
        Literal::Integer(_) | Literal::Decimal(_) | Literal::Float(_) => number(cx, value, expr.ty),
        Literal::String(text) => Ok(string(cx, text)),
        Literal::Binary(bytes) => Ok(cx.bytes(bytes)),
        Literal::Date(_) | Literal::Timestamp(_) | Literal::Interval(_) => super::time::literal(cx, value, expr),
    }
}

fn null<'a>(cx: &Lowering<'a>, ty: Type<'a>) -> Result<Sql<'a>> {
    if ty == Type::Null || ty.has_unknown() { Ok(cx.keyword("NULL")) } else { cx.plain_cast(cx.keyword("NULL"), ty) }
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
        (Type::String, Type::Binary) => sql!(cx, "TO_UTF8($0)", cx.expr(source)?),
        (Type::Binary, Type::String) => sql!(cx, "FROM_UTF8($0)", cx.expr(source)?),
        (Type::BigInt, Type::Binary) => sql!(cx, "TO_BIG_ENDIAN_64($0)", cx.expr(source)?),
        (from, Type::Binary) if let Some(bits) = from.integer_bits() => {
            sql!(cx, "SUBSTR(TO_BIG_ENDIAN_64($0), $1)", cx.expr(source)?, cx.integer(9 - i64::from(bits / 8)))
        }
        _ => casts::cast(cx, cast),
    }
}
