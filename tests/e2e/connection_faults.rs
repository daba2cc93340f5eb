//! Faults on the way from the API server, played by a proxy before the real one.

use std::time::Duration;

use crate::cluster_changes::{bystander, calm};
use crate::prelude::*;

const LIST: &str = "/carts?resourceVersion=";
const NO_GROUPS: &str = r#"{"kind": "APIGroupDiscoveryList"}"#;
const WATCH: &str = "/carts?watch=true";

fn event(kind: &str, object: Value) -> Fault {
    Fault::Body(format!("{}\n", json!({"type": kind, "object": object})))
}

#[test]
fn every_fault_on_a_watch_heals_and_no_change_is_lost() {
    let (plane, ns) = (shared(), "faults");
    let (other, carts) = (bystander(plane, ns), Kind::new(plane, ns, "Cart"));
    ["kept", "cart-0"].iter().for_each(|name| carts.add(ns, name));
    let proxy = Proxy::start(plane);
    let exporter = Exporter::spawn(&mut server(
        &proxy.kubeconfig,
        &[&other.gvk(), &carts.gvk(), "--api-timeout=4s"],
    ));
    exporter.scrape();
    let faults = [
        (
            event("ERROR", json!({"kind": "Status", "code": 410, "message": "too old"})),
            "expired",
        ),
        (Fault::Status(410, None), "expired"),
        (Fault::Status(429, Some(1)), "throttled"),
        (Fault::Status(500, None), "server_error"),
        (Fault::Status(401, None), "unauthorized"),
        (Fault::Status(403, None), "forbidden"),
        (Fault::Status(404, None), "not_found"),
        (Fault::Cut(100), "connection"),
        (Fault::Body("{\"type\": \"ADDED\", \"object\": {\"meta".into()), "connection"),
        (Fault::Body("<html>\n".into()), "decode"),
        (Fault::Silence(100), "timeout"),
    ];
    exporter.throughout(
        |m| calm(m) && m.names().contains(&"kept".into()),
        || {
            for (step, (fault, reason)) in faults.into_iter().enumerate() {
                let errors =
                    format!("errors_total customresource_kind=Cart reason={reason}");
                let (before, watches, name) = (
                    exporter.own(&errors),
                    proxy.requests(WATCH).len(),
                    format!("cart-{}", step + 1),
                );
                // The next watch is held, so that the changes fall into the fault.
                proxy.always(WATCH, Fault::Hold);
                until("a watch is opened", || proxy.requests(WATCH).len() > watches);
                carts.create(ns, &name, json!({}));
                carts.delete(ns, &format!("cart-{step}"));
                proxy.once(WATCH, fault);
                exporter.until_own(&errors, |count| count > before);
                exporter.until(|m| {
                    m.names() == ["calm", &name, "kept"]
                        && m.states("") == ["live", "live"]
                });
            }
        },
    );
    assert_eq!(exporter.lists(&other), 1.0);
}

#[test]
fn a_list_that_fails_half_way_is_never_served_and_sweeps_nothing() {
    let (plane, ns) = (shared(), "halfway");
    let (other, carts) = (bystander(plane, ns), Kind::new(plane, ns, "Cart"));
    (0..6).for_each(|n| carts.add(ns, &format!("cart-{n}")));
    let proxy = Proxy::start(plane);
    let flags = [
        &*other.gvk(),
        &carts.gvk(),
        "--list-strategy=pages",
        "--list-page-size=2",
        "--api-timeout=4s",
    ];
    proxy.once("continue=", Fault::Status(410, None));
    let exporter = Exporter::spawn(&mut server(&proxy.kubeconfig, &flags));
    assert_eq!(
        (exporter.scrape().count(INFO), exporter.own("errors_total reason=expired")),
        (7, 1.0)
    );

    exporter.throughout(
        |m| calm(m) && m.count(INFO) == 7,
        || {
            let not_a_list = Fault::Body("{\"metadata\": {}}".into());
            for (fault, reason) in [
                (Fault::Status(410, None), "expired"),
                (Fault::Cut(500), "connection"),
                (Fault::Silence(500), "timeout"),
                (not_a_list, "decode"),
            ] {
                let errors = format!("errors_total reason={reason}");
                let (before, mut relist) =
                    (exporter.own(&errors), Some(Fault::Status(500, None)));
                proxy.rule(move |uri| {
                    if uri.contains("continue=") {
                        Some(fault.clone())
                    } else {
                        relist.take_if(|_| uri.contains(WATCH))
                    }
                });
                exporter.until_own(&errors, |count| count > before);
                assert_eq!(
                    exporter.scrape().states("customresource_kind=Cart"),
                    ["stale"]
                );
                proxy.heal();
                exporter.until(|m| m.states("") == ["live", "live"]);
            }
        },
    );
}

