//! What keeps a check from being made.

use std::path::Path;

/// Why a verification cannot go on.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An engine, a driver, a JDK or a data file cannot be had. No other script would fare better.
    #[error("{0}")]
    Setup(String),
    /// The engine failed a statement.
    #[error("{0}")]
    Rejected(String),
    /// The engine died or hung, and has been stopped. It starts again for the next statement.
    #[error("{0}")]
    Lost(String),
}

pub type Result<T> = std::result::Result<T, Error>;

/// Makes a failure to `act` on a file into an [`Error::Setup`].
pub(crate) fn cannot<E: std::fmt::Display>(act: &str, path: &Path) -> impl FnOnce(E) -> Error {
    move |error| Error::Setup(format!("cannot {act} {}: {error}", path.display()))
}

impl Error {
    pub(crate) fn map(self, change: impl FnOnce(&str) -> String) -> Error {
        match self {
            Error::Setup(message) => Error::Setup(change(&message)),
            Error::Rejected(message) => Error::Rejected(change(&message)),
            Error::Lost(message) => Error::Lost(change(&message)),
        }
    }

    /// Says where an engine failed a statement, and cuts what follows its reason: plans and the statement itself.
    pub(crate) fn at(self, place: &str) -> Error {
        let Error::Rejected(message) = self else { return self };
        let lines: Vec<_> = message.lines().map(str::trim).filter(|line| !line.is_empty()).take(2).collect();
        Error::Rejected(format!("{place}: {}", crate::report::shortened(&lines.join("\n"), 500)))
    }

    /// The value, or `None` if the engine failed the statement.
    pub fn unless_rejected<T>(result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(Error::Rejected(_)) => Ok(None),
            other => other.map(Some),
        }
    }
}
