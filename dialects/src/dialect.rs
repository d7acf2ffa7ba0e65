//! An engine, its version and its settings.

use std::fmt;
use std::str::FromStr;

use crate::{Legacy, Semantics, Settings, flink, hive, spark, trino};

/// A SQL engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    /// Apache Spark.
    Spark,
    /// Apache Flink.
    Flink,
    /// Apache Hive.
    Hive,
    /// Trino.
    Trino,
    /// Presto, which is treated as an early version of Trino.
    Presto,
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

const CHOICES: &str =
    "hive, hive:2.3, hive:4, spark, spark:2.4, spark:3.0 to spark:3.5, spark:4, flink, flink:1.20, trino and presto";

/// The text names no dialect that is supported.
#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a supported dialect; the choices are {CHOICES}")]
pub struct UnknownDialect(String);

impl Dialect {
    /// What SQL means in this dialect.
    #[doc(hidden)]
    pub fn semantics(&self) -> &'static dyn Semantics {
        match self.engine {
            Engine::Spark => &spark::Spark,
            Engine::Flink => &flink::Flink,
            Engine::Hive => &hive::Hive,
            Engine::Trino | Engine::Presto => &trino::Trino,
        }
    }

    /// Whether this is that version of its engine or a later one.
    pub fn since(&self, version: Version) -> bool {
        self.version >= version
    }

    /// Whether an old behaviour is in force, by the version or by a setting.
    #[doc(hidden)]
    pub fn keeps(&self, legacy: Legacy) -> bool {
        self.settings.legacy.contains(legacy)
    }

    /// The settings that a session starts with.
    #[doc(hidden)]
    pub fn default_settings(&self) -> Settings {
        self.semantics().default_settings(self.version)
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
            ("spark", [] | [3]) => (Engine::Spark, Version(3, 5)),
            ("spark", [2] | [2, 4, ..]) => (Engine::Spark, Version(2, 4)),
            ("spark", &[3, minor @ 0..=5, ..]) => (Engine::Spark, Version(3, minor)),
            ("spark", [4, 0, ..]) => (Engine::Spark, Version(4, 0)),
            ("spark", [4, ..]) => (Engine::Spark, Version(4, 1)),
            ("hive", [] | [3] | [3, 1, ..]) => (Engine::Hive, Version(3, 1)),
            ("hive", [2] | [2, 3, ..]) => (Engine::Hive, Version(2, 3)),
            ("hive", [4, ..]) => (Engine::Hive, Version(4, 0)),
            ("trino", [] | [434..=u16::MAX]) => (Engine::Trino, Version(434, 0)),
            ("presto", [] | [0, 284..=u16::MAX, ..]) => (Engine::Presto, Version(0, 284)),
            ("flink", [] | [2] | [2, 3..=99, ..]) => (Engine::Flink, Version(2, 3)),
            ("flink", &[2, minor, ..]) => (Engine::Flink, Version(2, minor)),
            ("flink", [1, 20, ..]) => (Engine::Flink, Version(1, 20)),
            _ => return Err(unknown()),
        };
        let bare = Dialect { engine, version, settings: Settings::default() };
        Ok(Dialect { settings: bare.default_settings(), ..bare })
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.engine {
            Engine::Trino => write!(f, "{}", self.engine),
            _ => write!(f, "{} {}.{}", self.engine, self.version.0, self.version.1),
        }
    }
}
