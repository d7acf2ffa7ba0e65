//! Downloads pinned files into the cache. A file is there only once its checksum has been found right.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, OnceLock};
use std::time::Duration;

use indicatif::{HumanBytes, MultiProgress, ProgressBar, ProgressStyle};
use rattler_conda_types::{Channel, ChannelConfig};
use sha2::{Digest, Sha256};
use ureq::tls::{RootCerts, TlsConfig};

use crate::error::{Error, Result, cannot};

const PARALLEL_DOWNLOADS: usize = 6;
const TRIES: usize = 3;

/// Both sides fetch at once, and share the terminal.
static PROGRESS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

pub(super) fn cache() -> Result<PathBuf> {
    let folder = std::env::var_os("SQLX_TRANSLATE_CACHE").map(PathBuf::from);
    let folder = folder.or_else(|| Some(dirs::cache_dir()?.join("sqlx-translate")));
    let folder = folder.ok_or_else(|| Error::Setup("there is no cache folder: set SQLX_TRANSLATE_CACHE".into()))?;
    std::path::absolute(&folder).map_err(cannot("find", &folder))
}

/// Keeps other threads and processes out of a folder of the cache until it is dropped.
pub(super) fn lock(folder: &Path) -> Result<File> {
    let file = fs::create_dir_all(folder).and_then(|()| File::create(folder.join(".lock")));
    file.and_then(|file| file.lock().map(|()| file)).map_err(cannot("write to", folder))
}

struct Pinned<'a> {
    path: &'a str,
    size: u64,
    sha256: &'a str,
}

struct Repository {
    /// The environment variable that names a mirror.
    variable: &'static str,
    url: String,
}

impl Repository {
    fn new(variable: &'static str, default: &str) -> Repository {
        let url = std::env::var(variable).unwrap_or_else(|_| default.to_owned());
        Repository { variable, url: url.trim_end_matches('/').to_owned() }
    }

    /// Makes sure that `folder` has the files. The caller holds its lock.
    fn download(&self, what: &str, files: &[Pinned<'_>], folder: &Path) -> Result<()> {
        let missing: Vec<_> = files.iter().filter(|file| !file.is_in(folder)).collect();
        if missing.is_empty() {
            return Ok(());
        }
        let size = missing.iter().map(|file| file.size).sum();
        if !io::stderr().is_terminal() {
            let _unreportable = writeln!(io::stderr(), "fetching {what} ({})", HumanBytes(size));
        }
        let bar = progress_bar(format!("fetching {what}"), size);
        let patience = Duration::from_secs(60);
        let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build();
        let settings = ureq::Agent::config_builder().tls_config(tls).timeout_connect(Some(patience / 4));
        let agent = settings.timeout_per_read(Some(patience)).build().new_agent();
        let (next, failure) = (AtomicUsize::new(0), OnceLock::new());
        let work = || {
            while let Some(file) = missing.get(next.fetch_add(1, Ordering::Relaxed)).filter(|_| failure.get().is_none())
            {
                let fetch = || self.fetch(&agent, file, folder, &bar);
                if let Err(reason) = (1..TRIES).fold(fetch(), |result, _| result.or_else(|_| fetch())) {
                    failure.get_or_init(|| format!("{}: {reason}", file.path));
                }
            }
        };
        std::thread::scope(|scope| (0..PARALLEL_DOWNLOADS).for_each(|_| drop(scope.spawn(work))));
        bar.finish_and_clear();
        failure.into_inner().map_or(Ok(()), |reason| {
            Err(Error::Setup(format!(
                "cannot fetch {what}: {reason}\nIt is downloaded once, into {}. Without access to the internet, name a \
                 mirror in {}, or an installation with --from-engine or --to-engine.",
                folder.display(),
                self.variable
            )))
        })
    }

    fn fetch(&self, agent: &ureq::Agent, file: &Pinned<'_>, folder: &Path, bar: &ProgressBar) -> io::Result<()> {
        let response = agent.get(format!("{}/{}", self.url, file.path)).call().map_err(|error| match error {
            // A mirror's URL may hold a password.
            ureq::Error::BadUri(_) => io::Error::other(format!("{} is no URL", self.variable)),
            other => other.into_io(),
        })?;
        let (path, part) = (folder.join(file.path), folder.join(format!("{}.part", file.path)));
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        let mut output = Hashing(File::create(&part)?, Sha256::new());
        let copied = io::copy(&mut bar.wrap_read(response.into_body().into_reader().take(file.size + 1)), &mut output);
        if copied.is_ok() && hex::encode(output.1.finalize()) == file.sha256 {
            return fs::rename(part, path);
        }
        fs::remove_file(part)?;
        copied.and(Err(io::Error::other("its checksum is not the pinned one")))
    }
}

impl Pinned<'_> {
    fn is_in(&self, folder: &Path) -> bool {
        folder.join(self.path).metadata().is_ok_and(|found| found.len() == self.size)
    }
}

