//! The user's data: CSV, JSON Lines and Parquet files, named after their tables.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use csv_core::ReadFieldResult;
use percent_encoding::percent_decode_str;
use serde_json::value::RawValue;
use walkdir::WalkDir;

use crate::engines::MAX_ROWS;
use crate::error::{Error, Result, cannot};
use crate::table::{Row, Rows, Table};
use crate::types::DataType;
use crate::value::Value;

const FORMATS: &[&str] = &["csv", "tsv", "json", "jsonl", "ndjson", "parquet"];
pub const NULL_PARTITION: &str = "__HIVE_DEFAULT_PARTITION__";

/// What is wrong with a value or a file.
pub type Parsed<T> = std::result::Result<T, String>;
/// A row's values, by the positions of their columns.
pub type Record = Vec<(usize, Value)>;

#[derive(Clone, Debug, Default)]
pub struct DataFiles {
    /// Each file, and the lower-case names on its path that can be a database's or a table's.
    files: Vec<(PathBuf, Vec<String>)>,
}

fn format_of(path: &Path) -> Option<&'static str> {
    FORMATS.iter().copied().find(|format| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(format)))
}

impl DataFiles {
    pub fn find(roots: &[PathBuf]) -> Result<DataFiles> {
        let mut files = Vec::new();
        for root in roots {
            let before = files.len();
            let is_shown = |entry: &walkdir::DirEntry| {
                entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with(['.', '_'])
            };
            for entry in WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown) {
                let entry = entry.map_err(cannot("read", root))?;
                let bare = entry.path().with_extension("");
                let parts = bare.iter().rev().take(entry.depth() + 1).map(|part| part.to_string_lossy().to_lowercase());
                let parts: Vec<_> = parts.filter(|part| !part.contains('=')).collect();
                let names =
                    parts.iter().rev().flat_map(|part| part.trim_end_matches(".db").split('.')).map(str::to_owned);
                if entry.file_type().is_file() && format_of(entry.path()).is_some() {
                    files.push((entry.path().to_owned(), names.collect()));
                }
            }
            if files.len() == before {
                return Err(Error::Setup(format!("{} holds no .csv, .tsv, .jsonl or .parquet file", root.display())));
            }
        }
        Ok(DataFiles { files })
    }

    /// The table's rows, if it has files.
    pub fn rows(&self, table: &Table) -> Result<Option<Rows>> {
        let (database, name) = (table.name.database.to_lowercase(), table.name.name.to_lowercase());
        // A file is named after its table, or lies in a folder that is.
        let mut by_qualifier: BTreeMap<&[String], Vec<&Path>> = BTreeMap::new();
        for (path, names) in &self.files {
            let is_part = |at: usize| {
                at + 1 == names.len() || at > 0 || self.files.iter().all(|(_, own)| own.last() != Some(&name))
            };
            if let Some(at) = names.iter().rposition(|own| *own == name).filter(|&at| is_part(at)) {
                by_qualifier.entry(&names[..at]).or_default().push(path);
            }
        }
        if by_qualifier.keys().any(|qualifier| qualifier.last() == Some(&database)) {
            by_qualifier.retain(|qualifier, _| qualifier.last() == Some(&database));
        }
        match &by_qualifier.into_values().collect::<Vec<_>>()[..] {
            [] => Ok(None),
            [paths] => read_table(table, paths).map(Some),
            several => Err(Error::Setup(format!(
                "both {} and {} could hold the rows of `{}`",
                several[0][0].display(),
                several[1][0].display(),
                table.name
            ))),
        }
    }
}

