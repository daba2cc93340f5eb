//! `--gvk '*'`, globs, categories and exclusions, in the server and in the subcommands.

use crate::configs::inline;
use crate::generators::account;
use crate::prelude::*;
use crate::support::kind::CRDS;

/// A kind in a group of any name, with one object that is named after it.
fn install<'a>(plane: &'a Plane, group: &str, name: &str, more_names: Value) -> Kind<'a> {
    let kind = Kind { group: group.into(), ..Kind::named(plane, "", name) };
    let mut crd = kind.definition();
    crd["spec"]["names"]
        .as_object_mut()
        .unwrap()
        .extend(more_names.as_object().unwrap().clone());
    crd["metadata"]["annotations"] =
        json!({"api-approved.kubernetes.io": "unapproved, experimental-only"});
    plane.post(CRDS, &crd);
    kind.await_discovery();
    kind.add("default", &name.to_lowercase());
    kind
}

fn command(plane: &Plane, arguments: &[&str], input: &str) -> crate::support::Ran {
    let mut command = crate::support::exporter::binary();
    run(command.args(arguments).env("KUBECONFIG", plane.dir.join("kubeconfig")), input)
}

#[test]
fn a_star_follows_every_custom_kind_and_no_built_in_one() {
    let plane = &Plane::start(&[]);
    install(plane, "gateway.networking.k8s.io", "Gateway", json!({}));
    let carts = install(plane, "shop.example.com", "Cart", json!({}));
    let versions =
        [Kind::crd_version("v1", true, true), Kind::crd_version("v2", true, false)];
    plane.patch(&carts.crd(), &json!({"spec": {"versions": versions}}));
    Kind { version: "v2".into(), ..carts.clone() }.await_discovery();
    plane.post(
        "/api/v1/namespaces/default/secrets",
        &json!({"metadata": {"name": "secret"}}),
    );

    let flags = ["--gvk=*", "--no-register"];
    let exporter =
        Exporter::spawn(&mut server(&account(plane, "default", &flags), &flags));
    let metrics = exporter.until(|m| m.states("") == ["live"; 2]);
    assert_eq!(metrics.names(), ["cart", "gateway"]);
    assert_eq!(metrics.labels(INFO, "customresource_version"), ["v1", "v2"]);

    // The rights cover a new kind of a known group, and not a new group.
    let orders = install(plane, "shop.example.com", "Order", json!({}));
    exporter.until(|m| m.names() == ["cart", "gateway", "order"]);
    orders.uninstall();
    exporter.until(|m| m.names() == ["cart", "gateway"] && m.states("").len() == 2);
    install(plane, "new.example.com", "Newcomer", json!({}));
    exporter.until(|m| m.states("customresource_kind=Newcomer") == ["forbidden"]);
    let printed =
        command(plane, &["rbac", "--service-account=default/exporter", "--gvk=*"], "");
    assert_eq!(
        printed.err,
        "Missing until this is applied: list and watch on newcomers.new.example.com\n"
    );

    let generated =
        command(plane, &["generate", "--gvk=*", "--exclude-gvk=*.k8s.io/*"], "").ok();
    let resources = yaml(&generated)["spec"]["resources"].take();
    assert_eq!(
        list(&resources).iter().map(|r| text(&r["resourcePlural"])).collect::<Vec<_>>(),
        ["newcomers", "carts"]
    );
}

