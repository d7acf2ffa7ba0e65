//! Windows and sort keys.

use dialects::Feature;
use ir::{Diagnostic, FrameUnit, Result};

use super::Parser;
use crate::ast::{Bound, Over, SortKey, Window};

impl<'a> Parser<'a> {
    pub(super) fn over(&mut self) -> Result<Over<'a>> {
        let start = self.span();
        if self.word != "(" {
            return Ok(Over::Named(self.name()?, start));
        }
        if self.word_ahead(2) == ")" && self.word_ahead(1) != ")" {
            return Ok(Over::Named(self.parenthesized(Self::name)?, self.since(start)));
        }
        self.skip(1);
        let starts_clause = self.word_ahead(1) == "BY" || matches!(self.word, "ROWS" | "RANGE" | "GROUPS" | ")");
        let base = if starts_clause { None } else { Some(self.name()?) };
        let partitions = ["PARTITION", "DISTRIBUTE", "CLUSTER"].iter().any(|word| self.eat_all(&[word, "BY"]));
        let partition_by = if partitions { self.keys(Self::expr)? } else { &[] };
        let sorts = self.eat_all(&["ORDER", "BY"]) || self.eat_all(&["SORT", "BY"]);
        let order_by = if sorts { self.keys(Self::sort_key)? } else { &[] };
        let frame = match self.word {
            "ROWS" => Some(self.frame(FrameUnit::Rows)?),
            "RANGE" => Some(self.frame(FrameUnit::Range)?),
            "GROUPS" => Some(self.peer_frame()?),
            _ => None,
        };
        self.eat_all(&["EXCLUDE", "NO", "OTHERS"]);
        match self.word {
            "EXCLUDE" => return Err(self.untranslated("`EXCLUDE` in a frame", "no other engine's frames have gaps")),
            "MEASURES" | "PATTERN" | "AFTER" | "INITIAL" | "SEEK" => return Err(self.row_pattern()),
            _ => {}
        }
        self.expect(")")?;
        Ok(Over::Window(self.arena.alloc(Window { base, partition_by, order_by, frame, span: self.since(start) })))
    }

    fn frame(&mut self, unit: FrameUnit) -> Result<(FrameUnit, Bound<'a>, Option<Bound<'a>>)> {
        self.skip(1);
        if !self.eat("BETWEEN") {
            return Ok((unit, self.bound()?, None));
        }
        let start = self.bound()?;
        self.expect("AND")?;
        Ok((unit, start, Some(self.bound()?)))
    }

    /// A `GROUPS` frame without distances holds the same rows as a `RANGE` one.
    fn peer_frame(&mut self) -> Result<(FrameUnit, Bound<'a>, Option<Bound<'a>>)> {
        let refusal = self
            .untranslated("a `GROUPS` frame with a distance", "no other engine counts groups of peers")
            .help("or number the groups with `dense_rank` in a subquery, and use a `RANGE` frame over that");
        let frame @ (_, start, end) = self.frame(FrameUnit::Range)?;
        let has_distance = |bound| matches!(bound, Bound::Preceding(Some(_)) | Bound::Following(Some(_)));
        if has_distance(start) || end.is_some_and(has_distance) { Err(refusal) } else { Ok(frame) }
    }

    pub(super) fn row_pattern(&self) -> Box<Diagnostic> {
        self.untranslated("row pattern recognition", "plain queries cannot match a pattern over a sequence of rows")
    }

    fn bound(&mut self) -> Result<Bound<'a>> {
        if self.eat_all(&["CURRENT", "ROW"]) {
            return Ok(Bound::CurrentRow);
        }
        let distance = if self.eat("UNBOUNDED") { None } else { Some(self.boxed_expr()?) };
        if self.eat("PRECEDING") {
            Ok(Bound::Preceding(distance))
        } else if self.eat("FOLLOWING") {
            Ok(Bound::Following(distance))
        } else {
            Err(self.unexpected("`PRECEDING` or `FOLLOWING`"))
        }
    }

    /// The keys of a clause that sorts or partitions.
    pub(super) fn keys<T: Copy>(&mut self, key: fn(&mut Self) -> Result<T>) -> Result<&'a [T]> {
        let is_wrapped = self.word == "("
            && self.has(Feature::ParenthesizedKeys)
            && !self.at_parenthesized_query(0)
            && matches!(
                self.word_ahead(self.past_parentheses(0)),
                "" | ")" | "ORDER" | "SORT" | "DISTRIBUTE" | "ROWS" | "RANGE" | "WINDOW" | "LIMIT" | "UNION" | "INSERT"
            );
        if is_wrapped { self.parenthesized(|parser| parser.list(key)) } else { self.list(key) }
    }

    pub(super) fn sort_key(&mut self) -> Result<SortKey<'a>> {
        let value = self.expr()?;
        let descending = !self.eat("ASC") && self.eat("DESC");
        let nulls_first = if self.eat_all(&["NULLS", "FIRST"]) {
            Some(true)
        } else {
            self.eat_all(&["NULLS", "LAST"]).then_some(false)
        };
        Ok(SortKey { value, descending, nulls_first, span: self.since(value.span) })
    }
}
