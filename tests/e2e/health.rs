//! Verdicts and their owners: as series, on the status page, and from the `health`
//! command.

use std::process::Command;

use crate::configs::inline;
use crate::generators::account;
use crate::prelude::*;
use crate::support::Ran;
use crate::support::exporter::{BINARY, binary};

const HEALTH: &str = "kube_customresource_health";

fn ready(status: &str, reason: &str, message: &str) -> Value {
    json!({"status": {"conditions": [{"type": "Ready", "status": status, "reason": reason, "message": message,
        "lastTransitionTime": "2020-01-01T00:00:00Z"}]}})
}

/// Each object's name, and these labels of its health series.
fn verdicts(metrics: &Metrics, labels: &[&str]) -> Vec<String> {
    let mut lines = Vec::new();
    for (series, _) in metrics.select(HEALTH) {
        let words =
            ["name"].iter().chain(labels).filter_map(|label| series.get(*label).cloned());
        lines.push(words.collect::<Vec<_>>().join(" "));
    }
    lines.sort();
    lines
}

fn health(kubeconfig: &std::path::Path, flags: &[&str]) -> Ran {
    run(binary().arg("health").args(flags).env("KUBECONFIG", kubeconfig), "")
}

#[test]
fn an_object_has_one_verdict_that_follows_it_and_not_its_message() {
    let (plane, ns) = (shared(), "verdict");
    plane.namespaces([ns]);
    let carts = Kind::new(plane, ns, "Cart");
    carts.create(ns, "cart", ready("False", "NoStock", "at noon"));
    // The rule is in one entry, and the standard metrics come from another.
    let rule = inline(&[&format!(
        "{{{}, health: {{suspended: self.spec.parked}}}}",
        carts.entry()
    )]);
    let exporter = Exporter::start(plane, &[&carts.gvk(), &rule]);
    let becomes = |verdict: &str| {
        exporter.until(|m| verdicts(m, &["health", "reason"]) == [verdict])
    };
    let before = becomes("cart degraded NoStock");

    carts.patch(ns, "cart", ready("False", "NoStock", "at one"));
    let after =
        exporter.until(|m| m.sum("kube_customresource_metadata_generation") == Some(2.0));
    assert_eq!(
        before.select(HEALTH).collect::<Vec<_>>(),
        after.select(HEALTH).collect::<Vec<_>>()
    );

    carts.patch(ns, "cart", ready("True", "InStock", ""));
    becomes("cart healthy");
    carts.patch(ns, "cart", json!({"spec": {"parked": true}}));
    becomes("cart suspended Suspended");
    carts.patch(
        ns,
        "cart",
        json!({"metadata": {"annotations": {"cr-state-metrics.local/ignore": "true"}}}),
    );
    becomes("cart suspended Ignored");
}

#[test]
fn a_config_with_a_metric_named_like_a_standard_family_gets_both() {
    let (plane, ns) = (shared(), "own-health");
    plane.namespaces([ns]);
    let (carts, orders) = (Kind::new(plane, ns, "Cart"), Kind::new(plane, ns, "Order"));
    carts.create(ns, "cart", json!({"spec": {"score": 7}}));
    orders.add(ns, "order");
    let metric = "{name: health, each: {type: Gauge, gauge: {path: [spec, score]}}}";
    let own = inline(&[&format!(
        "{{{}, labelsFromPath: {{name: [metadata, name]}}, metrics: [{metric}]}}",
        carts.entry()
    )]);
    let exporter = Exporter::start(plane, &[&carts.gvk(), &orders.gvk(), &own]);
    let metrics = exporter.until(|m| m.count(INFO) == 2);
    assert_eq!(
        verdicts(&metrics, &["health"]),
        ["cart", "cart unknown", "order unknown"]
    );
    assert_eq!(metrics.sum(&format!("{HEALTH} name=cart")), Some(8.0));
}

