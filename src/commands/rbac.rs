//! `rbac`: the least Roles and bindings under which the exporter runs with the same
//! flags.

mod kinds;
mod review;
mod rights;

use std::collections::BTreeSet;

use super::{Error, choice, print, say, yaml_documents};
use crate::api::Credentials;
use crate::cluster::Sharding;
use crate::config::Namespace;
use crate::kind::Within;
use crate::pipeline::Plan;
use crate::{pipeline, register, teams};
pub use kinds::Undecided;
use rights::{Account, Rights, WATCH};

/// What the exporter is to do, and as whom.
pub struct Needs {
    pub namespace: Namespace,
    pub account: String,
    pub plan: Plan,
    pub watching: pipeline::Settings,
    pub registration: Option<register::Settings>,
    pub auth_filter: bool,
}

/// Prints the objects. Where the cluster cannot be asked, each guess gets a warning.
pub async fn run(needs: &Needs, credentials: &Credentials) -> Result<(), Error> {
    let cluster = choice::ask(credentials).await;
    let catalog = cluster.as_ref().map(|(catalog, _)| catalog);
    let account = Account { namespace: needs.namespace.as_str(), name: &needs.account };
    let mut rights = Rights::default();
    let mut warnings = BTreeSet::new();
    let matched = kinds::grant(needs, catalog, &mut rights, &mut warnings)?;
    grant_the_rest(needs, &mut rights);
    if rights.covers_secrets() {
        let advice = "name the kinds that you need, or take Secrets away with --exclude-gvk v1/Secret";
        warnings.insert(format!(
            "Warning: these rules let the account read every Secret that they reach; {advice}"
        ));
    }
    if let Ok((_, client)) = &cluster {
        warnings.extend(review::missing(client, account, &matched).await);
    }

    let mut text = String::new();
    for warning in &warnings {
        say(warning);
        text += &format!("# {}\n", warning.replace('\n', " "));
    }
    if !matched.is_empty() {
        text += "# Patterns stand for what the cluster has now. Run this again when more is installed.\n";
    }
    if needs.registration.as_ref().is_some_and(|registration| registration.name.is_none())
    {
        text += "# With --service-name, the rights to write are for that name alone.\n";
    }
    print([Ok(text + &yaml_documents(&rights.objects(account))?)])
}

/// The rights that are for something else than the kinds.
fn grant_the_rest(needs: &Needs, rights: &mut Rights) {
    let own = Within::Namespace(needs.namespace.to_string());
    let pipeline::Settings { sharding, namespace_selector, rules, .. } = &needs.watching;
    if namespace_selector.is_some() || rules.inherit_from_namespace {
        rights.add(&Within::Cluster, "", "namespaces", WATCH);
    }
    if needs.watching.metric_sets.is_some() {
        for kind in [false, true].map(teams::kind_of) {
            let status = format!("{}/status", kind.plural);
            for within in kinds::places(needs, &needs.plan.scope, &kind) {
                rights.add(&within, &kind.gvk.group, &kind.plural, WATCH);
                rights.add(&within, &kind.gvk.group, &status, &["patch"]);
            }
        }
    }
    if needs.auth_filter {
        let cluster = &Within::Cluster;
        rights.add(cluster, "authentication.k8s.io", "tokenreviews", &["create"]);
        rights.add(cluster, "authorization.k8s.io", "subjectaccessreviews", &["create"]);
    }
    if let Some(registration) = &needs.registration {
        let name = registration.name.as_ref().map(|name| register::valid_name(name, ""));
        rights.add(&own, "", "pods", &["get", "list"]);
        rights.add_to_keep(&own, "", "services", name.clone());
        if registration.monitor.is_some() {
            rights.add_to_keep(&own, "monitoring.coreos.com", "servicemonitors", name);
        }
        // A pod that takes its shard from its ordinal is a StatefulSet's.
        if matches!(sharding, Sharding::Fixed(_)) {
            for workload in ["daemonsets", "deployments", "replicasets", "statefulsets"] {
                rights.add(&own, "apps", workload, &["get"]);
            }
        }
    }
    if let Sharding::Pod { namespace, .. } = sharding {
        // Copied from a manifest, the flag holds a variable that stands for the pod's own
        // namespace.
        let is_name = namespace.parse::<Namespace>().is_ok();
        let home =
            if is_name { Within::Namespace(namespace.clone()) } else { own.clone() };
        rights.add(&home, "apps", "statefulsets", &["get"]);
        if home != own || needs.registration.is_none() {
            rights.add(&home, "", "pods", &["get"]);
        }
    }
}