#[test]
fn a_watch_that_gets_no_events_is_not_called_live_and_a_throttled_one_does_not_relist() {
    let (plane, ns) = (shared(), "eventless");
    let (other, carts) = (bystander(plane, ns), Kind::new(plane, ns, "Cart"));
    let proxy = Proxy::start(plane);
    let exporter = Exporter::spawn(&mut server(
        &proxy.kubeconfig,
        &[&other.gvk(), &carts.gvk(), "--api-timeout=4s"],
    ));
    let reaches = |state: &str| {
        drop(exporter.until(|m| m.states("customresource_kind=Cart") == [state]))
    };
    reaches("live");
    proxy.always(WATCH, Fault::Status(429, None));
    exporter.until_own("errors_total reason=throttled", |count| count >= 3.0);
    proxy.heal();
    reaches("live");
    assert_eq!(exporter.lists(&carts), 1.0);

    proxy.always(WATCH, Fault::Body(String::new()));
    reaches("stale");

    // An expired watch whose new list hangs.
    let (proxy, mut listed) = (Proxy::start(plane), false);
    proxy.rule(move |uri| match uri {
        _ if uri.contains(WATCH) => Some(event("ERROR", json!({"code": 410}))),
        _ => (uri.contains(LIST) && std::mem::replace(&mut listed, true))
            .then_some(Fault::Silence(0)),
    });
    let exporter = Exporter::spawn(&mut server(&proxy.kubeconfig, &[&carts.gvk()]));
    exporter.until(|m| m.states("") == ["stale"]);
    assert_eq!(exporter.own("errors_total reason=timeout"), 0.0);
}

#[test]
fn a_list_that_is_too_long_for_one_request_is_made_in_pages() {
    let plane = shared();
    let kind = bystander(plane, "long");
    let proxy = Proxy::start(plane);
    proxy.always("resourceVersion=0", Fault::Silence(100));
    let exporter = Exporter::spawn(&mut server(
        &proxy.kubeconfig,
        &[&kind.gvk(), "--api-timeout=4s"],
    ));
    assert!(calm(&exporter.scrape()));
}

#[test]
fn retries_back_off_and_respect_retry_after() {
    let (plane, ns) = (shared(), "retries");
    plane.namespaces([ns]);
    let carts = Kind::new(plane, ns, "Cart");
    carts.add(ns, "cart");
    // The least that each wait may be. A slow machine only makes them longer.
    for (fault, least) in [
        (Fault::Status(403, None), &[125, 250, 500, 1000][..]),
        (Fault::Status(429, Some(2)), &[2000]),
    ] {
        let proxy = Proxy::start(plane);
        proxy.always(LIST, fault);
        let exporter = Exporter::spawn(&mut server(&proxy.kubeconfig, &[&carts.gvk()]));
        until("it has tried again", || proxy.requests(LIST).len() > least.len());
        for (pair, least) in proxy.requests(LIST).windows(2).zip(least) {
            assert!(pair[1] - pair[0] >= Duration::from_millis(*least));
        }
        proxy.heal();
        exporter.until(|m| m.names() == ["cart"]);
    }
}

#[test]
fn an_api_server_that_is_still_starting_is_not_believed() {
    let plane = shared();
    let kind = bystander(plane, "starting");
    let proxy = Proxy::start(plane);
    proxy.rule(|uri| {
        Some(if uri == "/readyz" {
            Fault::Status(500, None)
        } else {
            Fault::Body(NO_GROUPS.into())
        })
    });
    let exporter = Exporter::spawn(&mut server(&proxy.kubeconfig, &[&kind.gvk()]));
    exporter.until_own("discovery_errors_total", |count| count >= 2.0);
    assert!(
        exporter.try_scrape().unwrap_err().contains("it does not say that it is ready")
    );
    proxy.heal();
    assert!(calm(&exporter.scrape()));
}

