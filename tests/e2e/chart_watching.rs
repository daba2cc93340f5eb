//! What the chart's pod watches, held against what the binary makes of the same config.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::deployments::{cluster, restricted};
use crate::helm::{config, flags, install, pod, release, template};
use crate::prelude::*;

const SEEDS: u64 = 60;

/// Group, kind and plural. The custom ones are served at v1 and v2, the others at v1.
const KINDS: [(&str, &str, &str); 5] = [
    ("shop.example.com", "Cart", "carts"),
    ("shop.example.com", "Order", "orders"),
    ("v1.example.com", "Shelf", "shelves"),
    ("apps", "Deployment", "deployments"),
    ("", "Pod", "pods"),
];

fn is_custom(group: &str) -> bool {
    group.contains('.')
}

/// The CRDs, and of each kind at each version objects that every selector divides.
fn objects() -> String {
    let mut items = Vec::new();
    for (group, kind, plural) in KINDS {
        let versions = if is_custom(group) { &["v1", "v2"][..] } else { &["v1"] };
        if is_custom(group) {
            items.push(json!({
                "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
                "metadata": {"name": format!("{plural}.{group}")},
                "spec": {
                    "group": group, "names": {"kind": kind, "plural": plural},
                    "versions": [{"name": "v1"}, {"name": "v2"}],
                },
            }));
        }
        for version in versions {
            for (name, namespace) in [("x", "a"), ("x", "b"), ("y", "a"), ("y", "b")] {
                items.push(json!({
                    "apiVersion": format!("{group}/{version}").trim_start_matches('/'), "kind": kind,
                    "metadata": {"name": name, "namespace": namespace, "labels": {"tier": name}},
                }));
            }
        }
    }
    json!({"apiVersion": "v1", "kind": "List", "items": items}).to_string()
}

fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

/// A pattern in one of the spellings of `--gvk`, at this version or without one.
fn pattern(rng: &mut Rng, version: Option<&str>, is_broad: bool) -> String {
    let (group, kind, plural) = pick(rng, &KINDS[..if is_broad { 3 } else { 5 }]);
    let mut name = pick(rng, &[kind, plural, &kind.to_uppercase()]).to_string();
    let mut group = group.to_string();
    if is_broad {
        match rng.u8(..3) {
            0 => name = "*".into(),
            1 => group = pick(rng, &["*", "*.Example.com"]).into(),
            _ => (group, name) = (pick(rng, &["*", "shop.*"]).into(), "*".into()),
        }
    }
    let version = if is_custom(&group) || is_broad { version } else { Some("v1") };
    let slash = pick(rng, &["/", "/", " / "]);
    match (version, name != "*" && version != Some("*") && rng.bool()) {
        (None, true) => format!("{name}.{group}"),
        (Some(version), true) => format!("{name}.{version}.{group}"),
        (None, false) => [group, name].join(slash),
        (Some(version), false) if group.is_empty() => [version, &name].join(slash),
        (Some(version), false) => {
            [group, pick(rng, &[version.into(), version.to_uppercase()]), name]
                .join(slash)
        }
    }
}

fn entry(rng: &mut Rng) -> Value {
    let version = pick(rng, &[None, None, Some("*"), Some("v1"), Some("v2")]);
    let mut entry = match rng.u8(..7) {
        0..2 => json!({"gvk": pattern(rng, version, false)}),
        2..5 => {
            // Helm cannot know which version is preferred, or which others are served.
            let excluded = match version {
                Some("v1" | "v2") => pick(rng, &[None, Some("v1"), Some("v2")]),
                _ => pick(rng, &[None, Some("*")]),
            };
            let is_broad = rng.bool();
            let mut excluded = vec![Some(pattern(rng, excluded, is_broad))];
            excluded.extend((rng.u8(..8) == 0).then_some(None));
            json!({"gvk": pattern(rng, version, true), "excludeGvk": excluded})
        }
        _ => {
            let (group, kind, plural) = pick(rng, &KINDS);
            let gvk = if is_custom(group) {
                let group = pick(rng, &[group, "*.example.com"]);
                json!({"group": group, "version": version, "kind": pick(rng, &[kind, plural, "*"])})
            } else {
                json!({"group": group, "version": "v1", "kind": pick(rng, &[kind, "*"])})
            };
            json!({"groupVersionKind": gvk})
        }
    };
    let on =
        json!([true, "True", "y", "yes", "ON", "full", "Full", "summary", "SUMMARY"]);
    let off = json!([null, false, "False", "n", "No", "off"]);
    let words = if rng.u8(..4) > 0 { on } else { off };
    entry["standardMetrics"] = pick(rng, list(&words));
    entry["metrics"] = json!([{"name": "own", "each": {"type": "Info", "info": {"labelsFromPath": {"name": ["metadata", "name"]}}}}]);
    for (key, value) in [
        ("labelSelector", json!("tier=x")),
        ("fieldSelector", json!("metadata.name=x")),
        ("namespaces", json!(["a"])),
        ("where", json!("self.metadata.name == 'x'")),
    ] {
        if rng.u8(..3) == 0 {
            entry[key] = value;
        }
    }
    entry
}

