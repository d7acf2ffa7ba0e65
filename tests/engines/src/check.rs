//! Runs the cases' translations, and compares their rows with the source's.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use regex::Regex;
use serde::Deserialize;
use sha2::{Digest, Sha256};
use sqlx_translate::{Severity, Translator};
use support::{Case, SUITES, folder, with_flags};
use verify::Grid;
use verify::compare::{Rules, column_faults};
use verify::value::Value;

use crate::answers::{Answer, CaseFile};
use crate::bench::{Bench, Outcome};

const ENGINES: [&str; 4] = ["spark", "trino", "flink", "hive:2.3"];
const TOLERANCE: f64 = 1e-11;

#[derive(Args)]
pub struct Check {
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Read the cases as another dialect's, skipping those that its engine fails
    #[arg(long)]
    from: Option<String>,
    /// Dialects, `own` for what --reformat prints, `others`, or `snapshot` for the folder's targets
    #[arg(long, value_delimiter = ',', default_value = "snapshot")]
    to: Vec<String>,
    /// Run the translations on this engine instead of on their own, as `--to hive --on hive:4` does
    #[arg(long)]
    on: Option<String>,
    /// A regular expression over the SQL
    #[arg(long, default_value = "")]
    only: Regex,
    /// The verdicts to print in full
    #[arg(long, value_delimiter = ',', default_value = "broken,wrong")]
    show: Vec<Verdict>,
    /// Also run the translations that an earlier check has found right
    #[arg(long)]
    again: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
enum Verdict {
    Same,
    Refused,
    /// A difference that `docs/limits.md` lists.
    Limit,
    Broken,
    Wrong,
}

/// Where a known difference shows. The dialects are given by how their names start.
#[derive(Deserialize)]
struct Place {
    from: String,
    to: Vec<String>,
    cases: Vec<String>,
}

/// One file's cases on one target.
struct Pair<'p> {
    from: &'p str,
    to: &'p str,
    /// The engine that runs the translations.
    on: &'p str,
    translator: Translator,
    answers: &'p HashMap<String, Answer>,
    limits: &'p BTreeMap<String, Vec<Place>>,
}

/// The hashes of the translations that gave the source's rows, so that only those that change run again.
struct Confirmed {
    known: HashSet<String>,
    file: File,
}

impl Check {
    /// Gives whether no case is broken or wrong.
    pub fn run(&self, bench: &mut Bench) -> Result<bool> {
        let limits = serde_json::from_str(&fs::read_to_string(folder("cases/limits.json"))?)?;
        let path = std::env::current_exe()?.with_file_name("engines-confirmed.txt");
        let file = File::options().create(true).append(true).open(&path)?;
        let known = fs::read_to_string(path)?.lines().filter(|_| !self.again).map(str::to_owned).collect();
        let (mut confirmed, mut work, mut total) = (Confirmed { known, file }, Vec::new(), BTreeMap::new());
        for path in &self.files {
            let file = CaseFile::read(path)?;
            let cases: Vec<_> = file.cases.iter().filter(|case| self.only.is_match(&case.sql)).cloned().collect();
            let answers = match &self.from {
                None => file.answers(bench, false)?,
                Some(from) => {
                    let outcomes = bench.answer(from, &Vec::from_iter(&cases))?;
                    cases
                        .iter()
                        .zip(outcomes)
                        .filter_map(|(case, rows)| Some((case.sql.clone(), Answer::new(case, rows.ok()?))))
                        .collect()
                }
            };
            work.push((path, self.from.clone().unwrap_or(file.dialect), cases, answers));
        }
        // Target by target, so that each starts once.
        let mut pairs: Vec<_> =
            work.iter().flat_map(|own| self.targets(&own.1).into_iter().map(move |to| (to, own))).collect();
        pairs.sort_by(|a, b| a.0.cmp(&b.0));
        for (to, (path, from, cases, answers)) in pairs {
            let translator = support::translator(from, &to).reformat(*from == to).clone();
            let pair =
                Pair { from, to: &to, on: self.on.as_ref().unwrap_or(&to), translator, answers, limits: &limits };
            let cases: Vec<_> = cases.iter().filter(|case| answers.contains_key(&case.sql)).collect();
            let mut counts = BTreeMap::new();
            for (verdict, detail) in pair.judge(bench, &cases, &mut confirmed)? {
                [&mut counts, &mut total].into_iter().for_each(|counts| *counts.entry(verdict).or_insert(0) += 1);
                if self.show.contains(&verdict) {
                    println!("== {verdict:?} on {to}: {detail}");
                }
            }
            println!("{} from {from} to {to}: {counts:?}", path.display());
        }
        println!("in all: {total:?}");
        Ok(total.keys().all(|verdict| *verdict <= Verdict::Limit))
    }

