//! Writing a config: what `validate`, `render` and `generate` say of the usual mistakes.

use crate::prelude::*;

const CART: &str = r#"{apiVersion: g.io/v1, kind: Cart, spec: {replicas: 2, size: 2Gi, text: 'a,b', list: [1, 2], map: {a: 1}},
    metadata: {name: c, labels: {example.com/team: web, other: x}, annotations: {json: '{"a": 1}'}},
    status: {conditions: [{type: Ready, status: 'True'}]}}"#;

fn with_gauge(block: &str) -> String {
    let metric = format!("{{name: m, each: {{type: Gauge, gauge: {{{block}}}}}}}");
    let entry = format!(
        "{{gvk: g.io/Cart, labelsFromPath: {{name: [metadata, name]}}, metrics: [{metric}]}}"
    );
    crate::configs::inline(&[&entry])
}

#[test]
fn what_is_valid_and_finds_the_wrong_thing_is_a_warning_with_the_remedy() {
    for (block, remedy) in [
        ("path: [status, conditions, '[type=Ready]']", "ends at a map"),
        ("path: [status, conditions, 0]", "ends at a map"),
        ("path: [a, '[type==Ready]', b]", "write \"[type=Ready]\""),
        ("path: [a, '[type = \"Ready\"]', b]", "write \"[type=Ready]\""),
        ("path: [a, '[?(@.type==\"Ready\")]', b]", "write \"[type=Ready]\""),
        ("path: [a, '[type!=Ready]', b]", "use `expr` with `filter`"),
        ("path: [a, '[id=*]', b]", "paths have no wildcards; end `path` at the list"),
        ("path: [a, '*', b]", "paths have no wildcards"),
        ("path: ['a[*]', b]", "paths have no wildcards"),
        ("path: ['a[0]', b]", "two segments: `a, 0`"),
        (
            "path: [spec, hold], valueType: duration",
            "for a duration write `expr: duration(self.spec.hold)`",
        ),
        ("path: [a], default: 0", "did you mean `nilIsZero`?"),
        ("path: [a], valueMapping: 0", "`gauge` has path, expr"),
        ("path: [a], \"x\\nerror: y\": 0", "unknown key `x\\nerror: y`"),
    ] {
        let ran = cli(&["validate", &with_gauge(block)], "");
        assert!(
            ran.code == 1 && ran.err.contains(remedy) && ran.err.lines().count() == 1,
            "{block}: {}",
            ran.err
        );
    }
    let both = cli(&["validate", &with_gauge("first: 1, expr: nothing")], "");
    assert!(
        both.code == 2
            && both.err.starts_with("error: ")
            && both.err.contains("warning: "),
        "{}",
        both.err
    );
    let bare = "--custom-resource-state-config=agent: {collect: [{groupVersionKind: {kind: Cart}}]}";
    assert!(
        cli(&["validate", bare], "")
            .err
            .contains("sit at `agent.collect`; put that list under `spec.resources`")
    );
}

