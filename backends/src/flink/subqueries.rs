//! Subqueries in the forms that Flink plans correctly.
//!
//! Flink turns a correlated subquery into a join on the outer values that it reads. That join drops NULL values and
//! a lateral aggregate of no rows. Flink cannot build it in `HAVING`, in a join's condition, or anywhere in a
//! statement that has an `UNNEST`. In those cases the join is written out here.

use ir::*;

use crate::lower::Lowering;
use crate::rewrite::correlation::{is_empty_for_null, outer_columns, provides, subqueries};
use crate::rewrite::decorrelate::{Joined, Needs, in_as_exists, to_join};
use crate::rewrite::{after_aggregation, as_subquery, with_block};

pub fn rewrite<'a>(cx: &mut Lowering<'a>, query: &'a Query<'a>) -> Result<Option<Query<'a>>> {
    let Some((select, from)) = query.select().and_then(|select| Some((select, select.from?))) else { return Ok(None) };
    let block = Block { query, select, from };
    for (position, join) in from.joins.iter().enumerate() {
        let rewritten = match (join.condition, join.right.kind) {
            (Some(condition), _) if condition.traits.has(Traits::SUBQUERY) => {
                Some(block.join_without_subqueries(cx, position, condition)?)
            }
            (_, RelationKind::Subquery { query, lateral: true }) => block.lateral(cx, position, query)?,
            _ => None,
        };
        if let Some(rewritten) = rewritten {
            cx.take_care();
            return Ok(Some(with_block(cx.arena, query, rewritten)));
        }
    }
    block.in_expressions(cx)
}

/// Whether Flink's own join for this subquery would be wrong or impossible.
fn misplans<'a>(cx: &mut Lowering<'a>, subquery: &Query<'a>, outer: From<'a>, only_filters: bool) -> bool {
    let read = outer_columns(subquery, outer);
    // A later query may put an `UNNEST` over a view, which only a plain filter in it survives.
    let is_exposed = matches!(cx.statement, Some(StatementKind::CreateView(_))) && !only_filters;
    !read.is_empty()
        && (is_exposed
            || read.iter().any(|column| column.nullable && !is_empty_for_null(subquery, column))
            || cx.generates_rows())
}

struct Block<'a> {
    query: &'a Query<'a>,
    select: &'a Select<'a>,
    from: From<'a>,
}