    fn targets(&self, from: &str) -> Vec<String> {
        let targets = |word: &String| match word.as_str() {
            "own" => vec![from.to_owned()],
            "others" => ENGINES.into_iter().filter(|engine| *engine != from).map(str::to_owned).collect(),
            "snapshot" => {
                SUITES.iter().filter(|suite| suite.source == from).flat_map(|suite| suite.targets.clone()).collect()
            }
            _ => vec![word.clone()],
        };
        self.to.iter().flat_map(targets).collect()
    }
}

impl Pair<'_> {
    fn translate(&self, script: &str, case: &Case) -> std::result::Result<String, (Verdict, String)> {
        let translation = with_flags(&self.translator, &case.flags).translate(script);
        let mut errors = translation.diagnostics.iter().filter(|found| found.code.severity() == Severity::Error);
        let verdict = if errors.all(|error| error.code.is_refusal()) { Verdict::Refused } else { Verdict::Broken };
        translation.sql.clone().ok_or_else(|| (verdict, support::outcome(translation)))
    }

    fn judge(&self, bench: &mut Bench, cases: &[&Case], confirmed: &mut Confirmed) -> Result<Vec<(Verdict, String)>> {
        let (mut verdicts, mut pending) = (Vec::new(), Vec::new());
        for &case in cases {
            match self.translate(&case.sql, case) {
                Err((verdict, reason)) => verdicts.push((verdict, format!("{}\n  {reason}", case.title))),
                Ok(sql) => {
                    let key = Sha256::digest(serde_json::to_string(&(self.on, &sql, &self.answers[&case.sql]))?);
                    match hex::encode(&key[..12]) {
                        key if confirmed.known.contains(&key) => {
                            verdicts.push((Verdict::Same, format!("{}\n  {sql}", case.title)))
                        }
                        key => pending.push((case, sql, key)),
                    }
                }
            }
        }
        let cases: Vec<_> = pending.iter().map(|own| own.0).collect();
        let outcomes =
            bench.run_all(self.on, &cases, &|script, case| self.translate(script, case).map_err(|error| error.1))?;
        for ((case, sql, key), outcome) in pending.into_iter().zip(outcomes) {
            // The one error that a translation may add. With `--strict` it must give the source's rows.
            if outcome.as_ref().is_err_and(|error| verify::is_overflow(error))
                && !case.flags.contains(&"--strict".into())
            {
                let strict = Case { flags: [&case.flags[..], &["--strict".into()]].concat(), ..case.clone() };
                verdicts.extend(self.judge(bench, &[&strict], confirmed)?);
                continue;
            }
            let (verdict, problem) = self.compare(case, outcome);
            if verdict == Verdict::Same {
                writeln!(confirmed.file, "{key}")?;
            }
            verdicts.push((verdict, format!("{}\n  {sql}\n{problem}", case.title)));
        }
        Ok(verdicts)
    }

    fn compare(&self, case: &Case, outcome: Outcome) -> (Verdict, String) {
        let (verdict, problem) = match outcome {
            Err(reason) => (Verdict::Broken, reason),
            Ok(actual) => {
                let mut results = [self.answers[&case.sql].rows(), actual];
                let values = results.iter_mut().flat_map(|own| own.rows.iter_mut().flatten());
                values
                    .filter(|_| self.from.starts_with("hive") || self.to.starts_with("hive"))
                    .for_each(Value::reduce_to_hive);
                let [expected, actual] = &results;
                // The type of what is always NULL is the engine's free choice.
                let has_values = expected.rows.iter().any(|row| case.template.is_none() || row[1] != Value::Null);
                let faults = column_faults(&expected.columns, &actual.columns, |_| false);
                let mismatch = || Rules::new(TOLERANCE, case.ordered).compare(expected, actual);
                match (!faults.is_empty() && has_values).then(|| faults.join("; ")) {
                    Some(faults) => (Verdict::Wrong, faults),
                    None => match mismatch() {
                        Some(mismatch) => (Verdict::Wrong, Grid::of_mismatch(&mismatch, &results).to_string()),
                        None => return (Verdict::Same, String::new()),
                    },
                }
            }
        };
        let text = if case.template.is_some() { &case.title } else { &case.sql };
        let shows = |place: &Place| {
            self.from.starts_with(&place.from)
                && place.to.iter().any(|to| self.to.starts_with(to))
                && place.cases.contains(text)
        };
        let limit = self.limits.iter().find(|(_, places)| places.iter().any(shows));
        limit.map_or((verdict, problem), |(name, _)| (Verdict::Limit, name.clone()))
    }
}
