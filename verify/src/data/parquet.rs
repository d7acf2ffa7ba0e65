//! Reads the rows of a Parquet file.

use std::fs::File;
use std::path::Path;

use jiff::civil::{DateTime, datetime};
use jiff::{SignedDuration, ToSpan};
use parquet::basic::Type as Physical;
use parquet::column::reader::get_typed_column_reader;
use parquet::data_type::Int96Type;
use parquet::file::reader::{FileReader, RowGroupReader, SerializedFileReader};
use parquet::record::Field;

use super::files::{Parsed, Record, in_column, position, scalar, structure};
use crate::table::Table;
use crate::types::DataType;
use crate::value::Value;

const EPOCH: DateTime = datetime(1970, 1, 1, 0, 0, 0, 0);

pub fn read(path: &Path, table: &Table, add: &mut dyn FnMut(Record) -> Parsed<()>) -> Parsed<()> {
    let file = File::open(path).map_err(|error| error.to_string())?;
    let (reader, mut number) = (SerializedFileReader::new(file).map_err(|error| error.to_string())?, 0);
    for group in 0..reader.num_row_groups() {
        let group = reader.get_row_group(group).map_err(|error| error.to_string())?;
        let mut old_timestamps = old_timestamps(&*group).map_err(|error| error.to_string())?;
        for row in group.get_row_iter(None).map_err(|error| error.to_string())? {
            number += 1;
            let mut column = |(name, field): (&String, &Field)| {
                let exact = old_timestamps.iter_mut().find(|(own, _)| own == name && *field != Field::Null);
                let exact = exact.and_then(|(_, values)| values.next()).map(Field::TimestampMicros);
                let at = position(table, name)?;
                in_column(table, at, value(exact.as_ref().unwrap_or(field), &table.columns[at].ty))
            };
            let record =
                row.map_err(|error| error.to_string()).and_then(|row| row.get_column_iter().map(&mut column).collect());
            record.and_then(&mut *add).map_err(|reason| format!("row {number}: {reason}"))?;
        }
    }
    Ok(())
}

/// The microseconds in each column of the timestamps that Spark and Hive write, which rows give only to the millisecond.
fn old_timestamps(group: &dyn RowGroupReader) -> parquet::errors::Result<Vec<(String, std::vec::IntoIter<i64>)>> {
    let columns = group.metadata().columns().iter().enumerate();
    let columns = columns
        .filter(|(_, column)| column.column_type() == Physical::INT96 && column.column_path().parts().len() == 1);
    let read = |(at, column): (usize, &parquet::file::metadata::ColumnChunkMetaData)| {
        let (mut reader, mut values) = (get_typed_column_reader::<Int96Type>(group.get_column_reader(at)?), Vec::new());
        reader.read_records(crate::engines::MAX_ROWS + 1, Some(&mut Vec::new()), None, &mut values)?;
        Ok((
            column.column_descr().name().to_owned(),
            values.iter().map(|value| value.to_micros()).collect::<Vec<_>>().into_iter(),
        ))
    };
    columns.map(read).collect()
}

fn value(field: &Field, ty: &DataType) -> Parsed<Value> {
    let after_epoch =
        |time: SignedDuration| EPOCH.checked_add(time).map_err(|_| "a time is outside the years up to 9999");
    let text = match (field, ty) {
        (Field::Null, _) => return Ok(Value::Null),
        (Field::ListInternal(list), DataType::Array(element)) => {
            return list.elements().iter().map(|item| value(item, element)).collect::<Parsed<_>>().map(Value::Array);
        }
        (Field::MapInternal(map), DataType::Map(types)) => {
            let entry = |(key, item): &(Field, Field)| Ok((value(key, &types[0])?, value(item, &types[1])?));
            return map.entries().iter().map(entry).collect::<Parsed<_>>().map(Value::Map);
        }
        (Field::Group(row), DataType::Struct(fields)) => return structure(fields, row.get_column_iter(), value),
        (Field::Bytes(bytes), DataType::Binary) => return Ok(Value::Bytes(bytes.data().to_vec())),
        (Field::Bytes(bytes), _) => bytes.as_utf8().map_err(|error| error.to_string())?.to_owned(),
        (Field::Str(text), _) => text.clone(),
        (Field::Float(number), _) => number.to_string(),
        (Field::Double(number), _) => number.to_string(),
        (Field::Date(days), _) => after_epoch(SignedDuration::from_hours(24 * i64::from(*days)))?.date().to_string(),
        (Field::TimestampMillis(count), _) => after_epoch(SignedDuration::from_millis(*count))?.to_string(),
        (Field::TimestampMicros(count), _) => after_epoch(SignedDuration::from_micros(*count))?.to_string(),
        // Only nanoseconds have no field of their own.
        (Field::Long(count), DataType::Timestamp(..)) => EPOCH.saturating_add(count.nanoseconds()).to_string(),
        (other, _) => other.to_string(),
    };
    scalar(&text, ty)
}
