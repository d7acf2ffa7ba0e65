//! Turns a correlated subquery into a join to one that is not correlated.
//!
//! The new subquery works for all outer rows at once, and gives keys that say which rows each result is for. Where
//! it only compared its own values with outer ones for equality, its own values are the keys. Otherwise it joins
//! itself to the distinct outer values.

use ir::op::{AggregateOp, CollectionOp, Comparison, LogicOp};
use ir::*;

use super::correlation::{Sides, outer_columns, provides};
use super::order::{row_number, within};
use super::output::by_inputs;
use super::renamed;
use crate::lower::Lowering;

/// A subquery's replacement.
pub struct Joined<'a> {
    /// To be joined after the outer relations.
    pub join: Join<'a>,
    /// The subquery's columns, as values of the joined row.
    pub values: Vec<ExprRef<'a>>,
}

/// What the reader needs of a subquery.
#[derive(Clone, Copy)]
pub enum Needs<'a> {
    /// Only whether it has a row that starts with these values, as the one value.
    Match(&'a [ExprRef<'a>]),
    /// Its columns, under these names.
    Columns(&'a [Column<'a>]),
}

/// Whether the block has one row whatever its input, `HAVING` aside.
pub fn gives_one_row(block: &Select<'_>) -> bool {
    match block.grouping {
        Some(keys) => keys.is_empty() && block.generator().is_none(),
        None => block.from.is_none() && block.filter.is_none() && block.generator().is_none(),
    }
}

pub fn to_join<'a>(
    cx: &mut Lowering<'a>,
    mut query: &'a Query<'a>,
    outer: From<'a>,
    needs: Needs<'a>,
) -> Result<Joined<'a>> {
    let arena = cx.arena;
    while let (Body::Nested(inner), [], false) = (query.body, query.with, query.has_tail()) {
        query = inner;
    }
    cx.take_care();
    if let Needs::Columns(names) = needs
        && outer_columns(query, outer).is_empty()
    {
        return Ok(uncorrelated(arena, query, names));
    }
    let (query, block) = joinable(cx, query, outer, needs)?;
    let is_one_row = block.grouping.is_some_and(<[_]>::is_empty);
    let (mut keys, mut conditions, rest) = match by_equalities(arena, query, block, outer) {
        Some(found) => found,
        None => by_outer_values(cx, query, block, outer)?,
    };
    let own_keys = arena.collect(keys.iter().map(|key| key.0));
    let equal = LogicOp::Compare(Comparison::Equal);
    let mut wanted: Vec<Projection<'a>> = match needs {
        Needs::Columns(names) => {
            let item = |(item, name): (&Projection<'a>, &Column<'a>)| {
                let value = by_keys(arena, item.value, own_keys);
                Projection { value, column: *name, ..*item }
            };
            block.projections().zip(names).map(item).collect()
        }
        Needs::Match(subjects) => {
            keys.extend(block.projections().zip(subjects).map(|(item, &subject)| (item.value, equal, subject)));
            Vec::new()
        }
    };
    // A key that was found equal is not NULL, so it shows a match by itself.
    let witness = keys.iter().position(|key| key.1 == equal).filter(|_| !is_one_row);
    if wanted.is_empty() && witness.is_none() {
        wanted.push(Projection::new(arena.boolean(true), arena.column(cx.fresh_name("found"), Type::Boolean, false)));
    }
    let having = block.having.filter(|_| is_one_row);
    if let Some(having) = having {
        wanted.iter_mut().for_each(|item| item.value = arena.case(&[having, item.value]));
    }
    let (mut items, mut columns) = (Vec::new(), Vec::new());
    let mut add = |item: Projection<'a>| {
        items.push(Item::Value(Projection { column: arena.copy_column(&item.column), ..item }));
        columns.push(Column { nullable: true, ..item.column });
        arena.reference(&columns[columns.len() - 1])
    };
    let named = |cx: &mut Lowering<'a>, stem, value: ExprRef<'a>| {
        Projection::new(value, arena.column(cx.fresh_name(stem), value.ty, true))
    };
    let mut values: Vec<_> = wanted.iter().map(|&item| add(item)).collect();
    for (position, &(own, op, theirs)) in keys.iter().enumerate() {
        let link = add(named(cx, "link", own));
        conditions.push(arena.call(op, &[link, theirs], Type::Boolean));
        values.extend((wanted.is_empty() && witness == Some(position)).then_some(link));
    }
    for (value, item) in values.iter_mut().zip(&wanted).filter(|_| is_one_row) {
        let empty = over_no_rows(arena, item.value);
        if !item.value.nullable {
            *value = arena.call(LogicOp::Coalesce, &[*value, empty], value.ty);
        } else if !empty.is_null() {
            let rows = add(named(cx, "matched", arena.aggregate(AggregateOp::Count, &[], Type::BigInt)));
            *value = arena.case(&[arena.call(LogicOp::IsNull, &[rows], Type::Boolean), empty, *value]);
        }
    }
    if query.limit.or(query.offset).is_some() {
        let order_by = arena.collect(query.order_by.iter().map(|key| by_inputs(arena, query, &block, key)));
        conditions.extend(within(arena, add(row_number(cx, own_keys, order_by)), query.offset, query.limit));
    }
    let distinct = rest.distinct || matches!(needs, Needs::Match(_));
    if let Needs::Match(_) = needs {
        values = vec![arena.alloc(arena.call(LogicOp::IsNotNull, &values, Type::Boolean).nullable_if(false))];
    }
    let grouping = rest
        .grouping
        .map(|own| arena.collect(own_keys.iter().map(|&key| Grouping::Key(key)).chain(own.iter().copied())));
    let (items, having) = (arena.slice(&items), rest.having.filter(|_| having.is_none()));
    let block = Select { items, grouping, having, distinct, ..rest };
    let query = arena.alloc(Query { with: query.with, ..Query::of(arena, block, query.span) });
    let right = arena.alloc(Relation::new(RelationKind::Subquery { query, lateral: false }, arena.slice(&columns)));
    Ok(Joined { join: Join { kind: JoinKind::Left, condition: arena.and(&conditions), ..Join::cross(right) }, values })
}

