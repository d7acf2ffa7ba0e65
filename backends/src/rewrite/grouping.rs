//! Grouping sets in the forms that the target takes.

use dialects::capabilities::GroupingSets;
use ir::op::{AggregateOp, CollectionOp, Comparison, LogicOp};
use ir::*;

use super::order::sorted_outside;
use super::output::{by_outputs, reads_input};
use super::sets::union_all;
use super::{map_outputs, one_row, with_block, with_input_columns};
use crate::lower::{Lowering, Naming};

const MOST_SETS: usize = 4096;

/// A block's distinct keys, and for each of its grouping sets whether it has each key.
pub struct Sets<'a> {
    pub keys: Vec<ExprRef<'a>>,
    index: ExprIndex<'a>,
    pub members: Vec<Vec<bool>>,
}

impl<'a> Sets<'a> {
    /// `None` if there are too many.
    fn of(select: &Select<'a>) -> Option<Self> {
        let mut index = ExprIndex::default();
        let keys: Vec<_> = select.keys().into_iter().filter(|key| index.insert(key)).collect();
        let mut sets = Sets { keys, index, members: Vec::new() };
        sets.members = sets.product(select.grouping?)?;
        Some(sets)
    }

    fn set(&self, items: &[Grouping<'a>]) -> Vec<bool> {
        let mut set = vec![false; self.keys.len()];
        Grouping::keys(items).into_iter().filter_map(|key| self.index.position(key)).for_each(|key| set[key] = true);
        set
    }

    fn product(&self, items: &[Grouping<'a>]) -> Option<Vec<Vec<bool>>> {
        items.iter().try_fold(vec![self.set(&[])], |sets, item| {
            let others = self.of_item(item).filter(|others| others.len() * sets.len() <= MOST_SETS)?;
            let both = |a: &[bool], b: &[bool]| a.iter().zip(b).map(|(a, b)| a | b).collect();
            Some(sets.iter().flat_map(|a| others.iter().map(move |b| both(a, b))).collect())
        })
    }

    fn of_item(&self, item: &Grouping<'a>) -> Option<Vec<Vec<bool>>> {
        Some(match *item {
            Grouping::Key(_) | Grouping::Set(_) => vec![self.set(&[*item])],
            Grouping::Rollup(items) | Grouping::Sets(items) if items.len() > MOST_SETS => return None,
            Grouping::Rollup(items) => (0..=items.len()).rev().map(|length| self.set(&items[..length])).collect(),
            Grouping::Cube(items) if items.len() > MOST_SETS.ilog2() as usize => return None,
            Grouping::Cube(items) => {
                let chosen = |mask: usize| items.iter().enumerate().filter(move |(bit, _)| mask >> bit & 1 == 0);
                let set = |mask| self.set(&chosen(mask).map(|(_, &item)| item).collect::<Vec<_>>());
                (0..1 << items.len()).map(set).collect()
            }
            Grouping::Sets(items) => items.iter().try_fold(Vec::new(), |mut sets, item| {
                sets.extend(deeper(|| self.of_item(item))?);
                (sets.len() <= MOST_SETS).then_some(sets)
            })?,
        })
    }

    pub fn is_key(&self, node: ExprRef<'a>) -> bool {
        self.index.position(node).is_some()
    }

    pub fn has_repeats(&self) -> bool {
        let mut seen = rustc_hash::FxHashSet::default();
        !self.members.iter().all(|set| seen.insert(set))
    }

    /// What a call of `grouping` or `grouping_id` gives for a set.
    fn bits(&self, call: ExprRef<'a>, set: &[bool]) -> i64 {
        let lacks = |key: &ExprRef<'a>| !self.index.position(key).is_some_and(|position| set[position]);
        let keys = if call.args.is_empty() { &self.keys } else { call.args };
        keys.iter().fold(0, |bits, key| bits << 1 | i64::from(lacks(key)))
    }

    /// The query and its block with each key, by its position, and each `grouping` call replaced.
    fn replace(
        &self,
        arena: &'a Arena,
        (query, select): (&Query<'a>, &Select<'a>),
        key: impl Fn(usize) -> ExprRef<'a>,
        call: impl Fn(ExprRef<'a>) -> ExprRef<'a>,
    ) -> (Query<'a>, Select<'a>) {
        let mut replace = |node: ExprRef<'a>| match node.aggregate().filter(|call| call.over.is_none()) {
            Some(Aggregate { op: AggregateOp::Grouping | AggregateOp::GroupingId, .. }) => Some(call(node)),
            Some(_) => Some(node),
            None => self.index.position(node).map(|position| arena.alloc(key(position).at(node.place()))),
        };
        map_outputs(arena, query, select, |value| value.rewrite(arena, &mut replace))
    }
}

pub fn rewrite<'a>(
    cx: &mut Lowering<'a>,
    query: &Query<'a>,
    select: &Select<'a>,
    naming: Naming,
) -> Result<Option<Query<'a>>> {
    let (arena, can) = (cx.arena, cx.capabilities);
    let Some(items) = select.grouping.filter(|_| select.has_grouping_sets()) else { return Ok(None) };
    let sets = Sets::of(select)
        .ok_or_else(|| Code::Limit.at(select.clauses.group_by, format!("there are over {MOST_SETS} grouping sets")))?;
    let is_one_set = items.iter().all(|item| matches!(item, Grouping::Key(_) | Grouping::Set(_)));
    let empty_sets = sets.members.iter().filter(|set| !set.contains(&true)).count();
    let is_misplanned = cx.misplans_sets(select, &sets, naming);
    if !is_one_set && empty_sets > 0 && select.totals_no_rows != (can.totals_no_rows && !is_misplanned) {
        let block = Select { totals_no_rows: !select.totals_no_rows, ..*select };
        return Ok(Some(match select.totals_no_rows {
            _ if cx.assumes(Assumption::NonEmptyRollups) => with_block(arena, query, block),
            true => with_total(cx, query, select, &sets, empty_sets),
            false => with_block(arena, query, with_rows(arena, block, Comparison::Greater)),
        }));
    }
    let is_flat = |item: &Grouping<'a>| match *item {
        Grouping::Rollup(items) | Grouping::Cube(items) => items.iter().all(|item| matches!(item, Grouping::Key(_))),
        Grouping::Sets(items) => items.iter().all(|item| matches!(item, Grouping::Key(_) | Grouping::Set(_))),
        _ => true,
    };
    let fits = match can.grouping_sets {
        GroupingSets::Listed | GroupingSets::Single => items.len() == 1 && is_flat(&items[0]),
        GroupingSets::OfColumns => items.iter().all(is_flat),
        GroupingSets::Any => true,
    };
    Ok(if is_one_set {
        let bits = |call| typed(arena, sets.bits(call, &sets.members[0]), call.ty);
        let (query, block) = sets.replace(arena, (query, select), |position| sets.keys[position], bits);
        let grouping = Some(arena.collect(sets.keys.iter().map(|&key| Grouping::Key(key))));
        Some(with_block(arena, &query, Select { grouping, ..block }))
    } else if is_misplanned {
        Some(by_copies(cx, query, select, &sets))
    } else if !fits {
        let keys = |set: &[bool]| arena.collect(sets.keys.iter().zip(set).filter(|it| *it.1).map(|it| *it.0));
        let listed = Grouping::Sets(arena.collect(sets.members.iter().map(|set| Grouping::Set(keys(set)))));
        Some(with_block(arena, query, Select { grouping: Some(arena.slice(&[listed])), ..*select }))
    } else if can.grouping_sets == GroupingSets::OfColumns {
        of_columns(cx, query, select, &sets)?
    } else {
        None
    })
}

