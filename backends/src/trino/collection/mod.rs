//! Arrays, maps and rows.

mod arrays;

use dialects::common::collection::{element, entry, is_anonymous, parameters};
use dialects::trino::TRINO;
use ir::op::CollectionOp::{self, *};
use ir::op::{Comparison, LogicOp, TextStyle};
use ir::{ExprKind, ExprRef, OnError, Result, Traits, Type};

use crate::decompose::collection::comparisons::{by_fields, ignores_null_parts};
use crate::decompose::collection::known::{self, may_have_null_part, may_hold_null};
use crate::decompose::collection::{casts, hoisted, is_only_tested, shortcut};
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: CollectionOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (make, rejected) = (cx.make(), Traits::AGGREGATE | Traits::WINDOW | Traits::SUBQUERY);
    if let Some(simpler) = shortcut(cx, op, call)?.or_else(|| hoisted(cx, call, rejected)) {
        return cx.expr(simpler);
    }
    if matches!(call.kind, ExprKind::Call { on_error: OnError::Null, .. }) {
        let failing = cx.expr(make.on_error(call, OnError::Raise))?;
        return sql!(cx, "TRY($0)", failing);
    }
    if let Some(simpler) = arrays::simpler(cx, op, call)? {
        return cx.expr(simpler);
    }
    match op {
        Array | Map | MapConcat if call.args.is_empty() => {
            let sql = if op == Array { sql!(cx, "ARRAY[]")? } else { sql!(cx, "MAP()")? };
            if call.ty.contains(&|ty| matches!(ty, Type::Null | Type::Unknown)) {
                Ok(sql)
            } else {
                cx.plain_cast(sql, call.ty)
            }
        }
        Array => {
            let items = cx.exprs(call.args)?;
            sql!(cx, "ARRAY[$0*]"; items)
        }
        Map if call.raises() || call.args.len() == 2 => {
            let [keys, values] = [0, 1].map(|side| {
                let items = cx.arena.collect(call.args.iter().skip(side).step_by(2).copied());
                cx.expr(make.array(items, make.array_of(entry(call.ty)[side])))
            });
            sql!(cx, "MAP($0, $1)", keys?, values?)
        }
        Struct | Zip | Entries => {
            let sql = unnamed(cx, call)?;
            let row = if op == Struct { call.ty } else { element(call.ty) };
            if is_anonymous(row) { Ok(sql) } else { named(cx, sql, call) }
        }
        Size { null_is_minus_one: true } if call.args[0].nullable => {
            let collection = cx.expr(call.args[0])?;
            Ok(sql!(cx, "COALESCE(cardinality($0), -1)", collection)?.typed(Type::BigInt))
        }
        Size { .. } => Ok(plain(cx, "cardinality", call)?.typed(Type::BigInt)),
        MapFromEntries => from_entries(cx, call),
        // The last map wins, which is as good as failing.
        MapConcat if call.args.len() > 1 => plain(cx, "map_concat", call),
        Concat if call.args.len() > 1 => plain(cx, "concat", call),
        Lookup => {
            let args = cx.exprs(call.args)?;
            if call.raises() { sql!(cx, "$0[$1]"; args) } else { Ok(cx.function("element_at", args)) }
        }
        Element(indexing) => arrays::element(cx, indexing, call),
        Sequence => arrays::sequence(cx, call),
        Flatten => {
            let arrays = call.args[0];
            let all = cx.expr(if arrays.is(Compact) && cx.may_open(arrays) { arrays.args[0] } else { arrays })?;
            unless_it_holds_null(cx, arrays, cx.function("flatten", &[all]))
        }
        Join if call.args.len() == 2 && !cx.since(TRINO) => {
            // Presto writes a separator before the NULLs at the end.
            let args = cx.exprs(&[make.same(Compact, &call.args[..1]), call.args[1]])?;
            Ok(cx.function("array_join", args))
        }
        Join => plain(cx, "array_join", call),
        Repeat => plain(cx, "repeat", call),
        SortBy => arrays::sort_by(cx, call),
        Reduce => reduce(cx, call),
        Transform | Filter if parameters(call.args[1]).len() == 2 => {
            cx.decomposed(call)?.ok_or_else(|| cx.refuse(call, "its lambdas take no index"))
        }
        _ => cx.by_table(op, call),
    }
}

fn plain<'a>(cx: &mut Lowering<'a>, name: &'static str, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let args = cx.exprs(call.args)?;
    Ok(cx.function(name, args))
}

/// A value for a reader that takes the fields of its rows by position.
pub fn unnamed<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
    let sql = match value.op() {
        Some(ir::Op::Collection(Struct)) if value.args.is_empty() => {
            return Err(cx.refuse(value, "a row needs a field"));
        }
        Some(ir::Op::Collection(Struct)) => {
            let fields = cx.exprs(value.args)?;
            sql!(cx, "ROW($0*)"; fields)?
        }
        Some(ir::Op::Collection(Zip)) => match *value.args {
            [only] => {
                let array = cx.expr(only)?;
                sql!(cx, "transform($0, x -> ROW(x))", array)?
            }
            _ if (2..=5).contains(&value.args.len()) => plain(cx, "zip", value)?,
            _ => return Err(cx.refuse(value, "`zip` takes from two to five arrays")),
        },
        Some(ir::Op::Collection(Entries)) => plain(cx, "map_entries", value)?,
        _ => return cx.expr(value),
    };
    Ok(sql.at(value.span))
}

fn named<'a>(cx: &Lowering<'a>, sql: Sql<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if call.ty.has_unknown() {
        return Err(cx.needs_type(call, "a row gets the names of its fields by a cast, which spells out their types"));
    }
    cx.plain_cast(sql, call.ty)
}

