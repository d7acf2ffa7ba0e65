//! Properties that hold for any input, tried on seeded variations of the cases.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use sqlx_translate::{Renderer, Translator};
use support::*;

/// A source's cases, and the ways in which they are translated.
struct Source {
    cases: Vec<&'static Case>,
    /// Those without flags, quotes or comments, in which any blank is between two tokens.
    plain: Vec<&'static Case>,
    exact: Vec<Translator>,
    reformatting: Translator,
    /// What reformats each target that is another version of a Spark source.
    upgraded: Vec<Option<Translator>>,
    /// Without a schema.
    guessing: Vec<Translator>,
}

static SOURCES: LazyLock<Vec<Source>> = LazyLock::new(|| {
    let source = |suite: &'static Suite| {
        let has_marks = |case: &Case| ["'", "\"", "`", "--", "/*", ";"].iter().any(|mark| case.sql.contains(mark));
        let is_upgrade = |to: &str| suite.source.starts_with("spark") && to.starts_with("spark");
        let reader_of_upgrade = |to: &String| is_upgrade(to).then(|| translator(to, to).reformat(true).clone());
        Source {
            cases: suite.cases().collect(),
            plain: suite.cases().filter(|case| case.flags.is_empty() && !has_marks(case)).collect(),
            exact: suite.targets.iter().map(|to| translator(&suite.source, to)).collect(),
            reformatting: translator(&suite.source, &suite.source).reformat(true).clone(),
            upgraded: suite.targets.iter().map(reader_of_upgrade).collect(),
            guessing: suite.targets.iter().map(|to| bare(&suite.source, to).best_effort(true).clone()).collect(),
        }
    };
    SUITES.iter().map(source).filter(|source| !source.plain.is_empty()).collect()
});

/// A plain case, its source's position, and a choice of target.
fn plain_case() -> impl Strategy<Value = (&'static str, usize, Index)> {
    (0..SOURCES.len(), any::<Index>(), any::<Index>())
        .prop_map(|(source, case, target)| (case.get(&SOURCES[source].plain).sql.as_str(), source, target))
}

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

fn survives(source: &Source, sql: &str) {
    for translator in source.exact.iter().chain(&source.guessing).chain([&source.reformatting]) {
        let translation = translator.translate(sql);
        assert!(translation.sql.is_some() || !translation.diagnostics.is_empty());
        let renderer = Renderer::new(sql, "input");
        for diagnostic in &translation.diagnostics {
            assert!(sql.get(diagnostic.span.range()).is_some(), "{diagnostic} lies outside {sql}");
            assert!(renderer.render(diagnostic).contains(diagnostic.code.id()));
        }
    }
    let json = source.reformatting.explain(sql).to_json();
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

proptest! {
    #![proptest_config(config(4000))]

    #[test]
    fn damaged_sql_never_panics(source: Index, case: Index, edits in prop::collection::vec((any::<Index>(), any::<Index>(), any::<Index>(), 0..4), 1..4)) {
        let source = source.get(&SOURCES);
        let mut sql = pieces(&case.get(&source.cases).sql);
        for (at, other, which, kind) in edits {
            let at = at.index(sql.len());
            match kind {
                0 => sql[at] = "",
                1 => sql[at] = ODD[which.index(ODD.len())],
                2 => sql[at] = *which.get(&pieces(&other.get(&source.cases).sql)),
                _ => sql.insert(at, ODD[which.index(ODD.len())]),
            }
        }
        survives(source, &sql.concat());
    }
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn any_text_never_panics(source: Index, text in "(SELECT )?\\PC{0,40}") {
        survives(source.get(&SOURCES), &text);
    }

    #[test]
    fn every_comment_is_kept_once((original, source, target) in plain_case(), places in prop::collection::vec((any::<Index>(), any::<bool>()), 1..5)) {
        let translator = target.get(&SOURCES[source].exact);
        let mut words: Vec<String> = original.split(' ').map(str::to_owned).collect();
        for (number, (at, ends_line)) in places.iter().enumerate() {
            let comment = if *ends_line { format!(" -- note{number}.\n") } else { format!(" /* note{number}. */") };
            at.get_mut(&mut words).push_str(&comment);
        }
        let (Some(plain), commented) = (translator.translate(original).sql, outcome(translator.translate(&words.join(" ")))) else { return Ok(()) };
        let mut bare = commented.clone();
        for number in 0..places.len() {
            prop_assert_eq!(commented.matches(&format!("note{number}.")).count(), 1, "{}", &commented);
            bare = bare.replace(&format!("-- note{number}.\n"), "").replace(&format!("/* note{number}. */"), "");
        }
        let squeezed = |sql: &str| sql.split_whitespace().collect::<String>().to_lowercase();
        // An upgrade puts the author's spellings back only where no comment has moved, so there the meanings are compared.
        let meaning = |sql: &str| match target.get(&SOURCES[source].upgraded) {
            Some(own) => squeezed(&outcome(own.translate(sql))),
            None => squeezed(sql),
        };
        prop_assert_eq!(meaning(&bare), meaning(&plain));
    }

    #[test]
    fn a_byte_order_mark_and_line_ends_change_nothing((sql, source, target) in plain_case()) {
        let translator = target.get(&SOURCES[source].exact);
        let sql = sql.replace(" FROM ", "\nFROM ");
        let saved = format!("\u{feff}{}", sql.replace('\n', "\r\n"));
        prop_assert_eq!(outcome(translator.translate(&saved)).replace("\r\n", "\n"), outcome(translator.translate(&sql)));
    }

    #[test]
    fn letter_case_changes_only_letter_case((sql, source, target) in plain_case()) {
        // Flink's names are case-sensitive.
        prop_assume!(SOURCES[source].reformatting.translate("SELECT ID FROM staff").sql.is_some());
        let translator = target.get(&SOURCES[source].exact);
        prop_assert_eq!(translator.translate(&sql.to_uppercase()).sql.is_some(), translator.translate(sql).sql.is_some());
    }

    /// Written for any target and read again there, a string or a name is what it was.
    #[test]
    fn strings_and_names_stay_text(text in "[a-z'\"`\\\\;*/\\-\n\té😀 ]{1,12}", to in prop::sample::select(&["spark", "flink", "hive", "trino"])) {
        let sql = format!("SELECT '{}' AS `{}`", text.replace('\\', "\\\\").replace('\'', "\\'"), text.replace('`', "``"));
        let translation = bare("spark", to).reformat(true).translate(&sql);
        // Hive cannot quote every name, and Flink none with a line break.
        prop_assume!(translation.sql.is_some() || !(to == "hive" || to == "flink" && text.contains('\n')));
        let details = |from: &str, sql: &str| bare(from, from).explain(sql).nodes.into_iter().map(|node| node.detail).collect::<Vec<_>>();
        prop_assert_eq!(details(to, &outcome(translation)), details("spark", &sql));
        prop_assert_eq!(details("spark", &sql).pop(), Some(format!("{text:?}")));
    }
}
