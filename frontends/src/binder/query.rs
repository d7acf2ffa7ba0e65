//! Binds queries: `WITH`, set operations, `VALUES`, and the clauses that sort and cut.

use dialects::{Feature, Legacy};
use ir::{
    Body, Branch, Code, Column, Distribution, ExprRef, Name, Projection, Query, Result, Row, Span, Type, ViaKind,
};

use super::scope::{Aliases, Scope, Visible};
use super::{Binder, needs_schema};
use crate::ast::{self, Kind};

impl<'a> Binder<'a> {
    pub(super) fn query(&mut self, query: &ast::Query<'a>) -> Result<&'a Query<'a>> {
        let bound = ir::deeper(|| match query.with {
            [] => self.body(query),
            with => self.with(with, |binder| binder.body(query)),
        })?;
        Ok(self.arena.alloc(Query { span: query.span, ..bound }))
    }

    fn body(&mut self, query: &ast::Query<'a>) -> Result<Query<'a>> {
        let body = match query.body {
            ast::Body::Select(select) => self.select(select, &query.tail)?,
            ast::Body::SetOperation(first, rest) => {
                self.set_operation(first, rest).and_then(|body| self.tail_over(body, &query.tail))?
            }
            ast::Body::Values(rows, alias) => {
                self.values(rows, alias, query.span).and_then(|body| self.tail_over(body, &query.tail))?
            }
            ast::Body::Nested(inner) => {
                let inner = self.query(inner)?;
                self.tail_over(Query::plain(Body::Nested(inner), inner.columns, query.span), &query.tail)?
            }
        };
        if query.tail.with_ties { self.with_ties(body, query.tail.span) } else { Ok(body) }
    }

    /// Copies of the columns, under the listed names if there are any.
    pub(super) fn renamed(
        &mut self,
        columns: &[Column<'a>],
        names: &[Name<'a>],
        span: Span,
    ) -> Result<&'a [Column<'a>]> {
        if !names.is_empty() && columns.iter().any(Column::is_rest) {
            return Ok(self.arena.collect(names.iter().map(|&name| self.arena.column(name, Type::Unknown, true))));
        }
        if !names.is_empty() && names.len() != columns.len() {
            return Err(
                Code::Invalid.at(span, format!("{} names are given for {} columns", names.len(), columns.len()))
            );
        }
        let copies =
            self.arena.collect(columns.iter().enumerate().map(|(position, column)| match names.get(position) {
                Some(&name) => self.arena.column(name, column.ty, column.nullable),
                None => self.arena.copy_column(column),
            }));
        if !(self.padded.is_empty() && self.origins.is_empty()) {
            for (column, copy) in columns.iter().zip(copies) {
                if let Some(&length) = self.padded.get(&column.id) {
                    self.padded.insert(copy.id, length);
                }
                let origin =
                    self.origins.get(&column.id).and_then(|origin| columns.iter().position(|c| c.id == *origin));
                self.origins.extend(origin.map(|position| (copy.id, copies[position].id)));
            }
        }
        Ok(copies)
    }

    fn set_operation(&mut self, first: &ast::Query<'a>, rest: &[ast::Branch<'a>]) -> Result<Query<'a>> {
        let mut first = self.query(first)?;
        let mut types: Vec<_> = first.columns.iter().map(|column| column.ty).collect();
        let mut branches: Vec<Branch<'a>> = Vec::with_capacity(rest.len());
        let mut is_open = first.is_open();
        for &ast::Branch { operator, all, query, span } in rest {
            let query = self.query(query)?;
            is_open |= query.is_open();
            if is_open {
                types.fill(Type::Unknown);
            } else if query.columns.len() != types.len() {
                let message =
                    format!("this side has {} columns and the first has {}", query.columns.len(), types.len());
                return Err(Code::Invalid.at(query.span, message));
            } else {
                let widen = |(&ty, column): (&Type<'a>, &Column<'a>)| {
                    self.common_type([ty, column.ty].into_iter(), "the columns that this operator lines up", span)
                };
                let wider = types.iter().zip(query.columns).map(widen).collect::<Result<Vec<_>>>()?;
                // Text shows the type that a value had reached, so earlier conversions happen first.
                let turns_to_text = |column: usize| {
                    let converted =
                        |query: &Query<'a>| ![Type::Null, types[column]].contains(&query.columns[column].ty);
                    wider[column] == Type::String
                        && types[column] != Type::String
                        && (converted(first) || branches.iter().any(|branch| converted(branch.query)))
                };
                if (0..types.len()).any(turns_to_text) {
                    first = self.arena.alloc(self.combined(first, &std::mem::take(&mut branches), &types));
                }
                types = wider;
            }
            branches.push(Branch { operator, all, query, span });
        }
        Ok(self.combined(first, &branches, &types))
    }

