//! The files and statements that give each engine a table. None of this uses the translator, which is under test.

use std::fs;
use std::io;
use std::path::Path;

use serde_json::Value as Json;
use sqlx_translate::{Dialect, Engine};

use crate::sql::{self, list};
use crate::table::{Column, Row, Table};
use crate::types::{Clock, DataType};
use crate::value::Value;

/// Trino gets its rows as constants.
const ROWS_PER_INSERT: usize = 10_000;

pub(super) struct Loading<'a> {
    pub dialect: &'a Dialect,
    pub table: &'a Table,
    pub rows: &'a [Row],
    /// Whether a script changes the table. If not, partitions are plain columns and the rows stay where they are put.
    pub written: bool,
    /// The table's own, with a name that needs no quotes.
    pub folder: &'a Path,
}

impl Loading<'_> {
    /// Writes the files, and gives the statements.
    pub fn prepare(&self) -> io::Result<Vec<String>> {
        if self.folder.exists() {
            fs::remove_dir_all(self.folder)?;
        }
        ["input", "table"].iter().try_for_each(|part| fs::create_dir_all(self.folder.join(part)))?;
        let (line, statements): (&dyn Fn(&Row) -> String, _) = match self.dialect.engine {
            Engine::Spark => (&|row| staged_struct(row, true).to_string(), self.spark()),
            Engine::Hive => (&|row| hive_parts(row.iter(), 1), self.hive()),
            Engine::Flink => (&|row| flink_object(self.fields().zip(row)).to_string(), self.flink()),
            Engine::Trino | Engine::Presto => return Ok(self.trino()),
        };
        fs::write(self.folder.join("input/rows"), self.rows.iter().map(|row| line(row) + "\n").collect::<String>())?;
        Ok(statements)
    }

    fn fields(&self) -> impl Iterator<Item = (&String, &DataType)> {
        self.table.columns.iter().map(|column| (&column.name, &column.ty))
    }

    fn name(&self, name: &str) -> String {
        sql::name(self.dialect.engine, name)
    }

    fn own_name(&self) -> String {
        self.table.name.on(self.dialect.engine)
    }

    fn staging_name(&self) -> String {
        self.folder.file_name().unwrap_or_default().display().to_string()
    }

    fn path(&self, part: &str) -> String {
        sql::string(self.dialect.engine, &self.folder.join(part).display().to_string())
    }

    fn declared<'c>(&self, columns: impl IntoIterator<Item = &'c Column>) -> String {
        list(columns, |column| format!("{} {}", self.name(&column.name), column.ty.spelled(self.dialect)))
    }

    fn keys(&self) -> Vec<&Column> {
        self.table.partition_keys().filter(|_| self.written).collect()
    }

    /// `clause` with the partition keys in place of `{}`, if there are any.
    fn by_keys(&self, clause: &str, spell: impl Fn(&Column) -> String) -> String {
        if self.keys().is_empty() { String::new() } else { clause.replacen("{}", &list(self.keys(), spell), 1) }
    }

    /// The columns as Hive declares them, where the partition keys stand apart.
    fn hive_columns(&self) -> String {
        let others = self.table.columns.iter().filter(|column| !(column.partitions && self.written));
        format!("({}){}", self.declared(others), self.by_keys(" PARTITIONED BY ({})", |key| self.declared([key])))
    }

    fn insert(&self, query: &str) -> Option<String> {
        let partition = self.by_keys(" PARTITION ({})", |key| self.name(&key.name));
        (!self.rows.is_empty()).then(|| format!("INSERT INTO TABLE {}{partition} {query}", self.own_name()))
    }

    fn spark(&self) -> Vec<String> {
        let (name, staging) = (self.own_name(), self.staging_name());
        let create = match self.written && self.table.is_hive_format {
            true => format!("CREATE TABLE {name} {} STORED AS ORC", self.hive_columns()),
            false => {
                let keys = self.by_keys(" PARTITIONED BY ({})", |key| self.name(&key.name));
                format!("CREATE TABLE {name} ({}) USING parquet{keys}", self.declared(&self.table.columns))
            }
        };
        let columns = || self.table.columns.iter().enumerate();
        let staged = list(columns(), |(at, column)| format!("f{at} {}", staged_type(&column.ty).spelled(self.dialect)));
        let values = list(columns(), |(at, column)| self.typed(&format!("f{at}"), &column.ty, 0));
        let stage =
            format!("CREATE TEMPORARY VIEW {staging} ({staged}) USING json OPTIONS (path {})", self.path("input"));
        let insert = self.insert(&format!("SELECT {values} FROM {staging}"));
        [create, stage].into_iter().chain(insert).chain([format!("DROP VIEW {staging}")]).collect()
    }

    fn hive(&self) -> Vec<String> {
        let create = |kind: &str, name: &str, columns: &str, place: &str| {
            format!(
                "CREATE {kind} {name} {columns} ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\001' ESCAPED BY '\\\\' \
                 {place} TBLPROPERTIES ('serialization.escape.crlf' = 'true', \
                 'hive.serialization.extend.additional.nesting.levels' = 'true')"
            )
        };
        let (name, all) = (self.own_name(), format!("({})", self.declared(&self.table.columns)));
        let location = format!("LOCATION {}", self.path("input"));
        if !self.written {
            return vec![create("EXTERNAL TABLE", &name, &all, &location)];
        }
        let staging = self.staging_name();
        let mut statements = vec![create("TABLE", &name, &self.hive_columns(), "")];
        if let Some(insert) = self.insert(&format!("SELECT * FROM {staging}")) {
            let stage = create("TEMPORARY EXTERNAL TABLE", &staging, &all, &location);
            statements.extend([stage, insert, format!("DROP TABLE {staging}")]);
        }
        statements
    }

    fn flink(&self) -> Vec<String> {
        let column = |column: &Column| self.declared([column]) + if column.nullable { "" } else { " NOT NULL" };
        let create = |kind: &str, name: &str, keys: &str, folder: &str| {
            format!(
                "CREATE {kind} {name} ({}){keys} WITH ('connector' = 'filesystem', 'path' = {}, 'format' = 'json', \
                 'json.encode.decimal-as-plain-number' = 'true')",
                list(&self.table.columns, column),
                self.path(folder)
            )
        };
        let (name, staging) = (self.own_name(), self.staging_name());
        if !self.written {
            return vec![create("TABLE", &name, "", "input")];
        }
        let keys = self.by_keys(" PARTITIONED BY ({})", |key| self.name(&key.name));
        let mut statements = vec![create("TABLE", &name, &keys, "table")];
        if !self.rows.is_empty() {
            statements.push(create("TEMPORARY TABLE", &staging, "", "input"));
            statements.push(format!("INSERT INTO {name} SELECT * FROM {staging}"));
            statements.push(format!("DROP TEMPORARY TABLE {staging}"));
        }
        statements
    }

    /// The Hive connector's tables can be written as users' are. Those in memory take every type.
    fn trino(&self) -> Vec<String> {
        let (name, in_memory) =
            (format!("hive.{}", self.own_name()), format!("memory.default.{}", self.staging_name()));
        let mut statements = if self.written {
            // The connector has one precision for all timestamps.
            let stored = |column: &Column| Column { ty: column.ty.map(&in_microseconds), ..column.clone() };
            let columns: Vec<_> = self.table.columns.iter().map(stored).collect();
            let key = |key: &Column| sql::string(Engine::Trino, &key.name.to_lowercase());
            let keys = self.by_keys(", partitioned_by = ARRAY[{}]", key);
            vec![format!("CREATE TABLE {name} ({}) WITH (format = 'PARQUET'{keys})", self.declared(&columns))]
        } else {
            vec![
                format!("DROP TABLE IF EXISTS {in_memory}"),
                format!("CREATE TABLE {in_memory} ({})", self.declared(&self.table.columns)),
                format!("CREATE VIEW {name} AS SELECT * FROM {in_memory}"),
            ]
        };
        let row = DataType::Struct(self.fields().map(|(name, ty)| (name.clone(), ty.clone())).collect());
        let (staged, columns) = (staged_type(&row).spelled(self.dialect), || self.table.columns.iter().enumerate());
        let values = list(columns(), |(at, column)| self.typed(&format!("f{at}"), &column.ty, 0));
        let names = list(columns(), |(at, _)| format!("f{at}"));
        statements.extend(self.rows.chunks(ROWS_PER_INSERT).map(|rows| {
            let json = sql::string(Engine::Trino, &Json::from_iter(rows.iter().map(|row| staged_struct(row, false))).to_string());
            let table = if self.written { &name } else { &in_memory };
            format!("INSERT INTO {table} SELECT {values} FROM UNNEST(CAST(json_parse({json}) AS ARRAY({staged}))) t ({names})")
        }));
        statements
    }

    /// The expression that turns a staged value into one of this type, on Spark or Trino.
    fn typed(&self, staged: &str, ty: &DataType, depth: usize) -> String {
        let is_spark = self.dialect.engine == Engine::Spark;
        let (item, spelled) = (format!("x{depth}"), ty.spelled(self.dialect));
        let row = |owner: &str| {
            let fields = ty.parts().into_iter().enumerate();
            let fields = list(fields, |(at, field)| self.typed(&format!("{owner}.f{at}"), field, depth + 1));
            format!("{}({fields})", if is_spark { "struct" } else { "ROW" })
        };
        match ty {
            DataType::Array(element) => {
                format!("transform({staged}, {item} -> {})", self.typed(&item, element, depth + 1))
            }
            DataType::Map(_) => format!("map_from_entries(transform({staged}, {item} -> {}))", row(&item)),
            DataType::Struct(_) => format!("CAST(IF({staged} IS NULL, NULL, {}) AS {spelled})", row(staged)),
            DataType::Binary => format!("{}({staged})", if is_spark { "unbase64" } else { "from_base64" }),
            DataType::Timestamp(..) if self.dialect.engine == Engine::Presto => {
                format!("CAST(substr({staged}, 1, 23) AS {spelled})")
            }
            _ => format!("CAST({staged} AS {spelled})"),
        }
    }
}

