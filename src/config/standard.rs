//! The names of the standard families, and how much of them an entry asks for.

use super::reader::{Fields, Reader};

pub const HEALTH_FAMILY: &str = "kube_customresource_health";
pub const PROBLEM_FAMILY: &str = "kube_customresource_problem";
pub const AFFECTED_FAMILY: &str = "kube_customresource_affected";
pub const COUNT_FAMILY: &str = "kube_customresource_objects";

/// Those that `--history` adds, each with its help.
#[rustfmt::skip]
pub const HISTORY_FAMILIES: [(&str, &str); 6] = [
    ("kube_customresource_health_transitions_total", "Changes of objects from one health to another."),
    ("kube_customresource_health_changes_total", "Changes of the health of one object."),
    ("kube_customresource_creations_total", "Objects that were created."),
    ("kube_customresource_deletions_total", "Objects that were deleted."),
    ("kube_customresource_time_to_healthy_seconds", "Time from the creation of an object until it was first healthy."),
    ("kube_customresource_reconcile_seconds", "Time from a new generation until it was observed and healthy."),
];

/// Those that a config's gauges may add series to.
pub const STANDARD_FAMILIES: [&str; 12] = [
    "kube_customresource_info",
    "kube_customresource_created",
    "kube_customresource_deletion_timestamp",
    "kube_customresource_metadata_generation",
    "kube_customresource_status_observed_generation",
    "kube_customresource_status_condition",
    "kube_customresource_status_condition_reason",
    "kube_customresource_status_condition_last_transition_time",
    "kube_customresource_status_phase",
    "kube_customresource_owner",
    "kube_customresource_labels",
    "kube_customresource_annotations",
];

/// Which objects have standard series of their own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, clap::ValueEnum)]
pub enum Mode {
    /// Every object
    #[default]
    Full,
    /// Only those that are degraded, progressing or suspended; the others are only
    /// counted
    Summary,
}

impl Reader {
    /// Whether an entry has the standard metrics, and the mode if it chooses one.
    pub fn standard_metrics(&mut self, resource: Fields) -> (bool, Option<Mode>) {
        let key = "standardMetrics";
        let word = resource.get(key).and_then(|node| node.as_str()).unwrap_or_default();
        match clap::ValueEnum::from_str(word, true) {
            Ok(mode) => (true, Some(mode)),
            Err(_) => (self.flag(resource, key, "true, false, full or summary"), None),
        }
    }
}
