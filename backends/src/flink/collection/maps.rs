//! Maps.

use dialects::common::collection::has_distinct_keys;
use ir::op::CollectionOp::{self, *};
use ir::op::JsonOp;
use ir::{Column, ExprKind, ExprRef, Field, Name, Result, Type};

use super::super::json;
use super::super::text::string;
use super::arrays::{element_value, unless_it_holds_null};
use super::lambdas::{in_place_of, lambda_of};
use super::origin::{is_ordinary, roomy};
use super::{array_of, element_type, empty_array, exact, position};
use crate::decompose::collection::known::{apply, computed_pairs, member, pairs};
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: CollectionOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if let Some(pairs) = computed_pairs(cx, call) {
        return map(cx, &pairs, call.ty, call.raises());
    }
    let arena = cx.arena;
    match op {
        Lookup => lookup(cx, call),
        ContainsKey => {
            let keys = arena.call(Keys, &call.args[..1], array_of(cx, call.args[1].ty));
            let (keys, key) = (roomy(cx, keys)?, element_value(cx, call.args[1])?);
            if call.args[1].nullable {
                sql!(cx, "ARRAY_POSITION($0, $1) > 0", keys, key)
            } else {
                sql!(cx, "ARRAY_CONTAINS($0, $1)", keys, key)
            }
        }
        MapConcat if call.args.is_empty() => map(cx, &[], call.ty, true),
        MapConcat => {
            let maps = cx.exprs(call.args)?;
            sql!(cx, "MAP_UNION($0*)"; maps)
        }
        TextToMap => from_text(cx, call),
        MapFromArrays => from_arrays(cx, call, [call.args[0], call.args[1]], call.raises()),
        MapFromEntries => {
            let entries = call.args[0];
            let [key, value] = element_type(entries.ty).fields() else {
                return Err(cx.needs_type(entries, "Flink reads the two fields by name"));
            };
            let sides = [key, value].map(|field| member(cx, entries, field.name));
            let sql = from_arrays(cx, call, sides, call.raises())?;
            unless_it_holds_null(cx, entries, sql)
        }
        _ => over_entries(cx, op, call),
    }
}

/// `MAP[...]`. With `distinct`, the source fails on a repeated key.
pub fn map<'a>(cx: &mut Lowering<'a>, pairs: &[[ExprRef<'a>; 2]], ty: Type<'a>, distinct: bool) -> Result<Sql<'a>> {
    if pairs.is_empty() {
        // Flink rejects `MAP[]`.
        return match ty {
            Type::Map(Type::String | Type::Null, Type::String | Type::Null) => sql!(cx, "STR_TO_MAP('')"),
            Type::Map(&key, &value) if key.is_nested() || value.is_nested() => {
                let empty = |side| empty_array(cx, array_of(cx, side));
                sql!(cx, "MAP_FROM_ARRAYS($0, $1)", empty(key)?, empty(value)?)
            }
            Type::Map(..) => cx.plain_cast(sql!(cx, "STR_TO_MAP('')")?, ty),
            _ => Err(cx.needs_schema(ir::Span::NONE, "an empty map needs a type, and it is not known")),
        };
    }
    let arena = cx.arena;
    let parts = arena.try_collect(pairs.as_flattened().iter().map(|part| exact(cx, part)))?;
    if distinct || has_distinct_keys(pairs) {
        return sql!(cx, "MAP[$0*]"; parts);
    }
    let singles = arena.try_collect(parts.chunks(2).map(|pair| sql!(cx, "MAP[$0*]"; pair)))?;
    sql!(cx, "MAP_UNION($0*)"; singles)
}

fn lookup<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (map, key) = (call.args[0], call.args[1]);
    if let Some(name) = key.string().filter(|_| cx.may_open(map)) {
        if map.is(JsonOp::Parse) {
            return json::parse_member(cx, map, Name::new(name), call.ty);
        }
        // Only the empty key tells Flink's function from the source's.
        if map.is(TextToMap) && !name.is_empty() {
            let args = text_arguments(cx, map)?;
            return sql!(cx, "STR_TO_MAP($0, $1, $2)[$3]", args[0], args[1], args[2], string(cx, name));
        }
    }
    let (base, wanted) = (cx.expr(map)?, exact(cx, key)?);
    if map.ty.has_unknown() || is_ordinary(cx, map) {
        sql!(cx, "$0[$1]", base, wanted)
    } else if pairs(cx, map).is_some() {
        sql!(cx, "$0[$1]", cx.plain_cast(base, map.ty)?, wanted)
    } else {
        let keys = cx.plain_cast(sql!(cx, "MAP_KEYS($0)", base)?, array_of(cx, key.ty))?;
        let values = cx.plain_cast(sql!(cx, "MAP_VALUES($0)", base)?, array_of(cx, call.ty))?;
        sql!(cx, "$0[$1]", values, position(cx, key, sql!(cx, "ARRAY_POSITION($0, $1)", keys, wanted)?)?)
    }
}

