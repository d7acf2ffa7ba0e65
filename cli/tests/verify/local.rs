//! What counts as the same, on local engines.

use std::fs;

use serde_json::json;

use crate::{Project, in_repository, left_out};

const SCHEMA: &str = "CREATE TABLE shop.orders (id INT, buyer INT, total DECIMAL(8, 2), placed STRING, at TIMESTAMP, state STRING);
    CREATE TABLE shop.totals (buyer INT, total DECIMAL(18, 2), loaded TIMESTAMP) PARTITIONED BY (state STRING) STORED AS ORC;";

/// Each script with its port, or with none where that is the same text.
fn project(scripts: &[(&str, &str, &str)]) -> Project {
    let project = Project::new(&[("schema.sql", SCHEMA)]);
    for (name, source, port) in scripts {
        project.write(&format!("old/{name}.hql"), source);
        project.write(&format!("new/{name}.sql"), if port.is_empty() { source } else { port });
    }
    project
}

#[test]
#[ignore = "needs engines"]
fn what_the_source_leaves_open_is_no_difference() {
    let outcome = project(&[
        ("empty", "SELECT id FROM shop.orders WHERE id > 5 AND id < 3", ""),
        ("zero", "SELECT count(*) AS n FROM shop.orders WHERE id <> id", ""),
        (
            "ties",
            "SELECT id FROM shop.orders ORDER BY buyer IS NULL, id IS NULL LIMIT 5",
            "SELECT id FROM shop.orders ORDER BY buyer IS NULL, id IS NULL, id DESC LIMIT 5",
        ),
        ("limit", "SELECT id FROM shop.orders ORDER BY -id DESC LIMIT 5", "SELECT id FROM shop.orders ORDER BY id DESC LIMIT 5"),
        (
            "clock",
            "SELECT id, current_timestamp() AS now, rand(1) AS luck FROM shop.orders",
            "SELECT id, localtimestamp AS now, rand() AS luck FROM hive.shop.orders",
        ),
        (
            "unread",
            "SELECT id, reflect('java.util.UUID', 'randomUUID') AS token FROM shop.orders",
            "SELECT id, CAST(uuid() AS VARCHAR) AS token FROM shop.orders",
        ),
        (
            "zone",
            "SET spark.sql.session.timeZone=Asia/Tokyo; USE shop; SELECT at, unix_seconds(at) AS s FROM orders",
            "USE shop; SELECT at, CAST(floor(to_unixtime(with_timezone(at, 'Asia/Tokyo'))) AS BIGINT) AS s FROM orders",
        ),
        (
            "write",
            "INSERT INTO shop.totals PARTITION (state = 'new') SELECT buyer, sum(total), now() FROM shop.orders GROUP BY buyer",
            "INSERT INTO shop.totals SELECT buyer, sum(total), localtimestamp, 'new' FROM shop.orders GROUP BY buyer",
        ),
        ("stray", "SELECT id FROM shop.orders", "DELETE FROM shop.totals; SELECT id FROM shop.orders"),
        (
            "create",
            "DROP TABLE IF EXISTS big; CREATE TABLE big USING parquet AS SELECT id, total FROM shop.orders WHERE total > 100",
            "DROP TABLE IF EXISTS big; CREATE TABLE big AS SELECT id, total FROM shop.orders WHERE total >= 100",
        ),
        ("invalid", "SELECT id FROM shop.nothing", ""),
    ])
    .verify("--from spark --to trino --schema schema.sql old --against new --format json");
    outcome.expect("empty", "inconclusive", "no rows on either side");
    outcome.expect("zero", "inconclusive", "zeros and NULLs");
    outcome.expect("ties", "same", "");
    outcome.expect("limit", "different", "line 1");
    assert_eq!(left_out(&outcome.expect("clock", "same", "")), ["now", "luck"]);
    assert_eq!(left_out(&outcome.expect("unread", "same", "")), ["token"]);
    outcome.expect("zone", "same", "");
    assert_eq!(left_out(&outcome.expect("write", "same", "")), ["loaded"]);
    outcome.expect("stray", "different", "`shop.totals`");
    let shrunk = outcome.expect("create", "different", "the table `big`");
    assert_eq!(shrunk["difference"]["inputs"][0]["rows"].as_array().unwrap().len(), 1);
    assert_eq!(shrunk["difference"]["inputs"][0]["rows"][0][1], "100");
    outcome.expect("invalid", "inconclusive", "the source fails, line 1");
}

