//! Binds subqueries in expressions.

use dialects::Feature;
use ir::op::LogicOp;
use ir::{
    Code, Expr, ExprKind, ExprRef, Item, Name, Projection, Query, Result, Select, Span, SubqueryKind, Traits, Type,
};

use super::{Binder, needs_schema};
use crate::ast::{self, Kind};

impl<'a> Binder<'a> {
    /// Makes `IN` and `NOT IN` over a subquery false where the standard's are NULL.
    pub(super) fn as_value(&self, value: ExprRef<'a>, negated: bool) -> ExprRef<'a> {
        if value.is_in_subquery() {
            let test = if negated { LogicOp::IsNot(false) } else { LogicOp::Is(true) };
            return self.arena.alloc(self.arena.call(test, &[value], Type::Boolean).at(value.span).nullable_if(false));
        }
        if !matches!(value.op(), Some(ir::Op::Logic(LogicOp::And | LogicOp::Or | LogicOp::Not))) {
            return value;
        }
        let negated = negated != value.is(LogicOp::Not);
        let args = self.arena.collect(value.args.iter().map(|arg| ir::deeper(|| self.as_value(arg, negated))));
        self.arena.alloc(value.with_args(args))
    }

    fn inner_query(&mut self, query: &ast::Query<'a>) -> Result<&'a Query<'a>> {
        self.ctes.barriers += 1;
        let query = self.query(query);
        self.ctes.barriers -= 1;
        query
    }

    pub(super) fn subquery(
        &mut self,
        kind: SubqueryKind,
        subject: &[ast::Expr<'a>],
        query: &ast::Query<'a>,
        span: Span,
    ) -> Result<ExprRef<'a>> {
        let arena = self.arena;
        let mut query = self.inner_query(query)?;
        let mut args = match subject {
            [ast::Expr { kind: Kind::Row(items), .. }] if query.columns.len() > 1 || query.is_open() => {
                arena.try_collect(items.iter().map(|item| self.expr(&item.value)))?
            }
            _ => self.exprs(subject)?,
        };
        let wanted = if kind == SubqueryKind::Scalar { 1 } else { args.len() };
        if kind != SubqueryKind::Exists && !query.is_open() && query.columns.len() != wanted {
            if wanted == 1 && self.has(Feature::StandardConstructors) {
                let error = Code::NotTranslated.at(query.span, "a subquery's columns as one row are not translated");
                return Err(error.help("select them as a `ROW`"));
            }
            let message = format!("this subquery gives {} columns where {wanted} would fit", query.columns.len());
            return Err(Code::Invalid.at(query.span, message));
        }
        if kind == SubqueryKind::In && !query.is_open() {
            let call = self.pending_call(Name::new("in"), &[], span);
            let common = |(arg, column): (&ExprRef<'a>, &ir::Column<'a>)| {
                let compared = || call.semantics.comparison_type(&call, arg.ty, column.ty);
                (!self.has(Feature::TwoValuedIn)).then(compared).flatten().map_or_else(
                    || self.common_type([arg.ty, column.ty].into_iter(), "the two sides of this `IN`", span),
                    Ok,
                )
            };
            let types = arena.try_collect(args.iter().zip(query.columns).map(common))?;
            args = arena.collect(args.iter().zip(types).map(|(arg, &ty)| self.coerce(arg, ty)));
            query = self.coerce_query(query, types);
        }
        let ty = if kind == SubqueryKind::Scalar { query.columns[0].ty } else { Type::Boolean };
        let subquery = Expr::new(ExprKind::Subquery(kind, query), args, ty);
        Ok(arena.alloc(subquery.at(span).nullable_if(kind != SubqueryKind::Exists)))
    }

    /// A comparison with all of a query's values, or with any: one with the extreme value decides it, unless there are
    /// NULLs or no rows.
    pub(super) fn quantified(
        &mut self,
        test: &ast::Quantified<'a>,
        in_filter: bool,
        span: Span,
    ) -> Result<ExprRef<'a>> {
        let (arena, &ast::Quantified { operator, all, .. }) = (self.arena, test);
        let (subject, query) = (self.expr(&test.subject)?, self.inner_query(test.query)?);
        if query.is_open() {
            return Err(needs_schema(query.span, "the column of this subquery is not known"));
        }
        let [column] = query.columns else {
            return Err(Code::Invalid.at(query.span, "this subquery must give one column"));
        };
        let mut is_random = subject.traits.has(Traits::VOLATILE);
        query.for_each_expr(&mut |value| is_random |= value.traits.has(Traits::VOLATILE));
        if is_random {
            return Err(Code::Volatile.at(span, "this comparison would evaluate a random value twice"));
        }
        let apply = |name, args: &[ExprRef<'a>]| self.apply(name, args, Span::NONE);
        let call = self.pending_call(Name::new(operator), &[], span);
        let ty = call.semantics.comparison_type(&call, subject.ty, column.ty).unwrap_or(Type::Unknown);
        let of_rows = |make: &dyn Fn(ExprRef<'a>) -> Result<ExprRef<'a>>| self.aggregated(query, make);
        let extreme = |name| of_rows(&|value| apply(name, &[self.coerce(value, ty)]));
        let against = |value, name| apply(operator, &[value, extreme(name)?]);
        let extreme = match operator {
            "=" | "<>" => {
                let first = if self.has(Feature::NullDiffersFromSome) { extreme("max")? } else { subject };
                apply(if all { "and" } else { "or" }, &[against(first, "min")?, against(subject, "max")?])?
            }
            _ => against(subject, if operator.starts_with('>') == all { "max" } else { "min" })?,
        };
        if in_filter && !all {
            return Ok(arena.alloc(extreme.at(span)));
        }
        let (zero, count) = (arena.integer(0), apply("count", &[])?);
        let is_empty = apply("=", &[of_rows(&|_| Ok(count))?, zero])?;
        let mut arms = vec![is_empty, arena.boolean(all)];
        if column.nullable {
            let nulls = of_rows(&|value| apply("-", &[count, apply("count", &[value])?]))?;
            arms.extend([apply("=", &[nulls, zero])?, extreme]);
            if !in_filter {
                arms.extend([if all { apply("not", &[extreme])? } else { extreme }, arena.boolean(!all)]);
            }
        } else {
            arms.push(extreme);
        }
        Ok(arena.alloc(arena.case(&arms).at(span)))
    }

    /// A subquery that gives an aggregate of the query's one column.
    fn aggregated(
        &self,
        query: &'a Query<'a>,
        make: &dyn Fn(ExprRef<'a>) -> Result<ExprRef<'a>>,
    ) -> Result<ExprRef<'a>> {
        let arena = self.arena;
        let is_plain = |select: &Select<'a>| {
            select.grouping.is_none()
                && select.generator().is_none()
                && !select.projects(Traits::WINDOW | Traits::SUBQUERY)
        };
        let query =
            if query.select().is_some_and(is_plain) && !query.has_tail() { *query } else { query.wrapped(arena) };
        let select = query.select().copied().unwrap_or_default();
        let value = make(select.projections().next().map_or_else(|| arena.null(Type::Null), |item| item.value))?;
        let column = ir::Column { named: false, ..arena.column(Name::new("value"), value.ty, true) };
        let items = arena.slice(&[Item::Value(Projection::new(value, column))]);
        let block = Query::of(arena, Select { items, distinct: false, grouping: Some(&[]), ..select }, Span::NONE);
        let query = arena.alloc(Query { with: query.with, ..block });
        Ok(arena.alloc(Expr::new(ExprKind::Subquery(SubqueryKind::Scalar, query), &[], value.ty)))
    }
}

/// The query without the row that it has for no input, if it is a correlated aggregate without keys.
pub(super) fn total_of_some_rows<'a>(arena: &'a ir::Arena, query: &'a ir::Query<'a>) -> &'a ir::Query<'a> {
    let Some(select) = query.select().filter(|select| select.grouping.is_some_and(<[_]>::is_empty)) else {
        return query;
    };
    let own = || select.from.iter().flat_map(ir::From::relations).flat_map(|relation| relation.columns);
    let is_outer = |node: ExprRef<'a>| node.column_id().is_some_and(|id| own().all(|column| column.id != id));
    if !select.filter.is_some_and(|filter| filter.any(is_outer)) {
        return query;
    }
    let rows = arena.alloc(arena.aggregate(ir::op::AggregateOp::Count, &[], Type::BigInt).nullable_if(false));
    let zero = arena.literal(ir::Literal::Integer(0), Type::BigInt);
    let some = arena.call(LogicOp::Compare(ir::op::Comparison::Greater), &[rows, zero], Type::Boolean);
    let having = arena.and(arena.collect(select.having.into_iter().chain([some])));
    arena.alloc(ir::Query { body: ir::Body::Select(arena.alloc(ir::Select { having, ..*select })), ..*query })
}
