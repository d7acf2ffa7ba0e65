//! `SET` and `RESET`.

use dialects::Feature;
use ir::Result;

use super::Parser;
use crate::ast::Statement;
use crate::lexer::Kind as Token;

impl<'a> Parser<'a> {
    pub(super) fn set(&mut self, whole: &'a str) -> Result<Statement<'a>> {
        let reset = self.word == "RESET";
        let rest = whole[self.word.len()..].trim();
        self.skip(1);
        if !reset && self.eat_all(&["TIME", "ZONE"]) {
            let value = match self.kind() {
                Token::String => Some(self.string()?),
                _ if self.eat("LOCAL") => None,
                _ => return Ok(self.other()),
            };
            return self.end(Statement::Set { key: self.syntax.time_zone_key, value });
        }
        if matches!(self.word, "VAR" | "VARIABLE") && self.has(Feature::TypedVariables) && self.word_ahead(1) != "=" {
            return self.assign_variable();
        }
        if self.word_ahead(1) != "." {
            self.eat("SESSION");
        }
        let is_quoted = self.kind() == Token::String;
        if !self.has(Feature::TextSettings) && (is_quoted || self.position > 1) {
            return self.quoted_setting(reset);
        }
        let bare = |text: &'a str| text.trim().trim_matches('`');
        Ok(match rest.split_once('=') {
            Some((key, value)) if !reset && !bare(key).is_empty() => {
                Statement::Set { key: bare(key), value: Some(bare(value)) }
            }
            None if reset && !rest.is_empty() => Statement::Set { key: bare(rest), value: None },
            _ => self.other(),
        })
    }

    /// `'key' = 'value'` or `catalog.key = constant`.
    fn quoted_setting(&mut self, reset: bool) -> Result<Statement<'a>> {
        let key = match self.kind() {
            Token::String => self.string()?,
            _ => {
                let parts: Vec<_> = self.qualified_name()?.iter().map(|part| part.text).collect();
                self.arena.str(&parts.join("."))
            }
        };
        let value = match self.eat("=") {
            true if self.kind() == Token::String => Some(self.string()?),
            true => Some(self.take()),
            false => None,
        };
        Ok(if self.kind() == Token::End && value.is_none() == reset {
            Statement::Set { key, value }
        } else {
            self.other()
        })
    }
}
