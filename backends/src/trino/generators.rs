//! Lateral views and generators in the select list.

// SCAFFOLD: a copy of the Spark backend's file, to be replaced.
use dialects::spark::generator_name;
use ir::{Generator, GeneratorOp, Relation, Result};

use crate::lower::Lowering;
use crate::sql::Sql;

pub fn generator<'a>(
    cx: &mut Lowering<'a>,
    relation: &'a Relation<'a>,
    generator: &'a Generator<'a>,
    first: bool,
) -> Result<Option<Sql<'a>>> {
    let call = generator_call(cx, cx.arena.alloc(Generator { outer: generator.outer && first, ..*generator }))?;
    let alias = cx.unique_alias(relation.alias);
    let mut sql = cx.builder();
    if first {
        sql.child(&call).keyword("AS").push(cx.name_piece(alias)?).child(&cx.column_list(relation.columns)?);
    } else {
        let names = cx.arena.try_collect(relation.columns.iter().map(|column| cx.identifier(column.name)))?;
        sql.keywords(&["LATERAL", "VIEW", "OUTER"][..2 + usize::from(generator.outer)]);
        sql.child(&call).push(cx.name_piece(alias)?).keyword("AS").list(names);
    }
    cx.place(Some(alias), relation.columns);
    Ok(Some(sql.atom()))
}

pub fn generator_call<'a>(cx: &mut Lowering<'a>, generator: &'a Generator<'a>) -> Result<Sql<'a>> {
    if generator.op == GeneratorOp::Tuple && generator.args.iter().all(|arg| arg.is(ir::op::JsonOp::Member)) {
        let json = generator.args.iter().take(1).map(|member| member.args[0]);
        let args = cx.arena.collect(json.chain(generator.args.iter().map(|member| member.args[1])));
        let args = cx.exprs(args)?;
        return Ok(cx.function("json_tuple", args).at(generator.span));
    }
    let rows = match generator.op {
        GeneratorOp::Stack { rows } => Some(cx.integer(rows.into())),
        GeneratorOp::Tuple => Some(cx.integer(1)),
        _ => None,
    };
    let args = [rows.as_slice(), cx.exprs(generator.args)?].concat();
    Ok(cx.function(generator_name(generator.op, generator.outer), &args).at(generator.span))
}

/// Puts a block's generators where the engine takes them.
#[allow(dead_code)] // SCAFFOLD
pub fn rewrite<'a>(_: &mut Lowering<'a>, _: &'a ir::Query<'a>) -> Result<Option<ir::Query<'a>>> {
    Ok(None)
}
