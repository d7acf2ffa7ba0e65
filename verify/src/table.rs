//! Tables, their rows, and the results of queries.

use std::collections::BTreeMap;
use std::fmt;

use sqlx_translate::Engine;

use crate::sql;
use crate::types::DataType;
use crate::value::Value;

pub type Row = Vec<Value>;

/// What a query returned.
#[derive(Clone, Debug, Default)]
pub struct Rows {
    pub columns: Vec<(String, DataType)>,
    pub rows: Vec<Row>,
}

/// A table's database and its own name. Names are equal in any letter case.
#[derive(Clone, Debug)]
pub struct TableName {
    pub database: String,
    pub name: String,
}

impl TableName {
    const DEFAULT_DATABASE: &str = "default";

    pub fn new(database: &str, name: &str) -> TableName {
        TableName { database: database.to_owned(), name: name.to_owned() }
    }

    /// From the two parts that the translator's catalog stores.
    pub(crate) fn of(parts: &[String]) -> TableName {
        TableName::new(&parts[0], &parts[1])
    }

    pub(crate) fn database_on(database: &str, engine: Engine) -> String {
        let is_default = engine == Engine::Flink && database.eq_ignore_ascii_case(Self::DEFAULT_DATABASE);
        sql::name(engine, if is_default { "default_database" } else { database })
    }

    pub(crate) fn on(&self, engine: Engine) -> String {
        format!("{}.{}", Self::database_on(&self.database, engine), sql::name(engine, &self.name))
    }

    fn key(&self) -> (String, String) {
        (self.database.to_lowercase(), self.name.to_lowercase())
    }
}

impl PartialEq for TableName {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for TableName {}

impl Ord for TableName {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.key().cmp(&other.key())
    }
}

impl PartialOrd for TableName {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for TableName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.database.as_str() {
            Self::DEFAULT_DATABASE => f.write_str(&self.name),
            database => write!(f, "{database}.{}", self.name),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Column {
    pub name: String,
    pub ty: DataType,
    pub nullable: bool,
    /// Whether the table is partitioned by it.
    pub partitions: bool,
}

/// As much of a table's DDL as decides its rows. Its place, format and connector are never used.
#[derive(Clone, Debug)]
pub struct Table {
    pub name: TableName,
    pub columns: Vec<Column>,
    /// Whether Spark has it as a Hive table, of which an overwrite replaces only the partitions that get rows.
    pub is_hive_format: bool,
}

impl Table {
    /// The table as translated DDL would create it on another engine.
    pub fn moved_to(&self, engine: Engine) -> Table {
        let column = |column: &Column| Column { ty: column.ty.moved_to(engine), ..column.clone() };
        let mut columns: Vec<_> = self.columns.iter().map(column).collect();
        // Only Flink has partition keys among the other columns.
        columns.sort_by_key(|column| column.partitions && engine != Engine::Flink);
        Table { name: self.name.clone(), columns, is_hive_format: false }
    }

    pub(crate) fn partition_keys(&self) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(|column| column.partitions)
    }
}

/// The rows of each table, with a value for each column of the source's table.
pub type Dataset = BTreeMap<TableName, Rows>;
