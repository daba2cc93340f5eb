//! What to watch and what to serve: the config file's schema, the namespace scope, and
//! their validation.
//!
//! A [`Config`] that exists is valid. Its types hold no positions, so two entries that
//! mean the same are equal, wherever they were written.

mod diagnostic;
mod expr;
mod form;
pub mod hints;
mod kinds;
mod presets;
mod reader;
mod scope;
mod selector;
mod source;
mod standard;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::kind::{self, Kind};
pub use diagnostic::{Diagnostic, Invalid};
pub use expr::{Expr, Patterns, RESERVED, WITH_LITERALS};
pub use form::{FormError, Forms};
pub use kinds::{Kinds, Known, Name, Version, glob};
pub use presets::{Preset, PresetError};
pub use reader::aggregate::Aggregate;
pub use reader::health::{HealthRule, Ignore, Link, Relation};
pub use reader::set::SET_GROUP;
pub use scope::{Error as ScopeError, Namespace, Scope, is_subdomain};
pub use selector::{Selector, is_label_key, is_label_value};
pub use source::{Sources, Text, read_set};
pub use standard::{
    AFFECTED_FAMILY, COUNT_FAMILY, HEALTH_FAMILY, HISTORY_FAMILIES, Mode, PROBLEM_FAMILY,
    STANDARD_FAMILIES,
};

#[derive(Clone, Debug, Default)]
pub struct Config {
    /// No two are equal.
    pub resources: Vec<Arc<Resource>>,
    /// The first help text given for each family. It is no part of a metric, so changing
    /// it lists nothing.
    pub helps: Arc<BTreeMap<String, String>>,
    pub namespaces: Option<Scope>,
    pub ignore: Vec<Arc<Ignore>>,
    pub warnings: Vec<Diagnostic>,
}

/// Where an entry comes from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Origin {
    /// A flag or a file.
    #[default]
    Own,
    /// Any of its kinds may be absent, but if somebody named the preset, not all of them.
    Preset {
        preset: Preset,
        is_named: bool,
    },
    ClusterSet,
    /// A MetricSet of this namespace.
    Team(Namespace),
}

impl Origin {
    pub fn is_a_team(&self) -> bool {
        matches!(self, Self::Team(_))
    }

    /// Whether it is an object in the cluster.
    pub fn is_a_set(&self) -> bool {
        matches!(self, Self::ClusterSet | Self::Team(_))
    }
}

/// One entry of `spec.resources`, or one `--gvk`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Resource {
    pub origin: Origin,
    pub kinds: Kinds,
    /// Taken away from `kinds`, unless that names one kind.
    pub excluded: Vec<Kinds>,
    /// Only a hint for when there is no API server to ask.
    pub plural: Option<String>,
    pub namespaces: Option<Scope>,
    pub label_selector: Selector,
    pub field_selector: Selector,
    /// Its `where`, which its metrics have too.
    pub condition: Option<Expr>,
    pub standard_metrics: bool,
    /// Set if the entry chooses for itself.
    pub mode: Option<Mode>,
    pub health: Option<HealthRule>,
    /// Equal metrics are one allocation, in whichever entries they stand.
    pub metrics: Vec<Arc<Metric>>,
}

impl Resource {
    /// A measure of what a team's entry takes.
    pub fn terms(&self) -> usize {
        self.metrics
            .iter()
            .filter_map(|metric| Some(metric.confinement.as_ref()?.terms))
            .sum()
    }

    /// An entry for the standard metrics alone.
    pub fn standard(kinds: Kinds) -> Self {
        Self {
            origin: Origin::Own,
            kinds,
            excluded: Vec::new(),
            plural: None,
            namespaces: None,
            label_selector: Selector::default(),
            field_selector: Selector::default(),
            condition: None,
            standard_metrics: true,
            mode: None,
            health: None,
            metrics: Vec::new(),
        }
    }

    /// A kind that the user names is always watched.
    fn may_exclude(&self) -> bool {
        !self.kinds.is_one_kind() || matches!(self.origin, Origin::Preset { .. })
    }

    /// Whether an exclusion takes this kind away from the entry, or it is none that a
    /// team may see.
    pub fn excludes(&self, known: &Known) -> bool {
        let Kind { gvk, namespaced, .. } = &known.kind;
        if self.origin.is_a_team() && (!namespaced || kind::is_built_in(&gvk.group)) {
            return true;
        }
        self.may_exclude()
            && self.excluded.iter().any(|kinds| kinds.matches_either_reading(known))
    }
}

pub type Path = Vec<String>;

/// Where a value comes from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Lookup {
    Path(Path),
    Expr(Expr),
}

/// A metric, with all that it inherits from its resource.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Metric {
    /// With its prefix.
    pub name: String,
    /// The resource's `commonLabels`, which the kind's own labels override.
    pub resource_labels: BTreeMap<String, String>,
    pub common_labels: BTreeMap<String, String>,
    pub labels: BTreeMap<String, Lookup>,
    /// Whether `errorLogV` lowers its errors to the debug level.
    pub quiet: bool,
    /// The resource's `where` and its own. It is for the objects for which all are true.
    pub conditions: Vec<Expr>,
    pub each: Each,
    pub is_counter: bool,
    pub aggregate: Option<Aggregate>,
    pub confinement: Option<Confinement>,
}

/// What makes a metric a team's. It has no watch of its own, so it applies its entry's
/// selectors itself.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Confinement {
    pub namespace: Namespace,
    /// A measure of what the metric takes, for each kind that it is compiled for.
    pub terms: usize,
    pub label_selector: Selector,
    pub field_selector: Selector,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Each {
    pub source: Lookup,
    pub labels: BTreeMap<String, Lookup>,
    pub shape: Shape,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// One sample for the object, which is what a count without `each` counts.
    Object,
    Gauge {
        value_from: Path,
        label_from_key: Option<String>,
        nil_is_zero: bool,
    },
    Info {
        label_from_key: Option<String>,
    },
    StateSet {
        label_name: String,
        list: Vec<String>,
        value_from: Path,
    },
}

impl Shape {
    /// The label that holds a key or a state.
    fn own_label(&self) -> Option<&String> {
        match self {
            Self::Gauge { label_from_key, .. } | Self::Info { label_from_key } => {
                label_from_key.as_ref()
            }
            Self::StateSet { label_name, .. } => Some(label_name),
            Self::Object => None,
        }
    }
}

/// The key and value of a path segment `[key=value]`.
pub fn selector(segment: &str) -> Option<(&str, &str)> {
    segment.strip_prefix('[')?.strip_suffix(']')?.split_once('=')
}

/// For a `labelsFromPath` key that copies a whole map, the prefix of the labels' names.
pub fn star_prefix(key: &str) -> Option<&str> {
    key.strip_suffix('*').or(key.starts_with('*').then_some(""))
}
