use std::collections::BTreeSet;

use sqlx_translate::{Assumption, Translator};

use super::assumptions::{denies, denies_at};
use super::{DataFiles, Generator, Hints, Style};
use crate::script::probe::Subject;
use crate::script::{Reader, Schema};
use crate::table::{Dataset, Table, TableName};
use crate::types::DataType;
use crate::value::Value;

const STYLES: [Style; 3] = [Style::Distinct, Style::Repeating, Style::Edges];
const DDL: &str =
    "CREATE TABLE a (id BIGINT NOT NULL, kind VARCHAR(4), n TINYINT, x DECIMAL(3, 3), f FLOAT, t TIMESTAMP, doc STRING,
        m MAP<STRING, ARRAY<STRUCT<p: DATE, q: BINARY>>>) PARTITIONED BY (dt STRING);
    CREATE TABLE b (key INT, a_id STRING, note STRING);";

fn reader() -> Reader {
    Reader {
        translator: Translator::new("spark".parse().unwrap(), "spark".parse().unwrap()).unwrap(),
        schema: Schema::default(),
    }
}

fn tables() -> Vec<Table> {
    crate::declared_tables(&reader().translator, DDL)
}

fn generated(query: &str, style: Style, seed: u64, assumed: &[Assumption]) -> Dataset {
    let (tables, mut assumptions) = (tables(), ir::Assumptions::default());
    let mut hints = Hints::new(&tables);
    reader().read(query).statements.iter().for_each(|statement| hints.read(&statement.tokens, true));
    assumed.iter().for_each(|&assumption| assumptions.insert(assumption));
    Generator { hints: &hints, style, share: 1.0, rows: 24, seed, assumptions, special_floats: true }
        .fill(&Vec::from_iter(&tables))
}

fn column(data: &Dataset, table: &str, at: usize) -> Vec<String> {
    data[&TableName::new("default", table)].rows.iter().map(|row| row[at].to_text()).collect()
}

#[test]
fn rows_fit_their_tables_and_depend_only_on_the_seed() {
    let query =
        "SELECT * FROM a JOIN b ON a.id = b.a_id WHERE n > 300 AND kind = 'too long' AND x < 7 AND m['k'] IS NULL";
    for (seed, style) in (0..30).zip(STYLES.into_iter().cycle()) {
        let data = generated(query, style, seed, &[]);
        for table in tables() {
            for (value, column) in data[&table.name].rows.iter().flat_map(|row| row.iter().zip(&table.columns)) {
                assert!(value.fits(&column.ty) && (*value != Value::Null || (column.nullable && !column.partitions)));
            }
        }
        let [same, other] = [seed, seed + 1].map(|seed| format!("{:?}", generated(query, style, seed, &[])));
        assert!(same == format!("{data:?}") && same != other);
    }
}

#[test]
fn some_rows_pass_every_filter_and_join_and_some_do_not() {
    let query = "SELECT 1 FROM a JOIN b ON a.id = b.a_id
        WHERE kind IN ('up', 'down') AND 100 < n AND dt BETWEEN '20310501' AND '20310509' AND note LIKE 'x\\\\_%!'";
    for (seed, style) in (0..30).zip(STYLES.into_iter().cycle()) {
        let data = generated(query, style, seed, &[]);
        let [id, kind, n, dt] = [0, 1, 2, 8].map(|at| column(&data, "a", at));
        let notes = column(&data, "b", 1).into_iter().zip(column(&data, "b", 2));
        let keys: BTreeSet<_> =
            notes.filter(|(_, note)| note.starts_with("x_") && note.ends_with('!')).map(|row| row.0).collect();
        let passes = |&row: &usize| {
            ["up", "down"].contains(&kind[row].as_str())
                && n[row].parse().is_ok_and(|n: i32| n > 100)
                && ("20310501"..="20310509").contains(&dt[row].as_str())
                && keys.contains(&id[row])
        };
        assert!((1..24).contains(&(0..24).filter(passes).count()), "{style:?} {seed}");
    }
}

