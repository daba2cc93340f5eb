//! Which kinds and namespaces are watched, and that the series follow the objects.

use crate::prelude::*;

#[test]
fn series_follow_creates_updates_and_deletes() {
    let plane = shared();
    let [ns] = plane.namespaces(["follow"]);
    let carts = Kind::new(plane, "follow", "Cart");
    carts.add(ns, "first");
    let exporter = Exporter::start(
        plane,
        &[
            &carts.gvk(),
            "--operator-sdk-metrics",
            "--metric-labels-allowlist=carts=[team]",
        ],
    );
    assert_eq!(exporter.scrape().names(), ["first"]);

    let status = json!({"phase": "Open", "conditions": [{"type": "Ready", "status": "False", "reason": "Empty"}]});
    let metadata = json!({"labels": {"team": "a", "other": "b"}, "finalizers": ["example.com/hold"]});
    let created =
        carts.create(ns, "second", json!({"metadata": metadata, "status": status}));
    let metrics = exporter.until(|m| m.names() == ["first", "second"]);
    let kind = "customresource_group=follow.example.com customresource_version=v1 customresource_kind=Cart";
    assert_eq!(
        metrics.labels(&format!("{INFO} {kind} namespace=follow name=second"), "uid"),
        [created["metadata"]["uid"].as_str().unwrap()]
    );
    assert_eq!(
        metrics.sum("kube_customresource_status_condition condition=Ready status=false"),
        Some(1.0)
    );
    assert_eq!(
        metrics.sum("kube_customresource_labels label_team=a label_other="),
        Some(1.0)
    );
    assert_eq!(
        metrics.sum("cart_info namespace=follow cart=second customresource_kind="),
        Some(1.0)
    );

    // Once the event has been counted, the very next scrape shows it.
    carts.patch(ns, "second", json!({"status": {"phase": "Paid"}}));
    exporter.until_own("events_total type=modified", |count| count == 1.0);
    assert_eq!(
        exporter.scrape().labels("kube_customresource_status_phase", "phase"),
        ["Paid"]
    );

    carts.delete(ns, "first");
    carts.delete(ns, "second");
    let metrics = exporter
        .until(|m| m.count("kube_customresource_deletion_timestamp name=second") == 1);
    assert_eq!(metrics.names(), ["second"]);
    assert_eq!(
        (exporter.own("objects"), exporter.own("series")),
        (
            1.0,
            (metrics.0.len() - metrics.count("kube_customresource_problem")) as f64 - 1.0
        )
    );
    assert_eq!(exporter.logged("WARN"), [""; 0]);
}

#[test]
fn each_scope_watches_its_namespaces_and_names_its_mode() {
    let plane = shared();
    let carts = Kind::new(plane, "scopes", "Cart");
    let shops =
        Kind { namespaced: false, ..Kind::named(plane, "scopes", "Shop") }.install();
    plane
        .namespaces(["scope-a", "scope-b", "scope-c"])
        .iter()
        .for_each(|ns| carts.add(ns, &ns[6..]));
    shops.add("", "shop");
    let in_config = "--custom-resource-state-config={spec: {namespaces: [scope-c]}}";
    #[rustfmt::skip]
    let cases = [
        (&[][..], None, "AllNamespaces", "abc", &[""][..]),
        (&["--namespaces="], Some("scope-a"), "AllNamespaces", "abc", &[""]),
        (&[], Some(""), "AllNamespaces", "abc", &[""]),
        (&[], Some("scope-a"), "OwnNamespace", "a", &["scope-a"]),
        (&["--namespaces=scope-b,"], Some("scope-a"), "SingleNamespace", "b", &["scope-b"]),
        (&["--namespaces= scope-a, scope-b", "--namespaces=scope-a"], None, "MultiNamespace", "ab", &["scope-a", "scope-b"]),
        (&[in_config], Some("scope-b"), "SingleNamespace", "c", &["scope-c"]),
        (&[in_config, "--namespaces=scope-b"], None, "SingleNamespace", "b", &["scope-b"]),
        (&["--custom-resource-state-config={spec: {namespaces: [scope-c, '']}}"], None, "AllNamespaces", "abc", &[""]),
        (&["--namespaces-denylist=scope-b"], None, "AllNamespaces", "ac", &[""]),
        (&["--namespaces=scope-a,scope-b", "--namespaces-denylist=scope-a"], None, "MultiNamespace", "b", &["scope-b"]),
    ];
    for (flags, variable, mode, names, watched) in cases {
        let mut command = server(
            &plane.dir.join("kubeconfig"),
            &[&[&*carts.gvk(), &shops.gvk()], flags].concat(),
        );
        let exporter = Exporter::spawn(
            command
                .env("POD_NAMESPACE", "scope-a")
                .envs(variable.map(|list| ("WATCH_NAMESPACE", list))),
        );
        let metrics = exporter.scrape();
        assert_eq!(
            (metrics.names().concat(), &exporter.started["mode"]),
            (format!("{names}shop"), &json!(mode)),
            "{flags:?}"
        );
        assert_eq!(
            metrics.labels(
                "cr_state_metrics_watch_up customresource_kind=Cart",
                "namespace"
            ),
            watched
        );
        assert_eq!(metrics.states("customresource_kind=Shop"), ["live"]);
        assert!(
            exporter
                .get("/metrics")
                .body
                .lines()
                .all(|line| !(line.contains("name=\"shop\"")
                    && line.contains("namespace=")))
        );
    }
}

