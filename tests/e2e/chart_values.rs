//! The chart's defaults and its usual values, and the sidecar component among other
//! Deployments.

use std::path::Path;
use std::process::Command;

use crate::deployments::{cluster, helm, restricted};
use crate::prelude::*;
use crate::support::Ran;

fn with_pattern(mut values: Value) -> Value {
    values["gvk"] = json!(["a.io/*"]);
    values
}

fn render(values: Value) -> Vec<Value> {
    documents(&helm("ops", "main", &with_pattern(values)).ok())
}

/// Runs helm against a cluster. Hooks would wait for a kubelet.
fn release(plane: &Plane, verb: &str, name: &str, values: Value) -> String {
    let mut command = Command::new("helm");
    command
        .env("KUBECONFIG", plane.dir.join("kubeconfig"))
        .env("KUBECACHEDIR", plane.dir.join("cache"));
    command.args([verb, name, "--namespace=default", "--no-hooks", "--values=-"]);
    run(command.arg(root().join("deploy/chart")), &with_pattern(values).to_string()).ok()
}

fn of_kind<'a>(objects: &'a [Value], kind: &str) -> &'a Value {
    objects
        .iter()
        .find(|object| object["kind"] == kind)
        .unwrap_or_else(|| panic!("no {kind}"))
}

fn pod(objects: &[Value]) -> &Value {
    &of_kind(objects, "Deployment")["spec"]["template"]["spec"]
}

fn has_flag(pod: &Value, start: &str) -> bool {
    list(&kubelet::container(pod)["args"])
        .iter()
        .any(|flag| text(flag).starts_with(start))
}

fn copy(from: &str, to: &Path) {
    run(Command::new("cp").arg("-R").arg(root().join(from)).arg(to), "").ok();
}

#[test]
fn a_cluster_gets_the_alerts_and_the_dashboard_once_and_with_the_labels_that_prometheus_wants()
 {
    // What a release installs depends on all the others in its cluster.
    let plane = Plane::start(&[]);
    let monitoring = "/apis/monitoring.coreos.com/v1/namespaces/default";
    let rule = |name: &str| {
        plane.get(&format!("{monitoring}/prometheusrules/{name}-cr-state-metrics"))
    };
    let installed = |name: &str| {
        let rule = rule(name).unwrap_or_default();
        let groups = list(&rule["spec"]["groups"]).iter();
        let mut parts: Vec<_> =
            groups.map(|group| text(&group["name"]).split_once('.').unwrap().1).collect();
        let dashboard = format!(
            "/api/v1/namespaces/default/configmaps/{name}-cr-state-metrics-dashboard"
        );
        parts.extend(plane.get(&dashboard).ok().map(|_| "dashboard"));
        parts.join(" ")
    };

    assert!(
        release(&plane, "install", "first", json!({})).contains("no PrometheusRule CRD")
    );
    assert_eq!(installed("first"), "dashboard");

    operator::install_crds(&plane);
    let schema = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
    let crd = json!({"metadata": {"name": "prometheuses.monitoring.coreos.com"}, "spec": {
        "group": "monitoring.coreos.com", "scope": "Namespaced",
        "names": {"kind": "Prometheus", "plural": "prometheuses"},
        "versions": [{"name": "v1", "served": true, "storage": true, "schema": schema}],
    }});
    plane.post("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", &crd);
    until("the kinds are discovered", || {
        let served = plane
            .kubectl(&["api-resources", "--api-group=monitoring.coreos.com"], "")
            .out;
        served.contains("prometheuses") && served.contains("prometheusrules")
    });
    let add_prometheus = |name: &str| {
        let selector = json!({"matchLabels": {"release": name}});
        let prometheus = json!({
            "apiVersion": "monitoring.coreos.com/v1", "kind": "Prometheus", "metadata": {"name": name},
            "spec": {"serviceMonitorSelector": selector, "ruleSelector": selector},
        });
        plane.post(&format!("{monitoring}/prometheuses"), &prometheus);
    };
    add_prometheus("stack");

    // A release for some namespaces cannot see the others.
    let notes = release(&plane, "install", "narrow", json!({"namespaces": ["default"]}));
    assert!(notes.contains("set alerts.enabled=true"), "{notes}");
    assert_eq!(installed("narrow"), "");

    assert!(
        release(&plane, "upgrade", "first", json!({})).contains("localhost:9090/rules")
    );
    let notes = release(&plane, "install", "second", json!({"presets": ["velero"]}));
    assert!(notes.contains("default/first-cr-state-metrics"), "{notes}");
    assert_eq!(installed("second"), "velero");
    release(&plane, "install", "forced", json!({"alerts": {"enabled": true}}));
    assert_eq!(installed("forced"), "objects exporter");

    add_prometheus("other");
    release(&plane, "upgrade", "first", json!({}));
    assert_eq!(installed("first"), "objects exporter dashboard");
    assert_eq!(rule("first").unwrap()["metadata"]["labels"]["release"], "stack");
    let workload = plane
        .get("/apis/apps/v1/namespaces/default/deployments/first-cr-state-metrics")
        .unwrap();
    assert!(has_flag(
        &workload["spec"]["template"]["spec"],
        "--service-monitor-label=release=stack"
    ));
}