struct Hashing(File, Sha256);

impl Write for Hashing {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|&written| self.1.update(&bytes[..written]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn progress_bar(message: String, size: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {bytes}/{total_bytes} {eta}").expect("a valid template");
    PROGRESS.add(ProgressBar::new(size).with_style(style).with_message(message))
}

/// The jars of a lock file, from Maven Central.
pub(crate) fn jars(what: &str, pins: &str) -> Result<Vec<PathBuf>> {
    let pinned = |line| match str::split(line, ' ').collect::<Vec<_>>()[..] {
        [sha256, size, path] => Some(Pinned { path, size: size.parse().ok()?, sha256 }),
        _ => None,
    };
    let files: Vec<_> = pins.lines().map(|line| pinned(line).expect("a line of a lock file")).collect();
    let folder = cache()?.join("maven");
    // A cache that is complete may be read-only.
    if !files.iter().all(|file| file.is_in(&folder)) {
        let _lock = lock(&folder)?;
        let central = maven_rs::Repository::maven_central();
        Repository::new("SQLX_TRANSLATE_MAVEN_MIRROR", &central.base_url).download(what, &files, &folder)?;
    }
    Ok(files.iter().map(|file| folder.join(file.path)).collect())
}

/// A package of conda-forge.
#[derive(Debug)]
pub(super) struct Package {
    pub path: &'static str,
    pub size: u64,
    pub sha256: &'static str,
    /// The program's folder within the package.
    pub home: &'static str,
}

impl Package {
    /// The program's folder.
    pub fn unpacked(&self, what: &str) -> Result<PathBuf> {
        let folder = cache()?.join("conda");
        let (archive, unpacked) = (folder.join(self.path), folder.join(self.path.trim_end_matches(".conda")));
        let _lock = if unpacked.is_dir() { None } else { Some(lock(&folder)?) };
        if !unpacked.is_dir() {
            let channel = Channel::from_name("conda-forge", &ChannelConfig::default_with_root_dir(folder.clone()));
            let file = Pinned { path: self.path, size: self.size, sha256: self.sha256 };
            Repository::new("SQLX_TRANSLATE_CONDA_MIRROR", channel.base_url.as_str()).download(
                what,
                &[file],
                &folder,
            )?;
            let bar = progress_bar(format!("unpacking {what}"), self.size);
            unpack(&archive, &unpacked, &bar).map_err(cannot("unpack", &archive))?;
            bar.finish_and_clear();
        }
        Ok(unpacked.join(self.home))
    }
}

/// A package is a ZIP file, in which `pkg-*.tar.zst` holds the program.
fn unpack(archive: &Path, folder: &Path, bar: &ProgressBar) -> io::Result<()> {
    let draft = archive.with_extension("unpacking");
    if draft.exists() {
        fs::remove_dir_all(&draft)?;
    }
    let mut zip = zip::ZipArchive::new(File::open(archive)?)?;
    let name = zip.file_names().flatten().find(|name| name.starts_with("pkg-")).unwrap_or_default().into_owned();
    tar::Archive::new(zstd::Decoder::new(bar.wrap_read(zip.by_name(&name)?))?).unpack(&draft)?;
    fs::rename(draft, folder)?;
    fs::remove_file(archive)
}
