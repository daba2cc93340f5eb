//! The series of one kind's history. Each is a row of its table.
//!
//! A series appears with its first count, so that a kind where nothing happens costs
//! Prometheus nothing. `increase()` cannot see a step from nothing, so a new series is
//! served as 0 until every scraper has had that.

use std::collections::{BTreeMap, BTreeSet};

use super::record::Happening;
use crate::config::HISTORY_FAMILIES;
use crate::kind::Gvk;
use crate::registry::{Mark, Store, TableId};
use crate::series::{
    FamilyPart, Holds, Key, Layout, Row, RowBuilder, Type, kind_constants, text,
};

/// How long a series outlasts its last count, in seconds: that of an object, and that of
/// a namespace which has no object left.
const QUIET: f64 = 3.0 * 3600.0;

/// In seconds.
const BUCKETS: [f64; 11] =
    [1.0, 5.0, 15.0, 30.0, 60.0, 120.0, 300.0, 600.0, 1800.0, 3600.0, 10800.0];

/// A family of history. Their order is that of [`HISTORY_FAMILIES`], and of a row.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Topic {
    Transitions,
    Changes,
    Creations,
    Deletions,
    TimeToHealthy,
    Reconcile,
}

#[derive(Default)]
pub struct Counts {
    /// Nothing is counted before this time, in Unix seconds.
    pub silent_until: f64,
    /// Which of the families are served.
    served: [bool; HISTORY_FAMILIES.len()],
    series: BTreeMap<Key, Series>,
    /// The series of single objects, by the hash of their UID.
    of_object: BTreeMap<u64, Key>,
    /// The series whose row is out of date, or that have gone.
    changed: BTreeSet<Key>,
    /// Those that are served as 0, each with the turn at the store that wrote it so, if
    /// one has.
    at_zero: BTreeMap<Key, Option<u64>>,
}

struct Series {
    topic: Topic,
    labels: String,
    /// Set if it is of a single object.
    object: Option<u64>,
    count: u64,
    /// In Unix seconds.
    last_count: f64,
    durations: Option<Box<Durations>>,
}

#[derive(Default)]
struct Durations {
    sum: f64,
    /// How many were no longer than each bucket's bound.
    within: [u64; BUCKETS.len()],
}

impl Counts {
    /// For the families that `keeps` is true of.
    pub fn new(keeps: impl Fn(&str) -> bool) -> Self {
        Self { served: HISTORY_FAMILIES.map(|(name, _)| keeps(name)), ..Self::default() }
    }

    pub fn clear(&mut self) {
        *self = Self {
            served: self.served,
            silent_until: self.silent_until,
            ..Self::default()
        };
    }

    pub fn layout(&self, gvk: &Gvk) -> Layout {
        let constants: std::sync::Arc<str> = kind_constants(gvk).into();
        let family = |((name, help), _): ((&str, &str), bool)| FamilyPart {
            name: name.into(),
            metric_type: if name.ends_with("_total") {
                Type::Counter
            } else {
                Type::Histogram
            },
            help: Some(help.into()),
            constants: constants.clone(),
            identity: Some("history".into()),
            names_its_kind: true,
            inherits: false,
            reads: "".into(),
        };
        let served = HISTORY_FAMILIES.into_iter().zip(self.served).filter(|(_, is)| *is);
        Layout {
            origin: gvk.clone(),
            families: served.map(family).collect(),
            aggregates: Vec::new(),
            holds: Holds::History,
            team: None,
        }
    }

    /// Counts what happened to the object with this namespace, name and hash of its UID.
    pub fn add(
        &mut self,
        (namespace, name, id): (&str, &str, u64),
        happening: Happening,
        now: f64,
    ) {
        if now < self.silent_until {
            return;
        }
        match happening {
            Happening::Created => {
                self.count(Topic::Creations, namespace, &[], None, now);
            }
            Happening::Deleted => {
                self.count(Topic::Deletions, namespace, &[], None, now);
                if let Some(key) = self.of_object.get(&id).cloned() {
                    self.remove(&key);
                }
            }
            Happening::Changed { from, to } => {
                let labels = [("from", from.as_str()), ("to", to.as_str())];
                self.count(Topic::Transitions, namespace, &labels, None, now);
                self.count(Topic::Changes, namespace, &[("name", name)], Some(id), now);
            }
            Happening::BecameHealthy(seconds) => {
                self.observe(Topic::TimeToHealthy, seconds, now)
            }
            Happening::Reconciled(seconds) => {
                self.observe(Topic::Reconcile, seconds, now)
            }
        }
    }

