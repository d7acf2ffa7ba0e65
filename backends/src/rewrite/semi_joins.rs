//! Semi and anti joins as `EXISTS` and `NOT EXISTS`.

use ir::op::LogicOp;
use ir::*;

use super::input::as_subquery;
use crate::lower::Lowering;

fn filters(join: &Join<'_>) -> bool {
    matches!(join.kind, JoinKind::Semi | JoinKind::Anti)
}

/// The block without such joins, or `None` if it has none or the target takes them.
pub fn to_exists<'a>(cx: &Lowering<'a>, query: &Query<'a>, select: &Select<'a>) -> Result<Option<Select<'a>>> {
    let arena = cx.arena;
    let Some(from) = select.from.filter(|_| !cx.capabilities.semi_joins) else { return Ok(None) };
    if from.relations().any(holds_filter) {
        let flatten = |relation: &'a Relation<'a>| match relation.kind {
            RelationKind::Group(inner) if holds_filter(relation) => {
                as_subquery(cx, Select { from: Some(inner), ..Select::default() }, query, &[])
            }
            _ => Ok(relation),
        };
        let joins =
            arena.try_collect(from.joins.iter().map(|join| Ok(Join { right: flatten(join.right)?, ..*join })))?;
        return Ok(Some(Select { from: Some(From { first: flatten(from.first)?, joins }), ..*select }));
    }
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

/// Whether this is a join in parentheses with such a join inside.
fn holds_filter(relation: &Relation<'_>) -> bool {
    matches!(relation.kind, RelationKind::Group(from) if from.joins.iter().any(filters) || deeper(|| from.relations().any(holds_filter)))
}
