//! What the chart grants for patterns, and what it checks before an upgrade.

use std::process::Command;

use crate::deployments::{cluster, kinds, restricted};
use crate::prelude::*;
use crate::support::Ran;

/// What the cluster serves, besides the built-in groups that Helm knows by itself.
const SERVED: [&str; 8] = [
    "source.toolkit.fluxcd.io/v1",
    "source.toolkit.fluxcd.io/v1/Bucket",
    "helm.toolkit.fluxcd.io/v2",
    "helm.toolkit.fluxcd.io/v2/HelmRelease",
    "notfluxcd.io/v1",
    "gateway.networking.k8s.io/v1",
    "apiregistration.k8s.io/v1",
    "lifecycle.k8s.io/v1alpha1",
];
const SOURCE: &str = "source.toolkit.fluxcd.io";
const HELM: &str = "helm.toolkit.fluxcd.io";
const GATEWAY: &str = "gateway.networking.k8s.io";
const OTHER: &str = "notfluxcd.io";

fn template(values: &Value, flags: &[&str]) -> Ran {
    let mut command = Command::new("helm");
    command
        .args(["template", "main", "--values=-", "--api-versions", &SERVED.join(",")])
        .args(flags);
    run(
        command.arg(root().join("deploy/chart")).env("KUBECONFIG", "/nonexistent"),
        &values.to_string(),
    )
}

fn install(values: &Value) -> Vec<Value> {
    documents(&template(values, &[]).ok())
}

fn upgrade(values: &Value) -> Vec<Value> {
    documents(&template(values, &["--is-upgrade"]).ok())
}

/// A real `helm install` or `helm upgrade`.
fn release(plane: &Plane, verb: &str, namespace: &str, values: &Value) -> Ran {
    let mut command = Command::new("helm");
    command
        .env("KUBECONFIG", plane.dir.join("kubeconfig"))
        .env("KUBECACHEDIR", plane.dir.join("cache"));
    command
        .args([verb, "main", "--namespace", namespace, "--values=-"])
        .arg(root().join("deploy/chart"));
    run(&mut command, &values.to_string())
}

fn config(entry: Value) -> Value {
    json!({"kind": "CustomResourceStateMetrics", "spec": {"resources": [entry]}})
}

fn pod<'a>(objects: &'a [Value], kind: &str) -> &'a Value {
    &objects.iter().find(|object| object["kind"] == kind).unwrap()["spec"]["template"]
}

fn flags(pod: &Value) -> Vec<&str> {
    list(&kubelet::container(&pod["spec"])["args"]).iter().map(text).collect()
}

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
        ("volumes.velero.io", &["velero.io"]),
    ] {
        let objects = install(&json!({"gvk": [pattern]}));
        assert_eq!(whole_groups(&objects), groups, "{pattern}");
        assert_eq!(flags(pod(&objects, "Deployment"))[0], format!("--gvk={pattern}"));
    }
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
fn the_check_is_rendered_for_an_upgrade_alone_and_can_be_turned_off() {
    let hooks = |objects: Vec<Value>| -> Vec<Value> {
        let is_hook = |object: &Value| {
            object["metadata"]["annotations"]["helm.sh/hook"] == "pre-upgrade"
        };
        objects.into_iter().filter(is_hook).map(|object| object["kind"].clone()).collect()
    };
    let mut values =
        json!({"config": config(json!({"gvk": "*", "standardMetrics": true}))});
    assert!(hooks(install(&values)).is_empty());
    assert_eq!(hooks(upgrade(&values)), ["ConfigMap", "Job"]);
    values["upgradeCheck"] = json!({"enabled": false});
    assert!(hooks(upgrade(&values)).is_empty());
    // With --reuse-values, the values that an older chart lacked are missing.
    let reused = json!({
        "kinds": [{"group": "a.io", "kind": "A", "plural": "as"}],
        "gvk": null, "excludeGvk": null, "categories": null, "rbac": null, "upgradeCheck": null,
    });
    assert_eq!(hooks(upgrade(&reused)), ["Job"]);
}

#[test]
fn the_check_runs_like_the_exporter_with_no_token_and_outside_its_selector() {
    let objects = upgrade(&json!({
        "gvk": ["*"], "excludeGvk": ["a.io/*"], "categories": ["managed"],
        "extraArgs": ["--log-level", "debug", "--gvk", "b.io/B", "--max-config-bytes=1Mi", "--port=1"],
        "imagePullSecrets": [{"name": "registry"}], "nodeSelector": {"pool": "ops"},
        "tolerations": [{"operator": "Exists"}], "priorityClassName": "high", "podLabels": {"team": "shop"},
        "affinity": {"nodeAffinity": {}, "podAntiAffinity": {}},
    }));
    let (check, exporter) = (pod(&objects, "Job"), pod(&objects, "Deployment"));
    assert_eq!(
        flags(check).join(" "),
        "validate --allow-warnings --gvk=* --category=managed --exclude-gvk=a.io/* --gvk b.io/B \
         --max-config-bytes=1Mi"
    );
    for key in [
        "securityContext",
        "imagePullSecrets",
        "nodeSelector",
        "tolerations",
        "priorityClassName",
    ] {
        assert!(
            !check["spec"][key].is_null() && check["spec"][key] == exporter["spec"][key],
            "{key}"
        );
    }
    for key in ["image", "imagePullPolicy", "securityContext", "resources"] {
        let [ours, theirs] =
            [check, exporter].map(|pod| &kubelet::container(&pod["spec"])[key]);
        assert!(!ours.is_null() && ours == theirs, "{key}");
    }
    assert_eq!(check["spec"]["affinity"], json!({"nodeAffinity": {}}));
    assert_eq!(check["spec"]["automountServiceAccountToken"], false);
    for key in ["app.kubernetes.io/name", "app.kubernetes.io/instance"] {
        assert_ne!(check["metadata"]["labels"][key], exporter["metadata"]["labels"][key]);
    }
    assert_eq!(check["metadata"]["labels"]["team"], "shop");
    let job = &objects.iter().find(|object| object["kind"] == "Job").unwrap()["spec"];
    assert_eq!(
        [&job["backoffLimit"], &job["activeDeadlineSeconds"]],
        [&json!(0), &json!(180)]
    );

    let values = json!({"gvk": ["*"], "podLabels": {"a": "b"}, "extraArgs": ["--service-selector=a=b"]});
    assert!(pod(&upgrade(&values), "Job")["metadata"]["labels"]["a"].is_null());
}

