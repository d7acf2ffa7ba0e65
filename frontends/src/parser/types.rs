//! Types.

use dialects::function::Call;
use dialects::{Feature, without_lengths};
use ir::{Code, Diagnostic, Field, IntervalUnit, Name, Result, Span, Type};

use super::Parser;
use crate::lexer::{Kind, lex};

/// Types are walked by plain recursion, so they get a limit of their own.
const MAX_TYPE_DEPTH: usize = 100;

/// Reads a type, or a list of fields as a struct, from a string argument.
pub fn read_type<'a>(call: &Call<'a>, text: &'a str) -> Option<Type<'a>> {
    let tokens = lex(call.arena, &call.semantics.syntax(call.dialect), text);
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

    fn type_at(&mut self, mut depth: usize) -> Result<Type<'a>> {
        let mut ty = self.plain_type(depth)?;
        while self.word == "ARRAY" && self.has(Feature::StandardConstructors) {
            depth += 1;
            self.check_depth(depth)?;
            self.skip(1);
            ty = Type::Array(self.arena.alloc(ty));
        }
        if self.word == "MULTISET" {
            return Err(other_type("MULTISET", self.span()));
        }
        Ok(ty)
    }

    fn check_depth(&self, depth: usize) -> Result<()> {
        if depth > MAX_TYPE_DEPTH {
            let message = format!("this type is nested more than {MAX_TYPE_DEPTH} levels deep");
            return Err(Code::Limit.at(self.span(), message));
        }
        Ok(())
    }

    fn plain_type(&mut self, depth: usize) -> Result<Type<'a>> {
        let (start, name) = (self.span(), self.word);
        if self.kind() != Kind::Word {
            return Err(self.unexpected("a type"));
        }
        self.check_depth(depth)?;
        self.skip(1);
        let standard = self.has(Feature::StandardConstructors);
        let is_struct = name == if standard { "ROW" } else { "STRUCT" };
        if is_struct && self.eat("<>") {
            return Ok(Type::Struct(&[]));
        }
        let closer = match self.word {
            _ if !is_struct && !matches!(name, "ARRAY" | "MAP") => return self.named_type(name, start),
            "<" => ">",
            "(" if standard => ")",
            _ => return self.named_type(name, start),
        };
        self.skip(1);
        let ty = match name {
            "ARRAY" => Type::Array(self.arena.alloc(self.part_type(depth + 1)?)),
            "MAP" => {
                let key = self.arena.alloc(self.part_type(depth + 1)?);
                self.expect(",")?;
                Type::Map(key, self.arena.alloc(self.part_type(depth + 1)?))
            }
            _ => {
                let fields = self.list(|parser| parser.field(depth + 1))?.iter().enumerate();
                Type::Struct(self.arena.collect(fields.map(|(position, &field)| match field.name.text {
                    "" => Field { name: Name::new(self.arena.format(format_args!("{position}"))), ..field },
                    _ => field,
                })))
            }
        };
        self.expect(closer)?;
        Ok(ty)
    }

    /// A type without parts, after its first word.
    fn named_type(&mut self, mut name: &'a str, start: Span) -> Result<Type<'a>> {
        if name == "INTERVAL"
            && let Some(from) = self.interval_unit()
        {
            let to = if self.eat("TO") { self.interval_unit() } else { Some(from) };
            let to = to.filter(|to| *to >= from && to.counts_months() == from.counts_months());
            return Ok(Type::Interval(from, to.ok_or_else(|| self.unexpected("a smaller unit"))?));
        }
        match name {
            "DOUBLE" => drop(self.eat("PRECISION")),
            "CHAR" | "CHARACTER" if self.eat("VARYING") => name = "VARCHAR",
            _ => {}
        }
        let has_numbers = self.word == "(" && self.kind_ahead(1) == Kind::Number;
        let parameters = if has_numbers { self.parenthesized(|parser| parser.list(Self::unsigned))? } else { &[] };
        let whole = if self.eat_all(&["WITH", "TIME", "ZONE"]) {
            self.arena.format(format_args!("{name} WITH TIME ZONE"))
        } else if self.eat_all(&["WITH", "LOCAL", "TIME", "ZONE"]) {
            self.arena.format(format_args!("{name} WITH LOCAL TIME ZONE"))
        } else {
            self.eat_all(&["WITHOUT", "TIME", "ZONE"]);
            name
        };
        if self.word == "COLLATE" {
            self.collation()?;
        }
        self.semantics.type_named(self.dialect, whole, parameters).ok_or_else(|| {
            let span = self.since(start);
            let error = Code::Invalid.at(span, format!("`{}` is not a type", &self.tokens.text[span.range()]));
            if self.syntax.other_types.contains(&name) { other_type(whole, span) } else { error }
        })
    }

    /// A constant of a type that the IR lacks is refused, not invalid.
    pub(super) fn unless_other_type(&self, name: &str, span: Span, error: Box<Diagnostic>) -> Box<Diagnostic> {
        let is_other =
            self.syntax.other_types.contains(&name) && self.semantics.type_named(self.dialect, name, &[]).is_none();
        if is_other && !error.code.is_refusal() { other_type(name, span) } else { error }
    }

    /// `COLLATE` and a name, of which only the default is translated.
    pub(super) fn collation(&mut self) -> Result<()> {
        match self.eat_all(&["COLLATE", "UTF8_BINARY"]) {
            true => Ok(()),
            false => Err(self.untranslated("a collation", "the other engines compare text only by its characters")),
        }
    }

    fn interval_unit(&mut self) -> Option<IntervalUnit> {
        let unit = IntervalUnit::ALL.into_iter().find(|unit| self.word == unit.keyword())?;
        self.unit_with_precision();
        Some(unit)
    }

    /// The type of an element, a key, a value or a field.
    fn part_type(&mut self, depth: usize) -> Result<Type<'a>> {
        let ty = self.type_at(depth)?;
        if !self.eat_all(&["NOT", "NULL"]) {
            self.eat("NULL");
        }
        Ok(ty)
    }

    /// A field. One that is only a type has no name yet.
    fn field(&mut self, depth: usize) -> Result<Field<'a>> {
        let is_bare = self.has(Feature::AnyTypedLiteral)
            && matches!(self.word_ahead(1), "," | ")" | "(" | "PRECISION" | "WITH" | "WITHOUT");
        let name = if is_bare { Name::new("") } else { self.name()? };
        self.eat(":");
        let ty = self.part_type(depth)?;
        if self.eat("COMMENT") || self.kind() == Kind::String {
            self.string()?;
        }
        Ok(Field { name, ty })
    }
}

fn other_type(name: &str, span: Span) -> Box<Diagnostic> {
    Code::NotTranslated
        .at(span, format!("the type `{name}` is not translated"))
        .because("the other engines have no type with the same values")
        .help("use text or another common type, or port this statement by hand")
}
