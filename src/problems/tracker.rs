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
use crate::registry::{Registry, Store, Swap};
use crate::rules::{Options, Rules};
use crate::series::Key;
use crate::turns::lock;

/// The longest sleep before a deadline, since the wall clock may be set meanwhile.
const MAX_SLEEP: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct Problems {
    options: OnceLock<Options>,
    graph: Mutex<Graph>,
    /// Made for the first watch, so that an exporter without health has none.
    series: Mutex<Option<Series>>,
    /// The graph has been told something outside of a turn at the store.
    told: Notify,
    /// What the budget still counts for watches that are gone.
    released: Mutex<usize>,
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
                    this.told.notified(),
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
        let changed = graph.settle(now());
        if let Some(series) = &mut *series {
            series.reserve(std::mem::take(&mut lock(&self.released)), 0, store);
            series.write(&graph, changed, store);
        }
        if graph.next_deadline() != deadline {
            self.told.notify_one();
        }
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
        let series = series
            .get_or_insert_with(|| Series::new(&self.options().filter, store, swaps));
        if std::mem::replace(&mut series.shard, shard) != shard {
            series.write(&graph, graph.missing().collect(), store);
        }
        let coverage = Coverage::of(query);
        let id =
            graph.watched.add(query.kind.clone(), query.within.namespace(), coverage);
        Arc::new(Registration { problems: self.clone(), id, reserved: Mutex::default() })
    }
}

/// A watch's place in the graph. It outlives the watch while a frozen table is served.
pub struct Registration {
    problems: Arc<Problems>,
    id: WatchId,
    reserved: Mutex<usize>,
}

impl Drop for Registration {
    fn drop(&mut self) {
        self.problems.graph().watched.remove(self.id);
        *lock(&self.problems.released) += *lock(&self.reserved);
        self.problems.told.notify_one();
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
        let Registration { problems, id, reserved } = &*self.watch;
        news(&mut problems.graph(), *id);
        let bytes = problems.graph().watched.bytes(*id);
        if let Some(series) = &*lock(&problems.series) {
            series.reserve(std::mem::replace(&mut lock(reserved), bytes), bytes, store);
        }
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
        let Registration { problems, id, .. } = &*self.watch;
        if problems.graph().watched.set_live(*id, is_live) {
            problems.told.notify_one();
        }
    }
}

impl Drop for Tracker {
    fn drop(&mut self) {
        self.note_live(false);
    }
}
