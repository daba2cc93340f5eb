//! From the command line to an exit code.

#[cfg(unix)]
mod exporter;
mod log;
#[cfg(unix)]
mod reload;
#[cfg(unix)]
mod resources;
mod stay_up;
#[cfg(windows)]
mod windows;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::api::{Client, Credentials};
use crate::cli::{Cli, Command, HealthFlags};
use crate::commands;
use crate::commands::{Error, generate, health, rbac, render};
#[cfg(windows)]
use windows::{exporter, probe};

pub fn main() -> ExitCode {
    run_on_one_thread().unwrap_or_else(|error| {
        commands::say(&error);
        error.exit_code()
    })
}

/// With one thread, the exporter takes at most one core from its host, and costs the same
/// on any node.
fn run_on_one_thread() -> Result<ExitCode, Error> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .max_blocking_threads(2)
        .enable_all()
        .build();
    let runtime =
        runtime.map_err(|error| Error::Failed(format!("cannot start: {error}")))?;
    let outcome = runtime.block_on(run());
    runtime.shutdown_background();
    outcome
}

/// Under the names that kubectl looks for, the binary is its plugin and that plugin's completer.
async fn run() -> Result<ExitCode, Error> {
    let mut words = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
    let program = PathBuf::from(words.next().unwrap_or_default());
    let cli = match program.file_stem().and_then(|name| name.to_str()) {
        Some("kubectl-health") => {
            let matches = HealthFlags::command().bin_name("kubectl health").get_matches();
            let flags = HealthFlags::from_arg_matches(&matches)
                .unwrap_or_else(|error| error.exit());
            return health::run(flags.request()?).await;
        }
        Some("kubectl_complete-health") => {
            health::completion::run(
                &HealthFlags::command(),
                &Vec::from_iter(words),
                &Credentials::default(),
            )
            .await?;
            return Ok(ExitCode::SUCCESS);
        }
        _ => Cli::parse(),
    };
    match cli.command {
        None => exporter::run(cli.serve).await?,
        Some(Command::Health(flags)) => {
            return health::run(flags.request()?).await;
        }
        Some(Command::Validate { paths, allow_warnings, config }) => {
            let mut sources = config.sources()?;
            sources.paths.extend(paths);
            return commands::validate::run(&sources, allow_warnings);
        }
        Some(Command::Render { files, explain, expect, config, metrics, cluster }) => {
            let (sources, options, credentials) =
                (config.sources()?, metrics.options()?, cluster.credentials());
            render::run(&render::Request {
                sources,
                options,
                files,
                explain,
                expect,
                credentials,
            })
            .await?;
        }
        Some(Command::Rbac { service_account: (namespace, account), serve }) => {
            let needs = rbac::Needs {
                namespace,
                account,
                plan: serve.watch.plan(&serve.sources()?.load()?)?,
                watching: serve.watching(None)?,
                registration: serve.register.settings(&serve.serving)?,
                auth_filter: serve.serving.auth_filter,
            };
            rbac::run(&needs, &serve.cluster.credentials()).await?;
        }
        Some(Command::Generate {
            files,
            gvk: mut kinds,
            category,
            exclude_gvk,
            cluster,
        }) => {
            kinds.extend(category);
            let crds = if kinds.is_empty() {
                generate::from_files(&files, &exclude_gvk)?
            } else {
                generate::from_cluster(
                    &Client::for_command(&cluster.credentials()).await?,
                    &kinds,
                    &exclude_gvk,
                )
                .await?
            };
            generate::run(&crds)?;
        }
        Some(Command::Presets { name }) => commands::presets::run(name)?,
        Some(Command::Crds) => commands::crds::run()?,
        Some(Command::Probe { pid }) => probe(pid)?,
        Some(Command::Completions { shell }) => {
            commands::completions::run(shell, Cli::command())?
        }
    }
    Ok(ExitCode::SUCCESS)
}

#[cfg(unix)]
fn probe(pid: Option<u32>) -> Result<(), Error> {
    let mut running =
        commands::probe::command_lines(pid).into_iter().flat_map(Cli::try_parse_from);
    let exporter = running.find(|process| process.command.is_none());
    let exporter = exporter
        .ok_or_else(|| Error::Failed("no exporter runs in this container".into()))?;
    commands::probe::run(&exporter.serve.serving.host, exporter.serve.serving.port)
}
