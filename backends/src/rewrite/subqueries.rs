//! Subqueries in expressions that the target cannot plan, as joins.

use ir::op::{AggregateOp, Comparison, LogicOp};
use ir::*;

use super::correlation::outer_columns;
use super::decorrelate::{Joined, Needs, to_join};
use super::grouping::map_keys;
use super::{after_aggregation, attempt, lateral, map_outputs, one_row, with_block};
use crate::lower::Lowering;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Clause {
    Select,
    Join(JoinKind),
    Where,
    Having,
    OrderBy,
}

/// What matters of a condition.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Matters {
    Truth,
    Falsity,
    Value,
}

/// A subquery and its place in a block.
#[derive(Clone, Copy)]
pub struct Subquery<'a> {
    pub node: ExprRef<'a>,
    pub kind: SubqueryKind,
    pub query: &'a Query<'a>,
    /// The block's relations.
    pub outer: Option<From<'a>>,
    pub clause: Clause,
    pub matters: Matters,
    /// Whether the clause is a chain of `AND`s with it, or its negation, as a link.
    pub is_conjunct: bool,
    /// Whether it is computed for each group, and not for each input row.
    pub is_after_grouping: bool,
    /// Whether the clause has no other subquery.
    pub is_alone: bool,
}

impl<'a> Subquery<'a> {
    /// One reference to each of the block's columns that it reads.
    pub fn outer_columns(&self) -> Vec<ExprRef<'a>> {
        self.outer.map(|outer| outer_columns(self.query, outer)).unwrap_or_default()
    }
}

/// The subqueries in one value of a block, but not those inside them.
pub fn in_value<'a>(select: &Select<'a>, value: ExprRef<'a>, clause: Clause) -> Vec<Subquery<'a>> {
    let mut found = Vec::new();
    let is_condition = !matches!(clause, Clause::Select | Clause::OrderBy);
    let is_grouped = select.grouping.is_some() && !matches!(clause, Clause::Where | Clause::Join(_));
    let keys: ExprIndex<'a> = select.keys().into_iter().filter(|key| key.traits.has(Traits::SUBQUERY)).collect();
    let matters = if is_condition { Matters::Truth } else { Matters::Value };
    let mut pending = vec![(value, matters, is_condition, is_grouped)];
    while let Some((node, matters, is_conjunct, is_grouped)) = pending.pop() {
        let is_whole = node.aggregate().is_some_and(|call| call.over.is_none()) || keys.position(node).is_some();
        let is_after_grouping = is_grouped && !is_whole;
        if let ExprKind::Subquery(kind, query) = node.kind {
            let (outer, is_alone) = (select.from, false);
            found.push(Subquery {
                node,
                kind,
                query,
                outer,
                clause,
                matters,
                is_conjunct,
                is_after_grouping,
                is_alone,
            });
        }
        let (first, mut position) = (pending.len(), 0);
        node.for_each_child(|child| {
            if child.traits.has(Traits::SUBQUERY) {
                let links = node.is(LogicOp::And) || (node.is(LogicOp::Not) && child.subquery().is_some());
                pending.push((child, of_child(node, matters, position), is_conjunct && links, is_after_grouping));
            }
            position += 1;
        });
        pending[first..].reverse();
    }
    if let [only] = &mut found[..] {
        only.is_alone = true;
    }
    found
}

fn of_child(parent: ExprRef<'_>, matters: Matters, position: usize) -> Matters {
    match (parent.kind, parent.op()) {
        (_, Some(Op::Logic(op))) => match (op, matters) {
            (LogicOp::And | LogicOp::Or, _) => matters,
            (LogicOp::Not, Matters::Truth) | (LogicOp::IsNot(false), _) => Matters::Falsity,
            (LogicOp::Not, Matters::Falsity) | (LogicOp::Is(true) | LogicOp::IsNot(true), _) => Matters::Truth,
            (LogicOp::If, _) if position == 0 => Matters::Truth,
            _ => Matters::Value,
        },
        (ExprKind::Case { operand: false }, _) if position.is_multiple_of(2) && position + 1 < parent.args.len() => {
            Matters::Truth
        }
        _ => Matters::Value,
    }
}

