//! Visiting, comparing and rewriting expressions and queries.

use std::hash::{Hash, Hasher};

use crate::*;

impl<'a> Expr<'a> {
    /// Visits the arguments, and an aggregate's filter and keys. It does not enter subqueries.
    #[inline]
    pub fn for_each_child(&self, mut visit: impl FnMut(ExprRef<'a>)) {
        self.args.iter().for_each(|arg| visit(arg));
        if let ExprKind::Aggregate(aggregate) = self.kind {
            aggregate.clause_values().for_each(visit);
        }
    }

    /// Visits this node and those below it, parents first. `visit` says whether to go below a node.
    pub fn walk(&'a self, visit: &mut impl FnMut(ExprRef<'a>) -> bool) {
        if visit(self) && self.size > 1 {
            deeper(|| self.for_each_child(|child| child.walk(visit)));
        }
    }

    /// Whether this node or one below it passes the test.
    pub fn any(&'a self, test: impl Fn(ExprRef<'a>) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |node| {
            found = found || test(node);
            !found
        });
        found
    }

    /// Visits every column reference, those in subqueries too.
    pub fn for_each_column(&'a self, visit: &mut dyn FnMut(ExprRef<'a>, &'a ColumnRef<'a>)) {
        self.walk(&mut |node| {
            match node.kind {
                ExprKind::Column(column) => visit(node, column),
                ExprKind::Subquery(_, query) => query.for_each_expr(&mut |inner| inner.for_each_column(visit)),
                _ => {}
            }
            true
        });
    }

    /// Whether two expressions compute the same thing, however they were spelled.
    pub fn same_as(&self, other: &Expr<'a>) -> bool {
        if std::ptr::eq(self, other) {
            return true;
        }
        if self.size != other.size || self.ty != other.ty || self.args.len() != other.args.len() {
            return false;
        }
        use ExprKind::*;
        let same_kind = match (self.kind, other.kind) {
            (Literal(a), Literal(b)) => a == b,
            (Pattern(a), Pattern(b)) => a == b,
            (Template { text: a, .. }, Template { text: b, .. }) => a == b,
            (Column(a), Column(b)) if a.id.is_some() => a.id == b.id,
            (Column(a), Column(b)) => {
                let unqualified = a.qualifier.is_empty() || b.qualifier.is_empty();
                b.id.is_none() && a.name == b.name && (unqualified || a.qualifier.last() == b.qualifier.last())
            }
            (Call { op: a, on_error: x, .. }, Call { op: b, on_error: y, .. }) => a == b && x == y,
            (Cast { on_error: a, .. }, Cast { on_error: b, .. }) => a == b,
            (Field(a), Field(b)) => a == b,
            (Case { operand: a }, Case { operand: b }) => a == b,
            (Aggregate(a), Aggregate(b)) => a.same_as(b),
            (Subquery(x, a), Subquery(y, b)) => x == y && std::ptr::eq(a, b),
            (Lambda(a), Lambda(b)) => return same_lambda((a, self.args[0]), (b, other.args[0])),
            _ => false,
        };
        same_kind && deeper(|| self.args.iter().zip(other.args).all(|(a, b)| a.same_as(b)))
    }

    /// A hash of the top few levels, equal for expressions that are the [same](Expr::same_as).
    pub fn fingerprint(&self) -> u64 {
        fn mix(expr: &Expr<'_>, depth: u32, state: &mut rustc_hash::FxHasher) {
            expr.size.hash(state);
            match expr.kind {
                ExprKind::Column(column) => column.name.hash(state),
                ExprKind::Literal(Literal::Integer(value)) => value.hash(state),
                ExprKind::Literal(Literal::String(text)) => text.hash(state),
                ExprKind::Pattern(pattern) => pattern.hash(state),
                ExprKind::Lambda(_) => {}
                _ if depth > 0 => expr.args.iter().take(4).for_each(|arg| mix(arg, depth - 1, state)),
                _ => {}
            }
        }
        let mut state = rustc_hash::FxHasher::default();
        mix(self, 3, &mut state);
        state.finish()
    }

    /// This node over other arguments.
    pub fn with_args(&self, args: &'a [ExprRef<'a>]) -> Expr<'a> {
        self.rebuilt(self.kind, args)
    }

    /// Another node in this one's place, with its type.
    pub fn rebuilt(&self, kind: ExprKind<'a>, args: &'a [ExprRef<'a>]) -> Expr<'a> {
        let Expr { nullable, span, parens, via, .. } = *self;
        Expr { nullable, span, parens, via, ..Expr::new(kind, args, self.ty) }
    }

    /// Replaces each outermost node for which `replace` gives another. It does not enter subqueries.
    pub fn rewrite(&'a self, arena: &'a Arena, replace: &mut dyn Replace<'a>) -> ExprRef<'a> {
        if let Some(replacement) = replace(self) {
            return replacement;
        }
        if self.size == 1 {
            return self;
        }
        deeper(|| {
            let args = arena.collect(self.args.iter().map(|arg| arg.rewrite(arena, replace)));
            let kind = match self.kind {
                ExprKind::Aggregate(aggregate) => ExprKind::Aggregate(arena.alloc(aggregate.rewrite(arena, replace))),
                kind => kind,
            };
            arena.alloc(self.rebuilt(kind, args))
        })
    }
}

/// A function that gives a node's replacement, or `None` to look below it.
pub trait Replace<'a>: FnMut(ExprRef<'a>) -> Option<ExprRef<'a>> {}
impl<'a, F: FnMut(ExprRef<'a>) -> Option<ExprRef<'a>>> Replace<'a> for F {}

