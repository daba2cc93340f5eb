//! Causes and effects as they are served. How they are worked out is tested beside the code.

use crate::configs::inline;
use crate::generators::account;
use crate::prelude::*;
use crate::support::exporter::binary;

const PROBLEM: &str = "kube_customresource_problem";
const AFFECTED: &str = "kube_customresource_affected";

fn object(ready: &str, spec: Value) -> Value {
    json!({"spec": spec, "status": {"conditions": [{"type": "Ready", "status": ready, "reason": "Why"}]}})
}

fn needing(kind: &str, name: &str) -> Value {
    object("False", json!({"parts": [{"sourceRef": {"kind": kind, "name": name}}]}))
}

/// A problem is `NAME PROBLEM SIZE [TEAM]`, and an effect `NAME < CAUSE`.
fn served(metrics: &Metrics) -> Vec<String> {
    let problems = metrics.select(PROBLEM).map(|(it, size)| {
        format!(
            "{} {} {size} {}",
            it["name"],
            it["problem"],
            it.get("team").map_or("", |it| it)
        )
        .trim()
        .into()
    });
    let effects = metrics
        .select(AFFECTED)
        .map(|(it, _)| format!("{} < {}", it["name"], it["cause_name"]));
    let mut lines = Vec::from_iter(problems.chain(effects));
    lines.sort();
    lines
}

#[test]
fn a_cause_breaks_goes_missing_and_heals_alike_in_every_mode() {
    let plane = shared();
    let [ns, other] = plane.namespaces(["causes", "causes-other"]);
    plane.patch(
        &format!("/api/v1/namespaces/{other}"),
        &json!({"metadata": {"labels": {"team": "platform"}}}),
    );
    let issuers =
        Kind { namespaced: false, ..Kind::named(plane, ns, "Issuer") }.install();
    let (certs, routes) = (Kind::new(plane, ns, "Cert"), Kind::new(plane, ns, "Route"));
    let flux = Kind {
        group: "fluxcd.controlplane.io".into(),
        ..Kind::named(plane, ns, "ResourceSet")
    }
    .install();
    flux.create(other, "infra", object("True", json!({})));
    let mut issuer = object("False", json!({}));
    issuer["metadata"]["labels"] = json!({
        "resourceset.fluxcd.controlplane.io/name": "infra", "resourceset.fluxcd.controlplane.io/namespace": other,
    });
    issuers.create("", "vault", issuer.clone());
    certs.create(ns, "cert", needing("Issuer", "vault"));
    routes.create(ns, "route", needing("Cert", "cert"));
    routes.create(ns, "fine", object("True", needing("Cert", "cert")["spec"].clone()));

    let flags = [
        "--gvk=causes.example.com/*",
        &flux.gvk(),
        "--routing-label=team",
        "--inherit-from-namespace",
        "--routing-default=sre",
    ];
    let start = |more: &[&str]| Exporter::start(plane, &[&flags[..], more].concat());
    let whole = [start(&[]), start(&["--standard-metrics=summary"])];
    let shards = ["--shard=0", "--shard=1", "--shard=2"]
        .map(|shard| start(&[shard, "--total-shards=3"]));
    let all_serve = |expected: &[&str]| {
        whole.iter().for_each(|exporter| drop(exporter.until(|m| served(m) == expected)));
        eventually(|| {
            let mut together =
                Vec::from_iter(shards.iter().flat_map(|shard| served(&shard.scrape())));
            together.sort();
            (together == expected).then_some(()).ok_or(format!("{together:?}"))
        });
    };
    let broken = ["cert < vault", "route < vault", "vault NotReady 3 platform"];
    all_serve(&broken);
    let metrics = whole[0].scrape();
    assert_eq!(
        metrics.labels("kube_customresource_health name=vault", "team"),
        ["platform"]
    );
    assert_eq!(metrics.labels("kube_customresource_health name=cert", "team"), ["sre"]);
    assert_eq!(
        metrics.count(&format!(
            "{AFFECTED} cause_group=causes.example.com cause_kind=Issuer namespace={ns}"
        )),
        2
    );

    let kinds = "issuers.causes.example.com,certs.causes.example.com,routes.causes.example.com,resourcesets,namespaces";
    let dump = plane.kubectl(&["get", kinds, "-A", "-o=yaml"], "").ok();
    assert_eq!(
        served(&Metrics::parse(
            &cli(&[&["render", "-"], &flags[..]].concat(), &dump).ok()
        )),
        broken
    );
    let listed = run(
        binary()
            .args(["health", "-o=json"])
            .args(flags)
            .env("KUBECONFIG", plane.dir.join("kubeconfig")),
        "",
    );
    let status: Value = serde_json::from_str(&whole[1].get("/status.json").body).unwrap();
    for first in [&yaml(&listed.out)[0], &status["health"]["problems"][0]] {
        let seen =
            ["name", "problem", "objects", "reason", "labels"].map(|key| &first[key]);
        assert_eq!(
            json!(seen),
            json!(["vault", "NotReady", 3, "Why", {"team": "platform"}])
        );
    }

    routes.create(ns, "unrelated", object("False", json!({})));
    all_serve(&[broken[0], broken[1], "unrelated NotReady 1 sre", broken[2]]);
    routes.delete(ns, "unrelated");
    issuers.delete("", "vault");
    all_serve(&[broken[0], broken[1], "vault Missing 2 sre"]);
    issuer["status"] = object("True", json!({}))["status"].clone();
    issuers.create("", "vault", issuer);
    all_serve(&["cert NotReady 2 sre", "route < cert"]);
    certs.patch(ns, "cert", object("True", json!({})));
    all_serve(&["route NotReady 1 sre"]);
    routes.delete(ns, "route");
    all_serve(&[]);
}

