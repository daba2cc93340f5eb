//! Opens a connection to the API server: through a proxy if there is one, then TLS, which
//! also settles the version of HTTP.

use std::sync::Arc;

use http::Uri;
use hyper_rustls::{FixedServerNameResolver, HttpsConnectorBuilder};
use hyper_util::client::legacy::connect::proxy::{SocksV5, Tunnel};
use hyper_util::client::legacy::connect::{Connection, HttpConnector};
use hyper_util::client::proxy::matcher::{Intercept, Matcher};
use hyper_util::rt::TokioIo;
use kube::client::ConfigExt;
use kube::config::Config;
use rustls::ClientConfig;
use rustls::sign::SingleCertAndKey;
use tower::util::BoxCloneSyncService;
use tower::{BoxError, Service, ServiceExt};

use super::error::CredentialsError;
use super::identity::Identity;
use super::nap::{Alarm, Napper};
use super::proxy;

/// An open connection, whichever way it was made.
pub trait Socket: hyper::rt::Read + hyper::rt::Write + Connection + Send + Unpin {}

impl<T: hyper::rt::Read + hyper::rt::Write + Connection + Send + Unpin> Socket for T {}

/// Given the server's URL, makes a connection to it.
pub type Dialer = BoxCloneSyncService<Uri, Box<dyn Socket>, BoxError>;

pub fn dialer(
    config: &Config,
    identity: Option<Identity>,
    alarm: Alarm,
) -> Result<Dialer, CredentialsError> {
    let mut tls = config.rustls_client_config()?;
    // A credential plugin's certificate wins.
    if let Some(identity) =
        identity.filter(|_| !tls.client_auth_cert_resolver.has_certs())
    {
        let certified = identity.certified(tls.crypto_provider())?;
        tls.client_auth_cert_resolver = Arc::new(SingleCertAndKey::from(certified));
    }
    let mut tcp = HttpConnector::new();
    tcp.enforce_http(false);
    tcp.set_nodelay(true);
    let tcp = tcp.map_response(move |socket| {
        TokioIo::new(Napper::new(socket.into_inner(), alarm.clone()))
    });
    let Some(proxy) = &config.proxy_url else {
        return with_tls(config, tls, tcp);
    };
    match proxy.scheme_str() {
        Some("socks5" | "socks5h") => with_tls(config, tls, socks(config, proxy, tcp)?),
        Some("http") => with_tls(config, tls, tunnel(config, proxy, tcp)),
        Some("https") => {
            let to_proxy = config.rustls_https_connector_with_connector(tcp)?;
            with_tls(config, tls, tunnel(config, proxy, to_proxy))
        }
        _ => Err(CredentialsError::Proxy),
    }
}

/// What the proxy's URL says of a user and a password.
fn login(config: &Config, proxy: &Uri) -> Option<Intercept> {
    Matcher::builder().all(proxy.to_string()).build().intercept(&config.cluster_url)
}

/// A `CONNECT` tunnel.
fn tunnel<C>(config: &Config, proxy: &Uri, to_proxy: C) -> Tunnel<C> {
    let tunnel = Tunnel::new(proxy.clone(), to_proxy);
    match login(config, proxy).as_ref().and_then(Intercept::basic_auth) {
        Some(header) => tunnel.with_auth(header.clone()),
        None => tunnel,
    }
}

/// As in Go, the proxy resolves the server's name, and its own port is 1080 by default.
fn socks<C>(
    config: &Config,
    proxy: &Uri,
    to_proxy: C,
) -> Result<SocksV5<C>, CredentialsError> {
    let (host, port) =
        (proxy.host().unwrap_or_default(), proxy.port_u16().unwrap_or(1080));
    let socks = SocksV5::new(proxy::parse(&format!("{host}:{port}"))?, to_proxy);
    Ok(match login(config, proxy).as_ref().and_then(Intercept::raw_auth) {
        Some((user, password)) => socks.with_auth(user.into(), password.into()),
        None => socks,
    })
}

fn with_tls<C>(
    config: &Config,
    tls: ClientConfig,
    transport: C,
) -> Result<Dialer, CredentialsError>
where
    C: Service<Uri> + Clone + Send + Sync + 'static,
    C::Response: Socket + 'static,
    C::Future: Send + 'static,
    C::Error: Into<BoxError>,
{
    let mut builder = HttpsConnectorBuilder::new().with_tls_config(tls).https_or_http();
    if let Some(name) = &config.tls_server_name {
        let parsed = name
            .clone()
            .try_into()
            .map_err(|_| CredentialsError::ServerName(name.clone()))?;
        builder = builder.with_server_name_resolver(FixedServerNameResolver::new(parsed));
    }
    let connector = builder.enable_all_versions().wrap_connector(transport);
    Ok(Dialer::new(connector.map_response(|socket| Box::new(socket) as Box<dyn Socket>)))
}
