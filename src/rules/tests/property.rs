use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use serde_json::{Value as Json, json};

use super::*;

const KEYS: [&str; 10] =
    ["a", "b", "0", "a=1", "a.b", "a_b", "1x", "__name__", "", "é\"\n"];

fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

fn value(rng: &mut Rng, depth: u32) -> Json {
    match rng.u32(..if depth == 0 { 1 } else { 4 }) {
        0 => {
            let scalars = json!([
                null,
                true,
                1,
                -0.5,
                1e300,
                "",
                "1",
                "a",
                "1Ki",
                "NaN",
                "1e-999999999",
                "\\\"\n\u{0}}, ☃"
            ]);
            pick(rng, scalars.as_array().unwrap())
        }
        1 => (0..rng.u8(..4)).map(|_| value(rng, depth - 1)).collect(),
        _ => (0..rng.u8(..7)).map(|_| (key(rng), value(rng, depth - 1))).collect(),
    }
}

fn key(rng: &mut Rng) -> &'static str {
    let among = if rng.bool() { 2 } else { KEYS.len() };
    pick(rng, &KEYS[..among])
}

fn path(rng: &mut Rng) -> Json {
    let segments = ["a", "a", "b", "b", "0", "-1", "a=1", "[a=1]", "[b=a]", "status"];
    (0..rng.u8(..3)).map(|_| pick(rng, &segments)).collect()
}

fn labels(rng: &mut Rng) -> Json {
    (0..rng.u8(..3))
        .map(|_| {
            (pick(rng, &["a", "b", "a.b", "*", "a_*", "customresource_kind"]), path(rng))
        })
        .collect()
}

fn metric(rng: &mut Rng) -> Json {
    let kind = pick(rng, &["gauge", "info", "stateSet"]);
    let mut block = json!({
        "path": path(rng), "valueFrom": path(rng), "labelsFromPath": labels(rng), "nilIsZero": rng.bool(),
        "labelFromKey": pick(rng, &["", "a", "k"]), "labelName": pick(rng, &["a", "s"]), "list": ["a", "", "1", "a"],
    });
    if rng.u8(..4) == 0 {
        let sources = [
            "self.a",
            "self.a.b",
            "has(self.b.a) ? self.b : self.a.a",
            "self.a.map(x, {'a': x})",
            "self.b['0']",
            "size(self.a.a)",
        ];
        block["labelsFromExpr"] =
            json!({"e": pick(rng, &["item.a", "has(item.b)", "self.b.b", "item"])});
        if rng.bool() {
            (block["path"], block["expr"]) = (Json::Null, pick(rng, &sources).into());
        }
    }
    let common =
        pick(rng, &[json!({}), json!({"a": ""}), json!({"a": "1", "c": "\"\n"})]);
    json!({"name": pick(rng, &["m", "n", "info"]), "commonLabels": common, "labelsFromPath": labels(rng), "each": {"type": kind, kind: block}})
}

fn expression(rng: &mut Rng, depth: u32) -> String {
    let part = |rng: &mut Rng| {
        if depth == 0 {
            pick(rng, &["self", "self", "x", "x", "y"]).into()
        } else {
            expression(rng, depth - 1)
        }
    };
    let (a, b, c) = (part(rng), part(rng), part(rng));
    let forms = [
        "A.a",
        "A.a",
        "A.b",
        "A[0]",
        "A[-1].a",
        "A[B]",
        "A",
        "size(A)",
        "has(A.a)",
        "[A, B]",
        "[A, B][1]",
        "(A + B)",
        "(A == B)",
        "{'a': A}",
        "(has(A.b) ? B : C)",
        "A.?a.orValue(B)",
        "A.?a.or(B.?b).value()",
        "A.?b.hasValue()",
        "[?A.?a]",
        "A.map(x, B)",
        "A.map(y, B)",
        "A.filter(x, has(B.a))",
        "A.exists(y, B == C)",
        "A.?a.optMap(x, B).orValue(1)",
    ];
    pick(rng, &forms)
        .replace('A', "\0")
        .replace('B', &b)
        .replace('C', &c)
        .replace('\0', &a)
}

