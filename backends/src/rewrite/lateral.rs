//! Subqueries in `FROM` that the target cannot plan: lateral ones, and those in a join's condition.

use ir::*;

use super::correlation::{outer_columns, provides, subqueries};
use super::decorrelate::{Joined, Needs, gives_one_row, to_join};
use super::subqueries::{Clause, in_value};
use super::{as_subquery, with_block};
use crate::lower::Lowering;

pub fn rewrite<'a>(cx: &mut Lowering<'a>, query: &'a Query<'a>, select: &'a Select<'a>) -> Result<Option<Query<'a>>> {
    let Some(from) = select.from else { return Ok(None) };
    let block = Block { query, select, from };
    for (position, join) in from.joins.iter().enumerate() {
        let condition = join.condition.filter(|condition| {
            condition.traits.has(Traits::SUBQUERY)
                && !in_value(select, condition, Clause::Join(join.kind)).iter().all(|subquery| cx.plans(subquery))
        });
        let rewritten = match (condition, join.right.kind) {
            (Some(condition), _) => block.join_without_subqueries(cx, position, condition)?,
            (_, RelationKind::Subquery { query, lateral: true })
                if !cx.plans_lateral(join, query, block.before(position)) =>
            {
                block.lateral(cx, position, query)?
            }
            _ => continue,
        };
        cx.take_care();
        return Ok(Some(with_block(cx.arena, query, rewritten)));
    }
    Ok(None)
}

struct Block<'a> {
    query: &'a Query<'a>,
    select: &'a Select<'a>,
    from: From<'a>,
}

