//! Requests to the API server, each with our credentials and a deadline.

use std::sync::Arc;
use std::time::Duration;

use http::{HeaderName, Request, Response, StatusCode, header};
use http_body_util::{BodyExt, Limited};
use kube::core::Status;
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use super::credentials::Credentials;
use super::error::{CredentialsError, Error};
use super::nap::Alarm;
use super::renewal::Renewable;
use super::session::Body;
use crate::status::Reason;

/// The most that is read of a response that is not streamed.
const MAX_BODY: usize = 64 << 20;

/// The longest wait for what a healthy server answers at once.
const PROMPT: Duration = Duration::from_secs(15);

/// Cheap to clone: all clones share their credentials and their connections.
#[derive(Clone)]
pub struct Client {
    login: Arc<Renewable>,
    /// The longest that the API server may stay silent.
    pub timeout: Duration,
    /// The namespace of the pod whose credentials these are, if they are a pod's.
    pub pod_namespace: Option<String>,
}

impl Client {
    /// Reads the credentials. Nothing is sent yet.
    pub async fn new(
        credentials: &Credentials,
        timeout: Duration,
    ) -> Result<Self, CredentialsError> {
        // A ping goes out after this much silence, and has as long again, so a dead
        // connection is found within the timeout.
        let ping_limit = PROMPT.min(timeout / 2);
        let login = Arc::new(Renewable::open(credentials.clone(), ping_limit).await?);
        let pod_namespace = login.session.load().pod_namespace.clone();
        Ok(Self { login, timeout, pod_namespace })
    }

    /// The client of a subcommand, which makes only requests that are answered at once.
    pub async fn for_command(
        credentials: &Credentials,
    ) -> Result<Self, CredentialsError> {
        Self::new(credentials, 2 * PROMPT).await
    }

    /// The namespace in which kubectl would look if it were given none.
    pub fn default_namespace(&self) -> String {
        self.login.session.load().default_namespace.clone()
    }

    /// For those who need what has arrived to be read now.
    pub fn alarm(&self) -> &Alarm {
        &self.login.alarm
    }

    /// The longest wait for an answer that takes the server no work.
    pub fn prompt(&self) -> Duration {
        self.timeout.min(PROMPT)
    }

    /// A response that is a success, or `304 Not Modified`. `patience` bounds the wait
    /// for its head.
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

    /// Sends a request that `kube::core::Request` has built, and reads the JSON that
    /// answers it.
    pub async fn call<T: DeserializeOwned>(
        &self,
        request: Result<Request<Vec<u8>>, kube::core::request::Error>,
    ) -> Result<T, Error> {
        let response = self.send(request.map_err(unsendable)?, PROMPT).await?;
        self.json(response).await
    }

    /// Reads the whole of a response.
    pub async fn json<T: DeserializeOwned>(
        &self,
        response: Response<Body>,
    ) -> Result<T, Error> {
        let whole = Limited::new(response.into_body(), MAX_BODY).collect();
        let read = timeout(self.prompt(), whole)
            .await
            .map_err(|_| Error::silence(self.prompt()))?;
        let body = read.map_err(|error| {
            error.downcast_ref().cloned().unwrap_or_else(|| Error::connection(&*error))
        })?;
        serde_json::from_slice(&body.to_bytes()).map_err(|error| Error::decode(&error))
    }

    async fn send(
        &self,
        request: Request<Vec<u8>>,
        patience: Duration,
    ) -> Result<Response<Body>, Error> {
        self.alarm().ring();
        let sending = self.login.session.load().send(request);
        let sent =
            timeout(patience, sending).await.map_err(|_| Error::silence(patience))?;
        let response =
            sent.map_err(|error| Error::connection(&*error)).inspect_err(|error| {
                // The cluster's CA may have been rotated.
                if error.message.contains("certificate") {
                    self.login.clone().renew();
                }
            })?;
        let code = response.status();
        if code.is_success() || code == StatusCode::NOT_MODIFIED {
            return Ok(response);
        }
        if code == StatusCode::UNAUTHORIZED {
            self.login.clone().renew();
        }
        let retry_after = response.headers().get(header::RETRY_AFTER);
        let seconds = retry_after.and_then(|value| value.to_str().ok()?.parse().ok());
        let mut answer: Status = self.json(response).await.unwrap_or_default();
        answer.code = code.as_u16();
        Err(Error {
            retry_after: seconds.map(Duration::from_secs),
            ..Error::refusal(answer)
        })
    }
}

fn unsendable(why: impl std::fmt::Display) -> Error {
    Error::new(Reason::BadRequest, format!("the request cannot be made: {why}"))
}
