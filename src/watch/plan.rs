//! From the config and what the cluster has, to the tables and watches that should exist. Pure.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::discovery;
use super::{Settings, Shard};
use crate::config::{Kinds, Resource, Scope};
use crate::kind::Kind;

/// What a reload may change.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub resources: Vec<Arc<Resource>>,
    /// For the resources that name no namespaces of their own.
    pub scope: Scope,
}

/// All that decides a table's rows, but for its namespaces. While it is equal, nothing is listed again.
#[derive(Clone, Debug, PartialEq)]
pub struct Spec {
    pub kind: Kind,
    pub shard: Shard,
    /// One watch for all namespaces. Its rows could not be told from those of a watch for one.
    pub cluster_wide: bool,
    pub label_selector: String,
    pub field_selector: String,
    pub entries: Vec<Arc<Resource>>,
}

pub struct Wanted {
    pub spec: Spec,
    /// The empty name stands for the whole cluster.
    pub namespaces: BTreeSet<String>,
}

pub struct Cluster<'a> {
    pub kinds: Vec<&'a Kind>,
    /// What `--namespace-selector` picks, if it is given.
    pub selected: Option<&'a BTreeSet<String>>,
    pub shard: Shard,
}

impl Plan {
    /// Entries for one kind with the same namespaces and selectors share a table. Also returns the
    /// entries that match no kind.
    pub(super) fn resolve(&self, settings: &Settings, cluster: &Cluster) -> (Vec<Wanted>, Vec<&Kinds>) {
        let (mut tables, mut unmatched) = (Vec::<Wanted>::new(), Vec::new());
        for entry in &self.resources {
            let kinds = discovery::select(cluster.kinds.iter().copied(), &entry.kinds);
            unmatched.extend(kinds.is_empty().then_some(&entry.kinds));
            for kind in kinds {
                let wanted = self.table(entry, kind, settings, cluster);
                let shares = |other: &&mut Wanted| {
                    let (a, b) = (&other.spec, &wanted.spec);
                    (&a.kind, &a.label_selector, &a.field_selector, &other.namespaces)
                        == (&b.kind, &b.label_selector, &b.field_selector, &wanted.namespaces)
                };
                match tables.iter_mut().find(shares) {
                    Some(table) if table.spec.entries.contains(entry) => {}
                    Some(table) => table.spec.entries.push(entry.clone()),
                    None => tables.push(wanted),
                }
            }
        }
        (tables, unmatched)
    }

    fn table(&self, entry: &Arc<Resource>, kind: &Kind, settings: &Settings, cluster: &Cluster) -> Wanted {
        let (scope, denied) = (entry.namespaces.as_ref().unwrap_or(&self.scope), &settings.denied_namespaces);
        let mut fields = vec![settings.field_selector.to_string(), entry.field_selector.to_string()];
        let mut namespaces: BTreeSet<String> = match (scope, cluster.selected) {
            _ if !kind.namespaced => [String::new()].into(),
            (_, Some(selected)) => selected.iter().filter(|name| scope.contains(name)).cloned().collect(),
            (Scope::Only(names), None) => names.iter().map(ToString::to_string).collect(),
            (Scope::All, None) => {
                fields.extend(denied.iter().map(|name| format!("metadata.namespace!={name}")));
                [String::new()].into()
            }
        };
        namespaces.retain(|name| !denied.iter().any(|denied| denied.as_str() == name));
        let all_of = |terms: Vec<String>| {
            terms.into_iter().filter(|term| !term.is_empty()).collect::<Vec<_>>().join(",")
        };
        let spec = Spec {
            kind: kind.clone(),
            shard: cluster.shard,
            cluster_wide: namespaces.contains(""),
            label_selector: all_of(vec![
                settings.label_selector.to_string(),
                entry.label_selector.to_string(),
            ]),
            field_selector: all_of(fields),
            entries: vec![entry.clone()],
        };
        Wanted { spec, namespaces }
    }
}
