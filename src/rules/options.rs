//! What the command line says about the rules of every kind.

use std::str::FromStr;

use fancy_regex::Regex;

use crate::config::Mode;
use crate::config::glob;
use crate::health::RoutingLabel;
use crate::kind::{Gvk, Kind};
use crate::object::Value;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub labels: Allowlist,
    pub annotations: Allowlist,
    pub operator_sdk: bool,
    /// For the entries that do not choose.
    pub mode: Mode,
    pub history: bool,
    pub routing_labels: Vec<RoutingLabel>,
    /// Whether an object that lacks a routing label takes its namespace's.
    pub inherit_from_namespace: bool,
    /// In order of name.
    pub routing_defaults: Vec<(String, String)>,
    /// How long a failed run that belongs to no series is a problem.
    pub past_after: std::time::Duration,
    pub filter: Filter,
    pub limits: Limits,
}

impl Options {
    /// Those for the teams' metrics, where one object cannot take more than its whole
    /// namespace may.
    pub fn for_teams(&self, series: usize, bytes: usize) -> Self {
        const STEPS: usize = 100_000;
        let own = self.limits;
        let limits = Limits {
            series: own.series.min(series),
            bytes: own.bytes.min(bytes),
            steps: own.steps.min(STEPS),
            ..own
        };
        Self { filter: self.filter.clone(), limits, ..Self::default() }
    }

    /// The routing labels that an object or a namespace has, with their values.
    pub fn routing_of(&self, object: &Value) -> Vec<(String, String)> {
        let label =
            |label: &RoutingLabel| Some((label.name.clone(), label.of(object)?.into()));
        self.routing_labels.iter().filter_map(label).collect()
    }
}

/// The most that one object may give, or cost.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub series: usize,
    pub bytes: usize,
    /// Of those that the rules read.
    pub values: usize,
    /// Of all its expressions together.
    pub steps: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { series: 10_000, bytes: 4 << 20, values: 100_000, steps: 1_000_000 }
    }
}

/// Which families are served.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub allow: Vec<Regex>,
    pub deny: Vec<Regex>,
}

impl Filter {
    pub fn keeps(&self, family: &str) -> bool {
        let matches = |list: &[Regex]| {
            list.iter().any(|regex| regex.is_match(family).unwrap_or(false))
        };
        (self.allow.is_empty() || matches(&self.allow)) && !matches(&self.deny)
    }
}

/// The labels or annotations to serve, by resource: `carts=[team,tier],*=[app]`.
#[derive(Clone, Debug, Default)]
pub struct Allowlist(Vec<(String, Vec<String>)>);

impl Allowlist {
    pub fn keys(&self, kind: &Kind) -> Vec<String> {
        self.0
            .iter()
            .filter(|(resource, _)| names(resource, kind))
            .flat_map(|(_, keys)| keys.clone())
            .collect()
    }

    /// The resources that it names, but that are none of these.
    pub fn unmatched<'a>(&'a self, kinds: &[&Kind]) -> impl Iterator<Item = &'a str> {
        let resources = self.0.iter().map(|(resource, _)| resource.as_str());
        resources.filter(|resource| {
            *resource != "*" && !kinds.iter().any(|kind| names(resource, kind))
        })
    }
}

fn names(resource: &str, kind: &Kind) -> bool {
    let (plural, Gvk { group, kind, .. }) = (&kind.plural, &kind.gvk);
    let all = [
        plural.clone(),
        kind.clone(),
        format!("{plural}.{group}"),
        format!("{kind}.{group}"),
        format!("{group}/{kind}"),
    ];
    all.iter().any(|name| glob(&resource.to_lowercase(), &name.to_lowercase()))
}

impl FromIterator<Allowlist> for Allowlist {
    fn from_iter<I: IntoIterator<Item = Self>>(lists: I) -> Self {
        Self(lists.into_iter().flat_map(|list| list.0).collect())
    }
}

impl FromStr for Allowlist {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str =
            "write it as `carts=[team,tier],orders=[*]`, with `*` for every resource";
        let mut entries = Vec::new();
        let mut rest = text.trim();
        while !rest.is_empty() {
            let (resource, after) = rest.split_once("=[").ok_or(FORM)?;
            let (keys, after) = after.split_once(']').ok_or(FORM)?;
            if resource.trim().is_empty()
                || resource.contains([',', ']', '='])
                || keys.contains(['[', '='])
            {
                return Err(FORM);
            }
            let keys = keys.split(',').map(str::trim).filter(|key| !key.is_empty());
            entries.push((resource.trim().into(), keys.map(String::from).collect()));
            rest = if after.is_empty() {
                after
            } else {
                after.strip_prefix(',').ok_or(FORM)?
            };
        }
        Ok(Self(entries))
    }
}
