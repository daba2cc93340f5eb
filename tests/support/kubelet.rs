//! Plays the kubelet for the exporter's container: the pod's own args, environment,
//! volumes and token.
//!
//! Endpoints refuse a loopback address, so a pod is given one from the range for
//! documentation, to which nothing is ever sent, and its exporter listens on the loopback
//! address that ends alike.

use std::collections::BTreeMap;
use std::process::Command;
use std::sync::atomic::{AtomicU8, Ordering};

use serde_json::{Value, json};

use super::exporter::{Exporter, binary};
use super::plane::Plane;
use super::{eventually, list, run, text};

pub const POD_RANGE: &str = "192.0.2.";

/// Differs between test runs on one machine.
pub fn loopback_range() -> String {
    format!("127.{}.2.", 1 + std::process::id() % 250)
}

pub fn path(pod: &Value) -> String {
    format!(
        "/api/v1/namespaces/{}/pods/{}",
        text(&pod["metadata"]["namespace"]),
        text(&pod["metadata"]["name"])
    )
}

/// Waits until a namespace has this many pods that have not been started, and returns
/// them by name.
pub fn pending(plane: &Plane, namespace: &str, count: usize) -> Vec<Value> {
    eventually(|| {
        let pods = plane.get(&format!(
            "/api/v1/namespaces/{namespace}/pods?fieldSelector=spec.nodeName%3D"
        ))?;
        let pods = list(&pods["items"]).to_vec();
        if pods.len() == count {
            Ok(pods)
        } else {
            Err(format!("{} pods are pending in {namespace}", pods.len()))
        }
    })
}

/// Makes the pod running and ready, and returns its loopback address.
pub fn schedule(plane: &Plane, pod: &Value) -> String {
    static NEXT: AtomicU8 = AtomicU8::new(1);
    let host = NEXT.fetch_add(1, Ordering::SeqCst);
    let _ = plane.call(
        "POST",
        "/api/v1/nodes",
        "application/json",
        r#"{"metadata": {"name": "node"}}"#,
    );
    let binding = json!({"metadata": {"name": pod["metadata"]["name"]}, "target": {"kind": "Node", "name": "node"}});
    plane.post(&format!("{}/binding", path(pod)), &binding);
    let status = json!({"phase": "Running", "podIP": format!("{POD_RANGE}{host}"), "conditions": [{"type": "Ready", "status": "True"}]});
    plane.patch(&format!("{}/status", path(pod)), &json!({"status": status}));
    format!("{}{host}", loopback_range())
}

pub fn start(plane: &Plane, pod: &Value) -> Exporter {
    start_at(plane, pod, &schedule(plane, pod))
}

pub fn start_at(plane: &Plane, pod: &Value, address: &str) -> Exporter {
    let (metadata, spec) = (&pod["metadata"], &pod["spec"]);
    let container = container(spec);
    let value = |variable: &Value| match variable["valueFrom"]["fieldRef"]["fieldPath"]
        .as_str()
    {
        Some(path) => match path.strip_prefix("metadata.annotations['") {
            Some(key) => metadata["annotations"][key.trim_end_matches("']")]
                .as_str()
                .unwrap_or_default()
                .to_string(),
            None => text(&metadata[path.strip_prefix("metadata.").unwrap()]).into(),
        },
        None => text(&variable["value"]).into(),
    };
    let env: BTreeMap<&str, String> = list(&container["env"])
        .iter()
        .map(|variable| (text(&variable["name"]), value(variable)))
        .collect();
    let files = plane.dir.join(text(&metadata["uid"]));
    let etc = format!("{}/etc/", files.display());
    for mount in list(&container["volumeMounts"]) {
        let volume = list(&spec["volumes"])
            .iter()
            .find(|volume| volume["name"] == mount["name"])
            .unwrap();
        let folder = files.join(&text(&mount["mountPath"])[1..]);
        std::fs::create_dir_all(&folder).unwrap();
        for source in [volume].into_iter().chain(list(&volume["projected"]["sources"])) {
            for (name, content) in contents(plane, text(&metadata["namespace"]), source) {
                std::fs::write(folder.join(name), content.replace("/etc/", &etc))
                    .unwrap();
            }
        }
    }
    let expand = |argument: &Value| {
        let argument =
            env.iter().fold(text(argument).to_string(), |all, (name, value)| {
                all.replace(&format!("$({name})"), value)
            });
        argument.replace("$$", "$").replace("/etc/", &etc)
    };
    let mut command = binary();
    command.args(list(&container["args"]).iter().map(expand)).envs(&env);
    command.args(["--log-format=json", "--host", address, "--telemetry-host", address]);
    let account = spec["serviceAccountName"].as_str().unwrap_or("default");
    Exporter::spawn(
        command.env(
            "KUBECONFIG",
            plane.kubeconfig_of(text(&metadata["namespace"]), account),
        ),
    )
}

pub fn container(spec: &Value) -> &Value {
    let mut all = list(&spec["containers"]).iter().chain(list(&spec["initContainers"]));
    all.find(|container| container["name"] == "cr-state-metrics").unwrap()
}

fn contents(plane: &Plane, namespace: &str, source: &Value) -> Vec<(String, String)> {
    let mut files = Vec::new();
    for (kind, plural) in [("configMap", "configmaps"), ("secret", "secrets")] {
        let Some(name) = source[kind]["name"].as_str() else { continue };
        let object =
            match plane.get(&format!("/api/v1/namespaces/{namespace}/{plural}/{name}")) {
                Err(_) if source[kind]["optional"] == true => continue,
                found => found.unwrap(),
            };
        for (key, value) in object["data"].as_object().unwrap() {
            files.push((
                key.clone(),
                if kind == "secret" { decode(value) } else { text(value).into() },
            ));
        }
    }
    files
}

pub fn decode(base64: &Value) -> String {
    run(Command::new("openssl").args(["base64", "-d", "-A"]), text(base64)).ok()
}

/// Ends a pod at once.
pub fn remove(plane: &Plane, pod: &Value) {
    plane.delete(&format!("{}?gracePeriodSeconds=0", path(pod)));
}
