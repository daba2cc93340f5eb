//! The teams' tables that one table of the platform feeds, by namespace.
//!
//! Objects are not kept, so a new table has to see them all once. A list of the
//! platform's shows them, if one starts anyway. Otherwise the table lists its own
//! namespace, while the platform's events go on and win over that list. Until it is
//! whole, the table before it is served and fed.

use std::collections::{BTreeMap, HashSet};
use std::ops::Bound;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::task::AbortHandle;

use super::table::{Concern, Definition, TeamTable};
use crate::api::{Backoff, jittered};
use crate::cluster::Shard;
use crate::consumer::{Batch, Consumer, Seen};
use crate::kind::Within;
use crate::object::Projection;
use crate::reflector::{Change, Lane, ListWatch, Query, Sink, Strategy, Via};
use crate::registry::{Mark, Registry, Store, Swap};
use crate::series::{Key, Row};
use crate::turns::{TimeShare, lock};

/// The longest wait before a table's own list is tried again.
const MAX_WAIT: Duration = Duration::from_secs(60);

pub struct TeamTables {
    api: Arc<ListWatch>,
    registry: Arc<Registry>,
    /// That of the platform's table, in whichever place.
    pub(super) query: Query,
    shard: Shard,
    /// Whether that query is narrower than the command line makes every watch.
    pub(super) has_own_selectors: bool,
    inner: Mutex<Inner>,
}

#[derive(Default)]
struct Inner {
    /// Whether the platform's table is served.
    is_shown: bool,
    /// The platform's watches whose list is whole, each with that list's number.
    live: BTreeMap<Within, u16>,
    namespaces: BTreeMap<String, Succession>,
}

/// A namespace's table, and the one that will take its place once it is whole.
#[derive(Default)]
struct Succession {
    served: Option<Arc<TeamTable>>,
    next: Option<(Arc<TeamTable>, Filling)>,
}

enum Filling {
    Waiting,
    ByPlatform,
    ByOwnList(OwnList),
}

struct OwnList {
    task: AbortHandle,
    /// The objects that an event has told of since it started. The list may be older.
    touched: HashSet<Key>,
}

impl Drop for OwnList {
    fn drop(&mut self) {
        self.task.abort();
    }
}

impl Succession {
    fn tables(&self) -> impl Iterator<Item = &Arc<TeamTable>> {
        self.served.iter().chain(self.next.as_ref().map(|(table, _)| table))
    }

    /// Serves the next table in place of the present one.
    fn promote(&mut self, is_shown: bool, swaps: &mut Vec<Swap>) {
        let Some((table, _)) = self.next.take() else { return };
        swaps.extend(is_shown.then_some(Swap::Show { table: table.id, rank: 0 }));
        swaps.extend(self.served.replace(table).map(|before| Swap::Remove(before.id)));
    }
}

impl Inner {
    fn within(
        &mut self,
        within: &Within,
    ) -> impl Iterator<Item = (&String, &mut Succession)> {
        let bound = within.namespace().map_or(Bound::Unbounded, Bound::Included);
        self.namespaces.range_mut::<str, _>((bound, bound))
    }

    /// The platform's watch of a place is no longer whole. `each` gets every table there.
    fn interrupt(
        &mut self,
        within: &Within,
        filling: fn() -> Filling,
        mut each: impl FnMut(&TeamTable, &str),
    ) {
        self.live.remove(within);
        for (namespace, succession) in self.within(within) {
            succession.next.iter_mut().for_each(|next| next.1 = filling());
            succession.tables().for_each(|table| each(table, namespace));
        }
    }
}

impl TeamTables {
    pub fn new(
        api: Arc<ListWatch>,
        registry: Arc<Registry>,
        query: Query,
        shard: Shard,
        has_own_selectors: bool,
    ) -> Arc<Self> {
        Arc::new(Self {
            api,
            registry,
            query,
            shard,
            has_own_selectors,
            inner: Mutex::default(),
        })
    }