/// A minute, and the alerts that fire then, as (alert, severity, how many).
type Firing<'a> = (u32, &'a [(&'a str, &'a str, u32)]);

/// Holds the rules to the alerts that fire at each minute.
fn check_alerts(changes: Value, series: &[(String, &str)], expected: &[Firing]) {
    let objects = render(json!({"alerts": {"enabled": true, "rules": changes}}));
    let check = |(minute, alerts): &Firing| {
        let sample = |(name, severity, count): &(&str, &str, u32)| {
            let labels = format!(
                "{{alertname=\"CustomResource{name}\", severity=\"{severity}\"}}"
            );
            json!({"labels": labels, "value": count})
        };
        json!({
            "expr": "count by (alertname, severity) (ALERTS{alertstate='firing', name!=''})",
            "eval_time": format!("{minute}m"), "exp_samples": alerts.iter().map(sample).collect::<Value>(),
        })
    };
    let input: Value = series
        .iter()
        .map(|(name, values)| json!({"series": name, "values": values}))
        .collect();
    let checks: Value = expected.iter().map(check).collect();
    let test = json!({"rule_files": ["rules.yaml"], "evaluation_interval": "1m", "tests": [
        {"interval": "1m", "input_series": input, "promql_expr_test": checks},
    ]});
    let dir = tempfile::tempdir().unwrap();
    let rules = &of_kind(&objects, "PrometheusRule")["spec"];
    std::fs::write(dir.path().join("rules.yaml"), rules.to_string()).unwrap();
    std::fs::write(dir.path().join("test.yaml"), test.to_string()).unwrap();
    run(
        Command::new("promtool")
            .args(["test", "rules", "test.yaml"])
            .current_dir(dir.path()),
        "",
    )
    .ok();
}

/// An object that has this problem for 40 minutes.
fn lasting(problem: &str) -> (String, &'static str) {
    let labels = format!("name=\"{problem}\", problem=\"{problem}\"");
    (format!("kube_customresource_problem{{{labels}}}"), "1x40")
}

#[test]
fn a_changed_wait_and_severity_hold_for_that_alert_alone() {
    let changes = json!({"CustomResourceUnhealthy": {"for": "30m", "severity": "page"}});
    let (unready, unhealthy) = (("NotReady", "warning", 1), ("Unhealthy", "page", 1));
    check_alerts(
        changes,
        &[lasting("NotReady"), lasting("Unhealthy")],
        &[(29, &[unready]), (31, &[unready, unhealthy])],
    );
}

#[test]
fn a_disabled_alert_never_fires_and_hides_no_other() {
    check_alerts(
        json!({"CustomResourceNotReady": {"disabled": true}}),
        &[lasting("NotReady"), lasting("Unhealthy")],
        &[(20, &[("Unhealthy", "warning", 1)])],
    );
}

