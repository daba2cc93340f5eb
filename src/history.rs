//! What happens between scrapes, for `--history`.
//!
//! Each kind has a [`History`], which outlives its tables and so a reload. Its `last_seen`
//! compares two sightings of an object, and its `counts` turn what happened into the rows
//! of a table of their own.

mod counts;
mod last_seen;
mod record;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use tokio::time::{Instant, timeout_at};

pub use last_seen::Sighting;
pub use record::Cause;

use crate::config::HISTORY_FAMILIES;
use crate::kind::{Gvk, Within};
use crate::registry::{Registry, Store, Swap, TableId};
use crate::rules::{Metrics, Options};
use crate::series::Layout;
use counts::Counts;
use last_seen::{Departure, LastSeen, View};
use record::Happening;

/// How often old records and quiet series are forgotten.
const TIDY_INTERVAL: Duration = Duration::from_secs(60);

/// Those of all kinds.
#[derive(Default)]
pub struct Histories(Mutex<BTreeMap<Gvk, Arc<History>>>);

#[derive(Default)]
pub struct History(Mutex<Inner>);

#[derive(Default)]
struct Inner {
    last_seen: LastSeen,
    counts: Counts,
    table: Option<TableId>,
    /// What the budget has been told that `last_seen` takes.
    reserved: usize,
    recorders: u32,
}

/// What a table's watches need to write to their kind's history.
pub struct Opened {
    history: Arc<History>,
    /// Stands for the rules that judge health.
    judge: u16,
}

/// One watch, as it tells its kind's history what it sees.
pub struct Recorder {
    history: Arc<History>,
    view: View,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// In Unix seconds.
fn now() -> f64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64()
}

impl Histories {
    /// A kind's history, with a table for those families that the config and the filter
    /// leave it. `serve` makes and shows a table, in place of the one that it is given.
    pub fn open(
        &self,
        gvk: &Gvk,
        metrics: &Metrics,
        options: &Options,
        serve: impl FnOnce(Layout, Option<TableId>) -> TableId,
    ) -> Opened {
        let history = lock(&self.0).entry(gvk.clone()).or_default().clone();
        let mut books = lock(&history.0);
        let served = HISTORY_FAMILIES.map(|name| options.filter.keeps(name));
        if books.counts.choose_families(served) || books.table.is_none() {
            books.table = Some(serve(books.counts.layout(gvk), books.table));
            books.reserved = 0;
        }
        drop(books);
        let mut judge = DefaultHasher::new();
        metrics.health_rules().hash(&mut judge);
        Opened { history, judge: judge.finish() as u16 }
    }

    /// Forgets the kinds that are no longer watched.
    pub fn retain(&self, is_watched: impl Fn(&Gvk) -> bool, swaps: &mut Vec<Swap>) {
        for (_, history) in lock(&self.0).extract_if(.., |gvk, _| !is_watched(gvk)) {
            swaps.extend(lock(&history.0).table.take().map(Swap::Remove));
        }
    }

    /// Gives new series their values once they have been scraped, and forgets what is
    /// old. Runs until it is dropped.
    pub async fn run(&self, registry: &Registry) {
        let mut next_tidying = Instant::now() + TIDY_INTERVAL;
        loop {
            let _ = timeout_at(next_tidying, registry.scrapers.served()).await;
            let is_time_to_tidy = Instant::now() >= next_tidying;
            if is_time_to_tidy {
                next_tidying = Instant::now() + TIDY_INTERVAL;
            }
            let seen = registry.scrapers.seen_by_all();
            let mut changed = Vec::new();
            for history in lock(&self.0).values() {
                let Inner { last_seen, counts, .. } = &mut *lock(&history.0);
                counts.release(seen);
                if is_time_to_tidy {
                    last_seen.forget_the_gone(now());
                    counts.forget_the_quiet(now(), |namespace| {
                        last_seen.has_objects_in(namespace)
                    });
                }
                changed.extend(counts.is_changed().then(|| history.clone()));
            }
            if !changed.is_empty() {
                let mut store = registry.write().await;
                for history in changed {
                    history.write(&mut store, registry);
                }
            }
        }
    }
}

impl History {
    /// Brings the table up to date, in a turn at the store.
    pub fn write(&self, store: &mut Store, registry: &Registry) {
        let Inner { last_seen, counts, table: Some(table), reserved, .. } =
            &mut *lock(&self.0)
        else {
            return;
        };
        store.reserve(
            *table,
            std::mem::replace(reserved, last_seen.bytes()),
            last_seen.bytes(),
        );
        counts.write(store, *table, registry.writes());
    }

    /// Counts the deletion of an object that [`Recorder::lose`] was in doubt of.
    pub fn confirm_deletion(&self, namespace: &str, uid: &str) {
        let Inner { last_seen, counts, .. } = &mut *lock(&self.0);
        let id = last_seen.id_of(uid);
        if last_seen.confirm_deletion(namespace, id) {
            counts.add((namespace, "", id), Happening::Deleted, now());
        }
    }
}

impl Opened {
    pub fn history(&self) -> &History {
        &self.history
    }

    /// `is_selective` if an object can leave the watch's sight without being deleted.
    pub fn recorder(&self, within: &Within, is_selective: bool) -> Recorder {
        let mut books = lock(&self.history.0);
        books.recorders += 1;
        let view = View {
            id: books.recorders,
            namespace: within.namespace().map(String::from),
            is_selective,
            judge: self.judge,
            since: now() as u32,
            list: 0,
        };
        Recorder { history: self.history.clone(), view }
    }
}

impl Recorder {
    pub fn history(&self) -> &Arc<History> {
        &self.history
    }

    pub fn begin_list(&mut self) {
        self.view.list = self.view.list.wrapping_add(1);
    }

    pub fn see(&self, sighting: &Sighting, cause: Cause) {
        let (Inner { last_seen, counts, .. }, now) = (&mut *lock(&self.history.0), now());
        let object = (sighting.namespace, sighting.name, last_seen.id_of(sighting.uid));
        for happening in last_seen.see(&self.view, sighting, cause, now) {
            counts.add(object, happening, now);
        }
    }

    /// The watch says that an object is gone. Returns true if it may only have left the
    /// watch's selection. Then nothing is counted until [`History::confirm_deletion`].
    pub fn lose(&self, sighting: &Sighting) -> bool {
        let (Inner { last_seen, counts, .. }, now) = (&mut *lock(&self.history.0), now());
        let departure = last_seen.lose(&self.view, sighting, now);
        if departure == Departure::Deleted {
            counts.add(
                (sighting.namespace, "", last_seen.id_of(sighting.uid)),
                Happening::Deleted,
                now,
            );
        }
        departure == Departure::InDoubt
    }

    /// The list is whole, so the objects that it lacks are gone.
    pub fn end_list(&self) {
        let (Inner { last_seen, counts, .. }, now) = (&mut *lock(&self.history.0), now());
        for (namespace, id) in last_seen.sweep(&self.view, now) {
            counts.add((&namespace, "", id), Happening::Deleted, now);
        }
    }

    /// The watch no longer knows what becomes of its objects.
    pub fn abandon(&self) {
        lock(&self.history.0).last_seen.abandon(&self.view, now());
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.abandon();
    }
}
