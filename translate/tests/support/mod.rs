//! Reads the cases in `tests/cases`, whose format `docs/testing.md` describes.

#![allow(dead_code)] // Each test binary uses its own part of this.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use sqlx_translate::{Translation, Translator};

pub struct Case {
    /// The case's name, or its expression.
    pub title: String,
    pub sql: String,
    pub flags: Vec<String>,
    /// The query that an expression stands in.
    pub template: Option<String>,
}

pub fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests").join(name)
}

/// The names and texts of a folder's files of one kind, in order of name.
pub fn files(name: &str, extension: &str) -> Vec<(String, String)> {
    let mut paths: Vec<_> = fs::read_dir(folder(name)).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|own| own == extension));
    paths.sort();
    let read =
        |path: &PathBuf| (path.file_stem().unwrap().to_str().unwrap().to_owned(), fs::read_to_string(path).unwrap());
    paths.iter().map(read).collect()
}

pub fn cases_in(text: &str) -> Vec<Case> {
    let mut groups: Vec<(&str, Vec<&str>)> = Vec::new();
    for line in text.lines() {
        let is_header = ["-- case", "-- each"]
            .iter()
            .any(|start| line.strip_prefix(start).is_some_and(|rest| rest.starts_with([' ', ':'])));
        match groups.last_mut() {
            _ if is_header && line.contains(": ") => groups.push((line, Vec::new())),
            Some((_, body)) => body.push(line),
            None => {}
        }
    }
    let mut cases = Vec::new();
    for (header, body) in groups {
        let (options, title) = header["-- case".len()..].split_once(": ").unwrap();
        let flags: Vec<_> = options.split_whitespace().filter(|&word| word != "ordered").map(str::to_owned).collect();
        let title = title.trim_start();
        if header.starts_with("-- case") {
            cases.push(Case { title: title.to_owned(), sql: body.join("\n").trim().to_owned(), flags, template: None });
            continue;
        }
        for line in body.into_iter().filter(|line| !line.trim().is_empty() && !line.starts_with("--")) {
            let sql = title.replace("{}", &format!("{line} AS c0"));
            cases.push(Case { title: line.to_owned(), sql, flags: flags.clone(), template: Some(title.to_owned()) });
        }
    }
    cases
}

pub static CASES: LazyLock<Vec<Case>> =
    LazyLock::new(|| files("cases/spark", "sql").iter().flat_map(|(_, text)| cases_in(text)).collect());

/// A translator from Spark that knows no tables.
pub fn bare(to: &str) -> Translator {
    Translator::new("spark".parse().unwrap(), to.parse().unwrap()).unwrap()
}

/// A translator from Spark that knows the test tables.
pub fn translator(to: &str) -> Translator {
    let mut translator = bare(to);
    files("tables/spark", "sql").iter().for_each(|(_, ddl)| translator.add_schema(ddl).unwrap());
    translator
}

/// A copy with a case's command-line flags applied.
pub fn with_flags(translator: &Translator, flags: &[String]) -> Translator {
    let mut translator = translator.clone();
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        match flag.as_str() {
            "--strict" => _ = translator.strict(true),
            "--best-effort" => _ = translator.best_effort(true),
            "--assume" => {
                flags.next().unwrap().split(',').for_each(|name| _ = translator.assume(name.parse().unwrap()))
            }
            "--set" => {
                let (key, value) = flags.next().unwrap().split_once('=').unwrap();
                translator.set(key, value).unwrap();
            }
            other => panic!("unknown flag {other}"),
        }
    }
    translator
}

/// The SQL, or a line for each error.
pub fn outcome(translation: Translation) -> String {
    translation.sql.unwrap_or_else(|| {
        let lines = translation
            .diagnostics
            .iter()
            .map(|d| format!("{d}{}", d.reason.as_ref().map(|why| format!(": {why}")).unwrap_or_default()));
        lines.collect::<Vec<_>>().join("\n")
    })
}
