//! `health`: the problems among a cluster's objects, or among those in some files.

mod cluster;
mod files;
mod findings;
mod table;

use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::ExitCode;

use super::{Error, print, say};
use crate::api::Credentials;
use crate::config::{Config, Resource, Sources};
use crate::pipeline::{Plan, Settings};
use crate::rules::Filter;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Output {
    Table,
    Json,
}

/// What the command line asks for.
pub struct Request {
    /// Without any, the cluster is asked.
    pub files: Vec<PathBuf>,
    pub sources: Sources,
    /// `None` if no flag says what to watch.
    pub config: Option<Config>,
    pub plan: Plan,
    pub settings: Settings,
    pub credentials: Credentials,
    pub view: View,
}

/// What is printed, and how.
#[derive(Clone, Copy)]
pub struct View {
    pub all: bool,
    pub effects: bool,
    pub explain: bool,
    pub output: Output,
}

/// Exits 2 if the answer may lack an object, and otherwise 1 if one is degraded or
/// missing, and not past.
pub async fn run(mut request: Request) -> Result<ExitCode, Error> {
    // Verdicts are wanted whichever families the server would leave out.
    request.settings.rules.filter = Filter::default();
    for warning in request.config.iter().flat_map(|config| &config.warnings) {
        say(warning);
    }
    let view = request.view;
    let options = request.settings.rules.clone();
    let mut findings = if request.files.is_empty() {
        cluster::judge(request).await?
    } else {
        files::judge(&request).await?
    };
    findings.conclude(&options);

    let text = match view.output {
        Output::Json => {
            serde_json::to_string_pretty(&findings.all()).unwrap_or_default() + "\n"
        }
        Output::Table => {
            let in_colour = std::io::stdout().is_terminal()
                && std::env::var_os("NO_COLOR").is_none_or(|set| set.is_empty());
            let routing = &Vec::from_iter(
                options.routing_labels.iter().map(|label| label.name.clone()),
            );
            table::Layout { routing, in_colour, view }.text(&findings)
                + &findings.totals(view.all)
        }
    };
    print([Ok(text)]).map_err(|error| Error::Usage(error.to_string()))?;
    for line in findings.warnings.iter().chain(&findings.failures) {
        say(findings::printable(line));
    }
    Ok(ExitCode::from(if findings.failures.is_empty() {
        u8::from(findings.has_faults())
    } else {
        2
    }))
}

/// The entry as one that asks for the verdicts and nothing else, whatever metrics it has
/// for the server.
fn for_verdicts(entry: &Resource) -> Resource {
    Resource { standard_metrics: true, metrics: Vec::new(), ..entry.clone() }
}
