//! Macros, functions in SQL, and typed variables.

use ir::{Literal, Name, Result, Type};

use super::Parser;
use crate::ast::{Definition, DefinitionKind, Parameter, Statement};
use crate::lexer::Kind as Token;
use crate::session::user_function;

impl<'a> Parser<'a> {
    /// What follows the name in `CREATE FUNCTION` or `CREATE MACRO`.
    pub(super) fn create_function(&mut self, name: Name<'a>, temporary: bool, is_macro: bool) -> Result<Statement<'a>> {
        let kind = if temporary { DefinitionKind::Function } else { DefinitionKind::StoredFunction };
        let definition = if self.word == "(" { self.function(name, kind, is_macro)? } else { None };
        definition.map_or(Ok(Statement::CreateFunction(name)), |definition| self.define(definition))
    }

    fn define(&self, definition: Definition<'a>) -> Result<Statement<'a>> {
        self.end(Statement::Define(self.arena.alloc(definition)))
    }

    /// One function of `WITH FUNCTION`.
    pub(super) fn inline_function(&mut self) -> Result<Definition<'a>> {
        let start = self.span();
        self.expect("FUNCTION")?;
        let name = self.name()?;
        self.function(name, DefinitionKind::Function, false)?.ok_or_else(|| user_function(start))
    }

    /// `None` unless the body is one expression.
    fn function(&mut self, name: Name<'a>, kind: DefinitionKind, is_macro: bool) -> Result<Option<Definition<'a>>> {
        self.expect("(")?;
        let parameters = self.list_until(")", Self::parameter)?;
        let mut ty = None;
        while !is_macro && !self.eat("RETURN") {
            match self.word {
                "RETURNS" if !matches!(self.word_ahead(1), "TABLE" | "NULL") => {
                    self.skip(1);
                    ty = Some(self.data_type()?);
                }
                "LANGUAGE" | "SQL" | "NOT" | "DETERMINISTIC" | "CONTAINS" | "READS" | "DATA" | "CALLED" | "ON"
                | "NULL" | "INPUT" | "SECURITY" | "DEFINER" | "INVOKER" => self.skip(1),
                "COMMENT" => drop(self.comment()?),
                _ => return Ok(None),
            }
        }
        if self.at_query(0) {
            return Ok(None);
        }
        Ok(Some(Definition { name, kind, parameters, ty, value: self.expr()? }))
    }

    fn parameter(&mut self) -> Result<Parameter<'a>> {
        let (name, ty) = (self.name()?, self.data_type()?);
        let default = if self.eat("DEFAULT") { Some(self.boxed_expr()?) } else { None };
        self.comment()?;
        Ok(Parameter { name, ty, default })
    }

    pub(super) fn declare(&mut self) -> Result<Statement<'a>> {
        self.skip(1);
        self.eat_all(&["OR", "REPLACE"]);
        if matches!(self.word, "VAR" | "VARIABLE") && !matches!(self.word_ahead(1), "=" | "DEFAULT") {
            self.skip(1);
        }
        let name = self.variable_name()?;
        let ty = if matches!(self.word, "=" | "DEFAULT") { None } else { Some(self.data_type()?) };
        let value = match self.eat("=") || self.eat("DEFAULT") {
            true => self.expr()?,
            false => self.literal(Literal::Null, Type::Null, self.span()),
        };
        self.define(Definition { name, kind: DefinitionKind::Variable, parameters: &[], ty, value })
    }

    pub(super) fn assign_variable(&mut self) -> Result<Statement<'a>> {
        self.skip(1);
        let name = self.variable_name()?;
        self.expect("=")?;
        let (is_default, value) = (self.word == "DEFAULT", self.expr()?);
        if is_default || self.kind() != Token::End {
            return Err(self.untranslated("this assignment", "only one of a value to a single variable is"));
        }
        self.define(Definition { name, kind: DefinitionKind::Assignment, parameters: &[], ty: None, value })
    }

    fn variable_name(&mut self) -> Result<Name<'a>> {
        if self.word == "(" || self.word_ahead(1) == "," {
            return Err(self.untranslated("a list of variables", "only statements about a single variable are"));
        }
        self.qualified_name().map(|parts| parts[parts.len() - 1])
    }
}
