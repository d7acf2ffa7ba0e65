//! The `verify` command.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum, value_parser};
use sqlx_translate::Dialect;
use verify::engines::Origin;
use verify::{Address, Engines, Options, Report, Summary, Verdict, Verifier};

use crate::arguments::{Exactness, Source};
use crate::files::{self, Script};
use crate::{Inputs, read_schemas, report, set_up};

const INTERRUPTED: i32 = 130;
const LOCAL: &str = "On this machine";
const CLUSTERS: &str = "On your clusters";

#[derive(Args)]
pub struct Verify {
    #[command(flatten)]
    source: Source,
    /// The target dialect, named like the source
    #[arg(long, value_name = "DIALECT")]
    to: Dialect,
    /// Check this port instead of the translation: a file, or a folder with a file of the same name for each script
    #[arg(long, value_name = "MIGRATED")]
    against: Option<PathBuf>,
    #[command(flatten)]
    exactness: Exactness,
    /// The share of their size by which two floats may differ
    #[arg(long, value_name = "SHARE", default_value = "1e-9", value_parser = share)]
    tolerance: f64,
    /// The longest that a statement may take
    #[arg(long, value_name = "SECONDS", default_value_t = Options::default().timeout.as_secs() as u32, value_parser = value_parser!(u32).range(1..))]
    timeout: u32,
    /// How to print the results
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    /// CSV, JSON Lines or Parquet files named after their tables, or a folder of them [default: generated rows]
    #[arg(long, value_name = "PATH", help_heading = LOCAL, conflicts_with = "from_url")]
    data: Vec<PathBuf>,
    /// How many rows to generate for a table
    #[arg(long, value_name = "COUNT", help_heading = LOCAL, conflicts_with = "from_url")]
    #[arg(default_value_t = Options::default().rows as u32, value_parser = value_parser!(u32).range(6..=100_000))]
    rows: u32,
    /// Generate other rows
    #[arg(long, value_name = "NUMBER", default_value_t = 0, help_heading = LOCAL, conflicts_with = "from_url")]
    seed: u64,
    /// How long to look for fewer rows that cause a difference
    #[arg(long, value_name = "SECONDS", default_value_t = Options::default().shrink.as_secs() as u32, help_heading = LOCAL)]
    shrink: u32,
    /// DDL in the target dialect, for the tables and views that differ there
    #[arg(long, value_name = "PATH", help_heading = LOCAL)]
    target_schema: Vec<PathBuf>,
    /// Run the source on this release, such as hive:4.1, or on the installation in this folder
    #[arg(long, value_name = "ENGINE", help_heading = LOCAL, conflicts_with = "from_url")]
    from_engine: Option<Origin>,
    /// Like --from-engine, for the target
    #[arg(long, value_name = "ENGINE", help_heading = LOCAL, conflicts_with = "from_url")]
    to_engine: Option<Origin>,

    /// The source's JDBC URL. SQLX_TRANSLATE_FROM_USER and SQLX_TRANSLATE_FROM_PASSWORD give its login
    #[arg(long, value_name = "URL", help_heading = CLUSTERS, requires = "to_url")]
    from_url: Option<String>,
    /// The target's JDBC URL. SQLX_TRANSLATE_TO_USER and SQLX_TRANSLATE_TO_PASSWORD give its login
    #[arg(long, value_name = "URL", help_heading = CLUSTERS, requires = "from_url")]
    to_url: Option<String>,
    /// A folder of jars to use in place of the source's pinned driver
    #[arg(long, value_name = "DIR", help_heading = CLUSTERS, requires = "from_url")]
    from_driver: Option<PathBuf>,
    /// Like --from-driver, for the target
    #[arg(long, value_name = "DIR", help_heading = CLUSTERS, requires = "to_url")]
    to_driver: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// A line for each script as it is done, and a table for each difference
    Text,
    /// One document
    Json,
    /// JUnit XML, with a test case for each script
    Junit,
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|share| (0.0..1.0).contains(share)).ok_or("expected a number from 0 to below 1")
}

