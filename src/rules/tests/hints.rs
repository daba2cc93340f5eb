//! Each hint about a config is given where it should be, and following it works.
//!
//! A line is a piece of config, and then the hint. `«a¦b»` is `a` before the hint is
//! followed, and `b` after.

use super::*;
use crate::config::{Config, Invalid, read_set};

const OBJECT: &str = "{metadata: {name: one, namespace: a, labels: {a: b}}, spec: {size: 3, share: 1.5, disk: 2Gi, every: 2h, text: '7',
    doc: '{\"a\": 1}', numbers: [1, 2], items: [{name: a, size: 1, up: true}, {name: b, size: 2}]}}";

const EXPRESSIONS: &str = r#"
«size¦self.spec.size» => the object is `self`
«object¦self».spec.size => the object is `self`
«json.decode¦fromJSON»(self.spec.doc).a => `fromJSON(x)`
«True¦true» => write `true`
self.spec.text == «Up¦"Up"» => write `"Up"`
self.spec.items.exists(i, «name¦i.name» == "a") => write `i.name`
«has(self.spec["size"])¦"size" in self.spec» => write `"key" in x`
«max(1, 2)¦[1, 2].max()» => `[a, b].max()`
«Size{a: 1}¦{"a": 1}».a => use a map
self.spec.?size«¦.orValue(0)» + 1 => add `.orValue(DEFAULT)`
self.spec.«¦?»size.orValue(0) => write `.?`
self.metadata.labels.all(k, «v, v¦self.metadata.labels[k]» == "b") => write `x[name]`
«sizee¦size»(self.spec.items) => did you mean `size`?
size(self.spec.items.filter(i, «i.up¦i.?up.orValue(false)»)) => use `.?` and `orValue`
«double¦quantity»(self.spec.disk) => write `quantity(x)`
duration("«1d¦24h»") => no unit above `h`
«self.spec.size¦double(self.spec.size)» / self.spec.share => put `double()` around
«self.spec.size % self.spec.share¦int(self.spec.size) % int(self.spec.share)» => put `int()` around each
«self.spec.share % 2¦int(self.spec.share) % 2» => put `int()` around each
size(self.spec.numbers«¦.map(x, string(x))».join()) => `.map(x, string(x)).join()`
«self.spec.numbers.contains(1)¦1 in self.spec.numbers» => write `value in x`
«self.spec.text¦quantity(self.spec.text)» == 7 => put `quantity()` around the text
«self.spec.disk¦quantity(self.spec.disk)» > 1 => put `quantity()` around the text
"#;

const GAUGES: &str = r#"
path: «spec.size¦[spec, size]» => write `[spec, size]`
path: [«spec.size¦spec, size»] => write `[spec, size]`
path: [spec, «'items[0]'¦items, 0», size] => `items, 0`
path: [spec, «'items[name=a]'¦items, "[name=a]"», size] => `items, "[name=a]"`
path: [spec, items, "«[?(@.name=='a')]¦[name=a]»", size] => write "[name=a]"
path: [spec, items, «"[0]"¦0», size] => a bare index
«path: [spec, items, "[name!=a]", size]¦expr: 'self.spec.items.filter(i, i.name != "a")[0].size'» => `expr` with `filter`
path: [spec, items«, '*', size]¦], valueFrom: [size]», labelsFromPath: {item: [name]} => put the rest in `valueFrom`
path: [spec, items], valueFrom: [size]«¦, labelsFromPath: {item: [name]}» => add a label
«path: [spec, every]¦expr: duration(self.spec.every)» => `expr: duration(self.spec.every)`
«path: [spec, size], ¦»expr: self.spec.size => remove one of them
path: [spec], «value¦valueFrom»: [size] => did you mean `valueFrom`?
expr: '1', labelsFromExpr: {a: '"b"'}«, labelsFromPath: {a: [x]}¦» => remove one of them
"#;

