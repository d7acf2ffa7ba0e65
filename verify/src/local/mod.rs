//! Verifies on this machine's engines: in rounds, each on other data.

mod assume;
mod explain;
mod judge;
mod plan;
mod run;
mod sandbox;
mod shrink;
mod tally;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;
use sqlx_translate::Assumption;

use crate::data::{DataFiles, Generator, Hints, Style};
use crate::engines::LocalEngine;
use crate::error::{Error, Result};
use crate::report::{Report, Verdict};
use crate::script::{Reader, Script};
use crate::table::{Dataset, Table};
use crate::value::Value;
use crate::verifier::Options;
use judge::{Evidence, Finding, Judge};
use plan::Plan;
pub use sandbox::{Sandbox, declared_tables};
use tally::Tally;

/// Whether an error is the one that a translation may add: where an integer wraps round on the source.
pub fn is_overflow(error: &str) -> bool {
    static OVERFLOW: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new("(addition|subtraction|multiplication|negation) overflow|ARITHMETIC_OVERFLOW")
            .expect("a valid pattern")
    });
    OVERFLOW.is_match(error)
}

pub struct Locals {
    pub engines: [LocalEngine; 2],
    pub files: Option<DataFiles>,
}

/// How a round ended.
enum Round {
    /// The report has its verdict.
    Decided,
    Compared,
    /// Some output had no rows, or rows that are open.
    Empty,
    /// The data makes the source fail, or is otherwise unfit, for this reason.
    Unfit(String),
}

struct Trial<'t> {
    judge: Judge<'t>,
    hints: Hints,
    options: &'t Options,
    translation: ir::Assumptions,
    is_strict: bool,
    /// Whether the rows are the user's.
    is_given: bool,
    tallies: Vec<Tally>,
    report: &'t mut Report,
}

impl Locals {
    pub fn check(
        &mut self,
        readers: &[Reader; 2],
        scripts: [Script; 2],
        is_port: bool,
        options: &Options,
        report: &mut Report,
    ) -> Result<()> {
        let plan = Plan::new(readers, scripts)?;
        let mut hints = Hints::new(&plan.inputs);
        plan.sides[0].statements().for_each(|statement| hints.read(&statement.tokens, true));
        plan.sides[1].statements().filter(|_| is_port).for_each(|statement| hints.read(&statement.tokens, false));
        let translation = readers[0].translator.options();
        let mut trial = Trial {
            judge: Judge { engines: &mut self.engines, plan: &plan, tolerance: options.tolerance },
            hints,
            options,
            translation: translation.assumptions,
            is_strict: translation.strict,
            is_given: self.files.is_some(),
            tallies: vec![Tally::default(); plan.outputs.len()],
            report,
        };
        let last = match &self.files {
            Some(files) => trial.on_files(files)?,
            None => trial.on_generated()?,
        };
        trial.conclude(last);
        Ok(())
    }
}

