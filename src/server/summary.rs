//! All that can explain a missing metric, at one instant. It is `/status.json`, and the
//! status page shows it.

use std::time::SystemTime;

use serde::Serialize;

use super::verdicts::Verdicts;
use crate::kind::Gvk;
use crate::registry::Inventory;
use crate::status::{Reason, Report, State, Status};

const TOP_FAMILIES: usize = 15;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub version: &'static str,
    pub mode: &'static str,
    /// Unset unless the objects are divided.
    pub shard: Option<Shard>,
    /// Why `/metrics` answers 503.
    pub not_ready: Option<String>,
    pub series: usize,
    pub health: Verdicts,
    /// The cluster's custom kinds that are not watched, each as `Kind.group`.
    pub unwatched: Vec<String>,
    pub watches: Vec<Watch>,
    pub missing_namespaces: Vec<String>,
    pub empty_families: Vec<EmptyFamily>,
    pub left_out: Vec<LeftOut>,
    pub families: Vec<FamilySize>,
    pub config_error: Option<String>,
    pub config_warnings: Vec<String>,
    pub registration: Vec<Registered>,
    pub selector_warning: Option<String>,
    /// Set while the ServiceMonitor is registered and no Prometheus has come.
    pub scrape_warning: Option<String>,
}

#[derive(Serialize)]
pub struct Shard {
    pub index: u32,
    pub total: u32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Watch {
    pub kind: String,
    pub namespace: String,
    pub selector: String,
    pub state: &'static str,
    pub objects: usize,
    pub last_event: Option<String>,
    pub last_error: Option<String>,
    pub last_error_time: Option<String>,
}

#[derive(Serialize)]
pub struct EmptyFamily {
    pub kind: String,
    pub name: String,
    pub reads: String,
}

#[derive(Serialize)]
pub struct LeftOut {
    pub kind: String,
    pub what: String,
    pub count: u64,
}

#[derive(Serialize)]
pub struct FamilySize {
    pub name: String,
    pub series: usize,
}

#[derive(Serialize)]
pub struct Registered {
    pub kind: &'static str,
    pub name: String,
    pub error: Option<String>,
}

impl Summary {
    pub fn new(status: &Status, inventory: &Inventory, health: Verdicts) -> Self {
        let mut reports = status.watches.reports();
        reports.sort_by_key(|report| report.state == State::Live);
        let mut families: Vec<_> = inventory
            .families
            .iter()
            .map(|(name, series)| FamilySize { name: name.to_string(), series: *series })
            .collect();
        families.sort_by_key(|family| std::cmp::Reverse(family.series));
        let empty_families =
            inventory.empty_families().into_iter().map(|(kind, family)| EmptyFamily {
                kind: kind.to_string(),
                name: family.name.to_string(),
                reads: family.reads.to_string(),
            });
        let notes = status.notes().clone();
        Self {
            version: env!("CARGO_PKG_VERSION"),
            mode: notes.mode,
            shard: notes
                .shard
                .filter(|(_, total)| *total > 1)
                .map(|(index, total)| Shard { index, total }),
            not_ready: status.gate().err().map(|why| why.to_string()),
            series: families.iter().map(|family| family.series).sum(),
            health,
            unwatched: notes
                .unwatched
                .iter()
                .map(|kind| format!("{}.{}", kind.kind, kind.group))
                .collect(),
            watches: reports.into_iter().map(watch).collect(),
            missing_namespaces: notes.missing_namespaces.into_iter().collect(),
            empty_families: empty_families.collect(),
            left_out: left_out(status, inventory),
            families: families.into_iter().take(TOP_FAMILIES).collect(),
            config_error: notes.config_error,
            config_warnings: notes.config_warnings,
            registration: (notes.registered.into_iter())
                .map(|(kind, state)| Registered {
                    kind,
                    name: state.name,
                    error: state.error,
                })
                .collect(),
            selector_warning: notes.selector_warning,
            scrape_warning: notes.scrape_warning,
        }
    }

    pub fn json(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default() + "\n"
    }
}

fn watch(report: Report) -> Watch {
    let time = |time: SystemTime| {
        jiff::Timestamp::try_from(time).ok().map(|time| format!("{time:.0}"))
    };
    Watch {
        kind: report.gvk.to_string(),
        namespace: report.within.namespace().unwrap_or_default().into(),
        selector: report.selector,
        state: report.state.as_str(),
        objects: report.objects,
        last_event: report.last_event.and_then(time),
        last_error_time: report.last_error.as_ref().and_then(|(at, _)| time(*at)),
        last_error: report.last_error.map(|(_, error)| error),
    }
}

fn left_out(status: &Status, inventory: &Inventory) -> Vec<LeftOut> {
    let mut found = Vec::new();
    let mut add = |kind: &Gvk, what: &str, count: u64| {
        found.extend((count > 0).then(|| LeftOut {
            kind: if kind.kind.is_empty() { "Any".into() } else { kind.to_string() },
            what: what.into(),
            count,
        }))
    };
    for ((kind, lost), objects) in &inventory.shortfall.lost {
        let (what, needed) = (lost.names().1, inventory.shortfall.needed >> 20);
        add(
            kind,
            &format!(
                "{what}, for want of memory; --memory-budget {needed}Mi would be enough"
            ),
            *objects as u64,
        );
    }
    for table in &inventory.tables {
        let kind = table.layout.origin.clone();
        if let Some(team) = &table.layout.team {
            let what = format!(
                "objects and series of the MetricSets in {team}, whose status says why"
            );
            add(&kind, &what, (table.dropped_objects + table.repeated_series) as u64);
            continue;
        }
        add(
            &kind,
            "objects that are past a limit; the log and the rows below say which",
            table.dropped_objects as u64,
        );
        let repeated = "series that another object or entry gives too; label them by name and namespace, or keep the entries apart";
        add(&kind, repeated, table.repeated_series as u64);
    }
    for (kind, counters) in status.kinds() {
        let counts = counters.counts();
        for (reason, what) in [
            (Reason::EventTooLarge, "times that an object passed --max-event-bytes"),
            (Reason::SeriesLimit, "times that an object was left out for --max-series"),
            (
                Reason::MemoryBudget,
                "times that an object was left out for --memory-budget",
            ),
            (Reason::Decode, "times that an object or a list could not be parsed"),
            (
                Reason::RepeatedSeries,
                "samples with the labels of another from the same object",
            ),
        ] {
            add(
                &kind,
                &format!("{what}, since the start"),
                counts.errors[reason as usize],
            );
        }
        for (family, count) in &counts.values {
            add(
                &kind,
                &format!(
                    "values for {family} that could not be converted, since the start"
                ),
                *count,
            );
        }
    }
    found
}
