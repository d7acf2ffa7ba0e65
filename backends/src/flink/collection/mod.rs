//! Arrays, maps and structs.

mod arrays;
mod casts;
mod comparisons;
mod filters;
mod lambdas;
mod maps;
mod origin;
mod paths;
mod sequences;
mod sorting;
mod strings;

use dialects::flink::FLINK_2;
use ir::op::CollectionOp::{self, *};
use ir::op::{Indexing, Pairs, TextStyle};
use ir::{Expr, ExprKind, ExprRef, Name, Op, Result, Type};

use super::types::{exact, operand, unify};
use super::{by_table, json};
use crate::decompose::collection::known;
use crate::lower::Lowering;
use crate::sql::Sql;
use origin::roomy;

pub use crate::decompose::collection::known::{items, member, pairs};
pub use casts::{cast, unless_null};
pub use comparisons::compare;
pub use paths::{carrier, elements_at, json_string};
pub use sequences::Numbered;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: CollectionOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if let Some(part) = super::text::element_of_split(cx, call)? {
        return Ok(part);
    }
    if let Some(items) = known::computed(cx, call) {
        return array(cx, &items, call.ty);
    }
    if let Some(simpler) = crate::decompose::collection::shortcut(cx, op, call)? {
        return cx.expr(simpler);
    }
    match op {
        Struct => row(cx, call),
        // A bare NULL in a row has no type for Flink.
        EqualParts if call.args.iter().any(|value| value.uncoerced().ty.contains(&|ty| ty == Type::Null)) => {
            let simpler = crate::decompose::collection::comparisons::equal_parts(cx, call)?;
            cx.expr(simpler)
        }
        Element(indexing) => element(cx, indexing, call),
        Size { null_is_minus_one } => size(cx, null_is_minus_one, call),
        HasAlike if cx.since(FLINK_2) && !call.args[1].ty.is_nested() => arrays::has_alike(cx, call),
        Contains | Position | Overlap | Remove | Distinct | Union | Intersect | Except => arrays::search(cx, op, call),
        Min | Max | Sort { .. } | SortBy => sorting::lower(cx, op, call),
        Slice => arrays::slice(cx, call),
        Append | Prepend | Insert => arrays::insert(cx, op, call),
        Flatten => arrays::flatten(cx, call),
        Repeat => arrays::repeat(cx, call),
        Map | Lookup | ContainsKey | MapFromArrays | MapFromEntries | MapConcat | TextToMap | MapFilter
        | TransformKeys | TransformValues => maps::lower(cx, op, call),
        PairsToMap(Pairs::Any) => {
            let args = cx.exprs(call.args)?;
            sql!(cx, "STR_TO_MAP($0*)"; args)
        }
        Text(TextStyle::Parentheses) if casts::is_spelled_plainly(call.args[0].ty) => {
            let value = cx.expr(call.args[0])?;
            cx.plain_cast(value, Type::String)
        }
        Transform => lambdas::transform(cx, call),
        Filter => lambdas::filter(cx, call),
        Exists | ForAll => lambdas::quantify(cx, op == Exists, call),
        Reduce => lambdas::reduce(cx, call),
        _ => by_table(cx, op, call),
    }
}

/// `name` is as the author wrote it, which may differ in case from the field's own.
pub fn field<'a>(cx: &mut Lowering<'a>, access: ExprRef<'a>, name: Name<'a>) -> Result<Sql<'a>> {
    let base = access.args[0];
    if base.ty.element().is_some() {
        return match known::computed(cx, access) {
            Some(items) => array(cx, &items, access.ty),
            None => paths::select(cx, access),
        };
    }
    match base.op().filter(|_| cx.may_open(base)) {
        Some(Op::Collection(Struct)) => return exact(cx, member(cx, base, name)),
        Some(Op::Json(ir::op::JsonOp::Parse)) => {
            return json::parse_member(cx, base, declared(base.ty, name), access.ty);
        }
        // Flink can filter the fields of structs, though not the structs.
        Some(Op::Collection(Element(_))) if paths::is_selection(base.args[0]) => {
            let args = cx.arena.slice(&[member(cx, base.args[0], name), base.args[1]]);
            return cx.expr(cx.arena.alloc(Expr::new(base.kind, args, access.ty)));
        }
        _ => {}
    }
    let mut sql = cx.expr(base)?;
    // Flink 1.20 takes `p` in `p.b` for a table, unless the struct comes from one.
    let is_bare_column = matches!(base.kind, ExprKind::Column(column) if column.qualifier.is_empty());
    if !cx.since(FLINK_2) && is_bare_column && !origin::is_ordinary(cx, base) {
        sql = sql.in_parentheses(cx.arena);
    }
    cx.member(sql, declared(base.ty, name))
}

/// A field's name as its struct spells it.
fn declared<'a>(ty: Type<'a>, name: Name<'a>) -> Name<'a> {
    ty.fields().iter().find(|field| field.name == name).map_or(name, |field| field.name)
}

