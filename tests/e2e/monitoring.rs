//! The status page, the alerts and the dashboard.

use crate::configs::{inline, sized};
use crate::deployments::{cluster, helm, kinds, restricted};
use crate::prelude::*;

#[test]
fn the_status_page_says_why_a_metric_is_missing_and_keeps_text_as_text() {
    let (plane, ns) = (shared(), "page");
    plane.namespaces([ns]);
    let carts = Kind::new(plane, ns, "Cart");
    let config =
        inline(&[&sized(&carts, "cart", "standardMetrics: true, '<script>&': 1")]);
    let exporter = Exporter::start(plane, &[&config, "--gvk=page.example.com/v1/Crat"]);
    exporter.scrape();
    carts.create(ns, "cart", json!({"spec": {"size": "huge"}}));
    exporter.until(|m| m.count(INFO) == 1);

    let status: Value = serde_json::from_str(&exporter.get("/status.json").body).unwrap();
    let watches: Vec<_> = list(&status["watches"])
        .iter()
        .map(|w| json!([w["kind"], w["state"], w["objects"], w["lastEvent"].is_string()]))
        .collect();
    assert_eq!(
        watches,
        [
            json!(["page.example.com/v1/Crat", "absent", 0, false]),
            json!(["page.example.com/v1/Cart", "live", 1, true])
        ]
    );
    assert_eq!(
        json!([
            status["mode"],
            status["series"],
            status["families"][0]["series"],
            status["leftOut"][0]["count"]
        ]),
        json!(["AllNamespaces", 5, 1, 1])
    );
    assert!(text(&status["configWarnings"][0]).contains("unknown key `<script>&`"));

    let page = exporter.get("/");
    assert_eq!(page.headers["content-type"], "text/html; charset=utf-8");
    for shown in [
        "unknown key `&lt;script&gt;&amp;`",
        "the nearest that it has is page.example.com/v1/Cart",
        "values for cart_size",
        INFO,
    ] {
        assert!(page.body.contains(shown), "{shown}");
    }
    assert!(
        ["<script", "src=", "http:", "https:"]
            .iter()
            .all(|outside| !page.body.contains(outside))
    );
}

#[test]
fn the_status_page_names_a_metric_that_finds_nothing_and_what_narrows_a_watch() {
    let (plane, ns) = (shared(), "empty-family");
    plane.namespaces([ns]);
    let carts = Kind::new(plane, ns, "Cart");
    let config = inline(&[&sized(
        &carts,
        "cart",
        "standardMetrics: true, labelSelector: '!hidden'",
    )]);
    let exporter = Exporter::start(
        plane,
        &[
            &config,
            "--max-event-bytes=4096",
            "--metric-labels-allowlist=carts=[a],crats=[a],*=[a]",
        ],
    );
    exporter.scrape();
    until("the mistyped name is logged", || !exporter.logged("crats").is_empty());
    assert_eq!(exporter.logged("an allowlist names").len(), 1);
    let status = |key: &str| {
        serde_json::from_str::<Value>(&exporter.get("/status.json").body).unwrap()[key]
            .take()
    };
    assert_eq!(
        status("emptyFamilies"),
        json!([]),
        "with no object, no metric is to blame"
    );
    assert_eq!(status("watches")[0]["selector"], "!hidden");

    carts.create(ns, "large", json!({"spec": {"text": "x".repeat(5000)}}));
    carts.create(ns, "other", json!({"spec": {"sise": 1}}));
    exporter.until(|m| m.names() == ["other"]);
    let kind = "empty-family.example.com/v1/Cart";
    assert_eq!(
        status("emptyFamilies"),
        json!([{"kind": kind, "name": "cart_size", "reads": "[spec, size]"}])
    );
    assert!(status("leftOut").to_string().contains("--max-event-bytes"));
    let page = exporter.get("/").body;
    assert!(page.contains("[spec, size]") && page.contains("only !hidden"), "{page}");

    carts.create(ns, "sized", json!({"spec": {"size": 1}}));
    exporter.until(|m| m.count("cart_size") == 1);
    assert_eq!(status("emptyFamilies"), json!([]));
}

#[test]
fn each_alert_fires_when_it_should_and_only_then() {
    let mut command = std::process::Command::new(root().join("tests/alerts/run"));
    assert!(run(&mut command, "").ok().contains("SUCCESS"));
}

