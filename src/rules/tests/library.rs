//! The functions that come from Kubernetes, and the mistakes that must not pass in
//! silence.

use super::*;

const OBJECT: &str = r#"
    metadata: {name: a, namespace: ns, labels: {a.io/my-key: '7'}, annotations: {json: '{"w": [1.0, 2.5], "no": null}'}}
    spec: {limit: 16Gi, used: 2Gi, same: 2048Mi, cpu: 100m, plain: 3, hold: 90m, long: 48h, count: '10', nine: '9',
      at: '1970-01-01T00:00:01.25Z', sizes: [2Gi, 16Gi], numbers: [3, 0.5, 3.0], none: [], words: [b, a, b]}
    status: {phase: open, conditions: [
      {type: Ready, status: 'False', reason: First, lastTransitionTime: '2025-03-01T12:00:00Z'},
      {type: Ready, status: 'True', reason: Second}]}"#;

fn outcome(name: &str, kind: &str, block: &str) -> (String, String) {
    let metric = format!(
        "metrics: [{{name: {name}, each: {{type: {kind}, {kind}: {{{block}}}}}}}]"
    );
    let (samples, problems) =
        evaluate(&compile(&metric, &Options::default()), &json(OBJECT));
    (samples.join("; ").replace(&format!("{name} "), ""), problems.join("; "))
}

fn of_expr(expr: &str) -> (String, String) {
    outcome("m", "gauge", &format!("expr: {expr:?}"))
}

#[test]
fn quantities_lists_json_and_escapes_give_what_kubernetes_gives() {
    for (expr, value) in [
        ("quantity(self.spec.used) > quantity(self.spec.limit)", "0"),
        ("quantity(self.spec.used) / quantity(self.spec.limit)", "0.125"),
        ("quantity(self.spec.used).isLessThan(quantity(self.spec.limit))", "1"),
        ("quantity(self.spec.used).isGreaterThan(quantity('1Gi'))", "1"),
        ("quantity(self.spec.used).compareTo(quantity(self.spec.same))", "0"),
        ("quantity(self.spec.cpu).add(quantity('200m')) == quantity('300m')", "1"),
        ("quantity(self.spec.plain).sub(5).sign() + sign(quantity('1k'))", "0"),
        ("quantity(self.spec.used).asInteger()", "2147483648"),
        ("quantity(self.spec.cpu).asApproximateFloat()", "0.1"),
        ("quantity(self.spec.cpu).isInteger() || isQuantity(self.spec.long)", "0"),
        ("self.spec.numbers.sum()", "6.5"),
        ("self.spec.none.sum()", "0"),
        ("self.spec.numbers.min() + self.spec.numbers.max()", "3.5"),
        ("self.spec.none.max()", ""),
        ("self.spec.sizes.map(s, quantity(s)).max() / 1073741824.0", "16"),
        (
            "self.spec.words.distinct().join() == 'ba' && self.spec.words.min() == 'a'",
            "1",
        ),
        (
            "size([1, 1.0, '1', [1], [1], {'a': 1, 'b': 2}, {'b': 2, 'a': 1}, true].distinct())",
            "5",
        ),
        ("fromJSON(self.metadata.annotations.json).w.sum()", "3.5"),
        ("has(fromJSON(self.metadata.annotations.json).no)", "0"),
        ("self.metadata.labels.a__dot__io__slash__my__dash__key", "7"),
        ("self.metadata.labels.?a__dot__io__slash__my__dash__key.orValue(0)", "7"),
        ("has(self.metadata.__namespace__) && self.metadata.__namespace__ == 'ns'", "1"),
        ("timestamp(self.spec.at)", "1.25"),
        ("self.spec.used < self.spec.hold || self.status.phase < 'p'", "1"),
        ("self.spec.used == self.spec.limit", "0"),
        ("self.spec.absent || self.spec.other", ""),
        (
            "self.spec.plain > 5 && self.spec.plain.startsWith('a') || self.spec.absent",
            "",
        ),
    ] {
        assert_eq!(of_expr(expr), (value.into(), String::new()), "{expr}");
    }
}

#[test]
fn a_wrong_number_gives_way_to_a_message_with_the_remedy() {
    for (expr, remedy) in [
        ("self.spec.used > self.spec.limit", "put `quantity()` around each"),
        ("self.spec.used == self.spec.same", "put `quantity()` around each"),
        ("self.spec.count < self.spec.nine", "put `quantity()` around each"),
        ("self.spec.used >= '16Gi'", "put `quantity()` around each"),
        ("self.spec.long > '100h'", "put `duration()` around each"),
        ("self.spec.count == 10", "put `quantity()` around the text"),
        ("int(self.spec.count) == '10'", "put `quantity()` around the text"),
        ("quantity(self.spec.used) == '2Gi'", "put `quantity()` around the text"),
        ("self.spec.used > 5", "put `quantity()` around the text"),
        ("self.spec.sizes.max()", "put `quantity()` around each"),
        ("self.spec.sizes.sort()[0]", "put `quantity()` around each"),
        ("self.spec.sizes.sum()", "`.map(x, quantity(x)).sum()`"),
        ("double(self.spec.used)", "write `quantity(x)`"),
        ("self.spec.used.isLessThan(quantity('1'))", "put `quantity()` around the text"),
        ("self.spec.words.contains('a')", "write `value in x`"),
        ("self.spec.numbers.join()", "`.map(x, string(x)).join()`"),
        ("self.metadata.labels.sum()", "`m.map(key, m[key])`"),
        ("fromJSON(self.spec.used)", "not JSON"),
        ("self.spec.used > 5 || self.spec.absent", "failed"),
        ("self.spec.absent || self.spec.used > 5", "failed"),
        ("self.spec.absent || self.spec.used > 5 || self.spec.other", "failed"),
        ("true ? (self.spec.used > 5 && self.spec.absent ? 1 : 0) : 2", "failed"),
    ] {
        let (samples, problems) = of_expr(expr);
        assert!(
            samples.is_empty() && problems.contains(remedy),
            "{expr}: {samples} {problems}"
        );
    }
    for (name, field) in [("hold_seconds", "hold"), ("m", "long")] {
        let (samples, problems) =
            outcome(name, "gauge", &format!("path: [spec, {field}]"));
        let remedy = format!("for a duration write `expr: duration(self.spec.{field})`");
        assert!(samples.is_empty() && problems.ends_with(&remedy), "{problems}");
    }
    assert_eq!(outcome("m", "gauge", "path: [spec, cpu]"), ("0.1".into(), String::new()));
}

#[test]
fn a_condition_gives_its_status_and_the_first_of_a_type_gives_the_reason() {
    assert_eq!(
        outcome("m", "gauge", "path: [status, conditions, '[type=Ready]']").0,
        "0"
    );
    let (samples, _) =
        evaluate(&compile("standardMetrics: true", &Options::default()), &json(OBJECT));
    let reasons: Vec<_> = samples
        .iter()
        .filter(|sample| sample.starts_with("status_condition_reason"))
        .collect();
    assert_eq!(
        reasons,
        ["status_condition_reason condition=Ready name=a namespace=ns reason=First 1"]
    );
}

#[test]
fn a_state_in_another_letter_case_is_reported() {
    let (samples, problems) =
        outcome("m", "stateSet", "path: [status, phase], labelName: p, list: [Open]");
    assert!(
        samples == "p=Open 0" && problems.contains("\"Open\" in another letter case"),
        "{problems}"
    );
    assert_eq!(
        outcome("m", "stateSet", "path: [status, phase], labelName: p, list: [Paid]").1,
        ""
    );
}
