//! An engine on this machine, and the tables that it has been given.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use jiff::tz::{Offset, TimeZone};
use sqlx_translate::{Dialect, Engine, Version};

use super::load::Loading;
use super::release::{Origin, Release, driver};
use super::runner::{Launch, Runner};
use crate::error::{Error, Result, cannot};
use crate::sql;
use crate::table::{Row, Rows, Table, TableName};
use crate::types::{Clock, DataType};
use crate::value::Value;

/// It starts when it is first needed, and stops when it is dropped.
pub struct LocalEngine {
    pub dialect: Dialect,
    runner: Runner,
    /// The tables and views that exist. A table that is only read has a hash of its definition and rows.
    objects: BTreeMap<TableName, Option<u64>>,
    databases: BTreeSet<String>,
    /// The session's time zone.
    zone: Option<String>,
}

impl LocalEngine {
    /// `patience` is the longest that a statement may take.
    pub fn new(dialect: &Dialect, origin: Origin, patience: Duration) -> LocalEngine {
        let engine = dialect.engine;
        let (name, java) = match &origin {
            Origin::Pinned(release) => (release.to_string(), release.java.clone()),
            Origin::Installed(home) => (format!("{engine} in {}", home.display()), Release::of(dialect).java.clone()),
        };
        let launch = move || {
            let installation = origin.install(engine)?;
            let home = installation.home.display().to_string();
            let (class, arguments) = match engine {
                Engine::Spark => ("SparkRunner", Vec::new()),
                Engine::Flink => ("FlinkRunner", Vec::new()),
                Engine::Hive => ("HiveRunner", Vec::new()),
                Engine::Trino | Engine::Presto => {
                    ("TrinoRunner", vec![driver(engine).1.to_owned(), engine.to_string().to_lowercase(), home])
                }
            };
            Ok(Launch { class, jars: installation.class_path, arguments })
        };
        let runner = Runner::new(name, java, patience, launch);
        LocalEngine {
            dialect: dialect.clone(),
            runner,
            objects: BTreeMap::new(),
            databases: BTreeSet::new(),
            zone: None,
        }
    }

    /// The engine and its version.
    pub fn name(&self) -> String {
        self.runner.name.clone()
    }

    /// Gives the engine the time zone of the user's cluster. Hive's functions go by that of their JVM.
    pub(crate) fn move_to(&mut self, zone: Option<&str>) {
        let java_name = |zone: &str| match ir::time_text::fixed_offset(zone) {
            Some(0) => None,
            Some(east) => Some(format!(
                "GMT{}{}:{:02}",
                if east < 0 { '-' } else { '+' },
                east.abs() / 3600,
                east.abs() / 60 % 60
            )),
            None => Some(zone.to_owned()),
        };
        self.runner.move_to(zone.filter(|_| self.dialect.engine == Engine::Hive).and_then(java_name));
    }

    /// Begins a session with the default settings and database, in this time zone or else in UTC.
    pub(crate) fn new_session(&mut self, zone: Option<&str>) -> Result<()> {
        if !self.runner.is_running() {
            (self.objects, self.databases) = Default::default();
        }
        self.runner.new_session()?;
        self.zone = zone.map(str::to_owned);
        let engine = self.dialect.engine;
        if engine == Engine::Trino {
            self.execute("SET SESSION hive.timestamp_precision = 'MICROSECONDS'")?;
        }
        let Some(zone) = zone else { return Ok(()) };
        let setting = match engine {
            Engine::Spark => format!("SET spark.sql.session.timeZone={zone}"),
            Engine::Hive if self.dialect.since(Version(3, 0)) => format!("SET hive.local.time.zone={zone}"),
            Engine::Hive => return Ok(()),
            Engine::Flink => format!("SET 'table.local-time-zone' = {}", sql::string(engine, zone)),
            Engine::Trino => format!("SET TIME ZONE {}", sql::string(engine, zone)),
            _ if zone_named(zone).is_some_and(|zone| zone.to_fixed_offset().is_ok_and(Offset::is_zero)) => {
                return Ok(());
            }
            _ => return Err(Error::Rejected(format!("{} runs only in UTC here", self.name()))),
        };
        self.execute(&setting).map(drop)
    }

    /// Says which time zone a statement of the script has given the session.
    pub(crate) fn note_zone(&mut self, zone: Option<&str>) {
        self.zone = zone.map(str::to_owned);
    }

