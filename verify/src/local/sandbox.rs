//! One engine by itself, for tools that keep its answers.

use sqlx_translate::Translator;

use super::plan::Plan;
use super::run::Run;
use crate::engines::LocalEngine;
use crate::error::{Error, Result};
use crate::script::{Reader, Schema};
use crate::table::{Dataset, Rows, Table};

pub struct Sandbox {
    pub engine: LocalEngine,
}

fn reader(translator: &Translator) -> Reader {
    Reader { translator: translator.clone(), schema: Schema::default() }
}

/// The tables that DDL in the translator's source dialect declares.
pub fn declared_tables(translator: &Translator, ddl: &str) -> Vec<Table> {
    reader(translator).read(ddl).definitions().map(|(table, _)| table.clone()).collect()
}

impl Sandbox {
    /// Runs one statement as it stands, in a new session.
    pub fn execute(&mut self, sql: &str) -> Result<Rows> {
        self.engine.new_session(None).and_then(|()| self.engine.execute(sql))
    }

    /// The rows of the script's last query. `translator` reads the engine's dialect, and knows the tables of `data`.
    /// With a `zone`, the engine runs in that one from the start.
    pub fn run(&mut self, translator: &Translator, script: &str, data: &Dataset, zone: Option<&str>) -> Result<Rows> {
        let readers = [reader(translator), reader(translator)];
        let mut script = readers[0].read(script);
        script.zones.iter_mut().filter(|_| zone.is_some()).for_each(|own| *own = zone.map(str::to_owned));
        script.obstacle().map_or(Ok(()), |obstacle| Err(Error::Rejected(obstacle)))?;
        let (queries, mut plan) = (script.queries().len(), Plan::new(&readers, [script.clone(), script])?);
        plan.outputs.truncate(queries);
        let outputs = Run { engine: &mut self.engine, plan: &plan, side: 0, data, meets_hive: false }.outputs();
        Ok(outputs?.pop().unwrap_or_default())
    }
}
