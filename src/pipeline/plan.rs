//! From the config and what the cluster has, to the tables and watches that should exist.
//! Pure.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use super::settings::Settings;
use crate::cluster::{Catalog, Shard};
use crate::config::{Ignore, Kinds, Resource, Scope, Version};
use crate::kind::{GroupKind, Kind, Within};
use crate::reflector::Query;
use crate::rules::{Metrics, OfKind};

/// What a reload may change.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub resources: Vec<Arc<Resource>>,
    pub helps: Arc<BTreeMap<String, String>>,
    pub ignore: Vec<Arc<Ignore>>,
    /// For the resources that name no namespaces of their own.
    pub scope: Scope,
}

/// What the cluster has.
pub struct Cluster<'c> {
    pub catalog: &'c Catalog,
    /// What `--namespace-selector` picks, if it is given.
    pub selected: Option<&'c BTreeSet<String>>,
    pub shard: Shard,
}

/// All that decides a table's rows, but for its kind and namespaces.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Recipe {
    pub shard: Shard,
    /// One watch for all namespaces. Its rows could not be told from those of a watch for
    /// one.
    pub cluster_wide: bool,
    pub label_selector: String,
    pub field_selector: String,
    pub metrics: Metrics,
    /// Whether teams may see its objects: a flag or a file asks for them, and not only a
    /// ClusterMetricSet.
    pub feeds_teams: bool,
    /// Whether another table may count the same objects.
    pub overlaps: bool,
}

impl Recipe {
    /// Whether it is narrower than the command line makes every watch.
    pub fn has_own_selectors(&self, settings: &Settings) -> bool {
        let is_own =
            |term: &str| !term.is_empty() && !term.starts_with("metadata.namespace!=");
        let further = self.field_selector.strip_prefix(settings.field_selector.as_str());
        self.label_selector != settings.label_selector.as_str()
            || further.is_none_or(|rest| rest.split(',').any(is_own))
    }
}

/// One table. While its kind and recipe stay the same, nothing that it holds is listed
/// again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spec {
    pub kind: Kind,
    pub recipe: Arc<Recipe>,
    /// It has a watch for each.
    pub within: Arc<BTreeSet<Within>>,
    /// The number of its first entry in the config.
    pub rank: u32,
}

impl Spec {
    /// That of its watch in one place.
    pub fn query(&self, within: &Within) -> Query {
        Query {
            label_selector: self.recipe.label_selector.clone(),
            field_selector: self.recipe.field_selector.clone(),
            ..Query::all(self.kind.clone(), within.clone())
        }
    }
}

/// What is wanted of one kind, over all its versions.
#[derive(Default)]
pub struct Wanted {
    pub specs: Vec<Spec>,
    /// Whether an entry asks for it that does not reach over groups.
    pub is_named: bool,
}

/// What a plan comes to in a cluster.
pub struct Resolved<'r> {
    pub wanted: BTreeMap<GroupKind, Wanted>,
    /// Every kind that an entry matches, even if it has no namespace to be watched in.
    pub kinds: Vec<&'r Kind>,
    /// The entries that match no kind.
    pub unmatched: Vec<&'r Kinds>,
}

/// A [`Spec`] without its kind, which the kinds of one pattern share.
type Template = (Arc<Recipe>, Arc<BTreeSet<Within>>, u32);

impl Plan {
    /// Whether a kind that the catalog lacks could match. A MetricSet may ask for any.
    pub fn seeks_kinds(&self, settings: &Settings, catalog: &Catalog) -> bool {
        let is_found = |kinds: &Kinds| {
            kinds.is_one_kind()
                && kinds.version != Version::All
                && !catalog.select(kinds).is_empty()
        };
        settings.metric_sets.is_some()
            || !self.resources.iter().all(|entry| is_found(&entry.kinds))
    }

