//! What the cluster has: its kinds, the namespaces that are picked, and this pod's shard.
//!
//! Each is followed by a task of its own. A failed request changes nothing: the last
//! answer stands.

mod catalog;
mod kinds;
pub mod namespaces;
mod shard;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use tokio::sync::watch;

pub use catalog::{Catalog, built_in, guess_plural, of_crd};
pub use shard::{Shard, Sharding};

use crate::config::Selector;
use crate::reflector::{ListWatch, Task};

/// How often the API server is asked for what cannot be watched with a sidecar's rights.
const INTERVAL: Duration = Duration::from_secs(4);

/// Each is `None` until it is first known.
#[derive(Clone, Default)]
pub struct Facts {
    pub catalog: Option<Arc<Catalog>>,
    pub shard: Option<Shard>,
    /// The namespaces that the selector picks, if there is one.
    pub selected: Option<Arc<BTreeSet<String>>>,
}

/// Starts following the cluster. With a selector, the watch of the namespaces is
/// returned too.
pub fn follow(
    api: &Arc<ListWatch>,
    sharding: Sharding,
    selector: Option<&Selector>,
    discovery_errors: Counter,
) -> (watch::Receiver<Facts>, Option<Task>) {
    let (to, facts) = watch::channel(Facts::default());
    tokio::spawn(kinds::follow(api.clone(), discovery_errors, to.clone()));
    tokio::spawn(shard::follow(api.clone(), sharding, to.clone()));
    (facts, selector.map(|selector| namespaces::follow_selected(api, selector, to)))
}
