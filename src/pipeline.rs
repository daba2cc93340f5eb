//! Decides which tables exist, and hands each object with its verdict to the consumers.
//!
//! The `supervisor` turns the config and what the cluster has into a `plan`. Each kind
//! has a `slot` of tables, each table is a `feed` with its watches, and each watch ends in
//! a `sink`.
//!
//! A watch is reported live only once its rows are in a published snapshot, and is
//! reported down before they are removed. So a response never lacks series without
//! `cr_state_metrics_watch_up` saying why.

mod diff;
mod feed;
mod heartbeats;
mod plan;
mod rows;
mod settings;
mod sink;
mod slot;
mod supervisor;
mod unmatched;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::sleep;

pub use plan::{Cluster, Plan};
pub use settings::{SetSettings, Settings};

use crate::api::Client;
use crate::object::Projection;
use crate::problems::Problems;
use crate::reflector::{Change, ListWatch, Mirror, Query, Task};
use crate::registry::Registry;
use crate::rules::Options;
use crate::status::Status;
use crate::telemetry::Telemetry;

/// A scrape that cannot wait for its changes gets the last snapshot, which must not be
/// older than this.
const MAX_SNAPSHOT_AGE: Duration = Duration::from_secs(30);

const LIMITS_INTERVAL: Duration = Duration::from_secs(2);

/// Runs until it is dropped, following each plan that it is sent.
pub async fn run(
    client: Client,
    settings: Settings,
    plans: watch::Receiver<Plan>,
    registry: Arc<Registry>,
    problems: Arc<Problems>,
    status: Arc<Status>,
    telemetry: Arc<Telemetry>,
) {
    let api = ListWatch::new(client, settings.listing(), status.clone());
    tokio::spawn(keep_beat(status));
    tokio::spawn(keep_recent(registry.clone()));
    tokio::spawn(review_limits(registry.clone()));
    let options = &settings.rules;
    registry.write().await.inherit_by_default(options.routing_defaults.clone());
    problems.start(options, registry.clone());
    let _owners = options.inherit_from_namespace.then(|| {
        follow_owners(&api, options.clone(), registry.clone(), problems.clone())
    });
    supervisor::run(
        api,
        settings,
        plans,
        registry,
        problems,
        telemetry.discovery_errors.clone(),
    )
    .await;
}

/// Follows the namespaces' routing labels. Like any other watch, it holds up the start
/// until it has listed.
fn follow_owners(
    api: &Arc<ListWatch>,
    options: Options,
    registry: Arc<Registry>,
    problems: Arc<Problems>,
) -> Task {
    let mut projection = Projection::identity();
    for label in &options.routing_labels {
        label.project(&mut projection);
    }
    let read = move |namespace: &Change| options.routing_of(namespace.object());
    let mirror = Mirror::new(projection, read, move |changes, _| {
        let (registry, problems) = (registry.clone(), problems.clone());
        async move {
            let mut store = registry.write().await;
            let changes = changes.into_iter().map(|(key, labels)| {
                (key.name().to_string(), labels.unwrap_or_default())
            });
            let changes = BTreeMap::from_iter(changes);
            for (name, labels) in &changes {
                problems.graph().set_namespace(name, labels.clone());
            }
            store.inherit(changes);
            problems.write(&mut store);
        }
    });
    api.watch(Query::namespaces(""), mirror, true)
}

async fn keep_beat(status: Arc<Status>) {
    loop {
        status.awake.beat();
        status.watches.review();
        sleep(Duration::from_secs(1)).await;
    }
}

async fn keep_recent(registry: Arc<Registry>) {
    loop {
        sleep(MAX_SNAPSHOT_AGE).await;
        registry.publish().await;
    }
}

async fn review_limits(registry: Arc<Registry>) {
    loop {
        sleep(LIMITS_INTERVAL).await;
        let is_at_a_limit = registry.read().await.is_at_a_limit();
        if is_at_a_limit {
            registry.write().await.review_limits();
            // The text of what was cut is freed only by a publication.
            registry.publish().await;
        }
    }
}
