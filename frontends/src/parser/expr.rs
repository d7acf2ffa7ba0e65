//! Expressions.

use dialects::IntervalText;
use ir::{ExprKind, Literal, Result, Span, SubqueryKind, Type};

use super::Parser;
use crate::ast::{Call, Expr, Item, Kind};
use crate::lexer::Kind as Token;

/// A binary operator's name and how tightly it binds.
fn binary_operator(word: &str) -> Option<(&'static str, u8)> {
    Some(match word {
        "=" | "==" => ("=", 1),
        "<>" | "!=" => ("<>", 1),
        "<" => ("<", 1),
        "<=" | "!>" => ("<=", 1),
        ">" => (">", 1),
        ">=" | "!<" => (">=", 1),
        "<=>" => ("<=>", 1),
        "|" => ("|", 2),
        "^" => ("^", 3),
        "&" => ("&", 4),
        "+" => ("+", 5),
        "-" => ("-", 5),
        "||" => ("||", 5),
        "*" => ("*", 6),
        "/" => ("/", 6),
        "%" => ("%", 6),
        "DIV" => ("div", 6),
        _ => return None,
    })
}

pub(super) fn is_time_unit(word: &str) -> bool {
    let singular = word.strip_suffix('S').unwrap_or(word);
    matches!(
        singular,
        "YEAR" | "MONTH" | "WEEK" | "DAY" | "HOUR" | "MINUTE" | "SECOND" | "MILLISECOND" | "MICROSECOND" | "NANOSECOND"
    )
}

