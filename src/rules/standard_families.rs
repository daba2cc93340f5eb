//! The standard metrics: the same families for every kind, as rules like any other.

use std::collections::BTreeMap;

use super::Options;
use super::assessment::Gate;
use super::labels::{LabelSources, kind_labels};
use super::rule::{Rule, Shape};
use super::samples::Grouping;
use super::standard::Standard;
use crate::config;
use crate::config::{COUNT_FAMILY, HEALTH_FAMILY, STANDARD_FAMILIES};
use crate::expression::{Path, Source};
use crate::kind::Kind;
use crate::series::Op;
use crate::series::text::mend_name;

/// A family's name and help, and its rule.
pub type Metric = (String, String, Rule);

pub fn metrics(kind: &Kind, options: &Options) -> Vec<Metric> {
    use Standard::*;
    let (labels, annotations) =
        (options.labels.keys(kind), options.annotations.keys(kind));
    // In the order of their names.
    #[rustfmt::skip]
    let table: [_; STANDARD_FAMILIES.len()] = [
        ("metadata", Info, "The object exists."),
        ("metadata.creationTimestamp", Number, "When the object was created, in Unix seconds."),
        ("metadata.deletionTimestamp", Number, "When the object was due to be deleted, in Unix seconds."),
        ("metadata.generation", Number, "The generation of the object's desired state."),
        ("status", ObservedGeneration, "The generation that the controller last saw."),
        ("status.conditions", Condition, "Whether a condition has this status."),
        ("status.conditions", ConditionReason, "The reason that a condition gives."),
        ("status.conditions", ConditionTime, "When a condition last changed, in Unix seconds."),
        ("status.phase", Phase, "The object's phase."),
        ("metadata.ownerReferences", Owner, "An owner of the object."),
        ("metadata.labels", Entries("label_", labels), "The object's allowed labels."),
        ("metadata.annotations", Entries("annotation_", annotations), "The object's allowed annotations."),
    ];
    let mut metrics = Vec::new();
    for (name, (path, reader, help)) in STANDARD_FAMILIES.into_iter().zip(table) {
        if !matches!(&reader, Entries(_, keys) if keys.is_empty()) {
            let path = Path::new(&path.split('.').collect::<Vec<_>>());
            metrics.push((
                name.into(),
                help.into(),
                of_kind(kind, rule("name", path, reader, Gate::Standard)),
            ));
        }
    }
    metrics
}

/// The family of the verdicts.
pub fn health(kind: &Kind, options: &Options) -> Metric {
    let reader = Standard::Health(options.routing_labels.clone());
    let help =
        "Whether the object is healthy, progressing, degraded, suspended or unknown.";
    (
        HEALTH_FAMILY.into(),
        help.into(),
        of_kind(kind, rule("name", Path::default(), reader, Gate::Verdict)),
    )
}

/// The verdicts again, counted.
pub fn count(kind: &Kind, options: &Options) -> Metric {
    let (_, _, verdict) = health(kind, options);
    let mut by = vec!["health".to_string(), "namespace".into()];
    by.extend(options.routing_labels.iter().map(|label| label.name.clone()));
    let grouping = Grouping::new(Op::Count, &by, &verdict.constants);
    let rule = Rule { gate: Gate::Count, grouping: Some(grouping), ..verdict };
    (COUNT_FAMILY.into(), "The number of objects with this health.".into(), rule)
}

/// The family that operator-sdk's kube-metrics package served.
pub fn operator_sdk(kind: &Kind) -> Metric {
    let word = mend_name(&kind.gvk.kind.to_lowercase());
    let help = format!("Information about the {} custom resource.", kind.gvk.kind);
    (
        format!("{word}_info"),
        help,
        rule(&word, Path::new(&["metadata"]), Standard::Exists, Gate::all()),
    )
}

fn of_kind(kind: &Kind, rule: Rule) -> Rule {
    Rule { constants: kind_labels(&kind.gvk).into(), ..rule }
}

fn rule(name_label: &str, path: Path, reader: Standard, gate: Gate) -> Rule {
    let label = |label: &str, field: &str| {
        (label.into(), config::Lookup::Path(vec!["metadata".into(), field.into()]))
    };
    Rule {
        gate,
        constants: Vec::new(),
        labels: LabelSources::new(&BTreeMap::from([
            label("namespace", "namespace"),
            label(name_label, "name"),
        ])),
        keeps_base: false,
        source: Source::Path(path),
        element_labels: LabelSources::default(),
        shape: Shape::Standard(reader),
        grouping: None,
        is_counter: false,
        is_confined: false,
        quiet: false,
    }
}