    fn combined(&self, first: &'a Query<'a>, rest: &[Branch<'a>], types: &[Type<'a>]) -> Query<'a> {
        let coerced = |query: &'a Query<'a>| self.coerce_query(query, types);
        let first = coerced(first);
        let rest = self.arena.collect(rest.iter().map(|branch| Branch { query: coerced(branch.query), ..*branch }));
        let columns =
            self.arena.collect(first.columns.iter().zip(types).enumerate().map(|(position, (column, &ty))| {
                let nullable =
                    column.nullable || rest.iter().any(|b| b.query.columns.get(position).is_none_or(|c| c.nullable));
                Column { ty, nullable: nullable || ty == Type::Unknown, ..self.arena.copy_column(column) }
            }));
        let span = rest.last().map_or(first.span, |last| first.span.to(last.query.span));
        Query::plain(Body::SetOperation(first, rest), columns, span)
    }

    fn values(&mut self, rows: &[ast::Expr<'a>], alias: &ast::Alias<'a>, span: Span) -> Result<Query<'a>> {
        let arena = self.arena;
        let (rows, _) = self.in_scope(Scope::default(), |binder| {
            arena.try_collect(rows.iter().map(|row| {
                let values = match row.kind {
                    Kind::Row(items) => arena.try_collect(items.iter().map(|item| binder.expr(&item.value)))?,
                    _ => arena.slice(&[arena.alloc(ir::Expr { parens: 0, ..*binder.expr(row)? })]),
                };
                Ok(Row { values, span: row.span })
            }))
        })?;
        let width = rows[0].values.len();
        if let Some(row) = rows.iter().find(|row| row.values.len() != width) {
            return Err(Code::Invalid
                .at(row.span, format!("this row has {} values and the first has {width}", row.values.len())));
        }
        let columns = arena.try_collect((0..width).map(|position| {
            let values = rows.iter().map(|row| row.values[position]);
            let ty = self.common_type(values.clone().map(|value| value.ty), "the values of a column", span)?;
            let (name, named) = match self.has(Feature::StandardConstructors) {
                true => self.session.semantics.column_name(arena, rows[0].values[position], position),
                false => (Name::new(arena.format(format_args!("col{}", position + 1))), true),
            };
            Ok(Column {
                named,
                ..arena.column(name, ty, values.into_iter().any(|value| self.coerce(value, ty).nullable))
            })
        }))?;
        let rows = arena.collect(rows.iter().map(|row| Row {
            values: arena.collect(row.values.iter().zip(columns).map(|(value, c)| self.coerce(value, c.ty))),
            ..*row
        }));
        Ok(Query::plain(Body::Values(rows), self.renamed(columns, alias.columns, span)?, span))
    }

    /// Adds clauses that see only the query's output.
    fn tail_over(&mut self, query: Query<'a>, tail: &ast::Tail<'a>) -> Result<Query<'a>> {
        if tail.span.is_none() {
            return Ok(query);
        }
        let mut scope = Scope::of(Visible::new(self.arena, &[], query.columns));
        scope.items =
            query.columns.iter().map(|column| Projection::new(self.arena.reference(column), *column)).collect();
        Ok(self.in_scope(scope, |binder| binder.tail(query, tail))?.0)
    }

    /// Adds `ORDER BY` and what follows it, in the scope of the query's body.
    pub(super) fn tail(&mut self, query: Query<'a>, tail: &ast::Tail<'a>) -> Result<Query<'a>> {
        if tail.span.is_none() {
            return Ok(query);
        }
        let arena = self.arena;
        self.with_aliases(Aliases::Output, |binder| {
            let distribution = Distribution {
                distribute_by: binder.exprs(tail.distribute_by)?,
                sort_by: binder.order_by(tail.sort_by, query.columns)?,
                span: tail.distribution,
            };
            Ok(Query {
                order_by: binder.order_by(tail.order_by, query.columns)?,
                distribution: (!distribution.span.is_none()).then(|| arena.alloc(distribution)),
                limit: tail.limit.map(|count| binder.row_count(count)).transpose()?,
                offset: tail.offset.map(|count| binder.row_count(count)).transpose()?,
                ..query
            })
        })
    }

    fn order_by(&mut self, keys: &[ast::SortKey<'a>], output: &[Column<'a>]) -> Result<&'a [ir::SortKey<'a>]> {
        let arena = self.arena;
        if let [key] = keys
            && self.is_keyword_all(&key.value)
        {
            if output.iter().any(Column::is_rest) {
                return Err(needs_schema(key.span, "the columns that `ALL` stands for are not known"));
            }
            return arena.try_collect(output.iter().map(|column| self.sort_key(arena.reference(column), key)));
        }
        arena.try_collect(keys.iter().map(|key| {
            let value = match self.ordinal(
                &key.value,
                self.settings().order_by_ordinal || self.session.dialect.keeps(Legacy::PositionsEverywhere),
                output.iter(),
            )? {
                Some((position, column)) => {
                    self.through(arena.reference(column), ViaKind::Ordinal(position), key.value.span)
                }
                None => self.expr(&key.value)?,
            };
            self.sort_key(value, key)
        }))
    }

    /// Whether this is the word `ALL`, and no column has that name.
    pub(super) fn is_keyword_all(&mut self, expr: &ast::Expr<'a>) -> bool {
        matches!(expr.kind, Kind::Name([name]) if name.text.eq_ignore_ascii_case("all"))
            && self.has(Feature::KeyAll)
            && self.expr(expr).map_or(true, |value| value.ty == Type::Unknown)
    }

    /// The position and output column that a bare integer stands for.
    pub(super) fn ordinal<'c>(
        &self,
        expr: &ast::Expr<'a>,
        enabled: bool,
        output: impl ExactSizeIterator<Item = &'c Column<'a>> + Clone,
    ) -> Result<Option<(u32, &'c Column<'a>)>> {
        let Kind::Constant(constant) = expr.kind else { return Ok(None) };
        let Some(position) = constant.integer().filter(|_| enabled && constant.ty == Type::Int) else {
            return Ok(None);
        };
        let index = usize::try_from(position - 1).ok();
        if output.clone().take(index.map_or(0, |index| index + 1)).any(Column::is_rest) {
            return Err(needs_schema(expr.span, "the column at this position is not known"));
        }
        match index.and_then(|index| output.clone().nth(index)) {
            Some(column) => Ok(Some((position as u32, column))),
            None => {
                Err(Code::Invalid.at(expr.span, format!("there is no column {position}: the last is {}", output.len())))
            }
        }
    }

    fn row_count(&mut self, expr: &ast::Expr<'a>) -> Result<ExprRef<'a>> {
        let count = self.expr(expr)?;
        if count.ty == Type::BigInt && count.integer().is_some_and(|count| count > 0) {
            let error = Code::NotTranslated.at(expr.span, "a number of rows that is a `BIGINT` is not translated");
            return Err(error
                .because("most engines take only an `INT`")
                .help("leave the clause out, or lower the number"));
        }
        if !count.is_constant()
            || !matches!(count.ty, Type::Int | Type::Unknown)
            || count.integer().is_some_and(|n| n < 0)
        {
            return Err(Code::Invalid.at(expr.span, "a number of rows must be a constant `INT` that is not negative"));
        }
        Ok(count)
    }
}
