//! `--history`: what is counted, and that Prometheus sees all of it.

use crate::configs::config;
use crate::prelude::*;

fn ready(status: &str) -> Value {
    json!({"status": {"conditions": [{"type": "Ready", "status": status}]}})
}

/// Creations, deletions and transitions.
fn counts(metrics: &Metrics) -> [u32; 3] {
    ["creations", "deletions", "health_transitions"].map(|what| {
        metrics.sum(&format!("kube_customresource_{what}_total")).unwrap_or(0.0) as u32
    })
}

#[test]
fn a_start_a_reload_and_an_outage_count_only_what_happened_and_that_once() {
    let (plane, ns) = (shared(), "history");
    plane.namespaces([ns]);
    let carts = Kind::new(plane, ns, "Cart");
    for name in ["old", "doomed", "reborn"] {
        carts.create(ns, name, ready("True"));
    }
    carts.await_cache(ns, "reborn");
    let entries = |more: &str| {
        let entry = |own: &str| {
            format!("{{{}, standardMetrics: true, {own}, {more}}}", carts.entry())
        };
        config(&[&entry("namespaces: ['']"), &entry("namespaces: [history]")])
    };
    let (file, proxy) = (plane.file(&entries("")), Proxy::start(plane));
    let flags = ["--history", "--api-timeout=2s", "-c", file.to_str().unwrap()];
    let exporter = Exporter::spawn(&mut server(&proxy.kubeconfig, &flags));
    assert!(exporter.scrape().0.keys().all(|(name, _)| !name.ends_with("_total")));

    carts.create(ns, "brief", ready("False"));
    carts.delete(ns, "brief");
    carts.patch(ns, "old", ready("False"));
    carts.patch(ns, "old", ready("True"));
    let metrics = exporter.until(|m| counts(m) == [1, 1, 2]);
    assert_eq!(
        metrics
            .sum("kube_customresource_health_transitions_total namespace=history from=healthy to=degraded"),
        Some(1.0)
    );
    exporter.until(|m| {
        m.sum("kube_customresource_health_changes_total name=old") == Some(2.0)
    });

    std::fs::write(
        &file,
        entries("health: {suspended: 'self.metadata.name == \"doomed\"'}"),
    )
    .unwrap();
    let metrics =
        exporter.until(|m| m.count("kube_customresource_health health=suspended") == 1);
    assert_eq!(counts(&metrics), [1, 1, 2]);

    proxy.always("/carts", Fault::Status(410, None));
    exporter.until(|m| m.states("") == ["stale"; 2]);
    carts.delete(ns, "doomed");
    carts.delete(ns, "reborn");
    carts.create(ns, "reborn", ready("False"));
    carts.patch(ns, "old", ready("Unknown"));
    carts.add(ns, "last");
    carts.await_cache(ns, "last");
    proxy.heal();
    exporter.until(|m| counts(m) == [3, 3, 3] && m.states("") == ["live"; 2]);
    carts.delete(ns, "old");
    exporter.until(|m| {
        counts(m) == [3, 4, 3] && m.count("kube_customresource_health_changes_total") == 0
    });
}

#[test]
fn an_object_that_leaves_a_selection_is_not_counted_as_deleted() {
    let (plane, ns) = (shared(), "history-selected");
    plane.namespaces([ns]);
    let carts = Kind::new(plane, ns, "Cart");
    let exporter =
        Exporter::start(plane, &[&carts.gvk(), "--history", "--label-selector=!hidden"]);
    exporter.scrape();
    for name in ["hiding", "doomed"] {
        carts.add(ns, name);
    }
    carts.patch(ns, "hiding", json!({"metadata": {"labels": {"hidden": "yes"}}}));
    carts.delete(ns, "doomed");
    exporter.until(|m| counts(m) == [2, 1, 0]);
    carts.patch(ns, "hiding", json!({"metadata": {"labels": null}}));
    assert_eq!(counts(&exporter.until(|m| m.names() == ["hiding"])), [2, 1, 0]);
}

#[test]
fn every_prometheus_sees_the_first_step_of_every_series_whoever_else_scrapes() {
    let (plane, ns) = (shared(), "first-step");
    plane.namespaces([ns]);
    let carts = Kind::new(plane, ns, "Cart");
    let exporter = Exporter::start(
        plane,
        &[&carts.gvk(), "--history", "--standard-metrics=summary"],
    );
    let servers = ["1s", "3s"].map(|interval| {
        let targets = json!([{"targets": [exporter.address]}]);
        Prometheus::start(&json!([{"job_name": "j", "scrape_interval": interval, "static_configs": targets}]))
    });
    for prometheus in &servers {
        prometheus.query("count_over_time(cr_state_metrics_watch_up[1m]) > 1");
    }

    let created = carts.create(ns, "cart", ready("Unknown"));
    let created: jiff::Timestamp =
        text(&created["metadata"]["creationTimestamp"]).parse().unwrap();
    carts.patch(ns, "cart", json!({"spec": {"size": 2}}));
    // With no status subresource, this is a generation too.
    let mut done = ready("True");
    done["status"]["observedGeneration"] = json!(3);
    done["status"]["conditions"][0]["lastTransitionTime"] =
        json!((created + jiff::SignedDuration::from_secs(90)).to_string());
    carts.patch(ns, "cart", done);
    let metrics = exporter.until(|m| {
        m.sum("kube_customresource_time_to_healthy_seconds_sum") == Some(90.0)
    });
    let bucket = |bound| {
        metrics.sum(&format!(
            "kube_customresource_time_to_healthy_seconds_bucket le={bound}"
        ))
    };
    assert_eq!(
        [bucket("60.0"), bucket("120.0"), bucket("+Inf")],
        [0.0, 1.0, 1.0].map(Some)
    );

    for prometheus in &servers {
        for family in [
            "creations_total",
            "health_transitions_total",
            "health_changes_total",
            "time_to_healthy_seconds_count",
            "reconcile_seconds_count",
        ] {
            prometheus.query(&format!("increase(kube_customresource_{family}[5m]) >= 1"));
        }
    }
}
