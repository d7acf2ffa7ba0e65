//! What users read: diagnostics, the layout of translations, and `explain`.

use insta::assert_snapshot;
use sqlx_translate::{Assumption, Code, Renderer, Translator};
use support::{bare, files, translator};

/// The translation, if there is one, and the rendered diagnostics.
fn report(translator: &Translator, sql: &str) -> String {
    let translation = translator.translate(sql);
    let renderer = Renderer::new(sql, "job.sql");
    let diagnostics: Vec<_> = translation.diagnostics.iter().map(|found| renderer.render(found)).collect();
    format!("{}\n{}", translation.sql.unwrap_or_default(), diagnostics.join("\n"))
}

fn script(name: &str) -> String {
    files("scripts", "sql").into_iter().find(|(own, _)| own == name).unwrap().1
}

#[test]
fn every_failing_statement_is_reported() {
    assert_snapshot!(report(&translator("spark", "flink"), &script("errors")));
}

#[test]
fn refusals_say_why_and_what_to_do() {
    assert_snapshot!(report(&translator("spark", "flink"), &script("refusals")));
}

#[test]
fn best_effort_marks_each_guess() {
    assert_snapshot!(report(translator("spark", "flink").best_effort(true), &script("refusals")));
}

#[test]
fn output_follows_the_authors_layout() {
    assert_snapshot!(report(&translator("spark", "flink"), &script("layout")));
}

#[test]
fn reformat_lays_out_afresh() {
    assert_snapshot!(report(translator("spark", "spark").reformat(true), &script("layout")));
}

#[test]
fn without_a_schema() {
    let translator = bare("spark", "flink");
    assert_snapshot!(
        script("no_schema").split_inclusive(";\n").map(|sql| report(&translator, sql)).collect::<String>()
    );
}

#[test]
fn templates_stay_unexpanded() {
    assert_snapshot!(report(&translator("spark", "flink"), &script("templates")));
}

#[test]
fn definitions_map_their_types() {
    assert_snapshot!(report(&bare("spark", "flink"), &script("definitions")));
}

#[test]
fn default_databases_and_catalogs_take_the_targets_names() {
    let reports = ["flink", "trino", "hive"].map(|target| {
        let translator = translator("spark", target);
        format!("-- {target}\n{}", report(&translator, &script("names")))
    });
    assert_snapshot!(reports.concat());
}

#[test]
fn an_earlier_version_gets_types_and_settings_that_it_has() {
    let sql = |from, to, script| bare(from, to).translate(script).sql.unwrap();
    assert_eq!(
        sql("spark", "spark:2.4", "CREATE TABLE t (a TIMESTAMP_NTZ) USING parquet; SET TIME ZONE 'Asia/Tokyo'"),
        "CREATE TABLE t (a TIMESTAMP) USING parquet; SET spark.sql.session.timeZone=Asia/Tokyo"
    );
    assert_eq!(sql("trino", "presto", "CREATE TABLE t (a TIMESTAMP(3))"), "CREATE TABLE t (a TIMESTAMP)");
}

/// Each form returned the source's rows on that engine, where the plain one fails or gives others.
#[test]
fn faults_of_presto_and_hive_4_are_written_round() {
    let reports = ["presto", "hive:4"].map(|target| report(&translator("spark", target), &script("faults")));
    assert_snapshot!(reports.join("\n"));
}

#[test]
fn explain_in_three_forms() {
    let explanation = translator("spark", "spark").explain("SELECT title, budget > 1 AS `a\"b` FROM teams");
    assert_snapshot!([explanation.to_text(), explanation.to_json(), explanation.to_dot()].join("\n"));
}

#[test]
fn a_cluster_default_acts_like_a_set() {
    let query = "SELECT size(skills) FROM staff";
    let mut configured = translator("spark", "flink");
    configured.set("spark.sql.legacy.sizeOfNull", "false").unwrap();
    let by_default = configured.translate(query).sql.unwrap();
    let by_script = translator("spark", "flink")
        .translate(&format!("SET spark.sql.legacy.sizeOfNull=false;\n{query}"))
        .sql
        .unwrap();
    assert!(by_script.ends_with(&by_default), "{by_script}");
    assert_ne!(translator("spark", "flink").translate(query).sql.unwrap(), by_default);
    assert!(configured.set("spark.sql.someNewBehaviour", "true").is_err());
}

#[test]
fn the_manual_lists_every_code_and_assumption() {
    let manual = |name| std::fs::read_to_string(support::folder("../docs").join(name)).unwrap();
    let (codes, options) = (manual("diagnostics.md"), manual("translating.md"));
    Code::ALL
        .iter()
        .for_each(|code| assert!(codes.contains(&format!("| {} | {} |", code.id(), code.meaning())), "{code:?}"));
    Assumption::ALL
        .iter()
        .for_each(|known| assert!(options.contains(&format!("| `{known}` | {} |", known.meaning())), "{known}"));
}
