//! Follows the namespaces that `--namespace-selector` picks.

use std::collections::BTreeSet;
use std::sync::Arc;

use tokio::sync::watch;

use super::Context;
use super::reflector::{Reflector, Sink, Source};
use crate::config::Selector;
use crate::kind::Gvk;
use crate::kind::Kind;
use crate::rules::{Projection, Value};
use crate::status::{self};

/// `None` until the first list.
pub type Selected = Option<BTreeSet<String>>;

pub fn gvk() -> Gvk {
    Gvk::new("", "v1", "Namespace")
}

pub async fn follow(
    context: Arc<Context>,
    selector: &Selector,
    status: Arc<status::Watch>,
    to: watch::Sender<Selected>,
) {
    let source = Source {
        kind: Kind { gvk: gvk(), plural: "namespaces".into(), namespaced: false },
        namespace: String::new(),
        label_selector: selector.to_string(),
        field_selector: String::new(),
    };
    let names = Names { projection: Projection::identity(), names: BTreeSet::new(), listing: true, to };
    Reflector::new(context, source, names, status).run().await;
}

struct Names {
    projection: Projection,
    names: BTreeSet<String>,
    listing: bool,
    to: watch::Sender<Selected>,
}

impl Names {
    fn send(&self) {
        if !self.listing {
            self.to.send_replace(Some(self.names.clone()));
        }
    }
}

impl Sink for Names {
    fn projection(&self) -> &Projection {
        &self.projection
    }

    fn begin(&mut self) {
        self.listing = true;
        self.names.clear();
    }

    async fn put(&mut self, object: Value<'_>) {
        if self.names.insert(object.meta("name").into()) {
            self.send();
        }
    }

    async fn remove(&mut self, object: &Value<'_>) {
        self.names.remove(object.meta("name"));
        self.send();
    }

    async fn commit(&mut self) {
        self.listing = false;
        self.send();
    }

    /// The last known namespaces stay watched: losing sight of the list is no sign that they are gone.
    async fn clear(&mut self) {}

    fn objects(&self) -> usize {
        self.names.len()
    }
}
