//! What stands in `FROM`: generators as `UNNEST`, ranges, and join hints.

use dialects::flink::FLINK_2;
use ir::{Column, Generator, GeneratorOp, Hint, JoinKind, JoinStrategy, Relation, Result, Select, Span, Type};

use crate::lower::Lowering;
use crate::sql::Sql;

pub fn generator<'a>(
    cx: &mut Lowering<'a>,
    relation: &'a Relation<'a>,
    generator: &'a Generator<'a>,
    first: bool,
) -> Result<Option<Sql<'a>>> {
    let arena = cx.arena;
    cx.take_care();
    let mut columns = relation.columns.to_vec();
    let mut ordinality = None;
    let input = match generator.op {
        GeneratorOp::Tuple => {
            for (column, value) in relation.columns.iter().zip(generator.args) {
                let value = cx.expr(value)?;
                cx.bind_value(column, value);
            }
            return Ok(None);
        }
        GeneratorOp::Stack { .. } => {
            let rows = arena.try_collect(generator.args.chunks(columns.len()).map(|row| {
                let values = arena.try_collect(row.iter().map(|value| super::types::exact(cx, value)))?;
                if let [only] = values { Ok(*only) } else { sql!(cx, "ROW($0*)"; values) }
            }))?;
            sql!(cx, "ARRAY[$0*]"; rows)?
        }
        GeneratorOp::Inline => cx.expr(generator.args[0])?,
        GeneratorOp::Explode { position } => {
            if position {
                if !cx.since(FLINK_2) {
                    return Err(cx.refuse_at(
                        generator.span,
                        "an element's position",
                        "`WITH ORDINALITY` came with Flink 2",
                    ));
                }
                let position = columns.remove(0);
                columns.push(arena.copy_column(&position));
                ordinality = Some(position);
            }
            cx.expr(generator.args[0])?
        }
    };
    let columns: &[Column<'a>] = arena.slice(&columns);
    let alias = cx.unique_alias(relation.alias);
    let mut sql = cx.builder();
    if !first {
        sql.keywords(&[if generator.outer { "LEFT" } else { "CROSS" }, "JOIN"]);
    }
    sql.child(&sql!(cx, "UNNEST($0)", input)?.at(generator.span));
    if ordinality.is_some() {
        sql.keywords(&["WITH", "ORDINALITY"]);
    }
    sql.keyword("AS").push(cx.name_piece(alias)?).child(&cx.column_list(columns)?);
    if generator.outer && !first {
        sql.keywords(&["ON", "TRUE"]);
    }
    cx.place(Some(alias), columns);
    if let Some(position) = ordinality {
        let from_one = cx.path(&[alias, position.name])?;
        cx.bind_value(&position, sql!(cx, "$0 - 1", from_one)?.typed(Type::Int));
    }
    Ok(Some(sql.atom()))
}

pub fn range<'a>(cx: &mut Lowering<'a>, _: [i64; 3], span: Span) -> Result<Sql<'a>> {
    Err(cx.refuse_at(span, "`range`", "Flink has no such table function"))
}

/// Flink fails on a join hint that names anything but a side of one of the block's joins.
pub fn hint_name<'a>(hint: &Hint<'a>, select: &Select<'a>) -> Option<&'a str> {
    let from = select
        .from
        .filter(|from| from.joins.iter().all(|join| join.kind != JoinKind::Comma && join.condition.is_some()))?;
    let is_side = |name: &&str| {
        !from.joins.is_empty() && from.relations().any(|side| side.qualifier().is_some_and(|own| own.text == *name))
    };
    let is_plain = |name: &&str| {
        name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
            && !dialects::flink::is_reserved(ir::Name::new(name))
    };
    (!hint.args.is_empty() && hint.args.iter().all(|name| is_side(name) && is_plain(name))).then_some(
        match hint.join? {
            JoinStrategy::Broadcast => "BROADCAST",
            JoinStrategy::ShuffleHash => "SHUFFLE_HASH",
            JoinStrategy::ShuffleMerge => "SHUFFLE_MERGE",
            JoinStrategy::NestedLoop => "NEST_LOOP",
        },
    )
}