/// The subqueries of a block, outside its `FROM`.
pub fn in_block<'a>(query: &Query<'a>, select: &Select<'a>) -> Vec<Subquery<'a>> {
    let values = (select.projections().map(|item| (item.value, Clause::Select)))
        .chain(select.filter.map(|filter| (filter, Clause::Where)))
        .chain(select.having.map(|having| (having, Clause::Having)))
        .chain(query.order_by.iter().map(|key| (key.value, Clause::OrderBy)));
    let values = values.filter(|(value, _)| value.traits.has(Traits::SUBQUERY));
    values.flat_map(|(value, clause)| in_value(select, value, clause)).collect()
}

/// The query with subqueries of its block replaced.
pub fn replaced<'a>(
    arena: &'a Arena,
    query: &Query<'a>,
    select: &Select<'a>,
    replacements: &[(ExprRef<'a>, ExprRef<'a>)],
) -> Query<'a> {
    let index: ExprIndex<'a> = replacements.iter().map(|(known, _)| *known).collect();
    let replace = |value: ExprRef<'a>| {
        let known = |node| index.position(node).map(|position| replacements[position].1);
        value.rewrite(arena, &mut |node| {
            if !node.traits.has(Traits::SUBQUERY) {
                return Some(node);
            }
            let value = if node.is(LogicOp::Not) { negation(arena, known(node.args[0])?) } else { known(node)? };
            Some(arena.alloc(value.at(node.place())))
        })
    };
    let (query, block) = map_outputs(arena, query, select, replace);
    let grouping = block.grouping.map(|items| map_keys(arena, items, &replace));
    with_block(arena, &query, Select { filter: block.filter.map(replace), grouping, ..block })
}

pub fn rewrite<'a>(cx: &mut Lowering<'a>, query: &'a Query<'a>, select: &'a Select<'a>) -> Result<Option<Query<'a>>> {
    let arena = cx.arena;
    attempt!(lateral::rewrite(cx, query, select)?);
    let mut unplanned = in_block(query, select);
    unplanned.retain(|subquery| !cx.plans(subquery));
    if unplanned.is_empty() {
        return Ok(None);
    }
    if unplanned.iter().any(|subquery| subquery.is_after_grouping) {
        let is_late = |node: ExprRef<'a>| {
            unplanned.iter().any(|subquery| subquery.is_after_grouping && std::ptr::eq(subquery.node, node))
                || node.aggregate().is_some_and(|call| call.over.is_some())
        };
        return Ok(Some(after_aggregation(cx, query, select, is_late)));
    }
    let from = select.from.unwrap_or_else(|| From::of(one_row(cx)));
    let (mut joins, mut replacements, mut seen) = (from.joins.to_vec(), Vec::new(), ExprIndex::default());
    for subquery in &unplanned {
        if seen.insert(subquery.node) {
            let mut alike = unplanned.iter().filter(|other| other.node.same_as(subquery.node));
            let matters =
                if alike.all(|other| other.matters == subquery.matters) { subquery.matters } else { Matters::Value };
            replacements.push((subquery.node, value_of(cx, subquery, from, matters, &mut joins)?));
        }
    }
    cx.take_care();
    let from = Some(From { first: from.first, joins: arena.slice(&joins) });
    Ok(Some(replaced(arena, query, &Select { from, ..*select }, &replacements)))
}

/// The subquery's value, once the joins that this adds are made. It may hold simpler subqueries.
fn value_of<'a>(
    cx: &mut Lowering<'a>,
    subquery: &Subquery<'a>,
    from: From<'a>,
    matters: Matters,
    joins: &mut Vec<Join<'a>>,
) -> Result<ExprRef<'a>> {
    let (arena, &Subquery { node, query, .. }) = (cx.arena, subquery);
    let needs = match subquery.kind {
        SubqueryKind::Scalar => Needs::Columns(arena.slice(&[arena.column(cx.fresh_name("answer"), node.ty, true)])),
        SubqueryKind::Exists if subquery.outer_columns().is_empty() => {
            let count = arena.alloc(arena.aggregate(AggregateOp::Count, &[], Type::BigInt).nullable_if(false));
            let zero = arena.coerce(arena.integer(0), Type::BigInt, CastError::Lenient);
            return Ok(compare(arena, Comparison::Greater, summary(arena, query, |_| count), zero));
        }
        SubqueryKind::Exists | SubqueryKind::In => Needs::Match(node.args),
    };
    let Joined { join, values } = to_join(cx, query, from, needs)?;
    joins.push(join);
    let has_nulls = node.args.iter().any(|arg| arg.nullable) || query.columns.iter().any(|column| column.nullable);
    if subquery.kind != SubqueryKind::In || matters == Matters::Truth || !has_nulls {
        return Ok(values[0]);
    }
    let sure = cannot_match(arena, node.args, query);
    Ok(match matters {
        Matters::Falsity => {
            negation(arena, arena.call(LogicOp::And, &[negation(arena, values[0]), sure], Type::Boolean))
        }
        _ => arena.case(&[values[0], arena.boolean(true), sure, arena.boolean(false)]),
    })
}

