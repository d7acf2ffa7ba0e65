//! An engine, its version and its settings.

use std::fmt;
use std::str::FromStr;

use crate::{Semantics, Settings, spark};

/// A SQL engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    /// Apache Spark.
    Spark,
    /// Apache Flink.
    Flink,
}

/// Major and minor version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(pub u16, pub u16);

/// An engine at a version, with its settings. Parse one from text such as `spark` or `flink:1.20`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dialect {
    /// The engine.
    pub engine: Engine,
    /// The version whose behaviour counts.
    pub version: Version,
    #[doc(hidden)]
    pub settings: Settings,
}

/// The text names no dialect that is supported.
#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a supported dialect; the choices are spark (3.5), flink (2.x) and flink:1.20")]
pub struct UnknownDialect(String);

impl Dialect {
    /// What SQL means in this dialect, if it can be read.
    #[doc(hidden)]
    pub fn semantics(&self) -> Option<&'static dyn Semantics> {
        match self.engine {
            Engine::Spark => Some(&spark::Spark),
            Engine::Flink => None,
        }
    }
}

impl FromStr for Dialect {
    type Err = UnknownDialect;

    fn from_str(text: &str) -> Result<Self, UnknownDialect> {
        let unknown = || UnknownDialect(text.to_owned());
        let mut parts = text.splitn(2, ':');
        let name = parts.next().unwrap_or_default().to_ascii_lowercase();
        let numbers = parts.flat_map(|version| version.trim_end_matches(".x").split('.')).map(str::parse);
        let numbers: Vec<u16> = numbers.collect::<Result<_, _>>().map_err(|_| unknown())?;
        let (engine, version) = match (name.as_str(), &numbers[..]) {
            ("spark", [] | [3] | [3, 5, ..]) => (Engine::Spark, Version(3, 5)),
            ("flink", [] | [2] | [2, 3..=99, ..]) => (Engine::Flink, Version(2, 3)),
            ("flink", &[2, minor, ..]) => (Engine::Flink, Version(2, minor)),
            ("flink", [1, 20, ..]) => (Engine::Flink, Version(1, 20)),
            _ => return Err(unknown()),
        };
        Ok(Dialect { engine, version, settings: Settings::default() })
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}.{}", self.engine, self.version.0, self.version.1)
    }
}