#[test]
fn every_alert_can_be_changed_and_no_wait_is_left_behind() {
    let rules = |changes: Value| -> Vec<Value> {
        let objects = render(
            json!({"presets": ["auto"], "alerts": {"enabled": true, "rules": changes}}),
        );
        let groups = objects.iter().flat_map(|object| list(&object["spec"]["groups"]));
        groups.flat_map(|group| list(&group["rules"])).cloned().collect()
    };
    let shipped = rules(json!({}));
    let all = |change: Value| -> Value {
        shipped
            .iter()
            .filter_map(|rule| rule["alert"].as_str())
            .map(|name| (name, change.clone()))
            .collect()
    };
    let changed = rules(all(json!({"for": "1h1m", "severity": "page"})));
    assert!(changed.iter().any(|rule| rule["alert"] == "VeleroScheduleBackupTooOld"));
    for rule in &changed {
        assert!(rule["labels"]["severity"] == "page" && rule["for"] == "1h1m", "{rule}");
        let description = text(&rule["annotations"]["description"]);
        assert!(
            !description.contains(" minutes") && !description.contains(" hours"),
            "{rule}"
        );
    }
    assert!(rules(all(json!({"disabled": true}))).is_empty());
}

#[test]
fn a_release_runs_under_its_own_names_with_an_existing_config_and_shapes_its_monitor() {
    let (plane, ns) = (cluster(), "chart-values");
    restricted(plane, ns);
    let carts = Kind::new(plane, ns, "Cart");
    carts.create(ns, "cart", json!({"spec": {"size": 7}}));
    let config = crate::configs::config(&[&crate::configs::sized(&carts, "cart", "")]);
    let map = json!({"metadata": {"name": "mine"}, "data": {"metrics.yaml": config}});
    plane.post(&format!("/api/v1/namespaces/{ns}/configmaps"), &map);
    let relabelings =
        json!([{"sourceLabels": ["pod"], "targetLabel": "copy", "replacement": "$1"}]);
    let metric_relabelings = json!([{"action": "labeldrop", "regex": "uid"}]);
    let rule = json!({"apiGroups": [carts.group], "resources": ["carts"], "verbs": ["list", "watch"]});
    let values = json!({
        "nameOverride": "exporter", "fullnameOverride": "crs", "existingConfigMap": "mine",
        "serviceAccount": {"name": "reader", "annotations": {"a": "b"}}, "rbac": {"extraRules": [rule]},
        "serviceMonitor": {"relabelings": relabelings, "metricRelabelings": metric_relabelings, "sampleLimit": 2_000_000},
        "podDisruptionBudget": {"maxUnavailable": 0}, "networkPolicy": {"enabled": true},
        "topologySpreadConstraints": [{"maxSkew": 1, "topologyKey": "zone", "whenUnsatisfiable": "ScheduleAnyway"}],
        "extraEnv": [{"name": "A", "value": "b"}], "extraVolumes": [{"name": "more", "emptyDir": {}}],
        "extraVolumeMounts": [{"name": "more", "mountPath": "/more"}],
    });
    let manifests = helm(ns, "main", &values).ok();
    plane.apply(&manifests);
    plane.await_right(
        (ns, "reader"),
        &json!({"group": carts.group, "resource": "carts", "verb": "list"}),
    );
    let exporter = kubelet::start(plane, &kubelet::pending(plane, ns, 1)[0]);
    exporter.until(|metrics| metrics.sum("cart_size") == Some(7.0));
    let monitor = eventually(|| plane.get(&operator::monitor_path(ns, "crs-metrics")));
    assert_eq!(monitor["spec"]["sampleLimit"], 2_000_000);
    for endpoint in [&monitor["spec"]["endpoints"][0], &monitor["spec"]["endpoints"][1]] {
        assert_eq!(endpoint["relabelings"], relabelings);
        assert_eq!(endpoint["metricRelabelings"], metric_relabelings);
    }

    let objects = documents(&manifests);
    let selector = json!({"matchLabels": {"app.kubernetes.io/name": "exporter", "app.kubernetes.io/instance": "main"}});
    assert_eq!(of_kind(&objects, "Deployment")["spec"]["selector"], selector);
    assert_eq!(of_kind(&objects, "NetworkPolicy")["spec"]["podSelector"], selector);
    assert_eq!(pod(&objects)["topologySpreadConstraints"][0]["labelSelector"], selector);
    let budget = json!({"maxUnavailable": 0, "selector": selector});
    assert_eq!(of_kind(&objects, "PodDisruptionBudget")["spec"], budget);
    assert_eq!(of_kind(&objects, "ServiceAccount")["metadata"]["annotations"]["a"], "b");
    let container = kubelet::container(pod(&objects));
    assert_eq!(container["env"][2], values["extraEnv"][0]);
    assert_eq!(container["volumeMounts"][1], values["extraVolumeMounts"][0]);
}

