//! kube-state-metrics' flags that mean nothing here. They are accepted, so that its
//! manifests work as they are.

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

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

/// Those whose users would miss something, and what to tell them.
const WARNED: [(&str, &str); 2] = [
    (
        "resources",
        "--resources has no effect: kube-state-metrics' built-in metric sets are not served",
    ),
    (
        "object-limit",
        "--object-limit has no effect: a list is never cut short; see --max-series",
    ),
];

pub struct LegacyFlags {
    pub warnings: Vec<&'static str>,
}

impl Args for LegacyFlags {
    fn augment_args(command: Command) -> Command {
        let flag = |name: &'static str| Arg::new(name).long(name).hide(true);
        (command.args(SWITCHES.map(|name| flag(name).switch(()))))
            .args(VALUES.map(flag))
            .args(WARNED.map(|(name, _)| flag(name)))
            .arg(flag("v").short('v'))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for LegacyFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |name: &str| {
            matches
                .get_one::<String>(name)
                .is_some_and(|value| !["", "0"].contains(&&**value))
        };
        Ok(Self {
            warnings: WARNED
                .iter()
                .filter(|(name, _)| given(name))
                .map(|(_, warning)| *warning)
                .collect(),
        })
    }

    fn update_from_arg_matches(
        &mut self,
        matches: &ArgMatches,
    ) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