    /// The namespace's table with this definition. It is made by `new`, unless the
    /// latest will do.
    pub(super) fn define(
        self: &Arc<Self>,
        namespace: &str,
        definition: Definition,
        swaps: &mut Vec<Swap>,
        new: impl FnOnce(Definition) -> TeamTable,
    ) -> Arc<TeamTable> {
        let mut inner = lock(&self.inner);
        let succession = inner.namespaces.entry(namespace.into()).or_default();
        if let Some(latest) = succession.tables().last()
            && latest.definition == definition
            && !latest.is_due_for_refill()
        {
            return latest.clone();
        }
        let table = Arc::new(new(definition));
        let before = succession.next.replace((table.clone(), Filling::Waiting));
        swaps.extend(before.map(|(before, _)| Swap::Remove(before.id)));
        self.fill_waiting(&mut inner, &Within::of(namespace));
        table
    }

    /// Removes the tables of a namespace, or of all.
    pub fn remove(&self, within: &Within, swaps: &mut Vec<Swap>) {
        let mut inner = lock(&self.inner);
        let removed = match within.namespace() {
            Some(namespace) => {
                inner.namespaces.remove_entry(namespace).into_iter().collect()
            }
            None => std::mem::take(&mut inner.namespaces),
        };
        swaps.extend(
            removed.values().flat_map(Succession::tables).map(|it| Swap::Remove(it.id)),
        );
    }

    /// The platform's table is served from now on.
    pub fn show(&self, swaps: &mut Vec<Swap>) {
        let mut inner = lock(&self.inner);
        inner.is_shown = true;
        let served = inner.namespaces.values().flat_map(|succession| &succession.served);
        swaps.extend(served.map(|table| Swap::Show { table: table.id, rank: 0 }));
    }

    /// The platform's watches have stopped. What is served stays so until it is removed.
    pub fn freeze(&self, swaps: &mut Vec<Swap>) {
        for succession in lock(&self.inner).namespaces.values_mut() {
            swaps.extend(succession.next.take().map(|(table, _)| Swap::Remove(table.id)));
        }
    }

    /// The platform's watch of a place can no longer vouch for its objects.
    pub fn clear(&self, within: &Within, store: &mut Store) {
        let clear =
            |table: &TeamTable, namespace: &str| store.clear(table.id, Some(namespace));
        lock(&self.inner).interrupt(within, || Filling::Waiting, clear);
    }

    /// Starts a list for each waiting table whose namespace the platform has listed.
    fn fill_waiting(self: &Arc<Self>, inner: &mut Inner, within: &Within) {
        let listed = inner.live.get(&Within::Cluster).or(inner.live.get(within));
        let Some(&list) = listed else { return };
        for (namespace, succession) in inner.within(within) {
            if let Some((table, filling @ Filling::Waiting)) = &mut succession.next {
                let filler = Filler {
                    tables: self.clone(),
                    table: table.clone(),
                    namespace: namespace.clone(),
                    list,
                    projection: Projection::identity(),
                    batch: Vec::new(),
                };
                let task = tokio::spawn(Box::pin(filler.run())).abort_handle();
                *filling = Filling::ByOwnList(OwnList { task, touched: HashSet::new() });
            }
        }
    }
}

/// The consumer by which one of the platform's watches feeds the teams' tables.
pub struct TeamRows {
    tables: Arc<TeamTables>,
    within: Within,
    batch: Batch,
}

impl TeamRows {
    pub fn new(tables: Arc<TeamTables>, within: Within) -> Self {
        Self { tables, within, batch: Batch::default() }
    }
}

impl Consumer for TeamRows {
    fn needs_every_event(&self) -> bool {
        true
    }

    fn begin_list(&mut self, store: &mut Store) {
        let begin = |table: &TeamTable, namespace: &str| {
            store.begin_list(table.id, Some(namespace))
        };
        lock(&self.tables.inner).interrupt(&self.within, || Filling::ByPlatform, begin);
    }

