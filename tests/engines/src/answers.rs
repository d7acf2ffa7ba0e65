//! What each case's own engine returned, as `tests/answers` keeps it.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use support::{Case, SUITES, cases_in, files, folder};
use verify::table::Rows;
use verify::types::DataType;
use verify::value::Value;

use crate::bench::Bench;

#[derive(Clone, Serialize, Deserialize)]
pub struct Answer {
    sql: String,
    types: Vec<String>,
    rows: Vec<Vec<serde_json::Value>>,
}

impl Answer {
    pub fn new(case: &Case, mut result: Rows) -> Answer {
        if !case.ordered {
            result.rows.sort();
        }
        Answer {
            sql: case.sql.clone(),
            types: result.columns.iter().map(|(_, ty)| ty.to_string()).collect(),
            rows: result.rows.iter().map(|row| row.iter().map(Value::to_json).collect()).collect(),
        }
    }

    pub fn rows(&self) -> Rows {
        let columns: Vec<_> =
            (1..).zip(&self.types).map(|(at, ty)| (format!("column {at}"), DataType::parse(ty))).collect();
        let row = |row: &Vec<_>| row.iter().zip(&columns).map(|(value, (_, ty))| Value::of_engine(value, ty)).collect();
        Rows { rows: self.rows.iter().map(row).collect(), columns }
    }
}

/// A file of cases, whose folder names its dialect, as in `spark-2.4`.
pub struct CaseFile {
    pub dialect: String,
    pub cases: Vec<Case>,
    store: PathBuf,
}

impl CaseFile {
    pub fn read(path: &Path) -> Result<CaseFile> {
        let path = path.canonicalize().with_context(|| format!("cannot find {}", path.display()))?;
        let (own, name) =
            path.parent().and_then(Path::file_name).zip(path.file_name()).context("a case file is in a folder")?;
        let store = folder("answers").join(own).join(name).with_extension("jsonl");
        Ok(CaseFile {
            dialect: own.to_string_lossy().replace('-', ":"),
            cases: cases_in(&fs::read_to_string(&path)?),
            store,
        })
    }

    /// The answers by their scripts. The engine is asked for those that are not stored, or else for `all`.
    pub fn answers(&self, bench: &mut Bench, all: bool) -> Result<HashMap<String, Answer>> {
        let stored = if all || !self.store.exists() { String::new() } else { fs::read_to_string(&self.store)? };
        let read = |line| serde_json::from_str(line).map(|answer: Answer| (answer.sql.clone(), answer));
        let mut answers: HashMap<_, _> = stored.lines().map(read).collect::<Result<_, _>>()?;
        let new: Vec<_> = self.cases.iter().filter(|case| !answers.contains_key(&case.sql)).collect();
        let mut invalid = Vec::new();
        for (case, outcome) in new.iter().zip(bench.answer(&self.dialect, &new)?) {
            match outcome {
                Ok(rows) => _ = answers.insert(case.sql.clone(), Answer::new(case, rows)),
                Err(reason) => invalid.push(format!("{}\n  {reason}", case.sql)),
            }
        }
        if !invalid.is_empty() {
            bail!("{} fails these cases:\n{}", self.dialect, invalid.join("\n"));
        }
        let mut seen = BTreeSet::new();
        let lines = self
            .cases
            .iter()
            .filter(|case| seen.insert(&case.sql))
            .map(|case| serde_json::to_string(&answers[&case.sql]));
        let text = lines.map(|line| line.map(|line| line + "\n")).collect::<Result<String, _>>()?;
        if text != stored {
            fs::create_dir_all(self.store.with_file_name(""))?;
            fs::write(&self.store, text)?;
        }
        Ok(answers)
    }
}

pub fn record(bench: &mut Bench, path: &Path) -> Result<()> {
    let file = CaseFile::read(path)?;
    println!(
        "{}, {}: {} answers",
        file.dialect,
        path.file_name().unwrap_or_default().display(),
        file.answers(bench, true)?.len()
    );
    Ok(())
}

/// Goes on after a file that fails, since a whole run is long.
pub fn record_all(bench: &mut Bench) -> Result<()> {
    let mut failures = Vec::new();
    for (name, _) in files("answers/functions", "txt") {
        let listed = bench.execute(&name.replace('-', ":"), "SHOW FUNCTIONS")?;
        let names: BTreeSet<_> = listed.rows.iter().map(|row| row[0].to_text().to_lowercase() + "\n").collect();
        fs::write(folder(&format!("answers/functions/{name}.txt")), String::from_iter(names))?;
        for (file, _) in SUITES.iter().filter(|suite| suite.folder == name).flat_map(|suite| &suite.files) {
            failures.extend(
                record(bench, &folder(&format!("cases/{name}/{file}.sql"))).err().map(|error| format!("{error:#}")),
            );
        }
    }
    if failures.is_empty() { Ok(()) } else { bail!("{}", failures.join("\n")) }
}
