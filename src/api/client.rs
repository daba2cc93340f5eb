//! Requests to the API server, each with our credentials and a deadline.

use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use http::{HeaderName, HeaderValue, Request, Response, StatusCode, header};
use http_body_util::combinators::UnsyncBoxBody;
use http_body_util::{BodyExt, Full, Limited};
use kube::client::ConfigExt;
use kube::core::Status;
use serde::de::DeserializeOwned;
use tokio::time::timeout;
use tower::util::BoxCloneSyncService;
use tower::{BoxError, ServiceBuilder, ServiceExt};
use tower_http::decompression::{DecompressionBody, DecompressionLayer};

use super::credentials::{Credentials, CredentialsError, Found};
use super::dial;
use super::error::Error;
use super::pool::{Leased, Pool};
use crate::status::Reason;

/// The most that is read of a response that is not streamed.
const MAX_BODY: usize = 64 << 20;

/// The longest wait for what a healthy server answers at once.
const PROMPT: Duration = Duration::from_secs(15);

const USER_AGENT: &str = concat!("cr-state-metrics/", env!("CARGO_PKG_VERSION"));

/// A response's body as it arrives, decompressed.
pub type Body = UnsyncBoxBody<Bytes, Error>;

type Sending = Pin<Box<dyn Future<Output = Result<Response<Body>, BoxError>> + Send>>;

/// Cheap to clone: all clones share their connections. A token that is read from a file is renewed.
#[derive(Clone)]
pub struct Client {
    service: Arc<BoxCloneSyncService<Request<Full<Bytes>>, Response<Body>, BoxError>>,
    /// The longest that the API server may stay silent.
    pub timeout: Duration,
    /// The namespace of the pod whose credentials these are, if they are a pod's.
    pub pod_namespace: Option<String>,
}

impl Client {
    /// Reads the credentials. Nothing is sent yet.
    pub async fn new(credentials: &Credentials, timeout: Duration) -> Result<Self, CredentialsError> {
        let Found { mut config, pod_namespace } = credentials.find().await?;
        config.headers.push((header::USER_AGENT, HeaderValue::from_static(USER_AGENT)));
        // A ping goes out after this much silence, and has as long again, so a dead connection is found
        // within the timeout.
        let ping_limit = PROMPT.min(timeout / 2);
        let pool = Arc::new(Pool::new(dial::dialer(&config)?, config.cluster_url.clone(), ping_limit));
        let service = ServiceBuilder::new()
            .layer(config.base_uri_layer())
            .layer(DecompressionLayer::new().gzip(!config.disable_compression))
            .option_layer(config.auth_layer()?)
            .layer(config.extra_headers_layer()?)
            .service_fn(move |request| pool.clone().send(request))
            .map_response(|response: Response<_>| response.map(boxed));
        Ok(Self { service: Arc::new(BoxCloneSyncService::new(service)), timeout, pod_namespace })
    }

    /// The client of a subcommand, which makes only requests that are answered at once.
    pub async fn for_command(credentials: &Credentials) -> Result<Self, CredentialsError> {
        Self::new(credentials, 2 * PROMPT).await
    }

    /// The longest wait for an answer that takes the server no work.
    pub fn prompt(&self) -> Duration {
        self.timeout.min(PROMPT)
    }

    /// A response that is a success, or `304 Not Modified`. `patience` bounds the wait for its head.
    pub async fn get(
        &self,
        uri: &str,
        headers: &[(HeaderName, &str)],
        patience: Duration,
    ) -> Result<Response<Body>, Error> {
        let mut request = Request::get(uri);
        for (name, value) in headers {
            request = request.header(name, *value);
        }
        self.send(request.body(Vec::new()).map_err(unsendable)?, patience).await
    }

    /// The JSON at a path.
    pub async fn read<T: DeserializeOwned>(&self, uri: &str) -> Result<T, Error> {
        let response = self.get(uri, &[], self.prompt()).await?;
        self.json(response).await
    }

    /// Sends a request that `kube::core::Request` has built, and reads the JSON that answers it.
    pub async fn call<T: DeserializeOwned>(
        &self,
        request: Result<Request<Vec<u8>>, kube::core::request::Error>,
    ) -> Result<T, Error> {
        let response = self.send(request.map_err(unsendable)?, PROMPT).await?;
        self.json(response).await
    }

    /// Reads the whole of a response.
    pub async fn json<T: DeserializeOwned>(&self, response: Response<Body>) -> Result<T, Error> {
        let whole = Limited::new(response.into_body(), MAX_BODY).collect();
        let read = timeout(self.prompt(), whole).await.map_err(|_| Error::silence(self.prompt()))?;
        let body = read
            .map_err(|error| error.downcast_ref().cloned().unwrap_or_else(|| Error::connection(&*error)))?;
        serde_json::from_slice(&body.to_bytes()).map_err(|error| Error::decode(&error))
    }

    /// Not part of `send`, where the compiler cannot see that the future may move between threads.
    fn start(&self, request: Request<Vec<u8>>) -> Sending {
        Box::pin((*self.service).clone().oneshot(request.map(Full::from)))
    }

    async fn send(&self, request: Request<Vec<u8>>, patience: Duration) -> Result<Response<Body>, Error> {
        let sending = self.start(request);
        let sent = timeout(patience, sending).await.map_err(|_| Error::silence(patience))?;
        let response = sent.map_err(|error| Error::connection(&*error))?;
        let code = response.status();
        if code.is_success() || code == StatusCode::NOT_MODIFIED {
            return Ok(response);
        }
        let retry_after = response.headers().get(header::RETRY_AFTER);
        let seconds = retry_after.and_then(|value| value.to_str().ok()?.parse().ok());
        let mut answer: Status = self.json(response).await.unwrap_or_default();
        answer.code = code.as_u16();
        Err(Error { retry_after: seconds.map(Duration::from_secs), ..Error::refusal(answer) })
    }
}

fn boxed(body: DecompressionBody<Leased>) -> Body {
    body.map_err(|error| Error::connection(&*error)).boxed_unsync()
}

fn unsendable(why: impl std::fmt::Display) -> Error {
    Error::new(Reason::BadRequest, format!("the request cannot be made: {why}"))
}
