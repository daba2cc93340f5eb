//! What the watches have seen: which objects exist, which are in trouble, and where that
//! is known for sure.
//!
//! A healthy object is only a hash here. A watch counts from the end of its first list.
//! Where several have an object, the oldest that finds it in trouble speaks for it, as the
//! oldest table is the one that is served.

mod forget;
mod watch;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::facts::{Facts, Origin, Trouble};
use super::id::{Id, Subject};
use crate::health::Health;
use crate::kind::{GroupKind, Kind};
use crate::reflector::Query;
use crate::series::Key;
use watch::Watch;

/// Watches sort by kind, then place, then age.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WatchId {
    kind: Id,
    /// `None` for the whole cluster.
    namespace: Option<Id>,
    serial: u64,
}

/// Which of the objects in its place a watch sees.
#[derive(Clone, Debug, PartialEq)]
pub enum Coverage {
    /// All, but for those of these namespaces.
    AllBut(Vec<String>),
    /// All in these namespaces, as in a file that may have more of them.
    Only(Arc<BTreeSet<String>>),
    /// That of this name, if there is one.
    Named(String),
    /// Some, so one that it lacks may still exist.
    Some,
}

impl Coverage {
    pub fn of(query: &Query) -> Self {
        let named = query
            .field_selector
            .strip_prefix("metadata.name=")
            .filter(|name| !name.contains(',') && query.label_selector.is_empty());
        query
            .excluded_namespaces()
            .map(Self::AllBut)
            .or(named.map(|name| Self::Named(name.into())))
            .unwrap_or(Self::Some)
    }
}

/// By health, from worst to best.
pub type Counts = [usize; Health::ALL.len()];

/// What has changed since it was last taken.
#[derive(Default)]
pub struct News {
    pub subjects: Vec<Id>,
    /// The objects whose trouble may be another.
    pub troubles: Vec<(Arc<Kind>, Key)>,
    /// The kinds that may have come to be reported on, or have ceased to.
    kinds: BTreeSet<Id>,
}

#[derive(Default)]
pub struct Watched {
    watches: BTreeMap<WatchId, Watch>,
    made: u64,
    pub sums: Sums,
    /// The kinds where most objects have no status that says anything.
    unreported: BTreeSet<Id>,
    news: News,
}

/// Over all watches.
#[derive(Default)]
pub struct Sums {
    /// Roughly the memory that the objects take.
    pub bytes: usize,
    pub forgotten: usize,
}

impl Sums {
    fn add(&mut self, watch: &Watch) {
        (self.bytes, self.forgotten) =
            (self.bytes + watch.bytes(), self.forgotten + watch.forgotten);
    }

    fn remove(&mut self, watch: &Watch) {
        (self.bytes, self.forgotten) =
            (self.bytes - watch.bytes(), self.forgotten - watch.forgotten);
    }
}

/// Whether an object is there, as far as can be told.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Present,
    /// It was absent when its watch was last live.
    WasAbsent,
    Absent,
    Unknown,
}

impl Watched {
    /// Adds a watch of a kind in one namespace, or in all.
    pub fn add(
        &mut self,
        kind: Kind,
        namespace: Option<&str>,
        coverage: Coverage,
    ) -> WatchId {
        self.made += 1;
        let namespace = namespace.map(|name| Id::of(Subject::Namespace(name)));
        let id = WatchId { kind: Id::kind(&kind), namespace, serial: self.made };
        self.watches.insert(id, Watch::new(kind, coverage));
        id
    }

