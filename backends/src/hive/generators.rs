//! Lateral views, which cannot share a `FROM` with joins.

use ir::op::CollectionOp::{Keys, KeysOrNone, Struct, Values, ValuesOrNone};
use ir::{ExprRef, Generator, GeneratorOp, Query, Relation, RelationKind, Result, StatementKind, Traits, Type};

use crate::decompose::json;
use crate::decompose::number::facts;
use crate::lower::Lowering;
use crate::rewrite::generators::{self, bind_values, json_tuple, placement, rules};
use crate::sql::Sql;

/// `inline` fails on a NULL struct and as an outer view, and `posexplode` takes no map.
const RULES: &[generators::Rule] =
    &[rules::unnest, rules::inline, rules::numbered_entries, rules::opened, rules::counted];

pub fn rewrite<'a>(cx: &mut Lowering<'a>, query: &'a Query<'a>) -> Result<Option<Query<'a>>> {
    match generators::simplified(cx, query, RULES)? {
        None => placement::apart(cx, query, false),
        simpler => Ok(simpler),
    }
}

/// Whether Hive 4's optimizer gets the statement's lateral views right. It loses a condition on columns from both sides
/// of one, and 4.1's finds no column of a subquery that groups or unites.
fn is_planned_right(cx: &Lowering<'_>) -> bool {
    let Some(StatementKind::Query(query)) = cx.statement else { return false };
    let Some((select, from)) = query.select().and_then(|select| Some((select, select.from?))) else { return false };
    let may_be_lost = |test: &ExprRef<'_>| {
        let mut columns = Vec::new();
        test.for_each_column(&mut |node, _| columns.push(node));
        test.traits.has(Traits::SUBQUERY) || columns.iter().any(|column| !column.same_as(columns[0]))
    };
    cx.is_outermost()
        && matches!(from.first.kind, RelationKind::Table(_) if !from.first.is_view)
        && !from.joins.is_empty()
        && from.joins.iter().all(|join| generators::generator_of(join.right).is_some())
        && select.generator().is_none()
        && select.having.is_none()
        && !select.filter.is_some_and(|tests| tests.conjuncts().iter().any(may_be_lost))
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
    // 4.1's optimizer takes a field's name such as '0' for the position of a column.
    let is_numbered = |ty: Type<'_>| ty.fields().iter().any(|field| field.name.text.parse::<u32>().is_ok());
    let has_numbers = generator.args.iter().any(|arg| arg.any(|node| node.is(Struct) && is_numbered(node.ty)));
    super::avoid_optimizer(cx, has_numbers || (!first && !is_planned_right(cx)));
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
