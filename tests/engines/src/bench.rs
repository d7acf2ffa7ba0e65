//! The engines with the test tables, and a way to ask them about many expressions at once.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;
use sqlx_translate::{Dialect, Translator};
use support::{Case, files, folder};
use verify::engines::{LocalEngine, Origin, Release};
use verify::table::{Dataset, Rows};
use verify::{Error, Sandbox};

/// Starting a job costs far more than running it.
const EXPRESSIONS_PER_QUERY: usize = 30;
/// Each takes up to 4 GB.
const MOST_ENGINES: usize = 3;

/// A script's rows, or why there are none.
pub type Outcome = std::result::Result<Rows, String>;

pub struct Bench {
    pub data: Dataset,
    /// By dialect. The one that was last used comes last.
    running: Vec<(String, Sandbox)>,
    readers: HashMap<String, Translator>,
}

impl Bench {
    pub fn new() -> Result<Bench> {
        let mut data = Dataset::new();
        for (name, ddl) in files("tables/spark", "sql") {
            for table in verify::declared_tables(&support::bare("spark", "spark"), &ddl) {
                let rows = verify::read_table(&table, &[&folder(&format!("tables/{name}.jsonl"))])?;
                data.insert(table.name, rows);
            }
        }
        Ok(Bench { data, running: Vec::new(), readers: HashMap::new() })
    }

    fn sandbox<'s>(running: &'s mut Vec<(String, Sandbox)>, name: &str) -> Result<&'s mut Sandbox> {
        let own = match running.iter().position(|(own, _)| own == name) {
            Some(position) => running.remove(position),
            None => {
                let dialect: Dialect = name.parse()?;
                running.drain(..(running.len() + 1).saturating_sub(MOST_ENGINES));
                let engine = LocalEngine::new(&dialect, Origin::Pinned(Release::of(&dialect)), Duration::from_mins(5));
                (name.to_owned(), Sandbox { engine })
            }
        };
        Ok(&mut running.push_mut(own).1)
    }

    pub fn execute(&mut self, engine: &str, statement: &str) -> Result<Rows> {
        Ok(Self::sandbox(&mut self.running, engine)?.execute(statement)?)
    }

    /// The rows of the script's last query, in the time zone that the case's flags state.
    pub fn run(&mut self, engine: &str, script: &str, flags: &[String]) -> Result<Outcome> {
        let reader = self.readers.entry(engine.to_owned()).or_insert_with(|| support::translator(engine, engine));
        let zone = flags.iter().find_map(|flag| Some(flag.split_once("timeZone=")?.1));
        // The dialect is that of Hive 2.3 without its optimizer.
        let script = if engine == "hive:2.3" { &format!("SET hive.cbo.enable=false; {script}") } else { script };
        match Self::sandbox(&mut self.running, engine)?.run(reader, script, &self.data, zone) {
            Err(Error::Rejected(reason)) => Ok(Err(reason)),
            other => Ok(Ok(other?)),
        }
    }

    /// Each case's outcome. `prepare` turns a script into the one to run, or fails it.
    pub fn run_all(
        &mut self,
        engine: &str,
        cases: &[&Case],
        prepare: &impl Fn(&str, &Case) -> std::result::Result<String, String>,
    ) -> Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        let alike = cases.chunk_by(|a, b| a.template.is_some() && (&a.template, &a.flags) == (&b.template, &b.flags));
        for batch in alike.flat_map(|cases| cases.chunks(EXPRESSIONS_PER_QUERY)) {
            self.run_batch(engine, batch, prepare, &mut outcomes)?;
        }
        Ok(outcomes)
    }

    /// A batch that fails is halved.
    fn run_batch(
        &mut self,
        engine: &str,
        cases: &[&Case],
        prepare: &impl Fn(&str, &Case) -> std::result::Result<String, String>,
        outcomes: &mut Vec<Outcome>,
    ) -> Result<()> {
        let items: Vec<_> = cases.iter().enumerate().map(|(at, case)| format!("{} AS c{at}", case.title)).collect();
        let script =
            cases[0].template.as_ref().map_or(cases[0].sql.clone(), |query| query.replace("{}", &items.join(", ")));
        let outcome = match prepare(&script, cases[0]) {
            Ok(script) => self.run(engine, &script, &cases[0].flags)?,
            Err(reason) => Err(reason),
        };
        match outcome {
            _ if cases.len() == 1 => outcomes.push(outcome),
            Ok(all) => outcomes.extend((1..=cases.len()).map(|at| {
                let columns = vec![all.columns[0].clone(), ("c0".to_owned(), all.columns[at].1.clone())];
                Ok(Rows { columns, rows: all.rows.iter().map(|row| vec![row[0].clone(), row[at].clone()]).collect() })
            })),
            Err(_) => cases
                .chunks(cases.len().div_ceil(2))
                .try_for_each(|half| self.run_batch(engine, half, prepare, outcomes))?,
        }
        Ok(())
    }

    /// Each case's outcome on an engine that reads it as it stands.
    pub fn answer(&mut self, engine: &str, cases: &[&Case]) -> Result<Vec<Outcome>> {
        self.run_all(engine, cases, &|script, _| Ok(script.to_owned()))
    }
}
