//! Lateral views, which cannot share a `FROM` with joins.

use ir::op::CollectionOp::{Keys, KeysOrNone, Struct, Values, ValuesOrNone};
use ir::op::{Comparison, LogicOp, NumberOp};
use ir::{ExprRef, Generator, GeneratorOp, Op, Query, Relation, RelationKind, Result, Select, Type};

use crate::decompose::json;
use crate::decompose::number::facts;
use crate::lower::Lowering;
use crate::rewrite::generators::{self, bind_values, json_tuple, placement, rules};
use crate::rewrite::with_block;
use crate::sql::Sql;

/// `inline` fails on a NULL struct and as an outer view, and `posexplode` takes no map.
const RULES: &[generators::Rule] =
    &[rules::unnest, rules::inline, rules::numbered_entries, rules::opened, rules::counted];

pub fn rewrite<'a>(cx: &mut Lowering<'a>, query: &'a Query<'a>) -> Result<Option<Query<'a>>> {
    match generators::simplified(cx, query, RULES)? {
        None => Ok(placement::apart(cx, query, false)?.or_else(|| pin_filter(cx, query))),
        simpler => Ok(simpler),
    }
}

/// Hive 4 loses a condition on columns from both sides of a lateral view while it moves the condition down. It does
/// not move one that draws a random number.
fn pin_filter<'a>(cx: &mut Lowering<'a>, query: &Query<'a>) -> Option<Query<'a>> {
    let (arena, select) = (cx.arena, query.select().filter(|_| cx.since(dialects::hive::HIVE_4))?);
    let (from, tests) = (select.from?, select.filter?.conjuncts());
    let is_stored = from.joins.is_empty() && matches!(from.first.kind, RelationKind::Table(_)) && !from.first.is_view;
    if is_stored
        || !from.joins.iter().all(|join| generators::generator_of(join.right).is_some())
        || !cx.generates_rows()
    {
        return None;
    }
    let may_be_lost = |test: ExprRef<'a>| {
        let mut columns = Vec::new();
        test.for_each_column(&mut |node, _| columns.push(node));
        columns.iter().any(|column| !column.same_as(columns[0]))
            && !test.any(|node| node.subquery().is_some() || node.op().is_some_and(Op::is_volatile))
    };
    tests.iter().find(|test| may_be_lost(test))?;
    let pinned = |test: ExprRef<'a>| {
        let drawn = arena.call(NumberOp::Random, &[], Type::Double);
        let never = arena.call(LogicOp::Compare(Comparison::Greater), &[drawn, arena.integer(2)], Type::Boolean);
        arena.call(LogicOp::If, &[test, arena.boolean(true), never], Type::Boolean)
    };
    let tests: Vec<_> = tests.into_iter().map(|test| if may_be_lost(test) { pinned(test) } else { test }).collect();
    Some(with_block(arena, query, Select { filter: arena.and(&tests), ..*select }))
}

pub fn generator<'a>(
    cx: &mut Lowering<'a>,
    relation: &'a Relation<'a>,
    generator: &'a Generator<'a>,
    first: bool,
) -> Result<Option<Sql<'a>>> {
    if generator.op == GeneratorOp::Tuple && json_tuple(generator).is_none() {
        return bind_values(cx, relation, generator);
    }
    if first && generator.outer {
        return Err(cx.refuse_at(generator.span, "this generator", "only a lateral view can be `OUTER`"));
    }
    let call = generator_call(cx, generator)?;
    let is_stack = matches!(generator.op, GeneratorOp::Stack { .. });
    placement::lateral_view(cx, relation, &Generator { outer: generator.outer && !is_stack, ..*generator }, call, first)
}

pub fn generator_call<'a>(cx: &mut Lowering<'a>, generator: &'a Generator<'a>) -> Result<Sql<'a>> {
    let (arena, make) = (cx.arena, cx.make());
    let (name, input) = match generator.op {
        _ if let Some(mut args) = json_tuple(generator) => {
            args[0] = json::tuple_document(cx, args[0]);
            let args = cx.exprs(&args)?;
            return Ok(cx.function("json_tuple", args).at(generator.span));
        }
        // Hive's `stack` fails unless the values of a column are stored alike.
        GeneratorOp::Stack { rows } => {
            let rows = generator.args.chunks(generator.args.len() / rows as usize).map(|row| {
                let span = generators::span_of(row);
                arena.alloc(
                    make.never_null(Struct, row, make.numbered("col", 1, row.iter().map(|cell| cell.ty))).at(span),
                )
            });
            let rows: &[ExprRef<'a>] = arena.collect(rows);
            ("inline", make.array(rows, make.array_of(rows[0].ty)))
        }
        op => (dialects::spark::generator_name(op, false), generator.args[0]),
    };
    let input = match rules::count_of(input) {
        Some(count) => blanks(cx, count, input.raises())?,
        None if input.is(Keys) => cx.expr(make.never_null(KeysOrNone, input.args, input.ty))?,
        None if input.is(Values) => cx.expr(make.never_null(ValuesOrNone, input.args, input.ty))?,
        None => cx.expr(input)?,
    };
    Ok(cx.function(name, &[input]).at(generator.span))
}

/// An array of this many empty strings.
fn blanks<'a>(cx: &mut Lowering<'a>, count: ExprRef<'a>, is_positive: bool) -> Result<Sql<'a>> {
    let gaps = cx.expr(cx.make().plus(count, -1))?;
    let blanks = sql!(cx, "split(space($0), ' ')", gaps)?;
    if is_positive || facts::of(cx, count).low >= 1.0 {
        return Ok(blanks);
    }
    let count = cx.expr(count)?;
    sql!(cx, "IF($0 > 0, $1, array())", count, blanks)
}