#[test]
fn every_container_reports_why_it_ended_and_every_sidecar_stays_up() {
    let mut objects = upgrade(&json!({"gvk": ["*"]}));
    objects.extend(install(&json!({"gvk": ["*"], "shards": 2})));
    for folder in
        ["manifests", "sidecar/example", "sidecar/example-native", "sidecar/example-olm"]
    {
        let built = run(
            Command::new("kubectl")
                .arg("kustomize")
                .arg(root().join("deploy").join(folder)),
            "",
        );
        objects.extend(documents(&built.ok()));
    }
    objects.retain(|object| !object["spec"]["template"].is_null());
    assert_eq!(objects.len(), 7);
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

/// Plays the kubelet for the check's pod, which ends by itself and takes none of the
/// server's flags.
fn run_check(plane: &Plane, namespace: &str) -> Ran {
    let api = format!("/api/v1/namespaces/{namespace}");
    let pod = eventually(|| {
        let pods = plane.get(&format!("{api}/pods?labelSelector=job-name"))?;
        let pending =
            list(&pods["items"]).iter().find(|pod| pod["status"]["phase"] == "Pending");
        pending.cloned().ok_or_else(|| "the check has no pod".to_string())
    });
    let name = text(&pod["spec"]["volumes"][0]["configMap"]["name"]);
    let map = plane.get(&format!("{api}/configmaps/{name}")).unwrap();
    let dir = tempfile::tempdir().unwrap();
    for (file, content) in map["data"].as_object().unwrap() {
        std::fs::write(dir.path().join(file), text(content)).unwrap();
    }
    let mount = text(&kubelet::container(&pod["spec"])["volumeMounts"][0]["mountPath"]);
    let arguments: Vec<_> = flags(&pod)
        .iter()
        .map(|flag| flag.replace(mount, dir.path().to_str().unwrap()))
        .collect();
    let ran = cli(&arguments.iter().map(String::as_str).collect::<Vec<_>>(), "");
    let phase = if ran.code == 0 { "Succeeded" } else { "Failed" };
    plane.patch(
        &format!("{}/status", kubelet::path(&pod)),
        &json!({"status": {"phase": phase}}),
    );
    ran
}

#[test]
fn an_upgrade_to_a_bad_config_fails_and_changes_nothing() {
    let (plane, ns) = (cluster(), "chart-check");
    restricted(plane, ns);
    let carts = Kind::named(plane, ns, "Cart");
    let file = |more: &str| {
        format!(
            "spec:\n  resources:\n    - {}\n      standardMetrics: true\n      {more}\n",
            carts.entry()
        )
    };
    let values = |more: &str| json!({"kinds": kinds(&carts), "config": file(more)});
    let attempt = |more: &str| {
        let values = values(more);
        std::thread::scope(|scope| {
            let helm = scope.spawn(|| release(plane, "upgrade", ns, &values));
            (run_check(plane, ns), helm.join().unwrap())
        })
    };
    let mounted = || {
        let map = plane
            .get(&format!("/api/v1/namespaces/{ns}/configmaps/main-cr-state-metrics"))
            .unwrap();
        text(&map["data"]["config.yaml"]).to_string()
    };
    release(plane, "install", ns, &values("# good")).ok();

    let (check, helm) = attempt("metrics: [");
    assert!(check.code == 2 && check.err.contains("config.yaml:"), "{check:?}");
    assert!(
        helm.code != 0 && helm.err.contains("main-cr-state-metrics-check"),
        "{helm:?}"
    );
    assert_eq!(mounted(), file("# good"));

    let (check, helm) = attempt("unknownKey: 1");
    assert!(check.code == 0 && check.err.contains("warning"), "{check:?}");
    helm.ok();
    assert_eq!(mounted(), file("unknownKey: 1"));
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
    for (url, base) in [(Value::Null, "docs/runbook.md"), (json!(wiki), wiki)] {
        // With --reuse-values, the values that an older chart lacked are missing.
        let objects = upgrade(&json!({
            "gvk": ["*"], "alerts": {"enabled": true, "runbookUrl": url},
            "routingLabels": null, "inheritFromNamespace": null,
        }));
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
