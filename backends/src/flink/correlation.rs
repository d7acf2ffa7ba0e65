//! Subqueries in the forms that Flink plans correctly.
//!
//! Flink turns a correlated subquery into a join on the outer values that it reads. That join drops NULL values and
//! aggregates of no rows, and Flink cannot build it in `HAVING` or in a join's condition.

use ir::op::{AggregateOp, LogicOp, NumberOp};
use ir::*;

use crate::lower::Lowering;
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
    let values = || {
        select
            .projections()
            .map(|item| item.value)
            .chain(select.filter)
            .chain(query.order_by.iter().map(|key| key.value))
    };
    if !values().chain(select.having).any(|value| value.traits.has(Traits::SUBQUERY)) {
        return Ok(None);
    }
    let is_correlated =
        |node: ExprRef<'a>| subquery_of(node).is_some_and(|inner| !outer_columns(inner, &from).is_empty());
    if select.having.is_some_and(|having| outside_aggregates(having, is_correlated)) {
        let is_late =
            |node: ExprRef<'a>| is_correlated(node) || node.aggregate().is_some_and(|call| call.over.is_some());
        return Ok(Some(after_aggregation(cx, query, select, is_late)));
    }
    let mut extra = Vec::new();
    for node in values().flat_map(subqueries) {
        if let Some(inner) = subquery_of(node) {
            protect_nulls(cx, inner, &from, &mut extra)?;
        }
    }
    if extra.is_empty() {
        return Ok(None);
    }
    cx.take_care();
    Ok(Some(with_block(cx.arena, query, block.with_left(cx, from, &extra, &[])?)))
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

    /// Whether a join after this one fills missing rows of the left side with NULLs.
    fn is_extended_after(&self, position: usize) -> bool {
        self.from.joins[position + 1..].iter().any(|join| matches!(join.kind, JoinKind::Right | JoinKind::Full))
    }

    fn filtered(arena: &'a Arena, select: Select<'a>, conditions: &[ExprRef<'a>]) -> Select<'a> {
        Select { filter: arena.and(&[select.filter.as_slice(), conditions].concat()), ..select }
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
        if matches!(join.kind, JoinKind::Inner | JoinKind::Cross) && !self.is_extended_after(position) {
            let (moved, kept): (Vec<_>, Vec<_>) =
                condition.conjuncts().into_iter().partition(|part| part.traits.has(Traits::SUBQUERY));
            join.condition = arena.and(&kept);
            let from = Some(From { first: self.from.first, joins: arena.slice(&joins) });
            return Ok(Self::filtered(arena, Select { from, ..*self.select }, &moved));
        }
        let (left, right) = (self.before(position), From::of(join.right));
        let reads = |node: ExprRef<'a>, side: &From<'a>| {
            let mut found = false;
            node.for_each_column(&mut |_, column| found |= provides(side, column));
            found
        };
        let (mut on_left, mut on_right) = (Vec::new(), Vec::new());
        if let Some(both) = subqueries(condition).into_iter().find(|node| reads(node, &left) && reads(node, &right)) {
            return Err(cx.refuse(both, "Flink cannot plan a subquery that reads both sides of an outer join"));
        }
        join.condition = Some(condition.rewrite(arena, &mut |node| {
            subquery_of(node)?;
            let column = arena.column(cx.fresh_name("found"), node.ty, true);
            (if reads(node, &left) { &mut on_left } else { &mut on_right }).push(Projection::new(node, column));
            Some(arena.reference(&column))
        }));
        if !on_right.is_empty() {
            join.right = as_subquery(cx, Select { from: Some(right), ..Select::default() }, self.query, &on_right)?;
        }
        if on_left.is_empty() {
            return Ok(Select {
                from: Some(From { first: self.from.first, joins: arena.slice(&joins) }),
                ..*self.select
            });
        }
        self.with_left(cx, left, &on_left, &joins[position..])
    }

    fn lateral(&self, cx: &mut Lowering<'a>, position: usize, inner: &'a Query<'a>) -> Result<Option<Select<'a>>> {
        let (arena, left, join) = (cx.arena, self.before(position), self.from.joins[position]);
        let condition = join.condition.filter(|condition| condition.boolean() != Some(true));
        if cx.has_stand_ins(inner) || outer_columns(inner, &left).is_empty() {
            return Ok(None);
        }
        let one_row = inner.select().filter(|select| match select.grouping {
            Some(keys) => keys.is_empty(),
            None => select.from.is_none() && select.filter.is_none() && select.generator().is_none(),
        });
        let Some(select) = one_row else {
            let mut extra = Vec::new();
            protect_nulls(cx, inner, &left, &mut extra)?;
            return (!extra.is_empty())
                .then(|| self.with_left(cx, left, &extra, &self.from.joins[position..]))
                .transpose();
        };
        let drops_late = condition.is_some() && (join.kind == JoinKind::Left || self.is_extended_after(position));
        if drops_late
            || select.having.is_some()
            || inner.limit.or(inner.offset).is_some()
            || select.projects(Traits::WINDOW)
        {
            return Err(cx.refuse_at(
                join.right.span,
                "this lateral subquery",
                "Flink drops its row where nothing matches, and this form cannot put it back",
            ));
        }
        let (left, values) = if select.grouping.is_none() {
            (left, select.projections().map(|item| item.value).collect())
        } else {
            let mut extra = Vec::new();
            let (relation, values) = with_empty_result(cx, join.right, inner, select);
            let RelationKind::Subquery { query: counted, .. } = relation.kind else { return Ok(None) };
            cx.stand_in(counted, &[]);
            protect_nulls(cx, inner, &left, &mut extra)?;
            if !extra.is_empty() {
                return Err(cx.refuse_at(
                    join.right.span,
                    "this lateral subquery",
                    "Flink finds nothing for an outer value that is NULL",
                ));
            }
            (left.joined(arena, Join { kind: JoinKind::Left, right: relation, condition: None, ..join }), values)
        };
        let extra: Vec<_> =
            values.into_iter().zip(join.right.columns).map(|(value, column)| Projection::new(value, *column)).collect();
        Ok(Some(Self::filtered(
            arena,
            self.with_left(cx, left, &extra, &self.from.joins[position + 1..])?,
            condition.as_slice(),
        )))
    }
}

/// A copy of a lateral aggregate for a left join, and its columns with what they are over no rows put back.
fn with_empty_result<'a>(
    cx: &mut Lowering<'a>,
    relation: &Relation<'a>,
    query: &Query<'a>,
    select: &Select<'a>,
) -> (&'a Relation<'a>, Vec<ExprRef<'a>>) {
    let arena = cx.arena;
    let mut columns = arena.copy_columns(relation.columns).to_vec();
    let mut items = select.items.to_vec();
    let mut matched = None;
    let mut values = Vec::new();
    for (item, column) in select.projections().zip(columns.clone()) {
        let found = arena.alloc(arena.reference(&column).nullable_if(true));
        let mut over_no_rows = |node: ExprRef<'a>| {
            node.aggregate()?;
            Some(match node.ty {
                _ if node.nullable => arena.null(node.ty),
                Type::Array(_) => arena.call(op::CollectionOp::Array, &[], node.ty),
                _ => arena.coerce(arena.integer(0), node.ty, CastError::Lenient),
            })
        };
        let empty = item.value.rewrite(arena, &mut over_no_rows);
        values.push(if empty.is_null() {
            found
        } else if !item.value.nullable {
            arena.call(LogicOp::Coalesce, &[found, empty], column.ty)
        } else {
            let rows = *matched.get_or_insert_with(|| {
                columns.push(arena.column(cx.fresh_name("matched"), Type::BigInt, true));
                let count = arena.aggregate(AggregateOp::Count, &[], Type::BigInt);
                items.push(Item::Value(Projection::new(count, arena.copy_column(&columns[columns.len() - 1]))));
                arena.reference(&columns[columns.len() - 1])
            });
            arena.case(&[arena.call(LogicOp::IsNull, &[rows], Type::Boolean), empty, found])
        });
    }
    let query =
        Query { with: query.with, ..Query::of(arena, Select { items: arena.slice(&items), ..*select }, query.span) };
    let kind = RelationKind::Subquery { query: arena.alloc(query), lateral: true };
    (arena.alloc(Relation { kind, columns: arena.slice(&columns), ..*relation }), values)
}

