//! Reads a resource's metrics: their names, labels and paths. Each gets its own copy of
//! what the resource hands down, so a metric can be read without its resource.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::yaml::{Node, Pair, Value};
use super::{Fields, Reader, lint, schema};
use crate::config::diagnostic::Position;
use crate::config::{Each, Expr, Lookup, Metric, Path, Shape, selector, star_prefix};

/// What a resource hands down to its metrics.
struct Defaults {
    prefix: String,
    common_labels: BTreeMap<String, String>,
    labels: BTreeMap<String, Lookup>,
    log_level: i64,
    condition: Option<Expr>,
}

const NAME_ADVICE: &str = "use letters, digits, `_` and `:`, and no digit first";

fn is_name(name: &str, also: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || also.contains(c))
}

/// Whether a key of one of a metric's blocks holds this word.
fn has_word(metric: Fields, block: &str, key: &str, word: &str) -> bool {
    let text = metric.get(block).and_then(|block| block.get(key)?.as_str());
    text.is_some_and(|text| text.eq_ignore_ascii_case(word))
}

impl Reader {
    /// The metrics that can be read. `condition` is the resource's `where`.
    pub fn metrics(
        &mut self,
        resource: Fields,
        condition: Option<&Expr>,
    ) -> Vec<Arc<Metric>> {
        if !self.may_afford(resource) {
            return Vec::new();
        }
        let prefix =
            self.text(resource, "metricNamePrefix").unwrap_or("kube_customresource");
        let defaults = Defaults {
            prefix: if prefix.is_empty() { String::new() } else { format!("{prefix}_") },
            common_labels: self.common_labels(resource),
            labels: self.labels(resource, &["self"]),
            log_level: self.log_level(resource),
            condition: condition.cloned(),
        };
        if !is_name(&format!("{}x", defaults.prefix), "_:") {
            let at = resource.at("metricNamePrefix");
            self.error(
                at,
                format!("this prefix cannot start a metric name; {NAME_ADVICE}"),
            );
        }
        let nodes = self.list(resource, "metrics");
        nodes.into_iter().filter_map(|node| self.metric(node, &defaults)).collect()
    }

    /// With its prefix.
    fn name(&mut self, fields: Fields, defaults: &Defaults) -> String {
        let own_name = self.text(fields, "name").unwrap_or_default();
        let (name, at) = (format!("{}{own_name}", defaults.prefix), fields.at("name"));
        // A bad prefix has its own error.
        let stand_in = if defaults.prefix.is_empty() { "" } else { "_" };
        if !is_name(&format!("{stand_in}{own_name}"), "_:") {
            self.error(at, format!("{name:?} is not a metric name; {NAME_ADVICE}"));
        } else if name.starts_with("cr_state_metrics_") {
            self.error(
                at,
                format!("{name:?} has the exporter's own prefix; choose another"),
            );
        } else if own_name.is_empty() {
            let what = format!("this metric has no `name`, so it is served as `{name}`");
            self.warn(fields.0.at, format!("{what}; give it one"));
        }
        name
    }

    fn metric(&mut self, node: &Node, defaults: &Defaults) -> Option<Arc<Metric>> {
        let fields = self.fields(node, &schema::METRIC)?;
        let mut name = self.name(fields, defaults);
        let is_counter = self.is_counter(fields);
        if is_counter && !name.ends_with("_total") {
            name += "_total";
        }
        let help = self.text(fields, "help").unwrap_or_default();
        self.helps.entry(name.clone()).or_insert_with(|| help.into());
        let mut labels = defaults.labels.clone();
        labels.extend(self.labels(fields, &["self"]));
        let level = self.log_level(fields);
        let mut metric = Metric {
            name,
            resource_labels: defaults.common_labels.clone(),
            common_labels: self.common_labels(fields),
            labels,
            quiet: if level == 0 { defaults.log_level } else { level } > 0,
            conditions: defaults
                .condition
                .clone()
                .into_iter()
                .chain(self.of_object(fields, "where"))
                .collect(),
            each: self.each(fields)?,
            is_counter,
            aggregate: None,
            confinement: None,
        };
        if fields.get("aggregate").is_some() {
            metric.aggregate = Some(self.aggregate(fields, &metric)?);
        }
        self.check_form(fields, &metric);
        self.check_own_label(fields, &metric);
        for warning in lint::metric(&metric) {
            self.warn(fields.at("name"), warning);
        }
        Some(self.shared(metric))
    }