fn in_microseconds(ty: &DataType) -> DataType {
    if matches!(ty, DataType::Timestamp(..)) { DataType::Timestamp(6, Clock::Plain) } else { ty.clone() }
}

/// A type that JSON holds without loss: scalars are text, and a map is an array of pairs.
fn staged_type(ty: &DataType) -> DataType {
    let numbered = ty.parts().into_iter().enumerate().map(|(at, part)| (format!("f{at}"), staged_type(part)));
    match ty {
        DataType::Array(element) => DataType::Array(Box::new(staged_type(element))),
        DataType::Map(_) => DataType::Array(Box::new(DataType::Struct(numbered.collect()))),
        DataType::Struct(_) => DataType::Struct(numbered.collect()),
        _ => DataType::Text,
    }
}

/// Spark reads a struct from an object, and Trino from a list.
fn staged(value: &Value, as_objects: bool) -> Json {
    match value {
        Value::Null => Json::Null,
        Value::Array(items) => items.iter().map(|item| staged(item, as_objects)).collect(),
        Value::Map(entries) => entries.iter().map(|(key, value)| staged_struct([key, value], as_objects)).collect(),
        Value::Struct(fields) => staged_struct(fields, as_objects),
        scalar => scalar.to_text().into(),
    }
}

fn staged_struct<'v>(fields: impl IntoIterator<Item = &'v Value>, as_objects: bool) -> Json {
    let fields = fields.into_iter().map(|field| staged(field, as_objects));
    if as_objects {
        fields.enumerate().map(|(at, field)| (format!("f{at}"), field)).collect()
    } else {
        fields.collect()
    }
}

