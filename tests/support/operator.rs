//! Plays Prometheus Operator: its CRD, in brief, and the scrape jobs that it makes of a
//! ServiceMonitor.

use serde_json::{Value, json};

use super::kind::CRDS;
use super::plane::Plane;
use super::{eventually, kubelet, list, text};

pub fn install_crds(plane: &Plane) {
    let open = json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true});
    let mut spec = open.clone();
    spec["properties"] = json!({"endpoints": {"type": "array", "items": open}});
    let schema =
        json!({"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}});
    for kind in ["ServiceMonitor", "PrometheusRule"] {
        let plural = format!("{}s", kind.to_lowercase());
        let crd = json!({"metadata": {"name": format!("{plural}.monitoring.coreos.com")}, "spec": {
            "group": "monitoring.coreos.com", "scope": "Namespaced", "names": {"kind": kind, "plural": plural},
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": schema}],
        }});
        let _ = plane.call("POST", CRDS, "application/json", &crd.to_string());
        eventually(|| plane.get(&format!("/apis/monitoring.coreos.com/v1/{plural}")));
    }
}

pub fn service_path(namespace: &str, name: &str) -> String {
    format!("/api/v1/namespaces/{namespace}/services/{name}")
}

pub fn monitor_path(namespace: &str, name: &str) -> String {
    format!(
        "/apis/monitoring.coreos.com/v1/namespaces/{namespace}/servicemonitors/{name}"
    )
}

/// One job for each endpoint, once the monitor is there. A field that is not known here
/// fails the test.
pub fn jobs(plane: &Plane, namespace: &str, name: &str) -> Vec<Value> {
    let monitor = eventually(|| plane.get(&monitor_path(namespace, name)));
    let keys =
        |value: &Value| value.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    assert_eq!(
        (keys(&monitor["spec"]), keys(&monitor["spec"]["selector"])),
        (vec!["endpoints".into(), "selector".into()], vec!["matchLabels".into()])
    );
    let secret = |selector: &Value| {
        let path =
            format!("/api/v1/namespaces/{namespace}/secrets/{}", text(&selector["name"]));
        let data = eventually(|| {
            plane.get(&path)?["data"]
                .get(text(&selector["key"]))
                .cloned()
                .ok_or("the Secret is empty".into())
        });
        json!(plane.file(&kubelet::decode(&data)))
    };
    let job = |endpoint: &Value| {
        let meta = |name: &str| {
            json!([format!("__meta_kubernetes_{}", name.replace(['/', '-', '.'], "_"))])
        };
        let keep = |name: &str, value: &Value| json!({"action": "keep", "source_labels": meta(name), "regex": value});
        let labels = monitor["spec"]["selector"]["matchLabels"].as_object().unwrap();
        let mut steps: Vec<_> = labels
            .iter()
            .map(|(key, value)| keep(&format!("service_label_{key}"), value))
            .collect();
        steps.push(keep("endpoint_port_name", &endpoint["port"]));
        for (from, to) in [
            ("namespace", "namespace"),
            ("service_name", "service"),
            ("service_name", "job"),
            ("pod_name", "pod"),
            ("endpoint_port_name", "endpoint"),
        ] {
            steps.push(json!({"source_labels": meta(from), "target_label": to}));
        }
        let (address, pattern) =
            (json!(["__address__"]), format!("{}(.*)", kubelet::POD_RANGE));
        steps.push(json!({"action": "keep", "source_labels": address, "regex": pattern}));
        steps.push(json!({"source_labels": address, "regex": pattern, "target_label": "__address__", "replacement": format!("{}$1", kubelet::loopback_range())}));
        let discovery = json!({"role": "endpoints", "kubeconfig_file": plane.dir.join("kubeconfig"), "namespaces": {"names": [namespace]}});
        let job_name = format!("{namespace}/{name}/{}", text(&endpoint["port"]));
        let mut job = json!({"job_name": job_name, "kubernetes_sd_configs": [discovery], "relabel_configs": steps});
        for (field, value) in endpoint.as_object().unwrap() {
            let (key, value) = match field.as_str() {
                "port" => continue,
                "honorLabels" => ("honor_labels", value.clone()),
                "scheme" => ("scheme", value.clone()),
                "authorization" => (
                    "authorization",
                    json!({"type": value["type"], "credentials_file": secret(&value["credentials"])}),
                ),
                "tlsConfig" if keys(value) == ["ca", "serverName"] => (
                    "tls_config",
                    json!({"server_name": value["serverName"], "ca_file": secret(&value["ca"]["secret"])}),
                ),
                _ => panic!("the translation does not know {field}: {value}"),
            };
            job[key] = value;
        }
        job
    };
    list(&monitor["spec"]["endpoints"]).iter().map(job).collect()
}
