//! Writes the cases that call every function of an engine with each type that it takes, on edge values.
//!
//! The calls are those of `sqlx-translate functions`, over the table `samples`. Each is kept for as many of its rows as
//! the engine takes, and some are also written with a row's values as literals.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;
use support::{cases_in, folder};
use verify::table::{Rows, TableName};
use verify::types::DataType;
use verify::value::Value;

use crate::bench::Bench;

/// The rows of `samples`, fewest first: those that every function takes, those with edge values, and the extremes.
const PLAIN: &str = "id <= 5";
const EDGES: &str = "id <= 12";
const EXTREMES: &str = "id <= 14";
/// For each function.
const MOST_CALLS: usize = 24;
const LITERAL_CALLS: usize = 3;

fn pattern(alternatives: &[&str]) -> Regex {
    Regex::new(&alternatives.join("|")).expect("a valid pattern")
}

static NOT_COMPARABLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&[
        // These return what the engines leave open: an order, a choice of row, an estimate, the time or a random value.
        r"rand|uuid|shuffle|now|current|curdate|localtime|^unix_timestamp\(\)|^proctime|approx|collect|array_agg|listagg",
        r"string_agg|set_agg|set_union|map_agg|map_union|arrayagg|objectagg|^(first|last)(_value)?\(|any_value|arbitrary",
        r"^mode\(|m(in|ax)_by|map_(keys|values|entries)|^grouping|^(sum|avg)\(float|^(map_from_arrays|map)\(arrays",
        r"struct\(\)|^row\(\)|^(format_string|printf)\('%s', ints",
        // These would fill the memory, or leave the years from 1 to 9999.
        r"^(space|(array_)?repeat|sequence|array_insert|randstr|[lr]pad)\((.*, )?(bigint|double|float|decimal)",
        r"^date_from_unix_date\(bigint",
    ])
});

/// On the extremes these may overflow where the source wraps round.
static NO_EXTREMES: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&[
        r"^(\S+ )?[-+*]",
        r"^(abs|negative|round|bround|ceil|ceiling|floor|trunc|truncate)\(.*,",
        r"^(abs|negative)\(",
    ])
});

/// The value as the engine's authors would write it, if that is simple.
fn literal(value: &Value, ty: &DataType, engine: &str) -> Option<String> {
    let is_hive_like = engine.starts_with("spark") || engine.starts_with("hive");
    Some(match (value, ty) {
        (Value::Null, DataType::Array(_) | DataType::Map(_)) => return None,
        (Value::Null, _) => "NULL".into(),
        (Value::Text(text), _) if is_hive_like => {
            format!("'{}'", text.replace('\\', r"\\").replace('\'', r"\'").replace('\n', r"\n").replace('\t', r"\t"))
        }
        (Value::Text(text), _) if !text.contains('\n') => format!("'{}'", text.replace('\'', "''")),
        (Value::Date(_), _) => format!("DATE '{value}'"),
        (Value::Timestamp(_), _) => format!("TIMESTAMP '{value}'"),
        (Value::Float(_), DataType::Double) => {
            format!("({value}{})", if value.to_text().contains('e') { "" } else { "E0" })
        }
        (Value::Array(items), DataType::Array(element)) if !items.is_empty() && !items.contains(&Value::Null) => {
            let is_simple = matches!(**element, DataType::Integer(32) | DataType::Text);
            let items = items
                .iter()
                .map(|item| literal(item, element, engine).filter(|_| is_simple))
                .collect::<Option<Vec<_>>>()?;
            if is_hive_like { format!("array({})", items.join(", ")) } else { format!("ARRAY[{}]", items.join(", ")) }
        }
        (
            Value::Exact(_) | Value::Boolean(_),
            DataType::Integer(32 | 64) | DataType::Decimal(..) | DataType::Boolean,
        ) => {
            if value.to_text().starts_with('-') {
                format!("({value})")
            } else {
                value.to_text().to_uppercase()
            }
        }
        _ => return None,
    })
}

