//! Config files on a live cluster.

use crate::prelude::*;

/// A resource whose objects each give `PREFIX_size{name, namespace}`.
pub fn sized(kind: &Kind, prefix: &str, more: &str) -> String {
    let metric =
        "{name: size, help: Size., each: {type: Gauge, gauge: {path: [spec, size]}}}";
    let labels =
        "labelsFromPath: {name: [metadata, name], namespace: [metadata, namespace]}";
    format!(
        "{{{}, metricNamePrefix: {prefix}, {labels}, metrics: [{metric}], {more}}}",
        kind.entry()
    )
}

pub fn config(resources: &[&str]) -> String {
    format!("spec: {{resources: [{}]}}", resources.join(", "))
}

pub fn inline(resources: &[&str]) -> String {
    format!("--custom-resource-state-config={}", config(resources))
}

/// An exporter whose plain body, at 9 MiB, is more than sockets can buffer.
pub fn large<'a>(plane: &'a Plane, test: &str, flags: &[&str]) -> (Exporter, Kind<'a>) {
    plane.namespaces([test]);
    let carts = Kind::new(plane, test, "Cart");
    let items: Vec<_> = (0..300).collect();
    (0..3).for_each(|n| {
        drop(carts.create(
            test,
            &format!("large-{n}"),
            json!({"text": "x".repeat(10 << 10), "list": items}),
        ))
    });
    let metric = "{name: item, each: {type: Info, info: {path: [list], labelsFromPath: {item: []}}}}";
    let labels = "labelsFromPath: {name: [metadata, name], namespace: [metadata, namespace], text: [text]}";
    let resource = format!(
        "{{{}, standardMetrics: true, {labels}, metrics: [{metric}]}}",
        carts.entry()
    );
    let exporter = Exporter::start(plane, &[&[&*inline(&[&resource])], flags].concat());
    exporter.until_own("objects", |count| count == 3.0);
    until("it is ready", || exporter.get("/readyz").status == 200);
    (exporter, carts)
}

#[test]
fn entries_and_sources_add_up_each_with_its_own_scope() {
    let plane = shared();
    let [a, b] = plane.namespaces(["entries-a", "entries-b"]);
    let (carts, orders) =
        (Kind::new(plane, "entries", "Cart"), Kind::new(plane, "entries", "Order"));
    for (kind, ns, name) in [
        (&carts, a, "gold"),
        (&carts, a, "tin"),
        (&carts, b, "far"),
        (&orders, a, "order"),
    ] {
        kind.create(
            ns,
            name,
            json!({"metadata": {"labels": {"tier": name}}, "spec": {"size": "2Ki"}}),
        );
        kind.await_cache(ns, name);
    }
    let wildcard = Kind { kind: "'*'".into(), version: "'*'".into(), ..carts.clone() };
    let file = plane.file(&config(&[
        &sized(&wildcard, "all", ""),
        &sized(&carts, "all", "labelSelector: tier=gold"),
    ]));
    let text = inline(&[
        &sized(&carts, "far", "namespaces: [entries-b], standardMetrics: true"),
        &sized(&carts, "tin", "fieldSelector: metadata.name=tin"),
    ]);
    let exporter = Exporter::start(
        plane,
        &["-c", file.to_str().unwrap(), &text, &orders.gvk(), "--namespaces=entries-a"],
    );
    let metrics = exporter.scrape();
    assert_eq!(metrics.labels("all_size", "name"), ["gold", "order", "tin"]);
    assert_eq!(
        (metrics.labels("far_size", "name"), metrics.sum("tin_size")),
        (vec!["far".into()], Some(2048.0))
    );
    assert_eq!(metrics.names(), ["far", "order"]);
    assert_eq!(exporter.own("repeated_series"), 1.0);
}

#[test]
fn the_flags_of_a_kube_state_metrics_deployment_work_as_they_are() {
    let plane = shared();
    let [ns] = plane.namespaces(["flags"]);
    let carts = Kind::new(plane, "flags", "Cart");
    carts.create(ns, "cart", json!({"spec": {"size": 1}}));
    let file =
        plane.file(&config(&[&sized(&carts, "kept", ""), &sized(&carts, "denied", "")]));
    let proxy = Proxy::start(plane);
    let flags = "--custom-resource-state-only=true --enable-gzip-encoding --auto-gomemlimit --auto-gomemlimit-ratio=0.9 -v=2 \
        --v 4 --logtostderr=false --resources=pods --use-apiserver-cache --metric-denylist=^den,other --server-read-timeout=1m0s \
        --server-write-timeout=30s --server-idle-timeout=5m --server-read-header-timeout=59500ms --pod= --shard=0 \
        --continue-without-custom-resource-state-config-file=false --kubeconfig= --custom-resource-state-config-file";
    let mut command = server("".as_ref(), &["--apiserver", &proxy.url]);
    let exporter = Exporter::spawn(command.args(flags.split_whitespace()).arg(file));
    let metrics = exporter.until(|m| m.count("kept_size") == 1);
    assert_eq!((metrics.0.len(), proxy.requests("resourceVersion=0").len()), (2, 1));
    exporter.until_logged("built-in metric sets are not served");
    for verb in ["list", "watch"] {
        let counts = ["success", "error"].map(|result| {
            exporter
                .telemetry()
                .sum(&format!("kube_state_metrics_{verb}_total result={result}"))
        });
        assert_eq!(counts, [Some(1.0), Some(0.0)]);
    }
}

#[test]
fn a_value_that_cannot_be_converted_is_counted_and_logged_once() {
    let plane = shared();
    let [ns] = plane.namespaces(["values"]);
    let carts = Kind::new(plane, "values", "Cart");
    carts.add(ns, "absent");
    let exporter = Exporter::start(
        plane,
        &[&inline(&[
            &sized(&carts, "loud", ""),
            &sized(&carts, "quiet", "errorLogV: 5"),
        ])],
    );
    exporter.scrape();
    for name in ["first", "second"] {
        carts.create(ns, name, json!({"spec": {"size": "hunter2"}}));
    }
    exporter.until_own(
        "value_errors_total customresource_kind=Cart family=quiet_size",
        |count| count == 2.0,
    );
    assert_eq!(exporter.own("errors_total reason=value"), 4.0);
    exporter.until_logged("Cart \"values/first\": loud_size has no sample");
    assert_eq!((exporter.logged("WARN").len(), exporter.logged("hunter2").len()), (1, 0));
}

#[test]
fn only_the_metadata_is_asked_for_while_the_rules_read_nothing_else() {
    let (plane, ns) = (shared(), "metadata-only");
    plane.namespaces([ns]);
    let carts = Kind::new(plane, ns, "Cart");
    let too_large = json!({"spec": {"size": 1, "text": "x".repeat(100_000)}});
    carts.create(ns, "listed", too_large.clone());
    carts.await_cache(ns, "listed");
    let of_spec = sized(&carts, "kube_cart", "");
    let of_metadata = of_spec.replace("[spec, size]", "[metadata, generation]");
    let [light, whole] = [of_metadata, of_spec].map(|entry| {
        Exporter::start(plane, &[&inline(&[&entry]), "--max-event-bytes=50000"])
    });
    carts.create(ns, "watched", too_large);
    carts.patch(ns, "watched", json!({"spec": {"size": 2}}));

    light.until(|m| {
        m.sum("kube_cart_size name=listed") == Some(1.0)
            && m.sum("kube_cart_size") == Some(3.0)
    });
    whole.until_own("dropped_objects", |count| count == 2.0);
    carts.delete(ns, "listed");
    light.until(|m| m.sum("kube_cart_size") == Some(2.0));
}
