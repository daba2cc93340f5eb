//! Reads a MetricSet or a ClusterMetricSet, whose `spec` is that of a config file.
//!
//! A MetricSet is untrusted. Whatever it says, its entries are confined to its namespace,
//! and its metrics carry that namespace and the true kind.

use std::sync::Arc;

use super::yaml::{Node, Value};
use super::{Fields, Reader};
use crate::config::diagnostic::Position;
use crate::config::{Confinement, Metric, Namespace, Origin, Resource, Scope};
use crate::kind;
use crate::series::LOCKED_LABELS;

pub const SET_GROUP: &str = "cr-state-metrics.local";

/// The most that one MetricSet's expressions may hold. Parsing them takes time, and a
/// pattern takes memory.
const MAX_EXPRESSION_BYTES: usize = 16 << 10;
const MAX_PATTERNS: usize = 16;

/// The most terms of one MetricSet. Each takes some hundred bytes once it is compiled.
const MAX_TERMS: usize = 10_000;

/// A term is a key or a value, or 64 bytes of a long one.
fn terms(node: &Node) -> usize {
    let of_text = |text: &str| 1 + text.len() / 64;
    let of_entries =
        node.entries().iter().map(|entry| of_text(&entry.key) + terms(&entry.node));
    node.as_str().map_or(0, of_text)
        + of_entries.chain(node.items().iter().map(terms)).sum::<usize>()
}

/// Those of an entry, in which each metric has its own copy of what they share.
fn terms_of_entry(entry: Fields) -> usize {
    let shared = [
        "commonLabels",
        "labelsFromPath",
        "labelsFromExpr",
        "where",
        "labelSelector",
        "fieldSelector",
        "metricNamePrefix",
    ];
    let shared: usize =
        shared.into_iter().filter_map(|key| entry.get(key)).map(terms).sum();
    entry
        .get("metrics")
        .map_or(0, |metrics| terms(metrics) + shared * metrics.items().len())
}

impl Reader {
    /// The origin of a document's entries, if it is a set.
    pub fn set_origin(&mut self, document: &Node) -> Option<Origin> {
        match document.get("kind")?.as_str()? {
            "ClusterMetricSet" => Some(Origin::ClusterSet),
            "MetricSet" => {
                let node = document.get("metadata").and_then(|it| it.get("namespace"));
                let name = node.and_then(Node::as_str).unwrap_or("default");
                (self.spent, self.terms) = ((0, 0), 0);
                self.ok(document.at, name.parse()).map(Origin::Team)
            }
            _ => None,
        }
    }

    /// Counts an expression of a MetricSet, and returns whether there was room for it.
    pub fn may_spend(&mut self, at: Position, bytes: usize, patterns: usize) -> bool {
        self.spent = (self.spent.0 + bytes, self.spent.1 + patterns);
        let has_room =
            self.spent.0 <= MAX_EXPRESSION_BYTES && self.spent.1 <= MAX_PATTERNS;
        if !has_room {
            self.error(at, format!("a MetricSet may have at most {MAX_EXPRESSION_BYTES} bytes of expressions, with {MAX_PATTERNS} patterns; split it in two"));
        }
        has_room
    }

    /// Counts an entry of a MetricSet before its metrics are read, and returns whether there
    /// is room for them.
    pub fn may_afford(&mut self, entry: Fields) -> bool {
        let before = self.terms;
        self.terms += if self.origin.is_a_team() { terms_of_entry(entry) } else { 0 };
        if before <= MAX_TERMS && self.terms > MAX_TERMS {
            let what = format!(
                "this makes {} terms, and the limit for a MetricSet is {MAX_TERMS}",
                self.terms
            );
            self.error(entry.at("metrics"), format!("{what}; each metric counts its entry's labels again, so use fewer of either"));
        }
        self.terms <= MAX_TERMS || !self.origin.is_a_team()
    }