fn values(rng: &mut Rng) -> Value {
    let mut document = || {
        let mut document = config(entry(rng));
        match rng.u8(..8) {
            0 => document["kind"] = "ClusterMetricSet".into(),
            1 => {
                let entry = json!({"gvk": "*.example.com/*", "standardMetrics": true});
                document = json!({"kind": "MetricSet", "spec": {"resources": [entry]}});
            }
            _ => {}
        }
        document
    };
    let documents = [document(), document()];
    let config = match pick(rng, &["", "\n---\n", "\n--- ", "\r\n...\r\n"]) {
        "" => config(entry(rng)),
        between => documents.map(|document| document.to_string()).join(between).into(),
    };
    let kinds = KINDS.map(|(group, kind, plural)| {
        let version = pick(rng, &["", "v1"]);
        json!({"group": group, "version": version, "kind": kind, "plural": plural, "standardMetrics": rng.u8(..8) > 0})
    });
    let excluded = (rng.u8(..4) == 0).then(|| pattern(rng, None, true).replace(' ', ""));
    // Without this, an entry that has a plural for its kind would be refused.
    let rule = json!({"apiGroups": [KINDS[0].0, KINDS[2].0], "resources": ["*"], "verbs": ["list", "watch"]});
    json!({"config": config, "kinds": kinds, "excludeGvk": excluded.as_slice(), "rbac": {"extraRules": [rule]}})
}

/// The samples that the binary serves for the objects, with this config and these flags.
fn served(config: &str, flags: &[String]) -> BTreeSet<String> {
    let dir = tempfile::tempdir().unwrap();
    std::fs::write(dir.path().join("config.yaml"), config).unwrap();
    let mount = dir.path().to_str().unwrap();
    let flags: Vec<_> =
        flags.iter().map(|flag| flag.replace("/etc/cr-state-metrics", mount)).collect();
    // The absent kind keeps a config whose every entry is skipped from being refused.
    let arguments: Vec<_> = ["render", "--gvk=a.io/A"]
        .into_iter()
        .chain(flags.iter().map(String::as_str))
        .collect();
    let samples = cli(&arguments, &objects()).ok();
    samples.lines().filter(|line| !line.starts_with('#')).map(String::from).collect()
}

/// What the binary serves with the config, and with a `--gvk` for each of `kinds` that it
/// gives no standard metrics by itself.
fn expected(values: &Value) -> BTreeSet<String> {
    let config = &values["config"];
    let config = config.as_str().map_or_else(|| config.to_string(), String::from);
    let mut flags = vec!["--config=/etc/cr-state-metrics".into()];
    let excluded = list(&values["excludeGvk"]).iter();
    flags.extend(excluded.map(|pattern| format!("--exclude-gvk={}", text(pattern))));
    let alone = served(&config, &flags);
    for kind in list(&values["kinds"]) {
        let label = format!("customresource_kind={}", kind["kind"]);
        let is_counted = |sample: &String| {
            sample.starts_with("kube_customresource_objects{") && sample.contains(&label)
        };
        if kind["standardMetrics"] == true && !alone.iter().any(is_counted) {
            let [group, version, name] =
                ["group", "version", "kind"].map(|key| text(&kind[key]));
            let version = if version.is_empty() && is_custom(group) { "*" } else { "v1" };
            flags.push(format!("--gvk={group}/{version}/{name}"));
        }
    }
    served(&config, &flags)
}

#[test]
fn the_pod_serves_what_the_binary_does_with_the_same_config() {
    let mut wrong = Vec::new();
    for seed in 0..SEEDS {
        let values = values(&mut Rng::with_seed(seed));
        let rendered = template(&values, &[]);
        if rendered.code != 0 {
            wrong.push(format!("seed {seed}: {values}\n{}", rendered.err));
            continue;
        }
        let objects = documents(&rendered.out);
        let config = objects.iter().find_map(|it| it["data"]["config.yaml"].as_str());
        let mut flags = flags(pod(&objects, "Deployment"));
        // `render` takes neither of these, which leave the whole cluster to be watched.
        flags.retain(|flag| {
            *flag != "--namespaces=" && !flag.starts_with("--service-name=")
        });
        let flags: Vec<_> = flags.into_iter().map(String::from).collect();
        let (served, expected) = (served(config.unwrap(), &flags), expected(&values));
        if let Some(sample) = served.symmetric_difference(&expected).next() {
            wrong.push(format!("seed {seed}: {values}\n{flags:?} differs in {sample}"));
        }
    }
    assert!(wrong.is_empty(), "{} differ:\n{}", wrong.len(), wrong.join("\n\n"));
}

#[test]
fn the_namespaces_of_all_documents_are_joined() {
    let document = |namespace: &str| json!({"spec": {"namespaces": [namespace], "resources": [{"gvk": "a.io/*", "standardMetrics": true}]}});
    let config = format!("{}\n---\n{}", document("a"), document("b"));
    let objects = install(&json!({"config": config, "namespaces": ["b", "a"]}));
    assert!(flags(pod(&objects, "Deployment")).contains(&"--namespaces=a,b"));
    let ran = template(&json!({"config": config, "namespaces": ["a"]}), &[]);
    assert!(ran.code != 0 && ran.err.contains("`spec.namespaces`"), "{ran:?}");
}

#[test]
fn the_notes_name_the_kinds_that_are_watched_beside_the_config() {
    let (plane, ns) = (cluster(), "chart-beside");
    restricted(plane, ns);
    let kinds = KINDS.map(|(group, kind, plural)| {
        json!({"group": group, "kind": kind, "plural": plural, "standardMetrics": is_custom(group)})
    });
    let entries = json!([
        {"gvk": "orders.shop.example.com", "standardMetrics": "summary"},
        {"category": "managed", "standardMetrics": true, "labelSelector": "tier=x"},
    ]);
    let values = json!({
        "config": {"spec": {"resources": entries}}, "kinds": kinds, "namespaces": [ns],
        "rbac": {"groups": ["shop.example.com"]},
    });
    let notes = release(plane, "install", ns, &values).ok();
    assert!(
        notes.contains("selectors: shop.example.com/Cart, v1.example.com/Shelf.\n"),
        "{notes}"
    );
}
