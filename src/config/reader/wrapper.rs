//! Recognizes files that are handed over as a config, but hold one somewhere inside, or
//! something else.

use super::yaml::{Node, Value};
use crate::config::diagnostic::Position;

const OPTION_KEYS: [&str; 9] = [
    "custom_resource_config",
    "custom_resource_config_file",
    "custom_resource_state_config_file",
    "custom_resources_only",
    "metric_allowlist",
    "metric_denylist",
    "telemetry_port",
    "total_shards",
    "port",
];

/// Where the trouble is, and what to do about it.
pub fn recognize(document: &Node) -> Option<(Position, String)> {
    if resources(document).is_some() {
        return None;
    }
    if let Some(entry) =
        document.entries().iter().find(|entry| OPTION_KEYS.contains(&&*entry.key))
    {
        let what = "this is a file of kube-state-metrics options, but --config takes the metrics config";
        return Some((entry.at, format!("{what}; pass the options as flags")));
    }
    let kind = document
        .get("kind")
        .and_then(Node::as_str)
        .filter(|kind| *kind != "CustomResourceStateMetrics");
    let Some((at, path, is_bare)) =
        find(document).filter(|(_, path, _)| !path.is_empty())
    else {
        let kind = kind.filter(|_| document.get("apiVersion").is_some())?;
        return Some((
            document.at,
            format!("this is a {kind}, not a metrics config, which has `spec.resources`"),
        ));
    };
    let path = path.trim_start_matches('.');
    if is_bare {
        let what = format!("this file is a wrapper, and the resources sit at `{path}`");
        return Some((at, format!("{what}; put that list under `spec.resources`")));
    }
    let (what, advice) = match kind {
        Some("ConfigMap") => (
            "a ConfigMap",
            "mount it and pass the mounted folder, or save that text as a file",
        ),
        Some(_) => ("a manifest", "save that part as a file"),
        None => ("a wrapper, such as Helm values", "save that part as a file"),
    };
    Some((at, format!("this file is {what}, and the config sits at `{path}`; {advice}")))
}

fn resources(node: &Node) -> Option<&Node> {
    node.get("spec")?
        .get("resources")
        .filter(|resources| matches!(resources.value, Value::List(_)))
}

/// The first config within a node, the way to it, and whether it is a bare list of
/// resources.
fn find(node: &Node) -> Option<(Position, String, bool)> {
    let here = |is_bare| Some((node.at, String::new(), is_bare));
    let within = |child: &Node, step: String| {
        find(child).map(|(at, path, is_bare)| (at, step + &path, is_bare))
    };
    let step = |key: &str| {
        if key.contains('.') { format!("[{key:?}]") } else { format!(".{key}") }
    };
    let is_resource =
        |item: &Node| item.get("groupVersionKind").or(item.get("gvk")).is_some();
    match &node.value {
        Value::Scalar(text) if text.contains("groupVersionKind") => here(false),
        Value::Map(_) if resources(node).is_some() => here(false),
        Value::List(items) if items.iter().any(is_resource) => here(true),
        Value::Map(entries) => entries
            .iter()
            .filter(|entry| &*entry.key != "annotations" && !entry.key.starts_with("x-"))
            .find_map(|entry| within(&entry.node, step(&entry.key))),
        Value::List(items) => {
            items.iter().zip(0..).find_map(|(item, at)| within(item, format!("[{at}]")))
        }
        _ => None,
    }
}
