//! What the command line says about watching. It stays the same while the process runs.

use std::collections::BTreeSet;
use std::time::Duration;

use crate::cluster::{Shard, Sharding};
use crate::config::{Namespace, Selector};
use crate::reflector::{self, Strategy};
use crate::registry::Quota;
use crate::rules;

pub struct Settings {
    pub rules: rules::Options,
    pub label_selector: Selector,
    pub field_selector: Selector,
    pub denied_namespaces: BTreeSet<Namespace>,
    pub namespace_selector: Option<Selector>,
    pub sharding: Sharding,
    pub strategy: Strategy,
    pub page_size: u32,
    /// The longest that the API server may stay silent.
    pub timeout: Duration,
    /// As in [`reflector::Settings`].
    pub trusts_pings: bool,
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
        let Self { strategy, page_size, max_event_bytes, trusts_pings, .. } = *self;
        reflector::Settings { strategy, page_size, max_event_bytes, trusts_pings }
    }

    /// The shard of a subcommand, which has no pod to take one from.
    pub fn fixed_shard(&self) -> Shard {
        match self.sharding {
            Sharding::Fixed(shard) => shard,
            Sharding::Pod { .. } => Shard { index: 0, total: 1 },
        }
    }
}