/// Makes the subquery read each outer column that may matter while NULL as two that are never NULL: a value, and
/// whether there is one. They are added to `extra`.
fn protect_nulls<'a>(
    cx: &mut Lowering<'a>,
    subquery: &'a Query<'a>,
    outer: &From<'a>,
    extra: &mut Vec<Projection<'a>>,
) -> Result<()> {
    if cx.has_stand_ins(subquery) {
        return Ok(());
    }
    let arena = cx.arena;
    let filter = subquery.select().and_then(|select| select.filter);
    let mut stand_ins = Vec::new();
    for read in outer_columns(subquery, outer) {
        if !read.nullable || filter.is_some_and(|filter| rejects_null(filter, read)) {
            continue;
        }
        let reason = "Flink finds nothing for an outer value that is NULL, and the form that mends this";
        let (ExprKind::Column(&ColumnRef { id: Some(id), name, .. }), false) = (read.kind, read.ty == Type::Unknown)
        else {
            return Err(cx.needs_type(read, format!("{reason} differs from type to type")));
        };
        let filler = match read.ty {
            Type::String => arena.string(""),
            Type::Boolean => arena.boolean(false),
            Type::Date => arena.literal(Literal::Date(jiff::civil::date(1970, 1, 1)), read.ty),
            ty if ty.is_timestamp() => {
                arena.literal(Literal::Timestamp(jiff::civil::datetime(1970, 1, 1, 0, 0, 0, 0)), ty)
            }
            ty if ty.is_numeric() => arena.coerce(arena.integer(0), ty, CastError::Lenient),
            ty => return Err(cx.refuse(read, format!("{reason} does not work for {ty}"))),
        };
        let read = arena.alloc(Expr { parens: 0, via: None, ..read.at(Span::NONE) });
        let [value, is_known] = [
            ("value", arena.call(LogicOp::Coalesce, &[read, filler], read.ty)),
            ("known", arena.call(LogicOp::IsNotNull, &[read], Type::Boolean)),
        ]
        .map(|(suffix, value)| {
            let column = arena.column(cx.fresh_name(arena.format(format_args!("{name}_{suffix}"))), value.ty, false);
            extra.push(Projection::new(value, column));
            arena.reference(&column)
        });
        stand_ins.push((id, arena.case(&[is_known, value])));
    }
    cx.stand_in(subquery, &stand_ins);
    Ok(())
}

