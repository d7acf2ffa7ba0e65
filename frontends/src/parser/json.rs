//! The standard's JSON functions. Their clauses become one last argument: a string of their keywords.

use ir::{Literal, Result};

use super::Parser;
use crate::ast::Expr;
use crate::lexer::Kind as Token;

impl<'a> Parser<'a> {
    pub(super) fn json_arguments(&mut self, function: &str) -> Result<&'a [Expr<'a>]> {
        let mut args = self.arena.list(4);
        let has_values = self.word != ")"
            && self.word != "RETURNING"
            && !(matches!(self.word, "NULL" | "ABSENT") && self.word_ahead(1) == "ON");
        while has_values && (args.is_empty() || self.eat(",")) {
            if function.starts_with("JSON_OBJECT") {
                if !matches!(self.word_ahead(1), "VALUE" | ":" | "," | ".") {
                    self.eat("KEY");
                }
                args.push(self.expr()?);
                if !self.eat(":") && !self.eat(",") {
                    self.expect("VALUE")?;
                }
            }
            let value = self.expr()?;
            args.push(match self.eat_all(&["FORMAT", "JSON"]) {
                true => self.operator("format json", &[value], value.span),
                false => value,
            });
        }
        let (clauses, mut words) = (self.span(), Vec::new());
        while self.kind() == Token::Word {
            let (start, word) = (self.span(), self.word);
            if matches!(word, "PASSING" | "ENCODING" | "ORDER") {
                let what = format!("`{word}` in a JSON function");
                return Err(self.untranslated(&what, "no other engine's JSON functions have such a clause"));
            }
            words.push(word);
            self.skip(1);
            match word {
                "RETURNING" => {
                    let ty = self.data_type()?;
                    args.push(self.literal(Literal::Null, ty, start));
                }
                "DEFAULT" => args.push(self.expr()?),
                _ => {}
            }
        }
        args.push(self.word_constant(self.arena.str(&words.join(" ")), clauses));
        Ok(args.into_bump_slice())
    }

    /// What follows `IS` or `IS NOT` in `x IS JSON ARRAY`.
    pub(super) fn is_json(&mut self, subject: Expr<'a>) -> Expr<'a> {
        let start = self.span();
        self.skip(1);
        let kind = ["VALUE", "OBJECT", "ARRAY", "SCALAR"].into_iter().find(|kind| self.eat(kind));
        self.operator("is json", &[subject, self.word_constant(kind.unwrap_or("VALUE"), start)], subject.span)
    }
}
