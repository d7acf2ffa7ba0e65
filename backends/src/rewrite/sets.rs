//! `VALUES`, `INTERSECT` and `EXCEPT` as unions.

use dialects::capabilities::Values;
use ir::op::{AggregateOp, Comparison, LogicOp};
use ir::*;

use super::order::row_number;
use super::output::{over, over_body, with_items};
use super::with_block;
use crate::lower::{Lowering, Naming};

pub fn union_all<'a>(query: &'a Query<'a>) -> Branch<'a> {
    Branch { operator: SetOperator::Union, all: true, query, span: Span::NONE }
}

/// Whether the target can write these rows as `VALUES`.
pub fn takes_values<'a>(cx: &Lowering<'a>, rows: &[Row<'a>]) -> bool {
    // A struct that stands alone would be taken for the row.
    let is_plain = !matches!(rows[0].values, [only] if matches!(only.ty, Type::Struct(_)));
    match cx.capabilities.values {
        Values::None => false,
        Values::Constants => is_plain && rows.iter().flat_map(|row| row.values).all(|value| value.is_constant()),
        Values::Any => is_plain,
    }
}

pub fn values<'a>(cx: &Lowering<'a>, query: &Query<'a>, rows: &[Row<'a>], naming: Naming) -> Option<Query<'a>> {
    let arena = cx.arena;
    if takes_values(cx, rows) {
        // The columns of bare `VALUES` have names only as a relation.
        let needs_names = !matches!(naming, Naming::Unused | Naming::Branch | Naming::StoredTypes) || query.has_tail();
        return needs_names.then(|| over_body(arena, query));
    }
    let block = |row: &Row<'a>| {
        let item = |(&value, &column)| Item::Value(Projection::new(value, column));
        let columns = if rows.len() == 1 { query.columns } else { arena.copy_columns(query.columns) };
        let items = arena.collect(row.values.iter().zip(columns).map(item));
        arena.alloc(Query::of(arena, Select { items, ..Select::default() }, Span::NONE))
    };
    let (first, rest) = (block(&rows[0]), arena.collect(rows[1..].iter().map(|row| union_all(block(row)))));
    Some(Query { body: if rest.is_empty() { first.body } else { Body::SetOperation(first, rest) }, ..*query })
}

/// Replaces the last operator that the target lacks.
pub fn operation<'a>(
    cx: &mut Lowering<'a>,
    query: &Query<'a>,
    first: &'a Query<'a>,
    rest: &'a [Branch<'a>],
) -> Result<Option<Query<'a>>> {
    let arena = cx.arena;
    let is_lacking = |branch: &Branch<'a>| {
        branch.operator != SetOperator::Union && !cx.capabilities.set_differences[usize::from(branch.all)]
    };
    let Some(position) = rest.iter().rposition(is_lacking) else { return Ok(None) };
    let part = |branches: &'a [Branch<'a>]| match branches {
        [] => first,
        _ => arena.alloc(Query::plain(
            Body::SetOperation(first, branches),
            arena.copy_columns(query.columns),
            Span::NONE,
        )),
    };
    if position + 1 < rest.len() {
        let (done, rest) = rest.split_at(position + 1);
        return Ok(Some(Query { body: Body::SetOperation(part(done), rest), ..*query }));
    }
    if query.is_open() {
        return Err(cx.needs_schema(rest[position].span, "this must group by every column, and they are not known"));
    }
    Ok(Some(by_grouping(cx, query, part(&rest[..position]), &rest[position])))
}

/// Groups the rows of both sides, and keeps the groups that come from the right sides. With `ALL`, equal rows of one
/// side are told apart by their numbers.
fn by_grouping<'a>(cx: &mut Lowering<'a>, query: &Query<'a>, left: &'a Query<'a>, right: &Branch<'a>) -> Query<'a> {
    let arena = cx.arena;
    let side = arena.column(cx.fresh_name("side"), Type::Int, false);
    let [left, other] = [(left, 1), (right.query, 2)].map(|(mut branch, number): (&'a Query<'a>, _)| {
        while let (Body::Nested(inner), [], false) = (branch.body, branch.with, branch.has_tail()) {
            branch = inner;
        }
        let can_extend = |block: &Select<'a>| {
            let is_simple = !block.distinct && block.generator().is_none() && block.grouping.is_none();
            !right.all || (is_simple && !block.projects(Traits::WINDOW | Traits::VOLATILE | Traits::SUBQUERY))
        };
        if branch.has_tail() || !branch.with.is_empty() || !branch.select().is_some_and(can_extend) {
            branch = arena.alloc(Query { span: Span::NONE, ..branch.wrapped(arena) });
        }
        let block = branch.select().expect("a wrapped query is a block");
        let values = arena.collect(block.projections().map(|item| item.value));
        let mut extra = Vec::from_iter(right.all.then(|| row_number(cx, values, &[])));
        extra.push(Projection::new(arena.integer(number), arena.copy_column(&side)));
        arena.alloc(Query { span: branch.span, ..with_items(arena, branch, block, &extra) })
    });
    let columns = query.columns.iter().chain(&left.columns[query.columns.len()..]);
    let columns = arena.collect(columns.map(|column| arena.copy_column(column)));
    let both = Body::SetOperation(left, arena.slice(&[Branch { span: right.span, ..union_all(other) }]));
    let (block, columns) = over(arena, query, Query::plain(both, columns, Span::NONE));
    let (side, keys) = columns.split_last().expect("the side is a column");
    let [lowest, highest] =
        [AggregateOp::Min, AggregateOp::Max].map(|op| arena.aggregate(op, &[arena.reference(side)], Type::Int));
    let (how, bound) = match right.operator {
        SetOperator::Intersect => (Comparison::Greater, lowest),
        _ => (Comparison::Equal, arena.integer(1)),
    };
    let having = Some(arena.call(LogicOp::Compare(how), &[highest, bound], Type::Boolean));
    let grouping = Some(arena.collect(keys.iter().map(|key| Grouping::Key(arena.reference(key)))));
    with_block(arena, query, Select { grouping, having, ..block })
}