    /// The tables that the plan comes to in a cluster.
    pub fn resolve<'r>(
        &'r self,
        settings: &Settings,
        cluster: &Cluster<'r>,
    ) -> Resolved<'r> {
        let mut entries_by_kind: BTreeMap<&Kind, Vec<usize>> = BTreeMap::new();
        let unmatched = cluster
            .catalog
            .unmatched(&self.resources)
            .into_iter()
            .map(|entry| &entry.kinds)
            .collect();
        for (number, entry) in self.resources.iter().enumerate() {
            for kind in cluster.catalog.kinds_of(entry) {
                entries_by_kind.entry(kind).or_default().push(number);
            }
        }

        let mut wanted: BTreeMap<GroupKind, Wanted> = BTreeMap::new();
        let mut templates: HashMap<_, Vec<Template>> = HashMap::new();
        for (kind, entries) in &entries_by_kind {
            let of_kind = wanted.entry(kind.gvk.group_kind()).or_default();
            of_kind.is_named |=
                entries.iter().any(|&number| !self.resources[number].kinds.is_broad());
            let mut rules = OfKind::new(self.entries(entries));
            if let Some(known) =
                cluster.catalog.get(&kind.gvk).filter(|_| !self.ignore.is_empty())
            {
                rules = rules.ignoring(&self.ignore, known);
            }
            let templates =
                templates.entry((entries, kind.namespaced, rules.ignore.clone()));
            let templates = templates.or_insert_with(|| {
                self.templates(entries, &rules, kind.namespaced, settings, cluster)
            });
            of_kind.specs.reserve_exact(templates.len());
            for (recipe, within, rank) in templates.iter().cloned() {
                of_kind.specs.push(Spec { kind: (*kind).clone(), recipe, within, rank });
            }
        }
        Resolved { wanted, kinds: entries_by_kind.keys().copied().collect(), unmatched }
    }

    /// Entries that look in the same place with the same selectors share a watch, and the
    /// watches whose entries add up to the same metrics share a table. So a change in one
    /// namespace leaves the others be.
    fn templates(
        &self,
        entries: &[usize],
        of_kind: &OfKind,
        namespaced: bool,
        settings: &Settings,
        cluster: &Cluster,
    ) -> Vec<Template> {
        let mut entries_by_watch: BTreeMap<(String, String, Within), Vec<usize>> =
            BTreeMap::new();
        for &number in entries {
            let entry = &self.resources[number];
            let places = if namespaced {
                self.places(entry, settings, cluster)
            } else {
                vec![Within::Cluster]
            };
            for within in places {
                let labels = all_of([
                    settings.label_selector.as_str(),
                    entry.label_selector.as_str(),
                ]);
                let mut fields = vec![
                    settings.field_selector.to_string(),
                    entry.field_selector.to_string(),
                ];
                if namespaced && within == Within::Cluster {
                    fields.extend(
                        settings
                            .denied_namespaces
                            .iter()
                            .map(|name| format!("metadata.namespace!={name}")),
                    );
                }
                let fields = all_of(fields.iter().map(String::as_str));
                entries_by_watch
                    .entry((labels, fields, within))
                    .or_default()
                    .push(number);
            }
        }

        let counting = entries_by_watch
            .iter()
            .filter(|(_, entries)| of_kind.metrics(self.entries(entries)).has_count());
        let views: BTreeSet<_> = counting
            .map(|((labels, fields, within), _)| {
                (labels, fields, *within == Within::Cluster)
            })
            .collect();
        let may_overlap = views.len() > 1;
        let mut tables: HashMap<Recipe, (BTreeSet<Within>, usize)> = HashMap::new();
        for ((label_selector, field_selector, within), entries) in entries_by_watch {
            let metrics = of_kind.metrics(self.entries(&entries));
            // An entry that has only a rule for health needs no watch beside those that
            // serve the verdicts.
            if metrics.is_empty() {
                continue;
            }
            let cluster_wide = within == Within::Cluster;
            let feeds_teams = settings.metric_sets.is_some()
                && self.entries(&entries).any(|it| !it.origin.is_a_set());
            let recipe = Recipe {
                shard: cluster.shard,
                cluster_wide,
                label_selector,
                field_selector,
                overlaps: may_overlap && metrics.has_count(),
                metrics,
                feeds_teams,
            };
            let (places, rank) =
                tables.entry(recipe).or_insert((BTreeSet::new(), usize::MAX));
            places.insert(within);
            *rank = entries[0].min(*rank);
        }
        let template =
            |(recipe, (within, rank))| (Arc::new(recipe), Arc::new(within), rank as u32);
        let mut templates: Vec<Template> = tables.into_iter().map(template).collect();
        templates.sort_by(|a, b| (a.2, &a.1).cmp(&(b.2, &b.1)));
        templates
    }

    fn entries<'p>(
        &'p self,
        numbers: &'p [usize],
    ) -> impl Iterator<Item = &'p Resource> + Clone {
        numbers.iter().map(|&number| &*self.resources[number])
    }

    /// Where an entry's namespaced kinds are watched.
    fn places(
        &self,
        entry: &Resource,
        settings: &Settings,
        cluster: &Cluster,
    ) -> Vec<Within> {
        let names: Vec<&str> =
            match (entry.namespaces.as_ref().unwrap_or(&self.scope), cluster.selected) {
                (scope, Some(selected)) => selected
                    .iter()
                    .map(String::as_str)
                    .filter(|name| scope.contains(name))
                    .collect(),
                (Scope::Only(names), None) => {
                    names.iter().map(|name| name.as_str()).collect()
                }
                (Scope::All, None) => return vec![Within::Cluster],
            };
        let allowed =
            names.into_iter().filter(|name| !settings.denied_namespaces.contains(*name));
        allowed.map(|name| Within::Namespace(name.into())).collect()
    }

    /// The namespaces that are to be watched by name.
    pub fn listed_namespaces(&self, settings: &Settings) -> BTreeSet<String> {
        let scopes: BTreeSet<&Scope> = self
            .resources
            .iter()
            .map(|entry| entry.namespaces.as_ref().unwrap_or(&self.scope))
            .collect();
        let mut listed = BTreeSet::new();
        for scope in scopes {
            if let Scope::Only(names) = scope {
                listed.extend(
                    names
                        .difference(&settings.denied_namespaces)
                        .map(ToString::to_string),
                );
            }
        }
        listed
    }
}

/// The selector that asks for all of these.
fn all_of<'s>(selectors: impl IntoIterator<Item = &'s str>) -> String {
    let given: Vec<&str> =
        selectors.into_iter().filter(|selector| !selector.is_empty()).collect();
    given.join(",")
}
