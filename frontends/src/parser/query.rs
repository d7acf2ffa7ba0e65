//! Queries: `WITH`, set operations, and the clauses that sort and cut.

use dialects::Feature;
use ir::{Literal, Result, SetOperator, Span, Type};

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
            if !matches!(
                after,
                ")" | "UNION" | "EXCEPT" | "MINUS" | "INTERSECT" | "ORDER" | "LIMIT" | "OFFSET" | "FETCH" | "|>"
            ) {
                return false;
            }
        }
        self.at_query(ahead)
    }

    pub(super) fn query(&mut self) -> Result<&'a Query<'a>> {
        self.nested(|parser| {
            let start = parser.span();
            let with = if parser.eat("WITH") { parser.ctes()? } else { &[] };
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
            let mut query = Query { with: &[], body, tail, span: parser.since(start) };
            if parser.word == "|>" && parser.has(Feature::Pipes) {
                query = parser.pipes(Query { span: Span::NONE, ..query })?;
            }
            Ok(parser.arena.alloc(Query { with, span: parser.since(start), ..query }))
        })
    }

    fn ctes(&mut self) -> Result<&'a [Cte<'a>]> {
        let recursive = !matches!(self.word_ahead(1), "AS" | "(") && self.eat("RECURSIVE");
        self.list(|parser| parser.cte(recursive))
    }

    fn cte(&mut self, recursive: bool) -> Result<Cte<'a>> {
        let start = self.span();
        let name = self.name()?;
        let lists_columns = self.word == "(" && !self.at_parenthesized_query(0);
        let columns = if lists_columns { self.names_in_parentheses()? } else { &[] };
        if recursive && self.eat_all(&["MAX", "RECURSION", "LEVEL"]) {
            self.unsigned()?;
        }
        self.eat("AS");
        let query = self.parenthesized(Self::query)?;
        Ok(Cte { name, columns, query, recursive, span: self.since(start) })
    }

    fn body_only(&self, body: Body<'a>, start: Span) -> &'a Query<'a> {
        self.arena.alloc(Query::plain(body, self.since(start)))
    }

    /// A chain of `INTERSECT`s, or a chain of `UNION`s and `EXCEPT`s of those.
    fn set_operation(&mut self, intersections: bool) -> Result<&'a Query<'a>> {
        let is_flat = !self.has(Feature::IntersectFirst);
        let operand = |parser: &mut Self| match intersections || is_flat {
            true => parser.query_primary(),
            false => parser.set_operation(true),
        };
        let mut first = operand(self)?;
        let mut rest = self.arena.list::<Branch<'a>>(0);
        let is_intersection = |operator| operator == SetOperator::Intersect;
        while let Some(operator) = self.set_operator().filter(|&next| is_flat || is_intersection(next) == intersections)
        {
            // Parentheses say what the standard's precedence would not.
            if is_intersection(operator) && rest.last().is_some_and(|last| !is_intersection(last.operator)) {
                self.descend()?;
                let before = self.body_only(Body::SetOperation(first, self.arena.slice(&rest)), first.span);
                first = self.arena.alloc(Query::plain(Body::Nested(before), Span::NONE));
                rest.clear();
            }
            rest.push(self.branch(operator, operand)?);
        }
        Ok(if rest.is_empty() {
            first
        } else {
            self.body_only(Body::SetOperation(first, rest.into_bump_slice()), first.span)
        })
    }

    #[inline]
    pub(super) fn set_operator(&self) -> Option<SetOperator> {
        match self.word {
            "INTERSECT" => Some(SetOperator::Intersect),
            "UNION" => Some(SetOperator::Union),
            "EXCEPT" => Some(SetOperator::Except),
            "MINUS" if self.has(Feature::HiveClauses) => Some(SetOperator::Except),
            _ => None,
        }
    }

    pub(super) fn branch(
        &mut self,
        operator: SetOperator,
        operand: impl Fn(&mut Self) -> Result<&'a Query<'a>>,
    ) -> Result<Branch<'a>> {
        let start = self.span();
        self.skip(1);
        let all = !self.eat("DISTINCT") && self.eat("ALL");
        if self.word == "CORRESPONDING" {
            return Err(self.untranslated("`CORRESPONDING`", "the other engines line columns up by position"));
        }
        Ok(Branch { operator, all, span: self.since(start), query: operand(self)? })
    }

    pub(super) fn query_primary(&mut self) -> Result<&'a Query<'a>> {
        let start = self.span();
        let body = match self.word {
            "SELECT" | "FROM" => Body::Select(self.arena.alloc(self.select()?)),
            "VALUES" => self.values()?,
            "TABLE" => {
                self.skip(1);
                Body::Select(self.arena.alloc(Select {
                    items: self.star_item(),
                    from: self.sources()?,
                    ..Select::default()
                }))
            }
            "(" => Body::Nested(self.parenthesized(Self::query)?),
            "INSERT" | "MERGE" | "UPDATE" | "DELETE" | "UPSERT" => return Err(self.write_statement()),
            "MAP" | "REDUCE" => return Err(self.script_transform()),
            _ => return Err(self.unexpected("a query")),
        };
        Ok(self.body_only(body, start))
    }

    pub(super) fn star_item(&self) -> &'a [Item<'a>] {
        self.arena.slice(&[Item::implied(Kind::Star(&[]))])
    }

    pub(super) fn script_transform(&self) -> Box<ir::Diagnostic> {
        self.untranslated("a script transform", "it pipes rows through a program outside the engine")
    }

    pub(super) fn values(&mut self) -> Result<Body<'a>> {
        self.skip(1);
        let rows = self.list(Self::expr)?;
        Ok(Body::Values(rows, self.arena.alloc(self.table_alias()?)))
    }

    pub(super) fn tail(&mut self, body: &mut Body<'a>) -> Result<Tail<'a>> {
        let mut tail = Tail::default();
        if self.kind() != Token::Word {
            return Ok(tail);
        }
        let start = self.span();
        if self.eat_all(&["ORDER", "BY"]) {
            tail.order_by = self.keys(Self::sort_key)?;
        }
        let distribution = self.span();
        if self.eat_all(&["CLUSTER", "BY"]) {
            tail.distribute_by = self.keys(Self::expr)?;
            let ascending =
                |&value: &Expr<'a>| SortKey { value, descending: false, nulls_first: None, span: value.span };
            tail.sort_by = self.arena.collect(tail.distribute_by.iter().map(ascending));
        }
        if self.eat_all(&["DISTRIBUTE", "BY"]) {
            tail.distribute_by = self.keys(Self::expr)?;
        }
        if self.eat_all(&["SORT", "BY"]) {
            tail.sort_by = self.keys(Self::sort_key)?;
        }
        tail.distribution = self.since(distribution);
        if let Body::Select(&(mut select)) = *body
            && self.word == "WINDOW"
        {
            self.window_clause(&mut select)?;
            *body = Body::Select(self.arena.alloc(select));
        }
        self.row_limits(&mut tail)?;
        Ok(Tail { span: self.since(start), ..tail })
    }

    /// `LIMIT`, `OFFSET` and `FETCH`, in any of their orders.
    fn row_limits(&mut self, tail: &mut Tail<'a>) -> Result<()> {
        let eat_rows = |parser: &mut Self| parser.eat("ROWS") || parser.eat("ROW");
        loop {
            if tail.limit.is_none() && self.eat("LIMIT") {
                tail.limit = if self.eat("ALL") { None } else { Some(self.boxed_expr()?) };
                if tail.offset.is_none() && self.eat(",") {
                    tail.offset = tail.limit.replace(self.boxed_expr()?);
                }
            } else if tail.offset.is_none() && self.eat("OFFSET") {
                tail.offset = Some(self.boxed_expr()?);
                eat_rows(self);
            } else if tail.limit.is_none() && (self.eat_all(&["FETCH", "FIRST"]) || self.eat_all(&["FETCH", "NEXT"])) {
                tail.limit = Some(match self.word {
                    "ROW" | "ROWS" => self.arena.alloc(self.literal(Literal::Integer(1), Type::Int, self.span())),
                    _ => self.boxed_expr()?,
                });
                eat_rows(self);
                tail.with_ties = self.eat_all(&["WITH", "TIES"]);
                if !tail.with_ties {
                    self.expect("ONLY")?;
                }
            } else {
                return Ok(());
            }
        }
    }
}
