//! What can be known of a kind where there is no cluster to ask.

use k8s_openapi::api::{
    admissionregistration::v1 as admission, apps::v1 as apps,
    autoscaling::v2 as autoscaling, batch::v1 as batch, certificates::v1 as certificates,
    coordination::v1 as coordination, core::v1 as core, discovery::v1 as discovery,
    events::v1 as events, flowcontrol::v1 as flowcontrol, networking::v1 as networking,
    node::v1 as node, policy::v1 as policy, rbac::v1 as rbac,
    resource::v1beta2 as resource, scheduling::v1 as scheduling, storage::v1 as storage,
};
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1 as extensions;
use k8s_openapi::kube_aggregator::pkg::apis::apiregistration::v1 as registration;
use k8s_openapi::{ClusterResourceScope, NamespaceResourceScope, Resource};
use serde_json::Value;

use crate::config::Known;
use crate::kind::{Gvk, Kind};

/// A built-in kind's group, kind and plural, and whether it is namespaced.
type BuiltIn = (&'static str, &'static str, &'static str, bool);

const fn namespaced<T: Resource<Scope = NamespaceResourceScope>>() -> BuiltIn {
    (T::GROUP, T::KIND, T::URL_PATH_SEGMENT, true)
}

const fn cluster_scoped<T: Resource<Scope = ClusterResourceScope>>() -> BuiltIn {
    (T::GROUP, T::KIND, T::URL_PATH_SEGMENT, false)
}

const BUILT_IN: &[BuiltIn] = &[
    cluster_scoped::<admission::MutatingWebhookConfiguration>(),
    cluster_scoped::<admission::ValidatingAdmissionPolicy>(),
    cluster_scoped::<admission::ValidatingAdmissionPolicyBinding>(),
    cluster_scoped::<admission::ValidatingWebhookConfiguration>(),
    namespaced::<apps::ControllerRevision>(),
    namespaced::<apps::DaemonSet>(),
    namespaced::<apps::Deployment>(),
    namespaced::<apps::ReplicaSet>(),
    namespaced::<apps::StatefulSet>(),
    namespaced::<autoscaling::HorizontalPodAutoscaler>(),
    namespaced::<batch::CronJob>(),
    namespaced::<batch::Job>(),
    cluster_scoped::<certificates::CertificateSigningRequest>(),
    namespaced::<coordination::Lease>(),
    namespaced::<core::ConfigMap>(),
    namespaced::<core::Endpoints>(),
    namespaced::<core::Event>(),
    namespaced::<core::LimitRange>(),
    cluster_scoped::<core::Namespace>(),
    cluster_scoped::<core::Node>(),
    cluster_scoped::<core::PersistentVolume>(),
    namespaced::<core::PersistentVolumeClaim>(),
    namespaced::<core::Pod>(),
    namespaced::<core::PodTemplate>(),
    namespaced::<core::ReplicationController>(),
    namespaced::<core::ResourceQuota>(),
    namespaced::<core::Secret>(),
    namespaced::<core::Service>(),
    namespaced::<core::ServiceAccount>(),
    namespaced::<discovery::EndpointSlice>(),
    namespaced::<events::Event>(),
    cluster_scoped::<extensions::CustomResourceDefinition>(),
    cluster_scoped::<flowcontrol::FlowSchema>(),
    cluster_scoped::<flowcontrol::PriorityLevelConfiguration>(),
    cluster_scoped::<networking::IPAddress>(),
    namespaced::<networking::Ingress>(),
    cluster_scoped::<networking::IngressClass>(),
    namespaced::<networking::NetworkPolicy>(),
    cluster_scoped::<networking::ServiceCIDR>(),
    cluster_scoped::<node::RuntimeClass>(),
    namespaced::<policy::PodDisruptionBudget>(),
    cluster_scoped::<rbac::ClusterRole>(),
    cluster_scoped::<rbac::ClusterRoleBinding>(),
    namespaced::<rbac::Role>(),
    namespaced::<rbac::RoleBinding>(),
    cluster_scoped::<registration::APIService>(),
    cluster_scoped::<resource::DeviceClass>(),
    namespaced::<resource::ResourceClaim>(),
    namespaced::<resource::ResourceClaimTemplate>(),
    cluster_scoped::<resource::ResourceSlice>(),
    cluster_scoped::<scheduling::PriorityClass>(),
    cluster_scoped::<storage::CSIDriver>(),
    cluster_scoped::<storage::CSINode>(),
    namespaced::<storage::CSIStorageCapacity>(),
    cluster_scoped::<storage::StorageClass>(),
    cluster_scoped::<storage::VolumeAttachment>(),
];

/// The built-in kind that has this kind or plural in any letter case, at the version
/// asked for.
pub fn built_in(wanted: &Gvk) -> Option<Kind> {
    let is_named = |name: &str| name.eq_ignore_ascii_case(&wanted.kind);
    let mut in_group = BUILT_IN.iter().filter(|(group, ..)| *group == wanted.group);
    let &(group, kind, plural, namespaced) =
        in_group.find(|(_, kind, plural, _)| is_named(kind) || is_named(plural))?;
    Some(Kind {
        gvk: Gvk::new(group, &wanted.version, kind),
        plural: plural.into(),
        namespaced,
    })
}

/// The plural that a custom kind most likely has.
pub fn guess_plural(kind: &str) -> String {
    let kind = kind.to_lowercase();
    match kind.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'i', 'o', 'u']) => format!("{stem}ies"),
        _ if ["s", "x", "ch", "sh"].iter().any(|end| kind.ends_with(end)) => {
            format!("{kind}es")
        }
        _ => format!("{kind}s"),
    }
}

/// The kind that a CRD defines, at each of its versions.
pub fn of_crd(crd: &Value) -> Vec<Known> {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_string();
    let items = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let (spec, names) = (&crd["spec"], &crd["spec"]["names"]);
    let mut aliases: Vec<String> = items(&names["shortNames"]).iter().map(text).collect();
    aliases.extend(names["singular"].as_str().map(String::from));

    let at_version = |version: &Value| Known {
        kind: Kind {
            gvk: Gvk {
                group: text(&spec["group"]),
                version: text(&version["name"]),
                kind: text(&names["kind"]),
            },
            plural: text(&names["plural"]),
            namespaced: spec["scope"] != "Cluster",
        },
        aliases: aliases.clone(),
        categories: items(&names["categories"]).iter().map(text).collect(),
    };
    spec["versions"].as_array().into_iter().flatten().map(at_version).collect()
}
