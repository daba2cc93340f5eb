//! What the entries of the config that name a kind add up to.

use std::collections::HashSet;
use std::sync::Arc;

use crate::config::{self, HEALTH_FAMILY, Resource};

/// The metrics of one table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Metrics {
    pub(super) standard: bool,
    /// Set if it has the verdicts: the entries with a rule for them.
    pub(super) health: Option<Vec<Arc<Resource>>>,
    pub(super) configured: Vec<Arc<config::Metric>>,
}

/// What holds for a kind in all its tables, so that an object has one verdict wherever it is.
pub struct OfKind {
    /// Reduced to what their rule for health depends on.
    pub health_rules: Vec<Arc<Resource>>,
    has_standard: bool,
    /// A standard family that was added after the first release gives way to a config's of its name.
    has_own_health_family: bool,
}

impl OfKind {
    /// From all the entries that name the kind.
    pub fn new<'e>(entries: impl Iterator<Item = &'e Resource> + Clone) -> Self {
        let reduced = |entry: &Resource| {
            Arc::new(Resource { metrics: Vec::new(), standard_metrics: false, ..entry.clone() })
        };
        let mut metrics = entries.clone().flat_map(|entry| &entry.metrics);
        Self {
            health_rules: entries.clone().filter(|entry| entry.health.is_some()).map(reduced).collect(),
            has_standard: entries.clone().any(|entry| entry.standard_metrics),
            has_own_health_family: metrics.any(|metric| metric.name == HEALTH_FAMILY),
        }
    }

    /// What to warn of, if the config's family displaces verdicts that were asked for.
    pub fn warning(&self) -> Option<String> {
        let displaces = self.has_own_health_family && (self.has_standard || !self.health_rules.is_empty());
        displaces.then(|| format!("the config makes {HEALTH_FAMILY}, so the standard one is left out; rename the metric to get both"))
    }

    /// The metrics of a table that these of the kind's entries share. One that several have counts once.
    pub fn metrics<'e>(&self, entries: impl IntoIterator<Item = &'e Resource>) -> Metrics {
        let mut metrics = Metrics::default();
        let mut seen = HashSet::new();
        let mut has_rule = false;
        for entry in entries {
            metrics.standard |= entry.standard_metrics;
            has_rule |= entry.health.is_some();
            let new = entry.metrics.iter().filter(|metric| seen.insert(Arc::as_ptr(metric)));
            metrics.configured.extend(new.cloned());
        }
        // A rule by itself asks for the verdicts only where nothing else does.
        let has_health = metrics.standard || has_rule && !self.has_standard;
        metrics.health = (has_health && !self.has_own_health_family).then(|| self.health_rules.clone());
        metrics
    }
}

impl Metrics {
    pub fn standard() -> Self {
        Self { standard: true, health: Some(Vec::new()), configured: Vec::new() }
    }

    /// Those of a kind that has these entries, and one table.
    pub fn of<'e>(entries: impl Iterator<Item = &'e Resource> + Clone) -> Self {
        OfKind::new(entries.clone()).metrics(entries)
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The entries with a rule for the verdicts.
    pub fn health_rules(&self) -> &[Arc<Resource>] {
        self.health.as_deref().unwrap_or_default()
    }
}
