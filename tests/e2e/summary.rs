//! Summary mode, and that Prometheus gives the same answers from it.

use std::fs::read_to_string;

use crate::configs::inline;
use crate::monitoring::{queries, with_variables};
use crate::prelude::*;

const OBJECTS: &str = "kube_customresource_objects";

fn ready(status: &str) -> Value {
    json!({"status": {"phase": "Open", "conditions": [{"type": "Ready", "status": status, "reason": "Why"}]}})
}

#[test]
fn only_objects_in_trouble_have_series_and_an_entry_can_choose_for_itself() {
    let (plane, ns) = (shared(), "summary");
    plane.namespaces([ns]);
    plane.patch(
        &format!("/api/v1/namespaces/{ns}"),
        &json!({"metadata": {"labels": {"app": "web"}}}),
    );
    let (carts, orders) = (Kind::new(plane, ns, "Cart"), Kind::new(plane, ns, "Order"));
    carts.create(ns, "heir", ready("True"));
    carts.create(
        ns,
        "own",
        json!({"metadata": {"labels": {"app": "web"}}, "status": {"phase": "Active"}}),
    );
    carts.create(ns, "paused", json!({"spec": {"paused": true}}));
    carts.add(ns, "silent");
    orders.create(ns, "order", ready("True"));
    let start = |mode: &str, own: &str| {
        let own = inline(&[&format!("{{{}, standardMetrics: {own}}}", orders.entry())]);
        let routing = ["--routing-label=app", "--inherit-from-namespace"];
        Exporter::start(
            plane,
            &[&["--gvk=summary.example.com/*", mode, &own], &routing[..]].concat(),
        )
    };
    let exporter = start("--standard-metrics=summary", "full");
    let metrics = exporter.until(|m| m.sum(OBJECTS) == Some(5.0));
    assert_eq!(metrics.names(), ["order", "paused"]);
    let healthy = format!("{OBJECTS} customresource_kind=Cart health=healthy");
    assert_eq!((metrics.count(&healthy), metrics.sum(&healthy)), (1, Some(2.0)));
    let status: Value = serde_json::from_str(&exporter.get("/status.json").body).unwrap();
    assert_eq!(status["health"]["totals"]["healthy"], 3);

    carts.patch(ns, "heir", ready("False"));
    let metrics = exporter.until(|m| {
        m.names() == ["heir", "order", "paused"] && m.sum(&healthy) == Some(1.0)
    });
    assert_eq!(
        metrics.labels("kube_customresource_status_condition name=heir", "status"),
        ["false", "true"]
    );
    carts.patch(ns, "heir", ready("True"));
    plane.patch(
        &format!("/api/v1/namespaces/{ns}"),
        &json!({"metadata": {"labels": {"app": "shop"}}}),
    );
    exporter.until(|m| {
        m.names() == ["order", "paused"] && m.labels(&healthy, "app") == ["shop", "web"]
    });

    let metrics = start("--standard-metrics=full", "summary")
        .until(|m| m.sum(OBJECTS) == Some(5.0));
    assert_eq!(metrics.names(), ["heir", "own", "paused", "silent"]);
}

#[test]
fn alerts_and_dashboard_answer_alike_from_one_full_exporter_and_from_shards_and_replicas_in_summary()
 {
    let plane = shared();
    let namespaces = plane.namespaces(["alike", "alike-other"]);
    let carts = Kind::new(plane, "alike", "Cart");
    for (number, ns) in (0..40).zip(namespaces.iter().cycle()) {
        let mut fields = match number {
            0..3 => ready("False"),
            3 => ready("Unknown"),
            4 => json!({"status": {"phase": "Failed"}}),
            5 => json!({"status": {"observedGeneration": 0}}),
            6 => json!({"spec": {"suspend": true}}),
            7 => json!({
                "spec": {"cartRef": {"kind": "Cart", "name": "cart-1"}},
                "status": ready("False")["status"],
            }),
            _ => ready("True"),
        };
        fields["metadata"] = json!({"labels": {"team": format!("t{}", number % 3)}, "finalizers": ["example.com/hold"]});
        carts.create(ns, &format!("cart-{number}"), fields);
    }
    carts.delete("alike", "cart-8");

    let start = |flags: &[&str]| {
        Exporter::start(plane, &[&[&carts.gvk(), "--routing-label=team"], flags].concat())
    };
    let shard = |shard| start(&["--standard-metrics=summary", "--total-shards=2", shard]);
    let (full, summary) =
        ([start(&[])], ["--shard=0", "--shard=1", "--shard=0", "--shard=1"].map(shard));
    let rules =
        yaml(&read_to_string(root().join("deploy/chart/files/alerts.yaml")).unwrap());
    let servers = [&full[..], &summary].map(|exporters| {
        let targets: Vec<&str> = exporters.iter().map(|exporter| &*exporter.address).collect();
        let job = json!({"job_name": "j", "honor_labels": true, "static_configs": [{"targets": targets}]});
        let prometheus = Prometheus::with_rules(&json!([job]), &rules);
        prometheus.query(&format!("count(cr_state_metrics_watch_up == 1) == {}", exporters.len()));
        prometheus
    });
    let agreed = |query: &str| {
        eventually(|| {
            let [full, summary] = servers.each_ref().map(|prometheus| {
                // A table takes any one series of an object, and hides the labels of its
                // pod.
                let query = format!("round(max without (instance) ({query}), 1)");
                let mut samples: Vec<String> = prometheus
                    .query(&query)
                    .iter()
                    .map(|it| json!(it).to_string())
                    .collect();
                samples.sort();
                samples
            });
            if full == summary {
                Ok(full)
            } else {
                Err(format!("{query}\n{full:?}\n{summary:?}"))
            }
        })
    };

    // cart-7 is an effect of cart-1.
    until("every problem is pending", || agreed("ALERTS").len() == 7);
    let dashboard =
        yaml(&read_to_string(root().join("deploy/chart/files/dashboard.json")).unwrap());
    let of_objects =
        list(&dashboard["panels"]).iter().take_while(|panel| panel["title"] != "History");
    let of_objects: Vec<String> = of_objects
        .flat_map(queries)
        .filter(|it| it.contains("kube_customresource"))
        .collect();
    assert!(of_objects.len() >= 12);
    for query in of_objects {
        agreed(&with_variables(&query.replace("time()", "0")));
    }
    carts.patch("alike", "cart-0", ready("True"));
    until("the alert of the healed object ends", || agreed("ALERTS").len() == 6);
}
