//! What the chart grants for patterns.

use crate::deployments::{cluster, restricted};
use crate::helm::{config, flags, install, pod, release, template};
use crate::prelude::*;

const SOURCE: &str = "source.toolkit.fluxcd.io";
const HELM: &str = "helm.toolkit.fluxcd.io";
const GATEWAY: &str = "gateway.networking.k8s.io";
const OTHER: &str = "notfluxcd.io";

/// The groups of the rules that have a wildcard anywhere.
fn whole_groups<'a>(objects: impl IntoIterator<Item = &'a Value>) -> Vec<&'a str> {
    let mut groups = Vec::new();
    for rule in objects.into_iter().flat_map(|object| list(&object["rules"])) {
        if rule.to_string().contains('*') {
            assert_eq!(rule["resources"], json!(["*"]));
            assert_eq!(rule["verbs"], json!(["list", "watch"]));
            groups.extend(list(&rule["apiGroups"]).iter().map(text));
        }
    }
    groups
}

#[test]
fn a_pattern_is_passed_on_and_granted_its_groups() {
    for (pattern, groups) in [
        ("*", &[GATEWAY, HELM, OTHER, SOURCE][..]),
        ("*/*", &[GATEWAY, HELM, OTHER, SOURCE]),
        ("*.fluxcd.io/*", &[HELM, SOURCE]),
        ("*.fluxcd.io/Bucket", &[SOURCE]),
        ("*.fluxcd.io/buckets", &[HELM, SOURCE]),
        ("*.k8s.io/*", &[GATEWAY]),
        ("app*/*", &[]),
        ("shop.example.com/*", &["shop.example.com"]),
        ("shop.example.com/Cart", &["shop.example.com"]),
        ("Shop.example.com/v1/Cart", &["shop.example.com"]),
        ("certificates.cert-manager.io", &["cert-manager.io"]),
        ("certificates.v1.cert-manager.io", &["cert-manager.io"]),
        ("buckets.*.fluxcd.io", &[HELM, SOURCE]),
        ("volumes.velero.io", &["velero.io"]),
    ] {
        let objects = install(&json!({"gvk": [pattern]}));
        assert_eq!(whole_groups(&objects), groups, "{pattern}");
        assert_eq!(flags(pod(&objects, "Deployment"))[0], format!("--gvk={pattern}"));
    }
}

#[test]
fn a_group_that_starts_like_a_version_is_granted_if_the_cluster_has_it() {
    let values = json!({"gvk": ["carts.v1.example.com"]});
    let rendered = template(&values, &["--api-versions=v1.example.com/v2"]).ok();
    assert_eq!(whole_groups(&documents(&rendered)), ["v1.example.com"]);
}

#[test]
fn only_a_group_that_is_excluded_whole_is_not_granted() {
    for (pattern, excluded, groups) in [
        ("*", "*.fluxcd.io/*", &[GATEWAY, OTHER][..]),
        ("*.fluxcd.io/*", "helm.toolkit.fluxcd.io/*/*", &[SOURCE]),
        ("*.fluxcd.io/*", "helm.toolkit.fluxcd.io/v1/*", &[HELM, SOURCE]),
        ("*.fluxcd.io/*", "buckets.source.toolkit.fluxcd.io", &[HELM, SOURCE]),
        ("source.toolkit.fluxcd.io/Bucket", "*", &[SOURCE]),
    ] {
        let objects = install(&json!({"gvk": [pattern], "excludeGvk": [excluded]}));
        assert_eq!(whole_groups(&objects), groups, "{pattern} without {excluded}");
        assert_eq!(
            flags(pod(&objects, "Deployment"))[1],
            format!("--exclude-gvk={excluded}")
        );
    }
}

#[test]
fn every_group_is_granted_by_the_switch_alone() {
    let mut values = json!({
        "gvk": ["*"], "categories": ["all"], "rbac": {"groups": ["*"]},
        "config": config(json!({"gvk": "*", "standardMetrics": true})),
    });
    assert_eq!(whole_groups(&install(&values)), [GATEWAY, HELM, OTHER, SOURCE]);
    values["rbac"]["allGroups"] = true.into();
    assert_eq!(whole_groups(&install(&values)), ["*"]);
}

#[test]
fn named_namespaces_get_roles_and_no_cluster_role() {
    let objects = install(&json!({"gvk": ["*.fluxcd.io/*"], "namespaces": ["a", "b"]}));
    assert!(objects.iter().all(|object| object["kind"] != "ClusterRole"));
    for (namespace, groups) in
        [("a", &[HELM, SOURCE][..]), ("b", &[HELM, SOURCE]), ("default", &[])]
    {
        let there =
            objects.iter().filter(|object| object["metadata"]["namespace"] == namespace);
        assert_eq!(whole_groups(there), groups, "{namespace}");
    }
}

#[test]
fn a_rendering_names_the_glob_that_matched_nothing() {
    let rendered =
        template(&json!({"gvk": ["*.fluxcd.io/*", "*.absent.io/*"]}), &[]).ok();
    let warnings: Vec<_> =
        rendered.lines().filter(|line| line.starts_with("# WARNING")).collect();
    assert!(warnings.len() == 1 && warnings[0].contains("*.absent.io/*"), "{warnings:?}");
}