/// A subquery of at most one row that is the same for all outer rows.
fn uncorrelated<'a>(arena: &'a Arena, query: &'a Query<'a>, names: &'a [Column<'a>]) -> Joined<'a> {
    let has_row = !query.has_tail() && query.select().is_some_and(|it| gives_one_row(it) && it.having.is_none());
    let kind = RelationKind::Subquery { query: renamed(arena, query, names), lateral: false };
    let join = Join::cross(arena.alloc(Relation::new(kind, names)));
    let values = names.iter().map(|column| arena.reference(column)).collect();
    Joined { join: if has_row { join } else { Join { kind: JoinKind::Left, ..join } }, values }
}

/// The value with each of its windows partitioned by the keys too.
fn by_keys<'a>(arena: &'a Arena, value: ExprRef<'a>, keys: &[ExprRef<'a>]) -> ExprRef<'a> {
    value.rewrite(arena, &mut |node| {
        if !node.traits.has(Traits::WINDOW) {
            return Some(node);
        }
        let (call, window) = node.aggregate().and_then(|call| Some((call, call.over?)))?;
        let partition_by = arena.collect(keys.iter().chain(window.partition_by).copied());
        let over = Some(arena.alloc(Window { name: None, partition_by, ..*window }));
        Some(arena.alloc(node.rebuilt(ExprKind::Aggregate(arena.alloc(Aggregate { over, ..*call })), node.args)))
    })
}

/// The subquery as a block to which keys can be added.
fn joinable<'a>(
    cx: &Lowering<'a>,
    mut query: &'a Query<'a>,
    outer: From<'a>,
    needs: Needs<'a>,
) -> Result<(&'a Query<'a>, Select<'a>)> {
    let arena = cx.arena;
    let is_one_row = query.select().is_some_and(gives_one_row);
    let keeps_a_row = query.offset.is_none() && query.limit.is_none_or(|limit| limit.folded() > Some(0));
    if keeps_a_row && (is_one_row || matches!(needs, Needs::Match([]))) {
        query = arena.alloc(Query { order_by: &[], limit: None, ..*query });
    }
    let is_cut = query.limit.or(query.offset).is_some();
    let fits = |block: &&Select<'a>| {
        let has_windows = block.projects(Traits::WINDOW);
        let suits_reader = match needs {
            Needs::Match([]) => !is_cut,
            Needs::Match(_) => !(is_cut || has_windows || block.grouping.is_some_and(<[_]>::is_empty)),
            Needs::Columns(_) => !(is_cut && (block.distinct || has_windows || is_one_row)),
        };
        suits_reader && !block.has_grouping_sets() && block.generator().is_none()
    };
    if matches!(needs, Needs::Match(_)) && query.select().filter(fits).is_none() {
        let wrapped = arena.alloc(Query { span: Span::NONE, ..query.wrapped(arena) });
        return joinable(cx, wrapped, outer, needs);
    }
    let has_free_ctes = query.with.iter().all(|cte| outer_columns(cte.query, outer).is_empty());
    let block = query.select().filter(fits).filter(|_| has_free_ctes).ok_or_else(|| too_intricate(cx, query))?;
    Ok((query, *block))
}