#[test]
fn discovery_that_fails_or_lists_too_little_takes_no_kind_away() {
    let plane = shared();
    let kind = bystander(plane, "undiscovered");
    let proxy = Proxy::start(plane);
    let exporter = Exporter::spawn(&mut server(&proxy.kubeconfig, &[&kind.gvk()]));
    exporter.scrape();
    exporter.throughout(calm, || {
        proxy.rule(|uri| (uri == "/apis").then_some(Fault::Status(503, None)));
        exporter.until_own("discovery_errors_total", |count| count >= 2.0);
        proxy.rule(|uri| (uri == "/apis").then(|| Fault::Body(NO_GROUPS.into())));
        let asked = proxy.requests("GET /api").len();
        until("the empty answer has been acted on", || {
            proxy.requests("GET /api").len() > asked + 3
        });
    });
    assert_eq!(exporter.lists(&kind), 1.0);
}

#[test]
fn a_busy_server_gets_no_list_however_long_it_turns_watches_away() {
    let (plane, ns) = (shared(), "busy");
    let (other, carts) = (bystander(plane, ns), Kind::new(plane, ns, "Cart"));
    let proxy = Proxy::start(plane);
    let exporter = Exporter::spawn(&mut server(
        &proxy.kubeconfig,
        &[&other.gvk(), &carts.gvk(), "--api-timeout=4s"],
    ));
    exporter.until(|m| m.states("") == ["live", "live"]);
    proxy.rule(|uri| (uri.contains(WATCH) || uri == "/apis").then_some(Fault::Busy));
    exporter
        .until_own("errors_total reason=throttled customresource_kind=Cart", |count| {
            count >= 7.0
        });
    carts.add(ns, "meanwhile");
    proxy.heal();
    exporter.until(|m| m.count("kube_customresource_info name=meanwhile") == 1);
    assert_eq!(exporter.lists(&carts), 1.0);
    let gaps =
        Vec::from_iter(proxy.requests(WATCH).windows(2).map(|pair| pair[1] - pair[0]));
    assert!(gaps.iter().all(|gap| *gap >= Duration::from_millis(1500)), "{gaps:?}");
}

#[test]
fn a_kind_without_versions_is_listed_again_at_a_measured_pace_and_a_malformed_one_spoils_no_other()
 {
    let (plane, ns) = (shared(), "versionless");
    let (other, carts) = (bystander(plane, ns), Kind::new(plane, ns, "Cart"));
    let (proxy, mut names) =
        (Proxy::start(plane), ["first", "second", "third", "last"].into_iter());
    proxy.rule(move |uri| match uri {
        _ if uri.contains(WATCH) => Some(Fault::LateBody(String::new())),
        _ => uri.contains("/carts?").then(|| {
            let item = json!({"metadata": {"name": names.next().unwrap_or("last"), "namespace": ns}});
            Fault::Body(json!({"metadata": {}, "items": [item]}).to_string())
        }),
    });
    let exporter =
        Exporter::spawn(&mut server(&proxy.kubeconfig, &[&other.gvk(), &carts.gvk()]));
    exporter.until(|m| m.names() == ["calm", "last"]);
    let lists = proxy.requests("/carts?limit=");
    assert!(
        lists[2] - lists[1] >= Duration::from_millis(1500)
            && proxy.requests(WATCH).len() <= lists.len() + 1
    );

    for (body, state) in [
        ("<html>Sign in</html>", "listing"),
        (r#"{"metadata": {}, "items": 7}"#, "listing"),
        (r#"{"metadata": {"resourceVersion": "1"}, "items": null}"#, "live"),
    ] {
        let proxy = Proxy::start(plane);
        proxy.rule(move |uri| {
            if uri.contains(WATCH) {
                Some(Fault::Silence(0))
            } else {
                uri.contains(LIST).then(|| Fault::Body(body.into()))
            }
        });
        let exporter = Exporter::spawn(&mut server(
            &proxy.kubeconfig,
            &[&other.gvk(), &carts.gvk()],
        ));
        exporter.until(|m| {
            m.names() == ["calm"] && m.states("customresource_kind=Cart") == [state]
        });
        assert_eq!(
            exporter.get("/status.json").body.contains("cannot list"),
            state != "live",
            "{body}"
        );
    }
}
