//! Gives each team's entries the tables of the platform that may feed them.
//!
//! A set opens no watch, so it sees only objects that the platform's flags and files
//! watch in its namespace. Changing a set touches nothing of any other namespace.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Teams;
use super::admission::Admitted;
use super::report::Remarks;
use super::set::MAX_TERMS;
use super::table::{Definition, TeamTable};
use super::tables::TeamTables;
use crate::cluster::Catalog;
use crate::config::{Forms, Resource, Version};
use crate::kind::{GroupKind, Gvk, Within};
use crate::registry::{Store, Swap};
use crate::rules::{Compiler, Metrics, Options};
use crate::turns::TimeSlice;

/// The most kinds that one namespace's sets may have.
const MAX_KINDS: usize = 32;

/// What is remembered from one change to the next.
#[derive(Default)]
pub struct Placement {
    /// For the teams' rules.
    pub options: Options,
    /// The families whose names no team may have.
    pub reserved: Forms,
    /// What `--namespace-selector` picks, if it is given.
    pub selected: Option<Arc<BTreeSet<String>>>,
    /// By namespace, the kinds that it has tables for.
    kinds: BTreeMap<String, BTreeSet<GroupKind>>,
}

/// What the platform watches.
pub struct Platform<'p> {
    pub catalog: &'p Catalog,
    /// Its tables of a kind whose objects teams may see.
    pub tables: &'p (dyn Fn(&GroupKind) -> Vec<Source<'p>> + Sync),
}

/// The teams' side of one of the platform's tables, and where that is watched.
pub type Source<'p> = (&'p Arc<TeamTables>, &'p BTreeSet<Within>);

/// By kind, the entries for it, each with the name of its set.
type Wanted<'a> = BTreeMap<&'a Gvk, Vec<&'a (String, Arc<Resource>)>>;

impl Placement {
    /// The namespaces that have sets, or tables.
    pub fn namespaces(&self, teams: &Teams) -> BTreeSet<String> {
        teams.namespaces().into_iter().chain(self.kinds.keys().cloned()).collect()
    }

    /// Makes the tables of these namespaces those that their sets ask for, and has their
    /// status say so.
    pub async fn follow(
        &mut self,
        teams: &Teams,
        namespaces: &BTreeSet<String>,
        platform: Platform<'_>,
        store: &mut Store,
        swaps: &mut Vec<Swap>,
    ) {
        let mut compiler = Compiler::new(&self.options);
        let mut slice = TimeSlice::start();
        for namespace in namespaces.iter().filter(|namespace| !namespace.is_empty()) {
            // The sets of a namespace that is not ours may be another installation's.
            let is_ours = self.selected.as_ref().is_none_or(|it| it.contains(namespace));
            let admitted = if is_ours {
                teams.admit(namespace, &self.reserved)
            } else {
                Admitted::default()
            };
            let mut remarks = BTreeMap::new();
            let wanted = platform.wanted(namespace, &admitted, &mut remarks);
            let kinds: BTreeSet<GroupKind> =
                wanted.keys().map(|gvk| gvk.group_kind()).collect();
            let before = self.kinds.remove(namespace).unwrap_or_default();
            for (tables, _) in before.union(&kinds).flat_map(platform.tables) {
                let kind = &tables.query.kind;
                let feeds = platform
                    .sources(&kind.gvk, namespace)
                    .iter()
                    .any(|it| Arc::ptr_eq(it, tables));
                let Some(entries) = wanted.get(&kind.gvk).filter(|_| feeds) else {
                    tables.remove(&Within::of(namespace), swaps);
                    continue;
                };
                let table = tables.define(
                    namespace,
                    definition(entries, &admitted),
                    swaps,
                    |it| {
                        TeamTable::new(
                            kind,
                            it,
                            teams.team(namespace),
                            &mut compiler,
                            store,
                        )
                    },
                );
                for set in entries.iter().map(|(set, _)| set).collect::<BTreeSet<_>>() {
                    remarks
                        .entry(set.clone())
                        .or_default()
                        .troubles
                        .extend(table.notices.messages());
                }
            }
            if !kinds.is_empty() {
                self.kinds.insert(namespace.clone(), kinds);
            }
            if is_ours {
                teams.report(namespace, &remarks);
            }
            slice.pause().await;
        }
    }
}

fn definition(entries: &[&(String, Arc<Resource>)], admitted: &Admitted) -> Definition {
    let names =
        entries.iter().flat_map(|(_, entry)| &entry.metrics).map(|metric| &metric.name);
    let helps = names
        .filter_map(|name| Some((name.clone(), admitted.helps.get(name)?.clone())))
        .collect();
    Definition { metrics: Metrics::of(entries.iter().map(|(_, entry)| &**entry)), helps }
}

impl<'p> Platform<'p> {
    /// Where a namespace's objects of a kind come from. A table with no selector has them
    /// all.
    fn sources(&self, gvk: &Gvk, namespace: &str) -> Vec<&'p Arc<TeamTables>> {
        let mut sources = (self.tables)(&gvk.group_kind());
        sources.retain(|(tables, within)| {
            tables.query.kind.gvk == *gvk
                && (within.contains(&Within::Cluster)
                    || within.contains(&Within::of(namespace)))
        });
        match sources.iter().find(|(tables, _)| !tables.has_own_selectors) {
            Some((whole, _)) => vec![whole],
            None => sources.into_iter().map(|(tables, _)| tables).collect(),
        }
    }

    fn wanted<'a>(
        &self,
        namespace: &str,
        admitted: &'a Admitted,
        remarks: &mut BTreeMap<String, Remarks>,
    ) -> Wanted<'a>
    where
        'p: 'a,
    {
        let (mut wanted, mut terms) = (Wanted::new(), 0);
        for named @ (set, entry) in
            admitted.entries.iter().filter(|(_, entry)| !entry.metrics.is_empty())
        {
            // Any version will do that the platform watches, unless the entry names one.
            let mut at_any_version = (**entry).clone();
            if at_any_version.kinds.version == Version::Preferred {
                at_any_version.kinds.version = Version::All;
            }
            let mut kinds = self.catalog.kinds_of(&at_any_version);
            kinds.retain(|kind| !self.sources(&kind.gvk, namespace).is_empty());
            let mut seen = BTreeSet::new();
            kinds.retain(|kind| {
                entry.kinds.version != Version::Preferred
                    || seen.insert(kind.gvk.group_kind())
            });
            let mut why = kinds.is_empty().then(|| self.absence(entry));
            for kind in kinds {
                if terms + entry.terms() > MAX_TERMS {
                    why = Some(format!(
                        "{} has too many kinds for the limit of {MAX_TERMS} terms in a namespace",
                        entry.kinds
                    ));
                } else if wanted.len() < MAX_KINDS || wanted.contains_key(&kind.gvk) {
                    wanted.entry(&kind.gvk).or_default().push(named);
                    terms += entry.terms();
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
