//! Operators and predicates, by the dialect's precedence.

use dialects::{Feature, Precedence};
use ir::{Result, Span, SubqueryKind};

use super::Parser;
use crate::ast::{Expr, Kind, Quantified};
use crate::lexer::Kind as Token;

/// What can follow an operand.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Infix {
    /// By its name among the dialect's functions, and its length in tokens.
    Binary(&'static str, usize),
    Comparison(&'static str),
    /// `IS ...`
    Test,
    Predicate,
}

impl<'a> Parser<'a> {
    pub(super) fn expr(&mut self) -> Result<Expr<'a>> {
        self.nested(|parser| parser.chain("OR", "or", |parser| parser.chain("AND", "and", Self::negation)))
    }

    pub(super) fn operator(&self, name: &'static str, args: &[Expr<'a>], start: Span) -> Expr<'a> {
        self.node(Kind::Operator(name, self.arena.slice(args)), start)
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

    fn is_not(&self, word: &str) -> bool {
        word == "NOT" || (word == "!" && self.has(Feature::HiveOperators))
    }

    fn eat_not(&mut self) -> bool {
        self.is_not(self.word) && self.eat(self.word)
    }

    fn negation(&mut self) -> Result<Expr<'a>> {
        let start = self.span();
        if self.eat_not() {
            let operand = self.nested(Self::negation)?;
            return Ok(self.operator("not", &[operand], start));
        }
        self.binary(1)
    }

    /// An expression without `AND`, `OR`, `NOT` or a predicate at its top.
    pub(super) fn value(&mut self) -> Result<Expr<'a>> {
        self.binary(self.syntax.precedence.predicate + 1)
    }

    /// The operator at the cursor, and how tightly it binds.
    #[inline]
    fn infix(&self) -> Option<(Infix, u8)> {
        let levels = &self.syntax.precedence;
        let comparison = |name| (Infix::Comparison(name), levels.comparison);
        let binary = |name, level| (Infix::Binary(name, 1), level);
        let hive = self.has(Feature::HiveOperators);
        let is_predicate = |word| match word {
            "BETWEEN" | "IN" | "LIKE" => true,
            "ILIKE" | "RLIKE" | "REGEXP" => hive,
            _ => false,
        };
        // The lexer leaves `>>` apart, since it also closes two types.
        let repeats = |ahead| {
            let at = self.index(ahead);
            self.word_ahead(ahead) == self.word && self.tokens.spans[at - 1].end == self.tokens.spans[at].start
        };
        Some(match self.word {
            "," | ")" => return None,
            "=" => comparison("="),
            "<" | ">" if levels.shift > 0 && repeats(1) => match self.word {
                "<" => (Infix::Binary("shiftleft", 2), levels.shift),
                _ if repeats(2) => (Infix::Binary("shiftrightunsigned", 3), levels.shift),
                _ => (Infix::Binary("shiftright", 2), levels.shift),
            },
            "<>" | "!=" => comparison("<>"),
            "<" => comparison("<"),
            "<=" => comparison("<="),
            ">" => comparison(">"),
            ">=" => comparison(">="),
            "==" if hive => comparison("="),
            "!>" if hive => comparison("<="),
            "!<" if hive => comparison(">="),
            "<=>" if hive => comparison("<=>"),
            "|" => binary("|", levels.bit_or),
            "^" => binary("^", levels.bit_xor),
            "&" => binary("&", levels.bit_and),
            "||" => binary("||", levels.concatenation),
            "+" => binary("+", Precedence::SUM),
            "-" => binary("-", Precedence::SUM),
            "*" => binary("*", Precedence::PRODUCT),
            "/" => binary("/", Precedence::PRODUCT),
            "%" => binary("%", Precedence::PRODUCT),
            "DIV" if hive => binary("div", Precedence::PRODUCT),
            "IS" if self.word_ahead(1 + usize::from(self.is_not(self.word_ahead(1)))) == "DISTINCT" => {
                (Infix::Test, levels.distinction)
            }
            "IS" => (Infix::Test, levels.test),
            "SIMILAR" if self.word_ahead(1) == "TO" => (Infix::Predicate, levels.predicate),
            "OVERLAPS" if !hive && self.word_ahead(1) == "(" => binary("overlaps", levels.comparison),
            word if is_predicate(word) => (Infix::Predicate, levels.predicate),
            word if self.is_not(word) && (is_predicate(self.word_ahead(1)) || self.word_ahead(1) == "SIMILAR") => {
                (Infix::Predicate, levels.predicate)
            }
            _ => return None,
        })
    }

    fn binary(&mut self, loosest: u8) -> Result<Expr<'a>> {
        let depth = self.depth;
        let mut left = self.unary()?;
        while let Some((infix, level)) = self.infix().filter(|&(_, level)| level >= loosest) {
            self.descend()?;
            left = match infix {
                Infix::Binary(name, length) => {
                    let mut args = self.arena.list(2);
                    args.push(left);
                    while args.len() < 2 || (name == "||" && self.word == name) {
                        self.skip(length);
                        args.push(self.binary(level + 1)?);
                    }
                    self.node(Kind::Operator(name, args.into_bump_slice()), left.span)
                }
                Infix::Comparison(name) => self.comparison(name, left, level)?,
                Infix::Test => self.is_test(left, level)?,
                Infix::Predicate => self.predicate(left)?,
            };
            if level == 1 && !self.has(Feature::ChainedPredicates) {
                break;
            }
        }
        self.depth = depth;
        Ok(left)
    }

    fn comparison(&mut self, name: &'static str, left: Expr<'a>, level: u8) -> Result<Expr<'a>> {
        self.skip(1);
        if self.has(Feature::QuantifiedComparisons) && self.at_quantifier() {
            let all = self.take().eq_ignore_ascii_case("all");
            if !self.at_parenthesized_query(0) {
                return self.each(all, left.span, |parser, right| parser.operator(name, &[left, right], left.span));
            }
            let (subject, query) = (self.arena.slice(&[left]), self.parenthesized(Self::query)?);
            let among = self.node(Kind::Subquery(SubqueryKind::In, subject, query), left.span);
            return Ok(match (name, all) {
                ("=", false) | ("<>", true) => self.negate_if(all, among),
                _ => self.node(
                    Kind::Quantified(self.arena.alloc(Quantified { operator: name, all, subject: left, query })),
                    left.span,
                ),
            });
        }
        let right = self.binary(level + 1)?;
        Ok(self.operator(name, &[left, right], left.span))
    }

    fn at_quantifier(&self) -> bool {
        matches!(self.word, "ANY" | "SOME" | "ALL") && self.word_ahead(1) == "("
    }

    /// A test of all of the values in parentheses, or of any.
    fn each(&mut self, all: bool, start: Span, test: impl Fn(&Self, Expr<'a>) -> Expr<'a>) -> Result<Expr<'a>> {
        let values = self.parenthesized(|parser| parser.list(Self::expr))?;
        let tests = self.arena.collect(values.iter().map(|&value| test(self, value)));
        Ok(self.node(Kind::Operator(if all { "and" } else { "or" }, tests), start))
    }

    fn predicate(&mut self, subject: Expr<'a>) -> Result<Expr<'a>> {
        let negated = self.eat_not();
        let word = self.word;
        self.skip(1);
        let test = match word {
            "BETWEEN" => self.between(subject)?,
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
            "SIMILAR" => {
                self.expect("TO")?;
                return self.like("similar to", subject, negated);
            }
            _ => return self.like(if word == "LIKE" { "like" } else { "ilike" }, subject, negated),
        };
        Ok(self.negate_if(negated, test))
    }

    fn negate_if(&self, negated: bool, test: Expr<'a>) -> Expr<'a> {
        if negated { Expr { kind: Kind::Negated(self.arena.alloc(test)), ..test } } else { test }
    }

    fn between(&mut self, subject: Expr<'a>) -> Result<Expr<'a>> {
        let is_keyword = self.has(Feature::StandardConstructors) && self.word_ahead(1) != "AND";
        let symmetric = is_keyword && !self.eat("ASYMMETRIC") && self.eat("SYMMETRIC");
        let low = self.value()?;
        self.expect("AND")?;
        let high = self.value()?;
        let test = |low, high| self.operator("between", &[subject, low, high], subject.span);
        Ok(match symmetric {
            true => self.operator("or", &[test(low, high), test(high, low)], subject.span),
            false => test(low, high),
        })
    }

    fn like(&mut self, name: &'static str, subject: Expr<'a>, negated: bool) -> Result<Expr<'a>> {
        if self.at_quantifier() {
            let all = self.take().eq_ignore_ascii_case("all");
            return self.each(all, subject.span, |parser, pattern| {
                parser.negate_if(negated, parser.operator(name, &[subject, pattern], subject.span))
            });
        }
        let mut args = vec![subject, self.value()?];
        if self.eat("ESCAPE") {
            args.push(self.postfix()?);
        }
        Ok(self.negate_if(negated, self.operator(name, &args, subject.span)))
    }

    fn is_test(&mut self, subject: Expr<'a>, level: u8) -> Result<Expr<'a>> {
        self.skip(1);
        let negated = usize::from(self.eat_not());
        if self.word == "JSON" && self.has(Feature::JsonClauses) {
            let test = self.is_json(subject);
            return Ok(self.negate_if(negated == 1, test));
        }
        if self.eat_all(&["DISTINCT", "FROM"]) {
            let other = self.binary(level + 1)?;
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

    fn unary(&mut self) -> Result<Expr<'a>> {
        let start = self.span();
        let name = match self.word {
            "-" if self.kind_ahead(1) == Token::Number && !self.at_loose_interval(1) && self.word_ahead(2) != "::" => {
                self.skip(1);
                return self.number(true, start);
            }
            "-" => "-",
            "+" => "+",
            "~" if self.has(Feature::HiveOperators) => "~",
            _ => return self.postfix(),
        };
        self.skip(1);
        let operand = self.nested(Self::unary)?;
        Ok(self.operator(name, &[operand], start))
    }
}
