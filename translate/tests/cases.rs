//! Holds the translator to what the engines said about the cases in `tests/cases`.

use std::collections::HashMap;
use std::fmt::Write;

use sqlx_translate::{Explanation, Severity, Translator};
use support::*;

/// What a case becomes, without the query round an expression.
fn shown(translator: &Translator, case: &Case) -> String {
    let sql = outcome(with_flags(translator, &case.flags).translate(&case.sql));
    let around = case.template.as_ref().and_then(|template| template.split_once("{}"));
    let inside =
        around.and_then(|(before, after)| sql.strip_prefix(before)?.strip_suffix(after)?.strip_suffix(" AS c0"));
    // The line names the target already.
    let reason = sql.split_once(" has no exact form of ").map(|(code, reason)| format!("{}: {reason}", &code[..4]));
    inside.map(str::to_owned).or(reason).unwrap_or(sql)
}

/// Each snapshot holds SQL that returned the source's rows on the engines: see `docs/testing.md` before accepting a
/// change. Generated cases are too many to read, so each has a line with a hash of each translation.
#[test]
fn translations_are_those_that_the_engines_confirmed() {
    for suite in SUITES.iter() {
        let translators: Vec<_> = suite.targets.iter().map(|target| translator(&suite.source, target)).collect();
        for (name, cases) in &suite.files {
            let mut snapshot = String::new();
            for case in cases {
                let mut alike: Vec<(String, String)> = Vec::new();
                for (target, translator) in suite.targets.iter().zip(&translators) {
                    let sql = shown(translator, case);
                    match alike.iter_mut().find(|(_, known)| *known == sql) {
                        Some((targets, _)) => write!(targets, ", {target}").unwrap(),
                        None => alike.push((target.clone(), sql)),
                    }
                }
                write!(snapshot, "# {}", [std::slice::from_ref(&case.title), &case.flags].concat().join(" ")).unwrap();
                for (targets, sql) in alike {
                    match name.ends_with("_generated") {
                        true if sql.starts_with("U00") => write!(snapshot, " | {targets}: {}", &sql[..4]),
                        true => write!(snapshot, " | {targets}: {:08x}", crc32fast::hash(sql.as_bytes())),
                        false => write!(snapshot, "\n{targets}: {sql}"),
                    }
                    .unwrap();
                }
                snapshot.push('\n');
            }
            insta::assert_snapshot!(format!("{}__{name}", suite.folder), snapshot.replace(" \n", "\n"));
        }
    }
}

/// Every case for which `fault` finds one. `set_up` makes what `fault` needs for a suite.
fn faults<T>(set_up: impl Fn(&Suite) -> T, fault: impl Fn(&T, &Case) -> Option<String>) -> Vec<String> {
    let mut faults = Vec::new();
    for suite in SUITES.iter() {
        let prepared = set_up(suite);
        let described = |case: &Case| Some(format!("{}: {}\n  {}", suite.source, case.sql, fault(&prepared, case)?));
        faults.extend(suite.cases().filter_map(described));
    }
    faults
}

