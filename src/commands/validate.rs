//! `validate`: a config's errors and warnings, with no cluster.

use std::process::ExitCode;

use super::{Error, print, say};
use crate::config::Sources;

/// Exits 1 on warnings, unless they are allowed.
pub fn run(sources: &Sources, allow_warnings: bool) -> Result<ExitCode, Error> {
    let config = sources.load()?;
    for warning in &config.warnings {
        say(warning);
    }
    let count = |count: usize, noun: &str| {
        format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
    };
    let metrics = config.resources.iter().map(|resource| resource.metrics.len()).sum();
    let resources = count(config.resources.len(), "resource");
    let warnings = count(config.warnings.len(), "warning");
    print([Ok(format!(
        "valid: {resources}, {}, {warnings}\n",
        count(metrics, "metric")
    ))])?;
    Ok(ExitCode::from(u8::from(!config.warnings.is_empty() && !allow_warnings)))
}