#[test]
fn globs_categories_and_kubectls_spellings_pick_the_same_kinds_everywhere() {
    let plane = shared();
    let managed = || json!({"categories": ["picking-managed"]});
    let kinds = [
        install(plane, "a.picking.example.org", "Bucket", managed()),
        install(plane, "b.picking.example.org", "Queue", managed()),
        install(
            plane,
            "b.picking.example.org",
            "Certificate",
            json!({"shortNames": ["cert"]}),
        ),
    ];
    let objects = kinds
        .each_ref()
        .map(|kind| plane.get(&kind.collection("")).unwrap().to_string())
        .concat();
    let crds =
        kinds.each_ref().map(|kind| plane.get(&kind.crd()).unwrap().to_string()).concat();
    let entry = |keys: &str| inline(&[&format!("{{{keys}, standardMetrics: true}}")]);
    for (flags, names) in [
        (
            vec!["--gvk=*.picking.example.org/*".into()],
            &["bucket", "certificate", "queue"][..],
        ),
        (vec!["--category=picking-managed".into()], &["bucket", "queue"]),
        (
            vec!["--category=picking-managed".into(), "--exclude-gvk=a.*/*".into()],
            &["queue"],
        ),
        (
            vec![
                "--gvk=b.picking.example.org/*".into(),
                "--exclude-gvk=cert.b.picking.example.org".into(),
            ],
            &["queue"],
        ),
        (
            vec![
                "--gvk=queues.b.picking.example.org,buckets.v1.a.picking.example.org"
                    .into(),
            ],
            &["bucket", "queue"],
        ),
        (
            vec![entry("gvk: '*.picking.example.org/*', excludeGvk: ['*/Queue']")],
            &["bucket", "certificate"],
        ),
        (
            vec![entry("category: picking-managed"), "--exclude-gvk=*/Queue".into()],
            &["bucket"],
        ),
        (
            vec![entry(
                "groupVersionKind: {group: '*.picking.example.org', kind: Queue}",
            )],
            &["queue"],
        ),
    ] {
        let flags: Vec<&str> = flags.iter().map(String::as_str).collect();
        assert_eq!(Exporter::start(plane, &flags).scrape().names(), names, "{flags:?}");
        let rendered =
            cli(&[&["render"], &flags[..]].concat(), &format!("{crds}{objects}")).ok();
        assert_eq!(Metrics::parse(&rendered).names(), names, "render {flags:?}");
    }

    let by_category = ["render", "--category=picking-managed"];
    assert_eq!(
        Metrics::parse(&command(plane, &by_category, &objects).ok()).names(),
        ["bucket", "queue"]
    );
    let unknown = cli(&by_category, &objects);
    assert!(
        unknown.code == 2 && unknown.err.contains("add its CRD to the input"),
        "{unknown:?}"
    );
    let generated = command(plane, &["generate", "--category=picking-managed"], "").ok();
    assert_eq!(list(&yaml(&generated)["spec"]["resources"]).len(), 2);

    let exporter = Exporter::start(
        plane,
        &[
            "--gvk=queues.b.pickin.example.org,*.picking.example.org/*",
            "--exclude-gvk=*/Typo",
        ],
    );
    exporter
        .until_logged("it has no group \"b.pickin.example.org\"; the nearest is \"b.picking.example.org\"");
    exporter.until_logged("the exclusion of */Typo matches no kind");
}

#[test]
fn a_kind_that_only_a_pattern_matches_is_reported_sparingly() {
    let plane = shared();
    let [ns] = plane.namespaces(["sparing"]);
    let kinds = ["Named", "Matched", "Closed", "Locked"].map(|name| {
        let group = if ["Closed", "Locked"].contains(&name) { "closed" } else { "open" };
        install(plane, &format!("{group}.sparing.example.org"), name, json!({}))
    });
    plane.grant((ns, "reader"), "default", &kinds[0].group, &["list", "watch"]);
    plane.await_right(
        (ns, "reader"),
        &json!({"namespace": "default", "group": kinds[0].group, "resource": "nameds", "verb": "list"}),
    );
    let flags =
        ["--gvk=*.sparing.example.org/*", &kinds[0].gvk(), "--namespaces=default"];
    let exporter =
        Exporter::spawn(&mut server(&plane.kubeconfig_of(ns, "reader"), &flags));
    exporter.until(|m| m.states("") == ["forbidden", "forbidden", "live", "live"]);
    let line = exporter.until_logged("forbidden");
    assert!(
        line.contains(
            "closeds.closed.sparing.example.org, lockeds.closed.sparing.example.org,"
        ),
        "{line}"
    );
    assert_eq!(
        (exporter.logged("WARN").len(), exporter.own("errors_total reason=forbidden")),
        (1, 2.0)
    );

    let events = |kind: &str| {
        exporter
            .telemetry()
            .count(&format!("cr_state_metrics_events_total customresource_kind={kind}"))
    };
    assert_eq!((events("Named"), events("Matched")), (3, 0));
    kinds[1].add("default", "second");
    until("the first count shows", || events("Matched") == 1);
}

#[test]
fn rbac_knows_the_built_in_kinds_and_warns_of_secrets() {
    let offline = cli(
        &[
            "rbac",
            "--service-account=a/b",
            "--gvk=v1/Endpoints,v1/Node",
            "--namespaces=n",
            "--no-register",
        ],
        "",
    );
    assert_eq!(offline.err, "");
    let roles = documents(&offline.ok());
    assert_eq!(
        [&roles[0], &roles[2]].map(|role| role["rules"][0]["resources"].clone()),
        [json!(["nodes"]), json!(["endpoints"])]
    );

    for (flags, warned) in
        [(&["--gvk=v1/*"][..], true), (&["--gvk=v1/*", "--exclude-gvk=v1/Secret"], false)]
    {
        let ran =
            command(shared(), &[&["rbac", "--service-account=a/b"], flags].concat(), "");
        assert_eq!(
            (ran.err.contains("every Secret"), ran.ok().contains("secrets")),
            (warned, warned)
        );
    }
}
