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
