//! `health`: the problems among a cluster's objects, or among those in some files, and the gate
//! that waits until there are none.
//!
//! It judges nothing itself. Every way of asking ends in the same [`findings::Findings`], which
//! the server's rules and graph fill.

mod cluster;
pub mod completion;
mod files;
mod findings;
mod gate;
mod question;
mod standing;
mod table;

use std::io::IsTerminal;
use std::process::ExitCode;
use std::time::Duration;

pub use question::Question;

use super::{Error, choice, print, say};
use crate::api::Credentials;
use crate::config::{Config, Kinds, Known, Resource, Sources};
use crate::pipeline::{Plan, Settings};
use crate::rules::{Compiler, Filter, Rules};
use findings::{Finding, Findings};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Output {
    Table,
    /// The table with whole messages, every object, and the kinds' groups
    Wide,
    Json,
    Yaml,
    /// As kubectl takes them
    Name,
}

/// What the command line asks for.
pub struct Request {
    pub question: Question,
    /// The flags' kinds and presets, if any are given.
    pub chosen: Option<Config>,
    pub sources: Sources,
    /// Gives rules, links and what is ignored.
    pub config: Config,
    /// Where the flags look. It has no entries.
    pub plan: Plan,
    /// Set if no flag says where to look, so the context's namespace may do.
    pub may_narrow: bool,
    pub settings: Settings,
    pub credentials: Credentials,
    pub view: View,
    pub wait: Option<Wait>,
}

/// What is printed, and how.
#[derive(Clone, Copy)]
pub struct View {
    pub all: bool,
    pub effects: bool,
    pub explain: bool,
    pub output: Output,
}

#[derive(Clone, Copy)]
pub struct Wait {
    pub timeout: Duration,
    /// For how long an object may be degraded.
    pub grace: Duration,
}

impl Request {
    /// The rules that give a kind's verdicts, whatever metrics the config has for it.
    fn rules(&self, compiler: &mut Compiler, known: &Known) -> Rules {
        let standard = Resource::standard(Kinds::every_custom_kind());
        compiler.compile(
            &known.kind,
            &choice::of_kind(&self.config, known).metrics([&standard]),
        )
    }
}

/// Exits 2 if the answer may lack an object, and otherwise 1 if one is degraded or missing and
/// not past, or if the wait was in vain.
pub async fn run(mut request: Request) -> Result<ExitCode, Error> {
    // Verdicts are wanted whichever families the server would leave out.
    request.settings.rules.filter = Filter::default();
    request.config.warnings.iter().for_each(say);
    let is_named = request.question.has_names() && request.wait.is_none();
    request.view.all |= is_named || request.view.output == Output::Wide;

    let (mut findings, has_passed) = match (&request.question, request.wait) {
        (Question::Files(_), Some(_)) => {
            return Err(Error::Usage(
                "files do not change; to wait for their objects, name them with -f"
                    .into(),
            ));
        }
        (Question::Files(paths), None) => (files::judge(&request, paths).await?, None),
        (_, None) => (cluster::Cluster::open(&request).await?.survey().await?.0, None),
        (_, Some(wait)) => gate::run(&request, wait)
            .await
            .map(|(findings, has_passed)| (findings, Some(has_passed)))?,
    };
    findings.conclude(&request.settings.rules);
    findings
        .warnings
        .iter()
        .chain(&findings.failures)
        .for_each(|line| say(findings::printable(line)));
    print([Ok(text(&request, &findings, has_passed)?)])
        .map_err(|error| Error::Usage(error.to_string()))?;
    Ok(ExitCode::from(match has_passed {
        Some(true) => 0,
        _ if !findings.failures.is_empty() => 2,
        _ => u8::from(has_passed.is_some() || findings.has_faults()),
    }))
}

fn text(
    Request { view, settings, .. }: &Request,
    findings: &Findings,
    has_passed: Option<bool>,
) -> Result<String, Error> {
    let name = |Finding { object, .. }: &Finding| {
        let kind = format!("{}.{}", object.kind.to_lowercase(), object.group());
        format!("{}/{}\n", kind.trim_end_matches('.'), object.name)
    };
    Ok(match view.output {
        Output::Json => {
            serde_json::to_string_pretty(&findings.all()).unwrap_or_default() + "\n"
        }
        Output::Yaml => serde_saphyr::to_string(&findings.all())
            .map_err(|why| Error::Usage(why.to_string()))?,
        Output::Name => findings
            .all()
            .into_iter()
            .filter(|it| !it.is_missing() && !it.is_related && (view.all || !it.past))
            .map(name)
            .collect(),
        Output::Table | Output::Wide => {
            let is_terminal = std::io::stdout().is_terminal();
            let layout = table::Layout {
                routing: &Vec::from_iter(
                    settings.rules.routing_labels.iter().map(|label| label.name.clone()),
                ),
                in_colour: is_terminal
                    && std::env::var_os("NO_COLOR").is_none_or(|set| set.is_empty()),
                width: terminal_size::terminal_size()
                    .filter(|_| is_terminal && view.output == Output::Table)
                    .map(|(width, _)| width.0.into()),
                view: *view,
            };
            let outcome =
                has_passed.map_or(
                    "",
                    |has_passed| if has_passed { "Ready. " } else { "Not ready. " },
                );
            layout.text(findings)
                + &layout.wrap(&format!("{outcome}{}", findings.totals(view.all)))
        }
    })
}
