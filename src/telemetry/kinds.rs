//! The families that have a series for each kind.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::gathered::{Gathered, Labels};
use crate::kind::Gvk;
use crate::registry::{Inventory, Usage};
use crate::status::{Event, Reason, Status, Verb};

pub fn labels(gvk: &Gvk) -> Labels {
    vec![
        ("customresource_group", gvk.group.clone()),
        ("customresource_version", gvk.version.clone()),
        ("customresource_kind", gvk.kind.clone()),
    ]
}

pub fn families(status: &Status, inventory: &Inventory) -> Vec<Gathered> {
    let mut families = gauges(inventory);
    families.extend(of_teams(inventory));
    families.extend(counters(status));
    families
}

/// A kind may have several tables, which add up.
fn gauges(inventory: &Inventory) -> Vec<Gathered> {
    let gauge = |name, help, read: fn(&Usage) -> usize| {
        let mut sums: BTreeMap<&Gvk, usize> = BTreeMap::new();
        for table in inventory.tables.iter().filter(|table| table.layout.team.is_none()) {
            *sums.entry(&table.layout.origin).or_default() += read(table);
        }
        Gathered::gauge(name, help)
            .with_all(sums.into_iter().map(|(gvk, sum)| (labels(gvk), sum as f64)))
    };
    vec![
        gauge("cr_state_metrics_objects", "Objects in the cache.", |table| table.objects),
        gauge("cr_state_metrics_series", "Series served.", |table| table.series),
        gauge(
            "cr_state_metrics_dropped_objects",
            "Objects whose series a limit leaves out.",
            |table| table.dropped_objects,
        ),
        gauge(
            "cr_state_metrics_repeated_series",
            "Series left out because another object has them.",
            |table| table.repeated_series,
        ),
    ]
}

/// What a team loses is its own to mend, so it is kept out of the gauges that the
/// platform alerts on.
fn of_teams(inventory: &Inventory) -> [Gathered; 2] {
    let gauge = |name, help, read: fn(&Usage) -> usize| {
        let mut sums: BTreeMap<&str, usize> = BTreeMap::new();
        for (team, table) in inventory
            .tables
            .iter()
            .filter_map(|table| Some((table.layout.team.as_deref()?, table)))
        {
            *sums.entry(team).or_default() += read(table);
        }
        let samples = sums
            .into_iter()
            .map(|(team, sum)| (vec![("team_namespace", team.into())], sum as f64));
        Gathered::gauge(name, help).with_all(samples)
    };
    [
        gauge(
            "cr_state_metrics_metric_set_series",
            "Series served for a namespace's MetricSets.",
            |table| table.series,
        ),
        gauge(
            "cr_state_metrics_metric_set_dropped_objects",
            "Objects that a limit leaves out of them.",
            |table| table.dropped_objects,
        ),
    ]
}

/// A named kind has every counter from the start, so that `increase` sees its first
/// count. For a kind that only a pattern matches, a counter appears with its first count.
fn counters(status: &Status) -> Vec<Gathered> {
    let mut events =
        Gathered::counter("cr_state_metrics_events", "Watch events received.");
    let mut errors = Gathered::counter(
        "cr_state_metrics_errors",
        "Failed requests, and trouble with objects.",
    );
    let mut values = Gathered::counter(
        "cr_state_metrics_value_errors",
        "Values that could not be converted.",
    );
    // By verb, and then by resource, under which the versions of a kind add up.
    let mut requests: [BTreeMap<Labels, f64>; 2] = Default::default();

    for (gvk, counters) in status.kinds() {
        let counts = counters.counts();
        let of_kind = Arc::new(labels(&gvk));
        let is_served = |count: u64| count > 0 || !counters.is_only_matched();
        let add = |family: &mut Gathered,
                   label: &'static str,
                   value: Cow<'static, str>,
                   count: u64| {
            if is_served(count) {
                family.add(&of_kind, (label, value), count as f64);
            }
        };
        for (name, count) in Event::NAMES.into_iter().zip(counts.events) {
            add(&mut events, "type", name.into(), count);
        }
        for reason in Reason::ALL {
            add(
                &mut errors,
                "reason",
                reason.as_str().into(),
                counts.errors[reason as usize],
            );
        }
        for (family, count) in &counts.values {
            add(&mut values, "family", family.clone().into(), *count);
        }
        for (sums, counts) in requests.iter_mut().zip(counts.requests) {
            for (result, count) in ["success", "error"].into_iter().zip(counts) {
                if is_served(count) {
                    let labels = vec![
                        ("resource", counters.resource.clone()),
                        ("result", result.into()),
                    ];
                    *sums.entry(labels).or_default() += count as f64;
                }
            }
        }
    }
    let mut requests = |verb: Verb| std::mem::take(&mut requests[verb as usize]);
    let lists = Gathered::counter("kube_state_metrics_list", "Lists made.")
        .with_all(requests(Verb::List));
    let watches = Gathered::counter("kube_state_metrics_watch", "Watches opened.")
        .with_all(requests(Verb::Watch));
    vec![events, errors, values, lists, watches]
}
