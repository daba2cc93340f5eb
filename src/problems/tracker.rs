//! The server's one graph, the consumer by which each watch feeds it, and the task that
//! tells it the time.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use tokio::sync::Notify;

use super::facts::Facts;
use super::graph::{Graph, Settings};
use super::now;
use super::series::Series;
use super::watched::{Coverage, WatchId};
use crate::cluster::Shard;
use crate::consumer::{Consumer, Seen};
use crate::reflector::{Change, Query};
use crate::registry::{Cut, Owner, Registry, Store, Swap, TableId};
use crate::rules::{Options, Rules};
use crate::series::Key;
use crate::turns::lock;

/// The longest sleep before a deadline, since the wall clock may be set meanwhile.
const MAX_SLEEP: Duration = Duration::from_secs(60);

/// Problems keep this part of the room, however many healthy objects there are.
const LEAST_PART: usize = 4;

/// What an object in trouble takes in the graph and in its least series.
const FORGOTTEN_BYTES: usize = 2000;

#[derive(Default)]
pub struct Problems {
    options: OnceLock<Options>,
    graph: Mutex<Graph>,
    /// Made for the first watch, so that an exporter without health has none.
    series: Mutex<Option<Series>>,
    /// The graph has been told something outside of a turn at the store.
    told: Arc<Alarm>,
    /// What the budget counts for the graph.
    reserved: Mutex<usize>,
}

#[derive(Default)]
struct Alarm(Notify);

impl Owner for Alarm {
    fn has_room_again(&self) {
        self.0.notify_one();
    }

    fn stepped_down(&self, _: Cut) {
        tracing::warn!(
            "--memory-budget is used up; effects are not named until there is room"
        );
    }
}

impl Problems {
    /// To be read. What is told to it shows once [`Problems::write`] is called.
    pub fn graph(&self) -> MutexGuard<'_, Graph> {
        lock(&self.graph)
    }

    fn options(&self) -> &Options {
        self.options.get_or_init(Options::default)
    }

    /// Takes the flags, and starts the task that serves what no flush brings about.
    pub fn start(self: &Arc<Self>, options: &Options, registry: Arc<Registry>) {
        *self.graph() =
            Graph::new(Settings::of(self.options.get_or_init(|| options.clone())));
        let this = self.clone();
        tokio::spawn(async move {
            loop {
                let deadline = this.graph().next_deadline();
                let left = deadline.map(|at| {
                    Duration::from_secs((at - now()).max(1) as u64).min(MAX_SLEEP)
                });
                let told = tokio::time::timeout(
                    left.unwrap_or(Duration::MAX),
                    this.told.0.notified(),
                );
                let is_told = told.await.is_ok();
                if is_told || deadline <= Some(now()) {
                    this.write(&mut *registry.write().await);
                }
            }
        });
    }

    /// Settles the graph, and serves the result.
    pub fn write(&self, store: &mut Store) {
        let (mut graph, mut series) = (self.graph(), lock(&self.series));
        let deadline = graph.next_deadline();
        if let Some(series) = &*series {
            self.stay_within_budget(&mut graph, series.table, store);
        }
        let changed = graph.settle(now());
        if let Some(series) = &mut *series {
            series.write(&graph, changed, store);
        }
        if graph.next_deadline() != deadline {
            self.told.0.notify_one();
        }
    }

    /// The tables give way first. If that is not enough, the smallest problems do.
    fn stay_within_budget(&self, graph: &mut Graph, table: TableId, store: &mut Store) {
        let reserve = |graph: &Graph, store: &mut Store| {
            let bytes = graph.watched.sums.bytes;
            store.reserve(
                table,
                std::mem::replace(&mut lock(&self.reserved), bytes),
                bytes,
            );
        };
        reserve(graph, store);
        if let Some((used, room)) = store.usage().filter(|(used, room)| used > room) {
            let before = graph.watched.sums.forgotten;
            graph.watched.forget(used - room, room / LEAST_PART);
            reserve(graph, store);
            if before == 0 && graph.watched.sums.forgotten > 0 {
                tracing::error!(
                    "not even the problems fit in --memory-budget; the smallest are left out, and raise no alert"
                );
            }
        }
        store.set_forgotten(
            table,
            graph.watched.sums.forgotten,
            graph.watched.sums.forgotten * FORGOTTEN_BYTES,
        );
    }

    /// Adds a watch of this shard, which counts until the registration is dropped.
    pub fn register(
        self: &Arc<Self>,
        query: &Query,
        shard: Shard,
        store: &mut Store,
        swaps: &mut Vec<Swap>,
    ) -> Arc<Registration> {
        let (mut graph, mut series) = (self.graph(), lock(&self.series));
        let series = series.get_or_insert_with(|| {
            Series::new(&self.options().filter, self.told.clone(), store, swaps)
        });
        if std::mem::replace(&mut series.shard, shard) != shard {
            series.write(&graph, graph.all().collect(), store);
        }
        let coverage = Coverage::of(query);
        let id =
            graph.watched.add(query.kind.clone(), query.within.namespace(), coverage);
        Arc::new(Registration { problems: self.clone(), id })
    }
}

