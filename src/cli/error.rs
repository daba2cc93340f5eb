//! Why flags that clap has accepted cannot be used. Every message names the flag.

use crate::commands;
use crate::config::{Scope, ScopeError};

/// What the parser of a flag's value said.
pub type Cause = Box<dyn std::error::Error + Send + Sync>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{flag} {text:?}: {why}")]
    Item { flag: &'static str, text: String, why: Cause },
    #[error("{flag} needs {other}")]
    Needs { flag: &'static str, other: &'static str },
    #[error("--routing-label gives `{0}` two keys; keep one")]
    TwoKeys(String),
    #[error(
        "--routing-default {0:?}: write NAME=VALUE, with the name of a --routing-label"
    )]
    RoutingDefault(String),
    #[error("--metric-allowlist and --metric-denylist exclude each other; give one")]
    AllowAndDeny,
    #[error("{0}: {1}")]
    Namespaces(&'static str, ScopeError),
    #[error("--namespaces-denylist leaves none of the namespaces to watch ({0})")]
    AllDenied(Scope),
    #[error("--api-timeout must be at least 2s")]
    ApiTimeout,
    #[error("--shard {index} is out of range: with --total-shards {total} it is at most {}", .total - 1)]
    Shard { index: u32, total: u32 },
    #[error("--pod and --pod-namespace go together; give both")]
    HalfNamedPod,
    #[error(
        "--scrape-timeout is longer than the interval, so Prometheus Operator would reject the monitor; shorten it, or set --scrape-interval"
    )]
    ScrapeTimeout,
    #[error(
        r#"{0}: {1}; write a JSON list, as in [{{"action":"labeldrop","regex":"pod"}}]"#
    )]
    Relabelings(&'static str, serde_json::Error),
}

impl From<Error> for commands::Error {
    fn from(error: Error) -> Self {
        Self::Usage(error.to_string())
    }
}
