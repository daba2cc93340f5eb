//! GET requests to the API server, each with a deadline, and what their failures mean.

use std::time::Duration;

use http::{HeaderName, Request, Response, StatusCode, header};
use http_body_util::{BodyExt, Limited};
use kube::client::Body;
use serde::de::DeserializeOwned;

use crate::status::Reason;

/// The most that is read of a response that is not streamed.
const MAX_BODY: usize = 64 << 20;

/// The longest wait for what a healthy server answers at once.
const PROMPT: Duration = Duration::from_secs(15);

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    pub reason: Reason,
    pub message: String,
    pub retry_after: Option<Duration>,
}

impl Failure {
    pub fn new(reason: Reason, message: impl Into<String>) -> Self {
        Self { reason, message: message.into(), retry_after: None }
    }

    pub fn connection(error: &dyn std::error::Error) -> Self {
        let cause = std::iter::successors(Some(error), |error| error.source()).last().unwrap_or(error);
        Self::new(Reason::Connection, format!("the connection to the API server failed: {cause}"))
    }

    /// Says where the JSON went wrong, and nothing of what it holds.
    pub fn decode(error: &serde_json::Error) -> Self {
        Self::new(
            Reason::Decode,
            format!("the API server's answer cannot be read at byte {}", error.column()),
        )
    }

    pub fn silence(limit: Duration) -> Self {
        Self::new(Reason::Timeout, format!("the API server was silent for {limit:?}"))
    }

    pub fn status(code: u16, message: &str) -> Self {
        let reason = match code {
            401 => Reason::Unauthorized,
            403 => {
                let advice = "`cr-state-metrics rbac` prints the Role that is needed";
                return Self::new(Reason::Forbidden, format!("forbidden; {advice}"));
            }
            404 => return Self::new(Reason::NotFound, "the API server does not serve it"),
            410 => Reason::Expired,
            429 => Reason::Throttled,
            400 | 405 | 422 => Reason::BadRequest,
            _ => Reason::ServerError,
        };
        Self::new(
            reason,
            format!("the API server answered {code}: {}", &message[..message.floor_char_boundary(400)]),
        )
    }
}

#[derive(Clone)]
pub struct Api {
    pub client: kube::Client,
    pub timeout: Duration,
}

impl Api {
    pub fn prompt(&self) -> Duration {
        self.timeout.min(PROMPT)
    }

    /// A response that is a success, or `304 Not Modified`. `patience` bounds the wait for its head.
    pub async fn get(
        &self,
        uri: &str,
        headers: &[(HeaderName, &str)],
        patience: Duration,
    ) -> Result<Response<Body>, Failure> {
        let request =
            headers.iter().fold(Request::get(uri), |request, (name, value)| request.header(name, *value));
        let request =
            request.body(Body::from(Vec::new())).map_err(|error| Failure::status(400, &error.to_string()))?;
        let sent = tokio::time::timeout(patience, self.client.send(request)).await;
        let response =
            sent.map_err(|_| Failure::silence(patience))?.map_err(|error| Failure::connection(&error))?;
        if response.status().is_success() || response.status() == StatusCode::NOT_MODIFIED {
            return Ok(response);
        }
        let code = response.status().as_u16();
        let seconds =
            response.headers().get(header::RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse().ok());
        let status: kube::core::Status = self.json(response).await.unwrap_or_default();
        Err(Failure {
            retry_after: seconds.map(Duration::from_secs),
            ..Failure::status(code, &status.message)
        })
    }

    pub async fn json<T: DeserializeOwned>(&self, response: Response<Body>) -> Result<T, Failure> {
        let body =
            tokio::time::timeout(self.prompt(), Limited::new(response.into_body(), MAX_BODY).collect()).await;
        let body = body
            .map_err(|_| Failure::silence(self.prompt()))?
            .map_err(|error| Failure::connection(&*error))?;
        serde_json::from_slice(&body.to_bytes()).map_err(|error| Failure::decode(&error))
    }
}
