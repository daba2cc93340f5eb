//! `live` means current: whatever holds a watch back, it catches up or says so.

use rustix::process::Signal;

use crate::cluster_changes::{bystander, calm};
use crate::configs::inline;
use crate::prelude::*;

const GENERATION: &str = "kube_customresource_status_observed_generation";

/// An entry whose rules take about a tenth of a second for an object with `l`, a list of
/// 200.
pub fn costly(kind: &Kind) -> String {
    let expr = "size(self.l.map(a, self.l.filter(b, a != b)))";
    let metric = format!("{{name: m, each: {{type: Gauge, gauge: {{expr: '{expr}'}}}}}}");
    let labels =
        "labelsFromPath: {name: [metadata, name], namespace: [metadata, namespace]}";
    format!("{{{}, standardMetrics: true, {labels}, metrics: [{metric}]}}", kind.entry())
}

/// Sends the changes numbered `from..=to` to one object.
fn change(kind: &Kind, namespace: &str, name: &str, from: usize, to: usize) {
    for number in from..=to {
        kind.patch(namespace, name, json!({"status": {"observedGeneration": number}}));
    }
}

fn generation(metrics: &Metrics, name: &str) -> usize {
    metrics.sum(&format!("{GENERATION} name={name}")).unwrap_or(0.0) as usize
}

#[test]
fn a_scrape_has_every_event_that_arrived_before_it() {
    let (plane, ns) = (shared(), "arrived");
    let carts = bystander(plane, ns);
    let proxy = Proxy::start(plane);
    let exporter = Exporter::spawn(&mut server(&proxy.kubeconfig, &[&carts.gvk()]));
    exporter.until(calm);
    // Each round is a trickle, which the exporter reads in batches.
    for last in (20..=200).step_by(20) {
        change(&carts, ns, "calm", last - 19, last);
        proxy.await_event(&format!("\"observedGeneration\":{last}"));
        assert_eq!(generation(&exporter.scrape(), "calm"), last);
    }
}

#[test]
fn a_cheap_watch_overtakes_a_costly_one_over_either_protocol() {
    const BACKLOG: usize = 120;
    for (ns, proxied) in [("overtake", false), ("overtake-http1", true)] {
        let plane = shared();
        let cheap = bystander(plane, ns);
        let carts = Kind::new(plane, ns, "Cart");
        carts.create(ns, "costly", json!({"l": vec![1; 200]}));
        let proxy = Proxy::start(plane);
        let kubeconfig =
            if proxied { proxy.kubeconfig.clone() } else { plane.dir.join("kubeconfig") };
        let exporter = Exporter::spawn(&mut server(
            &kubeconfig,
            &[&cheap.gvk(), &inline(&[&costly(&carts)])],
        ))
        .may_be_late();
        exporter.until(|m| m.names() == ["calm", "costly"]);

        // Both find the same number of events waiting.
        exporter.signal(Signal::STOP);
        change(&carts, ns, "costly", 1, BACKLOG);
        change(&cheap, ns, "calm", 1, BACKLOG);
        exporter.signal(Signal::CONT);
        let metrics = exporter.until(|m| generation(m, "calm") == BACKLOG);
        assert!(generation(&metrics, "costly") < BACKLOG / 3, "{metrics:?}");
        exporter.until(|m| calm(m) && m.states("customresource_kind=Cart") == ["stale"]);
    }
}

#[test]
fn a_watch_that_lags_is_not_live_again_until_it_has_caught_up_even_when_it_is_renewed() {
    let (plane, ns) = (shared(), "lagging");
    plane.namespaces([ns]);
    let carts = Kind::new(plane, ns, "Cart");
    carts.create(ns, "costly", json!({"l": vec![1; 200]}));
    let exporter =
        Exporter::start(plane, &[&inline(&[&costly(&carts)]), "--api-timeout=4s"])
            .may_be_late();
    exporter.until(|m| m.names() == ["costly"]);

    let mut sent = 0;
    let mut stay_ahead = || {
        let served = generation(&exporter.scrape(), "costly");
        change(&carts, ns, "costly", sent + 1, served + 20);
        sent = sent.max(served + 20);
        exporter.scrape()
    };
    until("it is behind", || stay_ahead().states("") == ["stale"]);
    let renewals = || {
        exporter.telemetry().sum("kube_state_metrics_watch_total result=success").unwrap()
    };
    let (before, lists) = (renewals(), exporter.lists(&carts));
    until("the watch has been renewed", || {
        let live = stay_ahead().states("") == ["live"];
        assert!(!live || exporter.lists(&carts) > lists, "it is live with a backlog");
        renewals() > before
    });
    exporter.until(|m| m.states("") == ["live"] && generation(m, "costly") == sent);
}

#[test]
fn objects_that_a_restore_of_etcd_undid_go_even_if_the_exporter_slept_through_it() {
    let (plane, ns) = (&Plane::start(&[]), "restored");
    let kind = bystander(plane, ns);
    plane.order("back-up");
    kind.add(ns, "undone");
    change(&kind, ns, "undone", 1, 200);
    let [behind, past] = [(); 2].map(|()| Exporter::start(plane, &[&kind.gvk()]));
    for exporter in [&behind, &past] {
        exporter.until(|m| generation(m, "undone") == 200);
        exporter.signal(Signal::STOP);
    }
    plane.order("restore");

    // One wakes to a server that has not reached its version, the other to one that has
    // passed it.
    kind.await_cache(ns, "calm");
    behind.signal(Signal::CONT);
    behind.until(|m| calm(m) && m.names() == ["calm"]);
    change(&kind, ns, "calm", 1, 400);
    past.signal(Signal::CONT);
    past.until(|m| calm(m) && m.names() == ["calm"]);
}