impl<'a> Parser<'a> {
    pub(super) fn expr(&mut self) -> Result<Expr<'a>> {
        self.nested(|parser| parser.chain("OR", "or", |parser| parser.chain("AND", "and", Self::negation)))
    }

    pub(super) fn boxed_expr(&mut self) -> Result<&'a Expr<'a>> {
        Ok(self.arena.alloc(self.expr()?))
    }

    pub(super) fn node(&self, kind: Kind<'a>, start: Span) -> Expr<'a> {
        Expr { kind, span: self.since(start), parens: 0 }
    }

    fn operator(&self, name: &'static str, args: &[Expr<'a>], start: Span) -> Expr<'a> {
        self.node(Kind::Operator(name, self.arena.slice(args)), start)
    }

    pub(super) fn constant(&self, value: ir::Expr<'a>, start: Span) -> Expr<'a> {
        self.node(Kind::Constant(self.arena.alloc(value.at(self.since(start)))), start)
    }

    pub(super) fn literal(&self, literal: Literal<'a>, ty: Type<'a>, start: Span) -> Expr<'a> {
        self.constant(ir::Expr::new(ExprKind::Literal(literal), &[], ty), start)
    }

    #[inline]
    fn chain(
        &mut self,
        word: &str,
        name: &'static str,
        operand: impl Fn(&mut Self) -> Result<Expr<'a>>,
    ) -> Result<Expr<'a>> {
        let first = operand(self)?;
        if self.word != word {
            return Ok(first);
        }
        let mut args = self.arena.list(4);
        args.push(first);
        while self.eat(word) {
            args.push(operand(self)?);
        }
        Ok(self.node(Kind::Operator(name, args.into_bump_slice()), first.span))
    }

    fn negation(&mut self) -> Result<Expr<'a>> {
        let start = self.span();
        if self.eat("NOT") || self.eat("!") {
            let operand = self.nested(Self::negation)?;
            return Ok(self.operator("not", &[operand], start));
        }
        let value = self.value()?;
        if self.kind() == Token::Word || self.word == "!" { self.predicate(value) } else { Ok(value) }
    }

    fn predicate(&mut self, subject: Expr<'a>) -> Result<Expr<'a>> {
        let negated = matches!(self.word, "NOT" | "!");
        let ahead = usize::from(negated);
        let word = self.word_ahead(ahead);
        let is_predicate =
            matches!(word, "BETWEEN" | "IN" | "LIKE" | "ILIKE" | "RLIKE" | "REGEXP") || self.word == "IS";
        if !is_predicate {
            return Ok(subject);
        }
        self.skip(ahead + 1);
        let test = match word {
            "IS" => return self.is_test(subject),
            "BETWEEN" => {
                let low = self.value()?;
                self.expect("AND")?;
                let high = self.value()?;
                self.operator("between", &[subject, low, high], subject.span)
            }
            "IN" if self.at_parenthesized_query(0) => {
                let query = self.parenthesized(Self::query)?;
                self.node(Kind::Subquery(SubqueryKind::In, self.arena.slice(&[subject]), query), subject.span)
            }
            "IN" => {
                let candidates = self.parenthesized(|parser| parser.list(Self::expr))?;
                let args = self.arena.collect([subject].into_iter().chain(candidates.iter().copied()));
                self.node(Kind::Operator("in", args), subject.span)
            }
            "RLIKE" | "REGEXP" => {
                let pattern = self.value()?;
                self.operator("rlike", &[subject, pattern], subject.span)
            }
            _ => return self.like(if word == "LIKE" { "like" } else { "ilike" }, subject, negated),
        };
        Ok(self.negate_if(negated, test))
    }

    fn negate_if(&self, negated: bool, test: Expr<'a>) -> Expr<'a> {
        if negated { Expr { kind: Kind::Negated(self.arena.alloc(test)), ..test } } else { test }
    }

    fn like(&mut self, name: &'static str, subject: Expr<'a>, negated: bool) -> Result<Expr<'a>> {
        if matches!(self.word, "ANY" | "SOME" | "ALL") && self.word_ahead(1) == "(" {
            let joiner = if self.word == "ALL" { "and" } else { "or" };
            self.skip(1);
            let patterns = self.parenthesized(|parser| parser.list(Self::expr))?;
            let test =
                |&pattern: &Expr<'a>| self.negate_if(negated, self.operator(name, &[subject, pattern], subject.span));
            return Ok(self.node(Kind::Operator(joiner, self.arena.collect(patterns.iter().map(test))), subject.span));
        }
        let mut args = vec![subject, self.value()?];
        if self.eat("ESCAPE") {
            args.push(self.primary()?);
        }
        Ok(self.negate_if(negated, self.operator(name, &args, subject.span)))
    }

    fn is_test(&mut self, subject: Expr<'a>) -> Result<Expr<'a>> {
        let negated = usize::from(self.eat("NOT") || self.eat("!"));
        if self.eat_all(&["DISTINCT", "FROM"]) {
            let other = self.value()?;
            return Ok(self.operator(
                ["is distinct from", "is not distinct from"][negated],
                &[subject, other],
                subject.span,
            ));
        }
        let names = match self.word {
            "NULL" => ["is null", "is not null"],
            "TRUE" => ["is true", "is not true"],
            "FALSE" => ["is false", "is not false"],
            "UNKNOWN" => ["is unknown", "is not unknown"],
            _ => return Err(self.unexpected("`NULL`, `TRUE`, `FALSE`, `UNKNOWN` or `DISTINCT FROM`")),
        };
        self.skip(1);
        Ok(self.operator(names[negated], &[subject], subject.span))
    }

    /// An expression without `AND`, `OR`, `NOT` or a predicate at its top.
    pub(super) fn value(&mut self) -> Result<Expr<'a>> {
        self.binary(1)
    }

    fn binary(&mut self, loosest: u8) -> Result<Expr<'a>> {
        let depth = self.depth;
        let mut left = self.unary()?;
        while let Some((name, binding)) = binary_operator(self.word).filter(|&(_, binding)| binding >= loosest) {
            self.descend()?;
            let mut args = self.arena.list(2);
            args.push(left);
            while args.len() < 2 || (name == "||" && self.word == name) {
                self.skip(1);
                args.push(self.binary(binding + 1)?);
            }
            left = self.node(Kind::Operator(name, args.into_bump_slice()), left.span);
        }
        self.depth = depth;
        Ok(left)
    }

    fn unary(&mut self) -> Result<Expr<'a>> {
        let start = self.span();
        let name = match self.word {
            "-" if self.kind_ahead(1) == Token::Number => {
                self.skip(1);
                return self.number(true, start);
            }
            "-" => "-",
            "+" => "+",
            "~" => "~",
            _ => return self.postfix(),
        };
        self.skip(1);
        let operand = self.nested(Self::unary)?;
        Ok(self.operator(name, &[operand], start))
    }

    fn number(&mut self, negative: bool, start: Span) -> Result<Expr<'a>> {
        let value = self.semantics.number((self.arena, self.dialect), self.word, negative, start.to(self.span()))?;
        self.skip(1);
        Ok(self.constant(value, start))
    }

    fn postfix(&mut self) -> Result<Expr<'a>> {
        let depth = self.depth;
        let mut value = self.primary()?;
        while matches!(self.word, "[" | ".") {
            self.descend()?;
            value = if self.take() == "[" {
                let index = self.expr()?;
                self.expect("]")?;
                self.operator("[]", &[value, index], value.span)
            } else {
                let field = self.name()?;
                self.node(Kind::Field(self.arena.alloc(value), field), value.span)
            };
        }
        self.depth = depth;
        Ok(value)
    }

    fn primary(&mut self) -> Result<Expr<'a>> {
        let start = self.span();
        match self.kind() {
            Token::Word => self.word_expr(),
            Token::Number => self.number(false, start),
            Token::String => {
                let text = self.string()?;
                Ok(self.text_constant(text, start))
            }
            Token::Open(_) => self.parenthesized_expr(),
            Token::Template if !matches!(self.word_ahead(1), "." | "(") => {
                let text = self.name()?.text;
                Ok(self.constant(ir::Expr::new(ExprKind::Template { text, quoted: false }, &[], Type::Unknown), start))
            }
            Token::Quoted | Token::Template => self.name_expr(),
            _ if self.eat("*") => Ok(self.node(Kind::Star(&[]), start)),
            _ if matches!(self.word, "?" | ":") => {
                Err(self.untranslated("a parameter marker", "its type is not known"))
            }
            _ => Err(self.unexpected("an expression")),
        }
    }

    fn text_constant(&self, text: &'a str, start: Span) -> Expr<'a> {
        if self.holds_template(text) {
            return self.constant(ir::Expr::new(ExprKind::Template { text, quoted: true }, &[], Type::String), start);
        }
        self.literal(Literal::String(text), Type::String, start)
    }

    fn holds_template(&self, text: &str) -> bool {
        let between = |open, close| text.split_once(open).is_some_and(|(_, rest)| rest.contains(close));
        text.contains('{')
            && ((self.dialect.settings.substitute_variables && between("${", "}")) || between("{{", "}}"))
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
            "INTERVAL" if self.interval_amount_length(1) > 0 => self.interval(),
            "DATE" | "TIMESTAMP" | "TIMESTAMP_NTZ" | "TIMESTAMP_LTZ" | "X" if next == Token::String => {
                self.typed_literal()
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
            _ => self.name_expr(),
        }
    }

    fn typed_literal(&mut self) -> Result<Expr<'a>> {
        let (start, kind, name) = (self.span(), self.word, ir::Name::new(self.text()));
        self.skip(1);
        let text_start = self.span();
        let text = self.string()?;
        if self.holds_template(text) {
            let call = Call::new(name, self.arena.slice(&[self.text_constant(text, text_start)]));
            return Ok(self.node(Kind::Call(self.arena.alloc(call)), start));
        }
        Ok(self
            .constant(self.semantics.typed_literal((self.arena, self.dialect), kind, text, self.since(start))?, start))
    }

    /// A column, a qualified star, a call or a lambda.
    fn name_expr(&mut self) -> Result<Expr<'a>> {
        let start = self.span();
        if matches!(self.kind_ahead(1), Token::Open(_)) {
            return self.call();
        }
        let parts = self.qualified_name()?;
        let kind = match self.word {
            "." => {
                self.skip(2);
                Kind::Star(parts)
            }
            "->" => {
                self.skip(1);
                Kind::Lambda(parts, self.boxed_expr()?)
            }
            "(" => return Err(crate::session::user_function(self.since(start))),
            _ => Kind::Name(parts),
        };
        Ok(self.node(kind, start))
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
            args.push(self.expr()?);
            self.expect("THEN")?;
            args.push(self.expr()?);
        }
        if self.eat("ELSE") {
            args.push(self.expr()?);
        }
        self.expect("END")?;
        Ok(self.node(Kind::Case { operand, args: args.into_bump_slice() }, start))
    }

    /// How many tokens the amount of an interval takes at `ahead`, or 0 if none is there.
    fn interval_amount_length(&self, ahead: usize) -> usize {
        let sign = usize::from(matches!(self.word_ahead(ahead), "+" | "-"));
        let has_unit = is_time_unit(self.word_ahead(ahead + sign + 1));
        match self.kind_ahead(ahead + sign) {
            Token::String if ahead == 1 && sign == 0 => 1,
            Token::String | Token::Number | Token::Template if has_unit => sign + 1,
            _ => 0,
        }
    }

    fn interval(&mut self) -> Result<Expr<'a>> {
        let start = self.span();
        self.skip(1);
        let mut units = self.arena.list(1);
        let text = loop {
            let negative = self.eat("-");
            self.eat("+");
            let amount = if self.kind() == Token::String { self.string()? } else { self.take() };
            if self.holds_template(amount) {
                return Err(ir::Code::NotTranslated
                    .at(self.since(start), "an interval with a template in it is not translated")
                    .help("multiply instead, as in `${n} * INTERVAL 1 DAY`"));
            }
            if !is_time_unit(self.word) {
                break IntervalText::Text(amount);
            }
            let unit = self.word;
            self.skip(1);
            if units.is_empty() && self.word == "TO" {
                let to = self.word_ahead(1);
                self.skip(2);
                break IntervalText::Range { negative, text: amount, from: unit, to };
            }
            let negated = || amount.strip_prefix('-').unwrap_or_else(|| self.arena.format(format_args!("-{amount}")));
            units.push((if negative { negated() } else { amount }, unit));
            if self.interval_amount_length(0) == 0 {
                break IntervalText::Units(units.into_bump_slice());
            }
        };
        Ok(self.constant(self.semantics.interval((self.arena, self.dialect), text, self.since(start))?, start))
    }
}