#[test]
fn what_a_hint_says_to_write_works() {
    for (wrong, hinted, right, value) in [
        ("self.spec.list.length()", "`size(x)`", "size(self.spec.list)", 2.0),
        (
            "self.spec.list.any(n, n > 1)",
            "`x.exists(name, test)`",
            "self.spec.list.exists(n, n > 1)",
            1.0,
        ),
        ("self.spec.list.includes(1)", "`value in x`", "1 in self.spec.list", 1.0),
        ("self.spec.list.last()", "`x[-1]`", "self.spec.list[-1]", 2.0),
        (
            "self.spec.list.find(n, n > 1)",
            "`x.filter(name, test)[0]`",
            "self.spec.list.filter(n, n > 1)[0]",
            2.0,
        ),
        (
            "self.spec.list.avg()",
            "`double(x.sum()) / size(x)`",
            "double(self.spec.list.sum()) / size(self.spec.list)",
            1.5,
        ),
        (
            "self.spec.map.values()",
            "`x.map(key, x[key])`",
            "self.spec.map.map(key, self.spec.map[key]).sum()",
            1.0,
        ),
        (
            "self.spec.map.all(k, v, v > 0)",
            "`x[name]`",
            "self.spec.map.all(k, self.spec.map[k] > 0)",
            1.0,
        ),
        (
            "max(1, self.spec.replicas)",
            "`[a, b].max()`",
            "[1, self.spec.replicas].max()",
            2.0,
        ),
        ("math.greatest(1, 2)", "`[a, b].max()`", "[1, 2].max()", 2.0),
        (
            "parseFloat(self.spec.size)",
            "`quantity(x)`",
            "quantity(self.spec.size) / 1073741824",
            2.0,
        ),
        (
            "self.spec.text.toUpperCase()",
            "`x.upperAscii()`",
            "self.spec.text.upperAscii() == \"A,B\"",
            1.0,
        ),
        (
            "json.decode(self.a)",
            "`fromJSON(x)`",
            "fromJSON(self.metadata.annotations.json).a",
            1.0,
        ),
        ("duration(self.a).getSeconds()", "give seconds", "duration(\"1m\")", 60.0),
        ("has(self.spec.map[\"a\"])", "`\"key\" in x`", "\"a\" in self.spec.map", 1.0),
        (
            "self.spec.text == Ready",
            "write `\"Ready\"`",
            "self.spec.text == \"Ready\"",
            0.0,
        ),
        ("object.spec.replicas", "the object is `self`", "self.spec.replicas", 2.0),
        ("ceil(1.5)", "`math.ceil(x)`", "math.ceil(1.5)", 2.0),
    ] {
        let said = cli(&["validate", &with_gauge(&format!("expr: '{wrong}'"))], "").err;
        assert!(said.contains(hinted), "{wrong}: {said}");
        let rendered =
            cli(&["render", &with_gauge(&format!("expr: '{right}'"))], CART).ok();
        assert_eq!(
            Metrics::parse(&rendered).sum("kube_customresource_m"),
            Some(value),
            "{right}"
        );
    }
}

#[test]
fn explain_names_what_the_object_has_in_place_of_what_is_looked_for() {
    for (block, has) in [
        ("path: [spec, replica]", "the nearest key is \"replicas\""),
        ("expr: self.spec.Replicas", "the nearest key is \"replicas\""),
        (
            "path: [status, conditions, '[type=ready]', status]",
            "the nearest value is \"Ready\"",
        ),
        (
            "path: [status, conditions, '[type=Synced]', status]",
            "the values there include [\"Ready\"]",
        ),
        (
            "path: [status, conditions], valueFrom: [stauts]",
            "the nearest key is \"status\"",
        ),
        ("path: [status, conditions, status]", "that is a list"),
        ("path: [metadata, annotations, json, a]", "`fromJSON(x)`"),
    ] {
        let said = cli(&["render", "--explain", &with_gauge(block)], CART).err;
        assert!(said.contains(has), "{block}: {said}");
    }
}

#[test]
fn render_compares_with_expected_samples_in_any_order_and_spelling() {
    let kind = r#"customresource_kind="Cart", customresource_version="v1",customresource_group="g.io""#;
    let compare = |expected: &str| {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, expected).unwrap();
        cli(
            &[
                "render",
                &with_gauge("path: [spec, replicas]"),
                "--expect",
                file.path().to_str().unwrap(),
            ],
            CART,
        )
    };
    let same = compare(&format!(
        "\u{feff}# A comment\r\n\r\nkube_customresource_m{{name=\"c\",none=\"\",{kind}}} 2.0\r\n"
    ));
    assert_eq!((same.code, &*same.out, &*same.err), (0, "", ""));
    let other =
        compare(&format!("kube_customresource_m{{name=\"c\",{kind}}} 3\nmore 1\n"));
    let ends: Vec<_> = other
        .out
        .lines()
        .map(|line| (&line[..5], line.rsplit(' ').next().unwrap()))
        .collect();
    assert_eq!(
        (other.code, ends),
        (1, vec![("-kube", "3"), ("+kube", "2"), ("-more", "1")])
    );
    assert_eq!(compare("").code, 1);
    let bad = compare("a{b=c} 1\n");
    assert!(bad.code == 2 && bad.err.contains("line 1 is not a sample"), "{}", bad.err);
}

