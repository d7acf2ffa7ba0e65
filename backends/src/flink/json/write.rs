//! A value as JSON. Flink's own functions sort keys and spell fractions otherwise, so most objects are put together
//! as text.

use crate::flink::text::joined;
use dialects::flink::FLINK_2;
use ir::op::CollectionOp;
use ir::{Assumption, CastError, ExprRef, Field, Name, Result, Type};

use super::super::collection::{carrier, items, json_string, member, pairs, unless_null};
use super::super::text::string;
use crate::decompose::json::{quoted, strings_and_parts};
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, null_fields: bool, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if call.args[0].ty.has_unknown() {
        return Err(cx.needs_type(call.args[0], "Flink writes each type as JSON in another way"));
    }
    Writer { call, null_fields }.json(cx, call.args[0])
}

/// Whether `JSON_STRING`, which sorts all keys, writes this type as `WriteSorted` does.
pub fn is_native<'a>(cx: &Lowering<'a>, ty: Type<'a>, sorts_fields: bool) -> bool {
    !ty.contains(&|part| match part {
        Type::Struct(_) => !sorts_fields,
        Type::Map(key, _) => *key != Type::String,
        Type::Array(_) => false,
        _ => !strings_and_parts(part) && in_order(cx, part) != Some(part),
    })
}

#[derive(Clone, Copy)]
struct Writer<'a> {
    call: ExprRef<'a>,
    null_fields: bool,
}

