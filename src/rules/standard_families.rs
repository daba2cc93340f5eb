//! The standard metrics: the same families for every kind, as rules like any other.

use std::collections::BTreeMap;

use super::Options;
use super::health::Judge;
use super::labels::{LabelSources, kind_labels};
use super::path::Path;
use super::rule::{Rule, Shape};
use super::source::Source;
use super::standard::Standard;
use crate::config;
use crate::kind::Kind;
use crate::series::text::mend_name;

/// A family's name and help, and its rule.
pub type Metric = (String, String, Rule);

pub fn metrics(kind: &Kind, options: &Options) -> Vec<Metric> {
    use Standard::*;
    let (labels, annotations) = (options.labels.keys(kind), options.annotations.keys(kind));
    #[rustfmt::skip]
    let table = [
        ("info", "metadata", Info, "The object exists."),
        ("created", "metadata.creationTimestamp", Number, "When the object was created, in Unix seconds."),
        ("deletion_timestamp", "metadata.deletionTimestamp", Number, "When the object was due to be deleted, in Unix seconds."),
        ("metadata_generation", "metadata.generation", Number, "The generation of the object's desired state."),
        ("status_observed_generation", "status", ObservedGeneration, "The generation that the controller last saw."),
        ("status_condition", "status.conditions", Condition, "Whether a condition has this status."),
        ("status_condition_reason", "status.conditions", ConditionReason, "The reason that a condition gives."),
        ("status_condition_last_transition_time", "status.conditions", ConditionTime, "When a condition last changed, in Unix seconds."),
        ("status_phase", "status.phase", Phase, "The object's phase."),
        ("owner", "metadata.ownerReferences", Owner, "An owner of the object."),
        ("labels", "metadata.labels", Entries("label_", labels), "The object's allowed labels."),
        ("annotations", "metadata.annotations", Entries("annotation_", annotations), "The object's allowed annotations."),
    ];
    (table.into_iter())
        .filter(|(_, _, reader, _)| !matches!(reader, Entries(_, keys) if keys.is_empty()))
        .map(|(name, path, reader, help)| {
            let rule = Rule { constants: kind_labels(&kind.gvk).into(), ..rule("name", path, reader) };
            (format!("kube_customresource_{name}"), help.into(), rule)
        })
        .collect()
}

/// The family of the verdicts.
pub fn health(kind: &Kind, judge: Judge, options: &Options) -> Metric {
    let reader = Standard::Health(Box::new(judge), options.routing_labels.clone());
    let of_whole_object = Source::Path(Path::default());
    let rule = Rule {
        constants: kind_labels(&kind.gvk).into(),
        source: of_whole_object,
        ..rule("name", "", reader)
    };
    let help = "Whether the object is healthy, progressing, degraded, suspended or unknown.";
    (config::HEALTH_FAMILY.into(), help.into(), rule)
}

/// The family that operator-sdk's kube-metrics package served.
pub fn operator_sdk(kind: &Kind) -> Metric {
    let word = mend_name(&kind.gvk.kind.to_lowercase());
    let help = format!("Information about the {} custom resource.", kind.gvk.kind);
    (format!("{word}_info"), help, rule(&word, "metadata", Standard::Exists))
}

fn rule(name_label: &str, path: &str, reader: Standard) -> Rule {
    let label = |label: &str, field: &str| {
        (label.into(), config::Lookup::Path(vec!["metadata".into(), field.into()]))
    };
    Rule {
        constants: Vec::new(),
        labels: LabelSources::new(&BTreeMap::from([
            label("namespace", "namespace"),
            label(name_label, "name"),
        ])),
        keeps_base: false,
        source: Source::Path(Path::new(&path.split('.').collect::<Vec<_>>())),
        element_labels: LabelSources::default(),
        shape: Shape::Standard(reader),
        quiet: false,
    }
}