#[test]
fn an_allowlist_takes_globs_and_a_large_config_needs_no_flag() {
    let rendered =
        cli(&["render", "--metric-labels-allowlist=carts=[example.com/*]"], CART).ok();
    assert_eq!(
        Metrics::parse(&rendered)
            .count("kube_customresource_labels label_example_com_team=web label_other="),
        1
    );
    let file = tempfile::NamedTempFile::new().unwrap();
    let filler = "  - {name: [metadata, name], value: [spec, size]}\n".repeat(130_000);
    std::fs::write(
        &file,
        format!("spec: {{resources: [{{gvk: g.io/Cart, standardMetrics: true}}]}}\nx-more:\n{filler}"),
    )
    .unwrap();
    assert!(filler.len() > 6_000_000);
    cli(&["validate", file.path().to_str().unwrap()], "").ok();
}

#[test]
fn the_limits_are_for_each_watch_of_an_object_in_render_as_in_the_server() {
    let (plane, ns) = (shared(), "two-entries");
    plane.namespaces([ns]);
    let carts = Kind::new(plane, ns, "Cart");
    let object = carts.create(ns, "cart", json!({"spec": {"size": 1}})).to_string();
    carts.await_cache(ns, "cart");
    for (more, series) in
        [("", 0), ("labelSelector: '!x'", 2), ("namespaces: [two-entries]", 2)]
    {
        let sized = crate::configs::sized;
        let config =
            crate::configs::inline(&[&sized(&carts, "a", ""), &sized(&carts, "b", more)]);
        let flags = [&config, "--max-object-series=1"];
        let rendered =
            Metrics::parse(&cli(&[&["render"], &flags[..]].concat(), &object).ok());
        assert_eq!(
            Exporter::start(plane, &flags).scrape().differences(&rendered),
            [""; 0]
        );
        assert_eq!(rendered.0.len(), series);
    }
}

#[test]
fn whatever_generate_prints_validate_accepts() {
    let words = [
        "状态",
        "原因",
        "name",
        "columns",
        "*",
        "a[0]",
        "__x",
        "1st",
        "A b",
        "a_b",
        "status.x",
        "[k=v]",
        "[x]",
        "customresource_kind",
        "true",
        "é",
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    let crd = |number: usize| {
        let mut word = || words[rng.usize(..words.len())];
        let schemas = [
            json!({"type": "integer"}),
            json!({"enum": [word(), word()]}),
            json!({"type": "string"}),
        ];
        let status: Value = (0..6).map(|at| (word(), schemas[at % 3].clone())).collect();
        let column = |kind| json!({"name": word(), "type": kind, "jsonPath": format!(".status['{}']", word())});
        let version = json!({"name": "v1", "served": true, "additionalPrinterColumns": (["string", "string", "string", "integer"].map(column)),
            "schema": {"openAPIV3Schema": {"properties": {"status": {"properties": status}}}}});
        let (group, kind) = [
            ("g.io", "Cart"),
            ("cr.io", "StateMetrics"),
            ("kube.io", "Customresource"),
            ("3d.io", "X"),
        ][number % 4];
        json!({"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
            "spec": {"group": group, "names": {"kind": kind, "plural": "things"}, "versions": [version]}})
        .to_string()
    };
    let config = cli(&["generate"], &(0..60).map(crd).collect::<String>()).ok();
    assert!(config.matches("each:").count() > 100);
    let ran = cli(&["validate", "/dev/stdin"], &config);
    assert_eq!((ran.code, &*ran.err), (0, ""));
}

#[test]
fn generate_tells_of_a_missing_schema_and_keeps_a_revision_apart() {
    let column = |name: &str, field: &str| json!({"name": name, "type": "string", "jsonPath": format!(".status.{field}")});
    let columns =
        [column("状态", "state"), column("原因", "cause"), column("Revision", "applied")];
    let crd = json!({"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "spec": {"group": "g.io",
        "names": {"kind": "Cart", "plural": "carts"}, "versions": [{"name": "v1", "served": true, "additionalPrinterColumns": columns}]}});
    let generated = cli(&["generate"], &crd.to_string());
    assert!(generated.err.contains("Cart has no schema"), "{}", generated.err);
    let object = "{apiVersion: g.io/v1, kind: Cart, metadata: {name: c}, status: {state: a, cause: b, applied: c0ffee}}";
    let config = format!("--custom-resource-state-config={}", generated.out);
    let metrics = Metrics::parse(&cli(&["render", &config], object).ok());
    assert_eq!(metrics.count("g_cart_columns state=a cause=b revision="), 1);
    assert_eq!(metrics.count("g_cart_changing_columns revision=c0ffee state="), 1);
}