fn text_arguments<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<[Sql<'a>; 3]> {
    let args = cx.exprs(call.args)?;
    let or = |position: usize, default| args.get(position).copied().unwrap_or_else(|| string(cx, default));
    Ok([args[0], or(1, ","), or(2, ":")])
}

/// Flink drops an empty pair at the end, which the source reads as the key `''`.
fn from_text<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let [text, between, within] = text_arguments(cx, call)?;
    let separator = call.args.get(1).map_or(Some(","), |separator| separator.string());
    let empty = sql!(cx, "MAP['', CAST(NULL AS STRING)]")?;
    let is_plain = |letter: char| !"\\.[]{}()*+?^$|".contains(letter);
    if let Some(separator) = separator.filter(|text| call.raises() && text.len() == 1 && text.chars().all(is_plain)) {
        let moved =
            sql!(cx, "REGEXP_REPLACE($0, $1, $2)", text, string(cx, &format!("(?s)^(?=.*{separator}\\z)")), between)?;
        return sql!(
            cx,
            "CASE WHEN $0 = '' THEN $1 ELSE STR_TO_MAP($2, $3, $4) END",
            text,
            empty,
            moved,
            between,
            within
        );
    }
    let Some(separator) = separator.filter(|separator| !separator.is_empty()) else {
        let near = sql!(cx, "STR_TO_MAP($0, $1, $2)", text, between, within)?;
        return cx
            .guess(cx.refuse(call, "Flink drops an empty last pair, and only a constant separator finds it"), near);
    };
    let ends_empty = sql!(cx, "REGEXP($0, $1)", text, string(cx, &format!("(^|{separator})\\z")))?;
    let map = sql!(cx, "STR_TO_MAP($0, $1, $2)", text, between, within)?;
    // The cast copies the map into a form that a subscript can read.
    let with_empty = sql!(cx, "CAST(MAP_UNION($0, $1) AS MAP<VARCHAR(2147483646), STRING>)", map, empty)?;
    sql!(cx, "CASE WHEN $0 THEN $1 ELSE $2 END", ends_empty, with_empty, map)
}

fn from_arrays<'a>(
    cx: &mut Lowering<'a>,
    call: ExprRef<'a>,
    sides: [ExprRef<'a>; 2],
    distinct: bool,
) -> Result<Sql<'a>> {
    let sides = cx.exprs(&sides)?;
    let sql = sql!(cx, "MAP_FROM_ARRAYS($0*)"; sides)?;
    if distinct { Ok(sql) } else { cx.guess(cx.refuse(call, "Flink keeps both entries of a repeated key"), sql) }
}

/// A lambda over a map, as one over the array of its entries.
fn over_entries<'a>(cx: &mut Lowering<'a>, op: CollectionOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (arena, map, lambda) = (cx.arena, call.args[0], call.args[1]);
    let (ExprKind::Lambda(&[key, value]), Type::Map(..)) = (lambda.kind, map.ty) else {
        return Err(cx.needs_type(map, "Flink can work on each entry only through JSON and a cast"));
    };
    let over = |cx: &Lowering<'a>, op, array, parameter: Column<'a>, body: ExprRef<'a>| {
        let ty = array_of(cx, if op == Filter { parameter.ty } else { body.ty });
        in_place_of(cx, call, op, [array, lambda_of(cx, parameter, body)], ty)
    };
    let body = lambda.args[0];
    let reads = |column: Column<'a>| body.any(|node| node.column_id() == Some(column.id));
    let [keys, values] = [(Keys, key), (Values, value)].map(|(op, side)| arena.call(op, &[map], array_of(cx, side.ty)));
    let sides = match op {
        TransformKeys if !reads(value) => [over(cx, Transform, keys, key, body), values],
        TransformValues if !reads(key) => [keys, over(cx, Transform, values, value, body)],
        MapFilter => {
            let fields =
                [("key", key), ("value", value)].map(|(name, side)| Field { name: Name::new(name), ty: side.ty });
            let entry = arena.column(Name::new("entry"), Type::Struct(arena.slice(&fields)), false);
            let condition = apply(cx, lambda, &fields.map(|field| member(cx, arena.reference(&entry), field.name)));
            let kept = over(cx, Filter, arena.call(Entries, &[map], array_of(cx, entry.ty)), entry, condition);
            fields.map(|field| member(cx, kept, field.name))
        }
        _ => return Err(cx.refuse(call, "Flink SQL has no lambdas, and cannot combine each key with its value")),
    };
    from_arrays(cx, call, sides, op != TransformKeys || call.raises())
}