const METRICS: &str = r#"
name: m«¦, each: {type: Gauge, gauge: {path: [spec, size]}}» => add `each: {type: Gauge, gauge: {path: [...]}}`
name: m, each: {type: «Summary¦Gauge», gauge: {path: [spec, size]}} => use Gauge, Counter, Info or StateSet
name: m, each: {type: Gauge«¦, gauge: {path: [spec, size]}»} => add one
name: m, each: {type: Gauge, gauge: {path: [spec, size]}«, info: {}¦»} => remove it
name: m, each: {type: StateSet, stateSet: {path: [spec, text], list: ['7']«¦, labelName: state»}} => name the label
name: m, each: {type: StateSet, stateSet: {path: [spec, text], list: [«¦'7'»], labelName: state}} => name the states
name: m, «labelsFromPath: {a: [spec, text]}, each: {type: Info, info: {¦each: {type: Info, info: {labelsFromPath: {a: [spec, text]}»}} => move a `labelsFromPath` there
"#;

const RESOURCES: &str = r#"
gvk: g/Cart«¦, standardMetrics: true» => add `metrics` or `standardMetrics: true`
gvk: g/Cart, standardMetrics: true«, excludeGvk: [g/Toy]¦» => remove it
gvk: g/Cart, standardMetrics: true«, category: all¦» => remove one of them
«groupVersionKind: {kind: "*"}¦gvk: "*"», standardMetrics: true => write `gvk: "*"`
gvk: g/Cart, standardMetrics: true, namespaces: [«¦""»] => give just ""
gvk: g/Cart, standardMetrics: true, namespaces: [""«, a¦»] => remove it or them
gvk: g/Cart, standardMetrics: true, labelSelector: '«a: b¦a=b»' => write `key=value`
gvk: g/Cart, standardMetrics: true, fieldSelector: '«metadata.name is one¦metadata.name=one»' => write `field=value`
gvk: g/Cart, standardMetrics: true«, gvk: g/Cart¦» => remove one
gvk: g/Cart, metricNamePrefix: «cr_state_metrics¦shop», labelsFromPath: {name: [metadata, name]}, metrics: [{name: m, each: {type: Gauge, gauge: {expr: '1'}}}] => choose another
gvk: g/Cart, «¦labelsFromPath: {name: [metadata, name], namespace: [metadata, namespace]}, »metrics: [{name: m, each: {type: Gauge, gauge: {expr: '1'}}}] => add `name: [metadata, name]`
gvk: g/Cart, standardMetrics: true, links: [{dependsOn: self.spec.text, kind: «g/Toy¦Toy, group: g»}] => put its group in `group`
"#;

const OF_SETS: &str = r#"
«job¦task»: [spec, text] => choose another
"#;

/// What is said of a config when it is read, or else when it is run; and how many samples it gives.
fn outcome(read: Result<Config, Invalid>) -> (String, usize) {
    let config = match read {
        Ok(config) if config.warnings.is_empty() => config,
        Ok(config) => return (Invalid(config.warnings).to_string(), 0),
        Err(invalid) => return (invalid.to_string(), 0),
    };
    let metrics = Metrics::of(config.resources.iter().map(|entry| &**entry));
    let rules = Compiler::new(&Options::default()).compile(&cart(), &metrics);
    let (samples, said) = evaluate(&rules, &json(OBJECT));
    (said.join("; "), samples.len())
}

fn of_resource(resource: &str) -> Result<Config, Invalid> {
    let text = format!("spec: {{resources: [{{{resource}}}]}}");
    Sources { inline: vec![text], limit: 1 << 20, ..Sources::default() }.load()
}

fn of_metric(metric: &str) -> Result<Config, Invalid> {
    of_resource(&format!(
        "gvk: g/Cart, labelsFromPath: {{name: [metadata, name]}}, metrics: [{{{metric}}}]"
    ))
}

fn of_gauge(gauge: &str) -> Result<Config, Invalid> {
    of_metric(&format!("name: m, each: {{type: Gauge, gauge: {{{gauge}}}}}"))
}

fn of_expression(expression: &str) -> Result<Config, Invalid> {
    of_gauge(&format!("expr: {}", serde_json::json!(expression)))
}

fn of_set(label: &str) -> Result<Config, Invalid> {
    let labels = format!("labelsFromPath: {{name: [metadata, name], {label}}}");
    let metric = "{name: m, each: {type: Gauge, gauge: {expr: '1'}}}";
    read_set(
        "a",
        &format!(
            "{{resources: [{{gvk: g.example.com/Cart, {labels}, metrics: [{metric}]}}]}}"
        ),
    )
}

#[test]
fn following_a_hint_works() {
    let choice = regex::Regex::new("«(.*)¦(.*)»").unwrap();
    let mut failures = Vec::new();
    for (table, read) in [
        (EXPRESSIONS, of_expression as fn(&str) -> _),
        (GAUGES, of_gauge),
        (METRICS, of_metric),
        (RESOURCES, of_resource),
        (OF_SETS, of_set),
    ] {
        for line in table.trim().lines() {
            let (text, hint) = line.split_once(" => ").unwrap();
            let [(before, _), (after, samples)] =
                ["$1", "$2"].map(|side| outcome(read(&choice.replace(text, side))));
            if !before.contains(hint) || !after.is_empty() || samples == 0 {
                failures.push(format!("{line}\n  before: {before}\n  after: {after}"));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
