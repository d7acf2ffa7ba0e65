//! Aggregates and window functions.

mod block;
mod lists;
mod offset;
mod percentile;
mod range;
mod statistic;
mod values;
mod window;

use dialects::recipe::Precedence;
use ir::op::AggregateOp::{self, *};
use ir::{Aggregate, CastError, ExprRef, OnError, Result, Type};

use super::by_table;
use super::types::unwidened;
use crate::decompose::aggregate::frames::{constant, whole_partition};
use crate::decompose::aggregate::{Rows, all_present};
use crate::decompose::number::facts;
use crate::lower::Lowering;
use crate::sql::Sql;
use values::Position;

pub use block::rewrite;

const NEEDS_GROUPS: &str =
    "Flink has no such function, and its stand-in works only on a plain `GROUP BY` or a whole partition";

pub fn lower<'a>(cx: &mut Lowering<'a>, aggregate: &'a Aggregate<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if super::time::is_interval_aggregate(call) {
        return super::time::interval_value(cx, call);
    }
    if let Some(window) = aggregate.over
        && let Some(sql) = window::adapted(cx, call, aggregate, window)?
    {
        return Ok(sql);
    }
    over_plain_window(cx, aggregate, call)
}

/// A call whose window, if it has one, Flink takes as it is.
fn over_plain_window<'a>(cx: &mut Lowering<'a>, aggregate: &Aggregate<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (op, rows) = (aggregate.op, Rows::of(aggregate));
    let mut values = call.args.iter().copied().chain(aggregate.within_group.iter().map(|key| key.value));
    if !matches!(op, Count | Own(_)) && values.any(|value| value.ty.is_interval()) {
        return Err(cx.refuse(call, "Flink does not aggregate intervals"));
    }
    match op {
        Count => count(cx, rows, call.args),
        CountIf => rows.only(cx, call.args[0]).count_all(cx),
        CountEstimate if aggregate.over.is_some() => {
            let set = values::set(cx, rows, call.args[0])?;
            sql!(cx, "CAST(CARDINALITY($0) AS BIGINT)", set)
        }
        Sum => sum(cx, rows, call, aggregate.on_error),
        Average => average(cx, rows, call, call.args[0]),
        BitAnd | BitOr | BitXor => bitwise(cx, rows, op, call),
        Min | Max if call.ty.is_float() && facts::of(cx, call.args[0]).may_be_nan => {
            values::beside_nan(cx, rows, if op == Min { "MIN" } else { "MAX" }, call.args[0])
        }
        MinBy => values::by_key(cx, rows, "MIN", call),
        MaxBy => values::by_key(cx, rows, "MAX", call),
        First | Last | Nth => {
            let position = match op {
                First => Position::FromStart(1),
                Last => Position::FromEnd(1),
                _ => Position::FromStart(constant(cx, call.args[1])?),
            };
            values::pick(cx, rows, call.args[0], position, aggregate.ignore_nulls)
        }
        Lag | Lead => offset::lower(cx, aggregate, call),
        List if !aggregate.distinct => values::list(cx, rows, call.args[0], true),
        ListWithNulls if aggregate.within_group.is_empty() => values::list(cx, rows, call.args[0], false),
        List | Set => values::set(cx, rows, call.args[0]),
        ListOrNull => values::list_or_null(cx, rows, call.args[0], aggregate.ignore_nulls),
        Join => {
            let separator = cx.expr(call.args.get(1).copied().unwrap_or(cx.arena.string("")))?;
            let text = cx.expr(call.args[0])?;
            rows.call(cx, "LISTAGG", sql!(cx, "$0, $1", text, separator)?)
        }
        MaxNumber | MaxByNumber | Map | MapUnion | StatisticOr(..) | RoughPercentile => {
            crate::decompose::aggregate::lower(cx, aggregate, call)
        }
        Mode | MultiMap | Frequencies | ListWithNulls => Err(cx.refuse(call, NEEDS_GROUPS)),
        Statistic(statistic) => statistic::lower(cx, rows, statistic, call),
        Percentile | Median | ContinuousPercentile | DiscretePercentile | PercentileEstimate => {
            percentile::lower(cx, aggregate, call)
        }
        // Flink counts in BIGINT.
        CumeDist => cume_dist(cx, rows, call),
        Ntile if call.args[0].literal().is_none() => {
            let buckets = cx.integer(constant(cx, call.args[0])?);
            Ok(rows.call(cx, "NTILE", buckets)?.typed(Type::BigInt))
        }
        // The arguments must read exactly like the keys.
        Grouping | GroupingId => {
            let keys = cx.keys(call.args)?;
            Ok(cx.function(if op == Grouping { "GROUPING" } else { "GROUPING_ID" }, keys).typed(Type::BigInt))
        }
        RowNumber | Rank | DenseRank | Ntile => Ok(native(cx, rows, op, call)?.typed(Type::BigInt)),
        Min | Max => {
            let value = cx.expr_as_held(call.args[0])?;
            Ok(rows.call(cx, if op == Min { "MIN" } else { "MAX" }, value)?.typed(value.ty))
        }
        Every | Any | CountEstimate | PercentRank | Own(_) => native(cx, rows, op, call),
    }
}

/// The call by its row in Flink's table, with its clauses.
fn native<'a>(cx: &mut Lowering<'a>, rows: Rows<'a>, op: AggregateOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let sql = by_table(cx, op, call)?;
    rows.around(cx, sql)
}