type Lambda<'a> = (&'a [Column<'a>], ExprRef<'a>);

fn same_lambda<'a>((a_parameters, a): Lambda<'a>, (b_parameters, b): Lambda<'a>) -> bool {
    let scratch = Arena::default();
    let renamed = b.rewrite(&scratch, &mut |node| {
        let position = b_parameters.iter().position(|parameter| Some(parameter.id) == node.column_id())?;
        Some(scratch.reference(a_parameters.get(position)?))
    });
    renamed.same_as(a)
}

impl<'a> Aggregate<'a> {
    /// The expressions in `FILTER`, `WITHIN GROUP` and `OVER`.
    fn clause_values(&self) -> impl Iterator<Item = ExprRef<'a>> {
        let keys = |keys: &'a [SortKey<'a>]| keys.iter().map(|key| key.value);
        let over = self.over.into_iter().flat_map(move |w| w.partition_by.iter().copied().chain(keys(w.order_by)));
        self.filter.into_iter().chain(keys(self.within_group)).chain(over)
    }

    /// Window functions never count as the same: nothing needs them to.
    fn same_as(&self, other: &Aggregate<'a>) -> bool {
        let head = |a: &Aggregate<'a>| (a.op, a.on_error, a.distinct, a.ignore_nulls, a.filter.is_some());
        let directions = |a: &Aggregate<'a>| a.within_group.iter().map(|key| key.descending);
        head(self) == head(other)
            && self.over.or(other.over).is_none()
            && directions(self).eq(directions(other))
            && self.clause_values().zip(other.clause_values()).all(|(a, b)| a.same_as(b))
    }

    fn rewrite(&self, arena: &'a Arena, replace: &mut dyn Replace<'a>) -> Aggregate<'a> {
        Aggregate {
            filter: self.filter.map(|filter| filter.rewrite(arena, replace)),
            within_group: rewrite_keys(self.within_group, arena, replace),
            over: self.over.map(|window| {
                let partition_by = arena.collect(window.partition_by.iter().map(|key| key.rewrite(arena, replace)));
                let order_by = rewrite_keys(window.order_by, arena, replace);
                arena.alloc(Window { name: None, partition_by, order_by, ..*window })
            }),
            ..*self
        }
    }
}

impl<'a> Window<'a> {
    /// Whether two windows partition and sort alike.
    pub fn has_keys_of(&self, other: &Window<'a>) -> bool {
        let same_key = |(a, b): (&SortKey<'a>, &SortKey<'a>)| {
            (a.descending, a.nulls_first) == (b.descending, b.nulls_first) && a.value.same_as(b.value)
        };
        (self.partition_by.len(), self.order_by.len()) == (other.partition_by.len(), other.order_by.len())
            && self.partition_by.iter().zip(other.partition_by).all(|(a, b)| a.same_as(b))
            && self.order_by.iter().zip(other.order_by).all(same_key)
    }
}

impl<'a> SortKey<'a> {
    /// The opposite order, of NULLs too.
    pub fn reversed(&self) -> SortKey<'a> {
        SortKey { descending: !self.descending, nulls_first: !self.nulls_first, ..*self }
    }

    pub fn rewrite(&self, arena: &'a Arena, replace: &mut dyn Replace<'a>) -> SortKey<'a> {
        SortKey { value: self.value.rewrite(arena, replace), ..*self }
    }
}

fn rewrite_keys<'a>(keys: &[SortKey<'a>], arena: &'a Arena, replace: &mut dyn Replace<'a>) -> &'a [SortKey<'a>] {
    arena.collect(keys.iter().map(|key| key.rewrite(arena, replace)))
}

/// What a walk over a query meets.
#[derive(Clone, Copy)]
enum Part<'a> {
    /// The top of an expression.
    Expr(ExprRef<'a>),
    Relation(&'a Relation<'a>),
}

