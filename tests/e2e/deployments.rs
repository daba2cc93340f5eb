//! What is in deploy/, run under its own rights and scraped through what it registers.

use std::process::Command;

use crate::prelude::*;
use crate::support::pki;

/// The control plane, with the CRDs that the examples need.
pub fn cluster() -> &'static Plane {
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        operator::install_crds(shared());
        shared().apply(
            &std::fs::read_to_string(root().join("examples/demo/crd.yaml")).unwrap(),
        );
        Kind::named(shared(), "shop", "Cart").await_discovery();
    });
    shared()
}

pub fn restricted(plane: &Plane, name: &str) {
    let labels = json!({"pod-security.kubernetes.io/enforce": "restricted", "pod-security.kubernetes.io/warn": "restricted"});
    plane.post(
        "/api/v1/namespaces",
        &json!({"metadata": {"name": name, "labels": labels}}),
    );
}

pub fn helm(namespace: &str, release: &str, values: &Value) -> crate::support::Ran {
    let mut command = Command::new("helm");
    command
        .args(["template", release, "--namespace", namespace, "--values=-"])
        .args(["--api-versions", crate::helm::A_CLUSTER])
        .arg(root().join("deploy/chart"));
    run(command.env("KUBECONFIG", "/nonexistent"), &values.to_string())
}

pub fn kinds(kind: &Kind) -> Value {
    json!([{"group": kind.group, "kind": kind.kind, "plural": kind.plural(), "clusterScoped": !kind.namespaced}])
}

fn kustomize(plane: &Plane, folder: &str) -> String {
    plane
        .kubectl(&["kustomize", root().join("deploy").join(folder).to_str().unwrap()], "")
        .ok()
}

/// The rows of the table of modes in the docs, with `prefix` before each namespace.
fn documented_modes(prefix: &str) -> Vec<Vec<String>> {
    let page = std::fs::read_to_string(root().join("docs/deployment.md")).unwrap();
    let rows = page.lines().filter(|line| {
        line.starts_with("| ")
            && line
                .split('|')
                .nth(1)
                .unwrap()
                .trim()
                .trim_end_matches('s')
                .ends_with("Namespace")
    });
    let cells = |(number, row): (usize, &str)| {
        let row = ["ops", "team-"].iter().fold(row.replace('`', ""), |row, name| {
            row.replace(name, &format!("{prefix}{number}-{name}"))
        });
        row.trim_matches('|').split('|').map(|cell| cell.trim().to_string()).collect()
    };
    let rows: Vec<_> = rows.enumerate().map(cells).collect();
    assert_eq!(rows.len(), 4);
    rows
}

/// Runs the pod of each mode, and holds the table to what happens. `install` is given the
/// pod's namespace and the list to watch, and returns the Service's name.
fn check_modes(
    prefix: &str,
    kind: &Kind,
    install: impl Fn(&[String], &str, &Value) -> String,
) {
    let (plane, mut running, mut jobs) = (kind.plane, Vec::new(), Vec::new());
    for (number, row) in documented_modes(prefix).into_iter().enumerate() {
        let all =
            ["ops", "team-a", "team-b"].map(|name| format!("{prefix}{number}-{name}"));
        for namespace in &all {
            restricted(plane, namespace);
            kind.create(
                namespace,
                &format!("{prefix}{number}"),
                json!({"spec": {"customer": "c"}}),
            );
        }
        let name = install(&row, &all[0], &yaml(&row[1]));
        let exporter = kubelet::start(plane, &kubelet::pending(plane, &all[0], 1)[0]);
        assert_eq!(exporter.started["mode"], row[0]);
        running.push((row, all, name, exporter));
    }
    for (row, all, name, exporter) in &running {
        jobs.extend(operator::jobs(plane, &all[0], name));
        for path in [operator::service_path, operator::monitor_path] {
            let homes: Vec<_> = all
                .iter()
                .filter(|namespace| plane.get(&path(namespace, name)).is_ok())
                .collect();
            assert_eq!(homes, [&row[4]]);
        }
        exporter.until_own("registration_up", |up| up == 2.0);
    }
    let prometheus = Prometheus::start(&jobs.into());
    for (number, (row, all, _, exporter)) in running.iter().enumerate() {
        let pod = format!("instance='{}'", exporter.address);
        prometheus.query(&format!("min(cr_state_metrics_watch_up{{{pod}}}) == 1"));
        let samples = prometheus.query(&format!(
            "{INFO}{{{pod}, name='{prefix}{number}', exported_namespace=''}}"
        ));
        let mut seen: Vec<_> =
            samples.iter().map(|(labels, _)| text(&labels["namespace"])).collect();
        seen.sort();
        assert_eq!(
            seen.join(", "),
            if row[2] == "every namespace" { all.join(", ") } else { row[2].clone() }
        );
        prometheus.query(&format!(
            "cr_state_metrics_build_info{{namespace='{}', endpoint='telemetry'}}",
            all[0]
        ));
    }
}