/// The rows of these files. A folder named `key=value` gives its files' rows that value.
pub fn read_table(table: &Table, paths: &[&Path]) -> Result<Rows> {
    let mut rows: Vec<Row> = Vec::new();
    for path in paths {
        let mut start = vec![Value::Null; table.columns.len()];
        let mut read = || -> Parsed<()> {
            for (key, value) in path.iter().filter_map(|part| part.to_str()?.split_once('=')) {
                if let Ok(at) = position(table, key)
                    && value != NULL_PARTITION
                {
                    start[at] = scalar(&percent_decode_str(value).decode_utf8_lossy(), &table.columns[at].ty)?;
                }
            }
            let mut add = |record: Record| {
                let mut row = start.clone();
                record.into_iter().for_each(|(at, value)| row[at] = value);
                if let Some((column, _)) =
                    table.columns.iter().zip(&row).find(|(column, value)| !column.nullable && **value == Value::Null)
                {
                    return Err(format!("`{}` is NULL, and is declared NOT NULL", column.name));
                }
                rows.push(row);
                let limit =
                    || format!("the table has more than {MAX_ROWS} rows: take a sample, or compare on the clusters");
                if rows.len() > MAX_ROWS { Err(limit()) } else { Ok(()) }
            };
            let text = || std::fs::read_to_string(path).map_err(|error| error.to_string());
            match format_of(path) {
                Some("parquet") => super::parquet::read(path, table, &mut add),
                Some("csv") => csv(&text()?, b',', table, &mut add),
                Some("tsv") => csv(&text()?, b'\t', table, &mut add),
                _ => json_lines(&text()?, table, &mut add),
            }
        };
        read().map_err(cannot("read", path))?;
    }
    Ok(Rows { columns: table.columns.iter().map(|column| (column.name.clone(), column.ty.clone())).collect(), rows })
}

pub fn position(table: &Table, name: &str) -> Parsed<usize> {
    let position = table.columns.iter().position(|column| ir::Name::new(&column.name) == ir::Name::new(name.trim()));
    position.ok_or_else(|| format!("`{}` has no column `{name}`", table.name))
}

pub fn scalar(text: &str, ty: &DataType) -> Parsed<Value> {
    Value::parse(text, ty).ok_or_else(|| format!("{} is no {ty}", Value::Text(text.chars().take(60).collect())))
}

pub fn in_column(table: &Table, at: usize, value: Parsed<Value>) -> Parsed<(usize, Value)> {
    value.map(|value| (at, value)).map_err(|reason| format!("column `{}`: {reason}", table.columns[at].name))
}

/// The first line names the columns. A field is NULL if it is `\N`, or empty and not in quotes.
fn csv(text: &str, delimiter: u8, table: &Table, add: &mut dyn FnMut(Record) -> Parsed<()>) -> Parsed<()> {
    let mut reader = csv_core::ReaderBuilder::new().delimiter(delimiter).build();
    let (mut rest, mut buffer) = (text.as_bytes(), vec![0; text.len() + 1]);
    let (mut header, mut fields): (Option<Vec<usize>>, Vec<Option<String>>) = (None, Vec::new());
    let (mut filled, mut is_quoted, mut line) = (0, false, 1);
    loop {
        let (result, read, written) = reader.read_field(rest, &mut buffer[filled..]);
        let blank_lines =
            rest[..read].iter().take_while(|byte| b"\r\n".contains(byte)).filter(|&&byte| byte == b'\n').count();
        if fields.is_empty() && filled == 0 && read > 0 {
            line = reader.line() as usize + blank_lines - rest[..read].iter().filter(|&&byte| byte == b'\n').count();
        }
        (filled, is_quoted, rest) = (filled + written, is_quoted || rest[..read].contains(&b'"'), &rest[read..]);
        let ReadFieldResult::Field { record_end } = result else {
            if result == ReadFieldResult::End {
                return Ok(());
            }
            continue;
        };
        let field = String::from_utf8_lossy(&buffer[..std::mem::take(&mut filled)]).into_owned();
        fields
            .push(Some(field).filter(|field| std::mem::take(&mut is_quoted) || !(field.is_empty() || field == r"\N")));
        if record_end {
            csv_record(std::mem::take(&mut fields), &mut header, table, add)
                .map_err(|reason| format!("line {line}: {reason}"))?;
        }
    }
}

