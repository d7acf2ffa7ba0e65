//! Tells a difference that is a fault from one that the source leaves open.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::seq::SliceRandom;
use sqlx_translate::Engine;

use super::plan::{Output, Plan};
use super::run::Run;
use crate::compare::{Mismatch, Rules, Sorted, column_faults};
use crate::engines::LocalEngine;
use crate::error::Result;
use crate::script::Open;
use crate::script::order::Tail;
use crate::script::probe::Subject;
use crate::table::{Dataset, Rows};
use crate::verifier::on_both;

const UNSTABLE: &str = "changes from run to run, or with the order of the input";

pub struct Judge<'j> {
    pub engines: &'j mut [LocalEngine; 2],
    pub plan: &'j Plan,
    pub tolerance: f64,
}

/// What one output came to on some data.
pub enum Finding {
    /// By these rules.
    Same(Rules),
    /// The rows differ, and may: the query does this.
    Open(&'static str),
    /// In its columns, or in its rows by these rules.
    Different(Vec<String>, Rules, Option<Mismatch>),
}

/// What has been asked of the source about some data. It is asked only where results differ, and once for all outputs.
#[derive(Default)]
pub struct Evidence {
    has_ties: Option<bool>,
    reruns: Option<Vec<Vec<Rows>>>,
}

impl Judge<'_> {
    pub fn meets_hive(&self) -> bool {
        self.engines.iter().any(|engine| engine.dialect.engine == Engine::Hive)
    }

    pub fn run_both(&mut self, data: &Dataset) -> [Result<Vec<Rows>>; 2] {
        let (plan, meets_hive) = (self.plan, self.meets_hive());
        on_both(self.engines, |engine, side| Run { engine, plan, side, data, meets_hive }.outputs())
    }

    pub fn source<'s>(&'s mut self, data: &'s Dataset) -> Run<'s> {
        let meets_hive = self.meets_hive();
        Run { engine: &mut self.engines[0], plan: self.plan, side: 0, data, meets_hive }
    }

    fn tail(&self, output: &Output) -> Option<(usize, Tail<'_>)> {
        let Output::Query([at, _]) = *output else { return None };
        Some((at, Tail::of(&self.plan.sides[0].script.statements[at].local)))
    }

