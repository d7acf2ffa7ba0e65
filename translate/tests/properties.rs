//! Properties that hold for any input, tried on seeded variations of the cases.

mod support;

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use sqlx_translate::{Renderer, Translator};
use support::*;

static FLINK: LazyLock<Translator> = LazyLock::new(|| translator("flink"));
static ALL: LazyLock<Vec<Translator>> = LazyLock::new(|| {
    let (mut spark, mut guessing) = (translator("spark"), bare("flink:1.20"));
    spark.reformat(true);
    guessing.best_effort(true);
    vec![FLINK.clone(), spark, guessing]
});

/// The seed and the number of tries can be changed for a longer hunt.
fn config(cases: u32) -> ProptestConfig {
    let number = |name| std::env::var(name).ok().and_then(|value| value.parse::<u32>().ok());
    let rng_seed = RngSeed::Fixed(number("PROPERTY_SEED").unwrap_or(1).into());
    ProptestConfig {
        cases: number("PROPERTY_CASES").unwrap_or(cases),
        rng_seed,
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Words and single other characters, which join up to the text again.
fn pieces(sql: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut rest = sql;
    while let Some(first) = rest.chars().next() {
        let word = rest.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(rest.len());
        let (piece, after) = rest.split_at(word.max(first.len_utf8()));
        pieces.push(piece);
        rest = after;
    }
    pieces
}

fn survives(sql: &str) {
    for translator in ALL.iter() {
        let translation = translator.translate(sql);
        assert!(translation.sql.is_some() || !translation.diagnostics.is_empty());
        let renderer = Renderer::new(sql, "input");
        for diagnostic in &translation.diagnostics {
            assert!(sql.get(diagnostic.span.range()).is_some(), "{diagnostic} lies outside {sql}");
            assert!(renderer.render(diagnostic).contains(diagnostic.code.id()));
        }
    }
    let json = FLINK.explain(sql).to_json();
    assert!(serde_json::from_str::<serde_json::Value>(&json).is_ok(), "{json}");
}

const ODD: &[&str] = &[
    "NULL",
    "''",
    "'",
    "`",
    "(",
    ")",
    ",",
    "*",
    ";",
    "/*",
    "--",
    "\n",
    "${x}",
    "é",
    "\\",
    ".",
    "0",
    "-1",
    "2147483647",
    "-9223372036854775808",
    "9223372036854775807",
    "1e308",
    "0.00000000000000000000000000000000000001",
    "array()",
    "(SELECT 1)",
    "rand()",
    "count(*)",
    "x -> x",
    "'😀'",
    "INTERVAL 1 DAY",
    "DATE '9999-12-31'",
    "struct()",
];

/// Cases without quotes or comments, in which any blank is between two tokens.
fn plain_cases() -> Vec<&'static Case> {
    CASES
        .iter()
        .filter(|case| {
            case.flags.is_empty() && !["'", "\"", "`", "--", "/*", ";"].iter().any(|mark| case.sql.contains(mark))
        })
        .collect()
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn damaged_sql_never_panics(case: Index, edits in prop::collection::vec((any::<Index>(), any::<Index>(), any::<Index>(), 0..4), 1..4)) {
        let mut sql = pieces(&case.get(&CASES).sql);
        for (at, other, which, kind) in edits {
            let at = at.index(sql.len());
            match kind {
                0 => sql[at] = "",
                1 => sql[at] = ODD[which.index(ODD.len())],
                2 => sql[at] = *which.get(&pieces(&other.get(&CASES).sql)),
                _ => sql.insert(at, ODD[which.index(ODD.len())]),
            }
        }
        survives(&sql.concat());
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn any_text_never_panics(text in "(SELECT )?\\PC{0,40}") {
        survives(&text);
    }

    #[test]
    fn every_comment_is_kept_once(case: Index, places in prop::collection::vec((any::<Index>(), any::<bool>()), 1..5)) {
        let original = &case.get(&plain_cases()).sql;
        let mut words: Vec<String> = original.split(' ').map(str::to_owned).collect();
        for (number, (at, ends_line)) in places.iter().enumerate() {
            let comment = if *ends_line { format!(" -- note{number}.\n") } else { format!(" /* note{number}. */") };
            at.get_mut(&mut words).push_str(&comment);
        }
        let (Some(plain), commented) = (FLINK.translate(original).sql, outcome(FLINK.translate(&words.join(" ")))) else { return Ok(()) };
        let mut bare = commented.clone();
        for number in 0..places.len() {
            prop_assert_eq!(commented.matches(&format!("note{number}.")).count(), 1, "{}", &commented);
            bare = bare.replace(&format!("-- note{number}.\n"), "").replace(&format!("/* note{number}. */"), "");
        }
        let squeezed = |sql: &str| sql.split_whitespace().collect::<String>().to_lowercase();
        prop_assert_eq!(squeezed(&bare), squeezed(&plain));
    }

    #[test]
    fn a_byte_order_mark_and_line_ends_change_nothing(case: Index) {
        let sql = case.get(&plain_cases()).sql.replace(" FROM ", "\nFROM ");
        let saved = format!("\u{feff}{}", sql.replace('\n', "\r\n"));
        prop_assert_eq!(outcome(FLINK.translate(&saved)).replace("\r\n", "\n"), outcome(FLINK.translate(&sql)));
    }

    #[test]
    fn letter_case_changes_only_letter_case(case: Index) {
        let sql = &case.get(&plain_cases()).sql;
        prop_assert_eq!(FLINK.translate(&sql.to_uppercase()).sql.is_some(), FLINK.translate(sql).sql.is_some());
    }

    /// Printed as Spark and read again, a string or a name is what it was.
    #[test]
    fn strings_and_names_stay_text(text in "[a-z'\"`\\\\;*/\\-\n\té😀 ]{1,12}") {
        let sql = format!("SELECT '{}' AS `{}`", text.replace('\\', "\\\\").replace('\'', "\\'"), text.replace('`', "``"));
        let printed = outcome(ALL[1].translate(&sql));
        let details = |sql: &str| ALL[1].explain(sql).nodes.into_iter().map(|node| node.detail).collect::<Vec<_>>();
        prop_assert_eq!(details(&printed), details(&sql));
        prop_assert_eq!(details(&sql).pop(), Some(format!("{text:?}")));
    }
}
