//! Watches the MetricSets of the watched namespaces, and the ClusterMetricSets.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::Teams;
use super::crds::kind_of;
use crate::config::{Namespace, Scope, Selector};
use crate::kind::Within;
use crate::object::Projection;
use crate::reflector::{Change, ListWatch, Mirror, Query, Task};
use crate::status::State;

/// How long the first watches wait for the sets, which their first lists can then fill.
const PATIENCE: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct SetWatches {
    cluster_sets: Option<Task>,
    sets: BTreeMap<Within, Task>,
}

impl SetWatches {
    /// Starts and stops watches until they cover a scope, less the denied namespaces. The
    /// first time, it waits a moment for their lists.
    pub async fn follow(
        &mut self,
        api: &Arc<ListWatch>,
        teams: &Arc<Teams>,
        selector: &Selector,
        scope: &Scope,
        denied: &BTreeSet<Namespace>,
    ) {
        let start = |query: Query| {
            let (teams, relists) = (teams.clone(), teams.relists.subscribe());
            let read = |change: &Change| match change {
                Change::Put(_, json) => Some(json.to_vec()),
                _ => None,
            };
            let mut mirror =
                Mirror::new(Projection::identity(), read, move |changes, _| {
                    for (key, set) in changes {
                        match set {
                            Some(json) => {
                                teams.put(key.namespace(), key.name(), json.as_deref())
                            }
                            None => teams.remove(key.namespace(), key.name()),
                        }
                    }
                    async {}
                });
            mirror.relists = Some(relists);
            api.watch(
                Query { label_selector: selector.to_string(), ..query },
                mirror,
                true,
            )
        };
        let places: BTreeSet<Within> = match scope {
            Scope::All => [Within::Cluster].into(),
            Scope::Only(names) => {
                names.difference(denied).map(|name| Within::of(name.as_str())).collect()
            }
        };
        for (within, _) in self.sets.extract_if(.., |within, _| !places.contains(within))
        {
            teams.forget(&within);
        }
        for within in places {
            self.sets.entry(within.clone()).or_insert_with(|| {
                let others =
                    denied.iter().map(|name| format!("metadata.namespace!={name}"));
                let field_selector = Vec::from_iter(others).join(",");
                start(Query { field_selector, ..Query::all(kind_of(false), within) })
            });
        }
        if self.cluster_sets.is_none() {
            self.cluster_sets = Some(start(Query::all(kind_of(true), Within::Cluster)));
            let deadline = Instant::now() + PATIENCE;
            let is_listing = |task: &Task| task.status.state() == State::Listing;
            while Instant::now() < deadline
                && self.sets.values().chain(&self.cluster_sets).any(is_listing)
            {
                sleep(PATIENCE / 100).await;
            }
        }
    }
}