#[test]
fn the_chart_lands_where_the_docs_say_in_each_mode() {
    let carts = Kind::new(cluster(), "chart", "Cart");
    check_modes("chart", &carts, |row, own, namespaces| {
        let manifests =
            helm(own, "main", &json!({"kinds": kinds(&carts), "namespaces": namespaces}))
                .ok();
        carts.plane.apply(&manifests);
        let objects = documents(&manifests);
        assert!(objects.iter().all(|object| !object["rules"].to_string().contains('*')));
        let grants = objects.iter().filter(|object| {
            object["kind"] == "ClusterRole"
                || object["rules"].to_string().contains("carts")
        });
        let homes: Vec<_> = grants
            .map(|role| role["metadata"]["namespace"].as_str().unwrap_or("ClusterRole"))
            .collect();
        assert_eq!(homes.join(", "), row[3].trim_start_matches("Role in "));
        "main-cr-state-metrics-metrics".into()
    });
}

#[test]
fn the_sidecar_follows_olm_into_each_mode() {
    let carts = Kind::named(cluster(), "shop", "Cart");
    let manifests = kustomize(carts.plane, "sidecar/example-olm");
    check_modes("olm", &carts, |_, own, namespaces| {
        // OLM notes the target namespaces on the pod, and copies the operator's rights
        // into them.
        let targets: Vec<_> = list(namespaces).iter().map(text).collect();
        let mut objects = documents(
            &manifests.replace("namespace: shop", &format!("namespace: {own}")),
        );
        objects.retain(|object| object["kind"] != "Namespace");
        let deployment =
            objects.iter_mut().find(|object| object["kind"] == "Deployment").unwrap();
        deployment["spec"]["template"]["metadata"]["annotations"]["olm.targetNamespaces"] =
            targets.join(",").into();
        carts.plane.apply(
            &json!({"apiVersion": "v1", "kind": "List", "items": objects}).to_string(),
        );
        let account = format!("--service-account={own}/cart-operator");
        let kubeconfig =
            format!("--kubeconfig={}", carts.plane.dir.join("kubeconfig").display());
        let rights = [
            "rbac",
            &account,
            &kubeconfig,
            &carts.gvk(),
            "--no-register",
            "--namespaces",
            &targets.join(","),
        ];
        carts.plane.apply(&cli(&rights, "").ok());
        "cart-operator-metrics".into()
    });
}

#[test]
fn the_sidecar_watches_its_own_namespace_in_both_forms_and_gets_its_host_scraped() {
    let carts = Kind::named(cluster(), "shop", "Cart");
    let (plane, mut running, mut jobs) = (carts.plane, Vec::new(), Vec::new());
    for (folder, ns) in [
        ("sidecar/example", "sidecar-plain"),
        ("sidecar/example-native", "sidecar-native"),
    ] {
        restricted(plane, ns);
        let manifests = kustomize(plane, folder)
            .replace("namespace: shop", &format!("namespace: {ns}"));
        plane.apply(&manifests.replace("name: shop\n", &format!("name: {ns}-unused\n")));
        carts.create(ns, "cart", json!({"spec": {"customer": "c"}}));
        let pod = kubelet::pending(plane, ns, 1).remove(0);
        let container = kubelet::container(&pod["spec"]);
        assert!(
            container["readinessProbe"].is_null() && container["startupProbe"].is_null()
        );
        assert_eq!(container["restartPolicy"] == "Always", ns == "sidecar-native");
        running.push((ns, kubelet::start(plane, &pod)));
        jobs.extend(operator::jobs(plane, ns, "cart-operator-metrics"));
    }
    let prometheus = Prometheus::start(&jobs.into());
    for (ns, exporter) in running {
        assert_eq!(exporter.started["mode"], "OwnNamespace");
        let carts =
            prometheus.query(&format!("{INFO}{{instance='{}'}}", exporter.address));
        assert_eq!(
            carts.iter().map(|(labels, _)| &labels["namespace"]).collect::<Vec<_>>(),
            [ns]
        );
        prometheus.query(&format!(
            "up{{namespace='{ns}', endpoint='http-metrics', instance=~'.*:8383'}}"
        ));
    }
}

