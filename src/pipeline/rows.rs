//! The consumer that turns one watch's objects into rows of its kind's table, and counts
//! and logs what is left out.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use tokio::sync::Notify;

use crate::api::Backoff;
use crate::consumer::{Batch, Consumer, Seen};
use crate::kind::{Gvk, Within};
use crate::object::Value;
use crate::reflector::Change;
use crate::registry::{Cut, Limit, Owner, Registry, Store, Swap, TableId};
use crate::rules::{Omission, Rules};
use crate::series::Key;
use crate::status::{Counters, Reason};

/// The longest time between two lists that are made to bring back objects which a limit
/// left out. After twice that without one, the backoff starts anew.
const MAX_REFILL_WAIT: Duration = Duration::from_secs(300);

/// What all the watches of a table share.
pub struct Table {
    pub id: TableId,
    pub rules: Arc<Rules>,
    pub omissions: Arc<Omissions>,
}

pub struct Rows {
    pub table: Arc<Table>,
    pub objects: usize,
    within: Within,
    batch: Batch,
    refills: Backoff,
    next_refill: Instant,
    /// That of the table when the last list began.
    epoch: u32,
    /// How many announcements of room it has looked into.
    heard: u32,
}

impl Rows {
    pub fn new(table: Arc<Table>, within: Within) -> Self {
        let (objects, batch, refills) = Default::default();
        Self {
            table,
            objects,
            within,
            batch,
            refills,
            next_refill: Instant::now(),
            epoch: 0,
            heard: 0,
        }
    }

    /// Returns when a list would bring back objects that a limit left out.
    pub async fn room_again(&mut self, registry: &Registry) {
        loop {
            // A step up is announced once, maybe during a list or the wait between two.
            let told = self.table.omissions.room_again.notified();
            if self.table.omissions.announcements.load(Ordering::Relaxed) == self.heard {
                told.await;
            }
            tokio::time::sleep_until(self.next_refill.into()).await;
            let store = registry.read().await;
            let has_stepped_up = store.step(self.table.id).0 != self.epoch;
            self.heard = self.table.omissions.announcements.load(Ordering::Relaxed);
            if has_stepped_up
                || store.has_room_again(self.table.id, self.within.namespace())
            {
                break;
            }
        }
        if self.next_refill.elapsed() > 2 * MAX_REFILL_WAIT {
            self.refills = Backoff::default();
        }
        self.next_refill = Instant::now() + self.refills.next(MAX_REFILL_WAIT);
    }
}

impl Consumer for Rows {
    fn begin_list(&mut self, store: &mut Store) {
        store.begin_list(self.table.id, self.within.namespace());
        self.epoch = store.step(self.table.id).0;
    }

    fn see(&mut self, seen: &Seen) {
        let (Table { id, rules, omissions }, object) =
            (&*self.table, seen.change.object());
        let row = || {
            rules.row(object, seen.assessment, &mut |it| omissions.report(object, &it))
        };
        self.batch.push(*id, seen, (!matches!(seen.change, Change::Delete(_))).then(row));
    }

    fn unflushed_bytes(&self) -> usize {
        self.batch.bytes
    }

    fn flush(&mut self, store: &mut Store) {
        self.objects = self.objects.saturating_add_signed(self.batch.flush(store));
    }

    fn end_list(&mut self, list: u16, store: &mut Store, _: &mut Vec<Swap>) {
        self.objects -= store.end_list(self.table.id, self.within.namespace(), list);
    }

    fn clear(&mut self, store: &mut Store) {
        self.objects = 0;
        store.clear(self.table.id, self.within.namespace());
    }
}

/// Counts and logs what is left out of a table.
pub struct Omissions {
    gvk: Gvk,
    pub counters: Arc<Counters>,
    room_again: Notify,
    announcements: AtomicU32,
}

impl Omissions {
    pub fn new(gvk: Gvk, counters: Arc<Counters>) -> Self {
        Self {
            gvk,
            counters,
            room_again: Notify::new(),
            announcements: AtomicU32::new(0),
        }
    }

    /// Counts an omission, and logs it unless one of its sort has been logged of late.
    pub fn report(&self, object: &Value, omission: &Omission) {
        let is_due = match *omission {
            Omission::Value { family, .. } => {
                self.counters.trouble(Reason::Value, family, 1)
            }
            Omission::Repeats { family, count } => {
                self.counters.trouble(Reason::RepeatedSeries, family, count)
            }
            Omission::Refused(refusal) => {
                self.counters.trouble(Reason::ObjectLimit, &refusal.to_string(), 1)
            }
        };
        if !is_due {
            return;
        }
        let message = format!("{} {:?}: {omission}", self.gvk, object.display_name());
        match omission {
            Omission::Value { quiet: true, .. } => tracing::debug!("{message}"),
            _ => tracing::warn!("{message}"),
        }
    }
}

impl Owner for Omissions {
    fn left_out(&self, key: &Key, limit: Limit) {
        let (reason, what) = match limit {
            Limit::Series | Limit::Quota => {
                (Reason::SeriesLimit, "has reached --max-series")
            }
            Limit::Memory => (
                Reason::MemoryBudget,
                "takes the most of --memory-budget, which is used up",
            ),
        };
        if self.counters.trouble(reason, "", 1) {
            let (gvk, name) = (&self.gvk, key.to_string());
            tracing::warn!(
                "{gvk} {what}; {name:?} and further objects are left out until there is room"
            );
        }
    }

    fn has_room_again(&self) {
        self.announcements.fetch_add(1, Ordering::Relaxed);
        self.room_again.notify_waiters();
    }

    fn stepped_down(&self, cut: Cut) {
        let what = match cut {
            Cut::TroubleDetail => "its objects in trouble keep only their health series",
            _ => "its healthy objects are only counted",
        };
        tracing::warn!(
            "{} takes the most of --memory-budget, which is used up; {what} until there is room",
            self.gvk
        );
    }
}

/// Owns the table of a kind's history, and rings the task that frees it.
pub struct HistoryOwner(pub Arc<Omissions>, pub Arc<Notify>);

impl Owner for HistoryOwner {
    fn left_out(&self, key: &Key, limit: Limit) {
        self.0.left_out(key, limit);
    }

    fn stepped_down(&self, _: Cut) {
        tracing::warn!(
            "--memory-budget is used up; {} has no history until there is room",
            self.0.gvk
        );
        self.1.notify_one();
    }
}
