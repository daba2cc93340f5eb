//! Watches share HTTP/2 connections to the API server.

use std::time::{Duration, Instant};

use crate::cluster_changes::{bystander, calm};
use crate::prelude::*;
use crate::support::relay::Relay;

/// `--namespaces` with this one, and others that need not exist.
fn namespaces(first: &str, count: usize) -> String {
    let others = (1..count).map(|number| format!(",{first}-{number}"));
    format!("--namespaces={first}{}", others.collect::<String>())
}

#[test]
fn watches_share_connections_through_a_proxy_and_a_dead_one_is_replaced() {
    let (plane, ns) = (shared(), "shared-connections");
    let kind = bystander(plane, ns);
    let relay = Relay::start(plane);
    let exporter = Exporter::spawn(&mut server(
        &relay.kubeconfig,
        &[&kind.gvk(), &namespaces(ns, 250)],
    ));
    exporter.until(|m| m.states("") == ["live"; 250]);
    let tunnels = relay.tunnels();
    assert!((3..=4).contains(&tunnels.len()), "{tunnels:?}");
    assert!(
        tunnels[0].to_lowercase().contains("proxy-authorization: basic ytpi"),
        "{tunnels:?}"
    );

    // Pings find it out long before the watches have been silent for --api-timeout.
    relay.go_silent();
    kind.add(ns, "meanwhile");
    exporter
        .until(|m| m.names() == ["calm", "meanwhile"] && m.states("") == ["live"; 250]);
    assert_eq!(exporter.own("errors_total reason=timeout"), 0.0);
}

#[test]
fn with_all_its_kinds_found_it_asks_nothing_until_there_is_news() {
    let (plane, ns) = (shared(), "silent");
    let (kind, carts) = (bystander(plane, ns), Kind::named(plane, ns, "Cart"));
    let relay = Relay::start(plane);
    let config = |kinds: &[&Kind]| {
        let entries =
            kinds.iter().map(|it| format!("{{{}, standardMetrics: true}}", it.entry()));
        format!("spec: {{resources: [{}]}}", Vec::from_iter(entries).join(", "))
    };
    let file = plane.file(&config(&[&kind]));
    let exporter = Exporter::spawn(server(&relay.kubeconfig, &["--config"]).arg(&file));
    exporter.until(calm);
    let await_silence = || {
        let mut heard_at = Instant::now();
        until("it is silent for longer than a restore of etcd takes", || {
            if relay.take_bytes() > 0 {
                heard_at = Instant::now();
            }
            // Pings, every 15 s, leave room for this.
            heard_at.elapsed() > Duration::from_secs(11)
        });
    };
    await_silence();

    // So nothing vouches for the server at the first cut. At the second, the watch does.
    for name in ["first", "second"] {
        relay.cut();
        kind.add(ns, name);
        exporter.until(|m| m.names().contains(&name.into()) && calm(m));
        assert_eq!(exporter.lists(&kind), 2.0);
    }

    // The cuts were news, which must be over for the catalog to lack the new kind.
    await_silence();
    carts.clone().install().add(ns, "new");
    std::fs::write(&file, config(&[&kind, &carts])).unwrap();
    exporter.signal(rustix::process::Signal::HUP);
    exporter.until(|m| m.names().contains(&"new".into()));
    assert_eq!(exporter.logged("does not serve"), [""; 0]);
}

#[test]
fn a_server_that_allows_few_streams_gets_more_connections_and_no_watch_waits() {
    let (plane, ns) = (&Plane::start(&["--max-streams", "10"]), "few-streams");
    let kind = bystander(plane, ns);
    let relay = Relay::start(plane);
    let exporter = Exporter::spawn(&mut server(
        &relay.kubeconfig,
        &[&kind.gvk(), &namespaces(ns, 60)],
    ));
    exporter.until(|m| m.states("") == ["live"; 60]);
    assert!((6..=9).contains(&relay.tunnels().len()), "{:?}", relay.tunnels());
    assert_eq!(exporter.own("errors_total reason=timeout"), 0.0);
}

#[test]
fn a_long_list_holds_up_no_watch_on_its_connection() {
    let (plane, ns) = (shared(), "long-list");
    let (other, carts) = (bystander(plane, ns), Kind::new(plane, ns, "Cart"));
    // Together far more than a stream's window, even when they are compressed.
    for number in 0..60 {
        let noise: String =
            std::iter::repeat_with(fastrand::alphanumeric).take(30_000).collect();
        carts.create(
            ns,
            &format!("cart-{number}"),
            json!({"l": vec![1; 200], "noise": noise}),
        );
    }
    carts.await_cache(ns, "cart-59");
    let calm_entry = format!("{{{}, standardMetrics: true}}", other.entry());
    let file = plane.file(&crate::configs::config(&[&calm_entry]));
    let exporter = Exporter::start(plane, &["-c", file.to_str().unwrap()]).may_be_late();
    exporter.until(calm);

    std::fs::write(
        &file,
        crate::configs::config(&[&calm_entry, &crate::freshness::costly(&carts)]),
    )
    .unwrap();
    exporter.until(|m| m.states("customresource_kind=Cart") == ["listing"]);
    other.add(ns, "meanwhile");
    let metrics = exporter.until(|m| m.names().contains(&"meanwhile".into()));
    assert_eq!(metrics.states("customresource_kind=Cart"), ["listing"]);
}

#[test]
fn with_no_pings_to_rely_on_a_watch_is_asked_to_end_within_the_timeout() {
    let plane = shared();
    let (kind, proxy) = (bystander(plane, "unpinged"), Proxy::start(plane));
    let (spans, asked) = std::sync::mpsc::channel();
    proxy.rule(move |uri| {
        let seconds =
            uri.split(['?', '&']).find_map(|it| it.strip_prefix("timeoutSeconds="));
        seconds.map(|seconds| spans.send(seconds.parse::<u32>().unwrap()));
        None
    });
    Exporter::spawn(&mut server(&proxy.kubeconfig, &[&kind.gvk()])).scrape();
    assert!((54..90).contains(&asked.recv().unwrap()));
}