#[test]
#[ignore = "needs engines"]
fn assumptions_are_checked_on_the_users_rows() {
    let project = project(&[
        ("plain", "SELECT id, total / id AS share FROM shop.orders", ""),
        ("divisor", "SELECT buyer, sum(total) / sum(id - 2) AS share FROM shop.orders GROUP BY buyer", ""),
        ("dates", "WITH o AS (SELECT placed AS p FROM shop.orders) SELECT year(p) AS y FROM o", ""),
        ("filtered", "SELECT year(placed) AS y FROM shop.orders WHERE id < 3", ""),
        ("text", "SELECT upper(state) AS s FROM shop.orders", ""),
    ]);
    project.write(
        "data/shop/orders.csv",
        "\u{feff}ID,buyer,total,placed,state\r\n1,7,2.50,2024-01-31,new\r\n3,7,,soon,größer\r\n",
    );
    let outcome = project.verify(
        "--from spark --to trino --schema schema.sql old --data data --assume nonzero-divisors,iso-date-strings,ascii-text --format json",
    );
    outcome.expect("plain", "same", "2 rows");
    outcome.expect("divisor", "false-assumption", "`nonzero-divisors` is false: `sum(id - 2)` in line 1 is 0");
    outcome.expect("dates", "false-assumption", "`iso-date-strings` is false: `p` in line 1 is 'soon'");
    outcome.expect("filtered", "same", "1 row");
    outcome.expect("text", "false-assumption", "`shop.orders.state` holds 'größer'");
}

#[test]
#[ignore = "needs engines"]
fn the_manuals_example_prints_what_it_says() {
    let manual = fs::read_to_string(in_repository("docs/verifying.md")).unwrap();
    let example = manual.split("```").find_map(|block| block.strip_prefix("\n$ sqlx-translate verify ")).unwrap();
    let (arguments, printed) = example.split_once('\n').unwrap();
    let output = Project::new(&[]).command(arguments).current_dir(in_repository("")).output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), printed);
}

#[test]
fn what_reaches_outside_the_engine_is_not_run() {
    let scripts = [
        ("folder", "INSERT OVERWRITE DIRECTORY 'out' SELECT 1", "it writes to a folder"),
        ("location", "SELECT 1;\nCREATE TABLE t LOCATION 'out' AS SELECT 1 AS a", "line 2: it names a place"),
        ("option", "CREATE TABLE t USING csv OPTIONS (path 'out') AS SELECT 1 AS a", "it names a place"),
        ("partition", "ALTER TABLE shop.totals ADD PARTITION (state = 'a') LOCATION 'out'", "it names a place"),
        ("path", "INSERT INTO parquet.`/out` SELECT 1", "something else than a table's name"),
        ("load", "LOAD DATA INPATH 'in' INTO TABLE shop.totals", "`LOAD DATA` is not run"),
        ("shell", "dfs -rm -r out", "is not run"),
        ("program", "SELECT TRANSFORM (id) USING 'cat' FROM shop.orders", "it runs a program"),
        ("variable", "SELECT id FROM shop.orders WHERE placed = '${day}'", "--set"),
    ];
    let project = project(&scripts.map(|(name, script, _)| (name, script, "")));
    project.write("old/ddl.sql", "CREATE TABLE t (a INT) USING csv LOCATION 'out'");
    project.write("new/ddl.sql", "CREATE TABLE t (a INT)");
    project.write("old/unported.sql", "SELECT 1");
    let outcome = project.verify("--from spark --to spark:4 --schema schema.sql old --against new --format json");
    scripts.iter().for_each(|(name, _, reason)| _ = outcome.expect(name, "inconclusive", reason));
    outcome.expect("ddl", "skipped", "");
    outcome.expect("unported", "inconclusive", "--against has no unported.sql");
    assert_eq!(outcome.status, 1);
}

#[test]
fn a_refusal_fails_in_every_format() {
    let project = Project::new(&[("a<&>.sql", "SELECT xpath('<a/>', 'a')")]);
    let [text, json, junit] =
        ["text", "json", "junit"].map(|format| project.verify(&format!("--from spark --to flink . --format {format}")));
    assert!(text.output.starts_with("./a<&>.sql: refused: ") && text.errors.contains("error[U001]"), "{}", text.output);
    assert_eq!(json.expect("a<&>", "refused", "xpath")["difference"], json!(null));
    assert!(junit.output.contains(r#"<testcase name="./a&lt;&amp;&gt;.sql""#), "{}", junit.output);
    assert!(junit.output.contains(r#"failures="1""#) && junit.output.contains(r#"type="refused""#));
    assert_eq!([text.status, json.status, junit.status], [1; 3]);
}
