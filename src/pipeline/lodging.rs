//! Gives each team's entries the tables of the platform that they may be guests of.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Context;
use super::feed::Feed;
use super::guest::{Guest, Wish};
use super::slot::Slot;
use crate::cluster::Catalog;
use crate::config::{Forms, Resource, Version};
use crate::kind::{GroupKind, Gvk};
use crate::registry::{Store, Swap};
use crate::rules::{Compiler, Metrics};
use crate::teams::{Admitted, Remarks};
use crate::turns::TimeSlice;

/// The most kinds that one namespace's sets may have.
const MAX_KINDS: usize = 32;

/// What is remembered between two turns.
#[derive(Default)]
pub struct Lodgings {
    /// The families whose names no team may have.
    pub platform: Forms,
    /// What `--namespace-selector` picks, if it is given.
    pub selected: Option<Arc<BTreeSet<String>>>,
    /// By namespace, the kinds that it is a guest of.
    kinds: BTreeMap<String, BTreeSet<GroupKind>>,
}

/// All that one turn reads.
pub struct Hosts<'h> {
    pub context: &'h Arc<Context>,
    pub slots: &'h BTreeMap<GroupKind, Slot>,
    pub catalog: &'h Catalog,
}

/// By kind, the entries for it, each with the name of its set.
type Wanted<'a> = BTreeMap<&'a Gvk, Vec<&'a (String, Arc<Resource>)>>;

impl Lodgings {
    /// Those that have sets, or guests.
    pub fn namespaces(&self, context: &Context) -> BTreeSet<String> {
        context.teams.namespaces().into_iter().chain(self.kinds.keys().cloned()).collect()
    }

    /// Makes the guests of these namespaces those that their sets ask for, and has their
    /// status say so.
    pub async fn follow(
        &mut self,
        namespaces: &BTreeSet<String>,
        hosts: Hosts<'_>,
        store: &mut Store,
        swaps: &mut Vec<Swap>,
    ) {
        let context = hosts.context;
        let Some(settings) = &context.settings.metric_sets else { return };
        let options =
            context.settings.rules.for_teams(settings.quota.series, settings.quota.bytes);
        let mut compiler = Compiler::new(&options);
        let mut slice = TimeSlice::start();
        for namespace in namespaces.iter().filter(|namespace| !namespace.is_empty()) {
            // The sets of a namespace that is not ours may be another installation's.
            let is_ours = self
                .selected
                .as_ref()
                .is_none_or(|selected| selected.contains(namespace));
            let admitted = if is_ours {
                context.teams.admit(namespace, &self.platform)
            } else {
                Admitted::default()
            };
            let mut remarks = BTreeMap::new();
            let wanted = hosts.wanted(namespace, &admitted, &mut remarks);
            let kinds: BTreeSet<GroupKind> =
                wanted.keys().map(|gvk| gvk.group_kind()).collect();
            for kind in self.kinds.remove(namespace).unwrap_or_default().union(&kinds) {
                for feed in hosts.slots.get(kind).map_or(&[][..], Slot::feeds) {
                    let gvk = &feed.spec().kind.gvk;
                    let is_host = hosts
                        .of(gvk, namespace)
                        .iter()
                        .any(|host| host.table() == feed.table());
                    let Some(entries) = wanted.get(gvk).filter(|_| is_host) else {
                        feed.remove_guest(namespace, swaps);
                        continue;
                    };
                    let guest =
                        feed.lodge(namespace, wish(entries, &admitted), swaps, |wish| {
                            Guest::new(
                                &feed.spec().kind,
                                wish,
                                context.teams.team(namespace),
                                &mut compiler,
                                store,
                            )
                        });
                    for set in entries.iter().map(|(set, _)| set).collect::<BTreeSet<_>>()
                    {
                        let troubles =
                            guest.iter().flat_map(|guest| guest.troubles.messages());
                        remarks.entry(set.clone()).or_default().troubles.extend(troubles);
                    }
                }
            }
            if !kinds.is_empty() {
                self.kinds.insert(namespace.clone(), kinds);
            }
            if is_ours {
                context.teams.report(namespace, &remarks);
            }
            slice.pause().await;
        }
    }
}

fn wish(entries: &[&(String, Arc<Resource>)], admitted: &Admitted) -> Wish {
    let names =
        entries.iter().flat_map(|(_, entry)| &entry.metrics).map(|metric| &metric.name);
    let helps = names
        .filter_map(|name| Some((name.clone(), admitted.helps.get(name)?.clone())))
        .collect();
    Wish { metrics: Metrics::of(entries.iter().map(|(_, entry)| &**entry)), helps }
}

impl<'h> Hosts<'h> {
    /// The tables that a namespace's objects of a kind come from. One with no selector
    /// has them all.
    fn of(&self, gvk: &Gvk, namespace: &str) -> Vec<&'h Feed> {
        let feeds = self.slots.get(&gvk.group_kind()).map_or(&[][..], Slot::feeds);
        let hosts = feeds.iter().filter(|feed| {
            feed.spec().kind.gvk == *gvk && feed.spec().can_host(namespace)
        });
        let settings = &self.context.settings;
        match hosts.clone().find(|feed| !feed.spec().recipe.has_own_selectors(settings)) {
            Some(whole) => vec![whole],
            None => hosts.collect(),
        }
    }

    fn wanted<'a>(
        &self,
        namespace: &str,
        admitted: &'a Admitted,
        remarks: &mut BTreeMap<String, Remarks>,
    ) -> Wanted<'a>
    where
        'h: 'a,
    {
        let mut wanted = Wanted::new();
        for named @ (set, entry) in
            admitted.entries.iter().filter(|(_, entry)| !entry.metrics.is_empty())
        {
            // Any version will do that the platform watches, unless the entry names one.
            let mut at_any_version = (**entry).clone();
            if at_any_version.kinds.version == Version::Preferred {
                at_any_version.kinds.version = Version::All;
            }
            let mut kinds = self.catalog.kinds_of(&at_any_version);
            kinds.retain(|kind| !self.of(&kind.gvk, namespace).is_empty());
            let mut seen = BTreeSet::new();
            kinds.retain(|kind| {
                entry.kinds.version != Version::Preferred
                    || seen.insert(kind.gvk.group_kind())
            });
            let mut why = kinds.is_empty().then(|| self.absence(entry));
            for kind in kinds {
                if wanted.len() < MAX_KINDS || wanted.contains_key(&kind.gvk) {
                    wanted.entry(&kind.gvk).or_default().push(named);
                } else {
                    why = Some(format!(
                        "{} makes more than the {MAX_KINDS} kinds that a namespace may have",
                        entry.kinds
                    ));
                }
            }
            remarks.entry(set.clone()).or_default().unwatched.extend(why);
        }
        wanted
    }

    fn absence(&self, entry: &Resource) -> String {
        let (kinds, served) = (&entry.kinds, self.catalog.select(&entry.kinds));
        match served.iter().any(|known| known.kind.namespaced) {
            _ if served.is_empty() => self.catalog.absence(kinds),
            false => format!(
                "{kinds} is cluster-scoped, and a MetricSet sees only its own namespace"
            ),
            true => format!(
                "the exporter's flags and files do not watch {kinds} in this namespace"
            ),
        }
    }
}
