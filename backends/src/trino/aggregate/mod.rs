//! Aggregates and window functions.

mod keys;
mod statistic;

use dialects::trino::TRINO;
use ir::op::AggregateOp::{self, *};
use ir::op::{CollectionOp, LogicOp};
use ir::{Aggregate, ExprRef, Query, Result, SortKey, Type, Window};

use crate::decompose::aggregate::{self as shared, Block, Lacks, Rows, frames};
use crate::decompose::number::facts;
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn rewrite<'a>(cx: &mut Lowering<'a>, query: &'a Query<'a>) -> Result<Option<Query<'a>>> {
    let Some(mut block) = Block::of(cx, query) else { return Ok(None) };
    if block.grouped.iter().any(|(aggregate, _)| aggregate.op == List) {
        let sort = |key: &SortKey<'_>, distinct: bool| (key.value.ty.is_nested() && !distinct).then_some(true);
        let lacks = Lacks { lambdas: false, fields: false, skipping: false, sort };
        block.outputs().for_each(|value| block.fuse_lists(value, lacks));
    }
    block.free_choice();
    block.rewrite(
        |block, (aggregate, call)| {
            if aggregate.op == Mode {
                block.by_value(aggregate, call);
            }
        },
        false,
    )
}

pub fn lower<'a>(cx: &mut Lowering<'a>, aggregate: &'a Aggregate<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if let Some(adapted) = adapted(cx, aggregate, call)? {
        return cx.expr_as_held(adapted);
    }
    let (op, rows) = (aggregate.op, Rows::of(aggregate));
    let is_windowed = aggregate.over.is_some();
    let head = match (op, call.args) {
        (Sum | Average, _) if matches!(call.ty, Type::TinyInt | Type::SmallInt | Type::Int) => None,
        (Sum, [value]) => {
            let value = number(cx, value, call.ty == Type::BigInt)?;
            let ty = if let Type::Decimal(_, scale) = call.ty { Type::Decimal(38, scale) } else { call.ty };
            Some(cx.function("sum", &[value]).typed(ty))
        }
        (Average, _) if call.ty == Type::BigInt => None,
        (Average, _) if call.ty.is_decimal() => {
            return shared::mean_of_decimals(cx, call, Type::Decimal, |cx, head| rows.around(cx, head));
        }
        (Average, [value]) => {
            let sql = number(cx, value, true)?;
            let mean = rows.call(cx, "avg", sql)?;
            if call.ty != Type::Unknown || !cx.options.strict {
                return Ok(mean);
            }
            return cx.guess(cx.needs_type(call, "Trino's mean of decimals has no more digits than they have"), mean);
        }
        (Max | MaxBy, [.., key]) if key.ty.is_float() => return greatest_float(cx, rows, call, key),
        (BitAnd | BitOr | BitXor, [value]) => return bitwise(cx, rows, op, value, call),
        (First | Last, _) if !aggregate.within_group.is_empty() => None,
        (BitXor, _) if aggregate.distinct => None,
        (First | Last, [value]) if !is_windowed => return any_value(cx, aggregate, value),
        (First, [value]) => Some(plain(cx, "first_value", &[value])?),
        (Lag | Lead | Nth, _) => Some(offset(cx, op, call)?),
        (ListOrNull, [value]) => {
            let value = exactly(cx, value)?;
            Some(cx.function("array_agg", &[value]))
        }
        (Join, _) if cx.since(TRINO) && !is_windowed && !aggregate.within_group.is_empty() => {
            let head = plain(cx, "listagg", call.args)?;
            return cx.with_clauses(head, aggregate);
        }
        (Join, _) => None,
        (Statistic(it), _) => return statistic::lower(cx, aggregate, it, call),
        (RoughPercentile, [value, fraction, ..]) if !value.ty.is_decimal() => {
            Some(plain(cx, "approx_percentile", &[value, fraction.uncoerced()])?)
        }
        (Grouping | GroupingId, keys) => return grouping(cx, keys, call.ty),
        _ => cx.native(op, call)?,
    };
    match head {
        Some(head) => with_clauses(cx, head, aggregate),
        None => shared::lower(cx, aggregate, call),
    }
}

/// Trino has the `ORDER BY` inside the call, and `IGNORE NULLS` after it.
fn with_clauses<'a>(cx: &mut Lowering<'a>, head: Sql<'a>, aggregate: &Aggregate<'a>) -> Result<Sql<'a>> {
    let head = cx.with_order_inside(head, aggregate.within_group)?;
    let sql = cx.with_distinct_and_filter(head, &Aggregate { within_group: &[], ..*aggregate })?;
    let Some(window) = aggregate.over else { return Ok(sql) };
    let sql = if aggregate.ignore_nulls { cx.ignoring_nulls(sql) } else { sql };
    cx.over(sql, window)
}

