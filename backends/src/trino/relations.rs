//! Ranges and samples.

use dialects::trino::TRINO;
use ir::{Result, Sample, Span};

use crate::lower::Lowering;
use crate::rewrite::range_length;
use crate::sql::Sql;

/// The most elements that the function `sequence` gives.
const LONGEST_SEQUENCE: i64 = 10_000;

pub fn range<'a>(cx: &mut Lowering<'a>, bounds @ [start, _, step]: [i64; 3]) -> Result<Sql<'a>> {
    let length = range_length(bounds);
    let last = start.wrapping_add(step.wrapping_mul(length - 1));
    let bounds = [start, last, step].map(|bound| cx.integer(bound));
    match length {
        0 => sql!(cx, "(SELECT CAST(0 AS BIGINT) AS id WHERE FALSE)"),
        ..=LONGEST_SEQUENCE => {
            sql!(cx, "(SELECT id FROM UNNEST(SEQUENCE($0*)) AS t (id))"; &bounds[..if step == 1 { 2 } else { 3 }])
        }
        _ if cx.since(TRINO) => sql!(cx, "(SELECT sequential_number AS id FROM TABLE(SEQUENCE($0*)))"; &bounds),
        _ => Err(cx.refuse_at(Span::NONE, "this range", format!("its sequences end at {LONGEST_SEQUENCE} numbers"))),
    }
}

pub fn sample<'a>(cx: &mut Lowering<'a>, sample: &Sample<'a>) -> Result<Option<Sql<'a>>> {
    let Sample::Percent(percent) = *sample else { return Ok(None) };
    sql!(cx, "TABLESAMPLE BERNOULLI ($0)", cx.token(format_args!("{percent}"))).map(Some)
}