#[test]
fn the_account_and_the_rights_can_be_left_to_others() {
    let values = json!({
        "gvk": ["apps/*"], "categories": ["managed"],
        "rbac": {"create": false}, "serviceAccount": {"create": false, "name": "mine"},
    });
    let objects = documents(&helm("ops", "main", &values).ok());
    assert_eq!(objects.len(), 1);
    assert_eq!(pod(&objects)["serviceAccountName"], "mine");
}

#[test]
fn a_security_context_is_merged_with_the_default_and_fixes_no_user() {
    let objects = render(json!({
        "podSecurityContext": {"runAsUser": null, "seccompProfile": null, "fsGroup": 1_000_660_000},
        "containerSecurityContext": {"runAsGroup": 5},
    }));
    assert_eq!(
        pod(&objects)["securityContext"],
        json!({"runAsNonRoot": true, "fsGroup": 1_000_660_000})
    );
    let context = &kubelet::container(pod(&objects))["securityContext"];
    assert!(
        context["runAsGroup"] == 5 && context["readOnlyRootFilesystem"] == true,
        "{context}"
    );
    assert!(!pod(&render(json!({}))).to_string().contains("runAsUser"));
}

#[test]
fn a_secret_without_a_ca_is_not_named_as_one() {
    for (key, is_named) in [("ca.crt", true), ("", false)] {
        let objects = render(json!({"tls": {"secretName": "serving", "caKey": key}}));
        assert!(has_flag(pod(&objects), "--tls-config"));
        assert_eq!(has_flag(pod(&objects), "--scrape-ca-secret"), is_named);
    }
}

#[test]
fn values_that_would_fail_later_are_refused_with_the_remedy() {
    for (values, remedy) in [
        (
            json!({"serviceMonitor": {"scrapeTimeout": "31s"}}),
            "set `serviceMonitor.interval` to 31s",
        ),
        (json!({"serviceMonitor": {"interval": "0s"}}), "leave it empty"),
        (
            json!({"alerts": {"rules": {"NotReady": {"disabled": true}}}}),
            "CustomResourceNotReady, ",
        ),
        (
            json!({"alerts": {"rules": {"CustomResourceNotReady": {"for": "soon"}}}}),
            "/for",
        ),
        (json!({"serviceAccount": {"create": false}}), "`serviceAccount.name`"),
        (json!({"podSecurityContext": null}), "'podSecurityContext'"),
        (json!({"rbac": {"create": null}}), "'create'"),
        (json!({"securityContext": {"runAsUser": 1}}), "`podSecurityContext`"),
        (json!({"config": "spec: {}", "existingConfigMap": "mine"}), "keep one"),
        (
            json!({"podDisruptionBudget": {"minAvailable": 1, "maxUnavailable": 0}}),
            "keep one",
        ),
    ] {
        let ran = helm("ops", "main", &with_pattern(values.clone()));
        assert!(ran.code != 0 && ran.err.contains(remedy), "{values}: {ran:?}");
    }
    render(json!({"serviceMonitor": {"scrapeTimeout": "30s"}}));
    render(
        json!({"serviceMonitor": {"scrapeTimeout": "1m"}, "extraArgs": ["--scrape-interval=1m"]}),
    );
}

#[test]
fn a_parent_chart_turns_it_on_and_off() {
    let dir = tempfile::tempdir().unwrap();
    std::fs::create_dir(dir.path().join("charts")).unwrap();
    copy("deploy/chart", &dir.path().join("charts/cr-state-metrics"));
    let dependency = json!({"name": "cr-state-metrics", "version": "*", "condition": "cr-state-metrics.enabled"});
    let chart = json!({"apiVersion": "v2", "name": "parent", "version": "1.0.0", "dependencies": [dependency]});
    std::fs::write(dir.path().join("Chart.yaml"), chart.to_string()).unwrap();
    for enabled in [true, false] {
        let values = json!({"global": {"a": "b"}, "cr-state-metrics": with_pattern(json!({"enabled": enabled}))});
        let mut command = Command::new("helm");
        command
            .args(["template", "main", "--values=-"])
            .args(["--api-versions", crate::helm::A_CLUSTER])
            .arg(dir.path())
            .env("KUBECONFIG", "/nonexistent");
        assert_eq!(
            run(&mut command, &values.to_string()).ok().contains("kind: Deployment"),
            enabled
        );
    }
}