fn plain<'a>(cx: &mut Lowering<'a>, name: &'static str, args: &[ExprRef<'a>]) -> Result<Sql<'a>> {
    let args = cx.exprs(args)?;
    Ok(cx.function(name, args))
}

/// A value with the very type that the IR gives it.
fn exactly<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
    let sql = cx.expr(value)?;
    if sql.ty.is_decimal() && sql.ty != value.ty { cx.plain_cast(sql, value.ty) } else { Ok(sql) }
}

/// A number, without the widening of an integer if the function does that itself.
fn number<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>, widens: bool) -> Result<Sql<'a>> {
    cx.expr_as_held(if widens && value.unwidened().ty.is_integer() { value.unwidened() } else { value })
}

/// The call in a form that Trino takes, or `None` if its own is one.
fn adapted<'a>(cx: &mut Lowering<'a>, aggregate: &Aggregate<'a>, call: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    let (arena, op, rows) = (cx.arena, aggregate.op, Rows::of(aggregate));
    if let Some(plain) = shared::without_needless_order(arena, aggregate, call) {
        return Ok(Some(plain));
    }
    if let Some(window) = aggregate.over {
        if let Some(window) = self::window(cx, op, window)? {
            return Ok(Some(frames::over(arena, aggregate, call, window)));
        }
        if aggregate.distinct && op != ListWithNulls {
            return shared::over_distinct(cx, aggregate, call).map(Some);
        }
        if matches!(op, ListWithNulls | ListOrNull) && (aggregate.ignore_nulls || !aggregate.within_group.is_empty()) {
            return shared::decompose(cx, aggregate, call);
        }
        if aggregate.filter.is_some() {
            return shared::unfiltered(cx, aggregate, call).map(Some);
        }
        if matches!(op, Lag | Lead) && call.args.get(1).and_then(|rows| rows.folded()).is_some_and(|rows| rows < 0) {
            return shared::with_plain_offset(cx, aggregate, call);
        }
    }
    Ok(match (op, call.args) {
        (Sum, _) => shared::wrapping_sum(cx, rows, call, true),
        (List | Set | ListWithNulls, [value]) => Some(list(cx, aggregate, value, call.ty)),
        (ListOrNull, [value]) if aggregate.ignore_nulls => {
            let head = Aggregate { within_group: aggregate.within_group, ..Aggregate::plain(op) };
            Some(rows.having_all(cx, &[value]).build(arena, head, call.args, call.ty))
        }
        (Min | Max | MinBy | MaxBy, [.., key]) if keys::has_null_parts(key) => {
            let args = [call.args[0], keys::comparable(cx, key)?];
            Some(rows.apply(arena, if matches!(op, Min | MinBy) { MinBy } else { MaxBy }, &args, call.ty))
        }
        (ListOrNull, _)
            if !aggregate.distinct && aggregate.within_group.iter().any(|key| keys::has_null_parts(key.value)) =>
        {
            let within_group = keys::in_order(cx, aggregate.within_group)?;
            Some(shared::changed(arena, call, Aggregate { within_group, ..*aggregate }, call.args))
        }
        _ => None,
    })
}

fn window<'a>(cx: &mut Lowering<'a>, op: AggregateOp, window: &Window<'a>) -> Result<Option<Window<'a>>> {
    let arena = cx.arena;
    if matches!(op, Lag | Lead) && window.order_by.is_empty() {
        return Ok(Some(frames::with_any_order(arena, window)));
    }
    let keys = window.order_by.iter().map(|key| key.value).chain(window.partition_by.iter().copied());
    if keys.into_iter().any(keys::has_null_parts) {
        let partition_by = arena.try_collect(window.partition_by.iter().map(|key| keys::comparable(cx, key)))?;
        return Ok(Some(Window { partition_by, order_by: keys::in_order(cx, window.order_by)?, ..*window }));
    }
    let Some((key, frame)) = frames::measured_range(window) else { return frames::standard(cx, op, window) };
    let is_date = key.value.ty == Type::Date;
    if !frames::offsets(frame).any(|it| it.folded().is_some_and(|distance| is_date || distance < 0)) {
        return Ok(None);
    }
    let frame = frames::map_offsets(frame, |distance, ahead| {
        Ok(match distance.folded() {
            Some(days) if is_date => frames::days_bound(arena, days, ahead),
            Some(whole) => frames::whole_bound(arena, whole, ahead),
            None => frames::bound(distance, ahead),
        })
    })?;
    Ok(Some(Window { frame: Some(frame), ..*window }))
}