impl<'a> Block<'a> {
    fn in_expressions(&self, cx: &mut Lowering<'a>) -> Result<Option<Query<'a>>> {
        let Block { query, select, from } = *self;
        let arena = cx.arena;
        let values = select.projections().map(|item| item.value).chain(select.filter).chain(select.having);
        let nodes: Vec<_> = values.filter(|value| value.traits.has(Traits::SUBQUERY)).flat_map(subqueries).collect();
        if nodes.is_empty() {
            return Ok(None);
        }
        let is_correlated =
            |node: ExprRef<'a>| node.subquery().is_some_and(|inner| !outer_columns(inner, from).is_empty());
        if select.having.is_some_and(|having| outside_aggregates(having, is_correlated)) {
            let is_late =
                |node: ExprRef<'a>| is_correlated(node) || node.aggregate().is_some_and(|call| call.over.is_some());
            return Ok(Some(after_aggregation(cx, query, select, is_late)));
        }
        let filters = select.filter.map(|filter| filter.conjuncts()).unwrap_or_default();
        let only_filters = |node: ExprRef<'a>| {
            filters
                .iter()
                .any(|&filter| std::ptr::eq(node, if filter.is(op::LogicOp::Not) { filter.args[0] } else { filter }))
        };
        let (mut joins, mut replacements) = (from.joins.to_vec(), Vec::<(ExprRef<'a>, ExprRef<'a>)>::new());
        for node in nodes {
            let ExprKind::Subquery(kind, inner) = node.kind else { continue };
            if replacements.iter().any(|(known, _)| known.same_as(node))
                || !misplans(cx, inner, from, only_filters(node))
            {
                continue;
            }
            let needs = match kind {
                SubqueryKind::In => {
                    replacements.push((node, in_as_exists(cx, node, inner, from)?));
                    continue;
                }
                SubqueryKind::Exists => Needs::Existence,
                SubqueryKind::Scalar => {
                    Needs::Columns(arena.slice(&[arena.column(cx.fresh_name("answer"), node.ty, true)]))
                }
            };
            let Joined { join, values } = to_join(cx, inner, from, needs)?;
            joins.push(join);
            replacements.push((node, values[0]));
        }
        if replacements.is_empty() {
            return Ok(None);
        }
        let replaced = |value: ExprRef<'a>| {
            value.rewrite(arena, &mut |node| match node.traits.has(Traits::SUBQUERY) {
                true => replacements.iter().find(|(known, _)| known.same_as(node)).map(|&(_, value)| value),
                false => Some(node),
            })
        };
        let grouping = select.grouping.map(|items| {
            arena.collect(
                items
                    .iter()
                    .map(|&item| if let Grouping::Key(key) = item { Grouping::Key(replaced(key)) } else { item }),
            )
        });
        let block = Select {
            from: Some(From { first: from.first, joins: arena.slice(&joins) }),
            filter: select.filter.map(replaced),
            having: select.having.map(replaced),
            grouping,
            ..select.map_projections(arena, |item| Projection { value: replaced(item.value), ..item })
        };
        Ok(Some(with_block(arena, query, block)))
    }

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
            return Err(cx.refuse(both, "Flink cannot plan a subquery that reads both sides of an outer join"));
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

    fn lateral(&self, cx: &mut Lowering<'a>, position: usize, inner: &'a Query<'a>) -> Result<Option<Select<'a>>> {
        let (arena, left, join) = (cx.arena, self.before(position), self.from.joins[position]);
        let condition = join.condition.filter(|condition| condition.boolean() != Some(true));
        let one_row = inner.select().filter(|select| match select.grouping {
            Some(keys) => keys.is_empty(),
            None => select.from.is_none() && select.filter.is_none() && select.generator().is_none(),
        });
        let Some(select) = one_row.filter(|_| !outer_columns(inner, left).is_empty()) else {
            if !misplans(cx, inner, left, false) {
                return Ok(None);
            }
            let linked = to_join(cx, inner, left, Needs::Columns(join.right.columns))?.join;
            let mut joins = self.from.joins.to_vec();
            joins[position] = Join {
                kind: if join.kind == JoinKind::Left { JoinKind::Left } else { JoinKind::Inner },
                right: arena.alloc(Relation { alias: join.right.alias, ..*linked.right }),
                condition: arena.and(&[linked.condition.as_slice(), condition.as_slice()].concat()),
                ..join
            };
            return Ok(Some(self.with_joins(arena, &joins)));
        };
        if condition.is_some() && !self.can_filter_later(position) {
            return Err(cx.refuse_at(
                join.span,
                "this lateral join",
                "Flink drops the subquery's one row where nothing matches",
            ));
        }
        let (left, values) = if select.grouping.is_none() {
            (left, select.projections().map(|item| item.value).collect())
        } else {
            let Joined { join: linked, values } =
                to_join(cx, inner, left, Needs::Columns(arena.copy_columns(join.right.columns)))?;
            let right = arena.alloc(Relation { alias: join.right.alias, ..*linked.right });
            (left.joined(arena, Join { right, span: join.span, ..linked }), values)
        };
        let extra: Vec<_> =
            values.into_iter().zip(join.right.columns).map(|(value, column)| Projection::new(value, *column)).collect();
        Ok(Some(filtered(
            arena,
            self.with_left(cx, left, &extra, &self.from.joins[position + 1..])?,
            condition.as_slice(),
        )))
    }
}

fn filtered<'a>(arena: &'a Arena, select: Select<'a>, conditions: &[ExprRef<'a>]) -> Select<'a> {
    Select { filter: arena.and(&[select.filter.as_slice(), conditions].concat()), ..select }
}

fn outside_aggregates<'a>(value: ExprRef<'a>, test: impl Fn(ExprRef<'a>) -> bool) -> bool {
    let mut found = false;
    value.walk(&mut |node| {
        found |= test(node);
        node.aggregate().is_none()
    });
    found
}
