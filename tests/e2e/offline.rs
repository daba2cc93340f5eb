//! `validate` and `render`, which need no cluster.

use crate::prelude::*;

const CONFIG: &str = "--custom-resource-state-config=
spec:
  resources:
  - groupVersionKind: {group: shop.example.com, version: v1, kind: Cart}
    labelSelector: '!hidden'
    labelsFromPath: {name: [metadata, name]}
    metrics:
    - {name: total, each: {type: Gauge, gauge: {path: [status, total]}}}";

fn cart(name: &str, status: Value) -> Value {
    json!({"apiVersion": "shop.example.com/v1", "kind": "Cart", "metadata": {"name": name, "namespace": "shop"}, "status": status})
}

#[test]
fn validate_exits_0_when_clean_1_on_warnings_and_2_on_errors() {
    assert_eq!(
        cli(&["validate", CONFIG], "").ok(),
        "valid: 1 resource, 1 metric, 0 warnings\n"
    );
    let workload = root().join("benches/workload/config.yaml");
    assert!(
        cli(&["validate", workload.to_str().unwrap()], "")
            .ok()
            .starts_with("valid: 1 resource, 9 metrics")
    );
    let warned =
        cli(&["validate", &CONFIG.replace("labelSelector", "labelSelecter")], "");
    assert!(
        warned.code == 1
            && warned
                .err
                .contains(":5:5: warning: unknown key `labelSelecter`; did you mean `labelSelector`?"),
        "{warned:?}"
    );
    let refused = cli(&["validate", &CONFIG.replace("Gauge", "Gague")], "");
    assert!(
        refused.code == 2 && refused.err.contains(":8:34: unknown type `Gague`"),
        "{refused:?}"
    );
}

#[test]
fn render_reads_objects_in_every_form_that_kubectl_and_people_write() {
    let (a, b) = (cart("a", json!({"total": 1.5})), cart("b", json!({"total": "2Ki"})));
    let list = json!({"apiVersion": "v1", "kind": "List", "items": [a, b]});
    let bare =
        |cart: &Value| json!({"metadata": cart["metadata"], "status": cart["status"]});
    let to_yaml = |value: &Value| serde_saphyr::to_string(value).unwrap();
    for input in [
        list.to_string(),
        to_yaml(&list),
        json!([a, b]).to_string(),
        json!({"apiVersion": "shop.example.com/v1", "kind": "CartList", "items": [bare(&a), bare(&b)]})
            .to_string(),
        format!("{a:#}\n{b}"),
        format!("\u{feff}---\n{}---\n# nothing\n---\n{}---\n", to_yaml(&a), to_yaml(&b))
            .replace('\n', "\r\n"),
    ] {
        let metrics = Metrics::parse(&cli(&["render", CONFIG, "-"], &input).ok());
        assert_eq!(metrics.0.values().collect::<Vec<_>>(), [&1.5, &2048.0], "{input}");
    }
    assert_eq!(
        Metrics::parse(&cli(&["render"], &list.to_string()).ok()).names(),
        ["a", "b"]
    );
}

#[test]
fn render_refuses_what_is_no_object() {
    for (input, message) in [
        ("a: [", "standard input: this is not valid YAML or JSON"),
        ("just words", "standard input: object 1 is not a Kubernetes object"),
        (
            "NAME   AGE\na      1s\n",
            "standard input: object 1 is not a Kubernetes object: this is kubectl's table",
        ),
        (
            CONFIG.split_once('=').unwrap().1,
            "standard input: object 1 is not a Kubernetes object: this is a config",
        ),
        (
            "{apiVersion: v1, kind: Pod}",
            "standard input: object 1 has no `metadata.name`",
        ),
    ] {
        let ran = cli(&["render"], input);
        assert!(
            ran.code == 2
                && ran.err.starts_with(&format!("error: {message}"))
                && ran.out.is_empty(),
            "{ran:?}"
        );
    }
}

