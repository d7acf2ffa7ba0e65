//! Reading the user's data.

use std::fs::{self, File};
use std::path::Path;
use std::sync::Arc;

use parquet::data_type::{Int32Type, Int96, Int96Type};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;
use sqlx_translate::Translator;
use sqlx_translate_verify::value::Value;
use sqlx_translate_verify::{declared_tables, read_table};

const DDL: &str =
    "CREATE TABLE t (id INT NOT NULL, word STRING, price DECIMAL(38, 2), at TIMESTAMP, parts ARRAY<STRUCT<n: INT>>)";

/// The rows of the file, or what is wrong with it.
fn read(name: &str, write: impl FnOnce(&Path)) -> Result<Vec<String>, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    write(&path);
    let translator = Translator::new("spark".parse().unwrap(), "spark".parse().unwrap()).unwrap();
    let table = read_table(&declared_tables(&translator, DDL)[0], &[&path]);
    let table = table.map_err(|error| error.to_string().split_once(&format!("{name}: ")).unwrap().1.to_owned())?;
    Ok(table.rows.into_iter().map(|row| Value::Struct(row).to_string()).collect())
}

fn text(name: &str, text: &str) -> Result<Vec<String>, String> {
    read(name, |path| fs::write(path, text).unwrap())
}

#[test]
fn csv_tells_null_from_empty_text() {
    let clean = "word,ID,parts\n,1,\n\"\",2,\"[{\"\"n\"\": 1}, null]\"\n\\N,3,[]\n\"a,\nb\",4,\n";
    let expected = [
        "(1, NULL, NULL, NULL, NULL)",
        "(2, '', NULL, NULL, [(1), NULL])",
        "(3, NULL, NULL, NULL, [])",
        "(4, 'a,\\nb', NULL, NULL, NULL)",
    ];
    assert_eq!(text("t.csv", clean).unwrap(), expected);
    let saved = format!("\u{feff}{}", clean.trim_end().replace('\n', "\r\n").replace("a,\r\n", "a,\n"));
    assert_eq!(text("t.CSV", &saved).unwrap(), expected);
}

#[test]
fn json_keeps_every_digit_and_folders_give_partitions() {
    let line = "\u{feff}{\"id\": 1, \"price\": 123456789012345678901234567890.12, \"at\": \"2024-01-01T10:00:00.5+02:00\"}\r\n\r\n";
    assert_eq!(
        text("word=a%2Fb+c/part-0.json", line).unwrap(),
        ["(1, 'a/b+c', 123456789012345678901234567890.12, 2024-01-01 08:00:00.5, NULL)"]
    );
}

#[test]
fn a_bad_file_is_told_with_its_place() {
    for (name, content, error) in [
        ("t.csv", "id,word\n1,\"a\nb\"\n\nx,c\n", "line 5: column `id`: 'x' is no int"),
        ("t.csv", "id,word\r\n1,a\r\n2\r\n", "line 3: it has 1 fields, and the first line 2"),
        ("t.csv", "1,a\n", "line 1: `t` has no column `1`; the first line must name the columns"),
        ("t.tsv", "word\tid\na\t\n", "line 2: `id` is NULL, and is declared NOT NULL"),
        (
            "t.jsonl",
            "{\"id\": 1}\n{\"id\": 2, \"price\": 0.125}",
            "line 2: column `price`: '0.125' is no decimal(38,2)",
        ),
        ("t.jsonl", "{\"id\": 1, \"parts\": [{\"m\": 1}]}", "line 1: column `parts`: the struct has no field `m`"),
        ("t.jsonl", "{\"id\": ", "line 1: EOF while parsing a value at column 7 of the JSON"),
    ] {
        assert_eq!(text(name, content).unwrap_err(), error);
    }
    assert!(text("t.parquet", "not parquet").unwrap_err().contains("Parquet"));
}

#[test]
fn parquet_keeps_the_microseconds_of_old_timestamps() {
    let rows = read("t.parquet", |path| {
        let schema = "message t { required int32 id; optional int96 at; required int32 price (DECIMAL(9, 2)); }";
        let schema = Arc::new(parse_message_type(schema).unwrap());
        let mut writer = SerializedFileWriter::new(File::create(path).unwrap(), schema, Default::default()).unwrap();
        let mut group = writer.next_row_group().unwrap();
        for numbers in [Some([1, 2]), None, Some([-5, 250])] {
            let mut column = group.next_column().unwrap().unwrap();
            // 123456 microseconds into Julian day 5373484.
            let last_day = [Int96::from(vec![123_456_000, 0, 5_373_484])];
            match numbers {
                Some(numbers) => column.typed::<Int32Type>().write_batch(&numbers, None, None).unwrap(),
                None => column.typed::<Int96Type>().write_batch(&last_day, Some(&[0, 1]), None).unwrap(),
            };
            column.close().unwrap();
        }
        group.close().unwrap();
        writer.close().unwrap();
    });
    assert_eq!(rows.unwrap(), ["(1, NULL, -0.05, NULL, NULL)", "(2, NULL, 2.5, 9999-12-31 00:00:00.123456, NULL)"]);
}