    pub fn remove(&mut self, id: WatchId) {
        if let Some(watch) = self.watches.remove(&id) {
            self.sums.remove(&watch);
            watch.announce(&mut self.news);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.watches.is_empty()
    }

    /// A list starts. It may never end.
    pub fn begin_list(&mut self, id: WatchId) {
        self.set_live(id, false);
        for object in
            self.watches.get_mut(&id).into_iter().flat_map(|it| it.objects.values_mut())
        {
            object.is_current = false;
        }
    }

    /// Without facts, the object is gone.
    pub fn put(&mut self, id: WatchId, key: &Key, facts: Option<Facts>) {
        if let Some(watch) = self.watches.get_mut(&id) {
            self.sums.remove(watch);
            watch.set(
                Id::object(&watch.kind, key),
                facts.map(|facts| (key, facts)),
                &mut self.news,
            );
            self.sums.add(watch);
        }
    }

    /// The list is whole, so the objects that it lacks are gone, and the watch is live.
    pub fn end_list(&mut self, id: WatchId) {
        let Some(watch) = self.watches.get_mut(&id) else { return };
        let gone = watch.objects.iter().filter(|(_, object)| !object.is_current);
        self.sums.remove(watch);
        for object in Vec::from_iter(gone.map(|(object, _)| Id(object))) {
            watch.set(object, None, &mut self.news);
        }
        self.sums.add(watch);
        if !std::mem::replace(&mut watch.is_listed, true) {
            watch.announce(&mut self.news);
        }
        self.set_live(id, true);
    }

    /// The watch can no longer vouch for any object.
    pub fn clear(&mut self, id: WatchId) {
        self.begin_list(id);
        self.end_list(id);
        if let Some(watch) = self.watches.get_mut(&id) {
            (watch.is_listed, watch.is_live) = (false, false);
        }
    }

    /// Sets whether the watch has had every change so far. Returns whether that is news.
    pub fn set_live(&mut self, id: WatchId, is_live: bool) -> bool {
        let Some(watch) = self.watches.get_mut(&id).filter(|it| it.is_live != is_live)
        else {
            return false;
        };
        watch.is_live = is_live;
        self.news
            .subjects
            .push(Id::of(Subject::KindsNamed(&watch.kind.gvk.kind.to_lowercase())));
        true
    }

    pub(super) fn take_news(&mut self) -> News {
        for kind in std::mem::take(&mut self.news.kinds) {
            let sum = |of: fn(&Watch) -> usize| self.of_kind(kind).map(of).sum::<usize>();
            let is_unreported =
                2 * sum(|watch| watch.reported) < sum(|watch| watch.objects.len());
            let has_changed = if is_unreported {
                self.unreported.insert(kind)
            } else {
                self.unreported.remove(&kind)
            };
            let silent = self.of_kind(kind).filter(|_| has_changed).flat_map(|watch| {
                let silent =
                    watch.troubles.values().filter(|(_, trouble)| trouble.is_silent);
                silent.map(|(key, _)| (watch.kind.clone(), key.clone()))
            });
            self.news.troubles.extend(Vec::from_iter(silent));
        }
        std::mem::take(&mut self.news)
    }

    fn listed(&self, from: WatchId, to: WatchId) -> impl Iterator<Item = &Watch> {
        self.watches
            .range(from..=to)
            .map(|(_, watch)| watch)
            .filter(|watch| watch.is_listed)
    }

    fn of_kind(&self, kind: Id) -> impl Iterator<Item = &Watch> {
        let last = WatchId { kind, namespace: Some(Id::GREATEST), serial: u64::MAX };
        self.listed(WatchId { kind, namespace: None, serial: 0 }, last)
    }

    /// The watches that may have an object of a kind in a namespace.
    fn covering(&self, kind: &Kind, namespace: &str) -> impl Iterator<Item = &Watch> {
        let (kind, own) = (Id::kind(kind), Id::of(Subject::Namespace(namespace)));
        let at = move |namespace| {
            self.listed(
                WatchId { kind, namespace, serial: 0 },
                WatchId { kind, namespace, serial: u64::MAX },
            )
        };
        at(None).chain(at(Some(own)))
    }

    /// An object's trouble, its kind as it is watched, and whether it is of this shard.
    pub(super) fn trouble(
        &self,
        kind: &Kind,
        key: &Key,
        id: Id,
    ) -> Option<(Arc<Trouble>, Arc<Kind>, bool)> {
        self.covering(kind, key.namespace()).find_map(|watch| {
            let (_, trouble) = watch.troubles.get(&id)?;
            let counts = !trouble.is_silent || !self.unreported.contains(&Id::kind(kind));
            let is_ours = watch.objects.get(id.0)?.is_ours;
            counts.then(|| (trouble.clone(), watch.kind.clone(), is_ours))
        })
    }

    /// The verdict on an object.
    pub fn health(&self, kind: &Kind, key: &Key) -> Health {
        let of_watch = |watch: &Watch| watch.objects.get(Id::object(kind, key).0)?.health;
        self.covering(kind, key.namespace()).find_map(of_watch).unwrap_or(Health::Unknown)
    }

    /// With the kind as it is watched, unless the answer is unknown.
    pub(super) fn presence(
        &self,
        kind: &Kind,
        key: &Key,
        id: Id,
    ) -> (Presence, Option<&Arc<Kind>>) {
        let mut answer = (Presence::Unknown, None);
        for watch in self.covering(kind, key.namespace()) {
            let is_covered = match &watch.coverage {
                Coverage::AllBut(others) => {
                    !others.iter().any(|it| it == key.namespace())
                }
                Coverage::Only(namespaces) => {
                    !kind.namespaced || namespaces.contains(key.namespace())
                }
                Coverage::Named(name) => name == key.name(),
                Coverage::Some => false,
            };
            if watch.objects.get(id.0).is_some() {
                return (Presence::Present, Some(&watch.kind));
            } else if is_covered && answer.0 != Presence::Absent {
                answer = (
                    if watch.is_live { Presence::Absent } else { Presence::WasAbsent },
                    Some(&watch.kind),
                );
            }
        }
        answer
    }

    /// A key with no namespace may be an alias, which any watch of the kind may have.
    pub(super) fn origin(&self, kind: &Kind, key: &Key, id: Id) -> Option<&Origin> {
        let found = match key.namespace() {
            "" => self.of_kind(Id::kind(kind)).find_map(|watch| watch.origins.get(&id)),
            namespace => {
                self.covering(kind, namespace).find_map(|watch| watch.origins.get(&id))
            }
        };
        found.map(|origin| &**origin)
    }

    /// When the newest run of a series started that has succeeded.
    pub(super) fn last_success(
        &self,
        kind: &Kind,
        namespace: &str,
        series: Id,
    ) -> Option<i64> {
        let all = (series, i64::MIN, Id::LEAST)..=(series, i64::MAX, Id::GREATEST);
        let newest =
            |watch: &Watch| Some(watch.by_series.range(all.clone()).next_back()?.1);
        self.covering(kind, namespace).filter_map(newest).max()
    }

    /// This shard's objects by kind and health. One that several watches have counts once.
    pub fn counts(&self) -> BTreeMap<GroupKind, Counts> {
        let mut counts: BTreeMap<GroupKind, Counts> = BTreeMap::new();
        for (id, watch) in self.watches.iter().filter(|(_, watch)| watch.is_listed) {
            let first = |namespace| WatchId { namespace, serial: 0, ..*id };
            let cluster_wide =
                self.listed(first(None), WatchId { serial: u64::MAX, ..first(None) });
            let before = cluster_wide
                .filter(|_| id.namespace.is_some())
                .chain(self.listed(first(id.namespace), *id));
            let before =
                Vec::from_iter(before.filter(|other| !std::ptr::eq(*other, watch)));
            let of_kind = counts.entry(watch.kind.gvk.group_kind()).or_default();
            for (id, object) in watch.objects.iter().filter(|(_, object)| object.is_ours)
            {
                let is_counted = |other: &&Watch| {
                    other.objects.get(id).is_some_and(|it| it.health.is_some())
                };
                if let Some(health) =
                    object.health.filter(|_| !before.iter().any(is_counted))
                {
                    of_kind[health as usize] += 1;
                }
            }
        }
        counts
    }
}
