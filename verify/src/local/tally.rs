//! Adds up what the rounds have shown. Only rows show something.

use super::plan::Output;
use super::{Round, Trial};
use crate::compare::Rules;
use crate::report::{LeftOut, Verdict};
use crate::script::Open;
use crate::table::{Dataset, Rows};
use crate::value::Value;

/// What the rounds have shown of one output.
#[derive(Clone, Default)]
pub struct Tally {
    /// What did not count of each column in every round in which it had rows, if there was one.
    pub open: Option<Vec<(String, Open)>>,
    /// Why the last round without rows, or with rows that are open, showed nothing.
    pub doubt: Option<String>,
}

impl Trial<'_> {
    /// Notes that an output was the same on both sides. Gives whether that shows anything.
    pub(super) fn count(&mut self, index: usize, rules: &Rules, source: &Rows, data: &Dataset) -> bool {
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

    pub(super) fn conclude(self, last: Round) {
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
