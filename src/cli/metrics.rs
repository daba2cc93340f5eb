//! The flags that say which metrics there are. No file is read here.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use fancy_regex::Regex;

use super::Error;
use super::values::{self, Switch};
use crate::config::{Kinds, Mode, Preset, PresetError, Sources};
use crate::health::RoutingLabel;
use crate::rules::{Allowlist, Filter, Limits, Options};

#[derive(Args)]
#[command(next_help_heading = "What to serve")]
pub struct ConfigFlags {
    /// Kinds to serve the standard metrics for: '*', '*.example.com/*', group/Kind,
    /// group/version/Kind, plural.group or v1/Kind
    #[arg(long, value_name = "GVK,...")]
    gvk: Vec<String>,
    /// The same for the custom kinds of a category, as in `kubectl get managed`
    #[arg(long, value_name = "NAME,...")]
    category: Vec<String>,
    /// Kinds to take away from patterns and categories, in the forms of --gvk
    #[arg(long, value_name = "GVK,...")]
    exclude_gvk: Vec<String>,
    /// Built-in configs, which `presets` lists; `auto` takes each one whose kinds the
    /// cluster serves
    #[arg(long, value_name = "NAME,...")]
    preset: Vec<String>,
    /// A CustomResourceStateMetrics file, or a folder of them
    #[arg(
        short,
        long,
        value_name = "PATH",
        visible_alias = "custom-resource-state-config-file"
    )]
    config: Vec<String>,
    /// The text of such a file
    #[arg(long, value_name = "YAML", allow_hyphen_values = true)]
    custom_resource_state_config: Vec<String>,
    /// Wait for a config file that does not exist yet
    #[arg(long, switch = ())]
    continue_without_custom_resource_state_config_file: bool,
    /// The most that the config may hold, with its aliases expanded
    #[arg(long, value_name = "SIZE", default_value = "16Mi", value_parser = values::bytes)]
    max_config_bytes: usize,
}

impl ConfigFlags {
    /// Each preset, and whether it was named and not only taken by `auto`.
    fn presets(&self) -> Result<BTreeMap<Preset, bool>, Error> {
        let parse = |word: &str| -> Result<Option<Preset>, PresetError> {
            (!word.eq_ignore_ascii_case("auto")).then(|| word.parse()).transpose()
        };
        let named: Vec<_> = values::each("--preset", &self.preset, parse)?;
        let all = Preset::all().map(|preset| (preset, named.contains(&Some(preset))));
        Ok(all.filter(|(_, is_named)| *is_named || named.contains(&None)).collect())
    }

    /// Where the config comes from.
    pub fn sources(&self) -> Result<Sources, Error> {
        let kinds: Vec<Kinds> = values::each("--gvk", &self.gvk, str::parse)?;
        let categories = values::each("--category", &self.category, Kinds::category)?;
        // Templates leave flags empty, and kube-state-metrics takes that for none.
        let given = |values: &[String]| {
            values.iter().filter(|value| !value.is_empty()).cloned().collect::<Vec<_>>()
        };
        Ok(Sources {
            kinds: [kinds, categories].concat(),
            excluded: values::each("--exclude-gvk", &self.exclude_gvk, str::parse)?,
            presets: self.presets()?,
            paths: given(&self.config).into_iter().map(PathBuf::from).collect(),
            inline: given(&self.custom_resource_state_config),
            may_be_missing: self.continue_without_custom_resource_state_config_file,
            has_sets: false,
            limit: self.max_config_bytes,
        })
    }
}

