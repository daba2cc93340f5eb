//! The labels that say whose an object is.

use std::str::FromStr;

use crate::config::is_label_key;
use crate::object::{Projection, Step, Value};

/// A longer value is cut. An annotation may hold a whole document.
const MAX_VALUE: usize = 253;

/// The labels of the health series, those that Prometheus adds, and those of the shipped
/// alerts.
const TAKEN: [&str; 27] = [
    "name",
    "namespace",
    "health",
    "reason",
    "cluster",
    "job",
    "instance",
    "pod",
    "container",
    "endpoint",
    "service",
    "node",
    "prometheus",
    "prometheus_replica",
    "replica",
    "severity",
    "alertname",
    "problem",
    "pod_name",
    "kubernetes_pod_name",
    "kubernetes_node",
    "pod_template_hash",
    "controller_revision_hash",
    "statefulset_kubernetes_io_pod_name",
    "apps_kubernetes_io_pod_index",
    "app_kubernetes_io_version",
    "helm_sh_chart",
];
const TAKEN_PREFIXES: [&str; 4] = ["customresource_", "exported_", "alertstate", "__"];

/// The value of a `--routing-label`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoutingLabel {
    /// That of the label on the series.
    pub name: String,
    /// That of the object's label or annotation.
    key: String,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error(
        "write NAME or NAME=KEY, where NAME has only letters, digits and `_`, as in team=example.com/owner"
    )]
    Name,
    #[error("{0:?} cannot be the key of a label or annotation")]
    Key(String),
    #[error(
        "the exporter, Prometheus or the alerts use a label `{0}`; choose another name, as in owner_{0}={1}"
    )]
    Taken(String, String),
}

impl FromStr for RoutingLabel {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (name, key) = text.split_once('=').unwrap_or((text, text));
        let (name, key) = (name.trim(), key.trim());
        if !name.starts_with(|c: char| !c.is_ascii_digit())
            || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        {
            return Err(Error::Name);
        }
        if TAKEN.contains(&name)
            || TAKEN_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
        {
            return Err(Error::Taken(name.into(), key.into()));
        }
        if !is_label_key(key) {
            return Err(Error::Key(key.into()));
        }
        Ok(Self { name: name.into(), key: key.into() })
    }
}

impl RoutingLabel {
    pub fn project(&self, projection: &mut Projection) {
        for section in ["labels", "annotations"] {
            projection.keep(&["metadata", section, &self.key].map(Step::Field));
        }
    }

    /// The object's label of this key, or else its annotation. An empty one counts as
    /// none.
    pub fn of<'a>(&self, object: &'a Value) -> Option<&'a str> {
        let in_section =
            |section| object.field("metadata").field(section).field(&self.key).as_str();
        let value = ["labels", "annotations"]
            .into_iter()
            .filter_map(in_section)
            .find(|value| !value.is_empty())?;
        Some(&value[..value.floor_char_boundary(MAX_VALUE)])
    }
}
