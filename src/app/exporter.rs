//! Wires the exporter together, and runs it until a signal.
//!
//! All that can be refused is checked before anything runs. After that, no error ends the process.

use std::sync::Arc;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::net::TcpListener;
use tokio::signal::unix::{Signal, SignalKind};
use tokio::sync::watch::channel;

use super::{cluster, log};
use crate::cli::Serve;
use crate::commands::Error;
use crate::server::{self, Port, Site};
use crate::watch;

pub async fn run(flags: Serve) -> Result<(), Error> {
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    log::start(&flags.log);
    let sources = flags.config.sources()?;
    let config = sources.load()?;
    let plan = flags.watch.plan(&config)?;
    let settings = flags.watch.settings(flags.metrics.options()?)?;
    let cluster = cluster::connect(&flags.cluster).await?;
    let serving = &flags.serving;
    let (metrics, metrics_address) = bind(&serving.host, serving.port, "--port")?;
    let (telemetry, telemetry_address) =
        bind(&serving.telemetry_host, serving.telemetry_port, "--telemetry-port")?;

    let own_namespace = std::env::var("POD_NAMESPACE").ok().or(cluster.in_namespace);
    let mode = match settings.namespace_selector {
        Some(_) => "MultiNamespace",
        None => plan.scope.mode(own_namespace.as_deref()),
    };
    let version = env!("CARGO_PKG_VERSION");
    tracing::info!(version, mode, namespaces = %plan.scope, metrics = %metrics_address, telemetry = %telemetry_address, "started");
    config.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
    flags.legacy.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));

    // Each watch holds a connection, and container runtimes often start with a soft limit of 1,024 files.
    let files = getrlimit(Resource::Nofile);
    let _ = setrlimit(Resource::Nofile, Rlimit { current: files.maximum, ..files });

    let site = Arc::new(Site {
        registry: Arc::default(),
        status: Arc::default(),
        telemetry: Arc::default(),
        timeouts: serving.timeouts(),
        endings: Default::default(),
    });
    let (_plans, planned) = channel(plan);
    let (registry, status) = (site.registry.clone(), site.status.clone());
    tokio::spawn(watch::run(cluster.client, settings, planned, registry, status, site.telemetry.clone()));

    let (stop, stopped) = channel(());
    let ports = [(metrics, Port::Metrics), (telemetry, Port::Telemetry)];
    let servers = ports
        .map(|(listener, port)| tokio::spawn(server::serve(listener, port, site.clone(), stopped.clone())));
    tokio::select! {
        _ = terminate.recv() => {}
        _ = interrupt.recv() => {}
    }
    tracing::info!("stopping");
    drop(stop);
    for server in servers {
        let _ = server.await;
    }
    Ok(())
}

fn signal(kind: SignalKind) -> Result<Signal, Error> {
    tokio::signal::unix::signal(kind)
        .map_err(|error| Error::Failed(format!("cannot handle signals: {error}")))
}

fn bind(host: &str, port: u16, flag: &str) -> Result<(TcpListener, std::net::SocketAddr), Error> {
    let bound = server::bind(host, port).and_then(|listener| listener.local_addr().map(|at| (listener, at)));
    bound.map_err(|why| {
        Error::Failed(format!("cannot listen on port {port} of {host}: {why}; choose another with {flag}"))
    })
}
