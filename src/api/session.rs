//! One reading of the credentials, and the connections that use it.

use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use http::{HeaderValue, Request, Response, Uri, header};
use http_body_util::combinators::UnsyncBoxBody;
use http_body_util::{BodyExt, Full};
use kube::client::{AuthError, ConfigExt};
use kube::config::AuthInfo;
use tokio::task::spawn_blocking;
use tower::util::BoxCloneSyncService;
use tower::{BoxError, ServiceBuilder, ServiceExt};
use tower_http::decompression::{DecompressionBody, DecompressionLayer};

use super::credentials::{Credentials, Found};
use super::dial;
use super::error::{CredentialsError, Error, PluginFailure};
use super::identity::Identity;
use super::nap::Alarm;
use super::pool::{Leased, Pool};
use super::token::Token;

const USER_AGENT: &str = concat!("cr-state-metrics/", env!("CARGO_PKG_VERSION"));

/// A response's body as it arrives, decompressed.
pub type Body = UnsyncBoxBody<Bytes, Error>;

type Sending = Pin<Box<dyn Future<Output = Result<Response<Body>, BoxError>> + Send>>;

pub struct Session {
    pub server: Uri,
    /// The namespace of the pod whose credentials these are, if they are a pod's.
    pub pod_namespace: Option<String>,
    /// That of the kubeconfig's context, or of the pod.
    pub default_namespace: String,
    token: Option<Token>,
    service: BoxCloneSyncService<Request<Full<Bytes>>, Response<Body>, BoxError>,
}

impl Session {
    /// Reads the credentials. Nothing is sent yet. A connection is pinged after
    /// `ping_limit` of silence.
    ///
    /// That happens on another thread, since a credential plugin may take any time, and
    /// kube panics if one prints a token that is not valid in a header.
    pub async fn open(
        credentials: Credentials,
        ping_limit: Duration,
        alarm: Alarm,
    ) -> Result<Self, CredentialsError> {
        let found = credentials.find()?;
        let plugin = plugin_of(&found.config.auth_info);
        let opening = spawn_blocking(move || Self::new(found, ping_limit, alarm));
        match opening.await {
            Ok(Err(CredentialsError::Unusable(kube::Error::Auth(why))))
                if !plugin.is_empty() =>
            {
                Err(PluginFailure::of(&why).by(&plugin))
            }
            Ok(opened) => opened,
            Err(_panic) => Err(PluginFailure::Token.by(&plugin)),
        }
    }

    fn new(
        found: Found,
        ping_limit: Duration,
        alarm: Alarm,
    ) -> Result<Self, CredentialsError> {
        let Found { mut config, pod_namespace } = found;
        config.headers.push((header::USER_AGENT, HeaderValue::from_static(USER_AGENT)));
        let identity = Identity::take(&mut config.auth_info)?;
        let token = Token::of(&config.auth_info)?;
        let other_login = if token.is_some() { None } else { config.auth_layer()? };
        let dialer = dial::dialer(&config, identity, alarm)?;
        let pool = Arc::new(Pool::new(dialer, config.cluster_url.clone(), ping_limit));
        let plugin = plugin_of(&config.auth_info);
        let service = ServiceBuilder::new()
            .layer(config.base_uri_layer())
            .layer(DecompressionLayer::new().gzip(!config.disable_compression))
            .option_layer(other_login)
            .layer(config.extra_headers_layer()?)
            .service_fn(move |request| pool.clone().send(request))
            .map_response(|response: Response<_>| response.map(boxed))
            // The plugin runs again when its token expires.
            .map_err(move |error: BoxError| match error.downcast_ref::<AuthError>() {
                Some(why) => PluginFailure::of(why).by(&plugin).into(),
                None => error,
            });
        let service = BoxCloneSyncService::new(service);
        Ok(Self {
            server: config.cluster_url,
            pod_namespace,
            default_namespace: config.default_namespace.trim().into(),
            token,
            service,
        })
    }

    /// Boxed, since the compiler cannot otherwise see that the future may move between
    /// threads.
    pub fn send(&self, mut request: Request<Vec<u8>>) -> Sending {
        if let Some(token) = &self.token {
            request.headers_mut().insert(header::AUTHORIZATION, token.header());
        }
        Box::pin(self.service.clone().oneshot(request.map(Full::from)))
    }
}

/// The program that gives a user's credentials; empty if there is none.
fn plugin_of(user: &AuthInfo) -> String {
    let of_provider = || user.auth_provider.as_ref()?.config.get("cmd-path").cloned();
    let command = user.exec.as_ref().and_then(|exec| exec.command.clone());
    command.or_else(of_provider).unwrap_or_default()
}

fn boxed(body: DecompressionBody<Leased>) -> Body {
    body.map_err(|error| Error::connection(&*error)).boxed_unsync()
}
