//! `validate`: a config's errors and warnings, with no cluster.

use std::process::ExitCode;

use super::{Error, print, say};
use crate::config::Sources;

pub fn run(sources: &Sources, allow_warnings: bool) -> Result<ExitCode, Error> {
    let config = sources.load()?;
    for warning in &config.warnings {
        say(warning);
    }
    let count = |count: usize, noun: &str| {
        format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
    };
    let metrics = config.resources.iter().map(|resource| resource.metrics.len()).sum();
    let counts = [
        (config.resources.len(), "resource"),
        (metrics, "metric"),
        (config.warnings.len(), "warning"),
    ];
    print([Ok(format!(
        "valid: {}\n",
        counts.map(|(number, noun)| count(number, noun)).join(", ")
    ))])?;
    Ok(ExitCode::from(u8::from(!config.warnings.is_empty() && !allow_warnings)))
}