impl<'a> Writer<'a> {
    /// NULL for NULL.
    fn json(self, cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
        let as_text = |cx: &mut Lowering<'a>| cx.expr(cx.arena.coerce(value, Type::String, CastError::Lenient));
        match value.ty {
            Type::Null => super::super::null(cx, Type::String),
            Type::Struct(fields) => {
                let members: Vec<_> =
                    fields.iter().map(|field| (field.name.text, member(cx, value, field.name))).collect();
                let object = self.object(cx, &members, self.null_fields)?;
                unless_null(cx, value, object)
            }
            Type::Map(..) => {
                let named = |pairs: Vec<[ExprRef<'a>; 2]>| {
                    pairs.iter().map(|[key, value]| Some((key.string()?, *value))).collect()
                };
                match pairs(cx, value).and_then(named) {
                    Some::<Vec<_>>(members) => self.object(cx, &members, true),
                    None => self.refuse(
                        cx,
                        value,
                        "the text shows the order of the map's entries, which Flink does not keep",
                    ),
                }
            }
            Type::Array(_) => self.array(cx, value),
            Type::Float | Type::Double if !cx.assumes(Assumption::FiniteFloats) => {
                let text = as_text(cx)?;
                sql!(cx, r#"REGEXP_REPLACE($0, '^(?=-?[NI])|(?<=[Ny])$', '"')"#, text)
            }
            Type::Timestamp(_) | Type::TimestampNtz => {
                let time = cx.expr(value)?;
                let local = sql!(cx, "DATE_FORMAT($0, 'yyyy-MM-dd''T''HH:mm:ss.SSS')", time)?;
                match cx.dialect.settings.time_zone.as_deref() {
                    _ if value.ty == Type::TimestampNtz => sql!(cx, "JSON_STRING($0)", local),
                    Some("UTC") => sql!(cx, "JSON_STRING($0 || 'Z')", local),
                    _ => sql!(
                        cx,
                        "JSON_STRING($0 || FROM_UNIXTIME(UNIX_TIMESTAMP(CAST($1 AS STRING)), 'XXX'))",
                        local,
                        time
                    ),
                }
            }
            ty if ty.is_numeric() => as_text(cx),
            ty if ty.is_interval() => self.refuse(cx, value, "Flink cannot write an interval as JSON"),
            ty => {
                let sql = if ty == Type::Date { as_text(cx)? } else { cx.expr(value)? };
                sql!(cx, "JSON_STRING($0)", sql)
            }
        }
    }

    fn or_null(self, cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
        let json = ir::deeper(|| self.json(cx, value))?;
        if value.nullable { sql!(cx, "COALESCE($0, 'null')", json) } else { Ok(json) }
    }

    fn object(self, cx: &mut Lowering<'a>, members: &[(&str, ExprRef<'a>)], keeps_nulls: bool) -> Result<Sql<'a>> {
        let mut texts = Vec::with_capacity(members.len());
        for &(name, value) in members {
            let json = if keeps_nulls { self.or_null(cx, value)? } else { ir::deeper(|| self.json(cx, value))? };
            texts.push(joined(cx, &[string(cx, &format!("{}:", quoted(name))), json]));
        }
        // `CONCAT_WS` leaves out the members that are NULL.
        if texts.is_empty() { Ok(string(cx, "{}")) } else { sql!(cx, "'{' || CONCAT_WS(',', $0*) || '}'"; &texts) }
    }

    fn array(self, cx: &mut Lowering<'a>, array: ExprRef<'a>) -> Result<Sql<'a>> {
        let is_struct = |ty| matches!(ty, Type::Struct(_));
        let Some(ty) =
            in_order(cx, array.ty).filter(|_| !(array.is(CollectionOp::Array) && array.ty.contains(&is_struct)))
        else {
            return self.array_by_parts(cx, array);
        };
        let sql = cx.expr(array)?;
        let json = json_string(cx, sql, array.ty, ty)?;
        // Inside a string every quote is escaped, so these patterns meet only keys.
        match (array.ty.contains(&is_struct), self.null_fields) {
            (false, _) => Ok(json),
            (true, true) => sql!(cx, r#"REGEXP_REPLACE($0, '(?<=[{,]")\d\d(?=\w+":)', '')"#, json),
            (true, false) => {
                sql!(
                    cx,
                    r#"REGEXP_REPLACE($0, '(?<=\{)("\w+":null,?)+|,"\w+":null|(?<=[{,]")\d\d(?=\w+":)', '')"#,
                    json
                )
            }
        }
    }

    fn array_by_parts(self, cx: &mut Lowering<'a>, array: ExprRef<'a>) -> Result<Sql<'a>> {
        if let Some(items) = items(cx, array).filter(|items| !items.is_empty()) {
            let texts = items.into_iter().map(|item| self.or_null(cx, item)).collect::<Result<Vec<_>>>()?;
            return sql!(cx, "'[' || CONCAT_WS(',', $0*) || ']'"; &texts);
        }
        if !array.ty.element().is_some_and(Type::is_numeric) {
            return self.refuse(cx, array, "Flink spells some of the values inside this array otherwise");
        }
        let texts = cx.expr(cx.arena.coerce(array, Type::Array(&Type::String), CastError::Lenient))?;
        sql!(cx, "'[' || ARRAY_JOIN($0, ',', 'null') || ']'", texts)
    }

    fn refuse(self, cx: &mut Lowering<'a>, value: ExprRef<'a>, reason: &str) -> Result<Sql<'a>> {
        let (sql, ty) = (cx.expr(value)?, carrier(cx, value.ty));
        let near = json_string(cx, sql, value.ty, ty)?;
        cx.guess(cx.refuse(self.call, reason), near)
    }
}

/// The type that `JSON_STRING` writes as the source writes `ty`, except that each field's name starts with its
/// position in two digits, which keeps the fields in their order.
fn in_order<'a>(cx: &Lowering<'a>, ty: Type<'a>) -> Option<Type<'a>> {
    match ty {
        Type::Array(element) => Some(Type::Array(cx.arena.alloc(in_order(cx, *element)?))),
        Type::Struct(fields) if fields.len() <= 100 => {
            let numbered = |(position, field): (usize, &Field<'a>)| {
                let name = field.name.text;
                let name = Name::new(cx.arena.format(format_args!("{position:02}{name}")));
                (field.name.text.is_ascii() && super::is_word(field.name.text))
                    .then_some(Field { name, ty: in_order(cx, field.ty)? })
            };
            Some(Type::Struct(cx.arena.slice(&fields.iter().enumerate().map(numbered).collect::<Option<Vec<_>>>()?)))
        }
        Type::Date => Some(Type::String),
        Type::Decimal(_, ..=6) if cx.since(FLINK_2) => Some(ty),
        Type::Double if !cx.since(FLINK_2) => Some(ty),
        _ => (ty.is_integer() || matches!(ty, Type::String | Type::Boolean | Type::Null)).then_some(ty),
    }
}