fn check_all<T>(set_up: impl Fn(&Suite) -> T, fault: impl Fn(&T, &Case) -> Option<String>) {
    let faults = faults(set_up, fault);
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

/// Spark 3.5 has no faults. The other dialects have just those in the snapshot, which `docs/testing.md` explains.
fn check_known(name: &str, faults: &[String]) {
    assert!(
        !faults.iter().any(|fault| fault.starts_with("spark: ") || fault.ends_with(UNRECORDED)),
        "{}",
        faults.join("\n")
    );
    insta::assert_snapshot!(name, faults.join("\n"));
}

const UNRECORDED: &str = "no recorded answer";

/// A type without what engines spell in their own ways: made-up field names, lengths of text, and an interval's units.
fn comparable(ty: &str) -> String {
    let rules =
        [(r"(?i)(expr\$)?\b\d+:|expr\$\d+[ :]", ""), (r"\b(var)?char\(\d+\)", "string"), (r"\bunknown\b", "void")];
    let intervals = [(r"^interval.(year|month).*", "months"), (r"^interval.(day|hour|minute|second).*", "seconds")];
    let rules = rules.into_iter().chain(intervals);
    rules.fold(ty.to_owned(), |ty, (from, to)| regex_lite::Regex::new(from).unwrap().replace_all(&ty, to).into_owned())
}

fn to_itself(suite: &Suite) -> Translator {
    translator(&suite.source, &suite.source)
}

/// The types of the last statement's columns.
fn result_types(explanation: &Explanation) -> Vec<String> {
    let last = explanation.nodes.iter().rposition(|node| node.depth == 0).unwrap();
    let outputs = explanation.nodes[last..].iter().filter(|node| node.depth == 1 && node.kind == "output");
    outputs.map(|node| node.ty.clone().unwrap()).collect()
}

#[test]
fn types_are_the_engines() {
    let recorded = |suite: &Suite| {
        let mut types = HashMap::new();
        for line in files(&format!("answers/{}", suite.folder), "jsonl").iter().flat_map(|(_, text)| text.lines()) {
            let answer: serde_json::Value = serde_json::from_str(line).unwrap();
            let own: Option<Vec<String>> = serde_json::from_value(answer["types"].clone()).unwrap();
            types.insert(answer["sql"].as_str().unwrap().to_owned(), own);
        }
        (to_itself(suite), types, suite.source == "spark")
    };
    let faults = faults(recorded, |(translator, types, is_spark), case| {
        let Some(expected) = types.get(&case.sql) else { return Some(UNRECORDED.to_owned()) };
        let explanation = with_flags(translator, &case.flags).explain(&case.sql);
        if let Some(error) = explanation.diagnostics.iter().find(|found| found.code.severity() == Severity::Error) {
            return (!error.code.is_refusal()).then(|| error.to_string());
        }
        // An engine does not describe every query, and the IR gives no type to a few functions that only one has.
        let (expected, actual) = (expected.as_ref()?, result_types(&explanation));
        let is_alike =
            || !is_spark && actual.iter().map(|ty| comparable(ty)).eq(expected.iter().map(|ty| comparable(ty)));
        (actual != *expected && !is_alike() && !actual.iter().any(|ty| ty.contains("unknown")))
            .then(|| format!("{actual:?}, but the engine says {expected:?}"))
    });
    check_known("types_that_differ", &faults);
}

#[test]
fn a_dialect_to_itself_changes_nothing() {
    check_all(to_itself, |translator, case| {
        Some(outcome(with_flags(translator, &case.flags).translate(&case.sql))).filter(|sql| *sql != case.sql)
    });
}

#[test]
fn sql_printed_from_the_ir_reads_back_with_the_same_types() {
    let reformatting = |suite: &Suite| to_itself(suite).reformat(true).clone();
    let faults = faults(reformatting, |translator, case| {
        let translator = with_flags(translator, &case.flags);
        let original = Some(translator.explain(&case.sql)).filter(|original| original.diagnostics.is_empty())?;
        let printed = outcome(translator.translate(&case.sql));
        let again = translator.explain(&printed);
        (!again.diagnostics.is_empty() || result_types(&again) != result_types(&original)).then_some(printed)
    });
    check_known("not_read_back", &faults);
}

#[test]
fn without_a_schema_valid_sql_is_translated_or_refused() {
    let translators =
        |suite: &Suite| suite.targets.iter().map(|target| bare(&suite.source, target)).collect::<Vec<_>>();
    check_all(translators, |translators, case| {
        let translations =
            translators.iter().map(|translator| with_flags(translator, &case.flags).translate(&case.sql));
        let mut diagnostics = translations.flat_map(|translation| translation.diagnostics);
        diagnostics.find(|found| found.code.id().starts_with(['S', 'B'])).map(|error| error.to_string())
    });
}

#[test]
fn best_effort_marks_whatever_is_refused() {
    let pairs = |suite: &Suite| {
        let both = |target: &String| [translator(&suite.source, target), bare(&suite.source, target)];
        let with_guesses = |exact: Translator| (exact.clone().best_effort(true).clone(), exact);
        suite.targets.iter().flat_map(both).map(with_guesses).collect::<Vec<_>>()
    };
    check_all(pairs, |pairs, case| {
        pairs.iter().filter(|_| case.flags.is_empty()).find_map(|(guessing, exact)| {
            let guess = guessing.translate(&case.sql);
            let is_warned = guess.diagnostics.iter().any(|found| found.code == sqlx_translate::Code::Guess);
            let sql = outcome(guess);
            let is_right = match exact.translate(&case.sql).sql {
                Some(exact) => sql == exact && !is_warned,
                None => sql.contains("sqlx-translate W001") && is_warned,
            };
            (!is_right).then_some(sql)
        })
    });
}

/// An independent parser must cut the same text into as many statements, and agree on what binds more tightly.
#[test]
fn sqlparser_reads_the_printed_spark_as_it_reads_the_original() {
    use sqlparser::ast::{BinaryOperator, Expr, visit_expressions};
    let shape = |sql: &str| {
        let statements = sqlparser::parser::Parser::parse_sql(&sqlparser::dialect::DatabricksDialect, sql).ok()?;
        let mut operators = Vec::new();
        let _ = visit_expressions(&statements, |expr| {
            use BinaryOperator::*;
            if let Expr::BinaryOp { op: op @ (Plus | Minus | Multiply | Divide | Lt | Gt), .. } = expr {
                operators.push(op.to_string());
            }
            std::ops::ControlFlow::<()>::Continue(())
        });
        Some((statements.len(), operators))
    };
    let mut translator = translator("spark", "spark");
    translator.reformat(true);
    let mut compared = 0;
    for (_, text) in files("cases/spark", "sql")
        .iter()
        .filter(|(name, _)| ["joins", "queries", "generators"].contains(&name.as_str()))
    {
        // An id whose keys stand in another order is printed as arithmetic.
        for case in cases_in(text).into_iter().filter(|case| !case.sql.contains("grouping__id")) {
            if let (Some(original), Some(printed)) =
                (shape(&case.sql), shape(&outcome(translator.translate(&case.sql))))
            {
                assert_eq!(printed, original, "{}", case.sql);
                compared += 1;
            }
        }
    }
    assert!(compared > 100, "only {compared} cases were compared");
}
