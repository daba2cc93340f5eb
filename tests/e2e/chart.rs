//! What the chart makes of its values, with no cluster.

use std::process::Command;

use crate::deployments::helm;
use crate::helm::{A_CLUSTER, bare_template, flags, install, pod, template, upgrade};
use crate::prelude::*;

fn with_kinds(mut values: Value) -> Value {
    let kind = |kind: &str| json!({"group": "shop.example.com", "kind": kind, "plural": kind.to_lowercase() + "s"});
    values["kinds"] = json!([kind("Cart"), kind("Order")]);
    values
}

#[test]
fn a_kind_that_the_config_gives_the_standard_metrics_is_not_watched_again() {
    let generated =
        cli(&["generate", root().join("examples/demo/crd.yaml").to_str().unwrap()], "")
            .ok();
    for (config, expected) in [
        (json!(generated), &["Order"][..]),
        (yaml(&generated), &["Order"]),
        (json!(format!("# first\n---\n{generated}").replace('\n', "\r\n")), &["Order"]),
        (json!(generated.replace("standardMetrics: true", "")), &["Cart", "Order"]),
    ] {
        let objects =
            documents(&helm("a", "b", &with_kinds(json!({"config": config}))).ok());
        let pod = &objects.iter().find(|object| object["kind"] == "Deployment").unwrap()
            ["spec"]["template"];
        let flags = list(&kubelet::container(&pod["spec"])["args"]).iter().map(text);
        let kinds: Vec<_> = flags
            .filter_map(|flag| flag.strip_prefix("--gvk=shop.example.com/"))
            .collect();
        assert_eq!(kinds, expected, "{config}");
    }
}

#[test]
fn values_that_cannot_work_are_refused_with_the_remedy() {
    let crd = std::fs::read_to_string(root().join("examples/demo/crd.yaml")).unwrap();
    let generated = cli(&["generate"], &crd).ok();
    let monitor = |interval, timeout| json!({"serviceMonitor": {"interval": interval, "scrapeTimeout": timeout}});
    for (values, remedy) in [
        (json!({"namespaces": []}), "/namespaces"),
        (json!({"namespace": ["a"]}), "'namespace'"),
        (json!({"config": "metrics.yaml"}), "--set-file"),
        (json!({"config": crd}), "`cr-state-metrics generate`"),
        (
            json!({"config": generated.replace("Plural: carts", "Plural: cartz")}),
            "kubectl api-resources",
        ),
        (
            json!({"config": generated.replace("kind: Cart}", "kind: Shelf}")}),
            "add it to `kinds`",
        ),
        (json!({"image": {"repository": "example.com:5000/a:1.0"}}), "`image.tag`"),
        (monitor("1m", "60s1ms"), "longer than"),
    ] {
        let ran = helm("a", "b", &with_kinds(values.clone()));
        assert!(ran.code != 0 && ran.err.contains(remedy), "{values}: {ran:?}");
    }
    assert!(helm("a", "b", &json!({})).err.contains("nothing to watch"));
    for values in
        [monitor("1m", "60s"), json!({"image": {"repository": "example.com:5000/a"}})]
    {
        helm("a", "b", &with_kinds(values)).ok();
    }
}

#[test]
fn what_needs_a_cluster_is_rendered_or_refused_with_the_remedy() {
    let argo = format!(
        "--api-versions={A_CLUSTER},monitoring.coreos.com/v1/Prometheus,monitoring.coreos.com/v1/PrometheusRule"
    );
    let (bare, argo, one_group) =
        ("--namespace=a", argo.as_str(), "--api-versions=x.a.io/v1");
    let labels = json!({"labels": {"release": "stack"}});
    let glob = json!({"gvk": ["*.a.io/*"], "namespaces": ["a"]});
    let alerts = json!({"alerts": {"enabled": true}, "discoverLabels": false});

    for (values, flag, remedy) in [
        (json!({"discoverLabels": false}), bare, "`alerts.enabled` is auto"),
        (json!({"alerts": {"enabled": false}}), bare, "`serviceMonitor.labels`"),
        (json!({}), argo, "`serviceMonitor.labels`"),
        (
            json!({"serviceMonitor": labels, "alerts": {"enabled": true}}),
            argo,
            "`alerts.labels`",
        ),
    ] {
        let rendered = bare_template(&with_kinds(values.clone()), &[flag]).ok();
        assert!(
            rendered.lines().any(|it| it.starts_with("# WARNING") && it.contains(remedy)),
            "{values}"
        );
    }
    for flag in [bare, "--api-versions=b.io/v1"] {
        let ran = bare_template(&with_kinds(glob.clone()), &[flag]);
        assert!(
            ran.code != 0 && ran.err.contains("`gvk` has the glob \"*.a.io/*\""),
            "{ran:?}"
        );
    }
    for (values, flag, part) in [
        (alerts, bare, "kind: PrometheusRule"),
        (json!({"discoverLabels": false}), argo, "kind: PrometheusRule"),
        (json!({"serviceMonitor": labels}), argo, "release: stack"),
        (glob, one_group, "x.a.io"),
    ] {
        let rendered = bare_template(&with_kinds(values.clone()), &[flag]).ok();
        assert!(rendered.contains(part), "{values}");
    }
}

