//! `rbac`: the least Roles and bindings under which the exporter runs with the same
//! flags.

mod kinds;
mod review;
mod rights;

use std::collections::BTreeSet;

use super::{Error, print, say};
use crate::api::Client;
use crate::cluster::Catalog;
use crate::cluster::Sharding;
use crate::config::Namespace;
use crate::kind::Within;
use crate::pipeline::Plan;
use crate::{pipeline, register, teams};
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

/// `client` is that of the cluster to ask, or why there is none.
pub async fn run(needs: &Needs, client: Result<Client, String>) -> Result<(), Error> {
    let catalog = match &client {
        Ok(client) => Catalog::of(client).await.map_err(|error| error.message),
        Err(why) => Err(why.clone()),
    };
    let account = Account { namespace: needs.namespace.as_str(), name: &needs.account };
    let mut rights = Rights::default();
    let mut warnings = BTreeSet::new();
    let matched = kinds::grant(needs, &catalog, &mut rights, &mut warnings)?;
    grant_the_rest(needs, &mut rights);
    if rights.covers_secrets() {
        let advice = "name the kinds that you need, or take Secrets away with --exclude-gvk v1/Secret";
        warnings.insert(format!(
            "Warning: these rules let the account read every Secret that they reach; {advice}"
        ));
    }
    if let Ok(client) = &client {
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
    for object in rights.objects(account) {
        text += "---\n";
        text += &serde_saphyr::to_string(&object)
            .map_err(|error| Error::Failed(error.to_string()))?;
    }
    print([Ok(text)])
}

/// The rights that are for something else than the kinds.
fn grant_the_rest(needs: &Needs, rights: &mut Rights) {
    let own = Within::Namespace(needs.namespace.to_string());
    let sharding = &needs.watching.sharding;
    if needs.watching.namespace_selector.is_some()
        || needs.watching.rules.inherit_from_namespace
    {
        rights.add(&Within::Cluster, "", "namespaces", WATCH, None);
    }
    for kind in [false, true]
        .map(teams::kind_of)
        .iter()
        .filter(|_| needs.watching.metric_sets.is_some())
    {
        for within in kinds::places(needs, &needs.plan.scope, kind) {
            rights.add(&within, &kind.gvk.group, &kind.plural, WATCH, None);
            rights.add(
                &within,
                &kind.gvk.group,
                &format!("{}/status", kind.plural),
                &["patch"],
                None,
            );
        }
    }
    if needs.auth_filter {
        rights.add(
            &Within::Cluster,
            "authentication.k8s.io",
            "tokenreviews",
            &["create"],
            None,
        );
        rights.add(
            &Within::Cluster,
            "authorization.k8s.io",
            "subjectaccessreviews",
            &["create"],
            None,
        );
    }
    if let Some(registration) = &needs.registration {
        const KEEP: &[&str] = &["create", "get", "patch"];
        let name = registration.name.as_ref().map(|name| register::valid_name(name, ""));
        rights.add(&own, "", "pods", &["get", "list"], None);
        rights.add(&own, "", "services", KEEP, name.as_deref());
        if registration.monitor.is_some() {
            rights.add(
                &own,
                "monitoring.coreos.com",
                "servicemonitors",
                KEEP,
                name.as_deref(),
            );
        }
        // A pod that takes its shard from its ordinal is a StatefulSet's.
        if matches!(sharding, Sharding::Fixed(_)) {
            for workload in ["daemonsets", "deployments", "replicasets", "statefulsets"] {
                rights.add(&own, "apps", workload, &["get"], None);
            }
        }
    }
    if let Sharding::Pod { namespace, .. } = sharding {
        // Copied from a manifest, the flag holds a variable that stands for the pod's own
        // namespace.
        let is_name = namespace.parse::<Namespace>().is_ok();
        let home =
            if is_name { Within::Namespace(namespace.clone()) } else { own.clone() };
        rights.add(&home, "apps", "statefulsets", &["get"], None);
        if home != own || needs.registration.is_none() {
            rights.add(&home, "", "pods", &["get"], None);
        }
    }
}
