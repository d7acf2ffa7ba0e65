//! The types of columns, in terms that belong to no engine.

use std::fmt;

use ir::Type;
use sqlx_translate::{Dialect, Engine, Version};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum DataType {
    /// The type of a bare `NULL`.
    Null,
    Boolean,
    /// With its bits.
    Integer(u32),
    Float,
    Double,
    Decimal(u8, u8),
    Text,
    Varchar(u32),
    Char(u32),
    Binary,
    Date,
    /// With its digits after the point.
    Timestamp(u8, Clock),
    Time(u8),
    /// With its name in lower case.
    Interval(String),
    Array(Box<DataType>),
    Map(Box<[DataType; 2]>),
    Struct(Vec<(String, DataType)>),
    /// One engine's own, by its name there.
    Other(String),
}

/// What a timestamp's time is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Clock {
    /// The engine's `TIMESTAMP`: an instant on Spark, and a wall-clock time elsewhere.
    Plain,
    /// Spark's `TIMESTAMP_NTZ`.
    Wall,
    /// An instant, on an engine whose plain timestamp is none.
    Zoned,
}

impl DataType {
    pub fn of(ty: Type<'_>) -> DataType {
        match ty {
            Type::Null => DataType::Null,
            Type::Boolean => DataType::Boolean,
            Type::Float => DataType::Float,
            Type::Double => DataType::Double,
            Type::Decimal(precision, scale) => DataType::Decimal(precision, scale),
            Type::String => DataType::Text,
            Type::Varchar(length) => DataType::Varchar(length),
            Type::Char(length) => DataType::Char(length),
            Type::Binary => DataType::Binary,
            Type::Date => DataType::Date,
            Type::Timestamp(clock) if clock.zoned => DataType::Timestamp(clock.digits, Clock::Zoned),
            Type::Timestamp(clock) => DataType::Timestamp(clock.digits, Clock::Plain),
            Type::TimestampNtz => DataType::Timestamp(6, Clock::Wall),
            Type::Time(clock) => DataType::Time(clock.digits),
            Type::Interval(..) | Type::CalendarInterval => DataType::Interval(ty.to_string()),
            Type::Array(element) => DataType::Array(Box::new(DataType::of(*element))),
            Type::Map(key, value) => DataType::Map(Box::new([DataType::of(*key), DataType::of(*value)])),
            Type::Struct(fields) => {
                DataType::Struct(fields.iter().map(|field| (field.name.to_string(), DataType::of(field.ty))).collect())
            }
            _ => ty.integer_bits().map_or_else(|| DataType::Other(ty.to_string()), DataType::Integer),
        }
    }

    /// Reads the name that an engine or its driver gives a result's type.
    pub fn parse(text: &str) -> DataType {
        let text = text.trim().trim_end_matches(" NOT NULL");
        let (head, inside) = text.split_at(text.find(['(', '<']).unwrap_or(text.len()));
        let (parts, lower) = (parts(inside), text.to_lowercase());
        let number = |position: usize| parts.get(position).and_then(|part| part.parse::<u8>().ok());
        let length = parts.first().and_then(|part| part.parse().ok());
        let part = |position: usize| parts.get(position).map_or(DataType::Null, |part| DataType::parse(part));
        match head.to_lowercase().split(' ').next().unwrap_or_default() {
            "void" | "null" | "unknown" => DataType::Null,
            "boolean" => DataType::Boolean,
            "tinyint" => DataType::Integer(8),
            "smallint" => DataType::Integer(16),
            "int" | "integer" => DataType::Integer(32),
            "bigint" => DataType::Integer(64),
            "float" | "real" => DataType::Float,
            "double" => DataType::Double,
            "decimal" => DataType::Decimal(number(0).unwrap_or(Type::MAX_PRECISION), number(1).unwrap_or(0)),
            "char" => length.map_or(DataType::Text, DataType::Char),
            "string" | "varchar" => DataType::Text,
            "binary" | "varbinary" | "bytes" => DataType::Binary,
            "date" => DataType::Date,
            "timestamp_ntz" => DataType::Timestamp(6, Clock::Wall),
            "timestamp" if !lower.ends_with("time zone") => DataType::Timestamp(number(0).unwrap_or(6), Clock::Plain),
            "timestamp" | "timestamp_ltz" => DataType::Timestamp(number(0).unwrap_or(6), Clock::Zoned),
            "time" => DataType::Time(number(0).unwrap_or(6)),
            "array" => DataType::Array(Box::new(part(0))),
            "map" => DataType::Map(Box::new([part(0), part(1)])),
            "multiset" => DataType::Map(Box::new([part(0), DataType::Integer(32)])),
            "struct" => DataType::Struct(parts.iter().map(|part| field(part, ':')).collect()),
            "row" => DataType::Struct(parts.iter().map(|part| field(part, ' ')).collect()),
            _ if lower.contains("interval") => DataType::Interval(lower),
            _ => DataType::Other(lower),
        }
    }