    /// kubectl reads a set as YAML 1.1 before we see it, so there text such as `True` or
    /// `1.10` needs quotes.
    pub fn check_spelling(&mut self, node: &Node, what: &str) {
        let Some(text) =
            node.as_str().filter(|_| node.is_plain && self.origin.is_a_set())
        else {
            return;
        };
        let is_flag = ["true", "false", "yes", "no", "y", "n", "on", "off"]
            .contains(&&*text.to_lowercase());
        let is_index = what == "a path segment"
            && text.parse::<i64>().is_ok_and(|it| it.to_string() == text);
        let is_number =
            text.starts_with(|c: char| !c.is_alphabetic()) && text.parse::<f64>().is_ok();
        if is_flag || is_number && !is_index {
            let turned = if is_flag { "a boolean" } else { "a number" };
            self.error(
                node.at,
                format!("{what} must be text, but kubectl makes {turned} of {text}; put it in quotes"),
            );
        }
    }

    /// Takes from a team's entry all that is not the team's to say.
    pub fn confine(
        &mut self,
        fields: Fields,
        mut entry: Resource,
        namespace: &Namespace,
    ) -> Resource {
        let own = Scope::Only([namespace.clone()].into());
        let others = entry.namespaces.as_ref().is_some_and(|scope| *scope != own);
        let mut void = |key, is_set, why| {
            if is_set {
                let what = format!("`{key}` has no effect in a MetricSet");
                self.warn(fields.at(key), format!("{what}, since {why}; remove it"));
            }
        };
        void("namespaces", others, "it sees only its own namespace");
        void(
            "standardMetrics",
            entry.standard_metrics,
            "the exporter's own config decides on those",
        );
        void(
            if fields.get("health").is_some() { "health" } else { "links" },
            entry.health.is_some(),
            "the exporter's own config decides on health",
        );
        let mut open = vec![fields.0];
        while let Some(node) = open.pop() {
            open.extend(
                node.items().iter().chain(node.entries().iter().map(|entry| &entry.node)),
            );
            let blocks = ["commonLabels", "labelsFromPath", "labelsFromExpr"]
                .into_iter()
                .filter_map(|key| node.get(key));
            // The exporter sets the first few itself, to what a team would write.
            for label in blocks
                .flat_map(Node::entries)
                .filter(|it| LOCKED_LABELS[4..].contains(&&*it.key))
            {
                self.warn(label.at, format!("the label `{}` is dropped, since it tells targets apart; choose another name", label.key));
            }
        }
        if !entry.kinds.is_broad() && kind::is_built_in(&entry.kinds.group) {
            let rule = "a MetricSet sees only custom kinds";
            self.error(fields.0.at, format!("{rule}, and {} is built in", entry.kinds));
        }
        let confinement = Confinement {
            namespace: namespace.clone(),
            terms: terms_of_entry(fields).div_ceil(entry.metrics.len().max(1)),
            label_selector: std::mem::take(&mut entry.label_selector),
            field_selector: std::mem::take(&mut entry.field_selector),
        };
        let confined = |metric: &Arc<Metric>| Metric {
            confinement: Some(confinement.clone()),
            ..(**metric).clone()
        };
        let metrics =
            entry.metrics.iter().map(|metric| self.shared(confined(metric))).collect();
        Resource {
            namespaces: Some(own),
            standard_metrics: false,
            mode: None,
            health: None,
            metrics,
            ..entry
        }
    }

    /// A label that holds a key or a state cannot just be dropped, as others that are
    /// locked are.
    pub fn check_own_label(&mut self, fields: Fields, metric: &Metric) {
        if let Some(label) = metric.each.shape.own_label()
            && self.origin.is_a_team()
            && LOCKED_LABELS.contains(&label.as_str())
        {
            self.error(
                fields.at("each"),
                format!("a MetricSet cannot set the label `{label}`; choose another"),
            );
        }
    }
}

/// The way to the key or value at a position, as in `.spec.resources[0].gvk`.
pub fn path_to(node: &Node, at: Position) -> String {
    match &node.value {
        Value::Map(entries)
            if let Some(entry) = entries.iter().rfind(|entry| entry.at <= at) =>
        {
            format!(".{}{}", entry.key, path_to(&entry.node, at))
        }
        Value::List(items)
            if let Some(index) = items.iter().rposition(|item| item.at <= at) =>
        {
            format!("[{index}]{}", path_to(&items[index], at))
        }
        _ => String::new(),
    }
}