#[test]
fn text_has_the_shape_that_it_is_read_as() {
    let data = generated(
        "SELECT get_json_object(doc, '$.u[1].v'), to_date(note, 'dd/MMM/yyyy') FROM a, b",
        Style::Distinct,
        0,
        &[],
    );
    assert!(serde_json::from_str::<serde_json::Value>(&column(&data, "a", 6)[0]).unwrap()["u"][1]["v"].is_number());
    assert!(jiff::civil::Date::strptime("%d/%b/%Y", &column(&data, "b", 2)[0]).is_ok());
}

#[test]
fn rows_bear_out_what_is_assumed() {
    let denied = |assumed: &[Assumption]| {
        let data: Vec<_> = (0..20).map(|seed| generated("SELECT 1", Style::Edges, seed, assumed)).collect();
        let values = || data.iter().flat_map(|data| data.values()).flat_map(|table| table.rows.iter().flatten());
        Assumption::ALL
            .iter()
            .filter(|&&own| values().any(|value| value.find(&|part| denies(own, part)).is_some()))
            .count()
    };
    assert_eq!([denied(&[]), denied(Assumption::ALL)], [7, 0]);
}

#[test]
fn values_in_places_are_held_to_their_assumptions() {
    use Assumption::*;
    for (assumption, subject, good, bad) in [
        (IsoDateStrings, Subject::Time, "2024-02-29|2024-02-29 10:00:00.5", "2023-02-29|2024-2-9|2024-02-29T10:00:00|"),
        (After1970, Subject::Time, "1970-01-01|soon", "1969-12-31 23:59:59"),
        (
            MatchingDateStrings,
            Subject::Formatted(Some("%d/%m/%Y".into())),
            "01/02/2024",
            "1/2/2024|30/02/2024|01/02/2024 ",
        ),
        (CleanNumberStrings, Subject::Number(DataType::Integer(8)), "-7|007", "128| 7|1.0|1e1|"),
        (CleanNumberStrings, Subject::Number(DataType::Decimal(4, 2)), "1.005|99", "100|1,5"),
        (NonzeroDivisors, Subject::Divisor, "0.1|x", "0|-0.0"),
        (
            WebUrls,
            Subject::Url,
            "https://a.example/b?c=%20",
            "ftp://a.example|http://a.example/b c|http://a.example/%zz|a.example",
        ),
        (
            CanonicalJson,
            Subject::Json,
            r#"{"a": 1.5, "b": [1.0E10, "\u00e9"]}"#,
            r#"{"b":1,"a":2}|{"a":1,"a":1}|[1.50]|{'a':1}|"😀""#,
        ),
    ] {
        let is_denied = |text: &str| denies_at(assumption, &subject, &Value::Text(text.into()));
        assert!(!good.split('|').any(is_denied) && bad.split('|').all(is_denied), "{assumption}");
    }
}

#[test]
fn a_table_finds_its_own_files() {
    let folder = tempfile::tempdir().unwrap();
    for (path, key) in
        [("one/b.csv", 1), ("two.db/b/key=2/part.csv", 2), ("two.db/b/key=2/_log.csv", 9), ("three.b.csv", 3)]
    {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, format!("key\n{key}\n")).unwrap();
    }
    let files = DataFiles::find(&[folder.path().to_owned()]).unwrap();
    let rows = |database, name| files.rows(&Table { name: TableName::new(database, name), ..tables().remove(1) });
    let keys =
        |database| rows(database, "B").unwrap().unwrap().rows.iter().map(|row| row[0].to_text()).collect::<String>();
    assert_eq!(["one", "two", "three"].map(keys), ["1", "2", "3"]);
    assert!(rows("four", "b").unwrap_err().to_string().starts_with("both ") && rows("one", "c").unwrap().is_none());
}
