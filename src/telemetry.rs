//! Our own metrics, through prometheus-client.

mod gathered;
mod kinds;
mod notes;
mod process;

use std::time::Duration;

use prometheus_client::encoding::{prometheus_text, text};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use crate::registry::{Inventory, Shortfall};
use crate::status::{Report, State, Status};
use gathered::Gathered;

pub struct Telemetry {
    scrapes: Histogram,
    pub late_scrapes: Counter,
    pub discovery_errors: Counter,
    pub dropped_connections: Counter,
}

impl Default for Telemetry {
    fn default() -> Self {
        Self {
            scrapes: Histogram::new(exponential_buckets(0.001, 4.0, 8)),
            late_scrapes: Counter::default(),
            discovery_errors: Counter::default(),
            dropped_connections: Counter::default(),
        }
    }
}

impl Telemetry {
    pub fn scraped(&self, took: Duration) {
        self.scrapes.observe(took.as_secs_f64());
    }

    /// The whole body of the telemetry port.
    pub fn encode(
        &self,
        status: &Status,
        inventory: &Inventory,
        open_metrics: bool,
    ) -> String {
        let mut registry = Registry::default();
        let own = registry.sub_registry_with_prefix("cr_state_metrics");
        own.register(
            "scrape_duration_seconds",
            "Time from a request for metrics to its last byte",
            self.scrapes.clone(),
        );
        own.register(
            "late_scrapes",
            "Scrapes that got the snapshot before the latest changes",
            self.late_scrapes.clone(),
        );
        own.register(
            "discovery_errors",
            "Failed calls to API discovery",
            self.discovery_errors.clone(),
        );
        let help = "Connections closed to stay within a limit or a deadline";
        own.register("dropped_connections", help, self.dropped_connections.clone());

        let mut families = process::families(inventory);
        families.extend(kinds::families(status, inventory));
        families.extend(notes::families(&status.notes()));
        for family in families {
            registry.register_collector(Box::new(family));
        }
        encode(&registry, open_metrics)
    }
}

/// `cr_state_metrics_watch_up`, which ends the main response, and that response's `# EOF`
/// if it has one. In a `late` response, no watch passes for live.
pub fn watch_up(
    status: &Status,
    late: bool,
    shortfall: &Shortfall,
    open_metrics: bool,
) -> String {
    let mut family = Gathered::gauge(
        "cr_state_metrics_watch_up",
        "Whether a watch is live. If not, the state says why.",
    );
    let mut reports = status.watches.reports();
    // Entries with different selectors watch a kind more than once. The worst state comes
    // first, and hides `live`.
    reports.dedup_by(|a, b| {
        (&a.gvk, &a.within) == (&b.gvk, &b.within)
            && [b.state, State::Live].contains(&a.state)
    });
    for Report { gvk, within, state, .. } in reports {
        let namespace = within.namespace().unwrap_or_default().to_string();
        let name = if late && state == State::Live { "late" } else { state.as_str() };
        let labels =
            [kinds::labels(&gvk), vec![("namespace", namespace), ("state", name.into())]];
        family = family.with(labels.concat(), (!late && state == State::Live).into());
    }
    let mut registry = Registry::default();
    registry.register_collector(Box::new(family));
    if shortfall.needed > 0 {
        let lost = shortfall.lost.iter().map(|((gvk, lost), objects)| {
            (
                [kinds::labels(gvk), vec![("lost", lost.names().0.into())]].concat(),
                *objects as f64,
            )
        });
        let family = Gathered::gauge(
            "cr_state_metrics_memory_budget_lost_objects",
            "Objects that have lost something to the memory budget.",
        );
        registry.register_collector(Box::new(family.with_all(lost)));
        let family = Gathered::gauge(
            "cr_state_metrics_memory_budget_needed_bytes",
            "The memory budget at which nothing would be lost.",
        );
        registry
            .register_collector(Box::new(family.with(vec![], shortfall.needed as f64)));
    }
    // In this response too, so that a query can tell the counts of a shard from those of
    // a replica.
    if let Some((index, total)) = status.notes().shard.filter(|(_, total)| *total > 1) {
        let labels = vec![
            ("shard_ordinal", index.to_string()),
            ("total_shards", total.to_string()),
        ];
        let family = Gathered::gauge(
            "cr_state_metrics_shard_info",
            "The shard that this response is of.",
        );
        registry.register_collector(Box::new(family.with(labels, 1.0)));
    }
    encode(&registry, open_metrics)
}

fn encode(registry: &Registry, open_metrics: bool) -> String {
    let mut out = String::new();
    // Writing to a string cannot fail.
    let _ = if open_metrics {
        text::encode(&mut out, registry)
    } else {
        prometheus_text::encode(&mut out, registry)
    };
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn watch_up_names_each_trouble_once_and_is_1_only_with_none() {
        use State::*;
        for (states, late, expected) in [
            (&[Live, Live][..], false, &[r#""live"} 1"#][..]),
            (&[Live], true, &[r#""late"} 0"#]),
            (&[Stale, Live, Absent, Stale], true, &[r#""absent"} 0"#, r#""stale"} 0"#]),
        ] {
            let status = Status::default();
            let report = Report::new(
                crate::kind::Gvk::new("g", "v1", "K"),
                crate::kind::Within::Cluster,
            );
            let add = |state: &State| {
                status.watches.add(Report { state: *state, ..report.clone() })
            };
            let _watches: Vec<_> = states.iter().map(add).collect();
            let text = watch_up(&status, late, &Shortfall::default(), false);
            assert_eq!(
                text.lines()
                    .filter_map(|line| line.split(",state=").nth(1))
                    .collect::<Vec<_>>(),
                expected
            );
        }
    }
}