/// Hive's text format, in which each level of nesting has the next control character as its separator.
fn hive_text(value: &Value, level: usize) -> String {
    match value {
        Value::Null => r"\N".into(),
        Value::Array(items) | Value::Struct(items) => hive_parts(items.iter(), level),
        Value::Map(entries) => {
            let entries = entries.iter().map(|(key, value)| hive_parts([key, value].into_iter(), level + 1));
            entries.collect::<Vec<_>>().join(hive_separator(level))
        }
        scalar => scalar.to_text().chars().fold(String::new(), |mut text, letter| {
            match letter {
                '\n' => text.push_str(r"\n"),
                '\r' => text.push_str(r"\r"),
                '\\' | '\u{1}'..' ' => text.extend(['\\', letter]),
                _ => text.push(letter),
            }
            text
        }),
    }
}

fn hive_parts<'v>(parts: impl Iterator<Item = &'v Value>, level: usize) -> String {
    parts.map(|part| hive_text(part, level + 1)).collect::<Vec<_>>().join(hive_separator(level))
}

fn hive_separator(level: usize) -> &'static str {
    const SEPARATORS: &str = "\x01\x02\x03\x04\x05\x06\x07\x08\x0b\x0e\x0f\x10\x11\x12\x13\x14\x15\x16\x17\x18\x19\x1a";
    SEPARATORS.get(level - 1..level).unwrap_or_default()
}

/// Flink's JSON format reads every scalar from text.
fn flink_json(value: &Value, ty: &DataType) -> Json {
    match (value, ty) {
        (Value::Null, _) => Json::Null,
        (Value::Array(items), DataType::Array(element)) => items.iter().map(|item| flink_json(item, element)).collect(),
        (Value::Map(entries), DataType::Map(parts)) => {
            entries.iter().map(|(key, value)| (key.to_text(), flink_json(value, &parts[1]))).collect()
        }
        (Value::Struct(values), DataType::Struct(fields)) => {
            flink_object(fields.iter().map(|(name, ty)| (name, ty)).zip(values))
        }
        (scalar, DataType::Timestamp(_, Clock::Zoned)) => format!("{scalar}Z").into(),
        (scalar, _) => scalar.to_text().into(),
    }
}

fn flink_object<'a>(fields: impl Iterator<Item = ((&'a String, &'a DataType), &'a Value)>) -> Json {
    fields.map(|((name, ty), value)| (name.clone(), flink_json(value, ty))).collect()
}
