//! The sink that turns one watch's objects into rows of its kind's table.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::departures::Departure;
use super::destination::Destination;
use super::filling;
use super::query::Query;
use super::sink::{Cause, Change, Sink};
use crate::api::Backoff;
use crate::health::{Health, Progress};
use crate::history;
use crate::history::Recorder;
use crate::kind::Within;
use crate::object::{Projection, Value};
use crate::registry::{ListMark, Store, TableId};
use crate::series::{Key, Row};
use crate::turns::TimeShare;

/// The longest time between two lists that are made to bring back objects which a limit
/// left out. After twice that without one, the backoff starts anew.
const MAX_REFILL_WAIT: Duration = Duration::from_secs(300);

pub struct RowSink {
    to: Arc<Destination>,
    within: Within,
    /// For its own table and its guests'. A row of `None` deletes.
    batch: Vec<(TableId, Key, Option<Row>, ListMark)>,
    batch_bytes: usize,
    /// The number of the last list.
    list: u16,
    objects: usize,
    /// Whether the store holds its list for whole.
    is_listed: bool,
    recorder: Option<Box<Recorder>>,
    refills: Backoff,
    next_refill: Instant,
}

impl RowSink {
    pub fn new(to: Arc<Destination>, query: &Query) -> Self {
        let recorder = to
            .history
            .as_ref()
            .map(|history| history.recorder(&query.within, query.is_selective()));
        Self {
            to,
            within: query.within.clone(),
            is_listed: false,
            recorder: recorder.map(Box::new),
            batch: Vec::new(),
            batch_bytes: 0,
            list: 0,
            objects: 0,
            refills: Backoff::default(),
            next_refill: Instant::now(),
        }
    }

    fn tell_history(&self, object: &Value, health: Option<Health>, cause: Cause) {
        if let Some(recorder) = &self.recorder {
            recorder.see(&sighting(object, health), cause);
        }
    }

    fn tell_history_of_loss(&self, object: &mut Value) {
        let Some(recorder) = &self.recorder else { return };
        let Destination { context, kind, rules, .. } = &*self.to;
        rules.complete(object);
        let (_, health) = rules.evaluate(object, &mut |_| {});
        if recorder.lose(&sighting(object, health)) {
            let [namespace, name, uid] =
                ["namespace", "name", "uid"].map(|field| object.meta(field).into());
            let departure = Departure {
                history: recorder.history().clone(),
                kind: kind.clone(),
                namespace,
                name,
                uid,
            };
            let _ = context.departures.sender.try_send(departure);
        }
    }

    /// In the same turn as the rows, so that a response has both or neither.
    fn write_history(&self, store: &mut Store) {
        if let Some(recorder) = &self.recorder {
            recorder.history().write(store, &self.to.context.registry);
        }
    }
}

fn sighting<'s>(object: &'s Value, health: Option<Health>) -> history::Sighting<'s> {
    history::Sighting {
        namespace: object.meta("namespace"),
        name: object.meta("name"),
        uid: object.meta("uid"),
        version: object.meta("resourceVersion").parse().unwrap_or_default(),
        state: Progress::of(object, health),
    }
}

impl Sink for RowSink {
    fn projection(&self) -> &Projection {
        self.to.rules.projection()
    }

    async fn begin_list(&mut self) {
        self.list = self.list.wrapping_add(1);
        if let Some(recorder) = &mut self.recorder {
            recorder.begin_list();
        }
        let mut store = self.to.context.registry.write().await;
        store.begin_list(self.to.table, self.within.namespace());
        if let Some(mut guests) = self.to.guests() {
            guests.begin_list(&self.within, &mut store);
        }
    }

    fn apply(&mut self, change: Change<'_>, cause: Cause) {
        let Destination { rules, recipe, troubles, table, .. } = &*self.to;
        if !recipe.shard.owns(change.object().meta("uid"))
            && !matches!(change, Change::Delete(_))
        {
            return;
        }
        let key = change.object().key();
        let of_guests = self
            .to
            .guests()
            .map(|mut guests| guests.rows(&key, &change))
            .unwrap_or_default();
        let row = match change {
            Change::Delete(mut object) => {
                self.tell_history_of_loss(&mut object);
                None
            }
            Change::Unreadable(object) => {
                self.tell_history(&object, None, cause);
                Some(Row::refused())
            }
            Change::Put(mut object, _) => {
                rules.complete(&mut object);
                let (row, health) = rules.evaluate(&object, &mut |omission| {
                    troubles.report(&object, &omission)
                });
                self.tell_history(&object, health, cause);
                Some(row)
            }
        };
        let sighting = ListMark { list: self.list, staged: cause == Cause::FirstList };
        for (table, row) in of_guests.into_iter().chain([(*table, row)]) {
            self.batch_bytes += key.size() + row.as_ref().map_or(0, Row::size);
            self.batch.push((table, key.clone(), row, sighting));
        }
    }

    fn unflushed_bytes(&self) -> usize {
        self.batch_bytes
    }

    async fn flush(&mut self, share: &mut TimeShare) {
        if self.batch.is_empty() {
            return;
        }
        let mut store = self.to.context.registry.write().await;
        let start = Instant::now();
        for (table, key, row, sighting) in std::mem::take(&mut self.batch) {
            let is_own = table == self.to.table;
            match row {
                Some(row) => {
                    self.objects +=
                        usize::from(store.put(table, &key, row, sighting) && is_own)
                }
                None => self.objects -= usize::from(store.remove(table, &key) && is_own),
            }
        }
        self.write_history(&mut store);
        self.batch_bytes = 0;
        share.charge(start);
    }

    async fn end_list(&mut self) {
        let registry = &self.to.context.registry;
        let mut store = registry.write_owned().await;
        self.objects -= store.end_list(self.to.table, self.within.namespace(), self.list);
        self.is_listed = true;
        if let Some(recorder) = &self.recorder {
            recorder.end_list();
        }
        self.write_history(&mut store);
        let mut swaps = Vec::new();
        if let Some(mut guests) = self.to.guests() {
            guests.end_list(&self.within, self.list, &mut store, &mut swaps);
            guests.fill_waiting(&self.within, |namespace, guest, list| {
                filling::start(&self.to, namespace, guest, list)
            });
        }
        if swaps.is_empty() {
            drop(store);
        } else {
            // In a task of its own, since this one may be aborted at any time.
            tokio::spawn(async move { store.apply(&swaps).await });
        }
        registry.publish_soon().await;
    }

    async fn clear(&mut self) {
        let was_listed = std::mem::take(&mut self.is_listed);
        if std::mem::take(&mut self.objects) > 0 || was_listed {
            let mut store = self.to.context.registry.write().await;
            store.clear(self.to.table, self.within.namespace());
            if let Some(mut guests) = self.to.guests() {
                guests.clear(&self.within, &mut store);
            }
            if let Some(recorder) = &self.recorder {
                recorder.abandon();
            }
        }
    }

    async fn wants_list(&mut self) {
        let Destination { context, table, troubles, .. } = &*self.to;
        loop {
            troubles.room_again.notified().await;
            if Instant::now() >= self.next_refill
                && context
                    .registry
                    .read()
                    .await
                    .has_room_again(*table, self.within.namespace())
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