    /// The one allocation of equal metrics.
    pub fn shared(&mut self, metric: Metric) -> Arc<Metric> {
        if let Some(equal) = self.known_metrics.get(&metric) {
            return equal.clone();
        }
        let metric = Arc::new(metric);
        self.known_metrics.insert(metric.clone());
        metric
    }

    /// Whether the metric is served as a counter.
    fn is_counter(&mut self, metric: Fields) -> bool {
        let is_one = has_word(metric, "each", "type", "counter");
        if is_one && metric.get("aggregate").is_some() {
            let why =
                "an aggregate falls when an object goes, so it is served as a gauge";
            self.warn(metric.at("aggregate"), format!("{why}; use the type Gauge"));
            return false;
        }
        is_one
    }

    fn each(&mut self, metric: Fields) -> Option<Each> {
        let Some(each) = metric.get("each") else {
            if has_word(metric, "aggregate", "op", "count") {
                let source = Lookup::Path(vec!["metadata".into(), "name".into()]);
                return Some(Each {
                    source,
                    labels: BTreeMap::new(),
                    shape: Shape::Object,
                });
            }
            self.error(
                metric.0.at,
                "this metric has no `each`; add `each: {type: Gauge, gauge: {path: [...]}}`",
            );
            return None;
        };
        let each = self.fields(each, &schema::EACH)?;
        let (kind, at) = (self.text(each, "type").unwrap_or_default(), each.at("type"));
        let blocks = [
            ("gauge", schema::GAUGE),
            ("counter", schema::GAUGE),
            ("info", schema::INFO),
            ("stateSet", schema::STATE_SET),
        ];
        // A Counter may keep the block that it had as a Gauge.
        let keeps_gauge = kind.eq_ignore_ascii_case("counter")
            && each.get("counter").is_none()
            && each.get("gauge").is_some();
        let wanted = if keeps_gauge { "gauge" } else { kind };
        let Some((key, block)) =
            blocks.iter().find(|(key, _)| key.eq_ignore_ascii_case(wanted))
        else {
            let what = match kind {
                "" => "`each` has no `type`",
                _ => &format!("unknown type `{kind}`"),
            };
            self.error(at, format!("{what}; use Gauge, Counter, Info or StateSet"));
            return None;
        };
        for (other, _) in
            blocks.iter().filter(|(other, _)| other != key && each.get(other).is_some())
        {
            self.warn(
                each.at(other),
                format!("`{other}` has no effect, since the type is {kind}; remove it"),
            );
        }
        let Some(node) = each.get(key) else {
            self.error(
                at,
                format!("the type {kind} needs a `{key}` block beside it; add one"),
            );
            return None;
        };
        let fields = self.fields(node, block)?;
        let shape = match *key {
            "gauge" | "counter" => Shape::Gauge {
                value_from: self.path(fields.get("valueFrom"), "valueFrom"),
                label_from_key: self.label_name(fields, "labelFromKey"),
                nil_is_zero: self.flag(fields, "nilIsZero", "true or false"),
            },
            "info" => {
                Shape::Info { label_from_key: self.label_name(fields, "labelFromKey") }
            }
            _ => self.state_set(fields),
        };
        if fields.get("path").is_some() && fields.get("expr").is_some() {
            self.error(
                fields.at("expr"),
                "`expr` stands in place of `path`; remove one of them",
            );
        }
        let source = match fields.get("expr") {
            Some(node) => self.expr(node, &["self"]).map(Lookup::Expr),
            None => Some(Lookup::Path(self.path(fields.get("path"), "path"))),
        };
        let labels = self.labels(fields, &["self", "item"]);
        Some(Each { source: source?, labels, shape })
    }

    fn state_set(&mut self, fields: Fields) -> Shape {
        let label_name = self.label_name(fields, "labelName").unwrap_or_else(|| {
            self.error(
                fields.0.at,
                "`stateSet` has no `labelName`; name the label that holds the state",
            );
            String::new()
        });
        let states = self.list(fields, "list").into_iter();
        let list =
            states.filter_map(|it| Some(self.scalar(it, "a state")?.into())).collect();
        let value_from = self.path(fields.get("valueFrom"), "valueFrom");
        Shape::StateSet { label_name, list, value_from }
    }

