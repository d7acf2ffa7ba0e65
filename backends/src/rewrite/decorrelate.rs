//! Turns a correlated subquery into a join to one that is not correlated.
//!
//! The new subquery works for all outer rows at once, and gives keys that say which rows each result is for. Where
//! it only compared its own values with outer ones for equality, its own values are the keys. Otherwise it joins
//! itself to the distinct outer values.

use ir::op::{AggregateOp, CollectionOp, Comparison, LogicOp};
use ir::*;

use super::correlation::{Sides, outer_columns, provides};
use crate::lower::Lowering;

/// A subquery's replacement.
pub struct Joined<'a> {
    /// To be joined after the outer relations. Its kind is `Left`.
    pub join: Join<'a>,
    /// The subquery's columns, as values of the joined row.
    pub values: Vec<ExprRef<'a>>,
}

/// What the reader needs of a subquery.
#[derive(Clone, Copy)]
pub enum Needs<'a> {
    /// Only whether it has a row, as the one value.
    Existence,
    /// Its columns, under these names.
    Columns(&'a [Column<'a>]),
}

pub fn to_join<'a>(
    cx: &mut Lowering<'a>,
    query: &'a Query<'a>,
    outer: From<'a>,
    needs: Needs<'a>,
) -> Result<Joined<'a>> {
    let arena = cx.arena;
    let (query, &(mut block)) = joinable_block(cx, query, outer)?;
    let is_one_row = block.grouping.is_some_and(<[_]>::is_empty);
    if let Needs::Existence = needs {
        let found = arena.column(cx.fresh_name("found"), Type::Boolean, false);
        block = Select {
            items: arena.slice(&[Item::Value(Projection::new(arena.boolean(true), found))]),
            distinct: true,
            ..block
        };
    }
    let names = match needs {
        Needs::Existence => arena.collect(block.projections().map(|item| item.column)),
        Needs::Columns(columns) => columns,
    };
    let mut items: Vec<_> = block
        .projections()
        .zip(names)
        .map(|(item, name)| Projection { column: arena.copy_column(name), ..*item })
        .collect();
    let mut columns: Vec<_> = names.iter().map(|column| Column { nullable: true, ..*column }).collect();
    let mut add = |cx: &mut Lowering<'a>, stem, value: ExprRef<'a>| {
        let column = arena.column(cx.fresh_name(stem), value.ty, true);
        items.push(Projection::new(value, arena.copy_column(&column)));
        columns.push(column);
        arena.reference(&column)
    };
    let (keys, mut conditions, rest) = match by_equalities(arena, query, block, outer) {
        Some(found) => found,
        None => by_outer_values(cx, query, block, outer)?,
    };
    for &(own, op, theirs) in &keys {
        conditions.push(arena.call(op, &[add(cx, "link", own), theirs], Type::Boolean));
    }
    let mut values = Vec::new();
    for (item, column) in block.projections().zip(names) {
        let found = arena.alloc(arena.reference(column).nullable_if(true));
        let empty = if is_one_row { over_no_rows(arena, item.value) } else { arena.null(found.ty) };
        values.push(match needs {
            Needs::Existence if !is_one_row => arena.call(LogicOp::IsNotNull, &[found], Type::Boolean),
            _ if empty.is_null() => found,
            _ if !item.value.nullable => arena.call(LogicOp::Coalesce, &[found, empty], found.ty),
            _ => {
                let rows = add(cx, "matched", arena.aggregate(AggregateOp::Count, &[], Type::BigInt));
                arena.case(&[arena.call(LogicOp::IsNull, &[rows], Type::Boolean), empty, found])
            }
        });
    }
    let grouping =
        rest.grouping.map(|own| arena.collect(keys.iter().map(|key| Grouping::Key(key.0)).chain(own.iter().copied())));
    let block = Select { items: arena.collect(items.into_iter().map(Item::Value)), grouping, ..rest };
    let query = arena.alloc(Query { with: query.with, ..Query::of(arena, block, query.span) });
    let right = arena.alloc(Relation::new(RelationKind::Subquery { query, lateral: false }, arena.slice(&columns)));
    cx.take_care();
    Ok(Joined { join: Join { kind: JoinKind::Left, condition: arena.and(&conditions), ..Join::cross(right) }, values })
}

/// The subquery's block, if adding keys to it leaves each outer row's result as it is.
fn joinable_block<'a>(
    cx: &Lowering<'a>,
    mut query: &'a Query<'a>,
    outer: From<'a>,
) -> Result<(&'a Query<'a>, &'a Select<'a>)> {
    while let (Body::Nested(inner), [], false) = (query.body, query.with, query.has_tail()) {
        query = inner;
    }
    let is_plain = |select: &&Select<'a>| {
        let inputs = Query {
            with: query.with,
            ..Query::of(cx.arena, Select { from: select.from, ..Select::default() }, Span::NONE)
        };
        let drops_its_row = select.grouping.is_some_and(<[_]>::is_empty) && select.having.is_some();
        let is_cut = query.limit.or(query.offset).is_some() || select.projects(Traits::WINDOW);
        !(drops_its_row || is_cut || select.has_grouping_sets() || select.generator().is_some())
            && outer_columns(&inputs, outer).is_empty()
    };
    query.select().filter(is_plain).map(|block| (query, block)).ok_or_else(|| {
        let reason = format!(
            "{} plans it wrongly or not at all here, and it is too intricate to be written as a join",
            cx.dialect.engine
        );
        cx.refuse_at(query.span, "this correlated subquery", reason)
    })
}

