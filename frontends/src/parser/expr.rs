//! The operands of expressions.

use dialects::Feature;
use ir::{ExprKind, Literal, Name, Result, Span, SubqueryKind, Type};

use super::Parser;
use crate::ast::{Call, Columns, Expr, Item, Kind};
use crate::lexer::Kind as Token;

impl<'a> Parser<'a> {
    pub(super) fn boxed_expr(&mut self) -> Result<&'a Expr<'a>> {
        Ok(self.arena.alloc(self.expr()?))
    }

    pub(super) fn node(&self, kind: Kind<'a>, start: Span) -> Expr<'a> {
        Expr { kind, span: self.since(start), parens: 0 }
    }

    pub(super) fn postfix(&mut self) -> Result<Expr<'a>> {
        let depth = self.depth;
        let mut value = self.primary()?;
        while matches!(self.word, "[" | "." | "::" | ":" | "AT" | "COLLATE") {
            self.descend()?;
            value = if self.eat("[") {
                let index = self.expr()?;
                self.expect("]")?;
                self.operator("[]", &[value, index], value.span)
            } else if self.eat_all(&[".", "*"]) {
                self.node(Kind::Fields(self.arena.alloc(value)), value.span)
            } else if self.eat(".") {
                let field = self.name()?;
                self.node(Kind::Field(self.arena.alloc(value), field), value.span)
            } else if self.eat("::") {
                let ty = self.arena.alloc(self.data_type()?);
                self.node(Kind::Cast { value: self.arena.alloc(value), ty, or_null: false }, value.span)
            } else if self.eat_all(&["AT", "TIME", "ZONE"]) {
                let zone = self.primary()?;
                self.operator("at time zone", &[value, zone], value.span)
            } else if self.word == ":" && self.has(Feature::ColonOperators) {
                return Err(self.untranslated("a path into a variant", "the type has no counterpart in other engines"));
            } else if self.word == "COLLATE" && self.has(Feature::ColonOperators) {
                self.collation()?;
                value
            } else {
                break;
            };
        }
        self.depth = depth;
        Ok(value)
    }