pub fn with_variables(query: &str) -> String {
    // The fallback would hide a query that matches nothing.
    let query = query.trim_end_matches(" or vector(0)").replace("$nslabel", "namespace");
    query
        .replace("$kind", ".*")
        .replace("$namespace", ".*")
        .replace("$__rate_interval", "1m")
}

pub fn queries(value: &Value) -> Vec<String> {
    let children = list(value)
        .iter()
        .chain(value.as_object().into_iter().flat_map(|fields| fields.values()));
    value["expr"]
        .as_str()
        .map(String::from)
        .into_iter()
        .chain(children.flat_map(queries))
        .collect()
}

#[test]
fn every_query_of_the_dashboard_gets_data_and_the_rules_match_real_series() {
    let (plane, ns) = (cluster(), "dashboard");
    restricted(plane, ns);
    let carts = Kind::new(plane, ns, "Cart");
    let status = |ready| json!({"status": {"phase": "Open", "observedGeneration": 0, "conditions": [{"type": "Ready", "status": ready, "reason": "Why"}]}});
    carts.create(ns, "ready", status("True"));
    carts.create(ns, "unready", status("False"));
    let mut effect = status("False");
    effect["spec"] = json!({"cartRef": {"kind": "Cart", "name": "unready"}});
    carts.create(ns, "effect", effect);
    carts.create(ns, "untouched", json!({}));
    carts.create(
        ns,
        "leaving",
        json!({"metadata": {"finalizers": ["example.com/hold"]}}),
    );
    carts.delete(ns, "leaving");
    let extra = ["--gvk=absent.example.com/v1/Cart"];
    let manifests = helm(ns, "main", &json!({"kinds": kinds(&carts), "extraArgs": extra, "history": true, "alerts": {"enabled": true}, "dashboard": {"enabled": true}})).ok();
    plane.apply(&manifests);
    plane
        .kubectl(
            &[
                "apply",
                "--validate=strict",
                "-n",
                ns,
                "-k",
                root().join("deploy/monitoring").to_str().unwrap(),
            ],
            "",
        )
        .ok();
    let exporter = kubelet::start(plane, &kubelet::pending(plane, ns, 1)[0]);
    exporter.scrape();
    carts.add(ns, "passing");
    carts.patch(ns, "passing", json!({"spec": {"size": 1}}));
    carts.patch(
        ns,
        "passing",
        json!({"status": {"phase": "Active", "observedGeneration": 3}}),
    );
    carts.delete(ns, "passing");
    let objects = documents(&manifests);
    let rules = &objects
        .iter()
        .find(|object| object["kind"] == "PrometheusRule")
        .unwrap()["spec"];
    let jobs = operator::jobs(plane, ns, "main-cr-state-metrics-metrics");
    let prometheus = Prometheus::with_rules(&jobs.into(), rules);

    let files = objects
        .iter()
        .filter(|object| object["metadata"]["labels"]["grafana_dashboard"] == "1")
        .flat_map(|map| map["data"].as_object().unwrap().values());
    let dashboard: Vec<_> = files
        .flat_map(|file| queries(&serde_json::from_str(text(file)).unwrap()))
        .collect();
    assert!(dashboard.len() >= 10);
    for query in dashboard {
        prometheus.query(&with_variables(&query));
    }

    let pending = |alerts: &str, label: &str| {
        let samples = prometheus.query(&format!("ALERTS{{alertname=~'{alerts}'}}"));
        let mut values: Vec<_> =
            samples.iter().map(|(labels, _)| text(&labels[label]).to_string()).collect();
        values.sort();
        values
    };
    until("each cause has an alert, and the effect has none", || {
        pending("CustomResource.*", "name")
            == ["leaving", "ready", "unready", "untouched"]
    });
    assert_eq!(pending("CustomResourceNotReady", "name"), ["unready"]);
    assert_eq!(
        pending("CustomResourceGenerationNotObserved", "name"),
        ["ready", "untouched"]
    );
    assert_eq!(pending("CustomResourceStuckDeleting", "name"), ["leaving"]);
    // The Carts' own watch may have been listing at the first scrape.
    until("only the absent kind's watch is down", || {
        pending("CRStateMetricsWatchDown", "customresource_group")
            == ["absent.example.com"]
    });
}
