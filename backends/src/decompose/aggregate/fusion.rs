//! Array functions of a group's list, which can work on the rows instead.

use ir::op::{AggregateOp, CollectionOp};
use ir::*;

use super::{Block, all_present, field};

/// What a target does badly or not at all on an array.
#[derive(Clone, Copy)]
pub struct Lacks {
    pub lambdas: bool,
    /// A field of each struct, and a map of pairs.
    pub fields: bool,
    /// Leaving the NULLs out of a sorted list.
    pub skipping: bool,
    /// Whether the rows must be sorted instead, or `None` if they may not be. It gets the order, and whether the values
    /// are known to be distinct.
    pub sort: fn(&SortKey<'_>, bool) -> Option<bool>,
}

/// A list on its way to being one aggregate.
#[derive(Clone, Copy)]
struct Gathered<'a> {
    value: ExprRef<'a>,
    /// What the author collects. Rows in which it is NULL do not count.
    collected: ExprRef<'a>,
    filter: Option<ExprRef<'a>>,
    order: Option<SortKey<'a>>,
    /// What the rows must differ in.
    distinct: Option<ExprRef<'a>>,
    /// Whether the target could not have applied the functions so far.
    is_needed: bool,
}

impl<'a> Block<'a, '_> {
    /// Replaces the outermost expressions in `value` that are one list of the group's rows.
    pub fn fuse_lists(&mut self, value: ExprRef<'a>, lacks: Lacks) {
        let arena = self.cx.arena;
        value.walk(&mut |node| {
            if !node.traits.has(Traits::AGGREGATE) || self.is_replaced(node) {
                return false;
            }
            let is_map = lacks.fields && node.is(CollectionOp::MapFromEntries);
            let list = self.gathered(if is_map { node.args[0] } else { node }, lacks);
            let Some(list) = list.filter(|list| list.is_needed || is_map) else { return true };
            let keys = self.group_keys();
            if keys.is_none() && (list.order.is_some() || list.distinct.is_some()) {
                return true;
            }
            // Taking the NULLs out afterwards is shorter, where they can still be told.
            let present = all_present(self.cx, &[list.collected]);
            let compacts = present.is_some() && std::ptr::eq(list.value, list.collected) && !list.value.ty.is_nested();
            let rows = arena.and(arena.collect(list.filter.into_iter().chain(present.filter(|_| !compacts))));
            let first = list.distinct.zip(keys).map(|(value, keys)| self.is_first(keys, rows, &[value], &[]));
            let filter = arena.and(arena.collect(rows.into_iter().chain(first)));
            let of = |value: ExprRef<'a>| {
                let within_group = arena.slice(list.order.as_slice());
                let ignore_nulls = compacts && !lacks.skipping;
                let aggregate =
                    Aggregate { filter, within_group, ignore_nulls, ..Aggregate::plain(AggregateOp::ListWithNulls) };
                let kind = ExprKind::Aggregate(arena.alloc(aggregate));
                arena.alloc(
                    Expr::new(kind, arena.slice(&[value]), Type::Array(arena.alloc(value.ty))).nullable_if(false),
                )
            };
            let new = match (node.kind, list.value.ty) {
                (ExprKind::Call { on_error, spelling, .. }, Type::Struct(fields)) if is_map => {
                    let lists = arena.collect((0..fields.len()).map(|position| of(field(arena, list.value, position))));
                    let op = CollectionOp::MapFromArrays.into();
                    arena.alloc(node.rebuilt(ExprKind::Call { op, on_error, spelling }, lists))
                }
                _ if compacts && lacks.skipping => arena.call(CollectionOp::Compact, &[of(list.value)], node.ty),
                _ => of(list.value),
            };
            self.replaced.push((node, new));
            false
        });
    }

    fn gathered(&self, list: ExprRef<'a>, lacks: Lacks) -> Option<Gathered<'a>> {
        let arena = self.cx.arena;
        let and = |filter: Option<ExprRef<'a>>, other| arena.and(arena.collect(filter.into_iter().chain(other)));
        if let Some(aggregate) = list.aggregate() {
            let is_list = matches!(aggregate.op, AggregateOp::List | AggregateOp::Set) && aggregate.over.is_none();
            let value = *list.args.first().filter(|value| is_list && !value.traits.has(Traits::VOLATILE))?;
            let distinct = (aggregate.distinct || aggregate.op == AggregateOp::Set).then_some(value);
            return Some(Gathered {
                value,
                collected: value,
                filter: aggregate.filter,
                order: None,
                distinct,
                is_needed: false,
            });
        }
        let inner = || deeper(|| self.gathered(list.args.first()?, lacks));
        let op = match list.kind {
            ExprKind::Field(name) => {
                let inner = inner()?;
                let Type::Struct(fields) = inner.value.ty else { return None };
                let value = field(arena, inner.value, fields.iter().position(|field| field.name == name)?);
                return Some(Gathered { value, is_needed: inner.is_needed || lacks.fields, ..inner });
            }
            ExprKind::Call { op: Op::Collection(op), .. } => op,
            _ => return None,
        };
        let inner = inner()?;
        Some(match op {
            CollectionOp::Sort { nulls_are_smallest } => {
                let descending = !list.args.get(1).map_or(Some(true), |ascending| ascending.boolean())?;
                let (value, nulls_first) = (inner.value, nulls_are_smallest != descending);
                let order = SortKey { value, descending, nulls_first, span: Span::NONE };
                let is_distinct = inner.distinct.is_some_and(|distinct| distinct.same_as(value));
                Gathered {
                    order: Some(order),
                    is_needed: (lacks.sort)(&order, is_distinct)? || inner.is_needed,
                    ..inner
                }
            }
            CollectionOp::Reverse => Gathered { order: Some(inner.order?.reversed()), is_needed: true, ..inner },
            CollectionOp::Transform => Gathered {
                value: self.applied(list.args[1], inner.value)?,
                is_needed: inner.is_needed || lacks.lambdas,
                ..inner
            },
            CollectionOp::Filter => {
                let filter = and(inner.filter, Some(self.applied(list.args[1], inner.value)?));
                Gathered { filter, is_needed: inner.is_needed || lacks.lambdas, ..inner }
            }
            _ => return None,
        })
    }

    /// The body of a lambda of one parameter, with `value` in its place.
    fn applied(&self, lambda: ExprRef<'a>, value: ExprRef<'a>) -> Option<ExprRef<'a>> {
        let ExprKind::Lambda([parameter]) = lambda.kind else { return None };
        let (arena, body) = (self.cx.arena, lambda.args[0]);
        let is_parameter = |node: ExprRef<'a>| node.column_id() == Some(parameter.id);
        // A key that the group's set lacks is NULL for the lambda, but not in the rows.
        let reads_keys = body.any(|node| matches!(node.kind, ExprKind::Column(_)) && !is_parameter(node));
        if body.traits.has(Traits::AGGREGATE | Traits::WINDOW | Traits::VOLATILE)
            || (reads_keys && self.select.has_grouping_sets())
        {
            return None;
        }
        Some(body.rewrite(arena, &mut |node| match (node.kind, value.ty) {
            (ExprKind::Field(name), Type::Struct(fields)) if is_parameter(node.args[0]) => {
                Some(field(arena, value, fields.iter().position(|field| field.name == name)?))
            }
            _ => is_parameter(node).then_some(value),
        }))
    }
}
