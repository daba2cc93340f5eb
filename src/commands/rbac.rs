//! `rbac`: the least Roles and bindings under which the exporter runs with the same flags.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::{Error, print, say};
use crate::config::{Namespace, Resource, Scope, guess_plural};
use crate::kind::Kind;
use crate::register;
use crate::watch::{self, Catalog, Plan, Sharding};

pub struct Needs {
    pub namespace: Namespace,
    pub account: String,
    pub plan: Plan,
    pub watching: watch::Settings,
    pub registration: Option<register::Settings>,
    pub auth_filter: bool,
}

/// An API group, verbs, and the one object that they are for, if not all.
type Terms = (String, &'static [&'static str], Option<String>);

/// By namespace, where the empty one is the whole cluster: the resources that have the same terms.
#[derive(Default)]
struct Rights(BTreeMap<String, BTreeMap<Terms, BTreeSet<String>>>);

impl Rights {
    fn add(
        &mut self,
        namespace: &str,
        group: &str,
        resource: &str,
        verbs: &'static [&'static str],
        name: Option<&str>,
    ) {
        let terms = (group.into(), verbs, name.map(String::from));
        self.0.entry(namespace.into()).or_default().entry(terms).or_default().insert(resource.into());
    }
}

/// `catalog` is what the cluster has, or why it could not be asked.
pub fn run(needs: &Needs, catalog: &Result<Catalog, String>) -> Result<(), Error> {
    let (mut rights, mut notes) = (Rights::default(), BTreeSet::new());
    let Needs { watching, .. } = needs;
    for entry in &needs.plan.resources {
        let mut kinds: Vec<Kind> =
            catalog.iter().flat_map(|catalog| catalog.select(&entry.kinds)).cloned().collect();
        if kinds.is_empty() {
            let why = match catalog {
                Ok(catalog) => catalog.absence(&entry.kinds),
                Err(why) => format!("the cluster was not asked: {why}"),
            };
            let kind = guess(entry)
                .ok_or_else(|| format!("cannot tell which kinds {} stands for: {why}", entry.kinds))?;
            notes.insert(format!(
                "Check this: {} is taken to be namespaced, with the plural {}, since {why}",
                entry.kinds, kind.plural
            ));
            kinds.push(kind);
        }
        for kind in kinds {
            let namespaces = match entry.namespaces.as_ref().unwrap_or(&needs.plan.scope) {
                Scope::Only(names) if kind.namespaced => {
                    names.difference(&watching.denied_namespaces).map(Namespace::as_str).collect()
                }
                _ => vec![""],
            };
            namespaces.iter().for_each(|namespace| {
                rights.add(namespace, &kind.gvk.group, &kind.plural, &["list", "watch"], None)
            });
        }
    }
    if watching.namespace_selector.is_some() {
        rights.add("", "", "namespaces", &["list", "watch"], None);
    }
    if needs.auth_filter {
        rights.add("", "authentication.k8s.io", "tokenreviews", &["create"], None);
        rights.add("", "authorization.k8s.io", "subjectaccessreviews", &["create"], None);
    }
    let (own, sharded) = (needs.namespace.as_str(), matches!(watching.sharding, Sharding::Pod { .. }));
    if let Some(registration) = &needs.registration {
        let name = registration.name.as_ref().map(|name| register::valid_name(name, ""));
        rights.add(own, "", "pods", &["get", "list"], None);
        for workload in
            if sharded { &[][..] } else { &["daemonsets", "deployments", "replicasets", "statefulsets"] }
        {
            rights.add(own, "apps", workload, &["get"], None);
        }
        rights.add(own, "", "services", &["create", "get", "patch"], name.as_deref());
        if registration.monitor.is_some() {
            rights.add(
                own,
                "monitoring.coreos.com",
                "servicemonitors",
                &["create", "get", "patch"],
                name.as_deref(),
            );
        }
        notes.extend(
            name.is_none()
                .then(|| "With --service-name, the rights to write are for that name alone.".into()),
        );
    }
    if let Sharding::Pod { namespace, .. } = &watching.sharding {
        // Copied from a manifest, the flag holds a variable that stands for the pod's own namespace.
        let home = if namespace.parse::<Namespace>().is_ok() { namespace } else { own };
        rights.add(home, "apps", "statefulsets", &["get"], None);
        if home != own || needs.registration.is_none() {
            rights.add(home, "", "pods", &["get"], None);
        }
    }

    notes.iter().filter(|note| note.starts_with("Check")).for_each(say);
    let mut text: String = notes.iter().map(|note| format!("# {}\n", note.replace('\n', " "))).collect();
    for object in rights.0.iter().flat_map(|(namespace, rules)| objects(needs, namespace, rules)) {
        text += "---\n";
        text += &serde_saphyr::to_string(&object).map_err(|error| Error::Failed(error.to_string()))?;
    }
    print([Ok(text)])
}

fn guess(entry: &Resource) -> Option<Kind> {
    let name = entry.kinds.kind.as_ref()?;
    let is_plural = entry.kinds.lenient && name.ends_with('s') && *name == name.to_lowercase();
    let plural =
        entry.plural.clone().unwrap_or_else(|| if is_plural { name.clone() } else { guess_plural(name) });
    Some(Kind { gvk: entry.kinds.gvk(), plural, namespaced: true })
}

fn objects(needs: &Needs, namespace: &str, rules: &BTreeMap<Terms, BTreeSet<String>>) -> [Value; 2] {
    let name = format!("cr-state-metrics:{}:{}", needs.namespace, needs.account);
    let (kind, metadata) = match namespace {
        "" => ("ClusterRole", json!({"name": name})),
        _ => ("Role", json!({"name": name, "namespace": namespace})),
    };
    let rules = rules.iter().map(|((group, verbs, name), resources)| match name {
        None => json!({"apiGroups": [group], "resources": resources, "verbs": verbs}),
        Some(name) => {
            json!({"apiGroups": [group], "resources": resources, "resourceNames": [name], "verbs": verbs})
        }
    });
    let api_version = "rbac.authorization.k8s.io/v1";
    [
        json!({"apiVersion": api_version, "kind": kind, "metadata": metadata, "rules": rules.collect::<Value>()}),
        json!({
            "apiVersion": api_version,
            "kind": format!("{kind}Binding"),
            "metadata": metadata,
            "roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": kind, "name": name},
            "subjects": [{"kind": "ServiceAccount", "namespace": needs.namespace.as_str(), "name": needs.account}],
        }),
    ]
}
