//! The engines that can be started, at their pinned versions.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use sqlx_translate::{Dialect, Engine, Version};

use super::fetch::{self, Package};
use crate::error::{Error, Result};

/// An engine that is fetched on first use.
#[derive(Debug)]
pub struct Release {
    pub engine: Engine,
    pub version: &'static str,
    /// The dialects of its engine that it serves start here.
    since: Version,
    /// The versions of Java that it runs on.
    pub(super) java: RangeInclusive<u32>,
    /// Its jars on Maven Central, as `locks/update.py` pins them. For a server, those of its driver.
    jars: &'static str,
    server: Option<Package>,
}

macro_rules! lock {
    ($name:literal) => {
        include_str!(concat!("../../locks/", $name, ".lock"))
    };
}

const fn on_maven(
    (engine, version, since): (Engine, &'static str, Version),
    java: RangeInclusive<u32>,
    jars: &'static str,
) -> Release {
    Release { engine, version, since, java, jars, server: None }
}

static RELEASES: &[Release] = &[
    on_maven((Engine::Spark, "2.4.8", Version(0, 0)), 8..=8, lock!("spark-2.4")),
    on_maven((Engine::Spark, "3.5.10", Version(3, 0)), 8..=17, lock!("spark-3.5")),
    on_maven((Engine::Spark, "4.1.4", Version(4, 0)), 17..=21, lock!("spark-4.1")),
    on_maven((Engine::Flink, "1.20.3", Version(0, 0)), 11..=17, lock!("flink-1.20")),
    on_maven((Engine::Flink, "2.3.0", Version(2, 0)), 11..=21, lock!("flink-2.3")),
    on_maven((Engine::Hive, "2.3.10", Version(0, 0)), 8..=8, lock!("hive-2.3")),
    on_maven((Engine::Hive, "3.1.3", Version(3, 0)), 8..=8, lock!("hive-3.1")),
    on_maven((Engine::Hive, "4.1.0", Version(4, 0)), 17..=17, lock!("hive-4.1")),
    Release {
        server: Some(Package {
            path: "noarch/trino-server-434-h707e725_0.conda",
            size: 747_572_765,
            sha256: "8955be9bd6fddeab11b43adf2318469a638aa661e9f0710d757689011f553cb5",
            home: "opt/trino-server",
        }),
        ..on_maven((Engine::Trino, "434", Version(0, 0)), 17..=21, lock!("trino-jdbc"))
    },
    Release {
        server: Some(Package {
            path: "noarch/presto-server-0.284-h707e725_1.conda",
            size: 1_317_495_451,
            sha256: "656a00e5270834b450366668812716fc15cb2e5cee84cfdd0fa74a396dc11f38",
            home: "opt/presto-server",
        }),
        ..on_maven((Engine::Presto, "0.284", Version(0, 0)), 8..=8, lock!("presto-jdbc"))
    },
];

/// The pinned jars of the JDBC driver that reaches this engine's servers, and the driver's class.
pub(crate) fn driver(engine: Engine) -> (&'static str, &'static str) {
    match engine {
        Engine::Spark | Engine::Hive => (lock!("hive-jdbc"), "org.apache.hive.jdbc.HiveDriver"),
        Engine::Flink => (lock!("flink-jdbc"), "org.apache.flink.table.jdbc.FlinkDriver"),
        Engine::Trino => (lock!("trino-jdbc"), "io.trino.jdbc.TrinoDriver"),
        Engine::Presto => (lock!("presto-jdbc"), "com.facebook.presto.jdbc.PrestoDriver"),
    }
}

impl Release {
    /// The release that is nearest to the dialect's version.
    pub fn of(dialect: &Dialect) -> &'static Release {
        let serves = |release: &&Release| release.engine == dialect.engine && dialect.since(release.since);
        RELEASES.iter().rfind(serves).expect("every engine has a release from version 0 on")
    }

    /// Like [`Release::of`]. What is written for Hive 3.1 and later is tried on the latest.
    pub fn of_target(dialect: &Dialect) -> &'static Release {
        match dialect.engine {
            Engine::Hive if dialect.since(Version(3, 0)) => {
                Release::of(&Dialect { version: Version(u16::MAX, 0), ..dialect.clone() })
            }
            _ => Release::of(dialect),
        }
    }

    /// `java` with the engine's jars and those of another lock file, for a test that starts a server.
    #[doc(hidden)]
    pub fn java_with(&self, pins: &str) -> Result<std::process::Command> {
        let name = self.to_string();
        super::java::Jdk::find(&name, &self.java)?
            .command(&[fetch::jars(&name, self.jars)?, fetch::jars(&name, pins)?].concat())
    }

    /// Whether the dialect asks for another version than this.
    pub(crate) fn stands_in_for(&self, dialect: &Dialect) -> bool {
        let Version(major, minor) = dialect.version;
        matches!(self.engine, Engine::Spark | Engine::Flink) && !self.version.starts_with(&format!("{major}.{minor}."))
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.engine, self.version)
    }
}

