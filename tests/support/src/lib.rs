//! Reads the cases in `tests/cases`, whose format `docs/testing.md` describes.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use sqlx_translate::{Translation, Translator};

#[derive(Clone)]
pub struct Case {
    /// The case's name, or its expression.
    pub title: String,
    pub sql: String,
    pub flags: Vec<String>,
    /// Whether the order of its rows counts.
    pub ordered: bool,
    /// The query that an expression stands in.
    pub template: Option<String>,
}

pub fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name)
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
        let (title, ordered) = (title.trim_start(), options.split_whitespace().any(|word| word == "ordered"));
        if header.starts_with("-- case") {
            cases.push(Case {
                title: title.to_owned(),
                sql: body.join("\n").trim().to_owned(),
                flags,
                ordered,
                template: None,
            });
            continue;
        }
        for line in body.into_iter().filter(|line| !line.trim().is_empty() && !line.starts_with("--")) {
            let sql = title.replace("{}", &format!("{line} AS c0"));
            cases.push(Case {
                title: line.to_owned(),
                sql,
                flags: flags.clone(),
                ordered,
                template: Some(title.to_owned()),
            });
        }
    }
    cases
}

/// A folder of `tests/cases`.
pub struct Suite {
    pub folder: String,
    pub source: String,
    /// The dialects that its translations were run on.
    pub targets: Vec<String>,
    /// Each file's name and cases.
    pub files: Vec<(String, Vec<Case>)>,
}

impl Suite {
    pub fn cases(&self) -> impl Iterator<Item = &Case> {
        self.files.iter().flat_map(|(_, cases)| cases)
    }
}

pub static SUITES: LazyLock<Vec<Suite>> = LazyLock::new(|| {
    let text = fs::read_to_string(folder("cases/targets.json")).unwrap();
    let targets: BTreeMap<String, Vec<String>> = serde_json::from_str(&text).unwrap();
    let suite = |(folder, targets): (String, Vec<String>)| {
        let files = files(&format!("cases/{folder}"), "sql").into_iter().map(|(name, text)| (name, cases_in(&text)));
        Suite { source: folder.replace('-', ":"), files: files.collect(), folder, targets }
    };
    targets.into_iter().map(suite).collect()
});

/// A translator that knows no tables.
pub fn bare(from: &str, to: &str) -> Translator {
    Translator::new(from.parse().unwrap(), to.parse().unwrap()).unwrap()
}

/// A translator that knows the test tables.
pub fn translator(from: &str, to: &str) -> Translator {
    let mut translator = bare(from, to);
    let engine = from.split(':').next().unwrap().replace("presto", "trino");
    for (_, ddl) in files(&format!("tables/{engine}"), "sql") {
        let ddl = match from {
            "presto" => ddl.replace("TIMESTAMP(6)", "TIMESTAMP"),
            "spark:2.4" => ddl.replace("TIMESTAMP_NTZ", "TIMESTAMP"),
            _ => ddl,
        };
        translator.add_schema(&ddl).unwrap();
    }
    translator
}

/// The translator with a case's command-line flags applied.
pub fn with_flags<'t>(translator: &'t Translator, flags: &[String]) -> Cow<'t, Translator> {
    if flags.is_empty() {
        return Cow::Borrowed(translator);
    }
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
    Cow::Owned(translator)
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
