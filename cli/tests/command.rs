//! The command as users run it.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// The exit status, standard output and standard error.
fn run(folder: &Path, arguments: &str, input: &[u8]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sqlx-translate"));
    command.args(arguments.split_whitespace()).current_dir(folder);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A wrong call ends before it reads.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn pipe(arguments: &str, input: &str) -> (i32, String, String) {
    run(Path::new("."), arguments, input.as_bytes())
}

const TO_FLINK: &str = "--from spark --to flink";

#[test]
fn standard_input_goes_to_standard_output() {
    assert_eq!(
        pipe(TO_FLINK, "SELECT NVL(a, \"x\") FROM t"),
        (0, "SELECT COALESCE(a, 'x') FROM t\n".into(), "".into())
    );
    assert_eq!(pipe(TO_FLINK, ""), (0, "".into(), "".into()));
}

#[test]
fn a_refusal_writes_no_sql() {
    let (status, sql, errors) = pipe(TO_FLINK, "SELECT 1; SELECT a / b FROM t");
    assert_eq!((status, sql.as_str()), (1, ""));
    assert!(
        ["error[U002]", "`a`, `b`", "--schema", "--best-effort"].iter().all(|part| errors.contains(part)),
        "{errors}"
    );
    let (status, sql, warnings) = pipe(&format!("{TO_FLINK} --best-effort"), "SELECT a / b FROM t");
    assert!(status == 0 && sql.contains("W001") && warnings.starts_with("warning[W001]"), "{sql}{warnings}");
    assert!(pipe(&format!("{TO_FLINK} --streaming --event-time t.ts"), "SELECT 1").2.starts_with("error[U003]"));
}

#[test]
fn a_wrong_call_exits_with_2_and_says_what_is_wrong() {
    for (arguments, message) in [
        ("--from spark", "--to"),
        ("--to flink", "--from"),
        ("--from spark --to oracle", "not a supported dialect"),
        ("--from hive:1.2 --to spark", "not a supported dialect"),
        ("functions nvl3 --from spark --to trino", "did you mean `nvl"),
        ("--from spark --to flink --assume iso-dates", "iso-date-strings"),
        ("--from spark --to flink --set spark.sql.ansi.enabled=maybe", "must be false or true"),
        ("--from spark --to flink missing.sql", "cannot read missing.sql"),
        ("explain", "--from"),
    ] {
        let (status, _, errors) = pipe(arguments, "SELECT 1");
        assert!(status == 2 && errors.contains(message), "{arguments}: {errors}");
    }
    let (status, _, errors) = run(Path::new("."), TO_FLINK, b"\xff\xfeS\0E\0");
    assert!(status == 2 && errors.contains("UTF-8"), "{errors}");
}

#[test]
fn a_folder_is_translated_beside_its_own_ddl() {
    let root = tempfile::tempdir().unwrap();
    let root = root.path();
    fs::create_dir_all(root.join("jobs/daily")).unwrap();
    fs::write(root.join("jobs/daily/a.sql"), "SELECT N FROM T;").unwrap();
    fs::write(root.join("jobs/tables.sql"), "CREATE TABLE t (n INT) USING json LOCATION '/t';").unwrap();
    fs::write(root.join("jobs/view.sql"), "CREATE TEMP VIEW t AS SELECT 1 AS other;").unwrap();
    fs::write(root.join("jobs/notes.txt"), "not SQL").unwrap();
    assert_eq!(run(root, &format!("{TO_FLINK} jobs --out out"), b""), (0, "".into(), "".into()));
    assert_eq!(fs::read_to_string(root.join("out/daily/a.sql")).unwrap(), "SELECT n AS N FROM t;");

    let (status, _, errors) = run(root, &format!("{TO_FLINK} jobs --out jobs"), b"");
    assert!(status == 2 && errors.contains("would be overwritten"), "{errors}");
    assert_eq!(fs::read_to_string(root.join("jobs/daily/a.sql")).unwrap(), "SELECT N FROM T;");

    fs::write(root.join("bad.sql"), "CREATE TABLE t (n INTEGR)").unwrap();
    let (status, _, errors) = run(root, &format!("{TO_FLINK} --schema bad.sql"), b"SELECT 1");
    assert!(status == 2 && errors.contains("bad.sql:1:19"), "{errors}");
}

#[test]
fn explain_prints_each_format() {
    for (format, start) in [("text", "query\n"), ("json", "[{\"kind\":\"query\""), ("dot", "digraph")] {
        let (status, output, _) = pipe(&format!("explain --from spark --format {format}"), "SELECT 1");
        assert!(status == 0 && output.starts_with(start), "{output}");
    }
}

#[test]
fn the_readmes_first_command_prints_what_the_readme_shows() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let readme = fs::read_to_string(root.join("README.md")).unwrap();
    let arguments = readme.lines().find_map(|line| line.strip_prefix("cargo run --release -q -- ")).unwrap();
    let (status, sql, errors) = run(&root, arguments, b"");
    assert_eq!((status, errors.as_str()), (0, ""));
    assert!(readme.contains(&sql), "{sql}");
}
