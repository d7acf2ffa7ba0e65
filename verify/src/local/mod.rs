//! Verifies on this machine's engines: in rounds, each on other data.

mod assume;
mod explain;
mod judge;
mod plan;
mod run;
mod sandbox;
mod shrink;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;
use sqlx_translate::Assumption;

use crate::compare::Rules;
use crate::data::{DataFiles, Generator, Hints, Style};
use crate::engines::LocalEngine;
use crate::error::{Error, Result};
use crate::report::{LeftOut, Report, Verdict};
use crate::script::{Open, Reader, Script};
use crate::table::{Dataset, Rows, Table};
use crate::value::Value;
use crate::verifier::Options;
use judge::{Evidence, Finding, Judge};
use plan::{Output, Plan};
pub use sandbox::{Sandbox, declared_tables};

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

/// What the rounds have shown of one output.
#[derive(Clone, Default)]
struct Tally {
    /// What did not count of each column in every round in which it had rows, if there was one.
    open: Option<Vec<(String, Open)>>,
    /// Why the last round without rows, or with rows that are open, showed nothing.
    doubt: Option<String>,
}

/// How a round ended.
enum Round {
    /// The report has its verdict.
    Decided,
    Compared,
    /// Some output had no rows.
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
        let mut unfit = Vec::new();
        let styles = [
            (Style::Distinct, "plain values"),
            (Style::Repeating, "NULLs and repeated values"),
            (Style::Edges, "edge values"),
        ];
        for (number, (style, name)) in (0..).zip(styles) {
            let (mut rows, mut share, mut reason) = (self.options.rows, 1.0, None);
            for attempt in 0..3 {
                let data = Generator { rows, share, ..self.generator(style, number * 8 + attempt) }.fill(&tables);
                match self.round(data)? {
                    Round::Decided => return Ok(Round::Decided),
                    Round::Empty
                        if attempt == 0
                            || self.tallies.iter().any(|tally| tally.open.is_none()) && style == Style::Distinct =>
                    {
                        (rows, share, reason) = ((rows * 4).min(self.options.rows.max(400)), share / 2.0, None);
                    }
                    Round::Unfit(why) => (share, reason) = (share / 2.0, Some(why)),
                    Round::Compared | Round::Empty => {
                        reason = None;
                        break;
                    }
                }
            }
            // What fails on plain values fails on the others too.
            if let Some(reason) = reason.take_if(|_| style == Style::Distinct) {
                return Ok(Round::Unfit(reason));
            }
            unfit.extend(reason.map(|reason| format!("nothing was compared on {name}: {reason}")));
        }
        self.report.notes.extend(unfit);
        Ok(Round::Compared)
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
                    self.tallies[index].doubt = Some(format!("{reason}, so other rows on the target prove nothing"))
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

    /// Notes that an output was the same on both sides. Gives whether that shows anything.
    fn count(&mut self, index: usize, rules: &Rules, source: &Rows, data: &Dataset) -> bool {
        let output = &self.judge.plan.outputs[index];
        // What an aggregate gives for no rows.
        let is_nothing = |value: &Value| [Value::Null, Value::integer(0), Value::Array(Vec::new())].contains(value);
        let doubt = match (output, &source.rows[..]) {
            (Output::Partitions(_), _) => None,
            (Output::Table(name), rows)
                if data.get(name).is_some_and(|before| {
                    before.rows.len() == rows.len() && Rules::new(0.0, false).compare(before, source).is_none()
                }) =>
            {
                Some("is as it was before, on both sides")
            }
            (Output::Table(name), []) if data.get(name).is_some_and(|before| !before.rows.is_empty()) => None,
            (_, []) => Some("has no rows on either side"),
            (_, [only]) if !data.is_empty() && only.iter().all(is_nothing) => {
                Some("has only a row of zeros and NULLs on both sides")
            }
            _ if (0..source.columns.len()).all(|at| matches!(rules.open.get(at), Some(Open::Value(_)))) => {
                Some("has no column that is the same from run to run")
            }
            _ => None,
        };
        let tally = &mut self.tallies[index];
        if let Some(doubt) = doubt {
            tally.doubt.get_or_insert_with(|| doubt.to_owned());
            return false;
        }
        let own = |at: usize| rules.open.get(at).copied().unwrap_or_default();
        let open = tally.open.get_or_insert_with(|| {
            source.columns.iter().enumerate().map(|(at, (name, _))| (name.clone(), own(at))).collect()
        });
        open.iter_mut().enumerate().for_each(|(at, (_, open))| *open = own(at).min(*open));
        self.report.rows += if matches!(output, Output::Partitions(_)) { 0 } else { source.rows.len() as u64 };
        true
    }

    fn conclude(self, last: Round) {
        let plan = self.judge.plan;
        let mut doubts = Vec::new();
        for (output, tally) in plan.outputs.iter().zip(self.tallies) {
            let open = tally
                .open
                .iter()
                .flatten()
                .filter_map(|(column, open)| LeftOut::new(plan.title(output), column, *open));
            self.report.left_out.extend(open);
            doubts.extend(
                tally.doubt.filter(|_| tally.open.is_none()).map(|doubt| format!("{} {doubt}", plan.title(output))),
            );
        }
        match last {
            Round::Decided => self.report.left_out.clear(),
            Round::Unfit(reason) => self.report.conclude(Verdict::Inconclusive, reason),
            _ if plan.outputs.is_empty() => self.report.conclude(Verdict::Skipped, "it leaves no rows behind"),
            _ if !doubts.is_empty() => self.report.conclude(Verdict::Inconclusive, doubts.join("\n")),
            _ => self.report.pass(),
        }
    }
}