fn negation<'a>(arena: &'a Arena, test: ExprRef<'a>) -> ExprRef<'a> {
    match test.op() {
        Some(Op::Logic(LogicOp::Not)) => test.args[0],
        Some(Op::Logic(LogicOp::IsNotNull)) => arena.call(LogicOp::IsNull, test.args, Type::Boolean),
        _ => arena.call(LogicOp::Not, &[test], Type::Boolean),
    }
}

fn compare<'a>(arena: &'a Arena, how: Comparison, a: ExprRef<'a>, b: ExprRef<'a>) -> ExprRef<'a> {
    arena.call(LogicOp::Compare(how), &[a, b], Type::Boolean)
}

/// A block with the query's rows that only picks and filters them.
fn plain_block<'a>(arena: &'a Arena, query: &'a Query<'a>) -> Select<'a> {
    let is_plain = |block: &&Select<'a>| {
        let is_bare = !query.has_tail() && query.with.is_empty() && block.generator().is_none();
        is_bare && block.grouping.is_none() && !block.projects(Traits::WINDOW)
    };
    let block = query.select().filter(is_plain).or_else(|| query.wrapped(arena).select());
    Select { distinct: false, ..*block.expect("a wrapped query is a block") }
}

/// A scalar subquery of one aggregate over the query's values, which must not depend on repeats.
fn summary<'a>(arena: &'a Arena, query: &'a Query<'a>, of: impl Fn(&Select<'a>) -> ExprRef<'a>) -> ExprRef<'a> {
    let block = plain_block(arena, query);
    let value = of(&block);
    let column = Column { named: false, ..arena.column(Name::new("answer"), value.ty, value.nullable) };
    let items = arena.slice(&[Item::Value(Projection::new(value, column))]);
    let query = arena.alloc(Query::of(arena, Select { items, grouping: Some(&[]), ..block }, Span::NONE));
    arena.alloc(Expr::new(ExprKind::Subquery(SubqueryKind::Scalar, query), &[], value.ty))
}

/// True unless NULLs leave it open that a row of the query equals the subjects. It is never NULL.
fn cannot_match<'a>(arena: &'a Arena, subjects: &[ExprRef<'a>], query: &'a Query<'a>) -> ExprRef<'a> {
    let is_null = |value| arena.call(LogicOp::IsNull, &[value], Type::Boolean);
    if let &[subject] = subjects {
        let [zero, one] = [0, 1].map(|number| arena.integer(number));
        // NULL if there is no row, 1 if a row is NULL, and else 0.
        let nulls = summary(arena, query, |block| {
            let flags = block.projections().map(|item| arena.case(&[is_null(item.value), one, zero]));
            arena.aggregate(AggregateOp::Max, arena.collect(flags.take(1)), Type::Int)
        });
        let known = subject.nullable.then(|| arena.call(LogicOp::IsNotNull, &[subject], Type::Boolean));
        let are_known = [&[compare(arena, Comparison::Equal, nulls, zero)], known.as_slice()].concat();
        return arena.call(
            LogicOp::Or,
            &[is_null(nulls), arena.and(&are_known).unwrap_or(are_known[0])],
            Type::Boolean,
        );
    }
    let block = plain_block(arena, query);
    let pairs = subjects.iter().zip(block.projections());
    let equal = arena.collect(pairs.map(|(subject, item)| compare(arena, Comparison::Equal, subject, item.value)));
    let unsure = is_null(arena.call(LogicOp::And, equal, Type::Boolean));
    let block = Select { filter: arena.and(&[block.filter.as_slice(), &[unsure]].concat()), ..block };
    let query = arena.alloc(Query::of(arena, block, Span::NONE));
    negation(arena, arena.alloc(Expr::new(ExprKind::Subquery(SubqueryKind::Exists, query), &[], Type::Boolean)))
}