#[test]
fn an_object_without_an_owner_follows_its_namespace_without_a_list() {
    let (plane, ns) = (shared(), "routing");
    plane.namespaces([ns]);
    let relabel = |metadata: Value| {
        plane.patch(&format!("/api/v1/namespaces/{ns}"), &json!({"metadata": metadata}))
    };
    relabel(json!({"labels": {"example.com/owner": "platform"}}));
    let carts = Kind::new(plane, ns, "Cart");
    carts.create(
        ns,
        "labelled",
        json!({"metadata": {"labels": {"example.com/owner": "web"}}}),
    );
    carts.create(
        ns,
        "annotated",
        json!({"metadata": {"annotations": {"example.com/owner": "a \"b\""}}}),
    );
    carts.add(ns, "orphan");
    carts.await_cache(ns, "orphan");

    let routing = "--routing-label=team=example.com/owner";
    let plain = Exporter::start(plane, &[&carts.gvk(), routing]);
    assert_eq!(
        verdicts(&plain.scrape(), &["team"]),
        ["annotated a \"b\"", "labelled web", "orphan"]
    );

    for scope in ["--namespaces=", "--namespaces=routing"] {
        relabel(
            json!({"labels": {"example.com/owner": "platform"}, "annotations": null}),
        );
        let flags =
            [&carts.gvk(), routing, "--inherit-from-namespace", scope, "--no-register"];
        let exporter = Exporter::spawn(&mut server(&account(plane, ns, &flags), &flags));
        let owners = |orphan: &str| {
            ["annotated a \"b\"".to_string(), "labelled web".into(), orphan.into()]
        };
        assert_eq!(
            verdicts(&exporter.scrape(), &["team"]),
            owners("orphan platform"),
            "the first scrape"
        );
        relabel(json!({"labels": null, "annotations": {"example.com/owner": "storage"}}));
        exporter.until(|m| verdicts(m, &["team"]) == owners("orphan storage"));
        let printed = health(
            &plane.dir.join("kubeconfig"),
            &[&flags[..4], &["--all", "-o=json"]].concat(),
        )
        .ok();
        assert_eq!(yaml(&printed)[2]["labels"], json!({"team": "storage"}));
        relabel(json!({"annotations": null}));
        exporter.until(|m| verdicts(m, &["team"]) == owners("orphan"));
        assert_eq!(exporter.lists(&carts), 1.0);
    }
    let refused = cli(&[&carts.gvk(), "--routing-label=reason"], "");
    assert!(
        refused.code == 2 && refused.err.contains("choose another name"),
        "{}",
        refused.err
    );
}