#[test]
fn categories_and_config_entries_get_their_groups() {
    let objects = install(
        &json!({"categories": ["managed"], "rbac": {"groups": ["*.fluxcd.io", "a.io"]}}),
    );
    assert_eq!(whole_groups(&objects), ["a.io", HELM, SOURCE]);
    assert_eq!(
        flags(pod(&objects, "Deployment"))[..2],
        ["--category=managed", "--namespaces="]
    );
    for (entry, granted, groups) in [
        (
            json!({"gvk": "*", "excludeGvk": ["*.fluxcd.io/*"]}),
            json!([]),
            &[GATEWAY, OTHER][..],
        ),
        (
            json!({"groupVersionKind": {"group": "*.fluxcd.io", "kind": "*"}}),
            json!([]),
            &[HELM, SOURCE],
        ),
        (json!({"category": "managed"}), json!([HELM]), &[HELM]),
        (
            json!({"groupVersionKind": {"group": "a.new.io", "kind": "A"}}),
            json!(["*.new.io"]),
            &["a.new.io"],
        ),
    ] {
        let values = json!({"config": config(entry), "rbac": {"groups": granted}});
        assert_eq!(whole_groups(&install(&values)), groups, "{values}");
    }
}

#[test]
fn a_listed_kind_keeps_its_narrow_rule_and_is_watched_once() {
    let kinds = json!([{"group": "apps", "kind": "Deployment", "plural": "deployments"}]);
    let config = config(json!({"gvk": "deployments.apps", "standardMetrics": true}));
    let objects = install(&json!({"kinds": kinds, "config": config}));
    let role = objects.iter().find(|object| object["kind"] == "ClusterRole").unwrap();
    let rule = json!({"apiGroups": ["apps"], "resources": ["deployments"], "verbs": ["list", "watch"]});
    assert_eq!(role["rules"], json!([rule]));
    assert_eq!(flags(pod(&objects, "Deployment"))[0], "--config=/etc/cr-state-metrics");
}

#[test]
fn patterns_that_cannot_be_granted_are_refused_with_the_remedy() {
    let built_in = [
        "v1/Pod",
        "/v1/*",
        "apps/*",
        "deployments.v1.apps",
        "RBAC.authorization.k8s.io/Role",
    ];
    let malformed = ["Cart", "a.io/v1", "*.fluxcd.io", "a.io/Car*", "a.io/b/c/d"];
    let mut cases = vec![
        (json!({"gvk": ["cert-manager.io"]}), "write cert-manager.io/*"),
        (json!({"gvk": ["a.io/A,v1/Secret"]}), "/gvk/0"),
        (json!({"gvk": ["*"], "excludeGvk": ["Cart"]}), "`excludeGvk`"),
        (json!({"gvk": ["*"], "rbac": {"groups": ["apps"]}}), "under `kinds`"),
        (json!({"gvk": ["*"], "rbac": {"allGroups": "false"}}), "/rbac/allGroups"),
        (json!({"rbac": {"groups": ["a.io"]}}), "nothing to watch"),
        (json!({"categories": ["managed"]}), "`rbac.groups`"),
        (json!({"config": config(json!({"category": "managed"}))}), "`rbac.groups`"),
        (json!({"config": config(json!({"gvk": "v1/Secret"}))}), "under `kinds`"),
        (
            json!({"config": config(json!({"groupVersionKind": {"group": "*"}}))}),
            "in place of",
        ),
        (
            json!({"gvk": ["*"], "config": config(json!({"groupVersionKind": {"kind": "Pod"}}))}),
            "to `kinds`",
        ),
        (
            json!({"namespaces": ["a"], "config": config(json!({"gvk": "*", "namespaces": ["b"]}))}),
            "add it to `namespaces`",
        ),
    ];
    cases.extend(built_in.map(|pattern| (json!({"gvk": [pattern]}), "under `kinds`")));
    cases.extend(malformed.map(|pattern| (json!({"gvk": [pattern]}), "not a pattern")));
    for (values, remedy) in cases {
        let ran = template(&values, &[]);
        assert!(ran.code != 0 && ran.err.contains(remedy), "{values}: {ran:?}");
    }
}

#[test]
fn a_glob_is_expanded_from_the_cluster_and_its_grant_suffices() {
    let (plane, ns) = (cluster(), "chart-glob");
    restricted(plane, ns);
    let carts = Kind::new(plane, "one.chart-glob", "Cart");
    carts.add(ns, "cart");
    let mut values = json!({"gvk": ["*.chart-glob.example.com/*", "*.absent.io/*"], "namespaces": [ns]});
    let notes = release(plane, "install", ns, &values).ok();
    for note in [
        "every resource of one.chart-glob.example.com",
        "\"*.absent.io/*\" matched no API group",
    ] {
        assert!(notes.contains(note), "{notes}");
    }
    let account = (ns, "main-cr-state-metrics");
    let right = |kind: &Kind| json!({"namespace": ns, "group": kind.group, "resource": "carts", "verb": "list"});
    plane.await_right(account, &right(&carts));
    let exporter = kubelet::start(plane, &kubelet::pending(plane, ns, 1)[0]);
    exporter.until(|metrics| metrics.sum(INFO) == Some(1.0));

    let later = Kind::new(plane, "two.chart-glob", "Cart");
    values["upgradeCheck"] = json!({"enabled": false});
    let notes = release(plane, "upgrade", ns, &values).ok();
    assert!(notes.contains("every resource of two.chart-glob.example.com"), "{notes}");
    plane.await_right(account, &right(&later));
}

#[test]
fn the_chart_and_the_binary_agree_on_the_built_in_groups() {
    let quoted = |file: &str, after: &str, before: &str| {
        let text = std::fs::read_to_string(root().join(file)).unwrap();
        let list = text.split_once(after).unwrap().1.split_once(before).unwrap().0;
        list.split('"')
            .skip(1)
            .step_by(2)
            .map(|group| group.replace(".k8s.io", ""))
            .collect::<Vec<_>>()
    };
    let in_chart = quoted("deploy/chart/templates/_patterns.tpl", "$own := list", "}}");
    assert!(
        in_chart.len() > 10 && in_chart == quoted("src/kind.rs", "] = [", "];"),
        "{in_chart:?}"
    );
}