#[derive(Args)]
#[command(next_help_heading = "Metrics")]
pub struct MetricFlags {
    /// Which objects have standard series of their own, unless an entry of the config
    /// chooses
    #[arg(long, value_name = "MODE", default_value = "full")]
    standard_metrics: Mode,
    /// Count what happens between scrapes: changes of health, creations, deletions and
    /// durations
    #[arg(long, switch = ())]
    history: bool,
    /// Object labels for kube_customresource_labels, as in carts=[team],*=[app]
    #[arg(long, value_name = "LIST")]
    metric_labels_allowlist: Vec<Allowlist>,
    /// Annotations for kube_customresource_annotations, in the same form
    #[arg(long, value_name = "LIST")]
    metric_annotations_allowlist: Vec<Allowlist>,
    /// Put a label on the health and problem series, from each object's label or annotation of that
    /// key
    #[arg(long, value_name = "NAME[=KEY],...", value_delimiter = ',')]
    routing_label: Vec<RoutingLabel>,
    /// Let an object that lacks a routing label take its namespace's
    #[arg(long, switch = ())]
    inherit_from_namespace: bool,
    /// The value of a routing label for the objects that get none in any other way
    #[arg(long, value_name = "[NAME=]VALUE,...", value_delimiter = ',')]
    routing_default: Vec<String>,
    /// How long a failed run that belongs to no schedule or owner stays a problem
    #[arg(long, value_name = "DURATION", default_value = "24h", value_parser = values::duration)]
    failed_run_ttl: std::time::Duration,
    /// Serve only the families that one of these matches
    #[arg(long, value_name = "REGEX,...")]
    metric_allowlist: Vec<String>,
    /// Leave out the families that one of these matches
    #[arg(long, value_name = "REGEX,...")]
    metric_denylist: Vec<String>,
    /// Also serve operator-sdk's family for each kind, such as cart_info
    #[arg(long, switch = ())]
    operator_sdk_metrics: bool,
    /// Leave out an object that has more series than this
    #[arg(long, value_name = "N", default_value = "10000")]
    max_object_series: NonZeroUsize,
    /// Leave out an object whose series take more text than this
    #[arg(long, value_name = "SIZE", default_value = "4Mi", value_parser = values::bytes)]
    max_object_bytes: usize,
    /// Leave out an object of which the metrics read more values than this
    #[arg(long, value_name = "N", default_value = "100000")]
    max_object_values: NonZeroUsize,
    /// Leave out an object whose expressions take more steps than this
    #[arg(long, value_name = "N", default_value = "1000000")]
    max_expression_steps: NonZeroUsize,
}

impl MetricFlags {
    fn routing_labels(&self) -> Result<Vec<RoutingLabel>, Error> {
        let mut labels = self.routing_label.clone();
        labels.sort_by(|a, b| a.name.cmp(&b.name));
        labels.dedup();
        if let Some(pair) = labels.windows(2).find(|pair| pair[0].name == pair[1].name) {
            return Err(Error::TwoKeys(pair[0].name.clone()));
        }
        if self.inherit_from_namespace && labels.is_empty() {
            let other = "a --routing-label to inherit";
            return Err(Error::Needs { flag: "--inherit-from-namespace", other });
        }
        Ok(labels)
    }

    /// A value without a name is for every routing label that has no other.
    fn routing_defaults(
        &self,
        labels: &[RoutingLabel],
    ) -> Result<Vec<(String, String)>, Error> {
        let mut defaults = BTreeMap::new();
        for text in self.routing_default.iter().filter(|text| !text.is_empty()) {
            let (name, value) = text.split_once('=').unzip();
            let named = Vec::from_iter(
                labels.iter().filter(|it| name.is_none_or(|name| name.trim() == it.name)),
            );
            let value = value.unwrap_or(text).trim();
            if named.is_empty() || value.is_empty() {
                return Err(Error::RoutingDefault(text.clone()));
            }
            for label in named {
                if name.is_some() || !defaults.contains_key(&label.name) {
                    defaults.insert(label.name.clone(), value.to_string());
                }
            }
        }
        Ok(defaults.into_iter().collect())
    }

    /// How objects become series.
    pub fn options(&self) -> Result<Options, Error> {
        let compile = |flag, lists| values::each::<_, _, Vec<_>>(flag, lists, Regex::new);
        let allow = compile("--metric-allowlist", &self.metric_allowlist)?;
        let deny = compile("--metric-denylist", &self.metric_denylist)?;
        if !allow.is_empty() && !deny.is_empty() {
            return Err(Error::AllowAndDeny);
        }
        let routing_labels = self.routing_labels()?;
        Ok(Options {
            labels: self.metric_labels_allowlist.iter().cloned().collect(),
            annotations: self.metric_annotations_allowlist.iter().cloned().collect(),
            operator_sdk: self.operator_sdk_metrics,
            mode: self.standard_metrics,
            history: self.history,
            routing_defaults: self.routing_defaults(&routing_labels)?,
            routing_labels,
            past_after: self.failed_run_ttl,
            inherit_from_namespace: self.inherit_from_namespace,
            filter: Filter { allow, deny },
            limits: Limits {
                series: self.max_object_series.get(),
                bytes: self.max_object_bytes,
                values: self.max_object_values.get(),
                steps: self.max_expression_steps.get(),
            },
        })
    }
}