impl<'a> Block<'a> {
    fn before(&self, position: usize) -> From<'a> {
        From { first: self.from.first, joins: &self.from.joins[..position] }
    }

    fn with_joins(&self, arena: &'a Arena, joins: &[Join<'a>]) -> Select<'a> {
        Select { from: Some(From { first: self.from.first, joins: arena.slice(joins) }), ..*self.select }
    }

    /// The block with `left` and the `extra` columns as one subquery, to which `rest` is joined.
    fn with_left(
        &self,
        cx: &Lowering<'a>,
        left: From<'a>,
        extra: &[Projection<'a>],
        rest: &[Join<'a>],
    ) -> Result<Select<'a>> {
        let first = as_subquery(cx, Select { from: Some(left), ..Select::default() }, self.query, extra)?;
        Ok(Select { from: Some(From { first, joins: cx.arena.slice(rest) }), ..*self.select })
    }

    /// Whether this join's condition may as well be tested in `WHERE`.
    fn can_filter_later(&self, position: usize) -> bool {
        let extends = |join: &Join<'a>| matches!(join.kind, JoinKind::Right | JoinKind::Full);
        self.from.joins[position].kind != JoinKind::Left && !self.from.joins[position..].iter().any(extends)
    }

    /// Moves the subqueries to `WHERE` if the join is an inner one, or else into the side that each reads.
    fn join_without_subqueries(
        &self,
        cx: &mut Lowering<'a>,
        position: usize,
        condition: ExprRef<'a>,
    ) -> Result<Select<'a>> {
        let arena = cx.arena;
        let mut joins = self.from.joins.to_vec();
        let join = &mut joins[position];
        if self.can_filter_later(position) {
            let (moved, kept): (Vec<_>, Vec<_>) =
                condition.conjuncts().into_iter().partition(|part| part.traits.has(Traits::SUBQUERY));
            join.condition = arena.and(&kept);
            return Ok(filtered(arena, self.with_joins(arena, &joins), &moved));
        }
        let (left, right) = (self.before(position), From::of(join.right));
        let reads = |node: ExprRef<'a>, side: &From<'a>| {
            let mut found = false;
            node.for_each_column(&mut |_, column| found |= provides(side, column));
            found
        };
        if let Some(both) = subqueries(condition).into_iter().find(|node| reads(node, &left) && reads(node, &right)) {
            let reason = format!("{} cannot plan a subquery that reads both sides of an outer join", cx.dialect.engine);
            return Err(cx.refuse(both, reason));
        }
        let (mut on_left, mut on_right) = (Vec::new(), Vec::new());
        join.condition = Some(condition.rewrite(arena, &mut |node| {
            node.subquery()?;
            let column = arena.column(cx.fresh_name("answer"), node.ty, true);
            (if reads(node, &left) { &mut on_left } else { &mut on_right }).push(Projection::new(node, column));
            Some(arena.reference(&column))
        }));
        if !on_right.is_empty() {
            join.right = as_subquery(cx, Select { from: Some(right), ..Select::default() }, self.query, &on_right)?;
        }
        if on_left.is_empty() {
            Ok(self.with_joins(arena, &joins))
        } else {
            self.with_left(cx, left, &on_left, &joins[position..])
        }
    }

    fn lateral(&self, cx: &mut Lowering<'a>, position: usize, inner: &'a Query<'a>) -> Result<Select<'a>> {
        let (arena, left, join) = (cx.arena, self.before(position), self.from.joins[position]);
        let condition = join.condition.filter(|condition| condition.boolean() != Some(true));
        let mut joins = self.from.joins.to_vec();
        if outer_columns(inner, left).is_empty() {
            let kind = RelationKind::Subquery { query: inner, lateral: false };
            joins[position].right = arena.alloc(Relation { kind, ..*join.right });
            return Ok(self.with_joins(arena, &joins));
        }
        let Some(select) = inner.select().filter(|select| gives_one_row(select)) else {
            let linked = to_join(cx, inner, left, Needs::Columns(join.right.columns))?.join;
            joins[position] = Join {
                kind: if matches!(join.kind, JoinKind::Comma | JoinKind::Cross) { JoinKind::Inner } else { join.kind },
                right: arena.alloc(Relation { alias: join.right.alias, ..*linked.right }),
                condition: arena.and(&[linked.condition.as_slice(), condition.as_slice()].concat()),
                ..join
            };
            return Ok(self.with_joins(arena, &joins));
        };
        let drops_rows = select.having.is_some() && join.kind != JoinKind::Left;
        if inner.offset.is_some() || ((condition.is_some() || drops_rows) && !self.can_filter_later(position)) {
            let reason =
                format!("{} cannot plan it, and as a join it loses the row where nothing matches", cx.dialect.engine);
            return Err(cx.refuse_at(join.span, "this lateral join", reason));
        }
        // Where `HAVING` fails, each value becomes NULL. A last one shows that.
        let kept = drops_rows.then(|| arena.column(cx.fresh_name("kept"), Type::Boolean, true));
        let columns = arena.collect(join.right.columns.iter().copied().chain(kept));
        let marked = kept.map_or(inner, |kept| {
            let mark = Item::Value(Projection::new(arena.boolean(true), arena.copy_column(&kept)));
            let items = arena.collect(select.items.iter().copied().chain([mark]));
            arena.alloc(Query { with: inner.with, ..Query::of(arena, Select { items, ..*select }, inner.span) })
        });
        let (left, values) = if select.grouping.is_none() {
            (left, select.projections().map(|item| item.value).collect())
        } else {
            let Joined { join: linked, values } =
                to_join(cx, marked, left, Needs::Columns(arena.copy_columns(columns)))?;
            let right = arena.alloc(Relation { alias: join.right.alias, ..*linked.right });
            (left.joined(arena, Join { right, span: join.span, ..linked }), values)
        };
        let extra: Vec<_> =
            values.into_iter().zip(columns).map(|(value, column)| Projection::new(value, *column)).collect();
        let conditions: Vec<_> = kept.map(|kept| arena.reference(&kept)).into_iter().chain(condition).collect();
        Ok(filtered(arena, self.with_left(cx, left, &extra, &self.from.joins[position + 1..])?, &conditions))
    }
}

fn filtered<'a>(arena: &'a Arena, select: Select<'a>, conditions: &[ExprRef<'a>]) -> Select<'a> {
    Select { filter: arena.and(&[select.filter.as_slice(), conditions].concat()), ..select }
}
