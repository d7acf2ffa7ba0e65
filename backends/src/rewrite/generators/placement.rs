//! Where in `FROM` a generator may stand, and how it is joined.

use ir::op::CollectionOp::Filter;
use ir::*;
use rustc_hash::FxHashSet;

use super::{Site, generator_of, json_tuple};
use crate::decompose::collection::known::member;
use crate::lower::Lowering;
use crate::rewrite::{as_subquery, with_block};
use crate::sql::Sql;

/// The join of a generator as one that has no condition, or whose right side is a subquery, and what that leaves to `WHERE`.
pub(super) fn unconditional<'a>(
    cx: &mut Lowering<'a>,
    join: Join<'a>,
    site: &Site<'a>,
) -> Result<(Join<'a>, Option<ExprRef<'a>>)> {
    let (arena, make, generator) = (cx.arena, cx.make(), site.generator);
    let plain = Join { condition: None, using: &[], ..join };
    if generator.args.iter().all(|arg| !arg.traits.has(Traits::COLUMN)) {
        let inner = arena.alloc(Relation { columns: arena.copy_columns(site.columns), ..*join.right });
        let select = Select {
            items: arena.slice(&[Item::star(arena, inner.columns)]),
            from: Some(From::of(inner)),
            ..Select::default()
        };
        let kind = RelationKind::Subquery { query: arena.alloc(Query::of(arena, select, Span::NONE)), lateral: false };
        return Ok((Join { right: arena.alloc(Relation { kind, renames: false, ..*join.right }), ..join }, None));
    }
    let is_one_array = matches!(
        generator.op,
        GeneratorOp::Unnest { ordinality: false } | GeneratorOp::Explode { position: false } | GeneratorOp::Inline
    );
    match (join.kind, join.condition.filter(|_| join.using.is_empty()), generator.args) {
        (JoinKind::Comma | JoinKind::Cross | JoinKind::Inner, keep @ Some(_), _) if site.is_final => {
            Ok((Join { kind: JoinKind::Cross, ..plain }, keep))
        }
        (JoinKind::Left, Some(condition), &[array]) if is_one_array && let Type::Array(&ty) = array.ty => {
            let is_spread = !ty.fields().is_empty() && !matches!(generator.op, GeneratorOp::Explode { .. });
            let item = cx.parameter("x", ty, condition);
            let test = condition.rewrite(arena, &mut |node| {
                let position = site.columns.iter().position(|column| Some(column.id) == node.column_id())?;
                let item = arena.reference(&item);
                Some(if is_spread { member(cx, item, ty.fields()[position].name) } else { item })
            });
            let args = arena.slice(&[make.over(Filter, &[array, make.lambda(&[item], test)])]);
            let kind = RelationKind::Generator(arena.alloc(Generator { args, ..generator }));
            Ok((Join { right: arena.alloc(Relation { kind, ..*join.right }), ..plain }, None))
        }
        _ => Err(cx.refuse_at(join.span, "this join", "it takes no condition on a generator of other rows' values")),
    }
}

/// Whether the join is written as a lateral view, or `None` if it is not written at all.
fn is_view(join: &Join<'_>) -> Option<bool> {
    match generator_of(join.right) {
        Some(generator) if generator.op == GeneratorOp::Tuple => json_tuple(generator).map(|_| true),
        generator => Some(generator.is_some()),
    }
}

/// Whether a join that is no lateral view follows this one.
pub fn is_followed_by_join(from: &From<'_>, view: &Relation<'_>) -> bool {
    let mut later = from.joins.iter().skip_while(|join| !std::ptr::eq(join.right, view)).peekable();
    later.peek().is_none() || later.any(|join| is_view(join) == Some(false))
}

/// Moves the first relations into a subquery, so that no join follows a lateral view. Unless `views_follow_joins`,
/// no view follows a join either.
pub fn apart<'a>(cx: &mut Lowering<'a>, query: &'a Query<'a>, views_follow_joins: bool) -> Result<Option<Query<'a>>> {
    let Some((select, from)) = query.select().and_then(|select| Some((select, select.from?))) else { return Ok(None) };
    let written = || from.joins.iter().enumerate().filter_map(|(position, join)| Some((position, is_view(join)?)));
    let changes = written()
        .zip(written().skip(1))
        .filter(|&((_, before), (_, after))| before != after && (before || !views_follow_joins));
    let Some((_, (cut, is_before_view))) = changes.last() else { return Ok(None) };
    let arena = cx.arena;
    let (early, late) = (From { joins: &from.joins[..cut], ..from }, &from.joins[cut..]);
    // A product needs its conditions beside it.
    let inside: FxHashSet<_> =
        early.relations().flat_map(|relation| relation.columns).map(|column| column.id).collect();
    let is_early = |condition: &ExprRef<'a>| {
        is_before_view
            && !condition.traits.has(Traits::SUBQUERY | Traits::VOLATILE)
            && !condition.any(|node| matches!(node.kind, ExprKind::Column(column) if !column.id.is_some_and(|id| inside.contains(&id))))
    };
    let (moved, kept): (Vec<_>, Vec<_>) =
        select.filter.iter().flat_map(|filter| filter.conjuncts()).partition(is_early);
    let outer = Select { filter: if moved.is_empty() { select.filter } else { arena.and(&kept) }, ..*select };
    let reader = Select { from: Some(From { first: late[0].right, joins: late }), ..outer };
    let inner = Select { from: Some(early), filter: arena.and(&moved), ..Select::default() };
    let first = as_subquery(cx, inner, &with_block(arena, query, reader), &[])?;
    cx.take_care();
    Ok(Some(with_block(arena, query, Select { from: Some(From { first, joins: late }), ..outer })))
}

/// `LATERAL VIEW call alias AS columns`, or if it comes `first` a subquery that selects the call.
pub fn lateral_view<'a>(
    cx: &mut Lowering<'a>,
    relation: &'a Relation<'a>,
    generator: &Generator<'a>,
    call: Sql<'a>,
    first: bool,
) -> Result<Option<Sql<'a>>> {
    let alias = cx.unique_alias(relation.alias);
    let names = cx.arena.try_collect(relation.columns.iter().map(|column| cx.identifier(column.name)))?;
    let mut sql = cx.builder();
    if !first {
        sql.keywords(&["LATERAL", "VIEW", "OUTER"][..2 + usize::from(generator.outer)]);
        sql.child(&call).push(cx.name_piece(alias)?).keyword("AS").list(names);
    } else if generator.args.iter().any(|arg| reads_rows(arg)) {
        return Err(cx.refuse_at(
            generator.span,
            "this generator",
            "in a subquery, it cannot read the outer query's row",
        ));
    } else {
        let names = if let [only] = names { *only } else { cx.column_list(relation.columns)? };
        sql.child(&sql!(cx, "(SELECT $0 AS $1)", call, names)?).push(cx.name_piece(alias)?);
    }
    cx.place(Some(alias), relation.columns);
    Ok(Some(sql.atom()))
}

/// Whether the expression reads a column, and not only the parameters of its lambdas.
fn reads_rows(value: ExprRef<'_>) -> bool {
    let mut parameters = FxHashSet::default();
    let mut reads = false;
    value.walk(&mut |node| {
        match node.kind {
            ExprKind::Lambda(own) => parameters.extend(own.iter().map(|parameter| Some(parameter.id))),
            ExprKind::Column(column) => reads |= !parameters.contains(&column.id),
            _ => {}
        }
        true
    });
    reads
}
