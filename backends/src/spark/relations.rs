//! Ranges, samples, hints, and keys that Spark cannot compare.

use dialects::Dialect;
use dialects::spark::{SPARK_3_0, SPARK_4_0};
use ir::{Body, Hint, JoinStrategy, Query, Result, Sample, SetOperator};

use crate::decompose::aggregate::has_maps;
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn range<'a>(cx: &mut Lowering<'a>, [start, end, step]: [i64; 3]) -> Result<Sql<'a>> {
    let bounds = [start, end, step].map(|bound| cx.integer(bound));
    Ok(cx.function("range", &bounds[usize::from(start == 0 && step == 1)..if step == 1 { 2 } else { 3 }]))
}

pub fn sample<'a>(cx: &mut Lowering<'a>, sample: &Sample<'a>) -> Result<Option<Sql<'a>>> {
    Ok(Some(match *sample {
        Sample::Percent(percent) => sql!(cx, "TABLESAMPLE ($0 PERCENT)", cx.token(format_args!("{percent}")))?,
        Sample::Rows(rows) => sql!(cx, "TABLESAMPLE ($0 ROWS)", cx.expr(rows)?)?,
    }))
}

pub fn hint_name<'a>(dialect: &Dialect, hint: &Hint<'a>) -> Option<&'a str> {
    const OWN: &str = "BROADCAST BROADCASTJOIN MAPJOIN MERGE SHUFFLE_MERGE MERGEJOIN SHUFFLE_HASH \
        SHUFFLE_REPLICATE_NL COALESCE REPARTITION REPARTITION_BY_RANGE REBALANCE";
    match hint.join {
        // Spark 2 spreads rows only over a number of partitions.
        None if !dialect.since(SPARK_3_0) && !matches!(hint.args, [count] if count.parse::<u32>().is_ok()) => None,
        _ if OWN.split(' ').any(|own| own.eq_ignore_ascii_case(hint.name.text)) => Some(hint.name.text),
        Some(JoinStrategy::NestedLoop) => Some("SHUFFLE_REPLICATE_NL"),
        _ => None,
    }
}

/// Refuses a query that tells rows apart by a map.
pub fn check_keys<'a>(cx: &Lowering<'a>, query: &Query<'a>) -> Result<()> {
    let has_map_column = || query.columns.iter().any(|column| has_maps(column.ty));
    let compares_maps = match query.body {
        Body::Select(block) if block.distinct => has_map_column(),
        Body::Select(block) if block.grouping.is_some() && !cx.since(SPARK_4_0) => {
            block.keys().iter().any(|key| has_maps(key.ty))
        }
        Body::SetOperation(_, branches) => {
            branches.iter().any(|branch| branch.operator != SetOperator::Union || !branch.all) && has_map_column()
        }
        _ => false,
    };
    if compares_maps { Err(cx.refuse_at(query.span, "this query", "Spark cannot compare maps")) } else { Ok(()) }
}