    /// Adds one to a series, which is made if there is none.
    fn count(
        &mut self,
        topic: Topic,
        namespace: &str,
        own_labels: &[(&str, &str)],
        object: Option<u64>,
        now: f64,
    ) -> Option<&mut Series> {
        if !self.served[topic as usize] {
            return None;
        }
        let mut labels = String::new();
        for (name, value) in [("namespace", namespace)].iter().chain(own_labels) {
            if !value.is_empty() {
                text::write_label(&mut labels, name, value);
            }
        }
        let key = Key::new(namespace, &format!("{}{labels}", topic as usize));
        // An object that was made again under the same name is a new one.
        if self.series.get(&key).is_none_or(|series| series.object != object) {
            self.remove(&key);
            self.at_zero.insert(key.clone(), None);
            self.of_object.extend(object.map(|id| (id, key.clone())));
        }
        self.changed.insert(key.clone());
        let new =
            Series { topic, labels, object, count: 0, last_count: now, durations: None };
        let series = self.series.entry(key).or_insert(new);
        series.count += 1;
        series.last_count = now;
        Some(series)
    }

    fn observe(&mut self, topic: Topic, seconds: f64, now: f64) {
        let Some(series) = self.count(topic, "", &[], None, now) else { return };
        let durations = series.durations.get_or_insert_default();
        durations.sum += seconds;
        for (bound, within) in BUCKETS.iter().zip(&mut durations.within) {
            *within += u64::from(seconds <= *bound);
        }
    }

    fn remove(&mut self, key: &Key) {
        let Some(series) = self.series.remove(key) else { return };
        if let Some(id) = series.object {
            self.of_object.remove(&id);
        }
        self.at_zero.remove(key);
        self.changed.insert(key.clone());
    }

    /// Gives the series their values whose 0 was written by this turn at the store, or an
    /// earlier one.
    pub fn release(&mut self, seen: u64) {
        let released =
            self.at_zero.extract_if(.., |_, turn| turn.is_some_and(|turn| turn <= seen));
        self.changed.extend(released.map(|(key, _)| key));
    }

    pub fn forget_the_quiet(&mut self, now: f64, has_objects_in: impl Fn(&str) -> bool) {
        let is_spent = |key: &Key, series: &Series| {
            let is_of_empty_namespace =
                !key.namespace().is_empty() && !has_objects_in(key.namespace());
            now - series.last_count > QUIET
                && (series.object.is_some() || is_of_empty_namespace)
        };
        let spent = self.series.iter().filter(|(key, series)| is_spent(key, series));
        for key in spent.map(|(key, _)| key.clone()).collect::<Vec<Key>>() {
            self.remove(&key);
        }
    }

    pub fn is_changed(&self) -> bool {
        !self.changed.is_empty()
    }

    /// Writes the rows that are out of date.
    pub fn write(&mut self, store: &mut Store, table: TableId) {
        for key in std::mem::take(&mut self.changed) {
            let Some(series) = self.series.get(&key) else {
                store.remove(table, &key);
                continue;
            };
            let is_at_zero = self
                .at_zero
                .get_mut(&key)
                .map(|written| written.get_or_insert(store.turn))
                .is_some();
            store.put(table, &key, self.row(series, is_at_zero), Mark::default());
        }
    }

    fn row(&self, series: &Series, is_at_zero: bool) -> Row {
        let lines = series.lines(is_at_zero);
        let mut row = RowBuilder::default();
        for at in (0..=series.topic as usize).filter(|at| self.served[*at]) {
            let own = if at == series.topic as usize { &lines[..] } else { &[] };
            row.push_family(own.iter().map(|line| (line.as_str(), 0)));
        }
        row.finish()
    }
}

impl Series {
    fn lines(&self, is_at_zero: bool) -> Vec<String> {
        let line = |start: &str, value: f64| {
            let mut line = format!("{start}}} ");
            text::write_value(&mut line, if is_at_zero { 0.0 } else { value });
            line
        };
        let count = self.count as f64;
        let Some(durations) = &self.durations else {
            return vec![line(&self.labels, count)];
        };
        let bucket = |(bound, within): (&f64, u64)| {
            line(&format!("_bucket,le=\"{bound:.1}\""), within as f64)
        };
        let mut lines: Vec<String> =
            BUCKETS.iter().zip(durations.within).map(bucket).collect();
        lines.extend([
            line("_bucket,le=\"+Inf\"", count),
            line("_sum", durations.sum),
            line("_count", count),
        ]);
        lines
    }
}