fn too_intricate<'a>(cx: &Lowering<'a>, query: &Query<'a>) -> Box<Diagnostic> {
    let engine = cx.dialect.engine;
    let reason =
        format!("{engine} plans it wrongly or not at all here, and it is too intricate to be written as a join");
    cx.refuse_at(query.span, "this correlated subquery", reason)
}

fn reads_in_from<'a>(arena: &'a Arena, block: &Select<'a>, outer: From<'a>) -> bool {
    !outer_columns(&Query::of(arena, Select { from: block.from, ..Select::default() }, Span::NONE), outer).is_empty()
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
    outer_columns(&super::with_block(arena, query, rest), outer).is_empty().then_some((keys, outside, rest))
}

fn by_outer_values<'a>(
    cx: &mut Lowering<'a>,
    whole: &Query<'a>,
    block: Select<'a>,
    outer: From<'a>,
) -> Result<Split<'a>> {
    let arena = cx.arena;
    let (mut keys, mut items, mut length) = (Vec::new(), Vec::new(), 0);
    let mut reach = |value: ExprRef<'a>| {
        value.for_each_column(&mut |_, column| {
            while length < outer.joins.len()
                && !provides(&From { first: outer.first, joins: &outer.joins[..length] }, column)
            {
                length += 1;
            }
        });
    };
    // A field that a filter reads is a better key than its struct.
    let sides = Sides::new(whole, outer);
    let mut by_field = |node: ExprRef<'a>| {
        let is_path = !node.any(|part| !matches!(part.kind, ExprKind::Field(_) | ExprKind::Column(_)));
        let is_field = matches!(node.kind, ExprKind::Field(_)) && is_path && sides.read_by(node) == (true, false);
        is_field.then(|| {
            let column = arena.column(cx.fresh_name("field"), node.ty, true);
            reach(node);
            items.push(Projection::new(node, column));
            keys.push((arena.reference(&column), LogicOp::NotDistinct, node));
            arena.reference(&column)
        })
    };
    let block = Select { filter: block.filter.map(|filter| filter.rewrite(arena, &mut by_field)), ..block };
    for read in outer_columns(&super::with_block(arena, whole, block), outer) {
        let ExprKind::Column(&ColumnRef { id: Some(id), name, .. }) = read.kind else {
            return Err(
                cx.needs_schema(read.span, "this subquery must become a join, and the columns for it are not known")
            );
        };
        if read.ty.contains(&|ty| matches!(ty, Type::Map(..))) {
            return Err(cx.refuse(
                read,
                format!("this subquery must become a join, and a value of type {} cannot be its key", read.ty),
            ));
        }
        reach(read);
        // Inside, the copy has the outer column's id, so the subquery's expressions need no change.
        let column = Column { id, name, ty: read.ty, nullable: true, named: true };
        let value = arena.reference(&column);
        items.push(Projection::new(value, column));
        keys.push((value, LogicOp::NotDistinct, value));
    }
    // More values than the outer rows have do no harm, so later joins count only if they add NULLs.
    let extends = outer.joins.iter().rposition(|join| matches!(join.kind, JoinKind::Right | JoinKind::Full));
    let source = From { first: outer.first, joins: &outer.joins[..length.max(extends.map_or(0, |last| last + 1))] };
    let columns = arena.collect(items.iter().map(|item| item.column));
    let items =
        arena.collect(items.iter().map(|it| Item::Value(Projection::new(it.value, arena.copy_column(&it.column)))));
    let query = arena.alloc(Query::of(
        arena,
        Select { distinct: true, items, from: Some(source), ..Select::default() },
        Span::NONE,
    ));
    let values = arena.alloc(Relation::new(RelationKind::Subquery { query, lateral: false }, columns));
    let from = match block.from {
        None => From::of(values),
        Some(from) if !reads_in_from(arena, &block, outer) => from.joined(arena, Join::cross(values)),
        Some(from) if from.joins.iter().any(|join| matches!(join.kind, JoinKind::Right | JoinKind::Full)) => {
            return Err(too_intricate(cx, whole));
        }
        // The relations that read outer values now read the copies to their left.
        Some(from) => {
            let lateral = |join: Join<'a>| match join.right.kind {
                RelationKind::Subquery { query, .. } if !outer_columns(query, outer).is_empty() => {
                    let kind = RelationKind::Subquery { query, lateral: true };
                    Join { right: arena.alloc(Relation { kind, ..*join.right }), ..join }
                }
                _ => join,
            };
            let joins = std::iter::once(Join::cross(from.first)).chain(from.joins.iter().copied());
            From { first: values, joins: arena.collect(joins.map(lateral)) }
        }
    };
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
