//! What would be a wrong number is reported, and following the advice gives the right one.

use super::*;

/// The sample of a gauge with this block, or else what is said in its place.
fn outcome(block: &str) -> String {
    let rules = compile(
        &format!(
            "labelsFromPath: {{name: [metadata, name]}}, metrics: [{{name: m, each: {{type: Gauge, gauge: {{{block}}}}}}}]"
        ),
        &Options::default(),
    );
    let object = "{metadata: {labels: {a: b}}, spec: {old: v1.9.0, new: v1.10.0, sizes: [1Gi, 2Gi], every: 90m,
        items: [{name: a, ready: true, seen: '1970-01-01T00:01:00Z'}, {name: b, seen: '1970-01-01T00:01:00Z'}, {name: c, size: 3}]}}";
    let (samples, said) = evaluate(&rules, &json(object));
    if said.is_empty() { samples.join("; ") } else { said.join("; ") }
}

fn result(expression: &str) -> String {
    outcome(&format!("expr: {}", serde_json::json!(expression)))
}

/// Each answer is that of Go's `regexp`.
#[test]
fn a_pattern_is_read_as_re2_reads_it() {
    #[rustfmt::skip]
    let cases = [
        (r"\<a\>", "<a>", 1), (r"\<a", " a", 0), (r"^[a&&b]$", "&", 1), (r"^[a~~b]$", "~", 1), (r"^[+--]$", ",", 1),
        (r"^\Qa.b\E+$", "a.bb", 1), (r"^\Qa.b", "axb", 0), (r"^a{$", "a{", 1), (r"^a{,2}$", "a{,2}", 1), (r"^a{2}$", "aa", 1),
        (r"^{x}$", "{x}", 1), (r"^[[]$", "[", 1), (r"^[]a]$", "]", 1), (r"^[a[b]]$", "[]", 1), (r"^[^[:alpha:]]$", "1", 1),
        (r"^[\w-.]+$", "a-.", 1), (r"^\101\x42\x{43}$", "ABC", 1), (r"^\w$", "é", 0), (r"^a\_$", "a_", 1), (r"a\b{end}", "a", 0),
    ];
    for (pattern, text, expected) in cases {
        assert_eq!(
            result(&format!("'{text}'.matches(r'{pattern}')")),
            format!("m {expected}"),
            "{pattern}"
        );
    }
}

#[test]
fn a_search_gives_what_cel_go_gives() {
    #[rustfmt::skip]
    let cases = [
        ("'ab'.indexOf('b', 2)", -1), ("''.indexOf('a', 0)", -1), ("'ab'.indexOf('', 9)", 9), ("'éaéa'.indexOf('a', 2)", 3),
        ("'ab'.lastIndexOf('a', 2)", -1), ("'éaéa'.lastIndexOf('éa', 1)", 0), ("'aaa'.lastIndexOf('aa', 2)", 1), ("''.lastIndexOf('a')", -1),
    ];
    for (expression, expected) in cases {
        assert_eq!(result(expression), format!("m {expected}"), "{expression}");
    }
}