#[test]
fn what_is_not_watched_is_never_named_or_missed() {
    let plane = shared();
    let [ns, other] = plane.namespaces(["unseen", "unseen-other"]);
    let (stores, secrets) = (Kind::new(plane, ns, "Store"), Kind::new(plane, ns, "Key"));
    stores.create(other, "private", object("False", json!({})));
    for (name, namespace, store) in
        [("far", other, "private"), ("far-gone", other, "gone"), ("near", ns, "absent")]
    {
        let reference =
            json!({"storeRef": {"kind": "Store", "name": store, "namespace": namespace}});
        secrets.create(ns, name, object("False", reference));
    }
    let (both, scope) = ([stores.gvk(), secrets.gvk()], format!("--namespaces={ns}"));
    let apart = ["far NotReady 1", "far-gone NotReady 1", "near NotReady 1"];

    let flags = [&*both[0], &both[1], &scope, "--no-register"];
    let namespaced = Exporter::spawn(&mut server(&account(plane, ns, &flags), &flags));
    namespaced.until(|m| {
        served(m) == ["absent Missing 1", apart[0], apart[1], "near < absent"]
    });
    assert!(
        !namespaced.get("/metrics").body.contains("private")
            && !namespaced.get("/").body.contains("private")
    );

    // Neither a kind that is not watched, nor one that is refused or is seen only in part.
    Exporter::start(plane, &[&both[1]]).until(|m| served(m) == apart);
    let refused = account(plane, other, &[&both[1], "--no-register"]);
    Exporter::spawn(&mut server(&refused, &[&both[0], &both[1]]))
        .until(|m| served(m) == apart);
    let selected = inline(&[&format!(
        "{{{}, standardMetrics: true, labelSelector: a=b}}",
        stores.entry()
    )]);
    Exporter::start(plane, &[&both[1], &selected]).until(|m| served(m) == apart);
}

#[test]
fn a_reload_changes_links_and_what_is_ignored_and_a_run_becomes_past_by_itself() {
    let (plane, ns) = (shared(), "relinked");
    plane.namespaces([ns]);
    let (pools, jobs) = (Kind::new(plane, ns, "Pool"), Kind::new(plane, ns, "Backup"));
    pools.create(ns, "pool", object("False", json!({})));
    pools.create(ns, "member", object("False", json!({"of": "pool"})));
    let config = |more: &str, links: &str| {
        format!(
            "spec: {{{more} resources: [{{gvk: {ns}.example.com/*, standardMetrics: true, links: [{links}]}}]}}"
        )
    };
    let file = plane.file(&config("", ""));
    let exporter = Exporter::start(
        plane,
        &[&format!("--config={}", file.display()), "--failed-run-ttl=4s"],
    );
    exporter.until(|m| served(m) == ["member NotReady 1", "pool NotReady 1"]);

    let link = "{dependsOn: self.spec.of, kind: Pool}";
    for (ignore, expected) in [
        ("", &["member < pool", "pool NotReady 2"][..]),
        ("ignore: [{names: [po*]}],", &["member NotReady 1"]),
    ] {
        std::fs::write(&file, config(ignore, link)).unwrap();
        exporter.signal(rustix::process::Signal::HUP);
        exporter.until(|m| served(m) == expected);
    }

    jobs.create(ns, "once", json!({"status": {"phase": "Failed"}}));
    exporter.until(|m| served(m).contains(&"once Unhealthy 1".into()));
    let metrics = exporter.until(|m| served(m) == ["member NotReady 1"]);
    assert_eq!(
        metrics.labels("kube_customresource_health name=once", "health"),
        ["degraded"]
    );
}

#[test]
#[ignore = "needs CR_STATE_METRICS_FIXTURES"]
fn an_incident_is_its_causes_and_a_calm_day_is_none() {
    let rendered = |file: &str| {
        let path = fixtures().join("incident").join(file);
        let flags = [
            "render",
            path.to_str().unwrap(),
            "--gvk=*",
            "--routing-label=team",
            "--inherit-from-namespace",
        ];
        let (effects, problems): (Vec<_>, Vec<_>) =
            served(&Metrics::parse(&cli(&flags, "").ok()))
                .into_iter()
                .partition(|it| it.contains('<'));
        (problems, effects.len())
    };
    assert_eq!(rendered("calm.json"), (vec![], 0));
    let expected = [
        "aws NotReady 37 platform",
        "events NotObserved 1 payments",
        "platform NotReady 34 platform",
        "refunds NotObserved 1 checkout",
        "shared-pg Missing 24",
        "vault-pki NotReady 105 platform",
    ];
    assert_eq!(
        rendered("incident.json"),
        (expected.map(String::from).to_vec(), 36 + 33 + 24 + 104)
    );
}
