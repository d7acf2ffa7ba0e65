//! Lateral views and generators in the select list.

use dialects::spark::{SPARK_3_0, SPARK_3_4, SPARK_3_5, generator_name};
use ir::op::CollectionOp::Zip;
use ir::{Generator, GeneratorOp, Query, Relation, Result};

use crate::decompose::collection::known::may_hold_null;
use crate::lower::Lowering;
use crate::rewrite::generators::{self, bind_values, json_tuple, placement, rules};
use crate::sql::Sql;

/// Puts a block's generators where Spark takes them.
pub fn rewrite<'a>(cx: &mut Lowering<'a>, query: &'a Query<'a>) -> Result<Option<Query<'a>>> {
    if let Some((select, relation)) = query.select().and_then(|select| Some((select, select.generator()?))) {
        let is_values =
            |it: &Generator<'a>| (it.op == GeneratorOp::Tuple && json_tuple(it).is_none()) || fails_on_null(cx, it);
        if generators::generator_of(relation).is_some_and(is_values)
            || (select.grouping.is_some() && !cx.since(SPARK_3_0))
        {
            cx.take_care();
            return Ok(Some(generators::to_lateral_view(cx, query, select, relation)));
        }
    }
    match generators::simplified(
        cx,
        query,
        &[
            rules::unnest,
            |cx, site| if fails_on_null(cx, &site.generator) { rules::inline(cx, site) } else { Ok(None) },
        ],
    )? {
        None if !cx.since(SPARK_3_5) => placement::apart(cx, query, true),
        simpler => Ok(simpler),
    }
}

/// Before 3.4, `inline` may fail on a struct that is NULL.
fn fails_on_null<'a>(cx: &Lowering<'a>, generator: &Generator<'a>) -> bool {
    generator.op == GeneratorOp::Inline && !cx.since(SPARK_3_4) && may_hold_null(cx, generator.args[0])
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
    let call = generator_call(cx, cx.arena.alloc(Generator { outer: generator.outer && first, ..*generator }))?;
    let is_view = !first
        && !cx.block().and_then(|block| block.from).is_some_and(|from| placement::is_followed_by_join(&from, relation));
    if is_view || !cx.since(SPARK_3_5) {
        return placement::lateral_view(cx, relation, generator, call, first);
    }
    let alias = cx.unique_alias(relation.alias);
    let mut sql = cx.builder();
    if !first {
        sql.keywords(&[if generator.outer { "LEFT" } else { "CROSS" }, "JOIN", "LATERAL"]);
    }
    sql.child(&call).keyword("AS").push(cx.name_piece(alias)?).child(&cx.column_list(relation.columns)?);
    cx.place(Some(alias), relation.columns);
    Ok(Some(sql.atom()))
}

pub fn generator_call<'a>(cx: &mut Lowering<'a>, generator: &'a Generator<'a>) -> Result<Sql<'a>> {
    let (name, input) = (generator_name(generator.op, generator.outer), generator.args[0]);
    let (name, args) = match generator.op {
        _ if let Some(mut args) = json_tuple(generator) => {
            if !cx.since(SPARK_3_0) {
                args[0] = crate::decompose::json::tuple_document(cx, args[0]);
            }
            ("json_tuple", cx.exprs(&args)?.to_vec())
        }
        GeneratorOp::Stack { rows } => {
            // The values of a column must have just one type.
            let exact = |cx: &mut Lowering<'a>, value: ir::ExprRef<'a>| {
                let sql = cx.expr(value)?;
                if sql.ty != value.ty && value.ty.is_numeric() { cx.plain_cast(sql, value.ty) } else { Ok(sql) }
            };
            let values = cx.arena.try_collect(generator.args.iter().map(|value| exact(cx, value)))?;
            (name, [&[cx.integer(rows.into())], values].concat())
        }
        // The columns take their names from the alias.
        GeneratorOp::Inline if input.is(Zip) => {
            let arrays = cx.exprs(input.args)?;
            (name, vec![cx.function("arrays_zip", arrays).at(input.span)])
        }
        _ => (name, vec![cx.expr(input)?]),
    };
    Ok(cx.function(name, &args).at(generator.span))
}
