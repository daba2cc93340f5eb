//! Keeps the registry in step with the API server.
//!
//! The `supervisor` decides which watches run. Each is a `reflector`, which lists and
//! follows one kind in one namespace or in all, and hands the objects to a `sink`.
//!
//! A watch is reported live only once its rows are in a published snapshot, and is
//! reported down before they are removed. So a response never lacks series without
//! `cr_state_metrics_watch_up` saying why.

mod cluster_sets;
mod departures;
mod destination;
mod diff;
mod discovery;
mod event;
mod feed;
mod filling;
mod following;
mod forbidden;
mod guest;
mod guests;
mod inheritance;
mod intake;
mod list_queue;
mod listing;
mod lodging;
mod metric_sets;
mod missing_namespaces;
mod namespaces;
mod plan;
mod query;
mod recovery;
mod reflector;
mod rows;
mod settings;
mod shard;
mod sink;
mod skim;
mod slot;
mod supervisor;
mod survey;
mod unmatched;
mod wire;

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::sleep;

pub use crate::registry::Quota;
pub use plan::Plan;
pub use query::Query;
pub use settings::{SetSettings, Settings, Shard, Sharding, Strategy};
pub use survey::Survey;

use crate::api::Client;
use crate::history::Histories;
use crate::registry::Registry;
use crate::status::Status;
use crate::teams::Teams;
use crate::telemetry::Telemetry;

/// A scrape that cannot wait for its changes gets the last snapshot, which must not be
/// older than this.
const MAX_SNAPSHOT_AGE: Duration = Duration::from_secs(30);

const LIMITS_INTERVAL: Duration = Duration::from_secs(2);

/// What all the watches share.
struct Context {
    client: Client,
    settings: Settings,
    registry: Arc<Registry>,
    status: Arc<Status>,
    telemetry: Arc<Telemetry>,
    lists: list_queue::ListQueue,
    forbidden: forbidden::Forbidden,
    histories: Histories,
    departures: departures::Departures,
    teams: Teams,
}

impl Context {
    fn new(
        client: Client,
        settings: Settings,
        registry: Arc<Registry>,
        status: Arc<Status>,
        telemetry: Arc<Telemetry>,
    ) -> Arc<Self> {
        let (lists, forbidden, histories, departures, teams) = Default::default();
        Arc::new(Self {
            client,
            settings,
            registry,
            status,
            telemetry,
            lists,
            forbidden,
            histories,
            departures,
            teams,
        })
    }
}

/// Runs until it is dropped, following each plan that it is sent.
pub async fn run(
    client: Client,
    settings: Settings,
    plans: watch::Receiver<Plan>,
    registry: Arc<Registry>,
    status: Arc<Status>,
    telemetry: Arc<Telemetry>,
) {
    let context = Context::new(client, settings, registry, status, telemetry);
    tokio::spawn(keep_beat(context.status.clone()));
    tokio::spawn(keep_recent(context.registry.clone()));
    tokio::spawn(review_limits(context.registry.clone()));
    tokio::spawn(missing_namespaces::follow(context.clone(), plans.clone()));
    if context.settings.rules.inherit_from_namespace {
        inheritance::follow(&context);
    }
    if context.settings.rules.history {
        let own = context.clone();
        tokio::spawn(async move { own.histories.run(&own.registry).await });
        tokio::spawn(departures::look_into(context.clone()));
    }
    if let Some(sets) = &context.settings.metric_sets {
        context.registry.write().await.set_quota(sets.quota);
        let own = context.clone();
        tokio::spawn(async move { own.teams.write_statuses(&own.client).await });
    }
    tokio::join!(supervisor::run(context.clone(), plans), context.forbidden.log());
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
        }
    }
}
