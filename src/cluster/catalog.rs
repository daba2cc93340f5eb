//! Which kinds the cluster serves, and which of them an entry of the config names.
//!
//! A [`Catalog`] is one answer of API discovery. It holds the kinds that can be listed
//! and watched.

mod discovery;
mod nearest;
mod offline;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Bound;
use std::sync::Arc;

pub use offline::{built_in, guess_plural, of_crd};

use crate::config::{Kinds, Known, Name, Origin, Resource, Version};
use crate::kind::{GroupKind, Gvk, Kind};
use nearest::nearest;

#[derive(Clone, Debug, Default)]
pub struct Catalog {
    groups: BTreeMap<String, Group>,
}

#[derive(Clone, Debug, Default)]
struct Group {
    /// The preferred version comes first.
    kinds: Vec<Arc<Known>>,
    /// Those that cannot be listed and watched, such as reviews and usage metrics.
    unwatchable: Vec<Arc<Known>>,
    /// Whether its own server does not answer.
    failing: bool,
}

impl Catalog {
    /// Adds a kind. Of its versions, the first to be added is the preferred one.
    pub fn add(&mut self, known: Arc<Known>) {
        self.groups.entry(known.kind.gvk.group.clone()).or_default().kinds.push(known);
    }

    /// Every kind at every version.
    pub fn kinds(&self) -> impl Iterator<Item = &Kind> {
        self.groups.values().flat_map(|group| &group.kinds).map(|known| &known.kind)
    }

    /// The kinds that an entry names, less those that it excludes.
    pub fn kinds_of(&self, entry: &Resource) -> Vec<&Kind> {
        let named = self.select(&entry.kinds).into_iter();
        named.filter(|known| !entry.excludes(known)).map(|known| &known.kind).collect()
    }

    /// What is to be reported as absent of these entries. A preset is content with any of
    /// its kinds.
    pub fn unmatched<'e>(&self, entries: &'e [Arc<Resource>]) -> Vec<&'e Resource> {
        let (matched, unmatched): (Vec<_>, Vec<_>) =
            entries.iter().partition(|entry| !self.kinds_of(entry).is_empty());
        let mut content: HashSet<&Origin> =
            matched.iter().map(|entry| &entry.origin).collect();
        let is_missed = |entry: &&'e Arc<Resource>| match entry.origin {
            Origin::Preset { is_named, .. } => is_named && content.insert(&entry.origin),
            _ => true,
        };
        unmatched.into_iter().filter(is_missed).map(|entry| &**entry).collect()
    }

    /// The kinds that match, each at its preferred version unless another is asked for.
    pub fn select(&self, wanted: &Kinds) -> Vec<&Known> {
        let mut found: Vec<&Known> = Vec::new();
        for (_, group) in self.groups_of(wanted) {
            let mut seen = BTreeSet::new();
            for known in group.kinds.iter().filter(|known| wanted.matches(known)) {
                if wanted.version != Version::Preferred
                    || seen.insert(&known.kind.gvk.kind)
                {
                    found.push(known);
                }
            }
        }
        match wanted.second_reading() {
            Some(other) if found.is_empty() => self.select(&other),
            _ => found,
        }
    }

    fn groups_of<'c>(
        &'c self,
        wanted: &Kinds,
    ) -> impl Iterator<Item = (&'c String, &'c Group)> {
        let only = Bound::Included(wanted.group.as_str());
        let range = if wanted.is_broad() {
            (Bound::Unbounded, Bound::Unbounded)
        } else {
            (only, only)
        };
        self.groups.range::<str, _>(range).filter(|(name, _)| wanted.matches_group(name))
    }

    /// The groups that an entry reaches whose own server does not answer.
    pub fn failing_groups(&self, wanted: &Kinds) -> Vec<&str> {
        self.groups_of(wanted)
            .filter(|(_, group)| group.failing)
            .map(|(name, _)| name.as_str())
            .collect()
    }

    /// Whether an entry names a kind that is served, but cannot be listed and watched.
    pub fn is_unwatchable(&self, wanted: &Kinds) -> bool {
        let mut unwatchable =
            self.groups_of(wanted).flat_map(|(_, group)| &group.unwatchable);
        !wanted.is_broad() && unwatchable.any(|known| wanted.matches(known))
    }

    /// Why an entry matches nothing, and what may have been meant.
    pub fn absence(&self, wanted: &Kinds) -> String {
        let groups: Vec<&Group> =
            self.groups_of(wanted).map(|(_, group)| group).collect();
        if self.is_unwatchable(wanted) {
            return format!("{wanted} is served, but cannot be listed and watched");
        }
        if !self.select(wanted).is_empty() {
            return format!("every kind that {wanted} matches is excluded");
        }
        let kinds = groups.iter().flat_map(|group| &group.kinds);
        let why = if !wanted.is_broad() && groups.iter().any(|group| group.failing) {
            "its group's own server does not answer".into()
        } else if let Name::Category(name) = &wanted.name {
            let categories = kinds.flat_map(|known| &known.categories);
            let names = categories.map(|category| (category.as_str(), category));
            match nearest(name, 0.0, names) {
                Some(category) => {
                    format!("the nearest category that it has is {category}")
                }
                None => "it has no custom kind with a category".into(),
            }
        } else {
            let name = wanted.kind_name().unwrap_or_default();
            let names =
                kinds.map(|known| (known.kind.gvk.kind.as_str(), &known.kind.gvk));
            match nearest(name, 0.0, names) {
                Some(gvk) => format!("the nearest that it has is {gvk}"),
                None => self.missing_group(wanted),
            }
        };
        format!("the API server does not serve {wanted}: {why}")
    }

    fn missing_group(&self, wanted: &Kinds) -> String {
        /// A group that has less than this share of its letters in common is no hint.
        const ALIKE: f64 = 0.5;

        let group = &wanted.group;
        if group == "*" {
            return "it has no custom kind".into();
        }
        let others = self.groups.keys().filter(|name| !name.is_empty() && *name != group);
        let bare = group.replace('*', "");
        match nearest(&bare, ALIKE, others.map(|name| (name.as_str(), name))) {
            Some(name) => format!("it has no group {group:?}; the nearest is {name:?}"),
            None => format!("it has no group {group:?}"),
        }
    }

    /// The kinds of an earlier catalog that this one lacks at every version. One whose
    /// plural has gone to another kind is not among them: its URL is that kind's.
    pub fn lost_since(&self, earlier: &Self) -> BTreeMap<GroupKind, Vec<Arc<Known>>> {
        let mut lost: BTreeMap<GroupKind, Vec<Arc<Known>>> = BTreeMap::new();
        for (name, group) in &earlier.groups {
            let present =
                self.groups.get(name).into_iter().flat_map(|group| &group.kinds);
            let taken: BTreeSet<&String> = present
                .flat_map(|known| [&known.kind.gvk.kind, &known.kind.plural])
                .collect();
            for known in &group.kinds {
                let Kind { gvk, plural, .. } = &known.kind;
                if !taken.contains(&gvk.kind) && !taken.contains(plural) {
                    lost.entry(gvk.group_kind()).or_default().push(known.clone());
                }
            }
        }
        lost
    }

    /// The kind with this group, version and kind.
    pub fn get(&self, gvk: &Gvk) -> Option<&Arc<Known>> {
        self.groups.get(&gvk.group)?.kinds.iter().find(|known| known.kind.gvk == *gvk)
    }
}
