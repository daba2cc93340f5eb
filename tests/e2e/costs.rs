//! What a change or a fault may cost the API server and the exporter: no more than it
//! must.

use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::cluster_changes::{bystander, calm};
use crate::configs::{config, inline, sized};
use crate::prelude::*;

#[test]
fn a_help_text_or_one_more_namespace_lists_nothing_else_again() {
    let plane = shared();
    let namespaces = plane.namespaces(["small-a", "small-b", "small-c"]);
    let carts = Kind::new(plane, "small", "Cart");
    for namespace in namespaces {
        carts.create(namespace, "cart", json!({"spec": {"size": "no number"}}));
        carts.await_cache(namespace, "cart");
    }
    let everywhere = format!("{{{}, standardMetrics: true}}", carts.entry());
    let with = |namespaces: &str, help: &str| {
        config(&[
            &everywhere,
            &sized(&carts, "own", &format!("namespaces: [{namespaces}]"))
                .replace("Size.", help),
        ])
    };
    let file = plane.file(&with("small-a", "First."));
    let exporter = Exporter::start(
        plane,
        &["-c", file.to_str().unwrap(), "--namespaces=small-a,small-b,small-c"],
    );
    exporter.until_own("value_errors_total family=own_size", |count| count == 1.0);
    for namespace in namespaces {
        carts.patch(namespace, "cart", json!({"spec": {"size": 1}}));
    }
    exporter.until(|m| m.count("own_size") == 1);

    exporter.throughout(
        |m| m.count(INFO) == 3,
        || {
            std::fs::write(&file, with("small-a", "Second.")).unwrap();
            until("the help has changed", || {
                exporter.get("/metrics").body.contains("# HELP own_size Second.\n")
            });
            assert_eq!(exporter.lists(&carts), 3.0);

            std::fs::write(&file, with("small-a, small-b", "Second.")).unwrap();
            exporter.until(|m| m.count("own_size") == 2);
            exporter.until_own("objects", |count| count == 3.0);
            assert_eq!(exporter.lists(&carts), 4.0);

            // The counter of a metric goes with it.
            std::fs::write(&file, config(&[&everywhere])).unwrap();
            exporter.until_own("value_errors_total", f64::is_nan);
        },
    );
}

#[test]
fn no_more_than_four_lists_run_at_once_and_those_that_hang_starve_no_other() {
    let (plane, ns) = (shared(), "queue");
    let other = bystander(plane, ns);
    let hanging = ["queue-a", "queue-b", "queue-c"]
        .map(|group| Kind::new(plane, group, "Cart").gvk());
    let proxy = Proxy::start(plane);
    proxy.always("/carts?", Fault::Silence(0));
    let flags = [
        &*hanging[0],
        &hanging[1],
        &hanging[2],
        &other.gvk(),
        "--namespaces=queue,queue-2,queue-3",
    ];
    let exporter = Exporter::spawn(&mut server(&proxy.kubeconfig, &flags));
    let mut most = 0;
    until("the healthy kind is listed, and every other has been tried", || {
        most = proxy.silent().max(most);
        exporter.own("objects customresource_kind=Calm") == 1.0
            && proxy.requests("/carts?").len() >= 9
    });
    assert!((2..=4).contains(&most), "{most} lists hung at once");
}

#[test]
fn a_watch_that_always_fails_soon_is_listed_ever_more_rarely() {
    let plane = shared();
    let kind = bystander(plane, "failing-soon");
    let proxy = Proxy::start(plane);
    let error = json!({"type": "ERROR", "object": {"code": 500}});
    proxy.always("watch=true", Fault::LateBody(format!("{error}\n")));
    let _exporter = Exporter::spawn(&mut server(&proxy.kubeconfig, &[&kind.gvk()]));
    until("it has listed six times", || {
        proxy.requests("/calms?resourceVersion=").len() >= 6
    });
    // The least that the wait may be. A slow machine only makes it longer.
    let lists = proxy.requests("/calms?resourceVersion=");
    assert!(lists[5] - lists[4] >= std::time::Duration::from_secs(3));
}

#[test]
fn pages_are_used_only_until_a_list_has_succeeded() {
    let plane = shared();
    let kind = bystander(plane, "pages-once");
    let (proxy, expire) = (Proxy::start(plane), Arc::new(AtomicBool::new(false)));
    let (mut silence, expiring) = (Some(Fault::Silence(100)), expire.clone());
    proxy.rule(move |uri| match uri.contains("watch=true") {
        true => {
            expiring.swap(false, Ordering::SeqCst).then_some(Fault::Status(410, None))
        }
        false => silence.take_if(|_| uri.contains("resourceVersion=0")),
    });
    let exporter = Exporter::spawn(&mut server(
        &proxy.kubeconfig,
        &[&kind.gvk(), "--api-timeout=4s"],
    ));
    exporter.until(calm);
    expire.store(true, Ordering::SeqCst);
    until("it lists from the cache again", || !proxy.requests("NotOlderThan").is_empty());
    assert_eq!(proxy.requests("/calms?limit=").len(), 1);
}