fn typed<'a>(arena: &'a Arena, value: i64, ty: Type<'a>) -> ExprRef<'a> {
    arena.literal(Literal::Integer(value), ty)
}

/// The block with only the groups whose number of rows compares so with 0.
fn with_rows<'a>(arena: &'a Arena, block: Select<'a>, how: Comparison) -> Select<'a> {
    let count = arena.alloc(arena.aggregate(AggregateOp::Count, &[], Type::BigInt).nullable_if(false));
    let zero = arena.coerce(arena.integer(0), Type::BigInt, CastError::Lenient);
    let test = arena.call(LogicOp::Compare(how), &[count, zero], Type::Boolean);
    Select { having: arena.and(&[block.having.as_slice(), &[test]].concat()), ..block }
}

/// Adds the grand totals of no rows, for a target that gives none.
fn with_total<'a>(
    cx: &mut Lowering<'a>,
    query: &Query<'a>,
    select: &Select<'a>,
    sets: &Sets<'a>,
    copies: usize,
) -> Query<'a> {
    let (arena, query) = (cx.arena, by_outputs(cx.arena, query));
    if query.order_by.iter().any(|key| reads_input(&query, key.value)) {
        return sorted_outside(cx, &query);
    }
    let none = sets.set(&[]);
    let null = |position: usize| arena.null(sets.keys[position].ty);
    let (_, total) = sets.replace(arena, (&query, select), null, |call| typed(arena, sets.bits(call, &none), call.ty));
    let total =
        with_rows(arena, Select { grouping: Some(&[]), clauses: Clauses::default(), ..total }, Comparison::Equal);
    let total = total.map_projections(arena, |item| Projection::new(item.value, item.column));
    let [first, total] =
        [Select { totals_no_rows: false, ..*select }, total].map(|it| arena.alloc(Query::of(arena, it, Span::NONE)));
    let rest = arena.collect(std::iter::repeat_n(union_all(total), if select.distinct { 1 } else { copies }));
    Query { body: Body::SetOperation(first, rest), distribution: None, ..query }
}

