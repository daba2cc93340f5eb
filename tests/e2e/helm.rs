//! Runs Helm on the chart, and finds things in what it renders.

use std::process::Command;

use crate::prelude::*;
use crate::support::Ran;

/// Tells the chart that it has a cluster's whole list of APIs.
pub const A_CLUSTER: &str = "apps/v1/Deployment";

/// What the cluster serves, besides the built-in groups that Helm knows by itself.
const SERVED: [&str; 9] = [
    A_CLUSTER,
    "source.toolkit.fluxcd.io/v1",
    "source.toolkit.fluxcd.io/v1/Bucket",
    "helm.toolkit.fluxcd.io/v2",
    "helm.toolkit.fluxcd.io/v2/HelmRelease",
    "notfluxcd.io/v1",
    "gateway.networking.k8s.io/v1",
    "apiregistration.k8s.io/v1",
    "lifecycle.k8s.io/v1alpha1",
];

pub fn template(values: &Value, flags: &[&str]) -> Ran {
    let served = format!("--api-versions={}", SERVED.join(","));
    let mut all = vec![served.as_str()];
    all.extend_from_slice(flags);
    bare_template(values, &all)
}

/// `helm template`, told nothing of a cluster but what the flags say.
pub fn bare_template(values: &Value, flags: &[&str]) -> Ran {
    let mut command = Command::new("helm");
    command.args(["template", "main", "--values=-"]).args(flags);
    run(
        command.arg(root().join("deploy/chart")).env("KUBECONFIG", "/nonexistent"),
        &values.to_string(),
    )
}

pub fn install(values: &Value) -> Vec<Value> {
    documents(&template(values, &[]).ok())
}

pub fn upgrade(values: &Value) -> Vec<Value> {
    documents(&template(values, &["--is-upgrade"]).ok())
}

/// A real `helm install` or `helm upgrade`.
pub fn release(plane: &Plane, verb: &str, namespace: &str, values: &Value) -> Ran {
    let mut command = Command::new("helm");
    command
        .env("KUBECONFIG", plane.dir.join("kubeconfig"))
        .env("KUBECACHEDIR", plane.dir.join("cache"));
    command
        .args([verb, "main", "--namespace", namespace, "--values=-"])
        .arg(root().join("deploy/chart"));
    run(&mut command, &values.to_string())
}

pub fn config(entry: Value) -> Value {
    json!({"kind": "CustomResourceStateMetrics", "spec": {"resources": [entry]}})
}

pub fn pod<'a>(objects: &'a [Value], kind: &str) -> &'a Value {
    &objects.iter().find(|object| object["kind"] == kind).unwrap()["spec"]["template"]
}

pub fn flags(pod: &Value) -> Vec<&str> {
    list(&kubelet::container(&pod["spec"])["args"]).iter().map(text).collect()
}
