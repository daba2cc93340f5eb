//! Keeps the registry in step with the API server: discovery, the list/watch loop, and which watches run.
//!
//! A watch is reported live only once its rows are in a published snapshot, and is reported down before
//! they are removed. So a response never lacks series without `cr_state_metrics_watch_up` saying why.

mod discovery;
mod event;
mod following;
mod kind;
mod listing;
mod load;
mod namespaces;
mod plan;
mod reflector;
mod rows;
mod shard;
mod supervisor;
mod wire;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Semaphore, watch};

pub use discovery::Catalog;
pub use listing::Strategy;
pub use plan::Plan;
pub use shard::{Shard, Sharding};

use crate::config::{Namespace, Selector};
use crate::registry::Registry;
use crate::rules;
use crate::status::Status;
use crate::telemetry::Telemetry;

const MAX_SNAPSHOT_AGE: Duration = Duration::from_secs(30);

/// What stays the same while the process runs.
pub struct Settings {
    pub rules: rules::Options,
    pub label_selector: Selector,
    pub field_selector: Selector,
    pub denied_namespaces: BTreeSet<Namespace>,
    pub namespace_selector: Option<Selector>,
    pub sharding: Sharding,
    pub strategy: Strategy,
    pub page_size: u32,
    /// The longest that the API server may stay silent. Watches are asked to end sooner.
    pub timeout: Duration,
    pub max_event_bytes: usize,
    pub max_series: Option<usize>,
}

struct Context {
    api: crate::api::Client,
    settings: Settings,
    registry: Arc<Registry>,
    status: Arc<Status>,
    telemetry: Arc<Telemetry>,
    /// Bounds the lists under way, and with them memory here and in the API server.
    lists: Semaphore,
}

/// Runs until it is dropped, following each plan that it is sent.
pub async fn run(
    api: crate::api::Client,
    settings: Settings,
    plans: watch::Receiver<Plan>,
    registry: Arc<Registry>,
    status: Arc<Status>,
    telemetry: Arc<Telemetry>,
) {
    let context = Context { api, settings, registry, status, telemetry, lists: Semaphore::new(4) };
    let context = Arc::new(context);
    // A scrape that cannot wait for its changes gets the last snapshot, which must not be old.
    let keep_recent = async {
        loop {
            tokio::time::sleep(MAX_SNAPSHOT_AGE).await;
            context.registry.publish().await;
        }
    };
    tokio::join!(supervisor::run(context.clone(), plans), keep_recent);
}