/// Computes in a subquery each key of a set that is not a column.
fn of_columns<'a>(
    cx: &mut Lowering<'a>,
    query: &Query<'a>,
    select: &Select<'a>,
    sets: &Sets<'a>,
) -> Result<Option<Query<'a>>> {
    let arena = cx.arena;
    let is_computed = |key: ExprRef<'a>| !matches!(key.kind, ExprKind::Column(_));
    let items = select.grouping.unwrap_or_default();
    let in_sets = items.iter().filter(|item| !matches!(item, Grouping::Key(_)));
    if !in_sets.flat_map(|item| Grouping::keys(&[*item])).any(is_computed) {
        return Ok(None);
    }
    let mut extra = Vec::new();
    let mut as_column = |&key: &ExprRef<'a>| {
        if !is_computed(key) {
            return key;
        }
        let alias = select.projections().find(|item| item.aliased && item.value.same_as(key)).map(|it| it.column.name);
        let is_free = |name: &Name<'a>| !select.from.is_some_and(|from| super::input::may_have(&from, *name));
        let column = arena.column(alias.filter(is_free).unwrap_or_else(|| cx.fresh_name("group_key")), key.ty, true);
        extra.push(Projection::new(arena.alloc(Expr { via: None, ..*key }), column));
        arena.reference(&column)
    };
    let columns: Vec<_> = sets.keys.iter().map(&mut as_column).collect();
    let column = |key: ExprRef<'a>| sets.index.position(key).map_or(key, |position| columns[position]);
    let call = |call: ExprRef<'a>| arena.alloc(call.with_args(arena.collect(call.args.iter().map(|key| column(key)))));
    let (query, block) = sets.replace(arena, (query, select), |position| columns[position], call);
    let grouping = Some(map_keys(arena, items, &|key| arena.alloc(column(key).at(key.place()))));
    let from = block.from.or_else(|| Some(From::of(one_row(cx))));
    with_input_columns(cx, &query, Select { grouping, from, ..block }, &extra).map(Some)
}

pub fn map_keys<'a>(
    arena: &'a Arena,
    items: &[Grouping<'a>],
    map: &dyn Fn(ExprRef<'a>) -> ExprRef<'a>,
) -> &'a [Grouping<'a>] {
    let inner = |items| deeper(|| map_keys(arena, items, map));
    arena.collect(items.iter().map(|item| match *item {
        Grouping::Key(key) => Grouping::Key(map(key)),
        Grouping::Set(keys) => Grouping::Set(arena.collect(keys.iter().map(|key| map(key)))),
        Grouping::Rollup(items) => Grouping::Rollup(inner(items)),
        Grouping::Cube(items) => Grouping::Cube(inner(items)),
        Grouping::Sets(items) => Grouping::Sets(inner(items)),
    }))
}

/// Copies each row once for each set, and groups by the set's number and the keys that the set has.
fn by_copies<'a>(cx: &mut Lowering<'a>, query: &Query<'a>, select: &Select<'a>, sets: &Sets<'a>) -> Query<'a> {
    let arena = cx.arena;
    let numbers: Vec<_> = (0..sets.members.len() as i64).map(|number| arena.integer(number)).collect();
    let column = arena.column(cx.fresh_name("grouping_set"), Type::Int, false);
    let number = arena.reference(&column);
    let key = |(position, &key): (usize, &ExprRef<'a>)| {
        let having = numbers.iter().zip(&sets.members).filter(|(_, set)| set[position]).map(|(&number, _)| number);
        let args: Vec<_> = std::iter::once(number).chain(having).collect();
        let key = arena.alloc(Expr { via: None, ..*key });
        let op = if args.len() == 2 { LogicOp::Compare(Comparison::Equal) } else { LogicOp::In };
        if args.len() > numbers.len() { key } else { arena.case(&[arena.call(op, &args, Type::Boolean), key]) }
    };
    let keys: Vec<_> = sets.keys.iter().enumerate().map(key).collect();
    let call = |call: ExprRef<'a>| {
        let arms =
            numbers.iter().zip(&sets.members).flat_map(|(&n, set)| [n, typed(arena, sets.bits(call, set), call.ty)]);
        let args = arena.collect(std::iter::once(number).chain(arms));
        arena.alloc(Expr::new(ExprKind::Case { operand: true }, args, call.ty).nullable_if(false))
    };
    let (query, block) = sets.replace(arena, (query, select), |position| keys[position], call);
    let array = arena.call(CollectionOp::Array, &numbers, Type::Array(&Type::Int));
    let op = GeneratorOp::Explode { position: false };
    let generator = arena.alloc(Generator { op, args: arena.slice(&[array]), outer: false, span: Span::NONE });
    let copies = arena.alloc(Relation::new(RelationKind::Generator(generator), arena.slice(&[column])));
    let from = block.from.unwrap_or_else(|| From::of(one_row(cx))).joined(arena, Join::cross(copies));
    let grouping = Some(arena.collect(std::iter::once(number).chain(keys).map(Grouping::Key)));
    cx.take_care();
    with_block(arena, &query, Select { from: Some(from), grouping, ..block })
}
