//! Reports a difference, with as few input rows as still cause it.

use std::time::Instant;

use super::Trial;
use super::plan::Output;
use super::shrink::shrink;
use crate::compare::{Mismatch, Rules};
use crate::error::{Error, Result};
use crate::report::{Difference, Grid, Verdict};
use crate::table::{Dataset, Rows};

impl Trial<'_> {
    pub(super) fn explain_failure(&mut self, data: &Dataset, error: &Error) -> Result<()> {
        let mut error = error.to_string();
        let data = shrink(data, Instant::now() + self.options.shrink, |fewer| match self.judge.run_both(fewer) {
            [Ok(_), Err(Error::Rejected(own))] => {
                error = own;
                Ok(true)
            }
            results => {
                results.into_iter().try_for_each(|result| Error::unless_rejected(result).map(drop)).map(|()| false)
            }
        })?;
        self.report.conclude(Verdict::Different, format!("the target fails, {error}"));
        let inputs = self.inputs(&data);
        self.report.difference = (!inputs.is_empty()).then_some(Difference { rows: None, inputs });
        Ok(())
    }

    pub(super) fn explain_difference(
        &mut self,
        index: usize,
        mut faults: Vec<String>,
        rules: &Rules,
        mismatch: Option<Mismatch>,
        results: [&Rows; 2],
        data: &Dataset,
    ) -> Result<()> {
        let plan = self.judge.plan;
        if let Some(mut mismatch) = mismatch {
            let mut results = results.map(Rows::clone);
            let data = shrink(data, Instant::now() + self.options.shrink, |fewer| {
                let [source, target] = self.judge.run_both(fewer).map(Error::unless_rejected);
                let Some((mut source, mut target)) = source?.zip(target?) else { return Ok(false) };
                let own = [source.swap_remove(index), target.swap_remove(index)];
                let Some(found) = self.judge.differs(index, rules, own.each_ref(), fewer)? else { return Ok(false) };
                (mismatch, results) = (found, own);
                Ok(true)
            })?;
            faults.push(match (&mismatch, &plan.outputs[index]) {
                (Mismatch::Order(_), _) => "the rows come in another order".into(),
                (_, Output::Partitions(_)) => "they differ".into(),
                _ => "the rows differ".into(),
            });
            self.report.difference =
                Some(Difference { rows: Some(Grid::of_mismatch(&mismatch, &results)), inputs: self.inputs(&data) });
        }
        self.report
            .conclude(Verdict::Different, format!("{}: {}", plan.title(&plan.outputs[index]), faults.join("; ")));
        Ok(())
    }

    /// The tables that have rows, with the columns that matter to the script.
    fn inputs(&self, data: &Dataset) -> Vec<Grid> {
        let tables = data.iter().filter(|(_, table)| !table.rows.is_empty());
        let grid = |(name, table): (&crate::table::TableName, &Rows)| {
            let is_written = self.judge.plan.sides.iter().any(|side| side.is_written(name));
            let is_shown = |&at: &usize| is_written || self.hints.is_read(&table.columns[at].0);
            let shown: Vec<_> = (0..table.columns.len()).filter(is_shown).collect();
            Grid::of_table(name.to_string(), table, if shown.is_empty() { &[0] } else { &shown })
        };
        tables.map(grid).collect()
    }
}