/// Whether the condition cannot be true while the column is NULL.
fn rejects_null<'a>(condition: ExprRef<'a>, column: ExprRef<'a>) -> bool {
    deeper(|| match condition.op() {
        Some(Op::Logic(LogicOp::And)) => condition.args.iter().any(|part| rejects_null(part, column)),
        Some(Op::Logic(LogicOp::Or)) => condition.args.iter().all(|part| rejects_null(part, column)),
        Some(Op::Logic(LogicOp::Between | LogicOp::IsNotNull)) => {
            condition.args.iter().any(|part| is_null_with(part, column))
        }
        _ => is_null_with(condition, column),
    })
}

/// Whether the value is NULL while the column is, as far as its commonest operations show.
fn is_null_with<'a>(value: ExprRef<'a>, column: ExprRef<'a>) -> bool {
    let operands = match value.kind {
        ExprKind::Column(_) => return value.same_as(column),
        ExprKind::Cast { .. } | ExprKind::Field(_) => value.args,
        ExprKind::Call { op, .. } => match op {
            Op::Logic(LogicOp::Compare(_) | LogicOp::Not) | Op::Time(_) => value.args,
            Op::Number(NumberOp::Add | NumberOp::Subtract | NumberOp::Multiply) => value.args,
            Op::Logic(LogicOp::In) | Op::Text(_) => value.args.get(..1).unwrap_or_default(),
            Op::Number(_) if value.args.len() == 1 => value.args,
            _ => &[],
        },
        _ => &[],
    };
    deeper(|| operands.iter().any(|operand| is_null_with(operand, column)))
}

fn subquery_of<'a>(node: ExprRef<'a>) -> Option<&'a Query<'a>> {
    match node.kind {
        ExprKind::Subquery(_, query) => Some(query),
        _ => None,
    }
}

fn subqueries(value: ExprRef<'_>) -> Vec<ExprRef<'_>> {
    let mut found = Vec::new();
    value.walk(&mut |node| {
        found.extend(subquery_of(node).map(|_| node));
        node.traits.has(Traits::SUBQUERY)
    });
    found
}

fn outside_aggregates<'a>(value: ExprRef<'a>, test: impl Fn(ExprRef<'a>) -> bool) -> bool {
    let mut found = false;
    value.walk(&mut |node| {
        found |= test(node);
        node.aggregate().is_none()
    });
    found
}

/// Whether the column comes from one of these relations. Without a schema only a qualifier can tell.
fn provides<'a>(from: &From<'a>, column: &ColumnRef<'a>) -> bool {
    from.relations().any(|relation| match (relation.kind, column.id) {
        (RelationKind::Group(inner), _) => deeper(|| provides(&inner, column)),
        (_, Some(id)) => relation.columns.iter().any(|own| own.id == id),
        (_, None) => column.qualifier.last().is_some_and(|&written| relation.qualifier() == Some(written)),
    })
}

/// One reference to each column of `outer` that the subquery reads.
fn outer_columns<'a>(subquery: &'a Query<'a>, outer: &From<'a>) -> Vec<ExprRef<'a>> {
    let own = subquery.select().and_then(|select| select.from);
    let mut found: Vec<ExprRef<'a>> = Vec::new();
    subquery.for_each_expr(&mut |value| {
        value.for_each_column(&mut |node, column| {
            let is_own = column.id.is_none() && own.is_some_and(|own| provides(&own, column));
            if !is_own && provides(outer, column) && !found.iter().any(|known| known.same_as(node)) {
                found.push(node);
            }
        });
    });
    found
}
