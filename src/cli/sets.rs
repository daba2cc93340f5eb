//! The flags for MetricSets.

use std::num::NonZeroUsize;

use clap::Args;

use super::Error;
use super::values::{self, Switch};
use crate::config::Selector;
use crate::pipeline::SetSettings;
use crate::registry::Quota;

#[derive(Args)]
#[command(next_help_heading = "MetricSets")]
pub struct SetFlags {
    /// Also take config from the cluster's MetricSets and ClusterMetricSets; `crds`
    /// prints their CRDs
    #[arg(long, switch = ())]
    metric_sets: bool,
    /// Take only the sets with these labels
    #[arg(long, value_name = "LABELS", value_parser = Selector::labels)]
    metric_set_selector: Option<Selector>,
    /// The most series that one namespace's sets may have
    #[arg(long, value_name = "N", default_value = "10000")]
    metric_set_max_series: NonZeroUsize,
    /// The most text that those series may take
    #[arg(long, value_name = "SIZE", default_value = "4Mi", value_parser = values::bytes)]
    metric_set_max_bytes: usize,
}

impl SetFlags {
    /// `None` if sets are turned off.
    pub fn settings(&self) -> Result<Option<SetSettings>, Error> {
        let selector = self.metric_set_selector.clone().unwrap_or_default();
        if !self.metric_sets && selector != Selector::default() {
            return Err(Error::Needs {
                flag: "--metric-set-selector",
                other: "--metric-sets",
            });
        }
        let quota = Quota {
            series: self.metric_set_max_series.get(),
            bytes: self.metric_set_max_bytes,
        };
        Ok(self.metric_sets.then_some(SetSettings { selector, quota }))
    }
}