#[test]
fn an_expression_gives_the_same_as_one_that_is_made_to_read_everything() {
    let mut samples = 0;
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let expr = format!(
            "[self.a].map(x, [self.b].map(y, {})[0])[0]",
            expression(rng, 1 + seed as u32 % 2)
        );
        let [narrow, wide] =
            [expr.clone(), format!("self == self ? {expr} : 0")].map(|expr| {
                let each =
                    json!({"type": "Info", "info": {"labelsFromExpr": {"v": expr}}});
                compile(
                    &format!("metrics: [{{name: m, each: {each}}}]"),
                    &Options::default(),
                )
            });
        for _ in 0..40 {
            let object = json!({"a": value(rng, 4), "b": value(rng, 4)}).to_string();
            let [narrow, wide] = [&narrow, &wide].map(|rules| {
                text_of(
                    rules,
                    &rules.evaluate(
                        &rules.projection().parse(object.as_bytes()).unwrap(),
                        &mut |_| {},
                    ),
                )
            });
            assert_eq!(narrow, wide, "{expr} on {object}");
            samples += wide.lines().count();
        }
    }
    assert!(
        samples > 1000,
        "the generators give too few samples to show anything: {samples}"
    );
}

/// Reads a sample by the format's grammar, and returns what identifies its series.
fn series(line: &str) -> (String, BTreeMap<String, String>) {
    let (name, mut rest) = line.split_once('{').unwrap();
    let mut labels = BTreeMap::new();
    while !rest.starts_with('}') {
        let (label, after) = rest.split_once("=\"").unwrap();
        let valid = label.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            && !label.starts_with("__");
        assert!(valid && label.starts_with(|c: char| !c.is_ascii_digit()), "{line}");
        let mut escaped = false;
        let end = after.find(|c| {
            assert!(!escaped || "\\\"n".contains(c), "{line}");
            let ends = c == '"' && !escaped;
            escaped = c == '\\' && !escaped;
            ends
        });
        let (value, after) = after.split_at(end.unwrap());
        assert!(labels.insert(label.to_string(), value.to_string()).is_none(), "{line}");
        rest = after.strip_prefix("\",").unwrap_or(&after[1..]);
    }
    rest.strip_prefix("} ").unwrap().parse::<f64>().unwrap();
    labels.retain(|_, value| !value.is_empty());
    (name.into(), labels)
}

#[test]
fn any_object_under_any_config_gives_valid_distinct_series_whatever_is_projected() {
    let mut samples = 0;
    let options = Options {
        labels: "*=[*]".parse().unwrap(),
        annotations: "*=[a]".parse().unwrap(),
        ..Options::default()
    };
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let metrics: Json = (0..3).map(|_| metric(rng)).collect();
        let rules = compile(
            &format!(
                "standardMetrics: true, labelsFromPath: {}, metrics: {metrics}",
                labels(rng)
            ),
            &options,
        );
        for _ in 0..10 {
            let condition = json!({"type": value(rng, 0), "status": value(rng, 1), "reason": value(rng, 0)});
            let object = json!({
                "a": value(rng, 3), "b": value(rng, 3), "status": {"conditions": [condition, condition], "phase": value(rng, 1)},
                "metadata": {"name": "x", "labels": value(rng, 2), "annotations": value(rng, 2), "ownerReferences": value(rng, 2)},
            })
            .to_string();
            let [projected, whole] =
                [rules.projection(), &Projection::everything()].map(|projection| {
                    rules.evaluate(
                        &projection.parse(object.as_bytes()).unwrap(),
                        &mut |_| {},
                    )
                });
            let text = text_of(&rules, &projected);
            assert_eq!(
                text,
                text_of(&rules, &whole),
                "seed {seed}: {metrics} on {object}"
            );
            assert_eq!(
                text.lines().map(series).collect::<BTreeSet<_>>().len(),
                projected.series(),
                "seed {seed}: {text}"
            );
            samples += projected.series();
        }
    }
    assert!(
        samples > 20_000,
        "the generators give too few samples to show anything: {samples}"
    );
}