fn csv_record(
    fields: Vec<Option<String>>,
    header: &mut Option<Vec<usize>>,
    table: &Table,
    add: &mut dyn FnMut(Record) -> Parsed<()>,
) -> Parsed<()> {
    let Some(positions) = header else {
        let positions = fields.iter().map(|name| position(table, name.as_deref().unwrap_or_default()));
        *header =
            Some(positions.collect::<Parsed<_>>().map_err(|reason| reason + "; the first line must name the columns")?);
        return Ok(());
    };
    if fields.len() != positions.len() {
        return Err(format!("it has {} fields, and the first line {}", fields.len(), positions.len()));
    }
    let value = |(&at, field): (&usize, Option<String>)| {
        let ty = &table.columns[at].ty;
        let value = match field.filter(|field| !field.is_empty() || ty.is_text() || *ty == DataType::Binary) {
            None => Ok(Value::Null),
            Some(field) if ty.parts().is_empty() => scalar(&field, ty),
            Some(field) => parts(&field).and_then(|json| json_value(json, ty)),
        };
        in_column(table, at, value)
    };
    add(positions.iter().zip(fields).map(value).collect::<Parsed<_>>()?)
}

fn json_lines(text: &str, table: &Table, add: &mut dyn FnMut(Record) -> Parsed<()>) -> Parsed<()> {
    for (number, line) in
        text.trim_start_matches('\u{feff}').lines().enumerate().filter(|(_, line)| !line.trim().is_empty())
    {
        let value = |(name, json): (String, &RawValue)| {
            position(table, &name).and_then(|at| in_column(table, at, json_value(json, &table.columns[at].ty)))
        };
        let record = parts::<Members<'_>>(line).and_then(|members| members.into_iter().map(value).collect());
        record.and_then(&mut *add).map_err(|reason| format!("line {}: {reason}", number + 1))?;
    }
    Ok(())
}

/// In the order that they are written.
type Members<'j> = indexmap::IndexMap<String, &'j RawValue>;

fn parts<'j, T: serde::Deserialize<'j>>(json: &'j str) -> Parsed<T> {
    serde_json::from_str(json).map_err(|error| format!("{error} of the JSON").replace("line 1 ", ""))
}

/// Numbers are read from their text, so that a decimal keeps all of its digits.
fn json_value(json: &RawValue, ty: &DataType) -> Parsed<Value> {
    let json = json.get();
    Ok(match ty {
        _ if json == "null" => Value::Null,
        DataType::Array(element) => Value::Array(
            parts::<Vec<_>>(json)?.into_iter().map(|item| json_value(item, element)).collect::<Parsed<_>>()?,
        ),
        DataType::Map(types) => {
            let entry = |(key, value): (String, _)| Ok((scalar(&key, &types[0])?, json_value(value, &types[1])?));
            Value::Map(parts::<Members<'_>>(json)?.into_iter().map(entry).collect::<Parsed<_>>()?)
        }
        DataType::Struct(fields) => {
            let members = parts::<Members<'_>>(json)?;
            structure(fields, members.iter().map(|(name, json)| (name, *json)), json_value)?
        }
        _ if json.starts_with('"') => scalar(&parts::<String>(json)?, ty)?,
        _ => scalar(json, ty)?,
    })
}

/// A struct of the members that are given. The others are NULL.
pub fn structure<'m, M>(
    fields: &[(String, DataType)],
    members: impl Iterator<Item = (&'m String, M)>,
    read: impl Fn(M, &DataType) -> Parsed<Value>,
) -> Parsed<Value> {
    let mut values = vec![Value::Null; fields.len()];
    for (name, member) in members {
        let at = fields.iter().position(|(own, _)| own.eq_ignore_ascii_case(name));
        let at = at.ok_or_else(|| format!("the struct has no field `{name}`"))?;
        values[at] = read(member, &fields[at].1)?;
    }
    Ok(Value::Struct(values))
}