    /// Adds what the IR says is open to the rules, and gives why the rows are open if they are.
    fn relax(&self, rules: &mut Rules, output: &Output, source: &Rows, ties: bool) -> Option<&'static str> {
        let mut rows = None;
        for (facts, places) in self.plan.facts(output, &source.columns) {
            let open = &facts.open[usize::from(ties)];
            places
                .iter()
                .zip(&open.columns)
                .for_each(|(place, &open)| place.iter().for_each(|&at| rules.widen(at, open)));
            rules.ordered &= !open.order;
            rows = rows.or(open.rows);
        }
        rows
    }

    pub fn finding(
        &mut self,
        index: usize,
        [source, target]: [&Rows; 2],
        data: &Dataset,
        evidence: &mut Evidence,
    ) -> Result<Finding> {
        let (plan, output) = (self.plan, &self.plan.outputs[index]);
        let mut rules = Rules::new(self.tolerance, self.tail(output).is_some_and(|(_, tail)| tail.is_ordered()));
        let mut open_rows = self.relax(&mut rules, output, source, false);
        let faults = match [source, target].map(|rows| rows.columns.is_empty()) {
            [true, false] => vec!["the source drops it, and the target does not".to_owned()],
            [false, true] => vec!["the target drops it, and the source does not".to_owned()],
            _ => column_faults(&source.columns, &target.columns, |at| {
                let name = &source.columns[at].0;
                match plan.makers(output).next().filter(|_| matches!(output, Output::Query(_))) {
                    Some(query) => query.has_named(at, name),
                    None => crate::script::is_plain_name(name),
                }
            }),
        };
        if !faults.is_empty() {
            let mismatch =
                (source.columns.len() == target.columns.len()).then(|| rules.compare(source, target)).flatten();
            return Ok(Finding::Different(faults, rules, mismatch));
        } else if rules.compare(source, target).is_none() {
            return Ok(Finding::Same(rules));
        }
        let sorted = self.sorted(output, source, data)?;
        let agrees = |rules: &Rules, other: &Rows| {
            rules.compare(source, other).is_none()
                || sorted.as_ref().is_some_and(|sorted| rules.allows(source, sorted, other))
        };
        if !agrees(&rules, target) && open_rows.is_none() && self.has_ties(data, evidence)? {
            open_rows = self.relax(&mut rules, output, source, true);
        }
        if !agrees(&rules, target) && open_rows.is_none() {
            for rerun in self.reruns(data, evidence)?.iter().map(|rerun| &rerun[index]) {
                leave_out_unstable(&mut rules, source, rerun, &agrees);
                open_rows = open_rows.or((!agrees(&rules, rerun)).then_some(UNSTABLE));
            }
        }
        let is_cut = self.tail(output).is_some_and(|(_, tail)| tail.offset.is_some());
        Ok(match (rules.compare(source, target), open_rows) {
            _ if agrees(&rules, target) => Finding::Same(rules),
            (_, Some(reason)) => Finding::Open(reason),
            (mismatch, _) if sorted.is_none() && (is_cut || matches!(mismatch, Some(Mismatch::Order(_)))) => {
                Finding::Open("may have ties in its order, and its sort keys cannot be read")
            }
            (mismatch, _) => Finding::Different(Vec::new(), rules, mismatch),
        })
    }

    /// Whether an output's rows differ on this data by rules that are settled.
    pub fn differs(
        &mut self,
        index: usize,
        rules: &Rules,
        [source, target]: [&Rows; 2],
        data: &Dataset,
    ) -> Result<Option<Mismatch>> {
        let Some(mismatch) = rules.compare(source, target) else { return Ok(None) };
        let sorted = self.sorted(&self.plan.outputs[index], source, data)?;
        Ok(sorted.is_none_or(|sorted| !rules.allows(source, &sorted, target)).then_some(mismatch))
    }

    /// A query's rows with their sort keys and without its `LIMIT`, if it has either.
    fn sorted(&mut self, output: &Output, source: &Rows, data: &Dataset) -> Result<Option<Sorted>> {
        let Some((at, tail)) = self.tail(output).filter(|(_, tail)| tail.is_ordered() || tail.offset.is_some()) else {
            return Ok(None);
        };
        let (uncut, offset) = (tail.uncut(&source.columns), tail.offset);
        if offset.is_none() && uncut.keys.iter().all(|&key| key < source.columns.len()) {
            return Ok(Some(Sorted { rows: source.clone(), keys: uncut.keys, offset: 0 }));
        }
        for query in &uncut.queries {
            if let Some(rows) = self.source(data).probes(&[(at, query)])?.pop().flatten() {
                return Ok(Some(Sorted { rows, keys: uncut.keys, offset: offset.unwrap_or(0) }));
            }
        }
        Ok(None)
    }

    /// Whether two rows share the keys of a window or of an inner `LIMIT`.
    fn has_ties(&mut self, data: &Dataset, evidence: &mut Evidence) -> Result<bool> {
        if evidence.has_ties.is_none() {
            let probes = self.plan.sides[0].script.probes(|subject| matches!(subject, Subject::Keys(_)));
            let keys = probes.iter().filter_map(|(at, probe, sql)| match probe.subject {
                Subject::Keys(count) => Some(((*at, sql.as_deref()?), count)),
                _ => None,
            });
            let (probes, counts): (Vec<_>, Vec<_>) = keys.unzip();
            let repeats = |(answer, count): (Option<Rows>, usize)| {
                let (rows, mut seen) = (answer.unwrap_or_default().rows, BTreeSet::new());
                !rows.iter().all(|row| seen.insert(&row[row.len() - count..]))
            };
            evidence.has_ties = Some(self.source(data).probes(&probes)?.into_iter().zip(counts).any(repeats));
        }
        Ok(evidence.has_ties == Some(true))
    }

    /// The source's outputs on the same rows in two other orders.
    fn reruns<'e>(&mut self, data: &Dataset, evidence: &'e mut Evidence) -> Result<&'e [Vec<Rows>]> {
        if evidence.reruns.is_none() {
            let (start, mut data) = (Instant::now(), data.clone());
            data.values_mut().for_each(|table| table.rows.reverse());
            let reversed = self.source(&data).outputs()?;
            let mut random = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(0);
            data.values_mut().for_each(|table| table.rows.shuffle(&mut random));
            // So that a clock of whole seconds shows.
            std::thread::sleep(Duration::from_secs(1).saturating_sub(start.elapsed()));
            evidence.reruns = Some(vec![reversed, self.source(&data).outputs()?]);
        }
        Ok(evidence.reruns.get_or_insert_default())
    }
}

/// Leaves out as little as makes two runs of the source agree. Where the number of rows changes, nothing does.
fn leave_out_unstable(rules: &mut Rules, source: &Rows, rerun: &Rows, agrees: &impl Fn(&Rules, &Rows) -> bool) {
    let width = source.columns.len();
    if agrees(rules, rerun) || source.rows.len() != rerun.rows.len() {
        return;
    }
    for column in 0..width {
        let mut alone = Rules { ordered: false, ..rules.clone() };
        (0..width).filter(|&other| other != column).for_each(|other| alone.widen(other, Open::Value(UNSTABLE)));
        for open in [Open::Order, Open::Value(UNSTABLE)] {
            if alone.compare(source, rerun).is_some() {
                [&mut alone, &mut *rules].into_iter().for_each(|rules| rules.widen(column, open));
            }
        }
    }
    // The same values may have gone to other rows, as row numbers do. Keys come first, and are the last to go.
    let without = |column: usize| {
        let mut fewer = rules.clone();
        fewer.widen(column, Open::Value(UNSTABLE));
        fewer
    };
    if !agrees(rules, rerun)
        && let Some(fewer) = (0..width).rev().map(without).find(|fewer| agrees(fewer, rerun))
    {
        *rules = fewer;
    }
}
