//! One table in the registry, and the watches that feed it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use tokio::task::AbortHandle;
use tokio::time::Instant;

use super::Context;
use super::plan::Spec;
use super::reflector::{Reflector, Source};
use super::rows::{Feed, Rows};
use crate::rules::Rules;
use crate::status::{self, State};

pub struct Running {
    pub spec: Spec,
    pub feed: Arc<Feed>,
    /// Unset while a predecessor is served in its place.
    pub shown: bool,
    pub since: Instant,
    watches: BTreeMap<String, Task>,
}

struct Task {
    status: Arc<status::Watch>,
    handle: AbortHandle,
}

impl Drop for Task {
    fn drop(&mut self) {
        self.handle.abort();
        self.status.update(|report| report.shown = false);
    }
}

impl Running {
    pub async fn new(context: &Arc<Context>, spec: Spec, shown: bool) -> Self {
        let (kind, gvk) = (&spec.kind, &spec.kind.gvk);
        let rules = Rules::compile(&kind, &spec.entries, &context.settings.rules);
        let mut store = context.registry.write().await;
        let table = store.create(rules.layout().clone(), context.settings.max_series);
        if shown {
            store.show(table);
        }
        let counters = context.status.counters(gvk, &kind.resource());
        let feed =
            Feed { context: context.clone(), gvk: gvk.clone(), rules, table, shard: spec.shard, counters };
        Self { spec, feed: Arc::new(feed), shown, since: Instant::now(), watches: BTreeMap::new() }
    }

    /// Starts and stops watches until there is one for each of the namespaces.
    pub async fn watch(&mut self, namespaces: &BTreeSet<String>) {
        let context = &self.feed.context;
        let dropped: Vec<String> =
            self.watches.keys().filter(|name| !namespaces.contains(*name)).cloned().collect();
        for namespace in dropped {
            self.watches.remove(&namespace);
            if let Some(table) = context.registry.write().await.table(self.feed.table) {
                table.sweep(Some(&namespace), None);
            }
        }
        for namespace in namespaces {
            self.watches.entry(namespace.clone()).or_insert_with(|| {
                let status = Arc::new(context.status.watch(self.feed.gvk.clone(), namespace, self.shown));
                let source = Source {
                    kind: self.spec.kind.clone(),
                    namespace: namespace.clone(),
                    label_selector: self.spec.label_selector.clone(),
                    field_selector: self.spec.field_selector.clone(),
                };
                let rows = Rows::new(self.feed.clone(), namespace);
                let reflector = Reflector::new(context.clone(), source, rows, status.clone());
                Task { status, handle: tokio::spawn(reflector.run()).abort_handle() }
            });
        }
    }

    pub fn statuses(&self) -> impl Iterator<Item = &status::Watch> {
        self.watches.values().map(|task| &*task.status)
    }

    pub fn has_series(&self) -> bool {
        self.statuses().any(|watch| matches!(watch.state(), State::Live | State::Stale))
    }

    /// Stops the watches and frees the rows, but leaves the series served and the watches reported.
    pub async fn freeze(&mut self) {
        self.watches.values().for_each(|task| task.handle.abort());
        self.since = Instant::now();
        let registry = &self.feed.context.registry;
        registry.publish().await;
        registry.write().await.freeze(self.feed.table);
    }
}
