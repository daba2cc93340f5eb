//! The sink that turns one watch's objects into rows of its kind's table.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::Notify;

use super::Context;
use super::departures::Departure;
use super::query::Query;
use super::settings::Shard;
use super::sink::{Cause, Change, Sink};
use crate::api::Backoff;
use crate::config::Health;
use crate::history::{self, Opened, Witness};
use crate::kind::{Gvk, Kind, Within};
use crate::registry::{Limit, Owner, Sighting, Store, TableId};
use crate::rules::{Problem, Projection, Rules, State, Value};
use crate::series::{Key, Row};
use crate::status::{Counters, Reason};
use crate::turns::Share;

/// The longest time between two lists that are made to bring back objects which a limit left out. After
/// twice that without one, the backoff starts anew.
const MAX_REFILL_WAIT: Duration = Duration::from_secs(300);

/// What all the watches of a table share.
pub struct Destination {
    pub context: Arc<Context>,
    pub kind: Kind,
    /// Set with `--history`.
    pub history: Option<Opened>,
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
    /// Whether the store holds its list for whole.
    is_listed: bool,
    witness: Option<Box<Witness>>,
    refills: Backoff,
    next_refill: Instant,
}

impl RowSink {
    pub fn new(to: Arc<Destination>, query: &Query) -> Self {
        let witness = to.history.as_ref().map(|history| history.witness(&query.within, query.is_selective()));
        Self {
            to,
            within: query.within.clone(),
            is_listed: false,
            witness: witness.map(Box::new),
            batch: Vec::new(),
            batch_bytes: 0,
            list: 0,
            objects: 0,
            refills: Backoff::default(),
            next_refill: Instant::now(),
        }
    }

    fn tell_history(&self, object: &Value, health: Option<Health>, cause: Cause) {
        if let Some(witness) = &self.witness {
            witness.see(&sighting(object, health), cause);
        }
    }

    fn tell_history_of_loss(&self, object: &mut Value) {
        let Some(witness) = &self.witness else { return };
        let Destination { context, kind, rules, .. } = &*self.to;
        rules.complete(object);
        let (_, health) = rules.evaluate(object, &mut |_| {});
        if witness.lose(&sighting(object, health)) {
            let [namespace, name, uid] = ["namespace", "name", "uid"].map(|field| object.meta(field).into());
            let departure =
                Departure { history: witness.history().clone(), kind: kind.clone(), namespace, name, uid };
            let _ = context.departures.sender.try_send(departure);
        }
    }

    /// In the same turn as the rows, so that a response has both or neither.
    fn write_history(&self, store: &mut Store) {
        if let Some(witness) = &self.witness {
            witness.history().write(store, &self.to.context.registry);
        }
    }
}

fn sighting<'s>(object: &'s Value, health: Option<Health>) -> history::Sighting<'s> {
    history::Sighting {
        namespace: object.meta("namespace"),
        name: object.meta("name"),
        uid: object.meta("uid"),
        version: object.meta("resourceVersion").parse().unwrap_or_default(),
        state: State::of(object, health),
    }
}

impl Sink for RowSink {
    fn projection(&self) -> &Projection {
        self.to.rules.projection()
    }

    async fn begin_list(&mut self) {
        self.list = self.list.wrapping_add(1);
        if let Some(witness) = &mut self.witness {
            witness.begin_list();
        }
        self.to.context.registry.write().await.begin_list(self.to.table, self.within.namespace());
    }

    fn apply(&mut self, change: Change<'_>, cause: Cause) {
        let Destination { rules, shard, troubles, .. } = &*self.to;
        let (key, row) = match change {
            Change::Delete(mut object) => {
                self.tell_history_of_loss(&mut object);
                (object.key(), None)
            }
            Change::Put(object) | Change::Unreadable(object) if !shard.owns(object.meta("uid")) => return,
            Change::Unreadable(object) => {
                self.tell_history(&object, None, cause);
                (object.key(), Some(Row::refused()))
            }
            Change::Put(mut object) => {
                rules.complete(&mut object);
                let (row, health) =
                    rules.evaluate(&object, &mut |problem| troubles.report(&object, &problem));
                self.tell_history(&object, health, cause);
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
        let mut store = self.to.context.registry.write().await;
        let start = Instant::now();
        for (key, row, sighting) in std::mem::take(&mut self.batch) {
            match row {
                Some(row) => self.objects += usize::from(store.put(self.to.table, &key, row, sighting)),
                None => self.objects -= usize::from(store.remove(self.to.table, &key)),
            }
        }
        self.write_history(&mut store);
        self.batch_bytes = 0;
        share.charge(start);
    }

    async fn end_list(&mut self) {
        let registry = &self.to.context.registry;
        let mut store = registry.write().await;
        self.objects -= store.end_list(self.to.table, self.within.namespace(), self.list);
        self.is_listed = true;
        if let Some(witness) = &self.witness {
            witness.end_list();
        }
        self.write_history(&mut store);
        drop(store);
        registry.publish_soon().await;
    }

    async fn clear(&mut self) {
        let was_listed = std::mem::take(&mut self.is_listed);
        if std::mem::take(&mut self.objects) > 0 || was_listed {
            self.to.context.registry.write().await.clear(self.to.table, self.within.namespace());
            if let Some(witness) = &self.witness {
                witness.abandon();
            }
        }
    }

    async fn wants_list(&mut self) {
        let Destination { context, table, troubles, .. } = &*self.to;
        loop {
            troubles.room_again.notified().await;
            if Instant::now() >= self.next_refill
                && context.registry.read().await.has_room_again(*table, self.within.namespace())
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
