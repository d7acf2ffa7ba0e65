//! Reads scripts and writes translations.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

pub struct Script {
    /// What diagnostics call it.
    pub name: String,
    pub text: String,
    path: PathBuf,
    /// Its path below the folder that was named, or else its file name.
    pub relative: PathBuf,
}

const ENCODING_HINT: &str = "scripts are read as UTF-8";

pub fn read_standard_input() -> Result<Script> {
    let text = std::io::read_to_string(std::io::stdin())
        .with_context(|| format!("cannot read standard input ({ENCODING_HINT})"))?;
    Ok(Script { name: "<stdin>".to_owned(), text, path: PathBuf::new(), relative: PathBuf::new() })
}

/// The named files, and the SQL files in the named folders, in order of name.
pub fn read_all(paths: &[PathBuf]) -> Result<Vec<Script>> {
    let mut scripts = Vec::new();
    for root in paths {
        let before = scripts.len();
        for entry in WalkDir::new(root).follow_links(true).sort_by_file_name() {
            let entry = entry.with_context(|| format!("cannot read {}", root.display()))?;
            let is_sql = entry
                .path()
                .extension()
                .is_some_and(|end| ["sql", "hql", "ddl"].iter().any(|sql| end.eq_ignore_ascii_case(sql)));
            if entry.file_type().is_dir() || (entry.depth() > 0 && !is_sql) {
                continue;
            }
            let name = entry.path().display().to_string();
            let text = std::fs::read_to_string(entry.path())
                .with_context(|| format!("cannot read {name} ({ENCODING_HINT})"))?;
            let relative =
                if entry.depth() == 0 { Path::new(entry.file_name()) } else { entry.path().strip_prefix(root)? };
            scripts.push(Script { name, text, relative: relative.to_owned(), path: entry.path().to_owned() });
        }
        ensure!(scripts.len() > before, "{} holds no .sql, .hql or .ddl file", root.display());
    }
    Ok(scripts)
}

/// Where each script's translation goes. No two go to one place, and none replaces a source.
pub fn destinations(folder: &Path, scripts: &[Script]) -> Result<Vec<PathBuf>> {
    let sources: HashSet<_> = scripts.iter().filter_map(|script| script.path.canonicalize().ok()).collect();
    let mut taken = HashSet::new();
    let destination = |script: &Script| {
        let path = folder.join(&script.relative);
        ensure!(
            !path.canonicalize().is_ok_and(|real| sources.contains(&real)),
            "{} is a source, and would be overwritten",
            path.display()
        );
        ensure!(taken.insert(path.clone()), "two scripts would both be written to {}", path.display());
        Ok(path)
    };
    scripts.iter().map(destination).collect()
}

/// Writes the whole file or nothing.
pub fn write(path: &Path, text: &str) -> Result<()> {
    let write = || -> std::io::Result<()> {
        let folder = path.parent().unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        // `File::create_new` gives the usual permissions, where a temporary file's would be private.
        let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        file.write_all(text.as_bytes())?;
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
