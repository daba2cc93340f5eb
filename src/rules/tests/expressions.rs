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
        assert_eq!(problems.is_empty(), !block.ends_with("?interval'"), "{block}: {problems:?}");
    }
}

#[test]
fn an_absent_field_is_quiet_and_another_error_is_reported_without_the_value() {
    let outcome = |expr: &str| evaluate(&rules("gauge", &format!("expr: '{expr}'")), &json(OBJECT));
    for expr in [
        "size(self.nothing.at.all)",
        "self.spec.none + 1",
        "self.status.parents[5]",
        "self.spec.image.tag",
        "self.?nothing",
        "self.metadata.labels[\"c\"]",
    ] {
        assert_eq!(outcome(expr), (vec![], vec![]), "{expr}");
    }
    for expr in
        ["int(self.spec.image)", "self.spec.image + 1", "self.spec.image > 1", "self.metadata.generation / 0"]
    {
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
        "self.a.filter(x, \"a\".matches(\"a+\"))",
        "self.few.map(x, self.text + self.text)",
        "self.?few.optMap(few, self.a.map(x, self.a.map(y, 1)))",
        "optional.of(self.a.map(x, self.a.map(y, 1))).optFlatMap(x, optional.of(1))",
        "[optional.of({\"b\": {\"a\": self.a, \"c\": 1}})].map(o, self.a.map(x, o.b.c))",
        "self.a.map(x, optional.of(1).optFlatMap(y, self).few[0])",
        "[optional.of([[1, self.a]])].map(o, self.a.map(x, o[0][0]))",
        "self.text.replace(\"\", \"0123456789012345678901234567890123456789\")",
    ] {
        let outcome = evaluate(&rules("gauge", &format!("expr: '{expr}'")), &object);
        assert_eq!(outcome, (vec![], vec![Problem::Refused(Refusal::Steps).to_string()]), "{expr}");
    }
    assert_eq!(evaluate(&rules("gauge", "expr: 'size(self.a.filter(x, x > 0))'"), &object).0, ["m 20000"]);
    let deep = format!(r#"{{"a": {}{}, "b": 1}}"#, "[".repeat(5000), "]".repeat(5000));
    assert_eq!(
        evaluate(&rules("gauge", "expr: size(self.a)"), &deep).1,
        [Problem::Refused(Refusal::Depth).to_string()]
    );
    for beside in ["has(self.a) ? self.b : 0", "self.?b.orValue(0)", "self[\"b\"]", "self[?\"b\"]"] {
        assert_eq!(evaluate(&rules("gauge", &format!("expr: '{beside}'")), &deep).0, ["m 1"], "{beside}");
    }
}
