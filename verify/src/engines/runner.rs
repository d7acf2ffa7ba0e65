//! An engine or a driver in a process of its own, which starts when it is first needed and again if it is lost.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use super::java::Jdk;
use super::process::Process;
use crate::error::{Error, Result};
use crate::table::Rows;

/// An engine needs this long to start on a busy machine, however short the limit for a statement is.
const START_PATIENCE: Duration = Duration::from_secs(180);

/// How to start a runner.
pub(crate) struct Launch {
    pub class: &'static str,
    pub jars: Vec<PathBuf>,
    /// What its `start` takes. They go through a pipe, where no other user sees them.
    pub arguments: Vec<String>,
}

pub(crate) struct Runner {
    pub name: String,
    java: RangeInclusive<u32>,
    launch: Box<dyn Fn() -> Result<Launch> + Send>,
    patience: Duration,
    process: Option<Process>,
    /// The JVM's time zone, if it is not UTC.
    zone: Option<String>,
}

impl Runner {
    pub fn new(
        name: String,
        java: RangeInclusive<u32>,
        patience: Duration,
        launch: impl Fn() -> Result<Launch> + Send + 'static,
    ) -> Runner {
        Runner { name, java, launch: Box::new(launch), patience, process: None, zone: None }
    }

    /// Starts the process anew if it runs in another zone.
    pub fn move_to(&mut self, zone: Option<String>) {
        if self.zone != zone {
            (self.process, self.zone) = (None, zone);
        }
    }

    pub fn is_running(&self) -> bool {
        self.process.is_some()
    }

    pub fn process(&mut self) -> Result<&mut Process> {
        let process = self.process.take().map_or_else(|| self.start(), Ok)?;
        Ok(self.process.insert(process))
    }

    fn start(&mut self) -> Result<Process> {
        // A missing JDK is told before a long download.
        let jdk = Jdk::find(&self.name, &self.java)?;
        let Launch { class, jars, arguments } = (self.launch)()?;
        let mut java = jdk.command(&[vec![jdk.compile(class, &jars)?], jars].concat())?;
        java.args(self.zone.iter().map(|zone| format!("-Duser.timezone={zone}")));
        let mut process = Process::spawn(&self.name, java, class)?;
        let request: Vec<_> = ["start"].into_iter().chain(arguments.iter().map(String::as_str)).collect();
        let started = process.ask(&request, self.patience.max(START_PATIENCE));
        started.map_err(|error| Error::Setup(format!("cannot start {}: {error}", self.name)))?;
        Ok(process)
    }

    fn ask(&mut self, request: &[&str]) -> Result<Rows> {
        let patience = self.patience;
        let answer = self.process()?.ask(request, patience);
        if matches!(answer, Err(Error::Lost(_))) {
            self.process = None;
        }
        answer
    }

    /// Goes back to the default settings and database, and drops what is temporary.
    pub fn new_session(&mut self) -> Result<()> {
        self.ask(&["session"]).map(drop)
    }

    pub fn execute(&mut self, sql: &str) -> Result<Rows> {
        self.ask(&["execute", sql])
    }
}
