//! From the command line to an exit code.

mod exporter;
mod log;
mod reload;
mod resources;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::api::{Client, CredentialsError};
use crate::cli::{Cli, ClusterFlags, Command};
use crate::commands::{self, Error, generate};
use crate::watch::Catalog;

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    // One thread: the exporter takes at most one core from its host, and costs the same on any node.
    let runtime = tokio::runtime::Builder::new_current_thread().max_blocking_threads(2).enable_all().build();
    let outcome =
        runtime.map_err(|error| Error::Failed(format!("cannot start: {error}"))).and_then(|runtime| {
            let outcome = runtime.block_on(run(cli));
            runtime.shutdown_background();
            outcome
        });
    outcome.unwrap_or_else(|error| {
        commands::say(&error);
        error.exit_code()
    })
}

async fn run(cli: Cli) -> Result<ExitCode, Error> {
    match cli.command {
        None => exporter::run(cli.serve).await?,
        Some(Command::Validate { paths, config }) => {
            let mut sources = config.sources()?;
            sources.paths.extend(paths);
            return commands::validate::run(&sources);
        }
        Some(Command::Render { files, explain, config, metrics }) => {
            commands::render::run(&config.sources()?, &metrics.options()?, &files, explain).await?;
        }
        Some(Command::Rbac { service_account: (namespace, account), serve }) => {
            let needs = commands::rbac::Needs {
                namespace,
                account,
                plan: serve.watch.plan(&serve.config.sources()?.load()?)?,
                watching: serve.watch.settings(serve.metrics.options()?)?,
                registration: serve.register.settings(&serve.serving)?,
                auth_filter: serve.serving.auth_filter,
            };
            let catalog =
                async { Catalog::of(connect(&serve.cluster).await.map_err(|why| why.to_string())?).await };
            commands::rbac::run(&needs, &catalog.await)?;
        }
        Some(Command::Generate { files, gvk, cluster }) => generate::run(&match gvk.as_slice() {
            [] => generate::from_files(&files)?,
            kinds => generate::from_cluster(connect(&cluster).await?, kinds).await?,
        })?,
        Some(Command::Completions { shell }) => commands::completions::run(shell, Cli::command())?,
    }
    Ok(ExitCode::SUCCESS)
}

/// The client of a subcommand, which makes only requests that are answered at once.
async fn connect(flags: &ClusterFlags) -> Result<Client, CredentialsError> {
    Client::new(&flags.credentials(), std::time::Duration::from_secs(30)).await
}
