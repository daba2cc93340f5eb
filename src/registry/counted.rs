//! The objects of a table that have no row: those that are only counted, and those that a
//! limit leaves out.
//!
//! Each is a hash here. All that have the same labels in the count are one *class*, and a
//! single row with their number stands for it. So the tallies need know nothing of this.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};

use super::entry::{CLASS, Cut, Mark, Totals};
use crate::dense::DenseMap;
use crate::series::Key;

/// The most classes of one namespace. Further objects keep their own rows.
const MAX_CLASSES: usize = 1 << 13;

/// What a namespace takes beside its objects.
const NAMESPACE_BYTES: usize = 512;

#[derive(Default)]
pub struct Counted {
    namespaces: BTreeMap<Box<str>, Namespace>,
    hasher: RandomState,
    totals: Totals,
}

#[derive(Default)]
struct Namespace {
    objects: DenseMap<Slot>,
    /// By number, the labels of each and its size. An empty one is free. Objects that are
    /// in no count have no labels.
    classes: Vec<(Box<str>, usize)>,
    /// How many objects there are of each [`Cut`].
    cuts: [usize; Cut::ALL.len()],
    /// All of a namespace's objects come from one watch.
    staged: bool,
}

#[derive(Clone, Copy)]
struct Slot {
    /// The class, and in the lowest two bits the cut.
    bits: u16,
    list: u16,
}

/// A class whose row must be written again: its key, and unless it is empty its line
/// and whether it is staged.
pub type Change = (Key, Option<(String, bool)>);

impl Slot {
    fn class(self) -> usize {
        usize::from(self.bits >> 2)
    }

    fn cut(self) -> Cut {
        Cut::ALL[usize::from(self.bits & 3)]
    }
}

impl Namespace {
    fn totals(&self) -> Totals {
        let if_whole = |count| if self.staged { 0 } else { count };
        Totals {
            objects: if_whole(self.objects.len()),
            dropped_objects: if_whole(self.cuts[Cut::LeftOut as usize]),
            bytes: self.objects.bytes() + self.objects.len().min(1) * NAMESPACE_BYTES,
            cuts: self.cuts,
            ..Totals::default()
        }
    }

    fn class_for(&mut self, labels: &str) -> usize {
        let same = self.classes.iter().position(|(own, _)| **own == *labels);
        same.unwrap_or_else(|| {
            let free = self
                .classes
                .iter()
                .position(|(_, size)| *size == 0)
                .unwrap_or(self.classes.len());
            self.classes.resize(self.classes.len().max(free + 1), Default::default());
            self.classes[free] = (labels.into(), 0);
            free
        })
    }

    fn change(&self, name: &str, class: usize) -> Option<Change> {
        let (labels, size) =
            self.classes.get(class).filter(|(labels, _)| !labels.is_empty())?;
        Some((
            Key::new(name, &format!("{CLASS}{labels}")),
            (*size > 0).then(|| (format!("{labels}}} {size}"), self.staged)),
        ))
    }
}

impl Counted {
    pub fn totals(&self) -> Totals {
        self.totals
    }

    pub fn has_room_in(&self, namespace: &str) -> bool {
        self.namespaces.get(namespace).is_none_or(|it| it.classes.len() < MAX_CLASSES)
    }

    /// Whether a limit leaves out any object of a namespace, or of all.
    pub fn has_left_out(&self, namespace: Option<&str>) -> bool {
        let cuts = namespace
            .map_or(Some(self.totals.cuts), |name| Some(self.namespaces.get(name)?.cuts));
        cuts.is_some_and(|cuts| cuts[Cut::LeftOut as usize] > 0)
    }

    /// Changes one namespace, and keeps the totals right.
    fn edit<T>(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut Namespace) -> T,
    ) -> Option<T> {
        let namespace = self.namespaces.get_mut(name)?;
        self.totals.combine(namespace.totals(), usize::saturating_sub);
        let result = change(namespace);
        self.totals.combine(namespace.totals(), usize::saturating_add);
        if namespace.objects.len() == 0 {
            self.namespaces.remove(name);
        }
        Some(result)
    }

    /// Counts an object under these labels, or no longer. Returns how it was cut, if it was
    /// here.
    pub fn set(
        &mut self,
        key: &Key,
        new: Option<(&str, Mark)>,
        changes: &mut Vec<Change>,
    ) -> Option<Cut> {
        let name = key.namespace();
        if !self.namespaces.contains_key(name) {
            self.namespaces.insert(new.map(|_| name.into())?, Namespace::default());
        }
        let hash = self.hasher.hash_one(key.name());
        self.edit(name, |namespace| {
            let new = new.map(|(labels, mark)| {
                namespace.staged = mark.staged;
                Slot {
                    bits: (namespace.class_for(labels) as u16) << 2 | mark.cut as u16,
                    list: mark.list,
                }
            });
            let old = namespace.objects.set(hash, new);
            for (slot, by) in [(new, 1), (old, -1)] {
                let Some(slot) = slot else { continue };
                for count in [
                    &mut namespace.cuts[slot.cut() as usize],
                    &mut namespace.classes[slot.class()].1,
                ] {
                    *count = count.saturating_add_signed(by);
                }
            }
            let classes = [new, old].map(|slot| slot.map(Slot::class));
            if classes[0] != classes[1] {
                changes.extend(
                    classes
                        .into_iter()
                        .flatten()
                        .filter_map(|class| namespace.change(name, class)),
                );
            }
            old.map(Slot::cut)
        })?
    }

    fn names(&self, namespace: Option<&str>) -> Vec<Box<str>> {
        namespace.map_or_else(
            || self.namespaces.keys().cloned().collect(),
            |name| vec![name.into()],
        )
    }

    /// Removes the objects of a namespace, or of all, that the list with this number lacks.
    /// Without a number all go. Returns how many did.
    pub fn sweep(
        &mut self,
        namespace: Option<&str>,
        list: Option<u16>,
        changes: &mut Vec<Change>,
    ) -> usize {
        let mut gone = 0;
        for name in self.names(namespace) {
            self.edit(&name, |namespace| {
                let (Namespace { objects, classes, cuts, .. }, before) =
                    (&mut *namespace, gone);
                objects.remove_if(|_, slot| {
                    let goes = usize::from(Some(slot.list) != list);
                    classes[slot.class()].1 -= goes;
                    cuts[slot.cut() as usize] -= goes;
                    gone += goes;
                    goes == 1
                });
                let classes = (0..namespace.classes.len()).filter(|_| gone > before);
                changes
                    .extend(classes.filter_map(|class| namespace.change(&name, class)));
            });
        }
        gone
    }

    /// The table takes no more changes, so only its classes' rows and its totals are needed.
    pub fn free(&mut self) {
        (self.namespaces, self.totals.bytes) = (BTreeMap::new(), 0);
    }

    /// A first list is whole.
    pub fn unstage(&mut self, namespace: Option<&str>) {
        for name in self.names(namespace) {
            self.edit(&name, |namespace| namespace.staged = false);
        }
    }
}
