//! A runner's process: see `java/Runner.java` for what passes between the two.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use serde::Deserialize;

use crate::error::{Error, Result, cannot};
use crate::table::Rows;
use crate::types::DataType;
use crate::value::Value;

/// The most rows that a result or a table may have.
pub const MAX_ROWS: usize = 1_000_000;
/// How long a runner has to cancel its query and go.
const GRACE: Duration = Duration::from_secs(3);
const REPLY_MARK: u8 = 0x1e;

static RUNNING: Mutex<Vec<Weak<Mutex<Handle>>>> = Mutex::new(Vec::new());

/// Stops every engine, removes its files, and exits. For the handler of a signal.
pub fn stop_engines_and_exit(status: i32) -> ! {
    // The locks stay held, so that no other thread starts an engine or reports the loss of one.
    let running = locked(&RUNNING);
    let handles: Vec<_> = running.iter().filter_map(Weak::upgrade).collect();
    let mut handles: Vec<_> = handles.iter().map(|handle| locked(handle)).collect();
    handles.iter_mut().for_each(|handle| _ = handle.stop());
    std::process::exit(status)
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Handle {
    child: Child,
    requests: Option<Sender<Vec<u8>>>,
    folder: PathBuf,
}

impl Handle {
    /// Gives the status if the process ended without being killed.
    fn stop(&mut self) -> Option<ExitStatus> {
        self.requests = None;
        let deadline = Instant::now() + GRACE;
        while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(10));
        }
        let status = self.child.try_wait().ok().flatten();
        // Both fail only if there is nothing left to end or to remove.
        let _ended = self.child.kill().and_then(|()| self.child.wait());
        let _removed = fs::remove_dir_all(&self.folder);
        status
    }
}

pub(crate) struct Process {
    name: String,
    handle: Arc<Mutex<Handle>>,
    replies: Receiver<Vec<u8>>,
    log: File,
    /// The process's scratch folder, which only this user can read.
    pub folder: PathBuf,
}

#[derive(Deserialize)]
struct Reply {
    error: Option<String>,
    #[serde(default)]
    columns: Vec<(String, String)>,
    #[serde(default)]
    rows: Vec<Vec<serde_json::Value>>,
}

impl Process {
    pub fn spawn(name: &str, mut java: Command, class: &str) -> Result<Process> {
        let mut running = locked(&RUNNING);
        let mut scratch = tempfile::Builder::new();
        #[cfg(unix)]
        {
            scratch.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
            // Ctrl-C is for this process, which then stops the engines in order.
            std::os::unix::process::CommandExt::process_group(&mut java, 0);
        }
        let scratch = scratch.prefix("sqlx-translate-").tempdir().map_err(cannot("write to", &std::env::temp_dir()))?;
        let folder = std::path::absolute(&scratch).map_err(cannot("find", scratch.path()))?;
        let log_path = folder.join("log");
        let log = File::create(&log_path).and_then(|writer| Ok((writer, File::open(&log_path)?)));
        let (log_writer, log) = log.map_err(cannot("write", &log_path))?;
        java.args(["runner.folder", "java.io.tmpdir"].map(|key| format!("-D{key}={}", folder.display())));
        java.arg(format!("-Drunner.rows={MAX_ROWS}")).arg(class).current_dir(&folder);
        let child = java.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(log_writer).spawn();
        let mut child = child.map_err(cannot("run", Path::new(java.get_program())))?;
        let (mut input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        // Threads do the waiting, since a hung engine neither reads nor writes.
        let ((requests, pending), (answered, replies)) = (mpsc::channel::<Vec<u8>>(), mpsc::channel());
        std::thread::spawn(move || pending.iter().try_for_each(|request| input.write_all(&request)));
        std::thread::spawn(move || {
            let lines = BufReader::new(output).split(b'\n').map_while(std::result::Result::ok);
            lines.filter(|line| line.first() == Some(&REPLY_MARK)).try_for_each(|line| answered.send(line))
        });
        let handle = Arc::new(Mutex::new(Handle { child, requests: Some(requests), folder: scratch.keep() }));
        running.retain(|known| known.strong_count() > 0);
        running.push(Arc::downgrade(&handle));
        Ok(Process { name: name.to_owned(), handle, replies, log, folder })
    }

    pub fn ask(&mut self, words: &[&str], patience: Duration) -> Result<Rows> {
        let mut request = (words.len() as u32).to_be_bytes().to_vec();
        for word in words {
            request.extend((word.len() as u32).to_be_bytes().iter().chain(word.as_bytes()));
        }
        // If the process is gone, the reply's absence says so.
        let _sent = locked(&self.handle).requests.as_ref().map(|requests| requests.send(request));
        let received = self.replies.recv_timeout(patience);
        let reply = received.as_ref().ok().and_then(|line| serde_json::from_slice::<Reply>(&line[1..]).ok());
        let Some(reply) = reply else { return Err(self.lose(received.err(), patience)) };
        if let Some(error) = reply.error {
            return Err(Error::Rejected(error));
        }
        let columns: Vec<_> = reply.columns.into_iter().map(|(name, ty)| (name, DataType::parse(&ty))).collect();
        let read = |row: Vec<_>| row.iter().zip(&columns).map(|(value, (_, ty))| Value::of_engine(value, ty)).collect();
        Ok(Rows { rows: reply.rows.into_iter().map(read).collect(), columns })
    }

    fn lose(&mut self, cause: Option<RecvTimeoutError>, patience: Duration) -> Error {
        let (status, name) = (locked(&self.handle).stop(), self.name.clone());
        Error::Lost(match (cause, status) {
            (Some(RecvTimeoutError::Timeout), _) => {
                format!("{name} gave no answer in {} s, and was stopped; --timeout allows more", patience.as_secs())
            }
            (_, Some(status)) => format!("{name} died ({status}){}", self.last_words()),
            (_, None) => format!("{name} broke off its answer, and was stopped{}", self.last_words()),
        })
    }

    /// The end of the log, without the frames of stack traces.
    fn last_words(&mut self) -> String {
        let (mut end, size) = (Vec::new(), self.log.metadata().map_or(0, |log| log.len()));
        let start = SeekFrom::Start(size.saturating_sub(20_000));
        let _read = self.log.seek(start).and_then(|_| self.log.read_to_end(&mut end));
        let end = String::from_utf8_lossy(&end);
        let lines: Vec<_> = end.lines().filter(|line| !line.is_empty() && !line.starts_with('\t')).collect();
        match lines[lines.len().saturating_sub(3)..].join("\n") {
            said if said.is_empty() => said,
            said => format!("; its log ends with:\n{said}"),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        locked(&self.handle).stop();
    }
}
