//! The types and constants that targets write alike.

use std::fmt::Write;

use dialects::Engine;
use dialects::recipe::TokenKind;
use ir::{Field, Result, Span, Type};

use crate::lower::Lowering;
use crate::sql::Sql;

impl<'a> Lowering<'a> {
    /// A type that the target has no rule of its own for.
    pub fn other_type_name(&self, ty: Type<'a>) -> Result<Sql<'a>> {
        Ok(self.keyword(match ty {
            Type::Boolean => "BOOLEAN",
            Type::TinyInt => "TINYINT",
            Type::SmallInt => "SMALLINT",
            Type::Int => "INT",
            Type::BigInt => "BIGINT",
            Type::Float => "FLOAT",
            Type::Double => "DOUBLE",
            Type::Date => "DATE",
            Type::Decimal(precision, scale) => {
                return sql!(self, "DECIMAL($0, $1)", self.integer(precision.into()), self.integer(scale.into()));
            }
            Type::Char(length) => return sql!(self, "CHAR($0)", self.integer(length.into())),
            Type::Varchar(length) => return sql!(self, "VARCHAR($0)", self.integer(length.into())),
            // Where there is no JSON type, a value of it is its text.
            Type::String | Type::Json => "STRING",
            Type::Binary => "BINARY",
            Type::Array(element) => return sql!(self, "ARRAY<$0>", self.type_name(*element)?),
            Type::Map(key, value) => return sql!(self, "MAP<$0, $1>", self.type_name(*key)?, self.type_name(*value)?),
            Type::Struct(fields) => {
                let field = |field: &Field<'a>| {
                    let (name, ty) = (self.name_piece(field.name)?, self.type_name(field.ty)?);
                    Ok(self.builder().push(name).token(TokenKind::Close, ":").child(&ty).atom())
                };
                return sql!(self, "STRUCT<$0*>"; self.arena.try_collect(fields.iter().map(field))?);
            }
            Type::Own(name) if self.dialect.semantics().type_named(self.dialect, name, &[]) == Some(ty) => name,
            Type::Unknown => {
                return Err(self.needs_schema(Span::NONE, "this needs a type to be written out, and it is not known"));
            }
            _ => {
                let reason = format!("{} has no such type", self.dialect);
                return Err(self.refuse_at(Span::NONE, &format!("a value of the type {ty}"), reason));
            }
        }))
    }

    /// One token, printed as it is.
    pub fn token(&self, text: std::fmt::Arguments<'_>) -> Sql<'a> {
        Sql::exact(self.arena, self.arena.format(text))
    }

    /// A string constant of the translator's own, without control characters.
    pub fn quoted(&self, text: &str) -> Sql<'a> {
        let is_escaped =
            matches!(self.dialect.engine, Engine::Spark | Engine::Hive) && !self.dialect.settings.raw_strings;
        if is_escaped { self.escaped_string(text) } else { self.token(format_args!("'{text}'")) }
    }

    /// A string constant with backslash escapes.
    pub fn escaped_string(&self, text: &str) -> Sql<'a> {
        // Hive puts the statement's text into XML, which has no place for the two highest units.
        let is_hidden = |letter: char| letter.is_control() || matches!(letter, '\u{FFFE}' | '\u{FFFF}');
        let (mut body, mut rest) = (String::new(), text);
        while let Some(plain) =
            rest.bytes().position(|byte| !matches!(byte, b' '..=b'~') || matches!(byte, b'\'' | b'\\'))
        {
            body.reserve(rest.len() + 16);
            body.push_str(&rest[..plain]);
            let mut letters = rest[plain..].chars();
            let letter = letters.next().unwrap_or_default();
            rest = letters.as_str();
            match letter {
                '\'' | '\\' => body.extend(['\\', letter]),
                '\n' => body.push_str("\\n"),
                '\r' => body.push_str("\\r"),
                '\t' => body.push_str("\\t"),
                _ if is_hidden(letter) => drop(write!(body, "\\u{:04X}", u32::from(letter))),
                _ => body.push(letter),
            }
        }
        Sql::exact(self.arena, self.arena.concat(&["'", &body, rest, "'"]))
    }
}