impl Trial<'_> {
    fn generator(&self, style: Style, seed: u64) -> Generator<'_> {
        let (rows, seed) = (self.options.rows, self.options.seed.wrapping_mul(64).wrapping_add(seed));
        Generator {
            hints: &self.hints,
            style,
            share: 1.0,
            rows,
            seed,
            assumptions: self.translation,
            special_floats: self.is_strict,
        }
    }

    fn assumed(&self) -> Vec<Assumption> {
        Assumption::ALL.iter().copied().filter(|&assumption| self.translation.contains(assumption)).collect()
    }

    fn on_files(&mut self, files: &DataFiles) -> Result<Round> {
        let (plan, mut data, mut missing) = (self.judge.plan, Dataset::new(), Vec::new());
        for table in &plan.inputs {
            match files.rows(table)? {
                Some(rows) => _ = data.insert(table.name.clone(), rows),
                None if plan.sides.iter().any(|side| side.is_written(&table.name)) => missing.push(table),
                None => return Ok(Round::Unfit(format!("--data has no file for `{}`", table.name))),
            }
        }
        let (assumed, generated) = (self.assumed(), self.fill_written(&missing, &data));
        data.extend(generated);
        let checked =
            Error::unless_rejected(assume::check(&mut self.judge, &assumed, &data, &self.hints))?.unwrap_or_default();
        self.report.notes.extend(checked.unchecked);
        if checked.broken.is_empty() {
            return self.round(data);
        }
        self.report.conclude(Verdict::FalseAssumption, checked.broken.join("\n"));
        Ok(Round::Decided)
    }

    /// Rows for the tables that are written and have no file, in partitions that the user's rows may go to.
    fn fill_written(&mut self, tables: &[&Table], given: &Dataset) -> Dataset {
        for rows in given.values() {
            for (at, (name, _)) in rows.columns.iter().enumerate() {
                let values = rows.rows.iter().map(|row| &row[at]).filter(|value| **value != Value::Null);
                if self.hints.of(name).is_some_and(|(_, hints)| hints.partitions) {
                    values
                        .collect::<BTreeSet<_>>()
                        .iter()
                        .take(3)
                        .for_each(|value| self.hints.want(name, value.to_text()));
                }
            }
        }
        self.report
            .notes
            .extend(tables.iter().map(|table| format!("`{}` has no file, and starts with generated rows", table.name)));
        self.generator(Style::Distinct, 0).fill(tables)
    }

    fn on_generated(&mut self) -> Result<Round> {
        let tables: Vec<_> = self.judge.plan.inputs.iter().collect();
        if tables.is_empty() {
            return self.round(Dataset::new());
        }
        let mut notes = Vec::new();
        let styles = [
            (Style::Distinct, "plain values"),
            (Style::Repeating, "NULLs and repeated values"),
            (Style::Edges, "edge values"),
        ];
        for (number, (style, name)) in (0..).zip(styles) {
            match self.on_style(style, number, &tables)? {
                Round::Compared => {}
                Round::Empty => notes.push(format!("not everything could be compared on {name}")),
                // What fails on plain values fails on the others too.
                Round::Unfit(reason) if style != Style::Distinct => {
                    notes.push(format!("nothing was compared on {name}: {reason}"))
                }
                last => return Ok(last),
            }
        }
        self.report.notes.extend(notes.into_iter().filter(|_| self.tallies.iter().all(|tally| tally.open.is_some())));
        Ok(Round::Compared)
    }

    /// Tries again with more rows where there are none, and with tamer ones where the source fails.
    fn on_style(&mut self, style: Style, number: u64, tables: &[&Table]) -> Result<Round> {
        let (mut rows, mut share, mut round) = (self.options.rows, 1.0, Round::Empty);
        for attempt in 0..3 {
            let data = Generator { rows, share, ..self.generator(style, number * 8 + attempt) }.fill(tables);
            round = self.round(data)?;
            match round {
                Round::Empty if attempt == 0 || style == Style::Distinct => {
                    rows = (rows * 4).min(self.options.rows.max(400))
                }
                Round::Unfit(_) => share /= 2.0,
                _ => break,
            }
        }
        Ok(round)
    }

    fn round(&mut self, mut data: Dataset) -> Result<Round> {
        if self.judge.meets_hive() {
            data.values_mut().flat_map(|table| table.rows.iter_mut().flatten()).for_each(Value::reduce_to_hive);
        }
        let (source, target) = match self.judge.run_both(&data) {
            [Ok(source), Ok(target)] => (source, target),
            [Err(error @ (Error::Setup(_) | Error::Lost(_))), _]
            | [_, Err(error @ (Error::Setup(_) | Error::Lost(_)))] => return Err(error),
            [Err(error), _] => return Ok(Round::Unfit(format!("the source fails, {error}"))),
            [_, Err(error)] if !self.is_strict && !self.is_given && is_overflow(&error.to_string()) => {
                return Ok(Round::Unfit(
                    "an integer wraps round on the source, and the target fails; --strict counts that".into(),
                ));
            }
            [_, Err(error)] => return self.unless_excused(&data, |trial| trial.explain_failure(&data, &error)),
        };
        let (mut evidence, mut round) = (Evidence::default(), Round::Compared);
        for (index, results) in source.iter().zip(&target).map(|(source, target)| [source, target]).enumerate() {
            match self.judge.finding(index, results, &data, &mut evidence)? {
                Finding::Same(rules) if !self.count(index, &rules, results[0], &data) => round = Round::Empty,
                Finding::Same(_) => {}
                Finding::Open(reason) => {
                    self.tallies[index].doubt = Some(format!("{reason}, so other rows on the target prove nothing"));
                    round = Round::Empty;
                }
                Finding::Different(faults, rules, mismatch) => {
                    let explain =
                        |trial: &mut Self| trial.explain_difference(index, faults, &rules, mismatch, results, &data);
                    return self.unless_excused(&data, explain);
                }
            }
        }
        Ok(round)
    }

    /// Generated rows hold no value that an assumption denies, but the source may compute one from them.
    fn unless_excused(&mut self, data: &Dataset, explain: impl FnOnce(&mut Self) -> Result<()>) -> Result<Round> {
        let assumed = if self.is_given { Vec::new() } else { self.assumed() };
        match assume::check(&mut self.judge, &assumed, data, &self.hints)?.broken.pop() {
            Some(broken) => Ok(Round::Unfit(format!("on the generated rows, {broken}"))),
            None => explain(self).map(|()| Round::Decided),
        }
    }
}
