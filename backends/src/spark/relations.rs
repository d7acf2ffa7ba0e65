//! Ranges, samples and hints.

use ir::{Hint, JoinStrategy, Result, Sample};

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

pub fn hint_name<'a>(hint: &Hint<'a>) -> Option<&'a str> {
    const OWN: &str = "BROADCAST BROADCASTJOIN MAPJOIN MERGE SHUFFLE_MERGE MERGEJOIN SHUFFLE_HASH \
        SHUFFLE_REPLICATE_NL COALESCE REPARTITION REPARTITION_BY_RANGE REBALANCE";
    match hint.join {
        _ if OWN.split(' ').any(|own| own.eq_ignore_ascii_case(hint.name.text)) => Some(hint.name.text),
        Some(JoinStrategy::NestedLoop) => Some("SHUFFLE_REPLICATE_NL"),
        _ => None,
    }
}
