//! kube-state-metrics' flags that mean nothing here. They are accepted, so that its
//! manifests work as they are.

use clap::{Arg, Args};

use super::values::Switch;

const SWITCHES: [&str; 10] = [
    "custom-resource-state-only",
    "enable-gzip-encoding",
    "auto-gomemlimit",
    "continue-without-config",
    "logtostderr",
    "alsologtostderr",
    "add_dir_header",
    "one_output",
    "skip_headers",
    "skip_log_headers",
];

const VALUES: [&str; 8] = [
    "auto-gomemlimit-ratio",
    "metric-opt-in-list",
    "log_backtrace_at",
    "log_dir",
    "log_file",
    "log_file_max_size",
    "stderrthreshold",
    "vmodule",
];

fn hidden(name: &'static str) -> Arg {
    Arg::new(name).long(name).hide(true)
}

#[derive(Args)]
#[group(skip)]
#[command(args = SWITCHES.map(|name| hidden(name).switch(())))]
#[command(args = VALUES.map(hidden), arg = hidden("v").short('v'))]
pub struct LegacyFlags {
    #[arg(long, hide = true, value_name = "resources")]
    resources: Option<String>,
    #[arg(long, hide = true, value_name = "object-limit")]
    object_limit: Option<String>,
}

impl LegacyFlags {
    /// What to tell the users of those flags who would miss something.
    pub fn warnings(&self) -> impl Iterator<Item = &'static str> {
        let given =
            |flag: &Option<String>| !matches!(flag.as_deref(), None | Some("" | "0"));
        let resources = "--resources has no effect: kube-state-metrics' built-in metric sets are not served";
        let limit =
            "--object-limit has no effect: a list is never cut short; see --max-series";
        let resources = given(&self.resources).then_some(resources);
        resources.into_iter().chain(given(&self.object_limit).then_some(limit))
    }
}