impl<'a> Query<'a> {
    /// Visits the top of every expression of this query and of the queries in its `WITH` and `FROM`.
    pub fn for_each_expr(&self, visit: &mut dyn FnMut(ExprRef<'a>)) {
        self.for_each_part(&mut |part| part.if_expr(visit));
    }

    /// Whether any relation passes the test, in subqueries too.
    pub fn any_relation(&self, test: &dyn Fn(&'a Relation<'a>) -> bool) -> bool {
        let mut found = false;
        self.for_each_part(&mut |part| {
            let inside =
                |node: ExprRef<'a>| matches!(node.kind, ExprKind::Subquery(_, query) if query.any_relation(test));
            found = found
                || match part {
                    Part::Relation(relation) => test(relation),
                    Part::Expr(value) => value.traits.has(Traits::SUBQUERY) && value.any(inside),
                };
        });
        found
    }

    fn for_each_part(&self, visit: &mut dyn FnMut(Part<'a>)) {
        deeper(|| {
            self.with.iter().for_each(|cte| cte.query.for_each_part(visit));
            match self.body {
                Body::Select(select) => {
                    select.from.iter().for_each(|from| from.for_each_part(visit));
                    select.generator().iter().for_each(|relation| relation.for_each_part(visit));
                    let values = select.projections().map(|projection| projection.value);
                    values
                        .chain(select.filter)
                        .chain(select.keys())
                        .chain(select.having)
                        .for_each(|value| visit(Part::Expr(value)));
                }
                Body::SetOperation(first, rest) => {
                    first.for_each_part(visit);
                    rest.iter().for_each(|branch| branch.query.for_each_part(visit));
                }
                Body::Values(rows) => rows.iter().flat_map(|row| row.values).for_each(|value| visit(Part::Expr(value))),
                Body::Nested(query) => query.for_each_part(visit),
            }
            self.order_by.iter().for_each(|key| visit(Part::Expr(key.value)));
        });
    }
}

impl<'a> Part<'a> {
    fn if_expr(self, visit: &mut dyn FnMut(ExprRef<'a>)) {
        if let Part::Expr(value) = self {
            visit(value);
        }
    }
}

impl<'a> From<'a> {
    pub fn for_each_expr(&self, visit: &mut dyn FnMut(ExprRef<'a>)) {
        self.for_each_part(&mut |part| part.if_expr(visit));
    }

    fn for_each_part(&self, visit: &mut dyn FnMut(Part<'a>)) {
        self.relations().for_each(|relation| relation.for_each_part(visit));
        self.joins.iter().filter_map(|join| join.condition).for_each(|condition| visit(Part::Expr(condition)));
    }
}

impl<'a> Relation<'a> {
    pub fn for_each_expr(&'a self, visit: &mut dyn FnMut(ExprRef<'a>)) {
        self.for_each_part(&mut |part| part.if_expr(visit));
    }

    fn for_each_part(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        visit(Part::Relation(self));
        deeper(|| match self.kind {
            RelationKind::Table(_) | RelationKind::Cte(_) | RelationKind::Range { .. } => {}
            RelationKind::Subquery { query, .. } => query.for_each_part(visit),
            RelationKind::Generator(generator) => generator.args.iter().for_each(|arg| visit(Part::Expr(arg))),
            RelationKind::Group(from) => from.for_each_part(visit),
            RelationKind::Pivot(pivot) => {
                pivot.input.for_each_part(visit);
                pivot.aggregates.iter().for_each(|aggregate| visit(Part::Expr(aggregate.value)));
            }
            RelationKind::Unpivot(unpivot) => unpivot.input.for_each_part(visit),
        });
    }
}

/// Expressions, found again by what they compute.
#[derive(Default)]
pub struct ExprIndex<'a> {
    entries: rustc_hash::FxHashMap<u64, Vec<(ExprRef<'a>, usize)>>,
    len: usize,
}

impl<'a> ExprIndex<'a> {
    /// The position at which the same expression was first added.
    pub fn position(&self, expr: &Expr<'a>) -> Option<usize> {
        let candidates = self.entries.get(&expr.fingerprint())?;
        candidates.iter().find(|(known, _)| known.same_as(expr)).map(|&(_, position)| position)
    }

    /// Adds an expression unless the same one is there, and says whether it was new.
    pub fn insert(&mut self, expr: ExprRef<'a>) -> bool {
        let is_new = self.position(expr).is_none();
        if is_new {
            self.push(expr);
        }
        is_new
    }

    pub fn push(&mut self, expr: ExprRef<'a>) {
        self.entries.entry(expr.fingerprint()).or_default().push((expr, self.len));
        self.len += 1;
    }
}

impl<'a> FromIterator<ExprRef<'a>> for ExprIndex<'a> {
    fn from_iter<I: IntoIterator<Item = ExprRef<'a>>>(exprs: I) -> Self {
        let mut index = ExprIndex::default();
        exprs.into_iter().for_each(|expr| index.push(expr));
        index
    }
}
