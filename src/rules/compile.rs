//! Config entries to rules: groups metrics into families, and works out what each family's labels promise.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::labels::{KIND_LABELS, LabelSources, kind_labels};
use super::path::Path;
use super::projection::Projection;
use super::rule::{Gauge, Rule, Shape};
use super::source::Source;
use super::{Options, Rules, standard};
use crate::config;
use crate::kind::Kind;
use crate::series::{Family, Layout, text};

impl Rules {
    /// The entries add up.
    pub fn compile(kind: &Kind, entries: &[Arc<config::Resource>], options: &Options) -> Self {
        let mut metrics = Vec::new();
        if entries.iter().any(|entry| entry.standard_metrics) {
            metrics = standard::metrics(kind, options);
        }
        for metric in entries.iter().flat_map(|entry| &entry.metrics) {
            metrics.push((metric.name.clone(), metric.help.clone(), rule(kind, metric)));
        }
        metrics.extend(options.operator_sdk.then(|| standard::operator_sdk(kind)));

        let mut by_name: BTreeMap<String, (String, Vec<Rule>)> = BTreeMap::new();
        for (name, help, rule) in metrics.into_iter().filter(|(name, ..)| options.filter.keeps(name)) {
            by_name.entry(name).or_insert((help, Vec::new())).1.push(rule);
        }
        let (layout, mut families): (Vec<Family>, Vec<Vec<Rule>>) = (by_name.into_iter())
            .map(|(name, (help, mut rules))| (family(kind, name, help, &mut rules), rules))
            .unzip();

        families.iter_mut().flatten().reduce(|before, rule| {
            rule.keeps_base = rule.has_base_of(before);
            rule
        });
        let mut projection = Projection::identity();
        families.iter().flatten().for_each(|rule| rule.project(&mut projection));
        projection.most = Some(options.limits.values);
        let origin = kind.gvk.clone();
        Self {
            layout: Arc::new(Layout { origin, families: layout }),
            shared: shared_labels(&families),
            families,
            projection,
            limits: options.limits,
        }
    }
}

fn rule(kind: &Kind, metric: &config::Metric) -> Rule {
    let mut constants = metric.resource_labels.clone();
    constants.extend(kind_labels(&kind.gvk));
    constants.extend(metric.common_labels.clone());
    let each = &metric.each;
    let shape = match each.shape.clone() {
        config::Shape::Gauge { value_from, label_from_key: key_label, nil_is_zero } => {
            Shape::Gauge(Gauge { value_from: Path::new(&value_from), key_label, nil_is_zero })
        }
        config::Shape::Info { label_from_key: key_label } => Shape::Info { key_label },
        config::Shape::StateSet { label_name: label, list: states, value_from } => {
            Shape::StateSet { label, states, value_from: Path::new(&value_from) }
        }
    };
    Rule {
        constants: constants.into_iter().collect(),
        labels: LabelSources::new(&metric.labels),
        keeps_base: false,
        source: Source::new(&each.source),
        element_labels: LabelSources::new(&each.labels),
        shape,
        quiet: metric.quiet,
    }
}

/// Moves the labels that are the same in every series from the rules to the family.
fn family(kind: &Kind, name: String, help: String, rules: &mut [Rule]) -> Family {
    let mut fixed: Vec<(String, String)> =
        rules.first().map(|rule| rule.constants.clone()).unwrap_or_default();
    fixed.retain(|label| {
        let overridden = |rule: &Rule| rule.labels.may_set(&label.0) || rule.element_may_set(&label.0);
        rules.iter().all(|rule| rule.constants.contains(label) && !overridden(rule))
    });
    rules.iter_mut().for_each(|rule| rule.constants.retain(|label| !fixed.contains(label)));

    let (mut constants, mut mark) = (String::new(), Vec::new());
    for (name, value) in &fixed {
        text::write_label(&mut constants, name, value);
        mark.extend(KIND_LABELS.contains(&name.as_str()).then_some(value));
    }
    Family {
        name,
        help,
        constants,
        identity: carrier(rules, "name")
            .zip(if kind.namespaced { carrier(rules, "namespace") } else { Some("") })
            .map(|(name, namespace)| format!("{name},{namespace}")),
        mark: (mark.len() == KIND_LABELS.len()).then(|| format!("{mark:?}")),
        reads: rules.iter().filter_map(Rule::reads).collect::<Vec<_>>().join("; "),
    }
}

/// A label that holds this field of the metadata in every series of the rules.
fn carrier<'a>(rules: &'a [Rule], field: &str) -> Option<&'a str> {
    let holds = |rule: &Rule, label: &str| {
        let reads = |source: &Source| source.path().is_some_and(|path| path.is(&["metadata", field]));
        rule.labels.named.iter().any(|(name, source)| name == label && reads(source))
            && !rule.element_may_set(label)
    };
    let candidates = rules.iter().take(1).flat_map(|rule| &rule.labels.named);
    candidates.map(|(label, _)| label.as_str()).find(|label| rules.iter().all(|rule| holds(rule, label)))
}

/// The labels that most rules set alike for all of an object's series.
fn shared_labels(families: &[Vec<Rule>]) -> Vec<String> {
    let mut uses: BTreeMap<&String, usize> = BTreeMap::new();
    for rule in families.iter().flatten() {
        for name in
            rule.labels.named.iter().map(|(name, _)| name).chain(rule.constants.iter().map(|(name, _)| name))
        {
            *uses.entry(name).or_default() += 1;
        }
    }
    let rules = families.iter().flatten().count();
    uses.into_iter().filter(|(_, uses)| uses * 2 > rules).map(|(name, _)| name.clone()).collect()
}