/// Beside a rank, Flink's own function forgets the row's later peers.
fn cume_dist<'a>(cx: &mut Lowering<'a>, rows: Rows<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let has_rank = cx.window_calls().any(|(op, _)| matches!(op, Rank | DenseRank | PercentRank));
    let Some(window) = rows.window().filter(|_| has_rank) else { return native(cx, rows, CumeDist, call) };
    let all = rows.over(cx.arena.alloc(whole_partition(window)));
    sql!(cx, "CAST($0 AS DOUBLE) / $1", rows.count_all(cx)?, all.count_all(cx)?)
}

/// Flink counts one value only.
fn count<'a>(cx: &mut Lowering<'a>, rows: Rows<'a>, args: &[ExprRef<'a>]) -> Result<Sql<'a>> {
    match *args {
        [] => rows.count_all(cx),
        [value] => {
            let value = cx.expr(value)?;
            rows.call(cx, "COUNT", value)
        }
        _ if rows.is_distinct() => {
            let present = cx.expr(all_present(cx, args).unwrap_or(cx.arena.boolean(true)))?;
            let tuple = sql!(cx, "ROW($0*)"; cx.exprs(args)?)?;
            rows.call(cx, "COUNT", cx.case(false, &[present, tuple]))
        }
        _ => all_present(cx, args).map_or(rows, |present| rows.only(cx, present)).count_all(cx),
    }
}

fn sum<'a>(cx: &mut Lowering<'a>, rows: Rows<'a>, call: ExprRef<'a>, on_error: OnError) -> Result<Sql<'a>> {
    let value = cx.expr(call.args[0])?;
    match call.ty {
        Type::Unknown => {
            let sum = rows.call(cx, "SUM", value)?;
            cx.guess(cx.needs_type(call, "Flink's sum keeps the type of a small integer, and wraps round"), sum)
        }
        Type::Decimal(_, scale) => Ok(rows.call(cx, "SUM", value)?.typed(Type::Decimal(Type::MAX_PRECISION, scale))),
        Type::BigInt if on_error == OnError::Null && call.args[0].uncoerced().ty == Type::BigInt => {
            let sum = rows.call(cx, "SUM", cx.plain_cast(value, Type::Decimal(19, 0))?)?;
            sql!(
                cx,
                "CASE WHEN $0 BETWEEN -9223372036854775808 AND 9223372036854775807 THEN CAST($0 AS BIGINT) END",
                sum
            )
        }
        _ => rows.call(cx, "SUM", value),
    }
}

/// Flink rounds the mean of decimals to their own scale, or to six digits if that is more.
fn average<'a>(cx: &mut Lowering<'a>, rows: Rows<'a>, call: ExprRef<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
    const LEAST_SCALE: u8 = 6;
    /// Enough digits that a second rounding changes nothing, for any number of rows there can be.
    const SPARE_DIGITS: u8 = 14;
    let sql = cx.expr(value)?;
    let (Type::Decimal(precision, scale), Type::Decimal(_, own_scale)) = (call.ty, value.ty) else {
        let mean = rows.call(cx, "AVG", sql)?;
        if call.ty != Type::Unknown {
            return Ok(mean);
        }
        return cx.guess(cx.needs_type(call, "Flink's mean of integers is an integer"), mean);
    };
    let whole = precision - scale;
    let whole = if let Type::Decimal(digits, _) = value.ty { whole.min(digits - own_scale) } else { whole };
    let working_scale =
        if scale >= LEAST_SCALE { scale } else { (scale + SPARE_DIGITS).min(Type::MAX_PRECISION - whole) };
    let sql = match working_scale == own_scale.max(LEAST_SCALE) {
        true => sql,
        false => cx.plain_cast(sql, Type::Decimal(whole + working_scale, working_scale))?,
    };
    let mean = rows.call(cx, "AVG", sql)?.typed(Type::Decimal(Type::MAX_PRECISION, scale));
    if scale >= LEAST_SCALE { Ok(mean) } else { cx.plain_cast(mean, call.ty) }
}

/// Flink has no bitwise functions, so each bit is aggregated on its own. A product that wraps round moves the bit
/// into the sign.
fn bitwise<'a>(cx: &mut Lowering<'a>, rows: Rows<'a>, op: AggregateOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let Some(bits) = call.ty.integer_bits() else {
        return Err(cx.needs_type(call, "Flink has no bitwise functions, so each bit is written out"));
    };
    let (wide, width) = if bits == 64 { (Type::BigInt, 64) } else { (Type::Int, 32) };
    let weight = |bit: u32, width: u32| if bit + 1 == width { -1i64 << bit } else { 1 << bit };
    let value = cx.arena.coerce(call.args[0], wide, CastError::Lenient);
    let mut terms = Vec::new();
    for bit in 0..bits {
        let value = cx.expr(if wide == Type::Int { unwidened(value) } else { value })?;
        let moved = sql!(cx, "$0 * $1", value, cx.integer(weight(width - 1 - bit, width)))?;
        let is_set = match op {
            BitOr => sql!(cx, "$0 < 0", rows.call(cx, "MIN", moved)?)?,
            BitAnd => sql!(cx, "$0 < 0", rows.call(cx, "MAX", moved)?)?,
            _ => sql!(cx, "MOD($0, 2)", rows.call(cx, "SUM", sql!(cx, "CAST($0 < 0 AS BIGINT)", moved)?)?)?,
        };
        terms.push(sql!(cx, "$0 * $1", cx.plain_cast(is_set, wide)?, cx.integer(weight(bit, bits)))?);
    }
    let total = cx.chain("+", Precedence::Sum, &terms);
    if call.ty == wide { Ok(total) } else { cx.plain_cast(total, call.ty) }
}