#[test]
fn what_would_be_a_wrong_number_is_reported_and_the_advice_gives_the_right_one() {
    #[rustfmt::skip]
    let cases = [
        ("path: [spec, items, 0]", "fields ready, seen; name one, as in `valueFrom: [ready]`", "path: [spec, items, 0], valueFrom: [ready]", "m 1"),
        ("path: [spec, items, '[name=b]']", "`valueFrom: [seen]`", "path: [spec, items, '[name=b]'], valueFrom: [seen]", "m 60"),
        ("expr: self.spec.old < self.spec.new", "`int(x.split(\".\")[1])`", "expr: 'int(self.spec.old.split(\".\")[1]) < int(self.spec.new.split(\".\")[1])'", "m 1"),
        ("expr: '\"10%\" < \"9%\"'", "letter by letter", "expr: '\"8%\" < \"9%\"'", "m 1"),
        ("expr: 'size([self.spec.old, self.spec.new].sort())'", "letter by letter", "expr: 'size([\"pod-10\", \"pod-9\"].sort())'", "m 2"),
        ("expr: '\"10\" < \"9\"'", "`quantity()` around each", "expr: 'quantity(\"10\") < quantity(\"9\")'", "m 0"),
        ("expr: '\"10h\" < \"9h\"'", "`duration()` around each", "expr: 'duration(\"10h\") < duration(\"9h\")'", "m 0"),
        ("expr: self.spec.sizes.sum()", "`.map(x, quantity(x)).sum()`", "expr: 'self.spec.sizes.map(x, quantity(x)).sum()'", "m 3221225472"),
        ("expr: self.metadata.labels.max()", "`m.map(key, m[key])`", "expr: 'size(self.metadata.labels.map(key, self.metadata.labels[key]).max())'", "m 1"),
        ("expr: 'quantity(\"1500m\").asInteger()'", "`asApproximateFloat`", "expr: 'quantity(\"1500m\").asApproximateFloat()'", "m 1.5"),
    ];
    for (wrong, advice, right, sample) in cases {
        assert!(outcome(wrong).contains(advice), "{wrong}: {}", outcome(wrong));
        assert_eq!(outcome(right), sample, "{right}");
    }
    assert_eq!(outcome("path: [spec, items, 2]"), "m 3");
    assert_eq!(result("'2026-01-01T00:00:00.45Z' < '2026-01-01T00:00:00.5Z'"), "m 1");
}

#[test]
fn every_hint_for_an_unknown_function_runs() {
    let names = "len isEmpty lower upper any every find includes first last keys values float parseInt str unique avg greatest json";
    assert_eq!(names.split(' ').count(), crate::config::hints::FUNCTIONS.len());
    for name in names.split(' ') {
        let hint = crate::config::hints::function(name, []);
        for code in hint
            .split('`')
            .skip(1)
            .step_by(2)
            .filter(|code| code.contains(['(', '[', ' ']))
        {
            let code = code
                .replace("test", "name > 0")
                .replace("value in", "1 in")
                .replace("text", "'1'")
                .replace("a, b", "1, 2");
            let runs_on =
                |x: &str| result(&format!("[{x}].map(x, {code}).size()")) == "m 1";
            assert!(
                ["[1, 2]", "'1'", "{'a': 1}"].into_iter().any(runs_on),
                "{name}: {code}"
            );
        }
    }
}

#[test]
fn a_wildcard_is_reported_wherever_it_stands_and_the_advice_for_a_label_works() {
    let warnings = |labels: &str| {
        let text = format!(
            "spec: {{resources: [{{gvk: g/Cart, standardMetrics: true, labelsFromPath: {{{labels}}}}}]}}"
        );
        format!(
            "{:?}",
            Sources { inline: vec![text], limit: 1 << 20, ..Sources::default() }
                .load()
                .unwrap()
                .warnings
        )
    };
    for path in [
        "a: [spec, items, '*', name]",
        "'*': [metadata, labels, example.com/*]",
        "a: [spec, items, '[name=a*]', name]",
    ] {
        assert!(warnings(path).contains("labelsFromExpr"), "{path}");
    }
    let advised = r#"expr: '1', labelsFromExpr: {names: 'self.spec.items.map(x, x.name).join(",")'}"#;
    assert_eq!(outcome(advised), "m names=a,b,c 1");
    assert_eq!(outcome(r#"path: [metadata], valueFrom: [none], nilIsZero: true, labelsFromPath: {"*": [labels]}"#).split("; ").next(), Some("m a=b 0"));
}

#[test]
fn an_allowlist_names_kinds_by_patterns_too() {
    for (resource, is_named) in
        [("g/*", true), ("*.g", true), ("g/Cart", true), ("cart*", true), ("h/*", false)]
    {
        let allowlist: options::Allowlist = format!("{resource}=[a]").parse().unwrap();
        assert_eq!(
            (allowlist.keys(&cart()).len(), allowlist.unmatched(&[&cart()]).count()),
            (is_named.into(), (!is_named).into())
        );
    }
}
