//! Why a request failed, in a word for the counters and a sentence for the log.

use std::time::Duration;

use kube::client::{AuthError, RustlsTlsError};
use kube::config::{InClusterError, KubeconfigError};
use kube::core::Status;

use super::identity::IdentityError;
use crate::status::Reason;

/// The most of the API server's own message that is quoted.
const MAX_QUOTE: usize = 400;

/// A failed request. Its text holds nothing of an object, and names no kind: the caller
/// adds that.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub reason: Reason,
    pub message: String,
    /// How long the server asked us to wait.
    pub retry_after: Option<Duration>,
    /// What the server answered, if it did.
    pub answer: Option<Box<Status>>,
}

impl Error {
    pub fn new(reason: Reason, message: impl Into<String>) -> Self {
        Self { reason, message: message.into(), retry_after: None, answer: None }
    }

    /// Names the innermost cause, which is the one that says something.
    pub fn connection(error: &dyn std::error::Error) -> Self {
        let causes = std::iter::successors(Some(error), |error| error.source());
        let cause = causes.last().unwrap_or(error);
        Self::new(
            Reason::Connection,
            format!("the connection to the API server failed: {cause}"),
        )
    }

    /// Says where the JSON went wrong, and nothing of what it holds.
    pub fn decode(error: &serde_json::Error) -> Self {
        Self::decode_at(error.column())
    }

    pub fn decode_at(byte: usize) -> Self {
        Self::new(
            Reason::Decode,
            format!("the API server's answer cannot be read at byte {byte}"),
        )
    }

    pub fn silence(limit: Duration) -> Self {
        Self::new(Reason::Timeout, format!("the API server was silent for {limit:?}"))
    }

    /// Whether Priority and Fairness has turned the request away. Its answer is no Status, as
    /// that of a cache that is not ready is.
    pub fn is_busy(&self) -> bool {
        let is_plain = |answer: &Status| {
            answer.message.is_empty() || answer.message.starts_with("Too many requests")
        };
        self.reason == Reason::Throttled && self.answer.as_deref().is_some_and(is_plain)
    }

    /// A refusal, from a response or from a watch's `ERROR` event.
    pub fn refusal(answer: Status) -> Self {
        let reason = match answer.code {
            401 => Reason::Unauthorized,
            403 => Reason::Forbidden,
            404 => Reason::NotFound,
            410 => Reason::Expired,
            429 => Reason::Throttled,
            400 | 405 | 422 => Reason::BadRequest,
            _ => Reason::ServerError,
        };
        let quote = &answer.message[..answer.message.floor_char_boundary(MAX_QUOTE)];
        let message = match reason {
            Reason::Forbidden => {
                "forbidden; `cr-state-metrics rbac` prints the Role that is needed".into()
            }
            Reason::NotFound => "the API server does not serve it".into(),
            _ => format!("the API server answered {}: {quote}", answer.code),
        };
        Self { reason, message, retry_after: None, answer: Some(Box::new(answer)) }
    }
}

/// Why no request can be made at all. No message quotes a secret.
#[derive(Debug, thiserror::Error)]
pub enum CredentialsError {
    #[error("--apiserver: write a URL such as https://host:6443")]
    Url,
    #[error(
        "cannot use the pod's credentials: {0}; mount the ServiceAccount's token, or pass --kubeconfig"
    )]
    Pod(#[from] InClusterError),
    #[error("cannot use the kubeconfig: {0}; see --kubeconfig and --context")]
    Kubeconfig(String),
    #[error("cannot use the cluster's credentials: {0}")]
    Unusable(kube::Error),
    #[error(
        "cannot use the kubeconfig's `tls-server-name` {0:?}; write a host name or an address"
    )]
    ServerName(String),
    #[error(
        "cannot use the proxy: its URL must start with http://, https:// or socks5://"
    )]
    Proxy,
    #[error("cannot use the cluster's credentials: {0} {1}")]
    Token(String, TokenError),
    #[error("cannot use the kubeconfig's client certificate: {0}")]
    Certificate(#[from] IdentityError),
    #[error("the kubeconfig's credential plugin {command:?} {failure}")]
    Plugin { command: String, failure: PluginFailure },
    #[error(
        "the kubeconfig now names another server, {0}; restart to watch that, or pass --context"
    )]
    OtherCluster(String),
}

/// How a credential plugin failed. kube's own errors quote what it printed, which may
/// hold a token, so none of their text is kept.
#[derive(Debug, thiserror::Error)]
pub enum PluginFailure {
    #[error("cannot be started: {0}")]
    Start(std::io::ErrorKind),
    #[error("failed with {0}; run it by hand to see why")]
    Exit(std::process::ExitStatus),
    #[error("printed no valid ExecCredential; run it by hand to see what it prints")]
    Output,
    #[error("printed a token with a line break; its token must be one line")]
    Token,
}

impl PluginFailure {
    pub(super) fn of(error: &AuthError) -> Self {
        match error {
            AuthError::AuthExecStart(why) => Self::Start(why.kind()),
            AuthError::MissingCommand => Self::Start(std::io::ErrorKind::InvalidFilename),
            AuthError::AuthExecRun { out, .. } => Self::Exit(out.status),
            _ => Self::Output,
        }
    }

    pub(super) fn by(self, command: &str) -> CredentialsError {
        CredentialsError::Plugin { command: command.into(), failure: self }
    }
}

impl From<kube::Error> for CredentialsError {
    fn from(error: kube::Error) -> Self {
        match error {
            // Only a plugin's key reaches kube, whose error may quote a line of it.
            kube::Error::RustlsTls(RustlsTlsError::InvalidIdentityPem(_)) => {
                IdentityError::PluginNotPem.into()
            }
            error => Self::Unusable(error),
        }
    }
}

impl From<KubeconfigError> for CredentialsError {
    fn from(error: KubeconfigError) -> Self {
        Self::Kubeconfig(match error {
            // The parser's message may quote the file, which holds secrets.
            KubeconfigError::Parse(why) => match why.location() {
                Some(at) => {
                    format!("it is invalid at line {}, column {}", at.line(), at.column())
                }
                None => "it is not valid YAML".into(),
            },
            error => error.to_string(),
        })
    }
}

/// What is wrong with a token, without quoting it.
#[derive(Debug, thiserror::Error)]
pub enum TokenError {
    #[error("cannot be read: {0}")]
    Unreadable(std::io::Error),
    #[error("is empty")]
    Empty,
    #[error("has a line break or a control character in it; write it on one line")]
    NotOneLine,
}
