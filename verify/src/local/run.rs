//! Runs one side's script on some data.

use sqlx_translate::Engine;

use super::plan::{Output, Plan};
use crate::data::NULL_PARTITION;
use crate::engines::LocalEngine;
use crate::error::{Error, Result};
use crate::script::{Action, Change, Script};
use crate::table::{Dataset, Row, Rows, Table};
use crate::types::DataType;
use crate::value::Value;

pub struct Run<'r> {
    pub engine: &'r mut LocalEngine,
    pub plan: &'r Plan,
    pub side: usize,
    pub data: &'r Dataset,
    /// Whether either side is Hive.
    pub meets_hive: bool,
}

impl Run<'_> {
    /// The rows of each of the plan's outputs. A table that is gone has no columns.
    pub fn outputs(mut self) -> Result<Vec<Rows>> {
        let (plan, side) = (self.plan, self.side);
        self.prepare()?;
        let mut outputs = Vec::new();
        for (at, statement) in plan.sides[side].script.statements.iter().enumerate() {
            let rows = self.statement(&plan.sides[side].script, at)?;
            outputs.extend(rows.filter(|_| matches!(statement.action, Action::Query)));
        }
        if outputs.len() < plan.outputs.len() {
            self.engine.new_session(plan.sides[0].script.zones[1].as_deref())?;
        }
        for output in &plan.outputs[outputs.len()..] {
            outputs.push(self.stored(output).map_err(|error| error.at(&plan.title(output)))?);
        }
        outputs.iter_mut().for_each(|rows| self.reduce(rows));
        Ok(outputs)
    }

    /// Runs other queries, each in the place of a statement of the script. One that fails gives `None`.
    pub fn probes(mut self, probes: &[(usize, &str)]) -> Result<Vec<Option<Rows>>> {
        let (script, mut answers) = (&self.plan.sides[self.side].script, vec![None; probes.len()]);
        let Some(last) = probes.iter().map(|probe| probe.0).max() else { return Ok(answers) };
        self.prepare()?;
        for (at, statement) in script.statements[..=last].iter().enumerate() {
            for ((_, sql), answer) in probes.iter().zip(&mut answers).filter(|(probe, _)| probe.0 == at) {
                *answer = Error::unless_rejected(self.engine.execute(sql))?;
                answer.iter_mut().for_each(|rows| self.reduce(rows));
            }
            if at < last && !matches!(statement.action, Action::Query) {
                self.statement(script, at)?;
            }
        }
        Ok(answers)
    }

    fn reduce(&self, rows: &mut Rows) {
        rows.rows.iter_mut().flatten().filter(|_| self.meets_hive).for_each(Value::reduce_to_hive);
    }

    fn prepare(&mut self) -> Result<()> {
        let own = &self.plan.sides[self.side];
        // Outside Spark, tables hold the wall-clock times of the zone that the source's queries run in.
        let [first_zone, last_zone] = self.plan.sides[0].script.zones.each_ref().map(Option::as_deref);
        self.engine.move_to(first_zone);
        self.engine.new_session(last_zone)?;
        self.engine.drop_leftovers()?;
        own.tables.values().try_for_each(|table| self.load(table, false))?;
        for script in own.views.iter().chain([&own.script]) {
            script.databases.iter().try_for_each(|database| self.engine.create_database(database))?;
            let is_new =
                |(name, change): &(_, &Change)| !own.tables.contains_key(*name) && **change != Change::Declared;
            script.changes.iter().filter(is_new).try_for_each(|(name, _)| self.engine.clear(name))?;
            if !std::ptr::eq(script, &own.script) {
                let title = script.changes.keys().map(|name| format!("the view `{name}`")).collect::<String>();
                self.engine.new_session(last_zone)?;
                (0..script.statements.len())
                    .try_for_each(|at| self.statement(script, at).map(drop))
                    .map_err(|error| error.at(&title))?;
            }
        }
        self.engine.new_session(first_zone)
    }

    fn load(&mut self, table: &Table, is_empty: bool) -> Result<()> {
        let given = self.data.get(&table.name).filter(|_| !is_empty);
        // The target's table may have its columns in another order.
        let place = |name: &str| given?.columns.iter().position(|(own, _)| own.eq_ignore_ascii_case(name));
        let places: Vec<_> = table.columns.iter().map(|column| place(&column.name)).collect();
        let row = |row: &Row| places.iter().map(|place| place.map_or(Value::Null, |at| row[at].clone())).collect();
        let rows: Vec<Row> = given.iter().flat_map(|given| &given.rows).map(row).collect();
        self.engine.load(table, &rows, self.plan.sides[self.side].is_written(&table.name))
    }

    fn statement(&mut self, script: &Script, at: usize) -> Result<Option<Rows>> {
        let statement = &script.statements[at];
        let result = match &statement.action {
            Action::Skip | Action::Forbidden(_) | Action::Session { runs_locally: false } => Ok(None),
            Action::Define { table, is_new } => self.load(table, *is_new).map(|()| None),
            Action::Zone(zone) => {
                self.engine.note_zone(zone.as_deref());
                self.engine.execute(statement.local.whole()).map(Some)
            }
            Action::Query | Action::Write(_) | Action::Session { .. } => {
                self.engine.execute(statement.local.whole()).map(Some)
            }
        };
        result.map_err(|error| error.at(&format!("line {}", statement.line)))
    }

    fn stored(&mut self, output: &Output) -> Result<Rows> {
        let engine = self.engine.dialect.engine;
        match output {
            Output::Table(name) if self.plan.sides[self.side].script.changes.get(name) != Some(&Change::Dropped) => {
                let mut table = self.engine.execute(&format!("SELECT * FROM {}", name.on(engine)))?;
                let is_default = |value: &&mut Value| matches!(value, Value::Text(text) if text == NULL_PARTITION);
                table.rows.iter_mut().flatten().filter(is_default).for_each(|value| *value = Value::Null);
                Ok(table)
            }
            Output::Partitions(name) => {
                let mut listed = self.engine.execute(&format!("SHOW PARTITIONS {}", name.on(engine)))?;
                // Hive has the keys' names in lower case.
                let step =
                    |step: &str| step.split_once('=').map(|(key, value)| format!("{}={value}", key.to_lowercase()));
                for value in listed.rows.iter_mut().flatten().filter(|_| engine == Engine::Spark) {
                    *value = Value::Text(value.to_text().split('/').filter_map(step).collect::<Vec<_>>().join("/"));
                }
                Ok(Rows { columns: vec![("partition".into(), DataType::Text)], ..listed })
            }
            _ => Ok(Rows::default()),
        }
    }
}
