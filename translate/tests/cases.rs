//! Holds the translator to what the engines said about the cases in `tests/cases`.

mod support;

use std::collections::HashMap;
use std::fmt::Write;

use sqlx_translate::Explanation;
use support::*;

/// Each snapshot holds SQL that returned Spark's rows on the engines: see `docs/testing.md` before accepting a change.
#[test]
fn translations_are_those_that_the_engines_confirmed() {
    let targets = [translator("flink"), translator("flink:1.20")];
    for (name, text) in files("cases/spark", "sql") {
        let mut snapshot = String::new();
        for case in cases_in(&text) {
            let [new, old] = targets.each_ref().map(|target| {
                let sql = outcome(with_flags(target, &case.flags).translate(&case.sql));
                let around = case.template.as_ref().and_then(|template| template.split_once("{}"));
                let inside = around
                    .and_then(|(before, after)| sql.strip_prefix(before)?.strip_suffix(after)?.strip_suffix(" AS c0"));
                inside
                    .unwrap_or(&sql)
                    .replace("Flink 2.3 has", "Flink has")
                    .replace("Flink 1.20 has no exact", "Flink has no exact")
            });
            writeln!(snapshot, "# {} {}", case.title, case.flags.join(" ")).unwrap();
            writeln!(snapshot, "{new}").unwrap();
            if old != new {
                writeln!(snapshot, "1.20: {old}").unwrap();
            }
        }
        insta::assert_snapshot!(name, snapshot.replace(" \n", "\n"));
    }
}

/// The types of the last statement's columns.
fn result_types(explanation: &Explanation) -> Vec<String> {
    let last = explanation.nodes.iter().rposition(|node| node.depth == 0).unwrap();
    let outputs = explanation.nodes[last..].iter().filter(|node| node.depth == 1 && node.kind == "output");
    outputs.map(|node| node.ty.clone().unwrap()).collect()
}

#[test]
fn types_are_sparks() {
    let mut recorded = HashMap::new();
    for line in files("answers/spark", "jsonl").iter().flat_map(|(_, text)| text.lines()) {
        let answer: serde_json::Value = serde_json::from_str(line).unwrap();
        let types: Vec<String> = serde_json::from_value(answer["types"].clone()).unwrap();
        recorded.insert(answer["sql"].as_str().unwrap().to_owned(), types);
    }
    let translator = translator("spark");
    let mut wrong = Vec::new();
    for case in CASES.iter() {
        let expected = recorded.get(&case.sql).unwrap_or_else(|| panic!("no recorded answer for {}", case.sql));
        let explanation = with_flags(&translator, &case.flags).explain(&case.sql);
        if let Some(error) = explanation.diagnostics.first() {
            wrong.extend((!error.code.is_refusal()).then(|| format!("{}\n  {error}", case.sql)));
            continue;
        }
        let actual = result_types(&explanation);
        // The IR gives no type to a few functions that only Spark has.
        if actual != *expected && !actual.iter().any(|ty| ty.contains("unknown")) {
            wrong.push(format!("{}\n  {actual:?}, but Spark says {expected:?}", case.sql));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn spark_to_spark_changes_nothing() {
    let translator = translator("spark");
    for case in CASES.iter() {
        assert_eq!(outcome(with_flags(&translator, &case.flags).translate(&case.sql)), case.sql);
    }
}

#[test]
fn spark_printed_from_the_ir_reads_back_with_the_same_types() {
    let mut translator = translator("spark");
    translator.reformat(true);
    let mut wrong = Vec::new();
    for case in CASES.iter() {
        let translator = with_flags(&translator, &case.flags);
        let original = translator.explain(&case.sql);
        if !original.diagnostics.is_empty() {
            continue;
        }
        let printed = outcome(translator.translate(&case.sql));
        let again = translator.explain(&printed);
        if !again.diagnostics.is_empty() || result_types(&again) != result_types(&original) {
            wrong.push(format!("{}\n  {printed}", case.sql));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn without_a_schema_valid_sql_is_translated_or_refused() {
    let translator = bare("flink");
    let mut wrong = Vec::new();
    for case in CASES.iter() {
        let translation = with_flags(&translator, &case.flags).translate(&case.sql);
        if translation.diagnostics.iter().any(|found| found.code.id().starts_with(['S', 'B'])) {
            wrong.push(format!("{}\n  {}", case.sql, outcome(translation)));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn best_effort_marks_whatever_is_refused() {
    for translator in [translator("flink"), bare("flink:1.20")] {
        for case in CASES.iter().filter(|case| case.flags.is_empty()) {
            let exact = translator.translate(&case.sql).sql;
            let guess = translator.clone().best_effort(true).translate(&case.sql);
            let is_warned = guess.diagnostics.iter().any(|found| found.code == sqlx_translate::Code::Guess);
            let sql = outcome(guess);
            match exact {
                Some(exact) => assert!(sql == exact && !is_warned, "{}\n{sql}", case.sql),
                None => assert!(sql.contains("/* sqlx-translate W001") && is_warned, "{}\n{sql}", case.sql),
            }
        }
    }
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
    let mut translator = translator("spark");
    translator.reformat(true);
    let mut compared = 0;
    for (_, text) in files("cases/spark", "sql")
        .iter()
        .filter(|(name, _)| ["joins", "queries", "generators"].contains(&name.as_str()))
    {
        for case in cases_in(text) {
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
