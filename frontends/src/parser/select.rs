//! Query blocks.

use dialects::Feature;
use ir::{Hint, Name, Result};

use super::Parser;
use crate::ast::*;
use crate::lexer::Kind as Token;

impl<'a> Parser<'a> {
    pub(super) fn select(&mut self) -> Result<Select<'a>> {
        let mut select = Select::default();
        self.source_clause(&mut select)?;
        match self.word {
            "SELECT" => {}
            "INSERT" => return Err(self.write_statement()),
            "MAP" | "REDUCE" => return Err(self.script_transform()),
            _ if self.has(Feature::ClausesWithoutSelect) => {
                return self.block_clauses(Select { items: self.star_item(), ..select });
            }
            _ if self.has(Feature::Pipes) => return Ok(Select { items: self.star_item(), ..select }),
            _ => {}
        }
        select.clauses.select = self.span();
        self.expect("SELECT")?;
        self.select_list(&mut select)?;
        if select.from.is_empty() {
            self.source_clause(&mut select)?;
        }
        self.block_clauses(select)
    }

    pub(super) fn select_list(&mut self, select: &mut Select<'a>) -> Result<()> {
        select.hints = self.hints();
        select.distinct = self.eat("DISTINCT");
        if self.word == "ALL" && !matches!(self.word_ahead(1), "," | "FROM" | "." | "AS") {
            self.skip(1);
        }
        let after = || self.word_ahead(self.past_parentheses(1));
        if self.at_all(&["TRANSFORM", "("]) && matches!(after(), "USING" | "ROW" | "RECORDWRITER") {
            return Err(self.script_transform());
        }
        select.items = self.list(Self::item)?;
        Ok(())
    }

    /// The clauses after `FROM` and the select list.
    fn block_clauses(&mut self, mut select: Select<'a>) -> Result<Select<'a>> {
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
            if select.group_by.is_none() && self.has(Feature::HavingFilters) {
                return Err(
                    self.untranslated("`HAVING` as a filter", "the setting makes it read the select list's rows")
                );
            }
            (select.clauses.having, select.having) = (span, Some(self.boxed_expr()?));
        }
        self.window_clause(&mut select)?;
        if self.has(Feature::Qualify) && self.eat("QUALIFY") {
            select.qualify = Some(self.boxed_expr()?);
        }
        Ok(select)
    }

    fn source_clause(&mut self, select: &mut Select<'a>) -> Result<()> {
        if let Some(span) = self.clause(&["FROM"]) {
            (select.clauses.from, select.from) = (span, self.sources()?);
        }
        Ok(())
    }

    pub(super) fn window_clause(&mut self, select: &mut Select<'a>) -> Result<()> {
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
        let is_standard = !self.has(Feature::HiveClauses);
        select.distinct_sets = is_standard && !self.eat("ALL") && self.eat("DISTINCT");
        let mut items = self.list(|parser| parser.grouping(is_standard))?;
        if is_standard && matches!(items, [Grouping::Sets([Grouping::Set([])])]) {
            items = &[];
        }
        // Parentheses round plain keys say nothing.
        if items.iter().any(|item| matches!(item, Grouping::Set(_))) {
            let mut plain = self.arena.list(items.len());
            for item in items {
                match item {
                    Grouping::Set(keys) => plain.extend(keys.iter().copied().map(Grouping::Key)),
                    _ => plain.push(*item),
                }
            }
            items = plain.into_bump_slice();
        }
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

    fn ends_key(&self, ahead: usize) -> bool {
        matches!(
            self.word_ahead(ahead),
            "," | ")"
                | ""
                | "HAVING"
                | "WINDOW"
                | "QUALIFY"
                | "ORDER"
                | "LIMIT"
                | "OFFSET"
                | "FETCH"
                | "UNION"
                | "EXCEPT"
                | "INTERSECT"
        )
    }

    /// With `inside`, keys in parentheses are a set and not a row.
    fn grouping(&mut self, inside: bool) -> Result<Grouping<'a>> {
        if self.eat_all(&["ROLLUP", "(", ")"]) || self.eat_all(&["CUBE", "(", ")"]) {
            return Ok(Grouping::Set(&[]));
        }
        let wrap = if self.eat_all(&["ROLLUP", "("]) {
            Grouping::Rollup
        } else if self.eat_all(&["CUBE", "("]) {
            Grouping::Cube
        } else if self.eat_all(&["GROUPING", "SETS", "("]) {
            Grouping::Sets
        } else if self.eat_all(&["(", ")"]) {
            return Ok(Grouping::Set(&[]));
        } else if inside
            && self.word == "("
            && self.ends_key(self.past_parentheses(0))
            && !self.at_parenthesized_query(0)
        {
            return Ok(Grouping::Set(self.parenthesized(|parser| parser.list(Self::expr))?));
        } else {
            return Ok(Grouping::Key(self.expr()?));
        };
        let items = self.nested(|parser| parser.list(|parser| parser.grouping(true)))?;
        self.expect(")")?;
        Ok(wrap(items))
    }
}
