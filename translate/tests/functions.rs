//! The function catalog, and the support tables in the docs that are made from it.

use std::fmt::Write;

use sqlx_translate::{FunctionSupport, Support};
use support::*;

const ENGINES: [(&str, &str); 4] =
    [("hive", "Hive 3.1"), ("spark", "Spark 3.5"), ("flink", "Flink 2.3"), ("trino", "Trino")];

/// What engines list as functions, and the parser reads as syntax or under another name.
const SYNTAX: &str =
    "! != << == >> >>> array as asc case cast cube desc distinct end map over range rollup struct try_cast when";

#[test]
fn every_function_that_an_engine_lists_is_known() {
    let mut unknown = Vec::new();
    for (folder, listed) in files("answers/functions", "txt") {
        let dialect = folder.replace('-', ":");
        let known = bare(&dialect, &dialect).function_names();
        let is_unknown = |name: &&str| !known.contains(name) && !SYNTAX.split(' ').any(|word| word == *name);
        let names: Vec<_> = listed.lines().filter(is_unknown).collect();
        unknown.extend((!names.is_empty()).then(|| format!("{dialect}: {}", names.join(" "))));
    }
    assert!(unknown.is_empty(), "{}", unknown.join("\n"));
}

#[test]
fn every_refusal_has_a_reason_of_its_own() {
    let mut unexplained = Vec::new();
    for (from, _) in ENGINES {
        for (to, _) in ENGINES.iter().filter(|(to, _)| *to != from) {
            let is_vague = |function: &FunctionSupport| match &function.reason {
                Some(reason) => reason.ends_with("has no function that computes it"),
                None => function.support != Support::Translated,
            };
            let names: Vec<_> = bare(from, to).functions().into_iter().filter(is_vague).map(|it| it.name).collect();
            unexplained.extend((!names.is_empty()).then(|| format!("{from} to {to}: {}", names.join(" "))));
        }
    }
    assert!(unexplained.is_empty(), "{}", unexplained.join("\n"));
}

/// `UPDATE_EXPECT=1 cargo test` rewrites the pages.
#[test]
fn the_support_tables_are_current() {
    for (from, title) in ENGINES {
        let targets: Vec<_> = ENGINES.iter().filter(|(to, _)| *to != from).collect();
        let columns: Vec<_> = targets.iter().map(|(to, _)| bare(from, to).functions()).collect();
        let mut page = format!(
            "# The functions of {title}\n\nGenerated from the catalog. *Partly* means that it depends on the arguments.\n\
             `sqlx-translate functions NAME --from {from} --to TARGET` shows sample calls and each refusal's reason, for any\n\
             version.\n\n| Function |"
        );
        targets.iter().for_each(|(_, title)| write!(page, " {title} |").unwrap());
        page.push_str("\n|---|---|---|---|\n");
        for (position, function) in columns[0].iter().enumerate() {
            let cells = columns.iter().map(|column| match column[position].support {
                Support::Translated => "yes",
                Support::Partly => "partly",
                Support::Refused => "no",
            });
            writeln!(page, "| `{}` | {} |", function.name.replace('|', "\\|"), cells.collect::<Vec<_>>().join(" | "))
                .unwrap();
        }
        expect_test::expect_file![folder(&format!("../docs/support/{from}.md"))].assert_eq(&page);
    }
}
