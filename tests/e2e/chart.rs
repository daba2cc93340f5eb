//! What the chart makes of its values, with no cluster.

use crate::deployments::helm;
use crate::prelude::*;

fn with_kinds(mut values: Value) -> Value {
    let kind = |kind: &str| json!({"group": "shop.example.com", "kind": kind, "plural": kind.to_lowercase() + "s"});
    values["kinds"] = json!([kind("Cart"), kind("Order")]);
    values
}

#[test]
fn a_kind_that_the_config_gives_the_standard_metrics_is_not_watched_again() {
    let generated =
        cli(&["generate", root().join("examples/demo/crd.yaml").to_str().unwrap()], "")
            .ok();
    for (config, expected) in [
        (json!(generated), &["Order"][..]),
        (yaml(&generated), &["Order"]),
        (json!(format!("# first\n---\n{generated}").replace('\n', "\r\n")), &["Order"]),
        (json!(generated.replace("standardMetrics: true", "")), &["Cart", "Order"]),
    ] {
        let objects =
            documents(&helm("a", "b", &with_kinds(json!({"config": config}))).ok());
        let pod = &objects.iter().find(|object| object["kind"] == "Deployment").unwrap()
            ["spec"]["template"];
        let flags = list(&kubelet::container(&pod["spec"])["args"]).iter().map(text);
        let kinds: Vec<_> = flags
            .filter_map(|flag| flag.strip_prefix("--gvk=shop.example.com/"))
            .collect();
        assert_eq!(kinds, expected, "{config}");
    }
}

#[test]
fn values_that_cannot_work_are_refused_with_the_remedy() {
    let crd = std::fs::read_to_string(root().join("examples/demo/crd.yaml")).unwrap();
    let generated = cli(&["generate"], &crd).ok();
    let monitor = |interval, timeout| json!({"serviceMonitor": {"interval": interval, "scrapeTimeout": timeout}});
    for (values, remedy) in [
        (json!({"namespaces": []}), "/namespaces"),
        (json!({"namespace": ["a"]}), "'namespace'"),
        (json!({"config": "metrics.yaml"}), "--set-file"),
        (json!({"config": crd}), "`cr-state-metrics generate`"),
        (
            json!({"config": generated.replace("Plural: carts", "Plural: cartz")}),
            "kubectl api-resources",
        ),
        (
            json!({"config": generated.replace("kind: Cart}", "kind: Shelf}")}),
            "add it to `kinds`",
        ),
        (json!({"image": {"repository": "example.com:5000/a:1.0"}}), "`image.tag`"),
        (monitor("1m", "60s1ms"), "longer than"),
    ] {
        let ran = helm("a", "b", &with_kinds(values.clone()));
        assert!(ran.code != 0 && ran.err.contains(remedy), "{values}: {ran:?}");
    }
    assert!(helm("a", "b", &json!({})).err.contains("nothing to watch"));
    for values in
        [monitor("1m", "60s"), json!({"image": {"repository": "example.com:5000/a"}})]
    {
        helm("a", "b", &with_kinds(values)).ok();
    }
}
