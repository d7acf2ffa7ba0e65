//! Generators as `UNNEST`, which spreads a row into columns, and numbers its rows last and from 1.

use dialects::common::collection::element;
use ir::op::CollectionOp::Struct;
use ir::{Column, ExprRef, Generator, GeneratorOp, Query, Relation, Result, Type};

use super::collection::unnamed;
use crate::decompose::collection::known::items;
use crate::lower::Lowering;
use crate::rewrite::generators::{self, bind_values};
use crate::sql::Sql;

pub fn rewrite<'a>(cx: &mut Lowering<'a>, query: &'a Query<'a>) -> Result<Option<Query<'a>>> {
    generators::simplified(cx, query, &[])
}

pub fn generator<'a>(
    cx: &mut Lowering<'a>,
    relation: &'a Relation<'a>,
    generator: &'a Generator<'a>,
    first: bool,
) -> Result<Option<Sql<'a>>> {
    let (arena, args) = (cx.arena, generator.args);
    let (position, values) =
        relation.columns.split_at(usize::from(generator.op == GeneratorOp::Explode { position: true }));
    let mut inputs = match generator.op {
        GeneratorOp::Tuple => return bind_values(cx, relation, generator),
        GeneratorOp::Stack { .. } => vec![rows(cx, args, values.len())?],
        GeneratorOp::Explode { .. } if values.len() == 1 => vec![whole(cx, args[0])?],
        _ => args.iter().map(|arg| unnamed(cx, arg)).collect::<Result<_>>()?,
    };
    let mut columns = values.to_vec();
    columns.extend(position.iter().map(|position| arena.copy_column(position)));
    let is_numbered = !position.is_empty() || generator.op == GeneratorOp::Unnest { ordinality: true };
    // Presto has no outer join to an `UNNEST`, but it pads the shorter of two arrays with NULLs.
    let pads = generator.outer && !cx.since(dialects::trino::TRINO);
    if pads && is_numbered {
        return Err(cx.refuse_at(generator.span, "this generator", "it cannot number the rows of an outer `UNNEST`"));
    }
    if pads {
        inputs.push(sql!(cx, "ARRAY[$0]", cx.integer(1))?);
        columns.push(arena.column(cx.fresh_name("pad"), Type::Int, true));
        cx.take_care();
    }
    let is_outer = generator.outer && !pads;
    if let Some(ordinal) = columns.last_mut().filter(|_| is_numbered) {
        *ordinal = Column { ty: Type::BigInt, ..*ordinal };
    }
    let (alias, columns) = (cx.unique_alias(relation.alias), arena.slice(&columns));
    let mut sql = cx.builder();
    match (first, is_outer) {
        (true, false) => &mut sql,
        (true, true) => sql.child(&sql!(cx, "(VALUES 1) LEFT JOIN")?),
        (false, outer) => sql.keywords(&[if outer { "LEFT" } else { "CROSS" }, "JOIN"]),
    };
    sql.child(&sql!(cx, "UNNEST($0*)"; &inputs)?.at(generator.span));
    if is_numbered {
        sql.keywords(&["WITH", "ORDINALITY"]);
    }
    sql.keyword("AS").push(cx.name_piece(alias)?).child(&cx.column_list(columns)?);
    if is_outer {
        sql.keywords(&["ON", "TRUE"]);
    }
    if first && is_outer {
        cx.place(None, arena.slice(&[arena.column(ir::Name::new("_col0"), Type::Int, false)]));
    }
    cx.place(Some(alias), columns);
    for position in position {
        cx.take_care();
        cx.bind_value(position, sql!(cx, "$0 - 1", cx.path(&[alias, position.name])?)?.typed(Type::BigInt));
    }
    Ok(Some(sql.atom()))
}

pub fn generator_call<'a>(cx: &mut Lowering<'a>, generator: &'a Generator<'a>) -> Result<Sql<'a>> {
    Err(cx.refuse_at(generator.span, "this generator", "it cannot stand in a select list"))
}

/// An array whose elements `UNNEST` gives as they are.
fn whole<'a>(cx: &mut Lowering<'a>, array: ExprRef<'a>) -> Result<Sql<'a>> {
    if !matches!(element(array.ty), Type::Struct(_) | Type::Unknown) {
        return cx.expr(array);
    }
    match items(cx, array).filter(|items| !items.is_empty() && array.is(ir::op::CollectionOp::Array)) {
        Some(items) => rows(cx, &items, 1),
        None => {
            let array = cx.expr(array)?;
            sql!(cx, "transform($0, e -> ROW(e))", array)
        }
    }
}

/// An array with an element for each `width` cells.
fn rows<'a>(cx: &mut Lowering<'a>, cells: &[ExprRef<'a>], width: usize) -> Result<Sql<'a>> {
    let (arena, make) = (cx.arena, cx.make());
    let rows = arena.collect(cells.chunks(width).map(|row| match *row {
        [only] if !matches!(cells[0].ty, Type::Struct(_) | Type::Unknown) => only,
        _ => {
            let span = generators::span_of(row);
            arena.alloc(make.never_null(Struct, row, make.row_of(row.iter().map(|cell| cell.ty))).at(span))
        }
    }));
    cx.expr(make.array(rows, make.array_of(rows[0].ty)))
}