#[test]
fn the_command_and_the_page_tell_what_is_broken_in_a_whole_cluster() {
    let plane = &Plane::start(&[]);
    let admin = &plane.dir.join("kubeconfig");
    let (carts, orders) =
        (Kind::new(plane, "shop", "Cart"), Kind::new(plane, "post", "Order"));
    carts.create("default", "fine", ready("True", "", ""));
    orders.create("default", "slow", json!({"status": {"phase": "Pending"}}));
    carts.await_cache("default", "fine");
    orders.await_cache("default", "slow");
    assert_eq!(health(admin, &[]).code, 0);

    carts.create(
        "default",
        "torn",
        ready("False", "NoStock", "<b>\u{1b}[31mred\r\nline"),
    );
    carts.await_cache("default", "torn");
    let table = health(admin, &[]);
    let lines: Vec<String> = table
        .out
        .lines()
        .map(|l| l.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    assert_eq!(
        (table.code, &*table.err, &*lines[0]),
        (1, "", "PROBLEM CAUSE OBJECTS REASON SINCE")
    );
    assert!(lines[1].starts_with("NotReady Cart default/torn 1 NoStock "), "{lines:?}");
    assert_eq!(
        lines[2..4],
        ["<b> [31mred line", "Progressing Order default/slow 1 Pending -"]
    );
    let totals =
        "1 degraded, 1 progressing, 0 suspended, 0 unknown, 1 healthy (--all lists each)";
    assert_eq!(lines[5], format!("2 problems among 3 objects of 2 kinds: {totals}"));
    assert!(!table.out.contains(['\u{1b}', '\r']));

    let on_a_terminal = ["-qec", &format!("{BINARY} health"), "/dev/null"];
    let mut script = Command::new("script");
    let coloured = run(
        script
            .args(on_a_terminal)
            .env("KUBECONFIG", admin)
            .env_remove("NO_COLOR")
            .env("TERM", "xterm"),
        "",
    );
    assert!(coloured.out.contains("\u{1b}[31mNotReady"), "{}", coloured.out);

    // A file gives the same answer as the cluster.
    let flags = ["--all", "--explain", "-o=json"];
    let listed = health(admin, &flags).out;
    let dump = plane.kubectl(&["get", "carts,orders", "-A", "-o=yaml"], "").ok();
    assert_eq!(cli(&[&["health", "-"], &flags[..]].concat(), &dump).out, listed);
    assert_eq!(
        yaml(&listed)[0],
        json!({"apiVersion": "shop.example.com/v1", "kind": "Cart", "namespace": "default", "name": "torn",
            "health": "degraded", "reason": "NoStock", "since": "2020-01-01T00:00:00Z", "message": "<b> [31mred line",
            "rule": "by convention, the condition Ready=False", "problem": "NotReady", "objects": 1})
    );

    // What cannot be listed is named, and outweighs what could.
    let limited =
        health(&account(plane, "default", &[&carts.gvk(), "--no-register"]), &[]);
    assert!(
        limited.code == 2
            && limited.out.contains("torn")
            && limited.err.contains("orders"),
        "{}",
        limited.err
    );
    assert_eq!(health(admin, &["--gvk=shop.example.com/Crat"]).code, 2);
    let nowhere = health(admin, &["-n", "nope"]);
    assert_eq!(
        (nowhere.code, &*nowhere.err),
        (2, "the namespace \"nope\" does not exist\n")
    );
    assert_eq!(health(&plane.dir.join("absent"), &[]).code, 2);

    let exporter = Exporter::start(plane, &[&carts.gvk()]);
    exporter.until(|m| m.count(HEALTH) == 2);
    let status: Value = serde_json::from_str(&exporter.get("/status.json").body).unwrap();
    assert_eq!(status["health"]["problems"][0]["name"], "torn");
    assert_eq!(status["health"]["kinds"][0]["health"]["healthy"], 1);
    assert_eq!(status["unwatched"], json!(["Order.post.example.com"]));
    assert_eq!(exporter.own("unwatched_kinds"), 1.0);
    let page = exporter.get("/").body;
    let places = ["torn", "shop.example.com/v1/Cart", "Order.post.example.com"]
        .map(|text| page.rfind(text).unwrap());
    assert!(places[0] < places[1] && places[0] < places[2], "{page}");
}

#[test]
#[ignore = "needs CR_STATE_METRICS_FIXTURES"]
fn the_verdicts_agree_with_the_labels_of_real_objects() {
    // Five of these are being deleted, one waits for a dependency, and one has a
    // condition that its API lacks.
    let mislabelled =
        [580, 582, 583, 585, 630, 1, 600].map(|number| format!("\"case-{number}\""));
    let all = std::fs::read_to_string(fixtures().join("health/cases.jsonl")).unwrap();
    let cases: String = all
        .split_inclusive('\n')
        .filter(|case| !mislabelled.iter().any(|name| case.contains(name)))
        .collect();
    let mut score = Command::new(fixtures().join("health/score"));
    let scored = run(score.args([BINARY, "/dev/stdin"]), &cases).ok();
    let figures: Vec<u32> =
        scored.split([' ', '%']).filter_map(|word| word.parse().ok()).collect();
    let [caught, wrong, suspended, exact, other_caught, other_wrong, _, other_exact] =
        figures[..]
    else {
        panic!("{scored}")
    };
    assert!(caught >= 95 && wrong <= 2 && suspended >= 85 && exact >= 85, "{scored}");
    assert!(other_caught >= 90 && other_wrong <= 2 && other_exact >= 74, "{scored}");
    let mut score = Command::new(fixtures().join("health/score"));
    let paged = run(
        score.arg(BINARY).arg(fixtures().join("health/upstream.jsonl")).arg("--paging"),
        "",
    )
    .ok();
    assert!(paged.starts_with("needless 0, never 0, late 0,"), "{paged}");
}
