//! Aggregates and window functions.

use dialects::trino::TRINO;
use ir::op::AggregateOp::{self, *};
use ir::op::{CollectionOp, Indexing, LogicOp, Sampling, Statistic as Stat};
use ir::{Aggregate, Arena, CastError, ExprRef, Query, Result, SortKey, Span, Type, Window};

use crate::decompose::aggregate::{self as shared, Block, Rows, frames};
use crate::decompose::number::facts;
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn rewrite<'a>(cx: &mut Lowering<'a>, query: &'a Query<'a>) -> Result<Option<Query<'a>>> {
    let Some(mut block) = Block::of(cx, query) else { return Ok(None) };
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
        (Statistic(statistic), _) => return self::statistic(cx, aggregate, statistic, call),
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
fn adapted<'a>(cx: &Lowering<'a>, aggregate: &Aggregate<'a>, call: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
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
        (Min | Max | MinBy | MaxBy, [.., key]) if aggregate.over.is_none() && has_null_fields(key) => {
            Some(by_fields(cx, aggregate, call, key))
        }
        _ => None,
    })
}

fn window<'a>(cx: &Lowering<'a>, op: AggregateOp, window: &Window<'a>) -> Result<Option<Window<'a>>> {
    let arena = cx.arena;
    if matches!(op, Lag | Lead) && window.order_by.is_empty() {
        return Ok(Some(frames::with_any_order(arena, window)));
    }
    if window.order_by.iter().any(|key| is_struct(key.value)) {
        return Ok(Some(Window { order_by: fields_in_order(arena, window.order_by), ..*window }));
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

fn is_struct(value: ExprRef<'_>) -> bool {
    !value.ty.fields().is_empty()
}

/// Trino fails on comparing two rows in which it meets a NULL.
fn has_null_fields(key: ExprRef<'_>) -> bool {
    is_struct(key) && (!key.is(CollectionOp::Struct) || key.args.iter().any(|it| it.nullable || is_struct(it)))
}

/// The keys with each struct taken apart.
fn fields_in_order<'a>(arena: &'a Arena, keys: &[SortKey<'a>]) -> &'a [SortKey<'a>] {
    let mut parts = arena.list(keys.len());
    for &key in keys {
        if !is_struct(key.value) {
            parts.push(key);
            continue;
        }
        if key.value.nullable && !key.value.is(CollectionOp::Struct) {
            let value = arena.alloc(arena.call(LogicOp::IsNull, &[key.value], Type::Boolean).nullable_if(false));
            parts.push(SortKey { value, descending: key.nulls_first, span: Span::NONE, ..key });
        }
        for position in 0..key.value.ty.fields().len() {
            let value = shared::field(arena, key.value, position);
            let part = SortKey { value, nulls_first: !key.descending, span: Span::NONE, ..key };
            parts.extend(ir::deeper(|| fields_in_order(arena, &[part])));
        }
    }
    parts.into_bump_slice()
}

/// The value beside the extreme struct, as the start of a list sorted by its fields.
fn by_fields<'a>(cx: &Lowering<'a>, aggregate: &Aggregate<'a>, call: ExprRef<'a>, key: ExprRef<'a>) -> ExprRef<'a> {
    let (arena, descending) = (cx.arena, matches!(aggregate.op, Max | MaxBy));
    let present = arena.alloc(key.nullable_if(false));
    let order = fields_in_order(arena, &[SortKey { value: present, descending, nulls_first: false, span: Span::NONE }]);
    let head = Aggregate { within_group: order, ..Aggregate::plain(ListOrNull) };
    let rows = Rows::of(aggregate).having_all(cx, &[key]);
    let list = rows.build(arena, head, &call.args[..1], Type::Array(&call.args[0].ty));
    arena.call(CollectionOp::Element(Indexing::FromOne), &[list, arena.integer(1)], call.ty)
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
    let head = match op {
        BitAnd => cx.function("bitwise_and_agg", &[sql]),
        BitOr => cx.function("bitwise_or_agg", &[sql]),
        _ => sql!(cx, "reduce_agg($0, BIGINT '0', (a, b) -> bitwise_xor(a, b), (a, b) -> bitwise_xor(a, b))", sql)?,
    };
    Ok(rows.around(cx, head)?.typed(if call.ty == Type::Unknown { call.ty } else { Type::BigInt }))
}

/// `arbitrary` skips NULLs. In an array, each value counts, so that several calls agree on one row.
fn any_value<'a>(cx: &mut Lowering<'a>, aggregate: &Aggregate<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
    let reversed = cx.arena.collect(aggregate.within_group.iter().map(SortKey::reversed));
    let aggregate = if aggregate.op == Last { Aggregate { within_group: reversed, ..*aggregate } } else { *aggregate };
    let sql = cx.expr(value)?;
    if aggregate.ignore_nulls || !value.nullable {
        return Ok(with_clauses(cx, cx.function("arbitrary", &[sql]), &aggregate)?.typed(sql.ty));
    }
    let boxed = with_clauses(cx, sql!(cx, "arbitrary(ARRAY[$0])", sql)?, &aggregate)?;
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

fn statistic<'a>(
    cx: &mut Lowering<'a>,
    aggregate: &Aggregate<'a>,
    statistic: Stat,
    call: ExprRef<'a>,
) -> Result<Sql<'a>> {
    let rows = Rows::of(aggregate);
    let name = match statistic {
        Stat::Variance(_) | Stat::Deviation(_) => {
            let head = cx.native(aggregate.op, call)?;
            return head
                .map_or_else(|| Err(cx.refuse(call, "Trino lacks it")), Ok)
                .and_then(|head| rows.around(cx, head));
        }
        Stat::Skewness | Stat::Kurtosis => return shape(cx, rows, statistic, call.args[0]),
        Stat::Covariance(Sampling::Sample) => "covar_samp",
        Stat::Covariance(Sampling::Population) => "covar_pop",
        // Trino's own are NULL where they would be NaN.
        _ if call.args.iter().any(|arg| !facts::of(cx, arg).is_finite()) => return shared::lower(cx, aggregate, call),
        Stat::Correlation => "corr",
        Stat::Slope => "regr_slope",
        Stat::Intercept => "regr_intercept",
        _ => return shared::lower(cx, aggregate, call),
    };
    // One double keeps Trino from computing in floats.
    let is_double = |arg: ExprRef<'a>| arg.unwidened().ty == Type::Double;
    let (y, x) = (call.args[0], call.args[1]);
    let y = if is_double(x) {
        cx.expr(y.unwidened())
    } else if y.ty == Type::Unknown {
        cx.expr(y).and_then(|y| cx.plain_cast(y, Type::Double))
    } else {
        cx.expr(cx.arena.coerce(y, Type::Double, CastError::Lenient))
    }?;
    let x = cx.expr(x.unwidened())?;
    rows.around(cx, cx.function(name, &[y, x]))
}

/// Trino's skewness needs three values, and its kurtosis, which is corrected for the sample's size, four. With fewer,
/// the result is a constant.
fn shape<'a>(cx: &mut Lowering<'a>, rows: Rows<'a>, statistic: Stat, value: ExprRef<'a>) -> Result<Sql<'a>> {
    let value = cx.repeatable(value)?;
    let (spread, count) = (rows.call(cx, "var_pop", value)?, rows.call(cx, "count", value)?);
    if statistic == Stat::Skewness {
        return sql!(cx, "CASE WHEN $0 <> 0 THEN coalesce($1, 0) END", spread, rows.call(cx, "skewness", value)?);
    }
    sql!(
        cx,
        "CASE WHEN $0 <> 0 THEN coalesce(($1 * ($2 - 2) * ($2 - 3) / ($2 - 1) - 6) / ($2 + 1), $2 / 2e0 - 3) END",
        spread,
        rows.call(cx, "kurtosis", value)?,
        count
    )
}

fn grouping<'a>(cx: &mut Lowering<'a>, keys: &[ExprRef<'a>], ty: Type<'a>) -> Result<Sql<'a>> {
    let keys = cx.keys(keys)?;
    let (sql, held) = (cx.function("grouping", keys), if keys.len() < 32 { Type::Int } else { Type::BigInt });
    if ty.integer_bits() > held.integer_bits() { cx.plain_cast(sql, ty) } else { Ok(sql.typed(held)) }
}