#[test]
fn a_kind_is_found_by_any_of_its_names() {
    let plane = shared();
    let [ns] = plane.namespaces(["names"]);
    let (carts, orders) =
        (Kind::new(plane, "names", "Cart"), Kind::new(plane, "names", "Order"));
    let versions =
        [Kind::crd_version("v1", true, true), Kind::crd_version("v2", true, false)];
    plane.patch(&carts.crd(), &json!({"spec": {"versions": versions}}));
    Kind { version: "v2".into(), ..carts.clone() }.add(ns, "cart");
    Kind { version: "v2".into(), ..carts.clone() }.await_discovery();
    orders.add(ns, "order");
    plane.post(
        "/api/v1/namespaces/names/secrets",
        &json!({"metadata": {"name": "secret"}}),
    );
    for (gvk, served) in [
        ("names.example.com/v1/Cart", "v1/Cart"),
        ("names.example.com/cart", "v2/Cart"),
        ("names.example.com/v1/CARTS,names.example.com/v1/Cart", "v1/Cart"),
        ("names.example.com/*", "v1/Order v2/Cart"),
        ("names.example.com/*/Cart", "v1/Cart v2/Cart"),
        ("v1/Secret, names.example.com/orders", "v1/Order v1/Secret"),
    ] {
        let exporter = Exporter::start(plane, &["--gvk", gvk, "--namespaces=names"]);
        exporter.until(|metrics| {
            let kinds = metrics.select(INFO).map(|(l, _)| {
                format!("{}/{}", l["customresource_version"], l["customresource_kind"])
            });
            let mut kinds: Vec<_> = kinds.collect();
            kinds.sort();
            kinds.join(" ") == served
        });
    }
    let exporter = Exporter::start(plane, &["--gvk=names.example.com/v1/Ordr"]);
    assert_eq!(exporter.scrape().states("customresource_kind=Ordr"), ["absent"]);
    exporter.until_logged("the nearest that it has is names.example.com/v1/Order");
}

#[test]
fn the_api_server_applies_the_selectors() {
    let plane = shared();
    let [ns] = plane.namespaces(["selectors"]);
    let carts = Kind::new(plane, "selectors", "Cart");
    for (name, tier) in [("a", "gold"), ("b", "gold"), ("c", "tin")] {
        carts.create(
            ns,
            name,
            json!({"metadata": {"labels": {"example.com/tier": tier}}}),
        );
    }
    let selectors = [
        "--label-selector=example.com/tier in (gold, silver)",
        "--field-selector=metadata.name!=b",
    ];
    let exporter = Exporter::start(plane, &[&carts.gvk(), selectors[0], selectors[1]]);
    exporter.until(|m| m.names() == ["a"]);
    carts.patch(ns, "a", json!({"metadata": {"labels": null}}));
    carts.patch(ns, "c", json!({"metadata": {"labels": {"example.com/tier": "silver"}}}));
    exporter.until(|m| m.names() == ["c"]);

    let exporter =
        Exporter::start(plane, &[&carts.gvk(), "--field-selector=spec.colour=red"]);
    assert_eq!(exporter.scrape().states(""), ["absent"]);
    exporter.until_logged("field label not supported: spec.colour");
}

