//! The verifier and its options.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use sqlx_translate::Translator;

use crate::cluster::{Address, Clusters};
use crate::data::DataFiles;
use crate::engines::{LocalEngine, Origin, Release};
use crate::error::{Error, Result};
use crate::local::Locals;
use crate::report::{Report, Verdict};
use crate::script::{Reader, Schema, Script};

/// Where the source and the target run.
#[derive(Clone, Debug)]
pub enum Engines {
    /// On this machine: the pinned releases of the dialects, unless others are named.
    Local([Option<Origin>; 2]),
    /// On the user's servers, with the tables that are there.
    Clusters(Box<[Address; 2]>),
}

#[derive(Clone, Debug)]
pub struct Options {
    /// Files of the tables' rows, and folders of them. Without any, rows are generated.
    pub data: Vec<PathBuf>,
    /// How many rows are generated for a table.
    pub rows: usize,
    pub seed: u64,
    /// The share of their size by which two floats may differ.
    pub tolerance: f64,
    /// The longest that a statement may take.
    pub timeout: Duration,
    /// How long to look for fewer rows that cause a difference.
    pub shrink: Duration,
}

impl Default for Options {
    fn default() -> Options {
        let (timeout, shrink) = (Duration::from_mins(10), Duration::from_mins(1));
        Options { data: Vec::new(), rows: 24, seed: 0, tolerance: 1e-9, timeout, shrink }
    }
}

/// Checks scripts one after another. Its engines start when they are first needed, and stop when it is dropped.
pub struct Verifier {
    readers: [Reader; 2],
    options: Options,
    sides: Sides,
    notes: Vec<String>,
}

enum Sides {
    Local(Locals),
    Clusters(Clusters),
}

impl Verifier {
    /// `schemas` are the texts that the translator has learnt its tables from.
    pub fn new(translator: Translator, schemas: &[&str], engines: Engines, options: Options) -> Result<Verifier> {
        let (from, to) = translator.dialects();
        let mut notes = Vec::new();
        let sides = match engines {
            Engines::Clusters(addresses) => Sides::Clusters(Clusters::new([from, to], *addresses, &options)?),
            Engines::Local([source, target]) => {
                let choices = [(from, source, Release::of(from)), (to, target, Release::of_target(to))];
                let engines = choices.map(|(dialect, named, nearest)| {
                    if named.is_none() && nearest.stands_in_for(dialect) {
                        notes.push(format!("{nearest} stands in for {dialect}, whose results can differ"));
                    }
                    LocalEngine::new(dialect, named.unwrap_or(Origin::Pinned(nearest)), options.timeout)
                });
                let files = (!options.data.is_empty()).then(|| DataFiles::find(&options.data)).transpose()?;
                Sides::Local(Locals { engines, files })
            }
        };
        let mut schema = Schema::default();
        schemas.iter().for_each(|ddl| schema.add(&translator, ddl));
        let target = Reader { translator: translator.of_target(), schema: schema.inherited_from(from.engine) };
        Ok(Verifier { readers: [Reader { translator, schema }, target], options, sides, notes })
    }

    /// Learns from DDL in the target dialect how the target's tables and views differ from the source's.
    pub fn add_target_schema(&mut self, ddl: &str) -> std::result::Result<(), sqlx_translate::Error> {
        let Reader { translator, schema } = &mut self.readers[1];
        translator.add_schema(ddl)?;
        schema.add(translator, ddl);
        Ok(())
    }

    /// What the source and the target run on.
    pub fn engines(&self) -> [String; 2] {
        match &self.sides {
            Sides::Local(locals) => locals.engines.each_ref().map(LocalEngine::name),
            Sides::Clusters(clusters) => clusters.names(),
        }
    }

    /// Compares a script with someone's port of it, or else with its translation. An error is one that every other
    /// script would meet too.
    pub fn verify(&mut self, name: &str, script: &str, port: Option<&str>) -> Result<Report> {
        let (start, mut report) = (Instant::now(), Report::new(name));
        report.notes.clone_from(&self.notes);
        match self.check(script, port, &mut report) {
            Err(Error::Lost(reason)) => report.conclude(Verdict::Error, reason),
            Err(Error::Rejected(reason)) => report.conclude(Verdict::Inconclusive, reason),
            done => done?,
        }
        report.seconds = start.elapsed().as_millis() as f64 / 1000.0;
        Ok(report)
    }

    fn check(&mut self, script: &str, port: Option<&str>, report: &mut Report) -> Result<()> {
        let translation = port.is_none().then(|| self.readers[0].translator.translate(script));
        report.diagnostics =
            translation.as_ref().map(|translation| translation.diagnostics.clone()).unwrap_or_default();
        let Some(ported) = port.or(translation.as_ref().and_then(|translation| translation.sql.as_deref())) else {
            let is_error = |diagnostic: &&sqlx_translate::Diagnostic| diagnostic.code.severity() == ir::Severity::Error;
            let first = report.diagnostics.iter().find(is_error).map(ToString::to_string);
            report.conclude(Verdict::Refused, first.unwrap_or_default());
            return Ok(());
        };
        let scripts = [self.readers[0].read(script), self.readers[1].read(ported)];
        let obstacle =
            scripts.iter().zip(SIDES).find_map(|(script, side)| Some(format!("the {side}, {}", script.obstacle()?)));
        let [queries, ported_queries] = scripts.each_ref().map(|script| script.queries().len());
        match (obstacle, &mut self.sides) {
            (Some(obstacle), _) => report.conclude(Verdict::Inconclusive, obstacle),
            _ if queries != ported_queries => {
                report.conclude(
                    Verdict::Different,
                    format!("the source has {queries} queries, and the target {ported_queries}"),
                );
            }
            _ if scripts.iter().all(Script::only_declares) => {
                report.conclude(Verdict::Skipped, "it neither returns nor writes rows");
            }
            (None, Sides::Local(locals)) => {
                locals.check(&self.readers, scripts, port.is_some(), &self.options, report)?
            }
            (None, Sides::Clusters(clusters)) => clusters.check(&scripts, &self.options, report)?,
        }
        Ok(())
    }
}

pub(crate) const SIDES: [&str; 2] = ["source", "target"];

/// Does the source's work and the target's at once.
pub(crate) fn on_both<S: Send, T: Send>(
    [source, target]: &mut [S; 2],
    work: impl Fn(&mut S, usize) -> T + Sync,
) -> [T; 2] {
    std::thread::scope(|scope| {
        let other = scope.spawn(|| work(target, 1));
        [work(source, 0), other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))]
    })
}
