//! What the entries of the config that name a kind add up to.

use std::collections::HashSet;
use std::sync::Arc;

use crate::config;
use crate::config::{Expr, Ignore, Known, Mode, Resource};

/// The metrics of one table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Metrics {
    /// What the entries want, each of the objects that its `where` keeps. The first that
    /// applies decides.
    pub(super) levels: Vec<(Level, Option<Expr>)>,
    pub(super) configured: Vec<Arc<config::Metric>>,
    health_rules: Vec<Arc<Resource>>,
    pub ignore: Vec<Arc<Ignore>>,
}

/// What an entry wants beside its own metrics, in order of precedence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    Full,
    Summary,
    /// The standard metrics, in the mode of the command line.
    Standard,
    Verdicts,
    Nothing,
}

/// What holds for a kind in all its tables, so that an object has one verdict wherever it
/// is.
pub struct OfKind {
    /// Reduced to what their rule for health depends on.
    pub health_rules: Vec<Arc<Resource>>,
    pub ignore: Vec<Arc<Ignore>>,
    has_standard: bool,
}

impl OfKind {
    /// From all the entries that name the kind.
    pub fn new<'e>(entries: impl Iterator<Item = &'e Resource> + Clone) -> Self {
        let reduced = |entry: &Resource| {
            Arc::new(Resource {
                metrics: Vec::new(),
                standard_metrics: false,
                mode: None,
                ..entry.clone()
            })
        };
        Self {
            health_rules: entries
                .clone()
                .filter(|entry| entry.health.is_some())
                .map(reduced)
                .collect(),
            ignore: Vec::new(),
            has_standard: entries.clone().any(|entry| entry.standard_metrics),
        }
    }

    /// With those items of `spec.ignore` that are for this kind.
    pub fn ignoring(self, all: &[Arc<Ignore>], kind: &Known) -> Self {
        let is_for_it = |it: &&Arc<Ignore>| {
            it.kinds.as_ref().is_none_or(|kinds| kinds.matches_either_reading(kind))
        };
        Self { ignore: all.iter().filter(is_for_it).cloned().collect(), ..self }
    }

    /// The metrics of a table that these of the kind's entries share. One that several
    /// have counts once.
    pub fn metrics<'e>(
        &self,
        entries: impl IntoIterator<Item = &'e Resource>,
    ) -> Metrics {
        let (health_rules, ignore) = (self.health_rules.clone(), self.ignore.clone());
        let mut metrics = Metrics { health_rules, ignore, ..Metrics::default() };
        let mut seen_levels = HashSet::new();
        let mut seen_metrics = HashSet::new();
        for entry in entries {
            let level =
                self.level_of(entry).map(|level| (level, entry.condition.clone()));
            metrics
                .levels
                .extend(level.filter(|level| seen_levels.insert(level.clone())));
            let new = entry
                .metrics
                .iter()
                .filter(|metric| seen_metrics.insert(Arc::as_ptr(metric)));
            metrics.configured.extend(new.cloned());
        }
        // What nothing judges need not be listed again when `spec.ignore` changes.
        if !metrics.wants(Level::Verdicts) {
            metrics.ignore.clear();
        }
        metrics.levels.sort_by_key(|(level, _)| *level);
        // An entry for all objects leaves none to those after it.
        if let Some(at) =
            metrics.levels.iter().position(|(_, condition)| condition.is_none())
        {
            metrics.levels.truncate(at + 1);
        }
        metrics
    }

    fn level_of(&self, entry: &Resource) -> Option<Level> {
        match entry.mode {
            Some(Mode::Full) => Some(Level::Full),
            Some(Mode::Summary) => Some(Level::Summary),
            None if entry.standard_metrics => Some(Level::Standard),
            // A rule by itself asks for the verdicts only where nothing else does.
            None if entry.health.is_some() && !self.has_standard => Some(Level::Verdicts),
            None => (entry.health.is_none() || !entry.metrics.is_empty())
                .then_some(Level::Nothing),
        }
    }
}

impl Metrics {
    /// Whether its objects are counted by health.
    pub fn has_count(&self) -> bool {
        self.levels.iter().any(|(level, _)| {
            matches!(level, Level::Standard | Level::Full | Level::Summary)
        })
    }

    pub fn standard() -> Self {
        Self { levels: vec![(Level::Standard, None)], ..Self::default() }
    }

    /// Those of a kind that has these entries, and one table.
    pub fn of<'e>(entries: impl Iterator<Item = &'e Resource> + Clone) -> Self {
        OfKind::new(entries.clone()).metrics(entries)
    }

    /// Whether its entries have only rules for the verdicts that other tables serve.
    pub fn is_empty(&self) -> bool {
        self.levels.is_empty()
    }

    /// The entries with a rule for the verdicts.
    pub fn health_rules(&self) -> &[Arc<Resource>] {
        &self.health_rules
    }

    /// Whether an entry wants this much, or more.
    pub(super) fn wants(&self, least: Level) -> bool {
        self.levels.iter().any(|(level, _)| *level <= least)
    }
}
