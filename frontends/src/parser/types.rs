//! Types.

use dialects::function::Call;
use dialects::without_lengths;
use ir::{Code, Field, IntervalUnit, Result, Type};

use super::Parser;
use crate::lexer::{Kind, lex};

/// Types are walked by plain recursion, so they get a limit of their own.
const MAX_TYPE_DEPTH: usize = 100;

/// Reads a type, or a list of fields as a struct, from a string argument.
pub fn read_type<'a>(call: &Call<'a>, text: &'a str) -> Option<Type<'a>> {
    let tokens = lex(call.arena, call.semantics.syntax(), text);
    let read = |parse: fn(&mut Parser<'a>) -> Result<Type<'a>>| {
        let mut parser = Parser::new(call.arena, call.semantics, call.dialect, tokens);
        parse(&mut parser).ok().filter(|_| parser.kind() == Kind::End)
    };
    let ty =
        read(|parser| Ok(Type::Struct(parser.list(|parser| parser.field(1))?))).or_else(|| read(Parser::data_type))?;
    Some(without_lengths(call.arena, ty))
}

impl<'a> Parser<'a> {
    pub(super) fn data_type(&mut self) -> Result<Type<'a>> {
        self.type_at(0)
    }

    fn type_at(&mut self, depth: usize) -> Result<Type<'a>> {
        let (start, name) = (self.span(), self.word);
        if self.kind() != Kind::Word {
            return Err(self.unexpected("a type"));
        }
        if depth > MAX_TYPE_DEPTH {
            return Err(Code::Limit.at(start, format!("this type is nested more than {MAX_TYPE_DEPTH} levels deep")));
        }
        self.skip(1);
        let ty = match name {
            "STRUCT" if self.eat("<>") => return Ok(Type::Struct(&[])),
            "STRUCT" if self.eat("<") => Type::Struct(self.list(|parser| parser.field(depth + 1))?),
            "ARRAY" if self.eat("<") => Type::Array(self.arena.alloc(self.type_at(depth + 1)?)),
            "MAP" if self.eat("<") => {
                let key = self.arena.alloc(self.type_at(depth + 1)?);
                self.expect(",")?;
                Type::Map(key, self.arena.alloc(self.type_at(depth + 1)?))
            }
            _ => {
                if name == "INTERVAL"
                    && let Some(from) = self.interval_unit()
                {
                    let to = if self.eat("TO") { self.interval_unit() } else { Some(from) };
                    let to = to.filter(|to| *to >= from && to.counts_months() == from.counts_months());
                    return Ok(Type::Interval(from, to.ok_or_else(|| self.unexpected("a smaller unit"))?));
                }
                let parameters = if self.word == "(" { self.parenthesized(|p| p.list(Self::unsigned))? } else { &[] };
                return self.semantics.type_named(self.dialect, name, parameters).ok_or_else(|| {
                    let span = self.since(start);
                    Code::Invalid.at(span, format!("`{}` is not a type", &self.tokens.text[span.range()]))
                });
            }
        };
        self.expect(">")?;
        Ok(ty)
    }

    fn interval_unit(&mut self) -> Option<IntervalUnit> {
        IntervalUnit::ALL.into_iter().find(|unit| self.eat(unit.keyword()))
    }

    fn field(&mut self, depth: usize) -> Result<Field<'a>> {
        let name = self.name()?;
        self.eat(":");
        let ty = self.type_at(depth)?;
        self.eat_all(&["NOT", "NULL"]);
        if self.eat("COMMENT") {
            self.string()?;
        }
        Ok(Field { name, ty })
    }
}
