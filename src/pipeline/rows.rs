//! The consumer that turns one watch's objects into rows of its kind's table, and counts
//! and logs what is left out.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::Notify;

use crate::api::Backoff;
use crate::consumer::{Batch, Consumer, Seen};
use crate::kind::{Gvk, Within};
use crate::object::Value;
use crate::reflector::Change;
use crate::registry::{Limit, Owner, Registry, Store, Swap, TableId};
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
}

impl Rows {
    pub fn new(table: Arc<Table>, within: Within) -> Self {
        let (objects, batch, refills) = Default::default();
        Self { table, objects, within, batch, refills, next_refill: Instant::now() }
    }

    /// Returns when a list would bring back objects that a limit left out.
    pub async fn room_again(&mut self, registry: &Registry) {
        loop {
            self.table.omissions.room_again.notified().await;
            if Instant::now() >= self.next_refill
                && registry
                    .read()
                    .await
                    .has_room_again(self.table.id, self.within.namespace())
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
}

impl Omissions {
    pub fn new(gvk: Gvk, counters: Arc<Counters>) -> Self {
        Self { gvk, counters, room_again: Notify::new() }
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
        self.room_again.notify_waiters();
    }
}
