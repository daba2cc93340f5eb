//! Reports what was asked for and has no watch: entries that match no kind, kinds that
//! wait for their namespaces, and exclusions and allowlists that name nothing.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::plan::{Plan, Resolved};
use crate::cluster::Catalog;
use crate::config::Kinds;
use crate::kind::{Gvk, Within};
use crate::rules::Options;
use crate::status::{Report, State, Status, Watch};
use crate::turns::TimeSlice;

#[derive(Default)]
pub struct Unmatched {
    /// Reports that stand where a watch would.
    placeholders: BTreeMap<Gvk, Watch>,
    /// The warnings that hold now, and have been logged.
    warned: BTreeSet<String>,
}

impl Unmatched {
    /// `waiting` is the state of the namespaced kinds while `--namespace-selector` has
    /// given no namespaces. Returns the placeholders that are over, to be dropped once
    /// the watches that take their place exist.
    pub async fn report(
        &mut self,
        status: &Status,
        catalog: &Catalog,
        resolved: &Resolved<'_>,
        waiting: Option<State>,
    ) -> Vec<Watch> {
        let mut before = std::mem::take(&mut self.placeholders);
        let add =
            |gvk: &Gvk| status.watches.add(Report::new(gvk.clone(), Within::Cluster));
        let mut slice = TimeSlice::start();
        for kinds in &resolved.unmatched {
            slice.pause().await;
            let gvk = kinds.as_gvk();
            let outlook = if catalog.is_unwatchable(kinds) {
                ""
            } else {
                "; it will be watched once it appears"
            };
            let why = format!("{}{outlook}", catalog.absence(kinds));
            let known = before.remove(&gvk).or_else(|| self.placeholders.remove(&gvk));
            let watch = known.unwrap_or_else(|| {
                tracing::warn!("{why}");
                add(&gvk)
            });
            watch.fail(State::Absent, why);
            self.placeholders.insert(gvk, watch);
        }
        if let Some(state) = waiting {
            for kind in resolved.kinds.iter().filter(|kind| kind.namespaced) {
                let watch = before.remove(&kind.gvk).unwrap_or_else(|| add(&kind.gvk));
                watch.update(|report| report.state = state);
                self.placeholders.insert(kind.gvk.clone(), watch);
            }
        }
        before.into_values().collect()
    }

    /// Notes the cluster's custom kinds that no entry matches.
    pub fn note_unwatched(status: &Status, catalog: &Catalog, resolved: &Resolved) {
        let custom = catalog
            .select(&Kinds::every_custom_kind())
            .into_iter()
            .map(|known| known.kind.gvk.group_kind());
        status.notes().unwatched =
            custom.filter(|kind| !resolved.wanted.contains_key(kind)).collect();
    }

    /// Warns, once each, of the exclusions and the allowlists' names that have no effect.
    pub fn warn(
        &mut self,
        options: &Options,
        catalog: &Catalog,
        plan: &Plan,
        resolved: &Resolved,
    ) {
        let mut warnings = BTreeSet::new();
        for allowlist in [&options.labels, &options.annotations] {
            for name in allowlist.unmatched(&resolved.kinds) {
                warnings.insert(format!(
                    "an allowlist names {name:?}, which is no watched kind or plural"
                ));
            }
        }
        let exclusions: HashSet<&Kinds> =
            plan.resources.iter().flat_map(|entry| &entry.excluded).collect();
        for excluded in exclusions {
            if catalog.select(excluded).is_empty() {
                warnings.insert(format!(
                    "the exclusion of {excluded} matches no kind that the API server serves"
                ));
            }
        }
        for warning in warnings.difference(&self.warned) {
            tracing::warn!("{warning}");
        }
        self.warned = warnings;
    }
}