/// Each key's value inside, its comparison and its value outside; further join conditions; and what is left.
type Split<'a> = (Vec<(ExprRef<'a>, LogicOp, ExprRef<'a>)>, Vec<ExprRef<'a>>, Select<'a>);

fn by_equalities<'a>(arena: &'a Arena, query: &Query<'a>, block: Select<'a>, outer: From<'a>) -> Option<Split<'a>> {
    let sides = Sides::new(query, outer);
    let (mut keys, mut outside, mut inside) = (Vec::new(), Vec::new(), Vec::new());
    for condition in block.filter.iter().flat_map(|filter| filter.conjuncts()) {
        match (sides.read_by(condition), condition.op(), condition.args) {
            ((false, _), ..) => inside.push(condition),
            ((true, false), ..) => outside.push(condition),
            (_, Some(Op::Logic(op @ (LogicOp::Compare(Comparison::Equal) | LogicOp::NotDistinct))), &[a, b]) => {
                match (sides.read_by(a), sides.read_by(b)) {
                    ((false, _), (_, false)) => keys.push((a, op, b)),
                    ((_, false), (false, _)) => keys.push((b, op, a)),
                    _ => return None,
                }
            }
            _ => return None,
        }
    }
    let rest = Select { filter: arena.and(&inside), ..block };
    outer_columns(&Query::of(arena, rest, Span::NONE), outer).is_empty().then_some((keys, outside, rest))
}

fn by_outer_values<'a>(
    cx: &mut Lowering<'a>,
    query: &Query<'a>,
    block: Select<'a>,
    outer: From<'a>,
) -> Result<Split<'a>> {
    let arena = cx.arena;
    let (mut keys, mut columns, mut length) = (Vec::new(), Vec::new(), 0);
    for read in outer_columns(query, outer) {
        let ExprKind::Column(reference @ &ColumnRef { id: Some(id), name, .. }) = read.kind else {
            return Err(
                cx.needs_schema(read.span, "this subquery must become a join, and the columns for it are not known")
            );
        };
        if read.ty.is_nested() {
            return Err(cx.refuse(
                read,
                format!("this subquery must become a join, and a value of type {} cannot be its key", read.ty),
            ));
        }
        while !provides(&From { first: outer.first, joins: &outer.joins[..length] }, reference) {
            length += 1;
        }
        // Inside, the copy has the outer column's id, so the subquery's expressions need no change.
        columns.push(Column { id, name, ty: read.ty, nullable: true, named: true });
        let value = arena.reference(&columns[columns.len() - 1]);
        keys.push((value, LogicOp::NotDistinct, value));
    }
    // More values than the outer rows have do no harm, so later joins count only if they add NULLs.
    let extends = outer.joins.iter().rposition(|join| matches!(join.kind, JoinKind::Right | JoinKind::Full));
    let source = From { first: outer.first, joins: &outer.joins[..length.max(extends.map_or(0, |last| last + 1))] };
    let items = arena.collect(columns.iter().map(|column| Item::Value(Projection::of(arena, column))));
    let query = arena.alloc(Query::of(
        arena,
        Select { distinct: true, items, from: Some(source), ..Select::default() },
        Span::NONE,
    ));
    let values = arena.alloc(Relation::new(RelationKind::Subquery { query, lateral: false }, arena.slice(&columns)));
    let from = block.from.map_or(From::of(values), |from| from.joined(arena, Join::cross(values)));
    Ok((keys, Vec::new(), Select { from: Some(from), ..block }))
}

/// What a value of aggregates is where there are no rows.
fn over_no_rows<'a>(arena: &'a Arena, value: ExprRef<'a>) -> ExprRef<'a> {
    value.rewrite(arena, &mut |node| {
        node.aggregate()?;
        Some(match node.ty {
            _ if node.nullable => arena.null(node.ty),
            Type::Array(_) => arena.call(CollectionOp::Array, &[], node.ty),
            _ => arena.coerce(arena.integer(0), node.ty, CastError::Lenient),
        })
    })
}

/// A correlated `IN` as two `EXISTS`: true if a row is equal, else NULL if one might be.
pub fn in_as_exists<'a>(
    cx: &Lowering<'a>,
    test: ExprRef<'a>,
    query: &'a Query<'a>,
    outer: From<'a>,
) -> Result<ExprRef<'a>> {
    let (arena, (query, block)) = (cx.arena, joinable_block(cx, query, outer)?);
    let equals = |(&subject, item): (&ExprRef<'a>, &Projection<'a>)| {
        arena.call(LogicOp::Compare(Comparison::Equal), &[subject, item.value], Type::Boolean)
    };
    let equalities: Vec<_> = test.args.iter().zip(block.projections()).map(equals).collect();
    let equal = arena.call(LogicOp::And, &equalities, Type::Boolean);
    let [found, unsure] = [equal, arena.call(LogicOp::IsNull, &[equal], Type::Boolean)].map(|condition| {
        let with = |own: Option<ExprRef<'a>>| arena.and(&[own.as_slice(), &[condition]].concat());
        let block = match block.grouping {
            None => Select { filter: with(block.filter), ..*block },
            Some(_) => Select { having: with(block.having), ..*block },
        };
        let query = arena.alloc(Query { with: query.with, ..Query::of(arena, block, Span::NONE) });
        arena.alloc(Expr::new(ExprKind::Subquery(SubqueryKind::Exists, query), &[], Type::Boolean))
    });
    Ok(arena.case(&[found, arena.boolean(true), unsure, arena.null(Type::Boolean), arena.boolean(false)]))
}