/// Trino's list keeps NULLs, and is NULL for no rows.
fn list<'a>(cx: &Lowering<'a>, aggregate: &Aggregate<'a>, value: ExprRef<'a>, ty: Type<'a>) -> ExprRef<'a> {
    let arena = cx.arena;
    let skips = aggregate.op != ListWithNulls || aggregate.ignore_nulls;
    let (is_windowed, distinct) = (aggregate.over.is_some(), aggregate.distinct || aggregate.op == Set);
    let rows = Rows::of(aggregate).distinct(distinct && !is_windowed);
    let rows = if skips && !is_windowed { rows.having_all(cx, &[value]) } else { rows };
    let head = Aggregate { within_group: aggregate.within_group, ..Aggregate::plain(ListOrNull) };
    let mut list = rows.build(arena, head, &[value], ty);
    for (op, is_wanted) in [(CollectionOp::Distinct, distinct), (CollectionOp::Compact, skips && value.nullable)] {
        if is_windowed && is_wanted {
            list = arena.call(op, &[list], ty);
        }
    }
    let none = arena.call(CollectionOp::Array, &[], ty);
    if rows.may_be_none(cx) { arena.call(LogicOp::Coalesce, &[list, none], ty) } else { list }
}

/// Trino's maximum passes over NaN.
fn greatest_float<'a>(cx: &mut Lowering<'a>, rows: Rows<'a>, call: ExprRef<'a>, key: ExprRef<'a>) -> Result<Sql<'a>> {
    let name = if call.args.len() == 1 { "max" } else { "max_by" };
    let head = plain(cx, name, call.args)?;
    let greatest = rows.around(cx, head)?;
    if !facts::of(cx, key).may_be_nan {
        return Ok(greatest);
    }
    let is_nan = sql!(cx, "is_nan($0)", cx.expr(key)?)?;
    let of_nan = match call.args {
        [value, _] => {
            let head = sql!(cx, "max_by($0, $1)", cx.expr(value)?, is_nan)?;
            rows.around(cx, head)?
        }
        _ if call.ty == Type::Float => sql!(cx, "CAST(nan() AS REAL)")?,
        _ => sql!(cx, "nan()")?,
    };
    sql!(cx, "if($0, $1, $2)", rows.call(cx, "bool_or", is_nan)?, of_nan, greatest)
}

fn bitwise<'a>(
    cx: &mut Lowering<'a>,
    rows: Rows<'a>,
    op: AggregateOp,
    value: ExprRef<'a>,
    call: ExprRef<'a>,
) -> Result<Sql<'a>> {
    let sql = number(cx, value, true)?;
    // `reduce_agg` takes no `DISTINCT`.
    if rows.is_distinct() {
        let values = rows.around(cx, cx.function("array_agg", &[sql]))?;
        let folded =
            sql!(cx, "reduce($0, CAST(NULL AS BIGINT), (a, b) -> coalesce(bitwise_xor(a, b), a, b), a -> a)", values)?;
        return Ok(folded.typed(Type::BigInt));
    }
    let head = match op {
        BitAnd => cx.function("bitwise_and_agg", &[sql]),
        BitOr => cx.function("bitwise_or_agg", &[sql]),
        _ => sql!(cx, "reduce_agg($0, BIGINT '0', (a, b) -> bitwise_xor(a, b), (a, b) -> bitwise_xor(a, b))", sql)?,
    };
    Ok(rows.around(cx, head)?.typed(if call.ty == Type::Unknown { call.ty } else { Type::BigInt }))
}

/// `arbitrary` skips NULLs. In an array, each value counts, so that several calls agree on one row.
fn any_value<'a>(cx: &mut Lowering<'a>, aggregate: &Aggregate<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
    let sql = cx.expr(value)?;
    if aggregate.ignore_nulls || !value.nullable {
        return Ok(with_clauses(cx, cx.function("arbitrary", &[sql]), aggregate)?.typed(sql.ty));
    }
    let boxed = with_clauses(cx, sql!(cx, "arbitrary(ARRAY[$0])", sql)?, aggregate)?;
    Ok(sql!(cx, "$0[1]", boxed)?.typed(sql.ty))
}

fn offset<'a>(cx: &mut Lowering<'a>, op: AggregateOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let name = match op {
        Lag => "lag",
        Lead => "lead",
        _ => "nth_value",
    };
    let is_narrowed = |arg: ExprRef<'a>| arg.uncoerced().ty.is_integer();
    let args = call.args.iter().enumerate().map(|(position, &arg)| match position {
        0 => arg,
        1 if is_narrowed(arg) => arg.uncoerced(),
        2 if arg.unwidened().is_constant() && !call.ty.is_decimal() => arg.unwidened(),
        _ => arg,
    });
    let args = cx.arena.collect(args);
    plain(cx, name, args)
}

fn grouping<'a>(cx: &mut Lowering<'a>, keys: &[ExprRef<'a>], ty: Type<'a>) -> Result<Sql<'a>> {
    let keys = cx.keys(keys)?;
    let held = if keys.len() < 32 { Type::Int } else { Type::BigInt };
    shared::grouping::as_wide(cx, cx.function("grouping", keys).typed(held), ty)
}
