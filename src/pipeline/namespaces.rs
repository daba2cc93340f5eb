//! Follows the namespaces that `--namespace-selector` picks.

use std::collections::BTreeSet;
use std::sync::Arc;

use tokio::sync::watch;

use super::Context;
use super::query::Query;
use super::reflector::Reflector;
use super::sink::{Cause, Change, Sink};
use crate::config::Selector;
use crate::object::Projection;
use crate::status::Watch;
use crate::turns::TimeShare;

/// `None` until the first list.
pub type Selected = Option<Arc<BTreeSet<String>>>;

/// Starts the watch, which sends each new set of names, and returns its report.
pub fn follow(
    context: &Arc<Context>,
    selector: &Selector,
    to: watch::Sender<Selected>,
) -> Arc<Watch> {
    let query = Query::namespaces(selector.as_str());
    let status = Arc::new(context.status.watches.add(query.report()));
    let names = Names {
        projection: Projection::identity(),
        names: BTreeSet::new(),
        listing: true,
        to,
    };
    tokio::spawn(Reflector::new(context.clone(), query, names, status.clone()).run());
    status
}

struct Names {
    projection: Projection,
    names: BTreeSet<String>,
    listing: bool,
    to: watch::Sender<Selected>,
}

impl Names {
    fn send(&self) {
        let is_known = self.to.borrow().as_deref() == Some(&self.names);
        if !self.listing && !is_known {
            self.to.send_replace(Some(Arc::new(self.names.clone())));
        }
    }
}

impl Sink for Names {
    fn projection(&self) -> &Projection {
        &self.projection
    }

    async fn begin_list(&mut self) {
        self.listing = true;
        self.names.clear();
    }

    fn apply(&mut self, change: Change<'_>, _: Cause) {
        match change {
            Change::Put(object, _) | Change::Unreadable(object) => {
                self.names.insert(object.meta("name").into())
            }
            Change::Delete(object) => self.names.remove(object.meta("name")),
        };
    }

    async fn flush(&mut self, _: &mut TimeShare) {
        self.send();
    }

    async fn end_list(&mut self) {
        self.listing = false;
        self.send();
    }

    /// The last known namespaces stay watched: losing sight of the list is no sign that
    /// they are gone.
    async fn clear(&mut self) {}

    fn objects(&self) -> usize {
        self.names.len()
    }
}