    /// Runs one statement. Instants come back as the wall-clock times of the session's zone.
    pub(crate) fn execute(&mut self, sql: &str) -> Result<Rows> {
        let mut result = self.runner.execute(sql)?;
        if let Some(zone) = self.zone.as_deref().and_then(zone_named) {
            let is_spark = self.dialect.engine == Engine::Spark;
            for row in &mut result.rows {
                row.iter_mut().zip(&result.columns).for_each(|(value, (_, ty))| localize(value, ty, &zone, is_spark));
            }
        }
        Ok(result)
    }

    pub(crate) fn create_database(&mut self, name: &str) -> Result<()> {
        if !self.databases.contains(name) {
            let engine = self.dialect.engine;
            let kind = if matches!(engine, Engine::Trino | Engine::Presto) { "SCHEMA" } else { "DATABASE" };
            self.execute(&format!("CREATE {kind} IF NOT EXISTS {}", TableName::database_on(name, engine)))?;
            self.databases.insert(name.to_owned());
        }
        Ok(())
    }

    /// Makes the name free for a table or a view that a script may create.
    pub(crate) fn clear(&mut self, name: &TableName) -> Result<()> {
        self.create_database(&name.database)?;
        if self.objects.insert(name.clone(), None).is_some() {
            for kind in ["TABLE", "VIEW"] {
                match self.execute(&format!("DROP {kind} IF EXISTS {}", name.on(self.dialect.engine))) {
                    // It is of the other kind.
                    Ok(_) | Err(Error::Rejected(_)) => {}
                    Err(error) => return Err(error),
                }
            }
        }
        Ok(())
    }

    /// Drops what an earlier script wrote or created.
    pub(crate) fn drop_leftovers(&mut self) -> Result<()> {
        let left = self.objects.iter().filter(|(_, hash)| hash.is_none());
        for name in left.map(|(name, _)| name.clone()).collect::<Vec<_>>() {
            self.clear(&name)?;
            self.objects.remove(&name);
        }
        Ok(())
    }

    /// Gives the engine a table of these rows. One that is not `written` loads faster, and stays for later sessions.
    pub(crate) fn load(&mut self, table: &Table, rows: &[Row], written: bool) -> Result<()> {
        let mut hasher = DefaultHasher::new();
        (table.name.to_string(), &table.columns, &self.zone, rows).hash(&mut hasher);
        let hash = (!written).then(|| hasher.finish());
        if hash.is_some() && self.objects.get(&table.name) == Some(&hash) {
            return Ok(());
        }
        self.clear(&table.name)?;
        let mut place = DefaultHasher::new();
        table.name.to_string().to_lowercase().hash(&mut place);
        let folder = self.runner.process()?.folder.join(format!("table_{:016x}", place.finish()));
        let loading = Loading { dialect: &self.dialect, table, rows, written, folder: &folder };
        for statement in loading.prepare().map_err(cannot("write to", &folder))? {
            self.execute(&statement).map_err(|error| match error {
                Error::Rejected(reason) => Error::Rejected(format!("cannot load `{}`: {reason}", table.name)),
                other => other,
            })?;
        }
        self.objects.insert(table.name.clone(), hash);
        Ok(())
    }
}

pub(crate) fn zone_named(name: &str) -> Option<TimeZone> {
    let fixed = ir::time_text::fixed_offset(name).and_then(|seconds| Offset::from_seconds(seconds).ok());
    fixed.map(TimeZone::fixed).or_else(|| TimeZone::get(ir::time_text::unabbreviated(name)).ok())
}

/// Runners give instants in UTC.
fn localize(value: &mut Value, ty: &DataType, zone: &TimeZone, is_spark: bool) {
    let parts: Vec<&mut Value> = match (value, ty) {
        (Value::Timestamp(time), DataType::Timestamp(_, clock)) => {
            if *clock == Clock::Zoned || (*clock == Clock::Plain && is_spark) {
                *time = Offset::UTC.to_timestamp(*time).map_or(*time, |instant| zone.to_datetime(instant));
            }
            return;
        }
        (Value::Array(items) | Value::Struct(items), _) => items.iter_mut().collect(),
        (Value::Map(entries), _) => entries.iter_mut().flat_map(|(key, value)| [key, value]).collect(),
        _ => return,
    };
    parts.into_iter().zip(ty.parts().into_iter().cycle()).for_each(|(part, ty)| localize(part, ty, zone, is_spark));
}
