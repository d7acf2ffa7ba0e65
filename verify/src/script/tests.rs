use sqlx_translate::Translator;

use super::order::Tail;
use super::{Action, Change, Open, Reader, Schema, Script};
use crate::types::DataType;

const DDL: &str =
    "CREATE TABLE t (id INT, k INT, s STRING); CREATE TABLE db.w (a INT, b INT) PARTITIONED BY (p STRING, q STRING);";

fn read(script: &str) -> Script {
    let (mut translator, mut schema) =
        (Translator::new("spark".parse().unwrap(), "spark".parse().unwrap()).unwrap(), Schema::default());
    translator.add_schema(DDL).unwrap();
    schema.add(&translator, DDL);
    Reader { translator, schema }.read(script)
}

#[test]
fn what_a_script_reads_and_writes_is_found_without_its_catalogs() {
    let script = read(
        "\u{feff}-- a comment\r\nuse db;\r\nWITH c AS (SELECT (id) FROM lake.default.t) INSERT OVERWRITE TABLE w PARTITION (p = 'x', q)
        SELECT id, rand(), 'y' FROM c;
        CREATE TEMPORARY VIEW v AS SELECT 1; CREATE TABLE n AS SELECT * FROM v; SELECT insert('a') -- the end",
    );
    assert_eq!(script.inputs.keys().map(ToString::to_string).collect::<Vec<_>>(), ["db.w", "t"]);
    assert_eq!(
        script.changes.iter().map(|(name, &change)| (&*name.name, change)).collect::<Vec<_>>(),
        [("n", Change::Written), ("w", Change::Written)]
    );
    let insert = &script.statements[1];
    assert!(matches!(&insert.action, Action::Write(Some((_, filled))) if *filled == ["a", "b", "q"]));
    assert!(insert.line == 3 && !insert.local.whole().contains("lake") && insert.tokens.whole().contains("lake"));
    assert_eq!(insert.facts.as_ref().unwrap().open[0].columns, [Open::No, Open::Value("is random"), Open::No]);
    assert_eq!(script.queries(), [4]);
}

#[test]
fn a_local_engine_gets_the_settings_of_sql_and_not_those_of_a_cluster() {
    let runs = |setting: &str| {
        !matches!(read(&format!("SET {setting}")).statements[0].action, Action::Session { runs_locally: false })
    };
    let of_sql =
        ["spark.sql.ansi.enabled=true", "spark.sql.sources.partitionOverwriteMode=dynamic", "TIME ZONE 'Asia/Tokyo'"];
    let of_cluster = [
        "spark.sql.shuffle.partitions=4000",
        "hive.metastore.uris=thrift://x",
        "hive.exec.scratchdir=/x",
        "fs.defaultFS=x",
    ];
    assert!(of_sql.into_iter().all(runs) && !of_cluster.into_iter().any(runs));
}

#[test]
fn what_is_open_is_followed_through_views_and_subqueries() {
    let script = read(
        "CREATE TEMPORARY VIEW v AS SELECT k, collect_set(s) AS words, now() AS at FROM t GROUP BY k;
        SELECT k, words, size(words), sort_array(words), concat_ws('', words), at, date(at), n
        FROM (SELECT *, row_number() OVER (ORDER BY k) AS n FROM v) x",
    );
    let kinds = |ties: usize| {
        let open = &script.statements[1].facts.as_ref().unwrap().open[ties];
        open.columns.iter().map(|open| format!("{open:?}").remove(0)).collect::<String>()
    };
    assert_eq!([kinds(0), kinds(1)], ["NONNVVNN", "NONNVVNV"]);
    assert!(read("SELECT id FROM t WHERE rand() < 0.5").statements[0].facts.as_ref().unwrap().open[0].rows.is_some());
}

#[test]
fn a_probe_shows_a_value_for_the_rows_that_it_is_computed_for() {
    let script = read(
        "WITH c AS (SELECT * FROM t) SELECT k, 1 / sum(2 / id), if(k > 0, 3 / k, 0) FROM c WHERE 4 / (k + 1) > 0 GROUP BY 1",
    );
    let probes = script
        .probes(|_| true)
        .into_iter()
        .map(|(.., sql)| sql.map(|sql| sql.replace("WITH c AS (SELECT * FROM t) ", "")));
    assert_eq!(
        probes.map(Option::unwrap_or_default).collect::<Vec<_>>(),
        [
            "SELECT (k + 1) FROM c",
            "SELECT k, 1 / sum(2 / id), if(k > 0, 3 / k, 0), sum(2 / id) FROM c WHERE 4 / (k + 1) > 0 GROUP BY 1",
            "SELECT id FROM c WHERE 4 / (k + 1) > 0",
            "",
        ]
    );
}

#[test]
fn sort_keys_are_found_among_the_columns_or_added_to_them() {
    let script = read("SELECT id AS limit, k FROM t ORDER BY 2 DESC NULLS LAST, `limit`, length(s) LIMIT 3 OFFSET 2");
    let tail = Tail::of(&script.statements[0].local);
    let uncut = tail.uncut(&["limit", "k"].map(|name| (name.to_owned(), DataType::Text)));
    assert_eq!((tail.offset, uncut.keys), (Some(2), vec![1, 0, 2]));
    assert_eq!(
        uncut.queries[0],
        "SELECT id AS limit, k, length(s) AS sort_key_2 FROM t ORDER BY 2 DESC NULLS LAST, `limit`, length(s)"
    );
    assert!(
        !Tail::of(&read("SELECT rank() OVER (ORDER BY k) FROM (SELECT k FROM t ORDER BY k) x").statements[0].local)
            .is_ordered()
    );
}
