//! CRDs, rights, namespaces and the API server itself change under a running exporter.

use crate::prelude::*;

/// Whether the kind that a fault does not concern is served and live.
pub fn calm(metrics: &Metrics) -> bool {
    metrics.count(&format!("{INFO} name=calm")) == 1
        && metrics.states("customresource_kind=Calm") == ["live"]
}

/// A namespace and a kind with one object, to watch beside the one that has the fault.
pub fn bystander<'a>(plane: &'a Plane, test: &str) -> Kind<'a> {
    plane.namespaces([test]);
    let kind = Kind::new(plane, test, "Calm");
    kind.add(test, "calm");
    kind
}

#[test]
fn series_follow_a_crd_through_its_life_and_other_kinds_are_not_relisted() {
    let (plane, ns) = (shared(), "life");
    let (other, carts) = (bystander(plane, ns), Kind::named(plane, ns, "Cart"));
    let exporter = Exporter::start(plane, &[&other.gvk(), &carts.gvk()]);
    let preferring = Exporter::start(plane, &["--gvk=life.example.com/Cart"]);
    let is = |state: &'static str, names: &'static [&str]| {
        move |m: &Metrics| {
            m.states("customresource_kind=Cart") == [state] && m.names() == names
        }
    };
    assert!(is("absent", &["calm"])(&exporter.scrape()));
    exporter.throughout(calm, || {
        carts.clone().install().add(ns, "first");
        exporter.until(is("live", &["calm", "first"]));

        let serve = |v1| plane.patch(&carts.crd(), &json!({"spec": {"versions": [Kind::crd_version("v1", v1, true), Kind::crd_version("v2", true, false)]}}));
        preferring.until(|m| m.names() == ["first"]);
        preferring.throughout(|m| m.names() == ["first"], || {
            serve(true);
            preferring.until(|m| m.labels(INFO, "customresource_version") == ["v2"]);
        });
        carts.add(ns, "second");
        exporter.until(is("live", &["calm", "first", "second"]));
        serve(false);
        exporter.until(is("absent", &["calm"]));
        serve(true);
        exporter.until(is("live", &["calm", "first", "second"]));

        carts.uninstall();
        exporter.until(is("absent", &["calm"]));
        Kind { namespaced: false, ..carts.clone() }.install().add("", "again");
        exporter.until(is("live", &["again", "calm"]));
    });
    assert_eq!(exporter.lists(&other), 1.0);
}

#[test]
fn a_kind_whose_plural_goes_to_another_is_absent() {
    let (plane, ns) = (shared(), "renamed");
    let carts = bystander(plane, ns);
    let exporter = Exporter::start(plane, &[&carts.gvk()]);
    exporter.until(calm);
    let mut spec = plane.get(&carts.crd()).unwrap()["spec"].take();
    spec["names"] = json!({"kind": "Basket", "plural": carts.plural()});
    carts.uninstall();
    plane.post(
        crate::support::kind::CRDS,
        &json!({"metadata": {"name": "calms.renamed.example.com"}, "spec": spec}),
    );
    let basket = json!({"apiVersion": "renamed.example.com/v1", "kind": "Basket", "metadata": {"name": "basket"}});
    eventually(|| {
        plane.call("POST", &carts.collection(ns), "application/json", &basket.to_string())
    });
    exporter.until_logged("the nearest that it has is renamed.example.com/v1/Basket");
    exporter.until(|m| m.states("") == ["absent"] && m.names().is_empty());
}

#[test]
fn over_a_hundred_crds_that_come_and_go_leave_nothing_behind() {
    let plane = &Plane::start(&[]);
    let other = bystander(plane, "rounds");
    let exporter = Exporter::start(plane, &["--gvk=rounds.example.com/*"]);
    exporter.scrape();
    let round = |number: usize| {
        let kinds: Vec<_> = (0..20)
            .map(|n| Kind::new(plane, "rounds", &format!("K{}n{n}", number % 2)))
            .collect();
        std::thread::scope(|scope| {
            kinds
                .iter()
                .for_each(|kind| drop(scope.spawn(|| kind.add("rounds", "object"))))
        });
        exporter.until(|m| m.count(INFO) == 21);
        kinds.iter().for_each(Kind::uninstall);
        exporter.until(|m| m.count(INFO) == 1 && m.states("").len() == 1);
    };
    let (files, series) =
        (exporter.own("process_open_fds"), exporter.telemetry().0.len());
    let memory = exporter.throughout(calm, || {
        round(0);
        let memory = exporter.memory("RssAnon");
        (1..6).for_each(round);
        memory
    });
    // Connections wait in a pool for 90 s before they are closed.
    exporter.until_own("process_open_fds", |now| now <= files + 3.0);
    assert_eq!((exporter.lists(&other), exporter.telemetry().0.len()), (1.0, series));
    exporter.until_memory_is_under(memory + 2.0);
}

