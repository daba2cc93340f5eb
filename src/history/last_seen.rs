//! The objects of one kind by UID, as they were last seen. Pure.
//!
//! Several watches may tell of one object, each at its own pace, and a first list may be
//! a moment old. So a sighting counts only if its resource version is newer, and an
//! object that has gone is remembered for a while. Where it cannot be told whether
//! something happened, it is not counted.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::ops::Bound;

use super::record::{Happening, Record};
use crate::health::Progress;
use crate::reflector::Via;

/// How old a list may be, in seconds. An older version in a list that comes later than this
/// means that etcd was restored. Events may lag by any time.
const LONGEST_LAG: u32 = 300;

/// What an object takes here, with its share of the map.
pub const OBJECT_BYTES: usize = 96;

/// What one watch sees.
pub struct View {
    pub id: u32,
    /// `None` for all.
    pub namespace: Option<String>,
    pub is_selective: bool,
    /// Verdicts under other rules cannot be compared with its own.
    pub judge: u16,
    /// When it started, in Unix seconds.
    pub since: u32,
    /// The number of its last list.
    pub list: u16,
}

pub struct Sighting<'s> {
    pub namespace: &'s str,
    pub uid: &'s str,
    /// 0 if it is no number. Then every sighting passes for newer.
    pub version: u64,
    pub state: Progress,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Departure {
    Nothing,
    Deleted,
    InDoubt,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Presence {
    /// In a watch without selectors, for which a `DELETED` event is a deletion.
    Watched,
    /// In a watch with selectors, which sends the same event when it stops matching.
    Selected,
    OutOfSight,
    Deleted,
}

struct Tracked {
    record: Record,
    version: u64,
    /// When its version or presence last changed, in Unix seconds.
    changed: u32,
    /// The watch whose list it must be in, and the number of the last that it was in.
    watch: u32,
    list: u16,
    judge: u16,
    presence: Presence,
    /// It may be one that has been forgotten, told of again by a watch that lags.
    is_doubtful: bool,
    /// The first watch to tell of this version.
    teller: u32,
}

#[derive(Default)]
pub struct LastSeen {
    /// By namespace, and by a hash of the UID.
    objects: BTreeMap<String, BTreeMap<u64, Tracked>>,
    count: usize,
    hasher: RandomState,
    has_gone: bool,
    /// An object that was created no later than this may be one that has been forgotten.
    forgotten_until: u32,
    /// And its events up to this version may have been counted.
    forgotten_version: u64,
}

impl Tracked {
    fn is_present(&self) -> bool {
        matches!(self.presence, Presence::Watched | Presence::Selected)
    }

    fn keep(&mut self, view: &View) {
        let is_other = self.is_present() && self.watch != view.id;
        if !(is_other && view.is_selective && self.presence == Presence::Watched) {
            self.presence =
                if view.is_selective { Presence::Selected } else { Presence::Watched };
            self.watch = view.id;
            self.list = view.list;
        }
    }

    fn go(&mut self, presence: Presence, now: f64) {
        self.presence = presence;
        self.changed = now as u32;
    }

    /// Whether it is known to have been there at this version, or later.
    fn has_seen(&self, version: u64) -> bool {
        version != 0 && version <= self.version
    }

    /// Whether an older version is the truth, since etcd was restored.
    fn is_undone(&self, view: &View, via: Via, now: f64) -> bool {
        let is_own_relist = via == Via::Relist && self.teller == view.id;
        is_own_relist
            || via != Via::Event
                && (now as u32).saturating_sub(self.changed) > LONGEST_LAG
    }
}

impl LastSeen {
    pub fn id_of(&self, uid: &str) -> u64 {
        self.hasher.hash_one(uid)
    }

    pub fn bytes(&self) -> usize {
        self.count * OBJECT_BYTES
    }

    pub fn has_objects_in(&self, namespace: &str) -> bool {
        self.objects.contains_key(namespace)
    }

    fn entry(&mut self, namespace: &str, id: u64) -> Option<&mut Tracked> {
        self.objects.get_mut(namespace)?.get_mut(&id)
    }

    /// What has happened to an object since it was last seen.
    pub fn see(
        &mut self,
        view: &View,
        sighting: &Sighting,
        via: Via,
        now: f64,
    ) -> Vec<Happening> {
        let Sighting { namespace, uid, version, ref state, .. } = *sighting;
        let id = self.id_of(uid);
        let Some(entry) =
            self.objects.get_mut(namespace).and_then(|objects| objects.get_mut(&id))
        else {
            return self.add(view, sighting, via, now);
        };
        let Some(health) = state.health else {
            if entry.is_present()
                && entry.watch == view.id
                && (via != Via::Event || !entry.has_seen(version))
            {
                entry.go(Presence::OutOfSight, now);
                self.has_gone = true;
            }
            return Vec::new();
        };
        let is_undone = version < entry.version && entry.is_undone(view, via, now);
        if entry.presence == Presence::Deleted && !is_undone {
            return Vec::new();
        }
        entry.keep(view);
        if version < entry.version && !is_undone {
            return Vec::new();
        }
        let mut happenings = Vec::new();
        // Without versions, nothing tells which of two watches is ahead.
        let is_incomparable = version == 0 && entry.teller != view.id
            || entry.is_doubtful && entry.version < self.forgotten_version;
        entry.is_doubtful &= via == Via::Event || is_incomparable;
        if is_undone || is_incomparable || entry.judge != view.judge {
            entry.record = Record::seed(health, state);
        } else if entry.has_seen(version) {
            return happenings;
        } else {
            happenings = entry.record.advance(health, state, via, now);
        }
        (entry.version, entry.teller) = (version, view.id);
        entry.judge = view.judge;
        entry.changed = now as u32;
        happenings
    }

    fn add(
        &mut self,
        view: &View,
        sighting: &Sighting,
        via: Via,
        now: f64,
    ) -> Vec<Happening> {
        let state = &sighting.state;
        let Some(health) = state.health.filter(|_| !sighting.uid.is_empty()) else {
            return Vec::new();
        };
        let is_new = via != Via::FirstList
            && state.created >= view.since
            && state.created > self.forgotten_until;
        let mut record = Record::seed(health, state);
        let mut happenings = Vec::new();
        if is_new {
            record = Record::newborn(health, state);
            happenings.push(Happening::Created);
            happenings.extend(record.advance(health, state, via, now));
        }
        let mut entry = Tracked {
            record,
            version: sighting.version,
            changed: now as u32,
            watch: view.id,
            list: view.list,
            judge: view.judge,
            presence: Presence::OutOfSight,
            teller: view.id,
            is_doubtful: via == Via::Event && state.created <= self.forgotten_until,
        };
        entry.keep(view);
        let id = self.id_of(sighting.uid);
        self.objects.entry(sighting.namespace.into()).or_default().insert(id, entry);
        self.count += 1;
        happenings
    }

    /// A watch has had the event that an object is gone.
    pub fn lose(&mut self, view: &View, sighting: &Sighting, now: f64) -> Departure {
        self.has_gone = true;
        let id = self.id_of(sighting.uid);
        let entry = self
            .entry(sighting.namespace, id)
            .filter(|entry| entry.presence != Presence::Deleted);
        let Some(entry) = entry.filter(|_| sighting.state.health.is_some()) else {
            return Departure::Nothing;
        };
        if !view.is_selective {
            entry.go(Presence::Deleted, now);
            (entry.version, entry.teller) =
                (entry.version.max(sighting.version), view.id);
            return if entry.is_doubtful {
                Departure::Nothing
            } else {
                Departure::Deleted
            };
        }
        if entry.has_seen(sighting.version) || entry.presence == Presence::Watched {
            return Departure::Nothing;
        }
        entry.go(Presence::OutOfSight, now);
        Departure::InDoubt
    }

    /// Returns whether that is news.
    pub fn confirm_deletion(&mut self, namespace: &str, id: u64) -> bool {
        self.has_gone = true;
        let entry = self.entry(namespace, id);
        entry.is_some_and(|entry| {
            std::mem::replace(&mut entry.presence, Presence::Deleted) != Presence::Deleted
                && !entry.is_doubtful
        })
    }

    /// The objects that a whole list lacks are gone. Returns those that are known to be
    /// deleted.
    pub fn sweep(&mut self, view: &View, now: f64) -> Vec<(String, u64)> {
        let mut deleted = Vec::new();
        let mut has_gone = false;
        for (namespace, id, entry) in
            self.kept_by(view).filter(|(.., entry)| entry.list != view.list)
        {
            entry.go(
                if view.is_selective { Presence::OutOfSight } else { Presence::Deleted },
                now,
            );
            deleted.extend(
                (!view.is_selective && !entry.is_doubtful)
                    .then(|| (namespace.clone(), id)),
            );
            has_gone = true;
        }
        self.has_gone |= has_gone;
        deleted
    }

    pub fn abandon(&mut self, view: &View, now: f64) {
        for (.., entry) in self.kept_by(view) {
            entry.go(Presence::OutOfSight, now);
        }
        self.has_gone = true;
    }

    fn kept_by(
        &mut self,
        view: &View,
    ) -> impl Iterator<Item = (&String, u64, &mut Tracked)> {
        let bound = view.namespace.as_deref().map_or(Bound::Unbounded, Bound::Included);
        let all = self.objects.range_mut::<str, _>((bound, bound));
        let all = all.flat_map(|(namespace, objects)| {
            objects.iter_mut().map(move |(id, entry)| (namespace, *id, entry))
        });
        all.filter(|(.., entry)| entry.is_present() && entry.watch == view.id)
    }

    /// Whatever is there now will not pass for new.
    pub fn forget_all(&mut self, now: f64) {
        (self.objects, self.count, self.forgotten_until) =
            (BTreeMap::new(), 0, now as u32);
    }

    /// Forgets the objects that have been gone for longer than any watch lags.
    pub fn forget_the_gone(&mut self, now: f64) {
        if !std::mem::take(&mut self.has_gone) {
            return;
        }
        for objects in self.objects.values_mut() {
            let is_old = |entry: &Tracked| {
                (now as u32).saturating_sub(entry.changed) > LONGEST_LAG
            };
            for (_, entry) in
                objects.extract_if(.., |_, entry| !entry.is_present() && is_old(entry))
            {
                self.forgotten_until = self.forgotten_until.max(entry.record.created);
                self.forgotten_version = self.forgotten_version.max(entry.version);
                self.count -= 1;
            }
            self.has_gone |= objects.values().any(|entry| !entry.is_present());
        }
        self.objects.retain(|_, objects| !objects.is_empty());
    }
}
