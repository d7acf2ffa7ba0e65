//! The `FROM` clause.

use ir::{JoinKind, Name, Result, Sample, Span};

use super::Parser;
use crate::ast::*;
use crate::lexer::Kind as Token;

impl<'a> Parser<'a> {
    pub(super) fn sources(&mut self) -> Result<&'a [Source<'a>]> {
        let mut sources = self.arena.list(4);
        let depth = self.depth;
        loop {
            let start = self.span();
            let source = if sources.is_empty() || self.eat(",") {
                let right = self.relation()?;
                self.join(JoinKind::Comma, right, Constraint::None, right.span)
            } else if self.at_all(&["LATERAL", "VIEW"]) {
                self.lateral_view()?
            } else if self.eat_all(&["PIVOT", "("]) {
                self.descend()?;
                self.pivot(start)?
            } else if self.eat("UNPIVOT") {
                self.descend()?;
                self.unpivot(start)?
            } else if self.at_join() {
                self.explicit_join()?
            } else {
                self.depth = depth;
                return Ok(sources.into_bump_slice());
            };
            sources.push(source);
        }
    }

    fn join(&self, kind: JoinKind, right: Relation<'a>, constraint: Constraint<'a>, start: Span) -> Source<'a> {
        Source::Join(self.arena.alloc(Join { kind, right, constraint, span: self.since(start) }))
    }

    fn at_join(&self) -> bool {
        matches!(self.word, "JOIN" | "INNER" | "CROSS" | "LEFT" | "RIGHT" | "FULL" | "SEMI" | "ANTI" | "NATURAL")
    }

    fn explicit_join(&mut self) -> Result<Source<'a>> {
        let start = self.span();
        let natural = self.eat("NATURAL");
        if self.word == "LEFT" && matches!(self.word_ahead(1), "SEMI" | "ANTI") {
            self.skip(1);
        }
        let kind = match self.word {
            "CROSS" => JoinKind::Cross,
            "LEFT" => JoinKind::Left,
            "RIGHT" => JoinKind::Right,
            "FULL" => JoinKind::Full,
            "SEMI" => JoinKind::Semi,
            "ANTI" => JoinKind::Anti,
            _ => JoinKind::Inner,
        };
        if kind == JoinKind::Inner {
            self.eat("INNER");
        } else {
            self.skip(1);
        }
        if matches!(kind, JoinKind::Left | JoinKind::Right | JoinKind::Full) {
            self.eat("OUTER");
        }
        self.expect("JOIN")?;
        let right = self.relation()?;
        let constraint = if natural {
            Constraint::Natural
        } else if self.eat("ON") {
            Constraint::On(self.boxed_expr()?)
        } else if self.eat("USING") {
            Constraint::Using(self.names_in_parentheses()?)
        } else {
            Constraint::None
        };
        Ok(self.join(kind, right, constraint, start))
    }

    fn relation(&mut self) -> Result<Relation<'a>> {
        let start = self.span();
        let lateral = self.eat("LATERAL");
        let kind = if self.at_all(&["TABLE", "("]) {
            self.skip(1);
            self.parenthesized(|parser| parser.table_function(false))?
        } else if self.at_parenthesized_query(0) {
            RelationKind::Subquery { query: self.parenthesized(Self::query)?, lateral }
        } else if self.word == "(" {
            RelationKind::Group(self.nested(|parser| parser.parenthesized(Self::sources))?)
        } else if self.word == "VALUES" && self.at_query(0) {
            let body = self.values()?;
            let query = self.arena.alloc(Query { with: &[], body, tail: Tail::default(), span: self.since(start) });
            let alias = if let Body::Values(_, alias) = body { *alias } else { Alias::default() };
            return Ok(Relation {
                kind: RelationKind::Subquery { query, lateral },
                alias,
                sample: None,
                span: query.span,
            });
        } else if self.at_name() && matches!(self.kind_ahead(1), Token::Open(_)) {
            self.table_function(false)?
        } else if self.at_name() && !(self.at_clause() && self.word_ahead(1) != ".") {
            RelationKind::Table(self.qualified_name()?)
        } else {
            return Err(self.unexpected("a table"));
        };
        let versions = ["VERSION", "TIMESTAMP", "SYSTEM_VERSION", "SYSTEM_TIME"];
        if versions.iter().any(|word| self.at_all(&[word, "AS", "OF"]) || self.at_all(&["FOR", word])) {
            return Err(self.untranslated("reading an earlier version of a table", "it depends on the table's format"));
        }
        let sample = self.sample()?;
        let alias = self.table_alias()?;
        Ok(Relation { kind, alias, sample, span: self.since(start) })
    }

    fn table_function(&mut self, outer: bool) -> Result<RelationKind<'a>> {
        let start = self.span();
        let mut name = self.name()?;
        self.expect("(")?;
        let args = self.list_until(")", Self::argument)?;
        if self.eat_all(&["WITH", "ORDINALITY"]) {
            name = Name::new(self.arena.format(format_args!("{name} with ordinality")));
        }
        Ok(RelationKind::Function { call: self.arena.alloc(Call::new(name, args)), outer, span: self.since(start) })
    }

    fn sample(&mut self) -> Result<Option<&'a Sample<'a>>> {
        if !self.eat_all(&["TABLESAMPLE", "("]) {
            return Ok(None);
        }
        let sample = match (self.word, self.word.parse::<f64>(), self.word_ahead(1)) {
            ("BUCKET", ..) if self.word_ahead(5) == ")" => {
                self.skip(1);
                let part = self.unsigned()?;
                self.expect("OUT")?;
                self.expect("OF")?;
                Sample::Percent(100.0 * f64::from(part) / f64::from(self.unsigned()?.max(1)))
            }
            (_, Ok(percent), "PERCENT") if self.kind() == Token::Number => {
                self.skip(2);
                Sample::Percent(percent)
            }
            (_, Ok(_), "ROWS") => {
                let rows = self.unsigned()?;
                self.skip(1);
                Sample::Rows(self.arena.integer(rows.into()))
            }
            _ => return Err(self.unexpected("a number of `ROWS`, a `PERCENT` or a `BUCKET`")),
        };
        self.expect(")")?;
        if self.at_all(&["REPEATABLE", "("]) {
            return Err(
                self.untranslated("a repeatable sample", "the rows depend on the engine's random generator and files")
            );
        }
        Ok(Some(self.arena.alloc(sample)))
    }

    fn at_table_alias(&self) -> bool {
        let is_keyword = self.at_clause()
            || self.at_join()
            || matches!(self.word, "ON" | "USING" | "LATERAL")
            || (matches!(self.word, "PIVOT" | "UNPIVOT") && matches!(self.word_ahead(1), "(" | "INCLUDE" | "EXCLUDE"));
        self.at_name() && !is_keyword
    }

    pub(super) fn table_alias(&mut self) -> Result<Alias<'a>> {
        if !self.eat("AS") && !self.at_table_alias() {
            return Ok(Alias::default());
        }
        let name = Some(self.name()?);
        Ok(Alias { name, columns: if self.word == "(" { self.names_in_parentheses()? } else { &[] } })
    }

    pub(super) fn lateral_view(&mut self) -> Result<Source<'a>> {
        let start = self.span();
        self.skip(2);
        let outer = self.eat("OUTER");
        let call_start = self.span();
        let kind = self.table_function(outer)?;
        // In `explode(a) AS x`, Spark takes `AS` for the view's name.
        let name = if self.word == "AS" && self.word_ahead(2) != "AS" { None } else { Some(self.name()?) };
        let columns = if self.eat("AS") || self.at_table_alias() { self.list(Self::name)? } else { &[] };
        let right = Relation { kind, alias: Alias { name, columns }, sample: None, span: self.since(call_start) };
        Ok(self.join(JoinKind::Cross, right, Constraint::None, start))
    }

    fn pivot(&mut self, start: Span) -> Result<Source<'a>> {
        let aggregates = self.list(Self::item)?;
        self.expect("FOR")?;
        let key = |parser: &mut Self| {
            let start = parser.span();
            let name = parser.qualified_name()?;
            Ok(parser.node(Kind::Name(name), start))
        };
        let keys = if self.word == "(" { self.parenthesized(|parser| parser.list(key))? } else { self.list(key)? };
        let values = self.pivot_values()?;
        Ok(Source::Pivot(self.arena.alloc(Pivot { aggregates, keys, values, span: self.since(start) })))
    }

    fn pivot_values(&mut self) -> Result<&'a [Item<'a>]> {
        self.expect("IN")?;
        let values = self.parenthesized(|parser| parser.list(Self::item))?;
        self.expect(")")?;
        Ok(values)
    }

    fn unpivot(&mut self, start: Span) -> Result<Source<'a>> {
        let include_nulls = !self.eat_all(&["EXCLUDE", "NULLS"]) && self.eat_all(&["INCLUDE", "NULLS"]);
        self.expect("(")?;
        let values = if self.word == "(" { self.names_in_parentheses()? } else { self.arena.slice(&[self.name()?]) };
        self.expect("FOR")?;
        let label = self.name()?;
        let rows = self.pivot_values()?;
        let alias = self.table_alias()?.name;
        Ok(Source::Unpivot(self.arena.alloc(Unpivot {
            include_nulls,
            values,
            label,
            rows,
            alias,
            span: self.since(start),
        })))
    }
}
