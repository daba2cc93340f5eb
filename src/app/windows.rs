//! Stands in for what needs signals or `/proc`. Windows has the other commands.

use crate::commands::Error;

pub mod exporter {
    pub async fn run(_: crate::cli::Serve) -> Result<(), super::Error> {
        Err(super::refuse("the exporter"))
    }
}

pub fn probe(_: Option<u32>) -> Result<(), Error> {
    Err(refuse("probe"))
}

fn refuse(what: &str) -> Error {
    Error::Failed(format!("{what} does not run on Windows; run it on Linux"))
}
