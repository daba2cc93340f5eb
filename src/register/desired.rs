//! What should exist. Pure, and the same for every pod of one revision.

use serde_json::{Value, json};

use super::objects::{MANAGER, Resource, SERVICES};
use super::workload::Workload;
use super::{Monitor, OwnNamespace, ScrapeToken, Settings};

pub const MAIN_PORTS: [&str; 2] = ["cr-metrics", "telemetry"];

/// The label by which the monitor selects this Service alone.
pub const SERVICE_LABEL: &str = "cr-state-metrics/service";
pub const WORKLOAD_NOTE: &str = "cr-state-metrics/workload";

pub fn digest(text: &str) -> String {
    let digest = ring::digest::digest(&ring::digest::SHA256, text.as_bytes());
    digest.as_ref().iter().take(4).map(|byte| format!("{byte:02x}")).collect()
}

/// `stem` and `suffix` as a Service's name. A stem that must be changed for that gets a
/// hash of itself.
pub fn valid_name(stem: &str, suffix: &str) -> String {
    let clean = stem.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    let clean = clean
        .trim_start_matches(|c: char| !c.is_ascii_alphabetic())
        .trim_end_matches('-');
    if clean == stem && stem.len() + suffix.len() <= 63 {
        return format!("{stem}{suffix}");
    }
    let short = clean[..clean.len().min(63 - 9 - suffix.len())].trim_end_matches('-');
    format!("{}-{}{suffix}", if short.is_empty() { "cr" } else { short }, digest(stem))
}

pub fn name(workload: &Workload, settings: &Settings) -> String {
    settings.name.as_ref().map_or_else(
        || valid_name(&workload.name, "-metrics"),
        |name| valid_name(name, ""),
    )
}

pub fn object(
    resource: &Resource,
    name: &str,
    workload: &Workload,
    namespace: &OwnNamespace,
    settings: &Settings,
) -> Value {
    let (labels, spec) = match settings.monitor.as_ref().filter(|_| *resource != SERVICES)
    {
        None => {
            // A target port by name reaches EndpointSlices from a native sidecar only in
            // Kubernetes 1.33 and later.
            let port = |(name, port): &(String, u16)| json!({"name": name, "port": port, "targetPort": port, "protocol": "TCP"});
            let ports: Value = settings.ports.iter().map(port).collect();
            (
                &settings.labels,
                json!({"clusterIP": "None", "selector": workload.selector, "ports": ports}),
            )
        }
        Some(monitor) => {
            let host = format!("{name}.{}.svc", namespace.0);
            let endpoints: Value = settings
                .ports
                .iter()
                .map(|(port, _)| endpoint(port, monitor, &host))
                .collect();
            let mut spec = json!({"selector": {"matchLabels": {SERVICE_LABEL: name}}, "endpoints": endpoints});
            if let Some(limit) = monitor.sample_limit {
                spec["sampleLimit"] = limit.into();
            }
            (&monitor.labels, spec)
        }
    };
    let mut labels = labels.clone();
    labels.entry("app.kubernetes.io/managed-by".into()).or_insert_with(|| MANAGER.into());
    labels.insert(SERVICE_LABEL.into(), name.into());
    json!({
        "apiVersion": resource.api_version,
        "kind": resource.kind,
        "metadata": {
            "name": name,
            "labels": labels,
            "annotations": {WORKLOAD_NOTE: workload.identity()},
            "ownerReferences": [workload.owner],
        },
        "spec": spec,
    })
}

fn endpoint(port: &str, monitor: &Monitor, host: &str) -> Value {
    let mut endpoint = json!({"port": port, "interval": monitor.interval, "scrapeTimeout": monitor.timeout});
    if port == MAIN_PORTS[0] {
        // Or else an object's namespace would become `exported_namespace`.
        endpoint["honorLabels"] = true.into();
    }
    // The host container's ports are not behind our TLS or our token check.
    if MAIN_PORTS.contains(&port) {
        for (key, rules) in [
            ("relabelings", &monitor.relabelings),
            ("metricRelabelings", &monitor.metric_relabelings),
        ] {
            if !rules.is_empty() {
                endpoint[key] = json!(rules);
            }
        }
        if let Some(tls) = &monitor.tls {
            let mut config =
                json!({"serverName": tls.server_name.as_deref().unwrap_or(host)});
            if let Some(ca) = &tls.ca {
                config["ca"] = json!({"secret": ca});
            }
            if let Some(secret) = &tls.client {
                config["cert"] = json!({"secret": {"name": secret, "key": "tls.crt"}});
                config["keySecret"] = json!({"name": secret, "key": "tls.key"});
            }
            endpoint["scheme"] = "https".into();
            endpoint["tlsConfig"] = config;
        }
        match &monitor.token {
            Some(ScrapeToken::Secret(secret)) => {
                endpoint["authorization"] =
                    json!({"type": "Bearer", "credentials": secret})
            }
            Some(ScrapeToken::Own) => {
                endpoint["bearerTokenFile"] =
                    "/var/run/secrets/kubernetes.io/serviceaccount/token".into()
            }
            None => {}
        }
    }
    if let Some(fields) = endpoint.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    endpoint
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_valid_and_distinct() {
        assert_eq!(valid_name("cart-operator", "-metrics"), "cart-operator-metrics");
        // Registered names are a promise: these must never change.
        assert_eq!(valid_name("a.b", "-metrics"), "a-b-2e7336dc-metrics");
        let long = "a".repeat(55);
        let stems = [
            "a.b",
            "a-b",
            "1a",
            "2a",
            "12",
            "é",
            &long,
            &format!("{long}b"),
            &format!("{long}c"),
        ];
        let names: std::collections::BTreeSet<_> =
            stems.iter().map(|stem| valid_name(stem, "-metrics")).collect();
        assert_eq!(names.len(), stems.len());
        for name in names {
            let valid = name
                .chars()
                .all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-');
            assert!(
                valid && name.len() <= 63 && name.starts_with(char::is_alphabetic),
                "{name}"
            );
        }
    }
}