/// Where an engine comes from. Parse one from a dialect such as `hive:4.1`, or from the path of a folder.
#[derive(Clone, Debug)]
pub enum Origin {
    Pinned(&'static Release),
    /// An installation. Only its jars are used, never its settings, which may name real tables.
    Installed(PathBuf),
}

impl FromStr for Origin {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Origin, String> {
        match text.parse::<Dialect>() {
            Ok(dialect) => Ok(Origin::Pinned(Release::of(&dialect))),
            // The engine runs in another folder.
            Err(_) => std::path::absolute(text)
                .ok()
                .filter(|home| home.is_dir())
                .map(Origin::Installed)
                .ok_or_else(|| format!("`{text}` is neither a folder nor an engine such as hive:4.1")),
        }
    }
}

/// An engine's files.
pub(super) struct Installation {
    pub class_path: Vec<PathBuf>,
    /// The folder of a server.
    pub home: PathBuf,
}

impl Origin {
    pub(super) fn install(&self, engine: Engine) -> Result<Installation> {
        let (mut class_path, home) = match self {
            Origin::Pinned(release) if release.engine != engine => {
                return Err(Error::Setup(format!("{release} cannot run the SQL of {engine}")));
            }
            Origin::Pinned(release) => {
                let jars = fetch::jars(&release.to_string(), release.jars)?;
                let Some(server) = &release.server else {
                    return Ok(Installation { class_path: jars, home: PathBuf::new() });
                };
                (jars, server.unpacked(&release.to_string())?)
            }
            Origin::Installed(home) if matches!(engine, Engine::Trino | Engine::Presto) => {
                (fetch::jars(&format!("the driver of {engine}"), driver(engine).0)?, home.clone())
            }
            Origin::Installed(home) => (Vec::new(), home.clone()),
        };
        let folder = home.join(if engine == Engine::Spark { "jars" } else { "lib" });
        let mut own = jars_in(&folder);
        if own.is_empty() {
            return Err(Error::Setup(format!("{} is no installation of {engine}: it has no jars", folder.display())));
        }
        if let Some(hadoop) = std::env::var_os("HADOOP_HOME").filter(|_| engine == Engine::Hive) {
            let parts = ["common", "common/lib", "hdfs", "mapreduce", "yarn"];
            own.extend(parts.iter().flat_map(|part| jars_in(&Path::new(&hadoop).join("share/hadoop").join(part))));
        }
        class_path.splice(..0, own);
        Ok(Installation { class_path, home })
    }
}

pub(crate) fn jars_in(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).max_depth(1).sort_by_file_name().into_iter().flatten();
    entries.map(walkdir::DirEntry::into_path).filter(|path| path.extension().is_some_and(|end| end == "jar")).collect()
}
