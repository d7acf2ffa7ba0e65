//! The type mapping, and the types that Flink gives to values that meet.

use dialects::flink::types::{common_type, shows_as};
use dialects::recipe::TokenKind;
use ir::{Body, ExprRef, Query, Result, Span, Type};

use crate::lower::Lowering;
use crate::sql::Sql;

pub fn name<'a>(cx: &Lowering<'a>, ty: Type<'a>) -> Result<Sql<'a>> {
    Ok(cx.keyword(match ty {
        Type::Boolean => "BOOLEAN",
        Type::TinyInt => "TINYINT",
        Type::SmallInt => "SMALLINT",
        Type::Int => "INT",
        Type::BigInt => "BIGINT",
        Type::Float => "FLOAT",
        Type::Double => "DOUBLE",
        // Flink pads and cuts to a declared length at other moments than the source does.
        Type::String | Type::Char(_) | Type::Varchar(_) | Type::Null => "STRING",
        Type::Binary => "BYTES",
        Type::Date => "DATE",
        Type::Timestamp(_) | Type::TimestampNtz => return sql!(cx, "TIMESTAMP(6)"),
        Type::Decimal(precision, scale) => {
            return sql!(cx, "DECIMAL($0, $1)", cx.integer(precision.into()), cx.integer(scale.into()));
        }
        Type::Array(element) => return sql!(cx, "ARRAY<$0>", name(cx, *element)?),
        Type::Map(key, value) => return sql!(cx, "MAP<$0, $1>", name(cx, *key)?, name(cx, *value)?),
        Type::Struct(fields) => {
            let field = |field: &ir::Field<'a>| {
                Ok(cx.builder().push(cx.name_piece(field.name)?).child(&name(cx, field.ty)?).atom())
            };
            let fields = cx.arena.try_collect(fields.iter().map(field))?;
            return Ok(cx
                .builder()
                .keyword("ROW")
                .token(TokenKind::Tight, "<")
                .list(fields)
                .token(TokenKind::Close, ">")
                .atom());
        }
        Type::Interval(..) | Type::CalendarInterval => {
            return Err(cx.refuse_at(
                Span::NONE,
                "a value of an interval type",
                "Flink cannot store intervals or cast to them",
            ));
        }
        Type::Time(clock) => return sql!(cx, "TIME($0)", cx.integer(clock.digits.into())),
        Type::Json | Type::Own(_) | Type::Unknown => return cx.other_type_name(ty),
    }))
}

/// A bare `NULL` in a set operation must be written with the column's type, so that has to be known.
pub fn check_null_branches<'a>(cx: &Lowering<'a>, query: &Query<'a>) -> Result<()> {
    let Body::SetOperation(first, rest) = query.body else { return Ok(()) };
    let lacks_type = |branch: &&Query<'a>| {
        branch.columns.iter().zip(query.columns).any(|(own, all)| own.ty == Type::Null && all.ty == Type::Unknown)
    };
    rest.iter().map(|branch| branch.query).chain([first]).find(lacks_type).map_or(Ok(()), |branch| {
        Err(cx
            .needs_schema(branch.span, "the type of this branch's `NULL` column is not known")
            .because("Flink takes no `NULL` without a type"))
    })
}

/// The expression under an implicit cast that only widens an exact number, or else the expression itself.
pub fn unwidened(expr: ExprRef<'_>) -> ExprRef<'_> {
    expr.unwidened()
}

/// Lowers a value without an implicit widening, for a reader that widens by itself. The result's `ty` is the
/// narrower type.
pub fn operand<'a>(cx: &mut Lowering<'a>, expr: ExprRef<'a>) -> Result<Sql<'a>> {
    cx.expr(unwidened(expr))
}

/// Lowers a value so that Flink gives it exactly the IR's type, a decimal's precision included.
pub fn exact<'a>(cx: &mut Lowering<'a>, expr: ExprRef<'a>) -> Result<Sql<'a>> {
    let sql = cx.expr(expr)?;
    if sql.ty == expr.ty || !expr.ty.is_decimal() { Ok(sql) } else { cx.plain_cast(sql, expr.ty) }
}

/// Lowers the alternatives of a `CASE` or its like, all of type `ty`, with only the casts that Flink needs to
/// come to that type. A NULL stays bare if another alternative gives it a type. Also gives Flink's type for the whole.
pub fn unify<'a>(cx: &mut Lowering<'a>, values: &[ExprRef<'a>], ty: Type<'a>) -> Result<(&'a [Sql<'a>], Type<'a>)> {
    let arena = cx.arena;
    let is_bare_null = |value: ExprRef<'a>| value.uncoerced().literal() == Some(ir::Literal::Null);
    let has_type = !values.iter().all(|value| is_bare_null(value)) && !ty.is_nested();
    let lowered = arena.try_collect(values.iter().map(|value| match has_type && is_bare_null(value) {
        true => Ok(cx.keyword("NULL").typed(Type::Null).at(value.place())),
        false => operand(cx, value),
    }))?;
    let common = |values: &[Sql<'a>]| values.iter().try_fold(Type::Null, |common, value| common_type(common, value.ty));
    if !ty.is_numeric() {
        return Ok((lowered, ty));
    }
    if let Some(held) = common(lowered).filter(|&held| shows_as(held, ty)) {
        return Ok((lowered, held));
    }
    let cast = |value: &Sql<'a>| {
        if value.ty == Type::Null || shows_as(value.ty, ty) { Ok(*value) } else { cx.plain_cast(*value, ty) }
    };
    let lowered = arena.try_collect(lowered.iter().map(cast))?;
    Ok((lowered, common(lowered).unwrap_or(ty)))
}
