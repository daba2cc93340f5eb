//! The subcommands, and how any command fails: with exit code 2 if what it was given is
//! wrong, and otherwise with 1.

mod choice;
pub mod completions;
pub mod crds;
mod documents;
pub mod generate;
pub mod health;
pub mod presets;
#[cfg(unix)]
pub mod probe;
pub mod rbac;
pub mod render;
pub mod validate;

use std::io::{self, Write};
use std::process::ExitCode;

use crate::api::CredentialsError;
use crate::config::{Diagnostic, Invalid};
use crate::server::TlsError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A flag, or a file that one names, is wrong.
    #[error("error: {0}")]
    Usage(String),
    #[error(transparent)]
    Config(#[from] Invalid),
    #[error("error: {0}")]
    Credentials(#[from] CredentialsError),
    #[error("error: {0}")]
    Tls(#[from] TlsError),
    #[error("error: {0}")]
    Input(#[from] documents::Error),
    #[error("error: {0}")]
    Rbac(#[from] rbac::Undecided),
    #[error("error: {0}")]
    Crd(#[from] generate::CrdError),
    /// What was asked for is valid, but cannot be done.
    #[error("error: {0}")]
    Failed(String),
}

impl Error {
    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(if matches!(self, Self::Failed(_)) { 1 } else { 2 })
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

/// Objects as a stream of YAML documents.
fn yaml_documents(objects: &[serde_json::Value]) -> Result<String, Error> {
    let document =
        |object| serde_saphyr::to_string(object).map(|text| format!("---\n{text}"));
    let text: Result<String, _> = objects.iter().map(document).collect();
    text.map_err(|why| Error::Failed(why.to_string()))
}

/// Writes a line to standard error. If that is closed or full, the command goes on
/// without it.
pub fn say(line: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
