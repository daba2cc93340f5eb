//! `aggregate`, `where` and counters, in the server and in `render`.

use crate::configs::inline;
use crate::prelude::*;

const METRICS: &str = r#"metricNamePrefix: cart, commonLabels: {shop: main},
    labelsFromPath: {name: [metadata, name], namespace: [metadata, namespace], phase: [status, phase]},
    metrics: [
      {name: count, aggregate: {op: count, by: [namespace, phase]}},
      {name: paid, where: 'self.status.phase == "Paid"', aggregate: {op: count, by: []}},
      {name: value, aggregate: {op: sum}, each: {type: Gauge, gauge: {path: [spec, value]}}},
      {name: least, aggregate: {op: min, by: [phase]}, each: {type: Gauge, gauge: {path: [spec, value]}}},
      {name: nil, aggregate: {op: count}, each: {type: Gauge, gauge: {path: [spec], valueFrom: [value], nilIsZero: true}}},
      {name: items, aggregate: {op: count, by: [name, aisle]},
       each: {type: Info, info: {path: [spec, items], labelsFromPath: {aisle: [aisle]}}}},
      {name: visits, help: Visits., each: {type: Counter, counter: {path: [status, visits]}}}]"#;

fn cart(phase: &str, value: f64, aisles: &[&str]) -> Value {
    let items: Vec<Value> = aisles.iter().map(|aisle| json!({"aisle": aisle})).collect();
    json!({"metadata": {"labels": {"seen": "twice"}}, "spec": {"value": value, "items": items},
        "status": {"phase": phase, "visits": value}})
}

#[test]
fn groups_follow_their_objects_once_each_and_render_agrees() {
    let plane = shared();
    let [ns, other] = plane.namespaces(["groups", "groups-other"]);
    let carts = Kind::new(plane, ns, "Cart");
    let entry = |more: &str| format!("{{{}, {METRICS}, {more}}}", carts.entry());
    let config = inline(&[
        &entry("namespaces: [groups, groups-other]"),
        &entry("labelSelector: seen=twice"),
    ]);
    let exporter = Exporter::start(plane, &[&config, "--max-object-series=12"]);
    let settles = |holds: &dyn Fn(&Metrics) -> bool| {
        let objects = plane.get(&carts.collection("")).unwrap().to_string();
        let rendered = Metrics::parse(&cli(&["render", &config], &objects).ok());
        assert!(holds(&rendered), "{rendered:?}");
        exporter.until(|m| m.differences(&rendered).is_empty());
    };
    settles(&|m| {
        m.0.len() == 3
            && m.sum("cart_paid shop=main") == Some(0.0)
            && m.sum("cart_value") == Some(0.0)
    });

    carts.create(ns, "a", cart("Open", 0.1, &["tea"; 20_000]));
    carts.create(ns, "b", cart("Open", 1e17, &["tea", "rice", "tea"]));
    carts.create(other, "c", cart("Paid", 0.2, &[]));
    carts.create(other, "d", json!({"spec": {"a": 1, "b": 2}}));
    settles(&|m| {
        let values = [
            "count phase=Open",
            "count phase=",
            "paid",
            "least phase=Open",
            "nil",
            "items name=a",
            "items name=b aisle=tea",
        ];
        values.map(|query| m.sum(&format!("cart_{query}")))
            == [2.0, 1.0, 1.0, 0.1, 4.0, 20_000.0, 2.0].map(Some)
    });

    carts.delete(ns, "b");
    carts.patch(ns, "a", json!({"status": {"phase": "Paid", "visits": -1}}));
    settles(&|m| {
        m.sum("cart_value") == Some(0.1 + 0.2)
            && m.count("cart_count phase=Open") == 0
            && m.labels("cart_visits_total", "name") == ["c"]
    });
    assert_eq!(exporter.scrape().sum("cart_value"), Some(0.1 + 0.2));
    exporter.until_logged("not zero or more, as a counter must be");

    assert!(exporter.get("/metrics").body.contains("# TYPE cart_visits_total counter\n"));
    let open = exporter.request(
        "GET",
        "/metrics",
        &[("accept", "application/openmetrics-text;version=1.0.0")],
    );
    assert!(open.body.contains(
        "# HELP cart_visits Visits.\n# TYPE cart_visits counter\ncart_visits_total{"
    ));
}

#[test]
fn a_kind_that_cannot_be_listed_has_no_zero() {
    let (plane, ns) = (shared(), "no-zero");
    let carts = Kind::new(plane, ns, "Cart");
    let proxy = Proxy::start(plane);
    let config = inline(&[&format!("{{{}, {METRICS}}}", carts.entry())]);
    let exporter =
        Exporter::spawn(&mut server(&proxy.kubeconfig, &[&config, "--api-timeout=2s"]));
    assert_eq!(exporter.scrape().sum("cart_paid"), Some(0.0));
    proxy.always("/carts", Fault::Status(403, None));
    exporter.until(|m| m.states("") == ["forbidden"] && m.count("cart_paid") == 0);
    proxy.heal();
    exporter.until(|m| m.sum("cart_paid") == Some(0.0));
}

#[test]
fn where_picks_the_objects_of_a_whole_resource() {
    let objects = [("a", json!(1)), ("b", json!(5)), ("c", json!(null)), ("d", json!("many"))].map(|(name, size)| {
        json!({"apiVersion": "g.io/v1", "kind": "Cart", "metadata": {"name": name}, "spec": {"size": size},
            "status": {"phase": "Failed"}}).to_string()
    });
    let metrics = "labelsFromPath: {name: [metadata, name]}, metrics: [{name: n, aggregate: {op: count, by: [name]}}]";
    let entry = |condition: &str| {
        format!(
            "{{gvk: g.io/Cart, standardMetrics: true, where: '{condition}', {metrics}}}"
        )
    };
    let config = inline(&[&entry("self.spec.size > 2"), &entry("self.spec.size > 3")]);
    let ran = cli(&["render", "--explain", &config], &objects.concat());
    let metrics = Metrics::parse(&ran.out);
    assert_eq!(metrics.names(), ["b"]);
    assert_eq!(
        [
            metrics.sum("kube_customresource_n"),
            metrics.sum("kube_customresource_objects")
        ],
        [Some(1.0); 2]
    );
    assert!(
        ran.err
            .contains("Cart a: kube_customresource_n has no sample: `where` is not true"),
        "{}",
        ran.err
    );
    assert!(
        ran.err.contains("Cart d: kube_customresource_health leaves the object out, since `where` fails"),
        "{}",
        ran.err
    );
    let problems =
        yaml(&cli(&["health", "-", "-o=json", &config], &objects.concat()).out);
    assert_eq!(
        list(&problems).iter().map(|problem| text(&problem["name"])).collect::<Vec<_>>(),
        ["a", "b", "c", "d"],
        "a config does not narrow the question"
    );
}
