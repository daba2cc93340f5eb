//! Follows the routing labels of the namespaces, for `--inherit-from-namespace`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Context;
use super::query::Query;
use super::reflector::Reflector;
use super::sink::{Cause, Change, Sink};
use crate::object::Projection;
use crate::registry::NamespaceLabels;
use crate::turns::TimeShare;

/// Starts the watch. Like any other, it holds up the start until it has listed.
pub fn follow(context: &Arc<Context>) {
    let query = Query::namespaces("");
    let status = Arc::new(context.status.watches.add(query.report()));
    let mut projection = Projection::identity();
    for label in &context.settings.rules.routing_labels {
        label.project(&mut projection);
    }
    let sink = Owners {
        context: context.clone(),
        projection,
        changes: BTreeMap::new(),
        names: BTreeSet::new(),
        listing: true,
    };
    tokio::spawn(Reflector::new(context.clone(), query, sink, status).run());
}

struct Owners {
    context: Arc<Context>,
    projection: Projection,
    /// Those that the registry has not been told of.
    changes: BTreeMap<String, NamespaceLabels>,
    names: BTreeSet<String>,
    listing: bool,
}

impl Owners {
    async fn tell_registry(&mut self) {
        let changes = std::mem::take(&mut self.changes);
        self.context.registry.write().await.inherit(changes);
    }
}

impl Sink for Owners {
    fn projection(&self) -> &Projection {
        &self.projection
    }

    /// Every namespace loses its labels, but for those that the list turns out to have.
    async fn begin_list(&mut self) {
        self.listing = true;
        self.changes.extend(
            std::mem::take(&mut self.names).into_iter().map(|name| (name, Vec::new())),
        );
    }

    fn apply(&mut self, change: Change<'_>, _: Cause) {
        match change {
            Change::Put(namespace, _) | Change::Unreadable(namespace) => {
                let name = namespace.meta("name");
                self.changes.insert(
                    name.into(),
                    self.context.settings.rules.routing_of(&namespace),
                );
                self.names.insert(name.into());
            }
            Change::Delete(namespace) => {
                self.changes.insert(namespace.meta("name").into(), Vec::new());
                self.names.remove(namespace.meta("name"));
            }
        }
    }

    async fn flush(&mut self, _: &mut TimeShare) {
        if !self.listing {
            self.tell_registry().await;
        }
    }

    async fn end_list(&mut self) {
        self.listing = false;
        self.tell_registry().await;
        self.context.registry.publish_soon().await;
    }

    /// The last known owners stay: an alert with an old owner is better than one with
    /// none.
    async fn clear(&mut self) {}

    fn objects(&self) -> usize {
        self.names.len()
    }
}