    fn see(&mut self, seen: &Seen) {
        let mut inner = lock(&self.tables.inner);
        let Some(Succession { served, next }) =
            inner.namespaces.get_mut(seen.key.namespace())
        else {
            return;
        };
        if let Some((_, Filling::ByOwnList(list))) = next {
            list.touched.insert(seen.key.clone());
        }
        let next =
            next.iter().filter(|(_, filling)| !matches!(filling, Filling::Waiting));
        for table in served.iter().chain(next.map(|(table, _)| table)) {
            self.batch.push(table.id, seen, table.row(seen.change));
        }
    }

    fn unflushed_bytes(&self) -> usize {
        self.batch.bytes
    }

    fn flush(&mut self, store: &mut Store) {
        self.batch.flush(store);
    }

    fn end_list(&mut self, list: u16, store: &mut Store, swaps: &mut Vec<Swap>) {
        let mut inner = lock(&self.tables.inner);
        inner.live.insert(self.within.clone(), list);
        let is_shown = inner.is_shown;
        for (namespace, succession) in inner.within(&self.within) {
            if matches!(succession.next, Some((_, Filling::ByPlatform))) {
                succession.promote(is_shown, swaps);
            }
            if let Some(table) = &succession.served {
                store.end_list(table.id, Some(namespace), list);
            }
        }
        self.tables.fill_waiting(&mut inner, &self.within);
    }

    fn clear(&mut self, store: &mut Store) {
        self.tables.clear(&self.within, store);
    }
}

/// The sink of a new table's own list.
#[derive(Clone)]
struct Filler {
    tables: Arc<TeamTables>,
    table: Arc<TeamTable>,
    namespace: String,
    /// The number of the platform's last list.
    list: u16,
    projection: Projection,
    batch: Vec<(Key, Row)>,
}

impl Filler {
    async fn run(self) {
        let query =
            Query { within: Within::of(&self.namespace), ..self.tables.query.clone() };
        let (api, mut backoff) = (&self.tables.api, Backoff::default());
        // Only a consistent list is sure to be no older than the platform's watch.
        while let Err(error) =
            api.list_once(query.clone(), self.clone(), Strategy::Pages, Lane::Slow).await
        {
            let message = || format!("objects could not be listed at once: {error}");
            self.table.notices.note(Concern::Value, message);
            tokio::time::sleep(jittered(backoff.next(MAX_WAIT))).await;
        }
    }
}

impl Sink for Filler {
    fn projection(&self) -> &Projection {
        &self.projection
    }

    fn apply(&mut self, change: Change<'_>, _: Via) {
        if self.tables.shard.owns(change.object().meta("uid")) {
            self.batch
                .extend(self.table.row(&change).map(|row| (change.object().key(), row)));
        }
    }

    async fn flush(&mut self, _: &mut TimeShare) {
        let mut store = self.tables.registry.write().await;
        let inner = lock(&self.tables.inner);
        let next = inner.namespaces.get(&self.namespace).and_then(|it| it.next.as_ref());
        let Some((_, Filling::ByOwnList(list))) = next else { return };
        for (key, row) in
            self.batch.drain(..).filter(|(key, _)| !list.touched.contains(key))
        {
            store.put(
                self.table.id,
                &key,
                row,
                Mark { list: self.list, staged: false, ..Mark::default() },
            );
        }
    }

    async fn end_list(&mut self) {
        let mut store = self.tables.registry.write_owned().await;
        store.end_list(self.table.id, Some(&self.namespace), self.list);
        let Inner { is_shown, namespaces, .. } = &mut *lock(&self.tables.inner);
        let mut swaps = Vec::new();
        if let Some(succession) = namespaces.get_mut(&self.namespace) {
            succession.promote(*is_shown, &mut swaps);
        }
        // In a task of its own, since the promotion has aborted this one.
        tokio::spawn(async move { store.apply(&swaps).await });
    }
}