#[test]
fn the_cluster_wide_sidecar_sees_other_namespaces_and_may_register_only_in_its_own() {
    let carts = Kind::named(cluster(), "shop", "Cart");
    let (plane, ns, other) = (carts.plane, "sidecar-wide", "sidecar-wide-other");
    restricted(plane, ns);
    restricted(plane, other);
    let manifests = kustomize(plane, "sidecar/example-cluster-wide")
        .replace("namespace: shop", &format!("namespace: {ns}"))
        .replace("name: shop\n", &format!("name: {ns}-unused\n"));
    let objects = documents(&manifests);
    let role = objects.iter().find(|object| object["kind"] == "ClusterRole").unwrap();
    let rule = json!({"apiGroups": ["shop.example.com"], "resources": ["carts"], "verbs": ["list", "watch"]});
    assert_eq!(role["rules"], json!([rule]));

    plane.apply(&manifests);
    plane.await_right(
        (ns, "cart-operator"),
        &json!({"group": "shop.example.com", "resource": "carts", "verb": "list"}),
    );
    carts.create(other, "far", json!({"spec": {"customer": "c"}}));
    let exporter = kubelet::start(plane, &kubelet::pending(plane, ns, 1)[0]);
    assert_eq!(exporter.started["mode"], "AllNamespaces");
    exporter.until(|metrics| metrics.names().iter().any(|name| *name == "far"));
    exporter.until_own("registration_up", |up| up == 2.0);
}

#[test]
fn the_plain_manifests_are_in_step_with_the_chart_and_work() {
    run(Command::new(root().join("scripts/manifests")).arg("--check"), "").ok();
    let plane = cluster();
    plane.apply(&kustomize(plane, "manifests"));
    let exporter =
        kubelet::start(plane, &kubelet::pending(plane, "cr-state-metrics", 1)[0]);
    exporter.until(|metrics| metrics.states("namespace=") == ["live"]);
    exporter.until_own("registration_up", |up| up == 2.0);
}

#[test]
fn releases_share_no_name_and_get_a_cluster_role_only_where_a_kind_needs_one() {
    let cart = json!({"group": "a.example.com", "kind": "Cart", "plural": "carts"});
    let shop = json!({"group": "a.example.com", "kind": "Shop", "plural": "shops", "clusterScoped": true});
    let mut names = std::collections::BTreeSet::new();
    for (namespace, release, watched) in [
        ("a-b", "c", ""),
        ("a", "b-c", ""),
        ("a", "c", "x"),
        ("a", "d", "x"),
        ("b", "d", "x"),
    ] {
        for object in documents(
            &helm(
                namespace,
                release,
                &json!({"kinds": [cart, shop], "namespaces": [watched]}),
            )
            .ok(),
        ) {
            let name = format!(
                "{} {} {}",
                object["kind"],
                object["metadata"]["namespace"],
                object["metadata"]["name"]
            );
            assert!(names.insert(name.clone()), "{name}");
            if object["kind"] == "ClusterRole" {
                let rules = object["rules"].to_string();
                assert_eq!(
                    (rules.contains("shops"), rules.contains("carts")),
                    (true, watched.is_empty())
                );
            }
        }
    }
}

#[test]
fn prometheus_scrapes_the_chart_over_tls_with_a_token() {
    let (plane, ns, name) = (cluster(), "guarded", "main-cr-state-metrics-metrics");
    restricted(plane, ns);
    let carts = Kind::new(plane, ns, "Cart");
    carts.create(ns, "cart", json!({"spec": {"size": 7}}));
    let dir = tempfile::tempdir().unwrap();
    pki::authority(dir.path(), "ca");
    pki::issue(dir.path(), "ca", "tls", &format!("DNS:{name}.{ns}.svc"));
    let files: Value = ["ca.crt", "tls.crt", "tls.key"]
        .into_iter()
        .map(|file| (file, std::fs::read_to_string(dir.path().join(file)).unwrap()))
        .collect();
    plane.post(
        "/api/v1/namespaces/guarded/secrets",
        &json!({"metadata": {"name": "serving"}, "stringData": files}),
    );
    let config =
        yaml(&crate::configs::config(&[&crate::configs::sized(&carts, "cart", "")]));
    let values = json!({"kinds": kinds(&carts), "config": config, "tls": {"secretName": "serving"}, "auth": {"enabled": true}});
    plane.apply(&helm(ns, "main", &values).ok());
    let _exporter = kubelet::start(plane, &kubelet::pending(plane, ns, 1)[0]);
    let jobs = operator::jobs(plane, ns, name);
    assert!(
        jobs.iter()
            .all(|job| job["scheme"] == "https" && !job["authorization"].is_null())
    );
    let prometheus = Prometheus::start(&jobs.into());
    assert_eq!(prometheus.query("cart_size")[0].1, 7.0);
    prometheus.query("sum(up) == 2");
}
