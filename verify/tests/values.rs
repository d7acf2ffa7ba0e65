//! Reading types and values, and comparing results.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sqlx_translate_verify::compare::{Mismatch, Rules, column_faults};
use sqlx_translate_verify::table::{Row, Rows};
use sqlx_translate_verify::types::DataType;
use sqlx_translate_verify::value::{Exact, Value};

fn rows(types: &str, rows: &[&[&str]]) -> Rows {
    let columns: Vec<_> = types.split(' ').map(|ty| ("c".to_owned(), DataType::parse(ty))).collect();
    let row = |row: &&[&str]| row.iter().zip(&columns).map(|(text, (_, ty))| Value::parse(text, ty).unwrap()).collect();
    Rows { rows: rows.iter().map(row).collect(), columns }
}

#[test]
fn each_engines_name_for_a_type_is_read() {
    for name in [
        "struct<a b:array<decimal(8,2)>,m:map<string,timestamp>>",
        r#"row("a b" array(decimal(8,2)), "m" map(varchar(3), timestamp(3) with time zone))"#,
        "ROW<`a b` ARRAY<DECIMAL(8, 2) NOT NULL>, `m` MAP<STRING NOT NULL, TIMESTAMP_LTZ(3)>> NOT NULL",
    ] {
        assert_eq!(DataType::parse(name).to_string(), "struct<a b:array<decimal(8,2)>,m:map<string,timestamp>>");
    }
    assert_eq!(DataType::parse("row(integer, timestamp(3) with time zone)").to_string(), "struct<int,timestamp>");
}

#[test]
fn each_engines_spelling_of_an_interval_is_one_value() {
    let read = |text| Value::parse(text, &DataType::parse("interval")).unwrap();
    for text in ["-1 02:03:04.500", "PT-26H-3M-4.5S", "-1 days -2 hours -3 minutes -4.5 seconds"] {
        assert_eq!(read(text), Value::Interval(0, -93_784_500_000_000));
    }
    assert_eq!(["1-2", "P1Y2M", "P14M", "1 years 2 months"].map(read), [const { Value::Interval(14, 0) }; 4]);
}

#[test]
fn a_value_that_its_type_would_change_is_not_read() {
    let unfit = [
        ("128", "tinyint"),
        ("1.5", "int"),
        ("1.005", "decimal(8,2)"),
        ("100", "decimal(4,2)"),
        ("abcd", "char(3)"),
        ("2024-02-30", "date"),
        ("2024-01-01 00:00:00.0001", "timestamp(3)"),
        (".", "int"),
        ("1e99", "bigint"),
    ];
    assert!(unfit.iter().all(|(text, ty)| Value::parse(text, &DataType::parse(ty)).is_none()));
    assert_eq!(Value::parse("-128", &DataType::parse("tinyint")), Some(Value::integer(-128)));
}

#[test]
fn rows_count_as_often_as_they_come() {
    let [once, twice] = [rows("int", &[&["1"], &["2"]]), rows("int", &[&["2"], &["1"], &["2"]])];
    assert_eq!(
        Rules::new(0.0, false).compare(&once, &twice),
        Some(Mismatch::Rows(vec![], vec![vec![Value::integer(2)]]))
    );
    let swapped = rows("int", &[&["2"], &["1"]]);
    assert_eq!(
        [false, true].map(|ordered| Rules::new(0.0, ordered).compare(&once, &swapped)),
        [None, Some(Mismatch::Order(0))]
    );
}

#[test]
fn only_floats_have_a_tolerance() {
    let agree = |ty, a, b| Rules::new(1e-9, false).compare(&rows(ty, &[&[a]]), &rows(ty, &[&[b]])).is_none();
    assert!(
        agree("double", "1e20", "1.0000000001e20") && agree("double", "0", "-1e-13") && agree("double", "NaN", "NaN")
    );
    assert!(agree("float", "1", "1.0000001"));
    assert!(
        !agree("double", "1", "1.00000001") && !agree("double", "Infinity", "1e308") && !agree("double", "NaN", "0")
    );
    assert!(!agree("decimal(38,20)", "1", "1.00000000000000000001"));
}

#[test]
fn a_type_may_be_wider_but_not_of_another_scale_or_kind() {
    let faults = |a, b| column_faults(&rows(a, &[]).columns, &rows(b, &[]).columns, |_| true).len();
    assert_eq!(faults("int decimal(8,2) array<int> char(2)", "bigint decimal(20,2) array(bigint) varchar"), 0);
    assert_eq!(faults("decimal(8,2) double date float array<int>", "decimal(8,3) int string double array<string>"), 5);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn exact_numbers_read_back_and_sort_by_size(a: i64, b: i64, scale_a in 0..18u8, scale_b in 0..18u8) {
        let (x, y) = (Exact::new(a.into(), scale_a), Exact::new(b.into(), scale_b));
        prop_assert_eq!(Exact::parse(&Value::Exact(x).to_text()), Some(x));
        prop_assert_eq!(x.cmp(&y), x.at_scale(18).cmp(&y.at_scale(18)));
    }

    #[test]
    fn noise_and_order_are_no_difference_and_one_other_value_is(
        cells in prop::collection::vec((0..3i128, 0..3i32, 0..3i32, -1.0..1.0f64), 1..40),
        changed: prop::sample::Index,
    ) {
        let row = |&(key, a, b, _): &(i128, i32, i32, f64), noise: f64| -> Row {
            let float = |value| Value::Float(((f64::from(value) + 1.0) * (1.0 + noise * 1e-12)).into());
            vec![float(a), Value::integer(key), Value::Array(vec![float(b)])]
        };
        let table = |own| Rows { rows: own, ..rows("double int array<double>", &[]) };
        let source = table(cells.iter().map(|cell| row(cell, 0.0)).collect());
        let mut target = table(cells.iter().rev().map(|cell| row(cell, cell.3)).collect());
        prop_assert_eq!(Rules::new(1e-9, false).compare(&source, &target), None);
        changed.get_mut(&mut target.rows)[0] = Value::Null;
        let mismatch = Rules::new(1e-9, false).compare(&source, &target);
        prop_assert!(matches!(mismatch, Some(Mismatch::Rows(missing, extra)) if missing.len() == 1 && extra.len() == 1));
    }
}