#[test]
fn a_forbidden_namespace_is_reported_once_and_follows_its_rights() {
    let (plane, ns) = (shared(), "rights");
    let [closed] = plane.namespaces(["rights-closed"]);
    let (kind, account) = (bystander(plane, ns), (ns, "reader"));
    kind.add(closed, "secret");
    plane.grant(account, ns, &kind.group, &["list", "watch"]);
    // Without the right to watch, a list must not be served either: it could not be kept
    // fresh.
    plane.grant(account, closed, &kind.group, &["list"]);
    plane.await_right(
        account,
        &json!({"namespace": closed, "group": kind.group, "resource": "calms", "verb": "list"}),
    );
    let flags = [&*kind.gvk(), "--namespaces=rights,rights-closed", "--api-timeout=5s"];
    let exporter =
        Exporter::spawn(&mut server(&plane.kubeconfig_of(ns, "reader"), &flags));
    let forbidden = |m: &Metrics| {
        m.names() == ["calm"] && m.states("namespace=rights-closed") == ["forbidden"]
    };
    assert!(forbidden(&exporter.scrape()));
    let honest = |m: &Metrics| {
        m.states("namespace=rights") == ["live"]
            && (m.names() == ["calm", "secret"] || forbidden(m))
    };
    exporter.throughout(honest, || {
        exporter.until_own("errors_total reason=forbidden", |count| count >= 3.0);
        let said = "\"WARN\" cannot watch calms.rights.example.com in namespace \"rights-closed\": forbidden; `cr-state-metrics rbac` prints the Role that is needed";
        assert_eq!(exporter.logged("WARN"), [said]);
        let binding = plane.grant(account, closed, &kind.group, &["watch"]);
        exporter.until(|m| m.states("") == ["live", "live"]);
        plane.delete(&binding);
        exporter.until(forbidden);
    });
}

#[test]
fn an_api_server_that_dies_leaves_stale_series_and_one_that_is_down_leaves_a_503() {
    let (plane, ns) = (&Plane::start(&[]), "outage");
    let kind = bystander(plane, ns);
    ["changed", "deleted"].iter().for_each(|name| kind.add(ns, name));
    plane.grant((ns, "reader"), ns, &kind.group, &["list", "watch"]);
    let kubeconfig = plane.kubeconfig_of(ns, "reader");
    let start = || {
        Exporter::spawn(&mut server(&kubeconfig, &[&kind.gvk(), "--namespaces=outage"]))
    };
    let (exporter, paused) = (start(), start());
    let before = exporter.until(|m| m.count(INFO) == 3);
    paused.until(|m| m.count(INFO) == 3);
    let late = exporter.throughout(
        |m| m.count(&format!("{INFO} name=calm")) == 1,
        || {
            plane.order("stop-api");
            let stale = exporter.until(|m| m.states("") == ["stale"]);
            assert_eq!(stale.differences(&before), [""; 0]);
            let late = start();
            late.until_own("discovery_errors_total", |count| count >= 2.0);
            assert!(late.try_scrape().unwrap_err().contains("cannot discover"));
            assert_eq!(
                [&exporter, &late].map(|exporter| exporter.get("/livez").status),
                [200, 200]
            );

            // This one cannot be back before the changes are made.
            paused.signal(rustix::process::Signal::STOP);
            plane.order("start-api");
            kind.patch(ns, "changed", json!({"status": {"phase": "New"}}));
            kind.delete(ns, "deleted");
            paused.signal(rustix::process::Signal::CONT);
            exporter.until(calm);
            late
        },
    );
    assert!(calm(&late.scrape()));
    for exporter in [exporter, paused, late] {
        exporter.until(|m| {
            calm(m)
                && m.names() == ["calm", "changed"]
                && m.count("kube_customresource_status_phase") == 1
        });
    }
}

