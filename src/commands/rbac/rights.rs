//! A set of rights, and the Roles and bindings that give them.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::kind::Within;

type Verbs = &'static [&'static str];

pub const WATCH: Verbs = &["list", "watch"];

/// A ServiceAccount.
#[derive(Clone, Copy)]
pub struct Account<'a> {
    pub namespace: &'a str,
    pub name: &'a str,
}

/// What the resources of one rule have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Terms {
    group: String,
    verbs: Verbs,
    /// The one object that the rule is for, if not all.
    name: Option<String>,
}

type PolicyRules = BTreeMap<Terms, BTreeSet<String>>;

#[derive(Default)]
pub struct Rights(BTreeMap<Within, PolicyRules>);

impl Rights {
    /// Allows verbs on all the objects of a resource.
    pub fn add(&mut self, within: &Within, group: &str, resource: &str, verbs: Verbs) {
        self.insert(within, resource, Terms { group: group.into(), verbs, name: None });
    }

    /// Allows registering the object of this name, or with none any object.
    pub fn add_to_keep(
        &mut self,
        within: &Within,
        group: &str,
        resource: &str,
        name: Option<String>,
    ) {
        let verbs = &["create", "get", "patch"];
        self.insert(within, resource, Terms { group: group.into(), verbs, name });
    }

    fn insert(&mut self, within: &Within, resource: &str, terms: Terms) {
        let rules = self.0.entry(within.clone()).or_default();
        rules.entry(terms).or_default().insert(resource.into());
    }

    /// The right to list gives an object's whole content.
    pub fn covers_secrets(&self) -> bool {
        let mut rules = self.0.values().flatten();
        rules.any(|(terms, resources)| {
            terms.group.is_empty() && resources.contains("secrets")
        })
    }

    /// A Role and a binding for each namespace, and the same for the cluster.
    pub fn objects(&self, account: Account) -> Vec<Value> {
        self.0
            .iter()
            .flat_map(|(within, rules)| role_and_binding(account, within, rules))
            .collect()
    }
}

fn role_and_binding(
    account: Account,
    within: &Within,
    rules: &PolicyRules,
) -> [Value; 2] {
    let name = format!("cr-state-metrics:{}:{}", account.namespace, account.name);
    let (kind, metadata) = match within {
        Within::Cluster => ("ClusterRole", json!({"name": name})),
        Within::Namespace(namespace) => {
            ("Role", json!({"name": name, "namespace": namespace}))
        }
    };
    let rules = rules.iter().map(|(Terms { group, verbs, name }, resources)| {
        let resources: Vec<&String> =
            resources.get("*").map_or_else(|| resources.iter().collect(), |all| vec![all]);
        match name {
            None => json!({"apiGroups": [group], "resources": resources, "verbs": verbs}),
            Some(name) => {
                json!({"apiGroups": [group], "resources": resources, "resourceNames": [name], "verbs": verbs})
            }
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
            "subjects": [{"kind": "ServiceAccount", "namespace": account.namespace, "name": account.name}],
        }),
    ]
}