    fn log_level(&mut self, fields: Fields) -> i64 {
        let Some(node) = fields.get("errorLogV") else { return 0 };
        let level = node.as_str().and_then(|text| text.parse().ok());
        self.ok(node.at, level.ok_or("`errorLogV` must be a whole number")).unwrap_or(0)
    }

    fn path(&mut self, node: Option<&Node>, key: &str) -> Path {
        let Some(node) = node.filter(|node| !node.is_null()) else { return Path::new() };
        let Value::List(items) = &node.value else {
            let example = lint::undotted(node.as_str().unwrap_or("status.replicas"));
            self.error(node.at, format!("a path must be a list; write `{example}`"));
            return Path::new();
        };
        let mut path = Path::new();
        for item in items.iter() {
            let Some(segment) = self.scalar(item, "a path segment") else { continue };
            if segment.starts_with('[')
                && segment.ends_with(']')
                && selector(segment).is_none()
            {
                self.error(
                    item.at,
                    format!("{segment:?} selects nothing; write \"[key=value]\", or a bare index"),
                );
            }
            if let Some(warning) = lint::foreign(segment, key == "labelsFromPath") {
                self.warn(item.at, warning);
            }
            path.push(segment.into());
        }
        if let Some(warning) = lint::dotted(&path, key != "valueFrom") {
            self.warn(node.at, warning);
        }
        path
    }

    /// The expression on the whole object that a key holds.
    pub fn of_object(&mut self, fields: Fields, key: &str) -> Option<Expr> {
        self.expr(fields.get(key)?, &["self"])
    }

    fn expr(&mut self, node: &Node, variables: &[&str]) -> Option<Expr> {
        let text = if node.is_null() { "" } else { self.scalar(node, "an expression")? };
        let is_untrusted = self.origin.is_a_team();
        if is_untrusted
            && !self.may_spend(node.at, text.len(), text.matches("matches").count())
        {
            return None;
        }
        self.ok(node.at, Expr::parse(text, variables, is_untrusted))
    }

    fn map<'a>(&mut self, fields: Fields<'a>, key: &str) -> &'a [Pair] {
        let Some(node) = fields.get(key) else { return &[] };
        if !matches!(node.value, Value::Map(_)) {
            self.error(
                node.at,
                format!("`{key}` must be a map, with a label's name as each key"),
            );
        }
        node.entries()
    }

    fn check_label(&mut self, at: Position, name: &str, spelled: &str) {
        if !is_name(name, "_") || name.starts_with("__") {
            let advice =
                "use letters, digits and `_`, and neither a digit nor `__` first";
            self.error(at, format!("{spelled:?} is not a label name; {advice}"));
        } else if self.origin.is_a_set() && ["true", "false"].contains(&name) {
            self.error(
                at,
                format!("kubectl makes `{name}` of a key such as `y`, `n` or `on`; put it in quotes"),
            );
        }
    }

    fn label_name(&mut self, fields: Fields, key: &str) -> Option<String> {
        let name = self.text(fields, key).filter(|name| !name.is_empty())?;
        self.check_label(fields.at(key), name, name);
        Some(name.into())
    }

    fn common_labels(&mut self, fields: Fields) -> BTreeMap<String, String> {
        let mut labels = BTreeMap::new();
        for Pair { key, at, node } in self.map(fields, "commonLabels") {
            self.check_label(*at, key, key);
            let value = self.scalar(node, "a label's value").unwrap_or_default();
            labels.insert(key.to_string(), value.into());
        }
        labels
    }

    fn labels(&mut self, fields: Fields, variables: &[&str]) -> BTreeMap<String, Lookup> {
        let mut labels = BTreeMap::new();
        for block in ["labelsFromPath", "labelsFromExpr"] {
            for Pair { key, at, node } in self.map(fields, block) {
                // As in kube-state-metrics, other characters in these keys become `_`.
                let name = star_prefix(key)
                    .map_or_else(|| key.to_string(), |prefix| format!("{prefix}x"));
                let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
                self.check_label(*at, &name, key);
                let source = match block {
                    "labelsFromPath" => Some(Lookup::Path(self.path(Some(node), block))),
                    _ => self.expr(node, variables).map(Lookup::Expr),
                };
                let Some(source) = source else { continue };
                if labels.insert(key.to_string(), source).is_some() {
                    self.error(
                        *at,
                        format!("the label `{key}` is in `labelsFromPath` too; remove one of them"),
                    );
                }
            }
        }
        labels
    }
}