#[test]
fn a_broken_group_and_a_broken_conversion_webhook_concern_only_themselves() {
    let (plane, ns) = (&Plane::start(&[]), "broken");
    let (other, carts) = (bystander(plane, ns), Kind::new(plane, ns, "Cart"));
    carts.add(ns, "cart");
    let spec = json!({"group": "dead.example.com", "version": "v1", "groupPriorityMinimum": 1, "versionPriority": 1, "service": {"namespace": ns, "name": "none"}});
    plane.post(
        "/apis/apiregistration.k8s.io/v1/apiservices",
        &json!({"metadata": {"name": "v1.dead.example.com"}, "spec": spec}),
    );
    plane.patch(&carts.crd(), &json!({"spec": {"versions": [Kind::crd_version("v1", true, true), Kind::crd_version("v2", true, false)]}}));
    let newer = Kind { version: "v2".into(), ..carts.clone() };
    newer.await_discovery();
    let exporter = Exporter::start(
        plane,
        &[&other.gvk(), &newer.gvk(), "--gvk=dead.example.com/*", "--api-timeout=10s"],
    );
    assert_eq!(
        exporter.scrape().states("customresource_group=dead.example.com"),
        ["absent"]
    );
    exporter.throughout(|m| calm(m) && m.names().contains(&"cart".into()), || {
        let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let webhook = json!({"conversionReviewVersions": ["v1"], "clientConfig": {"url": format!("https://{closed}")}});
        plane.patch(&carts.crd(), &json!({"spec": {"conversion": {"strategy": "Webhook", "webhook": webhook}}}));
        exporter.until(|m| m.states("customresource_kind=Cart") == ["stale"]);
        exporter.until_own("errors_total customresource_kind=Cart reason=server_error", |count| count > 0.0);
        carts.create(ns, "more", json!({}));
        plane.patch(&carts.crd(), &json!({"spec": {"conversion": {"strategy": "None", "webhook": null}}}));
        exporter.until(|m| m.states("customresource_kind=Cart") == ["live"] && m.count(INFO) == 3);
    });
}

#[test]
fn a_rotated_token_is_taken_up() {
    let (plane, ns) = (shared(), "rotation");
    let [further] = plane.namespaces(["rotation-further"]);
    let kind = bystander(plane, ns);
    // Only the second token may read the further namespace, which shows when it is in
    // use.
    for (account, namespace) in [("first", ns), ("second", ns), ("second", further)] {
        plane.grant((ns, account), namespace, &kind.group, &["list", "watch"]);
    }
    let token = plane.file(&plane.token_of(ns, "first"));
    let kubeconfig = plane.kubeconfig(&plane.server, &json!({"tokenFile": token}));
    let exporter = Exporter::spawn(&mut server(
        &kubeconfig,
        &[&kind.gvk(), "--namespaces=rotation,rotation-further", "--api-timeout=10s"],
    ));
    exporter.until(|m| m.states("") == ["forbidden", "live"]);
    exporter.throughout(
        |m| m.names() == ["calm"] && m.states("namespace=rotation") == ["live"],
        || {
            std::fs::rename(plane.file(&plane.token_of(ns, "second")), &token).unwrap();
            exporter.until(|m| m.states("") == ["live", "live"]);
        },
    );
}

#[test]
fn watches_start_and_stop_as_namespaces_match_the_selector() {
    let plane = shared();
    let kind = bystander(plane, "picked");
    let label = |name: &str, value: Value| {
        plane.patch(
            &format!("/api/v1/namespaces/{name}"),
            &json!({"metadata": {"labels": {"picked": value}}}),
        )
    };
    label("picked", json!("yes"));
    let flags = [&*kind.gvk(), "--namespace-selector=picked=yes"];
    let exporter = Exporter::spawn(&mut server(
        &crate::generators::account(plane, "picked", &flags),
        &flags,
    ));
    exporter.until(calm);
    let watched = |m: &Metrics| {
        m.labels("cr_state_metrics_watch_up customresource_kind=Calm", "namespace")
    };
    exporter.throughout(
        |m| m.names().contains(&"calm".into()),
        || {
            for name in plane.namespaces(["picked-a", "picked-b", "picked-not"]) {
                kind.add(name, name);
            }
            ["picked-a", "picked-b"]
                .iter()
                .for_each(|name| drop(label(name, json!("yes"))));
            exporter.until(|m| m.names() == ["calm", "picked-a", "picked-b"]);
            label("picked-a", Value::Null);
            plane.delete("/api/v1/namespaces/picked-b");
            exporter.until(|m| m.names() == ["calm"] && watched(m) == ["picked"]);
        },
    );
}
