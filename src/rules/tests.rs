//! What the rules give, as tables. `kube_state_metrics` holds the compatibility rules.

mod advice;
mod expressions;
mod hints;
mod kube_state_metrics;
mod library;
mod property;
mod standard;

use super::*;
use crate::config::Sources;
use crate::kind::{Gvk, Kind};

fn cart() -> Kind {
    Kind { gvk: Gvk::new("g", "v1", "Cart"), plural: "carts".into(), namespaced: true }
}

/// Compiles one resource, given as the inside of a YAML flow map.
fn compile(resource: &str, options: &Options) -> Rules {
    let text = format!(
        "spec: {{resources: [{{groupVersionKind: {{group: g, kind: Cart}}, {resource}}}]}}"
    );
    let sources = Sources { inline: vec![text], limit: 1 << 20, ..Sources::default() };
    let config = sources.load().unwrap();
    Compiler::new(options)
        .compile(&cart(), &Metrics::of(config.resources.iter().map(|entry| &**entry)))
}

fn json(yaml: &str) -> String {
    serde_saphyr::from_str::<serde_json::Value>(yaml).unwrap().to_string()
}

fn text_of(rules: &Rules, row: &Row) -> String {
    let mut text = Vec::new();
    for (at, family) in rules.layout.families.iter().enumerate() {
        row.family(at).visit(&mut Scratch::default(), |_, rest| {
            family.write_sample(&mut text, rest)
        });
    }
    String::from_utf8(text).unwrap()
}

/// The samples, each as `name a=b c=d VALUE` with sorted labels, and the problems. The
/// kind's own labels are left out unless they were overridden.
fn evaluate(rules: &Rules, json: &str) -> (Vec<String>, Vec<String>) {
    let mut problems = Vec::new();
    let object = rules.projection().parse(json.as_bytes()).unwrap();
    let text = text_of(
        rules,
        &rules.evaluate(&object, &mut |problem| problems.push(problem.to_string())),
    );
    let own =
        labels::kind_labels(&cart().gvk).map(|(name, value)| format!("{name}={value}"));
    let sample = |line: &str| {
        let (name, rest) = line.split_once('{').unwrap();
        let (labels, value) = rest.rsplit_once("} ").unwrap();
        let mut labels: Vec<_> =
            labels.split("\",").map(|label| label.replace('"', "")).collect();
        labels.retain(|label| !label.is_empty() && !own.contains(label));
        labels.sort();
        [
            vec![name.trim_start_matches("kube_customresource_").to_string()],
            labels,
            vec![value.into()],
        ]
        .concat()
        .join(" ")
    };
    let mut samples: Vec<_> = text.lines().map(sample).collect();
    samples.sort();
    (samples, problems)
}

#[test]
fn an_object_past_a_limit_has_no_series_at_all() {
    let metrics = "metrics: [{name: a, each: {type: Gauge, gauge: {path: [one]}}},
        {name: b, each: {type: Info, info: {path: [many], labelsFromPath: {v: []}}}}]";
    let rules = compile(
        metrics,
        &Options {
            limits: Limits { series: 4, bytes: 1000, values: 200, steps: 0 },
            ..Options::default()
        },
    );
    let deep = format!("{}{}", "[".repeat(5000), "]".repeat(5000));
    assert_eq!(
        evaluate(
            &rules,
            &format!(r#"{{"one": 1, "many": [1, 2, 3, 3], "unread": {deep}}}"#)
        )
        .0
        .len(),
        4
    );
    for (many, refusal) in [
        ("[1, 2, 3, 4]".into(), Refusal::Series(4)),
        (format!("{:?}", "x".repeat(1000)), Refusal::Bytes(1000)),
        (deep, Refusal::Depth),
        (format!("{:?}", vec![vec![1; 9]; 20]), Refusal::Values(200)),
    ] {
        let outcome = evaluate(&rules, &format!(r#"{{"one": 1, "many": {many}}}"#));
        assert_eq!(outcome, (vec![], vec![Omission::Refused(refusal).to_string()]));
    }
}

#[test]
fn an_object_with_too_many_values_is_still_known_by_its_name() {
    let options = Options {
        limits: Limits { values: 20, ..Limits::default() },
        ..Options::default()
    };
    let rules = compile(
        "metrics: [{name: a, each: {type: Info, info: {labelsFromPath: {all: []}}}}]",
        &options,
    );
    let many: serde_json::Value = (0..1000).map(|n| (n.to_string(), [n])).collect();
    let metadata = serde_json::json!({"labels": many, "name": "n", "namespace": "s", "resourceVersion": "7", "uid": "u"});
    let json = serde_json::json!({"": 1, "data": many, "metadata": metadata}).to_string();
    let object = rules.projection().parse(json.as_bytes()).unwrap();
    assert_eq!(
        ["name", "namespace", "resourceVersion", "uid"].map(|field| object.meta(field)),
        ["n", "s", "7", "u"]
    );
    assert!(format!("{object:?}").len() < 1000, "{object:?}");
    assert!(rules.evaluate(&object, &mut |_| {}).is_refused());
}

#[test]
fn only_labels_that_cannot_be_overridden_tell_objects_apart() {
    let both = "n: [metadata, name], ns: [metadata, namespace]";
    for (labels, element_labels, apart, marked) in [
        (both, "", true, true),
        (both, "'label_*': [x]", true, true),
        ("n: [metadata, name]", "", false, true),
        (both, "ns: [x]", false, true),
        (both, "'*': [x]", false, false),
        (&format!("{both}, '*': [x]"), "", true, false),
        (&format!("{both}, customresource_kind: [x]"), "", true, false),
    ] {
        let each =
            format!("{{type: Gauge, gauge: {{labelsFromPath: {{{element_labels}}}}}}}");
        let rules = compile(
            &format!(
                "labelsFromPath: {{{labels}}}, metrics: [{{name: m, each: {each}}}]"
            ),
            &Options::default(),
        );
        let family = &rules.layout.families[0];
        assert_eq!(
            (family.identity.is_some(), family.names_its_kind),
            (apart, marked),
            "{labels}; {element_labels}"
        );
    }
}

#[test]
fn the_filter_matches_anywhere_in_a_name_and_may_look_around() {
    let regexes = |text| vec![fancy_regex::Regex::new(text).unwrap()];
    let names = |filter| {
        let rules =
            compile("standardMetrics: true", &Options { filter, ..Options::default() });
        rules
            .layout
            .families
            .iter()
            .map(|family| family.name[20..].to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        names(Filter { allow: regexes(r"_condition(?!_\w)"), deny: vec![] }),
        ["status_condition"]
    );
    assert_eq!(
        names(Filter { allow: vec![], deny: regexes("(?i)STATUS|tion") }),
        ["created", "health", "info", "owner"]
    );
}
