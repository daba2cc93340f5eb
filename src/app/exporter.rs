//! Wires the exporter together, and runs it until a signal.
//!
//! All that can be refused is checked before anything runs. After that, no error ends the process.

use std::net::SocketAddr;
use std::sync::Arc;

use tokio::net::TcpListener;
use tokio::signal::unix::{Signal, SignalKind};
use tokio::sync::watch::channel;

use super::reload::{self, Reloader};
use super::{log, resources};
use crate::api::Client;
use crate::cli::Serve;
use crate::commands::Error;
use crate::server::{self, Auth, Port, Server, Tls};
use crate::{register, watch};

pub async fn run(mut flags: Serve) -> Result<(), Error> {
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    let hangup = signal(SignalKind::hangup())?;
    let _log = log::start(&flags.log).map_err(|why| Error::Failed(format!("cannot open the log: {why}")))?;
    let sources = flags.config.sources()?;
    let texts = sources.read()?;
    let config = sources.parse(&texts)?;
    let plan = flags.watch.plan(&config)?;
    let settings = flags.watch.settings(flags.metrics.options()?)?;
    let tls = flags.serving.tls_file().map(Tls::load).transpose()?;
    let client = Client::new(&flags.cluster.credentials(), settings.timeout).await?;

    let serving = &mut flags.serving;
    let (metrics, metrics_address) = bind(&serving.host, &mut serving.port, "--port")?;
    let (telemetry, telemetry_address) =
        bind(&serving.telemetry_host, &mut serving.telemetry_port, "--telemetry-port")?;
    let registration = flags.register.settings(serving)?;

    let own_namespace = register::OwnNamespace::find(&client);
    let mode = flags.watch.mode(&plan, own_namespace.as_ref());
    let (version, namespaces) = (env!("CARGO_PKG_VERSION"), &plan.scope);
    tracing::info!(version, mode, %namespaces, metrics = %metrics_address, telemetry = %telemetry_address, "started");
    flags.legacy.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
    if serving.auth_filter && tls.is_none() {
        tracing::warn!("--auth-filter without --tls-config lets tokens travel in the clear");
    }
    let open_files = resources::allow_many_files();
    tokio::spawn(resources::return_freed_memory());

    let server = Arc::new(Server {
        registry: Arc::default(),
        status: Arc::default(),
        telemetry: Arc::default(),
        timeouts: serving.timeouts(),
        max_connections: server::max_connections(open_files),
        auth: serving.auth_filter.then(|| Auth::new(client.clone())),
        tls,
        endings: Default::default(),
    });
    let status = &server.status;
    status.notes().mode = mode;
    reload::accept(&config, status);
    match (registration, register::Pod::own(&client)) {
        (Some(settings), Some(pod)) => {
            _ = tokio::spawn(register::run(client.clone(), pod, settings, status.clone()))
        }
        (Some(_), None) => tracing::info!("not in a pod, so no Service or ServiceMonitor is registered"),
        (None, _) => {}
    }
    let (plans, planned) = channel(plan);
    tokio::spawn(
        Reloader { sources, flags: flags.watch, own_namespace, plans, status: status.clone() }
            .run(texts, hangup),
    );
    tokio::spawn(watch::run(
        client,
        settings,
        planned,
        server.registry.clone(),
        status.clone(),
        server.telemetry.clone(),
    ));

    let (stop, stopped) = channel(());
    let ports = [(metrics, Port::Metrics), (telemetry, Port::Telemetry)];
    let servers = ports
        .map(|(listener, port)| tokio::spawn(server::serve(listener, port, server.clone(), stopped.clone())));
    tokio::select! {
        _ = terminate.recv() => {}
        _ = interrupt.recv() => {}
    }
    tracing::info!("stopping");
    drop(stop);
    for port in servers {
        let _ = port.await;
    }
    Ok(())
}

fn signal(kind: SignalKind) -> Result<Signal, Error> {
    tokio::signal::unix::signal(kind)
        .map_err(|error| Error::Failed(format!("cannot handle signals: {error}")))
}

/// Port 0 becomes the one that the system chose.
fn bind(host: &str, port: &mut u16, flag: &str) -> Result<(TcpListener, SocketAddr), Error> {
    let bound = server::bind(host, *port).and_then(|listener| listener.local_addr().map(|at| (listener, at)));
    let failed = |why| {
        Error::Failed(format!("cannot listen on port {port} of {host}: {why}; choose another with {flag}"))
    };
    bound.map_err(failed).inspect(|(_, address)| *port = address.port())
}
