//! Calls, with the standard's special forms, and windows.

use ir::{FrameUnit, Literal, Name, Result, Type};

use super::Parser;
use super::expr::is_time_unit;
use crate::ast::{Bound, Call, Expr, Kind, Over, SortKey, Window};
use crate::lexer::Kind as Token;

impl<'a> Parser<'a> {
    /// The special forms become plain calls with the same meaning.
    pub(super) fn call(&mut self) -> Result<Expr<'a>> {
        let (start, word) = (self.span(), self.word);
        let mut call = Call::new(self.name()?, &[]);
        self.skip(1);
        if matches!(word, "CAST" | "TRY_CAST") {
            let value = self.boxed_expr()?;
            self.expect("AS")?;
            let ty = self.arena.alloc(self.data_type()?);
            self.expect(")")?;
            return Ok(self.node(Kind::Cast { value, ty, or_null: word != "CAST" }, start));
        }
        self.lower_case_functions.get_or_insert(call.name.text != word);
        if word == "STRUCT" {
            let fields = if self.word == ")" { &[] } else { self.list(Self::field_item)? };
            self.expect(")")?;
            return Ok(self.node(Kind::Row(fields), start));
        }
        call.args = match word {
            _ if self.word == ")" => &[],
            "EXTRACT" if self.word_ahead(1) == "FROM" => self.unit_first("FROM")?,
            "TIMESTAMPADD" | "TIMESTAMPDIFF" => self.unit_first(",")?,
            "DATEADD" | "DATE_ADD" | "DATEDIFF" | "DATE_DIFF" if self.at_unit_and_two_arguments() => {
                call.name = Name::new(if word.ends_with("ADD") { "timestampadd" } else { "timestampdiff" });
                self.unit_first(",")?
            }
            "POSITION" => self.keyword_arguments(&["IN"])?,
            "SUBSTR" | "SUBSTRING" => self.keyword_arguments(&["FROM", "FOR"])?,
            "OVERLAY" => self.keyword_arguments(&["PLACING", "FROM", "FOR"])?,
            "TRIM" => self.trim(&mut call.name)?,
            _ => {
                call.distinct = self.eat("DISTINCT");
                if self.word == "ALL" && !matches!(self.word_ahead(1), "," | ")" | ".") {
                    self.skip(1);
                }
                self.list(Self::expr)?
            }
        };
        call.ignore_nulls = self.null_treatment();
        self.expect(")")?;
        if self.kind() == Token::Word {
            self.call_clauses(&mut call)?;
        }
        Ok(self.node(Kind::Call(self.arena.alloc(call)), start))
    }

    fn call_clauses(&mut self, call: &mut Call<'a>) -> Result<()> {
        if self.eat_all(&["WITHIN", "GROUP", "(", "ORDER", "BY"]) {
            call.within_group = self.list(Self::sort_key)?;
            self.expect(")")?;
        }
        if self.eat_all(&["FILTER", "(", "WHERE"]) {
            call.filter = Some(self.boxed_expr()?);
            self.expect(")")?;
        }
        call.ignore_nulls = call.ignore_nulls.or(self.null_treatment());
        if self.word == "OVER" && !matches!(self.word_ahead(1), "," | "FROM" | ")" | "") {
            self.skip(1);
            call.over = Some(self.over()?);
        }
        Ok(())
    }

    fn null_treatment(&mut self) -> Option<bool> {
        if self.eat_all(&["IGNORE", "NULLS"]) {
            Some(true)
        } else {
            self.eat_all(&["RESPECT", "NULLS"]).then_some(false)
        }
    }

    /// `date_add(day, 1)` adds to a column called `day`; only a third argument makes the first a unit.
    fn at_unit_and_two_arguments(&self) -> bool {
        if !(is_time_unit(self.word) || matches!(self.word, "QUARTER" | "DAYOFYEAR")) || self.word_ahead(1) != "," {
            return false;
        }
        let mut ahead = 2;
        while !matches!(self.word_ahead(ahead), "," | ")" | "") {
            ahead = self.past_parentheses(ahead);
        }
        self.word_ahead(ahead) == ","
    }

    /// Arguments of which the first is a bare word, which becomes a string.
    fn unit_first(&mut self, separator: &str) -> Result<&'a [Expr<'a>]> {
        let start = self.span();
        let unit = if self.kind() == Token::String { self.string()? } else { self.name()?.text };
        let unit = self.literal(Literal::String(unit), Type::String, start);
        self.expect(separator)?;
        let rest = self.list(Self::expr)?;
        Ok(self.arena.collect([unit].into_iter().chain(rest.iter().copied())))
    }

    /// Arguments with commas or these keywords between them.
    fn keyword_arguments(&mut self, keywords: &[&str]) -> Result<&'a [Expr<'a>]> {
        let mut args = self.arena.list(3);
        args.push(self.nested(Self::value)?);
        while self.eat(",") || keywords.get(args.len() - 1).is_some_and(|keyword| self.eat(keyword)) {
            args.push(self.nested(Self::value)?);
        }
        Ok(args.into_bump_slice())
    }

    /// `TRIM(LEADING x FROM y)` is `ltrim(x, y)`.
    fn trim(&mut self, name: &mut Name<'a>) -> Result<&'a [Expr<'a>]> {
        if matches!(self.word, "BOTH" | "LEADING" | "TRAILING") && !matches!(self.word_ahead(1), "," | ")") {
            match self.word {
                "LEADING" => *name = Name::new("ltrim"),
                "TRAILING" => *name = Name::new("rtrim"),
                _ => {}
            }
            self.skip(1);
        }
        self.eat("FROM");
        self.keyword_arguments(&["FROM"])
    }

    pub(super) fn over(&mut self) -> Result<Over<'a>> {
        let start = self.span();
        if self.word != "(" {
            return Ok(Over::Named(self.name()?, start));
        }
        if self.word_ahead(2) == ")" && self.word_ahead(1) != ")" {
            return Ok(Over::Named(self.parenthesized(Self::name)?, self.since(start)));
        }
        self.skip(1);
        let partitions = ["PARTITION", "DISTRIBUTE", "CLUSTER"].iter().any(|word| self.eat_all(&[word, "BY"]));
        let partition_by = if partitions { self.list(Self::expr)? } else { &[] };
        let sorts = self.eat_all(&["ORDER", "BY"]) || self.eat_all(&["SORT", "BY"]);
        let order_by = if sorts { self.list(Self::sort_key)? } else { &[] };
        let frame = match self.word {
            "ROWS" => Some(self.frame(FrameUnit::Rows)?),
            "RANGE" => Some(self.frame(FrameUnit::Range)?),
            _ => None,
        };
        self.expect(")")?;
        Ok(Over::Window(self.arena.alloc(Window { partition_by, order_by, frame, span: self.since(start) })))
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
