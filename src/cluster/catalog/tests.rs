use serde_json::{Value, json};

use super::*;

fn resource(kind: &str, more: Value) -> Value {
    let mut resource = json!({
        "resource": guess_plural(kind), "responseKind": {"kind": kind}, "scope": "Namespaced",
        "verbs": ["get", "list", "watch"],
    });
    resource.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    resource
}

fn catalog() -> Catalog {
    let plain = |kind| resource(kind, json!({}));
    let group = |name: &str, versions: &[(&str, Vec<Value>)]| {
        let versions = versions
            .iter()
            .map(|(version, kinds)| json!({"version": version, "resources": kinds}));
        json!({"metadata": {"name": name}, "versions": versions.collect::<Value>()})
    };
    let certificate = resource(
        "Certificate",
        json!({"shortNames": ["cert"], "categories": ["managed"]}),
    );
    let items = [
        group(
            "",
            &[(
                "v1",
                vec![
                    plain("Secret"),
                    resource("Pod", json!({"categories": ["managed"]})),
                ],
            )],
        ),
        group("networking.k8s.io", &[("v1", vec![plain("Ingress")])]),
        group("gateway.networking.k8s.io", &[("v1", vec![plain("Gateway")])]),
        group(
            "metrics.k8s.io",
            &[("v1", vec![resource("Usage", json!({"verbs": null}))])],
        ),
        group(
            "cert-manager.io",
            &[
                ("v2", vec![certificate.clone()]),
                ("v1", vec![certificate, plain("Order")]),
            ],
        ),
        group("v1.example.com", &[("v3", vec![plain("Cart")])]),
    ];
    let mut catalog = Catalog::default();
    let answer = json!({"kind": "APIGroupDiscoveryList", "items": items});
    catalog.read(serde_json::from_value(answer).unwrap()).unwrap();
    catalog
}

fn kinds(text: &str) -> Kinds {
    text.strip_prefix("category=").map_or_else(|| text.parse(), Kinds::category).unwrap()
}

#[test]
fn patterns_pick_kinds_and_exclusions_take_them_away() {
    for (wanted, excluded, found) in [
        ("*", "", "v2/Certificate v1/Order v1/Gateway v3/Cart"),
        ("*", "*.k8s.io/* orders.cert-manager.io", "v2/Certificate v3/Cart"),
        ("*/*/cert", "", "v2/Certificate v1/Certificate"),
        ("*/*/cert", "cert-manager.io/v2/*", "v1/Certificate"),
        ("*/Secret", "", ""),
        ("category=managed", "", "v2/Certificate"),
        ("category=managed", "cert-manager.io/*", ""),
        ("cert-manager.io/*", "*/Order", "v2/Certificate"),
        ("cert-manager.io/Order", "*", "v1/Order"),
        ("certificates.cert-manager.io", "", "v2/Certificate"),
        ("certificates.v1.cert-manager.io", "", "v1/Certificate"),
        ("carts.v1.example.com", "", "v3/Cart"),
        ("*", "carts.v1.example.com *.io/*", ""),
        ("v1/secrets", "", "v1/Secret"),
    ] {
        let excluded = excluded.split_whitespace().map(kinds).collect();
        let entry = Resource { excluded, ..Resource::standard(kinds(wanted)) };
        let catalog = catalog();
        let names = catalog
            .kinds_of(&entry)
            .into_iter()
            .map(|kind| format!("{}/{}", kind.gvk.version, kind.gvk.kind));
        assert_eq!(names.collect::<Vec<_>>().join(" "), found, "{wanted}");
    }
}

#[test]
fn what_matches_nothing_gets_a_hint() {
    for (wanted, hint) in [
        (
            "certificates.certmanager.io",
            "no group \"certmanager.io\"; the nearest is \"cert-manager.io\"",
        ),
        ("*.certmanager.io/*", "the nearest is \"cert-manager.io\""),
        ("*.unheard-of.net/*", "no group \"*.unheard-of.net\""),
        ("cert-manager.io/Ordre", "the nearest that it has is cert-manager.io/v1/Order"),
        ("category=manged", "the nearest category that it has is managed"),
        ("metrics.k8s.io/*", "is served, but cannot be listed and watched"),
    ] {
        let said = catalog().absence(&kinds(wanted));
        assert!(said.ends_with(hint), "{said}");
    }
}

#[test]
fn a_built_in_kind_is_never_guessed() {
    for (group, name, plural, namespaced) in [
        ("", "Endpoints", "endpoints", true),
        ("", "nodes", "nodes", false),
        ("networking.k8s.io", "ingress", "ingresses", true),
    ] {
        let kind = built_in(&Gvk::new(group, "v1", name)).unwrap();
        assert_eq!((kind.plural.as_str(), kind.namespaced), (plural, namespaced));
    }
    assert_eq!(built_in(&Gvk::new("example.com", "v1", "Endpoints")), None);
}
