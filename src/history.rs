//! What happens between scrapes, for `--history`.
//!
//! Each kind has a [`History`], which outlives its tables and so a reload. [`LastSeen`]
//! compares two sightings of an object, and [`Counts`] turns what happened into the rows
//! of a table of their own. Where it cannot be told whether something happened, it is not
//! counted.

mod counts;
mod last_seen;
mod record;
mod recorder;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use tokio::sync::{Notify, mpsc};
use tokio::time::{Instant, timeout_at};

pub use recorder::Recorder;

use crate::cluster::Shard;
use crate::kind::Gvk;
use crate::reflector::ListWatch;
use crate::registry::{Registry, Store, Swap, TableId};
use crate::rules::Filter;
use crate::series::Layout;
use crate::turns::lock;
use counts::Counts;
use last_seen::LastSeen;

/// How often old records and quiet series are forgotten.
const TIDY_INTERVAL: Duration = Duration::from_secs(60);

/// Those of all kinds.
pub struct Histories {
    kinds: Mutex<BTreeMap<Gvk, Arc<Mutex<History>>>>,
    doubts: mpsc::Sender<recorder::Doubt>,
    alarm: Arc<Notify>,
}

pub struct History {
    gvk: Gvk,
    /// Set while the budget has no room for it. Nothing is recorded or served then.
    is_off: bool,
    shard: Option<Shard>,
    last_seen: LastSeen,
    counts: Counts,
    table: TableId,
    /// What the budget has been told that `last_seen` takes.
    reserved: usize,
    /// How many watches have told it of objects.
    recorders: u32,
    doubts: mpsc::Sender<recorder::Doubt>,
}

/// In Unix seconds.
fn now() -> f64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64()
}

impl Histories {
    /// Starts the tasks that history needs beside the watches.
    pub fn start(api: Arc<ListWatch>, registry: Arc<Registry>) -> Arc<Self> {
        let doubts = recorder::resolve_doubts(api, registry.clone());
        let histories =
            Arc::new(Self { kinds: Mutex::default(), doubts, alarm: Arc::default() });
        tokio::spawn(histories.clone().run(registry));
        histories
    }

    /// A kind's history. If it is new, `serve` must make and show its table.
    pub fn open(
        &self,
        gvk: &Gvk,
        filter: &Filter,
        serve: impl FnOnce(Layout) -> TableId,
    ) -> Arc<Mutex<History>> {
        let new = || {
            let counts = Counts::new(|name| filter.keeps(name));
            let (table, doubts) = (serve(counts.layout(gvk)), self.doubts.clone());
            let (last_seen, reserved, recorders) = Default::default();
            Arc::new(
                History {
                    gvk: gvk.clone(),
                    is_off: false,
                    shard: None,
                    last_seen,
                    counts,
                    table,
                    reserved,
                    recorders,
                    doubts,
                }
                .into(),
            )
        };
        lock(&self.kinds).entry(gvk.clone()).or_insert_with(new).clone()
    }

    /// Rung when the budget takes a kind's history.
    pub fn alarm(&self) -> Arc<Notify> {
        self.alarm.clone()
    }

    /// Forgets the kinds that are no longer watched.
    pub fn retain(&self, is_watched: impl Fn(&Gvk) -> bool, swaps: &mut Vec<Swap>) {
        for (_, history) in lock(&self.kinds).extract_if(.., |gvk, _| !is_watched(gvk)) {
            swaps.push(Swap::Remove(lock(&history).table));
        }
    }

    /// Gives new series their values once they have been scraped, and forgets what is old.
    async fn run(self: Arc<Self>, registry: Arc<Registry>) {
        let mut next_tidying = Instant::now() + TIDY_INTERVAL;
        loop {
            let is_alarmed = tokio::select! {
                _ = timeout_at(next_tidying, registry.scrapers.served()) => false,
                () = self.alarm.notified() => true,
            };
            let is_time_to_tidy = Instant::now() >= next_tidying;
            if is_time_to_tidy {
                next_tidying = Instant::now() + TIDY_INTERVAL;
            }
            let seen = registry.scrapers.seen_by_all();
            let mut changed = Vec::new();
            for history in lock(&self.kinds).values() {
                let History { last_seen, counts, .. } = &mut *lock(history);
                counts.release(seen);
                if is_time_to_tidy {
                    last_seen.forget_the_gone(now());
                    counts.forget_the_quiet(now(), |name| last_seen.has_objects_in(name));
                }
                changed
                    .extend((is_alarmed || counts.is_changed()).then(|| history.clone()));
            }
            if !changed.is_empty() {
                let mut store = registry.write().await;
                changed.iter().for_each(|history| lock(history).write(&mut store));
            }
        }
    }
}

impl History {
    /// Brings the table up to date.
    fn write(&mut self, store: &mut Store) {
        if store.step(self.table).1 {
            if std::mem::take(&mut self.is_off) {
                self.last_seen.forget_all(now());
            }
            let bytes = self.last_seen.bytes();
            store.reserve(
                self.table,
                std::mem::replace(&mut self.reserved, bytes),
                bytes,
            );
            self.counts.write(store, self.table);
        }
        // A counter that stood still would be wrong, so the series go too.
        if !store.step(self.table).1 {
            (self.is_off, self.reserved) = (true, 0);
            self.last_seen.forget_all(now());
            self.counts.clear();
            store.clear(self.table, None);
            let objects = store.objects_of(&self.gvk);
            store.set_forgotten(self.table, objects, objects * last_seen::OBJECT_BYTES);
        }
    }
}
