//! The tables and views that statements can read. A catalog outlives the arena of any statement.

use rustc_hash::FxHashMap;

use crate::{Arena, Column, Field, Name, Type};

#[derive(Clone, Debug, Default)]
pub struct Catalog {
    /// By the lower-case last part of the name.
    tables: FxHashMap<String, Vec<Table>>,
}

#[derive(Clone, Debug)]
pub struct Table {
    /// The database and the table's own name, as declared.
    pub name: Vec<String>,
    pub temporary: bool,
    pub is_view: bool,
    has_lengths: bool,
    columns: Vec<StoredColumn>,
}

#[derive(Clone, Debug)]
struct StoredColumn {
    name: String,
    hash: u32,
    ty: StoredType,
    nullable: bool,
}

/// A [`Type`] that owns its parts.
#[derive(Clone, Debug)]
enum StoredType {
    Plain(Type<'static>),
    Array(Box<StoredType>),
    Map(Box<[StoredType; 2]>),
    Struct(Vec<(String, StoredType)>),
}

impl Catalog {
    pub fn is_empty(&self) -> bool {
        self.tables.is_empty()
    }

    /// Adds a table, in place of one with the same name.
    pub fn insert(&mut self, table: Table) {
        self.remove(&table.name, table.temporary);
        self.tables.entry(key(table.name.last().map_or("", String::as_str))).or_default().push(table);
    }

    pub fn extend(&mut self, tables: impl Iterator<Item = Table>) {
        tables.for_each(|table| self.insert(table));
    }

    pub fn into_tables(self) -> impl Iterator<Item = Table> {
        self.tables.into_values().flatten()
    }

    pub fn remove(&mut self, name: &[String], temporary: bool) {
        if let Some(tables) = name.last().and_then(|last| self.tables.get_mut(&key(last))) {
            let parts = |name: &[String]| name.iter().map(|part| key(part)).collect::<Vec<_>>();
            tables.retain(|table| table.temporary != temporary || parts(&table.name) != parts(name));
        }
    }

    /// The tables whose name ends in `last`, in any database.
    pub fn named(&self, last: &str) -> &[Table] {
        self.tables.get(last).or_else(|| self.tables.get(&key(last))).map_or(&[], Vec::as_slice)
    }

    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        self.tables.values().flatten()
    }
}

fn key(name: &str) -> String {
    name.to_lowercase()
}

impl Table {
    /// A table of these names, types and nullabilities.
    pub fn new<'a>(
        name: Vec<String>,
        temporary: bool,
        columns: impl IntoIterator<Item = (Name<'a>, Type<'a>, bool)>,
    ) -> Table {
        let store = |(name, ty, nullable): (Name<'_>, Type<'_>, bool)| StoredColumn {
            name: name.text.to_owned(),
            hash: name.hash,
            ty: StoredType::new(ty),
            nullable,
        };
        let mut has_lengths = false;
        let limited = |ty: Type<'_>| matches!(ty, Type::Char(_) | Type::Varchar(_));
        let columns =
            columns.into_iter().inspect(|column| has_lengths |= column.1.contains(&limited)).map(store).collect();
        Table { name, temporary, is_view: false, has_lengths, columns }
    }

    /// Whether any column is or holds a `CHAR` or a `VARCHAR`.
    pub fn has_lengths(&self) -> bool {
        self.has_lengths
    }

    /// The table's columns, with new ids.
    pub fn columns<'a>(&'a self, arena: &'a Arena) -> &'a [Column<'a>] {
        arena.collect(self.columns.iter().map(|column| {
            arena.column(Name { text: &column.name, hash: column.hash }, column.ty.load(arena), column.nullable)
        }))
    }
}

impl StoredType {
    fn new(ty: Type<'_>) -> StoredType {
        StoredType::Plain(match ty {
            Type::Array(element) => return StoredType::Array(Box::new(Self::new(*element))),
            Type::Map(key, value) => return StoredType::Map(Box::new([Self::new(*key), Self::new(*value)])),
            Type::Struct(fields) => {
                return StoredType::Struct(fields.iter().map(|f| (f.name.text.to_owned(), Self::new(f.ty))).collect());
            }
            Type::Unknown => Type::Unknown,
            Type::Null => Type::Null,
            Type::Boolean => Type::Boolean,
            Type::TinyInt => Type::TinyInt,
            Type::SmallInt => Type::SmallInt,
            Type::Int => Type::Int,
            Type::BigInt => Type::BigInt,
            Type::Float => Type::Float,
            Type::Double => Type::Double,
            Type::Decimal(precision, scale) => Type::Decimal(precision, scale),
            Type::String => Type::String,
            Type::Char(length) => Type::Char(length),
            Type::Varchar(length) => Type::Varchar(length),
            Type::Binary => Type::Binary,
            Type::Date => Type::Date,
            Type::Timestamp(clock) => Type::Timestamp(clock),
            Type::TimestampNtz => Type::TimestampNtz,
            Type::Interval(from, to) => Type::Interval(from, to),
            Type::CalendarInterval => Type::CalendarInterval,
            Type::Time(clock) => Type::Time(clock),
            Type::Json => Type::Json,
            Type::Own(name) => Type::Own(name),
        })
    }

    #[inline]
    fn load<'a>(&'a self, arena: &'a Arena) -> Type<'a> {
        match self {
            StoredType::Plain(ty) => *ty,
            StoredType::Array(element) => Type::Array(arena.alloc(element.load(arena))),
            StoredType::Map(parts) => Type::Map(arena.alloc(parts[0].load(arena)), arena.alloc(parts[1].load(arena))),
            StoredType::Struct(fields) => Type::Struct(
                arena.collect(fields.iter().map(|(name, ty)| Field { name: Name::new(name), ty: ty.load(arena) })),
            ),
        }
    }
}
