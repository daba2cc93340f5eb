//! The subcommands, and how any command fails.

mod choice;
pub mod completions;
pub mod crds;
mod documents;
pub mod generate;
pub mod health;
pub mod presets;
pub mod probe;
pub mod rbac;
pub mod render;
pub mod validate;

use std::io::{self, Write};
use std::process::ExitCode;

use crate::api::CredentialsError;
use crate::config::{Diagnostic, Invalid};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A flag, or a file of objects, is wrong.
    #[error("error: {0}")]
    Usage(String),
    #[error(transparent)]
    Config(#[from] Invalid),
    /// What was asked for is valid, but cannot be done.
    #[error("error: {0}")]
    Failed(String),
}

impl Error {
    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(if matches!(self, Self::Failed(_)) { 1 } else { 2 })
    }
}

impl From<String> for Error {
    fn from(message: String) -> Self {
        Self::Usage(message)
    }
}

impl From<CredentialsError> for Error {
    fn from(error: CredentialsError) -> Self {
        Self::Usage(error.to_string())
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Config(diagnostic.into())
    }
}

/// Writes to standard output. A reader that has gone away, as `head` does, is no failure.
fn print<B: AsRef<[u8]>>(
    chunks: impl IntoIterator<Item = io::Result<B>>,
) -> Result<(), Error> {
    let mut out = io::stdout().lock();
    match chunks.into_iter().try_for_each(|chunk| out.write_all(chunk?.as_ref())) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Failed(format!("cannot write: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes a line to standard error. If that is closed or full, the command goes on
/// without it.
pub fn say(line: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
