//! A strict reader of expositions. It fails on all that would spoil a scrape, and on
//! repeated series, which Prometheus lets pass.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

pub const INFO: &str = "kube_customresource_info";

pub type Labels = BTreeMap<String, String>;

#[derive(Clone, Default, PartialEq)]
pub struct Metrics(pub BTreeMap<(String, Labels), f64>);

impl Metrics {
    pub fn parse(text: &str) -> Self {
        assert!(text.is_empty() || text.ends_with('\n'), "the body is cut short");
        let (mut samples, mut families, mut family) =
            (BTreeMap::new(), BTreeSet::new(), "");
        for line in text.split_terminator('\n') {
            if let Some(header) = line.strip_prefix("# TYPE ") {
                family = header.split(' ').next().unwrap();
                assert!(families.insert(family), "a second header for {family}");
            } else if !line.starts_with('#') {
                let (name, labels, value) = sample(line);
                assert!(name.starts_with(family), "{line} is under {family}");
                assert!(
                    samples.insert((name, labels), value).is_none(),
                    "a repeated series: {line}"
                );
            }
        }
        Self(samples)
    }

    /// The samples that match a query such as `name label=value label=value`.
    pub fn select<'a>(
        &'a self,
        query: &'a str,
    ) -> impl Iterator<Item = (&'a Labels, f64)> {
        let (family, wanted) = query.split_once(' ').unwrap_or((query, ""));
        let matching = self.0.iter().filter(move |((name, labels), _)| {
            let has = |(label, value): (&str, &str)| {
                labels.get(label).map_or("", String::as_str) == value
            };
            name == family
                && wanted
                    .split_whitespace()
                    .all(|pair| has(pair.split_once('=').unwrap()))
        });
        matching.map(|((_, labels), value)| (labels, *value))
    }

    pub fn count(&self, query: &str) -> usize {
        self.select(query).count()
    }

    /// The sum of the matching samples, if there are any.
    pub fn sum(&self, query: &str) -> Option<f64> {
        self.select(query).map(|(_, value)| value).reduce(|a, b| a + b)
    }

    /// The sorted values of one label in the matching samples.
    pub fn labels(&self, query: &str, label: &str) -> Vec<String> {
        let mut values: Vec<_> = self
            .select(query)
            .map(|(labels, _)| labels.get(label).cloned().unwrap_or_default())
            .collect();
        values.sort();
        values
    }

    /// The names of the objects that are served.
    pub fn names(&self) -> Vec<String> {
        self.labels(INFO, "name")
    }

    /// The sorted states of the watches that have these labels.
    pub fn states(&self, labels: &str) -> Vec<String> {
        let query = format!("cr_state_metrics_watch_up {labels}");
        assert!(
            self.select(&query)
                .all(|(labels, up)| up == f64::from(labels["state"] == "live"))
        );
        self.labels(&query, "state")
    }

    /// What differs from another exposition, leaving aside the watches' states.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let series: BTreeSet<_> = self.0.keys().chain(other.0.keys()).collect();
        let differs = |series: &&(String, Labels)| match (
            self.0.get(series),
            other.0.get(series),
        ) {
            (Some(a), Some(b)) => {
                !(a == b
                    || (a - b).abs() <= 1e-12 * a.abs()
                    || (a.is_nan() && b.is_nan()))
            }
            _ => series.0 != "cr_state_metrics_watch_up",
        };
        let describe = |series| {
            format!("{series:?}: {:?} and {:?}", self.0.get(series), other.0.get(series))
        };
        series.into_iter().filter(differs).map(describe).collect()
    }
}

fn sample(line: &str) -> (String, Labels, f64) {
    let is_name = |name: &str| {
        name.starts_with(|c: char| !c.is_ascii_digit())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "_:".contains(c))
    };
    let (name, mut rest) = line.split_at(line.find(['{', ' ']).unwrap());
    let mut labels = Labels::new();
    while rest.starts_with(['{', ',']) && !rest.starts_with("{}") {
        let (label, after) = rest[1..].split_once("=\"").unwrap();
        let (mut chars, mut value) = (after.chars(), String::new());
        loop {
            value.push(match chars.next().unwrap() {
                '"' => break,
                '\\' => ['\\', '"', '\n']["\\\"n".find(chars.next().unwrap()).unwrap()],
                other => other,
            });
        }
        assert!(is_name(label) && !label.starts_with("__"), "a bad label name: {line}");
        assert!(labels.insert(label.into(), value).is_none(), "a repeated label: {line}");
        rest = chars.as_str();
    }
    assert!(is_name(name), "a bad name: {line}");
    labels.retain(|_, value| !value.is_empty());
    (
        name.into(),
        labels,
        rest.trim_start_matches(['{', '}']).strip_prefix(' ').unwrap().parse().unwrap(),
    )
}

impl fmt::Debug for Metrics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let middle = 100..self.0.len().saturating_sub(50);
        let mut ends = self.0.iter().enumerate().filter(|(at, _)| !middle.contains(at));
        ends.try_for_each(|(_, ((name, labels), value))| {
            writeln!(f, "{name} {:.300} {value}", format!("{labels:?}"))
        })
    }
}