    fn primary(&mut self) -> Result<Expr<'a>> {
        let start = self.span();
        match self.kind() {
            Token::Word => self.word_expr(),
            Token::Number | Token::String if self.at_loose_interval(0) => self.interval(),
            Token::Number => self.number(false, start),
            Token::String => {
                let text = self.string()?;
                Ok(self.text_constant(text, start))
            }
            Token::Open(_)
                if self.word_ahead(2) == ")" && self.kind_ahead(1) == Token::Number && self.at_loose_interval(2) =>
            {
                self.interval()
            }
            Token::Open(_) => self.parenthesized_expr(),
            Token::Template if !matches!(self.word_ahead(1), "." | "(") => {
                let text = self.name()?.text;
                Ok(self.constant(ir::Expr::new(ExprKind::Template { text, quoted: false }, &[], Type::Unknown), start))
            }
            Token::Quoted | Token::Template => self.name_expr(),
            _ if self.eat("*") => self.star(&[]).map(|star| self.node(star, start)),
            _ if matches!(self.word, "?" | ":") => {
                Err(self.untranslated("a parameter marker", "its type is not known"))
            }
            _ => Err(self.unexpected("an expression")),
        }
    }

    fn word_expr(&mut self) -> Result<Expr<'a>> {
        let start = self.span();
        let next = self.kind_ahead(1);
        match self.word {
            "NULL" | "TRUE" | "FALSE" if self.word_ahead(1) != "." => {
                let (literal, ty) = match self.word {
                    "NULL" => (Literal::Null, Type::Null),
                    word => (Literal::Boolean(word == "TRUE"), Type::Boolean),
                };
                self.skip(1);
                Ok(self.literal(literal, ty, start))
            }
            "CASE" if !matches!(self.word_ahead(1), "," | "." | ")" | "FROM" | "AS" | "=" | "") => self.case(),
            "INTERVAL" if self.at_interval() => self.interval(),
            "ARRAY" | "MAP" if self.word_ahead(1) == "[" && self.has(Feature::StandardConstructors) => {
                let name = if self.word == "MAP" { "map[]" } else { "array[]" };
                self.skip(2);
                let items = self.list_until("]", Self::expr)?;
                Ok(self.node(Kind::Operator(name, items), start))
            }
            "EXISTS" if self.at_parenthesized_query(1) => {
                self.skip(1);
                let query = self.parenthesized(Self::query)?;
                Ok(self.node(Kind::Subquery(SubqueryKind::Exists, &[], query), start))
            }
            // Spark would take these for columns, and fail later with a less helpful message.
            "FROM" | "SELECT" | "WHERE" | "AND" | "OR" | "THEN" | "WHEN" | "ELSE" | "AS"
                if !matches!(self.word_ahead(1), "," | "." | "FROM" | "=") && !matches!(next, Token::Open(_)) =>
            {
                Err(self.unexpected("an expression"))
            }
            "CURRENT_DATE" | "CURRENT_TIME" | "CURRENT_TIMESTAMP" | "LOCALTIME" | "LOCALTIMESTAMP" | "CURRENT_USER"
            | "CURRENT_CATALOG" | "CURRENT_SCHEMA" | "CURRENT_PATH" | "PI"
                if !self.has(Feature::ColumnsHideBareCalls)
                    && self.syntax.bare_calls.contains(&self.word)
                    && !matches!(self.word_ahead(1), "(" | ".") =>
            {
                let call = self.arena.alloc(Call::new(Name::new(self.take()), &[]));
                Ok(self.node(Kind::Call(call), start))
            }
            "_UTF" if self.kind_ahead(3) == Token::String && self.at_all(&["_UTF", "-", "8"]) => {
                self.skip(3);
                self.string().map(|text| self.text_constant(text, start))
            }
            word if next == Token::String || matches!(word, "DOUBLE" | "TIMESTAMP") => {
                self.typed_literal()?.map_or_else(|| self.name_expr(), Ok)
            }
            _ => self.name_expr(),
        }
    }

    /// A column, a qualified star, a call or a lambda.
    fn name_expr(&mut self) -> Result<Expr<'a>> {
        let start = self.span();
        let is_spelled = self.at_identifier_clause() && self.word_ahead(self.past_parentheses(1)) != "(";
        if matches!(self.kind_ahead(1), Token::Open(_)) && !is_spelled {
            return self.call();
        }
        let parts = self.qualified_name()?;
        let kind = match self.word {
            "." => {
                self.skip(2);
                self.star(parts)?
            }
            "->" => {
                self.skip(1);
                Kind::Lambda(parts, self.boxed_expr()?)
            }
            "(" => return Err(crate::session::user_function(self.since(start))),
            _ => self.column_pattern(parts).unwrap_or(Kind::Name(parts)),
        };
        Ok(self.node(kind, start))
    }

    /// What follows a star.
    fn star(&mut self, qualifier: &'a [Name<'a>]) -> Result<Kind<'a>> {
        if !self.has(Feature::Pipes) || !self.at_all(&["EXCEPT", "("]) || self.at_parenthesized_query(1) {
            return Ok(Kind::Star(qualifier));
        }
        self.skip(1);
        let except = self.parenthesized(|parser| parser.list(Self::column_name))?;
        Ok(Kind::Columns(self.arena.alloc(Columns { qualifier, except, ..Columns::default() })))
    }

    pub(super) fn column_name(&mut self) -> Result<Expr<'a>> {
        let (start, name) = (self.span(), self.qualified_name()?);
        Ok(self.node(Kind::Name(name), start))
    }

    /// The name just read as a regular expression, if it is one.
    #[inline]
    fn column_pattern(&self, parts: &'a [Name<'a>]) -> Option<Kind<'a>> {
        let (last, qualifier) = parts.split_last().filter(|_| self.has(Feature::RegexColumns))?;
        let is_pattern = self.tokens.kinds[self.position - 1] == Token::Quoted
            && last.text.contains(|letter| ".*+?|()[]{}^$\\".contains(letter));
        is_pattern.then(|| {
            Kind::Columns(self.arena.alloc(Columns { qualifier, matching: Some(last.text), ..Columns::default() }))
        })
    }

    fn parenthesized_expr(&mut self) -> Result<Expr<'a>> {
        let start = self.span();
        if self.at_parenthesized_query(0) {
            let query = self.parenthesized(Self::query)?;
            return Ok(self.node(Kind::Subquery(SubqueryKind::Scalar, &[], query), start));
        }
        if self.word_ahead(self.past_parentheses(0)) == "->" {
            let parameters = self.names_in_parentheses()?;
            self.skip(1);
            let body = self.boxed_expr()?;
            return Ok(self.node(Kind::Lambda(parameters, body), start));
        }
        Ok(match self.parenthesized(|parser| parser.list(Self::field_item))? {
            [Item { value, aliases: [], .. }] => {
                Expr { span: self.since(start), parens: value.parens.saturating_add(1), ..*value }
            }
            items => self.node(Kind::Row(items), start),
        })
    }

    /// A field of a row: a value, and perhaps `AS` and a name.
    pub(super) fn field_item(&mut self) -> Result<Item<'a>> {
        let value = self.expr()?;
        let aliases = if self.eat("AS") { self.arena.slice(&[self.name()?]) } else { &[] };
        Ok(Item { value, aliases, span: self.since(value.span) })
    }

    fn case(&mut self) -> Result<Expr<'a>> {
        let start = self.span();
        self.skip(1);
        let mut args = self.arena.list(3);
        let operand = self.word != "WHEN";
        if operand {
            args.push(self.expr()?);
        }
        while args.len() < 2 || self.word == "WHEN" {
            self.expect("WHEN")?;
            let (first, mut others) = (self.expr()?, Vec::new());
            while operand && self.has(Feature::CaseLists) && self.eat(",") {
                others.push(self.expr()?);
            }
            self.expect("THEN")?;
            let result = self.expr()?;
            args.extend([first].into_iter().chain(others).flat_map(|test| [test, result]));
        }
        if self.eat("ELSE") {
            args.push(self.expr()?);
        }
        self.expect("END")?;
        Ok(self.node(Kind::Case { operand, args: args.into_bump_slice() }, start))
    }
}