/// `sql`, or NULL where the array holds a NULL.
fn unless_it_holds_null<'a>(cx: &mut Lowering<'a>, array: ExprRef<'a>, sql: Sql<'a>) -> Result<Sql<'a>> {
    if !may_hold_null(cx, array) {
        return Ok(sql);
    }
    let array = cx.expr(array)?;
    sql!(cx, "IF(none_match($0, x -> x IS NULL), $1)", array, sql)
}

fn from_entries<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (make, entries) = (cx.make(), call.args[0]);
    // The fields need no names.
    let nameless =
        |entry: ExprRef<'a>| make.never_null(Struct, entry.args, make.row_of(entry.args.iter().map(|side| side.ty)));
    let rows = match entries.args {
        _ if !cx.may_open(entries) => entries,
        items if entries.is(Array) && !items.is_empty() && items.iter().all(|item| item.is(Struct)) => {
            let items = cx.arena.collect(items.iter().map(|item| nameless(item)));
            make.array(items, make.array_of(items[0].ty))
        }
        &[array, lambda] if entries.is(Transform) && lambda.args[0].is(Struct) => {
            make.over(Transform, &[array, make.lambda(parameters(lambda), nameless(lambda.args[0]))])
        }
        _ => entries,
    };
    let rows = cx.expr(rows)?;
    let map = match call.raises() {
        true => sql!(cx, "map_from_entries($0)", rows)?,
        false => sql!(cx, "transform_values(multimap_from_entries($0), (k, v) -> element_at(v, -1))", rows)?,
    };
    unless_it_holds_null(cx, entries, map)
}

/// The state keeps its type only if the start and each step have just that one.
fn reduce<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (ty, step) = (call.args[1].ty, call.args[2]);
    let exact = |cx: &mut Lowering<'a>, value| {
        let sql = cx.expr(value)?;
        if ty.is_decimal() && sql.ty != ty { cx.plain_cast(sql, ty) } else { Ok(sql) }
    };
    let (array, start, body) = (cx.expr(call.args[0])?, exact(cx, call.args[1])?, exact(cx, step.args[0])?);
    let step = sql!(cx, "$0 -> $1", cx.column_list(parameters(step))?, body)?.at(step.span);
    let end = match call.args.get(3) {
        Some(end) => cx.expr(end)?,
        None => sql!(cx, "s -> s")?,
    };
    Ok(cx.function("reduce", &[array, start, step, end]))
}

/// A cast from or to an array, a map or a row.
pub fn cast<'a>(cx: &mut Lowering<'a>, cast: ExprRef<'a>) -> Result<Sql<'a>> {
    let (value, ExprKind::Cast { implicit, on_error }) = (cast.args[0], cast.kind) else { return cx.expr(cast) };
    if cast.ty == Type::String {
        return cx.expr(casts::text(cx, value, TextStyle::Braces)?);
    }
    if implicit && (value.ty.has_unknown() || cast.ty.has_unknown()) {
        return cx.expr(value);
    }
    let is_alike = match value.ty {
        Type::Unknown => on_error == ir::CastError::Raise,
        _ => casts::converts_alike(cx, cast, cast.ty, Lowering::plain_cast),
    };
    if is_alike {
        let value = if cx.may_open(value) { unnamed(cx, value)? } else { cx.expr(value)? };
        return cx.plain_cast(value, cast.ty);
    }
    match known::computed(cx, cast) {
        Some(items) => cx.expr(cx.make().array(&items, cast.ty)),
        None => cx.expr(casts::by_parts(cx, cast)?),
    }
}

/// A comparison of arrays or rows. Trino's equality is NULL on a NULL part, and its order fails on one.
pub fn compare<'a>(cx: &mut Lowering<'a>, op: LogicOp, call: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    use Comparison::{Equal, NotEqual};
    use LogicOp::{Compare, Distinct, In, NotDistinct};
    let (make, a, b) = (cx.make(), call.args[0], call.args[1]);
    let is_own = match op {
        NotDistinct | Distinct => true,
        Compare(Equal) | In => ignores_null_parts(cx, call),
        _ => call.args.iter().all(|value| !may_have_null_part(cx, value)),
    };
    if is_own {
        let operand = |cx: &mut Lowering<'a>, value: ExprRef<'a>| match known::parts(cx, value) {
            Some(parts) if op != LogicOp::NullIf => {
                unnamed(cx, cx.arena.alloc(make.never_null(Struct, &parts, value.ty).at(value.span)))
            }
            _ => cx.expr(value),
        };
        let args = cx.arena.try_collect(call.args.iter().map(|value| operand(cx, value)))?;
        return cx.comparison(op, args).map(Some);
    }
    let simpler = match op {
        Compare(comparison @ (Equal | NotEqual)) => {
            let result = match comparison {
                // A join would filter its input by the plain form's bounds, and cannot order a NULL part.
                Equal
                    if is_only_tested(cx, call)
                        && cx.block().is_some_and(|block| block.from.is_some_and(|from| !from.joins.is_empty())) =>
                {
                    make.compare(make.distinct(a, b), Equal, cx.arena.boolean(false))
                }
                Equal => make.not_distinct(a, b),
                _ => make.distinct(a, b),
            };
            let are_known = make.are_known(call.args);
            if is_only_tested(cx, call) { make.and([result, are_known]) } else { make.when(are_known, result) }
        }
        Compare(comparison) if a.ty.element().is_some() => {
            let order = make.never_null(Order, call.args, Type::Int);
            make.unless_null(call.args, make.compare(order, comparison, cx.arena.integer(0)))
        }
        _ => by_fields(cx, op, call),
    };
    cx.expr(simpler).map(Some)
}