#[test]
fn an_object_that_is_too_large_is_named_and_never_makes_its_kind_list_again() {
    let (plane, ns) = (shared(), "oversized");
    let kind = bystander(plane, ns);
    let text = "x".repeat(100 << 10);
    kind.create(ns, "listed", json!({"data": text, "spec": text}));
    kind.await_cache(ns, "listed");
    let exporter = Exporter::start(plane, &[&kind.gvk(), "--max-event-bytes=64Ki"]);
    exporter
        .until_logged("\"oversized/listed\": all its series are left out: it takes more than 65536 bytes");
    kind.patch(ns, "calm", json!({"metadata": {"annotations": {"a": text}}}));
    exporter.until(|m| m.names().is_empty());
    assert_eq!(exporter.own("dropped_objects"), 2.0);
    kind.delete(ns, "listed");
    kind.patch(ns, "calm", json!({"metadata": {"annotations": null}}));
    exporter.until(calm);
    assert_eq!(
        (exporter.own("objects"), exporter.own("dropped_objects"), exporter.lists(&kind)),
        (1.0, 0.0, 1.0)
    );
}

#[test]
fn a_listed_namespace_that_does_not_exist_is_named_until_it_does() {
    let (plane, ns) = (shared(), "present");
    let kind = bystander(plane, ns);
    let flags = [&*kind.gvk(), "--namespaces=present,present-later"];
    // This account may list namespaces, but not get them.
    let listing =
        crate::generators::account(plane, ns, &[&kind.gvk(), "--namespace-selector=a"]);
    plane.await_right(
        (ns, "exporter"),
        &json!({"resource": "namespaces", "verb": "list"}),
    );
    let exporters =
        [Exporter::start(plane, &flags), Exporter::spawn(&mut server(&listing, &flags))];
    for exporter in &exporters {
        exporter.until_logged("the namespace \"present-later\" does not exist");
        assert_eq!(
            exporter
                .telemetry()
                .labels("cr_state_metrics_missing_namespace", "watched_namespace"),
            ["present-later"]
        );
        assert!(exporter.get("/").body.contains("Namespaces that do not exist"));
    }
    plane.namespaces(["present-later"]);
    for exporter in &exporters {
        exporter.until_own("missing_namespace", f64::is_nan);
    }
}

#[test]
fn a_config_of_many_equal_entries_is_one_entry_in_little_memory() {
    let kind = Kind::named(shared(), "equal", "Cart");
    let text = format!(
        "x-entry: &e {}\nspec: {{resources: [{}]}}",
        sized(&kind, "p", ""),
        "*e, ".repeat(12_000)
    );
    let mut command = Command::new("sh");
    command.args([
        "-c",
        "ulimit -d 40000 && exec \"$@\"",
        "sh",
        crate::support::exporter::BINARY,
        "validate",
    ]);
    let ran = run(
        command.arg(kind.plane.file(&text)).arg(inline(&[&sized(&kind, "p", "")])),
        "",
    );
    assert_eq!(ran.ok(), "valid: 1 resource, 1 metric, 0 warnings\n");
}

#[test]
fn a_heartbeat_is_passed_over_and_nothing_that_is_read_ever_is() {
    let plane = shared();
    let [ns] = plane.namespaces(["beat"]);
    let mut carts = Kind::named(plane, "beat", "Cart").definition();
    carts["spec"]["versions"][0]["subresources"] = json!({"status": {}});
    plane.post(crate::support::kind::CRDS, &carts);
    let carts = Kind::named(plane, "beat", "Cart");
    carts.create(ns, "a", json!({"spec": {"size": "no number"}}));
    carts.await_discovery();
    carts.await_cache(ns, "a");
    let paid = "{name: paid, each: {type: Gauge, gauge: {path: [status, paidAt]}}}";
    let named = "labelsFromPath: {name: [metadata, name]}";
    let entry = format!(
        "{{{}, standardMetrics: true, {named}, metrics: [{paid}]}}",
        carts.entry()
    );
    let exporter =
        Exporter::start(plane, &[&inline(&[&entry, &sized(&carts, "own", "")])]);
    exporter.scrape();

    // Each evaluation counts the value that is no number.
    let mut events = 0.0;
    let mut evaluations_after = |status: Value| {
        events += 1.0;
        carts.patch(ns, "a/status", json!({"status": status}));
        exporter.until_own("events_total type=modified", |count| count == events);
        exporter.own("value_errors_total family=own_size")
    };
    let at = |second: u8| format!("1970-01-01T00:00:{second:02}Z");
    let first =
        evaluations_after(json!({"phase": "Ready", "seenAt": at(1), "paidAt": at(1)}));
    let before = exporter.get("/metrics").body;
    assert_eq!(evaluations_after(json!({"seenAt": at(2)})), first);
    assert_eq!(exporter.get("/metrics").body, before);

    assert_eq!(evaluations_after(json!({"paidAt": at(3)})), first + 1.0);
    assert_eq!(exporter.scrape().sum("kube_customresource_paid"), Some(3.0));
    evaluations_after(json!({"paidAt": at(1)}));
    assert_eq!(exporter.scrape().sum("kube_customresource_paid"), Some(1.0));

    // No row has the message, but the status page does.
    for message in ["first words", "other words"] {
        let ready = json!({"type": "Ready", "status": "False", "message": message});
        evaluations_after(json!({"conditions": [ready]}));
        until("the page has the message", || exporter.get("/").body.contains(message));
    }
}