#[test]
fn render_names_a_metric_or_label_that_no_object_has_a_value_for() {
    let config = format!("{CONFIG}\n    standardMetrics: true")
        .replace("total]", "total], nilIsZero: true");
    let render = |objects: Value| cli(&["render", &config], &objects.to_string()).err;
    assert_eq!(
        render(json!([cart("a", json!({"totl": 1}))])),
        "Cart: no object gives kube_customresource_total a value from [status, total]\n"
    );
    assert_eq!(render(json!([cart("a", json!({})), cart("b", json!({"total": 1}))])), "");
    let newer = cart("a", json!({})).to_string().replace("/v1", "/v2");
    let said = cli(&["render", &config], &newer).err;
    assert!(
        said.starts_with(
            "Cart: no object gives a series, since the config has v1 and these are v2\n"
        ),
        "{said}"
    );
    for (real, typed) in
        [("Cart", "CART"), ("Cart", "Cart."), ("Cart", "Crat"), ("example", "exmaple")]
    {
        let slipped = config.replace(real, typed);
        let ours = cart("a", json!({"total": 1})).to_string();
        let said = cli(&["render", &slipped], &ours).err;
        assert!(said.contains("since the config has") && said.contains(typed), "{said}");
        // A neighbour is no slip where the config's own kind is there too.
        let both = format!("[{ours}, {}]", ours.replace(real, typed));
        assert_eq!(cli(&["render", &slipped], &both).err, "");
    }
    let mistyped = config.replace("{name: [", "{ns: [metadata, namepsace], name: [");
    assert_eq!(
        cli(&["render", &mistyped], &cart("a", json!({"total": 1})).to_string()).err,
        "Cart: no object gives the label `ns` a value from [metadata, namepsace]\n"
    );
}

#[test]
fn render_has_nothing_to_explain_of_an_object_that_only_lacks_an_owner_and_a_deletion() {
    let ready = json!({"type": "Ready", "status": "True", "reason": "Why", "lastTransitionTime": "2025-01-01T00:00:00Z"});
    let mut cart = cart(
        "a",
        json!({"phase": "Open", "observedGeneration": 1, "conditions": [ready]}),
    );
    cart["metadata"]["creationTimestamp"] = "2025-01-01T00:00:00Z".into();
    assert_eq!(
        cli(&["render", "--explain"], &cart.to_string()).err,
        "Cart shop/a: kube_customresource_metadata_generation has no sample: the object has no [metadata, generation]\n"
    );
}

#[test]
fn render_explains_each_missing_sample() {
    let mut hidden = cart("hidden", json!({"total": 1}));
    hidden["metadata"]["labels"] = json!({"hidden": "yes"});
    let objects = json!([
        cart("good", json!({"total": 1})),
        cart("new", json!(null)),
        cart("odd", json!({"total": "a lot"})),
        hidden
    ]);
    let ran = cli(&["render", "--explain", CONFIG], &objects.to_string());
    assert_eq!(
        Metrics::parse(&ran.out).labels("kube_customresource_total", "name"),
        ["good"]
    );
    assert_eq!(
        ran.err.lines().collect::<Vec<_>>(),
        [
            "Cart shop/new: kube_customresource_total has no sample: the object has no [status]; the keys there include [\"apiVersion\", \"kind\", \"metadata\"]",
            "Cart shop/odd: kube_customresource_total has no sample: found a string under [status, total] that is not a number, quantity, time or boolean",
            "Cart shop/hidden: no resource in the config selects this shop.example.com/v1 object",
        ]
    );
}

#[test]
fn a_list_of_nothing_is_empty_in_any_shape_and_an_object_named_like_a_list_is_none() {
    let cart = "{apiVersion: a.io/v1, kind: Cart, metadata: {name: cart}}";
    for (other, names) in [
        (
            "{apiVersion: a.io/v1, kind: CartList, metadata: {resourceVersion: '1'}, items: null}",
            &["cart"][..],
        ),
        ("{apiVersion: a.io/v1, kind: CartList, items: ~}", &["cart"]),
        ("{apiVersion: v1, kind: PodList, metadata: {}}", &["cart"]),
        (
            "{apiVersion: v1, kind: List, items: [{apiVersion: a.io/v1, kind: CartList, items: null}]}",
            &["cart"],
        ),
        (
            "{apiVersion: a.io/v1, kind: AccessList, metadata: {name: own}, items: null}",
            &["cart", "own"],
        ),
    ] {
        assert_eq!(
            Metrics::parse(&cli(&["render"], &format!("{other}\n---\n{cart}")).ok())
                .names(),
            names,
            "{other}"
        );
    }
}