/// A few of a function's calls on the values of rows, chosen by a hash so that they stay the same.
fn with_literals<'c>(calls: impl Iterator<Item = &'c String>, samples: &Rows, engine: &str) -> Vec<String> {
    static COLUMN: LazyLock<Regex> = LazyLock::new(|| pattern(&[r"\b[a-z]+[12]\b"]));
    let mut found = BTreeMap::new();
    for call in calls {
        for row in &samples.rows[3..12] {
            let mut is_whole = true;
            let text = COLUMN.replace_all(call, |word: &regex::Captures<'_>| {
                let Some(at) = samples.columns.iter().position(|(name, _)| *name == word[0]) else {
                    return word[0].to_owned();
                };
                let value = literal(&row[at], &samples.columns[at].1, engine);
                is_whole &= value.is_some();
                value.unwrap_or_default()
            });
            found.extend((is_whole && text != *call).then(|| (crc32fast::hash(text.as_bytes()), text.into_owned())));
        }
    }
    found.into_values().take(LITERAL_CALLS).collect()
}

fn section(query: &str, calls: &[String]) -> String {
    format!("-- each: {query}\n{}", calls.iter().map(|call| format!("{call}\n")).collect::<String>())
}

pub fn write(bench: &mut Bench, engine: &str, family: &str) -> Result<()> {
    let functions = support::bare(engine, engine).functions().into_iter().filter(|function| function.family == family);
    let calls_of = |function: sqlx_translate::FunctionSupport| {
        let calls = function.examples.into_iter().map(|example| example.call);
        let calls: Vec<_> = calls.filter(|call| !NOT_COMPARABLE.is_match(&call.to_lowercase())).collect();
        calls.iter().step_by(calls.len() / MOST_CALLS + 1).cloned().collect::<Vec<_>>()
    };
    let (functions, samples): (Vec<_>, _) =
        (functions.map(calls_of).collect(), bench.data[&TableName::new("default", "samples")].clone());
    let query = |rows: &str| match family {
        "aggregate" => format!("SELECT flag1, {{}} FROM samples WHERE {rows} GROUP BY flag1"),
        _ => format!("SELECT id, {{}} FROM samples WHERE {rows}"),
    };
    let mut accepted = |rows: &str, calls: &mut dyn Iterator<Item = &String>| -> Result<Vec<String>> {
        let mut seen = HashSet::new();
        let cases =
            cases_in(&section(&query(rows), &calls.filter(|call| seen.insert(*call)).cloned().collect::<Vec<_>>()));
        let outcomes = bench.answer(engine, &Vec::from_iter(&cases))?;
        Ok(cases.into_iter().zip(outcomes).filter(|(_, outcome)| outcome.is_ok()).map(|(case, _)| case.title).collect())
    };
    // Most calls take the edge values, so asking for those first saves a round.
    let mut wide = accepted(EDGES, &mut functions.iter().flatten())?;
    let plain = accepted(PLAIN, &mut functions.iter().flatten().filter(|call| !wide.contains(call)))?;
    let extreme =
        accepted(EXTREMES, &mut wide.iter().filter(|call| family == "number" && !NO_EXTREMES.is_match(call)))?;
    let is_valid =
        |call: &&String| !["aggregate", "window"].contains(&family) && (wide.contains(call) || plain.contains(call));
    let literals: Vec<_> =
        functions.iter().flat_map(|calls| with_literals(calls.iter().filter(is_valid), &samples, engine)).collect();
    let literals = accepted("id = 1", &mut literals.iter())?;
    wide.retain(|call| !extreme.contains(call));
    let groups = [(PLAIN, plain), (EXTREMES, extreme), (EDGES, wide), ("id = 1", literals)];
    let sections = groups
        .iter()
        .filter(|(_, calls)| !calls.is_empty())
        .map(|(rows, calls)| format!("\n{}", section(&query(rows), calls)));
    let path = folder(&format!("cases/{}/{family}_generated.sql", engine.replace(':', "-")));
    fs::create_dir_all(path.with_file_name(""))?;
    fs::write(&path, format!("-- Written by `engines generate`.\n{}", sections.collect::<String>()))?;
    crate::answers::record(bench, &path)
}