#[test]
fn a_role_with_list_and_watch_in_one_namespace_is_enough() {
    let plane = shared();
    let [ns, other] = plane.namespaces(["role", "role-other"]);
    let carts = Kind::new(plane, "role", "Cart");
    carts.add(ns, "mine");
    carts.add(other, "theirs");
    plane.grant((ns, "reader"), ns, &carts.group, &["list", "watch"]);
    plane.await_right(
        (ns, "reader"),
        &json!({"namespace": ns, "group": carts.group, "resource": "carts", "verb": "watch"}),
    );
    let flags = [
        "--kubeconfig",
        &plane.kubeconfig_of(ns, "reader").display().to_string(),
        "--context=x",
        &carts.gvk(),
        "--namespaces=role",
    ]
    .map(String::from);
    let exporter = Exporter::spawn(server("/nonexistent".as_ref(), &[]).args(flags));
    assert_eq!(exporter.scrape().names(), ["mine"]);
    carts.add(ns, "more");
    exporter.until(|m| m.names() == ["mine", "more"]);
    assert_eq!((exporter.own("errors_total"), exporter.logged("WARN")), (0.0, vec![]));
}

#[test]
fn nothing_is_served_until_every_page_of_a_list_has_come() {
    let plane = shared();
    let [ns] = plane.namespaces(["pages"]);
    let carts = Kind::new(plane, "pages", "Cart");
    (0..25).for_each(|n| {
        drop(carts.create(
            ns,
            &format!("cart-{n}"),
            json!({"spec": "x".repeat(n * 4000)}),
        ))
    });
    let proxy = Proxy::start(plane);
    proxy.always("continue=", Fault::Hold);
    let exporter = Exporter::spawn(&mut server(
        &proxy.kubeconfig,
        &[&carts.gvk(), "--list-strategy=pages", "--list-page-size=10"],
    ));
    until("the second page is asked for", || !proxy.requests("continue=").is_empty());
    assert_eq!(
        exporter.try_scrape(),
        Err("still listing pages.example.com/v1/Cart\n".into())
    );
    assert_eq!(
        ["/readyz", "/livez", "/healthz"].map(|path| exporter.get(path).status),
        [503, 200, 200]
    );
    proxy.heal();
    assert_eq!(
        (exporter.scrape().count(INFO), proxy.requests("continue=").len()),
        (25, 2)
    );
    assert_eq!(exporter.get("/readyz").status, 200);
}

#[test]
fn a_streaming_list_is_used_where_it_is_offered_and_given_up_where_it_is_not() {
    let plane = shared();
    let [ns] = plane.namespaces(["stream"]);
    let carts = Kind::new(plane, "stream", "Cart");
    carts.add(ns, "real");
    let proxy = Proxy::start(plane);
    let start = || {
        Exporter::spawn(&mut server(
            &proxy.kubeconfig,
            &[&carts.gvk(), "--list-strategy=stream"],
        ))
    };
    assert_eq!(start().scrape().names(), ["real"]);

    // The pinned etcd is too old for the API server to stream, so the offer is played
    // here.
    let version =
        &plane.get(&carts.collection("")).unwrap()["metadata"]["resourceVersion"];
    let added = json!({"type": "ADDED", "object": {"metadata": {"name": "streamed", "namespace": ns}}});
    let end = json!({"resourceVersion": version, "annotations": {"k8s.io/initial-events-end": "true"}});
    let end = json!({"type": "BOOKMARK", "object": {"metadata": end}});
    let deleted = added.to_string().replace("ADDED", "DELETED");
    proxy.once("sendInitialEvents=true", Fault::Body(format!("{deleted}\n{end}\n")));
    assert_eq!(start().scrape().names(), ["real"]);
    proxy.once("sendInitialEvents=true", Fault::Body(format!("{added}\n{end}\n")));
    let exporter = start();
    assert_eq!(exporter.scrape().names(), ["streamed"]);
    carts.add(ns, "later");
    exporter.until(|m| m.names() == ["later", "streamed"]);
}