    pub fn is_text(&self) -> bool {
        matches!(self, DataType::Text | DataType::Varchar(_) | DataType::Char(_))
    }

    pub fn is_float(&self) -> bool {
        matches!(self, DataType::Float | DataType::Double)
    }

    pub fn is_number(&self) -> bool {
        self.is_float() || matches!(self, DataType::Integer(_) | DataType::Decimal(..))
    }

    /// The types of an element, of a key and a value, or of the fields.
    pub fn parts(&self) -> Vec<&DataType> {
        match self {
            DataType::Array(element) => vec![element],
            DataType::Map(parts) => parts.iter().collect(),
            DataType::Struct(fields) => fields.iter().map(|(_, ty)| ty).collect(),
            _ => Vec::new(),
        }
    }

    /// This type, or else the first within it, that passes the test.
    pub fn find(&self, test: &impl Fn(&DataType) -> bool) -> Option<&DataType> {
        Some(self).filter(|ty| test(ty)).or_else(|| self.parts().into_iter().find_map(|part| part.find(test)))
    }

    /// The type with each of its scalars replaced.
    pub fn map(&self, replace: &impl Fn(&DataType) -> DataType) -> DataType {
        match self {
            DataType::Array(element) => DataType::Array(Box::new(element.map(replace))),
            DataType::Map(parts) => DataType::Map(Box::new(parts.each_ref().map(|part| part.map(replace)))),
            DataType::Struct(fields) => {
                DataType::Struct(fields.iter().map(|(name, ty)| (name.clone(), ty.map(replace))).collect())
            }
            scalar => replace(scalar),
        }
    }

    /// What a column of this type is on another engine, by the mapping in `docs/translating.md`.
    pub fn moved_to(&self, engine: Engine) -> DataType {
        self.map(&|scalar| match *scalar {
            DataType::Varchar(_) | DataType::Char(_) if engine == Engine::Flink => DataType::Text,
            DataType::Timestamp(digits, _) => DataType::Timestamp(digits.min(6), Clock::Plain),
            _ => scalar.clone(),
        })
    }

    /// Whether a result column may have the other type in this one's place: an integer or a decimal may be of another
    /// width, and text and timestamps of another length.
    pub fn agrees_with(&self, other: &DataType) -> bool {
        use DataType::*;
        match (self, other) {
            (Null, _) | (_, Null) | (Timestamp(..), Timestamp(..)) | (Time(_), Time(_)) => true,
            (Interval(_), Interval(_)) => true,
            // The other engines have these as text.
            (Other(name), text) | (text, Other(name)) if text.is_text() => ["json", "uuid"].contains(&name.as_str()),
            (Integer(_) | Decimal(_, 0), Integer(_) | Decimal(_, 0)) => true,
            (Decimal(_, a), Decimal(_, b)) => a == b,
            (Array(_), Array(_)) | (Map(_), Map(_)) | (Struct(_), Struct(_)) => {
                let (own, others) = (self.parts(), other.parts());
                own.len() == others.len() && own.iter().zip(others).all(|(a, b)| a.agrees_with(b))
            }
            _ => self == other || (self.is_text() && other.is_text()),
        }
    }

