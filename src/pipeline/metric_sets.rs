//! Watches the MetricSets of the watched namespaces, and the ClusterMetricSets.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::Context;
use super::query::Query;
use super::reflector::{Reflector, Task};
use super::sink::{Cause, Change, Sink};
use crate::config::Scope;
use crate::kind::Within;
use crate::object::Projection;
use crate::status::State;
use crate::teams::kind_of;
use crate::turns::TimeShare;

/// How long the first watches wait for the sets, which their first lists can then fill.
const PATIENCE: Duration = Duration::from_secs(3);

/// By whether it is of ClusterMetricSets, and where it is.
#[derive(Default)]
pub struct SetWatches(BTreeMap<(bool, Within), Task>);

impl SetWatches {
    /// Starts and stops watches until they cover a scope. The first time, it waits a
    /// moment for their lists.
    pub async fn follow(&mut self, context: &Arc<Context>, scope: &Scope) {
        let Some(settings) = &context.settings.metric_sets else { return };
        let denied = &context.settings.denied_namespaces;
        let places: Vec<Within> = match scope {
            Scope::All => vec![Within::Cluster],
            Scope::Only(names) => names
                .difference(denied)
                .map(|name| Within::Namespace(name.to_string()))
                .collect(),
        };
        let wanted: BTreeSet<(bool, Within)> = places
            .into_iter()
            .map(|within| (false, within))
            .chain([(true, Within::Cluster)])
            .collect();
        let deadline =
            Instant::now() + if self.0.is_empty() { PATIENCE } else { Duration::ZERO };
        self.0.retain(|place, _| wanted.contains(place));
        for (is_cluster_scoped, within) in wanted {
            self.0.entry((is_cluster_scoped, within.clone())).or_insert_with(|| {
                let others = denied.iter().filter(|_| !is_cluster_scoped);
                let query = Query {
                    kind: kind_of(is_cluster_scoped),
                    within,
                    label_selector: settings.selector.to_string(),
                    only_metadata: false,
                    field_selector: others
                        .map(|name| format!("metadata.namespace!={name}"))
                        .collect::<Vec<_>>()
                        .join(","),
                };
                let status = Arc::new(context.status.watches.add(query.report()));
                let sink = Sets {
                    context: context.clone(),
                    projection: Projection::identity(),
                    seen: BTreeMap::new(),
                };
                Reflector::new(context.clone(), query, sink, status)
                    .spawn_with(Reflector::run)
            });
        }
        while Instant::now() < deadline
            && self.0.values().any(|task| task.status.state() == State::Listing)
        {
            sleep(PATIENCE / 100).await;
        }
    }
}

/// The last known sets stay in use while their watch is down: that is no sign that they
/// are gone.
struct Sets {
    context: Arc<Context>,
    projection: Projection,
    /// By namespace and name, whether the latest list had it.
    seen: BTreeMap<(String, String), bool>,
}

impl Sink for Sets {
    fn projection(&self) -> &Projection {
        &self.projection
    }

    async fn begin_list(&mut self) {
        for is_seen in self.seen.values_mut() {
            *is_seen = false;
        }
    }

    fn apply(&mut self, change: Change<'_>, _: Cause) {
        let (teams, object) = (&self.context.teams, change.object());
        let (namespace, name) = (object.meta("namespace"), object.meta("name"));
        match &change {
            Change::Put(_, json) => teams.put(namespace, name, Some(json)),
            Change::Unreadable(_) => teams.put(namespace, name, None),
            Change::Delete(_) => {
                self.seen.remove(&(namespace.into(), name.into()));
                return teams.remove(namespace, name);
            }
        }
        self.seen.insert((namespace.into(), name.into()), true);
    }

    async fn flush(&mut self, _: &mut TimeShare) {}

    async fn end_list(&mut self) {
        for ((namespace, name), _) in self.seen.extract_if(.., |_, is_seen| !*is_seen) {
            self.context.teams.remove(&namespace, &name);
        }
    }

    fn objects(&self) -> usize {
        self.seen.len()
    }
}

impl Drop for Sets {
    fn drop(&mut self) {
        for (namespace, name) in self.seen.keys() {
            self.context.teams.remove(namespace, name);
        }
    }
}
