//! Whatever an object holds harms nothing else.

use std::process::Command;

use crate::cluster_changes::{bystander, calm};
use crate::configs::inline;
use crate::prelude::*;

fn resource(kind: &Kind) -> String {
    let metrics = "[{name: value, help: V., each: {type: Gauge, gauge: {path: [spec, value], labelsFromPath: {v: []}}}},
        {name: copied, help: C., each: {type: Info, info: {path: [spec], labelsFromPath: {'*': [copied]}}}}]";
    let labels = "{name: [metadata, name], namespace: [metadata, namespace]}";
    inline(&[&format!(
        "{{{}, standardMetrics: true, labelsFromPath: {labels}, metrics: {metrics}}}",
        kind.entry()
    )])
}

#[test]
fn hostile_objects_are_survived_in_a_watch_and_in_a_list() {
    let (plane, ns) = (shared(), "hostile");
    let (other, carts) = (bystander(plane, ns), Kind::new(plane, ns, "Cart"));
    let start = || {
        Exporter::start(
            plane,
            &[&other.gvk(), &resource(&carts), "--metric-annotations-allowlist=*=[*]"],
        )
    };
    let watching = start();
    watching.until(calm);
    let odd = "\"\\\n\r\t\u{0}<&>\u{2028}\u{feff}😀";
    watching.throughout(calm, || {
        let conditions = json!([null, 1, {"type": {}}, {"type": odd, "status": [], "reason": odd, "lastTransitionTime": 5}, {"type": odd}]);
        carts.create(ns, "types", json!({"spec": [null], "status": {"phase": {}, "observedGeneration": [], "conditions": conditions}}));
        carts.create(ns, "tiny", json!({"spec": {"value": "1e-999999999"}, "status": "none"}));
        carts.create(ns, "large", json!({"spec": {"value": 1, "text": "<".repeat(240_000), "more": "x".repeat(50_000)}}));
        let keys = json!({"1x": odd, "__name__": "b", "a.b": "first", "a_b": "second", "": "e", odd: null});
        carts.create(ns, "keys", json!({"metadata": {"annotations": {"a.b": odd, "a_b": "x"}}, "spec": {"copied": keys}}));
        for (name, field) in [("deep-read", "copied\": {\"a"), ("deep-unread", "unread\": {\"a")] {
            let head = json!({"apiVersion": "hostile.example.com/v1", "kind": "Cart", "metadata": {"name": name}}).to_string();
            let body = format!("{{\"spec\": {{\"{field}\": {}{}}}}}, {}", "[".repeat(5000), "]".repeat(5000), &head[1..]);
            plane.call("POST", &carts.collection(ns), "application/json", &body).unwrap();
        }
        carts.add(ns, "later");
    });
    for exporter in [watching, start()] {
        let metrics = exporter.until(|m| {
            m.names()
                == ["calm", "deep-unread", "keys", "large", "later", "tiny", "types"]
        });
        assert_eq!(metrics.sum("kube_customresource_value name=tiny"), Some(0.0));
        assert_eq!(
            metrics.labels("kube_customresource_copied a_b=first _name__=b", "_1x"),
            [odd]
        );
        assert_eq!(
            metrics.labels("kube_customresource_status_condition_reason", "reason"),
            [odd]
        );
        assert_eq!(exporter.own("dropped_objects"), 1.0);
        exporter
            .until_logged("\"hostile/deep-read\": all its series are left out: a rule reads a value nested");
        let checked = run(
            Command::new("promtool").args(["check", "metrics"]),
            &exporter.get("/metrics").body,
        );
        assert!([0, 3].contains(&checked.code), "{checked:?}");
    }
}