#[test]
fn routing_labels_are_passed_on_and_inheriting_them_is_granted_namespaces() {
    let mut values = json!({
        "gvk": ["a.io/*"], "namespaces": ["a"], "routingLabels": ["team", "owner=example.com/owner"],
    });
    let objects = install(&values);
    let args = flags(pod(&objects, "Deployment"));
    assert_eq!(
        args[2..4],
        ["--routing-label=team", "--routing-label=owner=example.com/owner"]
    );
    assert!(!args.contains(&"--inherit-from-namespace"));
    assert!(objects.iter().all(|object| object["kind"] != "ClusterRole"));

    values["inheritFromNamespace"] = true.into();
    for selector in ["", "team=shop"] {
        values["namespaceSelector"] = selector.into();
        let objects = install(&values);
        assert!(flags(pod(&objects, "Deployment")).contains(&"--inherit-from-namespace"));
        let role = objects.iter().find(|object| object["kind"] == "ClusterRole").unwrap();
        let rule = json!({"apiGroups": [""], "resources": ["namespaces"], "verbs": ["list", "watch"]});
        assert_eq!(role["rules"], json!([rule]));
    }
}

#[test]
fn what_shapes_the_problems_reaches_the_exporter() {
    let config = json!({"spec": {
        "ignore": [{"gvk": "b.io/Job", "namespaces": ["sandbox"]}],
        "resources": [{"gvk": "a.io/Cart", "links": [{"dependsOn": "self.spec.till", "kind": "Till"}]}],
    }});
    let mut values = json!({
        "gvk": ["a.io/*"], "config": config, "failedRunTtl": "72h",
        "routingLabels": ["team"], "routingDefaults": ["team=platform"],
    });
    let objects = install(&values);
    let args = flags(pod(&objects, "Deployment"));
    for flag in ["--routing-default=team=platform", "--failed-run-ttl=72h"] {
        assert!(args.contains(&flag), "{args:?}");
    }
    let file = objects.iter().find_map(|object| object["data"]["config.yaml"].as_str());
    assert_eq!(yaml(file.unwrap()), config);

    values["routingDefaults"] = json!(["owner=platform"]);
    let ran = template(&values, &[]);
    assert!(ran.code != 0 && ran.err.contains("for no routing label"), "{ran:?}");
}

#[test]
fn a_routing_label_that_would_keep_the_pod_from_starting_is_refused() {
    for (labels, remedy) in [
        (json!(["service"]), "object_service=service"),
        (json!(["exported_team=team"]), "cannot use the name exported_team"),
        (json!(["team", "team=owner"]), "twice"),
        (json!(["example.com/team"]), "/routingLabels/0"),
    ] {
        let ran = template(&json!({"gvk": ["*"], "routingLabels": labels}), &[]);
        assert!(ran.code != 0 && ran.err.contains(remedy), "{labels}: {ran:?}");
    }
}

#[test]
fn every_alert_links_to_its_section_of_the_runbook() {
    let runbook = std::fs::read_to_string(root().join("docs/runbook.md")).unwrap();
    let wiki = "https://wiki.example.com/runbook?a=1&b=2";
    for (url, base) in [("", "docs/runbook.md"), (wiki, wiki)] {
        let objects = install(
            &json!({"gvk": ["*"], "alerts": {"enabled": true, "runbookUrl": url}}),
        );
        let spec = &objects
            .iter()
            .find(|object| object["kind"] == "PrometheusRule")
            .unwrap()["spec"];
        for rule in list(&spec["groups"]).iter().flat_map(|group| list(&group["rules"])) {
            let Some(name) = rule["alert"].as_str() else { continue };
            assert_eq!(
                text(&rule["annotations"]["runbook_url"]),
                format!("{base}#{}", name.to_lowercase())
            );
            assert!(runbook.contains(&format!("\n## {name}\n")), "{name}");
        }
    }
}

#[test]
fn every_container_reports_why_it_ended_and_every_sidecar_stays_up() {
    let mut objects = upgrade(&json!({"gvk": ["*"]}));
    objects.extend(install(&json!({"gvk": ["*"], "shards": 2})));
    for folder in [
        "manifests",
        "sidecar/example",
        "sidecar/example-cluster-wide",
        "sidecar/example-native",
        "sidecar/example-olm",
    ] {
        let built = run(
            Command::new("kubectl")
                .arg("kustomize")
                .arg(root().join("deploy").join(folder)),
            "",
        );
        objects.extend(documents(&built.ok()));
    }
    objects.retain(|object| !object["spec"]["template"].is_null());
    assert_eq!(objects.len(), 8);
    for object in &objects {
        let (name, spec) =
            (&object["metadata"]["name"], &object["spec"]["template"]["spec"]);
        for container in
            list(&spec["containers"]).iter().chain(list(&spec["initContainers"]))
        {
            assert_eq!(
                container["terminationMessagePolicy"], "FallbackToLogsOnError",
                "{name}"
            );
        }
        let stay_up = json!({"name": "CR_STATE_METRICS_STAY_UP", "value": "true"});
        let stays_up = list(&kubelet::container(spec)["env"]).contains(&stay_up);
        assert_eq!(stays_up, name == "cart-operator", "{name}");
    }
}
