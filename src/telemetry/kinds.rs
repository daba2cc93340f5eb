//! The families that have a series for each kind.

use std::collections::BTreeMap;

use super::table::{Labels, Table};
use crate::kind::Gvk;
use crate::status::{Event, Reason, Status, Verb};

/// What the registry holds for one table. A kind may have several.
pub struct Usage {
    pub gvk: Gvk,
    pub objects: usize,
    pub series: usize,
    pub dropped_objects: usize,
    pub repeated_series: usize,
}

pub fn labels(gvk: &Gvk) -> Labels {
    vec![
        ("customresource_group", gvk.group.clone()),
        ("customresource_version", gvk.version.clone()),
        ("customresource_kind", gvk.kind.clone()),
    ]
}

fn sums(samples: impl Iterator<Item = (Labels, u64)>) -> impl Iterator<Item = (Labels, f64)> {
    let mut sums: BTreeMap<Labels, f64> = BTreeMap::new();
    samples.for_each(|(labels, value)| *sums.entry(labels).or_default() += value as f64);
    sums.into_iter()
}

pub fn tables(status: &Status, usage: &[Usage]) -> Vec<Table> {
    let gauge = |name, help, read: fn(&Usage) -> usize| {
        Table::gauge(name, help)
            .with_all(sums(usage.iter().map(|table| (labels(&table.gvk), read(table) as u64))))
    };
    let (mut events, mut errors, mut values) = (Vec::new(), Vec::new(), Vec::new());
    let mut requests = [Vec::new(), Vec::new()];
    for (gvk, counters) in status.kinds() {
        let counts = counters.counts();
        let by = |label, value: &str, count: u64| {
            ([labels(&gvk), vec![(label, value.into())]].concat(), count as f64)
        };
        events.extend(Event::NAMES.iter().zip(counts.events).map(|(name, count)| by("type", name, count)));
        errors.extend(Reason::NAMES.iter().zip(counts.errors).map(|(name, count)| by("reason", name, count)));
        values.extend(counts.values.iter().map(|(family, count)| by("family", family, *count)));
        for (samples, counts) in requests.iter_mut().zip(counts.requests) {
            let labels =
                |result: &str| vec![("resource", counters.resource.clone()), ("result", result.into())];
            samples.extend(["success", "error"].map(labels).into_iter().zip(counts));
        }
    }
    let requests = |verb: Verb| sums(requests[verb as usize].iter().cloned());
    vec![
        gauge("cr_state_metrics_objects", "Objects in the cache.", |table| table.objects),
        gauge("cr_state_metrics_series", "Series served.", |table| table.series),
        gauge("cr_state_metrics_dropped_objects", "Objects whose series a limit leaves out.", |t| {
            t.dropped_objects
        }),
        gauge(
            "cr_state_metrics_repeated_series",
            "Series left out because another object has them.",
            |table| table.repeated_series,
        ),
        Table::counter("cr_state_metrics_events", "Watch events received.").with_all(events),
        Table::counter("cr_state_metrics_errors", "Failed requests, and trouble with objects.")
            .with_all(errors),
        Table::counter("cr_state_metrics_value_errors", "Values that could not be converted.")
            .with_all(values),
        Table::counter("kube_state_metrics_list", "Lists made.").with_all(requests(Verb::List)),
        Table::counter("kube_state_metrics_watch", "Watches opened.").with_all(requests(Verb::Watch)),
    ]
}