/// A watch's place in the graph. It outlives the watch while a frozen table is served.
pub struct Registration {
    problems: Arc<Problems>,
    id: WatchId,
}

impl Drop for Registration {
    fn drop(&mut self) {
        self.problems.graph().watched.remove(self.id);
        self.problems.told.0.notify_one();
    }
}

pub struct Tracker {
    watch: Arc<Registration>,
    rules: Arc<Rules>,
    batch: Vec<(Key, Option<Facts>)>,
}

impl Tracker {
    pub fn new(watch: Arc<Registration>, rules: Arc<Rules>) -> Self {
        Self { watch, rules, batch: Vec::new() }
    }

    /// Tells the graph something, and serves what follows from it.
    fn tell(&self, store: &mut Store, news: impl FnOnce(&mut Graph, WatchId)) {
        let Registration { problems, id } = &*self.watch;
        news(&mut problems.graph(), *id);
        problems.write(store);
    }
}

impl Consumer for Tracker {
    fn sees_all_shards(&self) -> bool {
        true
    }

    fn begin_list(&mut self, store: &mut Store) {
        self.tell(store, |graph, id| graph.watched.begin_list(id));
    }

    fn see(&mut self, seen: &Seen) {
        let facts = match seen.change {
            Change::Put(object, json) => Some(Facts::read(
                &self.rules,
                self.watch.problems.options(),
                object,
                json,
                seen.assessment,
            )),
            Change::Unreadable(_) => Some(Facts::default()),
            Change::Delete(_) => None,
        };
        self.batch.push((
            seen.key.clone(),
            facts.map(|facts| Facts { is_ours: seen.is_ours, ..facts }),
        ));
    }

    fn unflushed_bytes(&self) -> usize {
        self.batch.len() * size_of::<(Key, Option<Facts>)>()
    }

    fn flush(&mut self, store: &mut Store) {
        let batch = std::mem::take(&mut self.batch);
        self.tell(store, |graph, id| {
            batch.into_iter().for_each(|(key, facts)| graph.watched.put(id, &key, facts))
        });
    }

    fn end_list(&mut self, _: u16, store: &mut Store, _: &mut Vec<Swap>) {
        self.tell(store, |graph, id| graph.watched.end_list(id));
    }

    fn clear(&mut self, store: &mut Store) {
        self.tell(store, |graph, id| graph.watched.clear(id));
    }

    fn note_live(&mut self, is_live: bool) {
        let Registration { problems, id } = &*self.watch;
        if problems.graph().watched.set_live(*id, is_live) {
            problems.told.0.notify_one();
        }
    }
}

impl Drop for Tracker {
    fn drop(&mut self) {
        self.note_live(false);
    }
}
