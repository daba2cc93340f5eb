//! The guests of one table's watches, by namespace.
//!
//! Objects are not kept, so a new guest has to see them all once. A list of its host
//! shows them, if one starts anyway. Otherwise it lists its own namespace, while the
//! host's events go on. Until it is whole, the guest before it is served and fed.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use tokio::task::AbortHandle;

use super::guest::Guest;
use super::sink::Change;
use crate::kind::Within;
use crate::registry::{Store, Swap, TableId};
use crate::series::{Key, Row};

#[derive(Default)]
pub struct Guests {
    /// Whether the host's own table is served.
    is_shown: bool,
    /// The watches whose list is whole, each with that list's number.
    live: BTreeMap<Within, u16>,
    lodgings: BTreeMap<String, Lodging>,
}

#[derive(Default)]
struct Lodging {
    served: Option<Arc<Guest>>,
    next: Option<(Arc<Guest>, Filling)>,
}

enum Filling {
    Waiting,
    ByHost,
    ByOwnList(OwnList),
}

struct OwnList {
    task: AbortHandle,
    /// The objects that an event has told of since it started. The list may be older than
    /// that.
    touched: HashSet<Key>,
}

impl Drop for OwnList {
    fn drop(&mut self) {
        self.task.abort();
    }
}

impl Lodging {
    fn guests(&self) -> impl Iterator<Item = &Arc<Guest>> {
        self.served.iter().chain(self.next.as_ref().map(|(guest, _)| guest))
    }

    /// Serves the next guest in place of the present one.
    fn promote(&mut self, is_shown: bool, swaps: &mut Vec<Swap>) {
        let Some((guest, _)) = self.next.take() else { return };
        swaps.extend(is_shown.then_some(Swap::Show { table: guest.table, rank: 0 }));
        swaps.extend(self.served.replace(guest).map(|before| Swap::Remove(before.table)));
    }
}

impl Guests {
    /// The guest that a namespace has last been given.
    pub fn latest(&self, namespace: &str) -> Option<&Arc<Guest>> {
        self.lodgings.get(namespace)?.guests().last()
    }

    /// The guest is filled by the host's next list, or after [`Guests::fill_waiting`].
    pub fn add(&mut self, namespace: &str, guest: Guest, swaps: &mut Vec<Swap>) {
        let before = self
            .lodgings
            .entry(namespace.into())
            .or_default()
            .next
            .replace((guest.into(), Filling::Waiting));
        swaps.extend(before.map(|(before, _)| Swap::Remove(before.table)));
    }

    pub fn remove(&mut self, namespace: &str, swaps: &mut Vec<Swap>) {
        let lodging = self.lodgings.remove(namespace).unwrap_or_default();
        swaps.extend(lodging.guests().map(|guest| Swap::Remove(guest.table)));
    }

    pub fn remove_all(&mut self, swaps: &mut Vec<Swap>) {
        let lodgings = std::mem::take(&mut self.lodgings);
        swaps.extend(
            lodgings
                .values()
                .flat_map(Lodging::guests)
                .map(|guest| Swap::Remove(guest.table)),
        );
    }

    pub fn show(&mut self, swaps: &mut Vec<Swap>) {
        self.is_shown = true;
        let served = self.lodgings.values().filter_map(|lodging| lodging.served.as_ref());
        swaps.extend(served.map(|guest| Swap::Show { table: guest.table, rank: 0 }));
    }

    /// The host's watches have stopped. What is served stays so until
    /// [`Guests::remove_all`].
    pub fn freeze(&mut self, swaps: &mut Vec<Swap>) {
        for lodging in self.lodgings.values_mut() {
            swaps.extend(lodging.next.take().map(|(guest, _)| Swap::Remove(guest.table)));
        }
    }

    fn within(
        &mut self,
        within: &Within,
    ) -> impl Iterator<Item = (&String, &mut Lodging)> {
        let bound = within
            .namespace()
            .map_or(std::ops::Bound::Unbounded, std::ops::Bound::Included);
        self.lodgings.range_mut::<str, _>((bound, bound))
    }

    /// Starts a list for each waiting guest whose host is live. `start` gets the
    /// namespace, the guest, and the number of the host's list.
    pub fn fill_waiting(
        &mut self,
        within: &Within,
        start: impl Fn(&str, Arc<Guest>, u16) -> AbortHandle,
    ) {
        let Some(&list) = self.live.get(&Within::Cluster).or(self.live.get(within))
        else {
            return;
        };
        for (namespace, lodging) in self.within(within) {
            if let Some((guest, filling @ Filling::Waiting)) = &mut lodging.next {
                let task = start(namespace, guest.clone(), list);
                *filling = Filling::ByOwnList(OwnList { task, touched: HashSet::new() });
            }
        }
    }

    pub fn begin_list(&mut self, within: &Within, store: &mut Store) {
        self.live.remove(within);
        for (namespace, lodging) in self.within(within) {
            if let Some((_, filling)) = &mut lodging.next {
                *filling = Filling::ByHost;
            }
            for guest in lodging.guests() {
                store.begin_list(guest.table, Some(namespace));
            }
        }
    }

    /// The rows that a change of the host's gives its guests.
    pub fn rows(&mut self, key: &Key, change: &Change) -> Vec<(TableId, Option<Row>)> {
        let Some(Lodging { served, next }) = self.lodgings.get_mut(key.namespace())
        else {
            return Vec::new();
        };
        let next = next.as_mut().and_then(|(guest, filling)| match filling {
            Filling::Waiting => None,
            Filling::ByHost => Some(&*guest),
            Filling::ByOwnList(list) => {
                list.touched.insert(key.clone());
                Some(&*guest)
            }
        });
        served.iter().chain(next).map(|guest| (guest.table, guest.row(change))).collect()
    }

    pub fn end_list(
        &mut self,
        within: &Within,
        list: u16,
        store: &mut Store,
        swaps: &mut Vec<Swap>,
    ) {
        self.live.insert(within.clone(), list);
        let is_shown = self.is_shown;
        for (namespace, lodging) in self.within(within) {
            if matches!(lodging.next, Some((_, Filling::ByHost))) {
                lodging.promote(is_shown, swaps);
            }
            if let Some(guest) = &lodging.served {
                store.end_list(guest.table, Some(namespace), list);
            }
        }
    }

    /// The host can no longer vouch for its objects.
    pub fn clear(&mut self, within: &Within, store: &mut Store) {
        self.live.remove(within);
        for (namespace, lodging) in self.within(within) {
            if let Some((_, filling)) = &mut lodging.next {
                *filling = Filling::Waiting;
            }
            for guest in lodging.guests() {
                store.clear(guest.table, Some(namespace));
            }
        }
    }

    /// Whether an event has told of an object since its namespace's own list started.
    pub fn is_touched(&self, key: &Key) -> bool {
        let next =
            self.lodgings.get(key.namespace()).and_then(|lodging| lodging.next.as_ref());
        matches!(next, Some((_, Filling::ByOwnList(list))) if list.touched.contains(key))
    }

    /// A namespace's own list is whole. This aborts its task, which must have nothing
    /// left to wait for.
    pub fn end_own_list(&mut self, namespace: &str, swaps: &mut Vec<Swap>) {
        if let Some(lodging) = self.lodgings.get_mut(namespace) {
            lodging.promote(self.is_shown, swaps);
        }
    }
}
