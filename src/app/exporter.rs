//! Wires the exporter together, and runs it until a signal.
//!
//! All that can be refused is checked before anything runs. After that, no error ends the
//! process. With `--stay-up`, neither does a bad file before that: the ports open, and
//! the start waits until it is mended.

use std::net::SocketAddr;
use std::sync::Arc;

use tokio::net::TcpListener;
use tokio::signal::unix::{Signal, SignalKind};
use tokio::sync::watch::channel;

use super::reload::{Loaded, Reloader};
use super::{log, reload, resources, stay_up};
use crate::api::Client;
use crate::cli::Serve;
use crate::commands::Error;
use crate::config::{Config, Sources};
use crate::register::{OwnNamespace, Pod};
use crate::server::{Auth, Port, Server, Tls};
use crate::{pipeline, register, server};

/// What the start takes from files, each as it was at the first try.
struct Files {
    config: Result<Loaded, Error>,
    tls: Result<Option<Tls>, Error>,
    client: Result<Client, Error>,
}

/// What is settled by the flags alone.
struct Start {
    flags: Serve,
    sources: Sources,
    settings: pipeline::Settings,
    registration: Option<register::Settings>,
    server: Arc<Server>,
    hangup: Signal,
}

pub async fn run(mut flags: Serve) -> Result<(), Error> {
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    let hangup = signal(SignalKind::hangup())?;
    let _log = log::start(&flags.log)
        .map_err(|why| Error::Failed(format!("cannot open the log: {why}")))?;
    let sources = flags.sources()?;
    let settings = flags.watching(resources::memory_limit())?;
    let mut files = Files {
        config: Loaded::from(&sources, &flags.watch),
        tls: load_tls(&flags),
        client: connect(&flags, &settings).await,
    };
    if !flags.stay_up {
        files = Files {
            config: Ok(files.config?),
            tls: Ok(files.tls?),
            client: Ok(files.client?),
        };
    }

    let serving = &mut flags.serving;
    let (metrics, metrics_address) = bind(&serving.host, &mut serving.port, "--port")?;
    let (telemetry, telemetry_address) =
        bind(&serving.telemetry_host, &mut serving.telemetry_port, "--telemetry-port")?;
    let registration = flags.register.settings(serving)?;
    announce(&flags, &files, &settings, [metrics_address, telemetry_address]);

    let server =
        Arc::new(Server::new(flags.serving.settings(resources::allow_many_files())));
    let (stop, stopped) = channel(());
    let ports = [(metrics, Port::Metrics), (telemetry, Port::Telemetry)].map(
        |(listener, port)| {
            tokio::spawn(server::serve(listener, port, server.clone(), stopped.clone()))
        },
    );
    tokio::spawn(resources::return_freed_memory());
    tokio::select! {
        biased;
        () = Start { flags, sources, settings, registration, server, hangup }.run(files) => {}
        _ = terminate.recv() => {}
        _ = interrupt.recv() => {}
    }
    tracing::info!("stopping");
    drop(stop);
    for port in ports {
        let _ = port.await;
    }
    Ok(())
}

impl Start {
    /// Starts each part as soon as it has its files, and never returns. Scrapers are
    /// guarded first, and registration comes before the config, so that Prometheus sees a
    /// pod whose config is bad.
    async fn run(self, files: Files) {
        let Self { flags, sources, settings, registration, server, hangup } = self;
        let status = &server.status;
        if let Some(tls) =
            stay_up::until_mended(status, files.tls, async || load_tls(&flags)).await
        {
            server.use_tls(tls);
        }
        let client = stay_up::until_mended(status, files.client, async || {
            connect(&flags, &settings).await
        })
        .await;
        server.use_alarm(client.alarm().clone());
        server.use_auth(Auth::new(client.clone()));
        match (registration, Pod::own(&client)) {
            (Some(settings), Some(pod)) => drop(tokio::spawn(register::run(
                client.clone(),
                pod,
                settings,
                status.clone(),
            ))),
            (Some(_), None) => tracing::info!(
                "not in a pod, so no Service or ServiceMonitor is registered"
            ),
            (None, _) => {}
        }

        let Loaded { texts, config, plan } =
            reload::first_good(files.config, &sources, &flags.watch, status).await;
        let own_namespace = OwnNamespace::find(&client);
        status.notes().mode = flags.watch.mode(&plan, own_namespace.as_ref());
        reload::accept(&config, status);
        drop(config);
        let (plans, planned) = channel(plan);
        let (registry, telemetry) = (server.registry.clone(), server.telemetry.clone());
        tokio::spawn(pipeline::run(
            client,
            settings,
            planned,
            registry,
            server.problems.clone(),
            status.clone(),
            telemetry,
        ));
        tokio::spawn(resources::follow_memory_limit(
            flags.watch.clone(),
            server.registry.clone(),
        ));
        let reloader = Reloader {
            sources,
            flags: flags.watch,
            own_namespace,
            plans,
            status: status.clone(),
        };
        tokio::spawn(reloader.run(texts, hangup));
        std::future::pending().await
    }
}

fn load_tls(flags: &Serve) -> Result<Option<Tls>, Error> {
    Ok(flags.serving.tls_file().map(Tls::load).transpose()?)
}

async fn connect(flags: &Serve, settings: &pipeline::Settings) -> Result<Client, Error> {
    Ok(Client::new(&flags.cluster.credentials(), settings.timeout).await?)
}

/// Writes the log's first line, and the warnings about flags.
fn announce(
    flags: &Serve,
    files: &Files,
    settings: &pipeline::Settings,
    [metrics, telemetry]: [SocketAddr; 2],
) {
    let plan = match &files.config {
        Ok(loaded) => Some(loaded.plan.clone()),
        Err(_) => flags.watch.plan(&Config::default()).ok(),
    };
    let own_namespace = files.client.as_ref().ok().and_then(OwnNamespace::find);
    tracing::info!(
        version = env!("CARGO_PKG_VERSION"),
        mode = plan.as_ref().map(|plan| flags.watch.mode(plan, own_namespace.as_ref())),
        namespaces = plan.as_ref().map(|plan| tracing::field::display(&plan.scope)),
        memory_budget = settings.memory_budget,
        %metrics,
        %telemetry,
        "started"
    );
    for warning in flags.legacy.warnings() {
        tracing::warn!("{warning}");
    }
    if flags.serving.auth_filter && flags.serving.tls_file().is_none() {
        tracing::warn!(
            "--auth-filter without --tls-config lets tokens travel in the clear"
        );
    }
}

fn signal(kind: SignalKind) -> Result<Signal, Error> {
    tokio::signal::unix::signal(kind)
        .map_err(|error| Error::Failed(format!("cannot handle signals: {error}")))
}

/// Port 0 becomes the one that the system chose.
fn bind(
    host: &str,
    port: &mut u16,
    flag: &str,
) -> Result<(TcpListener, SocketAddr), Error> {
    let failed = |why| {
        Error::Failed(format!(
            "cannot listen on port {port} of {host}: {why}; choose another with {flag}"
        ))
    };
    let listener = server::bind(host, *port).map_err(failed)?;
    let address = listener.local_addr().map_err(failed)?;
    *port = address.port();
    Ok((listener, address))
}
