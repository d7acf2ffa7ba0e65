//! Finds a JDK that suits an engine, and compiles the engine's runner with it.

use std::ffi::OsString;
use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::Command;

use sha2::{Digest, Sha256};

use super::fetch::{self, Package};
use crate::error::{Error, Result, cannot};

macro_rules! sources {
    ($($class:literal)*) => {
        &[$(($class, include_str!(concat!("../../java/", $class, ".java")))),*]
    };
}

const SOURCES: &[(&str, &str)] =
    sources!("Runner" "Result" "LocalMetastore" "SparkRunner" "FlinkRunner" "HiveRunner" "JdbcRunner" "TrinoRunner");

/// For Linux on x86-64. Every engine runs on one of the two.
const PINNED: &[(u32, Package)] = &[
    (
        17,
        Package {
            path: "linux-64/openjdk-17.0.18-h1602c4f_18.conda",
            size: 174_182_176,
            sha256: "d9a20918e34a68683f354119d2c7127f6ae51134e8de62f23461b590878bf377",
            home: "lib/jvm",
        },
    ),
    (
        8,
        Package {
            path: "linux-64/openjdk-8.0.472-h4d9bdce_0.conda",
            size: 92_636_437,
            sha256: "e59d670ce17e1b7aefd336f183690a1782d613070b1cf00bfb2ec66761651cc8",
            home: "",
        },
    ),
];

/// The packages of `java.base` that the engines reach into.
const OPENED: &str = "java.lang java.lang.invoke java.lang.reflect java.io java.net java.nio java.time java.util \
    java.util.concurrent java.util.concurrent.atomic java.util.regex sun.nio.ch sun.nio.cs sun.util.calendar";

pub(crate) struct Jdk {
    /// Empty for the one on the path.
    bin: PathBuf,
    version: u32,
}

impl Jdk {
    /// The user's own if its version suits, or else another one that they name, or else a pinned one.
    pub fn find(what: &str, versions: &RangeInclusive<u32>) -> Result<Jdk> {
        let own = Jdk::at(home_in("JAVA_HOME"))?;
        let suiting = PINNED.iter().find(|(version, _)| versions.contains(version));
        let Some((version, package)) = suiting.filter(|_| !versions.contains(&own.version)) else { return Ok(own) };
        let variable = format!("SQLX_TRANSLATE_JAVA{version}_HOME");
        match home_in(&variable) {
            Some(home) => Jdk::at(Some(home)),
            None if cfg!(all(target_os = "linux", target_arch = "x86_64")) => {
                Jdk::at(Some(package.unpacked(&format!("Java {version}, for {what}"))?))
            }
            None => Err(Error::Setup(format!(
                "{what} does not run on Java {}: install JDK {version}, and name its folder in {variable}",
                own.version
            ))),
        }
    }

    fn at(home: Option<PathBuf>) -> Result<Jdk> {
        let bin = home.map(|home| home.join("bin")).unwrap_or_default();
        let javac = bin.join("javac");
        let missing = |reason: String| {
            Error::Setup(format!(
                "there is no JDK: `{}` {reason}\nThe engines run on Java. Install JDK 17, and put it on the path or \
                 name its folder in JAVA_HOME.",
                javac.display()
            ))
        };
        let output = Command::new(&javac).arg("-version").output();
        let output = output.map_err(|error| missing(format!("cannot be run: {error}")))?;
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        let number =
            said.lines().find_map(|line| line.strip_prefix("javac ")).map(|text| text.trim_start_matches("1."));
        let version = number.and_then(|text| text.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok());
        Ok(Jdk { version: version.ok_or_else(|| missing(format!("says: {}", said.trim())))?, bin })
    }

    /// The command that starts a class of these jars, without the class's name. It sees none of the user's environment, where
    /// variables such as `HADOOP_CONF_DIR` would lead to real tables.
    pub fn command(&self, jars: &[PathBuf]) -> Result<Command> {
        let mut command = Command::new(self.bin.join("java"));
        let kept = ["PATH", "SYSTEMROOT", "KRB5CCNAME", "KRB5_CONFIG"];
        command.env_clear().envs(kept.iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        command.env("CLASSPATH", class_path(jars)?);
        command.envs([("SPARK_LOCAL_IP", "127.0.0.1"), ("LC_ALL", "C.UTF-8")]);
        // Queries on little data spend their time in code that runs once, which the second compiler would only slow.
        command
            .args("-Xmx4g -Xss16m -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=400m -XX:-UsePerfData".split(' '));
        command.args("-Duser.timezone=UTC -Duser.language=en -Duser.country=US -Dfile.encoding=UTF-8".split(' '));
        command.arg("-Djdk.attach.allowAttachSelf=true");
        if self.version > 8 {
            command.args(OPENED.split(' ').map(|package| format!("--add-opens=java.base/{package}=ALL-UNNAMED")));
        }
        command.args(std::env::var("SQLX_TRANSLATE_JAVA_OPTIONS").unwrap_or_default().split_whitespace());
        Ok(command)
    }

    /// The folder of the runner's classes, which are compiled against the engine's own jars.
    pub fn compile(&self, class: &str, jars: &[PathBuf]) -> Result<PathBuf> {
        let key = Sha256::digest(format!("{SOURCES:?} {class} {jars:?} {}", self.version));
        let runners = fetch::cache()?.join("runners");
        let folder = runners.join(hex::encode(&key[..12]));
        if folder.is_dir() {
            return Ok(folder);
        }
        let _lock = fetch::lock(&runners)?;
        let draft = tempfile::tempdir_in(&runners).map_err(cannot("write to", &runners))?;
        let write = |(name, text): &(&str, &str)| fs::write(draft.path().join(format!("{name}.java")), text);
        SOURCES.iter().try_for_each(write).map_err(cannot("write to", &runners))?;
        let mut javac = Command::new(self.bin.join("javac"));
        javac.current_dir(&draft).env("CLASSPATH", class_path(jars)?);
        let output = javac.args(["-proc:none", "-nowarn", "-sourcepath", ".", &format!("{class}.java")]).output();
        let output = output.map_err(cannot("run", Path::new("javac")))?;
        if !output.status.success() {
            let said = String::from_utf8_lossy(&output.stderr).lines().take(6).collect::<Vec<_>>().join("\n");
            return Err(Error::Setup(format!("the engine's jars lack what {class} needs:\n{said}")));
        }
        if !folder.is_dir() {
            fs::rename(draft.keep(), &folder).map_err(cannot("write", &folder))?;
        }
        Ok(folder)
    }
}

fn home_in(variable: &str) -> Option<PathBuf> {
    std::path::absolute(std::env::var_os(variable)?).ok()
}

fn class_path(paths: &[PathBuf]) -> Result<OsString> {
    std::env::join_paths(paths).map_err(|error| Error::Setup(format!("the jars' paths make no class path: {error}")))
}