/// Builds the example's operator and a second Deployment, with the annotation on the
/// first or on neither.
fn kustomize_two(is_annotated: bool, components: &[&str]) -> Ran {
    let dir = tempfile::tempdir().unwrap();
    copy("deploy/sidecar", dir.path());
    let read = |name: &str| {
        std::fs::read_to_string(root().join("deploy/sidecar/example").join(name)).unwrap()
    };
    let mut objects = documents(&read("operator.yaml"));
    let mut webhook = objects[2].clone();
    webhook["metadata"]["name"] = "webhook".into();
    if is_annotated {
        objects[2]["metadata"]["annotations"] =
            json!({"cr-state-metrics.local/sidecar": "true"});
    }
    objects.push(webhook);
    let kustomization = json!({
        "namespace": "shop", "namePrefix": "my-", "resources": ["objects.yaml", "sidecar.yaml"],
        "components": components.iter().map(|name| format!("sidecar/{name}")).collect::<Value>(),
        "configMapGenerator": [{"name": "cr-state-metrics", "literals": ["metrics.yaml=spec: {}"]}],
    });
    for (name, content) in [
        (
            "objects.yaml",
            json!({"apiVersion": "v1", "kind": "List", "items": objects}).to_string(),
        ),
        ("sidecar.yaml", read("sidecar.yaml").replace("# - --", "- --")),
        ("kustomization.yaml", kustomization.to_string()),
    ] {
        std::fs::write(dir.path().join(name), content).unwrap();
    }
    run(Command::new("kubectl").arg("kustomize").arg(dir.path()), "")
}

#[test]
fn the_cluster_wide_binding_follows_a_prefix_and_a_namespace() {
    let built = kustomize_two(true, &["component/annotated", "cluster-wide", "native"]);
    let objects = documents(&built.ok());
    let binding = of_kind(&objects, "ClusterRoleBinding");
    let account = json!({"kind": "ServiceAccount", "name": "my-cart-operator", "namespace": "shop"});
    assert_eq!(binding["subjects"], json!([account]));
    assert_eq!(
        binding["roleRef"]["name"],
        of_kind(&objects, "ClusterRole")["metadata"]["name"]
    );
}

#[test]
fn among_several_deployments_the_sidecar_joins_the_annotated_one_with_its_config() {
    for components in
        [&["component/annotated"][..], &["component/annotated", "olm", "native"]]
    {
        let objects = documents(&kustomize_two(true, components).ok());
        let deployment = |name: &str| {
            let mut all = objects.iter().filter(|object| object["kind"] == "Deployment");
            all.find(|object| object["metadata"]["name"] == name).unwrap()
        };
        assert!(!deployment("my-webhook").to_string().contains("cr-state-metrics"));
        let pod = &deployment("my-cart-operator")["spec"]["template"]["spec"];
        let container = kubelet::container(pod);
        assert!(has_flag(
            pod,
            &format!("--config={}", text(&container["volumeMounts"][0]["mountPath"]))
        ));
        assert_eq!(container["volumeMounts"][0]["name"], pod["volumes"][0]["name"]);
        let map = json!({"name": of_kind(&objects, "ConfigMap")["metadata"]["name"], "optional": true});
        assert_eq!(pod["volumes"][0]["configMap"], map);
        assert_eq!(
            of_kind(&objects, "Role")["rules"][0]["resourceNames"][0],
            "my-cart-operator-metrics"
        );
    }
    assert!(
        kustomize_two(false, &["component/annotated"])
            .err
            .contains("nothing selected by SidecarHost")
    );
    assert!(kustomize_two(false, &["component"]).err.contains("multiple matches"));
}
