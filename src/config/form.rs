//! How a family is served, on which all its metrics must agree, and whose its name is.

use std::collections::BTreeMap;

use super::{
    AFFECTED_FAMILY, COUNT_FAMILY, HEALTH_FAMILY, HISTORY_FAMILIES, Metric,
    PROBLEM_FAMILY, Resource, STANDARD_FAMILIES,
};
use crate::series::Op;

/// Why a metric cannot have its name.
#[derive(Debug, thiserror::Error)]
pub enum FormError {
    #[error("`{name}` is {} here and {} elsewhere; rename it", .here.in_words(), .elsewhere.in_words())]
    Disagrees { name: String, here: Form, elsewhere: Form },
    #[error(
        "the name `{name}` belongs to {owner}; choose another, or set `metricNamePrefix`"
    )]
    Reserved { name: String, owner: &'static str },
    #[error(
        "OpenMetrics cannot tell `{name}` from `{rival}`, since one is a counter; rename one of them"
    )]
    Ambiguous { name: String, rival: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Gauge,
    Counter,
    Aggregate(Op),
}

/// The families of one owner: the platform, or one namespace.
#[derive(Clone, Debug, Default)]
pub struct Forms(BTreeMap<String, Form>);

impl Form {
    fn of(metric: &Metric) -> Self {
        match &metric.aggregate {
            Some(aggregate) => Self::Aggregate(aggregate.op),
            None if metric.is_counter => Self::Counter,
            None => Self::Gauge,
        }
    }

    fn in_words(self) -> String {
        match self {
            Self::Gauge => "a plain gauge".into(),
            Self::Counter => "a counter".into(),
            Self::Aggregate(op) => format!("an aggregate with the op {}", op.as_str()),
        }
    }
}

impl Forms {
    /// Of entries that have been found to agree.
    pub fn of<'e>(entries: impl IntoIterator<Item = &'e Resource>) -> Self {
        let metrics = entries.into_iter().flat_map(|entry| &entry.metrics);
        Self(metrics.map(|metric| (metric.name.clone(), Form::of(metric))).collect())
    }

    /// Takes a name that no metric of a config has.
    pub fn reserve(&mut self, name: String) {
        self.0.entry(name).or_insert(Form::Gauge);
    }

    /// Refuses a metric that would make its family, or OpenMetrics, invalid.
    pub fn add(&mut self, metric: &Metric) -> Result<(), FormError> {
        let (name, form) = (metric.name.as_str(), Form::of(metric));
        if let Some(elsewhere) = self.get(name).filter(|other| *other != form) {
            return Err(FormError::Disagrees {
                name: name.into(),
                here: form,
                elsewhere,
            });
        }
        self.check_neighbours(name, form)?;
        self.0.insert(name.into(), form);
        Ok(())
    }

    /// Refuses a team's metric whose name is the platform's, the exporter's or
    /// Prometheus'.
    pub fn allow_for_a_team(&self, metric: &Metric) -> Result<(), FormError> {
        let name = metric.name.as_str();
        // A counter or a histogram also takes its name with another ending.
        let is_of_history = |(family, _): (&str, &str)| {
            let ending = name.strip_prefix(family.trim_end_matches("_total"));
            ending.is_some_and(|it| {
                ["", "_total", "_bucket", "_sum", "_count"].contains(&it)
            })
        };
        let is_standard = STANDARD_FAMILIES.contains(&name)
            || [HEALTH_FAMILY, COUNT_FAMILY, PROBLEM_FAMILY, AFFECTED_FAMILY]
                .contains(&name)
            || HISTORY_FAMILIES.into_iter().any(is_of_history)
            || name.starts_with("kube_state_metrics_");
        let is_of_prometheus = name == "up"
            || name.contains(':')
            || name.starts_with("scrape_")
            || name.starts_with("ALERTS");
        let owner = match () {
            () if is_standard => "the exporter",
            () if is_of_prometheus => "Prometheus and its rules",
            () if self.0.contains_key(name) => "the platform's config",
            () => return self.check_neighbours(name, Form::of(metric)),
        };
        Err(FormError::Reserved { name: name.into(), owner })
    }

    fn get(&self, name: &str) -> Option<Form> {
        let standard = STANDARD_FAMILIES.contains(&name).then_some(Form::Gauge);
        self.0.get(name).copied().or(standard)
    }

    /// In OpenMetrics the counter `x_total` takes the names `x` and `x_created` too.
    fn check_neighbours(&self, name: &str, form: Form) -> Result<(), FormError> {
        let own_stem = name.strip_suffix("_total").filter(|_| form == Form::Counter);
        let taken = own_stem
            .into_iter()
            .flat_map(|stem| [stem.into(), format!("{stem}_created")]);
        let stems = [Some(name), name.strip_suffix("_created")].into_iter().flatten();
        let counters = stems.map(|stem| format!("{stem}_total"));
        let mut rivals = taken
            .filter(|other| self.get(other).is_some())
            .chain(counters.filter(|other| self.get(other) == Some(Form::Counter)));
        let Some(rival) = rivals.next() else { return Ok(()) };
        Err(FormError::Ambiguous { name: name.into(), rival })
    }
}
