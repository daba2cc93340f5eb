//! The two kinds, and their CustomResourceDefinitions.

use serde_json::{Value, json};

use crate::config::SET_GROUP;
use crate::kind::{Gvk, Kind};

/// ClusterMetricSet, or MetricSet.
pub fn kind_of(is_cluster_scoped: bool) -> Kind {
    let name = if is_cluster_scoped { "ClusterMetricSet" } else { "MetricSet" };
    let plural = format!("{}s", name.to_lowercase());
    Kind {
        gvk: Gvk::new(SET_GROUP, "v1alpha1", name),
        plural,
        namespaced: !is_cluster_scoped,
    }
}

/// The definitions of both kinds.
pub fn crds() -> Result<[Value; 2], serde_saphyr::Error> {
    let file: Value = serde_saphyr::from_str(include_str!("schema.yaml"))?;
    Ok([false, true].map(kind_of).map(|kind| {
        let mut schema = file["schema"].clone();
        schema["description"] = file["descriptions"][&kind.gvk.kind].clone();
        let version = json!({
            "name": kind.gvk.version, "served": true, "storage": true, "subresources": {"status": {}},
            "additionalPrinterColumns": file["columns"], "schema": {"openAPIV3Schema": schema},
        });
        json!({
            "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
            "metadata": {"name": kind.resource()},
            "spec": {
                "group": SET_GROUP, "names": {"kind": kind.gvk.kind, "plural": kind.plural},
                "scope": if kind.namespaced { "Namespaced" } else { "Cluster" }, "versions": [version],
            },
        })
}))
}
