//! What the command line says about watching. It stays the same while the process runs.

use std::collections::BTreeSet;
use std::time::Duration;

use crate::config::{Namespace, Selector};
use crate::registry::Quota;
use crate::rules;

/// What the process takes before it holds an object: its code, its connections and its
/// buffers.
const OWN_BYTES: usize = 12 << 20;
/// What one watch takes, with its kind's rules.
const WATCH_BYTES: usize = 12 << 10;
/// The least that is kept free for objects on their way in, and for memory that is freed
/// but not returned. An object with 2 MB of text passes through several such buffers.
const LEAST_SPARE_BYTES: usize = 16 << 20;

pub struct Settings {
    pub rules: rules::Options,
    pub label_selector: Selector,
    pub field_selector: Selector,
    pub denied_namespaces: BTreeSet<Namespace>,
    pub namespace_selector: Option<Selector>,
    pub sharding: Sharding,
    pub strategy: Strategy,
    pub page_size: u32,
    /// The longest that the API server may stay silent. Watches are asked to end sooner.
    pub timeout: Duration,
    pub max_event_bytes: usize,
    pub max_series: Option<usize>,
    /// For the whole process.
    pub memory_budget: Option<usize>,
    /// Set with `--metric-sets`.
    pub metric_sets: Option<SetSettings>,
}

pub struct SetSettings {
    /// The labels of the sets that are this installation's.
    pub selector: Selector,
    /// For each namespace.
    pub quota: Quota,
}

/// How objects are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Strategy {
    /// One list from the API server's cache, or pages where it has none
    Cache,
    /// Consistent pages
    Pages,
    /// A streaming list, or as `cache` where the API server offers none
    Stream,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    pub index: u32,
    pub total: u32,
}

#[derive(Clone, Debug)]
pub enum Sharding {
    Fixed(Shard),
    /// The pod's ordinal, of its StatefulSet's replicas.
    Pod {
        name: String,
        namespace: String,
    },
}

impl Settings {
    /// What the budget leaves for objects beside this many watches. However small it is,
    /// they get some.
    pub(super) fn room_for_objects(&self, watches: usize) -> Option<usize> {
        let budget = self.memory_budget?;
        let spare = LEAST_SPARE_BYTES.max(budget / 6);
        let room = budget.saturating_sub(OWN_BYTES + spare + watches * WATCH_BYTES);
        Some(room.max(budget / 8))
    }
}
