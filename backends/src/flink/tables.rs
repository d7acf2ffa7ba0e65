//! What stands in `FROM`: generators as `UNNEST`, ranges, and join hints.

use dialects::flink::FLINK_2;
use dialects::recipe::Precedence;
use ir::op::CollectionOp::{Compact, Filter, Transform};
use ir::{
    Assumption, Column, ExprKind, Generator, GeneratorOp, Hint, JoinKind, JoinStrategy, Name, Query, Relation, Result,
    Select, Type,
};

use super::collection::Numbered;
use super::types::exact;
use crate::lower::Lowering;
use crate::rewrite::generators::{self, Site, Step, rules};
use crate::rewrite::range_length;
use crate::sql::Sql;

const RULES: &[generators::Rule] = &[rules::unnest, rules::inline_of_lambda, opened];

pub fn rewrite<'a>(cx: &mut Lowering<'a>, query: &'a Query<'a>) -> Result<Option<Query<'a>>> {
    generators::simplified(cx, query, RULES)
}

/// A lambda becomes an expression over the rows.
fn opened<'a>(cx: &mut Lowering<'a>, site: &Site<'a>) -> Result<Option<Step<'a>>> {
    let array = site.generator.args[0];
    let has_lambda = array.is(Filter) || array.is(Transform);
    if has_lambda && (cx.since(FLINK_2) || !site.generator.outer) { rules::opened(cx, site) } else { Ok(None) }
}

pub fn generator<'a>(
    cx: &mut Lowering<'a>,
    relation: &'a Relation<'a>,
    generator: &'a Generator<'a>,
    first: bool,
) -> Result<Option<Sql<'a>>> {
    let arena = cx.arena;
    cx.take_care();
    if generator.op == GeneratorOp::Tuple {
        return generators::bind_values(cx, relation, generator);
    }
    let (position, values) =
        relation.columns.split_at(usize::from(generator.op == GeneratorOp::Explode { position: true }));
    if !position.is_empty() && !cx.since(FLINK_2) {
        return Err(cx.refuse_at(generator.span, "an element's position", "`WITH ORDINALITY` came with Flink 2"));
    }
    let numbered = Numbered::of(cx, generator.args[0])?.filter(|_| matches!(generator.op, GeneratorOp::Explode { .. }));
    let (input, mut columns) = match &numbered {
        Some(numbered) => (numbered.array, vec![arena.column(cx.fresh_name("unused"), Type::String, true)]),
        None => unnested(cx, generator, values)?,
    };
    // The ordinal comes last and counts from 1.
    columns.extend(position.iter().map(|position| arena.copy_column(position)));
    if numbered.is_some() && position.is_empty() {
        columns.push(arena.column(cx.fresh_name("nth"), Type::Int, true));
    }
    let (alias, columns) = (cx.unique_alias(relation.alias), arena.slice(&columns));
    let mut sql = cx.builder();
    if !first {
        sql.keywords(&[if generator.outer { "LEFT" } else { "CROSS" }, "JOIN"]);
    }
    sql.child(&sql!(cx, "UNNEST($0)", input)?.at(generator.span));
    if !position.is_empty() || numbered.is_some() {
        sql.keywords(&["WITH", "ORDINALITY"]);
    }
    sql.keyword("AS").push(cx.name_piece(alias)?).child(&cx.column_list(columns)?);
    if generator.outer && !first {
        sql.keywords(&["ON", "TRUE"]);
    }
    cx.place(Some(alias), columns);
    for position in position {
        cx.bind_value(position, sql!(cx, "$0 - 1", cx.path(&[alias, position.name])?)?.typed(Type::Int));
    }
    if let Some(numbered) = numbered {
        let index = sql!(cx, "$0 - 1", cx.path(&[alias, columns[1].name])?)?;
        cx.bind_value(&values[0], numbered.element(cx, index)?);
    }
    if generator.op == GeneratorOp::Inline && columns[0].id != values[0].id {
        let (element, Type::Struct(fields)) = (&columns[1], columns[1].ty) else { return Ok(Some(sql.atom())) };
        for (column, field) in values.iter().zip(fields) {
            cx.bind_value(column, cx.member(cx.path(&[alias, element.name])?, field.name)?.typed(column.ty));
        }
    }
    Ok(Some(sql.atom()))
}

