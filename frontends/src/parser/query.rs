//! Queries and query blocks.

use ir::{Hint, Name, Result, SetOperator, Span};

use super::Parser;
use crate::ast::*;
use crate::lexer::Kind as Token;

impl<'a> Parser<'a> {
    pub(super) fn at_query(&self, ahead: usize) -> bool {
        match self.word_ahead(ahead) {
            "SELECT" | "WITH" | "FROM" => true,
            // These two can be columns too.
            "VALUES" | "TABLE" => !matches!(self.word_ahead(ahead + 1), "," | ")" | "." | "[" | "=" | "IS"),
            _ => false,
        }
    }

    /// Whether the parenthesis at `ahead` holds a query, and not an expression or a join that starts with one.
    pub(super) fn at_parenthesized_query(&self, mut ahead: usize) -> bool {
        if self.word_ahead(ahead) != "(" {
            return false;
        }
        for _ in 0..super::MAX_DEPTH {
            ahead += 1;
            if self.word_ahead(ahead) != "(" {
                break;
            }
            let after = self.word_ahead(self.past_parentheses(ahead));
            if !matches!(after, ")" | "UNION" | "EXCEPT" | "MINUS" | "INTERSECT" | "ORDER" | "LIMIT" | "OFFSET") {
                return false;
            }
        }
        self.at_query(ahead)
    }

    pub(super) fn query(&mut self) -> Result<&'a Query<'a>> {
        self.nested(|parser| {
            let start = parser.span();
            let with = if parser.eat("WITH") { parser.list(Self::cte)? } else { &[] };
            let mut body = parser.set_operation(false)?.body;
            let tail = parser.tail(&mut body)?;
            // An ORDER BY after a block in parentheses still sees the block's input.
            if let Body::Nested(inner) = body
                && !tail.order_by.is_empty()
                && inner.with.is_empty()
                && inner.tail.span.is_none()
            {
                body = inner.body;
            }
            Ok(parser.arena.alloc(Query { with, body, tail, span: parser.since(start) }))
        })
    }

