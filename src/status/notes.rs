//! What is known beyond the watches.

use std::collections::{BTreeMap, BTreeSet};
use std::time::SystemTime;

use crate::kind::GroupKind;

#[derive(Clone, Debug, Default)]
pub struct Notes {
    /// Which namespaces are watched, in OLM's words.
    pub mode: &'static str,
    /// Our shard and the number of shards, once known.
    pub shard: Option<(u32, u32)>,
    /// Why no watch could be started yet.
    pub obstacle: Option<String>,
    pub config_loaded: Option<SystemTime>,
    pub config_warnings: Vec<String>,
    /// Why the config in the files is not the one in use.
    pub config_error: Option<String>,
    /// Those that are to be watched, and are known not to exist.
    pub missing_namespaces: BTreeSet<String>,
    /// The cluster's custom kinds that no entry matches.
    pub unwatched: Vec<GroupKind>,
    /// By kind of object. Empty if nothing is to be registered.
    pub registered: BTreeMap<&'static str, Registration>,
    /// How many pods of other workloads the Service selects, and what to say of that.
    pub foreign_pods: Option<usize>,
    pub selector_warning: Option<String>,
    /// Whether a Prometheus has asked for metrics, and what to say while it is overdue.
    pub was_scraped: bool,
    pub scrape_warning: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Registration {
    pub name: String,
    pub error: Option<String>,
}
