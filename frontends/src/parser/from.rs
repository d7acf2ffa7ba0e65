//! The `FROM` clause.

use dialects::Feature;
use ir::{JoinKind, Name, Result, Sample, Span};

use super::Parser;
use crate::ast::*;
use crate::lexer::Kind as Token;

impl<'a> Parser<'a> {
    pub(super) fn sources(&mut self) -> Result<&'a [Source<'a>]> {
        self.sources_after(&[])
    }

    pub(super) fn sources_after(&mut self, before: &[Source<'a>]) -> Result<&'a [Source<'a>]> {
        let mut sources = self.arena.list(before.len() + 4);
        sources.extend_from_slice(before);
        let depth = self.depth;
        loop {
            let start = self.span();
            let source = if sources.is_empty() || self.eat(",") {
                let right = self.relation()?;
                self.join(JoinKind::Comma, right, Constraint::None, right.span)
            } else if self.at_all(&["LATERAL", "VIEW"]) {
                self.lateral_view()?
            } else if matches!(self.word, "PIVOT" | "UNPIVOT") && !self.has(Feature::Pivots) {
                return Err(self.untranslated("this engine's pivot", "its columns' names and empty cells are its own"));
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

    pub(super) fn at_join(&self) -> bool {
        match self.word {
            "JOIN" | "INNER" | "CROSS" | "LEFT" | "RIGHT" | "FULL" | "NATURAL" => true,
            "SEMI" | "ANTI" => self.word_ahead(1) == "JOIN",
            _ => false,
        }
    }

    /// A relation and the joins that follow it.
    fn joined(&mut self, first: Relation<'a>) -> Result<&'a [Source<'a>]> {
        let mut sources = self.arena.list(2);
        sources.push(self.join(JoinKind::Comma, first, Constraint::None, first.span));
        while self.at_join() {
            sources.push(self.explicit_join()?);
        }
        Ok(sources.into_bump_slice())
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
        let mut right = self.relation()?;
        if self.at_join() && self.has(Feature::NestedJoins) && !natural && kind != JoinKind::Cross {
            let sources = self.nested(|parser| parser.joined(right))?;
            right = Relation::group(sources, self.since(right.span));
        }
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
        if self.word == "UNIQUEJOIN" && self.kind_ahead(2) != Token::End && self.has(Feature::BlockSamples) {
            return Err(self.untranslated("a unique join", "it pairs rows by their place in each key's group"));
        }
        let kind = if self.at_all(&["TABLE", "("]) {
            self.skip(1);
            self.parenthesized(|parser| parser.table_function(false))?
        } else if self.at_parenthesized_query(0) {
            RelationKind::Subquery { query: self.parenthesized(Self::query)?, lateral }
        } else if self.word == "(" {
            RelationKind::Group(self.nested(|parser| parser.parenthesized(Self::sources))?)
        } else if self.word == "VALUES" && self.at_query(0) {
            let body = self.values()?;
            let query = self.arena.alloc(Query::plain(body, self.since(start)));
            let alias = if let Body::Values(_, alias) = body { *alias } else { Alias::default() };
            return Ok(Relation {
                kind: RelationKind::Subquery { query, lateral },
                alias,
                sample: None,
                span: query.span,
            });
        } else if self.at_name() && matches!(self.kind_ahead(1), Token::Open(_)) && !self.at_identifier_clause() {
            self.table_function(false)?
        } else if self.at_name() && !(self.at_clause() && self.word_ahead(1) != ".") {
            RelationKind::Table(self.qualified_name()?)
        } else {
            return Err(self.unexpected("a table"));
        };
        self.plain_read()?;
        let mut sample = self.sample()?;
        let alias = self.table_alias()?;
        if sample.is_none() {
            self.plain_read()?;
            sample = self.sample()?;
        }
        Ok(Relation { kind, alias, sample, span: self.since(start) })
    }

    /// Refuses the clauses that change what reading a table means.
    fn plain_read(&self) -> Result<()> {
        let is_version = |word| matches!(word, "VERSION" | "TIMESTAMP" | "SYSTEM_VERSION" | "SYSTEM_TIME");
        Err(match self.word {
            word if (word == "FOR" && is_version(self.word_ahead(1)))
                || (is_version(word) && self.word_ahead(2) == "OF") =>
            {
                self.untranslated(
                    "reading a table as of a time or a version",
                    "it depends on the history that the table keeps",
                )
            }
            "MATCH_RECOGNIZE" if self.word_ahead(1) == "(" => self.row_pattern(),
            word if self.kind() == Token::Hint || (word == "WITH" && self.word_ahead(1) == "(") => self.table_options(),
            _ => return Ok(()),
        })
    }

    fn table_options(&self) -> Box<ir::Diagnostic> {
        self.untranslated("a list of options for a table", "what they change depends on the connector")
    }

    fn table_function(&mut self, outer: bool) -> Result<RelationKind<'a>> {
        let start = self.span();
        match (self.word, self.word_ahead(2)) {
            ("TUMBLE" | "HOP" | "CUMULATE" | "SESSION", _) => {
                return Err(self.untranslated("a time window", "windows over event time belong to streaming"));
            }
            ("JSON_TABLE", _) | (_, "TABLE" | "ON") => {
                return Err(self.untranslated("this table function", "no other engine has one with the same rows"));
            }
            _ if self.kind_ahead(2) == Token::String && self.word_ahead(3) == "=" => return Err(self.table_options()),
            _ if self.word_ahead(1) == "." => return Err(crate::session::user_function(start)),
            _ => {}
        }
        let mut name = self.name()?;
        self.expect("(")?;
        let mut parameters = ["START", "STOP", "STEP"].into_iter().filter(|_| name == Name::new("sequence"));
        let args = self.list_until(")", |parser| {
            if let Some(parameter) = parameters.next() {
                parser.eat_all(&[parameter, "=>"]);
            }
            parser.argument()
        })?;
        if self.eat_all(&["WITH", "ORDINALITY"]) {
            name = Name::new(self.arena.format(format_args!("{name} with ordinality")));
        }
        Ok(RelationKind::Function { call: self.arena.alloc(Call::new(name, args)), outer, span: self.since(start) })
    }

    pub(super) fn sample(&mut self) -> Result<Option<&'a Sample<'a>>> {
        if !self.at_sample() {
            return Ok(None);
        }
        self.skip(1);
        let has_method = self.eat("BERNOULLI") || self.eat("SYSTEM");
        self.expect("(")?;
        let by_blocks = self.has(Feature::BlockSamples);
        let at_random = (5..10).map(|ahead| self.word_ahead(ahead)).eq(["ON", "RAND", "(", ")", ")"]);
        let sample = match (self.word, self.word.parse::<f64>(), self.word_ahead(1)) {
            ("BUCKET", ..) if at_random || (self.word_ahead(5) == ")" && !by_blocks) => {
                self.skip(1);
                let part = self.unsigned()?;
                self.expect("OUT")?;
                self.expect("OF")?;
                let whole = self.unsigned()?.max(1);
                self.skip(if at_random { 4 } else { 0 });
                Sample::Percent(100.0 * f64::from(if by_blocks { 1 } else { part }) / f64::from(whole))
            }
            (_, Ok(percent), next)
                if self.kind() == Token::Number && (has_method || (next == "PERCENT" && !by_blocks)) =>
            {
                self.skip(2 - usize::from(has_method));
                Sample::Percent(percent)
            }
            (_, Ok(_), "ROWS") => {
                let rows = self.unsigned()?;
                self.skip(1);
                Sample::Rows(self.arena.integer(rows.into()))
            }
            _ => {
                let reason = "only a constant share or number of random rows does not depend on the table's files";
                return Err(self.untranslated("this sample", reason));
            }
        };
        self.expect(")")?;
        if self.at_all(&["REPEATABLE", "("]) {
            return Err(
                self.untranslated("a repeatable sample", "the rows depend on the engine's random generator and files")
            );
        }
        Ok(Some(self.arena.alloc(sample)))
    }

    fn at_sample(&self) -> bool {
        self.word == "TABLESAMPLE" && matches!(self.word_ahead(1), "(" | "BERNOULLI" | "SYSTEM")
    }

    /// Whether a list of values and then `USING` and a command follow the current word.
    fn at_script(&self) -> bool {
        let mut ahead = 1;
        while !matches!(self.word_ahead(ahead), "USING" | "JOIN" | "FROM" | "MAP" | "REDUCE" | ")" | "") {
            ahead = self.past_parentheses(ahead);
        }
        self.word_ahead(ahead) == "USING" && self.kind_ahead(ahead + 1) == Token::String
    }

    fn at_table_alias(&self) -> bool {
        let is_keyword = self.at_clause()
            || self.at_join()
            || self.at_sample()
            || (matches!(self.word, "MAP" | "REDUCE") && self.at_script())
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
        let key = Self::column_name;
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