    fn cte(&mut self) -> Result<Cte<'a>> {
        let start = self.span();
        let name = self.name()?;
        let lists_columns = self.word == "(" && !self.at_parenthesized_query(0);
        let columns = if lists_columns { self.names_in_parentheses()? } else { &[] };
        self.eat("AS");
        let query = self.parenthesized(Self::query)?;
        Ok(Cte { name, columns, query, span: self.since(start) })
    }

    fn body_only(&self, body: Body<'a>, start: Span) -> &'a Query<'a> {
        self.arena.alloc(Query { with: &[], body, tail: Tail::default(), span: self.since(start) })
    }

    /// A chain of `INTERSECT`s, or a chain of `UNION`s and `EXCEPT`s of those.
    fn set_operation(&mut self, intersections: bool) -> Result<&'a Query<'a>> {
        let operand =
            |parser: &mut Self| if intersections { parser.query_primary() } else { parser.set_operation(true) };
        let first = operand(self)?;
        let mut rest = self.arena.list(0);
        loop {
            let operator = match self.word {
                "INTERSECT" if intersections => SetOperator::Intersect,
                "UNION" if !intersections => SetOperator::Union,
                "EXCEPT" | "MINUS" if !intersections => SetOperator::Except,
                _ if rest.is_empty() => return Ok(first),
                _ => return Ok(self.body_only(Body::SetOperation(first, rest.into_bump_slice()), first.span)),
            };
            let start = self.span();
            self.skip(1);
            let all = !self.eat("DISTINCT") && self.eat("ALL");
            let span = self.since(start);
            rest.push(Branch { operator, all, span, query: operand(self)? });
        }
    }

    fn query_primary(&mut self) -> Result<&'a Query<'a>> {
        let start = self.span();
        let body = match self.word {
            "SELECT" | "FROM" => Body::Select(self.arena.alloc(self.select()?)),
            "VALUES" => self.values()?,
            "TABLE" => {
                self.skip(1);
                let star = Expr { kind: Kind::Star(&[]), span: Span::NONE, parens: 0 };
                let items = self.arena.slice(&[Item { value: star, aliases: &[], span: Span::NONE }]);
                Body::Select(self.arena.alloc(Select { items, from: self.sources()?, ..Select::default() }))
            }
            "(" => Body::Nested(self.parenthesized(Self::query)?),
            "INSERT" | "MERGE" | "UPDATE" | "DELETE" => return Err(self.write_statement()),
            "MAP" | "REDUCE" => return Err(self.script_transform()),
            _ => return Err(self.unexpected("a query")),
        };
        Ok(self.body_only(body, start))
    }

    fn script_transform(&self) -> Box<ir::Diagnostic> {
        self.untranslated("a script transform", "it pipes rows through a program outside the engine")
    }

    pub(super) fn values(&mut self) -> Result<Body<'a>> {
        self.skip(1);
        let rows = self.list(Self::expr)?;
        Ok(Body::Values(rows, self.arena.alloc(self.table_alias()?)))
    }

    fn select(&mut self) -> Result<Select<'a>> {
        let mut select = Select::default();
        self.source_clause(&mut select)?;
        if self.word == "INSERT" {
            return Err(self.write_statement());
        }
        select.clauses.select = self.span();
        self.expect("SELECT")?;
        select.hints = self.hints();
        select.distinct = self.eat("DISTINCT");
        if self.word == "ALL" && !matches!(self.word_ahead(1), "," | "FROM" | "." | "AS") {
            self.skip(1);
        }
        if self.at_all(&["TRANSFORM", "("]) && matches!(self.word_ahead(self.past_parentheses(1)), "USING" | "ROW") {
            return Err(self.script_transform());
        }
        select.items = self.list(Self::item)?;
        if select.from.is_empty() {
            self.source_clause(&mut select)?;
        }
        while self.at_all(&["LATERAL", "VIEW"]) {
            let view = self.lateral_view()?;
            select.from = self.arena.collect(select.from.iter().copied().chain([view]));
        }
        if let Some(span) = self.clause(&["WHERE"]) {
            (select.clauses.filter, select.filter) = (span, Some(self.boxed_expr()?));
        }
        if let Some(span) = self.clause(&["GROUP", "BY"]) {
            select.clauses.group_by = span;
            self.group_by(&mut select)?;
        }
        if let Some(span) = self.clause(&["HAVING"]) {
            (select.clauses.having, select.having) = (span, Some(self.boxed_expr()?));
        }
        self.window_clause(&mut select)?;
        Ok(select)
    }

    fn source_clause(&mut self, select: &mut Select<'a>) -> Result<()> {
        if let Some(span) = self.clause(&["FROM"]) {
            (select.clauses.from, select.from) = (span, self.sources()?);
        }
        Ok(())
    }

    fn window_clause(&mut self, select: &mut Select<'a>) -> Result<()> {
        if let Some(span) = self.clause(&["WINDOW"]) {
            select.clauses.window = span;
            select.windows = self.list(|parser| {
                let name = parser.name()?;
                parser.expect("AS")?;
                Ok((name, parser.over()?))
            })?;
        }
        Ok(())
    }

    /// Hints are advice, so one that does not parse is kept as a name and nothing more.
    fn hints(&mut self) -> &'a [Hint<'a>] {
        let mut hints = self.arena.list(0);
        while self.kind() == Token::Hint {
            let (span, text) = (self.span(), self.take());
            let known = hints.len();
            for hint in text[3..text.len() - 2].split_inclusive(')').filter(|hint| !hint.trim().is_empty()) {
                let (name, args) = hint.split_once('(').unwrap_or((hint, ""));
                let name = name.trim_matches(|letter: char| letter == ',' || letter.is_whitespace());
                let args = args.trim_end_matches(')').split(',').map(|arg| arg.trim().trim_matches('`'));
                hints.push(Hint {
                    join: self.semantics.join_hint(&name.to_ascii_uppercase()),
                    name: Name::new(name),
                    args: self.arena.collect(args.filter(|arg| !arg.is_empty())),
                    span,
                });
            }
            if hints.len() == known {
                hints.push(Hint { join: None, name: Name::new(""), args: &[], span });
            }
        }
        hints.into_bump_slice()
    }

    pub(super) fn item(&mut self) -> Result<Item<'a>> {
        let value = self.expr()?;
        let aliased = self.eat("AS") || (self.at_name() && !self.at_clause());
        let aliases = match self.word {
            "(" if aliased => self.names_in_parentheses()?,
            _ if aliased => self.arena.slice(&[self.name()?]),
            _ => &[],
        };
        Ok(Item { value, aliases, span: self.since(value.span) })
    }

    fn group_by(&mut self, select: &mut Select<'a>) -> Result<()> {
        let items = self.list(|parser| parser.grouping(false))?;
        let whole = if self.eat_all(&["WITH", "ROLLUP"]) {
            Grouping::Rollup(items)
        } else if self.eat_all(&["WITH", "CUBE"]) {
            Grouping::Cube(items)
        } else if self.at_all(&["GROUPING", "SETS"]) {
            select.listed_keys = items;
            self.grouping(false)?
        } else {
            select.group_by = Some(items);
            return Ok(());
        };
        select.group_by = Some(self.arena.slice(&[whole]));
        Ok(())
    }

    fn grouping(&mut self, inside: bool) -> Result<Grouping<'a>> {
        let wrap = if self.eat_all(&["ROLLUP", "("]) {
            Grouping::Rollup
        } else if self.eat_all(&["CUBE", "("]) {
            Grouping::Cube
        } else if self.eat_all(&["GROUPING", "SETS", "("]) {
            Grouping::Sets
        } else if self.eat_all(&["(", ")"]) {
            return Ok(Grouping::Set(&[]));
        } else if inside && self.word == "(" && matches!(self.word_ahead(self.past_parentheses(0)), "," | ")") {
            return Ok(Grouping::Set(self.parenthesized(|parser| parser.list(Self::expr))?));
        } else {
            return Ok(Grouping::Key(self.expr()?));
        };
        let items = self.nested(|parser| parser.list(|parser| parser.grouping(true)))?;
        self.expect(")")?;
        Ok(wrap(items))
    }

    fn tail(&mut self, body: &mut Body<'a>) -> Result<Tail<'a>> {
        let mut tail = Tail::default();
        if self.kind() != Token::Word {
            return Ok(tail);
        }
        let start = self.span();
        if self.eat_all(&["ORDER", "BY"]) {
            tail.order_by = self.list(Self::sort_key)?;
        }
        let distribution = self.span();
        if self.eat_all(&["CLUSTER", "BY"]) {
            tail.distribute_by = self.list(Self::expr)?;
            let ascending =
                |&value: &Expr<'a>| SortKey { value, descending: false, nulls_first: None, span: value.span };
            tail.sort_by = self.arena.collect(tail.distribute_by.iter().map(ascending));
        }
        if self.eat_all(&["DISTRIBUTE", "BY"]) {
            tail.distribute_by = self.list(Self::expr)?;
        }
        if self.eat_all(&["SORT", "BY"]) {
            tail.sort_by = self.list(Self::sort_key)?;
        }
        tail.distribution = self.since(distribution);
        if let Body::Select(&(mut select)) = *body
            && self.word == "WINDOW"
        {
            self.window_clause(&mut select)?;
            *body = Body::Select(self.arena.alloc(select));
        }
        if self.eat("LIMIT") && !self.eat("ALL") {
            tail.limit = Some(self.boxed_expr()?);
        }
        if self.eat("OFFSET") {
            tail.offset = Some(self.boxed_expr()?);
        }
        Ok(Tail { span: self.since(start), ..tail })
    }
}