#[test]
fn each_limit_is_counted_and_logged_and_heals() {
    let (plane, ns) = (shared(), "limits");
    let (other, carts) = (bystander(plane, ns), Kind::new(plane, ns, "Cart"));
    ["cart", "witness"].iter().for_each(|name| carts.add(ns, name));
    let exporter = Exporter::start(
        plane,
        &[&other.gvk(), &resource(&carts), "--max-event-bytes=1Mi"],
    );
    let capped = Exporter::start(plane, &[&other.gvk(), &carts.gvk(), "--max-series=9"]);
    exporter.scrape();
    exporter.throughout(
        |m| calm(m) && m.names().contains(&"witness".into()),
        || {
            let wide = json!({"value": (0..30).collect::<Value>(), "copied": {}});
            for (patch, reason, flag) in [
                (
                    json!({"spec": {"value": (0..10_001).collect::<Value>()}}),
                    "object_limit",
                    "--max-object-series",
                ),
                (json!({"spec": {"copied": {"a": "x".repeat(4000)}, "value": wide["value"]}}), "", ""),
                (json!({"spec": {"value": vec![1; 40_000]}}), "object_limit", "--max-object-bytes"),
                (
                    json!({"status": {"conditions": vec![json!({}); 100_000]}}),
                    "object_limit",
                    "--max-object-values",
                ),
                (json!({"spec": {"text": "x".repeat(1100 << 10)}}), "event_too_large", "--max-event-bytes"),
            ] {
                let errors = format!("errors_total reason={reason}");
                let before = exporter.own(&errors);
                carts.patch(ns, "cart", patch);
                if reason.is_empty() {
                    exporter.until(|m| m.count("kube_customresource_value") == 30);
                } else {
                    exporter.until(|m| m.names() == ["calm", "witness"] && m.states("") == ["live", "live"]);
                    exporter.until_logged(flag);
                    assert!(exporter.own(&errors) > before);
                }
                carts.patch(ns, "cart", json!({"spec": null, "status": null}));
                exporter.until(|m| m.count(INFO) == 3 && m.count("kube_customresource_value") == 0);
                assert_eq!(exporter.own("dropped_objects"), 0.0);
            }
        },
    );

    // Each object has four series.
    capped.until(|m| m.count(INFO) == 3);
    carts.add(ns, "a-third");
    capped.until_logged("has reached --max-series");
    assert_eq!(
        (
            capped.scrape().count(INFO),
            capped.own("dropped_objects"),
            capped.own("errors_total reason=series_limit")
        ),
        (3, 1.0, 1.0)
    );
    carts.delete(ns, "cart");
    capped.until(|m| m.names() == ["a-third", "calm", "witness"]);
}

#[test]
fn costly_objects_leave_room_for_requests_and_a_backlog_of_them_shows() {
    const OBJECTS: usize = 40;
    let (plane, ns) = (shared(), "costly");
    plane.namespaces([ns]);
    let carts = Kind::new(plane, ns, "Cart");
    (0..OBJECTS).for_each(|n| {
        drop(carts.create(ns, &format!("c{n}"), json!({"l": vec![1; 90]})))
    });
    carts.await_cache(ns, &format!("c{}", OBJECTS - 1));
    let metric = "{name: m, each: {type: Gauge, gauge: {expr: 'size(self.l.map(a, self.l.filter(b, a != b))) / 0'}}}";
    let exporter = Exporter::start(
        plane,
        &[&inline(&[&format!("{{{}, metrics: [{metric}]}}", carts.entry())])],
    );
    exporter.until_own("errors_total reason=value", |done| {
        done > 0.0 && done < OBJECTS as f64
    });
    exporter.until(|m| m.states("") == ["live"]);

    let mut sent = 0;
    until("it is behind", || {
        let done = exporter.own("events_total type=modified") as usize;
        while sent < done + 25 {
            sent += 1;
            carts.patch(ns, "c0", json!({"l": vec![sent; 200]}));
        }
        exporter.get("/metrics").body.contains(r#"state="stale"} 0"#)
    });
    exporter.until_logged("come faster than they can be applied");
    exporter.until(|m| m.states("") == ["live"]);
    assert_eq!(exporter.own("events_total type=modified"), sent as f64);
}

#[test]
fn a_config_past_its_limits_is_refused_in_little_memory() {
    let levels = (1..30)
        .map(|n| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9)));
    let dir = tempfile::tempdir().unwrap();
    for text in [
        format!("a0: &a0 x\n{}", levels.collect::<String>()),
        "#".repeat(17 << 20),
        "- a\n".repeat(3 << 20),
    ] {
        std::fs::write(dir.path().join("config.yaml"), text).unwrap();
        let mut command = Command::new("sh");
        command.args([
            "-c",
            "ulimit -d 100000 && exec \"$0\" validate -c .",
            crate::support::exporter::BINARY,
        ]);
        let ran = run(command.current_dir(&dir), "");
        assert!(ran.code == 2 && ran.err.contains("--max-config-bytes"), "{ran:?}");
    }
}