/// What to unnest for the generator's `values`, and the columns that Flink makes of it.
fn unnested<'a>(
    cx: &mut Lowering<'a>,
    generator: &Generator<'a>,
    values: &[Column<'a>],
) -> Result<(Sql<'a>, Vec<Column<'a>>)> {
    let arena = cx.arena;
    if let GeneratorOp::Stack { .. } = generator.op {
        let rows = arena.try_collect(generator.args.chunks(values.len()).map(|row| {
            let cells = arena.try_collect(row.iter().map(|cell| exact(cx, cell)))?;
            if cells.len() == 1 && !cells[0].ty.is_nested() {
                Ok(cells[0])
            } else {
                Ok(sql!(cx, "ROW($0*)"; cells)?.at(generators::span_of(row)))
            }
        }))?;
        return Ok((sql!(cx, "ARRAY[$0*]"; rows)?, values.to_vec()));
    }
    let array = generator.args[0];
    if generator.op == GeneratorOp::Inline && array.is(Compact) {
        return Ok((cx.expr(array.args[0])?, values.to_vec()));
    }
    let input = cx.expr(array)?;
    let element = match array.ty {
        Type::Array(element @ (Type::Struct(_) | Type::Unknown)) => *element,
        Type::Unknown if values.len() == 1 => Type::Unknown,
        _ => return Ok((input, values.to_vec())),
    };
    // UNNEST spreads a struct into columns and skips a NULL one. As the values of a map they stay whole.
    let is_written_out =
        matches!(array.kind, ExprKind::Call { op: ir::Op::Collection(ir::op::CollectionOp::Array), .. });
    let has_no_nulls =
        cx.assumes(Assumption::NoNullElements) || (is_written_out && array.args.iter().all(|arg| !arg.nullable));
    if generator.op == GeneratorOp::Inline && has_no_nulls {
        return Ok((input, values.to_vec()));
    }
    let whole = if generator.op == GeneratorOp::Inline {
        arena.column(cx.fresh_name("entry"), element, true)
    } else {
        values[0]
    };
    let unused = arena.column(cx.fresh_name("unused"), element, true);
    Ok((sql!(cx, "MAP_FROM_ARRAYS($0, $0)", input)?, vec![unused, whole]))
}

/// Flink has no table of numbers, so one is made from digits.
pub fn range<'a>(cx: &mut Lowering<'a>, [start, end, step]: [i64; 3]) -> Result<Sql<'a>> {
    let arena = cx.arena;
    let count = range_length([start, end, step]);
    let digits: Vec<_> = (0..count.saturating_sub(1).max(1).ilog10() + 1)
        .map(|place| (place, Name::new(arena.format(format_args!("d{place}")))))
        .collect();
    let (mut terms, mut tables) = (Vec::new(), Vec::new());
    for (place, alias) in digits {
        let digit = sql!(cx, "$0.digit", cx.identifier(alias)?)?;
        terms.push(if place == 0 { digit } else { sql!(cx, "$0 * $1", cx.integer(10i64.pow(place)), digit)? });
        tables.push(sql!(cx, "digits AS $0", cx.identifier(alias)?)?);
    }
    let index = cx.chain("+", Precedence::Sum, &terms);
    let scaled = if step == 1 { index } else { sql!(cx, "$0 * $1", cx.integer(step), index)? };
    let value = if start == 0 { scaled } else { sql!(cx, "$0 + $1", cx.integer(start), scaled)? };
    sql!(
        cx,
        "(WITH digits (digit) AS (VALUES (CAST(0 AS BIGINT)), (1), (2), (3), (4), (5), (6), (7), (8), (9))
          SELECT $0 AS id FROM $1 WHERE $2 < $3)",
        value,
        cx.builder().list(&tables).atom(),
        index,
        cx.integer(count)
    )
}

/// Flink fails on a join hint that names anything but a side of one of the block's joins.
pub fn hint_name<'a>(hint: &Hint<'a>, select: &Select<'a>) -> Option<&'a str> {
    let from = select
        .from
        .filter(|from| from.joins.iter().all(|join| join.kind != JoinKind::Comma && join.condition.is_some()))?;
    let is_side = |name: &str| {
        !from.joins.is_empty() && from.relations().any(|side| side.qualifier().is_some_and(|own| own.text == name))
    };
    let is_plain = |name: &str| name.bytes().all(ir::is_word_byte) && !dialects::flink::is_reserved(Name::new(name));
    (!hint.args.is_empty() && hint.args.iter().all(|name| is_side(name) && is_plain(name))).then_some(
        match hint.join? {
            JoinStrategy::Broadcast => "BROADCAST",
            JoinStrategy::ShuffleHash => "SHUFFLE_HASH",
            JoinStrategy::ShuffleMerge => "SHUFFLE_MERGE",
            JoinStrategy::NestedLoop => "NEST_LOOP",
        },
    )
}
