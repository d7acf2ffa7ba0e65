//! Semi and anti joins as `EXISTS` and `NOT EXISTS`, and joins in parentheses as subqueries.

use dialects::capabilities::SemiJoins;
use ir::op::{Comparison, LogicOp};
use ir::*;

use super::correlation::provides;
use super::input::as_subquery;
use crate::lower::Lowering;

/// The block without the joins that the target lacks, or `None` if it has none.
pub fn rewrite<'a>(cx: &Lowering<'a>, query: &Query<'a>, select: &Select<'a>) -> Result<Option<Select<'a>>> {
    let (arena, can) = (cx.arena, cx.capabilities);
    let Some(from) = select.from else { return Ok(None) };
    let is_lacking = |relation: &Relation<'a>| {
        matches!(relation.kind, RelationKind::Group(_))
            && (!can.parenthesized_joins || (can.semi_joins != SemiJoins::Any && holds_filter(relation)))
    };
    if let RelationKind::Group(inner) = from.first.kind
        && !can.parenthesized_joins
    {
        let joins = arena.collect(inner.joins.iter().chain(from.joins).copied());
        return Ok(Some(Select { from: Some(From { first: inner.first, joins }), ..*select }));
    }
    if from.relations().any(is_lacking) {
        let flatten = |relation: &'a Relation<'a>| match relation.kind {
            RelationKind::Group(inner) if is_lacking(relation) => {
                as_subquery(cx, Select { from: Some(inner), ..Select::default() }, query, &[])
            }
            _ => Ok(relation),
        };
        let joins =
            arena.try_collect(from.joins.iter().map(|join| Ok(Join { right: flatten(join.right)?, ..*join })))?;
        return Ok(Some(Select { from: Some(From { first: flatten(from.first)?, joins }), ..*select }));
    }
    to_exists(cx, query, select, from)
}

/// Whether the condition has an equality between the two sides, and otherwise reads one side at a time.
fn is_on_keys(join: &Join<'_>) -> bool {
    let right = From::of(join.right);
    let sides = |value: ExprRef<'_>| {
        let mut read = [false; 2];
        value.for_each_column(&mut |_, column| read[usize::from(provides(&right, column))] = true);
        read
    };
    let conjuncts = join.condition.map(|condition| condition.conjuncts()).unwrap_or_default();
    let mut links = conjuncts.iter().filter(|part| sides(part) == [true; 2]).peekable();
    let is_key = |part: &ExprRef<'_>| {
        part.is(LogicOp::Compare(Comparison::Equal))
            && part.args.iter().all(|key| sides(key) != [true; 2] && !key.ty.is_float() && !key.ty.is_nested())
    };
    links.peek().is_some() && links.all(is_key) && !conjuncts.iter().any(|part| part.traits.has(Traits::SUBQUERY))
}

fn to_exists<'a>(
    cx: &Lowering<'a>,
    query: &Query<'a>,
    select: &Select<'a>,
    from: From<'a>,
) -> Result<Option<Select<'a>>> {
    let arena = cx.arena;
    let filters = |join: &Join<'a>| match (cx.capabilities.semi_joins, join.kind) {
        (SemiJoins::Any, _) => false,
        (SemiJoins::OnKeys, JoinKind::Semi) => !is_on_keys(join),
        (_, kind) => matches!(kind, JoinKind::Semi | JoinKind::Anti),
    };
    let Some(first_filter) = from.joins.iter().position(filters) else { return Ok(None) };
    // A filter cannot wait for `WHERE` past a join that would fill its dropped rows with NULLs.
    if let Some(outer) =
        from.joins[first_filter..].iter().rposition(|join| matches!(join.kind, JoinKind::Right | JoinKind::Full))
    {
        let (before, after) = from.joins.split_at(first_filter + outer);
        let inner = Select { from: Some(From { first: from.first, joins: before }), ..Select::default() };
        return Ok(Some(Select {
            from: Some(From { first: as_subquery(cx, inner, query, &[])?, joins: after }),
            ..*select
        }));
    }
    let mut conditions = Vec::from_iter(select.filter);
    for join in from.joins.iter().filter(|join| filters(join)) {
        if join.condition.is_none() && !join.using.is_empty() {
            return Err(cx.needs_schema(join.span, "it is not known which table each column of `USING` is in"));
        }
        let one = Projection::new(
            arena.integer(1),
            Column { named: false, ..arena.column(Name::new("1"), Type::Int, false) },
        );
        let right = match join.right.kind {
            RelationKind::Subquery { query, .. } => {
                arena.alloc(Relation { kind: RelationKind::Subquery { query, lateral: false }, ..*join.right })
            }
            _ => join.right,
        };
        let probe = Select {
            items: arena.slice(&[Item::Value(one)]),
            from: Some(From::of(right)),
            filter: join.condition,
            ..Select::default()
        };
        let probe = ExprKind::Subquery(SubqueryKind::Exists, arena.alloc(Query::of(arena, probe, Span::NONE)));
        let exists = arena.alloc(Expr::new(probe, &[], Type::Boolean));
        conditions.push(if join.kind == JoinKind::Semi {
            exists
        } else {
            arena.call(LogicOp::Not, &[exists], Type::Boolean)
        });
    }
    let joins = arena.collect(from.joins.iter().filter(|join| !filters(join)).copied());
    Ok(Some(Select { from: Some(From { first: from.first, joins }), filter: arena.and(&conditions), ..*select }))
}

/// Whether this is a join in parentheses with a semi or anti join inside.
fn holds_filter(relation: &Relation<'_>) -> bool {
    let RelationKind::Group(from) = relation.kind else { return false };
    from.joins.iter().any(|join| matches!(join.kind, JoinKind::Semi | JoinKind::Anti))
        || deeper(|| from.relations().any(holds_filter))
}
