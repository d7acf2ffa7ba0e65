//! Pipe operators. Each goes into the block before it where clause order allows, and else into a block round that one.

use ir::{JoinKind, Name, Result, Span};

use super::Parser;
use crate::ast::*;

impl<'a> Parser<'a> {
    pub(super) fn pipes(&mut self, mut query: Query<'a>) -> Result<Query<'a>> {
        while self.eat("|>") {
            self.descend()?;
            query = self.pipe(query)?;
        }
        Ok(query)
    }

    fn pipe(&mut self, input: Query<'a>) -> Result<Query<'a>> {
        if let Some(operator) = self.set_operator() {
            let rest = self.arena.slice(&[self.branch(operator, Self::query_primary)?]);
            let is_bare = matches!(input.body, Body::Select(_)) && input.tail.span.is_none();
            let first = if is_bare { input } else { Query::plain(Body::Nested(self.arena.alloc(input)), Span::NONE) };
            return Ok(Query::plain(Body::SetOperation(self.arena.alloc(first), rest), Span::NONE));
        }
        let mut select = self.open_block(input);
        match self.word {
            "SELECT" => {
                self.skip(1);
                self.select_list(&mut select)?;
                self.window_clause(&mut select)?;
            }
            "EXTEND" => {
                self.skip(1);
                let added = self.list(Self::item)?;
                select.items = self.arena.collect(select.items.iter().chain(added).copied());
            }
            "SET" => loop {
                self.skip(1);
                let aliases = self.arena.slice(&[self.name()?]);
                self.expect("=")?;
                let replace = Some(Item { value: self.expr()?, aliases, span: Span::NONE });
                select.items = self.changed_star(Columns { replace, ..Columns::default() });
                if self.word != "," {
                    break;
                }
                self.descend()?;
                select = self.open_block(self.block(select));
            },
            "DROP" => {
                self.skip(1);
                let except = self.list(Self::column_name)?;
                select.items = self.changed_star(Columns { except, ..Columns::default() });
            }
            "WHERE" => {
                self.skip(1);
                if select.filter.is_some() {
                    select = self.block_over(self.block(select), Alias::default());
                }
                select.filter = Some(self.boxed_expr()?);
            }
            "AS" => select = self.table_alias().map(|alias| self.block_over(input, alias))?,
            "AGGREGATE" => self.aggregate_pipe(&mut select)?,
            "ORDER" | "LIMIT" | "OFFSET" | "SORT" | "DISTRIBUTE" | "CLUSTER" => return self.tail_pipe(input),
            "TABLESAMPLE" => {
                let sample = self.sample()?;
                select.from = self.only_source(Relation { sample, ..self.piped(input, Alias::default()) });
                select.filter = None;
            }
            word if self.at_join() || matches!(word, "PIVOT" | "UNPIVOT") => {
                if select.filter.is_some() {
                    select = self.block_over(input, Alias::default());
                }
                select.from = self.sources_after(select.from)?;
            }
            _ => return Err(self.unexpected("a pipe operator")),
        }
        Ok(self.block(select))
    }

    /// The keys come first in the result.
    fn aggregate_pipe(&mut self, select: &mut Select<'a>) -> Result<()> {
        self.skip(1);
        let aggregates = if self.at_all(&["GROUP", "BY"]) { &[] } else { self.list(Self::item)? };
        let refusal = self.untranslated("a position, a grouping set or an order in `AGGREGATE`", "only plain keys are");
        let keys = if self.eat_all(&["GROUP", "BY"]) { self.list(Self::item)? } else { &[] };
        let is_special = |key: &Item<'a>| match key.value.kind {
            Kind::Constant(constant) => constant.integer().is_some(),
            Kind::Call(call) => ["rollup", "cube"].iter().any(|name| name.eq_ignore_ascii_case(call.name.text)),
            _ => false,
        };
        let has_order = |item: &Item<'a>| item.aliases.iter().any(|word| ["asc", "desc"].map(Name::new).contains(word));
        if keys.iter().any(is_special)
            || matches!(self.word, "(" | "WITH" | "GROUP" | "ASC" | "DESC" | "NULLS")
            || keys.iter().chain(aggregates).any(has_order)
        {
            return Err(refusal);
        }
        select.items = self.arena.collect(keys.iter().chain(aggregates).copied());
        select.group_by = Some(self.arena.collect(keys.iter().map(|key| Grouping::Key(key.value))));
        Ok(())
    }

    fn tail_pipe(&mut self, input: Query<'a>) -> Result<Query<'a>> {
        let before = input.tail;
        let only_cuts = matches!(self.word, "LIMIT" | "OFFSET") && before.limit.or(before.offset).is_none();
        let mut query = if before.span.is_none() || only_cuts { input } else { self.block(self.open_block(input)) };
        let tail = self.tail(&mut query.body)?;
        let kept = if only_cuts { before } else { tail };
        Ok(Query { tail: Tail { limit: tail.limit, offset: tail.offset, span: tail.span, ..kept }, ..query })
    }

    fn block(&self, select: Select<'a>) -> Query<'a> {
        Query::plain(Body::Select(self.arena.alloc(select)), Span::NONE)
    }

    /// A block that gives the query's rows, and has no clause after `WHERE`.
    fn open_block(&self, query: Query<'a>) -> Select<'a> {
        match query.body {
            Body::Select(select @ Select { items: [Item { value: Expr { kind: Kind::Star([]), .. }, .. }], .. })
                if query.tail.span.is_none()
                    && !select.distinct
                    && select.group_by.is_none()
                    && select.having.is_none() =>
            {
                Select { clauses: ir::Clauses::default(), ..*select }
            }
            _ => self.block_over(query, Alias::default()),
        }
    }

    fn block_over(&self, query: Query<'a>, alias: Alias<'a>) -> Select<'a> {
        Select { items: self.star_item(), from: self.only_source(self.piped(query, alias)), ..Select::default() }
    }

    fn piped(&self, query: Query<'a>, alias: Alias<'a>) -> Relation<'a> {
        Relation { kind: RelationKind::Piped(self.arena.alloc(query)), alias, sample: None, span: Span::NONE }
    }

    fn only_source(&self, right: Relation<'a>) -> &'a [Source<'a>] {
        let join = Join { kind: JoinKind::Comma, right, constraint: Constraint::None, span: Span::NONE };
        self.arena.slice(&[Source::Join(self.arena.alloc(join))])
    }

    fn changed_star(&self, columns: Columns<'a>) -> &'a [Item<'a>] {
        self.arena.slice(&[Item::implied(Kind::Columns(self.arena.alloc(columns)))])
    }
}