    /// The type as this dialect's DDL has it.
    pub fn spelled(&self, dialect: &Dialect) -> String {
        use Engine::*;
        let engine = dialect.engine;
        let (is_trino, is_hive_like) = (matches!(engine, Trino | Presto), matches!(engine, Spark | Hive));
        let nested = |name: &str, parts: Vec<String>| match is_trino {
            true => format!("{name}({})", parts.join(", ")),
            false => format!("{name}<{}>", parts.join(", ")),
        };
        let parts = || self.parts().iter().map(|part| part.spelled(dialect)).collect();
        match self {
            DataType::Float if is_trino => "REAL".into(),
            DataType::Text | DataType::Null => if is_trino { "VARCHAR" } else { "STRING" }.into(),
            DataType::Binary if !is_hive_like => if is_trino { "VARBINARY" } else { "BYTES" }.into(),
            DataType::Timestamp(digits, clock) => match (engine, clock) {
                (Spark, Clock::Wall) if dialect.since(Version(3, 4)) => "TIMESTAMP_NTZ".into(),
                (Flink, Clock::Zoned) => format!("TIMESTAMP_LTZ({digits})"),
                (Trino, Clock::Zoned) => format!("TIMESTAMP({digits}) WITH TIME ZONE"),
                (Presto, Clock::Zoned) => "TIMESTAMP WITH TIME ZONE".into(),
                (Hive, Clock::Zoned) => "TIMESTAMP WITH LOCAL TIME ZONE".into(),
                (Flink | Trino, _) => format!("TIMESTAMP({digits})"),
                _ => "TIMESTAMP".into(),
            },
            DataType::Time(digits) if engine != Presto => format!("TIME({digits})"),
            DataType::Array(_) => nested("ARRAY", parts()),
            DataType::Map(_) => nested("MAP", parts()),
            DataType::Struct(fields) => {
                let (name, colon) = if is_hive_like { ("STRUCT", ":") } else { ("ROW", "") };
                let field = |(name, ty): &(String, DataType)| {
                    format!("{}{colon} {}", crate::sql::name(engine, name), ty.spelled(dialect))
                };
                nested(name, fields.iter().map(field).collect())
            }
            plain => plain.to_string().to_uppercase(),
        }
    }
}

/// What stands between the outer brackets, cut at its commas.
fn parts(bracketed: &str) -> Vec<&str> {
    let (mut parts, mut start, mut depth, mut quote) = (Vec::new(), 1, 0, None);
    for (at, letter) in bracketed.char_indices() {
        match (letter, quote) {
            (_, Some(open)) => quote = (letter != open).then_some(open),
            ('`' | '"', _) => quote = Some(letter),
            ('(' | '<', _) => depth += 1,
            (',' | ')' | '>', _) if depth == 1 => {
                parts.push(bracketed[start..at].trim());
                start = at + 1;
                if letter != ',' {
                    break;
                }
            }
            (')' | '>', _) => depth -= 1,
            _ => {}
        }
    }
    parts.retain(|part| !part.is_empty());
    parts
}

/// A field's name and type. Trino's may have no name.
fn field(text: &str, separator: char) -> (String, DataType) {
    let named = match text.chars().next() {
        Some(quote @ ('`' | '"')) => text[1..].split_once(&format!("{quote}{separator}")),
        _ => text.split_once(separator).filter(|(name, _)| separator == ':' || !name.contains(['(', '<'])),
    };
    match named.map(|(name, ty)| (name.to_owned(), DataType::parse(ty))) {
        Some((_, DataType::Other(_))) | None => (String::new(), DataType::parse(text)),
        Some(field) => field,
    }
}

impl fmt::Display for DataType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            DataType::Null => f.write_str("void"),
            DataType::Integer(8) => f.write_str("tinyint"),
            DataType::Integer(16) => f.write_str("smallint"),
            DataType::Integer(32) => f.write_str("int"),
            DataType::Integer(_) => f.write_str("bigint"),
            DataType::Decimal(precision, scale) => write!(f, "decimal({precision},{scale})"),
            DataType::Text => f.write_str("string"),
            DataType::Timestamp(_, Clock::Wall) => f.write_str("timestamp_ntz"),
            DataType::Timestamp(..) => f.write_str("timestamp"),
            DataType::Time(_) => f.write_str("time"),
            DataType::Array(element) => write!(f, "array<{element}>"),
            DataType::Map(parts) => write!(f, "map<{},{}>", parts[0], parts[1]),
            DataType::Struct(fields) => {
                let field = |(name, ty): &(String, DataType)| format!("{name}:{ty}").trim_start_matches(':').to_owned();
                write!(f, "struct<{}>", fields.iter().map(field).collect::<Vec<_>>().join(","))
            }
            DataType::Interval(name) | DataType::Other(name) => f.write_str(name),
            plain => f.write_str(&format!("{plain:?}").to_lowercase()),
        }
    }
}
