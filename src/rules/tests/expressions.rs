use super::*;

const OBJECT: &str = "
    metadata: {name: a, generation: 2, labels: {b: '1', a: '2'}, creationTimestamp: '1970-01-01T00:01:00Z'}
    spec: {interval: 1m30s, image: 'repo/app:1.2', none: null}
    status: {observedGeneration: 2, parents: [
        {name: p, conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'False'}]},
        {name: q, conditions: [{type: Accepted, status: 'False'}]}]}";

fn rules(kind: &str, block: &str) -> Rules {
    compile(
        &format!("metrics: [{{name: m, each: {{type: {kind}, {kind}: {{{block}}}}}}}]"),
        &Options::default(),
    )
}

#[test]
fn a_result_is_treated_as_the_value_at_a_path() {
    let nested = r#"expr: 'self.status.parents.map(p, p.conditions.map(c, {"parent": p.name, "type": c.type, "status": c.status})).flatten()',
        valueFrom: [status], labelsFromPath: {parent: [parent], type: [type]}"#;
    #[rustfmt::skip]
    let cases = [
        ("gauge", "expr: size(self.status.parents)", &["m 2"][..]),
        ("gauge", "expr: self.metadata.generation == self.status.observedGeneration", &["m 1"]),
        ("stateSet", r#"expr: 'has(self.status.phase) ? self.status.phase : "Unknown"', labelName: s, list: [Unknown]"#, &["m s=Unknown 1"]),
        ("gauge", nested, &["m parent=p type=Accepted 1", "m parent=p type=Programmed 0", "m parent=q type=Accepted 0"]),
        ("gauge", "expr: '\"2Ki\"'", &["m 2048"]),
        ("gauge", "expr: duration(self.spec.interval)", &["m 90"]),
        ("gauge", "expr: timestamp(self.metadata.creationTimestamp) + duration('1s')", &["m 61"]),
        ("gauge", "expr: 'self.?spec.?replicas.orValue(1) + math.abs(-2)'", &["m 3"]),
        ("gauge", "expr: 'self.?spec.?interval'", &[]),
        ("gauge", "expr: 'optional.of(self.metadata.generation).optMap(g, g + size(self.status.parents))'", &["m 4"]),
        ("gauge", "expr: 'self.status.?observedGeneration.optFlatMap(g, self.metadata.?generation)'", &["m 2"]),
        ("gauge", "expr: 'size(self[\"status\"].parents[self.metadata.generation - 2].conditions)'", &["m 2"]),
        ("gauge", "expr: 'self.metadata.labels[self.metadata.name]'", &["m 2"]),
        ("gauge", "expr: 'self.status.parents[?1].conditions[?0].status.orValue(\"True\")'", &["m 0"]),
        ("gauge", "expr: has(self.spec.none)", &["m 0"]),
        ("gauge", "expr: has(self.nothing.at.all)", &["m 0"]),
        ("gauge", "expr: has(self.metadata.labels.a)", &["m 1"]),
        ("gauge", "expr: 'self.spec.image.matches(\"^repo\") && self.status.parents.exists(p, p.name == \"q\")'", &["m 1"]),
        ("gauge", "expr: self.metadata.labels, labelFromKey: k", &["m k=a 2", "m k=b 1"]),
        ("gauge", "expr: self.status.missing, nilIsZero: true", &["m 0"]),
        ("info", r#"labelsFromExpr: {tag: 'self.spec.image.split(":")[1]', keys: 'self.metadata.labels.map(k, k).join("+")'}"#, &["m keys=a+b tag=1.2 1"]),
        ("info", "path: [status, parents], labelsFromExpr: {n: size(item.conditions), p: item.name + self.metadata.name}", &["m n=1 p=qa 1", "m n=2 p=pa 1"]),
        ("info", "path: [metadata, labels], labelFromKey: k, labelsFromExpr: {v: item}", &["m k=a v=2 1", "m k=b v=1 1"]),
        ("gauge", "path: [metadata, labels], labelsFromExpr: {v: item}", &["m v=1 1", "m v=2 2"]),
        ("info", "labelsFromExpr: {'l_*': self.metadata.labels, none: self.nothing}", &["m l_a=2 l_b=1 1"]),
    ];
    for (kind, block, expected) in cases {
        let (samples, problems) = evaluate(&rules(kind, block), &json(OBJECT));
        assert_eq!(samples, expected, "{block}: {problems:?}");
        assert_eq!(
            problems.is_empty(),
            !block.ends_with("?interval'"),
            "{block}: {problems:?}"
        );
    }
}

#[test]
fn an_absent_field_is_quiet_and_another_error_is_reported_without_the_value() {
    let outcome =
        |expr: &str| evaluate(&rules("gauge", &format!("expr: '{expr}'")), &json(OBJECT));
    for expr in [
        "size(self.nothing.at.all)",
        "self.spec.none + 1",
        "self.status.parents[5]",
        "self.spec.image.tag",
        "self.?nothing",
        "self.status.parents.map(p, p.name + self.nothing)",
        "self.status.parents.filter(p, p.name == \"z\")[0].name",
        "self.metadata.labels[\"c\"]",
    ] {
        assert_eq!(outcome(expr), (vec![], vec![]), "{expr}");
    }
    for expr in [
        "int(self.spec.image)",
        "self.spec.image + 1",
        "self.spec.image > 1",
        "self.metadata.generation / 0",
    ] {
        let (samples, problems) = outcome(expr);
        assert!(
            samples.is_empty() && problems.len() == 1 && !problems[0].contains("repo"),
            "{expr}: {problems:?}"
        );
    }
}

#[test]
fn work_past_the_limit_is_cut_even_where_errors_are_swallowed() {
    let object = serde_json::json!({"a": vec![1; 20_000], "text": "x".repeat(1 << 20), "few": vec![1; 40]})
        .to_string();
    for expr in [
        "self.a.map(x, self.a.map(y, self.a.map(z, 1)))",
        "self.a.all(x, self.a.all(y, true)) || true",
        "self.a.exists(x, self.a != self.a)",
        "self.a.map(x, self.text)",
        "self.a.filter(x, self.text.contains(\"y\"))",
        "self.a.filter(x, self.text.matches(\"y+\"))",
        "self.a.filter(x, 2 in self.a)",
        "self.text.matches(\"x.{253}y\")",
        "size(self.a.map(x, [{}, {}, {}, {}, {}, {}, {}, {}]))",
        "size(self.text.split(\"\"))",
        "self.a.filter(x, size(self.text) > 0)",
        "self.a.filter(x, self.?a.hasValue())",
        "self.few.map(x, self.text + self.text)",
        "self.?few.optMap(few, self.a.map(x, self.a.map(y, 1)))",
        "optional.of(self.a.map(x, self.a.map(y, 1))).optFlatMap(x, optional.of(1))",
        "[optional.of({\"b\": self.a})].map(o, self.a.map(x, o[\"b\"].hasValue()))",
        "self.a.map(x, optional.of(1).optFlatMap(y, self).few[0])",
        "self.text.replace(\"\", \"0123456789012345678901234567890123456789\")",
    ] {
        let outcome = evaluate(&rules("gauge", &format!("expr: '{expr}'")), &object);
        assert_eq!(
            outcome,
            (vec![], vec![Omission::Refused(Refusal::Steps).to_string()]),
            "{expr}"
        );
    }
    assert_eq!(
        evaluate(&rules("gauge", "expr: 'size(self.a.filter(x, x > 0))'"), &object).0,
        ["m 20000"]
    );
    let deep = format!(r#"{{"a": {}{}, "b": 1}}"#, "[".repeat(5000), "]".repeat(5000));
    assert_eq!(
        evaluate(&rules("gauge", "expr: 'self.a == []'"), &deep).1,
        [Omission::Refused(Refusal::Depth).to_string()]
    );
    for beside in [
        "size(self.a.filter(item, true))",
        "size(self.?a.orValue([]).map(self, [self]))",
        "has(self.a) ? self.b : 0",
        "self.?b.orValue(0)",
        "self[\"b\"]",
        "self[?\"b\"]",
    ] {
        assert_eq!(
            evaluate(&rules("gauge", &format!("expr: '{beside}'")), &deep).0,
            ["m 1"],
            "{beside}"
        );
    }
}

#[test]
fn what_plain_cel_would_fail_on_for_an_ordinary_object_has_its_plain_meaning() {
    #[rustfmt::skip]
    let cases = [
        ("self.status.parents[-1].name", "q"),
        ("self.status.parents[-2].conditions[-1].type", "Programmed"),
        ("self.status.parents[?-3].name.orValue(\"none\")", "none"),
        ("self.nothing.?phase.orValue(\"none\")", "none"),
        ("has(self.status.parents[0].a.b) || has(self.spec.image.tag) || has(self.status.parents[7].name)", "false"),
        ("[self.spec.none == null, null == self.nothing.at.all, self.spec.image == null, self.spec.image != null]", "[true true false true]"),
        ("self.spec.?interval.orValue(self.nothing)", "1m30s"),
        ("self.spec.?none.orValue(self.spec.?a.or(self.?b).or(self.metadata.?name).orValue(self.nothing))", "a"),
        ("self.spec.?interval == optional.of(\"1m30s\")", "true"),
        ("[self.metadata.generation * 0.25, 3 / self.metadata.generation, -(1.0 + 2) / 2]", "[0.5 1 -1.5]"),
        ("timestamp(self.metadata.creationTimestamp) + 3600", "3660"),
        ("[math.round(self.metadata.generation), math.ceil(2.5)]", "[2 3]"),
        ("[\"0\", \"1.5h30m\", \"-.5s\", \"1s250ms\"].map(text, duration(text))", "[0 7200 -0.5 1.25]"),
        (r#"["a-1", "é", "١", "a b"].map(text, text.matches("^[\\w.-]{1,253}$"))"#, "[true false false false]"),
        (r#"[matches("é", "^.$"), "é".matches("^\\W\\B"), "a 1".matches("\\S\\s\\d\\b"), "\\w".matches("^\\\\w$")]"#, "[true true true true]"),
        ("[100.0 * ([1][0] + [0.5][0]), [2][0] - [0.5][0], [1, 2.5, 2].sort()[-1], [2, 1].sort()[0] / 2]", "[150 1.5 2.5 0]"),
        ("[self.spec[?self.nothing].orValue(7), self.spec[self.nothing] == null, has(self[self.spec[self.a]].b)]", "[7 true false]"),
        ("{\"e\": 1, \"b\": 1, \"f\": 1, \"a\": 1, \"d\": 1, \"c\": 1, \"g\": 1}.map(key, key).join()", "abcdefg"),
        ("{1: \"a\", \"1\": \"a\"}", "map[1:a]"),
    ];
    for (expr, value) in cases {
        let outcome = evaluate(
            &rules("info", &format!("labelsFromExpr: {{v: '{expr}'}}")),
            &json(OBJECT),
        );
        assert_eq!(outcome, (vec![format!("m v={value} 1")], vec![]), "{expr}");
    }
}

#[test]
fn a_failure_is_never_served_as_zero_and_says_what_it_costs() {
    #[rustfmt::skip]
    let cases = [
        ("expr: duration(self.spec.image)", &[][..], "has no sample: `duration(self.spec.image)` failed: `duration` cannot"),
        ("expr: size(self.status.parents + self.metadata.labels)", &[], "`+` cannot take list and map"),
        ("expr: 'size(self.status.parents.filter(p, p.?conditions.optMap(c, c[1].type != \"\").value()))'", &[], "an element has no `c[1].type`"),
        ("expr: '[0.5][0] / 2'", &[], "put `double()` around one"),
        ("expr: self.spec.image + 1", &[], "cannot take string and int"),
        ("expr: 'size(self.status.parents.filter(p, p.ref.kind == \"A\"))'", &[], "an element has no `p.ref.kind`"),
        ("expr: 'self.status.parents.map(p, p.conditions[1].status)'", &[], "an element has no `p.conditions[1].status`"),
        ("expr: 'self.status.parents.map(p, self.metadata.labels[p.name])'", &[], "an element has no `self.metadata.labels[…]`"),
        ("expr: '1', labelsFromExpr: {a: 1 / 0}", &["m 1"], "lacks a label: `1 / 0` failed"),
    ];
    for (block, expected, why) in cases {
        let (samples, problems) = evaluate(
            &rules("gauge", &format!("{block}, nilIsZero: true")),
            &json(OBJECT),
        );
        assert_eq!(samples, expected, "{block}");
        assert!(
            problems.len() == 1 && problems[0].contains(why),
            "{block}: {problems:?}"
        );
    }
}

#[test]
fn item_finds_what_a_path_finds() {
    let both = "labelsFromPath: {p: [name]}, labelsFromExpr: {e: item.name}";
    let object = json(
        "{a: {name: x, n: 2}, m: {k: {name: w}, l: {name: z}}, tags: {a: '1', none: null}}",
    );
    for (kind, block, expected) in [
        ("gauge", format!("path: [a], valueFrom: ['n'], {both}"), &["m e=x p=x 2"][..]),
        ("info", format!("path: [m], {both}"), &["m e=w p=w 1", "m e=z p=z 1"]),
        (
            "info",
            "labelsFromExpr: {'t_*': '{\"a\": self.tags.?a, \"b\": self.tags.?none}'}"
                .into(),
            &["m t_a=1 1"],
        ),
    ] {
        assert_eq!(evaluate(&rules(kind, &block), &object).0, expected, "{block}");
    }
}

#[test]
fn a_lookup_for_each_element_costs_the_same_however_large_the_object() {
    let entries: serde_json::Value =
        (0..3000).map(|n| (format!("name-{n}"), "x".repeat(50))).collect();
    let items: Vec<_> = (0..3000)
        .map(|n| serde_json::json!({"name": format!("name-{n}"), "kind": "Pod"}))
        .collect();
    let object =
        serde_json::json!({"items": items, "entries": entries, "spec": {"kind": "Pod"}})
            .to_string();
    for test in [
        "i.kind == self.?spec.?kind.orValue(\"\")",
        "i.name in self.entries",
        "size(self.items) == size(self.entries)",
        "self.entries[i.name] != \"\"",
        r#"i.name.matches("^[\\w-]{1,63}$")"#,
    ] {
        let count =
            rules("gauge", &format!("expr: 'size(self.items.filter(i, {test}))'"));
        assert_eq!(evaluate(&count, &object), (vec!["m 3000".into()], vec![]), "{test}");
        let label = test.replace("i.", "item.");
        let each = format!(
            "path: [items], labelsFromPath: {{n: [name]}}, labelsFromExpr: {{t: '{label}'}}"
        );
        let samples = evaluate(&rules("info", &each), &object).0;
        assert_eq!(
            samples.iter().filter(|sample| sample.contains("t=true")).count(),
            3000,
            "{test}"
        );
    }
}

#[test]
fn a_loop_costs_what_it_reads_of_each_element() {
    let mut node: serde_json::Value = (0..60).map(|n| (format!("field{n}"), n)).collect();
    node["phase"] = "A".into();
    let object = serde_json::json!({"nodes": vec![node; 3000]}).to_string();
    for nodes in ["self.nodes", "self.?nodes.orValue([])"] {
        let metric = |phase| {
            format!(
                "{{name: {phase}, each: {{type: Gauge, gauge: {{expr: 'size({nodes}.filter(item, item.phase == \"{phase}\"))'}}}}}}"
            )
        };
        let rules = compile(
            &format!("metrics: [{}]", ["A", "B", "C", "D", "E"].map(metric).join(",")),
            &Options::default(),
        );
        assert_eq!(
            evaluate(&rules, &object).0,
            ["A 3000", "B 0", "C 0", "D 0", "E 0"],
            "{nodes}"
        );
    }
}
