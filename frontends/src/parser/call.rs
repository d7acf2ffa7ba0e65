//! Calls, with the standard's special forms.

use dialects::Feature;
use ir::{Name, Result};

use super::Parser;
use super::constants::is_time_unit;
use crate::ast::{Call, Expr, Kind};
use crate::lexer::Kind as Token;

impl<'a> Parser<'a> {
    /// The special forms become plain calls with the same meaning.
    pub(super) fn call(&mut self) -> Result<Expr<'a>> {
        let (start, word) = (self.span(), self.word);
        let mut call = Call::new(self.name()?, &[]);
        // How many tokens the parentheses hold.
        let length = self.past_parentheses(0).saturating_sub(2);
        self.skip(1);
        if matches!(word, "CAST" | "TRY_CAST") {
            let value = self.boxed_expr()?;
            self.expect("AS")?;
            let ty = self.arena.alloc(self.data_type()?);
            self.eat_all(&["NOT", "NULL"]);
            if self.word == "FORMAT" {
                return Err(self.untranslated("a cast with a format", "its patterns are those of no other engine"));
            }
            self.expect(")")?;
            return Ok(self.node(Kind::Cast { value, ty, or_null: word != "CAST" }, start));
        }
        self.lower_case_functions.get_or_insert(call.name.text != word);
        if word == "STRUCT" && self.has(Feature::NamedStructs) {
            let fields = self.list_until(")", Self::field_item)?;
            return Ok(self.node(Kind::Row(fields), start));
        }
        if word == "ROW" && self.has(Feature::StandardConstructors) {
            let fields = self.list_until(")", Self::field_item)?;
            return Ok(self.node(Kind::Row(fields), start));
        }
        let bare_units = self.has(Feature::BareUnits);
        call.args = match word {
            "JSON_VALUE" | "JSON_QUERY" | "JSON_EXISTS" | "JSON_OBJECT" | "JSON_ARRAY" | "JSON_OBJECTAGG"
            | "JSON_ARRAYAGG"
                if self.has(Feature::JsonClauses) =>
            {
                self.json_arguments(word)?
            }
            _ if self.word == ")" => &[],
            "EXTRACT" if self.word_ahead(1) == "FROM" => self.unit_first("FROM")?,
            "TIMESTAMPADD" | "TIMESTAMPDIFF" if bare_units => self.unit_first(",")?,
            "DATEADD" | "DATE_ADD" | "DATEDIFF" | "DATE_DIFF" | "TIMEDIFF"
                if bare_units && self.at_unit_and_two_arguments() =>
            {
                call.name = Name::new(if word.ends_with("ADD") { "timestampadd" } else { "timestampdiff" });
                self.unit_first(",")?
            }
            "POSITION" => self.keyword_arguments(&["IN", "FROM"])?,
            "SUBSTR" | "SUBSTRING" => self.keyword_arguments(&["FROM", "FOR"])?,
            "OVERLAY" => self.keyword_arguments(&["PLACING", "FROM", "FOR"])?,
            "TRIM" => self.trim(&mut call.name)?,
            "FLOOR" | "CEIL" | "CEILING" if self.word_ahead(length.saturating_sub(2)) == "TO" => {
                call.name = Name::new(if word == "FLOOR" { "floor to" } else { "ceil to" });
                self.word_last("TO")?
            }
            "NORMALIZE" if matches!(self.word_ahead(length.saturating_sub(1)), "NFC" | "NFD" | "NFKC" | "NFKD") => {
                self.word_last(",")?
            }
            _ => self.arguments(&mut call)?,
        };
        call.ignore_nulls = self.null_treatment();
        self.expect(")")?;
        if self.kind() == Token::Word {
            self.call_clauses(&mut call)?;
        }
        Ok(self.node(Kind::Call(self.arena.alloc(call)), start))
    }

    fn arguments(&mut self, call: &mut Call<'a>) -> Result<&'a [Expr<'a>]> {
        call.distinct = self.eat("DISTINCT");
        if self.word == "ALL" && !matches!(self.word_ahead(1), "," | ")" | ".") {
            self.skip(1);
        }
        let args = self.list(Self::argument)?;
        if self.eat_all(&["ON", "OVERFLOW"]) && !self.eat("ERROR") {
            return Err(self.untranslated("cutting a list that overflows", "each engine has a limit of its own"));
        }
        if self.eat_all(&["ORDER", "BY"]) {
            call.within_group = self.list(Self::sort_key)?;
        }
        Ok(args)
    }

    pub(super) fn argument(&mut self) -> Result<Expr<'a>> {
        if self.word_ahead(1) == "=>" {
            return Err(self.untranslated("a named argument", "only the order of a function's parameters is known"));
        }
        self.expr()
    }

    /// A value and then a bare word, which becomes a string.
    fn word_last(&mut self, separator: &str) -> Result<&'a [Expr<'a>]> {
        let value = self.expr()?;
        self.expect(separator)?;
        let (start, word) = (self.span(), self.word);
        self.skip(1);
        Ok(self.arena.slice(&[value, self.word_constant(word, start)]))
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
        if !(is_time_unit(self.word) || self.word == "DAYOFYEAR") || self.word_ahead(1) != "," {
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
        let unit = if self.kind() == Token::String { self.string()? } else { self.arena.upper_case(self.name()?.text) };
        let unit = self.word_constant(unit.trim_start_matches("SQL_TSI_"), start);
        self.expect(separator)?;
        let rest = self.list(Self::expr)?;
        Ok(self.arena.collect([unit].into_iter().chain(rest.iter().copied())))
    }

    /// Arguments with commas or these keywords between them.
    fn keyword_arguments(&mut self, keywords: &[&str]) -> Result<&'a [Expr<'a>]> {
        let mut args = self.arena.list(3);
        args.push(if keywords[0] == "IN" { self.nested(Self::value)? } else { self.expr()? });
        while self.eat(",") || keywords.get(args.len() - 1).is_some_and(|keyword| self.eat(keyword)) {
            args.push(self.expr()?);
        }
        Ok(args.into_bump_slice())
    }

    /// `TRIM(LEADING x FROM y)` is `ltrim` of the two, in the order in which the dialect's function takes them.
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
        let first = self.expr()?;
        let swaps = self.word == "FROM" && !self.has(Feature::TrimsCharactersFirst);
        if !self.eat("FROM") && !self.eat(",") {
            return Ok(self.arena.slice(&[first]));
        }
        let second = self.expr()?;
        Ok(self.arena.slice(&if swaps { [second, first] } else { [first, second] }))
    }
}
