//! `verify` as users run it. The tests that need engines are ignored unless asked for: see `docs/testing.md`.

mod clusters;
mod failures;
mod local;
mod ports;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value as Json;
use tempfile::TempDir;

/// A folder of files, in which the command runs. Its engines' scratch folders are in it too.
struct Project(TempDir);

struct Outcome {
    status: i32,
    output: String,
    errors: String,
}

impl Project {
    fn new(files: &[(&str, &str)]) -> Project {
        let project = Project(tempfile::tempdir().unwrap());
        fs::create_dir(project.path("scratch")).unwrap();
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sqlx-translate"));
        command
            .arg("verify")
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .env("TMPDIR", self.path("scratch"));
        command
    }

    fn verify(&self, arguments: &str) -> Outcome {
        let outcome = self.command(arguments).output().unwrap().into();
        assert!(self.is_clean(), "an engine or its files are left");
        outcome
    }

    /// The engines' processes, by their scratch folders on their command lines.
    fn engines(&self) -> Vec<String> {
        let found = Command::new("pgrep")
            .args(["-f", "--", &format!("-Drunner.folder={}", self.path("scratch").display())])
            .output();
        String::from_utf8(found.unwrap().stdout).unwrap().lines().map(str::to_owned).collect()
    }

    fn is_clean(&self) -> bool {
        self.engines().is_empty() && fs::read_dir(self.path("scratch")).unwrap().next().is_none()
    }
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Outcome {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome { status: output.status.code().unwrap_or(-1), output: text(output.stdout), errors: text(output.stderr) }
    }
}

impl Outcome {
    /// The report of the script that has this name but for its folder and extension, from `--format json`.
    #[track_caller]
    fn report(&self, name: &str) -> Json {
        let summary: Json = serde_json::from_str(&self.output).unwrap_or_else(|_| panic!("{}", self.errors));
        let is_named = |report: &&Json| Path::new(report["script"].as_str().unwrap()).file_stem().unwrap() == name;
        summary["scripts"].as_array().unwrap().iter().find(is_named).unwrap().clone()
    }

    #[track_caller]
    fn expect(&self, name: &str, verdict: &str, reason: &str) -> Json {
        let report = self.report(name);
        assert!(report["verdict"] == verdict && report["reason"].as_str().unwrap().contains(reason), "{report:#}");
        report
    }
}

fn left_out(report: &Json) -> Vec<&str> {
    report["left_out"].as_array().unwrap().iter().map(|column| column["column"].as_str().unwrap()).collect()
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}
