//! What the command line says about watching. It stays the same while the process runs.

use std::collections::BTreeSet;
use std::time::Duration;

use crate::cluster::{Shard, Sharding};
use crate::config::{Namespace, Selector};
use crate::reflector::{self, Strategy};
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

impl Settings {
    /// The reflector's part of them.
    pub fn listing(&self) -> reflector::Settings {
        let Self { strategy, page_size, max_event_bytes, .. } = *self;
        reflector::Settings { strategy, page_size, max_event_bytes }
    }

    /// The shard of a subcommand, which has no pod to take one from.
    pub fn fixed_shard(&self) -> Shard {
        match self.sharding {
            Sharding::Fixed(shard) => shard,
            Sharding::Pod { .. } => Shard { index: 0, total: 1 },
        }
    }

    /// What the budget leaves for objects beside this many watches. However small it is,
    /// they get some.
    pub(super) fn room_for_objects(&self, watches: usize) -> Option<usize> {
        let budget = self.memory_budget?;
        let spare = LEAST_SPARE_BYTES.max(budget / 6);
        let room = budget.saturating_sub(OWN_BYTES + spare + watches * WATCH_BYTES);
        Some(room.max(budget / 8))
    }
}
