//! A session on one of the user's servers.

use sqlx_translate::Engine;

use super::address::Address;
use super::checksum::Checksum;
use crate::engines::release::{driver, jars_in};
use crate::engines::runner::{Launch, Runner};
use crate::error::{Error, Result};
use crate::script::{Action, Statement};
use crate::table::Rows;
use crate::types::DataType;
use crate::verifier::Options;

pub struct Server {
    pub engine: Engine,
    address: Address,
    runner: Runner,
}

impl Server {
    pub fn new(engine: Engine, address: Address, options: &Options) -> Result<Server> {
        if !address.url.starts_with("jdbc:") {
            return Err(Error::Setup(format!("the URL of {engine} does not start with `jdbc:`")));
        }
        let (own, (pins, class)) = (address.clone(), driver(engine));
        let launch = move || {
            let jars = match &own.driver {
                Some(folder) => jars_in(folder),
                None => crate::engines::fetch::jars(&format!("the driver of {engine}"), pins)?,
            };
            let properties = [("user", &own.user), ("password", &own.password)];
            let properties = properties.into_iter().filter_map(|(key, value)| Some([key.to_owned(), value.clone()?]));
            let arguments = [class.to_owned(), own.url.clone()].into_iter().chain(properties.flatten()).collect();
            Ok(Launch { class: "JdbcRunner", jars, arguments })
        };
        // The Hadoop in Hive's driver needs what Java 23 took away.
        let java = if matches!(engine, Engine::Hive | Engine::Spark) { 17..=21 } else { 11..=u32::MAX };
        let runner = Runner::new(format!("{engine} at {}", address.server()), java, options.timeout, launch);
        Ok(Server { engine, address, runner })
    }

    pub fn name(&self) -> String {
        self.runner.name.clone()
    }

    pub fn execute(&mut self, sql: &str) -> Result<Rows> {
        self.runner.execute(sql).map_err(|error| error.map(|message| self.address.redact(message)))
    }

    pub fn new_session(&mut self) -> Result<()> {
        self.runner.new_session().map_err(|error| error.map(|message| self.address.redact(message)))?;
        // A gateway streams unless told otherwise.
        if self.engine == Engine::Flink {
            self.execute("SET 'execution.runtime-mode' = 'batch'").map(drop)
        } else {
            Ok(())
        }
    }

    /// Runs the session's statements that come before a query, and gives the query's columns.
    pub fn describe(&mut self, before: &[Statement], query: &Statement) -> Result<Rows> {
        for statement in
            before.iter().filter(|statement| matches!(statement.action, Action::Session { .. } | Action::Zone(_)))
        {
            self.execute(statement.tokens.whole()).map_err(|error| error.at(&format!("line {}", statement.line)))?;
        }
        let checksum = Checksum { engine: self.engine, query: &query.tokens };
        let mut described =
            self.execute(&checksum.describing()).map_err(|error| error.at(&format!("line {}", query.line)))?;
        // HiveServer2 puts the subquery's alias before each name.
        described.columns.iter_mut().for_each(|(name, _)| *name = name.trim_start_matches("checked.").to_owned());
        if self.engine == Engine::Spark && described.columns.iter().any(|(_, ty)| is_vague(ty)) {
            let types = Error::unless_rejected(self.execute(&format!("DESCRIBE QUERY {}", query.tokens.whole())))?;
            for ((_, ty), row) in described.columns.iter_mut().zip(types.unwrap_or_default().rows) {
                *ty = DataType::parse(&row[1].to_text());
            }
        }
        Ok(described)
    }
}

/// Whether a driver has named only the outermost kind of a nested type, as Hive's does.
pub fn is_vague(ty: &DataType) -> bool {
    matches!(ty, DataType::Array(_) | DataType::Map(_) | DataType::Struct(_))
        && ty.parts().iter().all(|part| **part == DataType::Null)
}
