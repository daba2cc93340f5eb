//! The sink that turns one watch's objects into rows of its kind's table.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::Notify;

use super::settings::Shard;
use super::sink::{Cause, Change, Sink};
use crate::api::Backoff;
use crate::kind::{Gvk, Within};
use crate::registry::{Limit, Owner, Registry, Sighting, TableId};
use crate::rules::{Problem, Projection, Rules, Value};
use crate::series::{Key, Row};
use crate::status::{Counters, Reason};
use crate::turns::Share;

/// The longest time between two lists that are made to bring back objects which a limit left out. After
/// twice that without one, the backoff starts anew.
const MAX_REFILL_WAIT: Duration = Duration::from_secs(300);

/// What all the watches of a table share.
pub struct Destination {
    pub registry: Arc<Registry>,
    pub table: TableId,
    pub rules: Rules,
    pub shard: Shard,
    pub troubles: Arc<Troubles>,
}

/// Counts and logs what is left out of a table.
pub struct Troubles {
    gvk: Gvk,
    pub counters: Arc<Counters>,
    room_again: Notify,
}

pub struct RowSink {
    to: Arc<Destination>,
    within: Within,
    /// A row of `None` deletes.
    batch: Vec<(Key, Option<Row>, Sighting)>,
    batch_bytes: usize,
    /// The number of the last list.
    list: u16,
    objects: usize,
    refills: Backoff,
    next_refill: Instant,
}

impl RowSink {
    pub fn new(to: Arc<Destination>, within: Within) -> Self {
        Self {
            to,
            within,
            batch: Vec::new(),
            batch_bytes: 0,
            list: 0,
            objects: 0,
            refills: Backoff::default(),
            next_refill: Instant::now(),
        }
    }
}

impl Sink for RowSink {
    fn projection(&self) -> &Projection {
        self.to.rules.projection()
    }

    async fn begin_list(&mut self) {
        self.list = self.list.wrapping_add(1);
        self.to.registry.write().await.begin_list(self.to.table, self.within.namespace());
    }

    fn apply(&mut self, change: Change<'_>, cause: Cause) {
        let Destination { rules, shard, troubles, .. } = &*self.to;
        let (key, row) = match change {
            Change::Delete(object) => (object.key(), None),
            Change::Put(object) | Change::Unreadable(object) if !shard.owns(object.meta("uid")) => return,
            Change::Unreadable(object) => (object.key(), Some(Row::refused())),
            Change::Put(mut object) => {
                rules.complete(&mut object);
                let row = rules.evaluate(&object, &mut |problem| troubles.report(&object, &problem));
                (object.key(), Some(row))
            }
        };
        self.batch_bytes += key.size() + row.as_ref().map_or(0, Row::size);
        self.batch.push((key, row, Sighting { list: self.list, staged: cause == Cause::FirstList }));
    }

    fn unflushed_bytes(&self) -> usize {
        self.batch_bytes
    }

    async fn flush(&mut self, share: &mut Share) {
        if self.batch.is_empty() {
            return;
        }
        let mut store = self.to.registry.write().await;
        let start = Instant::now();
        for (key, row, sighting) in std::mem::take(&mut self.batch) {
            match row {
                Some(row) => self.objects += usize::from(store.put(self.to.table, &key, row, sighting)),
                None => self.objects -= usize::from(store.remove(self.to.table, &key)),
            }
        }
        self.batch_bytes = 0;
        share.charge(start);
    }

    async fn end_list(&mut self) {
        let registry = &self.to.registry;
        self.objects -= registry.write().await.end_list(self.to.table, self.within.namespace(), self.list);
        registry.publish_soon().await;
    }

    async fn clear(&mut self) {
        if std::mem::take(&mut self.objects) > 0 {
            self.to.registry.write().await.clear(self.to.table, self.within.namespace());
        }
    }

    async fn wants_list(&mut self) {
        let Destination { registry, table, troubles, .. } = &*self.to;
        loop {
            troubles.room_again.notified().await;
            if Instant::now() >= self.next_refill
                && registry.read().await.has_room_again(*table, self.within.namespace())
            {
                break;
            }
        }
        if self.next_refill.elapsed() > 2 * MAX_REFILL_WAIT {
            self.refills = Backoff::default();
        }
        self.next_refill = Instant::now() + self.refills.next(MAX_REFILL_WAIT);
    }

    fn objects(&self) -> usize {
        self.objects
    }
}

impl Troubles {
    pub fn new(gvk: Gvk, counters: Arc<Counters>) -> Self {
        Self { gvk, counters, room_again: Notify::new() }
    }

    fn report(&self, object: &Value, problem: &Problem) {
        let is_due = match *problem {
            Problem::Value { family, .. } => self.counters.trouble(Reason::Value, family, 1),
            Problem::Repeats { family, count } => {
                self.counters.trouble(Reason::RepeatedSeries, family, count)
            }
            Problem::Refused(refusal) => self.counters.trouble(Reason::ObjectLimit, &refusal.to_string(), 1),
        };
        if !is_due {
            return;
        }
        let message = format!("{} {:?}: {problem}", self.gvk, object.display_name());
        match problem {
            Problem::Value { quiet: true, .. } => tracing::debug!("{message}"),
            _ => tracing::warn!("{message}"),
        }
    }
}

impl Owner for Troubles {
    fn left_out(&self, key: &Key, limit: Limit) {
        let (reason, what) = match limit {
            Limit::Series => (Reason::SeriesLimit, "has reached --max-series"),
            Limit::Memory => (Reason::MemoryBudget, "takes the most of --memory-budget, which is used up"),
        };
        if self.counters.trouble(reason, "", 1) {
            let (gvk, name) = (&self.gvk, key.to_string());
            tracing::warn!("{gvk} {what}; {name:?} and further objects are left out until there is room");
        }
    }

    fn has_room_again(&self) {
        self.room_again.notify_waiters();
    }
}
