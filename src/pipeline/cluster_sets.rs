//! Adds the ClusterMetricSets to the plan. Together with the flags and files they are the
//! platform.

use std::collections::BTreeMap;

use super::Context;
use super::plan::Plan;
use crate::cluster::Catalog;
use crate::config::Forms;
use crate::kind::Kind;
use crate::series::text::mend_name;
use crate::teams::{Admitted, Remarks};

pub fn with_cluster_sets(context: &Context, plan: &Plan) -> (Plan, Admitted) {
    let mut plan = plan.clone();
    if context.settings.metric_sets.is_none() {
        return (plan, Admitted::default());
    }
    let admitted =
        context.teams.admit("", &Forms::of(plan.resources.iter().map(|entry| &**entry)));
    plan.resources.extend(admitted.entries.iter().map(|(_, entry)| entry.clone()));
    plan.helps = admitted
        .helps
        .clone()
        .into_iter()
        .chain((*plan.helps).clone())
        .collect::<BTreeMap<_, _>>()
        .into();
    (plan, admitted)
}

pub fn report_cluster_sets(context: &Context, catalog: &Catalog, admitted: &Admitted) {
    let mut remarks: BTreeMap<String, Remarks> = BTreeMap::new();
    for (set, entry) in
        admitted.entries.iter().filter(|(_, entry)| catalog.kinds_of(entry).is_empty())
    {
        remarks
            .entry(set.clone())
            .or_default()
            .unwatched
            .push(catalog.absence(&entry.kinds));
    }
    context.teams.report("", &remarks);
}

/// The families whose names no team may have, beside the standard ones.
pub fn platform_families(context: &Context, plan: &Plan, kinds: &[&Kind]) -> Forms {
    let mut forms = Forms::of(plan.resources.iter().map(|entry| &**entry));
    for kind in kinds.iter().filter(|_| context.settings.rules.operator_sdk) {
        forms.reserve(format!("{}_info", mend_name(&kind.gvk.kind.to_lowercase())));
    }
    forms
}