fn element_type(array: Type<'_>) -> Type<'_> {
    array.element().unwrap_or(Type::Unknown)
}

fn array_of<'a>(cx: &Lowering<'a>, element: Type<'a>) -> Type<'a> {
    Type::Array(cx.arena.alloc(element))
}

/// `ARRAY[...]` of type `ty`.
fn array<'a>(cx: &mut Lowering<'a>, items: &[ExprRef<'a>], ty: Type<'a>) -> Result<Sql<'a>> {
    if items.is_empty() {
        return empty_array(cx, ty);
    }
    // Flink types these as `CHAR(0)`, which its array functions reject.
    let is_blank = items.iter().all(|item| item.string() == Some(""));
    let (items, held) = unify(cx, items, element_type(ty))?;
    let sql = sql!(cx, "ARRAY[$0*]"; items)?;
    if held == element_type(ty) && !is_blank { Ok(sql) } else { cx.plain_cast(sql, ty) }
}

/// Flink rejects `ARRAY[]`.
fn empty_array<'a>(cx: &Lowering<'a>, ty: Type<'a>) -> Result<Sql<'a>> {
    match element_type(ty) {
        Type::Int => sql!(cx, "ARRAY_SLICE(ARRAY[0], 2)"),
        Type::String | Type::Null => sql!(cx, "ARRAY_SLICE(ARRAY[''], 2)"),
        element => sql!(cx, "ARRAY_SLICE(ARRAY[CAST(NULL AS $0)], 2)", cx.type_name(element)?),
    }
}

fn row<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let names = call.ty.fields();
    let mut seen = rustc_hash::FxHashSet::default();
    if names.is_empty() || !names.iter().all(|field| seen.insert(field.name.text)) {
        return Err(cx.refuse(call, "a row needs at least one field, and a different name for each"));
    }
    if call.ty.has_unknown() {
        return Err(cx.needs_type(call, "Flink names the fields of a row by a cast, which spells out their types"));
    }
    let values = cx.exprs(call.args)?;
    let row = sql!(cx, "ROW($0*)"; values)?;
    // Flink 1.20 fails to validate a cast of a bare `ROW` inside another expression.
    cx.plain_cast(if cx.since(FLINK_2) { row } else { sql!(cx, "COALESCE($0)", row)? }, call.ty)
}

fn element<'a>(cx: &mut Lowering<'a>, indexing: Indexing, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (base, index) = (call.args[0], call.args[1]);
    let from_zero = indexing == Indexing::FromZero;
    let constant = index.integer().map(|index| index.clamp(i32::MIN.into(), i64::from(i32::MAX) - 1));
    if constant.is_some_and(|index| match indexing {
        Indexing::FromZero => index < 0,
        Indexing::FromOne => index == 0,
        Indexing::Ordinal => index < 1,
    }) && base.ty != Type::Unknown
    {
        return super::null(cx, call.ty);
    }
    let array = roomy(cx, base)?;
    let sql = match constant {
        Some(index) if from_zero => sql!(cx, "$0[$1]", array, cx.integer(index + 1))?,
        Some(1..) => sql!(cx, "$0[$1]", array, cx.expr(index.uncoerced())?)?,
        Some(-1) => sql!(cx, "$0[$1]", array, position(cx, base, sql!(cx, "CARDINALITY($0)", array)?)?)?,
        Some(index) => {
            let from_end = sql!(cx, "CARDINALITY($0) - $1", array, cx.integer(-index - 1))?;
            sql!(cx, "$0[$1]", array, position(cx, base, from_end)?)?
        }
        None => {
            let written = operand(cx, index)?;
            let written = if written.ty == Type::BigInt { cx.plain_cast(written, Type::Int)? } else { written };
            let from_one = match indexing {
                Indexing::FromZero => sql!(cx, "$0 + 1", written)?,
                Indexing::Ordinal => written,
                Indexing::FromOne => {
                    sql!(cx, "CASE WHEN $1 < 0 THEN CARDINALITY($0) + $1 + 1 ELSE $1 END", array, written)?
                }
            };
            sql!(cx, "$0[$1]", array, position(cx, index, from_one)?)?
        }
    };
    if base.ty == Type::Unknown
        && indexing != Indexing::Ordinal
        && (from_zero || constant.is_none_or(|index| index < 1))
    {
        return cx.guess(cx.needs_type(base, "Flink counts an array from 1, but a map's key stays as it is"), sql);
    }
    Ok(sql)
}

/// An index that is computed from `source`. Flink gives NULL for one below 1, unless it can fold it: then it fails.
fn position<'a>(cx: &Lowering<'a>, source: ExprRef<'a>, index: Sql<'a>) -> Result<Sql<'a>> {
    if source.is_constant() { sql!(cx, "NULLIF(GREATEST($0, 0), 0)", index) } else { Ok(index) }
}

fn size<'a>(cx: &mut Lowering<'a>, null_is_minus_one: bool, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let base = call.args[0];
    let counted = match base.kind {
        _ if !cx.may_open(base) => None,
        ExprKind::Call { op: Op::Json(ir::op::JsonOp::Parse), .. } => json::parsed_keys(cx, base)?,
        _ if paths::is_selection(base) => Some(paths::select_as_text(cx, base)?),
        _ => None,
    };
    match counted {
        Some(counted) if null_is_minus_one => sql!(cx, "COALESCE(CARDINALITY($0), -1)", counted),
        Some(counted) => sql!(cx, "CARDINALITY($0)", counted),
        None => by_table(cx, Size { null_is_minus_one }, call),
    }
}