impl Verify {
    fn engines(&self) -> Result<Engines> {
        let Some((from, to)) = self.from_url.as_ref().zip(self.to_url.as_ref()) else {
            return Ok(Engines::Local([self.from_engine.clone(), self.to_engine.clone()]));
        };
        let address = |side: &str, url: &String, driver: &Option<PathBuf>| -> Result<Address> {
            let login = |part: &str| std::env::var(format!("SQLX_TRANSLATE_{side}_{part}")).ok();
            let driver = driver.as_ref().map(std::path::absolute).transpose()?;
            Ok(Address { url: url.clone(), user: login("USER"), password: login("PASSWORD"), driver })
        };
        Ok(Engines::Clusters(Box::new([
            address("FROM", from, &self.from_driver)?,
            address("TO", to, &self.to_driver)?,
        ])))
    }

    fn options(&self) -> Options {
        let [timeout, shrink] = [self.timeout, self.shrink].map(|seconds| Duration::from_secs(seconds.into()));
        Options {
            data: self.data.clone(),
            rows: self.rows as usize,
            seed: self.seed,
            tolerance: self.tolerance,
            timeout,
            shrink,
        }
    }
}

/// Each script's port: the only file, or the one of the same path but for its extension.
fn ports(against: &Path, scripts: &[Script]) -> Result<Vec<Option<String>>> {
    let ports = files::read_all(&[against.to_owned()])?;
    ensure!(against.is_dir() || scripts.len() == 1, "--against must name a folder, since there are several scripts");
    let port = |script: &Script| {
        let is_like = |port: &&Script| {
            against.is_file() || port.relative.with_extension("") == script.relative.with_extension("")
        };
        ports.iter().filter(is_like).max_by_key(|port| port.relative == script.relative).map(|port| port.text.clone())
    };
    Ok(scripts.iter().map(port).collect())
}

pub fn run(request: &Verify) -> Result<bool> {
    ctrlc::set_handler(|| verify::engines::stop_engines_and_exit(INTERRUPTED))?;
    let Inputs { mut translator, schemas, scripts } = set_up(&request.source, request.to.clone())?;
    request.exactness.apply(&mut translator);
    let ports = request.against.as_ref().map(|against| ports(against, &scripts)).transpose()?;
    let ddl: Vec<_> =
        schemas.iter().chain(scripts.iter().filter(|_| scripts.len() > 1)).map(|script| script.text.as_str()).collect();
    let mut verifier = Verifier::new(translator, &ddl, request.engines()?, request.options())?;
    read_schemas(&request.target_schema, |ddl| verifier.add_target_schema(ddl))?;
    let mut summary =
        Summary { engines: verifier.engines(), seed: request.seed, tolerance: request.tolerance, scripts: Vec::new() };
    for (position, script) in scripts.iter().enumerate() {
        let outcome = match ports.as_ref().map(|ports| ports[position].as_deref()) {
            Some(None) => {
                let mut missing = Report::new(&script.name);
                missing.conclude(Verdict::Inconclusive, format!("--against has no {}", script.relative.display()));
                missing
            }
            port => verifier.verify(&script.name, &script.text, port.flatten())?,
        };
        report(script, &outcome.diagnostics)?;
        if request.format == Format::Text {
            write!(std::io::stdout(), "{outcome}")?;
        }
        summary.scripts.push(outcome);
    }
    let closing = match request.format {
        Format::Text => summary.to_string(),
        Format::Json => summary.to_json(),
        Format::Junit => summary.to_junit(),
    };
    std::io::stdout().write_all(closing.as_bytes())?;
    if let Some(lost) = summary.scripts.iter().find(|outcome| outcome.verdict == Verdict::Error) {
        bail!("{} was not verified: {}", lost.script, lost.reason.lines().next().unwrap_or_default());
    }
    Ok(summary.passes())
}
