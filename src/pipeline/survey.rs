//! Lists once what the server would watch, for a subcommand.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use super::intake::Intake;
use super::list_queue::{Lane, Progress};
use super::listing::Listing;
use super::plan::{Cluster, Plan};
use super::query::Query;
use super::settings::{Settings, Shard, Sharding, Strategy};
use super::sink::{Cause, Change, Sink};
use super::{Context, missing_namespaces};
use crate::api::{Backoff, Client, jittered};
use crate::cluster::Catalog;
use crate::config::Kinds;
use crate::object::{Projection, Value};
use crate::rules::Metrics;
use crate::status::Reason;
use crate::turns::TimeShare;

/// How often a list is made that fails in a way that passes, and the longest wait between
/// two.
const ATTEMPTS: u32 = 6;
const MAX_WAIT: Duration = Duration::from_secs(4);

/// Cheap to clone. All clones share the limit on lists under way.
#[derive(Clone)]
pub struct Survey(Arc<Context>);

impl Survey {
    pub fn new(client: Client, settings: Settings) -> Self {
        let (registry, status, telemetry) = Default::default();
        Self(Context::new(client, settings, registry, status, telemetry))
    }

    pub fn settings(&self) -> &Settings {
        &self.0.settings
    }

    /// The lists that a plan comes to, each with its table's metrics, and the entries
    /// that match no kind.
    pub fn queries(
        &self,
        plan: &Plan,
        catalog: &Catalog,
        selected: Option<&BTreeSet<String>>,
    ) -> (Vec<(Query, Metrics)>, Vec<Kinds>) {
        let resolved = plan.resolve(
            self.settings(),
            &Cluster { catalog, selected, shard: self.shard() },
        );
        let mut queries = Vec::new();
        for spec in resolved.wanted.values().flat_map(|wanted| &wanted.specs) {
            queries.extend(spec.within.iter().map(|within| {
                (Query::of(&spec.kind, &spec.recipe, within), spec.recipe.metrics.clone())
            }));
        }
        (queries, resolved.unmatched.into_iter().cloned().collect())
    }

    /// Those of a plan's namespaces that are known not to exist. Their lists look like
    /// empty ones.
    pub async fn missing_namespaces(&self, plan: &Plan) -> Vec<String> {
        let mut missing = Vec::new();
        for name in plan.listed_namespaces(self.settings()) {
            if missing_namespaces::is_missing(&self.0.client, &name).await {
                missing.push(name);
            }
        }
        missing
    }

    /// There is no pod to take a shard from.
    pub fn shard(&self) -> Shard {
        match self.settings().sharding {
            Sharding::Fixed(shard) => shard,
            Sharding::Pod { .. } => Shard { index: 0, total: 1 },
        }
    }

    /// Shows `visit` each whole object, more than once if the list has to be made again.
    /// The error says what could not be listed, and why.
    pub async fn list(
        &self,
        query: Query,
        visit: impl FnMut(&Value) + Send,
    ) -> Result<(), String> {
        let context = &*self.0;
        let strategy = if context.settings.strategy == Strategy::Pages {
            Strategy::Pages
        } else {
            Strategy::Cache
        };
        let counters = context.status.counters(&query.kind);
        let status = Arc::new(context.status.watches.add(query.report()));
        let sink = Visitor { projection: Projection::everything(), visit };
        let mut intake = Intake::new(query, sink, counters.clone(), status);
        let mut backoff = Backoff::default();
        loop {
            let place =
                context.lists.enter(&intake.query.kind.gvk.group, Lane::Usual).await;
            let listing = Listing {
                context,
                intake: &mut intake,
                cause: Cause::FirstList,
                progress: &Progress::default(),
            };
            let Err(error) = listing.run(strategy, "").await else { break };
            drop(place);
            let wait = jittered(backoff.next(MAX_WAIT))
                .max(error.retry_after.unwrap_or_default().min(MAX_WAIT));
            if !matches!(error.reason, Reason::Throttled | Reason::Expired)
                || backoff.attempts() == ATTEMPTS
            {
                let why = if error.reason == Reason::Forbidden {
                    "forbidden"
                } else {
                    &error.message
                };
                return Err(format!("cannot list {}: {why}", intake.query));
            }
            tokio::time::sleep(wait).await;
        }
        let errors = counters.counts().errors;
        if errors[Reason::EventTooLarge as usize] + errors[Reason::Decode as usize] > 0 {
            return Err(format!(
                "cannot read all of {}: an object is malformed, or passes --max-event-bytes",
                intake.query
            ));
        }
        Ok(())
    }
}

struct Visitor<F> {
    projection: Projection,
    visit: F,
}

impl<F: FnMut(&Value)> Sink for Visitor<F> {
    fn projection(&self) -> &Projection {
        &self.projection
    }

    fn apply(&mut self, change: Change<'_>, _: Cause) {
        if let Change::Put(object, _) = change {
            (self.visit)(&object);
        }
    }

    async fn flush(&mut self, _: &mut TimeShare) {}
}
