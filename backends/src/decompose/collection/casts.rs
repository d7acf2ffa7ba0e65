//! Casts of collections, in terms of their parts.

use dialects::common::collection::{by_parts as each_part, element, leaves};
use ir::op::CollectionOp::{Join, Text, Transform};
use ir::op::{TextOp, TextStyle};
use ir::{CastError, ExprRef, Name, Result, Type};

use super::known::{cast_like, items, may_have_null_part, may_hold_null, member, pairs};
use crate::lower::Lowering;
use crate::sql::{Piece, Sql};

/// The target's own cast of a value to a type.
pub type OwnCast<'a> = fn(&Lowering<'a>, Sql<'a>, Type<'a>) -> Result<Sql<'a>>;

/// Whether `own` is all that the target needs for the cast of each value inside, to `to` or else to its place in the
/// cast's type. Then it also does for the whole.
pub fn converts_alike<'a>(cx: &mut Lowering<'a>, cast: ExprRef<'a>, to: Type<'a>, own: OwnCast<'a>) -> bool {
    leaves(cast.args[0].ty, to).into_iter().all(|[from, to]| {
        let value = Sql::exact(cx.arena, "x").typed(from);
        let part = cx.opaque(value, from);
        let (exact, own) = (cx.expr(cast_like(cx, cast, part, to)), own(cx, value, to));
        from == Type::Null
            || exact.is_ok_and(|exact| exact.size == 1 || own.is_ok_and(|own| tokens(&exact) == tokens(&own)))
    })
}

fn tokens<'a>(sql: &Sql<'a>) -> Vec<&'a str> {
    let (mut pending, mut found) = (vec![sql.pieces], Vec::new());
    while let Some(pieces) = pending.pop() {
        for piece in pieces {
            match *piece {
                Piece::Token(_, text) => found.push(text),
                Piece::Child(pieces, _) => pending.push(pieces),
                _ => {}
            }
        }
    }
    found.sort_unstable();
    found
}

/// A cast from one collection to another, as a cast of each part.
pub fn by_parts<'a>(cx: &Lowering<'a>, cast: ExprRef<'a>) -> Result<ExprRef<'a>> {
    if !cast.args[0].ty.is_nested() {
        return Err(cx.needs_type(cast.args[0], "the target converts some values inside a collection otherwise"));
    }
    each_part(cx.make(), cast.args[0], cast.ty, &|part, ty| Ok(cast_like(cx, cast, part, ty)))
}

/// [`Text`] of a value.
pub fn text<'a>(cx: &Lowering<'a>, value: ExprRef<'a>, style: TextStyle) -> Result<ExprRef<'a>> {
    let (arena, make) = (cx.arena, cx.make());
    if value.ty.has_unknown() {
        return Err(cx.needs_type(value, "the text of a collection depends on what it holds"));
    }
    let spelled = |part: ExprRef<'a>| match part.ty.is_nested() {
        true => make.total(Text(style), &[part], Type::String),
        false => arena.coerce(part, Type::String, CastError::Lenient),
    };
    let null = arena.string(if style == TextStyle::Parentheses { "NULL" } else { "null" });
    // In brackets, a NULL is left out with the blank before it.
    let after = |mark: &'static str, part: ExprRef<'a>| match style {
        TextStyle::Brackets if mark.is_empty() => make.or_else(spelled(part), arena.string("")),
        TextStyle::Brackets => {
            let text = make.or_else(make.concat([arena.string(" "), spelled(part)]), arena.string(""));
            make.concat([arena.string(mark.trim_end()), text])
        }
        _ => make.concat([arena.string(mark), make.or_else(spelled(part), null)]),
    };
    let entry = |[key, value]: [ExprRef<'a>; 2]| {
        make.concat([spelled(key), after(if style == TextStyle::Parentheses { "=" } else { " -> " }, value)])
    };
    let listed = |parts: Vec<ExprRef<'a>>| {
        parts
            .into_iter()
            .enumerate()
            .map(|(position, part)| after(if position == 0 { "" } else { ", " }, part))
            .collect()
    };
    let joined = |array: ExprRef<'a>, each: &dyn Fn(ExprRef<'a>) -> ExprRef<'a>, separator| {
        let each = make.function(Name::new("x"), element(array.ty), each);
        let texts = if each.args[0].column_id().is_some() { array } else { make.over(Transform, &[array, each]) };
        let nulls = (style != TextStyle::Brackets && may_hold_null(cx, array)).then_some(null);
        make.total(Join, arena.collect([texts, arena.string(separator)].into_iter().chain(nulls)), Type::String)
    };
    let [open, close] = match (value.ty, style) {
        (Type::Array(_), _) | (_, TextStyle::Brackets) => ["[", "]"],
        (Type::Struct(_), TextStyle::Parentheses) => ["(", ")"],
        _ => ["{", "}"],
    };
    let inside: Vec<_> = match value.ty {
        Type::Struct(fields) => listed(fields.iter().map(|field| member(cx, value, field.name)).collect()),
        Type::Array(_) if let Some(items) = items(cx, value) => listed(items),
        Type::Array(_) if style == TextStyle::Brackets && may_hold_null(cx, value) => {
            let each = |item| make.or_else(make.concat([arena.string(" "), spelled(item)]), arena.string(""));
            let args = [joined(value, &each, ","), arena.string("^ "), arena.string("")];
            vec![make.total(TextOp::RegexReplaceWithText, &args, Type::String)]
        }
        Type::Array(_) => vec![joined(value, &spelled, ", ")],
        _ if style == TextStyle::Parentheses && !has_one_order(cx, value) => {
            return Err(cx.refuse(value, "its text shows the order of the entries in Flink's hash table"));
        }
        _ if let Some(pairs) = pairs(cx, value) => listed(pairs.into_iter().map(entry).collect()),
        _ => {
            let sides = |item: ExprRef<'a>| entry([0, 1].map(|side| make.field(item, &item.ty.fields()[side])));
            vec![joined(make.entries(value), &sides, ", ")]
        }
    };
    let text = make.concat([arena.string(open)].into_iter().chain(inside).chain([arena.string(close)]));
    Ok(if matches!(value.ty, Type::Struct(_)) { make.unless_null(&[value], text) } else { text })
}

/// Whether the map has at most one entry.
fn has_one_order<'a>(cx: &Lowering<'a>, map: ExprRef<'a>) -> bool {
    pairs(cx, map).is_some_and(|pairs| pairs.len() < 2)
}

/// Whether the value has the same text in brackets as in braces.
pub fn has_one_text<'a>(cx: &Lowering<'a>, value: ExprRef<'a>) -> bool {
    !value.ty.contains(&|ty| matches!(ty, Type::Struct(_) | Type::Map(..))) && !may_have_null_part(cx, value)
}
